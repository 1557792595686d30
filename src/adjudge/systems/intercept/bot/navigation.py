"""The captain's dead reckoning: how soon a course meets another, and whether it can stop in time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import hypot

from adjudge.geometry.squares import STILL, Vector, disc, distance, length, minus, plus
from adjudge.kit import Ruling
from adjudge.systems.intercept.battle import condition, landing
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship
from adjudge.systems.intercept.bot.goals import Errand
from adjudge.systems.intercept.numbers import LEVELS, Streamlining
from adjudge.systems.intercept.rules.crash import Wreckage
from adjudge.systems.intercept.rules.damage import RANK

HORIZON = 10
DOOM = 60.0
"""What losing the ship costs. All of the captain's costs are counted in turns of delay."""
PRIZE = 20.0  # what an errand done is worth
FASTEST = 12  # any faster crash is reckoned at this speed

Track = Sequence[tuple[Vector, Vector]]
"""A square and a velocity for each coming turn."""


@lru_cache(8192)
def coast(board: Board, at: Vector, velocity: Vector) -> Track:
    """A course with no thrust, as if planets were not in the way."""
    track = []
    for _ in range(HORIZON + 1):
        square = board.drift(at, velocity)
        at, velocity = square, minus(square, at)
        track.append((at, velocity))
    return track


@lru_cache(256)
def moored(at: Vector) -> Track:
    return [(at, STILL)] * HORIZON


def _weights(turns: int) -> tuple[float, float, float, float, float]:
    """The squares that 1 G closes; then what gaps in vector and place add to the first and last thrust."""
    first, second = turns * (turns + 1) / 2, turns * (turns + 1) * (2 * turns + 1) / 6
    scale = turns * second - first * first or 1
    ends = [weight / scale for j in (1, turns) for weight in (second - first * j, turns * j - first)]
    return second / turns, ends[0], ends[1], ends[2], ends[3]


_WEIGHTS = [(turns, *_weights(turns)) for turns in range(1, HORIZON + 1)]


def turns_to_meet(own: Iterable[tuple[Vector, Vector]], other: Track, gees: float, matching: bool) -> float:
    """The turns needed to share a square, and with `matching` a vector too, on the gentlest thrust.

    Thrust `j` turns before the meeting moves it by `j` times as much, so the least-squares thrust is linear
    in `j` and peaks at one end. A peak near the ship's limit counts as further delay.
    """
    best, limit = DOOM, max(gees, 0.25)
    for (turns, leverage, a, b, c, d), (at, velocity), (goal, pace) in zip(
        _WEIGHTS, own, other, strict=False
    ):
        if turns >= best:
            break
        x, y, u, v = goal[0] - at[0], goal[1] - at[1], pace[0] - velocity[0], pace[1] - velocity[1]
        if not matching:
            peak = hypot(x, y) / leverage
        elif turns == 1:
            peak = hypot(x, y) + gees * hypot(x - u, y - v)
        else:
            peak = max(hypot(u * a + x * b, v * a + y * b), hypot(u * c + x * d, v * c + y * d))
        strain = peak / limit
        needed = turns + strain + (6 * (strain - 0.9) if strain > 0.9 else 0)
        if needed < best:
            best = needed
    return best


def paces(
    board: Board,
    errand: Errand,
    gees: float,
    ahead: int,
    at: Vector,
    velocity: Vector,
    burns: Iterable[Vector],
) -> dict[Vector, float]:
    """The turns that an errand will take after each thrust, from a drift that ends `ahead` turns from now."""
    other = errand.ship
    if errand.kind in ("land", "coast"):
        return dict.fromkeys(burns, 0)
    if other and errand.kind in ("fight", "stand off"):
        its_velocity = STILL if board.planet(other.at) else other.velocity
        x, y = minus(at, plus(other.at, its_velocity) if ahead else other.at)
        u, v = minus(velocity, its_velocity)
        if errand.kind == "fight":
            return {burn: _chase(x + burn[0], y + burn[1], u + burn[0], v + burn[1], gees) for burn in burns}
        # By the next drift, a thrust has moved the ship twice.
        gaps = {burn: length((x + u + 2 * burn[0], y + v + 2 * burn[1])) for burn in burns}
        return {burn: abs(gap - errand.within) for burn, gap in gaps.items()}
    quarry = (other.at, other.velocity) if other and not board.planet(other.at) else None
    haven = errand.within if errand.kind == "reach" else -1
    matching = errand.kind not in ("ram", "reach")
    meeting = partial(_meeting, board, errand.at, haven, quarry, ahead, gees, matching)
    return {burn: meeting(plus(at, burn), plus(velocity, burn)) for burn in burns}


@lru_cache(131072)
def _chase(x: int, y: int, u: int, v: int, gees: float) -> float:
    """The turns to come alongside from this far off, at this relative vector.

    A beam needs no exact meeting, so gravity is left out, and one answer serves all over the map.
    """
    if x < 0 or y < 0 or x < y:  # a mirror image takes as long
        u, v, x, y = -u if x < 0 else u, -v if y < 0 else v, abs(x), abs(y)
        return _chase(y, x, v, u, gees) if x < y else _chase(x, y, u, v, gees)
    own = (((x + u * turns, y + v * turns), (u, v)) for turns in range(1, HORIZON + 1))
    return turns_to_meet(own, moored(STILL), gees, True)


@lru_cache(131072)
def _meeting(
    board: Board,
    square: Vector,
    haven: int,
    quarry: tuple[Vector, Vector] | None,
    ahead: int,
    gees: float,
    matching: bool,
    at: Vector,
    velocity: Vector,
) -> float:
    if distance(at, square) <= haven:
        return -PRIZE
    track = coast(board, *quarry) if quarry else moored(square)
    return turns_to_meet(coast(board, at, velocity), track[ahead:], gees, matching)


def toll(board: Board, crash: Ruling[Wreckage], wanted: bool) -> float:
    """What a crash costs. A safe landing is free to a ship that came to land."""
    unsafe = LEVELS[RANK[board.numbers.manoeuvres.safe_landing] + 1 :]
    cost = DOOM * sum(crash.chance(level) * RANK[level] for level in unsafe) / RANK["lost"]
    return cost if wanted else cost + PRIZE / 2


@dataclass(frozen=True, eq=False)
class Hazards:
    """What the planets can cost a ship.

    `tolls` holds the cost of coming down on each planet at each speed. A `haven` ends the battle well.
    """

    board: Board
    tolls: tuple[tuple[float, ...], ...]
    haven: tuple[Vector, int] | None

    def shelters(self, at: Vector) -> bool:
        return self.haven is not None and distance(at, self.haven[0]) <= self.haven[1]


def hazards_for(board: Board, ship: Ship, errand: Errand) -> Hazards:
    haven = (errand.at, errand.within) if errand.kind == "reach" else None
    wings = condition.wing_drag(ship, board.numbers)
    return _hazards(board, ship.streamlining, wings, errand.kind == "land", haven)


@lru_cache(256)
def _hazards(
    board: Board, streamlining: Streamlining, wings: int, wanted: bool, haven: tuple[Vector, int] | None
) -> Hazards:
    """Its tolls suppose a fair pilot who comes in nose first."""

    def cost(at: Vector, speed: int) -> float:
        ship = Ship(
            id="", name="", side="", at=at, velocity=(0, -speed), streamlining=streamlining, wing_drag=wings
        )
        crash = landing.coming_crash(board, ship)
        return toll(board, crash, wanted) if crash else PRIZE / 2

    speeds = range(FASTEST + 1)
    tolls = tuple(tuple(cost(each.at, speed) for speed in speeds) for each in board.scenario.planets)
    return Hazards(board, tolls, haven)


def toll_at(hazards: Hazards, at: Vector, velocity: Vector) -> float:
    """What it costs to come down in a square of a planet."""
    tolls = hazards.tolls[hazards.board.scenario.planets.index(hazards.board.planet(at))]
    return tolls[min(length(velocity), FASTEST)]


@lru_cache(65536)
def peril(hazards: Hazards, at: Vector, velocity: Vector, thrusts: tuple[int, ...]) -> float:
    """The least that planets and the map's edge must cost a ship, given its thrust in the coming turns."""
    board = hazards.board
    if hazards.shelters(at):
        return 0
    if board.planet(at):
        return toll_at(hazards, at, velocity)
    drift = board.drift(at, velocity)
    if not board.holds(drift):
        return DOOM
    if not thrusts or hazards.shelters(drift):
        return 0
    least = DOOM
    for move in _slowest_first(minus(drift, at), thrusts[0]):
        if board.holds(square := plus(at, move)):
            least = min(least, peril(hazards, square, move, thrusts[1:]))
            if least <= 0:
                break
    return least


@lru_cache(4096)
def _slowest_first(velocity: Vector, thrust: int) -> Sequence[Vector]:
    """Each velocity that thrust could make of this one."""
    return sorted([plus(velocity, burn) for burn in disc(thrust)], key=length)


@lru_cache(32768)
def descent(
    hazards: Hazards, at: Vector, velocity: Vector, thrusts: tuple[int, ...], turns: int, search: int
) -> float:
    """The cost of landing within `turns`. Gravity rules the end, so `search` turns are tried one by one."""
    board = hazards.board
    drift = board.drift(at, velocity)
    if board.planet(at) or not board.holds(drift):
        return peril(hazards, at, velocity, ())
    if not turns:
        return DOOM
    if search:
        squares = [square for burn in disc(thrusts[0]) if board.holds(square := plus(drift, burn))]
        return 1 + min(
            descent(hazards, square, minus(square, at), thrusts[1:], turns - 1, search - 1)
            for square in squares
        )
    own, gees = coast(board, at, velocity), sum(thrusts) / len(thrusts)
    needed = min(turns_to_meet(own, moored(planet.at), gees, True) for planet in board.scenario.planets)
    return needed + peril(hazards, at, velocity, thrusts)
