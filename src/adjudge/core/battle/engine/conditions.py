"""Conditions: laying one on a piece, and counting its rounds from the turn in which it began."""

from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from pydantic.json_schema import SkipJsonSchema

from adjudge.core import limits
from adjudge.core.battle.engine.typed_orders import find_piece
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.scenario import Entrant
from adjudge.core.battle.model.state import Effects, HeldCondition, Piece, State
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.forms import Many, Name, Place, Whole, about, between, typed_as
from adjudge.core.reading.words import match, match_key, unknown

_MOST = 20  # on one piece


@dataclass(slots=True, frozen=True, kw_only=True)
class Condition(Effects):
    """A condition as the referee gives it. With neither `rounds` nor `until`, it lasts until it is lifted."""

    rounds: Annotated[Annotated[Whole, between(1, limits.ROUNDS)] | None, about("How long it lasts")] = None
    until: Annotated[Name | None, about("Or a piece, at whose next turn it ends")] = None

    def check(self) -> None:
        if self.rounds and self.until:
            raise BadInput("does not go with rounds: give one or the other", "until")


@dataclass(slots=True, frozen=True, kw_only=True)
class _Opening(Effects):
    rounds: Annotated[Annotated[Whole, between(1, limits.ROUNDS)] | None, about("Or until it is lifted")] = (
        None
    )


def _few(given: object) -> object:
    if isinstance(given, list) and len(given) > _MOST:
        raise BadInput(f"must list at most {_MOST}")
    return given


@dataclass(slots=True, kw_only=True)
class Veteran(Entrant):
    """An entrant that may begin with conditions, as one that is carried over from a battle does."""

    conditions: Annotated[Many[_Opening], typed_as(_few), about("Those that it begins with")] = ()


_NOWHERE = (-1, -1)


@dataclass(slots=True, kw_only=True)
class Passenger(Veteran):
    """An entrant that is listed under the `aboard` of another, whose place it shares."""

    at: Annotated[Place, SkipJsonSchema()] = _NOWHERE
    station: Annotated[Name | None, about("The one that they work, such as helm or a weapon")] = None
    aboard: Annotated[Any, SkipJsonSchema()] = None

    def check(self) -> None:
        if self.at != _NOWHERE:
            raise BadInput("is not for one who is aboard, and goes where the carrier goes", "at")
        if self.aboard:
            raise BadInput("is not for one who is aboard: a carrier must have a place of its own", "aboard")


def lay_opening_conditions(game: AnyGame, state: State[Any], piece: Piece, entrant: Entrant) -> None:
    """Lay the conditions that a piece begins with.

    They began in nobody's turn, so they are counted as each round opens.
    """
    for each in entrant.conditions if isinstance(entrant, Veteran) else ():
        check_condition(game, each)
        _hold(state, piece, _lasting(each, rounds=each.rounds, round=max(state.round, 1), phase=""))


def check_condition(game: AnyGame, condition: Effects) -> None:
    if (condition.attacks or condition.attacked) and not game.reads_conditions:
        raise Refused("unsupported", "This game does not say how a condition changes its rulings.")
    if condition.each_round:
        game.check_takes_damage()


def lay_condition(game: AnyGame, state: State[Any], piece: Piece, condition: Condition, play: Play) -> None:
    """Lay a condition on a piece, in place of any with the same label. Its `until` is a piece's id."""
    lasting = _lasting(
        condition,
        rounds=condition.rounds,
        until=condition.until,
        round=state.round,
        phase=state.phase,
        turn=game.whose_turn(state) if state.queue else None,
        had_acted=(piece.aboard or piece.id) not in _still_to_act(game, state),
    )
    _hold(state, piece, lasting)
    play.tell("{}: {}.", piece, in_words(lasting, state))


def _lasting(effects: Effects, **timing: Any) -> HeldCondition:
    return HeldCondition(**{each.name: getattr(effects, each.name) for each in fields(Effects)}, **timing)


def _hold(state: State[Any], piece: Piece, lasting: HeldCondition) -> None:
    others = _without(state, piece, lasting.label)
    if len(others) >= _MOST:
        raise BadInput(f"a piece is limited to {_MOST} conditions")
    _keep(state, piece, [*others, lasting])


def lift_condition(state: State[Any], piece: Piece, label: str, play: Play) -> None:
    labels = [each.label for each in state.conditions_of(piece)]
    if (found := match(label, labels)) is None:
        raise BadInput(unknown(label, labels, f"condition of {piece.name}"))
    _keep(state, piece, _without(state, piece, found))
    play.tell("{1} ends for {0}.", piece, found)


def in_words(lasting: HeldCondition, state: State[Any]) -> str:
    """Describe a condition, without naming any piece that is hidden from anybody."""
    effects = [
        *[f"{lasting.attacks:+} to its attacks"] * bool(lasting.attacks),
        *[f"{lasting.attacked:+} to attacks on it"] * bool(lasting.attacked),
        *[f"{lasting.each_round} damage a round"] * bool(lasting.each_round),
    ]
    text = f"{lasting.label} ({', '.join(effects)})" if effects else lasting.label
    if lasting.rounds:
        return f"{text}, for {lasting.rounds} round{'s' * (lasting.rounds > 1)}"
    if not lasting.until:
        return text
    other = state.pieces.get(lasting.until)
    return (
        f"{text}, until the next turn of {other.name if other and not other.hidden_from else 'another piece'}"
    )


def run_conditions(game: AnyGame, state: State[Any], play: Play) -> bool:
    """Take the first condition that is due one step on, and say whether any was."""
    turn = game.whose_turn(state) if state.queue else None
    for key, held in state.piece_conditions.items():
        for lasting in held:
            if _is_over(lasting, state, turn):
                _run_out(game, state, state.pieces[key], lasting, play)
                return True
            if (
                (lasting.rounds or lasting.each_round)
                and not lasting.until
                and _a_round_has_passed(game, state, state.pieces[key].aboard or key, lasting)
            ):
                _count_a_round(game, state, state.pieces[key], lasting, play)
                return True
    return False


def _is_over(lasting: HeldCondition, state: State[Any], turn: str | None) -> bool:
    if lasting.until is None:
        return False
    awaited = state.pieces.get(lasting.until)
    same_turn = (lasting.round, lasting.phase, lasting.turn) == (state.round, state.phase, turn)
    return awaited is None or bool(awaited.out) or (turn == (awaited.aboard or awaited.id) and not same_turn)


def _still_to_act(game: AnyGame, state: State[Any]) -> list[str]:
    """In this phase, from the piece whose turn it is. One that only answers its order is not among them."""
    turn = game.whose_turn(state) if state.queue else None
    return state.queue[state.queue.index(turn) :] if turn in state.queue else state.queue


def _a_round_has_passed(game: AnyGame, state: State[Any], bearer: str, lasting: HeldCondition) -> bool:
    """The turn in which it began has come round again, or would have if its piece could act.

    Where the order of turns has changed, it is counted sooner or later than that, so that each round covers
    just one of the bearer's turns. A hidden piece's place in the order is a secret, so its turn counts as the
    first of the phase.
    """
    if state.round != lasting.round + 1 or not lasting.phase:
        return state.round > lasting.round
    if state.phase != lasting.phase:
        return False
    to_act = _still_to_act(game, state)
    if lasting.had_acted and bearer in to_act:
        return False
    if lasting.had_acted is False and bearer not in to_act[1:]:
        return True
    return lasting.turn not in to_act[1:] or bool(state.pieces[lasting.turn or ""].hidden_from)


def _count_a_round(
    game: AnyGame, state: State[Any], piece: Piece, lasting: HeldCondition, play: Play
) -> None:
    play.between_steps(state)
    later = replace(lasting, round=state.round, rounds=lasting.rounds and lasting.rounds - 1)
    _keep(state, piece, [later if each is lasting else each for each in state.conditions_of(piece)])
    _suffer(game, state, piece, lasting, play)
    if later.rounds == 0 and later in state.conditions_of(piece):
        lift_condition(state, piece, lasting.label, play)


def _run_out(game: AnyGame, state: State[Any], piece: Piece, lasting: HeldCondition, play: Play) -> None:
    """End a condition that waited for a piece's turn.

    The turn that it waited for ends its last round. If that turn will never come, it is only cut short.
    """
    play.between_steps(state)
    if (awaited := state.pieces.get(lasting.until or "")) and not awaited.out:
        _suffer(game, state, piece, lasting, play)
    if lasting in state.conditions_of(piece):
        lift_condition(state, piece, lasting.label, play)


def _suffer(game: AnyGame, state: State[Any], piece: Piece, lasting: HeldCondition, play: Play) -> None:
    if lasting.each_round and not piece.out:
        amount = max(play.dice("{}: damage from {}", piece, lasting.label).total(lasting.each_round), 0)
        play.tell("{} suffers from {}.", piece, lasting.label)
        game.take_damage(state, piece, amount, lasting.label, play)


def _without(state: State[Any], piece: Piece, label: str) -> list[HeldCondition]:
    return [each for each in state.conditions_of(piece) if match_key(each.label) != match_key(label)]


def _keep(state: State[Any], piece: Piece, held: list[HeldCondition]) -> None:
    state.piece_conditions[piece.id] = held
    if not held:
        del state.piece_conditions[piece.id]


def checked_condition(game: AnyGame, state: State[Any], condition: Condition) -> Condition:
    """Refuse a condition that this game cannot take, and turn its `until` into a piece's id."""
    check_condition(game, condition)
    return replace(condition, until=condition.until and find_piece(state, condition.until).id)
