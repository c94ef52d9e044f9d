"""Saving from a window."""

from collections.abc import Callable

from lifegame.controls.dialogs import Option, Prompt, Question, TextField
from lifegame.controls.workbench import Workbench


def save(bench: Workbench, then: Callable[[], None] = lambda: None) -> None:
    """Save an edit to the same file as last time. For another generation, ask first."""
    if bench.document.revises_the_last_save:
        _write(bench, bench.document.saved_as, then)
    else:
        save_as(bench, then)


def save_as(bench: Workbench, then: Callable[[], None] = lambda: None) -> None:
    def accept(typed: str) -> None:
        if not bench.document.would_overwrite(typed):
            _write(bench, typed, then)
            return
        bench.dialog = Question(
            f"Overwrite {bench.document.path_for(typed).name}?",
            "A file of that name exists.",
            [
                Option("y", "Overwrite", lambda: _write(bench, typed, then)),
                Option("n", "Another name", lambda: save_as(bench, then)),
            ],
        )

    bench.dialog = Prompt(
        "Save as",
        "The world's name is its file's name too. An ending such as .rle picks the format.",
        accept,
        TextField(bench.document.suggested_name),
    )


def _write(bench: Workbench, typed: str, then: Callable[[], None]) -> None:
    notices, path = bench.document.save(typed), bench.document.path_for(typed)
    bench.written.append(str(path))
    then()
    bench.say(" ".join([f"Saved {path.name}.", *notices]))
