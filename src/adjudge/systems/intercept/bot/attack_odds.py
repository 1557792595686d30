"""What a beam or a ram can be expected to do, asked of the rules once for all ships that are alike.

The target's damage is left out: it matters only once a location is destroyed.
"""

from functools import lru_cache

from adjudge.geometry.squares import STILL
from adjudge.kit import Modifier
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.numbers import Beam, Grade, Level, Location
from adjudge.systems.intercept.rules.beam import BEAM, Attack, Attacker, Target
from adjudge.systems.intercept.rules.contact import CONTACT, Contact, Vessel

Figures = tuple[tuple[Location, int], ...]
Hull = tuple[int, Figures, Figures]
"""A ship's Size, ARM and DAB."""
Gun = tuple[tuple[int, int, int, str | None], int, tuple[tuple[Location, Level], ...]]
"""A beam's figures, its gunner's skill, and the damage that spoils the aim."""
Modifiers = tuple[Modifier, ...]


def hull_of(ship: Ship) -> Hull:
    return ship.size, tuple(ship.arm.items()), tuple(ship.dab.items())


class Shots(dict[tuple[int, bool, bool], float]):
    """Levels of damage, by the distance and by whether the attacker and the target drift."""

    def __init__(self, board: Board, gun: Gun, target: Hull, modifiers: Modifiers) -> None:
        self._given = board, gun, target, modifiers

    def __missing__(self, key: tuple[int, bool, bool]) -> float:
        board, (beam, skill, damage), (size, arm, dab), modifiers = self._given
        apart, drifts, target_drifts = key
        target = Target(size, target_drifts, dict(arm), dict(dab))
        attacker = Attacker(skill, drifts, dict(damage))
        attack = Attack(Beam(*beam), apart, target, attacker, modifiers=modifiers)
        self[key] = levels = BEAM(attack, board.tables).mean("severity")
        return levels


_shots = lru_cache(4096)(Shots)


def shots(board: Board, state: State, ship: Ship, target: Ship) -> tuple[int, Shots | None]:
    """How far one ship's beam reaches, and what it would do to another. An unarmed ship reaches nothing."""
    beam = ship.beam
    if beam is None or not condition.armed(ship, board.numbers):
        return -1, None
    spoiling = board.numbers.hurt_gunnery
    damage = tuple([(each, ship.damage[each]) for each in spoiling if each in ship.damage])
    gun = (beam.pen, beam.dam, beam.range, beam.type), ship.gunner, damage
    return beam.range, _shots(board, gun, hull_of(target), state.condition_modifiers(ship, target))


class Rams(dict[int, float]):
    """The levels by which the target comes off worse, by the relative speed, for a nose into a side."""

    def __init__(self, board: Board, ship: Hull, target: Hull, pilot: Grade, modifiers: Modifiers) -> None:
        self._given = board, ship, target, pilot, modifiers

    def __missing__(self, speed: int) -> float:
        board, (_, arm, dab), (_, target_arm, target_dab), pilot, modifiers = self._given
        rammer = Vessel((speed, 0), "e", pilot, arm=dict(arm), dab=dict(dab))
        rammed = Vessel(STILL, "n", pilot, arm=dict(target_arm), dab=dict(target_dab))
        contact = Contact("ram", rammer, rammed, attack_modifiers=modifiers)
        self[speed] = levels = CONTACT(contact, board.tables).mean("advantage") if speed else 0
        return levels


_rams = lru_cache(4096)(Rams)


def rams(board: Board, state: State, ship: Ship, target: Ship) -> Rams | None:
    """What one ship would do to another by ramming it, unless it is adrift."""
    if not condition.piloted(ship, board.numbers):
        return None
    modifiers = state.condition_modifiers(ship, target)
    return _rams(board, hull_of(ship), hull_of(target), ship.handling, modifiers)
