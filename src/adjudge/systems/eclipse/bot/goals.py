"""What a scenario's goals ask of a side's bots."""

from functools import lru_cache
from typing import NamedTuple

from adjudge.kit import Goal
from adjudge.systems.eclipse.battle.board import Board


class SideGoals(NamedTuple):
    """What a scenario's goals ask of one side's bots."""

    places: list[Goal]
    """Its own goals that name a place."""
    rival_places: list[Goal]
    holding: bool
    """Whether it wins by holding out."""
    quarry: frozenset[str]
    """The foes that decide the battle."""
    last_round: int
    """After it, time has run out or an enemy has held out."""


@lru_cache(32)
def goals_of(board: Board, side: str) -> SideGoals:
    sides = board.scenario.sides
    own = [goal for each in sides if each.name == side for goal in each.wins]
    rival = [goal for each in sides if each.name != side for goal in each.wins]
    quarry = [goal.defeat[0] for goal in own if len(goal.defeat) == 1]
    quarry += [goal.piece for goal in rival if goal.piece]
    sieges = [goal.survive for goal in rival if goal.survive is not None]
    return SideGoals(
        places=[goal for goal in own if goal.reach],
        rival_places=[goal for goal in rival if goal.reach],
        holding=any(goal.survive is not None for goal in own),
        quarry=frozenset(quarry),
        last_round=min([board.scenario.rounds, *sieges]),
    )
