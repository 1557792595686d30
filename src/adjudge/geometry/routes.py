"""The shortest way round walls and woods, from corner to corner."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from math import cos, dist, hypot, inf, sin, tau

from adjudge.geometry.barriers import Barrier, BarrierGrid, Spot, first_between

WAYS_OUT = 16  # bearings on which one who is inside a barrier looks for open ground

Stride = Callable[[Spot, Spot, int], Spot]
"""A game's own straight move: where so many feet lead from a start at a goal, short of any barrier."""


class Routes:
    """The shortest ways round a map's walls and woods."""

    def __init__(self, barriers: list[Barrier], size: Spot) -> None:
        self._barriers, self._size = barriers, size
        self._found = lru_cache(4096)(self._search)
        self._corners = lru_cache(None)(self._corners_of)

    @cached_property
    def _grid(self) -> BarrierGrid:
        return BarrierGrid(self._barriers, self._size)

    def first_leg(self, start: Spot, goal: Spot) -> tuple[Spot, float]:
        """The place to make for, and the length of the whole way: infinite where there is none."""
        return self._found(start, goal)

    def _search(self, start: Spot, goal: Spot) -> tuple[Spot, float]:
        if not first_between(self._barriers, start, goal):
            return goal, dist(start, goal)
        return _Search(self._grid, self._corners, start, goal).run()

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
    """An A* search that heads for the goal from each place, and round whatever then stands in its way.

    So it costs nothing for barriers that are out of the way. A leg is checked only when its turn comes.
    """

    def __init__(
        self, ground: BarrierGrid, corners_of: Callable[[Barrier], list[Spot]], start: Spot, goal: Spot
    ) -> None:
        self._ground, self._corners_of, self._goal = ground, corners_of, goal
        self._reached = {start: 0.0}  # the shortest way to each place so far
        self._came_from: dict[Spot, Spot] = {}
        self._aims: dict[Spot, set[Spot]] = {start: set()}  # the places that have been tried from each
        self._legs: list[tuple[float, float, Spot, Spot]] = []
        self._plan_legs(start, [goal])

    def run(self) -> tuple[Spot, float]:
        while self._legs and self._legs[0][0] < self._reached.get(self._goal, inf):
            _, feet, start, end = heappop(self._legs)
            if barrier := self._ground.nearest_between(start, end):
                self._plan_legs(start, self._corners_of(barrier))
                continue
            if start in self._came_from:  # the way may be shorter without the turn at `start`
                self._plan_legs(self._came_from[start], [end])
            if feet >= self._reached.get(end, inf):
                continue
            self._reached[end], self._came_from[end] = feet, start
            again, self._aims[end] = self._aims.get(end, ()), set()
            if end != self._goal:
                self._plan_legs(end, [self._goal, *again])
        return self._first_leg(), self._reached.get(self._goal, inf)

    def _first_leg(self) -> Spot:
        place = self._goal
        while self._came_from.get(place) in self._came_from:
            place = self._came_from[place]
        return place

    def _plan_legs(self, start: Spot, ends: Iterable[Spot]) -> None:
        so_far, tried = self._reached[start], self._aims[start]
        for end in ends:
            if end not in tried and end != start:
                tried.add(end)
                feet = so_far + dist(start, end)
                heappush(self._legs, (feet + dist(end, self._goal), feet, start, end))
