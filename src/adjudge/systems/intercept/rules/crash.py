"""Coming down on a planet: an aerobrake, then a landing with whatever speed is left."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple, get_args

from adjudge.geometry.squares import Facing, direction, length
from adjudge.kit import Count, Dice, Form, Many, Modifier, Rule, Word, Working, about, spoken
from adjudge.systems.intercept.numbers import (
    LEVELS,
    LOCATIONS,
    Atmosphere,
    Damage,
    Grade,
    Level,
    Location,
    Numbers,
    PlanetSize,
    Streamlining,
)
from adjudge.systems.intercept.rules import damage, terms
from adjudge.systems.intercept.rules.damage import RANK, Collision, Locator, worst
from adjudge.systems.intercept.rules.drift import Velocity

CLASSES: tuple[Streamlining, ...] = get_args(Streamlining)


@dataclass(slots=True)
class Lander(Form):
    velocity: Velocity
    facing: Word[Facing]
    streamlining: Word[Streamlining] = "normal"
    wing_drag: Annotated[Count, about("The most that its wings can still brake, in all")] = 0
    brake: Annotated[Count | None, about("The drag chosen; if left out, the Atmos drag")] = None
    pilot: Annotated[Word[Grade], about("The result of the Pilot task")] = "fair"
    upside_down: bool = False
    damage: Damage = field(default_factory=dict)


@dataclass(slots=True)
class Ground(Form):
    size: Word[PlanetSize]
    atmosphere: Word[Atmosphere] = "none"


@dataclass(slots=True)
class Crash(Form):
    ship: Lander
    planet: Ground
    modifiers: Annotated[Many[Modifier], about("The referee's own, for landing damage")] = ()
    aerobrake_modifiers: Annotated[Many[Modifier], about("The referee's own, for aerobrake damage")] = ()
    flyby: Annotated[bool, about("A voluntary aerobrake: it passes through the air, and does not land")] = (
        False
    )


class Wreckage(NamedTuple):
    """What a crash did. `location_damage` and `hull_damage` are the levels that the ship takes there."""

    outcome: Level
    location: Location | Literal["none"]
    location_damage: Level
    hull_damage: Level

    @property
    def severity(self) -> int:
        return RANK[self.outcome]


class Descent(NamedTuple):
    aerobrake: int | None
    landing: int | None
    locator: Locator
    to_hull: frozenset[Location]
    collision: Collision

    def roll(self, dice: Dice) -> Wreckage:
        dice.purpose("aerobrake damage")
        burn = "none" if self.aerobrake is None else self.collision.hit(dice, self.aerobrake, True).hull
        if burn == "lost" or self.landing is None or self.landing < self.collision.at:
            return Wreckage(burn, "none", "none", burn)
        dice.purpose("location")
        location = self.locator.roll(dice)
        dice.purpose("landing damage", "further damage to the Hull")
        hit = self.collision.hit(dice, self.landing, location in self.to_hull)
        hull = worst(burn, hit.hull)
        return Wreckage(worst(hit.local, hull), location, hit.local, hull)


def brakes(atmosphere: Atmosphere, wing_drag: int, numbers: Numbers) -> range:
    """Each drag that a ship may choose: none without air."""
    if atmosphere == "none":
        return range(0)
    least = numbers.atmos_drag[atmosphere]
    return range(least, max(least, wing_drag) + 1)


def _drag(crash: Crash, speed: int, numbers: Numbers, working: Working) -> int:
    air, brake = crash.planet.atmosphere, crash.ship.brake
    allowed = brakes(air, crash.ship.wing_drag, numbers)
    if not allowed:
        if brake is not None or crash.flyby:
            working.refuse("no-atmosphere", "The planet has no atmosphere to brake against.")
        working.facts["drag"] = 0
        return 0
    least = allowed[0]
    if brake is not None and brake > allowed[-1]:
        working.refuse("wing-drag", "The air and the ship's wings can brake by {} at most.", allowed[-1])
    if brake is not None and brake < least:
        working.refuse("atmos-drag", "A {} atmosphere brakes by at least {}.", air, least)
    if crash.ship.wing_drag and any(
        level in numbers.wings_left.get(location, ()) for location, level in crash.ship.damage.items()
    ):
        working.note("Wing drag {} is taken as what its damage has left", working.fact("ship.wing_drag"))
    chosen = least if brake is None else brake
    working.step("drag", working.read("atmos_drag", air), "Atmos drag, {} atmosphere", air)
    if chosen != least:
        working.step("drag", chosen - least, "Braking with wings", mark="reading")
    if chosen > speed:
        working.step("drag", speed - chosen, "No more than the speed", mark="reading")
    return int(min(max(working.facts["drag"], 0), speed))


def _aerobrake(crash: Crash, speed: int, numbers: Numbers, working: Working) -> None:
    ship, total = crash.ship, "aerobrake_modifier"
    terms.add_look_up(working, total, "aerobrake_speed", "Entering the air at speed {}", speed)
    shape = ship.streamlining
    own = working.read("streamlining", shape)
    working.step(total, own, "Streamlining: {}", spoken(shape))
    if ship.facing != direction(ship.velocity):
        if shape == "open-frame":
            working.step(total, working.read("off_vector", "open_frame"), "Not facing along its vector")
        else:
            lost = working.read("off_vector", "classes")
            worse = CLASSES[min(CLASSES.index(shape) + lost.value, len(CLASSES) - 1)]
            difference = working.read("streamlining", worse).plus(own.times(-1))
            working.step(total, difference, "Not facing along its vector: as {}", spoken(worse), lost)
    terms.add_pilot(working, total, ship.pilot)
    terms.add_own(working, total, numbers, "aerobrake", crash.aerobrake_modifiers)


def _land(crash: Crash, speed: int, numbers: Numbers, working: Working) -> None:
    total, size = "landing_modifier", crash.planet.size
    terms.add_look_up(working, total, "impact", "Impact at speed {}", speed)
    terms.add_pilot(working, total, crash.ship.pilot)
    if crash.ship.upside_down:
        working.step(total, working.read("upside_down", size), "Upside down on a {} planet", size)
    terms.add_own(working, total, numbers, "landing", crash.modifiers)


def judge(crash: Crash, numbers: Numbers, working: Working) -> Descent:
    ship, facts = crash.ship, working.facts
    speed, heading, facing = length(ship.velocity), direction(ship.velocity), ship.facing
    facts["speed"] = speed
    facts["speed_left"] = left = speed - _drag(crash, speed, numbers, working)
    if heading and crash.planet.atmosphere != "none":
        _aerobrake(crash, speed, numbers, working)
        facing = heading
    lands = left and not crash.flyby
    if lands:
        _land(crash, left, numbers, working)
    way = damage.attitude(facing, ship.velocity)
    facts |= {"facing": facing, "attitude": way}
    if lands:
        damage.note_location(working, "It", way)
        damage.note_faces(numbers, working)
    if speed:
        text = "lands at speed {}" if lands else "brakes to speed {}" if left else "brakes to a stop"
        working.verdict(
            text + ": {chance} for severe damage or worse", left, success=LEVELS[RANK["severe"] :]
        )
    else:
        working.verdict("is at rest, so nothing happens")
    return Descent(
        facts.setdefault("aerobrake_modifier", None),
        facts.setdefault("landing_modifier", None),
        damage.locator(numbers, numbers.location_dice[way]),
        damage.passed_to_hull(ship.damage),
        damage.collision(numbers, working),
    )


CRASH = Rule(
    "intercept.crash",
    "Aerobraking and landing on a planet",
    Crash,
    judge,
    LEVELS,
    {"location": (*LOCATIONS, "none")},
)
