"""The moves that are worth playing out, and playing one out on one guess."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple, TypeVar

from adjudge.bots.admiral.luck import SharedLuck, TrialPlay
from adjudge.bots.admiral.standing import Standing, standing
from adjudge.bots.following import follow
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.copying import copied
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


ROUNDS = 2  # it plays out the round in hand and the next, at the least
FEWEST, MOST = 20, 150  # orders
SETTLING = 3  # what copying and judging a battle cost, in orders


class PlayedOut(NamedTuple):
    """How the battle stood at the end, who had won if anybody had, and the orders that it took."""

    standing: Standing
    winner: str | None
    cost: int


def play_on(
    guess: Engine, side: str, option: Option, styles: Mapping[str, Style], batch: SharedLuck, trial: int
) -> PlayedOut:
    """Play one option out. The side plays on in the option's style, and its enemies in the first."""
    engine = Engine(guess.game, copied(guess.state))
    state, own, theirs = engine.state, styles[option.style], next(iter(styles.values()))
    play, round_ = TrialPlay(batch, trial, state), state.round
    last = round_ + ROUNDS
    given = follow(engine, option.orders, play)
    while not engine.outcome and given < MOST:
        if state.round >= last and state.round > round_ and given >= FEWEST:
            break
        round_, piece = state.round, state.acting
        style = own if piece.side == side else theirs
        given += follow(engine, style.choose(engine.game, engine.known(), play.dice("", piece)), play)
    return PlayedOut(standing(engine, side), engine.outcome and engine.outcome.winner, given + SETTLING)
