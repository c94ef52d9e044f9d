"""What the controls need from outside the program."""

from typing import Protocol


class Desktop(Protocol):
    """What only a real window can do."""

    def read_clipboard(self) -> str: ...
    def write_clipboard(self, text: str) -> None: ...
    def canvas_as_png(self) -> bytes: ...
