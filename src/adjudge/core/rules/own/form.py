"""What may be written under `define:`, and which names a rule may give its facts, steps and tables."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any

from adjudge.core import limits
from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import Name as NameNode
from adjudge.core.dice.language.parsing import parse
from adjudge.core.dice.language.written import ExpressionText, check_uncut
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import Form, Name, Text, typed_as
from adjudge.core.reading.forms import about as help_text
from adjudge.core.reading.words import match_key, quote

_NOT_FACTS = ("rule", "house", "define")
_NOT_STEPS = ("outcome", "dice")
_SURELY_A_NAME = re.compile(r"(?!df|(true|false|not)$)[a-z]+")  # which spares most names the grammar

Expressions = Annotated[dict[Name, ExpressionText], typed_as(check_uncut)]


@dataclass(slots=True, kw_only=True)
class Repeated(Form):
    """What is written under `repeat:`."""

    until: Annotated[ExpressionText, help_text("Asked before each round")]
    steps: Annotated[Expressions, help_text("Worked out in each round")] = field(default_factory=dict)
    next: Annotated[Expressions, help_text("New values for facts, all from the old ones")]

    def check(self) -> None:
        if not self.next:
            raise BadInput("must give at least one fact a new value", "next")
        if len(self.steps) > limits.STEPS:
            raise BadInput(f"must list at most {limits.STEPS}", "steps")


@dataclass(slots=True, kw_only=True)
class Define(Form):
    """What is written under `define:`."""

    about: Annotated[Text, help_text("What the rule is for")] = ""
    facts: Annotated[dict[Name, Any], help_text("Each with its default")] = field(default_factory=dict)
    tables: Annotated[dict[Name, Any], help_text("For table(name, key, ...)")] = field(default_factory=dict)
    repeat: Annotated[Repeated | None, typed_as(check_uncut), help_text("Run before the steps")] = None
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
        if not (self.steps or self.outcomes or self.repeat):
            raise BadInput("needs steps or outcomes, such as `steps: {roll: 2d6}`")


def check_names(form: Define) -> None:
    values: set[str] = set()
    parts: list[tuple[tuple[str, ...], Iterable[str], set[str], tuple[str, ...]]] = [
        (("facts",), form.facts, values, _NOT_FACTS),
        (("repeat", "steps"), form.repeat.steps if form.repeat else (), values, _NOT_STEPS),
        (("steps",), form.steps, values, _NOT_STEPS),
        (("tables",), form.tables, set(), ()),
        (("repeat", "next"), form.repeat.next if form.repeat else (), set(), _NOT_STEPS),
    ]
    for part, names, seen, reserved in parts:
        for name in names:
            if not _is_name(name):
                cause = (
                    "a name is a word that is not dice, and not true, false or not. It may hold _ and digits"
                )
                raise BadInput(f"{quote(name)} cannot be used: {cause}", *part, name)
            if match_key(name) in reserved:
                raise BadInput(
                    f"{quote(name)} has a meaning of its own here: choose another name", *part, name
                )
            if match_key(name) in seen:
                raise BadInput(f"{quote(name)} is already a name in this rule", *part, name)
            seen.add(match_key(name))


def _is_name(text: str) -> bool:
    """An expression spells a name's hyphens and spaces as underscores."""
    if _SURELY_A_NAME.fullmatch(text):
        return True
    try:
        return (
            "." not in text
            and isinstance(parse(re.sub(r"[ -]", "_", text)), NameNode)
            and text[0] not in "(+"
        )
    except Mistake:
        return False
