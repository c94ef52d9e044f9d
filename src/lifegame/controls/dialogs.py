"""Things that take over the keyboard until they are answered. Esc closes any of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lifegame import library
from lifegame.text import printable

_MOST_CHARACTERS = 300


@dataclass
class TextField:
    text: str = ""
    selected: bool = True  # A suggestion that the first key replaces.

    def type(self, text: str) -> None:
        kept = "" if self.selected else self.text
        typed = "".join(character for character in text if printable(character) == character)
        self.text, self.selected = (kept + typed)[:_MOST_CHARACTERS], False

    def press(self, key: str) -> None:
        if key in ("backspace", "delete"):
            self.text, self.selected = "" if self.selected else self.text[:-1], False
        elif key in ("right", "end", "ctrl+a"):
            self.selected = key == "ctrl+a"


@dataclass
class Prompt:
    """Asks for a line of text. If `accept` raises a LifeError, it stays open and shows why."""

    title: str
    help: str
    accept: Callable[[str], None]
    entry: TextField = field(default_factory=TextField)
    presets: Sequence[str] = ()
    error: str = ""


class Option(NamedTuple):
    key: str
    label: str
    action: Callable[[], object]


@dataclass
class Question:
    """Answered by one key. It can always be cancelled."""

    title: str
    help: str
    options: Sequence[Option]


class Help:
    """Lists every command, and runs the one that is clicked."""


@dataclass
class Drawer:
    """The pattern library, narrowed by what is typed."""

    choose: Callable[[library.Entry], None]
    entry: TextField = field(default_factory=TextField)
    index: int = 0
    matches: list[library.Entry] = field(default_factory=library.search)
    _searched: str = ""

    def refresh(self) -> None:
        if self.entry.text != self._searched:
            self._searched = self.entry.text
            self.matches, self.index = library.search(self._searched.strip()), 0

    def move(self, places: int) -> None:
        self.index = max(min(self.index + places, len(self.matches) - 1), 0)


Dialog = Prompt | Question | Help | Drawer
