"""Turning, rolling, thrust and take-off."""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache

from adjudge.geometry import squares
from adjudge.geometry.squares import FACINGS, STILL, Facing, Vector, length, minus, plus, steps_between
from adjudge.kit import Order, Play, Refused
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.space import Space
from adjudge.systems.intercept.battle.state import Ship

Ways = Mapping[Facing, Facing]
"""Each facing that a ship can end a move with, and the one to thrust in on the way; the cheaper first."""


def steps_left(ship: Ship) -> int:
    return max(ship.steps - ship.spent, 0)


def step_cost(space: Space, ship: Ship) -> int:
    return 1 if ship.drifting and not ship.aerobraked else space.numbers.manoeuvres.late_turn


def roll_cost(space: Space, ship: Ship) -> int:
    return space.numbers.manoeuvres.roll * step_cost(space, ship)


def thrust_left(space: Space, ship: Ship, round_: int) -> int:
    """A ship thrusts once a turn, and a take-off uses up some of it."""
    if not ship.drifting:
        return 0
    ground = space.ground(ship)
    lift = space.numbers.planets[ground.size].lift if ground else 0
    return max(condition.thrust_in(round_, ship, space.numbers) - lift, 0)


def can_reach(space: Space, ship: Ship, square: Vector) -> bool:
    return space.holds(square) and not (space.ground(ship) and space.planet(square))


def orders(space: Space, ship: Ship, round_: int) -> list[Order]:
    burns = squares.wedge(thrust_left(space, ship, round_), ship.facing, space.numbers.manoeuvres.arc)
    reached = [plus(ship.at, burn) for burn in burns]
    return [
        *[("thrust", *square) for square in reached if can_reach(space, ship, square)],
        *_turns(ship.facing, min(steps_left(ship) // step_cost(space, ship), 4)),
        *([("roll",)] if roll_cost(space, ship) <= steps_left(ship) else []),
        ("end",),
    ]


@lru_cache(64)
def _turns(facing: Facing, steps: int) -> tuple[Order, ...]:
    return tuple(("turn", other) for other in FACINGS if 0 < steps_between(facing, other) <= steps)


def check(space: Space, ship: Ship, round_: int, order: Order) -> None:
    match order:
        case ("turn", facing):
            if facing not in FACINGS or facing == ship.facing:
                raise Refused("facing", f"Turn to a new facing: {', '.join(FACINGS)}.")
            _check_cost(ship, "That turn", steps_between(ship.facing, facing) * step_cost(space, ship))
        case ("roll",):
            _check_cost(ship, "A roll", roll_cost(space, ship))
        case ("thrust", column, row):
            _check_thrust(space, ship, round_, (column, row))


def _check_cost(ship: Ship, what: str, cost: int) -> None:
    if cost > steps_left(ship):
        raise Refused(
            "steps", f"{what} costs {cost}, and {ship.name} has {steps_left(ship)} left in steps of turn."
        )


def _check_thrust(space: Space, ship: Ship, round_: int, square: Vector) -> None:
    burn, most = minus(square, ship.at), thrust_left(space, ship, round_)
    if not ship.drifting:
        raise Refused("thrust", f"{ship.name} has already thrusted this turn.")
    if length(burn) > most:
        raise Refused(
            "thrust", f"That takes {length(burn)} G from {list(ship.at)}, and {ship.name} has {most}."
        )
    if not squares.in_arc(burn, ship.facing, space.numbers.manoeuvres.arc):
        raise Refused(
            "arc", f"Thrust goes into the forward arc, and {ship.name} faces {ship.facing.upper()}."
        )
    if not can_reach(space, ship, square):
        raise Refused("square", "Thrust must end on the map, and a take-off clear of the planet.")


def apply(space: Space, ship: Ship, order: Order, play: Play) -> None:
    match order:
        case ("turn", facing):
            ship.spent += steps_between(ship.facing, facing) * step_cost(space, ship)
            ship.facing = facing
        case ("roll",):
            ship.spent += roll_cost(space, ship)
            ship.rolled = not ship.rolled
            play.tell("{} rolls onto its back." if ship.rolled else "{} rolls upright.", ship)
        case ("thrust", column, row):
            if ground := space.ground(ship):
                ship.achieve("lifted off")
                play.tell("{} lifts off from {}.", ship, ground.name)
            _thrust(ship, minus((column, row), ship.at))
        case ("end",):
            _report(space, ship, play)


def _thrust(ship: Ship, burn: Vector) -> None:
    ship.at, ship.velocity, ship.burn = plus(ship.at, burn), plus(ship.velocity, burn), burn


def _report(space: Space, ship: Ship, play: Play) -> None:
    if ground := space.ground(ship):
        play.tell("{} stays on {}.", ship, ground.name)
        return
    text = "{0} drifts to {2}" if ship.drifting else "{0} thrusts {1} G to {2}"
    words = length(ship.burn), list(ship.at), length(ship.velocity), ship.facing.upper()
    play.tell(text + " at speed {3}, facing {4}.", ship, *words)


def moves(space: Space, ship: Ship, round_: int) -> dict[Vector, Ways]:
    """Each thrust that a ship can make this turn, none included, and the ways to make it."""
    table, most = space.numbers.manoeuvres, thrust_left(space, ship, round_)
    every = _moves(ship.facing, steps_left(ship), step_cost(space, ship), table.late_turn, most, table.arc)
    return {
        burn: ways
        for burn, ways in every.items()
        if burn == STILL or can_reach(space, ship, plus(ship.at, burn))
    }


@lru_cache(1024)
def _moves(facing: Facing, steps: int, early: int, late: int, thrust: int, arc: int) -> dict[Vector, Ways]:
    costs = [
        (steps_between(facing, first) * early + steps_between(first, last) * late, first, last)
        for first in FACINGS
        for last in FACINGS
    ]
    found: dict[Vector, dict[Facing, Facing]] = {}
    for cost, first, last in sorted(costs):
        if cost <= steps:
            for burn in (STILL, *squares.wedge(thrust, first, arc)):
                if burn != STILL or first == last:
                    found.setdefault(burn, {}).setdefault(last, first)
    return dict(found)


def after(ship: Ship, burn: Vector, facing: Facing) -> Ship:
    """A copy of a ship, as a move would leave it."""
    moved = copy(ship)
    moved.facing = facing
    if burn != STILL:
        _thrust(moved, burn)
    return moved


def spelt_out(ship: Ship, burn: Vector, first: Facing, last: Facing) -> tuple[Order, ...]:
    """A whole move as orders: turn, thrust, turn again."""
    return (
        *([("turn", first)] if first != ship.facing else []),
        *([("thrust", *plus(ship.at, burn))] if burn != STILL else []),
        *([("turn", last)] if last != first else []),
        ("end",),
    )
