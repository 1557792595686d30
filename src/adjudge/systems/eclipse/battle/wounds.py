"""Wound points: what costs them, and falling when they run out."""

from adjudge.kit import Play
from adjudge.systems.eclipse.battle.board import Board
from adjudge.systems.eclipse.battle.state import Figure


def left(figure: Figure) -> int:
    return max(figure.endurance - figure.wounds, 1)


def of_hit(board: Board, target: Figure, outcome: str) -> int:
    """What an outcome costs a figure, up to all that it has left."""
    most = left(target)
    return most if outcome == "fatal" else min(getattr(board.numbers.wound_points, outcome, 0), most)


def of_fall(board: Board, figure: Figure) -> int:
    """What a drop from its perch costs a figure. An elyrial is safe so long as she can move."""
    heights = board.numbers.heights
    if figure.elyrial and figure.walk:
        return 0
    return max(-((heights.safe_fall - figure.perch) // heights.feet_per_wound), 0)


def hurt(figure: Figure, points: int, play: Play, *, fatal: bool = False) -> None:
    figure.wounds = min(figure.wounds + points, figure.endurance)
    figure.lose_aim()
    if figure.wounds >= figure.endurance:
        figure.out = "slain" if fatal else "fallen"
        play.tell("{} is slain." if fatal else "{} falls.", figure)


def recover(figure: Figure, play: Play) -> None:
    """One that wounds had felled gets up, if it has been healed enough."""
    if figure.out in ("slain", "fallen") and figure.wounds < figure.endurance:
        figure.out = None
        play.tell("{} is healed, and is back in the fight.", figure)


def in_words(points: int) -> str:
    return f"{points or 'no'} wound point{'s' * (points != 1)}"
