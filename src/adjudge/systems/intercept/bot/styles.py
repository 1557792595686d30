"""The blunt ways to play Intercept, each as the captain with other habits."""

from adjudge.geometry.squares import distance
from adjudge.kit import Style
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.bot.captain import LEVEL, Habits
from adjudge.systems.intercept.bot.goals import Errand, errand_of
from adjudge.systems.intercept.rules.damage import RANK

CAPTAIN = Habits()
FAR = 12  # the squares that an unarmed ship tries to keep off


def _headlong(board: Board, state: State, ship: Ship) -> Errand:
    errand = errand_of(board, state, ship)
    return errand._replace(kind="ram") if errand.kind == "fight" else errand


def _coasting(board: Board, state: State, ship: Ship) -> Errand:
    errand = errand_of(board, state, ship)
    return errand if errand.kind in ("land", "dock") else errand._replace(kind="coast")


def _at_long_range(board: Board, state: State, ship: Ship) -> Errand:
    if not (enemies := state.enemies(ship)):
        return errand_of(board, state, ship)
    nearest = min(enemies, key=lambda enemy: distance(ship.at, enemy.at))
    reach = ship.beam.range if ship.beam and condition.armed(ship, board.numbers) else FAR
    return Errand("stand off", nearest.at, nearest, reach)


def _the_weakest(board: Board, state: State, ship: Ship) -> Errand:
    """The whole side picks the same one: no hulk, then the worst hurt, then the smallest."""
    numbers = board.numbers
    if not (enemies := state.enemies(ship)):
        return errand_of(board, state, ship)

    def appeal(enemy: Ship) -> tuple[bool, int, int]:
        dangerous = condition.armed(enemy, numbers) or condition.piloted(enemy, numbers)
        return dangerous, sum(RANK[level] for level in enemy.damage.values()), -enemy.size

    quarry = max(enemies, key=appeal)
    return Errand("fight" if condition.armed(ship, numbers) else "ram", quarry.at, quarry)


def _style(about: str, habits: Habits) -> Style:
    return Style(about, lambda game, state, dice: game.play_by(habits, state))


STYLES = {
    "rush": _style(
        "Flies straight at its goal, or else at the nearest enemy, whatever the fire.",
        Habits(_headlong, taking=0),
    ),
    "never-thrust": _style(
        "Drifts and shoots, and thrusts only to miss a planet or the edge, or to dock.",
        Habits(_coasting, dealing=LEVEL, thrusting=8),
    ),
    "jink": _style("Thrusts every turn, so as to be hard to hit.", Habits(thrusting=-8)),
    "stand-off": _style("Forgets its goal, and keeps to its beam's longest range.", Habits(_at_long_range)),
    "focus": _style(
        "Forgets its goal, and sends every ship after one enemy.", Habits(_the_weakest, one_target=True)
    ),
}
