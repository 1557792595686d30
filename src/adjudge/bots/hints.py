"""What the admiral would do in a player's place, and why."""

from collections.abc import Sequence
from typing import Any

from adjudge.bots.admiral.reasons import reason_for
from adjudge.bots.admiral.search import look_ahead
from adjudge.bots.registry import dice_for, styles_of
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.concealing import concealed_from
from adjudge.core.battle.model.orders import Order, as_text
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.views.view import offer
from adjudge.core.errors import Refused

Hint = dict[str, Any]
"""An order as a view offers it, with a plan's `at`, `facing` and `path`, and a `reason`."""


def check_hint(engine: Engine, seat: str) -> None:
    known = engine.known()
    if any(not known.pieces[key].out for key in concealed_from(known, seat)):
        raise Refused(
            "concealed",
            "There are no hints while an enemy's figures are concealed: one could give them away.",
        )


def hint(setup: Setup, engine: Engine, seed: int, given: int) -> Hint:
    """What the admiral would order, if it knew of no piece that is hidden from the side."""
    side = engine.state.acting.side
    verdict = look_ahead(setup, engine, styles_of(setup.system), dice_for(seed, given), knows_cast=False)
    first, *then = orders = verdict.best.option.orders
    return (
        offer(engine, first, then=then, seat=side)
        | _whole(engine, orders)
        | {"reason": reason_for(engine, verdict)}
    )


def _whole(engine: Engine, orders: Sequence[Order]) -> dict[str, Any]:
    """The orders in words, and where they lead if they are a move."""
    game, known = engine.game, engine.known()
    whole: dict[str, Any] = {"command": as_text(orders), "at": None, "facing": None, "path": []}
    if plan := next((each for each in game.plans(known) if each.orders == orders), None):
        path = [list(place) for place in plan.path]
        whole |= {"drift": list(plan.drift)} if plan.drift else {}
        return whole | {"label": plan.label, "at": list(plan.at), "facing": plan.facing, "path": path}
    first, *then = [game.label(known, order) for order in orders]
    if (region := game.region(known)) and orders[0][0] == region.verb:
        whole["at"] = list(orders[0][1:])
    return whole | {"label": ", ".join([first, *(each[:1].lower() + each[1:] for each in then)])}
