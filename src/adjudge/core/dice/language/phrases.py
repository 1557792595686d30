"""What people say after their dice: `4d6 drop lowest`, `d20+5 with advantage`."""

import re
from dataclasses import replace
from typing import NamedTuple

from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import (
    DiceModifier,
    DiceTerm,
    Group,
    Labelled,
    Node,
    Number,
    Operation,
    Sum,
    is_question,
    replaced,
)

_COUNTS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_COUNT = rf"[0-9]{{1,3}}|{'|'.join(_COUNTS)}"
_KEEPING = re.compile(
    rf"(?<=[0-9)}}%!]),?\s+(?P<verb>drop|keep)\s+(?:the\s+)?(?:(?P<before>{_COUNT})\s+)?"
    rf"(?P<which>lowest|highest|worst|best)(?:\s+(?P<after>{_COUNT})\b)?(?:\s+(?:die|dice))?(?!\w)",
    re.I,
)
_ADVANTAGE = re.compile(
    r"(?<=[0-9)\]]),?\s+(?:(?:with|at)\s+)?(?P<word>(?:dis)?adv(?:antage)?|dis)\s*$", re.I
)
_ADVICE = {
    ("drop", "keep", "lowest", "highest", "best", "worst"): "to keep or drop dice, write 4d6kh3 or 4d6dl1",
    ("adv", "advantage", "dis", "disadv", "disadvantage"): "write 2d20kh1 for the better of two, or 2d20kl1",
    ("reroll", "rerolling", "rerolls"): "write ro1 to roll ones again once, or rr1 for as long as it takes",
    ("explode", "explodes", "exploding", "aces"): "write 3d6! for dice that explode",
    (
        "twice",
        "double",
        "doubled",
        "times",
        "crit",
        "critical",
    ): "write *2 to double it, or give twice the dice",
    ("half", "halved"): "write /2 for half",
    ("plus", "minus"): "write + or -",
    ("successes", "success", "hits"): "write cs>=5 to count the dice that reach 5",
    ("min", "max", "minimum", "maximum"): "write max(2d6, 4) for at least 4, or min(2d6, 9) for at most 9",
    ("vs", "versus", "against", "over", "under", "above", "below", "than"): "write >= or <= to compare",
    ("per", "each", "every", "thrice", "triple", "tripled", "multiplied", "divided"): "write * or /",
    ("dozen", "hundred", "hundreds", "thousand", "thousands", "squared"): "write * to multiply",
}
_AVERAGE = re.compile(
    r"(?<![^\s+])(?P<average>[0-9]{1,6})\s*\(\s*(?P<count>[0-9]{1,4})\s*d\s*(?P<sides>[0-9]{1,4})"
    r"\s*(?P<bonus>[+-]\s*[0-9]{1,6})?\s*\)",
    re.I,
)
_LABEL = re.compile(
    r"(?<=[0-9)}!%fF])\s(?P<words>\s*(?!and\b|not\b)[^\W\d]{3,}+(?:\s+[^\W\d]++)*+)\s?(?=\s*(?:[+-]|$))"
)


class Advantage(NamedTuple):
    keep: str
    at: int


def with_keeps_spelt(text: str) -> str:
    """Turn "drop lowest" and the like into notation.

    Blanks fill each phrase out, so that a later mistake is still shown where it was typed.
    """

    def spelt(found: re.Match[str]) -> str:
        count = (found["before"] or found["after"] or "1").lower()
        which = "h" if found["which"].lower() in ("highest", "best") else "l"
        return f"{found['verb'][0]}{which}{_COUNTS.get(count, count)}".ljust(len(found[0]))

    return _KEEPING.sub(spelt, text)


def without_average(text: str) -> str:
    """Blank out the average that a stat block puts before its dice: `17 (2d10 + 6)`."""

    def blanked(found: re.Match[str]) -> str:
        average, count, sides = map(int, found.group("average", "count", "sides"))
        mean = count * (sides + 1) / 2 + int("".join((found["bonus"] or "0").split()))
        if abs(average - max(mean, 1)) > 0.5:
            raise Mistake(
                f"a stat block gives the average before its dice, but theirs is {mean:g}. "
                f"Write the dice alone, or {average}* before them to multiply",
                found.start(),
            )
        return found[0][len(found["average"]) :].rjust(len(found[0]))

    return _AVERAGE.sub(blanked, text)


def with_labels_bracketed(text: str) -> str | None:
    """Put square brackets round the words that follow dice, or return None if they may not be labels."""
    labels = [found["words"] for found in _LABEL.finditer(text)]
    if not (labels and re.search(r"(?<![^\W\d])d\s*[0-9%f({]", text, re.I)):
        return None
    if any(word_that_changes_a_roll(each) or {"or", "and"} & set(each.lower().split()) for each in labels):
        return None
    return _LABEL.sub(r"[\g<words>]", text)


def labelled_whole(node: Node) -> Node:
    """A lone label after a bonus is for the whole sum. One after the number to reach says nothing of it."""
    if isinstance(node, Operation) and is_question(node) and isinstance(mark := node.operands[-1], Labelled):
        return (
            replace(node, operands=(*node.operands[:-1], mark.part))
            if isinstance(mark.part, Number)
            else node
        )
    if not isinstance(node, Sum) or any(isinstance(part, Labelled) for part in node.parts[:-1]):
        return node
    *before, (sign, last) = node.signed
    if not (isinstance(last, Labelled) and isinstance(last.part, Number)):
        return node
    return Labelled(replace(node, signed=(*before, (sign, last.part))), last.label, at=node.at)


def without_advantage(text: str) -> tuple[str, Advantage | None]:
    if not (found := _ADVANTAGE.search(text)):
        return text, None
    keep = "kl" if found["word"].lower().startswith("dis") else "kh"
    return text[: found.start()], Advantage(keep, found.start("word"))


def with_advantage(node: Node, advantage: Advantage) -> Node:
    """The one d20 becomes the better, or the worse, of two."""
    d20 = DiceTerm(Number(1), Number(20))

    better = DiceTerm(Number(2), Number(20), (DiceModifier(advantage.keep, "", Number(1)),))

    def doubled(part: Node) -> Node | None:
        if isinstance(part, DiceTerm | Group):
            return replace(better, at=part.at) if part == d20 else part
        return None

    if list(node.walk()).count(d20) != 1 or (changed := replaced(node, doubled)) == node:
        sides = next((each.sides for each in node.walk() if isinstance(each, DiceTerm)), 20)
        keep = f"2d{sides if isinstance(sides, Number) else 20}{advantage.keep}1"
        raise Mistake(f"this needs just one plain d20. To keep one of two dice, write {keep}", advantage.at)
    return changed


def word_that_changes_a_roll(text: str) -> str | None:
    """Find a word such as "twice" in text that follows some dice.

    Such a word must not be taken for a label, which changes nothing.
    """
    words = re.findall(r"[^\W\d]+", text.lower())
    return next((word for word in words if any(word in each for each in _ADVICE)), None)


def advice_on(word: str) -> str:
    advice = next(advice for words, advice in _ADVICE.items() if word in words)
    return f"'{word}' would change the roll: {advice}"
