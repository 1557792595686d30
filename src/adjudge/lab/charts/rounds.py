"""The chart of how soon a target is brought down."""

from collections.abc import Iterable

from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator

from adjudge.lab.charts.canvas import Format, bar_style, chance_axis, line_style, render
from adjudge.lab.rounds import Rounds


def rounds_chart(rounds: Rounds, notes: Iterable[str] = (), kind: Format = "svg") -> bytes:
    def draw(figure: SubFigure) -> None:
        plot, last = figure.subplots(), max(rounds.likely, default=len(rounds.down_by))
        numbers = range(1, last + 1)
        down_by, down_in = ([float(odds[n]) for n in numbers] for odds in (rounds.down_by, rounds.down_in))
        plot.plot(numbers, down_by, label="Down by this round", **line_style(1, len(numbers)))
        plot.bar(numbers, down_in, label="Down in this very round", **bar_style(0))
        plot.set(xlabel="Round", ylim=(0, 1.03))
        plot.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        chance_axis(plot)
        figure.legend(loc="outside upper left", ncols=2)

    return render(draw, rounds.heading, ["Exact odds.", *notes], 4.2, kind)
