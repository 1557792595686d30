"""The referee adds or removes a piece, harms or heals it, or lays a condition on it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from adjudge.core.battle.engine import conditions
from adjudge.core.battle.engine.arrivals import enters_hidden, join
from adjudge.core.battle.engine.cast import figures_from, without_hidden
from adjudge.core.battle.engine.conditions import Condition
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.orders import complete
from adjudge.core.battle.model.scenario import plain_name
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.battle.record.history import History
from adjudge.core.battle.record.recorded_play import RecordedPlay
from adjudge.core.battle.setup.identities import coming_of, comings
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.fields import Damage
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import fill
from adjudge.core.reading.words import match, quote, stem, unknown


def add_piece(
    setup: Setup, engine: Engine, history: History, side: str, typed: object, play: RecordedPlay
) -> None:
    """In any game, the piece may also say that it is `hidden`."""
    if not isinstance(typed, Mapping):
        raise BadInput(f"a piece needs keys and values, such as type and at, not {quote(typed)}")
    game, state = engine.game, engine.state
    typed, hidden = without_hidden(game, typed)
    entrant = setup.entrant(setup.side(side), typed)
    twin = state.pieces.get(stem(plain_name(entrant)))
    if twin and twin.hidden_from and not (hidden or enters_hidden(game, state, side, entrant)):
        coming = coming_of(comings(setup, history), twin.id, len(history.entries))
        if coming and coming.hidden:
            why = f"A hidden piece is called {twin.name}, and a second of that name would give it away"
            raise BadInput(f"{why}: give this one another", "name")
    join(game, state, side, entrant, figures_from(game, entrant, typed), play, hidden=hidden)


def remove_piece(engine: Engine, name: str, play: RecordedPlay) -> None:
    state = engine.state
    piece = find_piece(state, name)
    play.tell("The referee takes {} off the map.", piece)
    del state.pieces[piece.id]
    state.queue = [key for key in state.queue if key != piece.id]
    state.concealed_pieces = [key for key in state.concealed_pieces if key != piece.id]
    state.piece_conditions.pop(piece.id, None)
    engine.game.after_removal(state, piece, play)


def harm_piece(engine: Engine, name: str, given: object, play: RecordedPlay, *, healing: bool) -> None:
    """By a number, or by dice that are the referee's to roll."""
    game, state = engine.game, engine.state
    game._check_takes_damage()
    piece, pool = find_piece(state, name), fill(Damage, given)
    if not pool.terms and pool.constant < 1:
        raise BadInput(f"give an amount from 1 up, or dice such as 2d6, not {quote(given)}")
    purpose = "The referee's healing" if healing else "The referee's damage"
    amount = max(play.dice(purpose, secret=bool(piece.hidden_from)).total(pool), 0)
    rolled = f" ({pool})" if pool.terms else ""
    if healing:
        play.tell("The referee heals {} by {}{}.", piece, amount, rolled)
        game.take_healing(state, piece, amount, play)
    else:
        play.tell("The referee deals {1}{2} to {0}.", piece, amount, rolled)
        game.take_damage(state, piece, amount, "the referee", play)


def read_condition(engine: Engine, given: object) -> Condition:
    return settled(engine, fill(Condition, given))


def settled(engine: Engine, condition: Condition) -> Condition:
    """A condition that this game can take, with the id of the piece that it waits for."""
    conditions.check_condition(engine.game, condition)
    return replace(condition, until=condition.until and find_piece(engine.state, condition.until).id)


def find_piece(state: State[Any], name: str) -> Piece:
    """The piece that a typed name or id means."""
    ids = {piece.name: key for key, piece in state.pieces.items()}
    by_name = ids.get(name if name in ids else match(name, ids) or "")
    if key := name if name in state.pieces else by_name or complete(name, state.pieces):
        return state.pieces[key]  # type: ignore[no-any-return]
    raise BadInput(unknown(name, ids, "piece"))
