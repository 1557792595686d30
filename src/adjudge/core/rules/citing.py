"""Values that carry where they came from, so that a step cannot cite one number and use another."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from adjudge.core.errors import Field
from adjudge.core.reading.paths import own_key
from adjudge.core.reading.words import match_key
from adjudge.core.rules.tables import MARKS, Bands, Tables


class Fact(NamedTuple):
    """A figure of the situation, by its dotted path. Whose it is depends on where the situation came from."""

    path: str


class Cited:
    """A value and its `cites`: marks, dotted table paths and facts. In a label it reads as the value."""

    __slots__ = ("cites", "value")

    def __init__(self, value: Any, *cites: str | Fact) -> None:
        self.value, self.cites = value, cites

    def times(self, factor: int) -> "Cited":
        return Cited(self.value * factor, *self.cites)

    def plus(self, other: "Cited") -> "Cited":
        return Cited(self.value + other.value, *self.cites, *other.cites)

    def gives(self, value: Any) -> "Cited":
        """Something worked out from this value, which rests on all that it does."""
        return Cited(value, *self.cites)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec)


class Sourced(Protocol):
    @property
    def figures_from(self) -> Mapping[str, str]:
        """A mark for each figure that was given, and under "" the roster row or mark of all the others."""


Sources = Mapping[str, Sourced | tuple[Sourced, str] | str]


def table_value(tables: Tables[Any], path: Field) -> Cited:
    value: Any = tables.values
    for key in path:
        if isinstance(value, Bands):
            value = value.floors[value.names.index(key)]
        else:
            value = value[key] if isinstance(value, Mapping) else getattr(value, str(key))
    return Cited(value, ".".join(map(str, path)))


def figure_key(path: str) -> str:
    """A figure's path as `figures_from` keeps it, however it was typed."""
    return ".".join(map(match_key, path.split("."))) if path else ""


def trace(fact: Fact, sources: Sources, tables: Tables[Any]) -> list[str]:
    """Find where a fact came from.

    The marks and table paths behind a fact. One that nothing accounts for is the user's.
    """
    part = _nearest(fact.path, sources)
    if part is None:
        return ["yours"]
    source = sources[part]
    if isinstance(source, str):
        return [source]
    piece, figure = source if isinstance(source, tuple) else (source, "")
    path = figure_key(f"{figure}{fact.path.removeprefix(part)}".strip("."))
    origins = piece.figures_from
    within = [mark for key, mark in origins.items() if key.startswith(f"{path}.")]
    origin = origins.get(_nearest(path, origins) or "", "yours")
    return [*within, origin if origin in MARKS else _in_row(origin, path, tables)]


def _nearest(path: str, known: Mapping[str, Any]) -> str | None:
    """The longest start of a dotted path that is known."""
    while path and path not in known:
        path = path.rpartition(".")[0]
    return path or None


def _in_row(row: str, path: str, tables: Tables[Any]) -> str:
    """As much of a figure's path as its roster row spells out. A figure that it leaves out is our default."""
    table, _, name = row.partition(".")
    value, found = tables.data.get(table, {}).get(name), []
    for word in path.split("."):
        if not isinstance(value, Mapping) or (key := own_key(value, word)) not in value:
            break
        value = value[key]
        found.append(str(key))
    return ".".join([row, *found]) if found else "house"
