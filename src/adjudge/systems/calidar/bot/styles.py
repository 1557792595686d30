"""The blunt ways to fight that players try: each is the captain with other habits."""

from collections.abc import Sequence

from adjudge.kit import Dice, Order, Style
from adjudge.systems.calidar.battle.state import Fight
from adjudge.systems.calidar.battle.turn import Game
from adjudge.systems.calidar.bot.captain import captain
from adjudge.systems.calidar.bot.goals import Habits


def style_of(about: str, habits: Habits) -> Style:
    def choose(game: Game, state: Fight, dice: Dice) -> Sequence[Order]:
        return captain(game.turn(state), habits)

    return Style(about, choose)


STYLES = {
    "rush": style_of(
        "Makes straight for the goal, or else for the nearest enemy, whatever the harm.",
        Habits(per_hex=3, caution=0, headlong=True, spreads_out=False),
    ),
    "board": style_of(
        "Lays each ship alongside an enemy, and boards at any odds.",
        Habits(quarry="prize", per_hex=2, caution=0.2, per_hex_to_goal=3),
    ),
    "stand-off": style_of(
        "Keeps at the long range of its weapons, and out of the enemy's arcs.",
        Habits(keeps="long range", per_hex=1, caution=1, per_hex_to_goal=6),
    ),
    "lie-low": style_of(
        "Hides in dense cloud, or else keeps away and lets the clock run.",
        Habits(keeps="away", per_hex=1, caution=2, per_hex_to_goal=4),
    ),
    "focus": style_of(
        "Sends every piece, and every shot that it can, at the weakest enemy.",
        Habits(quarry="weakest", caution=0.3),
    ),
}
