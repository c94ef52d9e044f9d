"""Ctrl-C as a request to stop, so that it never lands in the middle of a file."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

Result = TypeVar("Result")

# Launchers such as `uv run` can deliver one key press twice, and people tap twice.
_SAME_PRESS_SECONDS = 1.0


class Interrupts:
    def __init__(self) -> None:
        self._pressed_at: float | None = None
        self._may_raise = False

    @property
    def requested(self) -> bool:
        return self._pressed_at is not None

    @contextmanager
    def held(self) -> Iterator[None]:
        """Ctrl-C only sets `requested`, unless it is pressed again later. A kill cleans up."""
        handlers = {"SIGINT": self._on_ctrl_c, "SIGTERM": _unwind, "SIGHUP": _unwind}
        previous = {}
        if threading.current_thread() is threading.main_thread():
            for name, handler in handlers.items():
                number = getattr(signal, name, None)
                if number and signal.getsignal(number) is not signal.SIG_IGN:
                    previous[number] = signal.signal(number, handler)
        try:
            yield
        finally:
            for number, old_handler in previous.items():
                signal.signal(number, old_handler)

    def attempt(self, work: Callable[[], Result]) -> Result | None:
        """Do work that is safe to drop at any point. Ctrl-C ends it at once, giving None."""
        try:
            try:
                self._may_raise = True
                return None if self.requested else work()
            finally:
                self._may_raise = False
        except _CutShort:
            return None

    def _on_ctrl_c(self, _number: int, _frame: object) -> None:
        if self._pressed_at is None:
            self._pressed_at = monotonic()
            if self._may_raise:
                raise _CutShort
        elif monotonic() - self._pressed_at > _SAME_PRESS_SECONDS:
            raise KeyboardInterrupt


class _CutShort(KeyboardInterrupt):
    pass


def _unwind(number: int, _frame: object) -> None:
    raise SystemExit(128 + number)
