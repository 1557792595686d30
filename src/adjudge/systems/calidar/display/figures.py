"""A piece's weapons and its host game's figures in words, for the screen and for paper alike."""

from collections.abc import Iterator

from adjudge.kit import spoken
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.gunnery import attacker_of, manned
from adjudge.systems.calidar.battle.routines import called
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.rules.host import ranges_of
from adjudge.systems.calidar.terms import counted, hexes
from adjudge.systems.calidar.weapons import Mount


def title(key: str, mount: Mount) -> str:
    return mount.name or spoken(key).capitalize()


def reach(board: Board, mount: Mount) -> str:
    ranges = ranges_of(mount, board.numbers)
    if not mount.in_feet:
        return "/".join(map(str, ranges))
    return hexes(ranges.long) if ranges.medium == ranges.long else f"{ranges.medium}/{hexes(ranges.long)}"


def skill(board: Board, piece: Craft, mount: Mount | None) -> tuple[str, str] | None:
    """Name and give the figure that a weapon rolls its d20 with, if it rolls one."""
    field = board.skies.skill_of(has_hp=piece.hp is not None)
    if (mount and mount.needs_no_hit) or field == "crew":
        return None
    gunner = attacker_of(board, piece, piece.heel)
    gunner = manned(gunner, mount) if mount else gunner
    return ("Attack", f"{gunner.attack_bonus:+}") if field == "attack_bonus" else ("THAC0", f"{gunner.thac0}")


def powers(piece: Craft, key: str) -> Iterator[str]:
    """List a breath's or a spell's area, save, recharge and uses."""
    mount = piece.weapons[key]
    yield from (shape for shape in ("cone", "line", "burst") if getattr(mount, shape) is not None)
    if mount.extra:
        yield f"then {mount.extra}"
    if mount.save:
        yield f"save {spoken(mount.save)} for {mount.saved or 'half'}"
    if mount.recharge:
        yield f"recharge {mount.recharge}+"
    if mount.uses:
        yield f"{counted(max(mount.uses - piece.used.get(key, 0), 0), 'use')} left"


def creature_lines(board: Board, piece: Craft) -> Iterator[str]:
    if piece.saves:
        sign = "+" if board.skies.host == "d20" else ""
        yield "Saves: " + ", ".join(f"{spoken(name)} {value:{sign}}" for name, value in piece.saves.items())
    routines = [
        " and ".join(
            f"{times} × " * (times > 1) + called(key, piece.weapons[key]) for key, times in each.items()
        )
        for each in piece.routines
    ]
    if routines:
        yield f"In a turn: {'; or '.join(routines)}"


def hero_lines(board: Board, state: Fight, hero: Craft) -> Iterator[str]:
    armor = f"AR {hero.ar}" if hero.ac is None else f"AC {hero.ac}"
    carrier = state.pieces.get(hero.aboard or "")
    if carrier is None:
        yield armor
    elif carrier.kind == "skyship":
        yield f"{armor}, aboard {carrier.name}" + (f" at the {spoken(hero.station)}" if hero.station else "")
    else:
        yield f"{armor}, riding {carrier.name}" + " with the reins" * bool(hero.station)
    name, figure = skill(board, hero, None) or ("", "")
    yield f"{name} {figure} with a deck weapon" + (f", {hero.pilot} pilot" if hero.pilot else "")
