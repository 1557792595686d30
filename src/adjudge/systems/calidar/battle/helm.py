"""The rules of movement in open sky. They know no map, and count facings from the piece's own.

That makes each answer good for every piece that handles alike, wherever it is, so answers are kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from adjudge.geometry.hexes import angle
from adjudge.kit import Order, Refusal, Tables, Waivable
from adjudge.systems.calidar.battle.board import Board, ShotRules
from adjudge.systems.calidar.battle.damage import is_crippled
from adjudge.systems.calidar.battle.scenario import Hits
from adjudge.systems.calidar.battle.state import Craft, Fight, Rowers
from adjudge.systems.calidar.designs import Sails
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.flight import FLIGHT, Flier, Flying, Wind
from adjudge.systems.calidar.terms import DEGREES, POINTS, Class, Drive, Kind, Turning, hexes

WAYS = {"port": -1, "starboard": 1}
_TURNS, _BANKS = (tuple((verb, way) for way in WAYS) for verb in ("turn", "bank"))
_MOST_TIGHT_TURNS = 1  # in a round, for all but winged monsters
_NO_HITS = Hits()
_NO_COUNT = Refusal("count", "Give a number from 1 up.")
_NO_BANK = Refusal("bank", "Only a winged monster can bank, and only in a tight turn.")
_NO_RUN = Waivable("run", "Two turns need a forward hex between them.")


class Rig(NamedTuple):
    """All that a piece's MV depends on, but for the wind."""

    kind: Kind
    drive: Drive
    mv: int
    sails: Sails | None
    reefed: bool
    doubled: bool
    powering: bool
    own_wind: bool


@dataclass(frozen=True, eq=False, slots=True)
class Handling:
    """How a piece can move in this wind.

    `speeds` is the MV on each facing, clockwise from the present one. Large wings have no free levels.

    Pieces that handle alike share one, so that it is quick to hash.
    """

    speeds: tuple[int, ...]
    run: int
    winged: bool
    free_levels: tuple[int, int] | None
    tables: Tables[Numbers]


_shared = lru_cache(4096)(Handling)


class MoveSoFar(NamedTuple):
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
    """What an order does: the helm afterwards, the hexes and levels covered, and the rules broken."""

    helm: MoveSoFar
    forward: int = 0
    rise: int = 0
    refusals: tuple[Refusal, ...] = ()


class Choices(NamedTuple):
    """What the rules allow now, besides going ahead. `climbs` and `sinks` are counts of levels."""

    turns: Sequence[Order] = ()
    banks: Sequence[Order] = ()
    climbs: Sequence[int] = ()
    sinks: Sequence[int] = ()


def handling_of(board: Board, state: Fight, piece: Craft, powering: bool = False) -> Handling:
    """How a piece handles, or how it would if it were `powering` through."""
    # A plain tuple, since making a `Rig` would take longer than all the rest.
    rig = (
        piece.kind,
        piece.drive,
        piece.mv,
        piece.sails,
        piece.reefed,
        piece.doubled,
        piece.powering or powering,
        piece.own_wind,
    )
    wind_off = (DEGREES[state.wind_from] - DEGREES[piece.facing]) % 360
    handling = _handling(
        board.shot_rules, rig, piece.class_, is_crippled(piece, board.numbers), state.wind, wind_off
    )
    if not (piece.hits or piece.rowers):
        return handling
    hits = piece.hits or _NO_HITS
    return _by_the_chapters(handling, piece.drive, piece.rowers, hits.rigging, hits.helm, hits.crew)


@lru_cache(4096)
def _by_the_chapters(
    sound: Handling, drive: Drive, rowers: Rowers | None, rigging: int, helm: int, crew: int
) -> Handling:
    """Hits on each part, and rowers, change her handling, but never take her last MV."""
    table, maneuvers = sound.tables.values.hurts, sound.tables.values.maneuvers
    short_handed = drive == "sails" and crew >= table.decimated
    gain = -rigging * table.rigging - short_handed * table.short_handed
    if rowers == "racing":
        gain += maneuvers.racing
    elif rowers == "spent":
        gain -= maneuvers.spent
    speeds = tuple([mv and max(mv + gain, 1) for mv in sound.speeds])
    return _shared(speeds, sound.run + helm * table.helm, sound.winged, sound.free_levels, sound.tables)


def mv_of(board: Board, state: Fight, piece: Craft) -> int:
    """Its MV as it now faces."""
    return 0 if piece.furled else handling_of(board, state, piece).speeds[0]


@lru_cache(4096)
def _handling(
    shot_rules: ShotRules, figures: tuple[Any, ...], class_: Class, crippled: bool, wind: int, wind_off: int
) -> Handling:
    rig, tables, vault = Rig(*figures), shot_rules.tables, shot_rules.vault
    row, winged = tables.values.classes[class_], rig.drive == "wings"
    speeds = tuple([_speed(tables, rig, wind, (wind_off - 60 * side) % 360) for side in range(6)])
    run = row.run + (tables.values.structure.longer_run if crippled else 0)
    free = None if winged and class_ != "A" else (0 if crippled and not vault else row.climb, row.sink)
    return _shared(speeds, run, winged, free, tables)


@lru_cache(4096)
def _speed(tables: Tables[Numbers], rig: Rig, wind: int, wind_from: int) -> int:
    """For a piece that faces north."""
    numbers = tables.values
    if rig.drive == "oars":
        return min(rig.mv, numbers.moving.rowers)
    if rig.drive == "sails":
        off, sails = angle(0, wind_from), rig.sails
        if sails is None or off < 60 or not wind:
            return 0
        rated = {60: sails.close, 90: sails.beam, 120: sails.broad}.get(off, sails.running)
        mv = max(rated + wind - numbers.sailing.rated_in, 1) if rated else 0
        return -(-mv * numbers.sailing.reefed // 100) if rig.reefed else mv
    if rig.kind == "skyship" or rig.drive == "carried":
        return rig.mv
    powering = rig.powering and rig.drive == "wings"
    flier = Flier(
        mv=rig.mv,
        flight=rig.drive,
        facing="n",
        doubled=rig.doubled,
        powering=powering,
        own_wind=rig.own_wind,
    )
    return int(FLIGHT(Flying(flier, Wind(strength=wind, from_=POINTS[wind_from // 30])), tables).facts["mv"])


def helm_of(piece: Craft) -> MoveSoFar:
    return MoveSoFar(0, *_so_far(piece))


def _so_far(piece: Craft) -> tuple[int, Turning, int, int, int, int, bool]:
    move = piece.move
    return piece.run, piece.turning, move.spent, move.flown, move.shifted, move.tight_turns, move.new_point


def prospects(handling: Handling, piece: Craft) -> tuple[MoveSoFar, int, Choices]:
    """Look up a piece's helm, the MV that it has left, and its choices."""
    return _prospects(handling, _so_far(piece))


@lru_cache(16384)
def _prospects(handling: Handling, so_far: tuple[Any, ...]) -> tuple[MoveSoFar, int, Choices]:
    helm = MoveSoFar(0, *so_far)
    return helm, mv_left(handling, helm), choices(handling, helm)


def modified_mv(handling: Handling, helm: MoveSoFar) -> int:
    return handling.speeds[helm.turned] - (handling.tables.values.moving.new_point if helm.new_point else 0)


def mv_left(handling: Handling, helm: MoveSoFar) -> int:
    return modified_mv(handling, helm) - helm.spent


def choices(handling: Handling, helm: MoveSoFar) -> Choices:
    turns = () if _refuse_turn(handling, helm, False) else _TURNS
    banks = () if _refuse_turn(handling, helm, True) else _BANKS
    up, down = _levels_left(handling, helm, 1), _levels_left(handling, helm, -1)
    if cost := _cost_to_climb(handling):
        up = min(up, mv_left(handling, helm) // cost)
    return _choices(turns, banks, up, down)


@lru_cache(1024)
def _choices(turns: Sequence[Order], banks: Sequence[Order], up: int, down: int) -> Choices:
    return Choices(turns, banks, range(1, up + 1), range(1, down + 1))


def _levels_left(handling: Handling, helm: MoveSoFar, sign: int) -> int:
    """Large wings change a level for each hex flown. Small ones may shed as many, on top of the free."""
    free = handling.free_levels[sign < 0] if handling.free_levels else 0
    by_flying = handling.winged and (sign < 0 or not handling.free_levels)
    return free + helm.flown * by_flying - helm.shifted


def _cost_to_climb(handling: Handling) -> int:
    return 0 if handling.free_levels else handling.tables.values.moving.climb


@lru_cache(16384)
def go_ahead(handling: Handling, helm: MoveSoFar, count: int) -> Step:
    if count < 1:
        return Step(helm, refusals=(_NO_COUNT,))
    # A run longer than a turn needs makes no odds, and counting it would only make more cases.
    run = min(helm.run + count, max(handling.run, handling.tables.values.fighting.ram_run, 1))
    spent, flown = helm.spent + count, helm.flown + count
    after = MoveSoFar(helm.turned, run, "none", spent, flown, helm.shifted, helm.tight_turns, helm.new_point)
    return Step(after, count, 0, _refuse_cost(handling, helm, count))


@lru_cache(16384)
def turn(handling: Handling, helm: MoveSoFar, way: str, banking: bool) -> Step:
    if way not in WAYS:
        return Step(helm, refusals=(Refusal("way", "Turn to port or to starboard."),))
    refusals = _refuse_turn(handling, helm, banking)
    if _NO_BANK in refusals:
        return Step(helm, refusals=refusals)
    turned, tight = (helm.turned + WAYS[way]) % 6, helm.run < handling.run
    spent = helm.spent + _cost_to_turn(handling, helm, banking)
    tight_turns = min(helm.tight_turns + tight, _MOST_TIGHT_TURNS)
    new_point = helm.new_point or handling.speeds[turned] != handling.speeds[helm.turned]
    turning: Turning = "tight" if tight else "normal"
    after = MoveSoFar(turned, 0, turning, spent, helm.flown, helm.shifted, tight_turns, new_point)
    return Step(after, 0, -banking, refusals)


def _cost_to_turn(handling: Handling, helm: MoveSoFar, banking: bool) -> int:
    table = handling.tables.values.moving
    return max(table.tight_turn - banking * table.banking, 0) if helm.run < handling.run else table.turn


@lru_cache(1024)
def shift(handling: Handling, helm: MoveSoFar, levels: int, sign: int) -> Step:
    """Work out a climb or, with a `sign` of -1, a descent."""
    if levels < 1:
        return Step(helm, refusals=(_NO_COUNT,))
    cost = levels * _cost_to_climb(handling) if sign > 0 else 0
    spent, shifted = helm.spent + cost, helm.shifted + levels
    after = MoveSoFar(
        helm.turned, helm.run, helm.turning, spent, helm.flown, shifted, helm.tight_turns, helm.new_point
    )
    refusals = _refuse_levels(handling, helm, levels, sign) or _refuse_cost(handling, helm, cost)
    return Step(after, 0, levels * sign, refusals)


def _refuse_cost(handling: Handling, helm: MoveSoFar, cost: int) -> tuple[Refusal, ...]:
    left = mv_left(handling, helm)
    return _too_dear(cost, max(left, 0)) if cost and cost > left else ()


@lru_cache(256)
def _too_dear(cost: int, left: int) -> tuple[Refusal, ...]:
    return (Waivable("mv", f"That takes {cost} MV, and {left or 'none'} is left."),)


def _refuse_turn(handling: Handling, helm: MoveSoFar, banking: bool) -> tuple[Refusal, ...]:
    """It is the same to either side."""
    if banking and not (handling.winged and helm.run < handling.run):
        return (_NO_BANK,)
    if not helm.run:
        return (_NO_RUN,)
    return _refuse_tight(handling, helm) or _refuse_cost(
        handling, helm, _cost_to_turn(handling, helm, banking)
    )


def _refuse_tight(handling: Handling, helm: MoveSoFar) -> tuple[Refusal, ...]:
    if helm.run >= handling.run:
        return ()
    if (mv := modified_mv(handling, helm)) > handling.tables.values.moving.tight_up_to:
        why = f"MV {mv} is too fast for a tight turn."
    elif helm.tight_turns >= _MOST_TIGHT_TURNS and not handling.winged:
        why = "Only a winged monster makes several tight turns in a round."
    else:
        return ()
    return (Waivable("tight", f"{why} A normal turn needs {hexes(handling.run - helm.run)} more."),)


def _refuse_levels(handling: Handling, helm: MoveSoFar, levels: int, sign: int) -> tuple[Refusal, ...]:
    if levels <= _levels_left(handling, helm, sign):
        return ()
    if not handling.free_levels:
        return (
            Waivable("levels", "A large winged monster changes one level for each hex that it has flown."),
        )
    verb, free = "climb" if sign > 0 else "sink", handling.free_levels[sign < 0]
    if handling.winged and sign < 0:
        return (Waivable("levels", f"It can sink {free} in a round, and one more for each hex flown."),)
    message = f"The most that it can {verb} in a round is {free}." if free else f"It cannot {verb}."
    return (Waivable("levels", message),)
