"""Walking through a run, with a progress bar and an ear for Ctrl-C."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from lifegame.console.batch.interrupts import Interrupts
from lifegame.console.batch.progress import Progress
from lifegame.model import running
from lifegame.model.grid import Grid
from lifegame.model.spark import Spark

_SLICE_SECONDS = 0.2


class Stepper(NamedTuple):
    interrupts: Interrupts
    spark: Spark | None
    shows_progress: bool

    def run(
        self,
        grid: Grid,
        generations: int,
        every: int = 1,
        visit: Callable[[int], None] | None = None,
        activity: str = "Running",
    ) -> None:
        """Advance in place, until done or interrupted. With nothing to visit, go in bulk.

        `visit` is told the generations done: first 0, then each multiple of `every` reached.
        """
        start = grid.generation
        with closing(Progress(activity, generations, self.shows_progress)) as progress:

            def reach(goal: int) -> bool:
                while (left := start + goal - grid.generation) and not self.interrupts.requested:
                    step = partial(running.advance, grid, left, _SLICE_SECONDS, self.spark)
                    self.interrupts.attempt(step)
                    progress.show(grid.generation - start)
                return not left

            if visit:
                for done in range(0, generations + 1, every):
                    if not reach(done):
                        return
                    visit(done)
            reach(generations)
