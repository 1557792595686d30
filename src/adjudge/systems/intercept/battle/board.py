"""The map of one scenario, with the tables in force."""

from functools import lru_cache

from adjudge.geometry.squares import STILL, Vector, minus, passes_through
from adjudge.kit import Goal, Tables
from adjudge.systems.intercept.battle.scenario import NamedPlanet, Scenario
from adjudge.systems.intercept.battle.state import Ship
from adjudge.systems.intercept.numbers import Numbers
from adjudge.systems.intercept.rules.drift import DRIFT, Drift, Drifter, planet_at


class Board:
    """The map of one scenario, with the tables in force."""

    def __init__(self, scenario: Scenario, tables: Tables[Numbers]) -> None:
        self.scenario, self.tables, self.numbers = scenario, tables, tables.values
        self.holds = scenario.holds
        self._goals = {side.name: side.wins for side in scenario.sides}
        # A captain asks these of every square that it could reach.
        self.planet = lru_cache(16384)(self._planet)
        self.gravity = lru_cache(16384)(self._gravity)
        self.blocks = lru_cache(65536)(self._blocks)

    def goals(self, ship: Ship) -> tuple[Goal, ...]:
        """List the goals of a ship's side."""
        return self._goals[ship.side]

    def _planet(self, at: Vector) -> NamedPlanet | None:
        return planet_at(at, self.scenario.planets, self.numbers)

    def ground(self, ship: Ship) -> NamedPlanet | None:
        """The planet that a ship has landed on."""
        return self.planet(ship.at) if ship.velocity == STILL else None

    def _gravity(self, at: Vector) -> Vector:
        """It depends on the square alone, so the drift rule is asked once for each."""
        pull: Vector = DRIFT(Drift(Drifter(at, STILL), self.scenario.planets), self.tables).facts["gravity"]
        return pull

    def drift(self, at: Vector, velocity: Vector) -> Vector:
        """The next Drift square of a ship that is not on a planet."""
        east, south = self.gravity(at)
        return at[0] + velocity[0] + east, at[1] + velocity[1] + south

    def _blocks(self, start: Vector, end: Vector) -> bool:
        """Whether a planet lies between two squares. One that either of them is on does not count."""
        for planet in self.scenario.planets:
            crossed = passes_through(start, end, planet.at, self.numbers.planets[planet.size].radius)
            if crossed and planet not in (self.planet(start), self.planet(end)):
                return True
        return False

    def air(self, ship: Ship) -> NamedPlanet | None:
        """The planet whose atmosphere a ship's last move went through, unless it ended over a planet."""
        return air_passed(self, ship.at, ship.velocity)


@lru_cache(16384)
def air_passed(board: Board, at: Vector, velocity: Vector) -> NamedPlanet | None:
    """The planet whose atmosphere a move to `at` went through."""
    numbers, past = board.numbers, minus(at, velocity)
    if velocity == STILL or board.planet(at) or not board.holds(past):
        return None
    for planet in board.scenario.planets:
        reach = numbers.planets[planet.size].radius + numbers.manoeuvres.air_depth
        if planet.atmosphere != "none" and passes_through(past, at, planet.at, reach):
            return planet
    return None
