"""The state of a battle, which is also its saved form."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from adjudge.kit import (
    BadInput,
    Count,
    Form,
    Name,
    Piece,
    Place,
    Positive,
    State,
    Whole,
    Word,
    about,
    between,
    id_of,
)
from adjudge.systems.calidar.battle.scenario import Hits, Level
from adjudge.systems.calidar.designs import MOST_WEAPONS, Figures
from adjudge.systems.calidar.numbers import Force
from adjudge.systems.calidar.rules.host import Scale
from adjudge.systems.calidar.terms import Class, Compass, Drive, Facing, Skill, Turning
from adjudge.systems.calidar.weapons import IF_ANY, IF_GIVEN, Mount

Rowers = Literal["fresh", "racing", "straining", "spent"]
"""Rowers who are straining have tried for ramming speed in this round, and failed."""
Heel = Literal["even", "tipped", "rolled", "held"]
"""A ship on an even keel may tip or roll. One that has failed to, or has fired, is held as she is."""


@dataclass(slots=True, kw_only=True)
class Move(Form):
    """A piece's move so far, or its last."""

    spent: Annotated[Count, about("MV used so far")] = 0
    shifted: Annotated[Count, about("Levels climbed or sunk so far")] = 0
    tight_turns: Count = 0
    new_point: Annotated[bool, about("It has changed its point of sail, which costs MV")] = False
    turns: Count = 0
    rise: Annotated[Whole, about("Levels gained in all")] = 0
    trail: Annotated[list[Place], about("The hexes that it has flown through")] = field(default_factory=list)

    @property
    def flown(self) -> int:
        return len(self.trail) - 1 if self.trail else 0

    @property
    def begun(self) -> bool:
        return self.spent > 0 or self.shifted > 0


@dataclass(slots=True, kw_only=True)
class Craft(Piece, Figures):
    """A ship, a monster or a hero. With hit points or an armor class, its SR or AR follows from those."""

    class_: Annotated[Word[Class], about("From A, the nimblest, to D")]
    drive: Annotated[Word[Drive], about("What moves it")]
    ar: Annotated[Whole, about("Armor rating")]
    facing: Word[Facing]
    level: Annotated[Level, about("Altitude, in levels of about 100 ft")]
    sr: Annotated[Count, about("Structure rating left. At 0 it falls")]
    full_sr: Annotated[Positive, about("Structure rating when undamaged")]
    weapons: dict[Name, Mount]
    reloading: Annotated[dict[Name, Count], about("For each weapon, the rounds until it is ready")] = field(
        default_factory=dict
    )
    speed: Annotated[Whole, between(-1000, 1000), about("Hexes of its last move; negative if blown back")] = 0
    run: Annotated[Count, about("Hexes flown since it last turned")] = 0
    turning: Annotated[Word[Turning], about("A turn with no forward hex since, which sways a ship")] = "none"
    heel: Annotated[Word[Heel], about("Held: she has fired or failed, and cannot tip or roll")] = "even"
    swaying: Annotated[bool, about("She has tried to tip or roll in this round")] = False
    reefed: Annotated[bool, about("Slower, and safer in a storm")] = False
    furled: Annotated[bool, about("She lies still until she sets sail")] = False
    powering: Annotated[bool, about("It is powering through, and will check its stamina")] = False
    winded: Annotated[bool, about("It must land or glide in its next move")] = False
    lying_low: Annotated[bool, about("Hidden, cloud or no cloud, until it attacks or is revealed")] = False
    spotted_by: Annotated[list[Name], about("The sides that see it through dense cloud in this round")] = (
        field(default_factory=list)
    )
    initiative: Annotated[Whole, about("This round's roll. The lowest acts first")] = 0
    move: Move = field(default_factory=Move)
    hits: Annotated[Hits | None, IF_GIVEN] = None
    rowers: Annotated[Word[Rowers] | None, about("Spent: in the round after ramming speed"), IF_GIVEN] = None
    hp: Annotated[Count | None, about("Hit points left. At 0 it falls"), IF_GIVEN] = None
    full_hp: Annotated[Positive | None, about("Hit points when unhurt"), IF_GIVEN] = None
    remainder: Annotated[
        Count, about("Damage that did not yet make a whole point, in parts of one"), IF_ANY
    ] = 0
    made: Annotated[dict[Name, Count], about("The attacks of its routine so far in this turn"), IF_ANY] = (
        field(default_factory=dict)
    )
    drained: Annotated[
        dict[Name, Count], about("Weapons that must recharge, with the round of the last try"), IF_ANY
    ] = field(default_factory=dict)
    used: Annotated[dict[Name, Count], about("Weapons with few uses, and how many are gone"), IF_ANY] = field(
        default_factory=dict
    )

    @property
    def command(self) -> Skill:
        """Its commander's skill, which counts as average until it is rolled for."""
        return "average" if self.commander == "unknown" else self.commander

    @property
    def scale(self) -> Scale:
        """What the damage that it takes is counted in."""
        return "SR" if self.hp is None else "hp"

    def check(self) -> None:
        Figures.check(self)
        if len(self.weapons) > MOST_WEAPONS or any(key != id_of(key) for key in self.weapons):
            raise BadInput(f"must be at most {MOST_WEAPONS}, with keys such as port-ballista", "weapons")
        self.check_weapons(self.weapons)


@dataclass(slots=True, kw_only=True)
class DeckFight(Form):
    """A boarding with heroes, while it is being fought."""

    boarder: str
    defender: str
    turns: Annotated[list[str], about("The ships that are still to strike, the present one first")]
    wounds: Annotated[dict[str, Count], about("By ship: the damage on her foremost marine")] = field(
        default_factory=dict
    )

    def foe_of(self, ship: str) -> str:
        return self.defender if ship == self.boarder else self.boarder


@dataclass(slots=True, kw_only=True)
class Fight(State[Craft]):
    """The state of a Calidar battle."""

    pieces: dict[str, Craft]
    wind: Annotated[Force, about("0 is calm, 2 moderate and 5 a gale")]
    wind_from: Annotated[Compass, about("Where it blows from")]
    sun: Annotated[Compass | None, about("Where the sun is")] = None
    night: bool = False
    deck: Annotated[DeckFight | None, IF_GIVEN] = None

    def standing(self) -> list[Craft]:
        """The ships and monsters that are still in the fight."""
        return [piece for piece in self.pieces.values() if not (piece.out or piece.aboard)]

    def enemies(self, piece: Craft) -> list[Craft]:
        """The other sides' ships and monsters that are still in the fight."""
        side = piece.side
        return [each for each in self.pieces.values() if each.side != side and not (each.out or each.aboard)]

    def heroes(self, carrier: Craft) -> list[Craft]:
        """Those aboard a piece who are still in the fight."""
        key = carrier.id
        return [each for each in self.pieces.values() if each.aboard == key and not each.out]

    def hero_at(self, carrier: Craft, station: str) -> Craft | None:
        for each in self.pieces.values():
            if each.station == station and each.aboard == carrier.id and not each.out:
                return each
        return None


VALUE_NAMES = {
    "ac": "AC",
    "ar": "AR",
    "class_": "class",
    "doubled": "doubled MV",
    "full_hp": "full hit points",
    "full_sr": "undamaged SR",
    "hp": "hit points",
    "hp_left": "hit points left",
    "long": "long range",
    "medium": "medium range",
    "minimum": "minimum range",
    "mv": "MV",
    "new_point": "new point of sail",
    "pilot": "pilot's skill",
    "powering": "powering through",
    "run": "straight run",
    "shifted": "levels changed",
    "short": "short range",
    "speed": "last speed",
    "spent": "MV spent",
    "sr": "SR",
    "sr_left": "SR left",
    "swaying": "sway from tipping",
    "thac0": "THAC0",
    "turning": "sway from turning",
    "wind": "wind's strength",
    "wind_from": "wind's direction",
}
