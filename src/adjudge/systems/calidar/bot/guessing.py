"""Where a side would guess that the pieces hidden from it are."""

from collections.abc import Sequence
from typing import TypeVar

from adjudge.geometry.hexes import Hex, distance, moved, within
from adjudge.kit import Dice
from adjudge.systems.calidar.battle import lookouts
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.battle.turn import Game
from adjudge.systems.calidar.terms import FACINGS

T = TypeVar("T")
_TRIES = 100  # at a place from which a piece could attack


def guess_secrets(game: Game, board: Board, state: Fight, hidden: Sequence[Craft], dice: Dice) -> None:
    """Put the hidden pieces in dense cloud that no enemy is near. With no such cloud, the referee has hidden
    them.
    """
    for piece in hidden:
        hiding_places = _hiding_places(board, state, piece)
        piece.at, piece.lying_low = _pick(hiding_places or [piece.at], dice), not hiding_places
        piece.facing, piece.initiative = _pick(FACINGS, dice), dice.die(20)
    if state.queue and state.acting.id in [piece.id for piece in hidden]:
        for piece in [state.acting, *(each for each in hidden if each.side == state.acting.side)]:
            state.queue = list(dict.fromkeys([piece.id, *state.queue]))
            if _give_a_target(game, board, state, piece, dice):
                break


def _pick(choices: Sequence[T], dice: Dice) -> T:
    return choices[dice.die(len(choices)) - 1]


def _in_sight(state: Fight, piece: Craft) -> list[Craft]:
    return [enemy for enemy in state.enemies(piece) if not enemy.hidden_from] or state.enemies(piece)


def _hiding_places(board: Board, state: Fight, piece: Craft) -> list[Hex]:
    near, watchers = board.numbers.limits.masked_from, _in_sight(state, piece)
    cloud = sorted(filter(board.skies.holds, board.dense))
    return [at for at in cloud if all(distance(watcher.at, at) >= near for watcher in watchers)]


def _give_a_target(game: Game, board: Board, state: Fight, piece: Craft, dice: Dice) -> bool:
    """A piece that has a turn to attack has somebody in reach: from the cloud, or else from close by."""
    hiding_places, enemies = _hiding_places(board, state, piece), _in_sight(state, piece)
    for tried in range(2 * _TRIES if enemies else 0):
        if game.can_act(state, piece):
            return True
        enemy = _pick(enemies, dice)
        piece.lying_low = not hiding_places or tried >= _TRIES
        if piece.lying_low:
            around = [moved(enemy.at, way) for way in within(1 + tried % 3)]
            piece.at = _pick(list(filter(game.scenario.holds, around)), dice)
        else:
            piece.at = _pick(hiding_places, dice)
            lookouts.spot(enemy, piece.side)
        piece.facing, piece.level = _pick(FACINGS, dice), enemy.level
    return False
