"""Pieces that join a battle once it has begun: by the scenario's plan, or by the referee's."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from itertools import product
from typing import Any

from adjudge.core import limits
from adjudge.core.battle.engine.cast import enlist, newcomers_name
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.scenario import Entrant, Listed, numbered, plain_name
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.errors import BadInput

_NEAR = 5  # places each way, within which an arrival looks for room


def join(
    game: AnyGame,
    state: State[Any],
    side: str,
    entrant: Entrant,
    origins: dict[str, str],
    play: Play,
    *,
    hidden: bool = False,
) -> Piece:
    """Put a new piece on the map in mid-battle, with those aboard it, and tell the log."""
    _check_room(state, entrant)
    named = newcomers_name(game, state, entrant, hidden or enters_hidden(game, state, side, entrant))
    piece: Piece = enlist(game, state, Listed(*named, side, entrant), origins)
    if hidden:
        piece.hidden_from = [each.name for each in game.scenario.sides if each.name != side]
    _conceal(game, state, piece, entrant)
    play.tell("{} joins the battle for {}, at {}.", piece, side, list(piece.at))
    for passenger in entrant.passengers():
        join_aboard(game, state, piece, passenger, {"": origins.get("aboard", "yours")}, play)
    game.after_arrival(state, piece, play)
    return piece


def join_aboard(
    game: AnyGame, state: State[Any], carrier: Piece, entrant: Any, origins: dict[str, str], play: Play
) -> None:
    """Put a new passenger aboard a piece in mid-battle, and tell the log."""
    _check_room(state, entrant)
    named = newcomers_name(game, state, entrant, bool(carrier.hidden_from))
    piece = enlist(game, state, Listed(*named, carrier.side, entrant), origins)
    game.embark(state, piece, carrier, entrant.station)
    _conceal(game, state, piece, entrant)
    play.tell("{} joins the battle, aboard {}.", piece, carrier)


def _check_room(state: State[Any], entrant: Entrant) -> None:
    if len(state.pieces) + len(entrant.party()) > limits.PIECES:
        raise BadInput(f"a battle is limited to {limits.PIECES} pieces")


def _conceal(game: AnyGame, state: State[Any], piece: Piece, entrant: Entrant) -> None:
    if entrant.concealed or any(each.concealed for each in game.scenario.sides if each.name == piece.side):
        state.concealed_pieces.append(piece.id)


def enters_hidden(game: AnyGame, state: State[Any], side: str, entrant: Entrant) -> bool:
    """Whether the game's own rules would hide it, as a cloud does."""
    trial = copied(state)
    listed = Listed(*numbered(plain_name(entrant), state.pieces), side, entrant)
    game.place_entrant(trial, listed)
    return bool(trial.pieces[listed.id].hidden_from)


def bring_arrivals(game: AnyGame, state: State[Any], play: Play) -> None:
    """Place those whose round has begun. One that finds no room tries again after the next phase."""
    for side, arrival in game.scenario.arrivals_in_order()[state.arrivals_come :]:
        if arrival.round > min(state.round, game.scenario.rounds):
            return
        entrant = copy(arrival.piece)
        state.arrivals_come += 1
        for entrant.at in _around(game, arrival.piece.at):
            with suppress(BadInput):
                piece = join(
                    game, state, side, entrant, dict(arrival.figures_from), play, hidden=arrival.hidden
                )
                break
        else:
            state.arrivals_come -= 1
            return
        if state.queue and piece.id not in state.queue and game.queues_arrivals(state):
            state.queue.append(piece.id)


def _around(game: AnyGame, at: tuple[int, int]) -> list[tuple[int, int]]:
    near = product(range(at[0] - _NEAR, at[0] + _NEAR + 1), range(at[1] - _NEAR, at[1] + _NEAR + 1))
    return sorted(filter(game.scenario.holds, near), key=lambda place: game.distance(at, place))


_APART = 10  # between pieces, on a map with no grid


def rings_around(game: AnyGame, at: tuple[int, int]) -> Iterator[list[tuple[int, int]]]:
    """The map's places, a square ring at a time from the inside out, each with its nearest first."""
    step = _APART if game.grid == "none" else 1
    for ring in range(1, max(game.scenario.size) // step + 1):
        offsets = (pair for pair in product(range(-ring, ring + 1), repeat=2) if ring in map(abs, pair))
        places = ((at[0] + right * step, at[1] + down * step) for right, down in offsets)
        yield sorted(filter(game.scenario.holds, places), key=lambda place: game.distance(at, place))
