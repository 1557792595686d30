"""The moves that are worth playing out."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple, TypeVar

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.roles.bots import Style
from adjudge.core.dice.sources import Dice

T = TypeVar("T")
NEARBY, ANYWHERE, ORDERS = 3, 3, 3  # how many it tries of plans near the captain's, other plans, and orders


class Option(NamedTuple):
    """Orders to give now, and the style in which the side then plays on."""

    orders: tuple[Order, ...]
    style: str


def options(engine: Engine, styles: Mapping[str, Style], dice: Dice) -> list[Option]:
    """What each style would do, the first of them first; then some other plans and orders, no two alike."""
    game, known = engine.game, engine.known()
    found: dict[tuple[Order, ...], str] = {}
    for name, style in styles.items():
        found.setdefault(tuple(style.choose(game, known, dice)), name)
    (usual, plain), *_ = found.items()
    plans = _shuffled(list(game.plans(known)), dice)
    aim = next((plan.at for plan in plans if plan.orders == usual), known.acting.at)
    others = [plan for plan in plans if plan.orders not in found]
    nearby = sorted(others[ANYWHERE:], key=lambda plan: game.distance(plan.at, aim))[: NEARBY * 3]
    steps = {order[0] for plan in plans for order in plan.orders}
    single = [(order,) for order in engine.orders() if order[0] not in steps and (order,) not in found]
    chosen = [plan.orders for plan in others[:ANYWHERE] + _shuffled(nearby, dice)[:NEARBY]]
    for orders in chosen + _shuffled(single, dice)[:ORDERS]:
        found.setdefault(orders, plain)
    return [Option(*each) for each in found.items()]


def _shuffled(things: list[T], dice: Dice) -> list[T]:
    draw = Random(dice.die(2**32)).random
    return sorted(things, key=lambda _: draw())
