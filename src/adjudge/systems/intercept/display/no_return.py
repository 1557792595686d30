"""The point of no return: a course that no later thrust can keep off a planet and on the map."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from adjudge.geometry.squares import (
    STILL,
    Facing,
    Vector,
    direction,
    disc,
    distance,
    length,
    minus,
    plus,
    shortened,
)
from adjudge.kit import Risk
from adjudge.systems.intercept.battle import condition, landing, movement
from adjudge.systems.intercept.battle.board import Board, air_passed
from adjudge.systems.intercept.battle.state import Ship
from adjudge.systems.intercept.rules.crash import brakes

_MOST_ROUNDS = 10
_MOST_COURSES = 400  # that are followed for one move; past that, nothing is claimed
_SLOWEST = 2  # of the thrusts onto a planet, how many have their odds worked out


class Course(NamedTuple):
    """Where a move ends, and the vector that it leaves."""

    at: Vector
    velocity: Vector


class Landing(NamedTuple):
    course: Course
    rounds_on: int


def no_return(board: Board, ship: Ship, round_: int) -> Risk | None:
    """Warn that a ship which ends its move as it is must come down or be lost, with its best odds."""
    last = min(round_ + _MOST_ROUNDS, board.scenario.rounds)
    thrusts = tuple(condition.thrust_in(each, ship, board.numbers) for each in range(round_ + 1, last + 1))
    wings = condition.wing_drag(ship, board.numbers)
    landings = _landings(board, Course(ship.at, ship.velocity), thrusts, wings, goals_of(board, ship))
    if landings is None:
        return None
    if not landings:
        return Risk(warning=f"No way back: however it thrusts after this, {ship.name} will leave the map.")
    arrivals = [*_next_round(board, ship, round_ + 1), *_later(ship, landings)]
    crashes = [(crash, each) for each in arrivals if (crash := landing.coming_crash(board, each))]
    text = f"No way back: after this, {ship.name} must come down or leave the map."
    if not crashes:
        return Risk(warning=text)
    crash, best = min(crashes, key=lambda each: (each[0].chance(), length(each[1].velocity)))
    planet = board.planet(best.at)
    arrival = (
        f"reaches {planet and planet.name} at speed {length(best.velocity)}{', upside down' * best.rolled}"
    )
    return Risk(crash, f"{text} At best, after a fair Pilot task, it {arrival}.")


def goals_of(board: Board, ship: Ship) -> tuple[tuple[Vector, float], ...]:
    """Each place where the ship would win, with how near it must get."""
    own = [goal for goal in board.goals(ship) if goal.piece in (None, ship.id)]
    return tuple((goal.reach, goal.within) for goal in own if goal.reach is not None)


def _next_round(board: Board, ship: Ship, round_: int) -> Iterator[Ship]:
    """The ship as its slowest moves onto a planet would leave it, with the steps of a fair Pilot task."""
    ship, drift = copy(ship), board.drift(ship.at, ship.velocity)
    ship.at, ship.velocity, ship.burn, ship.aerobraked = drift, minus(drift, ship.at), STILL, False
    ship.handling, ship.steps, ship.spent = "fair", board.numbers.turn_steps["fair"], 0
    starts = [ship]
    if ship.rolled and (cost := movement.roll_cost(board, ship)) <= ship.steps:
        starts.append(replace(ship, rolled=False, spent=cost))
    for start in starts:
        moves = movement.moves(board, start, round_)
        burns = [burn for burn in moves if board.planet(plus(drift, burn))]
        for burn in sorted(burns, key=lambda burn: length(plus(ship.velocity, burn)))[:_SLOWEST]:
            moved = movement.after(start, burn, next(iter(moves[burn])))
            yield moved
            yield from (replace(moved, facing=way) for way in _ends_on(moved.velocity) if way in moves[burn])


def _later(ship: Ship, landings: list[Landing]) -> Iterator[Ship]:
    """The ship at each landing that leaves it a round in which to roll upright and turn."""
    for (at, velocity), rounds_on in landings:
        for facing in _ends_on(velocity) if rounds_on > 1 else ():
            yield replace(ship, at=at, velocity=velocity, facing=facing, rolled=False, handling="fair")


def _ends_on(velocity: Vector) -> list[Facing]:
    """The facings that put the nose first, and the tail first."""
    return [way for way in (direction(velocity), direction(minus(STILL, velocity))) if way]


@lru_cache(4096)
def _landings(
    board: Board, start: Course, thrusts: tuple[int, ...], wings: int, goals: tuple[tuple[Vector, float], ...]
) -> list[Landing] | None:
    """The slowest landings that are left to a ship, or None if it can stay in flight."""
    search = _Search(board, thrusts, wings, goals)
    return (
        None
        if search.escapes(start, 0)
        else [Landing(course, rounds_on) for (_, rounds_on), course in search.slowest.items()]
    )


@dataclass
class _Search:
    """Follows every course, the slowest first. The ship may face any way, as after a fair Pilot task."""

    board: Board
    thrusts: tuple[int, ...]
    """The squares of thrust in each round to come."""
    wings: int
    goals: tuple[tuple[Vector, float], ...]
    doomed: set[tuple[Course, int]] = field(default_factory=set)
    slowest: dict[tuple[Vector, int], Course] = field(default_factory=dict)
    """A landing, by its planet's centre and the rounds until it."""

    def escapes(self, course: Course, rounds_on: int) -> bool:
        at, velocity = course
        if any(distance(at, goal) <= within for goal, within in self.goals):
            return True
        if planet := self.board.planet(at):
            key = planet.at, rounds_on
            self.slowest[key] = min(self.slowest.get(key, course), course, key=_speed)
            return velocity == STILL
        if (course, rounds_on) in self.doomed:
            return False
        if rounds_on == len(self.thrusts) or len(self.doomed) > _MOST_COURSES:
            return True
        if not self.board.holds(drift := self.board.drift(at, velocity)):
            return False
        if distance(at, drift) <= min(self.thrusts[rounds_on:]):
            return True  # it can thrust back to where it was, and hover
        drifting = Course(drift, minus(drift, at))
        courses = sorted(self._moves(drifting, self.thrusts[rounds_on]), key=_speed)
        if any(self.escapes(each, rounds_on + 1) for each in courses):
            return True
        self.doomed.add((course, rounds_on))
        return False

    def _moves(self, drifting: Course, thrust: int) -> Iterator[Course]:
        board, starts = self.board, [drifting]
        if planet := air_passed(board, *drifting):
            past = minus(*drifting)
            drags = brakes(planet.atmosphere, self.wings, board.numbers)
            starts += [Course(plus(past, left := shortened(drifting.velocity, drag)), left) for drag in drags]
        for at, velocity in starts:
            for burn in disc(thrust):
                if board.holds(end := plus(at, burn)):
                    yield Course(end, plus(velocity, burn))


def _speed(course: Course) -> int:
    """Its square, which orders courses more finely than the game's own speed does."""
    return course.velocity[0] ** 2 + course.velocity[1] ** 2
