"""A cell that keeps lighting itself. It belongs to a run, not to the world, and is never saved."""

from math import sin
from typing import NamedTuple

from lifegame.model.grid import Grid

# Past this a float cannot tell one generation from the next.
_FLOAT_RANGE = 1 << 53


class Spark(NamedTuple):
    x: int
    y: int

    @staticmethod
    def strength(generation: int) -> float:
        return sin(generation % _FLOAT_RANGE / 10) + 1

    def light(self, grid: Grid) -> None:
        """Call before each step."""
        if self.strength(grid.generation) >= 1:
            grid[self.x, self.y] = 1
