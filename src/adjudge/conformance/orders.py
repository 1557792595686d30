"""Checks on the orders that a game offers and refuses."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from adjudge.bots.registry import choose
from adjudge.conformance.expecting import expect, expect_unnamed, some
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.model.state import Piece
from adjudge.core.battle.record import patches
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.views.view import view_of
from adjudge.core.dice.sources import Dice
from adjudge.core.errors import Refused


def _reloaded(engine: Engine) -> Engine:
    game = engine.game
    return Engine(
        game, patches.load(game, patches.save(game, engine.state), game.state_version), engine.outcome
    )


def check_offers(engine: Engine, picks: Dice) -> None:
    game, known = engine.game, engine.known()
    before = patches.save(game, engine.state)
    plans = some(list(game.plans(known)), picks, 10)
    offers = [*((order,) for order in engine.orders()), *(plan.orders for plan in plans)]
    for call in some(engine.referee_orders(), picks, 3):
        with suppress(Refused):
            _reloaded(engine).apply(call, Play(picks))
    for orders in (*offers, game.captain(known, picks)):
        trial = _reloaded(engine)
        piece = trial.state.acting
        for order in orders:
            if not trial.outcome:
                expect(trial.state.acting is piece, f"the plan {orders} outlasts its piece's turn")
                trial.apply(order, Play(picks))
    legal = set(engine.orders())
    for shortcut in game.shortcuts(known):
        expect(
            legal.issuperset(shortcut.orders),
            f"the shortcut '{shortcut.label}' holds an order that is not legal",
        )
    json.dumps([view_of(engine, REFEREE), dict(game.how_to_play())])
    expect(patches.save(game, engine.state) == before, "looking at the battle changed it")


def check_refusals(battle: RecordedBattle, picks: Dice) -> None:
    """Each verb with words picked at random either applies or is refused, and then changes nothing."""
    engine, game = battle.engine, battle.engine.game
    known, before = engine.known(), patches.save(game, engine.state)
    for order in (*wild_orders(engine, picks), *some(engine.attempts(), picks, 5)):
        trial = _reloaded(engine)
        try:
            trial.apply(order, Play(picks))
        except Refused as refused:
            expect(patches.save(game, trial.state) == before, f"the refused order {order} changed the battle")
            for piece in engine.state.pieces.values():
                if piece.id not in known.pieces:
                    expect_unnamed(piece, refused.refusals, "a refusal")


def wild_orders(engine: Engine, picks: Dice) -> list[Order]:
    """Each verb, with words picked at random."""
    game, known = engine.game, engine.known()
    words = [word for order in engine.orders() for word in order[1:] if isinstance(word, str)]
    choices: dict[type, Sequence[Any]] = {
        int: range(-2, 40),
        str: [*words, "nonsense"],
        Piece: list(known.pieces),
    }
    return [
        (name, *(some(choices[kind], picks, 1)[0] for kind in verb.parameters.values()))
        for name, verb in game.verbs.items()
        if name not in engine.referee_actions
    ]


def check_overruling(setup: Setup, engine: Engine, picks: Dice) -> None:
    """Play goes on after a referee moves one piece and takes another out."""
    trial, play = _reloaded(engine), Play(picks)
    pieces, (width, height) = list(trial.state.pieces.values()), engine.game.scenario.size
    some(pieces, picks, 1)[0].at = (picks.die(width) - 1, picks.die(height) - 1)
    some(pieces, picks, 1)[0].out = "removed" if picks.die(2) == 1 else None
    trial.advance(play)
    for given in range(5):
        for order in () if trial.outcome else choose("random", setup, trial, 0, given):
            trial.apply(order, play)
    view_of(trial, REFEREE)
