"""A sweep as CSV for a spreadsheet."""

import csv
import re
from io import StringIO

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
    writer.writerow(_as_text(heading) for heading, _ in rows[0])
    writer.writerows([_with_comma(cell) if decimal_comma else cell for _, cell in row] for row in rows)
    return out.getvalue()


def _with_comma(cell: object) -> object:
    return str(cell).replace(".", ",") if isinstance(cell, float) else cell


def _cells(point: Point, outcomes: list[str], means: list[str]) -> list[tuple[str, object]]:
    cells: list[tuple[str, object]] = [
        (path, value if type(value) in (int, float) else _as_text(label(value)))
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
        ("remark", _as_text(point.remark)),
        ("rests on", _as_text(", ".join(each.name for each in point.rests_on))),
    ]


def _as_text(text: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date."""
    return f"'{text}" if re.match(r"[\s=+\-@]|[\d .,:/%-]+$", text) else text
