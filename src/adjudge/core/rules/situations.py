"""From a situation, as a user describes it, to its ruling."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.rules.house import House, tables_for
from adjudge.core.rules.own.definition import is_own
from adjudge.core.rules.own.finding import find_own, tables_of
from adjudge.core.rules.own.rule import OwnRule, OwnRuling
from adjudge.core.rules.ruling import Rule, Ruling
from adjudge.core.rules.system import find_rule
from adjudge.core.rules.tables import Tables


class InForce(NamedTuple):
    rule: Rule[Any, Any, Any]
    tables: Tables[Any]


def rule_in_force(situation: Document, houses: Iterable[House] = ()) -> InForce:
    """The rule that a situation names, shipped or the user's own, and its tables."""
    name = situation.get("rule")
    if name is None:
        with situation.blamed("rule"):
            raise BadInput("is needed, and missing. A situation starts with a line such as `rule: GAME.RULE`")
    if is_own(name) or ("." not in str(name) and situation.get("define") is not None):
        own = find_own(situation, houses := list(houses))
        return InForce(own, tables_of(own, situation, houses))
    with situation.blamed("rule"):
        system, rule = find_rule(name)
    return InForce(rule, tables_for(system, situation, houses))


def ask(rule: Rule[Any, Any, Any], situation: Document, tables: Tables[Any]) -> Ruling[Any]:
    apart = ("rule", "house", "define") if isinstance(rule, OwnRule) else ("rule", "house")
    return rule.answer(situation.without(*apart), tables)


def rule_on(
    situation: Document, houses: Iterable[House] = (), sample: int | None = None, seed: int | None = None
) -> Ruling[Any]:
    """Rule on a situation.

    With `sample`, the odds of a rule of one's own are estimated from so many rolls.
    """
    rule, tables = rule_in_force(situation, houses)
    with situation.blamed():
        ruling = ask(rule, situation, tables)
    if sample is None:
        return ruling
    if not isinstance(ruling, OwnRuling):
        raise BadInput(f"is for a rule of your own: the odds of {rule.name} are exact", "sample")
    return ruling.sampled(sample, seed)
