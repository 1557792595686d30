"""The state of a battle, which is also its saved form."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Literal

from pydantic import Field

from adjudge.kit import (
    BadInput,
    Count,
    Form,
    Listed,
    Name,
    Piece,
    Place,
    Positive,
    State,
    Tables,
    Whole,
    Word,
    about,
    between,
    id_of,
)
from adjudge.systems.calidar.battle.scenario import Hits, Level, Recruit, Skies
from adjudge.systems.calidar.designs import MOST_WEAPONS, Figures, Mount
from adjudge.systems.calidar.numbers import Force, Numbers
from adjudge.systems.calidar.rules.speed import SPEED, Pace
from adjudge.systems.calidar.terms import Compass, Facing, Skill, Turning

# Without its optional chapter the value is not saved, so the referee cannot set it.
_OF_A_CHAPTER = Field(exclude_if=lambda value: value is None)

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
    """A ship or a monster."""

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
    hits: Annotated[Hits | None, _OF_A_CHAPTER] = None
    rowers: Annotated[
        Word[Rowers] | None, about("Spent: in the round after ramming speed"), _OF_A_CHAPTER
    ] = None

    @property
    def command(self) -> Skill:
        """Its commander's skill, which counts as average until it is rolled for."""
        return "average" if self.commander == "unknown" else self.commander

    def check(self) -> None:
        Figures.check(self)
        if len(self.weapons) > MOST_WEAPONS or any(key != id_of(key) for key in self.weapons):
            raise BadInput(f"must be at most {MOST_WEAPONS}, with keys such as port-ballista", "weapons")


@dataclass(slots=True, kw_only=True)
class Fight(State[Craft]):
    """The state of a Calidar battle."""

    pieces: dict[str, Craft]
    wind: Annotated[Force, about("0 is calm, 2 moderate and 5 a gale")]
    wind_from: Annotated[Compass, about("Where it blows from")]
    sun: Annotated[Compass | None, about("Where the sun is")] = None
    night: bool = False

    def standing(self) -> list[Craft]:
        return [piece for piece in self.pieces.values() if not piece.out]


VALUE_NAMES = {
    "ar": "AR",
    "class_": "class",
    "doubled": "doubled MV",
    "full_sr": "undamaged SR",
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
_FIGURES = [each.name for each in fields(Figures)]
DAMAGE_FIELDS = ("sr_left", "hits")
LASTING_FIELDS = (
    *DAMAGE_FIELDS,
    *_FIGURES,
    "sr",
    "weapons",
    "feet",
    "build",
)  # the last two are in MV and SR


def empty_sky(skies: Skies, numbers: Numbers) -> Fight:
    wind = skies.wind
    return Fight(
        pieces={}, wind=wind.force(numbers), wind_from=wind.from_ or "n", sun=skies.sun, night=skies.night
    )


def muster(listed: Listed[Recruit], skies: Skies, tables: Tables[Numbers]) -> Craft:
    """Make a piece from its entry in the scenario. It has already flown far enough to turn."""
    key, name, side, recruit = listed
    numbers = tables.values
    _check_left(recruit, numbers)
    sr = _full_sr(recruit, numbers)
    piece = Craft(
        id=key,
        name=name,
        side=side,
        at=recruit.at,
        facing=recruit.facing,
        level=recruit.level,
        sr=recruit.sr_left or sr,
        full_sr=sr,
        weapons=_armament(recruit),
        run=numbers.classes[recruit.class_].run,
        **{figure: getattr(recruit, figure) for figure in _FIGURES},
    )
    if "damage-location" in skies.chapters and piece.kind == "skyship":
        piece.hits = copy(recruit.hits) or Hits()
    if "ramming-speed" in skies.chapters and piece.drive == "oars":
        piece.rowers = "fresh"
    if "speed-in-feet" in skies.chapters and recruit.feet is not None:
        piece.mv = SPEED(Pace(feet=recruit.feet, host=skies.host), tables).facts["mv"]
    return piece


def lasting_values(saved: Mapping[str, Any]) -> dict[str, Any]:
    """Turn a saved piece back into the figures that a scenario would list."""
    left, full, hits = saved["sr"], saved["full_sr"], saved.get("hits") or {}
    return {name: saved.get(name) for name in LASTING_FIELDS} | {
        "sr": full,
        "sr_left": left if left < full else None,
        "hits": {part: count for part, count in hits.items() if count} or None,
        "weapons": list(saved["weapons"].values()),
    }


def check_damage(skies: Skies, numbers: Numbers) -> None:
    """Refuse a piece that starts with more SR than it has undamaged.

    A ship's SR may follow from the tables, so her scenario's form cannot check what is left of it.
    """
    for index, side in enumerate(skies.sides):
        for number, recruit in enumerate(side.pieces):
            _check_left(recruit, numbers, "sides", index, "pieces", number)
        for number, arrival in enumerate(side.arrivals):
            _check_left(arrival.piece, numbers, "sides", index, "arrivals", number, "piece")


def _check_left(recruit: Recruit, numbers: Numbers, *path: str | int) -> None:
    if recruit.sr_left and recruit.sr_left > (full := _full_sr(recruit, numbers)):
        raise BadInput(f"must be at most its undamaged SR, {full}", *path, "sr_left")


def _full_sr(recruit: Recruit, numbers: Numbers) -> int:
    return recruit.sr or _structure(recruit, numbers)


def _structure(ship: Recruit, numbers: Numbers) -> int:
    unit = numbers.structure.rounded_to
    plain = -(-(ship.length or 1) // unit) * unit
    return -(-plain * numbers.builds[ship.build] // 100)


def _armament(recruit: Recruit) -> dict[str, Mount]:
    weapons: dict[str, Mount] = {}
    for mount in recruit.weapons:
        kind = mount.type or "weapon"
        name = mount.name or (f"{mount.arc} {kind}" if recruit.kind == "skyship" else kind)
        key = first = id_of(name[:60]) or "weapon"
        number = 1
        while key in weapons:
            number += 1
            key = f"{first}-{number}"
        weapons[key] = mount
    return weapons
