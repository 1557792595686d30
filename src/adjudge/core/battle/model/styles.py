"""A way to play a whole battle, as a game or a user's package offers it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from adjudge.core.battle.model.orders import Order
from adjudge.core.dice.sources import Dice


class Style(NamedTuple):
    """A habit that a player might keep all evening, such as rushing the goal. It is a bot.

    `about` says what it does, in a sentence. `choose(game, state, dice)` gives the next order or plan, as
    `Game.captain` does: from the state as the acting side knows it, and keeping nothing between calls.
    """

    about: str
    choose: Callable[[Any, Any, Dice], Sequence[Order]]
