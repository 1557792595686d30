"""A spreadsheet's rows of cells, from a CSV or from each sheet of a workbook."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import StringIO
from pathlib import Path, PurePath

from adjudge.core.errors import BadInput
from adjudge.core.reading.cells import DecimalMark, from_cell, proven_mark
from adjudge.core.reading.documents import read_bytes
from adjudge.core.reading.layouts import Row

WORKBOOKS = (".xlsx", ".ods")
SUFFIXES = (".csv", ".tsv", *WORKBOOKS)


@dataclass(frozen=True)
class Sheet:
    """One sheet's rows, without empty ones, comments and any empty columns on its left.

    A CSV does not say what separates its cells, so `splittings` has its rows under each separator, and a
    reader takes those in which it finds the most headings. A workbook's sheet has one splitting, and a `tab`.
    """

    file: str
    splittings: list[list[Row]]
    tab: str | None = None

    @classmethod
    def of_text(cls, text: str, file: str) -> "Sheet":
        if not text.strip():
            raise BadInput("is empty", file=file)
        return cls(file, [_tidy(_split(text, separator, file)) for separator in ",;\t|"])

    @property
    def place(self) -> str:
        """How a message names it."""
        return self.file if self.tab is None else f"{self.file}, sheet {self.tab!r}"

    def decimal_mark(self, rows: list[Row]) -> DecimalMark | None:
        """The mark that its cells show. A workbook's numbers are stored with none, and so show nothing."""
        return proven_mark(cell for row in rows for cell in row.cells) if self.tab is None else None


def read_sheets(file: Path) -> list[Sheet]:
    return sheets_in(read_bytes(file), str(file))


def sheets_in(content: bytes, file: str) -> list[Sheet]:
    """The sheets of a file that hold anything. Its name says whether it is a workbook."""
    if PurePath(file).suffix.lower() not in WORKBOOKS:
        try:
            return [Sheet.of_text(content.decode("utf-8-sig"), file)]
        except UnicodeDecodeError:
            raise BadInput('is not UTF-8 text: save it as "CSV UTF-8", .xlsx or .ods', file=file) from None
    from adjudge.core.reading.workbooks import cells_by_tab  # which other commands need not wait for

    sheets = [
        Sheet(file, [rows], tab)
        for tab, cells in cells_by_tab(content, file).items()
        if (rows := _tidy(Row(line, row) for line, row in enumerate(cells, 1)))
    ]
    if not sheets:
        raise BadInput("is empty", file=file)
    return sheets


def _split(text: str, separator: str, file: str) -> Iterator[Row]:
    reader = csv.reader(StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield Row(reader.line_num, cells)
    except csv.Error as error:
        raise BadInput(f"is not valid CSV: {error}", file=file, line=reader.line_num) from None


def _tidy(given: Iterable[Row]) -> list[Row]:
    rows = [
        Row(line, [re.sub(r"\s*[\n\t]\s*", " ", cell.strip()) for cell in cells]) for line, cells in given
    ]
    rows = [row for row in rows if any(row.cells) and not row.cells[0].startswith(("# ", "```"))]
    margin = min((next(at for at, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return [Row(line, list(map(from_cell, cells[margin:]))) for line, cells in rows]
