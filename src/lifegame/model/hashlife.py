"""Bill Gosper's HashLife, with leaves stepped by the bitwise kernel.

Nothing travels faster than one cell a generation. So a square of side 4s, alone, fixes its own
middle square of side 2s for the next s generations. To find that middle, cover the square with
nine overlapping squares of half the side and find their middles s/2 generations on; then gather
those into four squares and go s/2 generations again. Equal squares are one object, and every
answer is remembered, so a pattern that repeats itself in space or time is computed once, and the
jump can double with each level of the tree.

For a jump shorter than s, the first half only takes the nine middles, without stepping them.

The memory is only a cache. Forgetting it all, even in the middle of a jump, costs time and
changes no result.
"""

from __future__ import annotations

import gc
from collections.abc import Callable
from math import inf
from time import perf_counter

from lifegame.model.node import (
    EMPTY,
    LEAF_CELLS,
    LEAF_LEVEL,
    LEAF_SIDE,
    LEAF_STRIDE,
    NOTHING,
    Node,
    NodeTable,
    Quad,
)
from lifegame.model.quadtree import Quadtree
from lifegame.model.rule import Rule

_Evolve = Callable[[Node, Node, Node, Node], Node]
"""From the four quarters of a square to its middle, some generations later."""

# Measured, with room for the moment at which a dictionary doubles.
_BYTES_A_RESULT = 520
_RESULTS_BETWEEN_CHECKS = 64
_SOUTH = LEAF_SIDE * LEAF_STRIDE
_MIDDLE = (_SOUTH + LEAF_SIDE) // 2


class _OutOfTimeError(Exception):
    pass


class HashLife:
    def __init__(self, rule: Rule, memory: int) -> None:
        self.times_forgotten = 0
        self._rule = rule
        self._capacity = max(memory // _BYTES_A_RESULT, 1000)
        self._table = NodeTable()
        self._evolvers: dict[tuple[int, int], _Evolve] = {}
        self._results: list[dict[Quad, Node]] = []
        self._remembered = 0
        self._deadline = inf

    def jump(self, tree: Quadtree, generations: int, deadline: float) -> Quadtree | None:
        """Go on by `generations`, a power of two. None if `deadline` came first.

        The work done is remembered, so the same call again carries on where this one stopped.
        """
        table = self._table
        tree = Quadtree(table.adopt(tree.root), tree.level).trimmed(table)
        while tree.level <= generations.bit_length():
            tree = tree.expanded(table)
        # One level gives the pattern room to grow, and one is lost in taking the middle.
        tree = tree.expanded(table).expanded(table)
        self._deadline = deadline
        # Nodes form no cycles, and searching millions of them for one would double the time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            root = self._evolver(tree.level, generations)(*tree.root.children)
        except _OutOfTimeError:
            return None
        finally:
            if collecting:
                gc.enable()
        return Quadtree(root, tree.level - 1).trimmed(table)

    def _check_limits(self) -> None:
        if self._remembered >= self._capacity:
            self._table.clear()
            for results in self._results:
                results.clear()
                results[NOTHING] = EMPTY
            self._remembered = 0
            self.times_forgotten += 1
        if perf_counter() > self._deadline:
            raise _OutOfTimeError

    def _evolver(self, level: int, generations: int) -> _Evolve:
        if (level, generations) not in self._evolvers:
            results = {NOTHING: EMPTY}
            self._results.append(results)
            if level == LEAF_LEVEL + 1:
                evolver = self._leaf_evolver(generations, results)
            elif generations:
                evolver = self._branch_evolver(level, generations, results)
            else:
                join = self._table.join

                def evolver(nw: Node, ne: Node, sw: Node, se: Node, /) -> Node:
                    return join(nw.se, ne.sw, sw.ne, se.nw)

            self._evolvers[level, generations] = evolver
        return self._evolvers[level, generations]

    def _leaf_evolver(self, generations: int, results: dict[Quad, Node]) -> _Evolve:
        known, leaf, packed = results.get, self._table.leaf, self._rule.kernel.packed

        def evolve(nw: Node, ne: Node, sw: Node, se: Node) -> Node:
            square = nw, ne, sw, se
            middle = known(square)
            if middle is None:
                bits = nw.bits ^ ne.bits << LEAF_SIDE ^ (sw.bits ^ se.bits << LEAF_SIDE) << _SOUTH
                bits = packed(bits, LEAF_STRIDE, generations)
                middle = results[square] = leaf(bits >> _MIDDLE & LEAF_CELLS)
                self._count_result()
            return middle

        return evolve

    def _branch_evolver(self, level: int, generations: int, results: dict[Quad, Node]) -> _Evolve:
        later = min(generations, 1 << level - 3)
        first = self._evolver(level - 1, generations - later)
        second = self._evolver(level - 1, later)
        known, join = results.get, self._table.join

        def evolve(nw: Node, ne: Node, sw: Node, se: Node) -> Node:
            square = nw, ne, sw, se
            middle = known(square)
            if middle is None:
                north = first(nw.ne, ne.nw, nw.se, ne.sw)
                west = first(nw.sw, nw.se, sw.nw, sw.ne)
                centre = first(nw.se, ne.sw, sw.ne, se.nw)
                east = first(ne.sw, ne.se, se.nw, se.ne)
                south = first(sw.ne, se.nw, sw.se, se.sw)
                middle = results[square] = join(
                    second(first(nw.nw, nw.ne, nw.sw, nw.se), north, west, centre),
                    second(north, first(ne.nw, ne.ne, ne.sw, ne.se), centre, east),
                    second(west, centre, first(sw.nw, sw.ne, sw.sw, sw.se), south),
                    second(centre, east, south, first(se.nw, se.ne, se.sw, se.se)),
                )
                self._count_result()
            return middle

        return evolve

    def _count_result(self) -> None:
        self._remembered += 1
        if not self._remembered % _RESULTS_BETWEEN_CHECKS:
            self._check_limits()
