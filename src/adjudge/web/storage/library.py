"""The game master's scenarios and house tables. Nothing that is sent here can name a file."""

import json
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from threading import RLock
from typing import Any

from adjudge.core.battle.engine.cast import set_up
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.setup.bestiary import public_part
from adjudge.core.battle.setup.own_games import defines_game, system_in
from adjudge.core.battle.setup.setup import Setup, shipped_scenarios
from adjudge.core.battle.views.view import view_of
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document, to_yaml
from adjudge.core.reading.paths import merged
from adjudge.core.reading.words import id_of, match
from adjudge.core.rules.house import GAMES, RULES
from adjudge.core.rules.own.definition import is_own
from adjudge.core.rules.own.games import DEFINE
from adjudge.core.rules.system import System, find_system
from adjudge.core.rules.tables import Tables
from adjudge.web.errors import Denied, Missing
from adjudge.web.storage.database import Database
from adjudge.web.storage.house_edits import Changes, laid, needed_by, sound_part, with_value
from adjudge.web.storage.house_games import HouseGames, example_texts, parsed
from adjudge.web.storage.house_rules import HouseRules

SAVED, DESIGNED = "saved/", "games/"


class Stale(Denied):
    """What a request would write over is newer than the sender knows."""

    status = 409


class Library:
    """The game master's scenarios and house tables.

    `writing` is held from reading what is stored until what replaces it is written.
    """

    def __init__(self, database: Database) -> None:
        self._database, self.writing = database, RLock()
        self.games, self.rules = HouseGames(database), HouseRules(database)

    def house(self, system: System) -> dict[str, Any]:
        return self._database.document("house", system.name)

    def set_house(self, system: System, changes: Changes) -> None:
        self._database.put_document("house", system.name, changes)

    def keep_rows(self, system: System, rows: Iterable[tuple[Sequence[str], Any]]) -> None:
        """Set some rows by their paths, all or none. A stored row with a fault does not stand in
        their way.
        """
        with self.writing:
            changes, sound = self.house(system), self.house_in_force(system)
            for path, row in rows:
                changes, sound = with_value(changes, path, row), with_value(sound, path, row)
            laid(system, sound)
            self.set_house(system, changes)

    def house_in_force(self, system: System, *, public: bool = False) -> Changes:
        """What is stored, but for any row that today's checks turn away. The `public` gets no pieces."""
        return _in_force(system, self._database.document_text("house", system.name), public)

    def tables(self, system: System, *, public: bool = False) -> Tables[Any]:
        return laid(system, self.house_in_force(system, public=public))

    def housed(self, document: Document, *, public: bool = False) -> Document:
        """A situation or scenario with its game's house tables, under any that it has of its own."""
        system, document = self._housed_game(document, public=public)
        return _over(document, self.house_in_force(system, public=public)) if system else document

    def as_file(self, scenario: Document) -> str:
        return to_yaml(self.self_contained(scenario).data)

    def self_contained(self, scenario: Document) -> Document:
        """A scenario with all that it needs of the house to play the same elsewhere."""
        system, scenario = self._housed_game(scenario)
        return (
            _over(scenario, needed_by(scenario.data, system, self.house_in_force(system)))
            if system
            else scenario
        )

    def own_game(self, name: str) -> System:
        """One of the house's games, or else an example."""
        texts = example_texts() | self.games.texts()
        if not (found := match(name, texts)):
            raise Missing(
                f"{name} is not among the house's games. Save it there from the game designer first."
            )
        return system_in(parsed(texts[found]), self._own_houses())[0]

    def _own_houses(self) -> list[Document]:
        """Each has one game or rule. They come from several files, and may be more than one could list."""
        shelves = {GAMES: self.games.definitions(), RULES: self.rules.definitions()}
        return [
            Document({shelf: {name: each}}) for shelf, kept in shelves.items() for name, each in kept.items()
        ]

    def _housed_game(self, document: Document, *, public: bool = False) -> tuple[System | None, Document]:
        """Its game, if the house may have values for it. A game of one's own is written into the scenario."""
        if document.get("rule") is None and is_own(document.get("system")):
            return (None, document) if public else system_in(document, self._own_houses())
        named = str(document.get("rule") or document.get("system")).partition(".")[0]
        game = match(named, self._database.document_names("house"))
        return find_system(game) if game else None, document

    def broken_by(self, system: System, changes: Changes) -> list[str]:
        """The titles of the scenarios that can be played now, and could not be with these changes instead."""
        now = self.house_in_force(system)
        return [
            str(scenario.get("title") or name)
            for name in self.names()
            if match((scenario := self.scenario(name)).get("system"), [system.name])
            and not _playable(_over(scenario, changes))
            and _playable(_over(scenario, now))
        ]

    def broken_by_game(self, game: str, definition: Any) -> list[str]:
        """The titles of the scenarios that a new definition of one of the house's games would not suit."""
        houses = [*self._own_houses(), Document({GAMES: {game: definition}})]
        return [
            str(scenario.get("title") or name)
            for name, scenario in self._following(game)
            if not _playable(scenario, houses) and _playable(scenario, houses[:-1])
        ]

    def delete_game(self, game: str) -> None:
        definition = self.games.definitions()[game]
        with self._database.atomic():
            for name, scenario in self._following(game):
                own = merged(definition, scenario.get(DEFINE) or {})
                self._database.put_document("scenario", name, scenario.without(DEFINE) | {DEFINE: own})
            self.games.put(game, None)

    def _following(self, game: str) -> list[tuple[str, Document]]:
        """The saved scenarios that take their rules from one of the house's games."""
        saved = ((name, Document(data)) for name, data in self._database.documents("scenario").items())
        return [
            (name, each)
            for name, each in saved
            if match(each.get("system"), [game]) and not defines_game(each)
        ]

    def names(self) -> list[str]:
        designed = [DESIGNED + name for name in self.games.texts()]
        return [*self._database.document_names("scenario"), *designed, *shipped_scenarios()]

    def scenario(self, name: str) -> Document:
        if name.startswith(DESIGNED) and (text := self.games.texts().get(name.removeprefix(DESIGNED))):
            return parsed(text)
        if not name.startswith(SAVED) and (file := shipped_scenarios().get(name)):
            shipped = _parsed(file, file.stat().st_mtime_ns)
            return replace(shipped, data=deepcopy(shipped.data))
        if data := self._database.document("scenario", name):
            return Document.of(data)
        raise Missing("There is no such scenario.")

    def setup(self, document: Document) -> Setup:
        return Setup.read(self.housed(document))

    def preview(self, document: Document) -> dict[str, Any]:
        return opening_view(self.setup(document))

    def save(self, document: Document, name: str | None = None) -> str:
        """Keep a sound scenario, in place of a saved one or else under a name made from its title."""
        first = SAVED + (id_of(self.preview(document)["title"]) or "scenario")
        with self.writing:
            taken = self.names()
            free = (each for n in count(1) if (each := first if n == 1 else f"{first}-{n}") not in taken)
            name = name or next(free)
            self._database.put_document("scenario", name, self._without_house_game(document))
        return name

    def _without_house_game(self, scenario: Document) -> Mapping[str, Any]:
        """A scenario for one of the house's games keeps no copy of it, and so follows its changes."""
        games = self.games.definitions() if defines_game(scenario) else {}
        is_same = (game := match(scenario.get("system"), games)) and games[game] == scenario.get(DEFINE)
        return scenario.without(DEFINE) if is_same else scenario.data

    def delete(self, name: str) -> None:
        self._database.delete_document("scenario", name)


def opening_view(setup: Setup) -> dict[str, Any]:
    """The referee's view of the pieces as they are set up, before any die is rolled."""
    view = view_of(Engine(setup.game, set_up(setup.game)), REFEREE, offers=False)
    return {"system": setup.system.name, "version": 0, **view}


@lru_cache(256)
def _parsed(file: Path, _changed: int) -> Document:
    """Parsing YAML would be most of the wait for every list of scenarios."""
    return Document.read(file)


@lru_cache(16)
def _in_force(system: System, text: str, public: bool) -> Changes:
    stored = json.loads(text)
    return sound_part(system, public_part(system, stored) if public else stored)[0]


def _over(document: Document, changes: Changes) -> Document:
    """A document over some house changes. What it carries already, as a download does, is not laid twice."""
    own = document.get("house")
    layers = (own if isinstance(own, list) else [own]) if own else []
    carried = [item for layer in layers if isinstance(layer, Mapping) for item in layer.items()]
    under = {key: value for key, value in changes.items() if (key, value) not in carried}
    if not under:
        return document
    return replace(document, data={**document.without("house"), "house": [under, *layers] if own else under})


def _playable(scenario: Document, houses: Sequence[Document] = ()) -> bool:
    try:
        Setup.read(scenario, houses)
    except BadInput:
        return False
    return True
