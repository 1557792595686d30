"""Dice in the terminal: what was understood, and the table of their odds."""

from fractions import Fraction

from adjudge.cli.drawing.terminal import Part, bar, complain, say, show_table
from adjudge.core.dice.asking import TypedDice
from adjudge.core.rules.lines import percent

ROWS = 40
TAIL = Fraction(1, 2000)


def show_understood(asked: TypedDice) -> None:
    say(asked.words)
    for hint in asked.hints:
        say((hint, "yellow"))


def warn_of_hints(asked: TypedDice) -> None:
    """Print the hints on standard error, since JSON output has no place for them."""
    for hint in asked.hints:
        complain(hint, "hint")


def show_totals(odds: dict[int, Fraction]) -> None:
    groups, at_least = _grouped(odds), Fraction(1)
    chances = [sum(odds[total] for total in group) for group in groups]
    rows: list[list[Part]] = []
    for group, chance in zip(groups, chances, strict=True):
        label = f"{group[0]} to {group[-1]}" if group[1:] else str(group[0])
        rows.append([label, percent(chance), percent(at_least), (bar(chance / max(chances), 40), "blue")])
        at_least -= chance
    say()
    show_table(["Total", "Chance", "At least", ""], rows)


def _grouped(odds: dict[int, Fraction]) -> list[list[int]]:
    """Totals in rows that fit a screen: each thin tail is one row, and the rest share rows evenly."""
    if len(odds) <= ROWS:
        return [[total] for total in odds]
    low, middle, high, below = list[int](), list[int](), list[int](), Fraction()
    for total, chance in odds.items():
        (low if below + chance < TAIL else high if 1 - below < TAIL else middle).append(total)
        below += chance
    step = -(-len(middle) // ROWS)
    return [
        group
        for group in (low, *(middle[at : at + step] for at in range(0, len(middle), step)), high)
        if group
    ]
