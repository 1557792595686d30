"""The chart of a tuning: the share at each value that was tried."""

from collections.abc import Iterable, Mapping
from typing import Any

from matplotlib.figure import SubFigure

from adjudge.lab.charts.canvas import GREY, Format, chance_axis, line_style, render, short, ticks
from adjudge.lab.sweeps.ranges import label
from adjudge.lab.verdicts import values_in_words


def tuning_chart(found: Mapping[str, Any], notes: Iterable[str] = (), kind: Format = "svg") -> bytes:
    """Draw the share at each value that was tried.

    `found` is `Tuning.to_dict()`. The longer axis runs across, and each value of the other is a line.
    """
    across = max(found["axes"], key=lambda path: len(found["axes"][path]))
    labels = [label(value) for value in found["axes"][across]]
    lines: dict[str, list[Mapping[str, Any]]] = {}
    for each in found["tried"]:
        other = {path: value for path, value in each["values"].items() if path != across}
        lines.setdefault(values_in_words(other, found["names"]), []).append(each)

    def place(point: Mapping[str, Any]) -> int:
        return labels.index(label(point["values"][across]))

    def draw(figure: SubFigure) -> None:
        plot = figure.subplots()
        for index, (name, points) in enumerate(lines.items()):
            places, style = list(map(place, points)), line_style(index, 1)
            plot.plot(places, [each["share"] for each in points], label=short(name, 40), **style)
            lows, highs = zip(*(each["interval"] for each in points), strict=True)
            plot.vlines(places, lows, highs, color=style["color"], alpha=0.35)
        plot.axhline(found["target"], color=GREY, linestyle=":", label="Wanted")
        ring: dict[str, Any] = {"markersize": 13, "fillstyle": "none", "color": "black"}
        plot.plot(place(found), found["share"], "o", label="The answer, on fresh seeds", **ring)
        plot.set(xlabel=found["names"][across], ylim=(-0.03, 1.03))
        plot.set_xticks(*ticks(labels))
        chance_axis(
            plot, short(f"How often {found['aim']}", 45) if found["risk"] else f"{short(found['side'])} wins"
        )
        figure.legend(loc="outside upper left", ncols=4)

    method = f"{found['battles']:,} battles between bots, seed {found['seed']}, with 95% intervals."
    title = f"{found['title']}: {found['verdict']['heading']}"
    return render(draw, title, [found["verdict"]["reason"], method, *notes], 4.4, kind)
