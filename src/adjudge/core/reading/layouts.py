"""Where a table's names and values stand in a sheet, whichever way up it is and whatever else it holds."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.cells import readings
from adjudge.core.reading.shapes import Shape
from adjudge.core.reading.words import match, match_key, quote

_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
_TOTALS = ("total", "totals", "sum")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    def only(self, columns: list[int]) -> "Row":
        """These columns, in this order. A row that was too short for them stays so."""
        cells = [self.cell(at) for at in columns]
        return Row(self.line, cells[: max(1, sum(at < len(self.cells) for at in columns))])


class Cell(NamedTuple):
    """A cell, and the keys under which it belongs in the table."""

    line: int
    path: tuple[str, ...]
    cell: str


def fit(rows: list[Row], shape: Shape) -> int:
    """How many of a table's headings the sheet has in one row, or down its column of names."""
    headings = set(map(match_key, shape.headings))
    wide = [cells for _, cells in rows if len(cells) > 1]
    lines = [
        *wide,
        [cells[0] for cells in wide],
        [cells[1] for cells in wide if shape.is_list and not shape.numbered],
    ]
    return max(len(headings.intersection(map(match_key, line))) for line in lines)


@dataclass
class Layout:
    """Reads one sheet as one table, and notes what it `skipped`."""

    file: str
    shape: Shape
    skipped: list[Problem] = field(default_factory=list)

    def entries(self, rows: list[Row]) -> Iterator[Cell]:
        shape = self.shape
        rows = self._names_first(self._without_total(rows))
        down = [at for at, row in enumerate(rows) if match(row.cells[0], shape.headings) and row.cells[1:]]
        across = [sum(bool(match(cell, shape.headings)) for cell in row.cells) for row in rows]
        filled = [at for at in down if any(rows[at].cells[1:])]
        if shape.is_list and (all(map(_is_number, shape.rows)) or len(filled) >= max(across)):
            return self._list(rows, filled)
        if not shape.is_list and not shape.columns:
            # Its columns have names of the user's own, so the rows' names show which way up it is.
            if filled:
                return self._cells(*self._headed(rows, down[0]), lambda row, column: (row, column))
            header, *body = rows[across.index(max(across)) :]
            return self._cells(header, body, lambda row, column: (column, row))
        if len(filled) > max(across):
            return self._on_its_side(*self._headed(rows, filled[0]))
        return self._upright(rows[across.index(max(across)) :])

    def _without_total(self, rows: list[Row]) -> list[Row]:
        line, (name, *_) = rows[-1]
        if rows[1:] and match(name.rstrip(":"), _TOTALS) and not match(name, self.shape.rows):
            self._note_skipping(name, line)
            return rows[:-1]
        return rows

    def _names_first(self, rows: list[Row]) -> list[Row]:
        """Put the column of names first. A list may have its values before its names."""
        first, second = (sum(bool(match(row.cell(at), self.shape.rows)) for row in rows) for at in (0, 1))
        turned = self.shape.is_list and not self.shape.numbered and not first and second > 1
        return _rearranged(rows, 1, []) if turned else rows

    def _headed(self, rows: list[Row], first_known: int) -> tuple[Row, list[Row]]:
        top = next((at for at in range(first_known) if any(rows[at].cells[1:])), None)
        if top is None:
            raise BadInput("needs a row of headings above its values", file=self.file, line=rows[0].line)
        return rows[top], rows[top + 1 :]

    def _list(self, rows: list[Row], known: list[int]) -> Iterator[Cell]:
        """A name and its value on each line. Titles and headings above them hold no number."""
        valued = (at for at, row in enumerate(rows) if at in known or any(map(_is_number, row.cells[1:])))
        first = next(valued, 0)
        header, body = rows[first - 1] if first else Row(0, []), rows[first:]
        headed = [at for at, heading in enumerate(header.cells) if at and heading]
        kept = next((at for at in headed if not match(header.cells[at], _NOTES)), 1)
        dropped = [at for at in headed if at != kept]
        for at in dropped:
            self._note_skipping(header.cells[at], header.line)
        body = [row for row in body if row.cells != header.cells]
        return self._cells(Row(0, ["", ""]), _rearranged(body, 0, dropped), lambda row, _: (row,))

    def _on_its_side(self, header: Row, body: list[Row]) -> Iterator[Cell]:
        """Read a sheet that is transposed.

        The table's columns run down the sheet, under a line of its rows' names.
        """
        labels = [row.cells[0] for row in body]
        body = [
            row for row in body if row.cells == header.cells or self._wanted(row.cells[0], labels, row.line)
        ]
        notes = [at for at, cell in enumerate(header.cells) if at and match(cell, _NOTES)]
        header, *body = _rearranged([header, *body], 0, notes)
        return self._cells(header, body, lambda row, column: (column, row))

    def _upright(self, rows: list[Row]) -> Iterator[Cell]:
        """Headings along the top. The column of rows' names may be left out where the table has one row."""
        shape, (line, headings) = self.shape, rows[0]
        names = self._column_of_names(rows)
        dropped = [
            at
            for at, heading in enumerate(headings)
            if at != names and not self._wanted(heading, headings, line)
        ]
        header, *body = _rearranged(rows, names, dropped)
        if names is None:
            if len(body) > 1 or (shape.columns and len(shape.rows) > 1):
                raise BadInput("needs a first column that names each row", file=self.file, line=line)
            header = Row(line, ["", *header.cells])
            body = [Row(row.line, [shape.rows[0], *row.cells]) for row in body]
        header = Row(line, [match(heading, shape.headings) or heading for heading in header.cells])
        return self._cells(header, body, lambda row, column: (column,) if shape.is_list else (row, column))

    def _column_of_names(self, rows: list[Row]) -> int | None:
        shape, (header, *body) = self.shape, rows
        strangers = [
            at
            for at, heading in enumerate(header.cells)
            if (heading or not at) and not match(heading, [*shape.headings, *_NOTES])
        ]
        if shape.is_list or (len(shape.rows) == 1 and not body[1:]):
            return 0 if 0 in strangers else None

        def likelihood(at: int) -> tuple[bool, bool, bool]:
            cells = [row.cell(at) for row in body if row.cell(at)]
            says_so = match(header.cells[at], ["name", shape.name, shape.name.removesuffix("s")])
            return (
                any(match(cell, shape.rows) for cell in cells),
                bool(cells and says_so),
                bool(cells) and all(map(_is_number, cells)) == shape.numbered,
            )

        unused = [at for at in strangers if not at or not shape.takes(header.cells[at])]
        return max(unused or strangers, key=likelihood, default=None)

    def _wanted(self, heading: str, others: list[str], line: int) -> bool:
        shape = self.shape
        if not heading or match(heading, shape.headings):
            return True
        if not match(heading, _NOTES) and (shape.takes(heading) or shape.misspelt(heading, others)):
            return True  # for the table's form to read, or to name as a mistake
        self._note_skipping(heading, line)
        return False

    def _note_skipping(self, heading: str, line: int) -> None:
        if not match(heading, _NOTES):
            message = f"skipped {quote(heading)}, for which the table {self.shape.name} has no place"
            self.skipped.append(Problem(message, file=self.file, line=line))

    def _cells(
        self, header: Row, body: list[Row], path: Callable[[str, str], tuple[str, ...]]
    ) -> Iterator[Cell]:
        headings = header.cells
        for line, (name, *cells) in body:
            if header.line and list(map(match_key, cells)) == list(map(match_key, headings[1:])):
                continue  # the headings, repeated at a page break
            if not any(cells) and match(name, [*self.shape.rows, *self.shape.columns]) and cells:
                continue  # blank cells change nothing
            if not name or not any(cells):
                cause = f"{quote(name)} has no values" if name else "this row has no name in its first column"
                raise BadInput(cause, file=self.file, line=line)
            if any(headings[len(cells) + 1 :]):
                cause = f"has {len(cells) + 1} cells, too few for the headings: leave a cell blank to skip it"
                raise BadInput(cause, file=self.file, line=line)
            for column, cell in enumerate(cells, 1):
                if cell and (column >= len(headings) or (header.line and not headings[column])):
                    raise BadInput(f"{quote(cell)} is under no heading", file=self.file, line=line)
                if cell:
                    row, *rest = path(name, headings[column])
                    yield Cell(line, (_counted(row) if self.shape.numbered else row, *rest), cell)


def _rearranged(rows: list[Row], first: int | None, dropped: list[int]) -> list[Row]:
    """With the column `first` in front, and without the `dropped` ones, nor rows that held nothing else."""
    width = max(len(row.cells) for row in rows)
    columns = sorted((at for at in range(width) if at not in dropped), key=lambda at: at != first)
    return [kept for row in rows if any((kept := row.only(columns)).cells)]


def _counted(label: str) -> str:
    """`2nd`, `2.0` and `2E+00` name row 2."""
    label = re.sub(r"^(\d+)(st|nd|rd|th|[.,]0+)$", r"\1", label, flags=re.IGNORECASE)
    numbers = set(readings(label).values())
    return str(numbers.pop()) if len(numbers) == 1 else label


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\W?\d+([.,]\d+|st|nd|rd|th)?", cell) or readings(cell))
