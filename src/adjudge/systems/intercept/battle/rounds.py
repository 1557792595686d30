"""A round: everything drifts; ships move, worst initiative first; then they attack, best first."""

from adjudge.geometry.squares import STILL, minus
from adjudge.kit import Play
from adjudge.systems.intercept.battle import condition, initiative, landing, movement
from adjudge.systems.intercept.battle.actions import beams, collisions
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State


def next_phase(board: Board, state: State, play: Play) -> None:
    ships = [ship for ship in state.pieces.values() if not ship.out]
    if state.phase == "drift":
        state.phase = "movement"
        for ship in ships:
            initiative.roll_steps(board, ship, play)
        initiative.break_ties(ships, play)
        state.queue = initiative.order_of_play(state, ships)
    elif state.phase == "movement":
        state.phase = "attacks"
        collisions.cast_off(state)
        if len({ship.at for ship in ships}) < len(ships):
            for ship in ships:
                collisions.line_up(board, state, ship, play)
        state.queue = initiative.order_of_play(state, ships)
    else:
        state.round += 1
        state.phase = "drift"
        if state.round <= board.scenario.rounds:
            state.queue = [ship.id for ship in ships if _drift(board, ship, play)]
        else:
            _last_landings(board, ships, play)


def _last_landings(board: Board, ships: list[Ship], play: Play) -> None:
    """A ship that ends the last round over a planet still comes down, braking as hard as it can."""
    for ship in ships:
        if (planet := landing.falling_on(board, ship)) and (crash := landing.coming_crash(board, ship)):
            landing.come_down(board, ship, planet, crash, play)


WEIGHED = frozenset(["brake", "fire", "ram", "aim", "dock", "hold"])
"""The orders outside movement that `can_act` takes into account. Any other gets a ship a turn by
being legal.
"""


def can_act(board: Board, state: State, ship: Ship) -> bool:
    if ship.out:
        return False
    if state.phase == "drift":
        return bool(landing.choices(board, ship))
    if state.phase == "movement":
        return (
            ship.steps > 0
            or not ship.drifting
            or movement.thrust_left(board, ship, state.round) > 0
            or bool(movement.aerobrakes(board, ship))
        )
    for enemy in state.enemies(ship):
        if beams.can_fire(board, ship, enemy) or collisions.can_ram(board, ship, enemy):
            return True
    return bool(ship.approach and collisions.berth(board, state, ship))


def _drift(board: Board, ship: Ship, play: Play) -> bool:
    """Move a ship on, and say whether it must first choose how hard to brake."""
    ship.burn, ship.spent, ship.aerobraked, ship.approach = STILL, 0, False, None
    condition.check_breakdown(ship, board.numbers, play)  # a scenario may have set its damage
    if ship.out or board.ground(ship):
        return False
    if planet := landing.falling_on(board, ship):
        if len(landing.choices(board, ship)) > 1:
            return True
        landing.come_down(board, ship, planet, landing.descent(board, ship, planet, None), play)
    elif board.holds(square := board.drift(ship.at, ship.velocity)):
        ship.at, ship.velocity = square, minus(square, ship.at)
        if ship.velocity != STILL and not condition.piloted(ship, board.numbers):
            play.tell("{} drifts to {}.", ship, list(square))
    else:
        ship.out = "off the map"
        play.tell("{} drifts off the map, and out of the battle.", ship)
    return False
