"""The way round barriers, against a search of every pair of corners."""

from math import dist, inf
from random import Random

import pytest

from adjudge.geometry.barriers import Barrier, first_between
from adjudge.geometry.routes import Routes

SIZE = 120


def by_brute_force(barriers, start, goal):
    corners = {tuple(min(max(at, 0), SIZE - 1) for at in each) for one in barriers for each in one.corners()}
    feet, waiting = {start: 0}, corners | {start, goal}
    while waiting and feet.get(nearest := min(waiting, key=lambda at: feet.get(at, inf)), inf) < inf:
        waiting.remove(nearest)
        for each in waiting:
            if not first_between(barriers, nearest, each):
                feet[each] = min(feet.get(each, inf), feet[nearest] + dist(nearest, each))
    return feet.get(goal, inf)


def test_the_way_is_the_shortest_though_most_barriers_are_never_looked_at():
    luck, lengths = Random(1), []

    def spot():
        return luck.randrange(SIZE), luck.randrange(SIZE)

    for _ in range(80):
        woods = [Barrier("Wood", at := spot(), at, luck.randint(4, 30)) for _ in range(2)]
        barriers = woods + [Barrier("Wall", spot(), spot(), luck.randint(1, 4)) for _ in range(6)]
        routes, start, goal = Routes(barriers, (SIZE, SIZE)), spot(), spot()
        corner, length = routes.first_leg(start, goal)
        shortest = by_brute_force(barriers, start, goal)
        # A corner that is out of the way can save a little, by passing nearer than a barrier's own.
        assert shortest - 1e-9 <= length <= shortest + 5
        if length < inf:
            assert not first_between(barriers, start, corner)
            assert length == pytest.approx(dist(start, corner) + routes.length(corner, goal), abs=5)
        lengths.append(length / max(dist(start, goal), 1))
    assert inf in lengths
    assert sum(1.2 < each < inf for each in lengths) > 10


@pytest.mark.parametrize("way", [1, -1])
def test_a_maze_is_threaded_in_either_direction(way):
    maze = [Barrier("Wall", (x, 20 * (x % 2)), (x, 99 + 20 * (x % 2)), 1) for x in range(10, 110, 9)]
    start, goal = [(2, 60), (117, 60)][::way]
    assert Routes(maze, (SIZE, SIZE)).length(start, goal) == pytest.approx(by_brute_force(maze, start, goal))


def test_a_narrow_way_between_three_walls_is_found():
    ends = [((58, 16), (40, 0), 2), ((74, 52), (59, 19), 1), ((79, 0), (52, 28), 4)]
    routes = Routes([Barrier("Wall", *each) for each in ends], (80, 60))
    assert routes.length((42, 27), (70, 4)) == pytest.approx(36.7, abs=0.1)
