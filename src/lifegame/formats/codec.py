"""Worlds to and from bytes, in any format."""

from typing import NamedTuple

from lifegame.errors import InvalidValueError, LifeError
from lifegame.formats import compression, limits, table
from lifegame.formats.source import Source
from lifegame.model import worlds
from lifegame.model.grid import Grid
from lifegame.model.rule import CONWAY
from lifegame.text import series

_FOREIGN = {
    rb"PK\x03\x04": "this is a zip archive; unpack it and open a file from inside",
    rb"GIF8[79]a|\xff\xd8\xff": "of pictures, only BMP and PNG can be opened",
    rb"\s*+#MCell": "this is an MCell file, which is not supported; Golly can save it as RLE",
    rb"\s*+@RULE": "this is a rule table, which is not supported",
    rb"(?i)\s*+<(?:!doctype|html)": "this is a web page; download the pattern file itself",
    rb"(?!BM|\x89PNG)[^\0!#\n]{0,20}\0": "this is not text, nor a BMP or PNG picture",
    rb"\s*+\Z": "there is nothing in it",
}


class Loaded(NamedTuple):
    grid: Grid
    format: str
    notices: tuple[str, ...]


def decode(data: bytes | str, origin: str) -> Loaded:
    """The world in `data`, whatever its format. `origin` names it in messages."""
    source = Source(data.encode(errors="replace") if isinstance(data, str) else data, origin)
    try:
        with source.at(None):
            source.data = compression.unpacked(source.data)
        entry = _detect(source)
        grid = entry.module.decode(source)
    except MemoryError:
        raise source.error(None, "there is not enough memory to open it") from None
    grid.name, grid.comments = source.name, tuple(source.comments)
    return Loaded(worlds.at_generation(grid, source.generation), entry.name, tuple(source.notices))


def _detect(source: Source) -> table.Format:
    for signature, advice in _FOREIGN.items():
        if source.match(signature):
            raise source.error(None, advice)
    for entry in reversed(table.FORMATS):
        if entry.module.recognises(source):
            return entry
    if source.body == len(source.text):
        raise source.error(None, "there are no cells, only comments")
    raise source.error(
        source.body,
        "this is not a pattern in any known format: plaintext has rows of '.' and 'O', "
        "RLE starts like 'x = 3, y = 2' or ends with '!', and a map starts with 'ROWS COLS'",
    )


def encode(grid: Grid, format: str) -> bytes:
    entry = table.named(format)
    assert isinstance(entry.module, table.Writer)
    try:
        data = entry.module.encode(grid)
        limits.check_bytes(len(data))
    except InvalidValueError as error:
        advice = _advice(grid, entry) if isinstance(error, limits.DoesNotFitError) else ""
        raise LifeError(f"cannot save this world as {entry.name}: {error}{advice}") from None
    except MemoryError:
        raise LifeError(f"there is not enough memory to save this world as {entry.name}") from None
    return data


def _advice(grid: Grid, refused: table.Format) -> str:
    """A format that fits, as far as that can be told without writing it."""
    try:
        limits.check_listable(grid)
    except limits.DoesNotFitError:
        return "" if refused.name == "macrocell" else "; save it as macrocell (.mc)"
    return "; save it as " + ("macrocell (.mc)" if refused.name == "rle" else "RLE (.rle)")


def losses(grid: Grid, entry: table.Format, file_stem: str) -> tuple[str, ...]:
    """A notice of what `entry` cannot hold of this world, if there is anything."""
    present = {
        "name": grid.name not in ("", file_stem),
        "comments": grid.comments,
        "rule": str(grid.rule) != CONWAY,
        "generation": grid.generation,
    }
    lost = [aspect for aspect, there in present.items() if there and aspect not in entry.keeps]
    if grid.edges not in entry.edges:
        if grid.edges == "infinite":
            lost += ["position", "infinite plane"]
        else:
            lost += ["size", "edges"] if "infinite" in entry.edges else ["torus edges"]
    if not lost:
        return ()
    listed = series(lost, "or")
    return (f"the {entry.name} format does not keep the {listed}; RLE keeps everything",)
