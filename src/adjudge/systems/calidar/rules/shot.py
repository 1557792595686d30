"""The situation of one shot."""

from dataclasses import dataclass, field
from typing import Annotated

from adjudge.kit import (
    BadInput,
    Count,
    Form,
    Many,
    Modifier,
    Place,
    Positive,
    Whole,
    Word,
    about,
    named,
    typed_as,
)
from adjudge.systems.calidar.rules.save import check_save
from adjudge.systems.calidar.terms import (
    Bearings,
    Bulk,
    Class,
    Clouds,
    Compass,
    Crew,
    Facing,
    Host,
    Kind,
    Method,
    Part,
    Skill,
    Sway,
)
from adjudge.systems.calidar.weapons import AS_PRINTED, Saves, Weapon, check_skill

Level = Annotated[Whole, about("Altitude, in levels of about 100 ft")]
Cloudiness = Annotated[Many[Word[Clouds]], typed_as(lambda given: given, also=Clouds)]


@dataclass(slots=True, kw_only=True)
class Party(Form):
    kind: Word[Kind] = "skyship"
    mv: Annotated[Whole, about("Hexes moved in the last movement phase; negative if blown back")] = 0
    level: Level = 0
    at: Annotated[Place | None, about("On a map: column and row")] = None
    facing: Annotated[Word[Facing] | None, about("On a map")] = None
    hp: Annotated[Positive | None, AS_PRINTED, about("A creature's undamaged hit points, in place of SR")] = (
        None
    )


@dataclass(slots=True, kw_only=True)
class Attacker(Party):
    crew: Word[Crew] = "basic"
    commander: Word[Skill] = "average"
    turning: Annotated[
        Word[Sway], about("A turn with no forward hex since; or tipping, if she tipped or rolled")
    ] = "none"
    starfolk_trained: Annotated[bool, about("Starfolk taught the crew their weapons")] = False
    tipped: Annotated[bool, about("The ship is tipped, so side swivels can shoot across her")] = False
    rolled: Annotated[bool, about("In the Vault, the ship has rolled to aim above or below")] = False
    sr: Annotated[Count | None, about("A monster's undamaged structure rating")] = None
    winded: Annotated[bool, about("The monster failed its stamina check")] = False
    attack_bonus: Annotated[Whole, about("For methods 1 and 2 in a d20 game")] = 0
    thac0: Annotated[Whole | None, about("For methods 1 and 2 in a THAC0 game")] = None
    crew_hits: Annotated[Count, about("Optional chapter: the hits that her crew has taken")] = 0
    hero: Annotated[bool, about("A hero works the ship's weapon, with their own attack roll")] = False


@dataclass(slots=True, kw_only=True)
class Target(Party):
    ar: Annotated[Whole | None, about("Armor rating")] = None
    ac: Annotated[Whole | None, AS_PRINTED, about("Armor class in the host game, in place of AR")] = None
    length: Annotated[Count | None, about("A skyship's, in feet")] = None
    class_: Annotated[Word[Class] | None, about("A monster's")] = None
    spotted: Annotated[bool, about("A lookout has found it in dense cloud")] = False
    size: Annotated[Word[Bulk] | None, about("A creature's, in place of its class")] = None
    hover: Annotated[bool, about("A creature that hovers, or flies by magic")] = False
    saves: Annotated[Saves | None, about("A creature's own, such as {dex: 3}")] = None

    def check(self) -> None:
        if self.ar is None and self.ac is None:
            raise BadInput("is needed, or else `ac`", "ar")
        is_creature = bool(self.hp or self.size or self.ac is not None)
        if self.kind == "skyship" and self.length is None and is_creature:
            self.kind = "monster"
        if self.kind == "skyship" and self.hp:
            raise BadInput("is for a creature, and this is a skyship", "hp")
        if self.kind == "skyship" and self.length is None:
            raise BadInput("is needed for a skyship, in feet", "length")
        if self.kind == "monster" and self.class_ is None and not is_creature:
            raise BadInput("is needed for a monster: A, B, C or D", "class")


@dataclass(slots=True, kw_only=True)
class Sky(Form):
    clouds: Annotated[Cloudiness, about("Storm: either piece is inside one. A list if several apply")] = (
        "none",
    )
    night: bool = False
    vault: Annotated[bool, about("The fight is in the Great Vault")] = False
    sun: Annotated[Compass | None, about("On a map: where the sun is")] = None
    sun_in_arc: Annotated[bool, about("With no map: the sun is in the field of fire")] = False


@dataclass(slots=True, kw_only=True)
class Other(Form):
    at: Place
    level: Level = 0
    length: Annotated[Count, about("In feet")]


@dataclass(slots=True, kw_only=True)
class Shot(Form):
    attacker: Attacker = field(default_factory=Attacker)
    weapon: Annotated[Weapon, named("weapons")]
    target: Target
    distance: Annotated[Count | None, about("With no map: in hexes")] = None
    bearings: Annotated[Word[Bearings] | None, about("With no map: how the courses lie; else different")] = (
        None
    )
    sky: Sky = field(default_factory=Sky)
    others: Annotated[Many[Other], about("On a map: skyships that may be in the way")] = ()
    method: Annotated[Word[Method], about("1 and 2 use the host game's d20; 3, percentile dice")] = 3
    host: Annotated[Word[Host], about("The kind of host game, for methods 1 and 2")] = "d20"
    modifiers: Annotated[Many[Modifier], about("The referee's own, in percentage points")] = ()
    aim: Annotated[Word[Part] | None, about("Optional chapter: the part of a ship that is aimed at")] = None
    altitude: Annotated[bool, about("Optional chapter: height gains or loses range")] = False
    advantage: Annotated[bool, about("The better of two dice counts")] = False
    disadvantage: Annotated[bool, about("The worse of two dice counts")] = False

    def check(self) -> None:
        attacker, weapon = self.attacker, self.weapon
        if attacker.kind == "skyship" and (attacker.hp or weapon.in_feet):
            attacker.kind = "monster"
        self._check_map()
        if attacker.rolled and not self.sky.vault:
            raise BadInput("a ship can roll only in the Great Vault (sky.vault)", "attacker", "rolled")
        if self.aim and self.target.kind != "skyship":
            raise BadInput("only a skyship has parts to aim at", "aim")
        weapon.check_host(self.host, "weapon")
        if weapon.in_feet and weapon.attack_bonus is None and weapon.thac0 is None:
            check_skill(bool(attacker.attack_bonus), attacker.thac0 is not None, self.host, "attacker")
        if weapon.save:
            check_save(weapon.save, self.host, "weapon", "save")

    def _check_map(self) -> None:
        places: dict[tuple[str, ...], object] = {
            (who, key): getattr(getattr(self, who), key)
            for who in ("attacker", "target")
            for key in ("at", "facing")
        }
        if self.distance is not None:
            for path, given in {**places, ("sky", "sun"): self.sky.sun, ("others",): self.others}.items():
                if given:
                    raise BadInput("belongs to a map, and does not go with a stated distance", *path)
            return
        if not any(places.values()):
            raise BadInput("is needed, unless both pieces have `at` and `facing`", "distance")
        for path, given in places.items():
            if given is None:
                raise BadInput("is needed: on a map, both pieces have `at` and `facing`", *path)
        for stated, given in {
            ("bearings",): self.bearings,
            ("sky", "sun_in_arc"): self.sky.sun_in_arc,
        }.items():
            if given:
                raise BadInput("comes from the map, so it cannot be stated too", *stated)
