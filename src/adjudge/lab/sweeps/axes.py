"""What a sweep varies: its paths, their values, and the input at each combination of them."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, TypeVar

from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document, under
from adjudge.core.reading.paths import merged, own_key
from adjudge.core.reading.words import match_key, quote, unknown
from adjudge.core.rules.tables import Tables
from adjudge.lab import limits
from adjudge.lab.sweeps.ranges import label, read_values

_DASHED = re.compile(r"(\d{1,9}) ?(?:-|to) ?(\d{1,9})")

T = TypeVar("T")
Axes = dict[str, list[Any]]
Vary = Mapping[str, str | Sequence[Any]] | Sequence[str]
"""Each path with its values: `{"distance": "0..8", "house.arms.mighty": [1, 2]}`, or `["distance=0..8"]`."""


def read_axes(vary: Vary, most: int) -> Axes:
    if not 1 <= len(vary) <= limits.PATHS:
        raise BadInput(
            f"needs from 1 to {limits.PATHS} paths with their values, such as distance=0..10", "vary"
        )
    axes: Axes = {}
    for path, given in vary.items() if isinstance(vary, Mapping) else map(_split, vary):
        words = _words(path)
        if words[0] in ("rule", "system") or words in (["house"], ["define"]):
            raise BadInput("cannot be varied: give a field, or a table's value as house.TABLE.KEY", path)
        for other in axes:
            if all(ours == theirs for ours, theirs in zip(words, _words(other), strict=False)):
                raise BadInput(f"is already varied by {quote(other)}", path)
        with under(path):
            axes[path] = read_values(given)
    if (size := prod(map(len, axes.values()))) > most:
        raise BadInput(f"makes {size:,} points, past the limit of {most:,}: use fewer values", "vary")
    return axes


def _split(typed: str) -> tuple[str, str]:
    path, equals, values = (part.strip() for part in typed.partition("="))
    if not (path and equals):
        raise BadInput(
            f"{quote(typed)} needs a path, an equals sign and values, such as distance=0..10", "vary"
        )
    return path, values


def _words(path: str) -> list[str]:
    return [match_key(word) for word in path.split(".")]


def each_point(axes: Axes) -> list[dict[str, Any]]:
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def point_reader(
    read: Callable[[Document, Tables[Any]], T], document: Document, axes: Axes, base: Tables[Any]
) -> Callable[[dict[str, Any]], T]:
    """A function that gives `read` the document and the tables as they are at one point."""
    house_at({path: values[0] for path, values in axes.items()}, base)  # a wrong path is no one point's fault
    laid = {label({}): base}

    def read_at(values: dict[str, Any]) -> T:
        changed, house = document, house_at(values, base)
        for path, value in values.items():
            if not _is_tabled(path):
                changed = changed.set(path, value)
        if label(house) not in laid:
            with under("house"):
                laid[label(house)] = base.replacing(house)
        with changed.blamed():
            return read(changed, laid[label(house)])

    return read_at


def house_at(values: dict[str, Any], base: Tables[Any]) -> dict[str, Any]:
    """Those of a point's values that are in tables, as a house file would give them."""
    house: dict[str, Any] = {}
    for path in filter(_is_tabled, values):
        house = merged(house, _nested(_table_keys(path, base), values[path]))
    return house


def _is_tabled(path: str) -> bool:
    return _words(path)[0] == "house"


def blamed_on(values: dict[str, Any], error: BadInput) -> BadInput:
    where = ", ".join(f"{path}={label(value)[:40]}" for path, value in values.items())
    dashed = [found for value in values.values() if (found := _DASHED.fullmatch(label(value)))]
    advice = "".join(f". A range is written {found[1]}..{found[2]}" for found in dashed)
    return BadInput.of(
        each._replace(message=f"{each.message} (at {where}){advice}") for each in error.problems
    )


def _nested(keys: list[str], value: Any) -> Any:
    return {keys[0]: _nested(keys[1:], value)} if keys else value


def _table_keys(path: str, tables: Tables[Any]) -> list[str]:
    """A house file may add rows, so here a misspelt name would be taken and change nothing."""
    words, keys = path.split(".")[1:], list[str]()
    rows: list[Any] = [tables.data]
    while words:
        node = rows[0]
        if not isinstance(node, Mapping):
            raise BadInput(f"goes too deep: {'.'.join(keys)} is a single value", path)
        # A row may leave out a value that other rows of its table give.
        known = {str(key): 0 for row in (rows if len(words) == 1 < len(keys) else [node]) for key in row}
        # A name may hold dots of its own.
        names = (".".join(words[:end]) for end in range(len(words), 0, -1))
        name = next((each for each in names if own_key(known, each) in known), None)
        if name is None:
            raise BadInput(unknown(words[0], known, "key" if keys else "table"), path)
        keys.append(name)
        words = words[name.count(".") + 1 :]
        rows = [node.get(own_key(node, name)), *(row for row in node.values() if isinstance(row, Mapping))]
    return keys
