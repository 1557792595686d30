"""A ruling's plain data put into words for the terminal, and into HTML for notebooks."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from html import escape
from typing import Any, NamedTuple

from adjudge.core.reading.words import spoken
from adjudge.core.rules.tables import mark_name


class WorkingLine(NamedTuple):
    value: str
    label: str
    mark: str = ""
    is_total: bool = False


def percent(chance: Fraction | float) -> str:
    """A chance for reading aloud. Only the certain is 100%, and only the impossible 0%."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def working_lines(ruling: Mapping[str, Any]) -> list[WorkingLine]:
    """Each total under the steps that make it, and then the remarks."""
    steps, lines = ruling["steps"], []
    for total in dict.fromkeys(step["total"] for step in steps if step["total"]):
        lines += [
            WorkingLine(f"{s['value']:+}", s["label"], mark_name(s["provenance"]))
            for s in steps
            if s["total"] == total
        ]
        lines.append(WorkingLine(str(ruling["facts"][total]), f"= {spoken(total)}", is_total=True))
    return lines + [
        WorkingLine("", step["label"], mark_name(step["provenance"])) for step in steps if not step["total"]
    ]


def in_figures(spread: Mapping[str, str]) -> dict[str, Any]:
    """A distribution as it is read aloud: each value's chance, and the mean if the values are numbers."""
    chances = {value: Fraction(chance) for value, chance in spread.items()}
    is_numeric = all(re.fullmatch(r"-?\d+", value) for value in spread)
    mean = sum(int(value) * chance for value, chance in chances.items()) if is_numeric else None
    return {
        "percents": {value: percent(chance) for value, chance in chances.items()},
        "mean": None if mean is None else f"{float(mean):.1f}",
    }


def distribution_line(name: str, spread: Mapping[str, str]) -> str:
    figures, (first, *others) = in_figures(spread), spread
    if figures["mean"] is None:
        text = ", ".join(f"{value} {chance}" for value, chance in figures["percents"].items())
    else:
        text = f"{first} to {others[-1]}, {figures['mean']} on average" if others else first
    return f"{spoken(name)}: {text}"


def result_line(result: Mapping[str, Any]) -> str:
    details = [
        f"{spoken(name)} {value}"
        for name, value in result.items()
        if name != "outcome" and isinstance(value, int | str)
    ]
    rolled = f"Rolled {', '.join(map(str, result['dice']))}" if result["dice"] else "No roll"
    return f"{rolled}: {spoken(result['outcome'])}" + (f" ({', '.join(details)})" if details else "")


def as_html(ruling: Mapping[str, Any]) -> str:
    parts = [f"<p><strong>{escape(ruling['verdict'])}</strong> <small>{escape(ruling['rule'])}</small></p>"]
    parts += [f"<p>{escape(refusal['message'])}</p>" for refusal in ruling["refusals"]]
    parts.append(
        _table(
            [f"<b>{escape(cell)}</b>" if line.is_total else escape(cell) for cell in line[:3]]
            for line in working_lines(ruling)
        )
    )
    parts.append(
        _table(
            [
                escape(name),
                escape(percent(Fraction(odds))),
                odds,
                f'<meter value="{float(Fraction(odds))}"></meter>',
            ]
            for name, odds in ruling["odds"].items()
        )
    )
    parts += [f"<p>{escape(distribution_line(*each))}</p>" for each in ruling["distributions"].items()]
    if ruling["result"]:
        parts.append(f"<p><strong>{escape(result_line(ruling['result']))}</strong></p>")
    return f"<div>{''.join(parts)}</div>"


def _table(rows: Iterable[list[str]]) -> str:
    cell = '<td style="text-align:left">{}</td>'
    return f"<table>{''.join('<tr>' + ''.join(map(cell.format, row)) + '</tr>' for row in rows)}</table>"
