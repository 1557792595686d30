"""What follows when the referee adds a ship, changes one, or hides one."""

from collections.abc import Sequence

from adjudge.geometry.squares import STILL, UNITS, direction, distance, minus
from adjudge.kit import Play, Ruling
from adjudge.systems.intercept.battle import condition, initiative
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.numbers import LEVELS, LOCATIONS, Levels
from adjudge.systems.intercept.rules.damage import RANK, Hit
from adjudge.systems.intercept.rules.hazard import EVADE, HAZARD, Escape, Evasion, Hazard


def arrive(board: Board, state: State, ship: Ship, play: Play) -> None:
    """Ready a new ship.

    Its square is its Drift. It takes its place by initiative among those still to act.
    """
    condition.check_breakdown(ship, board.numbers, play)
    if ship.out or state.phase == "drift":
        return
    initiative.roll_steps(board, ship, play)
    waiting = {ship.id, *state.queue[1:]}
    ships = [each for each in state.pieces.values() if each.id in waiting]
    state.queue[1:] = initiative.order_of_play(state, ships)


def take_effect(board: Board, ship: Ship, before: Ship, play: Play) -> None:
    numbers = board.numbers
    if ship.side != before.side:
        ship.feats = []  # or its new side would win by what it did for the old one
    if ship.handling != before.handling:
        ship.steps = numbers.turn_steps[ship.handling]
    if before.out and not ship.out:
        _make_fit(board, ship, before.out, play)
    elif _is_mended(ship, before):
        condition.check_recovery(ship, numbers, play)
    if not ship.out:
        condition.check_breakdown(ship, numbers, play)


def _is_mended(ship: Ship, before: Ship) -> bool:
    return any(
        RANK[ship.damage.get(each, "none")] < RANK[before.damage.get(each, "none")] for each in LOCATIONS
    )


def _make_fit(board: Board, ship: Ship, fate: str, play: Play) -> None:
    """Take away whatever would put a ship that is brought back straight out again."""
    for location in condition.fatal_damage(ship, board.numbers):
        limit = board.numbers.breakdowns.out.get(location, "lost")
        ship.damage[location] = LEVELS[max(RANK[limit] - 1, 0)]
        condition.tell_eased(ship, location, play)
    if fate == "off the map":
        ship.velocity = STILL
        play.tell("{} is brought to a stop at {}.", ship, list(ship.at))


def guess_courses(board: Board, state: State, hidden: Sequence[Ship]) -> None:
    """A hidden ship has a fair pilot, and closes slowly on the nearest enemy if it has a drive."""
    for ship in hidden:
        if not condition.piloted(ship, board.numbers):
            continue
        ship.steps = board.numbers.turn_steps[ship.handling]
        places = [enemy.at for enemy in state.enemies(ship)]
        quarry = min(places, key=lambda at: distance(ship.at, at), default=ship.at)
        if not board.planet(ship.at) and (way := direction(minus(quarry, ship.at))):
            ship.facing, ship.velocity = way, UNITS[way]


def evasion(board: Board, ship: Ship) -> Ruling[Escape]:
    under_way = condition.piloted(ship, board.numbers) and not board.ground(ship)
    ruling = EVADE(Evasion(ship.size, ship.pilot, dict(ship.damage), under_way), board.tables)
    return ruling.citing({"skill": (ship, "pilot"), "size": (ship, "size")})


def strike(board: Board, ship: Ship, modifier: int, cause: str, culprit: Ship | None, play: Play) -> None:
    if ship.out:
        play.tell("{} is out of the battle already.", ship)
        return
    ruling = HAZARD(Hazard(modifier, dict(ship.damage)), board.tables).citing({"damage": (ship, "damage")})
    wreckage = play.roll(ruling, "Damage to {} from {}", ship, cause)
    hit = Hit(wreckage.location_damage, wreckage.hull_damage)
    condition.hurt(ship, wreckage.location, hit, cause, culprit, board.numbers, play)


def repair(board: Board, ship: Ship, levels: int, play: Play) -> None:
    """Repair a ship. A level at a time: first what keeps the ship out of the battle, and then the worst."""
    before: Levels = {location: level for location, level in ship.damage.items() if level != "none"}
    if not before:
        play.tell("{} has no damage to repair.", ship, veiled="")
        return
    ship.damage = damage = dict(before)
    while levels and damage:
        location = max(condition.fatal_damage(ship, board.numbers) or damage, key=lambda at: RANK[damage[at]])
        damage[location], levels = LEVELS[RANK[damage[location]] - 1], levels - 1
        if damage[location] == "none":
            del damage[location]
    for location, level in before.items():
        if location not in damage:
            play.tell("The {1} of {0} is repaired.", ship, location.title(), veiled="")
        elif damage[location] != level:
            condition.tell_eased(ship, location, play)
    condition.check_recovery(ship, board.numbers, play)
