"""Sorting a world's cells into bodies.

Cells belong together if the trail that they leave over some generations joins them. That is only
a way to choose what to try: each body is confirmed by running it alone, and whether they leave
each other alone is for `encounters` to prove.
"""

from collections import defaultdict
from collections.abc import Iterator

from lifegame.analysis.bodies import Body, Follower
from lifegame.analysis.canvas import Canvas, affordable
from lifegame.analysis.space import Cell, Cells, box_of
from lifegame.model.box import Box

SHORT_TRAIL = 32
"""Enough to join the pieces of everything that is common."""

# A symmetric object can take four times as long to return as its trail takes to close.
_PATIENCE_IN_TRAILS = 4
_TILE_LEVEL = 5
_LONG_TRAIL_CELLS = 100_000
# What still differs after so many generations is the likeliest to be unsettled.
_COMMON_PERIOD = 30


def all_bodies(follower: Follower, cells: Cells, trail: int = SHORT_TRAIL) -> list[Body] | None:
    """Bodies that account for every cell, or None."""
    return _unless_any_fails(find_bodies(follower, cells, trail))


def _unless_any_fails(found: Iterator[Body | None]) -> list[Body] | None:
    bodies = []
    for body in found:
        if body is None:
            return None
        bodies.append(body)
    return bodies


def find_bodies(
    follower: Follower, cells: Cells, trail: int = SHORT_TRAIL
) -> Iterator[Body | None]:
    """The bodies among `cells`, with a None, as early as may be, for each group that is not one."""
    for zone in _zones(follower, cells, trail, _TILE_LEVEL):
        found = _bodies_in_zone(follower, zone, trail)
        if trail <= SHORT_TRAIL:
            yield from found
        elif bodies := _unless_any_fails(found):
            yield from bodies
        else:
            # A slow spaceship can leave sparks so far behind that no trail joins them to it.
            yield follower.follow(zone, _PATIENCE_IN_TRAILS * trail)


def _bodies_in_zone(follower: Follower, zone: Cells, trail: int) -> Iterator[Body | None]:
    patience = _PATIENCE_IN_TRAILS * trail
    for group in _joined_by_trails(follower, zone, trail):
        if body := follower.follow(group, patience):
            yield body
            continue
        # Trails also join a spaceship to what it only passes.
        for island in follower.space.islands(group, follower.pace):
            yield None if island == group else follower.follow(island, patience)


def _frame(follower: Follower, zone: Cells, trail: int) -> Box:
    return box_of(follower.space.unwrapped(zone)).grown(min(trail, 24 + trail // 8))


def _zones(follower: Follower, cells: Cells, trail: int, level: int) -> Iterator[Cells]:
    """Parts of the world that lie well apart, each small enough for a canvas; largest first."""
    space = follower.space
    tiles: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for x, y in cells:
        tiles[x >> level, y >> level].append((x, y))
        follower.pace.pulse()
    coarse = space._replace(box=space.box and space.box.reduced(level))
    for group in sorted(coarse.islands(tiles.keys(), follower.pace), key=len, reverse=True):
        zone = {cell for tile in group for cell in tiles[tile]}
        if not level or affordable(_frame(follower, zone, trail), trail):
            yield zone
        else:
            yield from _zones(follower, zone, trail, level // 2)


def _joined_by_trails(follower: Follower, zone: Cells, trail: int) -> Iterator[Cells]:
    frame = _frame(follower, zone, trail)
    if not affordable(frame, trail):
        yield zone
        return
    canvas = Canvas(follower.space, frame)
    bits = visited = start = canvas.pack(zone)
    restless = 0
    for generation in range(1, trail + 1):
        follower.pace.pulse()
        bits = canvas.step(bits)
        if bits == start:
            break
        visited |= bits
        if generation == _COMMON_PERIOD:
            restless = bits ^ start
    if visited.bit_count() > max(_LONG_TRAIL_CELLS, 4 * len(zone)):
        yield zone  # It is exploding, and not worth tracing.
        return
    trails = follower.space.islands(canvas.unpack(visited), follower.pace, canvas.unpack(restless))
    for covered in trails:
        if group := covered & zone:
            yield group
