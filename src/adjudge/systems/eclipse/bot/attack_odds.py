"""What an attack is worth to a captain, by its exact odds."""

from typing import Any

from adjudge.kit import Ruling
from adjudge.systems.eclipse.battle import attacks, wounds
from adjudge.systems.eclipse.battle.board import Board
from adjudge.systems.eclipse.battle.state import Figure, Skirmish
from adjudge.systems.eclipse.numbers import Part
from adjudge.systems.eclipse.rules.harm import WOUNDS
from adjudge.systems.eclipse.rules.shot import SHOT, Shot

REMEMBERED = 20_000  # shots


def harm(board: Board, ruling: Ruling[Any], target: Figure) -> float:
    """The share of what the target has left that an attack takes, on average."""
    points = sum([ruling.chance(wound) * wounds.of_hit(board, target, wound) for wound in WOUNDS])
    return points / wounds.left(target)


def shot_harm(
    board: Board,
    state: Skirmish,
    shooter: Figure,
    target: Figure,
    part: Part | None = None,
    modifiers: attacks.Modifiers = (),
    enough: float = 0,
) -> tuple[float, bool]:
    """A shot's harm against the answer that suits its target, and whether that is a dodge.

    A dodge is not weighed against a shot that does no more than `enough` without one.
    Captains weigh much the same shots round after round, so each kind is ruled on once.
    """
    always, movement, opponents = attacks.likeness(board, state, shooter, target, part, modifiers)
    weighed = board.weighed
    if len(weighed) >= REMEMBERED:
        weighed.clear()
    stood = weighed.get((always, movement))
    if stood is None:
        shot = attacks.situation(board, state, shooter, target, part, modifiers)
        stood = weighed[always, movement] = _harm_of(board, shot, target)
    if stood <= enough or not opponents:
        return stood, False
    dodged = weighed.get((always, opponents))
    if dodged is None:
        shot = attacks.situation(board, state, shooter, target, part, modifiers, dodging=True)
        dodged = weighed[always, opponents] = _harm_of(board, shot, target)
    return (dodged, True) if dodged < stood else (stood, False)


def _harm_of(board: Board, shot: Shot, target: Figure) -> float:
    """Shots that roll the same dice and need as much of them do the same harm, whatever their terms."""
    ruling = SHOT(shot, board.tables)
    facts, mark = ruling.facts, shot.target
    if ruling.refused or mark.part or mark.toughness + board.numbers.margins.floors[1] < 1:
        return harm(board, ruling, target)
    needs = facts.get("dodge_bonus", facts["target_number"]) + mark.toughness - facts["accuracy_bonus"]
    alike = needs, "dodge_bonus" in facts, shot.shooter.cover, mark.cover, wounds.left(target)
    if alike not in board.weighed:
        board.weighed[alike] = harm(board, ruling, target)
    return board.weighed[alike]
