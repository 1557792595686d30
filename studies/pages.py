"""What the studies share: exact sweeps of a situation, tables to put in a page, and panels of curves."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator

from adjudge.core.reading.documents import Document
from adjudge.lab.charts import canvas
from adjudge.lab.sweeps.sweep import Sweep, sweep

PAGES = Path(__file__).parent.parent / "docs" / "studies"
Curve = Mapping[int, Fraction]


class Study(NamedTuple):
    """Each table, headings first, replaces the one under `<!-- its name -->` in the study's page."""

    tables: Mapping[str, Sequence[Sequence[object]]]
    chart: Callable[[], bytes]


def swept(name: str, vary: Mapping[str, Any], changes: Mapping[str, Any] | None = None) -> Sweep:
    """Sweep the situation `studies/<name>.yaml`, with some fields changed."""
    document = Document.read(Path(__file__).with_name(f"{name}.yaml"))
    for path, value in (changes or {}).items():
        document = document.set(path, value)
    return sweep(document, vary)


def chances(result: Sweep, outcomes: Iterable[str]) -> dict[tuple[Any, ...], Fraction]:
    """The chance of any of these outcomes, by each point's values. A study has no place for a refusal."""
    if refused := [point for point in result.points if not point.chances]:
        raise ValueError(f"{refused[0].values}: {refused[0].remark}")
    return {
        tuple(tuple(each) if isinstance(each, list) else each for each in point.values.values()): sum(
            (point.chances.get(outcome, Fraction()) for outcome in outcomes), Fraction()
        )
        for point in result.points
    }


def with_tables(page: str, study: Study) -> str:
    for name, (headings, *rows) in study.tables.items():
        lines = [headings, ["---"] * len(headings), *rows]
        table = "".join(f"| {' | '.join(map(str, cells))} |\n" for cells in lines)
        before, mark, after = re.split(rf"(<!-- {name} -->\n\n)(?:\|.*\n)*", page)
        page = before + mark + table + after
    return page


def curves_chart(
    title: str, note: str, axes: tuple[str, str], panels: Mapping[str, Mapping[str, Curve]]
) -> bytes:
    """Panels side by side, each with the same named curves. `axes` labels across and up."""

    def draw(figure: SubFigure) -> None:
        plots = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
        for plot, (heading, curves) in zip(plots, panels.items(), strict=True):
            for index, (name, curve) in enumerate(curves.items()):
                figures = [float(chance) for chance in curve.values()]
                plot.plot(list(curve), figures, label=name, **canvas.line_style(index, len(curve)))
            plot.set(title=heading, xlabel=axes[0], ylim=(-0.02, 1.02))
            plot.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
            canvas.chance_axis(plot, axes[1] if plot is plots[0] else "")
        figure.legend(handles=plots[0].lines, loc="outside upper left", ncols=5, handlelength=2.8)

    return canvas.render(draw, title, [note], 4.2, "png")
