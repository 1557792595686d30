"""A spreadsheet's cells: text that must stay text, and numbers in either of the world's two styles."""

import re
from collections.abc import Iterable
from typing import Literal

from adjudge.core.reading.words import plain_signs

DecimalMark = Literal[".", ","]

_TRUTHS = {"true": True, "false": False}
_GROUPING: dict[DecimalMark, str] = {".": ",", ",": "."}
# `07` is a number, but `02.08` is a date.
_STYLES = {
    mark: re.compile(
        rf"(?P<whole>[+-]?(0|0[0-9]{{1,8}}$|[1-9][0-9]{{0,8}}|[1-9][0-9]{{0,2}}([{grouping}\s'’][0-9]{{3}}){{1,2}}))"
        rf"([{mark}](?P<fraction>[0-9]{{1,17}}))?"
    )
    for mark, grouping in _GROUPING.items()
}
_MISTAKEN = re.compile(r"[\s=+\-@]|# |```|[$(]?[\d .,:/%-]+(e[+-]?\d+|\))?$|(true|false)$", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]{1,17})?[eE][+-]?[0-9]{1,2}")


def as_cell(text: str) -> str:
    """Text that a spreadsheet will not take for a formula, a number or a date, nor `Sheet` for a comment."""
    return f"'{text}" if _MISTAKEN.match(text) else text


def from_cell(cell: str) -> str:
    """The text that `as_cell` was given."""
    return cell[1:] if as_cell(cell[1:]) == cell else cell


def number_cell(number: float) -> str:
    """Write a number for a spreadsheet.

    A fourth decimal keeps `2.125` from looking like two thousand and more.
    """
    return f"{number}0" if len(set(readings(str(number)).values())) > 1 else str(number)


def readings(cell: str) -> dict[DecimalMark, float]:
    """The number in a cell, by each decimal mark under which it is one: `1.000` is both 1 and 1000."""
    found: dict[DecimalMark, float] = {}
    cell = plain_signs(cell)
    for mark, style in _STYLES.items():
        if parts := style.fullmatch(cell):
            whole = re.sub(r"[^0-9-]", "", parts["whole"])
            number = float(f"{whole}.{parts['fraction'] or 0}")
        elif _SCIENTIFIC.fullmatch(cell) and _GROUPING[mark] not in cell:
            number = float(cell.replace(mark, "."))
        else:
            continue
        found[mark] = int(number) if number.is_integer() else number
    return found


def proven_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The decimal mark, if some cells are numbers under it alone and none is under the other alone."""
    marks = {mark for found in map(readings, cells) if len(found) == 1 for mark in found}
    return marks.pop() if len(marks) == 1 else None


def value_of(cell: str, mark: DecimalMark) -> float | bool | str:
    found = readings(cell)
    if found:
        return found[mark] if mark in found else found.popitem()[1]
    return _TRUTHS.get(cell.lower(), cell)
