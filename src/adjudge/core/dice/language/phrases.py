"""What people say after their dice: `4d6 drop lowest`, `d20+5 with advantage`."""

import re
from dataclasses import replace
from typing import NamedTuple

from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import DiceModifier, DiceTerm, Labelled, Node, Number, Operation, Sum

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
    ("successes",): "write cs>=5 to count the dice that reach 5",
}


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


def without_advantage(text: str) -> tuple[str, Advantage | None]:
    if not (found := _ADVANTAGE.search(text)):
        return text, None
    keep = "kl" if found["word"].lower().startswith("dis") else "kh"
    return text[: found.start()], Advantage(keep, found.start("word"))


def with_advantage(node: Node, advantage: Advantage) -> Node:
    """The one d20 becomes the better, or the worse, of two."""
    d20 = DiceTerm(Number(1), Number(20))

    def doubled(part: Node) -> Node:
        match part:
            case DiceTerm() if part == d20:
                return replace(
                    part, count=Number(2), modifiers=(DiceModifier(advantage.keep, "", Number(1)),)
                )
            case Sum():
                return replace(part, signed=tuple((sign, doubled(each)) for sign, each in part.signed))
            case Operation():
                return replace(part, operands=tuple(map(doubled, part.operands)))
            case Labelled():
                return replace(part, part=doubled(part.part))
        return part

    if list(node.walk()).count(d20) != 1 or (changed := doubled(node)) == node:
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
