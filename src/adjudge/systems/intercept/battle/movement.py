"""What turning, aerobraking and thrust cost and do, and the whole moves that they make."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import lru_cache

from adjudge.geometry import squares
from adjudge.geometry.squares import FACINGS, STILL, Facing, Vector, minus, plus, steps_between
from adjudge.kit import Order
from adjudge.systems.intercept.battle import condition, landing
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship

Ways = Mapping[Facing, Facing]
"""Each facing that a ship can end a move with, and the one to thrust in on the way; the cheaper first."""


def steps_left(ship: Ship) -> int:
    return ship.steps - ship.spent if ship.steps > ship.spent else 0


def step_cost(board: Board, ship: Ship) -> int:
    return 1 if ship.burn == STILL and not ship.aerobraked else board.numbers.manoeuvres.late_turn


def turn_cost(board: Board, ship: Ship, facing: Facing) -> int:
    return steps_between(ship.facing, facing) * step_cost(board, ship)


def roll_cost(board: Board, ship: Ship) -> int:
    return board.numbers.manoeuvres.roll * step_cost(board, ship)


def thrust_left(board: Board, ship: Ship, round_: int) -> int:
    """Give the squares of thrust that a ship still has.

    A ship thrusts once a turn, and a take-off uses up some of it.
    """
    return full_thrust(board, ship, round_) if ship.burn == STILL else 0


def full_thrust(board: Board, ship: Ship, round_: int) -> int:
    most, ground = condition.thrust_in(round_, ship, board.numbers), board.ground(ship)
    return max(most - board.numbers.planets[ground.size].lift, 0) if ground else most


def is_open(board: Board, square: Vector, landed: bool) -> bool:
    """Whether thrust may end in a square."""
    return board.holds(square) and not (landed and board.planet(square))


def thrust(ship: Ship, burn: Vector) -> None:
    ship.at, ship.velocity, ship.burn = plus(ship.at, burn), plus(ship.velocity, burn), plus(ship.burn, burn)


def aerobrakes(board: Board, ship: Ship) -> Sequence[int]:
    """Each drag that a ship may choose in passing through an atmosphere."""
    if not (planet := board.air(ship)) or ship.aerobraked or not ship.drifting:
        return ()
    return landing.drags(board, ship, planet) if condition.piloted(ship, board.numbers) else ()


def aerobrake(ship: Ship, drag: int) -> None:
    """Brake a ship in a planet's air.

    Its move from its Past is cut short, and the air swings it to face along its vector.
    """
    past, ship.facing = minus(ship.at, ship.velocity), squares.direction(ship.velocity) or ship.facing
    ship.velocity = squares.shortened(ship.velocity, drag)
    ship.at, ship.aerobraked = plus(past, ship.velocity), True


def moves(board: Board, ship: Ship, round_: int) -> Mapping[Vector, Ways]:
    """Each thrust that a ship can make this turn, none included, and the ways to make it."""
    table, most = board.numbers.manoeuvres, thrust_left(board, ship, round_)
    every = _moves(ship.facing, steps_left(ship), step_cost(board, ship), table.late_turn, most, table.arc)
    landed, corner = bool(board.ground(ship)), (most, most)
    if not landed and board.holds(minus(ship.at, corner)) and board.holds(plus(ship.at, corner)):
        return every
    return {
        burn: ways
        for burn, ways in every.items()
        if burn == STILL or is_open(board, plus(ship.at, burn), landed)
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
        thrust(moved, burn)
    return moved


def spelt_out(ship: Ship, burn: Vector, first: Facing, last: Facing) -> tuple[Order, ...]:
    """A whole move as orders: turn, thrust, turn again."""
    return (
        *([("turn", first)] if first != ship.facing else []),
        *([("thrust", *plus(ship.at, burn))] if burn != STILL else []),
        *([("turn", last)] if last != first else []),
        ("end",),
    )
