"""Drift: a ship repeats its last move, and gravity bends it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from adjudge.geometry.squares import STILL, UNITS, Vector, direction, length, minus, plus
from adjudge.kit import Certain, Form, Many, Place, Rule, Word, Working, about
from adjudge.systems.intercept.numbers import Atmosphere, Numbers, PlanetSize

Velocity = Annotated[Place, about("Columns and rows a turn; rows grow southward")]


@dataclass(slots=True)
class Drifter(Form):
    at: Annotated[Place, about("Where the ship ended its last turn: its Past")]
    velocity: Velocity


@dataclass(slots=True)
class Planet(Form):
    at: Annotated[Place, about("Its centre")]
    size: Word[PlanetSize]
    atmosphere: Annotated[Word[Atmosphere], about("Counts only in an aerobrake")] = "none"


@dataclass(slots=True)
class Drift(Form):
    ship: Drifter
    planets: Many[Planet] = ()


P = TypeVar("P", bound=Planet)


def planet_at(at: Vector, planets: Iterable[P], numbers: Numbers) -> P | None:
    for planet in planets:
        if max(abs(at[0] - planet.at[0]), abs(at[1] - planet.at[1])) <= numbers.planets[planet.size].radius:
            return planet
    return None


def judge(drift: Drift, numbers: Numbers, working: Working) -> Certain:
    at, velocity = drift.ship.at, drift.ship.velocity
    working.facts["speed"] = speed = length(velocity)
    working.note("Its last move was [{}, {}]: speed {}", *velocity, speed, mark="reading")
    if under := planet_at(at, drift.planets, numbers):
        working.facts |= {"gravity": STILL, "drift": at}
        radius = working.read("planets", under.size, "radius")
        working.note("It is on a {} planet", under.size, radius)
        working.note("No gravity acts on a planet", mark="published")
        working.verdict("crashes at speed {}" if speed else "stays landed", speed)
        return Certain("crash" if speed else "landed")
    gravity = STILL
    for planet in drift.planets:
        reach, pull = (working.read("planets", planet.size, figure) for figure in ("reach", "pull"))
        inward = minus(planet.at, at)
        if length(inward) <= reach.value and (way := direction(inward)):
            gravity = plus(gravity, (UNITS[way][0] * pull.value, UNITS[way][1] * pull.value))
            text = "The {} planet at [{}, {}] pulls it {} to the {}"
            working.note(text, planet.size, *planet.at, pull, way.upper(), reach)
    square = plus(plus(at, velocity), gravity)
    working.facts |= {"gravity": gravity, "drift": square}
    working.verdict("drifts to [{}, {}]", *square)
    return Certain("drifts")


DRIFT = Rule(
    "intercept.drift", "Where a ship drifts to, under gravity", Drift, judge, ("drifts", "landed", "crash")
)
