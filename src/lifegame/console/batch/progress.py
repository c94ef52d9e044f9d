"""A progress bar, for a terminal only, and only once the wait is long enough to notice."""

from __future__ import annotations

import sys
from time import monotonic
from typing import TYPE_CHECKING, NoReturn

from lifegame.text import number

if TYPE_CHECKING:
    from tqdm import tqdm

_PATIENCE_SECONDS = 0.5
_STEPS = 1_000_000  # tqdm counts in floats, which a number of generations can overflow.
_LAYOUT = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"


class Progress:
    def __init__(self, activity: str, generations: int, shown: bool = True) -> None:
        self._activity, self._generations = activity, generations
        self._due = monotonic() + _PATIENCE_SECONDS if shown and sys.stderr.isatty() else None
        self._bar: tqdm[NoReturn] | None = None

    def show(self, done: int) -> None:
        if self._due is None or monotonic() < self._due:
            return
        steps = done * _STEPS // self._generations
        if self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(
                desc=self._activity,
                total=_STEPS,
                initial=steps,
                bar_format=_LAYOUT,
                miniters=0,
                dynamic_ncols=True,
                leave=False,
            )
        counts = f"{number(done, 12)} of {number(self._generations, 12)}"
        self._bar.set_postfix_str(counts, refresh=False)
        self._bar.update(steps - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
