"""A ruling as it is read aloud: the verdict, the steps, the odds and the result."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from adjudge.cli.drawing.terminal import MARK_STYLES, Part, bar, say, show_table
from adjudge.core.rules.lines import WorkingLine, distribution_line, percent, result_line, working_lines


def show_ruling(ruling: Mapping[str, Any]) -> None:
    """Takes what `Ruling.to_dict` gives, which is also what a record keeps."""
    say((ruling["verdict"], "bold red" if ruling["refusals"] else "bold"))
    if ruling["refusals"]:
        say()
        show_table(["", ""], [[(each["reason"], "red"), each["message"]] for each in ruling["refusals"]], 2)
        return
    if lines := working_lines(ruling):
        say()
        show_table(["", "", ""], map(_cells, lines), 2)
    if ruling["odds"]:
        say()
        show_odds(
            {outcome: Fraction(chance) for outcome, chance in ruling["odds"].items()},
            "estimate" not in ruling,
        )
    if ruling["distributions"]:
        say()
    for name, spread in ruling["distributions"].items():
        say(distribution_line(name, spread), indent=2)
    if ruling["result"]:
        say()
        say((result_line(ruling["result"]), "bold"))


def _cells(line: WorkingLine) -> list[Part]:
    style = "bold" if line.is_total else ""
    return [(line.value, style), (line.label, style), (line.mark, MARK_STYLES.get(line.mark, ""))]


def show_odds(odds: Mapping[str, Fraction], exact: bool = True) -> None:
    rows: list[list[Part]] = [
        [
            name,
            percent(chance),
            (str(chance) if exact and len(str(chance)) < 16 else "", "dim"),
            (bar(chance), "blue"),
        ]
        for name, chance in odds.items()
    ]
    show_table([""] * 4, rows, 2)
