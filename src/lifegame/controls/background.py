"""Long work on another thread, so that the window stays alive."""

from collections.abc import Callable
from threading import Thread
from typing import Generic, TypeVar

Result = TypeVar("Result")


class _CancelledError(Exception):
    pass


class Job(Generic[Result]):
    """`work` is given a function to call, often, with how far it has got."""

    def __init__(self, work: Callable[[Callable[[int], None]], Result]) -> None:
        self.progress = 0
        self._cancelled = False
        self._outcome: list[Result] = []
        self._failure: Exception | None = None
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive()

    def result(self) -> Result:
        """Of a finished job. Whatever the work raised is raised here."""
        if self._failure:
            raise self._failure
        return self._outcome[0]

    def cancel(self) -> None:
        self._cancelled = True

    def _report(self, progress: int) -> None:
        self.progress = progress
        if self._cancelled:
            raise _CancelledError

    def _run(self, work: Callable[[Callable[[int], None]], Result]) -> None:
        try:
            self._outcome.append(work(self._report))
        except Exception as failure:
            self._failure = failure
