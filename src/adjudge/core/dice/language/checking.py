"""Whether an expression's names are known, and used as what they are, before anything is rolled."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import (
    OWN_RULE,
    POOLS,
    DiceTerm,
    Name,
    Node,
    Number,
    Operation,
    Word,
    pools_in,
    unlabelled,
)
from adjudge.core.dice.language.throws import is_handful, not_a_pool
from adjudge.core.reading.words import match, unknown


class Known(NamedTuple):
    """A name that an expression may use. If it holds a word, `choices` lists those allowed, or is empty for
    any. If not, `holds` says what it does hold.
    """

    name: str
    choices: Sequence[str] | None = None
    holds: Literal["number", "dice", "pool"] = "number"


def check(node: Node, names: Mapping[str, Known], tables: Mapping[str, str]) -> None:
    """Raise `Mistake` unless every name and table is known, and used as what it is. Both are keyed by
    `match_key`.
    """
    if isinstance(node, Name):
        if node.key not in names:
            raise Mistake(_unknown(node, names), node.at)
        if (choices := names[node.key].choices) is not None:
            example = choices[0].replace("-", "_").replace(" ", "_") if choices else "a_word"
            raise Mistake(f"{node} is a word, and not a number. Compare it: {node} == {example}", node.at)
    if isinstance(node, (Name, Number)):
        return
    parts = node.parts
    if isinstance(node, Operation):
        if node.symbol == "table":
            table = parts[0]
            if isinstance(table, Name) and table.key not in tables:
                raise Mistake(unknown(table, tables.values(), "table"), table.at)
            parts = tuple(key for key in parts[1:] if not isinstance(key, Name) or is_pool(key, names))
        elif node.symbol in ("==", "!=") and _are_words(parts, names):
            return
        elif node.symbol.startswith(OWN_RULE):
            raise Mistake("a rule is called by a step of a rule of your own, and is the whole step", node.at)
    for part in parts:
        check(part, names, tables)
    if isinstance(node, Operation) and node.symbol in ("highest", "lowest") and node.operands[1:]:
        _check_place(node, names)
    for pool in map(unlabelled, pools_in(node)):
        is_dice = isinstance(pool, Name) and names[pool.key].holds == "dice"
        if not (is_dice or is_handful(pool) or is_pool(pool, names)):
            raise not_a_pool(pool)


def _check_place(node: Operation, names: Mapping[str, Known]) -> None:
    """`highest(d6, d8)` looks like the higher of two, though its second part would say which die is meant."""
    first, place = node.operands
    for each in place.walk():
        if isinstance(each, DiceTerm) or (
            each is place and isinstance(each, Name) and names[each.key].holds != "number"
        ):
            plain = "max" if node.symbol == "highest" else "min"
            raise Mistake(
                f"this should say which die, such as 2 for the second {node.symbol}. To choose among all the "
                f"dice, write {node.symbol}(pool({first}, {place})), "
                f"or between their totals, {plain}({first}, {place})",
                place.at,
            )


def is_pool(node: Node, names: Mapping[str, Known]) -> bool:
    """Whether a step that is this expression keeps its dice apart."""
    if isinstance(node := unlabelled(node), Name):
        return node.key in names and names[node.key].holds == "pool"
    return isinstance(node, Operation) and node.symbol in POOLS


def _are_words(sides: Sequence[Node], names: Mapping[str, Known]) -> bool:
    """Whether a fact that holds a word is compared with another, or with one of its choices."""
    for fact, other in (sides, sides[::-1]):
        if not (isinstance(fact, Name) and isinstance(other, Name | Word) and fact.key in names):
            continue
        if (choices := names[fact.key].choices) is None:
            continue
        if isinstance(other, Name) and other.key in names:
            return names[other.key].choices is not None
        if choices and not match(other, choices):
            raise Mistake(unknown(other, choices, f"value of {fact}"), other.at)
        return True
    return False


def _unknown(name: Name, names: Mapping[str, Known]) -> str:
    if not names:
        return "this is not dice notation such as 2d6+1, d%, 4d6kh3 or 3d6!, and no name is known here"
    return unknown(name, [each.name for each in names.values()], "name")


def names_in(node: Node) -> set[str]:
    """List the `match_key` of each name that an expression may look up."""
    found, waiting = set(), [node]
    while waiting:
        if isinstance(each := waiting.pop(), Name):
            found.add(each.key)
        else:
            is_lookup = isinstance(each, Operation) and each.symbol == "table"
            waiting += each.parts[1:] if is_lookup else each.parts
    return found


def tables_in(node: Node) -> list[Name]:
    firsts = [
        each.operands[0] for each in node.walk() if isinstance(each, Operation) and each.symbol == "table"
    ]
    return [each for each in firsts if isinstance(each, Name)]
