"""The map of one scenario, with the tables in force."""

from functools import lru_cache

from adjudge.geometry.squares import STILL, Vector, plus
from adjudge.kit import Tables
from adjudge.systems.intercept.battle.scenario import NamedPlanet, Scenario
from adjudge.systems.intercept.battle.state import Ship
from adjudge.systems.intercept.numbers import Numbers
from adjudge.systems.intercept.rules.drift import DRIFT, Drift, Drifter, planet_at


class Space:
    def __init__(self, scenario: Scenario, tables: Tables[Numbers]) -> None:
        self.scenario, self.tables, self.numbers = scenario, tables, tables.values
        self.holds = scenario.holds

    def planet(self, at: Vector) -> NamedPlanet | None:
        return _survey(self, at)[0]

    def ground(self, ship: Ship) -> NamedPlanet | None:
        """The planet that a ship has landed on."""
        return self.planet(ship.at) if ship.velocity == STILL else None

    def gravity(self, at: Vector) -> Vector:
        return _survey(self, at)[1]

    def drift(self, at: Vector, velocity: Vector) -> Vector:
        """The next Drift square of a ship that is not on a planet."""
        return plus(plus(at, velocity), _survey(self, at)[1])


@lru_cache(16384)
def _survey(space: Space, at: Vector) -> tuple[NamedPlanet | None, Vector]:
    """Gravity depends on the square alone, so the drift rule is asked once for each."""
    planets = space.scenario.planets
    ruling = DRIFT(Drift(Drifter(at, STILL), planets), space.tables)
    return planet_at(at, planets, space.numbers), ruling.facts["gravity"]
