"""The answer of `tactics` or `tune` in a sentence. It claims nothing that the intervals do not show."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from adjudge.lab.pairings import Pairings
from adjudge.lab.sweeps.ranges import label

_FAIR_GAP = 0.3  # between the shares of two sides: 65% to 35%
_FAVOURITE = 2  # times as many wins as the next


class Verdict(NamedTuple):
    """A few words, and the sentence that they rest on."""

    heading: str
    reason: str


def whole_percent(share: float) -> str:
    """Write a share as a whole percentage. A half goes up."""
    return f"{int(share * 100 + 0.5)}%"


def of_tactics(tables: Sequence[Pairings]) -> Verdict:
    ranked = sorted(tables, key=lambda table: -table.value)
    best, *others = ranked
    share = whole_percent(best.value)
    if not others:
        style = max(best.mix, key=best.mix.__getitem__)
        return Verdict(
            f"{best.side} can succeed {share} of the time",
            f"Its best tactic is {style}, and it has no opponent to be fair to.",
        )
    rest = [f"{table.side} {whole_percent(table.value)}" for table in others]
    listed = "".join(f", {each}" for each in rest[:-1]) + f" and {rest[-1]}"
    score = f"With its best tactics, {best.side} can count on winning {share} of the time{listed}"
    if sum(table.value for table in tables) < 0.5 and _views(best) > 0.5:
        return Verdict(
            "It can be played to a draw", f"{score}. Try more rounds, or a goal that forces a fight."
        )
    second, last = others[0], others[-1]
    lopsided = best.bounds[0] > last.bounds[1] and best.value >= _FAVOURITE * last.value
    if best.bounds[1] - last.bounds[0] <= _FAIR_GAP * 2 / len(tables) and not lopsided:
        return Verdict("A fair fight", f"{score}.")
    if best.bounds[0] > second.bounds[1]:
        lead = "is the clear favourite" if best.value >= _FAVOURITE * second.value else "has the edge"
        return Verdict(f"{best.side} {lead}", f"{score}.")
    if best.bounds[0] > last.bounds[1]:
        return Verdict(f"{last.side} is at a disadvantage", f"{score}.")
    return Verdict(
        "Too close to call", f"{score}, which is within the margin of error. More battles would tell."
    )


def _views(table: Pairings) -> float:
    """The most draws that any enemy style gets against the side's best mix."""
    parts = table.mix.values()
    return max(
        sum(part * share for part, share in zip(parts, column, strict=True))
        for column in zip(*table.draws, strict=True)
    )


def mix_in_words(mix: dict[str, float]) -> str:
    used = sorted((style for style in mix if mix[style]), key=lambda style: -mix[style])
    if len(used) == 1:
        return f"always {used[0]}"
    return ", ".join(f"{style} {whole_percent(mix[style])}" for style in used)


def values_in_words(values: Mapping[str, Any], names: Mapping[str, str]) -> str:
    return " and ".join(f"{names[path]} at {label(value)}" for path, value in values.items())


def of_tuning(found: Mapping[str, Any], hopeless: bool, jump: Sequence[Mapping[str, Any]]) -> Verdict:
    """Put a tuning's answer into words.

    `found` is a tuning's answer. `jump` holds the two neighbours that have the target between them.
    """
    side, target = found["side"], found["target"]
    bounds, wanted = " to ".join(map(whole_percent, found["interval"])), f"{target * 100:g}%"
    result = f"{side} wins {whole_percent(found['share'])} of the time ({bounds})"
    at = values_in_words(found["values"], found["names"])
    if found["confirmation"] is None:
        return Verdict("Not yet confirmed", f"The nearest so far is {at}, with which {result}.")
    if found["reached"]:
        return Verdict(f"{wanted} can be had", f"With {at}, {result}.")
    nearest = f"The nearest is {at}, with which {result}."
    if not hopeless:
        return Verdict(f"No value was confirmed at {wanted}", f"{nearest} More battles may find one.")
    lows, highs = zip(*(each["interval"] for each in found["tried"]), strict=True)
    if jump:
        start, end = (
            f"{whole_percent(each['share'])} with {values_in_words(each['values'], found['names'])}"
            for each in jump
        )
        advice = f"Its share jumps from {start} to {end}: try finer steps, or another number."
    elif len(lows) > 1 and max(lows) <= min(highs):
        advice = "These values make little difference: vary another number."
    else:
        advice = "Try a wider range, or another number."
    return Verdict(f"No value in the range gets to {wanted}", f"{nearest} {advice}")
