"""The figures of a weapon, a ship or a monster, as tables, situations and scenarios give them."""

from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, Self
from weakref import WeakValueDictionary

from pydantic import model_validator

from adjudge.kit import (
    BadInput,
    Count,
    Form,
    Many,
    Name,
    Notation,
    Positive,
    Whole,
    Word,
    about,
    between,
    named,
)
from adjudge.systems.calidar.terms import Arc, Build, Class, Crew, Drive, Kind, Skill

MOST_MV = 20
MOST_RANGE = 60
MOST_WEAPONS = 40
Speed = Annotated[Whole, between(0, MOST_MV)]
# What only the optional chapters use stays out of the saved state of a battle that has none.

_IN_USE: WeakValueDictionary[tuple[Any, ...], Any] = WeakValueDictionary()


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
    short: Annotated[Count, about("The last hex of short range")]
    medium: Annotated[Count, about("The last hex of medium range")]
    long: Annotated[Count, about("The last hex of long range")]
    minimum: Annotated[Count, about("It cannot shoot at anything nearer")] = 0
    damage: Annotated[Notation, about("Dice, such as 2d6")]
    trajectory: Word[Literal["direct", "parabolic"]] = "direct"
    arc: Annotated[Word[Arc], about("Front and rear span 180°; the others, 60°")] = "bow"
    swivel: Annotated[bool, about("It covers its half of the ship")] = False
    halved_at_range: Annotated[bool, about("Half damage beyond short range")] = False
    salvaged_starfolk: Annotated[bool, about("Alien technology, and hard to work")] = False
    aiming_device: Annotated[bool, about("Extreme range is an ordinary shot")] = False
    reload: Annotated[Count, about("In a battle, the rounds that it misses after a shot")] = 0

    def check(self) -> None:
        if self.medium < self.short:
            raise BadInput(f"must be at least the short range, {self.short}", "medium")
        if self.long < self.medium:
            raise BadInput(f"must be at least the medium range, {self.medium}", "long")


@dataclass(slots=True, frozen=True, kw_only=True, eq=False)
class Mount(Weapon):
    """A weapon that a piece carries."""

    name: Annotated[Name | None, about("What orders and the log call it")] = None
    crew: Annotated[Word[Crew] | None, about("The skill of whoever works it, in place of the crew's")] = None
    attack_bonus: Annotated[Whole | None, about("Of whoever works it, in place of the piece's")] = None
    thac0: Annotated[Whole | None, about("Of whoever works it, in place of the piece's")] = None

    def check(self) -> None:
        Weapon.check(self)
        if self.long > MOST_RANGE:
            raise BadInput(f"must be at most {MOST_RANGE} hexes in a battle", "long")


@dataclass(slots=True, frozen=True, eq=False)
class Sails(Shared):
    """A sailing ship's MV in a moderate wind, by point of sail."""

    close: Annotated[Speed, about("With the wind 60° off the bow")]
    beam: Annotated[Speed, about("With the wind 90° off the bow")]
    broad: Annotated[Speed, about("With the wind 120° off the bow")]
    running: Annotated[Speed, about("With the wind 150° or 180° off the bow")]


@dataclass(kw_only=True)
class Figures(Form):
    """What a ship or monster is, before a battle and during it."""

    kind: Word[Kind] = "skyship"
    class_: Annotated[Word[Class], about("From A, the nimblest, to D")]
    drive: Annotated[Word[Drive], about("What moves it")]
    mv: Annotated[Speed, about("Innate MV, for anything but sails")] = 0
    sails: Annotated[Sails | None, about("MV in a moderate wind, by point of sail")] = None
    doubled: Annotated[bool, about("A spell doubles a monster's innate MV")] = False
    own_wind: Annotated[bool, about("A wind-rider makes a wind of its own")] = False
    stamina: Annotated[Count | None, about("A winged monster's, in percent")] = None
    length: Annotated[Positive | None, about("A ship's, in feet")] = None
    ar: Annotated[Whole, about("Armor rating. In a d20 game, 5 for each point of AC over 10")]
    defense: Annotated[Count | None, about("Its percent chance to save; else by its AR")] = None
    crew: Word[Crew] = "basic"
    pilot: Annotated[
        Word[Crew] | None, about("The skill of whoever has the helm, in place of the crew's")
    ] = None
    commander: Annotated[Word[Literal[Skill, "unknown"]], about("An unknown one is rolled for")] = "average"
    starfolk_trained: Annotated[bool, about("Starfolk taught the crew their weapons")] = False
    marines: Annotated[Count, about("Boarding parties")] = 0
    ram: Annotated[bool, about("A ship with a ram takes less harm from ramming")] = False
    attack_bonus: Annotated[Whole, about("For methods 1 and 2 in a d20 game")] = 0
    thac0: Annotated[Whole, about("For methods 1 and 2 in a THAC0 game")] = 20
    symbol: Annotated[
        Word[Literal["sailing-ship", "galley", "airship", "dragon", "beast", "spirit"]] | None,
        about("How the map draws it"),
    ] = None

    def check(self) -> None:
        drives = ("sails", "oars", "magic") if self.kind == "skyship" else ("wings", "magic", "wind-rider")
        if self.drive not in drives:
            raise BadInput(f"must be one of {', '.join(drives)} for a {self.kind}", "drive")
        if self.own_wind and self.drive != "wind-rider":
            raise BadInput("is only for a wind-rider, such as a jinn", "own_wind")
        if self.kind == "skyship" and self.length is None:
            raise BadInput("is needed for a skyship, in feet", "length")
        if self.drive == "sails" and self.sails is None:
            raise BadInput("is needed, such as {close: 2, beam: 4, broad: 5, running: 4}", "sails")


@dataclass(kw_only=True)
class Design(Figures):
    """A row of the roster."""

    sr: Annotated[Positive | None, about("Structure rating. A ship's can follow from her length")] = None
    feet: Annotated[Count | None, about("With speed-in-feet: its host game's speed, in place of mv")] = None
    build: Annotated[Word[Build], about("Changes the SR that follows from a ship's length")] = "plain"
    weapons: Many[Annotated[Mount, named("weapons")]] = ()

    def check(self) -> None:
        Figures.check(self)
        if self.kind == "monster" and self.sr is None:
            raise BadInput("is needed for a monster", "sr")
        if len(self.weapons) > MOST_WEAPONS:
            raise BadInput(f"must list at most {MOST_WEAPONS}", "weapons")
