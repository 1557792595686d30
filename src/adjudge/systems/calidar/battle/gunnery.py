"""Which shots a piece has. Each is the attack rule's, on the map as the attacker's side knows it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import filterfalse
from math import inf

from adjudge.geometry.hexes import Vector, between, crosses, distance, moved
from adjudge.kit import Modifier, Order, Ruling, Working, match
from adjudge.systems.calidar.battle.arms import Arms, arms_of, bearing_on
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.state import Craft, Fight, Heel
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.attack import ATTACK, judge, likeness
from adjudge.systems.calidar.rules.shot import Attacker, Other, Shot, Sky, Target
from adjudge.systems.calidar.rules.sight import can_be_masked, can_hide, survey
from adjudge.systems.calidar.rules.strikes import AnyRoll, AnyStrike
from adjudge.systems.calidar.terms import DEGREES, Clouds, Part, Point, Sway
from adjudge.systems.calidar.weapons import Mount, Weapon

ORIGIN = (0, 0)  # where a shot's ruling has its attacker


def _judge_into_storm(shot: Shot, numbers: Numbers, working: Working) -> AnyRoll:
    roll = judge(shot, numbers, working)
    working.note("The storm counts, though only the target is inside it", mark="reading")
    return roll


_INTO_STORM = replace(ATTACK, judge=_judge_into_storm)


def sway_of(piece: Craft, heel: Heel) -> Sway:
    """Say why a ship sways. The sway of a turn takes the place of any from tipping."""
    return "tipping" if piece.turning == "none" and (piece.swaying or heel != piece.heel) else piece.turning


def attacker_of(board: Board, piece: Craft, heel: Heel) -> Attacker:
    """The piece as it is or, for another `heel`, as it would be after swaying over to it."""
    return Attacker(
        kind=piece.kind,
        mv=piece.speed,
        level=piece.level,
        at=ORIGIN,
        facing=piece.facing,
        crew=piece.crew,
        commander=piece.command,
        turning=sway_of(piece, heel),
        starfolk_trained=piece.starfolk_trained,
        tipped=heel == "tipped",
        rolled=heel == "rolled" and board.skies.vault,
        sr=piece.full_sr,
        hp=piece.full_hp,
        winded=piece.winded,
        attack_bonus=piece.attack_bonus,
        thac0=piece.thac0,
        crew_hits=piece.hits.crew if piece.hits else 0,
    )


def target_of(piece: Craft, line: Vector, side: str) -> Target:
    return Target(
        kind=piece.kind,
        mv=piece.speed,
        level=piece.level,
        at=moved(ORIGIN, line),
        facing=piece.facing,
        ar=piece.ar,
        ac=piece.ac,
        hp=piece.full_hp,
        saves=piece.saves,
        length=piece.length,
        class_=piece.class_,
        spotted=side in piece.spotted_by,
    )


def manned(attacker: Attacker, mount: Mount) -> Attacker:
    """The attacker, with the skill of whoever works this weapon."""
    if mount.crew is not None:
        attacker = replace(attacker, crew=mount.crew)
    if mount.attack_bonus is not None:
        attacker = replace(attacker, attack_bonus=mount.attack_bonus)
    return attacker if mount.thac0 is None else replace(attacker, thac0=mount.thac0)


@lru_cache(256)
def _sky(clouds: tuple[Clouds, ...], night: bool, vault: bool, sun: Point | None) -> Sky:
    return Sky(clouds=clouds, night=night, vault=vault, sun=sun)


def attack(
    board: Board,
    state: Fight,
    piece: Craft,
    attacker: Attacker,
    weapon: Weapon,
    target: Craft,
    modifiers: tuple[Modifier, ...],
    aim: Part | None = None,
    gunner: Craft | None = None,
) -> Ruling[AnyStrike]:
    skies, line = board.skies, between(piece.at, target.at)
    shot = Shot(
        attacker=attacker,
        weapon=weapon,
        target=target_of(target, line, piece.side),
        sky=_sky(board.clouds(piece.at, target.at), state.night, skies.vault, state.sun),
        others=_in_the_way(state, piece, target, line),
        method=skies.method,
        host=skies.host,
        modifiers=modifiers,
        aim=aim,
        altitude=board.altitude,
    )
    if state.piece_conditions:
        add_conditions(state, shot, target, piece, gunner or piece)
    into_storm = target.at in board.storm and piece.at not in board.storm
    return (_INTO_STORM if into_storm else ATTACK)(shot, board.tables, alike=likeness(shot, board.numbers))


def add_conditions(state: Fight, shot: Shot, target: Craft, *attackers: Craft) -> None:
    """Add those of a target and of its attackers, such as a ship and her gunner. One on both counts once.

    A condition that is called Advantage or Disadvantage gives just that.
    """
    found = {each.label: each for piece in attackers for each in state.condition_modifiers(piece, target)}
    shot.modifiers += tuple(found.values())
    labels = [each.label for piece in attackers for each in state.conditions_of(piece)]
    shot.advantage, shot.disadvantage = bool(match("Advantage", labels)), bool(match("Disadvantage", labels))


def shot_at(
    board: Board,
    state: Fight,
    piece: Craft,
    key: str,
    target: Craft,
    heel: Heel,
    modifiers: tuple[Modifier, ...] = (),
    aim: Part | None = None,
) -> Ruling[AnyStrike]:
    mount = piece.weapons[key]
    attacker = manned(attacker_of(board, piece, heel), mount)
    if gunner := state.hero_at(piece, key):
        attacker.hero, attacker.attack_bonus, attacker.thac0 = True, gunner.attack_bonus, gunner.thac0
    return attack(board, state, piece, attacker, mount, target, modifiers, aim, gunner)


def is_too_far_to_single_out(board: Board, state: Fight, piece: Craft, target: Craft) -> bool:
    """Say whether a target is on a deck, and too far off to be singled out. A rider never is."""
    if not target.aboard or state.pieces[target.aboard].kind != "skyship":
        return False
    return (
        max(distance(piece.at, target.at), abs(piece.level - target.level))
        > board.numbers.creatures.singled_out
    )


def _in_the_way(state: Fight, piece: Craft, target: Craft, line: Vector) -> tuple[Other, ...]:
    """Ships on the target's level. A hidden one screens nobody, since that would give her away."""
    found: tuple[Other, ...] = ()
    (start, _), (end, _) = piece.at, target.at
    west, east = (start, end) if start < end else (end, start)
    for other in state.pieces.values():
        if not west <= other.at[0] <= east:
            continue
        if other.level != target.level or other is piece or other is target or other.out or other.hidden_from:
            continue
        if other.kind == "skyship" and crosses(line, way := between(piece.at, other.at)):
            found += (Other(at=moved(ORIGIN, way), level=other.level, length=other.length or 0),)
    return found


def shots(
    board: Board,
    state: Fight,
    piece: Craft,
    heel: Heel,
    arms: Arms,
    despite_cloud: bool = False,
    most: float = inf,
) -> list[Order]:
    """A piece's shots on a heel, by target. None needs a full ruling."""
    side, reloading, found = piece.side, piece.reloading, []
    for target in state.pieces.values():
        if target.side == side or target.out or side in target.hidden_from:
            continue
        line = between(piece.at, target.at)
        apart, toward = survey(line)
        if apart > arms.farthest or (target.aboard and is_too_far_to_single_out(board, state, piece, target)):
            continue
        off_bow = toward if toward is None else (toward - DEGREES[piece.facing]) % 360
        keys = bearing_on(arms, heel, off_bow, apart, target.level - piece.level)
        if reloading and keys:
            keys = list(filterfalse(reloading.get, keys))
        # What lies between is the same for every weapon.
        if not keys or (board.dense and not despite_cloud and _is_masked(board, piece, target, apart)):
            continue
        if (screens := _in_the_way(state, piece, target, line)) and _is_blocked(board, screens, target):
            continue
        for key in keys:
            found.append(("fire", key, target.id))
        if len(found) >= most:
            break
    return found


def _is_masked(board: Board, piece: Craft, target: Craft, apart: int) -> bool:
    if not can_be_masked(apart, piece.side in target.spotted_by, board.numbers):
        return False
    return board.has_dense_cloud(piece.at, target.at)


def _is_blocked(board: Board, screens: Sequence[Other], target: Craft) -> bool:
    longest = max(screen.length for screen in screens)
    return can_hide(longest, target.kind, target.class_, target.length, board.numbers)


def heels(arms: Arms, ship: Craft) -> Sequence[Heel]:
    """List the ways of tipping or rolling that a ship may yet try, and that could bring a weapon to bear."""
    return arms.heels if ship.heel == "even" else ()


def has_a_shot(board: Board, state: Fight, piece: Craft) -> bool:
    """Say whether the acting piece has any shot, if need be by tipping or rolling."""
    if len(piece.reloading) >= len(piece.weapons) and all(map(piece.reloading.get, piece.weapons)):
        return False
    arms, despite_cloud = arms_of(board, piece), False
    if board.dense and not piece.hidden_from:
        # Else the turn would tell a masked target whether a hidden lookout has spotted it.
        despite_cloud = any(each.hidden_from and each.side == piece.side for each in state.standing())
    # Tipping or rolling takes no shot away.
    for heel in heels(arms, piece) or (piece.heel,):
        if shots(board, state, piece, heel, arms, despite_cloud, 1):
            return True
    return False
