"""Which numbers behind an answer are not the author's."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from adjudge.core.reading.words import spoken
from adjudge.core.rules.ruling import Ruling
from adjudge.core.rules.tables import Tables

_WHOSE = {"house": "stand-ins, which are not the author's", "yours": "your own values"}
_KEYS_NAMED = 6


class Caveat(NamedTuple):
    """A table, a row or a value by its path; or, in no table, a step by its label."""

    name: str
    mark: str
    tabled: bool = True


def of_ruling(ruling: Ruling[Any]) -> Iterator[Caveat]:
    amended = {each.label for each in ruling.tables.amendments.get(ruling.rule, ())}
    for step in ruling.steps:
        if step.provenance in _WHOSE:
            cited = list(_marked(step.tables, ruling.tables))
            if not cited and (step.provenance == "house" or step.label in amended):
                yield Caveat(step.label, step.provenance, tabled=False)
            yield from cited


def of_battles(tables: Tables[Any]) -> Iterator[Caveat]:
    """List the values behind some battles that are not the author's.

    A battle also reads tables outside its rulings, so every table that holds such a value is named.
    """
    yield from _marked(tables.data, tables)
    for listed in tables.amendments.values():
        yield from (Caveat(each.label, "yours", tabled=False) for each in listed)


def _marked(paths: Iterable[str], tables: Tables[Any]) -> Iterator[Caveat]:
    return (Caveat(path, mark) for path in paths if (mark := tables.mark(path)) in _WHOSE)


def to_plain(rests_on: Iterable[Caveat]) -> list[dict[str, str]]:
    return [
        {"path" if tabled else "step": name, "mark": mark} for name, mark, tabled in dict.fromkeys(rests_on)
    ]


def in_words(rests_on: Iterable[Caveat], rests: str = "Rests") -> list[str]:
    """A sentence for each mark, naming each table once."""
    marks: dict[str, dict[str, list[str]]] = {mark: {} for mark in _WHOSE}
    for name, mark, tabled in dict.fromkeys(rests_on):
        table, _, key = name.partition(".") if tabled else ("steps", "", repr(name))
        marks[mark].setdefault(spoken(table), []).append(spoken(key).replace(".", " ") if tabled else key)
    return [
        f"{rests} on {_WHOSE[mark]}: {', '.join(map(_entries, tables, tables.values()))}."
        for mark, tables in marks.items()
        if tables
    ] or ["Rests on no stand-in."]


def _entries(table: str, keys: list[str]) -> str:
    if "" in keys:
        return table
    more = f" and {len(keys) - _KEYS_NAMED} more" if len(keys) > _KEYS_NAMED else ""
    return f"{table} ({', '.join(keys[:_KEYS_NAMED])}{more})"
