"""One batch run, from checking its outputs to the summary."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from lifegame.console import options, output
from lifegame.console.batch import destinations, request
from lifegame.console.batch.destinations import STANDARD_OUTPUT, Written
from lifegame.console.batch.interrupts import Interrupts
from lifegame.console.batch.populations import Populations
from lifegame.console.batch.stepping import Stepper
from lifegame.errors import LifeError
from lifegame.formats.integers import digits
from lifegame.model.grid import Grid
from lifegame.text import number, printable

if TYPE_CHECKING:
    from lifegame.console.batch.album import Album

_MANY_FRAMES = 100_000


def run(grid: Grid, arguments: Namespace, save: Callable[[Grid], None]) -> int:
    """`save` writes the last generation to the file of -o."""
    options.check_spark(arguments.spark, grid)
    interrupts = Interrupts()
    stepper = Stepper(interrupts, arguments.spark, shows_progress=arguments.csv != STANDARD_OUTPUT)
    # The folder comes first, or `-d a -o result/a/last` would push the pictures into a1.
    with interrupts.held(), _picture_folder(arguments) as folder:
        for name in filter(None, (arguments.output, arguments.csv)):
            if folder:
                destinations.check_is_no_picture(name, folder)
            destinations.prepare_file(name)
        grid, written = _record(grid, folder, arguments, stepper)
        if arguments.output:
            try:
                save(grid)
            except LifeError:
                _list(written, output.notice)  # They are whole, and the folder's name is news.
                raise
            written.append(Written(arguments.output))
        _summarise(grid, written, arguments)
    if interrupts.requested:
        raise KeyboardInterrupt
    return 0


def _picture_folder(arguments: Namespace) -> AbstractContextManager[Path | None]:
    wanted = request.wants_pictures(arguments)
    return destinations.claimed_folder(arguments.folder) if wanted else nullcontext()


def _record(
    grid: Grid, folder: Path | None, arguments: Namespace, stepper: Stepper
) -> tuple[Grid, list[Written]]:
    """Step to the end, writing pictures and rows on the way. Gives the world reached."""
    filmed, generations, first_generation = grid, arguments.generations, grid.generation
    recorders: list[Album | Populations] = []

    def visit(done: int) -> None:
        for recorder in recorders:
            recorder.add(filmed, done)

    with ExitStack() as unfinished:
        if folder:
            # Pillow is slow to import, and a run without pictures should not wait for it.
            from lifegame.console.batch import album, framing

            _warn_of_many_frames(arguments)
            if plan := framing.plan(grid, arguments, stepper):
                filmed, generations = plan.start, plan.generations
                recorders.append(album.Album(folder, plan.framing, generations, arguments))
                unfinished.callback(recorders[-1].discard)
        if arguments.csv:
            recorders.append(Populations(arguments.csv))
            unfinished.callback(recorders[-1].discard)
        stepper.run(filmed, generations, arguments.every, visit if recorders else None)
        written = [item for recorder in recorders for item in recorder.close()]
    if filmed.edges != grid.edges:  # A loop on a torus can be filmed on the plane.
        stepper.run(grid, filmed.generation - grid.generation)
        return grid, written
    # If Ctrl-C came before the first filmed step, planning may have got further.
    return (filmed if filmed.generation > first_generation else grid), written


def _warn_of_many_frames(arguments: Namespace) -> None:
    frames = arguments.generations // arguments.every + 1
    if frames > _MANY_FRAMES and not arguments.loop:
        output.notice(f"This run has {number(frames)} frames. --every N keeps fewer.")


def _summarise(grid: Grid, written: list[Written], arguments: Namespace) -> None:
    if arguments.json:
        paths = list(dict.fromkeys(item.path for item in written))
        output.print_json(
            {"generation": grid.generation, "population": grid.population, "paths": paths}
        )
        return
    say = output.notice if STANDARD_OUTPUT in (arguments.output, arguments.csv) else print
    say(f"Generation {digits(grid.generation)}, population {digits(grid.population)}")
    _list(written, say)


def _list(written: list[Written], say: Callable[[str], None]) -> None:
    for item in written:
        if item.path != STANDARD_OUTPUT:
            say(printable(f"Wrote {item.description or item.path}"))
