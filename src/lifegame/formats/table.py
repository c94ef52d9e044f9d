"""Every format, in one table."""

from collections.abc import Callable
from typing import NamedTuple

from lifegame.errors import InvalidValueError
from lifegame.formats import plaintext, rle
from lifegame.formats.source import Source
from lifegame.model.grid import Grid
from lifegame.text import quoted

GZIP_EXTENSION = ".gz"


class Format(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    recognises: Callable[[Source], bool]
    decode: Callable[[Source], Grid]
    encode: Callable[[Grid], bytes] | None
    edges: tuple[str, ...]
    """The kinds of world that it can hold."""
    keeps: tuple[str, ...]
    """Which of the name, comments, rule and generation it can hold."""


_ANY, _PLANE, _DEAD = ("dead", "torus", "infinite"), ("infinite",), ("dead",)
_ALL = ("name", "comments", "rule", "generation")

# A file goes to the first format that recognises it, so the least particular come last.
FORMATS = (
    Format("rle", (".rle",), rle.recognises, rle.decode, rle.encode, _ANY, _ALL),
    Format(
        "plaintext",
        (".cells", ".txt"),
        plaintext.recognises,
        plaintext.decode,
        plaintext.encode,
        _ANY,
        _ALL,
    ),
)
FORMAT_NAMES = tuple(entry.name for entry in reversed(FORMATS) if entry.encode)
_BY_EXTENSION = {extension: entry for entry in FORMATS for extension in entry.extensions}


def named(name: str) -> Format:
    """The writable format with this name or extension."""
    word = name.lower().removeprefix(".")
    for entry in FORMATS:
        if entry.encode and (word == entry.name or f".{word}" in entry.extensions):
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
