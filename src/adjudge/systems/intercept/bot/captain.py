"""The captain: it weighs each move by its errand, the odds of shots and rams, and the room left to brake."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from adjudge.geometry import squares
from adjudge.geometry.squares import STILL, Facing, Vector, distance, length, minus, plus
from adjudge.kit import Order, Ruling
from adjudge.systems.intercept.battle import condition, landing, movement
from adjudge.systems.intercept.battle.actions import collisions
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.bot import attack_odds
from adjudge.systems.intercept.bot.goals import Errand, errand_of
from adjudge.systems.intercept.bot.navigation import PRIZE, descent, hazards_for, paces, peril, toll, toll_at
from adjudge.systems.intercept.bot.threats import Threats
from adjudge.systems.intercept.rules.damage import attitude

LOOKAHEAD = 5  # turns in which it must be able to stay clear of planets and the edge
LEVEL = 3.0  # turns of delay that a level of damage is worth
SLACK = 0.5  # the turns that an aerobrake must save to be worth the trouble
CAUTION = 0.1  # the chance that it allows for of a bad Pilot task or a hit costing it 1 G
RAMMING = 3  # what a ram counts for beside a shot, which `_shot` weighs by its target's beam
SHORTLIST = 4  # how many of the quickest thrusts it weighs
TROUBLE = 3  # if the best of those costs this many turns more than the quickest, it weighs them all

Course = tuple[float, Vector, Vector | None, Vector]
"""A cost so far, and a thrust with the square and velocity that it leads to. A crash has no square."""


@dataclass(frozen=True)
class Habits:
    """What a way of playing cares for, in turns of delay. The defaults are the captain's."""

    errand: Callable[[Board, State, Ship], Errand] = errand_of
    dealing: float = 1.5 * LEVEL
    """For each level of damage that it deals."""
    taking: float = LEVEL
    thrusting: float = -0.5
    """For thrusting at all, while it has enemies. A drifter is an easy mark for whoever moves later."""
    one_target: bool = False
    """It attacks the ship of its errand, and another only when it cannot."""


def best_order(
    board: Board,
    state: State,
    habits: Habits,
    orders: Sequence[Order],
    ruling_of: Callable[[Order], Ruling[Any] | None],
) -> Order:
    """Choose among the legal orders outside a move. Where they are worth the same, it holds or brakes the
    hardest.
    """
    ship = state.acting
    errand = habits.errand(board, state, ship)

    def worth(order: Order) -> float:
        if order[0] == "hold":
            return 0
        target = None if order[0] == "brake" else state.pieces[order[1]]
        wanted = errand.kind == "dock" and errand.ship is target
        if wanted != (order[0] == "dock"):
            return -1
        if target and order[0] == "fire":
            return _shot(board, state, ship, target) * (
                100 if habits.one_target and errand.ship is target else 1
            )
        ruling = ruling_of(order)
        if ruling is None:
            return 0
        if order[0] == "brake":
            return -ruling.mean("severity")
        if wanted:
            return PRIZE * ruling.chance() - LEVEL * ruling.mean("severity")
        return RAMMING * ruling.mean("advantage")

    return max(reversed(orders), key=worth)


def _shot(board: Board, state: State, ship: Ship, target: Ship) -> float:
    """The levels of damage to expect, which count for more the harder the target can hit back."""
    _, shots = attack_odds.shots(board, state, ship, target)
    _, replies = attack_odds.shots(board, state, target, ship)
    levels = 0 if shots is None else shots[distance(ship.at, target.at), ship.drifting, target.drifting]
    danger = 0 if replies is None else replies[1, False, False]
    return levels * (1 + danger)


def best_move(board: Board, state: State, habits: Habits) -> Sequence[Order]:
    """A whole move; or only as far as an aerobrake, since its damage may change the rest."""
    ship = state.acting
    helm = MoveChooser(board, state, ship, habits)
    if helm.wants_to_roll():
        return [("roll",)]
    cost, burn, ways = helm.best_thrust()
    best, orders = cost - SLACK, None
    if (drags := movement.aerobrakes(board, ship)) and (planet := board.air(ship)):
        entering = _nose_first(board, ship)
        for drag in drags:
            braked, flyby = copy(entering), landing.flyby(board, entering, planet, drag)
            movement.aerobrake(braked, drag)
            harm = LEVEL * flyby.mean("severity") + toll(board, flyby, True)
            if (total := harm + helm.of(braked).best_thrust()[0]) < best:
                turn: list[Order] = [] if entering is ship else [("turn", entering.facing)]
                best, orders = total, [*turn, ("aerobrake", drag)]
    return orders or helm.spelt_out(burn, ways)


def _nose_first(board: Board, ship: Ship) -> Ship:
    """A ship turned to face along its vector, if it has the steps."""
    heading = squares.direction(ship.velocity) or ship.facing
    if 0 < (cost := movement.turn_cost(board, ship, heading)) <= movement.steps_left(ship):
        return replace(ship, facing=heading, spent=ship.spent + cost)
    return ship


@lru_cache(1024)
def _coming_thrusts(gees: float, round_: int, cycle: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Its thrust in each of the next turns, and the same with 1 G in reserve."""
    thrusts = tuple(condition.whole_gees(gees, round_ + ahead, cycle) for ahead in range(1, LOOKAHEAD + 1))
    return thrusts, tuple(max(thrust - 1, min(thrust, 1)) for thrust in thrusts)


class MoveChooser:
    """One ship's choice of move. Lower costs are better."""

    def __init__(self, board: Board, state: State, ship: Ship, habits: Habits) -> None:
        self.board, self.state, self.ship, self.habits = board, state, ship, habits
        self.errand = errand = habits.errand(board, state, ship)
        self.gees = condition.gees(ship, board.numbers)
        self.thrusts, self.reserve = _coming_thrusts(self.gees, state.round, board.numbers.manoeuvres.cycle)
        self.hazards = hazards_for(board, ship, errand)
        self.prize = errand.ship if errand.kind == "dock" else None
        enemies = sorted(state.enemies(ship), key=lambda enemy: distance(ship.at, enemy.at))[:3]
        spared = [self.prize.id] if self.prize else []
        if habits.one_target:
            spared += [enemy.id for enemy in enemies if enemy is not errand.ship]
        self.thrusting = habits.thrusting if enemies else 0
        self.threats = Threats(board, state, ship, enemies, spared)
        self.marks = [errand.at, *[enemy.at for enemy in enemies]]
        self._crashes: dict[tuple[object, ...], float] = {}

    def of(self, ship: Ship) -> "MoveChooser":
        """The same choice, for this ship on another course."""
        helm = copy(self)
        helm.ship = ship
        return helm

    def wants_to_roll(self) -> bool:
        ship = self.ship
        rolled = self.prize.rolled if self.prize else False
        return ship.rolled != rolled and movement.roll_cost(self.board, ship) <= movement.steps_left(ship)

    def best_thrust(self) -> tuple[float, Vector, movement.Ways]:
        """Choose a thrust.

        On the attack it weighs drifting, rams and the quickest few thrusts, and the rest if in trouble.
        """
        ship = self.ship
        moves = movement.moves(self.board, ship, self.state.round)
        delays = self._delays(ship.at, ship.velocity, moves, 0)
        quickest = sorted(delays, key=delays.__getitem__)
        contacts = [burn for other in self.marks if (burn := minus(other, ship.at)) in moves]
        likely = quickest[:SHORTLIST] if self.errand.kind in ("fight", "ram") else quickest
        shortlist = dict.fromkeys([*likely, STILL, *contacts])
        cost, burn = self._best_of(shortlist, moves, delays)
        if cost > delays[quickest[0]] + TROUBLE:
            rest = [each for each in quickest if each not in shortlist]
            cost, burn = min((cost, burn), self._best_of(rest, moves, delays))
        return cost, burn, moves[burn]

    def _best_of(
        self, burns: Iterable[Vector], moves: Mapping[Vector, movement.Ways], delays: Mapping[Vector, float]
    ) -> tuple[float, Vector]:
        ship, courses = self.ship, list[Course]()
        berth = self.prize and self.prize.at
        for burn in burns:
            at, velocity = plus(ship.at, burn), plus(ship.velocity, burn)
            crashing = velocity != STILL and self.board.planet(at)
            if crashing and self.errand.kind != "land":  # a last resort needs no exact odds
                cost = toll_at(self.hazards, at, velocity)
            elif crashing or at == berth:
                cost = min([self._here(burn, at, velocity, facing) for facing in moves[burn]])
            else:
                cost = self._here(burn, at, velocity, next(iter(moves[burn])))
            if crashing:
                courses.append((cost, burn, None, velocity))
            else:
                effort = 0 if burn == STILL else self.thrusting + length(burn) / 100
                courses.append((cost + delays[burn] + effort, burn, at, velocity))
        return self._safest(courses, 0)

    def spelt_out(self, burn: Vector, ways: movement.Ways) -> Sequence[Order]:
        """The move that makes a thrust, and ends with the best facing."""
        ship = self.ship
        at, velocity = plus(ship.at, burn), plus(ship.velocity, burn)
        facings = list(ways)
        if len(facings) > 1:
            if wanted := self._next_heading(at, velocity):
                facings.sort(key=partial(squares.steps_between, wanted))
            if self.board.planet(at) or self.prize or self.threats.in_line(at):
                facings.sort(key=partial(self._here, burn, at, velocity))
        return movement.spelt_out(ship, burn, ways[facings[0]], facings[0])

    def _delays(
        self, at: Vector, velocity: Vector, burns: Collection[Vector], ahead: int
    ) -> dict[Vector, float]:
        return paces(self.board, self.errand, self.gees, ahead, at, velocity, burns)

    def _safest(self, courses: Sequence[Course], ahead: int) -> tuple[float, Vector]:
        """The least of some costs and its thrust, once danger is added to each course that goes on.

        Danger takes a search and never lowers a cost, so most courses need none.
        """
        best = float("inf"), STILL
        for cost, burn, at, velocity in sorted(courses, key=itemgetter(0)):
            if cost >= best[0]:
                break
            total = cost + self._danger(at, velocity, ahead) if at else cost
            if total < best[0]:
                best = total, burn
        return best

    def _danger(self, at: Vector, velocity: Vector, ahead: int) -> float:
        """What planets and the edge will cost after a move that ends like this, `ahead` turns from now."""
        if self.errand.kind == "land":
            left = min(max(self.board.scenario.rounds - self.state.round - ahead, 0), LOOKAHEAD)
            search = (3 if self.gees <= 1 else 1) - ahead  # a weak drive has few moves, and needs foresight
            return descent(self.hazards, at, velocity, self.thrusts[ahead:], left, search)
        risk = peril(self.hazards, at, velocity, self.thrusts[ahead:])
        return risk or CAUTION * peril(self.hazards, at, velocity, self.reserve[ahead:])

    def _next_heading(self, at: Vector, velocity: Vector) -> Facing | None:
        """Which way it will want to thrust next turn, so that a bad Pilot task does not catch it out."""
        if self.prize and self.prize.at == at:
            return self.prize.facing
        drift = self.board.drift(at, velocity)
        drifted = minus(drift, at)
        # The gentlest thrusts show the way, unless it takes a hard one to keep clear.
        for thrust in (min(self.thrusts[0], 1), self.thrusts[0]):
            delays = self._delays(drift, drifted, squares.disc(thrust), 1)
            burn = min(delays, key=delays.__getitem__)
            if not self._danger(plus(drift, burn), plus(drifted, burn), 1):
                break
            cost, burn = self._safest(
                [(delay, burn, plus(drift, burn), plus(drifted, burn)) for burn, delay in delays.items()], 1
            )
            if cost == delays[burn]:
                break
        return squares.direction(burn)

    def _here(self, burn: Vector, at: Vector, velocity: Vector, facing: Facing) -> float:
        """The cost of what happens this turn, to the ship when it has moved like this."""
        if velocity != STILL and self.board.planet(at):
            return self._crash(burn, facing)
        dealt, taken = self.threats.at(at, velocity, burn == STILL and self.ship.drifting, facing)
        cost = self.habits.taking * taken - self.habits.dealing * dealt
        if (prize := self.prize) and (at, facing) == (prize.at, prize.facing):
            moved = movement.after(self.ship, burn, facing)
            if collisions.can_dock(self.board, moved, prize):
                cost -= PRIZE / (1 + collisions.relative_speed(moved, prize)) ** 2
        return cost

    def _crash(self, burn: Vector, facing: Facing) -> float:
        """What it costs to come down. Most squares of a planet, and most facings, land alike."""
        board, ship = self.board, self.ship
        planet, velocity = board.planet(plus(ship.at, burn)), plus(ship.velocity, burn)
        key = planet and (planet.size, planet.atmosphere), length(velocity), attitude(facing, velocity)
        if key not in self._crashes and (
            crash := landing.coming_crash(board, movement.after(ship, burn, facing))
        ):
            self._crashes[key] = toll(board, crash, self.errand.kind == "land")
        return self._crashes[key]
