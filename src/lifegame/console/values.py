"""Reading the values of options. Each complaint shows what would have been right."""

import os
import re
from argparse import ArgumentTypeError
from math import log10

from lifegame.errors import LifeError
from lifegame.model.box import Box
from lifegame.model.grid import check_size
from lifegame.model.rule import Rule, as_rule
from lifegame.model.spark import Spark
from lifegame.text import quoted

MOST_DIGITS = 4000
_LEAST_MEMORY = 1 << 20


def count(text: str) -> int:
    """A whole number from 0 up, also as 1,000,000, 2.5e9, 10^12 or 2**20."""
    plain = text.strip().lower()
    if re.fullmatch(r"\d{1,3}([,_]\d{3})+", plain):
        plain = re.sub("[,_]", "", plain)
    if len(plain) > MOST_DIGITS:
        raise _too_long(text)
    if re.fullmatch(r"\+?\d+", plain):
        return int(plain)
    if match := re.fullmatch(r"(\d+)(?:\^|\*\*)(\d+)", plain):
        return _power(int(match[1]), int(match[2]), text)
    if match := re.fullmatch(r"(\d+)(?:\.(\d+))?e\+?(\d+)", plain):
        whole, fraction, exponent = match.groups("")
        scaled = int(whole + fraction) * _power(10, int(exponent), text)
        value, remainder = divmod(scaled, _power(10, len(fraction), text))
        if value >= 10**MOST_DIGITS:
            raise _too_long(text)
        if not remainder:
            return value
    raise _expected("a whole number that is not negative, such as 100, 1e12 or 2^20", text)


def positive(text: str) -> int:
    if text.startswith("-") or not (value := count(text)):
        raise _expected("a whole number from 1 up", text)
    return value


def seed(text: str) -> int:
    return -count(text[1:]) if text.startswith("-") else count(text)


def size(text: str) -> tuple[int, int]:
    """ROWSxCOLS, as (width, height)."""
    match = re.fullmatch(r"(\d{1,99})[xX×](\d{1,99})", text.strip())
    if not match:
        raise _expected("ROWSxCOLS, such as 60x80", text)
    height, width = int(match[1]), int(match[2])
    try:
        check_size(width, height)
    except LifeError as error:
        raise ArgumentTypeError(str(error)) from None
    return width, height


def density(text: str) -> float:
    value = _real(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= value <= 1:
        raise _expected("a share from 0 to 1, such as 0.3 or 30%", text)
    return value


def frame_rate(text: str) -> float:
    if not 0.01 <= (value := _real(text)) < float("inf"):
        raise _expected("frames a second, from 0.01 up", text)
    return value


def memory(text: str) -> int:
    """In bytes. A bare number counts mebibytes, as in Golly, unless it is over a million."""
    match = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?(?:([kmgt])(?:i?b)?)?", text.strip().lower())
    if match:
        amount = float(match[1])
        unit = match[2] or ("b" if amount >= 1e6 else "m")
        if (value := int(amount * (1 << 10 * "bkmgt".index(unit)))) >= _LEAST_MEMORY:
            return value
    raise _expected("a size from 1M up, such as 512M or 2G", text)


def rule(text: str) -> Rule:
    try:
        return as_rule(text)
    except LifeError as error:
        raise ArgumentTypeError(str(error)) from None


def spark(text: str) -> Spark:
    return Spark(*_coordinates(text, 2, "X,Y, such as 15,10"))


def region(text: str) -> Box:
    box = Box(*_coordinates(text, 4, "X,Y,W,H, such as -20,-10,80,60"))
    if min(box.width, box.height) < 1:
        raise _expected("a width and a height from 1 up", text)
    return box


def path(text: str) -> str:
    if not text or "\0" in text:
        raise _expected("a name", text)
    return text


def folder(text: str) -> str:
    if os.path.basename(os.path.normpath(path(text))) in ("", ".", ".."):  # noqa: PTH119
        raise _expected("the name of a new folder", text)
    return text


def _coordinates(text: str, length: int, wanted: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    whole = rf"[-+]?\d{{1,{MOST_DIGITS}}}"
    if len(parts) != length or not all(re.fullmatch(whole, part) for part in parts):
        raise _expected(wanted, text)
    return [int(part) for part in parts]


def _power(base: int, exponent: int, text: str) -> int:
    if base > 1 and exponent >= MOST_DIGITS / log10(base):
        raise _too_long(text)
    return int(base**exponent)


def _real(text: str) -> float:
    """Not a number, if the text is none: that fails every comparison."""
    try:
        return float(text)
    except ValueError:
        return float("nan")


def _expected(wanted: str, text: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"expected {wanted}, not {quoted(text)}")


def _too_long(text: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"{quoted(text, 20)} has more than {MOST_DIGITS:,} digits")
