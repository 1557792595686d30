"""The rules of movement in open sky. They know no map, and count facings from the piece's own.

That makes each answer good for every piece that handles alike, wherever it is, so answers are kept.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from adjudge.geometry.hexes import angle
from adjudge.kit import Order, Tables
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.damage import is_crippled
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.designs import Sails
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.flight import FLIGHT, Flier, Flying, Wind
from adjudge.systems.calidar.terms import DEGREES, FACINGS, POINTS, Class, Drive, Facing, Kind, Turning, hexes

WAYS = {"port": -1, "starboard": 1}
_MOST_TIGHT_TURNS = 1  # in a round, for all but winged monsters


class Rig(NamedTuple):
    """All that a piece's MV depends on, but for the wind."""

    kind: Kind
    drive: Drive
    mv: int
    sails: Sails | None
    reefed: bool
    doubled: bool
    powering: bool


class Handling(NamedTuple):
    """`speeds` is the MV on each facing, clockwise from the present one. Large wings have no free levels."""

    speeds: tuple[int, ...]
    run: int
    winged: bool
    free_levels: tuple[int, int] | None
    tables: Tables[Numbers]


class Helm(NamedTuple):
    """A move so far. `turned` counts hexsides clockwise, and `shifted` the levels climbed or sunk."""

    turned: int
    run: int
    turning: Turning
    spent: int
    flown: int
    shifted: int
    tight_turns: int
    new_point: bool


class Step(NamedTuple):
    """What an order does: the helm afterwards, and the hexes and levels that it covers."""

    helm: Helm
    forward: int = 0
    rise: int = 0


class Bar(NamedTuple):
    """Why an order is refused."""

    reason: str
    message: str


def handling_of(arena: Arena, state: Fight, piece: Craft) -> Handling:
    rig = Rig(piece.kind, piece.drive, piece.mv, piece.sails, piece.reefed, piece.doubled, piece.powering)
    wind_off = (DEGREES[state.wind_from] - DEGREES[piece.facing]) % 360
    crippled = is_crippled(piece, arena.numbers)
    return _handling(arena.tables, rig, piece.class_, crippled, arena.skies.vault, state.wind, wind_off)


@lru_cache(4096)
def _handling(
    tables: Tables[Numbers], rig: Rig, class_: Class, crippled: bool, vault: bool, wind: int, wind_off: int
) -> Handling:
    row, winged = tables.values.classes[class_], rig.drive == "wings"
    speeds = tuple(_speed(tables, rig, facing, wind, wind_off) for facing in FACINGS)
    run = row.run + (tables.values.structure.longer_run if crippled else 0)
    free = None if winged and class_ != "A" else (0 if crippled and not vault else row.climb, row.sink)
    return Handling(speeds, run, winged, free, tables)


def _speed(tables: Tables[Numbers], rig: Rig, facing: Facing, wind: int, wind_from: int) -> int:
    numbers = tables.values
    if rig.drive == "oars":
        return min(rig.mv, numbers.moving.rowers)
    if rig.drive == "sails":
        off, sails = angle(DEGREES[facing], wind_from), rig.sails
        if sails is None or off < 60 or not wind:
            return 0
        rated = {60: sails.close, 90: sails.beam, 120: sails.broad}.get(off, sails.running)
        mv = max(rated + wind - numbers.sailing.rated_in, 1) if rated else 0
        return -(-mv * numbers.sailing.reefed // 100) if rig.reefed else mv
    if rig.kind == "skyship":
        return rig.mv
    powering = rig.powering and rig.drive == "wings"
    flier = Flier(mv=rig.mv, flight=rig.drive, facing=facing, doubled=rig.doubled, powering=powering)
    return int(FLIGHT(Flying(flier, Wind(strength=wind, from_=POINTS[wind_from // 30])), tables).facts["mv"])


def helm_of(piece: Craft) -> Helm:
    move = piece.move
    return Helm(
        0, piece.run, piece.turning, move.spent, move.flown, move.shifted, move.tight_turns, move.new_point
    )


def modified_mv(handling: Handling, helm: Helm) -> int:
    return handling.speeds[helm.turned] - (handling.tables.values.moving.new_point if helm.new_point else 0)


def mv_left(handling: Handling, helm: Helm) -> int:
    return modified_mv(handling, helm) - helm.spent


@lru_cache(16384)
def steps(handling: Handling, helm: Helm) -> Mapping[Order, Step]:
    """Every order of the helm that the rules allow now."""
    levels = range(1, max(handling.free_levels or (helm.flown,)) + 1)
    orders = [
        *(("ahead", count) for count in range(1, mv_left(handling, helm) + 1)),
        *((verb, way) for verb in ("turn", "bank") for way in WAYS),
        *((verb, count) for verb in ("climb", "sink") for count in levels),
    ]
    return {order: step for order in orders if isinstance(step := attempt(handling, helm, order), Step)}


def attempt(handling: Handling, helm: Helm, order: Order) -> Step | Bar:
    verb, word = order
    if verb in ("turn", "bank"):
        step = _turn(handling, helm, word, verb == "bank")
    elif word < 1:
        return Bar("count", "Give a number from 1 up.")
    elif verb == "ahead":
        # A run longer than a turn needs makes no odds, and counting it would only make more cases.
        run = min(helm.run + word, max(handling.run, handling.tables.values.fighting.ram_run, 1))
        step = Step(
            helm._replace(run=run, turning="none", spent=helm.spent + word, flown=helm.flown + word), word
        )
    else:
        step = _shift(handling, helm, word if verb == "climb" else -word)
    if isinstance(step, Step) and (cost := step.helm.spent - helm.spent) > (
        left := max(mv_left(handling, helm), 0)
    ):
        return Bar("mv", f"That takes {cost} MV, and {left or 'none'} is left.")
    return step


def _turn(handling: Handling, helm: Helm, way: str, banking: bool) -> Step | Bar:
    table, tight = handling.tables.values.moving, helm.run < handling.run
    if way not in WAYS:
        return Bar("way", "Turn to port or to starboard.")
    if banking and not (handling.winged and tight):
        return Bar("bank", "Only a winged monster can bank, and only in a tight turn.")
    if not helm.run:
        return Bar("run", "Two turns need a forward hex between them.")
    if tight:
        wait = f"A normal turn needs {hexes(handling.run - helm.run)} more."
        if (mv := modified_mv(handling, helm)) > table.tight_up_to:
            return Bar("tight", f"MV {mv} is too fast for a tight turn. {wait}")
        if helm.tight_turns >= _MOST_TIGHT_TURNS and not handling.winged:
            return Bar("tight", f"Only a winged monster makes several tight turns in a round. {wait}")
    cost = max(table.tight_turn - banking * table.banking, 0) if tight else table.turn
    turned = (helm.turned + WAYS[way]) % 6
    after = helm._replace(
        turned=turned,
        run=0,
        turning="tight" if tight else "normal",
        spent=helm.spent + cost,
        tight_turns=min(helm.tight_turns + tight, _MOST_TIGHT_TURNS),
        new_point=helm.new_point or handling.speeds[turned] != handling.speeds[helm.turned],
    )
    return Step(after, rise=-banking)


def _shift(handling: Handling, helm: Helm, rise: int) -> Step | Bar:
    shifted, cost = helm.shifted + abs(rise), 0
    if handling.free_levels is None:
        if shifted > helm.flown:
            return Bar("levels", "A large winged monster changes one level for each hex that it has flown.")
        cost = max(rise, 0) * handling.tables.values.moving.climb
    elif shifted > (most := handling.free_levels[rise < 0]):
        verb = "climb" if rise > 0 else "sink"
        return Bar(
            "levels", f"The most that it can {verb} in a round is {most}." if most else f"It cannot {verb}."
        )
    return Step(helm._replace(spent=helm.spent + cost, shifted=shifted), rise=rise)
