"""A round: everything drifts; ships move, worst initiative first; then they attack, best first."""

from adjudge.geometry.squares import STILL, minus
from adjudge.kit import Play
from adjudge.systems.intercept.battle import attacks, condition, landing, movement
from adjudge.systems.intercept.battle.space import Space
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.rules.pilot import PILOT, Docking, Piloting


def next_phase(space: Space, state: State, play: Play) -> None:
    ships = [ship for ship in state.pieces.values() if not ship.out]
    if state.phase == "drift":
        state.phase = "movement"
        for ship in ships:
            _roll_pilot(space, ship, play)
        state.queue = _by_initiative(state, ships)[::-1]
    elif state.phase == "movement":
        state.phase = "attacks"
        for ship in ships:
            _line_up(space, state, ship, play)
        state.queue = _by_initiative(state, ships)
    else:
        state.round += 1
        state.phase = "drift"
        if state.round <= space.scenario.rounds:
            state.queue = [ship.id for ship in ships if _drift(space, ship, play)]
        else:
            _last_landings(space, ships, play)


def _last_landings(space: Space, ships: list[Ship], play: Play) -> None:
    """A ship that ends the last round over a planet still comes down, braking as hard as it can."""
    for ship in ships:
        if (planet := landing.falling_on(space, ship)) and (crash := landing.warning(space, ship)):
            landing.come_down(space, ship, planet, crash, play)


def can_act(space: Space, state: State, ship: Ship) -> bool:
    if ship.out:
        return False
    if state.phase == "drift":
        return bool(landing.choices(space, ship))
    if state.phase == "movement":
        return ship.steps > 0 or not ship.drifting or movement.thrust_left(space, ship, state.round) > 0
    return bool(attacks.options(space, state, ship))


def _drift(space: Space, ship: Ship, play: Play) -> bool:
    """Move a ship on, and say whether it must first choose how hard to brake."""
    ship.burn, ship.spent, ship.aerobraked, ship.approach = STILL, 0, False, None
    condition.check_breakdown(ship, space.numbers, play)  # a scenario or the referee may have set its damage
    if ship.out or space.ground(ship):
        return False
    if planet := landing.falling_on(space, ship):
        if len(landing.choices(space, ship)) > 1:
            return True
        landing.come_down(space, ship, planet, landing.ruling(space, ship, planet, None), play)
    elif space.holds(square := space.drift(ship.at, ship.velocity)):
        ship.at, ship.velocity = square, minus(square, ship.at)
        if ship.velocity != STILL and not condition.piloted(ship, space.numbers):
            play.tell("{} drifts to {}.", ship, list(square))
    else:
        ship.out = "off the map"
        play.tell("{} drifts off the map, and out of the battle.", ship)
    return False


def _roll_pilot(space: Space, ship: Ship, play: Play) -> None:
    if condition.piloted(ship, space.numbers):
        task = PILOT(Piloting(ship.size, ship.pilot, ship.damage), space.tables)
        ship.handling = play.roll(task, "Pilot task for {}", ship).outcome
        ship.steps = space.numbers.turn_steps[ship.handling]
    else:
        ship.handling, ship.steps = "very-bad", 0


def _by_initiative(state: State, ships: list[Ship]) -> list[str]:
    """The best first. Ships are listed by side, so a tie goes to the first side on odd turns."""
    listed = ships if state.round % 2 else ships[::-1]
    return [ship.id for ship in sorted(listed, key=lambda ship: -ship.steps)]


def _line_up(space: Space, state: State, ship: Ship, play: Play) -> None:
    if ship.docked:
        ship.docked = any(
            other.docked and (other.at, other.velocity) == (ship.at, ship.velocity)
            for other in state.others(ship)
        )
    if other := attacks.berth(space, state, ship):
        docking = Docking(ship.drifting and other.drifting, ship.velocity == other.velocity)
        task = PILOT(Piloting(ship.size, ship.pilot, ship.damage, docking), space.tables)
        ship.approach = play.roll(task, "{} lines up with {}", ship, other).outcome
