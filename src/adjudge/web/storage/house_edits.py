"""A game's stored house changes: plain data, which may spell its keys as a file did."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from adjudge.core.battle.model.scenario import Entrant, plain_name
from adjudge.core.battle.setup.effects import check_effect
from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.documents import Document, plain_data
from adjudge.core.reading.paths import merged, own_key
from adjudge.core.reading.shapes import followed
from adjudge.core.reading.words import match, match_key
from adjudge.core.rules.house import EFFECTS, own_effects, tables_for
from adjudge.core.rules.own.definition import PREFIX
from adjudge.core.rules.schemas import typed_schema
from adjudge.core.rules.system import System
from adjudge.core.rules.tables import Tables

Changes = Mapping[str, Any]


def laid(system: System, changes: Changes) -> Tables[Any]:
    return checked(system, Document.of(changes))


def checked(system: System, house: Document, under: Changes | None = None) -> Tables[Any]:
    """Check a house file against a game's tables, with any changes that are `under` it.

    Its conditions and areas are checked too, since a bad one would keep every battle from beginning.
    """
    tables = tables_for(system, houses=[Document(under), house] if under else [house])
    for label, (effect, _, place) in own_effects(system, None, [house]).items():
        with house.blamed(*place):
            check_effect(label, effect)
    return tables


def effects_in(system: System, changes: Changes) -> dict[str, Any]:
    """The conditions and areas, by their labels."""
    return {label: each.values for label, each in own_effects(system, None, [Document(changes)]).items()}


def with_effects_of(system: System, stored: Changes, changes: Changes) -> dict[str, Any]:
    """The changes, with each stored condition and area whose label they do not have."""
    given, kept = effects_in(system, changes), value_at(beside_tables(system, stored), [EFFECTS])
    for label, effect in kept.items() if isinstance(kept, Mapping) else ():
        if not match(label, given):
            changes = with_value(changes, [EFFECTS, label], effect)
    return dict(changes)


def value_at(changes: Any, path: Sequence[str | int]) -> Any:
    for word in path:
        changes = changes.get(own_key(changes, word)) if isinstance(changes, Mapping) else None
    return changes


def with_value(changes: Any, path: Sequence[str | int], value: Any) -> dict[str, Any]:
    """A copy with one value set or, if that is None, taken out along with any row that it leaves empty."""
    result = dict(changes) if isinstance(changes, Mapping) else {}
    key = own_key(result, path[0])
    result[key] = (with_value(result.get(key), path[1:], value) or None) if path[1:] else value
    if result[key] is None:
        del result[key]
    return result


def beside_tables(system: System, changes: Changes) -> dict[str, Any]:
    """What is stored with the tables and is not one of them."""
    return {key: value for key, value in changes.items() if not match(key, system.tables.data)}


def removed_rows(system: System, before: Changes, after: Changes) -> list[tuple[str, str]]:
    """The table and name of each row of the user's that `after` lacks. A numbered row has a next best."""
    tables = [name for name, rows in system.tables.data.items() if isinstance(rows, Mapping)]
    return [
        row
        for row in _added_rows(system, before, tables)
        if value_at(after, row) is None and not row[1].lstrip("-").isdecimal()
    ]


def reads_any(definition: Any, rows: Iterable[tuple[str, str]]) -> bool:
    """Whether a rule or an amendment names one of these rows, and its table or a rule that it may hand it to.

    Trying the rule would not tell, since it may read the row only on some rolls or for some facts.
    """
    words = " ".join(map(match_key, _texts(definition)))
    return any(
        match_key(row) in words and (match_key(table) in words or PREFIX in words) for table, row in rows
    )


def sound_part(system: System, changes: Changes) -> tuple[Changes, list[Problem]]:
    """The changes without the rows that cannot be used, and what is wrong with each of those."""
    faults: list[Problem] = []
    while changes:
        try:
            laid(system, changes)
            break
        except BadInput as error:
            # Only the first is sure: a bad row also spoils the rows that name it.
            problem = error.problems[0]
        rows = (problem.field[:2], problem.field[:1], (next(iter(changes)),))
        row = next((each for each in rows if each and value_at(changes, each) is not None), rows[-1])
        faults.append(Problem(str(Problem(problem.message, problem.field[len(row) :])), row))
        changes = with_value(changes, row, None)
    return changes, faults


def namesakes(system: System, changes: Changes) -> list[Problem]:
    """Rows of the user's that have the name of another table's row, where one field takes names from both."""
    found = []
    for tables in _named_together(system):
        for table, row in _added_rows(system, changes, tables):
            for other in tables:
                rows = [*system.tables.data[other], *(value_at(changes, [other]) or ())]
                if other != table and match(row, map(str, rows)):
                    message = f"this name is also among the {other}, and a scenario can mean only one of them"
                    found.append(Problem(message, (table, row)))
    return found


def needed_by(scenario: Mapping[str, Any], system: System, changes: Changes) -> Changes:
    """The changes, without the added rows that nothing in the scenario or in the rest of them names."""
    tables = {table for together in _named_together(system) for table in together}
    spare = {path: value_at(changes, path) for path in _added_rows(system, changes, tables)}
    needed = changes
    for path in spare:
        needed = with_value(needed, path, None)
    while True:
        words = " ".join(map(match_key, _texts([scenario, needed])))
        named = [path for path in spare if match_key(path[1]) in words]
        if not named:
            return needed
        for path in named:
            needed = with_value(needed, path, spare.pop(path))


def newer_rows(system: System, changes: Changes, older: Tables[Any]) -> dict[str, dict[str, Any]]:
    """By table, the user's own rows that `older` tables lack, or have with other figures."""
    tables = {table for together in _named_together(system) for table in together}
    now, newer = laid(system, changes).data, {table: dict[str, Any]() for table in tables}
    for table, row in _added_rows(system, changes, tables):
        name = own_key(now[table], row)
        if now[table][name] != value_at(older.data, [table, name]):
            newer[table][name] = plain_data(now[table][name])
    return newer


def self_contained_rows(system: System, newer: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    """Tidy rows that a battle's own tables lack, so written that a piece can join it as their figures alone.

    Each has the name that its row would give it, and the figures of any other such row that it names.
    """
    rows = {name: row for table in newer.values() for name, row in table.items()}
    rosters = system.game_class.roster_tables
    nameable = {
        name for table in newer if table in rosters or _takes_a_name(system, table) for name in newer[table]
    }

    def named(name: str) -> dict[str, Any]:
        plain = {"name": plain_name(Entrant(type=name, at=(0, 0)))} if name in nameable else {}
        return {**plain, **rows[name]}

    def inner(part: Any, within: tuple[str, ...]) -> Any:
        if isinstance(part, list):
            return [inner(each, within) for each in part]
        if not isinstance(part, Mapping):
            return part
        if isinstance(name := part.get("type"), str) and name in rows and name not in within:
            own = {key: value for key, value in part.items() if key != "type"}
            part, within = merged(named(name), own), (*within, name)
        return {key: inner(value, within) for key, value in part.items()}

    return {
        table: {name: inner(named(name), (name,)) if table in rosters else row for name, row in own.items()}
        for table, own in newer.items()
    }


def _takes_a_name(system: System, table: str) -> bool:
    schema = typed_schema(system.table_form)
    return "name" in followed(schema["properties"][table]["additionalProperties"], schema).get(
        "properties", ()
    )


def _added_rows(system: System, changes: Changes, tables: Iterable[str]) -> Iterator[tuple[str, str]]:
    for table in sorted(tables):
        for row in value_at(changes, [table]) or ():
            if not match(row, system.tables.data[table]):
                yield table, str(row)


@cache
def _named_together(system: System) -> set[tuple[str, ...]]:
    """For each field that takes a row's name, the tables that it looks in."""
    forms = [system.table_form, system.game_class.scenario_form, *(rule.form for rule in system.rules)]
    parts = _parts([typed_schema(form) for form in forms])
    return {tuple(part["x-tables"]) for part in parts if isinstance(part, Mapping) and "x-tables" in part}


def _texts(data: Any) -> Iterator[str]:
    return (str(part) for part in _parts(data) if not isinstance(part, Mapping | list))


def _parts(data: Any) -> Iterator[Any]:
    """Some plain data, and everything within it."""
    yield data
    if isinstance(data, Mapping | list):
        for each in data.values() if isinstance(data, Mapping) else data:
            yield from _parts(each)
