"""The shooting phase: each shot is the attack rule's, on the map as the attacker's side knows it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from adjudge.geometry.hexes import Vector, between, crosses, moved
from adjudge.kit import Modifier, Order, Play, Ruling, Tables, spoken
from adjudge.systems.calidar.battle import lookouts
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.damage import harm
from adjudge.systems.calidar.battle.helm import Bar
from adjudge.systems.calidar.battle.state import Craft, Fight, Heel
from adjudge.systems.calidar.designs import Mount, Weapon
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.attack import ATTACK, HITS, Strike, reach
from adjudge.systems.calidar.rules.shot import Attacker, Other, Shot, Sky, Target
from adjudge.systems.calidar.rules.sight import bears, survey
from adjudge.systems.calidar.terms import counted

# Shots are set up with the attacker here, so that like shots share one ruling.
ORIGIN = (0, 0)
HEELS: dict[str, Heel] = {"tip": "tipped", "roll": "rolled"}


@lru_cache(2048)
def ruled(shot: Shot, tables: Tables[Numbers]) -> Ruling[Strike]:
    return ATTACK(shot, tables)


def attacker_of(arena: Arena, piece: Craft, heel: Heel) -> Attacker:
    return Attacker(
        kind=piece.kind,
        mv=piece.speed,
        level=piece.level,
        at=ORIGIN,
        facing=piece.facing,
        crew=piece.crew,
        commander="average" if piece.commander == "unknown" else piece.commander,
        turning=piece.turning,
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
    modifiers: tuple[Modifier, ...] = (),
) -> Ruling[Strike]:
    piece, skies = state.acting, arena.skies
    line = between(piece.at, target.at)
    others = [
        Other(at=moved(ORIGIN, way), level=other.level, length=other.length or 0)
        for other in state.pieces.values()
        if not (other is piece or other is target or other.out or piece.side in other.hidden_from)
        and other.kind == "skyship"
        and crosses(line, way := between(piece.at, other.at))
    ]
    shot = Shot(
        attacker=attacker,
        weapon=weapon,
        target=target_of(target, line, piece.side),
        sky=Sky(
            clouds=arena.clouds(piece.at, target.at), night=state.night, vault=skies.vault, sun=state.sun
        ),
        others=tuple(others),
        method=skies.method,
        host=skies.host,
        modifiers=modifiers,
    )
    return ruled(shot, arena.tables)


def within_reach(kind: str, weapon: Weapon, rise: int) -> bool:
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


def shots(arena: Arena, state: Fight, heel: Heel | None = None) -> Iterator[tuple[Order, Ruling[Strike]]]:
    """The acting piece's legal shots, or those that it would have on another `heel`."""
    piece, attacker = state.acting, None
    heel = heel or piece.heel
    ready = [(key, mount) for key, mount in piece.weapons.items() if not piece.reloading.get(key)]
    for target in state.enemies(piece) if ready else ():
        if piece.side in target.hidden_from:
            continue
        distance, toward = survey(between(piece.at, target.at))
        for key, mount in ready:
            # Most shots fail these quick tests of the rule's own, and need no ruling.
            if (
                distance <= reach(mount, piece.kind, arena.numbers)
                and bears(mount, piece.facing, toward, heel == "tipped")
                and within_reach(piece.kind, mount, target.level - piece.level)
            ):
                attacker = attacker or attacker_of(arena, piece, heel)
                ruling = attack(arena, state, manned(attacker, mount), mount, target)
                if not ruling.refused:
                    yield ("fire", key, target.id), ruling


def bar_heel(arena: Arena, piece: Craft, verb: str) -> Bar | None:
    if piece.kind != "skyship" or piece.heel != "even":
        return Bar(verb, "A skyship may try to tip or roll once in a round.")
    if verb == "roll" and not arena.skies.vault:
        return Bar(verb, "A ship can roll only in the Great Vault.")
    return None


def useful_heels(arena: Arena, state: Fight, legal: int) -> Iterator[Order]:
    """Tipping and rolling, where they would add to the number of `legal` shots."""
    for verb, heel in HEELS.items():
        if not bar_heel(arena, state.acting, verb) and len(list(shots(arena, state, heel))) > legal:
            yield (verb,)


def heel_over(piece: Craft, verb: str, play: Play) -> None:
    done = play.roll(play.ruling, "{} tries to {} to bring weapons to bear", piece, verb).outcome == "success"
    piece.heel = HEELS[verb] if done else "botched"
    if piece.turning == "none":
        piece.turning = "normal"


def fire(arena: Arena, piece: Craft, key: str, target: Craft, play: Play) -> None:
    mount = piece.weapons[key]
    name = mount.name or spoken(key)
    lookouts.give_away(arena, piece, play)
    text = "{0} fires {3}{2} at {1}" if piece.kind == "skyship" else "{0} attacks {1} with {3}{2}"
    strike = play.roll(play.ruling, text, piece, target, name, "" if mount.name else _OWN[piece.kind])
    piece.reloading[key] = 1 + mount.reload
    if strike.outcome in HITS:
        harm(arena, play, piece, name, target, strike.damage)
    elif strike.outcome == "fumble" and (jam := arena.numbers.fighting.jam):
        piece.reloading[key] += jam
        play.tell("{} loses the use of that weapon for {} more.", piece, counted(jam, "round"))


_OWN = {"skyship": "her ", "monster": "its "}
