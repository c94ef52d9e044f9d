"""The options of a batch run, and the combinations that make no sense."""

import os
from argparse import ArgumentParser, Namespace, _ArgumentGroup

from lifegame.console import options, values
from lifegame.console.batch.destinations import STANDARD_OUTPUT
from lifegame.console.options import UsageError

DEFAULT_GENERATIONS = 100
WHOLE_WORLD_FORMATS = ("random", "map", "bmp", "png")
"""Starts whose size was chosen. Other files are often cropped to the pattern."""
_LONGEST_FRAME_NUMBER = 10**200


def add_run_options(
    parser: ArgumentParser, output_help: str
) -> tuple[_ArgumentGroup, _ArgumentGroup]:
    """Those that `lifegame run`, `moore` and `tormoore` all take. Gives the groups, to add to."""
    run = parser.add_argument_group("the run")
    run.add_argument(
        "-m", dest="map", metavar="FILE", help="the start: a map, a 1-bit BMP or any pattern file"
    )
    run.add_argument(
        "-i",
        dest="generations",
        type=values.count,
        metavar="N",
        help=f"generations, such as 500, 1e12 or 2^20 (default: {DEFAULT_GENERATIONS})",
    )
    run.add_argument("-o", dest="output", type=values.path, metavar="FILE", help=output_help)
    run.add_argument(
        "--csv", type=values.path, metavar="FILE", help="write each generation's population"
    )
    pictures = parser.add_argument_group("pictures")
    pictures.add_argument(
        "-d",
        dest="folder",
        type=values.folder,
        default="life",
        metavar="NAME",
        help="put them in result/NAME, or the first free of NAME1, NAME2, ... (default: life)",
    )
    pictures.add_argument("--gif", action="store_true", help="write life.gif")
    pictures.add_argument("--bmp", action="store_true", help="write 000.bmp, ...: one pixel a cell")
    pictures.add_argument(
        "--png", action="store_true", help="write 000.png, ...: drawn as the GIF is"
    )
    pictures.add_argument(
        "--every",
        type=values.positive,
        default=1,
        metavar="N",
        help="keep every Nth frame and CSV row",
    )
    pictures.add_argument(
        "--scale",
        type=values.positive,
        metavar="N",
        help="pixels a cell (default: enough for a width of 400 to 800)",
    )
    pictures.add_argument(
        "--fps",
        type=values.frame_rate,
        default=10.0,
        metavar="N",
        help="the GIF's frames a second (default: 10)",
    )
    options.add_theme_option(pictures)
    return run, pictures


def wants_pictures(arguments: Namespace) -> bool:
    return bool(arguments.gif or arguments.bmp or arguments.png)


def settle(arguments: Namespace) -> None:
    """Fill in what was left out, and refuse what cannot be meant. It needs no file."""
    if arguments.map is not None:
        if arguments.source is not None:
            raise UsageError("give SOURCE or -m, not both")
        arguments.source = arguments.map
    if arguments.generations is None:
        arguments.generations = 0 if arguments.loop else DEFAULT_GENERATIONS
    _check_outputs(arguments)
    _check_pictures(arguments)


def _check_outputs(arguments: Namespace) -> None:
    output, csv = arguments.output, arguments.csv
    if [output, csv, arguments.json and STANDARD_OUTPUT].count(STANDARD_OUTPUT) > 1:
        raise UsageError("only one of '-o -', '--csv -' and --json can have standard output")
    if output and csv and os.path.realpath(output) == os.path.realpath(csv) != os.devnull:
        raise UsageError("-o and --csv name the same file")
    if arguments.format and not output:
        raise UsageError("--format is the format of -o FILE, so give that too")


def _check_pictures(arguments: Namespace) -> None:
    for option in "loop", "region":
        if getattr(arguments, option) and not wants_pictures(arguments):
            raise UsageError(f"--{option} shapes the pictures, so give --gif, --png or --bmp too")
    if arguments.loop and arguments.spark:
        raise UsageError("a world with a spark never repeats, so --loop cannot go with --spark")
    if arguments.loop and arguments.region:
        raise UsageError("--loop chooses its own frame, so it cannot go with --region")
    numbered = (arguments.bmp or arguments.png) and not arguments.loop
    if numbered and arguments.generations >= _LONGEST_FRAME_NUMBER:
        raise UsageError("-i has too many digits for the name of a numbered picture")
