"""Between the host game's figures and Calidar's: armor, hit points, size, reach and damage."""

from functools import lru_cache
from typing import Literal, NamedTuple

from adjudge.kit import Cited, Working
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import Bulk, Class, Host, nearest
from adjudge.systems.calidar.weapons import Weapon

Scale = Literal["SR", "hp"]
"""What damage is counted in."""


class Ranges(NamedTuple):
    """The last hex of each band. A creature's weapon is at a disadvantage past `medium`."""

    short: int
    medium: int
    long: int


def ranges_of(weapon: Weapon, numbers: Numbers) -> Ranges:
    return _ranges(weapon, numbers.creatures.hex_feet)


@lru_cache(4096)
def _ranges(weapon: Weapon, hex_feet: int) -> Ranges:
    if weapon.long is not None:
        return Ranges(weapon.short or 0, weapon.medium or 0, weapon.long)
    normal = weapon.range or weapon.cone or weapon.line or 0
    near, far = (max(-(-feet // hex_feet), 1) for feet in (normal, weapon.long_range or normal))
    return Ranges(near, near, far)


def ar_of(ac: int, host: Host, numbers: Numbers) -> int:
    row = numbers.hosts[host]
    better = 1 if row.best >= row.worst else -1
    return nearest(100 * better * (ac - row.worst), abs(row.best - row.worst) or 1)


def sr_of(hp: int, host: Host, numbers: Numbers) -> int:
    """Anything that lives has some SR."""
    return max(nearest(100 * hp, numbers.hosts[host].life), 1) if hp else 0


def class_of(size: Bulk | None, by_magic: bool, numbers: Numbers) -> Class:
    return "A" if by_magic else numbers.sizes[size or "medium"]


def scale_of(weapon: Weapon, has_hp: bool) -> Scale:
    """Say what a weapon's damage is counted in. A row of the weapons table keeps its SR, whoever has it."""
    return "hp" if weapon.in_feet or (has_hp and weapon.type is None) else "SR"


def rate(dealt: Scale, taken: Scale, host: Host, numbers: Numbers) -> tuple[int, int]:
    """What damage is multiplied by, and then divided by, on its way from one scale to another."""
    life = numbers.hosts[host].life
    return (1, 1) if dealt == taken else (100, life) if dealt == "hp" else (life, 100)


def note_crossing(dealt: Scale, taken: Scale, host: Host, working: Working) -> None:
    if dealt != taken:
        life: Cited = working.read("hosts", host, "life")
        working.note("Damage in {} becomes {}, at {} hp to 100 SR", dealt, taken, life, mark="reading")
