"""The words of the game, and the form of its tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from adjudge.kit import (
    BadInput,
    Bands,
    Count,
    Form,
    Name,
    Notation,
    Number,
    Whole,
    Word,
    about,
    between,
    match,
    named,
    typed_as,
)

Location = Literal["thrust", "power", "surface", "hull", "core", "crew"]
Level = Literal["none", "scratch", "light", "severe", "critical", "destroyed", "lost"]
Grade = Literal["very-good", "good", "fair", "miss", "bad", "very-bad"]
Streamlining = Literal["airframe", "streamlined", "normal", "open-frame"]
Atmosphere = Literal["none", "thin", "standard", "dense"]
PlanetSize = Literal["small", "large"]
Attitude = Literal["nose", "tail", "side"]
Intent = Literal["dock", "ram"]
Task = Literal["aerobrake", "landing", "dock", "ram", "pilot", "beam"]

LOCATIONS: tuple[Location, ...] = get_args(Location)
LEVELS: tuple[Level, ...] = get_args(Level)
GRADES: tuple[Grade, ...] = get_args(Grade)


def _row(key: object) -> object:
    if match(key, ["step"]):
        return "step"
    text = str(key).strip().replace("−", "-").replace("–", "-")
    if not (len(text) < 8 and text.removeprefix("+" if "+" in text else "-").isdecimal()):
        raise BadInput("must be a whole number, for a row, or `step`")
    return int(text)


def _each_location(given: object) -> object:
    if not isinstance(given, Mapping):
        return dict.fromkeys(LOCATIONS, given)
    missing = [location for location in LOCATIONS if not match(location, map(str, given))]
    if missing and all(match(key, LOCATIONS) for key in given):  # a misspelt one gets its own message
        raise BadInput(f"must be one number or all six locations, and lacks {', '.join(missing)}")
    return given


def nothing_anywhere() -> dict[Location, int]:
    return dict.fromkeys(LOCATIONS, 0)


Ladder = dict[Annotated[int | Literal["step"], typed_as(_row)], Whole]
"""A look-up by speed or difference: numbered rows, and the `step` by which it goes on past them."""
ByLocation = Annotated[dict[Word[Location], Whole], typed_as(_each_location, also=int)]
Levels = dict[Word[Location], Word[Level]]
Damage = Annotated[Levels, about("The level of damage that each location already has")]
Armor = Annotated[ByLocation, about("ARM: one number, or one for each of the six locations")]
Bulk = Annotated[ByLocation, about("DAB: one number, or one for each of the six locations")]
Effects = dict[Word[Location], dict[Word[Level], Whole]]
Quotas = dict[Word[Location], dict[Word[Level], Annotated[Whole, between(0, 100)]]]
Steps = Annotated[Whole, between(0, 40)]
Cost = Annotated[Whole, between(1, 40)]
Shift = Annotated[Whole, between(-6, 6)]


@dataclass(slots=True)
class World(Form):
    radius: Annotated[Whole, between(0, 10)]
    reach: Annotated[Whole, between(0, 30)]
    pull: Annotated[Whole, between(0, 10)]
    lift: Count


@dataclass(slots=True)
class OffVector(Form):
    classes: Annotated[Whole, between(0, 3)]
    open_frame: Whole


@dataclass(slots=True)
class DamageRoll(Form):
    at: Whole
    dice: Notation


@dataclass(slots=True)
class PilotTask(Form):
    dice: Notation
    both_drifted: Whole
    vectors_match: Whole


@dataclass(slots=True)
class Manoeuvres(Form):
    roll: Cost
    late_turn: Cost
    arc: Annotated[Whole, between(0, 4)]
    cycle: Annotated[Whole, between(1, 12)]
    docking_speed: Count
    air_depth: Annotated[Whole, between(0, 10)]
    safe_landing: Word[Level]


@dataclass(slots=True)
class Gunnery(Form):
    dice: Notation
    needs: Whole
    attacker_drifts: Whole
    target_drifts: Whole
    clean_pen: Whole
    poor_pen: Shift


@dataclass(slots=True, frozen=True)
class Beam(Form):
    pen: Annotated[Whole, about("PEN, against the target's ARM")]
    dam: Annotated[Whole, about("DAM, against the target's DAB")]
    range: Annotated[Whole, between(0, 200), about("In squares")]
    type: Annotated[Name | None, about("A name from the table of beams")] = None


Weapon = Annotated[Beam, named("beams")]


@dataclass(slots=True)
class Breakdowns(Form):
    out: Levels
    helpless: Levels
    silenced: Levels


@dataclass(kw_only=True)
class Design(Form):
    """A ship's figures, as the roster, a scenario and a battle all hold them."""

    size: Annotated[Whole, between(0, 30), about("What the Pilot task must reach")] = 7
    thrust: Annotated[Number, between(0, 6), about("In G, which may be a fraction")] = 0
    fusion_drive: Annotated[bool, about("Its drive works whatever the damage to its Power")] = False
    pilot: Annotated[Whole, about("The pilot's skill")] = 0
    gunner: Annotated[Whole, about("The gunner's skill")] = 0
    streamlining: Word[Streamlining] = "normal"
    wing_drag: Annotated[Whole, between(0, 20), about("The most that its wings can brake")] = 0
    beam: Weapon | None = None
    arm: Armor = field(default_factory=nothing_anywhere)
    dab: Bulk = field(default_factory=nothing_anywhere)


@dataclass(slots=True)
class Numbers(Form):
    planets: dict[Word[PlanetSize], World]
    atmos_drag: dict[Word[Literal["thin", "standard", "dense"]], Count]
    aerobrake_speed: Ladder
    streamlining: dict[Word[Streamlining], Whole]
    off_vector: OffVector
    pilot_modifier: dict[Word[Grade], Whole]
    impact: Ladder
    upside_down: dict[Word[PlanetSize], Whole]
    relative_arm: Ladder
    relative_dab: Ladder
    picks: dict[Word[Grade], Word[Literal["both", "own", "neither"]]]
    location_dice: dict[Word[Literal["nose", "tail", "side", "beam"]], Notation]
    locations: dict[Word[Literal[1, 2, 3, 4, 5, 6]], Word[Location]]
    damage_roll: DamageRoll
    damage_levels: Bands[Word[Level]]
    modifiers: dict[Word[Task], dict[Name, Whole]]
    pilot_task: PilotTask
    margins: Bands[Word[Grade]]
    turn_steps: dict[Word[Grade], Steps]
    manoeuvres: Manoeuvres
    gunnery: Gunnery
    beam_range: Ladder
    target_size: Ladder
    beam_dice: dict[Word[Literal["very-good", "good", "fair"]], Notation]
    soft_spots: dict[Word[Location], Shift]
    beams: dict[Name, Beam]
    thrust_left: Quotas
    wings_left: Quotas
    hurt_piloting: Effects
    hurt_gunnery: Effects
    breakdowns: Breakdowns
    ships: dict[Name, Design]

    def check(self) -> None:
        if "none" in self.damage_levels.names:
            raise BadInput("is not a level that can be rolled", "damage_levels", "none")
