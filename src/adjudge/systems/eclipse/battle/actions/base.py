"""What several of Eclipse's orders have in common."""

from collections.abc import Iterable, Sequence

from adjudge.kit import Action, Order, Waivable
from adjudge.systems.eclipse.battle.board import Board, Spot
from adjudge.systems.eclipse.battle.turn import Turn


def blocked(verb: str, board: Board, start: Spot, end: Spot) -> Iterable[Waivable]:
    barrier = board.barrier(start, end)
    return [Waivable(verb, f"{barrier.name} is in the way (a house rule).")] if barrier else ()


class Occasional(Action[Turn]):
    """An order of one word, which is shown only while it is legal: a phone has no room for the rest."""

    def attempts(self, turn: Turn) -> Iterable[Order]:
        return ()

    def if_legal(self, turn: Turn) -> Sequence[Order]:
        """For `orders`, after a quick test that spares most figures the wording of their refusals."""
        return () if any(self.refusals(turn)) else [(self.name,)]
