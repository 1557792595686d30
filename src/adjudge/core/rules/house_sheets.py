"""Which of a game's tables each sheet of a spreadsheet is for."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any

from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.grids import Grid, read_grid, words_found
from adjudge.core.reading.shapes import Shape
from adjudge.core.reading.sheets import Sheet
from adjudge.core.reading.words import match, spoken
from adjudge.core.rules.schemas import typed_schema
from adjudge.core.rules.system import System, find_system, registered, systems
from adjudge.core.rules.tables import Tables

_TELLING = 2  # headings. One may be any table's word by chance.


def game_of(sheets: Sequence[Sheet], system: System) -> System:
    """The game in the file's name, or else `system`, unless the headings are plainly another game's."""
    if named := match(PurePath(sheets[0].file).stem.partition(".")[0], registered()):
        return find_system(named)
    if any(_named_table(sheet, system.tables, len(sheets)) for sheet in sheets):
        return system

    def likeness(game: System) -> int:
        found = max(
            (words_found(sheet, each) for sheet in sheets for each in _shapes(game.tables)), default=0
        )
        return found if found >= _TELLING else 0

    return max([system, *systems()], key=likeness)


def grids_for(tables: Tables[Any], sheets: Sequence[Sheet], table: str | None = None) -> list[Grid]:
    """Read each sheet as `table`, or else as the table that it is named after, or that its headings fit.

    Of a workbook's several sheets, one that is for no table is skipped. The `warnings` are for the user.
    """
    shapes = _shapes(tables)
    wanted = [each for each in shapes if table in (None, each.name)]
    if len(sheets) == 1:
        named = table or _named_table(sheets[0], tables, 1)
        return [read_grid(sheets[0], [each for each in wanted if named in (None, each.name)])]
    grids: dict[str, Grid] = {}
    skipped = []
    for sheet, fitting in _sorted_out(sheets, tables, wanted):
        if not fitting:
            skipped.append(Problem("skipped, since it has the headings of no table", file=sheet.place))
            continue
        grid = read_grid(sheet, fitting)
        if grids.setdefault(grid.table, grid) is not grid:
            cause = f"is for {spoken(grid.table)}, and so is {grids[grid.table].file}: hide or remove one"
            raise BadInput(cause, file=sheet.place)
    if not grids:
        raise BadInput(f"has no sheet for {table or 'any table of this game'}", file=sheets[0].file)
    first, *others = grids.values()
    first.warnings += [] if table else skipped
    return [first, *others]


def with_grids(tables: Tables[Any], grids: Sequence[Grid]) -> Tables[Any]:
    """Lay the grids together, since a ship on one sheet may carry a weapon from another."""
    try:
        return tables.replacing({grid.table: grid.values for grid in grids})
    except BadInput as error:
        # A bad row also spoils the rows of other tables that name it, and those add nothing.
        own = [
            grid.placed(each) for grid in grids for each in error.problems if each.field[:1] == (grid.table,)
        ]
        raise BadInput.of(own or (each._replace(file=grids[0].file) for each in error.problems)) from None


def _sorted_out(
    sheets: Sequence[Sheet], tables: Tables[Any], wanted: list[Shape]
) -> Iterator[tuple[Sheet, list[Shape]]]:
    """Each of a workbook's sheets, with the tables that it may be for. A tab's name outranks any likeness."""
    names = [_named_table(sheet, tables, len(sheets)) for sheet in sheets]
    free = [each for each in wanted if each.name not in names]
    for sheet, name in zip(sheets, names, strict=True):
        if name:
            yield sheet, [each for each in wanted if each.name == name]
        else:
            yield sheet, [each for each in free if words_found(sheet, each) >= _TELLING]


def _named_table(sheet: Sheet, tables: Tables[Any], among: int) -> str | None:
    """The table on its tab or, if it is the only sheet, in its file's name. An export is GAME.TABLE.csv."""
    names = [sheet.tab or "", PurePath(sheet.file).stem if among == 1 else ""]
    return next(filter(None, (match(name.rpartition(".")[2], tables.data) for name in names)), None)


def _shapes(tables: Tables[Any]) -> list[Shape]:
    schema = typed_schema(type(tables.values))
    return [Shape.of(name, each, schema) for name, each in tables.data.items() if isinstance(each, dict)]
