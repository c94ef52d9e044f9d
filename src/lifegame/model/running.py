"""Stepping a little at a time, so that a window or a progress bar stays alive."""

from time import perf_counter

from lifegame.model.grid import Grid
from lifegame.model.spark import Spark


def advance(grid: Grid, limit: int, seconds: float, spark: Spark | None = None) -> int:
    """Step in place, for about `seconds` or until `limit` generations are done. Say how many were.

    In the middle of a long jump that can be none; the next call carries the work on.
    """
    deadline = perf_counter() + seconds
    done = 0
    while done < limit:
        if spark is None:
            done += grid._advance(limit - done, deadline)
        else:
            # On a copy, so that an interrupt cannot leave the spark lit but not stepped.
            lit = grid.copy()
            spark.light(lit)
            lit.step()
            grid._state = lit._state
            done += 1
        if perf_counter() > deadline:
            break
    return done
