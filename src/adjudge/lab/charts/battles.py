"""The chart of a simulation: who wins, how long it takes, and who is lost."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from adjudge.core.rules.lines import percent
from adjudge.lab.caveats import in_words
from adjudge.lab.charts.canvas import COLOURS, GREY, Format, bar_style, chance_axis, render, short
from adjudge.lab.simulation import Simulation
from adjudge.lab.sweeps.points import Fought

_PIECES_SHOWN = 12


def simulation_chart(simulation: Simulation, kind: Format = "svg") -> bytes:
    data, point = simulation.to_dict(), Fought({}, simulation)
    heights = [0.9 + 0.4 * len(point.counts), max(2.6, 0.9 + 0.25 * len(data["pieces"][:_PIECES_SHOWN]))]

    def draw(figure: SubFigure) -> None:
        above, below = figure.subfigures(2, height_ratios=heights, squeeze=False).flat
        lengths, losses = below.subplots(1, 2)
        _wins(above.subplots(), point)
        _lengths(lengths, data)
        _losses(losses, data)

    bots = ", ".join(f"{side}: {bot}" for side, bot in simulation.bots.items())
    notes = [f"Seed {simulation.seed}. Played by bots ({bots}).", *in_words(point.rests_on, "May rest")]
    notes += [f"{point.remark.capitalize()}."] * bool(point.remark)
    return render(draw, f"{data['title']}: {simulation.battles:,} battles", notes, sum(heights), kind)


def _wins(plot: Axes, point: Fought) -> None:
    for place, outcome in enumerate(point.counts):
        share, (low, high) = float(point.chances.get(outcome, 0)), point.bounds(outcome)
        look = bar_style(place) if place < len(point.counts) - 1 else {"facecolor": COLOURS[-1]}
        plot.barh(place, share, 0.65, xerr=[[share - low], [high - share]], capsize=3, **look)
        plot.text(high + 0.012, place, percent(share), va="center")
    plot.set_yticks(range(len(point.counts)), [short(outcome) for outcome in point.counts])
    _shares(plot, "Who wins, with 95% intervals")


def _lengths(plot: Axes, data: dict[str, Any]) -> None:
    counts = data["rounds"]["counts"]
    plot.bar(list(map(int, counts)), [count / data["battles"] for count in counts.values()], color=GREY)
    plot.set(title=f"How long it lasts: {data['rounds']['mean']:.1f} rounds on average", xlabel="Rounds")
    plot.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    chance_axis(plot, "Share of battles")


def _losses(plot: Axes, data: dict[str, Any]) -> None:
    pieces, sides = (
        sorted(data["pieces"], key=lambda piece: -piece["lost"])[:_PIECES_SHOWN],
        list(data["wins"]),
    )
    for place, piece in enumerate(pieces):
        share = piece["lost"] / max(data["battles"], 1)
        plot.barh(place, share, 0.65, **bar_style(sides.index(piece["side"])))
        plot.text(share + 0.02, place, percent(share), va="center", size=9)
    plot.set_yticks(range(len(pieces)), [short(piece["name"], 22) for piece in pieces])
    _shares(plot, "Who is lost" if len(pieces) == len(data["pieces"]) else "Who is lost most often")


def _shares(plot: Axes, title: str) -> None:
    plot.set(title=title, xlim=(0, 1.1), xticks=[0, 0.25, 0.5, 0.75, 1], xlabel="Share of battles")
    plot.xaxis.set_major_formatter(PercentFormatter(1))
    plot.invert_yaxis()
    plot.grid(axis="x")
