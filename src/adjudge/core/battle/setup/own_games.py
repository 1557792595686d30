"""Finding a scenario's game, which may be one that it defines or that its house does.

A scenario that is set up always holds its game's definition, so its record does too.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.documents import Document, plain_data, under
from adjudge.core.reading.paths import leaves, merged, own_key, texts_in
from adjudge.core.reading.words import match, quote, unknown
from adjudge.core.rules.house import RULES, House, Layer, own_games, own_rules
from adjudge.core.rules.own.definition import PREFIX, is_own
from adjudge.core.rules.own.games import (
    DEFINE,
    EXAMPLES,
    OwnSystem,
    example_games,
    game_name,
    own_system,
    read_system,
)
from adjudge.core.rules.system import System, find_system, registered
from adjudge.core.rules.tables import Tables

_LINES = "lines"


def system_in(scenario: Document, houses: Sequence[House] = ()) -> tuple[System, Document]:
    """A scenario's game, and the scenario with that game's definition if it has one."""
    name = scenario.get("system")
    with scenario.blamed("system"):
        if name is None:
            raise BadInput(f"is needed, and missing. A scenario names its game: {', '.join(registered())}")
        if not is_own(name) and (scenario.get(DEFINE) is None or match(name, registered())):
            return find_system(name), scenario
        name = game_name(name)
    name, (definition, document, field) = _definition(name, scenario, houses)
    system = read_system(name, _with_house_rules(definition, scenario, houses), document, field)
    return system, with_definition(scenario, system)


def with_definition(scenario: Document, system: System) -> Document:
    if not isinstance(system, OwnSystem):
        return scenario
    return replace(scenario, data={**scenario.data, own_key(scenario.data, DEFINE): system.definition})


def defines_game(scenario: Document) -> bool:
    """A `define` that has no `gauge` is no whole game, and holds changes to the house's, as `--set` makes."""
    own = scenario.get(DEFINE)
    return isinstance(own, Mapping) and own_key(own, "gauge") in own


def _definition(name: str, scenario: Document, houses: Sequence[House]) -> tuple[str, Layer]:
    own, games = scenario.get(DEFINE), own_games(scenario, houses)
    found = match(name, games)
    if found and own is None:
        return found, games[found]
    if found and isinstance(own, Mapping) and not defines_game(scenario):
        with scenario.blamed(DEFINE):
            return found, Layer(merged(games[found].values, own), scenario, (DEFINE,))
    if own is not None:
        return name, Layer(own, scenario, (DEFINE,))
    with scenario.blamed("system"):
        if games:
            raise BadInput(unknown(name, games, "game of your own"))
        example = match(name.replace(PREFIX, f"{EXAMPLES}/"), example_games())
        hint = f". `adjudge new {example}` prints one" if example else ""
        raise BadInput(f"{quote(name)} needs its `define:`, or a house file that has it under `games:`{hint}")


def _with_house_rules(definition: Any, scenario: Document, houses: Sequence[House]) -> Any:
    """The game takes a copy of each rule of the house's that it calls, and of each that those call."""
    if not isinstance(definition, Mapping) or not isinstance(
        own := definition.get(own_key(definition, RULES)) or {}, Mapping
    ):
        return definition
    others = {name: each.values for name, each in own_rules(scenario, houses).items() if not match(name, own)}
    called: dict[str, Any] = {}
    waiting = [definition]
    while waiting and others:
        for text in texts_in(waiting.pop()):
            if name := match(text.partition("(")[0], others):
                waiting.append(called.setdefault(name, others.pop(name)))
    return {**definition, own_key(definition, RULES): called | dict(own)} if called else definition


@contextmanager
def blaming_its_definition(system: System) -> Iterator[None]:
    """Give a fault in a house's game the house file's name and line."""

    def placed(problem: Problem) -> Problem:
        if not (isinstance(system, OwnSystem) and system.file and problem.field[:1] == (DEFINE,)):
            return problem
        return problem._replace(file=system.file, line=system.line_of(problem.field[1:]))

    try:
        yield
    except BadInput as error:
        raise BadInput.of(map(placed, error.problems)) from None


def as_defined_in(data: Mapping[str, Any], system: System, tables: Tables[Any]) -> tuple[System, Tables[Any]]:
    """The game that a variant of a scenario defines, with the house's changes laid over its tables."""
    if not isinstance(system, OwnSystem) or (given := data.get(own_key(data, DEFINE))) is system.definition:
        return system, tables
    with under(DEFINE):
        if plain_data(given) == system.definition:
            return system, tables
        varied, ours = own_system(system.name, given, system.lines), dict(leaves(system.tables.data))
    changes: dict[str, Any] = {}
    for path, value in leaves(tables.data):
        if ours.get(path) != value:
            for key in reversed(path):
                value = {key: value}
            changes = merged(changes, value)
    return varied, replace(varied.tables.replacing(changes), amendments=tables.amendments)


def saved_lines(system: System) -> dict[str, Any]:
    """What a record keeps so that a fault in mid-battle can name its line."""
    return {_LINES: system.lines} if isinstance(system, OwnSystem) and system.lines else {}


def saved_system(saved: Mapping[str, Any]) -> System:
    if not is_own(name := saved["system"]):
        return find_system(name)
    scenario = saved["scenario"]
    with under(DEFINE):
        return own_system(
            game_name(name), scenario.get(own_key(scenario, DEFINE)), saved["own"].get(_LINES, {})
        )
