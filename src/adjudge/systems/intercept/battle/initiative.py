"""The Pilot task, and the order of play that it gives."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from adjudge.kit import Play, Ruling
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.numbers import Level, Location
from adjudge.systems.intercept.rules.pilot import PILOT, Docking, Handling, Piloting


def pilot_task(board: Board, ship: Ship, docking: Docking | None = None) -> Ruling[Handling]:
    task = _task(board, ship.size, ship.pilot, tuple(ship.damage.items()), docking)
    return task.citing({"skill": (ship, "pilot"), "size": (ship, "size")})


@lru_cache(1024)
def _task(
    board: Board, size: int, skill: int, damage: tuple[tuple[Location, Level], ...], docking: Docking | None
) -> Ruling[Handling]:
    return PILOT(Piloting(size, skill, dict(damage), docking), board.tables)


def roll_steps(board: Board, ship: Ship, play: Play) -> None:
    if condition.piloted(ship, board.numbers):
        ship.handling = play.roll(pilot_task(board, ship), "Pilot task for {}", ship).outcome
        ship.steps = board.numbers.turn_steps[ship.handling]
    else:
        ship.handling, ship.steps = "very-bad", 0
    ship.tailing = 0


def break_ties(ships: Sequence[Ship], play: Play) -> None:
    """Of two enemies with equal steps, one on the other's aft centreline is the better, unless both are."""
    chases = [
        (hunter, prey)
        for hunter, prey in permutations(ships, 2)
        if hunter.steps == prey.steps and hunter.side != prey.side and _tails(hunter, prey)
    ]
    for _ in chases:  # the edge passes back along a line of ships, each on the tail of the next
        for hunter, prey in chases:
            hunter.tailing = max(hunter.tailing, prey.tailing + 1)
    for hunter, prey in chases:
        text = "{} is on the aft centreline of {}, and wins their tie in initiative."
        play.tell(text, hunter, prey, veiled="")


def _tails(hunter: Ship, prey: Ship) -> bool:
    """A hidden ship is left out, or the order of play would say where it is."""
    if hunter.hidden_from or prey.hidden_from:
        return False
    return prey.has_astern(hunter.at) and not hunter.has_astern(prey.at)


def order_of_play(state: State, ships: Sequence[Ship]) -> list[str]:
    """Sort the ships by initiative.

    The worst moves first, and the best attacks first. A last tie goes to the earlier ship on odd turns.
    """
    listed = ships if state.round % 2 else ships[::-1]
    best_first = [ship.id for ship in sorted(listed, key=lambda ship: (-ship.steps, -ship.tailing))]
    return best_first[::-1] if state.phase == "movement" else best_first
