"""The shortest way round walls and woods, from corner to corner."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from heapq import heapify, heappop, heappush
from math import cos, dist, hypot, inf, sin, tau

from adjudge.geometry.barriers import Barrier, Spot, first_between

WAYS_OUT = 16  # bearings on which one who is inside a barrier looks for open ground

Stride = Callable[[Spot, Spot, int], Spot]
"""A game's own straight move: where so many feet lead from a start at a goal, short of any barrier."""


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

    def length(self, start: Spot, goal: Spot) -> float:
        """The length of the shortest way, which is infinite where there is none."""
        return self.first_leg(start, goal)[1]

    def move_toward(self, start: Spot, goal: Spot, feet: int, stride: Stride) -> Spot:
        """Where one straight move leads, on the shortest way to a goal."""
        if not first_between(self._barriers, start, goal):
            return stride(start, goal, feet)
        goal = self.nearest_open(goal)
        corner, _ = self.first_leg(start, goal)
        end, leg = stride(start, corner, feet), dist(start, corner)
        if corner == goal or leg >= feet:
            return end
        # A move cannot turn the corner, but may do better by carrying on past it.
        x, y = (round(at + (to - at) * feet / leg) for at, to in zip(start, corner, strict=True))
        beyond = stride(start, (x, y), feet)
        return beyond if self.is_open(beyond) and self.length(beyond, goal) < self.length(end, goal) else end

    def is_open(self, place: Spot) -> bool:
        """Whether a place is on the map, and in no barrier."""
        (x, y), (width, depth) = place, self._size
        return 0 <= x < width and 0 <= y < depth and not first_between(self._barriers, place, place)

    def nearest_open(self, at: Spot) -> Spot:
        """The place itself, or one near it that is in no barrier. It is the place itself if none is found."""
        feet = 1
        while first_between(self._barriers, at, at) and feet <= hypot(*self._size):
            ways = (tau * each / WAYS_OUT for each in range(WAYS_OUT))
            ring = [(round(at[0] + feet * cos(way)), round(at[1] + feet * sin(way))) for way in ways]
            if free := [each for each in ring if self.is_open(each)]:
                return min(free, key=lambda place: dist(at, place))
            feet += 1 + feet // 8
        return at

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
