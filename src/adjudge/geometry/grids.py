"""Sight and routes on a map of hexes or squares, some of which are slow to cross or cannot be."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from adjudge.geometry import hexes, squares

__all__ = ["Cell", "Grid", "HexGrid", "SquareGrid"]

Cell = tuple[int, int]


class Grid(ABC):
    """A map on which `costs` gives the cells that cost more than 1 to enter.

    Nothing enters `walls`, and nothing is seen through `screens`. A route's length is counted in halves,
    since a diagonal may cost one and a half.
    """

    def __init__(
        self,
        size: Cell,
        costs: Mapping[Cell, int] = {},
        walls: Container[Cell] = (),
        screens: Container[Cell] = (),
    ) -> None:
        self.size, self.costs, self.walls, self.screens = size, costs, walls, screens
        self._exits = lru_cache(None)(self._open_steps)

    @abstractmethod
    def distance(self, start: Cell, end: Cell) -> int: ...

    @abstractmethod
    def crossed(self, start: Cell, end: Cell) -> Iterable[Cell]:
        """The other cells whose insides the line between two middles crosses."""

    @abstractmethod
    def skirted(self, start: Cell, end: Cell) -> Iterable[tuple[Cell, Cell]]:
        """The pairs of cells that the line passes just between."""

    @abstractmethod
    def steps(self, cell: Cell) -> Iterable[tuple[Cell, int]]:
        """Each neighbour, with the halves that a step to it takes on open ground."""

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        """A row of cells from one to another, with no gap that a step or a glance could pass."""
        return [start, *self.crossed(start, end), end]

    def is_open(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1] and cell not in self.walls

    def sees(self, start: Cell, end: Cell) -> bool:
        """A screen at either end hides nothing, and a line that grazes only one passes."""
        screens = self.screens
        return not screens or not (
            any(cell in screens for cell in self.crossed(start, end))
            or any(left in screens and right in screens for left, right in self.skirted(start, end))
        )

    def routes(
        self, start: Cell, most: float, barred: Container[Cell] = (), *, inward: bool = False
    ) -> tuple[dict[Cell, int], dict[Cell, Cell]]:
        """The halves to each cell within `most` of them, the nearest first, and the cell before each.

        With `inward`, they are the routes from each cell to `start`.
        """
        halves: dict[Cell, int] = {}
        before: dict[Cell, Cell] = {}
        best, frontier, costs = {start: 0}, [(0, 0, start)], self.costs
        while frontier:
            so_far, count, cell = heappop(frontier)
            if cell in halves:
                continue
            halves[cell] = so_far
            for other, step in self._exits(cell):
                total = so_far + step * costs.get(cell if inward else other, 1)
                if total <= most and total < best.get(other, inf) and other not in barred:
                    best[other], before[other] = total, cell
                    heappush(frontier, (total, count + 1, other))
        return halves, before

    def _open_steps(self, cell: Cell) -> list[tuple[Cell, int]]:
        return [step for step in self.steps(cell) if self.is_open(step[0])]


class HexGrid(Grid):
    distance = staticmethod(hexes.distance)

    def crossed(self, start: Cell, end: Cell) -> list[Cell]:
        return [hexes.moved(start, each) for each in _hexes_crossed(hexes.between(start, end))]

    def skirted(self, start: Cell, end: Cell) -> list[tuple[Cell, Cell]]:
        pairs = hexes.skirted(hexes.between(start, end))
        return [(hexes.moved(start, left), hexes.moved(start, right)) for left, right in pairs]

    def steps(self, cell: Cell) -> list[tuple[Cell, int]]:
        return [(hexes.moved(cell, side), 2) for side in hexes.SIDES]

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        return super().line(start, end) + [left for left, _ in self.skirted(start, end)]


class SquareGrid(Grid):
    """A `diagonal` counts 2, 3 or 4 halves. No step squeezes between two walls that meet at a corner."""

    def __init__(
        self,
        size: Cell,
        costs: Mapping[Cell, int] = {},
        walls: Container[Cell] = (),
        screens: Container[Cell] = (),
        diagonal: int = 3,
    ) -> None:
        super().__init__(size, costs, walls, screens)
        self._diagonal = diagonal

    def distance(self, start: Cell, end: Cell) -> int:
        across, down = abs(start[0] - end[0]), abs(start[1] - end[1])
        return abs(across - down) + self._diagonal * (down if across > down else across) // 2

    def crossed(self, start: Cell, end: Cell) -> list[Cell]:
        return [squares.plus(start, each) for each in _squares_met(squares.minus(end, start))[0]]

    def skirted(self, start: Cell, end: Cell) -> list[tuple[Cell, Cell]]:
        pairs = _squares_met(squares.minus(end, start))[1]
        return [(squares.plus(start, left), squares.plus(start, right)) for left, right in pairs]

    def steps(self, cell: Cell) -> list[tuple[Cell, int]]:
        (x, y), walls = cell, self.walls
        return [
            ((x + across, y + down), self._diagonal if across and down else 2)
            for across, down in squares.UNITS.values()
            if not (across and down and (x + across, y) in walls and (x, y + down) in walls)
        ]


_hexes_crossed = lru_cache(4096)(hexes.crossed)


@lru_cache(4096)
def _squares_met(line: Cell) -> tuple[list[Cell], list[tuple[Cell, Cell]]]:
    """The squares that a line crosses, and the pairs whose common corner it passes through."""
    across, down = abs(line[0]), abs(line[1])
    east, south = (1 if line[0] > 0 else -1), (1 if line[1] > 0 else -1)
    x = y = 0
    crossed, skirted = [], []
    while (x, y) != (across, down):
        # Whether the line leaves this square by its side, by its end, or by the corner between them.
        lean = (2 * x + 1) * down - (2 * y + 1) * across
        if not lean:
            skirted.append((((x + 1) * east, y * south), (x * east, (y + 1) * south)))
        x, y = x + (lean <= 0), y + (lean >= 0)
        crossed.append((x * east, y * south))
    return crossed[:-1], skirted
