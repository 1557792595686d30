"""What several of Eclipse's orders have in common."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from adjudge.kit import Action, Order, Refusal, Waivable
from adjudge.systems.eclipse.battle.board import Field, Spot
from adjudge.systems.eclipse.battle.turn import Turn


def blocked(verb: str, field: Field, start: Spot, end: Spot) -> Iterable[Waivable]:
    barrier = field.barrier(start, end)
    return [Waivable(verb, f"{barrier.name} is in the way (a house rule).")] if barrier else ()


class Deed(Action[Turn]):
    """An order of the figure's own turn. One that is being shot at can only answer."""

    rare: ClassVar[bool] = False
    """It is only for an elyrial, a Patient Sniper, or a figure that is on or at a perch."""

    def refusals(self, turn: Turn, *words: Any) -> Iterable[Refusal]:
        if turn.piece.incoming:
            return [Refusal(self.name, f"{turn.piece.name} is being shot at: dodge or stand.")]
        return self.hindrances(turn, *words)

    def hindrances(self, turn: Turn, *words: Any, **_: Any) -> Iterable[Refusal]:
        """Its own refusals."""
        return ()


class Occasional(Deed):
    """An order of one word, which is shown only while it is legal: a phone has no room for the rest."""

    def attempts(self, turn: Turn) -> Iterable[Order]:
        return ()

    def if_legal(self, turn: Turn) -> Sequence[Order]:
        """For `orders`, after a quick test that spares most figures the wording of their refusals."""
        return () if any(self.refusals(turn)) else [(self.name,)]
