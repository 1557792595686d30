"""What players are shown: ships, planets and their pull, courses, and the moves on offer."""

from collections.abc import Iterator
from itertools import islice

from adjudge.geometry import squares
from adjudge.geometry.squares import STILL, Vector, length, minus, plus
from adjudge.kit import Area, Gauge, Line, Look, Plan, Scene, spoken
from adjudge.systems.intercept.battle import condition, landing, movement
from adjudge.systems.intercept.battle.board import Space
from adjudge.systems.intercept.battle.scenario import NamedPlanet
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.numbers import LOCATIONS
from adjudge.systems.intercept.rules.damage import RANK

MOST_PLANS = 400


def look(space: Space, state: State, ship: Ship) -> Look:
    numbers, most = space.numbers, RANK["destroyed"]
    left = sum(max(most - RANK[ship.damage.get(each, "none")], 0) for each in LOCATIONS)
    flags = {
        "landed": space.ground(ship),
        "crash": landing.falling_on(space, ship),
        "rolled": ship.rolled,
        "docked": ship.docked,
        "adrift": ship.thrust and not condition.gees(ship, numbers),
    }
    return Look(
        "spaceship" if ship.thrust else "station",
        squares.bearing(ship.facing),
        [] if ship.out else [badge for badge, shown in flags.items() if shown],
        [Gauge("Condition", 0 if ship.out == "lost" else left, most * len(LOCATIONS))],
        list(_details(space, state, ship)),
    )


def _details(space: Space, state: State, ship: Ship) -> Iterator[str]:
    numbers = space.numbers
    yield f"Speed {length(ship.velocity)}, vector {list(ship.velocity)}"
    if condition.piloted(ship, numbers):
        now = condition.thrust_in(state.round, ship, numbers)
        yield f"Thrust {condition.gees(ship, numbers):.3g} G, {now} this turn"
        yield f"Pilot task {spoken(ship.handling)}: {movement.steps_left(ship)} of {ship.steps} steps left"
    wings = condition.wing_drag(ship, numbers)
    yield f"Size {ship.size}, {spoken(ship.streamlining)}" + (f", Wing drag {wings}" if wings else "")
    if ship.fusion_drive:
        yield "Fusion drive, which needs no Power"
    if beam := ship.beam:
        figures = f"PEN {beam.pen}, DAM {beam.dam}, range {beam.range}"
        working = condition.armed(ship, numbers)
        yield f"{spoken(beam.type or 'beam').capitalize()}: {figures if working else 'out of action'}"
    if hurt := [f"{each.title()} {level}" for each, level in ship.damage.items() if level != "none"]:
        yield "Damage: " + ", ".join(hurt)


def scene(space: Space, state: State) -> Scene:
    ships = [ship for ship in state.pieces.values() if not ship.out]
    areas = [area for planet in space.scenario.planets for area in _planet(space, planet)]
    areas += [
        Area("range", "Beam range", at=ship.at, radius=ship.beam.range, piece=ship.id)
        for ship in ships
        if ship.beam and condition.armed(ship, space.numbers)
    ]
    return Scene("space", areas, [line for ship in ships for line in _course(space, ship)])


def _planet(space: Space, planet: NamedPlanet) -> Iterator[Area]:
    world = space.numbers.planets[planet.size]
    well = [plus(planet.at, offset) for offset in squares.disc(world.reach)]
    pulled = [at for at in well if space.holds(at) and not space.planet(at)]
    yield Area("pull", f"Pull of {planet.name}", pulled, strength=0.5)
    span = range(-world.radius, world.radius + 1)
    ground = [at for y in span for x in span if space.holds(at := plus(planet.at, (x, y)))]
    air = "no" if planet.atmosphere == "none" else planet.atmosphere
    yield Area("planet", f"{planet.name} ({air} air)", ground)


def _course(space: Space, ship: Ship) -> Iterator[Line]:
    """From its Past to its Present, and on to its next Drift."""
    if ship.velocity != STILL:
        points = [minus(ship.at, ship.velocity), ship.at]
        yield Line("danger" if space.planet(ship.at) else "trail", points, f"Last move of {ship.name}")
    if not space.planet(ship.at) and (drift := space.drift(ship.at, ship.velocity)) != ship.at:
        danger = _danger(space, drift)
        yield Line("danger" if danger else "course", [ship.at, drift], f"Next drift of {ship.name}{danger}")


def _danger(space: Space, drift: Vector) -> str:
    if planet := space.planet(drift):
        return f", onto {planet.name}"
    return "" if space.holds(drift) else ", off the map"


def plans(space: Space, state: State) -> Iterator[Plan]:
    if state.phase != "movement":
        return
    ship = state.acting
    moves = movement.moves(space, ship, state.round)
    for burn, ways in moves.items():
        for last, first in islice(ways.items(), max(MOST_PLANS // len(moves), 1)):
            moved = movement.after(ship, burn, last)
            yield Plan(
                movement.spelt_out(ship, burn, first, last),
                moved.at,
                _label(space, moved, burn),
                squares.bearing(last),
                (ship.at, moved.at),
            )


def _label(space: Space, moved: Ship, burn: Vector) -> str:
    start = f"{f'Thrust {length(burn)} G' if burn != STILL else 'No thrust'}, face {moved.facing.upper()}"
    if planet := space.planet(moved.at):
        ending = "stay" if moved.velocity == STILL else f"come down at speed {length(moved.velocity)}"
        return f"{start}: {ending} on {planet.name}"
    drift = space.drift(moved.at, moved.velocity)
    return f"{start}: speed {length(moved.velocity)}, next drift {list(drift)}{_danger(space, drift)}"


def prompt(space: Space, state: State) -> str:
    ship = state.acting
    if state.phase == "drift":
        return f"{ship.name} hits the air at speed {length(ship.velocity)}. Choose how hard to brake."
    if state.phase == "attacks":
        return f"Choose what {ship.name} does now that all have moved, or hold."
    thrust, steps = movement.thrust_left(space, ship, state.round), movement.steps_left(ship)
    text = f"Turn and thrust, then end the move. Thrust left: {thrust} G. Steps of turn left: {steps}."
    if (planet := space.air(ship)) and movement.aerobrakes(space, ship):
        text += f" It is in the air of {planet.name}, and may aerobrake before it thrusts."
    crash = landing.coming_crash(space, ship)
    return f"{text} As it stands, it {crash.verdict}." if crash else text
