"""A guess: the battle as one seat knows it, with each secret drawn afresh so that it can be played on."""

import json
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from functools import lru_cache
from typing import Any

from adjudge.core.battle.engine.cast import Typed, all_entries, enlist, figures_from
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.scenario import Entrant, Listed
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.battle.referee.ground import NOTES, ground_of
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.views.view import known_to
from adjudge.core.dice.sources import Dice
from adjudge.core.errors import BadInput
from adjudge.core.reading.paths import own_key

_TRIES = 100  # at a free place


def guess(setup: Setup, engine: Engine, seat: str, typed: Mapping[str, Typed], dice: Dice) -> Engine:
    """Make a playable battle from what a seat knows.

    The cast is taken to be common knowledge: each piece's name, side and roster row, but nothing more.

    `typed` holds each piece as it was listed or added.
    """
    game, truth = engine.game, engine.state
    state = copied(known_to(engine, seat))
    hidden = [
        _stand_in(setup, engine, state, piece, typed[key], dice)
        for key, piece in truth.pieces.items()
        if key not in state.pieces and not piece.aboard
    ]
    for key, piece in truth.pieces.items():
        if key not in state.pieces:
            _stand_in_aboard(setup, engine, state, piece, typed[key], dice)
    state.pieces = {key: state.pieces[key] for key in truth.pieces}
    state.secrets = {}
    _queue(state, hidden, truth.acting if truth.queue else None, dice)
    game.guess_secrets(state, hidden, dice)
    if any(note.secret for note in game.scenario.map_notes):
        notes = [note for note in ground_of(game)[NOTES] if not note["secret"]]
        state.changed_ground = state.changed_ground | {NOTES: notes}
    guessed = Engine(setup.game_for(state), state, engine.outcome)
    if not engine.outcome:
        guessed.advance(Play(dice))
    return guessed


def outlook(setup: Setup, engine: Engine, side: str, dice: Dice, *, knows_cast: bool = True) -> Engine:
    """A guess for a bot, which knows the cast that the battle began with and nothing of what is to come.

    One that advises a player must not know even that.
    """
    listed, state = listed_as(setup) if knows_cast else {}, copy(engine.state)
    state.pieces = {
        key: piece for key, piece in state.pieces.items() if key in listed or side not in piece.hidden_from
    }
    state.queue = [key for key in state.queue if key in state.pieces]
    state.piece_conditions = {
        key: held for key, held in state.piece_conditions.items() if key in state.pieces
    }
    state.arrivals_come = len(setup.game.scenario.arrivals_in_order())
    return guess(setup, Engine(engine.game, state), side, listed, dice)


@lru_cache(64)
def listed_as(setup: Setup) -> Mapping[str, Typed]:
    """Each of the scenario's pieces as it was typed, by id."""
    ids = (each.id for each in setup.game.scenario.listed())
    return dict(zip(ids, all_entries(setup.data), strict=True))


def _stand_in(
    setup: Setup, engine: Engine, state: State[Any], real: Piece, typed: Typed, dice: Dice
) -> Piece:
    game, (width, height) = engine.game, engine.game.scenario.size
    tables = [table for table in game.roster_tables if table not in game.passenger_tables]
    rows = [row for table in tables for row in game.tables.data[table]]
    row = typed.get(own_key(typed, "type")) or (rows[dice.die(len(rows)) - 1] if rows else None)
    entrant = copy(_entrant(setup, real.side, row, json.dumps(typed, default=str)))
    entrant.token_picture = None
    for _ in range(_TRIES):
        entrant.at = dice.die(width) - 1, dice.die(height) - 1
        with suppress(BadInput):
            listed = Listed(real.id, real.name, real.side, entrant)
            piece: Piece = enlist(game, state, listed, figures_from(game, entrant, {}))
            piece.hidden_from = [side for side in setup.sides if side != piece.side]
            return piece
    raise BadInput("the map has no room for a guess at what is hidden")


def _stand_in_aboard(
    setup: Setup, engine: Engine, state: State[Any], real: Piece, typed: Typed, dice: Dice
) -> None:
    game = engine.game
    rows = [row for table in game.passenger_tables for row in game.tables.data[table]]
    start = dice.die(len(rows)) if rows else 0
    tries = [
        {"type": row} for row in (typed.get(own_key(typed, "type")), *rows[start:], *rows[:start]) if row
    ]
    for entry in (*tries, typed):
        with suppress(BadInput):  # a row may not suit this scenario
            entrant = setup.passenger(entry)
            listed = Listed(real.id, real.name, real.side, entrant)
            piece = enlist(game, state, listed, figures_from(game, entrant, {}))
            game.embark(state, piece, state.pieces[real.aboard or ""])
            return


@lru_cache(1024)
def _entrant(setup: Setup, side: str, row: str | None, typed: str) -> Entrant:
    """A roster row alone, or else the piece as it was typed, in a game where a row is not enough."""
    whole = json.loads(typed)
    if row:
        with suppress(BadInput):
            return setup.entrant(side, {"type": row, "at": whole[own_key(whole, "at")]})
    return setup.entrant(side, whole)


def _queue(state: State[Any], hidden: list[Piece], acting: Piece | None, dice: Dice) -> None:
    """Each hidden piece may be still to act. Only which side is acting is no secret."""
    head = None
    if acting and acting.id not in state.queue:
        own = [piece for piece in hidden if piece.side == acting.side]
        head = own[dice.die(len(own)) - 1]
        state.queue.insert(0, head.id)
    for piece in hidden:
        if state.queue and piece is not head and dice.die(2) == 1:
            state.queue.insert(dice.die(len(state.queue)), piece.id)
