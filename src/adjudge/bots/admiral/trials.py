"""One option, played out once on one guess."""

from collections.abc import Mapping
from typing import NamedTuple

from adjudge.bots.admiral.luck import SharedLuck, TrialPlay
from adjudge.bots.admiral.options import Option
from adjudge.bots.admiral.standing import Standing, standing
from adjudge.bots.following import follow
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.roles.bots import Style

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
