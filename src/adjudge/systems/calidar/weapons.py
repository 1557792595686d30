"""A weapon's figures: a siege engine's in hexes and SR, or a creature's as its own game gives them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, Self
from weakref import WeakValueDictionary

from pydantic import Field, model_validator

from adjudge.kit import BadInput, Count, Form, Name, Notation, Whole, Word, about, between, id_of, typed_as
from adjudge.systems.calidar.terms import Arc, Crew, Host, Kind

MOST_RANGE = 60
MOST_FEET = 6000
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_OLD_SAVES = {
    **dict.fromkeys(
        ("dragon-breath", "breath-weapon", "breath-weapons", "breath-attack", "breath-attacks"), "breath"
    ),
    "death-ray": "death",
    "paralyzation": "paralysis",
    "spell": "spells",
    "wand": "wands",
    "magic-wands": "wands",
}
_IN_USE: WeakValueDictionary[tuple[Any, ...], Any] = WeakValueDictionary()

IF_GIVEN = Field(exclude_if=lambda value: value is None)
"""For `Annotated`: a figure that most pieces lack stays out of their saved state."""
IF_ANY = Field(exclude_if=lambda value: not value)


def save_name(given: object) -> str:
    """Reduce a save's name to one spelling: "Dexterity" is `dex`."""
    name = id_of(str(given))
    return name[:3] if name in _ABILITIES else _OLD_SAVES.get(name, name)


def read_save(text: str) -> tuple[str, int | None]:
    """Split a save such as `dex 17` into its name and the number to reach, if it has one."""
    name, _, needs = text.partition(" ")
    return name, int(needs) if needs else None


def tidy_save(given: object) -> str:
    words = re.findall(r"[^\W_]+", str(given).lower())
    numbers = [word for word in words if word.isdecimal()]
    name = " ".join(word for word in words if word not in (*numbers, "dc", "save", "vs"))
    if not name or len(name) > 40 or numbers[1:] or len("".join(numbers)) > 2 or re.search(r"\d", name):
        raise BadInput("must name a save, such as `dex 17` in a d20 game or `breath` in a THAC0 game")
    return " ".join([save_name(name), *numbers])


def check_skill(has_bonus: bool, has_thac0: bool, host: Host, *path: str | int) -> None:
    """Refuse a creature whose only skill is the other kind of game's, since no roll would read it."""
    if host == "d20" and has_thac0 and not has_bonus:
        raise BadInput(
            "does not count in a d20 game: set `host: thac0`, or give `attack_bonus`", *path, "thac0"
        )
    if host == "thac0" and has_bonus and not has_thac0:
        why = "does not count in a THAC0 game: set `host: d20`, or give `thac0`"
        raise BadInput(why, *path, "attack_bonus")


def _without(ending: str) -> Any:
    """For `Annotated`: take a number that is typed with this after it."""
    pattern = re.compile(rf"\s*([-−]?\d+)\s*(?:{ending})\s*")
    return typed_as(
        lambda given: found[1] if isinstance(given, str) and (found := pattern.fullmatch(given)) else given
    )


Save = Annotated[str, typed_as(tidy_save)]
Saves = dict[Annotated[Name, typed_as(save_name)], Whole]
AS_PRINTED = _without(r"\(.*\)")
"""For `Annotated`: a figure as a stat block prints it, such as `178 (17d10 + 85)`."""
IN_FEET = _without(r"ft\.?|feet|['’]")
Feet = Annotated[Whole, between(0, MOST_FEET), IN_FEET]
_Recharge = Annotated[Whole, between(2, 6), _without(r"[-–]\s*6|\+")]


class Shared(Form):
    """Base of figures that are interned: equal ones are one object, so the caches that they key are quick."""

    __slots__ = ("__weakref__",)

    @model_validator(mode="after")
    def shared(self) -> Self:
        figures = (type(self), *[getattr(self, each.name) for each in fields(self)])
        return _IN_USE.setdefault(figures, self)  # type: ignore[no-any-return]


@dataclass(slots=True, frozen=True, kw_only=True, eq=False)
class Weapon(Shared):
    type: Annotated[Name | None, about("A name from the weapons table")] = None
    short: Annotated[Count | None, about("The last hex of short range"), IF_GIVEN] = None
    medium: Annotated[Count | None, about("The last hex of medium range"), IF_GIVEN] = None
    long: Annotated[Count | None, about("The last hex of long range"), IF_GIVEN] = None
    minimum: Annotated[Count, about("It cannot shoot at anything nearer")] = 0
    damage: Annotated[Notation, about("Dice, such as 2d6")]
    trajectory: Word[Literal["direct", "parabolic"]] = "direct"
    arc: Annotated[Word[Arc], about("Front and rear span 180°; the others, 60°")] = "bow"
    swivel: Annotated[bool, about("It covers its half of the ship")] = False
    halved_at_range: Annotated[bool, about("Half damage beyond short range")] = False
    salvaged_starfolk: Annotated[bool, about("Alien technology, and hard to work")] = False
    aiming_device: Annotated[bool, about("Extreme range is an ordinary shot")] = False
    reload: Annotated[Count, about("In a battle, the rounds that it misses after a shot")] = 0
    name: Annotated[Name | None, about("What orders and the log call it")] = None
    attack_bonus: Annotated[Whole | None, about("With this weapon, in place of the piece's")] = None
    thac0: Annotated[Whole | None, about("With this weapon, in place of the piece's")] = None
    range: Annotated[Feet | None, about("A creature's bow or spell, in feet"), IF_GIVEN] = None
    long_range: Annotated[Feet | None, about("In feet: so far, at a disadvantage"), IF_GIVEN] = None
    cone: Annotated[Feet | None, about("A breath's length, in feet"), IF_GIVEN] = None
    line: Annotated[Feet | None, about("A bolt's length, in feet"), IF_GIVEN] = None
    burst: Annotated[Feet | None, about("A radius round the target, in feet"), IF_GIVEN] = None
    save: Annotated[Save | None, about("In place of a roll to hit: dex 17, or breath"), IF_GIVEN] = None
    extra: Annotated[
        Notation | None, about("After a hit: more dice, which the save is against"), IF_GIVEN
    ] = None
    saved: Annotated[
        Word[Literal["half", "none"]] | None, about("The damage left after a save; else half"), IF_GIVEN
    ] = None
    recharge: Annotated[
        _Recharge | None,
        about("Once used, it is back on this or more on a d6"),
        IF_GIVEN,
    ] = None
    uses: Annotated[
        Annotated[Whole, between(1, 100)] | None, about("How often it can be used in a battle"), IF_GIVEN
    ] = None

    @property
    def in_feet(self) -> bool:
        """Whether it is a weapon of the host game, which has no ranges in hexes."""
        return self.long is None

    @property
    def needs_no_hit(self) -> bool:
        """Whether a save takes the place of its roll to hit, as with a breath."""
        return self.save is not None and self.extra is None

    def check(self) -> None:
        areas = [key for key in ("cone", "line", "burst") if getattr(self, key) is not None]
        if (self.short, self.medium, self.long) != (None, None, None):
            self._check_hexes(areas)
        if areas[1:]:
            raise BadInput(f"does not go with {areas[0]}: an area has one shape", areas[1])
        if (areas or self.saved or self.extra) and not self.save:
            raise BadInput("is needed, such as `dex 17` in a d20 game or `breath` in a THAC0 game", "save")
        if areas and self.extra:
            raise BadInput(f"follows a roll to hit, and a {areas[0]} has none", "extra")
        if self.range is not None and areas and self.burst is None:
            raise BadInput(f"does not go with {areas[0]}, which is its reach", "range")
        if self.long_range is not None and (self.range is None or self.long_range < self.range):
            raise BadInput("needs a `range` that is no longer", "long_range")

    def check_host(self, host: Host, *path: str | int) -> None:
        if self.in_feet:
            check_skill(self.attack_bonus is not None, self.thac0 is not None, host, *path)

    def _check_hexes(self, areas: list[str]) -> None:
        for key in (*areas, "range"):
            if getattr(self, key) is not None:
                raise BadInput("is in feet, and does not go with ranges in hexes", key)
        last, before = 0, ""
        for band in ("short", "medium", "long"):
            if (hexes := getattr(self, band)) is None:
                raise BadInput("is needed, and missing", band)
            if hexes < last:
                raise BadInput(f"must be at least the {before} range, {last}", band)
            last, before = hexes, band


@dataclass(slots=True, frozen=True, kw_only=True, eq=False)
class Mount(Weapon):
    """A weapon that a piece carries."""

    crew: Annotated[Word[Crew] | None, about("The skill of whoever works it, in place of the crew's")] = None

    def check(self) -> None:
        Weapon.check(self)
        if (self.long or 0) > MOST_RANGE:
            raise BadInput(f"must be at most {MOST_RANGE} hexes in a battle", "long")


def armament(kind: Kind, mounts: Iterable[Mount]) -> dict[str, Mount]:
    """Give each of a piece's weapons the key that orders, routines and stations know it by."""
    weapons: dict[str, Mount] = {}
    for mount in mounts:
        row = mount.type or "weapon"
        name = mount.name or (f"{mount.arc} {row}" if kind == "skyship" else row)
        key = first = id_of(name[:60]) or "weapon"
        number = 1
        while key in weapons:
            number += 1
            key = f"{first}-{number}"
        weapons[key] = mount
    return weapons
