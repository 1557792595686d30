"""The shooting phase: each shot is the attack rule's, on the map as the attacker's side knows it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from adjudge.geometry.hexes import Vector, between, crosses, moved
from adjudge.kit import Modifier, Order, Play, Ruling, Tables, Working, spoken
from adjudge.systems.calidar.battle import lookouts
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.damage import harm
from adjudge.systems.calidar.battle.helm import Bar
from adjudge.systems.calidar.battle.state import Craft, Fight, Heel
from adjudge.systems.calidar.designs import Mount, Weapon
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.attack import ATTACK, HITS, AttackRoll, Strike, judge
from adjudge.systems.calidar.rules.shot import Attacker, Other, Shot, Sky, Target
from adjudge.systems.calidar.rules.sight import bears, survey
from adjudge.systems.calidar.terms import Crew, Kind, counted

# Shots are set up with the attacker here, so that like shots share one ruling.
ORIGIN = (0, 0)
HEELS: dict[str, Heel] = {"tip": "tipped", "roll": "rolled"}
_OWN = {"skyship": "her ", "monster": "its "}
_bears = lru_cache(8192)(bears)


def _judge_late(shot: Shot, numbers: Numbers, working: Working) -> AttackRoll:
    working.refuse("phase", "Shooting is over for this round.")
    return judge(shot, numbers, working)


# A shot in the movement phase is refused by its ruling, so that the referee can allow it.
_LATE = replace(ATTACK, judge=_judge_late)


@lru_cache(2048)
def _ruled(shot: Shot, tables: Tables[Numbers], late: bool) -> Ruling[Strike]:
    return (_LATE if late else ATTACK)(shot, tables)


def attacker_of(arena: Arena, piece: Craft, heel: Heel) -> Attacker:
    """The piece as it is or, for another `heel`, as it would be after swaying over to it."""
    return Attacker(
        kind=piece.kind,
        mv=piece.speed,
        level=piece.level,
        at=ORIGIN,
        facing=piece.facing,
        crew=piece.crew,
        commander="average" if piece.commander == "unknown" else piece.commander,
        turning="normal" if heel != piece.heel and piece.turning == "none" else piece.turning,
        starfolk_trained=piece.starfolk_trained,
        tipped=heel == "tipped",
        rolled=heel == "rolled" and arena.skies.vault,
        sr=piece.full_sr,
        winded=piece.winded,
        attack_bonus=piece.attack_bonus,
        thac0=piece.thac0,
    )


def target_of(piece: Craft, line: Vector, side: str) -> Target:
    return Target(
        kind=piece.kind,
        mv=piece.speed,
        level=piece.level,
        at=moved(ORIGIN, line),
        facing=piece.facing,
        ar=piece.ar,
        length=piece.length,
        class_=piece.class_,
        spotted=side in piece.spotted_by,
    )


def manned(attacker: Attacker, mount: Mount) -> Attacker:
    """The attacker, with the skill of whoever works this weapon."""
    if mount.attack_bonus is not None:
        attacker = replace(attacker, attack_bonus=mount.attack_bonus)
    return attacker if mount.thac0 is None else replace(attacker, thac0=mount.thac0)


def attack(
    arena: Arena,
    state: Fight,
    attacker: Attacker,
    weapon: Weapon,
    target: Craft,
    modifiers: tuple[Modifier, ...],
    late: bool = False,
) -> Ruling[Strike]:
    piece, skies = state.acting, arena.skies
    line = between(piece.at, target.at)
    shot = Shot(
        attacker=attacker,
        weapon=weapon,
        target=target_of(target, line, piece.side),
        sky=Sky(
            clouds=arena.clouds(piece.at, target.at), night=state.night, vault=skies.vault, sun=state.sun
        ),
        others=_in_the_way(state, piece, target, line),
        method=skies.method,
        host=skies.host,
        modifiers=modifiers,
    )
    return _ruled(shot, arena.tables, late)


def shot_at(
    arena: Arena, state: Fight, key: str, target: Craft, heel: Heel, modifiers: tuple[Modifier, ...] = ()
) -> Ruling[Strike]:
    mount = state.acting.weapons[key]
    attacker = manned(attacker_of(arena, state.acting, heel), mount)
    return attack(arena, state, attacker, mount, target, modifiers, state.phase != "shooting")


def _in_the_way(state: Fight, piece: Craft, target: Craft, line: Vector) -> tuple[Other, ...]:
    return tuple(
        [
            Other(at=moved(ORIGIN, way), level=other.level, length=other.length or 0)
            for other in state.pieces.values()
            if not (other is piece or other is target or other.out or piece.side in other.hidden_from)
            and other.kind == "skyship"
            and crosses(line, way := between(piece.at, other.at))
        ]
    )


def within_reach(kind: Kind, weapon: Weapon, rise: int) -> bool:
    """The attack rule gives a monster no limit up or down, which would let it claw from a mile above."""
    return kind != "monster" or abs(rise) <= weapon.long


def bar_shot(state: Fight, key: str, target: Craft) -> Bar | None:
    piece = state.acting
    if key not in piece.weapons:
        return Bar("weapon", f"Its weapons are: {', '.join(piece.weapons) or 'none'}.")
    if target.out or target.side == piece.side:
        return Bar("target", "Choose an enemy that is still in the fight.")
    if rounds := piece.reloading.get(key):
        return Bar("reloading", f"That weapon is ready in {counted(rounds, 'round')}.")
    if not within_reach(piece.kind, piece.weapons[key], target.level - piece.level):
        return Bar("reach", f"That attack reaches {counted(piece.weapons[key].long, 'level')} up or down.")
    return None


@lru_cache(16384)
def _carries(
    arena: Arena,
    weapon: Weapon,
    kind: Kind,
    crew: Crew,
    trained: bool,
    rolled: bool,
    distance: int,
    rise: int,
) -> bool:
    """Whether the attack rule allows a shot so far and so steep, with nothing in between."""
    attacker = Attacker(kind=kind, crew=crew, starfolk_trained=trained, rolled=rolled and arena.skies.vault)
    target, sky = Target(ar=0, length=0, level=rise), Sky(vault=arena.skies.vault)
    shot = Shot(attacker=attacker, weapon=weapon, target=target, distance=distance, sky=sky)
    return within_reach(kind, weapon, rise) and not ATTACK(shot, arena.tables).refused


def shots(arena: Arena, state: Fight, heel: Heel) -> Iterator[Order]:
    """The acting piece's shots on a heel. Only those with something in between need a full ruling."""
    piece = state.acting
    gunner = piece.kind, piece.crew, piece.starfolk_trained, heel == "rolled"
    for target in state.enemies(piece):
        line, rise = between(piece.at, target.at), target.level - piece.level
        distance, toward = survey(line)
        keys = [
            key
            for key, mount in piece.weapons.items()
            if not piece.reloading.get(key)
            and _bears(mount, piece.facing, toward, heel == "tipped")
            and _carries(arena, mount, *gunner, distance, rise)
        ]
        if keys and piece.side not in target.hidden_from:
            if _in_the_way(state, piece, target, line) or arena.clouds(piece.at, target.at) == "dense":
                keys = [key for key in keys if not shot_at(arena, state, key, target, heel).refused]
            for key in keys:
                yield "fire", key, target.id


def bar_heel(arena: Arena, piece: Craft, verb: str) -> Bar | None:
    if piece.kind != "skyship" or piece.heel != "even":
        return Bar(verb, "A skyship may try to tip or roll once in a round, before she fires.")
    if verb == "roll" and not arena.skies.vault:
        return Bar(verb, "A ship can roll only in the Great Vault.")
    return None


def useful_heels(arena: Arena, state: Fight, legal: int) -> list[Order]:
    """Tipping and rolling, where they would add to the number of `legal` shots."""
    piece = state.acting
    if piece.heel != "even" or not (arena.skies.vault or any(each.swivel for each in piece.weapons.values())):
        return []
    return [
        (verb,)
        for verb, heel in HEELS.items()
        if not bar_heel(arena, piece, verb) and len(list(shots(arena, state, heel))) > legal
    ]


def heel_over(piece: Craft, verb: str, play: Play) -> None:
    done = (
        play.roll(play.ruling, "{} tries to {}, to bring her weapons to bear", piece, verb).outcome
        == "success"
    )
    piece.heel = HEELS[verb] if done else "held"
    if piece.turning == "none":
        piece.turning = "normal"


def fire(arena: Arena, state: Fight, key: str, target: Craft, play: Play) -> None:
    piece = state.acting
    mount = piece.weapons[key]
    name = mount.name or spoken(key)
    lookouts.give_away(arena, piece, play)
    text = "{0} fires {3}{2} at {1}" if piece.kind == "skyship" else "{0} attacks {1} with {3}{2}"
    strike = play.roll(play.ruling, text, piece, target, name, "" if mount.name else _OWN[piece.kind])
    piece.reloading[key] = 1 + mount.reload
    if piece.heel == "even" and state.phase == "shooting":
        piece.heel = "held"
    if strike.outcome in HITS:
        harm(arena, play, piece, name, target, strike.damage)
    elif strike.outcome == "fumble" and (jam := arena.numbers.fighting.jam):
        piece.reloading[key] += jam
        play.tell("{} loses the use of that weapon for {} more.", piece, counted(jam, "round"))
