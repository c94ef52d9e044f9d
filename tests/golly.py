"""Golly's command-line program as an oracle. Its answers are read without the product's code."""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from support import require

PATTERNS = Path("/usr/share/golly/Patterns")
_RULES = "/usr/share/golly/Rules/"
_QUADRANTS = ((0, 0), (1, 0), (0, 1), (1, 1))


class Answer(NamedTuple):
    """A world as bgolly saved it. Macrocell is its only output that keeps the position."""

    macrocell: str

    @property
    def generation(self):
        found = re.search(r"(?m)^#G (\d+)", self.macrocell)
        return int(found[1]) if found else 0

    @property
    def population(self):
        counts = [0]
        for _, cells, children in self._nodes():
            counts.append(len(cells) + sum(counts[child] for child in children))
        return counts[-1]

    def cells(self, size=None):
        """The live cells; counted from the top left corner, in a world of (width, height)."""
        nodes = [None, *self._nodes()]
        if len(nodes) == 1:
            return set()
        half = 1 << nodes[-1][0] - 1
        width, height = size or (0, 0)
        live, pending = set(), [(nodes[-1], width // 2 - half, height // 2 + 1 - half)]
        while pending:
            (level, cells, children), left, top = pending.pop()
            live.update((left + x, top + y) for x, y in cells)
            for child, (i, j) in zip(children, _QUADRANTS, strict=False):
                if child:
                    pending.append((nodes[child], left + (i << level - 1), top + (j << level - 1)))
        return live

    def _nodes(self):
        """The level, own cells and children of each. LifeHistory's odd states are alive."""
        for line in self.macrocell.splitlines():
            if line[:1] in (".", "*", "$"):
                rows = enumerate(line.split("$"))
                yield 3, [(x, y) for y, row in rows for x, c in enumerate(row) if c == "*"], ()
            elif line[:1].isdigit():
                level, *parts = map(int, line.split())
                if level == 1:
                    yield 1, [at for at, s in zip(_QUADRANTS, parts, strict=True) if s % 2], ()
                else:
                    yield level, [], parts


def run(path, generation=0, algorithm="HashLife"):
    """What bgolly makes of a file, run on to `generation` if it is not there yet."""
    require("bgolly")
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "answer.mc")
        options = ["-a", algorithm, "-s", _RULES, "-m", str(generation), "-i", "1", "-o", output]
        subprocess.run(["bgolly", "-q", "-q", *options, path], check=True, capture_output=True)
        return Answer(output.read_text(errors="replace"))
