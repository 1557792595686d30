"""The answer of `simulate`, `tactics` or `tune` in a sentence. It claims nothing that the intervals
do not show.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from adjudge.lab.intervals import interval
from adjudge.lab.pairings import Pairings
from adjudge.lab.sweeps.ranges import label
from adjudge.lab.tally import Series

_FAIR_GAP = 0.3  # between the shares of two sides: 65% to 35%
_FAVOURITE = 2  # times as many wins as the next
_FEW_ADMIRALS = 10  # battles. Fewer can show that a fight is lopsided, but not that it is even

_FAIR, TOO_CLOSE = "A fair fight", "Too early to call"
_DRAWN, _SKILL_DRAWS = "It can be played to a draw", "skilled players mostly draw"


class Verdict(NamedTuple):
    """A few words, and the sentence that they rest on."""

    heading: str
    reason: str


class _Share(NamedTuple):
    side: str
    value: float
    bounds: tuple[float, float]


def whole_percent(share: float) -> str:
    """Write a share as a whole percentage. A half goes up."""
    return f"{int(share * 100 + 0.5)}%"


def of_tactics(tables: Sequence[Pairings], admirals: Series) -> Verdict:
    """Say what the styles show, and whether it holds for admirals. Plain fairness needs both to agree."""
    heading, reason = of_styles(tables)
    if len(tables) == 1:
        won = admirals.tally.winners[tables[0].side]
        tried = f" An admiral succeeded in {won:,} of {admirals.battles:,}." if admirals.battles else ""
        return Verdict(heading, reason + tried)
    reason = f"{reason} {_admirals_score(admirals)}"
    favoured, skill = _skill(admirals)
    if heading == TOO_CLOSE:
        return Verdict(skill[0].upper() + skill[1:] if skill else heading, reason)
    if heading == _FAIR:
        agreed = not skill and admirals.battles >= _FEW_ADMIRALS
    elif heading == _DRAWN:
        agreed = skill == _SKILL_DRAWS
    else:
        agreed = favoured == max(tables, key=lambda table: table.value).side
    if agreed:
        return Verdict(heading, reason)
    heading = f"{'Fair' if heading == _FAIR else heading} with simple tactics"
    return Verdict(f"{heading}, but {skill}" if skill else heading, reason)


def _skill(admirals: Series) -> tuple[str | None, str]:
    """The side that admirals win too often with, and their finding in words. It is empty if they are even."""
    winners, sides = admirals.tally.winners, admirals.setup.sides
    if interval(winners[None], admirals.battles)[0] > 0.5:
        return None, _SKILL_DRAWS
    leader, decided = max(sides, key=winners.__getitem__), admirals.battles - winners[None]
    if 3 * len(sides) * winners[leader] <= 4 * decided:  # of two sides, no more than two wins to one
        return None, ""
    if interval(winners[leader], decided)[0] > 1 / len(sides):
        return leader, f"skill favours {leader}"
    return (leader, f"skill may favour {leader}") if admirals.battles >= _FEW_ADMIRALS else (None, "")


def _admirals_score(admirals: Series) -> str:
    winners, battles = admirals.tally.winners, admirals.battles
    if not battles:
        return "No admirals have fought it, so skill may tell otherwise."
    first, *others = sorted(admirals.setup.sides, key=lambda side: -winners[side])
    rest = _joined([f"{side} {winners[side]:,}" for side in others])
    few = ", which is too few to go by" if battles < _FEW_ADMIRALS and not _skill(admirals)[1] else ""
    fought = f"{battles:,} battle{'s' * (battles > 1)}"
    return f"In {fought} between admirals, who look ahead, {first} won {winners[first]:,}{rest}{few}."


def _joined(rest: Sequence[str]) -> str:
    """What follows the first item of a list."""
    return "".join(f", {each}" for each in rest[:-1]) + f" and {rest[-1]}"


def of_styles(tables: Sequence[Pairings]) -> Verdict:
    ranked = sorted(tables, key=lambda table: -table.value)
    best, *others = ranked
    share = whole_percent(best.value)
    if not others:
        style = max(best.mix, key=best.mix.__getitem__)
        return Verdict(
            f"{best.side} can succeed {share} of the time",
            f"Its best tactic is {style}, and it has no opponent to be fair to.",
        )
    listed = _joined([f"{table.side} {whole_percent(table.value)}" for table in others])
    score = f"With its best tactics, {best.side} can count on winning {share} of the time{listed}"
    if sum(table.value for table in tables) < 0.5 and _most_draws(best) > 0.5:
        return Verdict(_DRAWN, f"{score}. Try more rounds, or a goal that forces a fight.")
    return _of_shares([_Share(table.side, table.value, table.bounds) for table in ranked], score)


def of_wins(wins: Mapping[str, int], battles: int) -> Verdict:
    """Say what some battles between the same bots show."""
    ranked = [_Share(side, won / max(battles, 1), interval(won, battles)) for side, won in wins.items()]
    ranked.sort(key=lambda each: -each.value)
    best, *others = ranked
    share = whole_percent(best.value)
    if not others:
        return Verdict(f"{best.side} succeeds {share} of the time", "It has no opponent to be fair to.")
    if 2 * sum(wins.values()) < battles:
        drawn = whole_percent(1 - sum(wins.values()) / battles)
        advice = "Try more rounds, or start the sides closer."
        return Verdict("Mostly draws", f"{drawn} of the battles had no winner. {advice}")
    listed = _joined([f"{each.side} {whole_percent(each.value)}" for each in others])
    heading, reason = _of_shares(ranked, f"{best.side} won {share} of the battles{listed}")
    return Verdict("Fair between these bots" if heading == _FAIR else heading, reason)


def _of_shares(ranked: Sequence[_Share], score: str) -> Verdict:
    best, second, last = ranked[0], ranked[1], ranked[-1]
    lopsided = best.bounds[0] > last.bounds[1] and best.value >= _FAVOURITE * last.value
    if best.bounds[1] - last.bounds[0] <= _FAIR_GAP * 2 / len(ranked) and not lopsided:
        return Verdict(_FAIR, f"{score}.")
    if best.bounds[0] > second.bounds[1]:
        lead = "is the clear favourite" if best.value >= _FAVOURITE * second.value else "has the edge"
        return Verdict(f"{best.side} {lead}", f"{score}.")
    if best.bounds[0] > last.bounds[1]:
        return Verdict(f"{last.side} is at a disadvantage", f"{score}.")
    return Verdict(TOO_CLOSE, f"{score}, which is within the margin of error. More battles would tell.")


def _most_draws(table: Pairings) -> float:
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
    aim, target = found["aim"], found["target"]
    bounds, wanted = " to ".join(map(whole_percent, found["interval"])), f"{target * 100:g}%"
    result = f"{aim} {whole_percent(found['share'])} of the time ({bounds})"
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
        if found["risk"]:  # it is most often a count of foes, which has no finer steps
            return Verdict(
                f"{wanted} lies between two values", f"{nearest} The risk jumps from {start} to {end}."
            )
        advice = f"Its share jumps from {start} to {end}: try finer steps, or another number."
    elif len(lows) > 1 and max(lows) <= min(highs):
        advice = "These values make little difference: vary another number."
    else:
        advice = "Try a wider range, or another number."
    return Verdict(f"No value in the range gets to {wanted}", f"{nearest} {advice}")
