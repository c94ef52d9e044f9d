"""The plane as a plain list of squares, which is how macrocell files cross into the model.

Entries are numbered from 1, and 0 is an empty square of any size. An entry refers only to earlier
ones, each one level below it, and the last is the root. Neither direction expands the tree.
"""

from collections.abc import Sequence
from typing import NamedTuple

from lifegame.model.grid import Grid
from lifegame.model.node import (
    EMPTY,
    LEAF_LEVEL,
    LEAF_STRIDE,
    QUADRANTS,
    Node,
    NodeTable,
)
from lifegame.model.plane import as_tree
from lifegame.model.quadtree import Quadtree
from lifegame.model.translation import moved_one_row

BLOCK_LEVEL = 3


class Branch(NamedTuple):
    """A square of 2**level cells a side, above BLOCK_LEVEL."""

    level: int
    nw: int
    ne: int
    sw: int
    se: int


Entry = bytes | Branch
"""Bytes are an 8×8 block: eight rows, top first, in which bit x is column x."""


def set_from_entries(grid: Grid, entries: Sequence[Entry]) -> None:
    """Replace the plane's cells. As in Golly, the root's south-east child starts at (0, 1)."""
    table = NodeTable()
    small, nodes = [0], [EMPTY]  # Each entry as the bits of a leaf, or else as a node.
    level = BLOCK_LEVEL
    for entry in entries:
        bits, node = 0, EMPTY
        if isinstance(entry, bytes):
            level, bits = BLOCK_LEVEL, sum(row << y * LEAF_STRIDE for y, row in enumerate(entry))
        elif (level := entry.level) <= LEAF_LEVEL:
            for child, (i, j) in zip(entry[1:], QUADRANTS, strict=True):
                bits |= small[child] << ((j * LEAF_STRIDE + i) << level - 1)
            node = table.leaf(bits) if level == LEAF_LEVEL else EMPTY
        else:
            node = table.join(*[nodes[child] for child in entry[1:]])
        small.append(bits)
        nodes.append(node)
    if level <= LEAF_LEVEL:
        side = 1 << level
        rows = (small[-1] >> y * LEAF_STRIDE & (1 << side) - 1 for y in range(side))
        strips = ((-side // 2, y, row) for y, row in enumerate(rows, 1 - side // 2))
        grid._cells = Quadtree().with_strips(strips)
    else:
        grid._cells = moved_one_row(Quadtree(nodes[-1], level), down=True)


def to_entries(grid: Grid) -> list[Entry]:
    """The cells where they lie, whatever the world's edges. No entries if there are none."""
    tree = moved_one_row(as_tree(grid._cells), down=False)
    numbers: dict[Entry, int] = {}
    visited = {EMPTY: 0}

    def numbered(entry: Entry) -> int:
        return numbers.setdefault(entry, len(numbers) + 1)

    def from_bits(bits: int, level: int) -> int:
        if level == BLOCK_LEVEL:
            block = (bits & (1 << 8 * LEAF_STRIDE) - 1).to_bytes(LEAF_STRIDE, "little")
            block = block[:: LEAF_STRIDE // 8]
            return numbered(block) if any(block) else 0
        shifts = ((j * LEAF_STRIDE + i) << level - 1 for i, j in QUADRANTS)
        children = [from_bits(bits >> shift, level - 1) for shift in shifts]
        return numbered(Branch(level, *children)) if any(children) else 0

    def visit(node: Node, level: int) -> int:
        if node not in visited:
            if level == LEAF_LEVEL:
                visited[node] = from_bits(node.bits, level)
            else:
                children = [visit(child, level - 1) for child in node.children]
                visited[node] = numbered(Branch(level, *children))
        return visited[node]

    visit(tree.root, tree.level)
    return list(numbers)
