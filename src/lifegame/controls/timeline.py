"""Everything that has happened to a world in one window, and ways to move through it.

Time is divided into eras. Each starts with a world that the user made, by an edit or by switching
the spark, and from there follows the rule alone. So any generation can be found again by stepping
from the start of its era, and checkpoints only make that quicker.

Grids that pass through here are never changed: stepping works on a copy.
"""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from time import perf_counter
from typing import NamedTuple

from lifegame.controls.checkpoints import BUDGET_BYTES, Checkpoints
from lifegame.controls.graph import Axis, PopulationLog, merged
from lifegame.controls.viewport import Point
from lifegame.model import running
from lifegame.model.grid import Grid
from lifegame.model.spark import Spark

_SECONDS_BETWEEN_CHECKPOINTS = 0.02
# Checkpoints of a large tree are slow to measure; this keeps that a small share of the work.
_WORK_FOR_EACH_CHECKPOINT_SECOND = 20


@dataclass(frozen=True, eq=False)
class Era:
    start: Grid
    spark: Spark | None
    origin: Point  # How far changes of size have moved the coordinates since the first era.
    log: PopulationLog = field(default_factory=PopulationLog)


class Moment(NamedTuple):
    """A place on one version of the timeline, which is all that undo has to keep."""

    eras: tuple[Era, ...]
    grid: Grid


class Journey(NamedTuple):
    """A seek in progress. The world on screen stays as it is until `grid` arrives."""

    first: int
    grid: Grid
    goal: int

    @property
    def progress(self) -> float:
        return (self.grid.generation - self.first) / max(self.goal - self.first, 1)


class Timeline:
    def __init__(self, grid: Grid, spark: Spark | None = None, budget: int = BUDGET_BYTES) -> None:
        self.moment = Moment((Era(grid, spark, (0, 0)),), grid)
        self.journey: Journey | None = None
        self.checkpoints = Checkpoints(budget)
        self._work_until_checkpoint = _SECONDS_BETWEEN_CHECKPOINTS
        self._arrive(grid)

    @property
    def grid(self) -> Grid:
        return self.moment.grid

    @property
    def era(self) -> Era:
        return self.moment.eras[self._era_index(self.grid.generation)]

    @property
    def first_generation(self) -> int:
        return self.moment.eras[0].start.generation

    @property
    def heading_for(self) -> int:
        return self.journey.goal if self.journey else self.grid.generation

    def _era_index(self, generation: int) -> int:
        return bisect_right(self.moment.eras, generation, key=lambda era: era.start.generation) - 1

    def edit(self, grid: Grid, spark: Spark | None, shift: Point = (0, 0)) -> None:
        """Start a new future from `grid`, at its generation."""
        x, y = self.era.origin
        past = self.moment.eras[: self._era_index(grid.generation - 1) + 1]
        self.restore(Moment((*past, Era(grid, spark, (x + shift[0], y + shift[1]))), grid))

    def restore(self, moment: Moment) -> None:
        self.moment, self.journey = moment, None
        self.checkpoints.keep_only(set(moment.eras))
        self._arrive(moment.grid)

    def run(self, limit: int, seconds: float) -> int:
        """Play on for about `seconds`, or by `limit` generations. Say how many were played."""
        before = self.grid.generation
        self.journey = None
        grid = self._advanced(self.grid, limit, seconds)
        self.era.log.visit(before, grid.generation, grid.population)
        self._arrive(grid)
        return grid.generation - before

    def seek(self, generation: int) -> None:
        """Set out for a generation. `travel` does the work."""
        goal = max(generation, self.first_generation)
        era = self.moment.eras[self._era_index(goal)]
        known = [era.start, self.grid, self.checkpoints.latest(era, goal)]
        known.append(self.journey.grid if self.journey else None)
        nearest = max(
            (grid for grid in known if grid is not None and grid.generation <= goal),
            key=lambda grid: grid.generation,
        )
        self.journey = Journey(nearest.generation, nearest, goal)

    def travel(self, seconds: float) -> None:
        if self.journey is None:
            return
        first, grid, goal = self.journey
        grid = self._advanced(grid, goal - grid.generation, seconds)
        self.journey = Journey(first, grid, goal) if grid.generation < goal else None
        if self.journey is None:
            self._arrive(grid)

    def _arrive(self, grid: Grid) -> None:
        self.moment = Moment(self.moment.eras, grid)
        self.era.log.visit(grid.generation, grid.generation, grid.population)

    def _advanced(self, grid: Grid, limit: int, seconds: float) -> Grid:
        """Stops at the start of the next era, and takes up the edit that was made there."""
        index = self._era_index(grid.generation)
        era, *later = self.moment.eras[index : index + 2]
        if later:
            limit = min(limit, later[0].start.generation - grid.generation)
        grid, started = grid.copy(), perf_counter()
        done = running.advance(grid, limit, seconds, era.spark)
        if later and grid.generation == later[0].start.generation:
            return later[0].start
        stepped = perf_counter()
        self._work_until_checkpoint -= stepped - started
        if done and self._work_until_checkpoint <= 0:
            self.checkpoints.add(era, grid)
            self._work_until_checkpoint = max(
                _SECONDS_BETWEEN_CHECKPOINTS,
                _WORK_FOR_EACH_CHECKPOINT_SECOND * (perf_counter() - stepped),
            )
        return grid

    def axis(self, width: int) -> Axis:
        spans = [
            (first, min(last, end))
            for era, end in self._eras_with_ends()
            for first, last in era.log.spans
            if first <= end
        ]
        return Axis(merged(spans), width)

    def samples(self) -> list[tuple[int, int]]:
        """(generation, population) along this version of the timeline, in order."""
        return [s for era, end in self._eras_with_ends() for s in era.log.samples if s[0] <= end]

    def _eras_with_ends(self) -> list[tuple[Era, int]]:
        eras = self.moment.eras
        ends = [era.start.generation - 1 for era in eras[1:]] + [eras[-1].log.spans[-1][1]]
        return list(zip(eras, ends, strict=True))
