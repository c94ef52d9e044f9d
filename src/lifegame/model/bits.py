"""Small tools for integers that are used as rows of bits."""

from collections.abc import Iterator


def ones(count: int) -> int:
    return (1 << count) - 1


def repeated(bits: int, stride: int, count: int) -> int:
    """`count` copies of `bits`, each `stride` places above the last."""
    copies = 1
    while copies < count:
        bits |= bits << (copies * stride)
        copies *= 2
    return bits & ones(count * stride)


def shifted(bits: int, places: int) -> int:
    """Shift up, or down if `places` is negative."""
    return bits << places if places >= 0 else bits >> -places


def lowest_bit(bits: int) -> int:
    return (bits ^ (bits - 1)).bit_length() - 1


def set_bits(bits: int) -> Iterator[int]:
    """The places of the 1 bits, lowest first, in time linear in the integer's length."""
    digits = format(bits, "b")[::-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)


def folded(bits: int, stride: int) -> int:
    """The union of all the `stride`-bit rows in `bits`."""
    while (length := bits.bit_length()) > stride:
        half = (length + stride - 1) // stride // 2 * stride
        bits = bits >> half | bits & ones(half)
    return bits
