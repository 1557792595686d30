"""The form of the tables in `tables/`."""

from dataclasses import dataclass
from typing import Annotated, Literal

from adjudge.kit import (
    BadInput,
    Bands,
    Count,
    Form,
    Notation,
    Positive,
    Whole,
    Word,
    between,
    match,
    typed_as,
    unknown,
)
from adjudge.systems.calidar.designs import MOST_MV, Design, HeroDesign, Speed
from adjudge.systems.calidar.terms import (
    Band,
    Build,
    Bulk,
    Class,
    Crew,
    Host,
    Location,
    Part,
    Skill,
    WindName,
)
from adjudge.systems.calidar.weapons import MOST_RANGE, Weapon

Percent = Annotated[Whole, between(0, 100)]
Few = Annotated[Whole, between(0, 10)]
Force = Annotated[Whole, between(0, MOST_MV)]
Vessel = Literal["small", "large", "huge"]
Shift = Literal["backs", "veers", "holds", "drops", "rises"]


def _angle(given: object) -> object:
    angles = [str(angle) for angle in range(0, 181, 30)]
    if found := match(given, angles):
        return found
    raise BadInput(unknown(given, angles, "angle"))


@dataclass
class Percentile(Form):
    base: Whole
    critical: Whole
    fumble: Whole


@dataclass
class D20(Form):
    points: Positive
    critical: Whole
    fumble: Whole


@dataclass
class HostGame(Form):
    worst: Whole
    best: Whole
    life: Positive
    critical_dice: Annotated[Whole, between(1, 4)]
    fumble: Count
    save: Whole


@dataclass
class Creatures(Form):
    hex_feet: Annotated[Whole, between(100, 10_000)]
    singled_out: Count
    actions: Annotated[Whole, between(1, 10)]
    marines_caught: Annotated[Whole, between(1, 20)]


@dataclass
class Marine(Form):
    ac: Whole
    hp: Positive
    attack: Whole
    damage: Notation


@dataclass
class Size(Form):
    length: Count
    modifier: Whole


@dataclass
class Conditions(Form):
    starfolk: Whole
    glare: Whole
    winded: Whole


@dataclass
class Limits(Form):
    extreme: Positive
    levels_up: Count
    hexes_down: Positive
    hides_under: Count
    masked_from: Count


@dataclass
class Damage(Form):
    critical: Annotated[Whole, between(1, 100)]
    halved: Positive


@dataclass
class Flying(Form):
    doubled: Annotated[Whole, between(1, 4)]
    powering: Few
    stamina: Count
    own_wind: Few


@dataclass
class Handling(Form):
    run: Few
    climb: Few
    sink: Few
    pull_out: Count


@dataclass
class Moving(Form):
    rowers: Speed
    turn: Few
    tight_turn: Few
    tight_up_to: Count
    banking: Few
    new_point: Few
    climb: Few
    dive: Few
    slowing: Count
    least_way: Few


@dataclass
class Sailing(Form):
    rated_in: Force
    reefed: Percent


@dataclass
class Weather(Form):
    shift: Notation
    least: Force
    most: Force
    damage: Notation


@dataclass
class Structure(Form):
    rounded_to: Positive
    crippled: Percent
    longer_run: Few
    sinks: Count


@dataclass
class Checks(Form):
    piloting: Whole
    storm: Whole
    reefed: Whole
    lookout: Whole
    lookout_range: Count
    pull_out: Whole
    boarding: Whole
    firefighting: Whole
    ramming_speed: Whole
    emergency: Whole


@dataclass
class Fighting(Form):
    jam: Count
    bad_dive: Notation
    ram_run: Few
    recoil: Percent
    recoil_with_ram: Percent
    boarded: Count
    repelled: Count


@dataclass
class Defending(Form):
    base: Whole
    of_ar: Percent


@dataclass
class Hurts(Form):
    aimed: Positive
    most: Few
    rigging: Few
    helm: Few
    crew: Whole
    weapon: Count
    decimated: Positive
    short_handed: Few


@dataclass
class AreaReach(Form):
    shape: Word[Literal["burst", "cone", "line"]]
    radius: Annotated[Whole, between(0, MOST_RANGE)]


@dataclass
class Firefighting(Form):
    away: Count


@dataclass
class Maneuvers(Form):
    racing: Few
    spent: Few
    within: Count
    strain: Notation


@dataclass
class Altitude(Form):
    up: Positive
    down: Positive
    most: Few


@dataclass
class Numbers(Form):
    percentile: Percentile
    d20: D20
    hosts: dict[Word[Host], HostGame]
    crew: dict[Word[Crew], Whole]
    commander: dict[Word[Skill], Whole]
    range: dict[Word[Band], Whole]
    turning: dict[Word[Literal["normal", "tight", "tipping"]], Whole]
    vessels: dict[Word[Vessel], Size]
    monster_sizes: dict[Word[Class], Size]
    visibility: dict[Word[Literal["partial", "dense", "storm", "night"]], Whole]
    conditions: Conditions
    limits: Limits
    damage: Damage
    commander_roll: Bands[Word[Skill]]

    winds: dict[Word[WindName], Force]
    wind_effect: dict[Annotated[int, typed_as(_angle)], Annotated[Whole, between(-200, 200)]]
    flying: Flying

    initiative: dict[Word[Skill], Whole]
    classes: dict[Word[Class], Handling]
    moving: Moving
    sailing: Sailing
    weather: Weather
    wind_shift: Bands[Word[Shift]]
    builds: dict[Word[Build], Annotated[Whole, between(1, 1000)]]
    structure: Structure
    checks: Checks
    fighting: Fighting

    defense: Defending
    locations: Bands[Word[Location]]
    aiming: dict[Word[Part], Whole]
    hurts: Hurts
    areas: dict[str, AreaReach]
    incendiaries: dict[str, Notation]
    firefighting: Firefighting
    maneuvers: Maneuvers
    altitude: Altitude
    host_rounds: dict[Word[Literal["action", Host]], Positive]
    mv_by_feet: dict[Annotated[int, between(1, MOST_MV)], Count]

    creatures: Creatures
    sizes: dict[Word[Bulk], Word[Class]]
    marines: dict[Word[Host], Marine]

    weapons: dict[str, Weapon]
    ships: dict[str, Design]
    monsters: dict[str, Design]
    heroes: dict[str, HeroDesign]
