"""A short cut for the commonest dice: one handful in our own spelling, and perhaps a bonus.

Nearly all the dice in tables are such. Reading them here spares most commands the wait for the grammar.
"""

import re

from adjudge.core.dice.language import spellings
from adjudge.core.dice.language.nodes import KEEPS, DiceModifier, DiceTerm, Node, Number, Sum

_MODIFIER = re.compile(r"([kd][hl](?![<>])|r[or]|cs)([<>]=|)([0-9]{1,3})|!(?!!)")
_DICE = re.compile(
    rf"(?P<count>[1-9][0-9]{{0,2}})?d(?P<sides>[1-9][0-9]{{0,2}})(?:{_MODIFIER.pattern})*(?P<bonus>[+-][0-9]{{1,5}})?"
)


def read(text: str) -> Node | None:
    """Parse the commonest dice just as the grammar would, or return None for any other text."""
    if not (found := _DICE.fullmatch(text)):
        return None
    dice = DiceTerm(Number(int(found["count"] or 1)), Number(int(found["sides"]), at=found.start("sides")))
    dice = spellings.dice_term(dice, [_typed(each) for each in _MODIFIER.finditer(text, found.end("sides"))])
    if bonus := found["bonus"]:
        return Sum(((1, dice), (int(f"{bonus[0]}1"), Number(int(bonus[1:])))))
    return dice


def _typed(found: re.Match[str]) -> spellings.Typed:
    kind, test, mark = found.groups()
    if not kind:
        return spellings.Typed(DiceModifier("!"), "!", found.start())
    test = "" if kind in KEEPS else test or "=="
    return spellings.Typed(DiceModifier(kind, test, Number(int(mark))), kind, found.start())
