"""Expressions that were stored before their spelling was refused, or came to mean something else."""

from functools import cache, lru_cache
from math import floor
from typing import Any

from lark import Lark, Token

from adjudge.core.dice.language import grammar, spellings
from adjudge.core.dice.language.fractions import exact_value
from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import Node, Number, Operation


class _AsItWas(grammar.Builder):
    """Reads an expression as formats 1 and 2 did.

    Every division rounded down at once, and modifiers were worked in our order however they stood.
    """

    def infix(self, left: Node, symbol: Token, right: Node) -> Node:
        node = Operation(spellings.symbol(symbol), (left, right))
        value = exact_value(node)
        return Number(floor(value)) if value and value.denominator > 1 else node

    def dice(self, count: Token | Node, letter: Token, sides: Any, typed: list[spellings.Typed]) -> Node:
        order = spellings.in_our_order(typed)
        in_order = [next(each for each in typed if each.modifier == modifier) for modifier in order]
        return super().dice(count, letter, sides, in_order)


@cache
def _parser() -> Lark:
    return grammar.parser_with(_AsItWas(), x_multiplies=False)


@lru_cache(1024)
def respelt(text: str) -> str:
    """Respell a stored expression so that it does what it did. Text that needs no change is returned as it
    is.
    """
    try:
        then = grammar.parsed_by(_parser(), grammar.unwrapped(text))
    except Mistake:
        return text
    try:
        is_same = grammar.parsed_by(_parser(), str(grammar.parse(text))) == then
    except Mistake:
        is_same = False
    if is_same:
        return text
    return spellings.SHARE_OF_DICE.sub(
        r"\g<top>/(\g<bottom>\g<die>)", grammar.with_marks_bracketed(str(then))
    )
