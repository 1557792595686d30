"""A game's numbers as data, each marked with where it came from."""

import marshal
import tomllib
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar, get_args

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from adjudge.core.dice.language.parsing import scope_tables
from adjudge.core.errors import BadInput, Field
from adjudge.core.reading.doubts import doubt, gathered_doubts
from adjudge.core.reading.forms import Form, Whole, fill
from adjudge.core.reading.paths import leaves, merged, own_key
from adjudge.core.reading.words import match_key, quote, unknown
from adjudge.core.rules.amendments import Amendment

Mark = Literal["published", "reading", "house", "yours"]
MARKS: tuple[Mark, ...] = get_args(Mark)
"""From the author's word to the user's own. A step that rests on several values takes the last."""


def mark_name(mark: str) -> str:
    """A mark as people read it. They would take `house` for their own values, which are in a house file."""
    return "stand-in" if mark == "house" else mark


Place = tuple[str, ...]
"""Where a value stands: the `match_key` of each key on the way to it."""

Outline = dict[str, "Outline"]
"""Nested data with only the `match_key` of its keys."""

_WITHOUT_REFERENCES = 2  # the version of `marshal` in which equal data gives equal bytes

T = TypeVar("T", bound=Form)
K = TypeVar("K", bound=str)


class Table(NamedTuple):
    """One table as shipped. `marks` holds the dotted paths whose mark differs from the table's."""

    about: str
    mark: Mark
    values: Any
    marks: Mapping[str, Mark] = {}
    source: str = ""
    note: str = ""


@dataclass(frozen=True, eq=False)
class Tables(Generic[T]):
    """The tables in force: `values` for rules to read, `data` as plain data, and each value's mark."""

    values: T
    data: Mapping[str, Any]
    shipped: Mapping[str, Table]
    source: str
    yours: frozenset[str] = field(default_factory=frozenset)
    amendments: Mapping[str, tuple[Amendment, ...]] = field(default_factory=dict)

    @cached_property
    def for_expressions(self) -> Mapping[str, Any]:
        """As an amendment's `table()` reads them."""
        return scope_tables(self.data)

    @cached_property
    def citations(self) -> dict[Field, Any]:
        """Each value that a rule has read so far, with its citation."""
        return {}

    @cached_property
    def recalled_rolls(self) -> dict[Hashable, tuple[Any, bool]]:
        """For each likeness that a rule has been given: what is rolled, and whether it is refused."""
        return {}

    @classmethod
    def read(cls, folder: Path, form: type[T], source: str) -> "Tables[T]":
        shipped = {
            name: Table(**table)
            for file in sorted(folder.glob("*.toml"))
            for name, table in tomllib.loads(file.read_text("utf-8")).items()
        }
        data = {name: table.values for name, table in shipped.items()}
        return cls(fill(form, data, data), data, shipped, source)

    def replacing(self, changes: Mapping[Any, Any], yours: Iterable[str] | None = None) -> "Tables[T]":
        """These tables with `changes` laid over them, marked as the user's unless `yours` lists which are."""
        try:
            packed = marshal.dumps((changes, yours), _WITHOUT_REFERENCES)  # type: ignore[arg-type]
        except ValueError:  # they are not plain data
            return self._replacing(changes, yours)
        tables, doubts = self._recalled(packed)
        for each in doubts:
            doubt(each)
        return tables

    @lru_cache(8)  # noqa: B019 - it keeps the last few houses alive
    def _recalled(self, packed: bytes) -> tuple["Tables[T]", list[str]]:
        """A server lays the same house for every request, and its bestiary may be a long one."""
        with gathered_doubts() as doubts:
            return self._replacing(*marshal.loads(packed)), doubts

    def _replacing(self, changes: Mapping[Any, Any], yours: Iterable[str] | None) -> "Tables[T]":
        for name, table in changes.items():
            if (key := own_key(self.data, str(name))) not in self.data:
                raise BadInput(unknown(name, self.data, "table"), str(name))
            if isinstance(self.data[key], Mapping) and not isinstance(table, Mapping | None):
                raise BadInput(f"needs keys and values, or a CSV file's name, not {quote(table)}", str(name))
        data = merged(self.data, changes)
        values = fill(type(self.values), _figures_only(data), data)
        if yours is None:
            # Repeating the author's number, as an exported file does, leaves it the author's.
            kept = {_gists(path): value for path, value in leaves(self.data)}
            yours = [
                ".".join(_gists(path))
                for path, value in leaves(changes)
                if value is not None
                and not (
                    match_key(str(kept.get(_gists(path)))) == match_key(str(value)) and self._authors(path)
                )
            ]
        data = {name: _in_our_columns(rows, self.shipped[name].values) for name, rows in data.items()}
        return Tables(values, data, self.shipped, self.source, self.yours.union(yours), self.amendments)

    def _authors(self, path: Field) -> bool:
        return self._mark_at(_gists(path)) == "published"

    @cached_property
    def _keys(self) -> Outline:
        return _outline(self.data)

    @cached_property
    def _your_places(self) -> set[Place]:
        return {_place(self._keys, path) for path in self.yours}

    @cached_property
    def _above_yours(self) -> set[Place]:
        """The rows and tables that hold a value of the user's."""
        return {place[:end] for place in self._your_places for end in range(len(place))}

    @lru_cache(8192)  # noqa: B019 - it keeps a few small tables alive
    def mark(self, path: str) -> Mark:
        """The mark of the value at a dotted path; of a row or table, the least authoritative within it."""
        return self._mark_at(_place(self._keys, path))

    def _mark_at(self, place: Place) -> Mark:
        if place in self._above_yours or any(
            place[: end + 1] in self._your_places for end in range(len(place))
        ):
            return "yours"
        table = self.shipped[own_key(self.shipped, place[0])]
        value, in_force = table.values, self.data[own_key(self.data, place[0])]
        for word in place[1:]:
            if own_key(value, word) not in value and own_key(in_force, word) in in_force:
                return "yours"  # a blank of the user's, or a figure that their own row leaves out
            value, in_force = value[own_key(value, word)], in_force[own_key(in_force, word)]
        keys = self._keys[place[0]]
        exceptions = sorted((_place(keys, path), mark) for path, mark in table.marks.items())
        found = [
            next((mark for each, mark in reversed(exceptions) if _within(_gists(leaf), each)), table.mark)
            for leaf, _ in leaves(value, place[1:])
        ]
        return max(found, key=MARKS.index, default=table.mark)

    def credit(self, path: str) -> str:
        """The source of a table's published values."""
        return self.shipped[own_key(self.shipped, path.partition(".")[0])].source or self.source

    def to_dict(self) -> dict[str, Any]:
        return {
            name: {
                "about": table.about,
                "note": table.note,
                "source": self.credit(name),
                "values": self.data[name],
                "marks": {
                    ".".join(map(str, path[1:])): self._mark_at(_gists(path))
                    for path, _ in leaves(self.data[name], (name,))
                },
            }
            for name, table in self.shipped.items()
        }


def _in_our_columns(rows: Any, shipped: Any) -> Any:
    """A new row's `Increment` is the shipped rows' `increment`, or it would be shown as another column."""
    if not isinstance(shipped, Mapping) or not isinstance(rows, Mapping):
        return rows
    ours = {match_key(str(key)): key for row in shipped.values() if isinstance(row, Mapping) for key in row}
    return {
        name: {ours.get(match_key(str(key)), key): value for key, value in row.items()}
        if name not in shipped and isinstance(row, Mapping)
        else row
        for name, row in rows.items()
    }


def _figures_only(data: Any, depth: int = 0) -> Any:
    """A roster row may give its piece a name and a picture, which no game's table knows of."""
    if not isinstance(data, Mapping):
        return data
    return {
        key: _figures_only(value, depth + 1)
        for key, value in data.items()
        if key != "token_picture"
        and not (depth == 2 and match_key(str(key)) == "name" and isinstance(value, str))
    }


def _gists(path: Iterable[str | int]) -> Place:
    return tuple(match_key(str(word)) for word in path)


def _outline(data: Any) -> Outline:
    if not isinstance(data, Mapping):
        return {}
    return {match_key(str(key)): _outline(value) for key, value in data.items()}


def _place(keys: Outline, path: str) -> Place:
    """What a dotted path means. A name may hold dots of its own, so the keys say where it ends."""
    return _best_reading(keys, path.split("."))[1]


def _best_reading(keys: Outline, words: list[str]) -> tuple[int, Place]:
    """The way to join `words` into keys that leaves the fewest unfound, after how many it leaves."""
    best = len(words), _gists(words)
    for end in range(1, len(words) + 1):
        name = ".".join(words[:end])
        if (key := name if name in keys else match_key(name)) in keys:
            unfound, rest = _best_reading(keys[key], words[end:])
            if unfound < best[0]:
                best = unfound, (key, *rest)
    return best


def _within(place: Place, under: Place) -> bool:
    return place[: len(under)] == under


class Bands(Generic[K]):
    """A table of names, each with the least number that earns it. The first also takes all below it."""

    def __init__(self, names: tuple[K, ...], floors: tuple[int, ...]) -> None:
        self.names, self.floors = names, floors

    def of(self, number: int) -> K:
        return self.names[bisect_right(self.floors, number, 1) - 1]

    @classmethod
    def _read(cls, rows: dict[K, int]) -> Self:
        names, floors = tuple(rows), tuple(rows.values())
        for name, floor, before in zip(names[1:], floors[1:], floors, strict=False):
            if floor < before:
                raise BadInput(f"must be at least {before}, where the band before it starts", name)
        return cls(names, floors)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        rows = handler.generate_schema(dict[get_args(source)[0], Whole])  # type: ignore[misc]
        return core_schema.no_info_after_validator_function(cls._read, rows)
