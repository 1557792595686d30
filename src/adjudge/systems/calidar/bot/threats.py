"""The harm that one piece can expect to do another, from the exact odds of its shots in clear sky."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from adjudge.kit import Modifier
from adjudge.systems.calidar.battle.arms import Arms, arms_of, bearing_on
from adjudge.systems.calidar.battle.board import Board, ShotRules
from adjudge.systems.calidar.battle.gunnery import manned
from adjudge.systems.calidar.battle.routines import Routine, is_spent, routines_of
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.rules.attack import ATTACK, span_of
from adjudge.systems.calidar.rules.host import ranges_of, rate, scale_of
from adjudge.systems.calidar.rules.shot import Attacker, Shot, Sky, Target
from adjudge.systems.calidar.rules.strikes import CrossingRoll
from adjudge.systems.calidar.terms import Sway
from adjudge.systems.calidar.weapons import Mount

_ROLLING = 0.7  # the worth of a shot that needs a roll first


@dataclass(frozen=True, eq=False, slots=True)
class Profile:
    """A piece as it fights, wherever it is. Equal pieces share one, so that it is quick to hash.

    `attacks` and `attacked` are what its conditions add to its attacks, and to those on it.
    """

    arms: Arms
    attacker: Attacker
    target: Target
    attacks: int
    attacked: int
    routines: Sequence[Routine]


def profile_of(board: Board, state: Fight, piece: Craft) -> Profile:
    attacks = attacked = 0
    for condition in state.piece_conditions.get(piece.id, ()):
        attacks, attacked = attacks + condition.attacks, attacked + condition.attacked
    skills = piece.crew, piece.command, piece.starfolk_trained, piece.attack_bonus, piece.thac0
    body = piece.full_sr, piece.ar, piece.length, piece.class_, piece.hits.crew if piece.hits else 0
    arms = arms_of(board, piece, skip_critical_only=True)
    if piece.ac is None and piece.hp is None and not routines_of(piece):
        return _profile(arms, skills, body, (None, None, None, ()), attacks, attacked)
    saves = piece.saves and tuple(piece.saves.items())
    routines = tuple([tuple(each.items()) for each in routines_of(piece)])
    return _profile(arms, skills, body, (piece.ac, piece.full_hp, saves or None, routines), attacks, attacked)


@lru_cache(1024)
def _profile(
    arms: Arms,
    skills: tuple[Any, ...],
    body: tuple[Any, ...],
    creature: tuple[Any, ...],
    attacks: int,
    attacked: int,
) -> Profile:
    (crew, commander, trained, attack_bonus, thac0), (sr, ar, length, class_, crew_hits) = skills, body
    attacker = Attacker(kind=arms.kind, sr=sr, crew=crew, commander=commander, starfolk_trained=trained)
    attacker.attack_bonus, attacker.thac0, attacker.crew_hits = attack_bonus, thac0, crew_hits
    ac, attacker.hp, saves, routines = creature
    target = Target(kind=arms.kind, ar=ar, ac=ac, hp=attacker.hp, length=length, class_=class_)
    target.saves = dict(saves or ())
    return Profile(arms, attacker, target, attacks, attacked, list(map(dict, routines)))


def idle_weapons(piece: Craft) -> tuple[str, ...]:
    """A monster's attacks that will not be ready next round. A ship turns too slowly to care."""
    if piece.kind == "skyship" or not piece.reloading:
        return ()
    return tuple([key for key, rounds in piece.reloading.items() if rounds > 1 or is_spent(piece, key)])


@lru_cache(32768)
def threat(
    own: Profile,
    idle: tuple[str, ...],
    enemy: Profile,
    off_bow: int | None,
    distance: int,
    rise: int,
    sway: Sway,
) -> float:
    """The SR of damage to expect in a round, on an enemy that lies along a bearing counted from the bow."""
    arms, damage = own.arms, 0.0
    level = bearing_on(arms, "even", off_bow, distance, rise)
    if own.routines:
        means = {key: mean_damage(own, key, enemy, distance, rise, sway) for key in level if key not in idle}
        damage = max(
            [sum([times * means.get(key, 0) for key, times in each.items()]) for each in own.routines]
        )
        return min(damage, enemy.attacker.sr or 1)
    for key in bearing_on(arms, "rolled", off_bow, distance, rise) if arms.shot_rules.vault else level:
        if key not in idle:
            mean = mean_damage(own, key, enemy, distance, rise, sway) * (1 if key in level else _ROLLING)
            damage += mean / (1 + arms.mounts[key].reload) if arms.kind == "skyship" else mean
    return min(damage, enemy.attacker.sr or 1)


@lru_cache(16384)
def mean_damage(own: Profile, key: str, enemy: Profile, distance: int, rise: int, sway: Sway) -> float:
    """Give a weapon's mean damage, in SR, on a target that it can shoot at."""
    shot_rules, mount = own.arms.shot_rules, own.arms.mounts[key]
    span = span_of(distance, rise, shot_rules.vault, shot_rules.altitude, shot_rules.tables.values)
    # One ruling serves for a whole band of range.
    ranges = ranges_of(mount, shot_rules.tables.values)
    last = next((end for end in ranges if span <= end), ranges.long + 1)
    return _on_the_level(shot_rules, own, mount, enemy, last, sway if own.arms.kind == "skyship" else "none")


@lru_cache(4096)
def _on_the_level(
    shot_rules: ShotRules, own: Profile, mount: Mount, enemy: Profile, span: int, sway: Sway
) -> float:
    shot = Shot(
        attacker=manned(replace(own.attacker, turning=sway), mount),
        weapon=mount,
        target=enemy.target,
        distance=span,
        sky=Sky(vault=shot_rules.vault),
        method=shot_rules.method,
        host=shot_rules.host,
        modifiers=(Modifier("Conditions", bonus),) if (bonus := own.attacks + enemy.attacked) else (),
    )
    ruling = ATTACK(shot, shot_rules.tables)
    if ruling.refused:  # a band may end inside the minimum range
        ruling = ruling.allowed()
    times, per = rate(scale_of(mount, bool(own.attacker.hp)), "SR", shot_rules.host, shot_rules.tables.values)
    return ruling.mean("rolled" if isinstance(ruling.to_roll, CrossingRoll) else "damage") * times / per
