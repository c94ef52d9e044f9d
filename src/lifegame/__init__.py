"""Conway's Game of Life and its relatives. Only the names in `__all__` are public."""

from lifegame.errors import LifeError, LifeWarning
from lifegame.formats import load, save
from lifegame.model.grid import Grid

__version__ = "1.0.0"
__all__ = ["Grid", "LifeError", "LifeWarning", "load", "save"]
