"""argparse, with the few changes that every command wants."""

import argparse
import os
from typing import NoReturn

from lifegame.errors import LifeError


class UsageError(LifeError):
    """The command line is wrong, whatever the files hold."""


class Parser(argparse.ArgumentParser):
    def __init__(self, name: str, description: str) -> None:
        # An abbreviation that works today would be broken by tomorrow's new option.
        super().__init__(
            name, description=description, formatter_class=_Formatter, allow_abbrev=False
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(message)

    def read(self, words: list[str]) -> argparse.Namespace:
        """Parse, without taking a value such as `-5,-5` for an option."""
        joined: list[str] = []
        for word in words:
            if joined and self._takes_value(joined[-1]) and word[:1] == "-" and word[1:2].isdigit():
                joined[-1] += f"={word}"
            else:
                joined.append(word)
        if "--" not in joined and sum(not action.option_strings for action in self._actions) > 1:
            # Plain parsing would read `SOURCE --rule R FILE` as having no SOURCE.
            return self.parse_intermixed_args(joined)
        return self.parse_args(joined)

    def first_positional(self, words: list[str]) -> int | None:
        """The place of the first word that is no option or value, if ours are all before it."""
        place = 0
        while place < len(words):
            word = words[place]
            if word == "-" or not word.startswith("-"):
                return place
            option = word.partition("=")[0] if word.startswith("--") else word[:2]
            if not any(option in action.option_strings for action in self._actions):
                break
            place += 2 if self._takes_value(word) else 1
        return None

    def _takes_value(self, word: str) -> bool:
        return any(word in action.option_strings and action.nargs != 0 for action in self._actions)


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Left to find the width itself, argparse imports shutil, which delays the first prompt.
        try:
            columns = os.get_terminal_size().columns or 80
        except OSError:
            columns = 80
        super().__init__(prog, max_help_position=26, width=min(max(columns, 50), 100) - 2)
