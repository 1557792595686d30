"""Which numbers behind an answer are not the author's."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from adjudge.core.ruling import Ruling
from adjudge.core.tables import Tables

_NOT_THE_AUTHORS = ("house", "yours")


class Footing(NamedTuple):
    """A table, a row or a value by its path; or, in no table, a step by its label."""

    name: str
    mark: str
    tabled: bool = True


def of_ruling(ruling: Ruling[Any]) -> Iterator[Footing]:
    for step in ruling.steps:
        if step.provenance in _NOT_THE_AUTHORS:
            cited = list(_marked(step.tables, ruling._tables))
            if step.provenance == "house" and not cited:
                yield Footing(step.label, "house", tabled=False)
            yield from cited


def of_battles(tables: Tables[Any]) -> Iterator[Footing]:
    """A battle also reads tables outside its rulings, so every table that holds such a value is named."""
    return _marked(tables.data, tables)


def _marked(paths: Iterable[str], tables: Tables[Any]) -> Iterator[Footing]:
    return (Footing(path, mark) for path in paths if (mark := tables.mark(path)) in _NOT_THE_AUTHORS)


def to_plain(footings: Iterable[Footing]) -> list[dict[str, str]]:
    return [
        {"path" if tabled else "step": name, "mark": mark} for name, mark, tabled in dict.fromkeys(footings)
    ]


def in_words(footings: Iterable[Footing], rests: str = "Rests") -> list[str]:
    """A sentence for each mark. A table that is cited in many places is named once, with their count."""
    unique, sentences = list(dict.fromkeys(footings)), []
    for mark, whose in (("house", "house values, which are not the author's"), ("yours", "your own values")):
        groups: dict[str, list[str]] = {}
        for each in unique:
            if each.mark == mark:
                group = each.name.partition(".")[0] if each.tabled else "house rules in the steps"
                groups.setdefault(group, []).append(each.name if each.tabled else repr(each.name))
        names = [
            ", ".join(names) if len(names) < 3 else f"{group} ({len(names)} entries)"
            for group, names in groups.items()
        ]
        if names:
            sentences.append(f"{rests} on {whose}: {', '.join(names)}.")
    return sentences or ["Rests on no house value."]
