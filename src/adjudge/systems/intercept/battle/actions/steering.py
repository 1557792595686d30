"""The orders of a move: turn, aerobrake, thrust, turn again, and end."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from adjudge.geometry import squares
from adjudge.geometry.squares import FACINGS, STILL, Facing, Vector, length, minus, plus, steps_between
from adjudge.kit import Modifier, Order, Play, Refusal, Ruling, Waivable
from adjudge.systems.intercept.battle import condition, landing, movement
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.landing import choices, come_down, descent, falling_on, no_drag
from adjudge.systems.intercept.battle.state import Ship
from adjudge.systems.intercept.battle.turn import Action, Turn
from adjudge.systems.intercept.rules.crash import Wreckage
from adjudge.systems.intercept.rules.damage import Hit


class Manoeuvre(Action):
    phases = ("movement",)

    def steer(self, turn: Turn, *words: Any, **_: Any) -> None:
        """All that it does to the ship's course, so that a copy of the ship can show where it leads."""

    def apply(self, turn: Turn, play: Play, *words: Any, **_: Any) -> None:
        self.steer(turn, *words)


def _too_dear(ship: Ship, what: str, cost: int) -> Sequence[Refusal]:
    if cost > (left := movement.steps_left(ship)):
        return [Waivable("steps", f"{what} costs {cost}, and {ship.name} has {left} left in steps of turn.")]
    return ()


class Face(Manoeuvre):
    name, label, parameters = "turn", "Turn to face {facing}", {"facing": str}

    def orders(self, turn: Turn) -> Sequence[Order]:
        ship = turn.piece
        return _turns(ship.facing, movement.steps_left(ship) // movement.step_cost(turn.board, ship))

    def refusals(self, turn: Turn, facing: Facing) -> Sequence[Refusal]:
        ship = turn.piece
        if facing not in FACINGS or facing == ship.facing:
            return [Refusal("facing", f"Turn to a new facing: {', '.join(FACINGS)}.")]
        return _too_dear(ship, "That turn", movement.turn_cost(turn.board, ship, facing))

    def steer(self, turn: Turn, facing: Facing) -> None:
        turn.piece.spent += movement.turn_cost(turn.board, turn.piece, facing)
        turn.piece.facing = facing


@lru_cache(512)
def _turns(facing: Facing, steps: int) -> tuple[Order, ...]:
    return tuple(("turn", other) for other in FACINGS if 0 < steps_between(facing, other) <= steps)


class Roll(Manoeuvre):
    name, label = "roll", "Roll over"

    def orders(self, turn: Turn) -> list[Order]:
        ship = turn.piece
        return [("roll",)] if movement.roll_cost(turn.board, ship) <= movement.steps_left(ship) else []

    def refusals(self, turn: Turn) -> Sequence[Refusal]:
        return _too_dear(turn.piece, "A roll", movement.roll_cost(turn.board, turn.piece))

    def steer(self, turn: Turn) -> None:
        turn.piece.spent += movement.roll_cost(turn.board, turn.piece)
        turn.piece.rolled = not turn.piece.rolled

    def apply(self, turn: Turn, play: Play) -> None:
        self.steer(turn)
        play.tell("{} rolls onto its back." if turn.piece.rolled else "{} rolls upright.", turn.piece)


class Aerobrake(Manoeuvre):
    name, label, parameters, perilous = "aerobrake", "Aerobrake by {drag}", {"drag": int}, True

    def orders(self, turn: Turn) -> list[Order]:
        drags = movement.aerobrakes(turn.board, turn.piece)
        return [("aerobrake", drag) for drag in drags] if drags else []

    def refusals(self, turn: Turn, drag: int) -> Iterator[Refusal]:
        ship = turn.piece
        yield from landing.no_drag(drag)
        if not turn.board.air(ship):
            text = f"To aerobrake, {ship.name} must drift through an atmosphere and clear of the planet."
            yield Refusal("no-atmosphere", text)
        if ship.aerobraked or not ship.drifting:
            yield Waivable("aerobrake", "A ship aerobrakes once in a turn, and before it thrusts.")

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...], drag: int) -> Ruling[Wreckage] | None:
        planet = turn.board.air(turn.piece)
        return landing.flyby(turn.board, turn.piece, planet, drag, modifiers) if planet else None

    def steer(self, turn: Turn, drag: int) -> None:
        movement.aerobrake(turn.piece, drag)

    def apply(self, turn: Turn, play: Play, drag: int) -> None:
        ship, facts = turn.piece, play.ruling.facts
        play.tell("{} aerobrakes from speed {} to {}.", ship, facts["speed"], facts["speed_left"])
        burn = Hit(hull=play.roll(play.ruling, "Aerobrake damage to {}", ship).hull_damage)
        self.steer(turn, drag)
        condition.hurt(ship, "none", burn, "aerobrake", None, turn.board.numbers, play)


class Thrust(Manoeuvre):
    name, label, parameters = "thrust", "Thrust to [{column}, {row}]", {"column": int, "row": int}

    def orders(self, turn: Turn) -> Sequence[Order]:
        board, ship = turn.board, turn.piece
        most = movement.thrust_left(board, ship, turn.state.round)
        return _thrusts(board, ship.at, ship.facing, most, bool(board.ground(ship))) if most else ()

    def refusals(self, turn: Turn, column: int, row: int) -> Iterator[Refusal]:
        board, ship, square = turn.board, turn.piece, (column, row)
        burn, most = minus(square, ship.at), movement.thrust_left(board, ship, turn.state.round)
        clear = movement.is_open(board, square, bool(board.ground(ship)))
        refusal = Waivable if clear and burn != STILL else Refusal
        if not ship.drifting:
            yield refusal("thrust", f"{ship.name} has already thrusted this turn.")
        elif length(burn) > most:
            text = f"That takes {length(burn)} G from {list(ship.at)}, and {ship.name} has {most}."
            yield refusal("thrust", text)
        if not squares.in_arc(burn, ship.facing, board.numbers.manoeuvres.arc):
            text = f"Thrust goes into the forward arc, and {ship.name} faces {ship.facing.upper()}."
            yield refusal("arc", text)
        if not clear:
            yield Refusal("square", "Thrust must end on the map, and a take-off clear of the planet.")

    def steer(self, turn: Turn, column: int, row: int) -> None:
        movement.thrust(turn.piece, minus((column, row), turn.piece.at))

    def apply(self, turn: Turn, play: Play, column: int, row: int) -> None:
        if ground := turn.board.ground(turn.piece):
            turn.piece.achieve("lifted off")
            play.tell("{} lifts off from {}.", turn.piece, ground.name)
        self.steer(turn, column, row)


@lru_cache(16384)
def _thrusts(board: Board, at: Vector, facing: Facing, most: int, landed: bool) -> tuple[Order, ...]:
    reached = [plus(at, burn) for burn in squares.wedge(most, facing, board.numbers.manoeuvres.arc)]
    return tuple(("thrust", *square) for square in reached if movement.is_open(board, square, landed))


class End(Manoeuvre):
    name, label, passes = "end", "End the move", True

    def orders(self, turn: Turn) -> list[Order]:
        return [("end",)]

    def apply(self, turn: Turn, play: Play) -> None:
        ship = turn.piece
        if ground := turn.board.ground(ship):
            play.tell("{} stays on {}.", ship, ground.name)
        else:
            text = "{0} drifts to {2}" if ship.drifting else "{0} thrusts {1} G to {2}"
            words = length(ship.burn), list(ship.at), length(ship.velocity), ship.facing.upper()
            play.tell(text + " at speed {3}, facing {4}.", ship, *words)
        del turn.state.queue[0]


class Brake(Action):
    name, label, parameters = "brake", "Brake by {drag}", {"drag": int}
    phases, perilous = ("drift",), True

    def orders(self, turn: Turn) -> list[Order]:
        return [("brake", drag) for drag in choices(turn.board, turn.piece)]

    def refusals(self, turn: Turn, drag: int) -> Iterator[Refusal]:
        return no_drag(drag)

    def ruling(self, turn: Turn, modifiers: tuple[Modifier, ...], drag: int) -> Ruling[Wreckage] | None:
        planet = falling_on(turn.board, turn.piece)
        return descent(turn.board, turn.piece, planet, drag, modifiers) if planet else None

    def apply(self, turn: Turn, play: Play, drag: int) -> None:
        if planet := falling_on(turn.board, turn.piece):
            come_down(turn.board, turn.piece, planet, play.ruling, play)
        del turn.state.queue[0]
