"""Where notation means something else in another tool or in an old book, and how to ask for that."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from adjudge.core.dice.language.nodes import (
    EXPLOSIONS,
    KEEPS,
    DiceModifier,
    DiceTerm,
    Group,
    Name,
    Node,
    Number,
    Operation,
    Sum,
)
from adjudge.core.dice.language.throws import counts_apart, is_handful, keeps_first

_DIGITS = {66: "d6*10+d6", 666: "d6*100+d6*10+d6", 88: "d8*10+d8", 44: "d4*10+d4"}


def hints(node: Node, values: Mapping[str, object] | None = None) -> list[str]:
    """List the hints for notation that means something else elsewhere. `values` holds any names that are
    known.
    """
    found: list[str] = []
    for each in node.walk():
        if isinstance(each, DiceTerm):
            found += _of_dice(each)
        elif isinstance(each, Operation) and each.symbol in ("<", "<=", "==", ">", ">="):
            found += _of_comparison(each, values or {}, whole=each is node)
    return list(dict.fromkeys(found))


def _of_comparison(node: Operation, values: Mapping[str, object], whole: bool) -> Iterator[str]:
    dice, mark = node.operands
    if not isinstance(dice, DiceTerm | Group) or any(each.kind == "cs" for each in dice.modifiers):
        return
    test, first = node.symbol[0] + "=", mark.parts[0] if isinstance(mark, Sum) else mark
    if isinstance(dice, DiceTerm) and dice.count == Number(1):
        if whole and test != node.symbol and isinstance(mark, Number):
            yield _strict(node.symbol, mark)
    elif isinstance(first, Number | Name) and _may_be_counted(dice, first, values):
        counted = replace(dice, modifiers=(*dice.modifiers, DiceModifier("cs", test, mark)))
        yield f"This compares the total. To count the dice, as Roll20 does, write {counted}."


def _may_be_counted(dice: DiceTerm | Group, mark: Number | Name, values: Mapping[str, object]) -> bool:
    """Whether one die could reach the mark, or that cannot be told."""
    if isinstance(dice, Group):
        is_several = bool(dice.members[1:]) or is_handful(dice.members[0])
        return is_several and not any(each.kind in KEEPS for each in dice.modifiers)
    number = mark.value if isinstance(mark, Number) else values.get(mark.key)
    return not (isinstance(dice.sides, Number) and isinstance(number, int)) or number <= dice.sides.value


def _of_dice(dice: DiceTerm) -> Iterator[str]:
    sides = dice.sides.value if isinstance(dice.sides, Number) else None
    kinds = [each.kind for each in dice.modifiers]
    if sides in _DIGITS:
        yield f"A d{sides} has {sides} sides here. For a die to each digit, write {_DIGITS[sides]}."
    if dice.count != Number(1) and isinstance(dice.sides, DiceTerm | Group):
        yield (
            f"The sides are rolled once, for all the dice. For separate rolls, as in AnyDice, "
            f"write times({dice.count}, {dice.sides})."
        )
    if "p" in kinds:
        yield "As in Avrae, p drops dice by the face that they show. To drop the lowest, write dl1."
    if "!" in kinds and not set(KEEPS).isdisjoint(kinds) and not keeps_first(dice):
        yield "A die is kept by its total, explosions included, as with Roll20's !!."
    for kind, test, mark in dice.modifiers:
        if not isinstance(mark, Number):
            continue
        if test in ("<", ">") and kind != "cs":
            yield _strict(test, mark)
        if (
            kind == "cs"
            and sides
            and mark.value > sides
            and counts_apart(kinds)
            and set(EXPLOSIONS) & set(kinds)
        ):
            yield "Each extra die is counted on its own. To count each die's total, explode with !!."


def _strict(test: str, mark: Number) -> str:
    return f"{test}{mark} leaves out {mark} itself. Roll20 takes it in: for that, write {test}={mark}."
