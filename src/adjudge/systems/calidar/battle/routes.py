"""Every whole move that the helm allows in open sky."""

from functools import lru_cache
from heapq import heappop, heappush
from operator import neg
from typing import NamedTuple

from adjudge.geometry.hexes import SIDES, Vector
from adjudge.kit import Order
from adjudge.systems.calidar.battle.helm import Handling, MoveSoFar, Step, choices, go_ahead, mv_left, turn

_AHEAD: Order = ("ahead", 1)
# Keeps the search quick for a very fast and nimble piece, at the cost of its longest routes.
_MOST_CASES = 1500
Path = tuple[tuple[Vector, int], ...]
# MV spent, place in line, and a route.
_Waiting = tuple[int, int, tuple[Order, ...], Vector, int, MoveSoFar, Path]


class Route(NamedTuple):
    """Orders and where they lead, for a piece at the origin that faces north.

    `path` has each hex and level that it enters; `rises`, the changes of level that could follow.
    """

    orders: tuple[Order, ...]
    end: Vector
    rise: int
    helm: MoveSoFar
    path: Path = ()
    rises: tuple[int, ...] = ()


@lru_cache(2048)
def routes(handling: Handling, start: MoveSoFar) -> tuple[Route, ...]:
    """For each hex, facing and level, the route that spends least; and the same for ending steady."""
    waiting: list[_Waiting] = [(0, 0, (), (0, 0), 0, start, ())]
    seen: set[object] = set()
    best: dict[object, Route] = {}
    pushed = 0
    while waiting and len(seen) < _MOST_CASES:
        _, _, orders, end, rise, helm, path = heappop(waiting)
        case = (end, rise, helm.turned, helm.run, helm.tight_turns, helm.new_point)
        if case in seen:
            continue
        seen.add(case)
        steps, rises = _onward(handling, helm)
        if (ending := (end, rise, helm.turned, helm.turning == "none")) not in best:
            best[ending] = Route(orders, end, rise, helm, path, rises)
        for order, (after, forward, up, _) in steps:
            across, down = SIDES[helm.turned] if forward else (0, 0)
            to = (end[0] + across, end[1] + down)
            entered = (*path, (to, rise + up)) if forward or up else path
            pushed += 1
            heappush(waiting, (after.spent, pushed, _then(orders, order), to, rise + up, after, entered))
    return tuple(best.values())


@lru_cache(16384)
def _onward(handling: Handling, helm: MoveSoFar) -> tuple[list[tuple[Order, Step]], tuple[int, ...]]:
    """The steps that the rules allow next, and the changes of level."""
    turns, banks, climbs, sinks = choices(handling, helm)
    steps = [(_AHEAD, go_ahead(handling, helm, 1))] if mv_left(handling, helm) > 0 else []
    for order in (*turns, *banks):
        steps.append((order, turn(handling, helm, order[1], order[0] == "bank")))
    return steps, (*climbs, *map(neg, sinks))


def _then(orders: tuple[Order, ...], order: Order) -> tuple[Order, ...]:
    if orders and orders[-1][0] == order[0] == "ahead":
        return (*orders[:-1], ("ahead", orders[-1][1] + 1))
    return (*orders, order)


def shift(rise: int) -> tuple[Order, ...]:
    """The order, if any, that changes level by so much."""
    return (("climb" if rise > 0 else "sink", abs(rise)),) if rise else ()
