"""A sweep as CSV for a spreadsheet."""

import csv
from io import StringIO

from adjudge.core.reading.cells import as_cell
from adjudge.lab.sweeps.points import Point
from adjudge.lab.sweeps.ranges import label
from adjudge.lab.sweeps.sweep import Sweep


def as_csv(sweep: Sweep, *, decimal_comma: bool = False) -> str:
    """A row for each point, with chances as decimals.

    A spreadsheet that writes two and a half as 2,5 needs `decimal_comma`, or it reads 2.065 as 2065.
    """
    out, means = StringIO(), sweep.means
    rows = [_cells(point, sweep.outcomes, means) for point in sweep.points]
    writer = csv.writer(out, delimiter=";" if decimal_comma else ",")
    writer.writerow(as_cell(heading) for heading, _ in rows[0])
    writer.writerows([_with_comma(cell) if decimal_comma else cell for _, cell in row] for row in rows)
    return out.getvalue()


def _with_comma(cell: object) -> object:
    return str(cell).replace(".", ",") if isinstance(cell, float) else cell


def _cells(point: Point, outcomes: list[str], means: list[str]) -> list[tuple[str, object]]:
    cells: list[tuple[str, object]] = [
        (path, value if type(value) in (int, float) else as_cell(label(value)))
        for path, value in point.values.items()
    ]
    for outcome in outcomes:
        figures = {outcome: float(point.chances.get(outcome, 0))}
        if bounds := point.bounds(outcome):
            figures |= {f"{outcome}, low": bounds[0], f"{outcome}, high": bounds[1]}
        cells += [(heading, figure if point.chances else "") for heading, figure in figures.items()]
    cells += [(f"mean {name}", point.means.get(name, "")) for name in means]
    return [
        *cells,
        ("remark", as_cell(point.remark)),
        ("rests on", as_cell(", ".join(each.name for each in point.rests_on))),
    ]
