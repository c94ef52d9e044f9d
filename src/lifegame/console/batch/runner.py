"""One batch run, from checking its outputs to the summary."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from lifegame.console import options, output
from lifegame.console.batch import destinations, request
from lifegame.console.batch.destinations import STANDARD_OUTPUT, Written
from lifegame.console.batch.interrupts import Interrupts
from lifegame.console.batch.populations import Populations
from lifegame.console.batch.stepping import Stepper
from lifegame.console.output import digits
from lifegame.model.grid import Grid
from lifegame.text import number, printable

if TYPE_CHECKING:
    from lifegame.console.batch.album import Album

_MANY_FRAMES = 100_000


def run(grid: Grid, arguments: Namespace, save: Callable[[Grid], None]) -> int:
    """`save` writes the last generation to the file of -o."""
    options.check_spark(arguments.spark, grid)
    for name in filter(None, (arguments.output, arguments.csv)):
        destinations.prepare_file(name)
    interrupts = Interrupts()
    stepper = Stepper(interrupts, arguments.spark, shows_progress=arguments.csv != STANDARD_OUTPUT)
    with interrupts.held():
        grid, written = _record(grid, arguments, stepper)
        if arguments.output:
            save(grid)
            written.append(Written(arguments.output))
        _summarise(grid, [item for item in written if item.path != STANDARD_OUTPUT], arguments)
    if interrupts.requested:
        raise KeyboardInterrupt
    return 0


def _record(grid: Grid, arguments: Namespace, stepper: Stepper) -> tuple[Grid, list[Written]]:
    """Step to the end, writing the pictures and rows on the way."""
    generations = arguments.generations
    recorders: list[Album | Populations] = []

    def visit(done: int) -> None:
        for recorder in recorders:
            recorder.add(grid, done)

    with ExitStack() as on_leaving:
        if request.wants_pictures(arguments):
            # Pillow is slow to import, and a run without pictures should not wait for it.
            from lifegame.console.batch import album, framing

            _warn_of_many_frames(arguments)
            folder = on_leaving.enter_context(destinations.claimed_folder(arguments.folder))
            if plan := framing.plan(grid, arguments, stepper):
                grid, generations = plan.start, plan.generations
                recorders.append(album.Album(folder, plan.framing, generations, arguments))
                on_leaving.callback(recorders[-1].discard)
        if arguments.csv:
            recorders.append(Populations(arguments.csv))
            on_leaving.callback(recorders[-1].discard)
        stepper.run(grid, generations, arguments.every, visit if recorders else None)
        return grid, [item for recorder in recorders for item in recorder.close()]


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
    for item in written:
        say(printable(f"Wrote {item.description or item.path}"))
