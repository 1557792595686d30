"""Carrying out the orders that people type or tap, alone or as one of a piece's crew."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.engine.typed_orders import split, understand
from adjudge.core.battle.model.orders import Order, as_text
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.model.state import Piece
from adjudge.core.battle.record.commands import GiveOrders, Request
from adjudge.core.battle.record.recorded_play import OrderGiver, RecordedPlay
from adjudge.core.errors import BadInput, Refusal, Refused
from adjudge.core.reading.forms import Modifier, fill
from adjudge.core.reading.words import match


def give_orders(
    engine: Engine, command: GiveOrders, request: Request, play: RecordedPlay, done: list[str]
) -> None:
    """Apply a plan's orders in turn. `play.applied` then lists them, spelt in full.

    `done` lists the stations that are done with this turn, and gains any that now say so.
    """
    if (command.allow or command.modifiers) and request.by != REFEREE:
        raise Refused("referee", "Only the referee can overrule.")
    piece, turn = engine.state.acting, turn_of(engine)
    play.modifiers = as_modifiers(command.modifiers)
    for words in split(command.text):
        try:
            if engine.state.acting is not piece:
                raise Refused("turn", f"The turn of {piece.name} is over before '{' '.join(words)}'.")
            order, play.has_moved_on = read_order(engine, words, request.by), False
            waived = engine.check(order, play, command.allow)
            station = _check_station(engine, order, request.stations)
            _note_overruling(_subject(engine, order), order, waived, play)
        except (Refused, BadInput):
            if not play.has_shown(piece.side):
                raise
            # Taking the plan back now would let a player peek at dice or at a hidden piece.
            play.tell("The rest of the plan for {} is dropped.", piece)
            break
        play.take_order(
            as_text([order]),
            OrderGiver(piece.id, station, request.player, request.seat, _subject(engine, order).id),
        )
        # A call of the referee's is the same whoever's turn it is given in.
        giver = REFEREE if order[0] in engine.referee_actions else piece.id
        play.order_dice.seeded.begin(f"{engine.state.round} {engine.state.phase} {giver} {as_text([order])}")
        if request.stations and station is None:
            done += [each for each in request.stations if each not in done]
            play.tell("{1} is done aboard {0}.", piece, request.player or "One of the crew")
            break
        engine.carry_out(order, play)
        if engine.outcome:
            break
    if done and turn_of(engine) == turn and not at_work(engine, done):
        _end_turn(engine, play)


def as_modifiers(given: Mapping[str, int]) -> tuple[Modifier, ...]:
    return tuple(fill(Modifier, {"label": label, "value": value}) for label, value in given.items())


def read_order(engine: Engine, words: list[str], by: str) -> Order:
    """The referee's own orders are typed in full, so that they never take a player's short word."""
    game, known, calls = engine.game, engine.known(), engine.referee_actions
    if name := match(words[0], calls):
        if by != REFEREE:
            raise Refused("referee", "Only the referee can give that order.")
        return understand([name, *words[1:]], calls, engine.state.pieces, engine.referee_orders(), ())
    verbs = {name: verb for name, verb in game.verbs.items() if name not in calls}
    return understand(words, verbs, known.pieces, engine.orders(), engine.attempts())


def read_plan(engine: Engine, command: str, by: str) -> list[Order]:
    """A command's first order, and as many after it as can be read before it is carried out."""
    first, *rest = split(command)
    orders = [read_order(engine, first, by)]
    with suppress(Refused, BadInput):
        orders.extend(read_order(engine, words, by) for words in rest)
    return orders


def turn_of(engine: Engine) -> tuple[Any, ...]:
    """What tells one turn from the next."""
    state = engine.state
    return (state.round, state.phase, *state.queue[:1], engine.game.part_of_turn(state), engine.outcome)


def at_work(engine: Engine, done: Collection[str]) -> list[str]:
    """The acting piece's stations that have an order to give, and have not said that they are done."""
    stations = (engine.station_of(order) for order in engine.orders())
    return [station for station in dict.fromkeys(stations) if station and station not in done]


def _check_station(engine: Engine, order: Order, own: Collection[str]) -> str | None:
    station = engine.station_of(order)
    if own and station and station not in own:
        label = engine.game.all_stations(engine.state, engine.state.acting)[station].label
        raise Refused("station", f"That order is for another station: {label}.")
    return station


def _end_turn(engine: Engine, play: RecordedPlay) -> None:
    play.between_steps(engine.state)
    play.modifiers = ()
    for order in engine.orders():
        if engine.station_of(order) is None:
            return engine.apply(order, play)
    return None


def _subject(engine: Engine, order: Order) -> Piece:
    """The acting piece or, in an order of the referee's own, the first that it names."""
    verb, state = engine.referee_actions.get(order[0]), engine.state
    piece: Piece = state.pieces[(verb and verb.target(order)) or state.queue[0]]
    return piece


def _note_overruling(piece: Piece, order: Order, waived: Collection[Refusal], play: RecordedPlay) -> None:
    if waived:
        reasons = ", ".join(refusal.reason for refusal in waived)
        play.tell("The referee allows {} an order that the rules refuse ({}).", piece, reasons)
    for modifier in play.modifiers:
        if not (play.ruling and any(step.label == modifier.label for step in play.ruling.steps)):
            raise Refused("modifier", f"The order '{as_text([order])}' has no roll that takes a modifier.")
        play.tell("The referee gives {} {:+}: {}.", piece, modifier.value, modifier.label)
