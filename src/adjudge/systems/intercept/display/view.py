"""What players are shown: ships, planets and their pull, courses, and the moves on offer."""

from collections.abc import Iterator
from itertools import islice

from adjudge.geometry import squares
from adjudge.geometry.squares import STILL, Vector, length, minus, plus
from adjudge.kit import Area, Gauge, Line, Look, Plan, Scene, spoken
from adjudge.systems.intercept.battle import condition, landing, movement
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.scenario import NamedPlanet
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.numbers import LOCATIONS
from adjudge.systems.intercept.rules.damage import RANK

MOST_PLANS = 400


def look(board: Board, state: State, ship: Ship) -> Look:
    numbers, most = board.numbers, RANK["destroyed"]
    left = sum(max(most - RANK[ship.damage.get(each, "none")], 0) for each in LOCATIONS)
    flags = {
        "landed": board.ground(ship),
        "crash": landing.falling_on(board, ship),
        "rolled": ship.rolled,
        "docked": ship.docked,
        "adrift": ship.thrust and not condition.gees(ship, numbers),
    }
    return Look(
        "spaceship" if ship.thrust else "station",
        squares.bearing(ship.facing),
        [] if ship.out else [badge for badge, shown in flags.items() if shown],
        [Gauge("Condition", 0 if ship.out == "lost" else left, most * len(LOCATIONS))],
        list(_details(board, state, ship)),
    )


def _details(board: Board, state: State, ship: Ship) -> Iterator[str]:
    numbers = board.numbers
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


def scene(board: Board, state: State) -> Scene:
    ships = [ship for ship in state.pieces.values() if not ship.out]
    areas = [area for planet in board.scenario.planets for area in _planet(board, planet)]
    areas += [
        Area("range", "Beam range", at=ship.at, radius=ship.beam.range, piece=ship.id)
        for ship in ships
        if ship.beam and condition.armed(ship, board.numbers)
    ]
    return Scene("space", areas, [line for ship in ships for line in _course(board, ship)])


def _planet(board: Board, planet: NamedPlanet) -> Iterator[Area]:
    world = board.numbers.planets[planet.size]
    well = [plus(planet.at, offset) for offset in squares.disc(world.reach)]
    pulled = [at for at in well if board.holds(at) and not board.planet(at)]
    yield Area("pull", f"Pull of {planet.name}", pulled, strength=0.5)
    span = range(-world.radius, world.radius + 1)
    ground = [at for y in span for x in span if board.holds(at := plus(planet.at, (x, y)))]
    air = "no" if planet.atmosphere == "none" else planet.atmosphere
    yield Area("planet", f"{planet.name} ({air} air)", ground)


def _course(board: Board, ship: Ship) -> Iterator[Line]:
    """From its Past to its Present, and on to its next Drift."""
    if ship.velocity != STILL:
        points = [minus(ship.at, ship.velocity), ship.at]
        yield Line("danger" if board.planet(ship.at) else "trail", points, f"Last move of {ship.name}")
    if not board.planet(ship.at) and (drift := board.drift(ship.at, ship.velocity)) != ship.at:
        danger = _danger(board, drift)
        label = f"Next drift of {ship.name}{danger}"
        yield Line("danger" if danger else "course", [ship.at, drift], label, drift_of=ship.id)


def _danger(board: Board, drift: Vector) -> str:
    if planet := board.planet(drift):
        return f", onto {planet.name}"
    return "" if board.holds(drift) else ", off the map"


def plans(board: Board, state: State) -> Iterator[Plan]:
    if state.phase != "movement":
        return
    ship = state.acting
    moves = movement.moves(board, ship, state.round)
    for burn, ways in moves.items():
        for last, first in islice(ways.items(), max(MOST_PLANS // len(moves), 1)):
            moved = movement.after(ship, burn, last)
            yield Plan(
                movement.spelt_out(ship, burn, first, last),
                moved.at,
                _label(board, moved, burn),
                squares.bearing(last),
                (ship.at, moved.at),
                drift=moved.at if board.planet(moved.at) else board.drift(moved.at, moved.velocity),
            )


def _label(board: Board, moved: Ship, burn: Vector) -> str:
    start = f"{f'Thrust {length(burn)} G' if burn != STILL else 'No thrust'}, face {moved.facing.upper()}"
    if planet := board.planet(moved.at):
        ending = "stay" if moved.velocity == STILL else f"come down at speed {length(moved.velocity)}"
        return f"{start}: {ending} on {planet.name}"
    drift = board.drift(moved.at, moved.velocity)
    return f"{start}: speed {length(moved.velocity)}, next drift {list(drift)}{_danger(board, drift)}"


def prompt(board: Board, state: State) -> str:
    ship = state.acting
    if state.phase == "drift":
        return f"{ship.name} hits the air at speed {length(ship.velocity)}. Choose how hard to brake."
    if state.phase == "attacks":
        return f"Choose what {ship.name} does now that all have moved, or hold."
    thrust, steps = movement.thrust_left(board, ship, state.round), movement.steps_left(ship)
    text = f"Turn and thrust, then end the move. Thrust left: {thrust} G. Steps of turn left: {steps}."
    if (planet := board.air(ship)) and movement.aerobrakes(board, ship):
        text += f" It is in the air of {planet.name}, and may aerobrake before it thrusts."
    crash = landing.coming_crash(board, ship)
    return f"{text} As it stands, it {crash.verdict}." if crash else text
