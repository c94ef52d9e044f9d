"""A file that is written a piece at a time, and appears only when it is whole."""

from contextlib import ExitStack
from os import PathLike

from lifegame.formats.atomic import replacing


class StreamedFile:
    def __init__(self, path: str | PathLike[str]) -> None:
        self._pending = ExitStack()
        self._stream = self._pending.enter_context(replacing(path))

    def write(self, data: bytes) -> None:
        """A failure discards the file, and is raised as a LifeError."""
        with self._pending as pending:
            self._stream.write(data)
            self._pending = pending.pop_all()

    def close(self) -> None:
        self._pending.close()

    def discard(self) -> None:
        """Leave whatever was at the path before. It does nothing after `close`."""
        self._pending.__exit__(_DiscardedError, _DiscardedError(), None)


class _DiscardedError(Exception):
    pass
