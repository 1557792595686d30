"""The moves that are worth playing out, and playing one out on one guess."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import zip_longest
from random import Random
from typing import NamedTuple, TypeVar

from adjudge.bots.admiral.luck import SharedLuck, TrialPlay
from adjudge.bots.admiral.standing import Standing, standing
from adjudge.bots.following import follow
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.play import Blow, Play
from adjudge.core.battle.model.roles.bots import Style
from adjudge.core.battle.model.state import Outcome
from adjudge.core.battle.record.giving_orders import turn_of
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
    single = [order for order in engine.orders() if order[0] not in steps and (order,) not in found]
    chosen = [plan.orders for plan in others[:ANYWHERE] + _shuffled(nearby, dice)[:NEARBY]]
    chosen += [
        (order,) for order in _each_verb_in_turn(_shuffled(single, dice))[: ORDERS if plans else 2 * ORDERS]
    ]
    for orders in chosen:
        found.setdefault(orders, plain)
    return [Option(*each) for each in found.items()]


def rest_of_the_volley(guess: Engine, usual: Option, style: Style, dice: Dice) -> list[tuple[Order, ...]]:
    """The like orders that would follow in this turn. To give one of them first changes only the luck."""
    engine, play, plan = Engine(guess.game, copied(guess.state)), Play(dice), usual.orders
    found: list[tuple[Order, ...]] = []
    while len(plan) == 1 and plan[0][0] == usual.orders[0][0] and plan not in found:
        found.append(plan)
        follow(engine, plan, play)
        if turn_of(engine) != turn_of(guess):
            break
        plan = tuple(style.choose(engine.game, engine.known(), dice))
    return found


def _each_verb_in_turn(orders: list[Order]) -> list[Order]:
    """Deal orders out by their verbs, so that a score of moves do not crowd out the one other shot."""
    by_verb = defaultdict[str, list[Order]](list)
    for order in orders:
        by_verb[order[0]].append(order)
    return [order for layer in zip_longest(*by_verb.values()) for order in layer if order]


def _shuffled(things: list[T], dice: Dice) -> list[T]:
    draw = Random(dice.die(2**32)).random
    return sorted(things, key=lambda _: draw())


ROUNDS = 2  # it plays out the round in hand and the next, at the least
SHORT, LONG, MOST = 20, 80, 150  # orders: the fewest in each kind of trial, and the most in any
EARLY_WEIGHT = 1 / 3  # of how a long trial stood where a short one stops, which has less luck in it
SETTLING = 3  # what copying and judging a battle cost, in orders


class PlayedOut(NamedTuple):
    """How the battle stood at the end, its outcome if it had one, the blows struck and the orders taken."""

    standing: Standing
    outcome: Outcome | None
    blows: list[Blow]
    cost: int

    @property
    def winner(self) -> str | None:
        return self.outcome.winner if self.outcome else None


def play_on(
    guess: Engine, option: Option, styles: Mapping[str, Style], luck: tuple[SharedLuck, int], fewest: int
) -> PlayedOut:
    """Play one option out, for at least so many orders, on the dice of one trial of a batch.

    The acting side plays on in the option's style, and its enemies in the first.
    """
    engine = Engine(guess.game, copied(guess.state))
    state, own, theirs = engine.state, styles[option.style], next(iter(styles.values()))
    side, play, round_, early = state.acting.side, TrialPlay(*luck, state), state.round, None
    last = round_ + ROUNDS
    given = follow(engine, option.orders, play)
    while not engine.outcome and given < MOST:
        if state.round >= last and state.round > round_ and given >= SHORT:
            if given >= fewest:
                break
            early = early or standing(engine, side)
        round_, piece = state.round, state.acting
        style = own if piece.side == side else theirs
        given += follow(engine, style.choose(engine.game, engine.known(), play.dice("", piece)), play)
    end = standing(engine, side)
    value = end.value + EARLY_WEIGHT * (early.value - end.value) if early else end.value
    return PlayedOut(end._replace(value=value), engine.outcome, play.blows, given + SETTLING)
