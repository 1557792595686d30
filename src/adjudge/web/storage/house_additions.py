"""What a house keeps beside a game's tables, such as its amendments, and how a file adds to it all."""

from collections.abc import Mapping
from typing import Any

from adjudge.core.errors import BadInput, Field
from adjudge.core.reading.documents import Document
from adjudge.core.reading.paths import leaves, merged
from adjudge.core.reading.words import match, match_key, quote
from adjudge.core.rules.house import AMEND, tables_for
from adjudge.core.rules.house_amendments import saved
from adjudge.core.rules.system import System
from adjudge.web.storage.house_edits import Changes, beside_tables, sound_part, value_at, with_value
from adjudge.web.storage.library import Stale

Amendment = dict[str, str]


def amendments_in(system: System, *layers: Changes) -> dict[str, list[Amendment]]:
    """Those that are in force, by rule. Of two with one label, the later layer's stands."""
    houses = [Document({AMEND: value_at(each, [AMEND])}) for each in layers]
    return saved(tables_for(system, houses=[Document(sound_part(system, each.data)[0]) for each in houses]))


def with_file(system: System, stored: Changes, file: Changes) -> dict[str, Any]:
    """The stored changes, with a house file's laid over them.

    A table takes the file's values one by one. A rule, an amendment or an effect is replaced whole.
    """
    others = beside_tables(system, file)
    changes = dict(merged(stored, {key: value for key, value in file.items() if key not in others}))
    for section, items in others.items():
        if match(section, [AMEND]) and value_at(stored, [AMEND]):
            changes = _with_amendments(system, changes, amendments_in(system, stored, file))
        else:
            for name, item in (items or {}).items():
                changes = with_value(changes, [section, str(name)], item)
    return changes


def with_amendment(
    system: System, stored: Changes, rule: str, new: Mapping[str, Any] | None, old: Mapping[str, Any] | None
) -> dict[str, Any]:
    """Add one of a rule's amendments, or change or remove the `old` one, which must be as last seen."""
    amendments = amendments_in(system, stored)
    listed = amendments.setdefault(rule, [])
    if old is not None and old not in listed:
        raise Stale("This amendment has been changed or removed from somewhere else.")
    at = len(listed) if old is None else listed.index(dict(old))
    del listed[at : at + 1]
    if new is not None:
        (read,) = saved(tables_for(system, houses=[Document({AMEND: {rule: [new]}})]))[rule]
        if twin := match(read["label"], [each["label"] for each in listed]):
            raise BadInput(
                f"this rule already has an amendment called {quote(twin)}", AMEND, rule, at, "label"
            )
        listed.insert(at, read)
    return _with_amendments(system, stored, amendments)


def _with_amendments(system: System, changes: Changes, amendments: Mapping[str, Any]) -> dict[str, Any]:
    """Replace these rules' lists, however the stored changes spelt the rules' names."""
    for key in value_at(changes, [AMEND]) or ():
        if match(key if "." in str(key) else f"{system.name}.{key}", amendments):
            changes = with_value(changes, [AMEND, key], None)
    for rule, listed in amendments.items():
        changes = with_value(changes, [AMEND, rule], listed or None)
    return dict(changes)


def kept_by_name(system: System, changes: Changes) -> dict[Field, Any]:
    """Each rule, effect or the like that is stored with the tables, by its section and name."""
    return {
        (section, str(name)): item
        for section, items in beside_tables(system, changes).items()
        if isinstance(items, Mapping) and not match(section, [AMEND])
        for name, item in items.items()
    }


def lost(system: System, before: Changes, after: Changes) -> list[Field]:
    """The values, amendments and other things that `after` removes or replaces."""
    left = {_loosely(path): value for path, value in _items(system, after).items()}
    return [path for path, value in _items(system, before).items() if left.get(_loosely(path)) != value]


def _items(system: System, changes: Changes) -> dict[Field, Any]:
    tables = {name: value for key, value in changes.items() if (name := match(key, system.tables.data))}
    amendments: dict[Field, Any] = {
        (AMEND, rule, each["label"]): each
        for rule, listed in amendments_in(system, changes).items()
        for each in listed
    }
    faults = [each.field for each in sound_part(system, beside_tables(system, changes))[1]]
    values = {path: value for path, value in leaves(tables) if value is not None}
    set_aside = {path: value_at(changes, path) for path in faults}
    return values | amendments | set_aside | kept_by_name(system, changes)


def _loosely(path: Field) -> tuple[str, ...]:
    return tuple(match_key(str(word)) for word in path)
