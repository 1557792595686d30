"""A scenario, read and made ready to play."""

import json
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain, repeat
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from adjudge.core import limits
from adjudge.core.battle.engine.cast import (
    Typed,
    all_entries,
    arrivals_by_side,
    enlist_party,
    entries_by_side,
    entries_in_order,
    figures_from,
    identify,
    recast,
    trace_figures,
    unrevealing_names,
)
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR, Entrant, Identity, Member
from adjudge.core.battle.model.state import Outcome, State
from adjudge.core.battle.record import migrations, patches
from adjudge.core.battle.record.entries import is_record
from adjudge.core.battle.record.patches import Saved
from adjudge.core.battle.setup.effects import check_effect
from adjudge.core.battle.setup.own_games import (
    as_defined_in,
    blaming_its_definition,
    saved_lines,
    saved_system,
    system_in,
)
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document, plain_data
from adjudge.core.reading.forms import fill
from adjudge.core.reading.paths import merged, own_key
from adjudge.core.reading.pictures import Pictures
from adjudge.core.reading.words import match, unknown
from adjudge.core.rules import house_amendments
from adjudge.core.rules.house import EFFECTS, RULES, House, own_effects, own_rules, tables_for
from adjudge.core.rules.own.games import EXAMPLES, example_games
from adjudge.core.rules.system import System, find_system, registered, systems
from adjudge.core.rules.tables import Tables

ScenarioSource = str | PathLike[str] | Mapping[str, Any] | Document
"""A shipped scenario's name, a file, or the scenario itself."""
_TO_A_PIECE, _TO_A_PASSENGER = 4, 6  # the keys in `sides.0.pieces.0`, and in `sides.0.pieces.0.aboard.0`


@dataclass(frozen=True, eq=False)
class Setup:
    """A scenario that is ready to play, with its game and its tables.

    `data` is the scenario as given, without its `system` and `house`.

    `own` holds the house's `rules` and `effects`, each by name, for free rolls and for the referee.
    `pictures` are those that came in its file, which a record of it carries on.
    `identities` are those of its listed pieces, and then of its arrivals as they come.
    `earlier` holds the pieces that earlier battles left, for a later one to carry over, and
    `uncarried` the parts of `save` as they were before any piece was carried into it.
    """

    system: System
    data: Mapping[str, Any]
    game: AnyGame
    identities: Sequence[Identity] = field(repr=False)
    own: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    pictures: Pictures = field(default_factory=dict, repr=False)
    earlier: Sequence[Mapping[str, Any]] = field(default=(), repr=False)
    uncarried: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def read(cls, source: ScenarioSource, houses: Iterable[House] = ()) -> "Setup":
        system, document = system_in(find_scenario(source), houses := list(houses))
        tables = tables_for(system, document, houses)
        shipped = None
        if Path(document.name) in system.scenarios.values():
            shipped = (Document.read(document.name) if document.changed else document).data
        with document.blamed(), blaming_its_definition(system):
            setup = cls.of(system, document.without("system", "house"), tables, shipped)
        return replace(setup, own=_own(system, document, houses), pictures=document.pictures)

    @classmethod
    def of(
        cls,
        system: System,
        data: Mapping[str, Any],
        tables: Tables[Any],
        shipped: Mapping[str, Any] | None = None,
    ) -> "Setup":
        """Set up a scenario that has been read.

        `shipped` is the scenario of the game's own that `data` began as, if any.
        """
        system, tables = as_defined_in(data, system, tables)
        game = _game(system, data, tables)
        game = _recast(game, _members(game, unrevealing_names(game), data, shipped))
        game.check()
        setup = cls(system, data, game, identify(game, entries_in_order(game, data)))
        setup._trace_arrivals(shipped)
        return setup

    @classmethod
    def restore(cls, saved: Mapping[str, Any]) -> "Setup":
        system, data = saved_system(saved), saved["scenario"]
        tables = system.tables.replacing(saved["tables"], saved["yours"])
        game = _game(system, data, house_amendments.amended(system, tables, saved["amend"]))
        cast = [Member(*each) for each in saved["cast"]]
        if not any(member.figures_from for member in cast):
            cast = _members(game, [(member.id, member.name) for member in cast], data)
        entries = entries_in_order(game, data)
        identities = [fill(Identity, each) for each in saved["identities"]] or identify(game, entries)
        if saved["uncarried"] and not saved["identities"]:
            first = cls.restore({**saved, **saved["uncarried"], "uncarried": {}})
            names = (member.name for member in first.game.scenario.members)
            identities, earlier = migrations.told_apart(
                identities, saved["earlier"], zip(names, first.identities, strict=False)
            )
            saved = {**saved, "earlier": earlier}
        if (len(cast), len(identities)) != (len(game.scenario.listed()), len(entries)):
            raise BadInput("the record is damaged: its pieces are not its scenario's")
        campaign = {key: saved[key] for key in ("earlier", "uncarried") if key in saved}
        setup = cls(system, data, _recast(game, cast), identities, saved["own"], **campaign)
        setup._trace_arrivals(None, saved.get("arrivals_from") or ())
        return setup

    def _trace_arrivals(
        self, shipped: Mapping[str, Any] | None, known: Sequence[dict[str, str]] = ()
    ) -> None:
        """Check each arrival as the game checks a piece, and note where its figures came from."""
        ours = chain(*arrivals_by_side(shipped) if shipped else (), repeat(None))
        origins = iter(known)
        for index, (side, listed) in enumerate(
            zip(self.game.scenario.sides, arrivals_by_side(self.data), strict=True)
        ):
            for number, (arrival, typed) in enumerate(zip(side.arrivals, listed, strict=True)):
                try:
                    self.entrant(side.name, typed)
                except BadInput as error:
                    raise error.under("sides", index, "arrivals", number, "piece") from None
                arrival.figures_from = next(origins, None) or figures_from(
                    self.game, arrival.piece, typed, next(ours)
                )

    def save(self) -> dict[str, Any]:
        """Plain data that holds the scenario and every table and amendment in force."""
        tables = self.game.tables
        return {
            "system": self.system.name,
            "scenario": self.data,
            "tables": tables.data,
            "yours": sorted(tables.yours),
            "own": {**self.own, **saved_lines(self.system)},
            "amend": house_amendments.saved(tables),
            "arrivals_from": [
                each.figures_from for side in self.game.scenario.sides for each in side.arrivals
            ],
            "identities": [asdict(each) for each in self.identities],
            "earlier": list(self.earlier),
            "uncarried": self.uncarried,
            "cast": [tuple(member) for member in self.game.scenario.members],
        }

    @cached_property
    def sides(self) -> list[str]:
        return [side.name for side in self.game.scenario.sides]

    def side(self, name: str) -> str:
        """The side that a typed name means."""
        found = match(name, self.sides)
        if found is None:
            raise BadInput(unknown(name, self.sides, "side"))
        return found

    def seat(self, name: str) -> str:
        return name if name in (REFEREE, SPECTATOR) else self.side(name)

    def rollers(self, names: Iterable[str]) -> list[str]:
        """Typed names of those who roll real dice: sides, and perhaps the referee."""
        return list(dict.fromkeys(name if name == REFEREE else self.side(name) for name in names))

    def game_for(self, state: State[Any]) -> AnyGame:
        """The game on the ground as it now is."""
        return self._game_on(json.dumps(state.changed_ground)) if state.changed_ground else self.game

    @lru_cache(64)  # noqa: B019 - it keeps a few scenarios alive
    def _game_on(self, ground: str) -> AnyGame:
        changes = json.loads(ground)
        game = _game(self.system, merged(self.data, changes), self.game.tables)
        if changes.pop("map_notes", None) is not None:
            # No rule reads a note, so all that the game has worked out about its map still holds.
            noted = copy(self._game_on(json.dumps(changes)) if changes else self.game)
            noted.scenario = copy(noted.scenario)
            noted.scenario.map_notes = game.scenario.map_notes
            return noted
        # Only the ground differs, so the sides keep their names, goals and arrivals.
        game.scenario.sides = self.game.scenario.sides
        game.scenario.members = self.game.scenario.members
        return type(game)(game.scenario, game.tables)

    def load(self, saved: Saved, version: int, outcome: Outcome | None = None) -> Engine:
        """A battle as it was saved under some `state_version`."""
        state = patches.load(self.game, saved, version)
        trace_figures(self.game, state)
        return Engine(self.game_for(state), state, outcome)

    def entrant(self, side: str, entry: Typed) -> Entrant:
        """One more piece for a side, checked as its scenario would check it."""
        index, entries = self.sides.index(side), entries_by_side(self.data)
        entries[index].append(entry)
        sides = [{"name": name, "pieces": own} for name, own in zip(self.sides, entries, strict=True) if own]
        scenario = self._scenario_with(sides, _TO_A_PIECE)
        entrant: Entrant = next(each for each in scenario.sides if each.name == side).pieces[-1]
        if entrant.passengers():  # only the game knows their stations
            empty = self.game.set_up()
            empty.pieces = {}
            enlist_party(self.game, empty, side, entrant)
        return entrant

    def passenger(self, entry: Typed) -> Any:
        """One more passenger, checked as its scenario would check it. Embarking checks its station."""
        own = {key: value for key, value in entry.items() if not match(key, ["aboard"])}
        carrier = merged(next(chain(*entries_by_side(self.data))), {"aboard": [own]})
        sides = [{"name": self.sides[0], "pieces": [carrier]}]
        passenger = self._scenario_with(sides, _TO_A_PASSENGER).sides[0].pieces[0].passengers()[0]
        if own.get(own_key(own, "station")) is None:
            passenger.station = None  # any that it was given is of a carrier that it will not have
        return passenger

    def lone_entrant(self, entry: Typed) -> Any:
        """A piece, checked as if it were its scenario's only one, wherever it was to stand."""
        sides = [{"name": self.sides[0], "pieces": [merged(entry, {"at": [0, 0]})]}]
        return self._scenario_with(sides, _TO_A_PIECE).sides[0].pieces[0]

    def _scenario_with(self, sides: Sequence[Mapping[str, Any]], depth: int) -> Any:
        """The scenario with other sides. An error's field loses its first `depth` keys."""
        try:
            return fill(self.game.scenario_form, merged(self.data, {"sides": sides}), self.game.tables.data)
        except BadInput as error:
            raise BadInput.of(each._replace(field=each.field[depth:]) for each in error.problems) from None


def _own(system: System, document: Document, houses: Sequence[House]) -> dict[str, dict[str, Any]]:
    kept = {RULES: own_rules(document, houses), EFFECTS: own_effects(system, document, houses)}
    for label, (effect, source, under) in kept[EFFECTS].items():
        with source.blamed(*under):
            check_effect(label, effect)
    return {
        key: {name: plain_data(each.values) for name, each in found.items()}
        for key, found in kept.items()
        if found
    }


def _game(system: System, data: Mapping[str, Any], tables: Tables[Any]) -> AnyGame:
    kind = system.game_class
    scenario = fill(kind.scenario_form, data, tables.data)
    if kind.grid != "none" and max(scenario.size) > limits.GRID:
        raise BadInput(f"must be at most {limits.GRID} {kind.grid} each way", "size")
    for index, side in enumerate(scenario.sides):
        for number, goal in enumerate(side.wins):
            if goal.feat:
                typed, goal.feat = goal.feat, match(goal.feat, kind.feats)
                if goal.feat is None:
                    raise BadInput(unknown(typed, kind.feats, "feat"), "sides", index, "wins", number)
    return kind(scenario, tables)


def _recast(game: AnyGame, cast: Sequence[Member]) -> AnyGame:
    """A game may have noted its pieces' ids, so it is made again."""
    recast(game.scenario, cast)
    return type(game)(game.scenario, game.tables)


def _members(
    game: AnyGame,
    names: Sequence[tuple[str, str]],
    data: Mapping[str, Any],
    shipped: Mapping[str, Any] | None = None,
) -> list[Member]:
    entries, ours = all_entries(data), chain(all_entries(shipped) if shipped else (), repeat(None))
    return [
        Member(*name, figures_from(game, each.entrant, entry, own))
        for name, each, entry, own in zip(names, game.scenario.listed(), entries, ours, strict=False)
    ]


def shipped_scenarios() -> dict[str, Path]:
    return {name: file for system in systems() for name, file in system.scenarios.items()} | example_games()


def find_scenario(source: ScenarioSource) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, Mapping):
        return Document.of(source, folder=Path())
    name = fspath(source)
    if Path(name[:200]).is_file() and is_record(Path(name[:200])):
        raise BadInput("is the record of a battle, and a scenario is wanted here", file=name)
    if name == "-" or Path(name).suffix or Path(name[:200]).is_file():
        return Document.read(name)
    return Document.read(shipped_file(name))


def shipped_file(name: str) -> Path:
    game = match(name.partition("/")[0], [*registered(), EXAMPLES])
    shipped = (
        example_games() if game == EXAMPLES else find_system(game).scenarios if game else shipped_scenarios()
    )
    if found := match(name, shipped):
        return shipped[found]
    raise BadInput(unknown(name, shipped, "scenario or file"))
