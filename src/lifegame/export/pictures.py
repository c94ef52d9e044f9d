"""Cells as Pillow images."""

from PIL import Image

from lifegame.errors import LifeError
from lifegame.export.theme import Theme
from lifegame.formats.pictures import black_on_white, encoded, packed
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
    image = Image.frombytes("P", size, packed(bitmap).translate(_REVERSED_BITS), "raw", "P;1")
    if scale > 1:
        image = image.resize((size[0] * scale, size[1] * scale), Image.Resampling.NEAREST)
    image.putpalette((*theme.background, *theme.live))
    return image


def png(bitmap: Bitmap, scale: int, theme: Theme) -> bytes:
    return encoded(coloured(bitmap, scale, theme), "PNG")


def bmp(bitmap: Bitmap) -> bytes:
    return black_on_white(bitmap, "BMP")
