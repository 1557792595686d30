"""A ruling's plain data put into words, for the terminal and notebooks alike."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from adjudge.core.reading.words import spoken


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
            WorkingLine(f"{s['value']:+}", s["label"], s["provenance"]) for s in steps if s["total"] == total
        ]
        lines.append(WorkingLine(str(ruling["facts"][total]), f"= {spoken(total)}", is_total=True))
    return lines + [WorkingLine("", step["label"], step["provenance"]) for step in steps if not step["total"]]


def distribution_line(name: str, spread: Mapping[str, str]) -> str:
    if all(re.fullmatch(r"-?\d+", value) for value in spread):
        values = list(map(int, spread))
        mean = sum(int(value) * Fraction(chance) for value, chance in spread.items())
        text = f"{values[0]} to {values[-1]}, {float(mean):.1f} on average" if values[1:] else str(values[0])
    else:
        text = ", ".join(f"{value} {percent(Fraction(chance))}" for value, chance in spread.items())
    return f"{spoken(name)}: {text}"


def result_line(result: Mapping[str, Any]) -> str:
    details = [
        f"{spoken(name)} {value}"
        for name, value in result.items()
        if name != "outcome" and isinstance(value, int | str)
    ]
    rolled = f"Rolled {', '.join(map(str, result['dice']))}" if result["dice"] else "No roll"
    return f"{rolled}: {spoken(result['outcome'])}" + (f" ({', '.join(details)})" if details else "")
