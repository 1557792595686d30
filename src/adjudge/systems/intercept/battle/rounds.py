"""A round: everything drifts; ships move, worst initiative first; then they attack, best first."""

from adjudge.geometry.squares import STILL, minus
from adjudge.kit import Play
from adjudge.systems.intercept.battle import condition, initiative, landing, movement
from adjudge.systems.intercept.battle.actions import beams, collisions
from adjudge.systems.intercept.battle.board import Space
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.battle.turn import Action, Turn


class Hold(Action):
    name, label, phases, given_by = "hold", "Hold", ("attacks",), None

    def orders(self, turn: Turn) -> list[tuple[str]]:
        return [("hold",)]

    def apply(self, turn: Turn, play: Play) -> None:
        del turn.state.queue[0]


def next_phase(space: Space, state: State, play: Play) -> None:
    ships = [ship for ship in state.pieces.values() if not ship.out]
    if state.phase == "drift":
        state.phase = "movement"
        for ship in ships:
            initiative.roll_steps(space, ship, play)
        initiative.break_ties(ships, play)
        state.queue = initiative.order_of_play(state, ships)
    elif state.phase == "movement":
        state.phase = "attacks"
        collisions.cast_off(state)
        if len({ship.at for ship in ships}) < len(ships):
            for ship in ships:
                collisions.line_up(space, state, ship, play)
        state.queue = initiative.order_of_play(state, ships)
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
        if (planet := landing.falling_on(space, ship)) and (crash := landing.coming_crash(space, ship)):
            landing.come_down(space, ship, planet, crash, play)


def can_act(space: Space, state: State, ship: Ship) -> bool:
    if ship.out:
        return False
    if state.phase == "drift":
        return bool(landing.choices(space, ship))
    if state.phase == "movement":
        return (
            ship.steps > 0
            or not ship.drifting
            or movement.thrust_left(space, ship, state.round) > 0
            or bool(movement.aerobrakes(space, ship))
        )
    for enemy in state.enemies(ship):
        if beams.can_fire(space, ship, enemy) or collisions.can_ram(space, ship, enemy):
            return True
    return bool(ship.approach and collisions.berth(space, state, ship))


def _drift(space: Space, ship: Ship, play: Play) -> bool:
    """Move a ship on, and say whether it must first choose how hard to brake."""
    ship.burn, ship.spent, ship.aerobraked, ship.approach = STILL, 0, False, None
    condition.check_breakdown(ship, space.numbers, play)  # a scenario may have set its damage
    if ship.out or space.ground(ship):
        return False
    if planet := landing.falling_on(space, ship):
        if len(landing.choices(space, ship)) > 1:
            return True
        landing.come_down(space, ship, planet, landing.descent(space, ship, planet, None), play)
    elif space.holds(square := space.drift(ship.at, ship.velocity)):
        ship.at, ship.velocity = square, minus(square, ship.at)
        if ship.velocity != STILL and not condition.piloted(ship, space.numbers):
            play.tell("{} drifts to {}.", ship, list(square))
    else:
        ship.out = "off the map"
        play.tell("{} drifts off the map, and out of the battle.", ship)
    return False
