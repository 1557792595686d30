"""Ramming and docking."""

from collections.abc import Iterator
from typing import Any

from adjudge.geometry.squares import length, minus
from adjudge.kit import Modifier, Order, Piece, Play, Refusal, Ruling, Waivable
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.actions.beams import not_an_enemy
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.initiative import pilot_task
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.battle.turn import Action, Turn
from adjudge.systems.intercept.numbers import LOCATIONS, Intent
from adjudge.systems.intercept.rules.contact import CONTACT, UNAIMED, Aim, Contact, Meeting, Vessel
from adjudge.systems.intercept.rules.damage import Hit
from adjudge.systems.intercept.rules.pilot import Docking

Modifiers = tuple[Modifier, ...]


def relative_speed(ship: Ship, other: Ship) -> int:
    return length(minus(ship.velocity, other.velocity))


def _can_touch(board: Board, ship: Ship) -> bool:
    return not board.planet(ship.at) and condition.piloted(ship, board.numbers)


def can_ram(board: Board, ship: Ship, other: Ship) -> bool:
    return ship.at == other.at and ship.velocity != other.velocity and _can_touch(board, ship)


def can_dock(board: Board, ship: Ship, other: Ship) -> bool:
    """Say whether one ship can dock with another. An enemy shakes off a boarder by thrusting."""
    return (
        ship.at == other.at
        and _can_touch(board, ship)
        and not ship.docked
        and (other.side == ship.side or other.drifting)
        and relative_speed(ship, other) <= board.numbers.manoeuvres.docking_speed
    )


def rammable(board: Board, state: State, ship: Ship) -> list[Ship]:
    return [enemy for enemy in state.enemies(ship) if can_ram(board, ship, enemy)]


def berth(board: Board, state: State, ship: Ship) -> Ship | None:
    """The ship that this one lines up with: of several, a hulk or station first, then the best matched."""
    near = [other for other in state.alongside(ship) if can_dock(board, ship, other)]
    return min(
        near,
        key=lambda other: (condition.piloted(other, board.numbers), relative_speed(ship, other)),
        default=None,
    )


def line_up(board: Board, state: State, ship: Ship, play: Play) -> None:
    if other := berth(board, state, ship):
        docking = Docking(ship.drifting and other.drifting, ship.velocity == other.velocity)
        task = pilot_task(board, ship, docking)
        ship.approach = play.roll(task, "Pilot task for {} to line up with {}", ship, other).outcome


def cast_off(state: State) -> None:
    """Undock the ships that have parted.

    A ship is docked only while another is, in its square and on its vector.
    """
    for ship in state.pieces.values():
        if ship.docked:
            ship.docked = any(
                each.docked and each.velocity == ship.velocity for each in state.alongside(ship)
            )


def contact(
    board: Board,
    state: State,
    intent: Intent,
    ship: Ship,
    other: Ship,
    aim: Aim = UNAIMED,
    modifiers: Modifiers = (),
) -> Ruling[Meeting]:
    pilot = ship.approach if intent == "dock" and ship.approach else ship.handling
    first, second = [
        Vessel(each.velocity, each.facing, pilot, each.rolled, each.arm, each.dab, each.damage)
        for each in (ship, other)
    ]
    conditions = state.condition_modifiers(ship, other) if ship.side != other.side else ()
    meeting = CONTACT(Contact(intent, first, second, aim, modifiers, conditions), board.tables)
    return meeting.citing({"ship": ship, "other": other})


class Ram(Action):
    name, label, parameters, phases = "ram", "Ram {target}", {"target": Piece}, ("attacks",)

    def orders(self, turn: Turn) -> list[Order]:
        return [("ram", enemy.id) for enemy in rammable(turn.board, turn.state, turn.piece)]

    def refusals(self, turn: Turn, target: Ship, *_: Any) -> Iterator[Refusal]:
        yield from not_an_enemy(turn.piece, target)
        if not can_ram(turn.board, turn.piece, target):
            yield Waivable(
                "ram", "A ship rams under its own power, in the same square of space, on another vector."
            )

    def ruling(self, turn: Turn, modifiers: Modifiers, target: Ship, *aim: Any) -> Ruling[Meeting]:
        return contact(turn.board, turn.state, "ram", turn.piece, target, Aim(*aim), modifiers)

    def apply(self, turn: Turn, play: Play, target: Ship, *_: Any) -> None:
        _collide(turn, target, "ram", "{} rams {} at relative speed {}", play)
        turn.piece.achieve("rammed an enemy")
        del turn.state.queue[0]


class AimedRam(Ram):
    name, parameters = "aim", {"target": Piece, "own": str, "other": str}
    label = "Ram {target}, {own} on {other}"

    def orders(self, turn: Turn) -> list[Order]:
        """Only the Hull is worth striking with, and Hull on Thrust is the plain ram."""
        if turn.board.numbers.picks[turn.piece.handling] != "both":
            return []
        enemies = rammable(turn.board, turn.state, turn.piece)
        return [
            ("aim", enemy.id, "hull", each) for enemy in enemies for each in LOCATIONS if each != "thrust"
        ]

    def refusals(self, turn: Turn, target: Ship, *aim: Any) -> Iterator[Refusal]:
        ship = turn.piece
        yield from super().refusals(turn, target)
        if not set(aim) <= set(LOCATIONS):
            yield Refusal("location", f"The locations are {', '.join(LOCATIONS)}.")
        if turn.board.numbers.picks[ship.handling] == "neither":
            yield Refusal("pilot", f"The Pilot task of {ship.name} was not good enough to pick a location.")


class Dock(Action):
    name, label, parameters, phases = "dock", "Dock with {target}", {"target": Piece}, ("attacks",)

    def orders(self, turn: Turn) -> list[Order]:
        other = turn.piece.approach and berth(turn.board, turn.state, turn.piece)
        return [("dock", other.id)] if other else []

    def refusals(self, turn: Turn, target: Ship) -> Iterator[Refusal]:
        ship = turn.piece
        if target.out or target is ship:
            yield Refusal("dock", f"{target.name} is not another ship in the battle.")
        if relative_speed(ship, target) > (most := turn.board.numbers.manoeuvres.docking_speed):
            yield Waivable(
                "dock", f"The tables in force allow docking at a relative speed of {most} at most."
            )
        elif not ship.approach or target is not berth(turn.board, turn.state, ship):
            yield Waivable(
                "dock",
                f"{ship.name} has not lined up with {target.name}. It must end its move in the same square, "
                "and an enemy must not have thrusted.",
            )

    def ruling(self, turn: Turn, modifiers: Modifiers, target: Ship) -> Ruling[Meeting]:
        return contact(turn.board, turn.state, "dock", turn.piece, target, UNAIMED, modifiers)

    def apply(self, turn: Turn, play: Play, target: Ship) -> None:
        ship = turn.piece
        met = _collide(turn, target, "docking", "{} tries to dock with {} at relative speed {}", play)
        if met.outcome == "docked" and not (ship.out or target.out):
            ship.at, ship.velocity = target.at, target.velocity
            ship.docked = target.docked = True
            if target.side == ship.side:
                ship.achieve("docked")
                target.achieve("docked")
            else:
                ship.achieve("boarded an enemy")
                play.tell("{} boards {}.", ship, target)
        del turn.state.queue[0]


def _collide(turn: Turn, other: Ship, cause: str, text: str, play: Play) -> Meeting:
    ship, numbers = turn.piece, turn.board.numbers
    condition.show_itself(ship, play)
    met: Meeting = play.roll(play.ruling, text, ship, other, relative_speed(ship, other))
    play.tell(
        "{} strikes {} with its {}, on the {}.", ship, other, met.location.title(), met.other_location.title()
    )
    dealt = Hit(met.other_location_damage, met.other_hull_damage)
    condition.hurt(other, met.other_location, dealt, cause, ship, numbers, play)
    condition.hurt(ship, met.location, Hit(met.location_damage, met.hull_damage), cause, None, numbers, play)
    return met
