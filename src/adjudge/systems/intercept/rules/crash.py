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


class Wreckage(NamedTuple):
    """`location_damage` and `hull_damage` are the levels that the ship takes there."""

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
        burn = "none" if self.aerobrake is None else self.collision.hit(dice, self.aerobrake, True).hull
        if burn == "lost" or self.landing is None or self.landing < self.collision.at:
            return Wreckage(burn, "none", "none", burn)
        location = self.locator.roll(dice)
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
        if brake is not None:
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
        working.remark("Wing drag {} is taken as what its damage has left", "yours", crash.ship.wing_drag)
    chosen = least if brake is None else brake
    working.add("drag", least, "Atmos drag, {} atmosphere", "atmos_drag.{}", air)
    if chosen != least:
        working.add("drag", chosen - least, "Braking with wings", "reading")
    if chosen > speed:
        working.add("drag", speed - chosen, "No more than the speed", "reading")
    return min(chosen, speed)


def _aerobrake(crash: Crash, speed: int, numbers: Numbers, working: Working) -> None:
    ship, total = crash.ship, "aerobrake_modifier"
    terms.add_look_up(working, total, numbers, "aerobrake_speed", "Entering the air at speed {}", speed)
    shape, table = ship.streamlining, numbers.streamlining
    working.add(total, table[shape], "Streamlining: {1}", "streamlining.{0}", shape, spoken(shape))
    if ship.facing != direction(ship.velocity):
        if shape == "open-frame":
            value = numbers.off_vector.open_frame
            working.add(total, value, "Not facing along its vector", "off_vector.open_frame")
        else:
            worse = CLASSES[min(CLASSES.index(shape) + numbers.off_vector.classes, len(CLASSES) - 1)]
            text, cite = "Not facing along its vector: as {1}", "streamlining.{0}+off_vector.classes"
            working.add(total, table[worse] - table[shape], text, cite, worse, spoken(worse))
    terms.add_pilot(working, total, numbers, ship.pilot)
    terms.add_own(working, total, numbers, "aerobrake", crash.aerobrake_modifiers)


def _land(crash: Crash, speed: int, numbers: Numbers, working: Working) -> None:
    total, size = "landing_modifier", crash.planet.size
    terms.add_look_up(working, total, numbers, "impact", "Impact at speed {}", speed)
    terms.add_pilot(working, total, numbers, crash.ship.pilot)
    if crash.ship.upside_down:
        working.add(total, numbers.upside_down[size], "Upside down on a {} planet", "upside_down.{}", size)
    terms.add_own(working, total, numbers, "landing", crash.modifiers)


def judge(crash: Crash, numbers: Numbers, working: Working) -> Descent:
    ship, facts = crash.ship, working.facts
    speed, heading, facing = length(ship.velocity), direction(ship.velocity), ship.facing
    facts["speed"] = speed
    facts["speed_left"] = left = speed - _drag(crash, speed, numbers, working)
    if heading and crash.planet.atmosphere != "none":
        _aerobrake(crash, speed, numbers, working)
        facing = heading
    if left:
        _land(crash, left, numbers, working)
    way = damage.attitude(facing, ship.velocity)
    facts |= {"facing": facing, "attitude": way}
    pool = numbers.location_dice[way]
    if left:
        damage.remark_location(working, "It", way, pool)
    if speed:
        text = "lands at speed {}" if left else "brakes to a stop"
        working.verdict(
            text + ": {chance} for severe damage or worse", left, success=LEVELS[RANK["severe"] :]
        )
    else:
        working.verdict("is at rest, so nothing happens")
    return Descent(
        facts.setdefault("aerobrake_modifier", None),
        facts.setdefault("landing_modifier", None),
        damage.locator(numbers, pool),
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
