"""Carrying out a bot's plan, with no record."""

from collections.abc import Sequence

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.play import Play
from adjudge.core.errors import Refused


def follow(engine: Engine, plan: Sequence[Order], play: Play) -> int:
    """Give a plan's orders until the dice or a discovery spoil it, as a record would. Says how many."""
    if len(plan) == 1 and not engine.outcome:  # as most are
        engine.apply(plan[0], play)
        return 1
    piece = engine.state.acting
    for given, order in enumerate(plan):
        if engine.outcome or (given and engine.state.acting is not piece):
            return given
        try:
            engine.apply(order, play)
        except Refused:
            if not given:
                raise
            return given
    return len(plan)
