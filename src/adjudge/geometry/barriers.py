"""Walls and woods, which no line crosses. Between whole feet the arithmetic is exact."""

from collections.abc import Iterator
from math import atan2, cos, dist, hypot, inf, pi, sin, sqrt, tau

Spot = tuple[int, int]
Point = tuple[float, float]

ELBOW_ROOM = 2  # feet that one who goes round a barrier leaves
SIDES = 10  # of the way round a wood


class Barrier:
    """All the ground within half its `width` of the line from `at` to `to`, edge included.

    So its ends are round, and two that share an end overlap there. A wood's line has no length.
    """

    __slots__ = ("_bulk", "_middle", "at", "east", "name", "north", "south", "to", "west", "width")

    def __init__(self, name: str, at: Spot, to: Spot, width: int) -> None:
        self.name, self.at, self.to, self.width = name, at, to, width
        self.west, self.east = min(at[0], to[0]) - width / 2, max(at[0], to[0]) + width / 2
        self.north, self.south = min(at[1], to[1]) - width / 2, max(at[1], to[1]) + width / 2
        # A circle that holds it, with room to spare.
        self._middle, self._bulk = ((at[0] + to[0]) / 2, (at[1] + to[1]) / 2), (dist(at, to) + width) / 2 + 1

    def holds(self, place: Point) -> bool:
        return _is_near(place, self.at, self.to, self.width)

    def comes_within(self, feet: int, place: Point) -> bool:
        return _is_near(place, self.at, self.to, self.width + 2 * feet)

    def meets(self, start: Point, end: Point) -> bool:
        """Two lines either cross, or come nearest at an end of one of them."""
        at, to, width = self.at, self.to, self.width
        if at == to:
            return _is_near(at, start, end, width)
        (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
        first, second = across * (at[1] - y) - down * (at[0] - x), across * (to[1] - y) - down * (to[0] - x)
        if first * second > 0:  # it lies all on one side of the line, and mostly well clear
            nearer = min(first * first, second * second)
            if 4 * nearer > width * width * (across * across + down * down):
                return False
        return (
            (first * second < 0 and _side(at, to, start) * _side(at, to, end) < 0)
            or _is_near(at, start, end, width)
            or _is_near(to, start, end, width)
            or self.holds(start)
            or self.holds(end)
        )

    def seen_from(self, place: Spot) -> tuple[float, float, float]:
        """The way to its middle, and the least that a step of one foot must gain along that to meet it."""
        across, down = self._middle[0] - place[0], self._middle[1] - place[1]
        tangent = across * across + down * down - self._bulk * self._bulk
        return across, down, sqrt(tangent) if tangent > 0 else -inf

    def corners(self) -> Iterator[Spot]:
        """Places just outside it, each in sight of the next."""
        (x, y), (to_x, to_y), room = self.at, self.to, self.width / 2 + ELBOW_ROOM
        if self.at == self.to:
            ways, reach = [(self.at, tau * side / SIDES) for side in range(SIDES)], room / cos(pi / SIDES)
        else:
            along, reach = atan2(to_y - y, to_x - x), hypot(room, room)
            ways = [(self.to, along + turn * pi / 4) for turn in (-1, 1)]
            ways += [(self.at, along + turn * pi / 4) for turn in (3, 5)]
        for (x, y), way in ways:
            yield round(x + reach * cos(way)), round(y + reach * sin(way))


def first_between(barriers: list[Barrier], start: Point, end: Point) -> Barrier | None:
    (west, north), (east, south) = start, end
    if west > east:
        west, east = east, west
    if north > south:
        north, south = south, north
    for each in barriers:
        near = west <= each.east and each.west <= east and north <= each.south and each.north <= south
        if near and each.meets(start, end):
            return each
    return None


def in_the_clear(barriers: list[Barrier], start: Spot, ends: list[Spot], within: float) -> list[Spot]:
    """The ends that no barrier cuts off from the start, given that none is farther off than `within`."""
    x, y = start
    west, east, north, south = x - within, x + within, y - within, y + within
    for each in barriers:
        if each.east < west or each.west > east or each.south < north or each.north > south:
            continue
        # Most lines point well away from it, which is far quicker to tell than whether they meet it.
        toward_x, toward_y, least = each.seen_from(start)
        ends = [
            end
            for end in ends
            if (end[0] - x) * toward_x + (end[1] - y) * toward_y < least * dist(start, end)
            or not each.meets(start, end)
        ]
    return ends


def _is_near(place: Point, start: Point, end: Point, width: int) -> bool:
    """Whether a place is within half a width of a line."""
    x, y, across, down = place[0] - start[0], place[1] - start[1], end[0] - start[0], end[1] - start[1]
    along, length = x * across + y * down, across * across + down * down
    if along <= 0:
        return 4 * (x * x + y * y) <= width * width
    if along >= length:
        return 4 * ((x - across) ** 2 + (y - down) ** 2) <= width * width
    return 4 * (x * down - y * across) ** 2 <= width * width * length


def _side(start: Point, end: Point, place: Point) -> float:
    return (end[0] - start[0]) * (place[1] - start[1]) - (end[1] - start[1]) * (place[0] - start[0])
