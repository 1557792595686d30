"""Ending a turn, in any phase."""

from collections.abc import Sequence

from adjudge.kit import Order, Play, Refusal
from adjudge.systems.calidar.battle import movement
from adjudge.systems.calidar.battle.aboard import deck
from adjudge.systems.calidar.battle.turn import END, Action, Turn

_ENDS = (END,)


class End(Action):
    name, label, passes = "end", "End the turn", True

    def orders(self, turn: Turn) -> Sequence[Order]:
        return () if turn.state.phase == "movement" and turn.pilot.must_go_on() else _ENDS

    def attempts(self, turn: Turn) -> Sequence[Order]:
        return [END]

    def refusals(self, turn: Turn) -> Sequence[Refusal]:
        piece = turn.piece
        if turn.state.phase != "movement" or piece.winded:
            return ()
        return turn.pilot.stopping(turn.pilot.helm, piece.at, piece.level)

    def apply(self, turn: Turn, play: Play) -> None:
        if turn.state.deck:
            deck.end_action(turn.board, turn.state, play)
        elif turn.state.phase != "movement":
            turn.finish()
        elif turn.piece.winded:
            movement.glide(turn, play)
        elif not movement.drift_back(turn, play):
            movement.finish(turn, play)

    def station(self, turn: Turn) -> str | None:
        """While they shoot or fight on deck, it is how each of the crew says that they are done."""
        return None if turn.state.phase == "shooting" or turn.state.deck else super().station(turn)
