"""How attacker and target lie to each other, and all that can stand in the way of a shot."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from adjudge.geometry.hexes import Vector, angle, bearing, between, crosses, length
from adjudge.kit import Working
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.host import class_of, ranges_of
from adjudge.systems.calidar.rules.shot import Party, Shot, Target
from adjudge.systems.calidar.terms import (
    ARC_CENTRES,
    DEGREES,
    Arc,
    Bearings,
    Class,
    Facing,
    Kind,
    counted,
    hexes,
)
from adjudge.systems.calidar.weapons import Weapon

_BEAMS = ("port", "starboard")


class Sightline(NamedTuple):
    """What a referee would state, or else what the map shows."""

    distance: int
    bearings: Bearings
    sun_in_arc: bool
    bears: bool = True
    blocked: bool = False


@lru_cache(4096)
def survey(line: Vector) -> tuple[int, int | None]:
    """The distance and the bearing."""
    return length(line), bearing(line)


def field_of_fire(weapon: Weapon) -> tuple[Arc, int]:
    """The weapon's arc, and how many degrees it reaches to either side of its centre."""
    if weapon.in_feet and weapon.arc == "bow":  # a host game has no arcs, but a breath goes forward
        return "front", 90 if weapon.cone or weapon.line else 180
    return weapon.arc, 90 if weapon.swivel or weapon.arc in ("front", "rear") else 30


def covers(field: tuple[Arc, int], facing: Facing, toward: int) -> bool:
    arc, half = field
    return angle(toward, DEGREES[facing] + ARC_CENTRES[arc]) <= half


def bears(weapon: Weapon, facing: Facing, toward: int | None, tipped: bool = False) -> bool:
    """Whether a weapon can point along a bearing. None is the attacker's own hex."""
    if toward is None or (tipped and weapon.swivel and weapon.arc in _BEAMS):
        return True
    return covers(field_of_fire(weapon), facing, toward)


def sightline_of(shot: Shot, numbers: Numbers) -> Sightline:
    attacker, weapon, target = shot.attacker, shot.weapon, shot.target
    if not (attacker.at and attacker.facing and target.at and target.facing):
        return Sightline(shot.distance or 0, shot.bearings or "different", shot.sky.sun_in_arc)
    line = between(attacker.at, target.at)
    distance, toward = survey(line)

    arc, half = field_of_fire(weapon)
    aim = DEGREES[attacker.facing] + ARC_CENTRES[arc] if half == 30 else toward
    sun = shot.sky.sun is not None and aim is not None and angle(aim, DEGREES[shot.sky.sun]) <= 30

    blocked = bool(shot.others) and any(
        other.level == target.level
        and can_hide(other.length, target.kind, class_for(target, numbers), target.length, numbers)
        and crosses(line, between(attacker.at, other.at))
        for other in shot.others
    )
    bearings = _bearings(_course(attacker, attacker.facing), _course(target, target.facing), toward)
    tipped = attacker.tipped and attacker.kind == "skyship"
    in_arc = attacker.kind == "hero" or bears(weapon, attacker.facing, toward, tipped)
    return Sightline(distance, bearings, sun, in_arc, blocked)


def class_for(target: Target, numbers: Numbers) -> Class:
    return target.class_ or class_of(target.size, target.hover, numbers)


def can_hide(screen: int, kind: Kind, class_: Class | None, length: int | None, numbers: Numbers) -> bool:
    """Whether a ship so many feet long hides a target behind her."""
    size = numbers.monster_sizes[class_].length if kind != "skyship" and class_ else length or 0
    return size < numbers.limits.hides_under * screen


def _course(party: Party, facing: Facing) -> int:
    return (DEGREES[facing] + 180) % 360 if party.mv < 0 else DEGREES[facing]


def _bearings(attacker: int, target: int, toward: int | None) -> Bearings:
    if attacker == target:
        return "pursuit" if toward in (attacker, (attacker + 180) % 360) else "parallel"
    return "head-on" if toward == attacker and angle(attacker, target) == 180 else "different"


def refuse_obstacles(shot: Shot, sightline: Sightline, numbers: Numbers, working: Working) -> None:
    weapon, sky = shot.weapon, shot.sky
    if is_too_near(weapon, sightline.distance, sky.vault):
        working.refuse("minimum-range", "The weapon cannot shoot at less than {}.", hexes(weapon.minimum))
    if not sightline.bears and weapon.swivel:
        hint = ", unless the ship is tipped" if weapon.arc in _BEAMS else ""
        working.refuse("masts", "A {} swivel cannot shoot past the masts{}.", weapon.arc, hint)
    elif not sightline.bears:
        working.refuse("arc", "The target is outside the {} arc.", weapon.arc)
    if shot.attacker.kind == "skyship" and shot.attacker.level != shot.target.level:
        _refuse_elevation(shot, sightline.distance, numbers, working)
    long = ranges_of(weapon, numbers).long
    if not (sky.vault or within_reach(shot.attacker.kind, long, shot.target.level - shot.attacker.level)):
        working.refuse("elevation", "The attack reaches {} up or down.", counted(long, "level"))
        working.note("A monster reaches as many levels as its long range", mark="house")
    if sightline.blocked:
        working.refuse("blocked", "Another ship hides the target.")
    if "dense" in sky.clouds and can_be_masked(sightline.distance, shot.target.spotted, numbers):
        message = "Dense cloud masks the target at {} or more, until it is spotted."
        working.refuse("masked", message, hexes(numbers.limits.masked_from))


def within_reach(kind: Kind, long: int, rise: int) -> bool:
    """Say whether a monster reaches so far up or down.

    The author gives a monster no limit up or down, which would let it claw from a mile above.
    """
    return kind == "skyship" or abs(rise) <= long


def is_too_near(weapon: Weapon, distance: int, vault: bool) -> bool:
    return distance < weapon.minimum and not vault


def steepest(weapon: Weapon, distance: int, upward: bool, vault: bool, numbers: Numbers) -> float:
    """The most levels up or down that a ship on an even keel can aim."""
    lobbed = weapon.trajectory == "parabolic"
    if lobbed and vault:
        return 0
    if upward:
        return distance * numbers.limits.levels_up
    return inf if lobbed else distance // numbers.limits.hexes_down


def can_be_masked(distance: int, spotted: bool, numbers: Numbers) -> bool:
    return distance >= numbers.limits.masked_from and not spotted


def _refuse_elevation(shot: Shot, distance: int, numbers: Numbers, working: Working) -> None:
    rise, vault = shot.target.level - shot.attacker.level, shot.sky.vault
    if shot.attacker.rolled:
        working.note("The ship has rolled, and aims at any level", mark="reading")
    elif abs(rise) <= (most := steepest(shot.weapon, distance, rise > 0, vault, numbers)):
        return
    elif vault and shot.weapon.trajectory == "parabolic":
        message = "In the Vault this weapon shoots level with the deck, unless the ship rolls."
        working.refuse("elevation", message)
    else:
        message = "The target is {} {}; at {} the weapon can aim {} at most."
        way = "up" if rise > 0 else "down"
        working.refuse("elevation", message, counted(abs(rise), "level"), way, hexes(distance), most)
