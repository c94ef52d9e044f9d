"""A picture file for each frame, named so that they sort in order."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lifegame.formats.atomic import failure
from lifegame.model.bitmap import Bitmap


class NumberedFrames:
    """Writes 000.bmp to 100.bmp, or the like, into a folder that holds nobody else's files."""

    def __init__(
        self, folder: Path, extension: str, last: int, encode: Callable[[Bitmap], bytes]
    ) -> None:
        self._folder, self._extension, self._encode = folder, extension, encode
        self._digits = len(str(last))
        self.latest = 0

    def path(self, number: int) -> Path:
        return self._folder / f"{number:0{self._digits}}.{self._extension}"

    def add(self, number: int, bitmap: Bitmap) -> None:
        path, data = self.path(number), self._encode(bitmap)
        # There is no older file to protect, so this spares each frame an atomic save's disk flush.
        try:
            path.write_bytes(data)
        except BaseException as error:
            with suppress(OSError):
                path.unlink()
            if isinstance(error, OSError):
                raise failure("write", str(path), error) from error
            raise
        self.latest = number
