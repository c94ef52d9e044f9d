"""Decimal numbers that may be longer than `int` and `str` agree to convert."""

from lifegame.errors import InvalidValueError
from lifegame.formats.limits import MAX_DIGITS

_SAFE_DIGITS = 600  # Python's limit can be set no lower than 640.
_BLOCK: int = 10**_SAFE_DIGITS
_TOO_LONG = f"a number in a file has at most {MAX_DIGITS:,} digits"


def parse(text: bytes) -> int:
    """The value of digits, perhaps with a sign."""
    if len(text) <= _SAFE_DIGITS:
        return int(text)
    digits = text.lstrip(b"+-")
    if len(digits) > MAX_DIGITS:
        raise InvalidValueError(_TOO_LONG)
    value = 0
    for start in range(0, len(digits), _SAFE_DIGITS):
        block = digits[start : start + _SAFE_DIGITS]
        value = value * 10 ** len(block) + int(block)
    return -value if text.startswith(b"-") else value


def spell(value: int) -> str:
    if abs(value) < _BLOCK:
        return str(value)
    rest = abs(value)
    if rest >= 10**MAX_DIGITS:
        raise InvalidValueError(_TOO_LONG)
    blocks = []
    while rest:
        rest, block = divmod(rest, _BLOCK)
        blocks.append(f"{block:0{_SAFE_DIGITS}d}")
    return "-" * (value < 0) + "".join(reversed(blocks)).lstrip("0")
