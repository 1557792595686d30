"""The outline of the ground that one straight move can reach, for the map to show."""

from collections.abc import Callable, Iterator
from math import asin, atan2, cos, dist, sin, tau

from adjudge.geometry.barriers import Barrier, Point, Spot, first_between

RAYS = 72
HALVINGS = 9
HAIR = 0.002  # radians to each side of a shadow's edge


def outline(
    barriers: list[Barrier], size: Spot, start: Spot, feet: int, affords: Callable[[Spot], bool] | None = None
) -> list[Point]:
    """List the corners of the ground that a move can reach, or none where that is a plain circle.

    Where some ground costs more than its length, `affords` says whether the move can pay for a place.
    """
    (x, y), (width, depth) = start, size
    near = [each for each in barriers if each.comes_within(feet, start)]
    if not (near or affords):
        return []
    ways = {tau * ray / RAYS for ray in range(RAYS)}
    ways |= {way % tau for each in near for way in _shadow_edges(each, start)}

    def reaches(end: Point) -> bool:
        place = round(end[0]), round(end[1])
        on_map = 0 <= place[0] < width and 0 <= place[1] < depth
        return on_map and (not affords or affords(place)) and not first_between(near, start, end)

    def farthest(way: float) -> Point:
        reached, step = 0.0, float(feet)
        for _ in range(HALVINGS):
            length = min(reached + step, feet)
            if reaches((x + length * cos(way), y + length * sin(way))):
                reached = length
            step /= 2
        return round(x + reached * cos(way), 1), round(y + reached * sin(way), 1)

    return [farthest(way) for way in sorted(ways)]


def _shadow_edges(barrier: Barrier, start: Spot) -> Iterator[float]:
    for end in {barrier.at, barrier.to}:
        if dist(start, end) > barrier.width / 2:
            middle = atan2(end[1] - start[1], end[0] - start[0])
            half = asin(barrier.width / 2 / dist(start, end))
            yield from (middle + side * half + hair for side in (-1, 1) for hair in (-HAIR, HAIR))
