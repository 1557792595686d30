"""Whole moves, for a player to pick from on the map."""

from collections.abc import Iterator
from itertools import islice

from adjudge.geometry.hexes import ahead
from adjudge.kit import Plan
from adjudge.systems.calidar.battle import movement
from adjudge.systems.calidar.battle.actions.wings import Land
from adjudge.systems.calidar.battle.helm import WAYS
from adjudge.systems.calidar.battle.pilot import Pilot
from adjudge.systems.calidar.battle.routes import Route, routes, shift
from adjudge.systems.calidar.battle.turn import END, Turn
from adjudge.systems.calidar.terms import DEGREES, FACINGS, hexes

_MOST_PLANS = 300


def plans(turn: Turn) -> list[Plan]:
    """One plan for each hex, facing and level. The first at a hex is what a tap there picks.

    So a piece that cannot go ahead swings first. Then come level plans, and of those the steady ones that
    leave it some headway.
    """
    return list(_recovering(turn) if turn.piece.winded else islice(_plans(turn.pilot), _MOST_PLANS))


def _recovering(turn: Turn) -> Iterator[Plan]:
    piece, (side, count) = turn.piece, movement.glide_path(turn)
    path = tuple(ahead(piece.at, side, flown) for flown in range(count + 1))
    yield Plan((END,), path[-1], f"Glide {hexes(count)} with the wind", DEGREES[FACINGS[side]], path)
    if Land().allows(turn):
        yield Plan((("land",),), piece.at, "Land", DEGREES[piece.facing])


def _plans(pilot: Pilot) -> Iterator[Plan]:
    def rank(route: Route) -> tuple[int, bool, bool]:
        return -route.rise, pilot.handling.speeds[route.helm.turned] < 1, route.helm.turning != "none"

    every, swings = sorted(routes(pilot.handling, pilot.helm), key=rank), _swings(pilot)
    if not pilot.headway:
        yield from swings
    # Free levels are an order of their own. Only large wings must change level as part of a route.
    rises = (0,) if pilot.handling.free_levels else (0, -1, 1, -2, 2)
    seen = set()
    for rise in rises:
        for route in every:
            end = (route.end, route.helm.turned, route.rise + rise)
            if end not in seen and rise in (0, *route.rises) and pilot.is_open(route, rise):
                seen.add(end)
                yield _plan(pilot, route, rise)
    if pilot.headway:
        yield from swings


def _swings(pilot: Pilot) -> list[Plan]:
    """The one that leaves it a clear way and the more MV comes first."""
    if not pilot.may_swing():
        return []
    at, speeds, found = pilot.stopped_at(), pilot.handling.speeds, []

    def promise(way: str) -> tuple[bool, int]:
        blocked = pilot.obstacle(ahead(at, (pilot.side + WAYS[way]) % 6), pilot.piece.level)
        return not blocked, speeds[WAYS[way]]

    for way in sorted(WAYS, key=promise, reverse=True):
        facing = FACINGS[(pilot.side + WAYS[way]) % 6]
        label = f"Swing to face {facing.upper()}" + ", still with no headway" * (speeds[WAYS[way]] < 1)
        found.append(Plan((("swing", way),), at, label, DEGREES[facing]))
    return found


def _plan(pilot: Pilot, route: Route, rise: int) -> Plan:
    piece, helm = pilot.piece, route.helm
    facing, flown = FACINGS[(pilot.side + helm.turned) % 6], helm.flown - pilot.helm.flown
    at = pilot.place(route.end) if route.orders else pilot.stopped_at()
    words = [
        hexes(flown) if flown else "Stay" if at == piece.at else "Be blown back",
        f"facing {facing.upper()}",
    ]
    if route.rise + rise:
        words.append(f"at level {piece.level + route.rise + rise}")
    if helm.turning != "none" and piece.kind == "skyship" and (route.orders or piece.move.turns):
        words.append(f"swaying (modifier {pilot.board.numbers.turning[helm.turning]:+})")
    if pilot.handling.speeds[helm.turned] < 1:
        words.append("with no headway next round")
    path = tuple(dict.fromkeys([piece.at, *(pilot.place(way) for way, _ in route.path), at]))
    return Plan((*route.orders, *shift(rise), END), at, ", ".join(words), DEGREES[facing], path)
