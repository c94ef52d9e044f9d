"""`lifegame info`: what a file holds."""

from argparse import ArgumentParser, Namespace

from lifegame.console import options, output
from lifegame.formats.integers import digits
from lifegame.text import printable


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s (SOURCE | -r ROWSxCOLS) [--json] [options]"
    options.add_world_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def execute(arguments: Namespace) -> int:
    grid, format_name, _ = options.require_world(arguments)
    facts: dict[str, str | int | None] = {
        "name": grid.name,
        "format": format_name,
        "width": grid.width,
        "height": grid.height,
        "edges": grid.edges,
        "rule": str(grid.rule),
        "generation": grid.generation,
        "population": grid.population,
    }
    if arguments.json:
        output.print_json(facts)
        return 0
    if grid.edges == "infinite" and grid.bounding_box:
        x, y, width, height = map(digits, grid.bounding_box)
        facts["extent"] = f"{width} x {height}, from ({x}, {y})"
    for label, value in facts.items():
        if value is not None:
            text = digits(value) if isinstance(value, int) else printable(value)
            print(f"{label.capitalize() + ':':12}{text}")
    return 0
