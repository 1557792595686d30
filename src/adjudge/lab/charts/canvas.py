"""The look that all charts share, and the one way in which they are drawn."""

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from textwrap import fill
from threading import Lock
from typing import Any, Literal

from matplotlib import rcParams, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.ticker import PercentFormatter

from adjudge.core.reading.words import quote
from adjudge.lab.charts.fonts import fonts_for

Format = Literal["png", "svg"]

# Okabe and Ito's colours, which colour-blind readers can tell apart. Marks and dashes differ too.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
MARKS = "os^DvPX*"
DASHES = ("-", "--", "-.", ":")
HATCHES = ("", "//", "..", "\\\\", "xx", "--", "oo", "||")
GREY = "#595959"
WIDTH = 9.0  # inches
MOST_NAMES = 50  # along one axis

_STYLE = {
    "text.parse_math": False,  # a name may hold dollar signs
    "svg.fonttype": "none",
    "svg.hashsalt": "adjudge",
    "font.size": 10,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#E4E4E4",
    "hatch.color": "white",
    "legend.frameon": False,
}
_DRAWING = Lock()  # Matplotlib's settings and fonts belong to the whole process


def render(
    draw: Callable[[SubFigure], None], title: str, notes: Iterable[str], height: float, kind: Format
) -> bytes:
    """Let `draw` fill a figure, with `height` inches for its plots, between a title and some notes."""
    title, footer = fill(title, 78), fill(" ".join(notes), 148, max_lines=6, placeholder=" …")
    margins, out = 0.3 + 0.25 * len(title.splitlines()) + 0.15 * len(footer.splitlines()), BytesIO()

    def drawn() -> Figure:
        figure = Figure((WIDTH, height + margins), layout=ConstrainedLayoutEngine(h_pad=0.08, w_pad=0.08))
        figure.suptitle(title, x=0.012, ha="left", size=13, weight="bold")
        figure.supxlabel(footer, x=0.012, ha="left", size=8.5, color=GREY)
        draw(figure.subfigures(squeeze=False)[0, 0])
        return figure

    with _DRAWING, style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = drawn()
        fonts = fonts_for("".join(each.get_text() for each in figure.findobj(Text)))
        if fonts.families[1:]:
            rcParams["font.family"] = [*fonts.families, "sans-serif"]
            figure = drawn()
        figure.savefig(out, format=kind, dpi=130, metadata={"Title": title, "Date": None})
    if fonts.lacking and kind == "png":  # an SVG holds text, for its viewer to draw
        warnings.warn(
            f"no installed font can draw {quote(fonts.lacking)}, so the chart shows boxes: "
            "install one that can, such as a Noto font, or draw the chart as .svg",
            stacklevel=2,
        )
    return out.getvalue()


def line_style(index: int, points: int) -> dict[str, Any]:
    return {
        "color": COLOURS[index % len(COLOURS)],
        "linestyle": DASHES[index % len(DASHES)],
        "marker": MARKS[index % len(MARKS)],
        "markevery": points // 25 + 1,
        "markersize": 4.5,
        "linewidth": 1.8,
    }


def bar_style(index: int) -> dict[str, Any]:
    return {"facecolor": COLOURS[index % len(COLOURS)], "hatch": HATCHES[index % len(HATCHES)]}


def chance_axis(plot: Axes, label: str = "Chance") -> None:
    plot.yaxis.set_major_formatter(PercentFormatter(1))
    plot.set_ylabel(label)
    plot.grid(axis="y")


def short(text: str, most: int = 30) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def ticks(labels: Sequence[str], most: int = 16) -> tuple[range, list[str]]:
    """Places and labels along an axis. Numbers are thinned to fit, but a name cannot be guessed."""
    if not all(re.fullmatch(r"[-+\d., ]+", each) for each in labels):
        most = max(most, MOST_NAMES)
    places = range(0, len(labels), (len(labels) - 1) // most + 1)
    return places, [short(labels[place]) for place in places]
