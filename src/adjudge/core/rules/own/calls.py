"""A step that calls another rule: `blow: own.attack(bonus = 7)`. That rule's stages are run in its place."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from adjudge.core.dice.language.checking import Known, check, names_in
from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import (
    OWN_RULE,
    Name,
    Node,
    Number,
    Operation,
    Word,
    replaced,
)
from adjudge.core.dice.language.written import Written
from adjudge.core.reading.words import match, match_key, unknown
from adjudge.core.rules.own.facts import Fact
from adjudge.core.rules.own.stages import Call, Stage, Step, rewritten

OUTCOME = "outcome"


class Callee(NamedTuple):
    """What a call needs of the rule that it calls.

    `names` has all that its outcomes can use. `tables` gives each table the name that it has in the caller.
    """

    name: str
    facts: Mapping[str, Fact]
    stages: Sequence[Stage]
    outcomes: Mapping[str, Written]
    outcome_names: Sequence[str]
    otherwise: str
    names: Mapping[str, Known]
    inner_names: Sequence[str]
    tables: Mapping[str, str]


def rule_called(node: Node) -> str | None:
    """The name of the rule that a step calls, if it is a call."""
    name = node.symbol if isinstance(node, Operation) else node.text if isinstance(node, Name) else ""
    return name if name.lower().startswith(OWN_RULE) else None


def with_outcomes_as_words(written: Written, names: Mapping[str, Known]) -> Written:
    """In `blow.outcome == hit`, `hit` is an outcome, even if it is a step's name too."""

    def worded(node: Node) -> Node | None:
        if not (isinstance(node, Operation) and node.symbol in ("==", "!=")):
            return None
        for outcome, other in (node.operands, node.operands[::-1]):
            if not (
                isinstance(outcome, Name) and isinstance(other, Name) and outcome.key.endswith(f".{OUTCOME}")
            ):
                continue
            if outcome.key in names and match(other.text, names[outcome.key].choices or ()):
                return Operation(node.symbol, (outcome, Word(other.text, other.key, at=other.at)), at=node.at)
        return None

    return written._replace(node=replaced(written.node, worded)) if "." in written.text else written


def names_from(step: str, callee: Callee) -> dict[str, Known]:
    """What later steps may read of a call: its outcome, and its steps and facts as they end."""
    known = [each for each in callee.names.values() if each.holds != "dice"]
    known.append(Known(OUTCOME, callee.outcome_names))
    return {match_key(name := f"{step}.{each.name}"): each._replace(name=name) for each in known}


def call_of(
    step: str, written: Written, callee: Callee, names: Mapping[str, Known], tables: Mapping[str, str]
) -> Call:
    """Check a call, and give the callee's stages names of their own. Raises `Mistake`."""
    given = _arguments(written.node, callee)
    meant: dict[str, Node] = {
        match_key(name): Name(f"{step}.{name}", match_key(f"{step}.{name}")) for name in callee.inner_names
    }
    stages: list[Stage] = []
    for key, fact in callee.facts.items():
        node = _checked(fact, given[key], names, tables) if key in given else _default(fact)
        if fact.kind == "dice":  # these are rolled afresh at each use
            meant[key] = node
        else:
            stages.append(Step(f"{step}.{fact.name}", written._replace(node=node)))

    def renamed(node: Node) -> Node | None:
        if isinstance(node, Operation) and node.symbol == "table":
            table, *keys = node.operands
            if isinstance(table, Name) and (name := callee.tables.get(table.key)):
                table = Name(name, match_key(name))
            return Operation("table", (table, *[replaced(each, renamed) for each in keys]), at=node.at)
        return meant.get(node.key, Word(node.text, node.key)) if isinstance(node, Name) else None

    def moved(inner: Written) -> Written:
        within = inner.within or f"{callee.name}, {'.'.join(map(str, inner.field))}"
        return Written(inner.text, replaced(inner.node, renamed), written.field, within)

    stages += [rewritten(each, moved, lambda name: f"{step}.{name}") for each in callee.stages]
    outcome: Node = _word(callee.otherwise)
    for name, holds in reversed([*callee.outcomes.items()]):
        outcome = Operation("if", (moved(holds).node, _word(name), outcome))
    stages.append(
        Step(f"{step}.{OUTCOME}", written._replace(node=outcome, within=f"{callee.name}, outcomes"))
    )
    return Call(step, written, tuple(stages))


def _arguments(call: Node, callee: Callee) -> dict[str, Node]:
    given: dict[str, Node] = {}
    for each in call.parts:
        if not (isinstance(each, Operation) and each.symbol == "==" and isinstance(each.operands[0], Name)):
            raise Mistake(
                "give each fact by its name, as in bonus = 5, with a comparison in brackets", each.at
            )
        name, value = each.operands[0], each.operands[1]
        if name.key not in callee.facts:
            facts = [fact.name for fact in callee.facts.values()]
            raise Mistake(unknown(name, facts, f"fact of {callee.name}"), name.at)
        if name.key in given:
            raise Mistake(f"{name} is given twice", name.at)
        given[name.key] = value
    return given


def _checked(fact: Fact, node: Node, names: Mapping[str, Known], tables: Mapping[str, str]) -> Node:
    if fact.kind != "word":
        check(node, names, tables)
        if fact.kind == "dice" and names_in(node) and not isinstance(node, Name):
            raise Mistake(
                f"{fact.name} takes dice with no names in them, such as 2d6+1, or one name", node.at
            )
        return Operation("!=", (node, Number(0)), at=node.at) if fact.kind == "flag" else node
    if not isinstance(node, Name):
        raise Mistake(f"{fact.name} takes a word, such as {fact.default}", node.at)
    passed = names[node.key].choices if node.key in names else None
    for word in (node.text,) if passed is None else passed:
        if fact.choices and not match(word, fact.choices):
            raise Mistake(unknown(word, fact.choices, f"value of {fact.name}"), node.at)
    return _word(node.text) if passed is None else node


def _default(fact: Fact) -> Node:
    value = fact.value(fact.default)
    return value if isinstance(value, Node) else _word(fact.default) if fact.kind == "word" else Number(value)


def _word(text: str) -> Word:
    return Word(text, match_key(text))
