"""Who has won, and each side's goals in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.scenario import Everyone, Goal, Side
from adjudge.core.battle.model.state import Outcome, Piece, State


def outcome_of(game: AnyGame, state: State[Any]) -> Outcome | None:
    """Say who has won, if the battle is over.

    Goals come first, then the last side standing, then time. Reasons name no hidden piece.
    """
    sides = game.scenario.sides
    for side in sides:
        for goal in side.wins:
            if _met(game, state, side.name, goal):
                return _won(game, state)
    if outcome := game.own_outcome(state):
        return outcome
    if len(sides) == 1 and (reason := _failure(game, state, sides[0])):
        return Outcome(None, f"Defeat for {sides[0].name}: {reason}.")
    standing = None
    for piece in state.pieces.values():
        if not piece.out:
            if standing is not None and standing != piece.side:
                break  # two sides are still in the fight
            standing = piece.side
    else:
        left = _expecting(game, state) | ({standing} if standing else set())
        if not left:
            return Outcome(None, "Nobody wins: no piece is left in the fight.")
        if len(left) == 1 < len(sides):
            winner = left.pop()
            return Outcome(winner, f"Victory for {winner}: {_wiped_out(game, winner)}.")
    if state.round > game.scenario.rounds:
        verdict = f"Defeat for {sides[0].name}" if len(sides) == 1 and sides[0].wins else "Nobody wins"
        return Outcome(None, f"{verdict}: time ran out after {_rounds(game.scenario.rounds)}.")
    return None


def _won(game: AnyGame, state: State[Any]) -> Outcome:
    goals = [(side.name, goal) for side in game.scenario.sides for goal in side.wins]
    won = {side: reason for side, goal in goals if (reason := _met(game, state, side, goal))}
    if len(won) > 1:
        return Outcome(None, "A draw: the sides met their goals at the same moment.")
    winner, reason = won.popitem()
    return Outcome(winner, f"Victory for {winner}: {reason}.")


def _met(game: AnyGame, state: State[Any], side: str, goal: Goal) -> str | None:
    if goal.survive is not None and state.round <= goal.survive:
        return None
    if goal.defeat or type(goal.defeat) is Everyone:
        for key in _quarry(goal, side, state.pieces):
            if (piece := state.pieces.get(key)) and not piece.out and piece.side != side:
                return None
        if isinstance(goal.defeat, Everyone) and _expecting(game, state) - {side}:
            return None
        return (
            _wiped_out(game, side)
            if isinstance(goal.defeat, Everyone)
            else _defeated(goal.defeat, state.pieces)
        )
    for piece in state.pieces.values():
        if piece.side != side or piece.out or (goal.piece and piece.id != goal.piece):
            continue
        if goal.survive is not None:
            return f"{_name(piece) if goal.piece else side} has held out for {_rounds(goal.survive)}"
        if goal.feat in piece.feats:
            return f"{_name(piece)} has {goal.feat}"
        if goal.reach is not None and game.distance(piece.at, goal.reach) <= goal.within:
            return f"{_name(piece)} has reached the goal"
    return None


def _expecting(game: AnyGame, state: State[Any]) -> set[str]:
    """The sides that have an arrival still to come."""
    for side in game.scenario.sides:
        if side.arrivals:
            return {name for name, _ in game.scenario.arrivals_in_order()[state.arrivals_come :]}
    return set()


def _quarry(goal: Goal, side: str, pieces: Mapping[str, Piece]) -> Sequence[str]:
    if isinstance(goal.defeat, Everyone):
        return [key for key, piece in pieces.items() if piece.side != side]
    return goal.defeat


def _wiped_out(game: AnyGame, winner: str) -> str:
    """The losers read this too, so it calls nobody the enemy."""
    losers = [side.name for side in game.scenario.sides if side.name != winner]
    return f"no piece of {' or '.join(losers) or 'another side'} is left in the fight"


def _defeated(quarry: Sequence[str], pieces: Mapping[str, Piece]) -> str:
    names = [pieces[key].name for key in quarry if key in pieces and not pieces[key].hidden_from]
    if len(names) < len(quarry):
        return "the pieces that its goal names are defeated"
    return f"{_listed(names)} {'are' if names[1:] else 'is'} defeated"


def _failure(game: AnyGame, state: State[Any], side: Side[Any]) -> str | None:
    """Why a side with no enemy can meet none of its goals. One with an enemy could still outlast it."""
    reasons = []
    for goal in side.wins:
        for piece in state.pieces.values():
            if goal.piece in (None, piece.id):
                reason = f"{piece.name} is {piece.out}" if piece.out else game.cannot_meet(state, piece, goal)
                if reason is None:
                    return None
                reasons.append(reason)
        if goal.piece and goal.piece not in state.pieces:
            reasons.append("the piece that its goal names has left the map")
    return None if _expecting(game, state) else "; ".join(dict.fromkeys(reasons))


def key_pieces(game: AnyGame, pieces: Mapping[str, Piece]) -> list[str]:
    """The ids of those of the `pieces` that a goal names."""
    goals = [goal for side in game.scenario.sides for goal in side.wins]
    quarry = [key for goal in goals if not isinstance(goal.defeat, Everyone) for key in goal.defeat]
    named = [*(goal.piece for goal in goals if goal.piece), *quarry]
    return [key for key in dict.fromkeys(named) if key in pieces]


def describe(goal: Goal, pieces: Mapping[str, Piece], game: AnyGame) -> str:
    """A goal as a sentence with no full stop, naming only the pieces that are known, and never counting."""
    task = _task(goal, pieces, game)
    if goal.piece:
        return f"{pieces[goal.piece].name if goal.piece in pieces else 'One particular piece'} must {task}"
    return task[0].upper() + task[1:]


def _task(goal: Goal, pieces: Mapping[str, Piece], game: AnyGame) -> str:
    if isinstance(goal.defeat, Everyone):
        return "defeat every enemy"
    if goal.defeat:
        names = [pieces[key].name for key in goal.defeat if key in pieces]
        return "defeat " + _listed(names + ["what lies hidden"] * (len(names) < len(goal.defeat)))
    if goal.reach is not None:
        near = {0: "to", 1: "to, or next to,"}.get(goal.within, f"within {goal.within} {game.unit} of")
        return f"get {near} {list(goal.reach)}"
    if goal.feat:
        return game.feat_tasks.get(goal.feat, f"have {goal.feat}")
    return f"hold out for {_rounds(goal.survive or 0)}"


def _name(piece: Piece) -> str:
    return "one of its pieces" if piece.hidden_from else piece.name


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _rounds(count: int) -> str:
    return f"{count} round{'' if count == 1 else 's'}"
