"""Amendments at work: more steps in a shipped rule, marked as the user's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import floor
from typing import Annotated, Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.language.mistakes import Mistake, bad_input
from adjudge.core.dice.language.rolling import Roller
from adjudge.core.dice.language.scope import LookupTable, Scope, Value
from adjudge.core.dice.language.written import ExpressionText, Written
from adjudge.core.dice.sources import GivenDice
from adjudge.core.errors import BadInput, DiceNeeded
from adjudge.core.reading.forms import Form, Name, about
from adjudge.core.reading.words import match_key

NO_DICE = "an amendment adds a number that is known before the roll, so it cannot roll dice"
Path = tuple[str, ...]


@dataclass(slots=True, kw_only=True)
class Amend(Form):
    """An amendment as a house file writes it."""

    label: Annotated[Name, about("The step, as a ruling shows it")]
    total: Annotated[Name, about("The total that it adds to")]
    add: Annotated[ExpressionText, about("Such as shooter.agility")]
    when: Annotated[ExpressionText, about("Such as distance > 300")] = "true"


class Amendment(NamedTuple):
    """An amendment that has been checked. `reads` gives the path of each name that it uses, by
    `match_key`.
    """

    label: str
    total: str
    add: Written
    when: Written
    reads: Mapping[str, Path]

    def to_dict(self) -> dict[str, str]:
        return {"label": self.label, "total": self.total, "add": self.add.text, "when": self.when.text}

    def value(
        self, situation: Any, facts: Mapping[str, Any], tables: Mapping[str, LookupTable]
    ) -> int | None:
        """What it adds, if it applies. `facts` are what the rule works out when it is not amended."""
        values = {
            key: _plain(facts[path[0]] if path[0] in facts and not path[1:] else _follow(situation, path))
            for key, path in self.reads.items()
        }
        scope = Scope(values, tables)
        return self._worked_out(self.add, scope) if self._worked_out(self.when, scope) else None

    def _worked_out(self, written: Written, scope: Scope) -> int:
        try:
            value: int = floor(Roller(GivenDice(()), scope).value(written.node))
            if abs(value) > limits.NUMBER and written is self.add:
                raise Mistake(f"it adds more than the limit of {limits.NUMBER:,}")
        except DiceNeeded:
            raise bad_input(Mistake(NO_DICE), written.text, *written.field) from None
        except Mistake as mistake:
            raise bad_input(mistake, written.text, *written.field) from None
        return value


Added = list[tuple[Amendment, int | BadInput]]


def additions(
    amendments: Iterable[Amendment],
    situation: Any,
    facts: Mapping[str, Any],
    tables: Mapping[str, LookupTable],
) -> Added:
    """Each amendment that applies, with what it adds or why that cannot be worked out."""
    found: Added = []
    for amendment in amendments:
        try:
            if (value := amendment.value(situation, facts, tables)) is not None:
                found.append((amendment, value))
        except BadInput as error:
            found.append((amendment, error))
    return found


def _follow(value: Any, path: Path) -> Any:
    for word in path:
        if isinstance(value, Mapping):
            value = value.get(word)
        elif isinstance(value, tuple | list | frozenset | set):
            value = word in value
        else:
            value = getattr(value, word, getattr(value, f"{word}_", None))
    return value


def _plain(value: Any) -> Value:
    """An absent fact counts as 0."""
    return match_key(value) if isinstance(value, str) else value + 0 if isinstance(value, int | float) else 0
