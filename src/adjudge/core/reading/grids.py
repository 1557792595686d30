"""Tables from a spreadsheet's CSV."""

import csv
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from typing import Any

from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.cells import from_cell, number_cell, proven_mark, readings, value_of
from adjudge.core.reading.documents import read_bytes
from adjudge.core.reading.layouts import Cell, Layout, Row, fit
from adjudge.core.reading.shapes import Shape
from adjudge.core.reading.words import match_key, quote

SUFFIXES = (".csv", ".tsv")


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

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            # A bad row also spoils the rows of other tables that name it, and those add nothing.
            own = [each for each in error.problems if each.field[:1] == (self.table,)]
            raise BadInput.of(
                each._replace(
                    file=self.file, line=self._line(tuple(match_key(str(p)) for p in each.field[1:]))
                )
                for each in own or error.problems
            ) from None

    def _line(self, path: tuple[str, ...]) -> int | None:
        return next((line for key, line in self.lines.items() if key[: len(path)] == path[: len(key)]), None)


@dataclass
class Sheet:
    """The text of a spreadsheet, with the name of its file."""

    file: str
    text: str

    @classmethod
    def read(cls, file: Path) -> "Sheet":
        try:
            return cls(str(file), read_bytes(file).decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise BadInput('is not UTF-8 text: save it as "CSV UTF-8"', file=str(file)) from None

    def grid(self, tables: Mapping[str, Any], schema: Mapping[str, Any]) -> Grid:
        """Read the sheet as one of these tables. Columns that their JSON `schema` lacks are skipped."""
        if not self.text.strip():
            raise BadInput("is empty", file=self.file)
        shapes = [Shape.of(name, each, schema) for name, each in tables.items() if isinstance(each, Mapping)]
        shape, separator = self._best_fit(shapes)
        rows, layout = self._rows(separator), Layout(self.file, shape)
        entries = list(layout.entries(rows))
        if not entries:
            raise BadInput("has headings, but no values", file=self.file)
        grid = Grid(self.file, shape.name, warnings=layout.skipped)
        mark = proven_mark(cell for row in rows for cell in row.cells)
        if mark is None:
            if unclear := list(self._unclear_numbers(entries)):
                raise BadInput.of(unclear[:10])
            mark = "."
        for line, path, cell in entries:
            grid.put(line, path, value_of(cell, mark))
        return grid

    def _best_fit(self, shapes: list[Shape]) -> tuple[Shape, str]:
        """The table that the sheet fits best, and the separator that shows most of it."""
        fits = [
            (found, shape, separator)
            for separator in ",;\t|"
            for rows in [self._rows(separator)]
            for shape in shapes
            if (found := fit(rows, shape))
        ]
        if not fits:
            wanted = (
                f"the table: {', '.join(shapes[0].headings)}"
                if len(shapes) == 1
                else "any table of this game"
            )
            raise BadInput(f"has none of the headings of {wanted}", file=self.file)
        best, shape, separator = max(fits, key=lambda each: each[0])
        rivals = sorted({other.name for found, other, _ in fits if found == best})
        if len(rivals) > 1:
            raise BadInput(f"could be for {' or '.join(rivals)}: name the file after one", file=self.file)
        return shape, separator

    def _unclear_numbers(self, entries: list[Cell]) -> Iterator[Problem]:
        """Find numbers such as `1.000`, where no other cell shows which mark the sheet uses for decimals."""
        for line, path, cell in entries:
            if len(numbers := sorted(set(readings(cell).values()))) > 1:
                small, large = map(number_cell, numbers)
                cause = "nothing in the sheet shows whether its mark is for decimals or for thousands"
                message = f"{quote(cell)} could be {small} or {large}, since {cause}: write one of those"
                yield Problem(message, path, file=self.file, line=line)

    def _rows(self, separator: str) -> list[Row]:
        reader = csv.reader(StringIO(self.text, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            rows = [
                Row(reader.line_num, [re.sub(r"\s*[\n\t]\s*", " ", cell.strip()) for cell in cells])
                for cells in reader
            ]
        except csv.Error as error:
            raise BadInput(f"is not valid CSV: {error}", file=self.file, line=reader.line_num) from None
        rows = [row for row in rows if any(row.cells) and not row.cells[0].startswith(("# ", "```"))]
        margin = min((next(at for at, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
        return [Row(line, list(map(from_cell, cells[margin:]))) for line, cells in rows]
