"""Tables from a spreadsheet."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from adjudge.core.errors import BadInput, Field, Problem
from adjudge.core.reading.cells import number_cell, readings, value_of
from adjudge.core.reading.layouts import Cell, Layout, Row, fit
from adjudge.core.reading.shapes import Shape
from adjudge.core.reading.sheets import Sheet
from adjudge.core.reading.words import match_key, quote


@dataclass
class Grid:
    """The values that a sheet gives for one table, the line of each, and what the user should be told."""

    file: str
    table: str
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[tuple[str, ...], int] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)

    def put(self, line: int, path: tuple[str, ...], value: object) -> None:
        key = tuple(map(match_key, path))
        if key in self.lines:
            raise BadInput(
                f"is given twice, first on line {self.lines[key]}", *path, file=self.file, line=line
            )
        self.lines[key] = line
        row = self.values if len(path) == 1 else self.values.setdefault(path[0], {})
        row[path[-1]] = value

    def placed(self, problem: Problem) -> Problem:
        """A problem with this table, at the line of the sheet that gave the value."""
        return problem._replace(file=self.file, line=self.line_of(problem.field[1:]))

    def line_of(self, place: Field) -> int | None:
        """The line that gave a row or one of its values."""
        path = tuple(match_key(str(part)) for part in place)
        return next((line for key, line in self.lines.items() if key[: len(path)] == path[: len(key)]), None)


def read_grid(sheet: Sheet, shapes: list[Shape]) -> Grid:
    """Read a sheet as whichever of these tables it fits best. Columns that the table lacks are skipped."""
    shape, rows = _best_fit(sheet, shapes)
    layout = Layout(sheet.place, shape)
    entries = list(layout.entries(rows))
    if not entries:
        raise BadInput("has headings, but no values", file=sheet.place)
    mark = sheet.decimal_mark(rows)
    if mark is None and (unclear := list(_unclear_numbers(entries, sheet.place))):
        raise BadInput.of(unclear[:10])
    grid = Grid(sheet.place, shape.name, warnings=layout.skipped)
    for line, path, cell in entries:
        grid.put(line, path, value_of(cell, mark or "."))
    return grid


def read_list(sheet: Sheet, spellings: Mapping[str, Iterable[str]], least: int = 2) -> Grid | None:
    """Read a sheet of named rows that people make up themselves, such as a party, whichever way up it is.

    `spellings` has the other headings that each column may go by, and "name" is the one that names the rows.
    A sheet with fewer than `least` of the columns is not such a list.
    """
    known = {match_key(word): column for column, words in spellings.items() for word in [column, *words]}
    columns = [column for column in spellings if column != "name"]
    shape = Shape("list", ["", ""], columns, False, columns)
    sheet = replace(sheet, splittings=[_respelt(rows, known) for rows in sheet.splittings if rows])
    return read_grid(sheet, [shape]) if sheet.splittings and words_found(sheet, shape) >= least else None


def _respelt(rows: list[Row], known: Mapping[str, str]) -> list[Row]:
    """Give the headings their usual spelling, along the top or down the side. Other cells stay as typed."""

    def usual(cell: str) -> str | None:
        return known.get(match_key(re.sub(r"\(.*\)|[.:#]", "", cell[:80])))

    def count(cells: Iterable[str]) -> int:
        return len(set(map(usual, cells)) - {None})

    header = max((row.cells for row in rows), key=count)
    rows = [
        row for row in rows if not re.fullmatch(r"[-:]{3,}", "".join(row.cells))
    ] or rows  # Markdown's rule
    if count(row.cells[0] for row in rows) > count(header):
        return [Row(line, [usual(first) or first, *rest]) for line, (first, *rest) in rows]
    respelt = [usual(cell) or cell for cell in header]
    return [Row(line, respelt if cells == header else cells) for line, cells in rows]


def words_found(sheet: Sheet, shape: Shape) -> int:
    """How many of a table's headings a sheet has. Numbers do not count, since any sheet has some."""
    return 0 if shape.is_list and shape.numbered else max(fit(rows, shape) for rows in sheet.splittings)


def _best_fit(sheet: Sheet, shapes: list[Shape]) -> tuple[Shape, list[Row]]:
    """The table that the sheet fits best, and the splitting of its rows that shows most of it."""
    fits = [
        (found, shape, rows) for rows in sheet.splittings for shape in shapes if (found := fit(rows, shape))
    ]
    if not fits:
        wanted = (
            f"the table: {', '.join(shapes[0].headings)}" if len(shapes) == 1 else "any table of this game"
        )
        raise BadInput(f"has none of the headings of {wanted}", file=sheet.place)
    best, shape, rows = max(fits, key=lambda each: each[0])
    rivals = sorted({other.name for found, other, _ in fits if found == best})
    if len(rivals) > 1:
        what = "file" if sheet.tab is None else "sheet"
        raise BadInput(f"could be for {' or '.join(rivals)}: name the {what} after one", file=sheet.place)
    return shape, rows


def _unclear_numbers(entries: list[Cell], file: str) -> Iterator[Problem]:
    """Find numbers such as `1.000`, where no other cell shows which mark the sheet uses for decimals."""
    for line, path, cell in entries:
        if len(numbers := sorted(set(readings(cell).values()))) > 1:
            small, large = map(number_cell, numbers)
            cause = "nothing in the sheet shows whether its mark is for decimals or for thousands"
            message = f"{quote(cell)} could be {small} or {large}, since {cause}: write one of those"
            yield Problem(message, path, file=file, line=line)
