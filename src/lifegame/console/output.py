"""Results go to standard output; notices and errors go to standard error."""

import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from lifegame.text import printable


def prepare_streams() -> None:
    """Make printing safe in any locale, and when a stream was closed before we started."""
    for name in "stdout", "stderr":
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def flush_or_abandon(stream: TextIO) -> None:
    """Drop what a stream cannot take, or Python would try again at exit and complain."""
    try:
        stream.flush()
    except OSError:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())


def notice(text: str) -> None:
    # That nobody is listening is no reason to stop the work.
    with suppress(OSError):
        print(printable(text), file=sys.stderr)
    flush_or_abandon(sys.stderr)


def error(text: str) -> None:
    notice(f"error: {text}")


def print_json(value: object) -> None:
    import json

    # `json` has no other way to write an integer of more than 4,300 digits.
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        print(json.dumps(value))
    finally:
        sys.set_int_max_str_digits(limit)


def write_bytes(data: bytes) -> None:
    sys.stdout.flush()
    # Unbuffered, as under `python -u`, a stream may take only a part.
    rest = memoryview(data)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]
    sys.stdout.flush()
