"""The chart of style against style."""

from collections.abc import Iterable, Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from adjudge.lab.charts.canvas import Format, render, short
from adjudge.lab.verdicts import whole_percent


def tactics_chart(found: Mapping[str, Any], notes: Iterable[str] = (), kind: Format = "svg") -> bytes:
    """Draw the table of style against style.

    `found` is `Tactics.to_dict()`. Of two sides the first's table says it all, with the draws.
    """
    sides = list(found["tables"])
    shown = sides[:1] if len(sides) == 2 else sides

    def draw(figure: SubFigure) -> None:
        for plot, side in zip(figure.subplots(len(shown), squeeze=False).flat, shown, strict=True):
            _table(plot, found, side)

    title = f"{found['title']}: {found['verdict']['heading']}"
    method = f"{found['battles']:,} battles between styles, seed {found['seed']}."
    height = len(shown) * (1.3 + 0.55 * len(found["about"]))
    return render(draw, title, [found["verdict"]["reason"], method, *notes], height, kind)


def _table(plot: Axes, found: Mapping[str, Any], side: str) -> None:
    table, enemies = found["tables"][side], [each for each in found["tables"] if each != side]
    plot.imshow(table["wins"], cmap="PuOr", vmin=-0.1, vmax=1.1, aspect="auto")
    for row, (wins, draws) in enumerate(zip(table["wins"], table["draws"], strict=True)):
        for column, (won, drawn) in enumerate(zip(wins, draws, strict=True)):
            text = whole_percent(won) + f"\n{whole_percent(drawn)} drawn" * (drawn >= 0.005 and bool(enemies))
            ink = "black" if 0.12 < won < 0.8 else "white"
            plot.text(column, row, text, ha="center", va="center", color=ink, size=9)
    ours = _labels(found["mix"][side])
    theirs = (
        _labels(found["mix"][enemies[0]]) if len(enemies) == 1 else list(found["about"]) if enemies else []
    )
    plot.set_yticks(range(len(ours)), ours)
    plot.set_xticks(range(len(theirs)), theirs)
    plot.set_title(f"How often {short(side)} wins. In brackets, a style's part in its side's best mix")
    plot.set_ylabel(short(side))
    plot.set_xlabel(short(enemies[0]) if len(enemies) == 1 else "All its enemies" if enemies else "")
    plot.tick_params(length=0)
    plot.spines[:].set_visible(False)


def _labels(mix: Mapping[str, float]) -> list[str]:
    return [short(style, 16) + f"\n({whole_percent(part)})" * bool(part) for style, part in mix.items()]
