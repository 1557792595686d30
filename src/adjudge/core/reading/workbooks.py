"""The cells of an `.xlsx` or `.ods` workbook, as a spreadsheet would write them into a CSV."""

import re
import zlib
from collections.abc import Mapping
from io import BytesIO
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from adjudge.core import limits
from adjudge.core.errors import BadInput
from adjudge.core.reading.cells import number_cell

_UNREADABLE = "cannot be opened as a workbook: save it again as .xlsx or .ods, with no password"
# `ZipFile` raises a `RuntimeError` for a password, and for a kind of packing that it lacks.
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    expat.ExpatError,
    CalamineError,
    LookupError,
    ValueError,
    RuntimeError,
)


def cells_by_tab(content: bytes, file: str) -> dict[str, list[list[str]]]:
    """Each sheet that is not hidden, by the name on its tab, with its rows from the first on."""
    try:
        _check_size(content, file)
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        sheets = [
            book.get_sheet_by_name(each.name, load_merged_cells=False)
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        ]
        return {
            sheet.name: [list(map(_text, row)) for row in sheet.to_python(False, preserve_errors=True)]
            for sheet in sheets
        }
    except BadInput:
        raise
    except _DAMAGE:
        raise BadInput(_UNREADABLE, file=file) from None


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float):
        shown = float(f"{cell:.15g}")  # as a spreadsheet shows it, so that 0.1 + 0.2 is 0.3
        return str(int(shown)) if shown.is_integer() else number_cell(shown)
    return str(cell)


def _check_size(content: bytes, file: str) -> None:
    """Calamine sets memory aside for every cell up to the furthest, and ends the process if there is none."""
    with ZipFile(BytesIO(content)) as archive:
        if sum(each.file_size for each in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise BadInput(f"unpacks to more than the limit of {limits.WORKBOOK_BYTES:,} bytes", file=file)
        extent = _Extent(file)
        for name in archive.namelist():
            if name.lower().endswith(".xml") and (part := archive.read(name)):
                parser = expat.ParserCreate()
                parser.StartElementHandler = extent.meet
                parser.Parse(part, True)


class _Extent:
    """Counts the cells from each sheet's corner to its last row and column that hold anything."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._earlier = self._height = self._width = self._row = self._column = 0

    def meet(self, tag: str, attributes: Mapping[str, str]) -> None:
        """Follow one XML element. Of each pair of names, the first is `.xlsx`'s and the second `.ods`'s."""
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self._earlier += self._height * self._width
                self._height = self._width = self._row = 0
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "table-row":
                self._row += int(attributes.get("table:number-rows-repeated", 1))
                self._column = 0
            case "c":
                self._column += 1
                if place := re.fullmatch(r"([A-Z]+)([0-9]+)", attributes.get("r", "").upper()):
                    letters = enumerate(reversed(place[1]))
                    self._column = sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in letters)
                    self._row = int(place[2])
            case "table-cell" | "covered-table-cell":
                self._column += int(attributes.get("table:number-columns-repeated", 1))
                if any(name.endswith(("value", "value-type", "formula")) for name in attributes):
                    self._fill()
            case "v" | "is":
                self._fill()

    def _fill(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._earlier + self._height * self._width > limits.WORKBOOK_CELLS:
            raise BadInput(
                f"spans more than the limit of {limits.WORKBOOK_CELLS:,} cells: "
                f"a sheet reaches to row {self._height:,} and column {self._width:,}",
                file=self._file,
            )
