"""Amendments at work: more steps in a shipped rule, marked as the user's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from math import floor
from typing import Annotated, Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.language.mistakes import Mistake, bad_input
from adjudge.core.dice.language.nodes import Node, Number, Operation, replaced
from adjudge.core.dice.language.rolling import Roller
from adjudge.core.dice.language.scope import LookupTable, Scope, Value
from adjudge.core.dice.language.written import ExpressionText, Written
from adjudge.core.dice.notation import notation
from adjudge.core.dice.odds import Roll
from adjudge.core.dice.pool import Pool, totals_of
from adjudge.core.dice.sources import Dice, GivenDice
from adjudge.core.errors import BadInput, DiceNeeded
from adjudge.core.reading.documents import under
from adjudge.core.reading.forms import Form, Name, about
from adjudge.core.reading.words import match_key

NO_DICE = "whether an amendment applies, and which row it reads, are known before the roll. Roll under `add`"
Path = tuple[str, ...]


@dataclass(slots=True, kw_only=True)
class Amend(Form):
    """An amendment as a house file writes it."""

    label: Annotated[Name, about("The step, as a ruling shows it")]
    total: Annotated[Name, about("The total that it adds to")]
    add: Annotated[ExpressionText, about("Such as shooter.agility, or 1d4")]
    when: Annotated[ExpressionText, about("Such as distance > 300")] = "true"


class Amendment(NamedTuple):
    """An amendment that has been checked, and the `file` that it came from.

    `reads` gives the path of each name that it uses, by `match_key`.
    """

    label: str
    total: str
    add: Written
    when: Written
    reads: Mapping[str, Path]
    file: str

    def to_dict(self) -> dict[str, str]:
        return {"label": self.label, "total": self.total, "add": self.add.text, "when": self.when.text}

    def value(
        self, situation: Any, facts: Mapping[str, Any], tables: Mapping[str, LookupTable]
    ) -> int | Pool | None:
        """What it adds, if it applies. `facts` are what the rule works out when it is not amended."""
        values = {
            key: _plain(facts[path[0]] if path[0] in facts and not path[1:] else _follow(situation, path))
            for key, path in self.reads.items()
        }
        scope = Scope(values, tables)
        return self._worked_out(self.add, scope) if self._worked_out(self.when, scope) else None

    def _worked_out(self, written: Written, scope: Scope) -> int | Pool:
        try:
            if not isinstance(node := _settled(written.node, scope), Number):
                if written is self.when:
                    raise Mistake(NO_DICE)
                with under(*written.field):
                    totals = totals_of(pool := notation(str(node)))
                if max(-totals[0][0], totals[-1][0]) > limits.NUMBER:
                    raise Mistake(f"it can add more than the limit of {limits.NUMBER:,}")
                return pool
            value = node.value
            if abs(value) > limits.NUMBER and written is self.add:
                raise Mistake(f"it adds more than the limit of {limits.NUMBER:,}")
        except DiceNeeded:
            raise bad_input(Mistake(NO_DICE), written.text, *written.field) from None
        except Mistake as mistake:
            raise bad_input(mistake, written.text, *written.field) from None
        return value


def _settled(node: Node, scope: Scope) -> Node:
    """The expression with a number in place of all that needs no dice, and so with no names or tables."""
    known = Roller(GivenDice(()), scope).value

    def settled(part: Node) -> Node | None:
        with suppress(DiceNeeded):
            return Number(floor(known(part)))
        if isinstance(part, Operation) and part.symbol == "table":
            return scope.cell(part, list(map(known, part.operands[1:])))
        if isinstance(part, Operation) and part.symbol == "if":
            with suppress(DiceNeeded):
                return _settled(part.operands[1 if known(part.operands[0]) else 2], scope)
        return None

    return replaced(node, settled)


class RolledFirst(NamedTuple):
    """A rule's roll after the dice of its amendments. `rolls` has one for each of their possible totals.

    Each has its class beside it, since odds are cached by value, and two kinds may hold the same numbers.
    """

    dice: tuple[tuple[str, Pool], ...]
    rolls: tuple[tuple[tuple[int, ...], type, Roll[Any]], ...]

    @classmethod
    def of(
        cls, dice: Sequence[tuple[str, Pool]], judge: Callable[[tuple[int, ...]], Roll[Any]]
    ) -> "RolledFirst":
        every = product(*[[total for total, _ in totals_of(pool)] for _, pool in dice])
        return cls(tuple(dice), tuple([(totals, type(roll := judge(totals)), roll) for totals in every]))

    def idle(self) -> set[str]:
        """The labels of the dice that change no roll, as when they add to a speed."""
        idle = set()
        for at, (label, _) in enumerate(self.dice):
            cases = {(totals[:at] + totals[at + 1 :], roll) for totals, _, roll in self.rolls}
            if len(cases) == len({others for others, _ in cases}) < len(self.rolls):
                idle.add(label)
        return idle

    def roll(self, dice: Dice) -> Any:
        totals = []
        for label, pool in self.dice:
            dice.label(label)
            totals.append(dice.total(pool))
        dice.label("")
        return next(roll for each, _, roll in self.rolls if each == tuple(totals)).roll(dice)


Added = list[tuple[Amendment, int | Pool | BadInput]]


def additions(
    amendments: Iterable[Amendment],
    situation: Any,
    facts: Mapping[str, Any],
    tables: Mapping[str, LookupTable],
) -> Added:
    """Each amendment that applies, with what it adds or why that cannot be worked out."""
    found: Added = []
    cases = 1
    for amendment in amendments:
        try:
            if (value := amendment.value(situation, facts, tables)) is None:
                continue
            if isinstance(value, Pool):
                if (more := cases * len(totals_of(value))) > limits.AMENDED_TOTALS:
                    cause = f"the dice of a rule's amendments are limited to {limits.AMENDED_TOTALS} results"
                    raise bad_input(Mistake(cause), amendment.add.text, *amendment.add.field)
                cases = more
            found.append((amendment, value))
        except BadInput as error:
            found.append(
                (amendment, BadInput.of(each._replace(file=amendment.file) for each in error.problems))
            )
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
