"""What the player notices by itself: a dead edge reached, a world that has died or repeats."""

from lifegame.analysis import RepeatWatcher
from lifegame.controls.timeline import Era
from lifegame.controls.workbench import Workbench
from lifegame.model import regions


class Observer:
    def __init__(self) -> None:
        self.reached_edge = False
        self.verdict: str | None = None
        self._watcher = RepeatWatcher()
        self._era: Era | None = None
        self._generation = -1

    def observe(self, bench: Workbench) -> None:
        grid, era = bench.grid, bench.timeline.era
        if era is not self._era or grid.generation < self._generation:
            self.reached_edge, self.verdict, self._watcher = False, None, RepeatWatcher()
        elif grid.generation == self._generation:
            return
        self._era, self._generation = era, grid.generation
        self.reached_edge = self.reached_edge or regions.touches_dead_edge(grid)
        # A spark, or an edit still to come, would break any repetition.
        if not (self.verdict or era.spark) and era is bench.timeline.moment.eras[-1]:
            self.verdict = self._watcher.observe(grid)
