"""The working of a ruling: what a rule writes down as it goes. Words are put together only when shown."""

from collections.abc import Callable
from copy import copy
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from adjudge.core.errors import Field
from adjudge.core.reading.forms import Modifier
from adjudge.core.rules.citing import Cited, Fact, Sources, table_value, trace
from adjudge.core.rules.tables import MARKS, Mark, Tables


class Step(NamedTuple):
    """One line of a ruling. It adds `value` to the fact named `total`; a remark has no total."""

    label: str
    value: int
    provenance: Mark
    source: str
    total: str | None
    tables: tuple[str, ...]


class Working:
    """The steps, refusals and verdict that a rule writes down as it judges.

    Labels and messages are `str.format` templates, filled from the `words` after them.

    `read` and `fact` give a value with its citation. A `step` or a `note` cites each such value among its
    number and its words, and a `mark` (`published`, `reading` or `house`) for whatever else it rests on.
    One that cites nothing is `house`.
    """

    __slots__ = ("_later", "_situation", "_tables", "facts", "lines", "refusals", "summary")

    def __init__(self, situation: Any = None, tables: Any = None) -> None:
        self._situation, self._tables = situation, tables
        self._later: Callable[[Working], None] | None = None
        self.facts: dict[str, Any] = {}
        self.lines: list[tuple[str | None, Any, str, str, tuple[object, ...]]] = []
        self.refusals: list[tuple[str, str, tuple[object, ...]]] = []
        self.summary: tuple[str, tuple[str, ...], tuple[object, ...]] = ("", (), ())

    def read(self, *path: str | int) -> Cited:
        """A value, row or table: `read("crew", "elite")`. A band's value is the least that earns it."""
        known: dict[Field, Cited] = self._tables.citations
        try:
            return known[path]
        except KeyError:
            return known.setdefault(path, table_value(self._tables, path))

    def fact(self, path: str, *row: str | None) -> Cited:
        """A figure of the situation: `fact("target.ar")`.

        `row` is the table and the row that may have supplied it: `fact("weapon.long", "weapons", name)`.
        """
        getter, cite = _fact(path)
        value = getter(self._situation)
        if row:
            table, name = row
            figure = path.rpartition(".")[2]
            listed = getattr(self._tables.values, str(table)).get(name)
            if listed is not None and getattr(listed, figure) == value:
                return self.read(str(table), str(name), figure)
        return Cited(value, cite)

    def step(self, total: str, value: Cited | int, label: str, *words: object, mark: str = "") -> None:
        """Add a step to the fact named `total`, which is never set in any other way."""
        facts = self.facts
        facts[total] = facts.get(total, 0) + (value.value if isinstance(value, Cited) else value)
        self.lines.append((total, value, label, mark, words))

    def note(self, label: str, *words: object, mark: str = "") -> None:
        """A step that explains, and adds nothing. A word that the label leaves out is still cited."""
        self.lines.append((None, 0, label, mark, words))

    def add_own(self, total: str, modifiers: tuple[Modifier, ...]) -> None:
        """Add the referee's own modifiers."""
        for modifier in modifiers:
            self.step(total, modifier.value, "{}", modifier.label, mark="yours")

    def refuse(self, reason: str, message: str, *words: object) -> None:
        self.refusals.append((reason, message, words))

    def verdict(self, text: str, *words: object, success: tuple[str, ...] = ()) -> None:
        """The first line. `{chance}` in it is the chance of the `success` outcomes."""
        self.summary = (text, success, words)

    def write_later(self, write: Callable[["Working"], None]) -> None:
        """Leave the first steps to be written when they are read. The caller sets their totals now."""
        self._later = write

    def steps(self, tables: Tables[Any], sources: Sources | None = None) -> list[Step]:
        steps, first = [], Working(self._situation, self._tables)
        if self._later:
            self._later(first)
        for total, value, label, written, words in (*first.lines, *self.lines):
            cites = [each.format(*words) for each in written.split("+") if each]
            for cite in (cite for each in (value, *words) if isinstance(each, Cited) for cite in each.cites):
                cites += trace(cite, sources or {}, tables) if isinstance(cite, Fact) else [cite]
            paths = tuple(dict.fromkeys(each for each in cites if each not in MARKS))
            marks = [*(mark for mark in MARKS if mark in cites), *map(tables.mark, paths)]
            mark = max(marks, key=MARKS.index, default=_UNCITED)
            credit = tables.credit(paths[0]) if paths else tables.source
            source = {"house": "Adjudge house rule", "yours": "your own value"}.get(mark, credit)
            number = value.value if isinstance(value, Cited) else value
            steps.append(Step(label.format(*words), number, mark, source, total, paths))
        return steps

    def waived(self) -> "Working":
        waived = copy(self)
        waived.refusals, waived.lines = [], list(self.lines)
        if self.refusals:
            reasons = ", ".join(reason for reason, _, _ in self.refusals)
            waived.note("The referee allows it ({})", reasons, mark="yours")
        return waived


_UNCITED: Mark = "house"


@cache
def _fact(path: str) -> "tuple[attrgetter[Any], Fact]":
    return attrgetter(path), Fact(path)
