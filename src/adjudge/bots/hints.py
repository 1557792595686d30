"""What the admiral would do in a player's place, and why."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from adjudge.bots.admiral.search import SearchResult, Tried, look_ahead
from adjudge.bots.registry import dice_for, styles_of
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.concealing import concealed_from
from adjudge.core.battle.model.orders import Order, as_text
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.views.view import offer
from adjudge.core.errors import Refused

Hint = dict[str, Any]
"""An order as a view offers it, with a plan's `at`, `facing` and `path`, and a `reason`."""

NOTICEABLE = 0.005  # of a side's strength, or of the way from defeat to victory


def check_hint(engine: Engine, seat: str) -> None:
    if concealed_from(engine.game.known(engine.state, engine.state.acting.side), seat):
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
        | {"reason": _reason(verdict, side)}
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


def _reason(verdict: SearchResult, side: str) -> str:
    best = verdict.best
    others = [each for each in verdict.tried if each is not best and each.trials]
    if not verdict.tried[1:]:
        return "There is nothing else worth weighing."
    if not (best.trials and others):
        return "It is the plain, sensible move. With what your side knows, no other can be played out."
    gains = _gains(best, others, side)
    if not gains:
        return "It is the plain, sensible move: played out a few turns ahead, no other did better."
    tried = f"the average of {len(others)} other moves" if others[1:] else "the one other move tried"
    return f"Played out a few turns ahead, it {' and '.join(gains[:2])} than {tried}."


def _gains(best: Tried, others: Sequence[Tried], side: str) -> list[str]:
    """In what ways it did better than the others on the same dice, the greatest first."""
    pairs = [pair for other in others for pair in zip(best.trials, other.trials, strict=False)]
    leads = {
        "won more often": fmean((one.winner == side) - (other.winner == side) for one, other in pairs),
        "lost less often": fmean(
            (other.winner not in (side, None)) - (one.winner not in (side, None)) for one, other in pairs
        ),
        "did the enemy more harm": fmean(other.standing.enemy - one.standing.enemy for one, other in pairs),
        "cost your side less": fmean(one.standing.own - other.standing.own for one, other in pairs),
    }
    gains = [words for words in sorted(leads, key=lambda words: -leads[words]) if leads[words] > NOTICEABLE]
    if "won more often" in gains and "lost less often" in gains:
        gains.remove("lost less often")
    value = fmean(one.standing.value - other.standing.value for one, other in pairs)
    return gains or ["left your side better placed in the race to the goals"] * (value > NOTICEABLE)
