"""A whole battle between bots, with no record."""

from collections.abc import Generator, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from adjudge.bots.following import follow
from adjudge.bots.registry import DEFAULT, choose, dice_for
from adjudge.core.battle.engine.cast import set_up
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.play import Blow, Play
from adjudge.core.battle.model.roles.bots import pick
from adjudge.core.battle.model.state import Outcome, State
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import SeededDice

T = TypeVar("T")


class Playout(NamedTuple):
    outcome: Outcome
    rounds: int
    orders: int
    state: State[Any]
    blows: list[Blow]
    deeds: list[tuple[str, str]]


def play_out(setup: Setup, seed: int, bots: Mapping[str, str], kind: type[Play] = Play) -> Playout:
    """The battle that `Battle` would record with this seed and these bots, `captain` unless named."""
    return finish(playing_out(setup, seed, bots, kind))


def playing_out(
    setup: Setup, seed: int, bots: Mapping[str, str], kind: type[Play] = Play
) -> Generator[None, None, Playout]:
    """Like `play_out`, with a pause after each choice that a bot had to think about."""
    game = setup.game
    engine, play, given = Engine(game, set_up(game)), kind(SeededDice(seed)), 0
    engine.advance(play)
    while engine.outcome is None:
        bot = bots.get(engine.state.acting.side, DEFAULT)
        if bot == "random":  # its order needs no second look, and most turns need no dice
            orders = engine.orders()
            order = pick(orders, dice_for(seed, given)) if len(orders) > 1 else orders[0]
            engine.apply(order, play, is_listed=True)
            given += 1
            continue
        given += follow(engine, choose(bot, setup, engine, seed, given), play)
        yield
    return Playout(engine.outcome, engine.rounds, given, engine.state, play.blows, play.deeds)


def finish(work: Generator[None, None, T]) -> T:
    """Run through the pauses of some work, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return cast(T, end.value)
