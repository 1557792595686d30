"""The chart of a sweep: lines over numbers, bars over names, and a heat map where lines would tangle."""

from collections.abc import Sequence
from math import ceil, isnan, nan
from typing import Any, NamedTuple

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from adjudge.lab.charts import canvas
from adjudge.lab.charts.canvas import Format
from adjudge.lab.sweeps.points import Point
from adjudge.lab.sweeps.ranges import label
from adjudge.lab.sweeps.sweep import Sweep


class Curve(NamedTuple):
    """An outcome's chance, or a mean, at each of some points. Where there is no answer it is NaN."""

    name: str
    figures: list[float]
    bounds: list[tuple[float, float]]


class Panel(NamedTuple):
    title: str
    is_chance: bool
    series: list[Curve]


def sweep_chart(sweep: Sweep, kind: Format = "svg", title: str | None = None) -> bytes:
    """Draw a sweep.

    The longest run of numbers goes across. With other paths too, each outcome gets a panel.
    """
    across = max(sweep.axes, key=lambda path: (_numeric(sweep.axes[path]), len(sweep.axes[path])))
    values, others = sweep.axes[across], [path for path in sweep.axes if path != across]
    runs: dict[str, list[Point]] = {}
    for point in sorted(sweep.points, key=lambda each: each.values[across] if _numeric(values) else 0):
        runs.setdefault(", ".join(label(point.values[path]) for path in others), []).append(point)
    values = sorted(values) if _numeric(values) else values
    panels, tangled = _panels(sweep, runs), len(runs) > len(canvas.COLOURS)
    columns = 1 if len(runs) == 1 else ceil(len(panels) / ceil(len(panels) / (3 if len(panels) < 7 else 4)))
    if not _numeric(values):  # each name needs its room
        columns = max(min(columns, 24 // len(values)), 1)
    rows = ceil(len(panels) / columns)
    heights = [3.8] + [1.7] * (rows - 1) if len(runs) == 1 else [2.7 if rows > 1 else 3.6] * rows
    if tangled:
        heights = [max(heights[0], 1.2 + 0.17 * min(len(runs), canvas.MOST_NAMES))] * rows
    if not _numeric(values) and len(values) > 8:  # and so do slanted ones
        heights = [each + 0.6 for each in heights]
    across_name, other_names = sweep.names[across], ", ".join(sweep.names[path] for path in others)

    def draw(figure: SubFigure) -> None:
        plots = list(figure.subplots(rows, columns, squeeze=False, height_ratios=heights).flat)
        for plot in plots[len(panels) :]:
            plot.remove()
        for plot, panel in zip(plots, panels, strict=False):
            plot.set(title=canvas.short(panel.title), xlabel=canvas.short(across_name, 110 // columns))
            if tangled:
                _heat(plot, panel, values, other_names, columns)
            else:
                _curves(plot, panel, values, columns)
        if not tangled:
            chances = [plot for plot, panel in zip(plots, panels, strict=False) if panel.is_chance]
            top = min(max(0.1, *(plot.get_ylim()[1] for plot in chances)), 1.02)
            for plot in chances:
                plot.set_ylim(-0.015 * top, top)
            handles = [*(plots[0].containers or plots[0].lines)]
            _legend(figure, handles, panels[0].series, other_names if len(runs) > 1 else "")

    remarks = list(dict.fromkeys(point.remark for point in sweep.points if point.remark))
    gaps = [f"Points marked × or left blank have no odds ({'; '.join(remarks[:3])})."]
    notes = sweep.notes + gaps * any(not point.chances for point in sweep.points)
    return canvas.render(draw, title or sweep.heading, notes, sum(heights) + 0.5, kind)


def _numeric(values: Sequence[Any]) -> bool:
    return len(values) > 1 and all(type(value) in (int, float) for value in values)


def _panels(sweep: Sweep, runs: dict[str, list[Point]]) -> list[Panel]:
    def chances(name: str, outcome: str, run: list[Point]) -> Curve:
        figures = [float(point.chances.get(outcome, 0)) if point.chances else nan for point in run]
        bounds = [each if point.chances else (nan, nan) for point in run if (each := point.bounds(outcome))]
        return Curve(name, figures, bounds)

    outcomes = sweep.outcomes or ["refused"]
    if len(runs) == 1:
        panels = [Panel("", True, [chances(each, each, run) for each in outcomes for run in runs.values()])]
    else:
        panels = [Panel(each, True, [chances(name, each, runs[name]) for name in runs]) for each in outcomes]
    for mean in sweep.means:
        series = [Curve(name, [point.means.get(mean, nan) for point in runs[name]], []) for name in runs]
        panels.append(Panel(f"mean {mean}", False, series))
    return panels


def _curves(plot: Axes, panel: Panel, values: list[Any], columns: int) -> None:
    places = values if _numeric(values) else range(len(values))
    width, gaps = 0.8 / len(panel.series), []
    for index, (_, figures, bounds) in enumerate(panel.series):
        # A lone mean is not any of the outcomes in the legend, so it takes none of their colours.
        look = index if panel.is_chance or len(panel.series) > 1 else -1
        lows, highs = [low for low, _ in bounds], [high for _, high in bounds]
        if _numeric(values):
            at = list(places)
            (line,) = plot.plot(at, figures, **canvas.line_style(look, len(values)))
            if bounds:
                plot.fill_between(at, lows, highs, color=line.get_color(), alpha=0.15, lw=0)
        else:
            at = [place - 0.4 + width * (index + 0.5) for place in places]
            plot.bar(at, figures, width, **canvas.bar_style(look))
            if bounds:
                plot.vlines(at, lows, highs, color="black", lw=1.2)
        gaps += [place for place, figure in zip(at, figures, strict=True) if isnan(figure)]
    if gaps:
        plot.scatter(gaps, [0] * len(gaps), marker="x", color=canvas.GREY, clip_on=False, zorder=3)
    if not _numeric(values):
        _names_across(plot, values, columns)
    elif all(isinstance(value, int) for value in values):
        plot.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    if panel.is_chance:
        canvas.chance_axis(plot)
    else:
        plot.update_datalim([(places[0], 0)])  # from 0, so that a small change looks small
        plot.autoscale_view()
        plot.grid(axis="y")


def _names_across(plot: Axes, values: list[Any], columns: int) -> None:
    places, names = canvas.ticks([label(value) for value in values], 24 // columns)
    crowded = (max(map(len, names)) + 1) * len(names) > 110 // columns - 10
    slant = 0 if not crowded else 35 if len(names) * columns <= 30 else 65
    plot.set_xticks(
        places, names, rotation=slant, ha="right" if crowded else "center", rotation_mode="anchor"
    )


def _heat(plot: Axes, panel: Panel, values: list[Any], others: str, columns: int) -> None:
    grid = [series.figures for series in panel.series]
    scale: dict[str, Any] = {"vmin": 0, "vmax": 1} if panel.is_chance else {}
    image = plot.imshow(
        grid, colormaps["viridis"], aspect="auto", origin="lower", interpolation="none", **scale
    )
    plot.figure.colorbar(image, format=PercentFormatter(1) if panel.is_chance else None)
    _names_across(plot, values, columns)
    plot.set_yticks(*canvas.ticks([series.name for series in panel.series], 11))
    plot.set_ylabel(canvas.short(others))
    spec = plot.get_subplotspec()
    if spec and not spec.is_first_col():
        plot.set(ylabel="", yticklabels=[])


def _legend(figure: SubFigure, handles: list[Any], series: list[Curve], title: str) -> None:
    names = [canvas.short(each.name, 40) for each in series]
    figure.legend(
        handles,
        names,
        title=canvas.short(title, 100) or None,
        alignment="left",
        loc="outside upper left",
        ncols=100 // (max(map(len, names)) + 8),
        handlelength=2.8,
    )
