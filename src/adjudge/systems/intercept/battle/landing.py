"""Coming down on a planet."""

from adjudge.geometry.squares import STILL, length
from adjudge.kit import Modifier, Play, Ruling
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.scenario import NamedPlanet
from adjudge.systems.intercept.battle.space import Space
from adjudge.systems.intercept.battle.state import Ship
from adjudge.systems.intercept.rules.crash import CRASH, Crash, Ground, Lander, Wreckage, brakes
from adjudge.systems.intercept.rules.damage import RANK, Hit


def falling_on(space: Space, ship: Ship) -> NamedPlanet | None:
    """The planet that a ship will crash on, if it ends its turn as it is."""
    return None if ship.velocity == STILL else space.planet(ship.at)


def choices(space: Space, ship: Ship) -> range:
    """Each drag that would make a difference to a ship that is coming down."""
    planet = falling_on(space, ship)
    allowed = brakes(
        planet.atmosphere if planet else "none", condition.wing_drag(ship, space.numbers), space.numbers
    )
    return allowed[: max(length(ship.velocity) - allowed.start, 0) + 1]


def ruling(
    space: Space, ship: Ship, planet: NamedPlanet, brake: int | None, modifiers: tuple[Modifier, ...] = ()
) -> Ruling[Wreckage]:
    wings = condition.wing_drag(ship, space.numbers)
    lander = Lander(
        ship.velocity, ship.facing, ship.streamlining, wings, brake, ship.handling, ship.rolled, ship.damage
    )
    return CRASH(Crash(lander, Ground(planet.size, planet.atmosphere), modifiers), space.tables)


def warning(space: Space, ship: Ship) -> Ruling[Wreckage] | None:
    """The crash that a ship is in for, braking as hard as it can."""
    planet = falling_on(space, ship)
    return ruling(space, ship, planet, max(choices(space, ship), default=None)) if planet else None


def come_down(space: Space, ship: Ship, planet: NamedPlanet, crash: Ruling[Wreckage], play: Play) -> None:
    facts = crash.facts
    ship.aerobraked = facts["aerobrake_modifier"] is not None
    if ship.aerobraked:
        text = "{} hits the air of {} at speed {}, and brakes to {}."
        play.tell(text, ship, planet.name, facts["speed"], facts["speed_left"])
    else:
        play.tell("{} comes down on {} at speed {}.", ship, planet.name, facts["speed"])
    wreckage = play.roll(crash, "Crash damage to {}", ship)
    ship.velocity, ship.facing = STILL, facts["facing"]
    hit = Hit(wreckage.location_damage, wreckage.hull_damage)
    condition.hurt(ship, wreckage.location, hit, "crash", None, space.numbers, play)
    if not ship.out:
        safe = wreckage.severity <= RANK[space.numbers.manoeuvres.safe_landing]
        ship.achieve("landed")
        if safe:
            ship.achieve("landed safely")
        play.tell("{} has landed safely." if safe else "{} is down, but it was a crash landing.", ship)
