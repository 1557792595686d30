"""One scenario's ground: its terrain, who sees whom, and where a move can go."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from math import ceil, cos, dist, inf, sin, tau
from typing import NamedTuple

from adjudge.geometry import reach
from adjudge.geometry.barriers import Barrier, Point, first_between
from adjudge.geometry.grids import Grid, HexGrid, SquareGrid
from adjudge.geometry.routes import Routes
from adjudge.kit import BadInput, limits, spoken
from adjudge.systems.own.battle.state import Battlefield, Spot
from adjudge.systems.own.rules.rulebook import Rulebook
from adjudge.systems.own.rules.stats import OPEN

REMEMBERED = 20_000  # answers to each question about the ground
_SMALL = 1_000  # cells in a map whose routes to a goal are all worked out
_NEARBY = 16  # cells, on a larger map. A farther goal is taken roughly
_SHORT = 6  # movement
_BEARINGS, _SOUNDINGS = 8, 24


class Route(NamedTuple):
    """The places that a move passes, from its start, and the movement that it takes."""

    path: tuple[Spot, ...]
    cost: int


class _Laid(NamedTuple):
    """A patch of terrain, with what its kind does."""

    type: str
    at: Spot
    radius: int
    to: Spot | None
    cost: int
    blocks: tuple[str, ...]


class Board(ABC):
    """`barred` places hold enemies, which a move on a grid cannot pass."""

    distance: Callable[[Spot, Spot], int]
    terrain_at: Callable[[Spot], str]
    sees: Callable[[Spot, Spot], bool]

    @abstractmethod
    def can_stand(self, at: Spot) -> bool: ...

    @abstractmethod
    def ends(self, start: Spot, points: int, barred: Sequence[Spot], aims: Iterable[Spot]) -> Sequence[Spot]:
        """Where a move may end: everywhere on a grid, and on open ground a few places, some toward `aims`."""

    @abstractmethod
    def route(self, start: Spot, end: Spot, points: float, barred: Sequence[Spot]) -> Route | None:
        """The cheapest way, if it takes no more than so many points of movement."""

    @abstractmethod
    def way_to(self, goal: Spot, start: Spot) -> Callable[[Spot], float]:
        """A function that gives about how much movement a goal is from each place near a start."""

    def short_of(self, route: Route, met: int) -> Iterable[Spot]:
        """Where a move may stop before the place in its path with this number, the farthest first."""
        return reversed(route.path[:met])


def board_of(scenario: Battlefield, rules: Rulebook) -> Board:
    """Scenarios with the same ground share a board, and all that it has worked out."""
    forms = [(patch, rules.terrain[patch.type].form) for patch in scenario.terrain]
    terrain = tuple(
        [_Laid(each.type, each.at, each.radius, each.to, form.cost, form.blocks) for each, form in forms]
    )
    return _board(scenario.size, terrain, rules.form.grid, rules.form.diagonals)


@lru_cache(8)
def _board(size: Spot, terrain: tuple[_Laid, ...], grid: str, diagonals: float) -> Board:
    if grid == "none":
        return OpenGround(size, terrain)
    return GridBoard(
        size, terrain, HexGrid if grid == "hexes" else partial(SquareGrid, diagonal=int(2 * diagonals))
    )


class GridBoard(Board):
    def __init__(self, size: Spot, terrain: Sequence[_Laid], make: Callable[..., Grid]) -> None:
        laid = list(zip(terrain, _cells(make(size), terrain), strict=True))
        self.patches = [(patch.type, cells) for patch, cells in laid]
        forms = {cell: patch for patch, cells in laid for cell in cells}
        self.cells = {cell: patch.type for cell, patch in forms.items()}
        walls, screens = (
            {at for at, form in forms.items() if what in form.blocks} for what in ("move", "sight")
        )
        self._grid = make(
            size, {at: form.cost for at, form in forms.items() if form.cost > 1}, walls, screens
        )
        self._is_plain, self._is_small = not (walls or self._grid.costs), size[0] * size[1] <= _SMALL
        remembered = lru_cache(REMEMBERED)
        self.distance, self.sees = remembered(self._grid.distance), remembered(self._grid.sees)
        self.terrain_at = remembered(lambda at: self.cells.get(at, OPEN))
        # The larger the answers, the fewer are kept.
        self._routes, self._long_routes = (lru_cache(kept)(self._routes_from) for kept in (1024, 16))
        self._ways = lru_cache(400 if self._is_small else 64)(self._ways_to)
        self._far_ways = lru_cache(12)(self._ways_to)

    def can_stand(self, at: Spot) -> bool:
        return self._grid.is_open(at)

    def ends(self, start: Spot, points: int, barred: Sequence[Spot], aims: Iterable[Spot]) -> Sequence[Spot]:
        return self._reach(start, points, barred)[2]

    def route(self, start: Spot, end: Spot, points: float, barred: Sequence[Spot]) -> Route | None:
        halves, before, _ = (
            self._routes_from(start, inf, tuple(barred))
            if points == inf
            else self._reach(start, points, barred)
        )
        if end not in halves:
            return None
        path = [end]
        while path[-1] != start:
            path.append(before[path[-1]])
        return Route(tuple(reversed(path)), halves[end] // 2)

    def way_to(self, goal: Spot, start: Spot) -> Callable[[Spot], float]:
        if self._is_small or self._is_plain:
            return self._ways(goal, inf)
        if self.distance(start, goal) <= _NEARBY:
            near = self._ways(goal, 2 * _NEARBY)
            if near(start) < 2 * _NEARBY:
                return near
            return self._far_ways(goal, inf)
        rough = goal[0] // 8 * 8, goal[1] // 8 * 8
        return self._far_ways(rough if self.can_stand(rough) else goal, inf)

    def _reach(
        self, start: Spot, points: float, barred: Sequence[Spot]
    ) -> tuple[Mapping[Spot, int], Mapping[Spot, Spot], list[Spot]]:
        routes = self._routes if points <= _SHORT else self._long_routes
        free = routes(start, points, ())
        in_the_way = tuple([at for at in barred if at in free[0]])
        return routes(start, points, in_the_way) if in_the_way else free

    def _routes_from(
        self, start: Spot, points: float, barred: tuple[Spot, ...]
    ) -> tuple[Mapping[Spot, int], Mapping[Spot, Spot], list[Spot]]:
        halves, before = self._grid.routes(start, 2 * points + 1, barred)  # a last half is dropped
        return halves, before, list(halves)[1:]

    def _ways_to(self, goal: Spot, most: float) -> Callable[[Spot], float]:
        """A place with no route counts as far off, and the nearer of two as less so."""
        if self._is_plain:
            return lru_cache(_SMALL)(partial(self.distance, goal))
        halves = self._grid.routes(goal, 2 * most, inward=True)[0]
        beyond = max(halves.values()) / 2
        return lambda at: halves[at] / 2 if at in halves else beyond + self.distance(at, goal)


def _cells(grid: Grid, terrain: Sequence[_Laid]) -> list[list[Spot]]:
    """The cells of each patch."""
    patches, work = [], 0
    for index, patch in enumerate(terrain):
        line, radius = grid.line(patch.at, patch.to) if patch.to else [patch.at], patch.radius
        cells: dict[Spot, None] = {}
        for middle in line:
            columns, rows = [
                range(max(at - radius, 0), min(at + radius + 1, length))
                for at, length in zip(middle, grid.size, strict=True)
            ]
            work += len(columns) * len(rows)
            if work > limits.TERRAIN:
                cause = f"takes the terrain past the limit of {limits.TERRAIN:,} cells, overlaps included"
                raise BadInput(cause, "terrain", index)
            cells |= {cell: None for cell in product(columns, rows) if grid.distance(middle, cell) <= radius}
        patches.append(list(cells))
    return patches


class OpenGround(Board):
    """A move is one straight line. Distances are to the nearest whole number."""

    def __init__(self, size: Spot, terrain: Sequence[_Laid]) -> None:
        self._size, self._costs = size, {OPEN: 1} | {patch.type: patch.cost for patch in terrain}
        self._patches = [
            Barrier(patch.type, patch.at, patch.to or patch.at, max(2 * patch.radius, 1))
            for patch in reversed(terrain)
        ]
        forms = list(zip(self._patches, reversed(terrain), strict=True))
        self._walls = [each for each, form in forms if "move" in form.blocks]
        self._screens = [each for each, form in forms if "sight" in form.blocks]
        self._slow = [each for each, form in forms if form.cost > 1]
        for at, (patch, form) in enumerate(forms):
            beneath = [each for each, its in forms[at + 1 :] if "move" in its.blocks and each.holds(patch.at)]
            if beneath and "move" not in form.blocks:
                cause = (
                    f"lies on the {spoken(beneath[0].name)}, which on open ground would still block the way"
                )
                raise BadInput(
                    f"{cause}. Leave a gap for it, or list it first", "terrain", len(forms) - 1 - at
                )
        self._routes = Routes(self._walls, self._size)
        remembered = lru_cache(REMEMBERED)
        self.distance = lambda start, end: round(dist(start, end))
        self.terrain_at, self.sees = remembered(self._terrain_at), remembered(self._sees)
        self._around, self._toward = remembered(self._ring), remembered(self._move_toward)

    def can_stand(self, at: Spot) -> bool:
        return self._routes.is_open(at)

    def ends(self, start: Spot, points: int, barred: Sequence[Spot], aims: Iterable[Spot]) -> Sequence[Spot]:
        found = [end for aim in aims for end in self._toward(start, aim, points)]
        return [end for end in dict.fromkeys([*found, *self._around(start, points)]) if end != start]

    def route(self, start: Spot, end: Spot, points: float, barred: Sequence[Spot]) -> Route | None:
        if self._is_blocked(start, end) or (cost := self._cost(start, end)) > points:
            return None
        return Route((start, end), cost)

    def way_to(self, goal: Spot, start: Spot) -> Callable[[Spot], float]:
        if not first_between(self._walls, start, goal):
            return partial(dist, goal)
        goal = self._routes.nearest_open(goal)
        return lambda at: min(self._routes.length(at, goal), sum(self._size) * 4 + dist(at, goal))

    def short_of(self, route: Route, met: int) -> Iterable[Spot]:
        start, end = route.path
        return self._stride(start, end, min(route.cost, int(dist(start, end))) - 1), start

    def outline(self, start: Spot, points: int) -> list[Point]:
        is_slow = any(each.comes_within(points, start) for each in self._slow)
        affords = (lambda end: self._cost(start, end) <= points) if is_slow else None
        return reach.outline(self._walls, self._size, start, points, affords)

    def _terrain_at(self, at: Point) -> str:
        return next((each.name for each in self._patches if each.holds(at)), OPEN)

    def _sees(self, start: Spot, end: Spot) -> bool:
        """What either end stands in hides nothing."""
        screens = self._screens
        while screen := first_between(screens, start, end):
            if not (screen.holds(start) or screen.holds(end)):
                return False
            screens = screens[screens.index(screen) + 1 :]
        return True

    def _is_blocked(self, start: Spot, end: Spot) -> bool:
        """A piece that the referee has put in a wall may walk out of it."""
        if not (0 <= end[0] < self._size[0] and 0 <= end[1] < self._size[1]):
            return True
        return bool(first_between(self._walls, start, end)) and any(
            each.meets(start, end) and (each.holds(end) or not each.holds(start)) for each in self._walls
        )

    def _cost(self, start: Spot, end: Spot) -> int:
        length = dist(start, end)
        if not (length and first_between(self._slow, start, end)):
            return round(length)
        (x, y), parts = start, min(ceil(length), _SOUNDINGS)
        shares = [(part + 0.5) / parts for part in range(parts)]
        places = [(round(x + (end[0] - x) * each), round(y + (end[1] - y) * each)) for each in shares]
        return round(length * sum([self._costs[self.terrain_at(at)] for at in places]) / parts)

    def _stride(self, start: Spot, goal: Point, points: int) -> Spot:
        """Where so much movement leads straight at a goal."""
        (x, y), whole = start, dist(start, goal)
        length = min(points, whole)
        while length >= 0.75:
            end = x + round((goal[0] - x) * length / whole), y + round((goal[1] - y) * length / whole)
            if self.route(start, end, points, ()):
                return end
            length -= 1 + length // 8
        return start

    def _ring(self, start: Spot, points: int) -> list[Spot]:
        ways = [tau * each / _BEARINGS for each in range(_BEARINGS)]
        return [
            self._stride(start, (start[0] + far * cos(way), start[1] + far * sin(way)), points)
            for far in (points, points / 2)
            for way in ways
        ]

    def _move_toward(self, start: Spot, goal: Spot, points: int) -> list[Spot]:
        """If the goal itself is in reach, it may be taken, so the places beside it are given too."""
        end = self._routes.move_toward(start, goal, points, self._stride)
        if dist(end, goal) > 2:
            return [end]
        beside = [(goal[0] + across, goal[1] + down) for across, down in product((-1, 0, 1), repeat=2)]
        return [end, *(each for each in beside if self.route(start, each, points, ()))]
