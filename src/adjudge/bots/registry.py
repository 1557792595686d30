"""The bots, by the names that people choose them by."""

import warnings
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.metadata import entry_points

from adjudge.bots.admiral.search import look_ahead
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.roles.bots import Style
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import SeededDice
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import match, unknown
from adjudge.core.rules.system import System

DEFAULT, ADMIRAL = "captain", "admiral"
_CAPTAIN = Style("Plays sensibly, one move at a time.", lambda game, known, dice: game.captain(known, dice))
_RANDOM = Style("Gives any legal order.", lambda game, known, dice: game.random(known, dice))


@lru_cache(64)
def styles_of(system: System) -> dict[str, Style]:
    """The captain, the game's own styles, and those of the entry points `adjudge.styles`: `GAME.STYLE`."""
    styles = {DEFAULT: _CAPTAIN, **system.game_class.bot_styles}
    for point in sorted(entry_points(group="adjudge.styles"), key=lambda point: point.name):
        game, _, name = point.name.partition(".")
        if game != system.name:
            continue
        try:
            style = point.load()
            if not isinstance(style, Style):
                raise TypeError("its entry point is not a Style")
            if not name or match(name, [*styles, "random", ADMIRAL, "person"]):
                raise ValueError("it needs a name that no other bot has")
        except Exception as error:
            warnings.warn(f"the style '{point.name}' ({point.value}) is broken: {error}", stacklevel=2)
        else:
            styles[name] = style
    return styles


def bots_of(system: System) -> dict[str, str]:
    """Every bot that plays a game, with what it does."""
    general = {
        DEFAULT: _CAPTAIN.about,
        "random": _RANDOM.about,
        ADMIRAL: "Looks ahead, and is the strongest.",
    }
    return general | {name: style.about for name, style in styles_of(system).items()}


def find_bot(system: System, name: str) -> str:
    bots = bots_of(system)
    found = match(name, bots)
    if found is None:
        raise BadInput(unknown(name, bots, "bot"))
    return found


def bots_for(setup: Setup, chosen: Mapping[str, str]) -> dict[str, str]:
    """Typed names of sides and their bots, checked."""
    return {setup.side(side): find_bot(setup.system, bot) for side, bot in chosen.items()}


def dice_for(seed: int, given: int) -> SeededDice:
    """A bot's dice follow from the battle's seed and from the orders `given` so far."""
    return SeededDice(f"{seed}:bot:{given}")


def choose(bot: str, setup: Setup, engine: Engine, seed: int, given: int) -> Sequence[Order]:
    if bot == ADMIRAL:
        return look_ahead(setup, engine, styles_of(setup.system), dice_for(seed, given)).best.option.orders
    style = _RANDOM if bot == "random" else styles_of(setup.system)[bot]
    return style.choose(engine.game, engine.known(), dice_for(seed, given))
