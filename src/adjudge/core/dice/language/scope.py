"""All that an expression can reach: the values of its names, and tables."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import Name, Node, Number, Operation
from adjudge.core.reading.words import match_key, quote, unknown

DEPTH = 9
_NUMBERED = re.compile(r"\s*([+-]?\d{1,9})\s*(?:\+|or more|(?:[-–—]|\.\.|to)\s*[+-]?\d+)?\s*", re.I)

Value = Any
"""A whole number, a word's `match_key`, or a pool's faces as a tuple. `checking` keeps words out of sums."""


class LookupTable:
    """Rows by word or by number. A number with no row of its own takes the nearest row below it.

    So a row for a range, such as 3-5 or 6+, stands at its first number.
    """

    def __init__(self, name: str, values: Any, read: Callable[[str], Node]) -> None:
        self.name, self.values, self._read = name, values, read
        self._inner: dict[Value, LookupTable] = {}
        rows = dict(enumerate(values, 1)) if isinstance(values, list | tuple) else values
        self.rows: dict[Value, Any] = {}
        for key, row in rows.items() if isinstance(rows, Mapping) else ():
            self.rows[match_key(str(key))] = key, row
            if number := _NUMBERED.fullmatch(str(key)):
                self.rows[int(number[1])] = key, row
        self._numbers = sorted(key for key in self.rows if isinstance(key, int))

    def row(self, key: Value) -> "LookupTable":
        if not self.rows:
            raise Mistake(f"{self.name} is a single value, and takes no more keys")
        found = key
        if not isinstance(key, str) and (below := bisect_right(self._numbers, key)):
            found = self._numbers[below - 1]
        if found not in self.rows:
            keys = dict.fromkeys(str(own) for own, _ in self.rows.values())
            raise Mistake(unknown(key, list(keys), f"key of {self.name}"))
        if found not in self._inner:
            own, values = self.rows[found]
            self._inner[found] = LookupTable(f"{self.name}.{own}", values, self._read)
        return self._inner[found]

    @cached_property
    def cell(self) -> Node:
        """Look a value up in a table. It is a number, or dice."""
        if self.rows:
            raise Mistake(f"{self.name} needs one more key, such as {next(iter(self.rows.values()))[0]}")
        try:
            if isinstance(self.values, int | float) and self.values == int(self.values):
                return Number(bounded(int(self.values)))
            return self._read(str(self.values or 0))
        except (Mistake, ValueError, OverflowError):
            raise Mistake(f"{self.name} is {quote(self.values)}, and not a whole number or dice") from None


class Scope(NamedTuple):
    """What an expression's names stand for. `values` and `tables` are keyed by `match_key`.

    A value that is a `Node` holds dice, which are rolled afresh at each use. For exact odds, a name that is
    used only once may hold its whole distribution.
    """

    values: Mapping[str, Value] = {}
    tables: Mapping[str, LookupTable] = {}
    depth: int = DEPTH

    def value(self, name: Name) -> Value:
        return self.values.get(name.key, name.key)

    def cell(self, lookup: Operation, keys: Sequence[Value]) -> Node:
        name = lookup.operands[0]
        assert isinstance(name, Name)
        table = self.tables[name.key]
        for key in keys:
            table = table.row(key)
        return table.cell


def bounded(number: int, at: int | None = None) -> int:
    if abs(number) > limits.RESULT:
        raise Mistake(f"this can pass the limit of {limits.RESULT:,}", at)
    return number
