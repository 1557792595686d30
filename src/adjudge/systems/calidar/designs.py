"""The figures of a ship, a monster or a hero, as tables and scenarios give them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from adjudge.kit import (
    BadInput,
    Count,
    Form,
    Many,
    Name,
    Positive,
    Whole,
    Word,
    about,
    between,
    match,
    named,
    unknown,
)
from adjudge.systems.calidar.terms import Build, Bulk, Class, Crew, Drive, Host, Kind, Skill
from adjudge.systems.calidar.weapons import (
    AS_PRINTED,
    IF_ANY,
    IF_GIVEN,
    IN_FEET,
    Mount,
    Saves,
    Shared,
    armament,
)

MOST_MV = 20
MOST_WEAPONS = 40
UNSKILLED = 20  # THAC0
Speed = Annotated[Whole, between(0, MOST_MV)]
Routine = dict[Name, Annotated[Whole, between(1, 20)]]
_Drawing = Literal[
    "sailing-ship", "galley", "airship", "dragon", "beast", "spirit", "archer", "soldier", "rider", "noble",
]  # fmt: skip
_DRIVES = {
    "skyship": ("sails", "oars", "magic"),
    "monster": ("wings", "magic", "wind-rider"),
    "hero": ("carried",),
}


@dataclass(slots=True, frozen=True, eq=False)
class Sails(Shared):
    """A sailing ship's MV in a moderate wind, by point of sail."""

    close: Annotated[Speed, about("With the wind 60° off the bow")]
    beam: Annotated[Speed, about("With the wind 90° off the bow")]
    broad: Annotated[Speed, about("With the wind 120° off the bow")]
    running: Annotated[Speed, about("With the wind 150° or 180° off the bow")]


@dataclass(kw_only=True)
class Figures(Form):
    """What a ship, a monster or a hero is, before a battle and during it."""

    kind: Word[Kind] = "skyship"
    class_: Annotated[Word[Class] | None, about("From A, the nimblest, to D")] = None
    drive: Annotated[Word[Drive] | None, about("What moves it")] = None
    mv: Annotated[Speed, about("Innate MV, for anything but sails")] = 0
    sails: Annotated[Sails | None, about("MV in a moderate wind, by point of sail")] = None
    doubled: Annotated[bool, about("A spell doubles a monster's innate MV")] = False
    own_wind: Annotated[bool, about("A wind-rider makes a wind of its own")] = False
    stamina: Annotated[Count | None, about("A winged monster's, in percent")] = None
    length: Annotated[Positive | None, about("A ship's, in feet")] = None
    ar: Annotated[Whole | None, about("Armor rating; or give ac")] = None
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
    thac0: Annotated[Whole, about("For methods 1 and 2 in a THAC0 game")] = UNSKILLED
    symbol: Annotated[
        Word[_Drawing] | None,
        about("How the map draws it"),
    ] = None

    ac: Annotated[
        Whole | None, AS_PRINTED, about("Armor class in the host game, in place of AR"), IF_GIVEN
    ] = None
    saves: Annotated[
        Saves | None,
        about("Bonuses such as {dex: 3}; in a THAC0 game, numbers such as {breath: 13}"),
        IF_GIVEN,
    ] = None
    routines: Annotated[
        Many[Routine], about("It uses one in a turn, such as {bite: 1, claw: 2}"), IF_ANY
    ] = ()

    def check(self) -> None:
        if self.drive not in (drives := _DRIVES[self.kind]):
            raise BadInput(f"must be one of {', '.join(drives)} for a {self.kind}", "drive")
        if self.own_wind and self.drive != "wind-rider":
            raise BadInput("is only for a wind-rider, such as a jinn", "own_wind")
        if self.kind == "skyship" and self.length is None:
            raise BadInput("is needed for a skyship, in feet", "length")
        if self.drive == "sails" and self.sails is None:
            raise BadInput("is needed, such as {close: 2, beam: 4, broad: 5, running: 4}", "sails")

    def check_weapons(self, weapons: Mapping[str, Mount]) -> None:
        """Check that these weapons suit it, and spell their names in its routines as their keys."""
        if self.kind == "skyship" and self.routines:
            raise BadInput("are for a creature: a ship may fire every weapon", "routines")
        for number, (key, mount) in enumerate(weapons.items()):
            if self.kind == "skyship" and mount.in_feet:
                raise BadInput(f"is needed for a ship's {key}, in hexes", "weapons", number, "short")
        routines = []
        for number, routine in enumerate(self.routines):
            if not routine:
                raise BadInput(
                    "needs a weapon and how often it is used, such as {claw: 2}", "routines", number
                )
            for name in routine:
                if match(name, weapons) is None:
                    raise BadInput(unknown(name, weapons, "weapon"), "routines", number)
            routines.append({match(name, weapons) or name: times for name, times in routine.items()})
        self.routines = tuple(routines)


@dataclass(kw_only=True)
class Design(Figures):
    """A row of the roster."""

    sr: Annotated[Positive | None, about("Structure rating. A ship's can follow from her length")] = None
    hp: Annotated[Positive | None, AS_PRINTED, about("A creature's hit points, in place of SR")] = None
    feet: Annotated[Count | None, IN_FEET, about("Its flying speed in the host game, in place of MV")] = None
    size: Annotated[Word[Bulk] | None, about("A creature's, in place of its class")] = None
    hover: Annotated[bool, about("A creature that hovers, or flies by magic")] = False
    host: Annotated[Word[Host] | None, about("The kind of game that its figures are for")] = None
    build: Annotated[Word[Build], about("Changes the SR that follows from a ship's length")] = "plain"
    weapons: Many[Annotated[Mount, named("weapons")]] = ()

    def check(self) -> None:
        if self.kind == "skyship" and self.length is None and (self.hp or self.size):
            self.kind = "monster"
        if self.kind == "skyship":
            self._check_ship()
        else:
            self._check_creature()
        if self.ar is None and self.ac is None:
            raise BadInput("is needed, or else `ac`", "ar")
        Figures.check(self)
        if len(self.weapons) > MOST_WEAPONS:
            raise BadInput(f"must list at most {MOST_WEAPONS}", "weapons")
        self.check_weapons(armament(self.kind, self.weapons))

    def _check_ship(self) -> None:
        for key, given in (("class", self.class_), ("drive", self.drive)):
            if given is None:
                raise BadInput("is needed, and missing", key)
        for key in ("hp", "size", "hover", "saves"):
            if getattr(self, key):
                raise BadInput("is for a creature, and this is a skyship", key)

    def _check_creature(self) -> None:
        if self.kind == "hero":
            self.drive, self.class_ = "carried", "A"
        elif self.hover and self.drive != "wind-rider":
            self.drive = "magic"
        self.drive = self.drive or "wings"
        if not (self.class_ or self.size or self.drive != "wings"):
            raise BadInput("is needed, or else its `size`, such as large", "class")
        if self.sr is None and self.hp is None:
            raise BadInput("is needed for a monster, or else `hp`", "sr")


@dataclass(kw_only=True)
class HeroDesign(Design):
    """A row of the roster of those who go aboard: heroes, and creatures that cannot fly."""

    kind: Word[Kind] = "hero"

    def check(self) -> None:
        # A monster's row serves too, for a raider on a deck.
        self.kind, self.own_wind = "hero", False
        if self.ac is None and self.ar is None:
            raise BadInput("is needed, and missing", "ac")
        if self.hp is None:
            raise BadInput("is needed, and missing", "hp")
        Design.check(self)
