"""Cells as Pillow images."""

from io import BytesIO

from PIL import Image

from lifegame.errors import LifeError
from lifegame.export.theme import Theme
from lifegame.model.bitmap import Bitmap
from lifegame.text import number

MAX_SIDE = 65_535
MAX_PIXELS = 100_000_000
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def fits(width: int, height: int) -> bool:
    return max(width, height) <= MAX_SIDE and width * height <= MAX_PIXELS


def check_size(width: int, height: int) -> None:
    if not fits(width, height):
        raise LifeError(
            f"a picture of {number(width)} x {number(height)} pixels is too large: "
            f"the most is {MAX_SIDE:,} a side and {MAX_PIXELS:,} in all"
        )


def coloured(bitmap: Bitmap, scale: int, theme: Theme) -> Image.Image:
    """`scale` pixels a cell, with a palette of two: dead is 0 and alive is 1."""
    size = bitmap.width, bitmap.height
    image = Image.frombytes("P", size, _packed(bitmap), "raw", "P;1")
    if scale > 1:
        image = image.resize((size[0] * scale, size[1] * scale), Image.Resampling.NEAREST)
    image.putpalette((*theme.background, *theme.live))
    return image


def png(bitmap: Bitmap, scale: int, theme: Theme) -> bytes:
    return _encoded(coloured(bitmap, scale, theme), "PNG")


def bmp(bitmap: Bitmap) -> bytes:
    """One bit a pixel and one pixel a cell. Black is alive, so that it loads as it was."""
    size = bitmap.width, bitmap.height
    return _encoded(Image.frombytes("1", size, _packed(bitmap), "raw", "1;I"), "BMP")


def _packed(bitmap: Bitmap) -> bytes:
    """Eight cells a byte, the leftmost in the highest bit."""
    row_bytes = (bitmap.width + 7) // 8
    rows = [row.to_bytes(row_bytes, "little") for row in bitmap.rows]
    return b"".join(rows).translate(_REVERSED_BITS)


def _encoded(image: Image.Image, kind: str) -> bytes:
    stream = BytesIO()
    image.save(stream, kind)
    return stream.getvalue()
