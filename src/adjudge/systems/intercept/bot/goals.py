"""What the captain of one ship is trying to do, read from its side's goals."""

from typing import Literal, NamedTuple

from adjudge.geometry.squares import Vector, distance
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State


class Errand(NamedTuple):
    """What one ship is trying to do. It is about a `ship`, or else about a square: `at`, give or take
    `within`.

    To stand off is to keep `within` squares from the ship, and to coast is to want no course at all.
    """

    kind: Literal["land", "reach", "dock", "fight", "ram", "wait", "coast", "stand off"]
    at: Vector
    ship: Ship | None = None
    within: int = 0


def errand_of(board: Board, state: State, ship: Ship) -> Errand:
    def nearest(ships: list[Ship]) -> Ship:
        return min(ships, key=lambda other: distance(ship.at, other.at))

    numbers, enemies = board.numbers, state.enemies(ship)
    goals = board.goals(ship)
    for goal in [goal for goal in goals if goal.piece in (None, ship.id)]:
        if goal.reach is not None:
            return Errand("reach", goal.reach, within=goal.within)
        if goal.feat in ("landed", "landed safely") and board.scenario.planets:
            planet = min(board.scenario.planets, key=lambda each: distance(ship.at, each.at))
            return Errand("land", planet.at)
        if goal.feat in ("docked", "boarded an enemy"):
            friends = [other for other in state.others(ship) if other.side == ship.side]
            if ships := friends if goal.feat == "docked" else enemies:
                other = nearest([each for each in ships if not condition.gees(each, numbers)] or ships)
                return Errand("dock", other.at, other)
    named = [enemy for enemy in enemies if any(enemy.id in goal.defeat for goal in goals)]
    if not enemies:
        return Errand("wait", ship.at)
    quarry = nearest(named or enemies)
    rams = any(goal.feat == "rammed an enemy" for goal in goals) or not condition.armed(ship, numbers)
    return Errand("ram" if rams else "fight", quarry.at, quarry)
