"""A creature as its own game describes it, whichever layout it was read from."""

from dataclasses import dataclass, field
from typing import Literal

from adjudge.kit import id_of
from adjudge.systems.calidar.terms import Host

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
OLD_SAVES = ("death", "wands", "paralysis", "breath", "spells")
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")

Routine = dict[str, int]
"""How often each attack, by its id, is made in one turn."""


@dataclass
class Save:
    """A saving throw against `damage`. The old-school kinds have no `dc`."""

    kind: str
    dc: int | None
    damage: str
    halves: bool = True


@dataclass
class Attack:
    """A roll to hit for `damage`, a `save`, or a hit that a save follows. Distances are in feet."""

    name: str
    damage: str | None = None
    bonus: int | None = None
    save: Save | None = None
    is_melee: bool = True
    range: int | None = None
    long_range: int | None = None
    area: tuple[Literal["cone", "line", "radius"], int] | None = None
    recharge: int | None = None
    uses: int | None = None
    thac0: int | None = None

    @property
    def id(self) -> str:
        return id_of(self.name)


@dataclass
class Creature:
    """`feet` is its flying speed. `assumed` tells of each figure that the text did not give outright."""

    name: str
    host: Host = "d20"
    ac: int | None = None
    hp: int | None = None
    feet: int | None = None
    has_speed: bool = True
    hovers: bool = False
    size: str | None = None
    is_dragon: bool = False
    attack_bonus: int | None = None
    thac0: int | None = None
    saves: dict[str, int] = field(default_factory=dict)
    attacks: list[Attack] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    is_hero: bool = False
    line: int | None = None

    def arm(self, attack: Attack) -> Attack:
        """Add an attack. A second one of the same name is numbered, so that a routine can tell them apart."""
        taken, name, number = {each.id for each in self.attacks}, attack.name, 1
        while attack.id in taken:
            number += 1
            attack.name = f"{name} {number}"
        self.attacks.append(attack)
        return attack

    def follow(self, routines: list[Routine]) -> None:
        """Take these routines, and one for each attack that is in none of them."""
        alone = [{each.id: 1} for each in self.attacks if not any(each.id in used for used in routines)]
        distinct = {frozenset(each.items()): each for each in [*routines, *alone] if each}
        has_several = any(sum(each.values()) > 1 for each in routines)
        self.routines = list(distinct.values()) if has_several else []

    def leave_out(self, heading: str, names: list[str]) -> None:
        if names:
            self.left_out.append(f"{heading}: {', '.join(names)}")
