"""All that a print kit is laid out from, as one seat may know it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pydantic_core import to_jsonable_python

from adjudge.core.battle.engine.cast import enlist_party
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.concealing import concealed_from
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.model.scene import Card
from adjudge.core.battle.views.view import known_to, view_of
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import match_key
from adjudge.core.rules import house_amendments
from adjudge.core.rules.schemas import typed_schema
from adjudge.core.rules.system import System


def printout_of(system: System, engine: Engine, seat: str) -> dict[str, Any]:
    game, known = engine.game, known_to(engine, seat)
    view, veiled = view_of(engine, seat, offers=False, lean=True), concealed_from(known, seat)
    for part in ("areas", "lines"):
        view["map"][part] = [each for each in view["map"][part] if each["piece"] is None]
    cards = {
        shown["id"]: Card(notes=[shown["health"].capitalize()])
        if shown["id"] in veiled
        else game.printed_card(known, known.pieces[shown["id"]])
        for shown in view["pieces"]
    }
    return {
        "game": {"title": system.title, "source": system.source},
        "view": {"system": system.name, "version": 0, **view},
        "cards": to_jsonable_python(cards, fallback=str),
        "arrivals": list(_arrivals(engine)) if seat == REFEREE else [],
        "reminders": [{"text": text, "mark": mark} for text, mark in game.printed_reminders().items()],
        "rules": [{"heading": key, "lines": list(lines)} for key, lines in game.printed_rules().items()],
        "tables": _tables(system, game, set() if seat == REFEREE else _unmet_names(system, game, cards)),
        "amendments": [
            {"rule": rule, **each, "mark": "yours"}
            for rule, listed in house_amendments.saved(game.tables).items()
            for each in listed
        ],
    }


def _arrivals(engine: Engine) -> Iterator[dict[str, Any]]:
    """Those still to come, each put down on an empty map so that no piece can be in its way."""
    game, empty = engine.game, copied(engine.state)
    for side, arrival in game.scenario.arrivals_in_order()[empty.arrivals_come :]:
        empty.pieces, empty.queue, empty.piece_conditions = {}, [], {}
        with suppress(BadInput):  # the ground has changed, and it will look for room when it comes
            party = enlist_party(game, empty, side, arrival.piece)
            shown = view_of(Engine(game, empty), REFEREE, offers=False)["pieces"]
            for piece, seen in zip(party, shown, strict=True):
                card = to_jsonable_python(game.printed_card(empty, piece), fallback=str)
                yield {"round": arrival.round, "piece": seen, "card": card}


def _tables(system: System, game: AnyGame, withheld: Collection[str]) -> list[dict[str, Any]]:
    """Those that the game asks for, and any other that the house has changed. The cards stand for rosters."""
    tables, catalogues = game.tables.to_dict(), _catalogues(system)
    changed = [name for name, table in tables.items() if "yours" in table["marks"].values()]
    chosen = []
    for name in dict.fromkeys([*game.printed_tables(), *changed]):
        table = tables[name]
        if isinstance(table["values"], Mapping):
            rows = {key: row for key, row in table["values"].items() if match_key(str(key)) not in withheld}
            marks = {path: mark for path, mark in table["marks"].items() if _is_under(path, rows)}
            table |= {"values": rows, "marks": marks}
        if table["marks"] and name not in catalogues:
            chosen.append({"name": name, **table})
    return chosen


def _is_under(path: str, rows: Collection[Any]) -> bool:
    return any(f"{path}.".startswith(f"{row}.") for row in rows)


def _unmet_names(system: System, game: AnyGame, cards: Mapping[str, Card]) -> set[str]:
    """The house's own weapons and the like that are on no card, and so may be a hidden piece's."""
    added = {
        match_key(str(row))
        for table in _catalogues(system)
        for row in game.tables.data[table]
        if row not in system.tables.data[table]
    }
    carried = {match_key(weapon.name) for card in cards.values() for weapon in card.weapons}
    return {row for row in added if not any(name.endswith(row) for name in carried)}


@lru_cache(64)
def _catalogues(system: System) -> frozenset[str]:
    """The tables whose rows a scenario picks by name: of pieces, and of what they carry."""
    game = system.game_class
    return frozenset([*game.roster_tables, *_named_tables(typed_schema(game.scenario_form))])


def _named_tables(schema: object) -> Iterator[str]:
    if isinstance(schema, Mapping):
        yield from schema.get("x-tables", ())
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from _named_tables(part)
