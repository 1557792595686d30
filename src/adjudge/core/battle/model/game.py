"""`Game`: all that a system supplies to have whole battles."""

from typing import Any

from adjudge.core.battle.model.roles.bots import Bots
from adjudge.core.battle.model.roles.carrying import Carrying
from adjudge.core.battle.model.roles.display import Display
from adjudge.core.battle.model.roles.refereeing import Refereeing
from adjudge.core.battle.model.roles.rules import C, S, T


class Game(Display[S, C, T], Refereeing[S, C, T], Carrying[S, C, T], Bots[S, C, T]):
    """A game for one scenario. It keeps no battle's state, so it may serve many battles, and may cache.

    Each of its roles has a file in `roles/`. A method that takes a `play` is given the true state, and may
    change it. Unless it says otherwise, any other gets the state as one side knows it.
    """


AnyGame = Game[Any, Any, Any]
