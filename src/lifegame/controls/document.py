"""The user's world, and whether it is safe on disk. The menu and the windows share one."""

import os
from pathlib import Path

from lifegame import formats
from lifegame.controls.naming import split_name
from lifegame.model.grid import Grid


class Document:
    """`grid` is only ever replaced, never changed, so it is whole at whatever moment it is read."""

    def __init__(self, grid: Grid, folder: Path, *, saved: bool) -> None:
        self.grid = grid
        self.folder = folder
        self.name = grid.name
        self.saved_as = ""  # What the user typed for the last save.
        self._on_disk = grid if saved else None

    @property
    def saved(self) -> bool:
        on_disk, grid = self._on_disk, self.grid
        if on_disk is None or on_disk.generation != grid.generation:
            return False
        # Every frame asks, and equal worlds on the plane can take seconds to compare.
        if on_disk == grid:
            self._on_disk = grid
        return self._on_disk is grid

    @property
    def revises_the_last_save(self) -> bool:
        """Whether this is the generation last saved by name, rather than what became of it."""
        on_disk = self._on_disk
        return bool(self.saved_as and on_disk and on_disk.generation == self.grid.generation)

    @property
    def suggested_name(self) -> str:
        return self.saved_as or self.name

    @property
    def shape(self) -> str:
        """Size and edges, in words."""
        grid = self.grid
        if grid.edges == "infinite":
            return "infinite plane"
        return f"{grid.width} x {grid.height}, {'torus' if grid.edges == 'torus' else 'dead edges'}"

    def path_for(self, typed: str) -> Path:
        return self.folder / split_name(typed)[1]

    def would_overwrite(self, typed: str) -> bool:
        return os.path.lexists(self.path_for(typed))

    def named_grid(self) -> Grid:
        grid = self.grid.copy()
        grid.name = self.name
        return grid

    def save(self, typed: str) -> tuple[str, ...]:
        """Save under a name that the user typed. Return any notices."""
        grid = self.grid.copy()
        grid.name = split_name(typed)[0]
        notices = formats.write(grid, self.path_for(typed))
        self.name, self.saved_as, self._on_disk = grid.name, typed, grid
        return notices
