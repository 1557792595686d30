"""Where hidden figures are likely to be, from what one side knows."""

from collections.abc import Sequence
from math import dist

from adjudge.kit import Dice
from adjudge.systems.eclipse.battle.board import Board, Spot
from adjudge.systems.eclipse.battle.state import Figure, Skirmish

HIDE_DICE = 3  # of which the best makes the total of one who is still hidden
LAIRS = 4  # that are weighed for each figure


def guess_secrets(board: Board, state: Skirmish, hidden: Sequence[Figure], dice: Dice) -> None:
    """Place the hidden figures.

    One of a side's figures is where its last clue points. One of a column on the march scouts ahead of it.
    The rest lie up, far from their enemies.
    """
    _guess_hide_totals(board, state, hidden, dice)
    clues, unseen = dict(state.clues), {figure.id for figure in hidden}
    seen = [figure for figure in state.pieces.values() if figure.id not in unseen and not figure.out]
    for figure in hidden:
        foes = [other.at for other in seen if other.side != figure.side]
        lairs = [(figure.at, 0), *(_lair(board, dice) for _ in range(LAIRS))]
        lairs.sort(key=lambda lair: -min((dist(lair[0], foe) for foe in foes), default=0))
        lairs.sort(key=lambda lair: not (lair[1] or board.covers(lair[0])))
        if column := [other for other in seen if other.side == figure.side and other.heading]:
            leader = column[dice.die(len(column)) - 1]
            lairs.insert(0, (_ahead_of(board, leader, dice), 0))
        if clue := clues.pop(figure.side, None):
            lairs.insert(0, _lair_at_clue(board, clue, dice))
        figure.at, figure.perch = next(
            (each for each in lairs if not _wins(board, figure, each[0])), lairs[0]
        )
        figure.at = board.routes.nearest_open(figure.at)
        unwary = any(other.side == figure.side and not other.alert for other in seen)
        figure.alert = not unwary or state.queue[:1] == [figure.id]
        figure.heading = leader.heading if column and not figure.alert else None
        figure.actions = board.numbers.turns.actions * figure.alert
        figure.initiative = dice.die(20) + figure.agility


def _guess_hide_totals(board: Board, state: Skirmish, hidden: Sequence[Figure], dice: Dice) -> None:
    """A figure that lies still and has not been found is likely to have hidden well.

    A side knows the total that the scenario gives one of its own, for as long as the figure stays put.
    """
    listed = {each.id: each.entrant for each in board.scenario.listed()}
    for figure in state.pieces.values():
        if figure.hidden_from and figure.gait == "still":
            own = None if figure in hidden else listed.get(figure.id)
            given = own.hide_check if own and (own.at, own.perch) == (figure.at, figure.perch) else None
            state.secrets[figure.id] = given or figure.hide + max(dice.faces(HIDE_DICE, 20))


def _lair(board: Board, dice: Dice) -> tuple[Spot, int]:
    """A place to hide, and its height above the ground."""
    cover, perches, (width, depth) = board.scenario.cover, board.scenario.perches, board.scenario.size
    if not (cover or perches):
        return (dice.die(width) - 1, dice.die(depth) - 1), 0
    pick = dice.die(len(cover) + len(perches)) - 1
    if pick < len(perches):
        return perches[pick].at, perches[pick].height
    patch = cover[pick - len(perches)]
    return _around(board, patch.at, patch.radius * 2 // 3, dice), 0


def _lair_at_clue(board: Board, clue: Spot, dice: Dice) -> tuple[Spot, int]:
    """Most likely a perch or cover in the square that a clue marks, and else anywhere in it."""
    lairs = (_lair(board, dice) for _ in range(2 * len(board.lairs)))
    within = (each for each in lairs if board.clue_marks(clue, each[0]))
    return next(within, None) or (_around(board, clue, board.numbers.noticing.clue // 2, dice), 0)


def _ahead_of(board: Board, leader: Figure, dice: Dice) -> Spot:
    end = leader.heading or leader.at
    return _around(
        board, board.toward(leader.at, end, dice.die(int(dist(leader.at, end)) + 1)), leader.walk, dice
    )


def _around(board: Board, middle: Spot, feet: int, dice: Dice) -> Spot:
    x, y = (
        min(max(at - feet - 1 + dice.die(2 * feet + 1), 0), size - 1)
        for at, size in zip(middle, board.scenario.size, strict=True)
    )
    return x, y


def _wins(board: Board, figure: Figure, at: Spot) -> bool:
    """Had the figure been there, the battle would be over."""
    goals = [goal for side in board.scenario.sides if side.name == figure.side for goal in side.wins]
    return any(goal.reach is not None and dist(at, goal.reach) <= goal.within for goal in goals)
