"""What is written under `define:`, read and checked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.language.checking import Known, check, names_in, tables_in
from adjudge.core.dice.language.mistakes import Mistake, placed
from adjudge.core.dice.language.nodes import Name as NameNode
from adjudge.core.dice.language.nodes import Number
from adjudge.core.dice.language.parsing import parse
from adjudge.core.dice.language.written import ExpressionText, Written, check_uncut
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.reading.forms import Form, Name, Text, fill, typed_as
from adjudge.core.reading.forms import about as help_text
from adjudge.core.reading.words import match_key, quote
from adjudge.core.rules.own.facts import Fact
from adjudge.core.rules.system import System, systems

PREFIX = "own."
NO_OUTCOME = "none"
_NOT_FACTS = ("rule", "house", "define")
_NOT_STEPS = ("outcome", "dice")

Expressions = Annotated[dict[Name, ExpressionText], typed_as(check_uncut)]


@dataclass(slots=True, kw_only=True)
class Define(Form):
    """What is written under `define:`."""

    about: Annotated[Text, help_text("What the rule is for")] = ""
    facts: Annotated[dict[Name, Any], help_text("Each with its default")] = field(default_factory=dict)
    tables: Annotated[dict[Name, Any], help_text("For table(name, key, ...)")] = field(default_factory=dict)
    steps: Annotated[Expressions, help_text("Worked out in order")] = field(default_factory=dict)
    outcomes: Annotated[Expressions, help_text("The first that holds is the result")] = field(
        default_factory=dict
    )

    def check(self) -> None:
        for part in ("facts", "tables", "steps", "outcomes"):
            if len(getattr(self, part)) > limits.STEPS:
                raise BadInput(f"must list at most {limits.STEPS}", part)
        if numbered := next(filter(str.isdecimal, self.outcomes), None):
            raise BadInput(
                "needs a word in its name, since JSON readers reorder numbers", "outcomes", numbered
            )
        if not (self.steps or self.outcomes):
            raise BadInput("needs steps or outcomes, such as `steps: {roll: 2d6}`")


class Borrowed(NamedTuple):
    """A game's table."""

    system: System
    table: str

    def __str__(self) -> str:
        return f"{self.system.name} {self.table}"


@dataclass(frozen=True, eq=False)
class Definition:
    """A rule of one's own, checked. `facts` and `borrowed` are keyed by `match_key`, and `steps` and
    `outcomes` by name.
    """

    about: str
    facts: Mapping[str, Fact]
    tables: Mapping[str, Any]
    borrowed: Mapping[str, Borrowed]
    steps: Mapping[str, Written]
    outcomes: Mapping[str, Written]

    @classmethod
    def read(cls, given: object) -> "Definition":
        form = fill(Define, given)
        _check_names(form)
        facts = {}
        for name, default in form.facts.items():
            with Document({}).blamed("facts", name):
                facts[match_key(name)] = Fact.of(name, default)
        steps = {name: Written.read(text, "steps", name) for name, text in form.steps.items()}
        outcomes = {name: Written.read(text, "outcomes", name) for name, text in form.outcomes.items()}
        own = {match_key(name): name for name in form.tables}
        wanted = {name.key for each in (*steps.values(), *outcomes.values()) for name in tables_in(each.node)}
        games = _games_tables() if wanted - set(own) else {}
        tables = own | {
            key: f"{each.system.name}.{each.table}" for key, each in games.items() if key not in own
        }
        _check_uses(facts, steps, outcomes, tables)
        borrowed = {key: games[key] for key in sorted(wanted - set(own))}
        return cls(form.about, facts, form.tables, borrowed, steps, outcomes)

    @property
    def outcome_names(self) -> list[str]:
        """List its outcomes, with one more at the end unless the last is sure to hold."""
        if not self.outcomes:
            return ["done"]
        last = list(self.outcomes.values())[-1].node
        sure = isinstance(last, Number) and last.value
        return list(dict.fromkeys([*self.outcomes, *([] if sure else [NO_OUTCOME])]))


def is_own(name: object) -> bool:
    return match_key(str(name)).startswith(PREFIX)


def own_name(given: object) -> str:
    name = str(given).strip()
    if not (is_own(name) and len(name) <= limits.NAME and re.fullmatch(r"\w+\.\w[\w' -]*", name)):
        raise BadInput(f"a rule of your own has a name such as {PREFIX}volley, not {quote(given)}")
    return PREFIX + name.partition(".")[2]


def _games_tables() -> dict[str, Borrowed]:
    """Each as GAME.TABLE, and by its name alone if only one game has it."""
    every = [Borrowed(system, table) for system in systems() for table in system.tables.data]
    names = [match_key(each.table) for each in every]
    alone = {name: each for name, each in zip(names, every, strict=True) if names.count(name) == 1}
    return alone | {match_key(f"{each.system.name}.{each.table}"): each for each in every}


def _check_names(form: Define) -> None:
    values: set[str] = set()
    parts = (("facts", values, _NOT_FACTS), ("steps", values, _NOT_STEPS), ("tables", set[str](), ()))
    for part, seen, reserved in parts:
        for name in getattr(form, part):
            if not _is_name(name):
                cause = (
                    "a name is a word that is not dice, and not true, false or not. It may hold _ and digits"
                )
                raise BadInput(f"{quote(name)} cannot be used: {cause}", part, name)
            if match_key(name) in reserved:
                raise BadInput(
                    f"{quote(name)} has a meaning of its own here: choose another name", part, name
                )
            if match_key(name) in seen:
                raise BadInput(f"{quote(name)} is already a name in this rule", part, name)
            seen.add(match_key(name))


def _is_name(text: str) -> bool:
    """An expression spells a name's hyphens and spaces as underscores."""
    try:
        return (
            "." not in text
            and isinstance(parse(re.sub(r"[ -]", "_", text)), NameNode)
            and text[0] not in "(+"
        )
    except Mistake:
        return False


def _check_uses(
    facts: Mapping[str, Fact],
    steps: Mapping[str, Written],
    outcomes: Mapping[str, Written],
    tables: Mapping[str, str],
) -> None:
    known = {key: fact.known for key, fact in facts.items()}
    to_come = {match_key(name): step for name, step in steps.items()}
    for name, step in steps.items():
        with placed(step.text, *step.field):
            _check_order(match_key(name), to_come)
            check(step.node, known, tables)
        known[match_key(name)] = Known(name)
        del to_come[match_key(name)]
    for outcome in outcomes.values():
        with placed(outcome.text, *outcome.field):
            check(outcome.node, known, tables)


def _check_order(key: str, to_come: Mapping[str, Written]) -> None:
    """A step may use only those above it."""
    early = names_in(to_come[key].node) & set(to_come)
    for name in to_come[key].node.walk():
        if not (isinstance(name, NameNode) and name.key in early):
            continue
        if name.key == key:
            raise Mistake("a step cannot use itself", name.at)
        if key in _reached(name.key, to_come):
            raise Mistake(f"a step cannot use itself, and {name} depends on this one", name.at)
        raise Mistake(f"{name} is worked out later: move it above this step", name.at)


def _reached(start: str, steps: Mapping[str, Written]) -> set[str]:
    found, waiting = {start}, [start]
    while waiting:
        more = names_in(steps[waiting.pop()].node) & set(steps) - found
        found, waiting = found | more, [*waiting, *more]
    return found
