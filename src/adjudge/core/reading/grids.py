"""Tables from a spreadsheet's CSV."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from typing import Any

from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import read_bytes
from adjudge.core.reading.words import gist, match, plain_signs, quote, unknown

SUFFIXES = (".csv", ".tsv")
_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
_TRUTHS = {"true": True, "false": False}
Row = tuple[int, list[str]]  # its line, and its cells


@dataclass
class Grid:
    """The values that a sheet gives for one table, and the line of each."""

    file: str
    table: str
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[tuple[str, ...], int] = field(default_factory=dict)

    def put(self, line: int, path: tuple[str, ...], value: str) -> None:
        key = tuple(map(gist, path))
        if key in self.lines:
            raise BadInput(
                f"is given twice, first on line {self.lines[key]}", *path, file=self.file, line=line
            )
        self.lines[key] = line
        row = self.values if len(path) == 1 else self.values.setdefault(path[0], {})
        whole = re.fullmatch(r"([+-]?[0-9]{1,9})([.,]00?)?", plain_signs(value))
        row[path[-1]] = int(whole[1]) if whole else _TRUTHS.get(value.lower(), value)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            # A bad row also spoils the rows of other tables that name it, and those add nothing.
            own = [each for each in error.problems if each.field[:1] == (self.table,)]
            raise BadInput.of(
                each._replace(file=self.file, line=self._line(tuple(gist(str(p)) for p in each.field[1:])))
                for each in own or error.problems
            ) from None

    def _line(self, path: tuple[str, ...]) -> int | None:
        return next((line for key, line in self.lines.items() if key[: len(path)] == path[: len(key)]), None)


@dataclass
class Sheet:
    file: str
    text: str

    @classmethod
    def read(cls, file: Path) -> "Sheet":
        try:
            return cls(str(file), read_bytes(file).decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise BadInput('is not UTF-8 text: save it as "CSV UTF-8"', file=str(file)) from None

    def grid(self, tables: Mapping[str, Any]) -> Grid:
        """Read the sheet as whichever of these tables it fits, with whichever separator shows most of it."""
        fits = [
            (fit, name, rows)
            for rows in map(self._rows, ",;\t|")
            for name, table in tables.items()
            if isinstance(table, Mapping) and (fit := _fit(rows, table))
        ]
        if not fits:
            known = [_headings(table) for table in tables.values() if isinstance(table, Mapping)]
            wanted = f"the table: {', '.join(known[0])}" if len(known) == 1 else "any table of this game"
            raise BadInput(f"has none of the headings of {wanted}", file=self.file)
        best, name, rows = max(fits, key=lambda each: each[0])
        rivals = sorted({other for fit, other, _ in fits if fit == best})
        if len(rivals) > 1:
            raise BadInput(f"could be for {' or '.join(rivals)}: name the file after one", file=self.file)
        grid = Grid(self.file, name)
        _fill(grid, rows, tables[name])
        if not grid.values:
            raise BadInput("has headings, but no values", file=self.file)
        return grid

    def _rows(self, separator: str) -> list[Row]:
        reader = csv.reader(StringIO(self.text, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
        except csv.Error as error:
            raise BadInput(f"is not valid CSV: {error}", file=self.file, line=reader.line_num) from None
        rows = [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("# ")]
        margin = min((next(at for at, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
        return [(line, cells[margin:]) for line, cells in rows]


def _columns(table: Mapping[str, Any]) -> list[str]:
    return list({key: 0 for row in table.values() if isinstance(row, Mapping) for key in row})


def _headings(table: Mapping[str, Any]) -> list[str]:
    return _columns(table) or list(table)


def _fit(rows: list[Row], table: Mapping[str, Any]) -> int:
    headings = set(map(gist, _headings(table)))
    across = max(
        (len(headings.intersection(map(gist, cells))) for _, cells in rows if len(cells) > 1), default=0
    )
    return max(across, len(headings.intersection(gist(cells[0]) for _, cells in rows if len(cells) > 1)))


def _fill(grid: Grid, rows: list[Row], table: Mapping[str, Any]) -> None:
    columns, headings = _columns(table), _headings(table)
    numbered = not columns and all(re.fullmatch(r"-?\d+", key) for key in headings)
    down = [at for at, (_, cells) in enumerate(rows) if match(cells[0], headings) and any(cells[1:])]
    across = [sum(bool(match(cell, headings)) for cell in cells) for _, cells in rows]
    if not columns and (numbered or len(down) >= max(across)):
        # A name and its value on each line. Titles and headings above them hold no number.
        first = next((at for at, (_, cells) in enumerate(rows) if at in down or _has_number(cells[1:])), 0)
        _fill_rows(grid, (0, ["", ""]), rows[first:], lambda row, _: (row,))
    elif len(down) > max(across):
        # Turned on its side: the table's columns run down the sheet, under a line of its row names.
        top = next((at for at in range(down[0]) if any(rows[at][1][1:])), None)
        if top is None:
            raise BadInput("needs a row of headings above its values", file=grid.file, line=rows[0][0])
        _fill_rows(grid, rows[top], rows[top + 1 :], lambda row, column: (column, row))
    else:
        _fill_across(grid, rows[across.index(max(across)) :], table)


def _fill_across(grid: Grid, rows: list[Row], table: Mapping[str, Any]) -> None:
    """Headings along the top. The column of row names may be left out where the table has one row."""
    columns = _columns(table)
    notes = [
        at for at, cell in enumerate(rows[0][1]) if match(cell, _NOTES) and not match(cell, _headings(table))
    ]
    rows = [(line, [cell for at, cell in enumerate(cells) if at not in notes]) for line, cells in rows]
    (line, headings), *body = rows = [rows[0], *(row for row in rows[1:] if any(row[1]))]
    strangers = [
        at for at, heading in enumerate(headings) if heading and not match(heading, _headings(table))
    ]
    if len(strangers) == 1 and columns and match(headings[0], columns) and body[1:]:
        # The rows' names stand in a later column.
        (at,) = strangers
        (_, headings), *body = [
            (n, [*cells[at : at + 1], *cells[:at], *cells[at + 1 :]]) for n, cells in rows
        ]
    headings = [match(heading, _headings(table)) or heading for heading in headings]
    if match(headings[0], _headings(table)):
        if len(body) > 1 or (columns and len(table) > 1):
            raise BadInput("needs a first column that names each row", file=grid.file, line=line)
        headings, body = ["", *headings], [(at, [next(iter(table)), *cells]) for at, cells in body]
    for heading in headings[1:]:
        if heading and not columns and not match(heading, table):
            raise BadInput(unknown(heading, table, "heading"), file=grid.file, line=line)
    _fill_rows(grid, (line, headings), body, lambda row, column: (row, column) if columns else (column,))


def _fill_rows(grid: Grid, header: Row, body: list[Row], path: Callable[[str, str], tuple[str, ...]]) -> None:
    headings = header[1]
    for line, (name, *cells) in body:
        if header[0] and list(map(gist, cells)) == list(map(gist, headings[1:])):
            continue  # the headings, repeated at a page break
        if not name or not any(cells):
            cause = f"{quote(name)} has no values" if name else "this row has no name in its first column"
            raise BadInput(cause, file=grid.file, line=line)
        if any(headings[len(cells) + 1 :]):
            cause = f"has {len(cells) + 1} cells, too few for the headings: leave a cell blank to skip it"
            raise BadInput(cause, file=grid.file, line=line)
        for column, cell in enumerate(cells, 1):
            if cell and (column >= len(headings) or (header[0] and not headings[column])):
                raise BadInput(f"{quote(cell)} is under no heading", file=grid.file, line=line)
            if cell:
                grid.put(line, path(_counted(name), _counted(headings[column])), cell)


def _counted(label: str) -> str:
    """`2nd` and `2.0` name row 2."""
    return re.sub(r"^(\d+)(st|nd|rd|th|[.,]0+)$", r"\1", label, flags=re.IGNORECASE)


def _has_number(cells: list[str]) -> bool:
    return any(re.fullmatch(r"\W?\d+(st|nd|rd|th)?", cell) for cell in cells)


def as_cell(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    risky = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"[+-]?[0-9.]+", text)
    return f"'{text}" if risky else text
