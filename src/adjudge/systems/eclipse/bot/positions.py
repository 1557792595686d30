"""Good places for a figure to stand: behind a wall, beside it, or in a runner's way."""

from collections.abc import Sequence
from math import dist

from adjudge.kit import Goal
from adjudge.systems.eclipse.battle import movement
from adjudge.systems.eclipse.battle.board import Board, Spot
from adjudge.systems.eclipse.battle.state import Figure

NEARING = 3  # runs from its goal, within which a foe is worth cutting off


def shelter(board: Board, figure: Figure, foes: Sequence[Figure]) -> Spot | None:
    """A place within a walk that no foe can shoot at, if one can shoot at the figure now."""
    shooters = [foe for foe in foes if foe.weapon and foe.alert]
    if all(board.barrier(figure.at, foe.at) for foe in shooters):
        return None
    ends = _a_walk_away(board, figure)
    for foe in shooters:
        ends = [end for end in ends if board.barrier(end, foe.at)]
    return min(ends, key=lambda end: dist(figure.at, end), default=None)


def firing_place(board: Board, figure: Figure, foes: Sequence[Figure]) -> Spot | None:
    """A place within a walk that has a foe in sight, if none is now. Cover is best, and then nearness."""
    if not all(board.barrier(figure.at, foe.at) for foe in foes):
        return None
    ends = [end for end in _a_walk_away(board, figure) if not all(board.barrier(end, foe.at) for foe in foes)]
    return min(ends, key=lambda end: (not board.covers(end), dist(figure.at, end)), default=None)


def _a_walk_away(board: Board, figure: Figure) -> list[Spot]:
    return [*movement.samples(board, figure, figure.walk // 2), *movement.samples(board, figure, figure.walk)]


def in_the_way(board: Board, figure: Figure, foes: Sequence[Figure], goals: Sequence[Goal]) -> Spot | None:
    """The first place on the leading runner's way that the figure can get to before it."""
    races = [
        (dist(foe.at, goal.reach) / max(foe.run, 1), foe.id, foe, goal.reach, goal.within)
        for goal in goals
        for foe in foes
        if goal.reach and goal.piece in (None, foe.id)
    ]
    if not races or (race := min(races, key=lambda each: each[:2]))[0] > NEARING:
        return None
    _, _, runner, goal, within = race
    stop = runner.at
    for turns in range(1, NEARING + 1):
        onward = board.round_to(stop, goal, runner.run)
        if dist(onward, goal) <= within:
            break
        stop = onward
        if board.effort(figure.at, stop) <= turns * figure.run:
            break
    # Just beyond where it will stop, so as to have it in reach there.
    return board.toward(stop, goal, board.numbers.fighting.reach * 4 // 5)
