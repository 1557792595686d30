"""An expression as it was typed, read once."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from adjudge.core import limits
from adjudge.core.dice.language import common
from adjudge.core.dice.language.checking import check
from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import Node
from adjudge.core.dice.language.scope import LookupTable
from adjudge.core.reading.words import match_key


@lru_cache(1024)
def parse(text: str, most: int = limits.NOTATION, *, has_names: bool = True) -> Node:
    """Parse an expression, or raise `Mistake`. The grammar is loaded on first use."""
    if len(text) > most:
        raise Mistake(f"it is longer than the limit of {most} characters")
    from adjudge.core.dice.language import grammar

    return grammar.parse(text) if has_names else grammar.parse_with_labels(text)


@lru_cache(1024)
def parse_dice(text: str) -> Node:
    """Parse an expression that has no names, or raise `Mistake`."""
    if len(text) <= limits.NOTATION and (dice := common.read(text)):
        return dice
    node = parse(text, has_names=False)
    check(node, {}, {})
    return node


def scope_tables(tables: Mapping[str, Any]) -> dict[str, LookupTable]:
    return {match_key(name): LookupTable(name, values, parse_dice) for name, values in tables.items()}
