"""Where a referee's modifier goes in a rule that does not say: on the first dice that it rolls."""

from collections.abc import Mapping
from dataclasses import replace

from adjudge.core.dice.language.nodes import (
    DiceTerm,
    Name,
    Node,
    Number,
    Sum,
    pools_in,
    replaced,
    unlabelled,
)
from adjudge.core.dice.language.written import Written
from adjudge.core.rules.own.definition import Definition
from adjudge.core.rules.own.facts import Fact
from adjudge.core.rules.own.stages import rewritten


def first_dice(node: Node, facts: Mapping[str, Fact]) -> Node | None:
    """The first dice in an expression, or the first fact in it that holds dice."""
    for each in node.walk():
        if isinstance(each, DiceTerm) or (
            isinstance(each, Name) and each.key in facts and facts[each.key].kind == "dice"
        ):
            return each
    return None


def with_modifier(rule: Definition, amount: int) -> Definition | None:
    """Add to a total, or to each die of those that are counted. A pool gets so many more dice.

    A rule that rolls no dice of its own has nowhere to take it.
    """
    is_done = False

    def modified(written: Written) -> Written:
        nonlocal is_done
        if is_done or not (dice := first_dice(written.node, rule.facts)):
            return written
        is_done = True
        is_pool = any(unlabelled(pool) is dice for each in written.node.walk() for pool in pools_in(each))
        new = _more_dice(dice, amount) if is_pool else _raised(dice, amount)
        return written._replace(node=replaced(written.node, lambda each: new if each is dice else None))

    stages = [rewritten(stage, modified) for stage in rule.stages]
    outcomes = {name: modified(written) for name, written in rule.outcomes.items()}
    return replace(rule, stages=stages, outcomes=outcomes) if is_done else None


def _plus(node: Node, amount: int) -> Node:
    return Sum(((1, node), (1 if amount > 0 else -1, Number(abs(amount)))), at=node.at)


def _more_dice(dice: Node, amount: int) -> Node:
    return replace(dice, count=_plus(dice.count, amount)) if isinstance(dice, DiceTerm) else dice


def _raised(dice: Node, amount: int) -> Node:
    if not (isinstance(dice, DiceTerm) and any(each.kind == "cs" for each in dice.modifiers)):
        return _plus(dice, amount)
    marks = [
        each._replace(mark=_plus(each.mark, -amount)) if each.kind == "cs" and each.mark else each
        for each in dice.modifiers
    ]
    return replace(dice, modifiers=tuple(marks))
