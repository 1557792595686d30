"""The shortest way round walls and woods, from corner to corner."""

from functools import cached_property, lru_cache
from heapq import heapify, heappop, heappush
from math import dist, inf

from adjudge.systems.eclipse.battle.barriers import Barrier, Spot, first_between


class Routes:
    """The shortest ways round a map's walls and woods."""

    def __init__(self, barriers: list[Barrier], size: Spot) -> None:
        self._barriers, self._size = barriers, size
        self._in_sight = lru_cache(2048)(self._corners_in_sight)
        self._feet_to = lru_cache(256)(self._feet_from_each_corner)

    def first_leg(self, start: Spot, goal: Spot) -> tuple[Spot, float]:
        """The place to make for, and the length of the whole way: infinite where there is none."""
        if not first_between(self._barriers, start, goal):
            return goal, dist(start, goal)
        ways = sorted((dist(start, corner) + feet, corner) for corner, feet in self._feet_to(goal).items())
        for feet, corner in ways:
            if corner != start and not first_between(self._barriers, start, corner):
                return corner, feet
        return goal, inf

    @cached_property
    def _corners(self) -> list[Spot]:
        """One that would be off the map is brought to its edge, where there may still be room to pass."""
        (width, depth), barriers = self._size, self._barriers
        found = (corner for each in barriers for corner in each.corners())
        on_map = dict.fromkeys((min(max(x, 0), width - 1), min(max(y, 0), depth - 1)) for x, y in found)
        return [corner for corner in on_map if not first_between(barriers, corner, corner)]

    def _corners_in_sight(self, place: Spot) -> list[tuple[float, Spot]]:
        seen = [corner for corner in self._corners if not first_between(self._barriers, place, corner)]
        return [(dist(place, corner), corner) for corner in seen]

    def _feet_from_each_corner(self, goal: Spot) -> dict[Spot, float]:
        """Dijkstra's search, outward from the goal."""
        found: dict[Spot, float] = {}
        frontier = list(self._in_sight(goal))
        heapify(frontier)
        best = {corner: feet for feet, corner in frontier}
        while frontier:
            feet, corner = heappop(frontier)
            if corner in found:
                continue
            found[corner] = feet
            for leg, other in self._in_sight(corner):
                if feet + leg < best.get(other, inf):
                    best[other] = feet + leg
                    heappush(frontier, (feet + leg, other))
        return found
