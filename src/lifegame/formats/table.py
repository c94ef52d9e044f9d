"""Every format, in one table. To add one, write a module that fits `Reader`, and add a row."""

from typing import NamedTuple, Protocol, runtime_checkable

from lifegame.errors import InvalidValueError
from lifegame.formats import bmp, life105, life106, macrocell, maps, plaintext, png, rle
from lifegame.formats.source import Source
from lifegame.model.grid import EDGES, Grid
from lifegame.text import quoted

GZIP_EXTENSION = ".gz"


class Reader(Protocol):
    def recognises(self, source: Source) -> bool:
        """Whether the content is meant to be in this format, even if it has faults."""

    def decode(self, source: Source) -> Grid:
        """The cells, size, edges and rule. The rest, and any notices, are left in `source`."""


@runtime_checkable
class Writer(Protocol):
    def encode(self, grid: Grid) -> bytes:
        """Raises `limits.DoesNotFitError` rather than write what could not be read back."""


class Format(NamedTuple):
    name: str
    module: Reader  # Also a Writer, if the format can be saved.
    extensions: tuple[str, ...]
    edges: tuple[str, ...]  # The kinds of world that it holds.
    keeps: tuple[str, ...] = ()  # Which of DETAILS it holds.


DETAILS = ("name", "comments", "rule", "generation")

# A file goes to the last format that recognises it, so the least particular come first.
FORMATS = (
    Format("plaintext", plaintext, (".cells", ".txt"), EDGES, DETAILS),
    Format("life105", life105, (), ("infinite",)),
    Format("rle", rle, (".rle",), EDGES, DETAILS),
    Format("macrocell", macrocell, (".mc",), ("infinite",), DETAILS),
    Format("life106", life106, (".lif",), ("infinite",)),
    Format("map", maps, (".map",), ("dead",)),
    Format("bmp", bmp, (".bmp",), ("dead",)),
    Format("png", png, (".png",), ("dead",)),
)
FORMAT_NAMES = tuple(entry.name for entry in FORMATS if isinstance(entry.module, Writer))
_BY_EXTENSION = {extension: entry for entry in FORMATS for extension in entry.extensions}


def named(name: str) -> Format:
    """The writable format with this name or extension."""
    word = name.lower().removeprefix(".")
    for entry in FORMATS:
        if entry.name in FORMAT_NAMES and (word == entry.name or f".{word}" in entry.extensions):
            return entry
    raise InvalidValueError(
        f"{quoted(name)} is not a format that can be saved; choose from {', '.join(FORMAT_NAMES)}"
    )


def for_file(name: str) -> Format:
    """The format that a file's extension asks for."""
    return _BY_EXTENSION.get(_extension(name)) or named("plaintext")


def has_known_extension(name: str) -> bool:
    return _extension(name) in _BY_EXTENSION


def _extension(name: str) -> str:
    _, dot, ending = name.lower().removesuffix(GZIP_EXTENSION).rpartition(".")
    return dot + ending
