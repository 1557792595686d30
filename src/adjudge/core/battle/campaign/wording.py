"""What a piece carries, in words, for the game master to look over."""

from typing import Any

from pydantic_core import to_jsonable_python

from adjudge.core.battle.campaign.listing import EntryMaker, Figures
from adjudge.core.battle.engine.cast import Typed
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.referee.overruling import value_in_words, value_name


def state_of(lister: EntryMaker, game: AnyGame, entry: Typed) -> dict[str, Any]:
    figures, look = lister.figures(entry), lister.look(entry)
    return {
        "gauges": to_jsonable_python(look.gauges),
        "badges": list(look.badges),
        "damage": [
            f"{value_name(game, key)}: {_told(figures[key])}" for key in game.damage_fields if figures[key]
        ],
    }


def differences(game: AnyGame, ended: Figures, listed: Figures) -> list[dict[str, str]]:
    """A piece's figures, other than damage, that are not those which the scenario gives."""
    return [
        {"key": key, "name": value_name(game, key), "ended": _told(value), "listed": _told(listed.get(key))}
        for key, value in ended.items()
        if value != listed.get(key) and key not in game.damage_fields
    ]


def _told(value: object) -> str:
    return "none" if value is None else value_in_words(value) or "none"
