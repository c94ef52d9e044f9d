"""How the world is shown. It lasts from one window to the next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lifegame.export.theme import DARK, LIGHT, Theme

if TYPE_CHECKING:
    from lifegame.controls.tiles import TileSet


@dataclass
class Look:
    theme: Theme = DARK
    explain: bool = False
    trails: bool = False
    show_tiles: bool = False
    tiles: TileSet | None = None
    window_size: tuple[int, int] | None = None

    def switch_theme(self) -> None:
        self.theme = LIGHT if self.theme is DARK else DARK

    def switch_trails(self) -> None:
        self.trails = not self.trails

    def use_tiles(self, source: str) -> None:
        from lifegame.controls.tiles import load_tiles  # Loads Pillow.

        self.tiles, self.show_tiles = load_tiles(source), True

    def switch_tiles(self) -> None:
        if self.tiles is None:
            self.use_tiles("builtin")
        else:
            self.show_tiles = not self.show_tiles
