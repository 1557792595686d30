"""Coming down on a planet."""

from collections.abc import Iterator

from adjudge.geometry.squares import STILL, length
from adjudge.kit import Modifier, Play, Refusal, Ruling
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.scenario import NamedPlanet
from adjudge.systems.intercept.battle.state import Ship
from adjudge.systems.intercept.rules.crash import CRASH, Crash, Ground, Lander, Wreckage, brakes
from adjudge.systems.intercept.rules.damage import RANK, Hit


def falling_on(board: Board, ship: Ship) -> NamedPlanet | None:
    """The planet that a ship will crash on, if it ends its turn as it is."""
    return None if ship.velocity == STILL else board.planet(ship.at)


def drags(board: Board, ship: Ship, planet: NamedPlanet) -> range:
    """Each drag that would make a difference to a ship in a planet's air."""
    allowed = brakes(planet.atmosphere, condition.wing_drag(ship, board.numbers), board.numbers)
    return allowed[: max(length(ship.velocity) - allowed.start, 0) + 1]


def choices(board: Board, ship: Ship) -> range:
    """The drags of a ship that is coming down."""
    planet = falling_on(board, ship)
    return drags(board, ship, planet) if planet else range(0)


def descent(
    board: Board, ship: Ship, planet: NamedPlanet, brake: int | None, modifiers: tuple[Modifier, ...] = ()
) -> Ruling[Wreckage]:
    crash = Crash(_lander(board, ship, brake), Ground(planet.size, planet.atmosphere), modifiers)
    return CRASH(crash, board.tables).citing({"ship": ship})


def flyby(
    board: Board, ship: Ship, planet: NamedPlanet, brake: int, modifiers: tuple[Modifier, ...] = ()
) -> Ruling[Wreckage]:
    """A voluntary aerobrake, which is the first step of a crash."""
    ground = Ground(planet.size, planet.atmosphere)
    crash = Crash(_lander(board, ship, brake), ground, aerobrake_modifiers=modifiers, flyby=True)
    return CRASH(crash, board.tables).citing({"ship": ship})


def _lander(board: Board, ship: Ship, brake: int | None) -> Lander:
    wings = condition.wing_drag(ship, board.numbers)
    return Lander(
        ship.velocity, ship.facing, ship.streamlining, wings, brake, ship.handling, ship.rolled, ship.damage
    )


def coming_crash(board: Board, ship: Ship) -> Ruling[Wreckage] | None:
    """The crash that a ship is in for, braking as hard as it can."""
    planet = falling_on(board, ship)
    return descent(board, ship, planet, max(drags(board, ship, planet), default=None)) if planet else None


def no_drag(drag: int) -> Iterator[Refusal]:
    if drag < 0:
        yield Refusal("atmos-drag", "Drag cannot be less than nothing.")


def come_down(board: Board, ship: Ship, planet: NamedPlanet, crash: Ruling[Wreckage], play: Play) -> None:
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
    condition.hurt(ship, wreckage.location, hit, "crash", None, board.numbers, play)
    if not ship.out:
        safe = wreckage.severity <= RANK[board.numbers.manoeuvres.safe_landing]
        ship.achieve("landed")
        if safe:
            ship.achieve("landed safely")
        play.tell("{} has landed safely." if safe else "{} is down, but it was a crash landing.", ship)
