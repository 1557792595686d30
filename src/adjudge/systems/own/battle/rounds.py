"""The order of turns, what begins and ends one, and victory by points."""

from itertools import chain, zip_longest

from adjudge.kit import BadInput, Outcome, Play, limits
from adjudge.systems.own.battle.effects import Effects, Fault, in_points
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import Fight, Fighter

TURNS, ROUND_END = "action", "end of round"


def next_phase(field: Field, state: Fight, play: Play) -> None:
    """The end of a round is a phase of its own, since its triggers may end the battle."""
    if state.phase == TURNS and field.rules.after["round-end"]:
        state.phase = ROUND_END
        _announce(field, state, play, "round-end", *state.pieces.values())
        return
    state.round, state.phase = state.round + 1, TURNS
    if state.round > field.scenario.rounds:
        return
    for piece in state.pieces.values():
        piece.actions_left = 0
    _announce(field, state, play, "round-start", *state.pieces.values())
    state.queue = [piece.id for piece in _in_order(field, state, play)]


def begin_turn(field: Field, state: Fight, play: Play) -> None:
    piece = state.acting
    piece.moved, piece.used = 0, []
    try:
        piece.actions_left = actions_of(field, state, piece)
    except BadInput as error:
        raise Fault(error, field) from None
    _announce(field, state, play, "turn-start", piece)
    if not (piece.actions_left or piece.out):
        play.tell("{} has no action this turn.", piece)
        end_turn(field, state, play)


def actions_of(field: Field, state: Fight, piece: Fighter) -> int:
    formula = field.rules.actions_per_turn
    if (count := formula(field.row(state, piece))) > limits.TURN_ORDERS:
        raise BadInput(
            f"comes to {count:,}, past the limit of {limits.TURN_ORDERS} in a turn", *formula.field
        )
    return max(count, 0)


def end_turn(field: Field, state: Fight, play: Play) -> None:
    piece = state.acting
    _announce(field, state, play, "turn-end", piece)
    piece.actions_left, piece.used = 0, []
    del state.queue[0]


def outcome(field: Field, state: Fight) -> Outcome | None:
    """A side that has reached the points to win, or has the most when time runs out. A tie plays on."""
    most, victory = max(state.points.values(), default=0), field.rules.form.victory
    is_over = state.round > field.scenario.rounds
    if not (is_over or (victory and most >= victory.points)):
        return None
    sides = [side.name for side in field.scenario.sides]
    if not (victory and most >= victory.points):  # a side that has been wiped out cannot lead on time
        sides = list(dict.fromkeys(piece.side for piece in state.pieces.values() if not piece.out))
        most = max([state.points.get(side, 0) for side in sides], default=0)
    leaders = [side for side in sides if state.points.get(side, 0) == most]
    if len(leaders) != 1 or (len(field.scenario.sides) == 1 and is_over):
        return None
    if victory and most >= victory.points:
        return Outcome(leaders[0], f"Victory for {leaders[0]}: it has reached {in_points(victory.points)}.")
    return Outcome(leaders[0], f"Victory for {leaders[0]}: it has the most points when time runs out.")


def goals(field: Field, state: Fight, side: str) -> dict[str, float]:
    own = state.points.get(side, 0)
    if victory := field.rules.form.victory:
        return {f"Score {in_points(victory.points)}, or lead when time runs out": 1 - own / victory.points}
    best = max([points for name, points in state.points.items() if name != side], default=0)
    lead = (own - best) / (abs(own) + abs(best) + 1)
    return {"Have the most points when time runs out": 1 - lead * state.round / field.scenario.rounds}


def _announce(field: Field, state: Fight, play: Play, event: str, *pieces: Fighter) -> None:
    if field.rules.after[event]:
        effects = Effects(field, state, play)
        effects.announce(event, pieces)
        effects.settle()


def _in_order(field: Field, state: Fight, play: Play) -> list[Fighter]:
    """Of two with the same initiative, the one that the scenario lists first goes first."""
    standing = [piece for piece in state.pieces.values() if not piece.out]
    if initiative := field.rules.initiative:
        rolled = {}
        for piece in standing:
            try:
                rolled[piece.id] = initiative.roll(
                    field.row(state, piece), play.dice("Initiative for {}", piece)
                )
            except BadInput as error:
                if error.problems[0].field[:1] != ("initiative",):  # it is about the faces that were typed
                    raise
                raise Fault(error, field) from None
        return sorted(standing, key=lambda piece: -rolled[piece.id])
    sides = [[piece for piece in standing if piece.side == side.name] for side in field.scenario.sides]
    return [
        piece
        for piece in chain(*sides if field.rules.form.turns == "sides" else zip_longest(*sides))
        if piece
    ]
