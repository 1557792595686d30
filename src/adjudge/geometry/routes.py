"""The shortest way round walls and woods, from corner to corner."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from heapq import heappop, heappush
from math import cos, dist, hypot, inf, sin, tau

from adjudge.geometry.barriers import Barrier, Spot, first_between

WAYS_OUT = 16  # bearings on which one who is inside a barrier looks for open ground

Stride = Callable[[Spot, Spot, int], Spot]
"""A game's own straight move: where so many feet lead from a start at a goal, short of any barrier."""


class Routes:
    """The shortest ways round a map's walls and woods."""

    def __init__(self, barriers: list[Barrier], size: Spot) -> None:
        self._barriers, self._size = barriers, size
        self._found = lru_cache(4096)(self._search)
        self._corners = lru_cache(None)(self._corners_of)

    def first_leg(self, start: Spot, goal: Spot) -> tuple[Spot, float]:
        """The place to make for, and the length of the whole way: infinite where there is none."""
        return self._found(start, goal)

    def _search(self, start: Spot, goal: Spot) -> tuple[Spot, float]:
        if not first_between(self._barriers, start, goal):
            return goal, dist(start, goal)
        return _Search(self._barriers, self._corners, start, goal).run()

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

    def _corners_of(self, barrier: Barrier) -> list[Spot]:
        """One that would be off the map is brought to its edge, where there may still be room to pass."""
        width, depth = self._size
        return [(min(max(x, 0), width - 1), min(max(y, 0), depth - 1)) for x, y in barrier.corners()]


class _Search:
    """An A* search that takes the ground to be empty, and learns of a barrier when a leg runs into it.

    So it costs nothing for barriers that are out of the way. A leg is checked only when its turn comes.
    """

    def __init__(
        self, barriers: list[Barrier], corners_of: Callable[[Barrier], list[Spot]], start: Spot, goal: Spot
    ) -> None:
        self._barriers, self._corners_of, self._goal = barriers, corners_of, goal
        self._met: set[Barrier] = set()
        self._to_go = {goal: 0.0}  # from each place worth making for, as the crow flies
        self._reached = {start: 0.0}  # the shortest way to each so far
        self._first_legs: dict[Spot, Spot] = {}
        self._hemmed_by: dict[Spot, Barrier] = {}
        self._legs = [(dist(start, goal), dist(start, goal), start, goal)]

    def run(self) -> tuple[Spot, float]:
        while self._legs:
            _, feet, start, end = heappop(self._legs)
            if feet >= self._reached.get(end, inf) or self._is_blocked(start, end):
                continue
            self._reached[end], self._first_legs[end] = feet, self._first_legs.get(start, end)
            if end == self._goal:
                return self._first_legs[end], feet
            self._plan_legs([end], self._to_go)
        return self._goal, inf

    def _is_blocked(self, start: Spot, end: Spot) -> bool:
        # What stopped one leg from a place is likely to stop the next.
        if (likely := self._hemmed_by.get(start)) and likely.meets(start, end):
            return True
        if not (barrier := first_between(self._barriers, start, end)):
            return False
        self._hemmed_by[start] = barrier
        if barrier not in self._met:
            self._met.add(barrier)
            new = {at: dist(at, self._goal) for at in self._corners_of(barrier) if at not in self._to_go}
            self._to_go |= new
            self._plan_legs(self._reached, new)
        return True

    def _plan_legs(self, starts: Iterable[Spot], ends: dict[Spot, float]) -> None:
        reached = self._reached
        for start in starts:
            so_far = reached[start]
            for end, to_go in ends.items():
                if (feet := so_far + dist(start, end)) < reached.get(end, inf):
                    heappush(self._legs, (feet + to_go, feet, start, end))
