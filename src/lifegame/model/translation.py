"""Moving a whole quadtree by one row, without expanding it."""

from lifegame.errors import InvalidValueError
from lifegame.model.node import EMPTY, LEAF_CELLS, LEAF_SIDE, LEAF_STRIDE, Node, NodeTable
from lifegame.model.quadtree import Quadtree

# Real patterns have a few pairs a node. A contrived tree can have the square of its nodes.
_MOST_PAIRS = 4_000_000


def moved_one_row(tree: Quadtree, down: bool) -> Quadtree:
    table = NodeTable()
    known: dict[tuple[Node, Node], Node] = {(EMPTY, EMPTY): EMPTY}
    skipped_rows = LEAF_SIDE - 1 if down else 1

    def window(upper: Node, lower: Node) -> Node:
        """The square that starts `skipped_rows`, or as near the same end, into a stacked pair."""
        if (upper, lower) not in known:
            if len(known) > _MOST_PAIRS:
                raise InvalidValueError("the pattern has too many different parts to hold")
            if upper.bits or lower.bits:
                bits = upper.bits | lower.bits << LEAF_SIDE * LEAF_STRIDE
                node = table.leaf(bits >> skipped_rows * LEAF_STRIDE & LEAF_CELLS)
            else:
                west = (upper.nw, upper.sw, lower.nw, lower.sw)[down:]
                east = (upper.ne, upper.se, lower.ne, lower.se)[down:]
                node = table.join(
                    window(west[0], west[1]),
                    window(east[0], east[1]),
                    window(west[1], west[2]),
                    window(east[1], east[2]),
                )
            known[upper, lower] = node
        return known[upper, lower]

    tree = tree.expanded(table)
    root = window(EMPTY, tree.root) if down else window(tree.root, EMPTY)
    return Quadtree(root, tree.level).trimmed(table)
