"""How a battle stands for one side, from its pieces' gauges and its goals alone."""

from typing import Any, NamedTuple

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.scenario import Everyone, Goal
from adjudge.core.battle.model.state import Piece, State

IN_THE_FIGHT = 0.3  # the part of a piece's worth that it keeps for as long as it can fight at all
MARGIN = 0.2  # the part of a result that is for how near a thing it was
DRAW = -0.3  # it plays to win
LEAST_CARE = 0.3
NEARLY = 0.05  # no goal that is still unmet counts as nearer than this


class Standing(NamedTuple):
    """How a battle stands for one side.

    `value` runs from -1, a sure defeat, to 1. `own` and `enemy` are the parts of their strength left.
    """

    value: float
    own: float
    enemy: float


class Strength(NamedTuple):
    left: float
    full: float


def standing(engine: Engine, side: str) -> Standing:
    game, state = engine.game, engine.state
    strengths = {key: _strength(game, state, piece) for key, piece in state.pieces.items()}

    def part_left(keys: list[str]) -> float:
        full = sum(strengths[key].full for key in keys)
        return sum(strengths[key].left for key in keys) / full if full else 0

    def foes_of(name: str) -> list[str]:
        return [key for key, piece in state.pieces.items() if piece.side != name]

    def pressure(name: str, goals: tuple[Goal, ...]) -> float:
        """The more ways to win that a side has, and the nearer they are, the higher."""
        to_go = [part_left(foes)] if (foes := foes_of(name)) else []
        to_go += game.own_goals(state, name).values()
        for goal in goals:
            if goal.defeat and not isinstance(goal.defeat, Everyone):
                to_go.append(part_left([key for key in goal.defeat if key in strengths]))
            elif goal.reach is not None:
                to_go.append(_way_left(game, state, name, goal, goal.reach))
            elif goal.survive:
                to_go.append((goal.survive + 1 - state.round) / goal.survive)
        return sum(1 / max(part, NEARLY) for part in to_go)

    own = part_left([key for key, piece in state.pieces.items() if piece.side == side])
    enemy = part_left(foes_of(side))
    pressures = {each.name: pressure(each.name, each.wins) for each in game.scenario.sides}
    ours = pressures.pop(side)
    theirs = max(pressures.values(), default=1 / max(own, NEARLY))
    if theirs > 1 and not has_a_clock(game, state):
        # Hanging back leads only to a draw, so it minds its own danger less as time runs out.
        theirs **= max(1 - state.round / game.scenario.rounds, LEAST_CARE)
    lead = (ours - theirs) / (ours + theirs or 1)
    if not engine.outcome:
        return Standing((1 - MARGIN) * lead, own, enemy)
    result = DRAW if engine.outcome.winner is None else 1 if engine.outcome.winner == side else -1
    return Standing((1 - MARGIN) * result + MARGIN * lead, own, enemy)


def has_a_clock(game: AnyGame, state: State[Any]) -> bool:
    """Whether anybody may win when time runs out."""
    return any(
        game.own_goals(state, side.name) or any(goal.survive for goal in side.wins)
        for side in game.scenario.sides
    )


def _strength(game: AnyGame, state: State[Any], piece: Piece) -> Strength:
    gauges = game.brief_look(state, piece).gauges
    left, full = (gauges[0].value, gauges[0].most) if gauges and gauges[0].most > 0 else (1, 1)
    worth = IN_THE_FIGHT * full + (1 - IN_THE_FIGHT) * min(left, full)
    return Strength(0 if piece.out else worth * game.fitness(state, piece), full)


def _way_left(game: AnyGame, state: State[Any], side: str, goal: Goal, place: tuple[int, int]) -> float:
    """How far its nearest runner has to go, as a part of the way that it had at first."""

    def gap(runners: list[tuple[str, str, tuple[int, int]]]) -> float:
        gaps = [
            game.distance(at, place) for key, of, at in runners if of == side and goal.piece in (None, key)
        ]
        return min(gaps, default=float("inf")) - goal.within

    now = gap([(key, piece.side, piece.at) for key, piece in state.pieces.items() if not piece.out])
    listed = [each for each in game.scenario.listed() if each.id in state.pieces]
    at_first = gap([(each.id, each.side, each.entrant.at) for each in listed])
    return now / at_first if 0 < at_first < float("inf") else 1
