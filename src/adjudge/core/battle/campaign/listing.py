"""A piece's lasting figures: as the entry that lists it in a scenario, and in words."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import to_jsonable_python

from adjudge.core.battle.engine.cast import Typed, enlist, figures_from, has_place
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.scenario import Listed, plain_name
from adjudge.core.battle.model.scene import Look
from adjudge.core.battle.record.patches import save
from adjudge.core.battle.referee.overruling import value_in_words, value_name
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import SeededDice
from adjudge.core.errors import BadInput
from adjudge.core.reading.paths import own_key
from adjudge.core.reading.words import match_key

Figures = Mapping[str, Any]
PIECE = "piece"


class EntryMaker:
    """Finds the scenario entry that gives a piece certain figures, by making it on an empty map."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self._game = setup, setup.game
        self._empty = self._game.set_up()
        self._empty.pieces = {}

    def alone(self, entry: Typed) -> Engine:
        """A battle whose one piece, with the id `PIECE`, is this."""
        game, state, side = self._game, copied(self._empty), self.setup.sides[0]
        entrant = self.setup.lone_entrant(entry) if has_place(entry) else self.setup.passenger(entry)
        listed = Listed(PIECE, plain_name(entrant), side, entrant)
        enlist(game, state, listed, figures_from(game, entrant, entry))
        return Engine(game, state)

    def figures(self, entry: Typed, healed_by: int = 0) -> Figures:
        game, state = self._game, self.alone(entry).state
        if healed_by:
            game.take_healing(state, state.pieces[PIECE], healed_by, Play(SeededDice(0)))
        return game.lasting_values(save(game, state)["pieces"][PIECE])

    def look(self, entry: Typed) -> Look:
        state = self.alone(entry).state
        return self._game.look(state, state.pieces[PIECE])

    def entry(self, like: Typed, figures: Figures) -> dict[str, Any]:
        """An entry that comes to these figures, with as few changes as will do."""
        in_full = changed(stance(self.setup, like), figures)
        try:
            wanted = self.figures(in_full)
        except BadInput as error:
            # A stance may not suit the piece that takes it over, as camouflage suits only some.
            key = str(next(iter(error.problems[0].field), ""))
            if key in ("", "at") or value_of(stance(self.setup, like), key) is None:
                raise
            return self.entry(changed(like, {key: None}), figures)
        try:
            now = self.figures(like)
            entry = changed(like, {key: figures.get(key) for key in wanted if wanted[key] != now[key]})
            # A roster row has figures that an entry cannot take away, such as a weapon.
            return entry if self.figures(entry) == wanted else in_full
        except BadInput:
            return in_full


def stance(setup: Setup, entry: Typed) -> dict[str, Any]:
    """Keep only where an entry stands and how, without its figures."""
    return changed(entry, dict.fromkeys(["type", *setup.game.lasting_fields]))


def changed(entry: Typed, values: Figures) -> dict[str, Any]:
    """An entry with these values in place of its own, however it spells them. None takes one out."""
    replaced = set(map(match_key, values))
    kept = {key: value for key, value in entry.items() if match_key(str(key)) not in replaced}
    return kept | {key.rstrip("_"): given(value) for key, value in values.items() if value is not None}


def given(value: Any) -> Any:
    """Plain data without its blanks."""
    if isinstance(value, Mapping):
        return {key.rstrip("_"): given(each) for key, each in value.items() if each is not None}
    return list(map(given, value)) if isinstance(value, list) else value


def value_of(entry: Typed, key: str) -> Any:
    return entry.get(own_key(entry, key))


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
