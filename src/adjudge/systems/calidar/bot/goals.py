"""What a bot is after: its habits, the enemies that it watches, and the place that it makes for."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from adjudge.geometry.hexes import Hex, distance
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import Turn


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Habits:
    """How a bot likes to fight. The defaults are the captain's, and weights are in points of damage."""

    quarry: Literal["nearest", "weakest", "prize"] = "nearest"
    """The enemy that it steers by. All shoot at the `weakest` too, and a `prize` is boarded at any odds."""
    keeps: Literal["close", "long range", "away"] = "close"
    """To keep `away` is also to make for dense cloud, and to hold fire while hidden."""
    per_hex: float = 1.2
    """The cost of each hex off that range."""
    caution: float = 0.5
    """What harm taken weighs against harm done."""
    per_hex_to_goal: float = 12.0
    headlong: bool = False
    """With a goal to reach, it steers as if there were no enemy."""
    lands: bool = True
    """When winded it may come down to the ground, from where it takes long to climb."""
    # These are for the optional chapters. Each can be switched off, to measure what it is worth.
    aims: bool = True
    fights_fires: bool = True
    spreads_out: bool = True


CAPTAIN = Habits()


@cache
def as_creature(habits: Habits) -> Habits:
    """A creature of the host game is outranged, so it gains nothing by hanging back."""
    return replace(habits, lands=False, caution=0.3, per_hex=2.5) if habits.keeps == "close" else habits


_WATCHED = 3  # enemies


def place_to_reach(board: Board, piece: Craft) -> Hex | None:
    """The place that this piece wins the battle by reaching."""
    for side in board.skies.sides:
        for goal in side.wins if side.name == piece.side else ():
            if goal.reach and goal.piece in (None, piece.id):
                return goal.reach
    return None


def weakest_enemy(state: Fight, piece: Craft) -> Craft:
    return min(state.enemies(piece), key=lambda enemy: enemy.sr)


def watched(turn: Turn, habits: Habits) -> list[Craft]:
    """The enemies that a move is judged by, the quarry first."""
    piece = turn.piece
    if habits.headlong and place_to_reach(turn.board, piece):
        return []
    enemies = turn.state.enemies(piece)
    if len(enemies) > 1:
        enemies.sort(key=lambda enemy: distance(piece.at, enemy.at))
        if habits.quarry == "weakest":
            weakest = weakest_enemy(turn.state, piece)
            enemies.sort(key=lambda enemy: enemy is not weakest)
        elif habits.quarry == "prize" and piece.marines:
            enemies.sort(key=lambda enemy: enemy.kind != "skyship")
    return enemies[:_WATCHED]


def destination(turn: Turn, habits: Habits, enemy_in_sight: bool) -> Hex | None:
    """A place that wins the battle; a cloud to hide in; or else, with nobody in sight, one to search."""
    board, piece = turn.board, turn.piece
    if harbor := place_to_reach(board, piece):
        return harbor
    if not board.dense or (enemy_in_sight and habits.keeps != "away"):
        return None
    dense_clouds = [cloud.at for cloud in board.dense_clouds]
    if habits.keeps == "away":
        return min(dense_clouds, key=lambda lair: distance(piece.at, lair))
    return dense_clouds[turn.state.round // 6 % len(dense_clouds)]
