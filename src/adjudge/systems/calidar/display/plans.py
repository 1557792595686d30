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
    """One plan for each hex, facing and level. Level ones come first, and among them steady ones."""
    return list(_recovering(turn) if turn.piece.winded else islice(_plans(turn.pilot), _MOST_PLANS))


def _recovering(turn: Turn) -> Iterator[Plan]:
    piece, (side, count) = turn.piece, movement.glide_path(turn)
    path = tuple(ahead(piece.at, side, flown) for flown in range(count + 1))
    yield Plan((END,), path[-1], f"Glide {hexes(count)} with the wind", DEGREES[FACINGS[side]], path)
    if Land().allows(turn):
        yield Plan((("land",),), piece.at, "Land", DEGREES[piece.facing])


def _plans(pilot: Pilot) -> Iterator[Plan]:
    every = sorted(
        routes(pilot.handling, pilot.helm), key=lambda each: (-each.rise, each.helm.turning != "none")
    )
    # Free levels are an order of their own. Only large wings must change level as part of a route.
    rises = (0,) if pilot.handling.free_levels else (0, -1, 1, -2, 2)
    seen = set()
    for rise in rises:
        for route in every:
            end = (route.end, route.helm.turned, route.rise + rise)
            if end not in seen and rise in (0, *route.rises) and pilot.is_open(route, rise):
                seen.add(end)
                yield _plan(pilot, route, rise)
    if pilot.may_swing():
        for way, turn in WAYS.items():
            facing = FACINGS[(pilot.side + turn) % 6]
            yield Plan(
                (("swing", way),), pilot.stopped_at(), f"Swing to face {facing.upper()}", DEGREES[facing]
            )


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
    if helm.turning != "none" and piece.kind == "skyship":
        words.append(f"swaying (modifier {pilot.board.numbers.turning[helm.turning]:+})")
    if pilot.handling.speeds[helm.turned] < 1:
        words.append("with no headway next round")
    path = tuple(dict.fromkeys([piece.at, *(pilot.place(way) for way, _ in route.path), at]))
    return Plan((*route.orders, *shift(rise), END), at, ", ".join(words), DEGREES[facing], path)
