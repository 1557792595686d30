"""Sight and routes on grids, against slower ways of finding them."""

from itertools import product
from random import Random

import pytest

from adjudge.geometry import squares
from adjudge.geometry.grids import HexGrid, SquareGrid

CELLS = list(product(range(7), repeat=2))


def test_a_line_crosses_just_the_squares_that_it_passes_through():
    for end in CELLS:
        third = [cell for cell in CELLS if cell not in ((3, 2), end)]
        passed = {cell for cell in third if end != (3, 2) and squares.passes_through((3, 2), end, cell, 0)}
        assert set(SquareGrid((7, 7)).crossed((3, 2), end)) == passed


@pytest.mark.parametrize(
    "grid", [HexGrid((7, 7)), *(SquareGrid((7, 7), diagonal=each) for each in (2, 3, 4))]
)
def test_a_route_over_open_ground_is_as_long_as_the_distance(grid):
    halves = grid.routes((1, 2), 99)[0]
    assert {cell: half // 2 for cell, half in halves.items()} == {
        cell: grid.distance((1, 2), cell) for cell in CELLS
    }


@pytest.mark.parametrize("kind", [HexGrid, SquareGrid])
def test_routes_are_the_shortest_and_sight_goes_both_ways(kind):
    chance = Random(1)
    for _ in range(10):
        walls = set(chance.sample(CELLS[1:], 10))
        grid = kind((7, 7), dict.fromkeys(chance.sample(CELLS, 10), 3), walls, walls)
        best = {(0, 0): 0}
        for _ in CELLS:
            for cell, (other, step) in [(at, each) for at in best for each in grid.steps(at)]:
                if grid.is_open(other):
                    best[other] = min(best.get(other, 999), best[cell] + step * grid.costs.get(other, 1))
        assert grid.routes((0, 0), 999)[0] == best
        assert all(grid.sees(cell, (3, 3)) == grid.sees((3, 3), cell) for cell in CELLS)


@pytest.mark.parametrize("kind", [HexGrid, SquareGrid])
@pytest.mark.parametrize("ends", [((0, 0), (6, 6)), ((0, 3), (6, 3)), ((1, 0), (6, 4))])
def test_a_wall_from_edge_to_edge_has_no_gap(kind, ends):
    wall = set(kind((7, 7)).line(*ends))
    grid = kind((7, 7), {}, wall, wall)
    near = grid.routes((0, 6), 999)[0]
    far = [cell for cell in CELLS if cell not in near and cell not in wall]
    assert (6, 0) in far
    assert not any(grid.sees(one, other) for one, other in product(near, far))
