"""Where the parts of the window go."""

from typing import NamedTuple

from pygame import Rect

from lifegame.gui.display import SMALLEST_SIZE

# Everything grows in proportion once the window is larger than this.
_PLAIN_SIZE = 1280, 800
_STATUS, _GRAPH, _BAR, _HINTS = 32, 50, 48, 26


class Layout(NamedTuple):
    unit: float  # Pixels for each pixel of a plain-sized window.
    window: Rect
    status: Rect
    canvas: Rect
    graph: Rect
    bar: Rect
    hints: Rect


def arrange(size: tuple[int, int], with_graph: bool) -> Layout:
    width, height = size
    larger = min(width / _PLAIN_SIZE[0], height / _PLAIN_SIZE[1])
    smaller = min(width / SMALLEST_SIZE[0], height / SMALLEST_SIZE[1], 1)
    unit = larger if larger > 1 else max(smaller, 0.5)
    status, graph, bar, hints = (
        round(unit * h) for h in (_STATUS, _GRAPH * with_graph, _BAR, _HINTS)
    )
    canvas = max(height - status - graph - bar - hints, 1)
    rects, top = [], 0
    for part in status, canvas, graph, bar, hints:
        rects.append(Rect(0, top, width, part))
        top += part
    return Layout(unit, Rect(0, 0, width, height), *rects)
