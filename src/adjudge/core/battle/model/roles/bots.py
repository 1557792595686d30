"""How bots play a `Game`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, final

from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.roles.rules import BattleRules, C, S, T
from adjudge.core.dice.sources import Dice


class Style(NamedTuple):
    """A habit that a player might keep all evening, such as rushing the goal. It is a bot.

    `about` says what it does, in a sentence. `choose(game, state, dice)` gives the next order or plan, as
    `Game.captain` does: from the state as the acting side knows it, and keeping nothing between calls.
    """

    about: str
    choose: Callable[[Any, Any, Dice], Sequence[Order]]


class Bots(BattleRules[S, C, T]):
    """All of it is optional. A bot gets the state as its side knows it, and dice of its own."""

    bot_styles: ClassVar[Mapping[str, Style]] = {}
    """The habits that players try besides the captain's, by the names of their bots."""

    order_cost: ClassVar[float] = 1
    """How slow the captain's orders are, beside Calidar's. The admiral plays out fewer to match."""

    def captain(self, state: S, dice: Dice) -> Sequence[Order]:
        """Choose the default bot's next order or plan. By default it plays at random."""
        return self.random(state, dice)

    def fitness(self, state: S, piece: Any) -> float:
        """How much of its use in a fight a piece keeps, from 0 to 1, apart from its first gauge."""
        return 1

    def guess_secrets(self, state: S, hidden: Sequence[Any], dice: Dice) -> None:
        """Make a guess at the hidden pieces likely and playable. They start fresh, in random places."""

    def merits(self, state: S, orders: Sequence[Order], after: S) -> Iterable[str]:
        """Say what some orders of the acting piece achieve, for a hint: "gets into cover".

        The best comes first. `after` is the state once they are carried out, before the battle moves on.
        The hint speaks of goals and odds by itself.
        """
        return ()

    @final
    def random(self, state: S, dice: Dice) -> Sequence[Order]:
        """Choose any legal order, for a bot that has no better idea."""
        return (pick(self.legal_orders(self.turn(state)), dice),)


def pick(orders: Sequence[Order], dice: Dice) -> Order:
    return orders[dice.die(len(orders)) - 1]
