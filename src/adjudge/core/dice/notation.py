"""Dice notation, read into a pool: `2d6+1`, `4d6kh3`, `6d10!cs>=8`, `(2d6+3)*2`."""

from dataclasses import dataclass, field
from functools import lru_cache

from adjudge.core import limits
from adjudge.core.dice.language.distributions import Distribution, WorkBudget, negated
from adjudge.core.dice.language.exact import Exact
from adjudge.core.dice.language.mistakes import Mistake, bad_input, placed
from adjudge.core.dice.language.nodes import KEEPS, MULTIPLIED, WHOLE, DiceTerm, Node, Number, Sum
from adjudge.core.dice.language.parsing import parse_dice
from adjudge.core.dice.language.rolling import Roller
from adjudge.core.dice.language.scope import DEPTH, Scope
from adjudge.core.dice.language.throws import keeps_first
from adjudge.core.dice.pool import Pool, Term
from adjudge.core.dice.sources import Dice
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import quote


@dataclass(frozen=True)
class Formula:
    """A term of a `Pool` that is more than plain dice. It is part of `text`."""

    node: Node
    sign: int
    depth: int
    text: str = field(compare=False)

    def __str__(self) -> str:
        return f"+{self.node.within(MULTIPLIED)}" if self.sign > 0 else f"-{self.node.within(WHOLE)}"

    def negated(self) -> "Formula":
        return Formula(self.node, -self.sign, self.depth, self.text)

    def roll(self, dice: Dice) -> int:
        with placed(self.text):
            return self.sign * int(Roller(dice, Scope(depth=self.depth)).value(self.node))

    def spread(self, budget: WorkBudget) -> Distribution:
        with placed(self.text):
            spread = Exact(Scope(depth=self.depth), budget).spread(self.node)
        return spread if self.sign > 0 else negated(spread)


@lru_cache(1024)
def notation(text: str, depth: int = DEPTH) -> Pool:
    """Read dice notation. An exploding die is rolled again at most `depth` times.

    >>> str(notation("2 D6 − 1"))
    '2d6-1'
    """
    if not 0 <= depth <= limits.EXPLOSIONS:
        raise BadInput(f"must be from 0 to {limits.EXPLOSIONS}", "depth")
    try:
        node = parse_dice(text)
    except Mistake as mistake:
        raise bad_input(mistake, text) from None
    signed = node.signed if isinstance(node, Sum) else ((1, node),)
    terms: list[Term | Formula] = []
    constant = dice = 0
    for sign, part in signed:
        if isinstance(part, Number):
            constant += sign * part.value
        elif term := _plain(part, sign, depth):
            terms.append(term)
            dice += term.number
        else:
            terms.append(Formula(part, sign, depth, text))
    if dice > limits.DICE:
        raise BadInput(f"{quote(text)} is past the limit of {limits.DICE:,} dice")
    if abs(constant) > limits.NUMBER:
        raise BadInput(f"{quote(text)} adds more than the limit of {limits.NUMBER:,}")
    return Pool(tuple(terms), constant)


def _plain(dice: Node, sign: int, depth: int) -> Term | None:
    """Numbered dice that at most explode on their top face, and of which some are kept."""
    if not (isinstance(dice, DiceTerm) and isinstance(dice.count, Number) and isinstance(dice.sides, Number)):
        return None
    if keeps_first(dice):
        return None
    number, kept, explodes = dice.count.value, 0, False
    for modifier in dice.modifiers:
        if modifier.kind == "!" and modifier.mark is None:
            explodes = True
        elif modifier.kind in KEEPS and isinstance(modifier.mark, Number):
            keep = modifier.mark.value if modifier.kind[0] == "k" else number - modifier.mark.value
            kept = 0 if keep == number else -keep if modifier.kind in ("kl", "dh") else keep
        else:
            return None
    return Term(number, dice.sides.value, sign, kept, depth * explodes) if number > 0 else None
