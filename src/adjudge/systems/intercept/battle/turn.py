"""What every order is handed, and who aboard gives it."""

from typing import Any, ClassVar

from adjudge import kit
from adjudge.kit import Station
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State

STATIONS = {"helm": Station("Helm", "pilot"), "beam": Station("Beam", "gunner")}


class Turn(kit.Turn[object, State, Ship]):
    def __init__(self, game: object, state: State, board: Board) -> None:
        self.game, self.state, self.board = game, state, board
        self.piece = state.pieces[state.queue[0]]


class Action(kit.Action[Turn]):
    given_by: ClassVar[str | None] = "helm"

    def station(self, turn: Turn, *words: Any, **_: Any) -> str | None:
        """A ship with no beam has only a helm, so there is nothing to share."""
        return self.given_by if turn.piece.beam else None
