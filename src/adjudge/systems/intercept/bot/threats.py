"""What one ship and its nearest enemies could do to each other this turn, wherever it ends its move."""

from functools import lru_cache
from typing import NamedTuple

from adjudge.geometry import squares
from adjudge.geometry.squares import Facing, Vector, minus, plus
from adjudge.systems.intercept.battle import movement
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.bot import attack_odds
from adjudge.systems.intercept.bot.attack_odds import Rams, Shots


class Foe(NamedTuple):
    """An enemy, with the `reach` of each ship's beam and how far the enemy could yet `lunge` to ram."""

    ship: Ship
    drifting: bool
    tail: Facing
    reach: int
    shots: Shots | None
    its_reach: int
    its_shots: Shots | None
    lunge: int
    rammable: bool


@lru_cache(8192)
def _sighting(across: int, down: int) -> tuple[int, Facing | None]:
    """The length of a vector, and the facing that it lies exactly along."""
    way = squares.direction((across, down))
    return squares.length((across, down)), way if way and squares.in_arc((across, down), way, 0) else None


class Threats:
    """What one ship and its nearest enemies could do to each other this turn."""

    def __init__(
        self, board: Board, state: State, ship: Ship, enemies: list[Ship], spared: list[str]
    ) -> None:
        self._space, self._state, self._ship = board, state, ship
        self._foes = [self._foe(enemy, enemy.id in spared) for enemy in enemies]
        self._rams: dict[tuple[str, str], Rams | None] = {}

    def _foe(self, enemy: Ship, spared: bool) -> Foe:
        board, state, ship = self._space, self._state, self._ship
        to_move = enemy.id in state.queue
        reach, shots = (-1, None) if spared else attack_odds.shots(board, state, ship, enemy)
        its_reach, its_shots = attack_odds.shots(board, state, enemy, ship)
        lunge = movement.thrust_left(board, enemy, state.round) if to_move else 0
        tail, rammable = squares.turned(enemy.facing, 4), not (spared or to_move)
        return Foe(enemy, enemy.drifting, tail, reach, shots, its_reach, its_shots, lunge, rammable)

    def in_line(self, square: Vector) -> bool:
        """Whether some facing would put a foe dead astern, and so out of the beam's reach."""
        return any(_sighting(*minus(square, foe.ship.at))[1] for foe in self._foes)

    def at(self, square: Vector, velocity: Vector, drifting: bool, facing: Facing) -> tuple[float, float]:
        """The levels of damage to expect of its best blow, and of all of theirs.

        Their beams count for half, or no captain would ever close.
        """
        board, (column, row), dealt, taken = self._space, square, 0.0, 0.0
        for enemy, enemy_drifting, tail, reach, shots, its_reach, its_shots, lunge, rammable in self._foes:
            apart, line = _sighting(column - enemy.at[0], row - enemy.at[1])
            threat = 0.0
            if (apart <= reach or apart <= its_reach) and not board.blocks(square, enemy.at):
                if shots is not None and apart <= reach and line != facing:
                    dealt = max(dealt, shots[apart, drifting, enemy_drifting])
                if its_shots is not None and apart <= its_reach and line != tail:
                    threat = its_shots[apart, enemy_drifting, drifting] / 2
            if apart <= lunge and not board.planet(square):
                if (rams := self._ramming(enemy, self._ship)) is not None:
                    course = plus(enemy.velocity, minus(square, enemy.at))
                    threat = max(threat, rams[squares.distance(course, velocity)])
                if rammable and not apart and (rams := self._ramming(self._ship, enemy)) is not None:
                    dealt = max(dealt, rams[squares.distance(velocity, enemy.velocity)])
            taken += threat
        return dealt, taken

    def _ramming(self, ship: Ship, target: Ship) -> Rams | None:
        if (key := (ship.id, target.id)) not in self._rams:
            self._rams[key] = attack_odds.rams(self._space, self._state, ship, target)
        return self._rams[key]
