"""An expression as it was typed, read once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from adjudge.core import limits
from adjudge.core.dice.language import common
from adjudge.core.dice.language.checking import check
from adjudge.core.dice.language.exact import Exact
from adjudge.core.dice.language.mistakes import Mistake, placed
from adjudge.core.dice.language.nodes import MULTIPLIED, WHOLE, Node
from adjudge.core.dice.language.rolling import Roller
from adjudge.core.dice.language.scope import Scope, Table
from adjudge.core.dice.language.spreads import Reckoner, Spread, negated
from adjudge.core.dice.sources import Dice
from adjudge.core.reading.words import gist


def parse(text: str, most: int = limits.NOTATION) -> Node:
    """Raises `Mistake`. The grammar is loaded on first use."""
    if len(text) > most:
        raise Mistake(f"it is longer than the limit of {most} characters")
    from adjudge.core.dice.language import grammar

    return grammar.parse(text)


@lru_cache(1024)
def parse_dice(text: str) -> Node:
    """An expression with no names. Raises `Mistake`."""
    if len(text) <= limits.NOTATION and (dice := common.read(text)):
        return dice
    node = parse(text)
    check(node, {}, {})
    return node


def scope_tables(tables: Mapping[str, Any]) -> dict[str, Table]:
    return {gist(name): Table(name, values, parse_dice) for name, values in tables.items()}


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

    def spread(self, reckoner: Reckoner) -> Spread:
        with placed(self.text):
            spread = Exact(Scope(depth=self.depth), reckoner).spread(self.node)
        return spread if self.sign > 0 else negated(spread)
