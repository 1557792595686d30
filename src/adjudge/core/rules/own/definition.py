"""A rule of one's own, read from its form and checked, with the rules that it calls."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.language.checking import Known, check, is_pool, names_in, tables_in
from adjudge.core.dice.language.mistakes import Mistake, placed
from adjudge.core.dice.language.nodes import OWN_RULE, Number
from adjudge.core.dice.language.nodes import Name as NameNode
from adjudge.core.dice.language.written import Written
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import under
from adjudge.core.reading.forms import fill
from adjudge.core.reading.words import match, match_key, quote, unknown
from adjudge.core.rules.own.calls import Callee, call_of, names_from, rule_called, with_outcomes_as_words
from adjudge.core.rules.own.facts import Fact
from adjudge.core.rules.own.form import Define, Repeated, check_names
from adjudge.core.rules.own.stages import Call, Repeat, Stage, Step, expressions_in, step_names
from adjudge.core.rules.system import System, systems

PREFIX = OWN_RULE
NO_OUTCOME = "none"


class Borrowed(NamedTuple):
    """A game's table."""

    system: System
    table: str

    def __str__(self) -> str:
        return f"{self.system.name} {self.table}"


class UnknownRule(BadInput):
    """A rule is called that is not among those in hand."""


class Library:
    """The rules that a definition may call, by name, as they were written. Each is read once."""

    def __init__(self, written: Mapping[str, Any]) -> None:
        self._written = written
        self._read: dict[str, Definition] = {}
        self._reading: list[str] = []

    def read(self, name: str, given: object, facts: Mapping[str, Fact] = {}) -> "Definition":
        """Read a definition. `facts` are known to it besides its own, and are keyed by `match_key`."""
        self._reading.append(name)
        try:
            return _Reading(fill(Define, given), self, facts).definition()
        finally:
            self._reading.pop()

    def called(self, name: str, written: Written) -> tuple[str, "Definition"]:
        """Find the rule that a step calls, and its name as it is written. Raises `Mistake`."""
        if caller := match(name, self._reading):
            between = self._reading[self._reading.index(caller) + 1 :]
            through = f", as this does through {', '.join(between)}" * bool(between)
            raise Mistake(f"a rule cannot call itself{through}. To go round again, use `repeat`")
        if (found := match(name, self._written)) is None:
            cause = (
                unknown(name, self._written, "rule of your own")
                if self._written
                else f"{name} is not defined"
            )
            raise UnknownRule(
                f"{cause}. A rule that is called stands under `rules:` in a house", *written.field
            )
        if len(self._reading) >= limits.CALLS:
            raise Mistake(f"rules call one another deeper than the limit of {limits.CALLS}")
        if found not in self._read:
            try:
                self._read[found] = self.read(found, self._written[found])
            except BadInput as error:
                problem = error.problems[0]
                place = ".".join(map(str, problem.field))
                raise type(error)(f"in {found}, {place}: {problem.message}", *written.field) from None
        return found, self._read[found]


@dataclass(frozen=True, eq=False)
class Definition:
    """A rule of one's own, checked. `facts`, `borrowed` and `names` are keyed by `match_key`.

    `tables` and `borrowed` take in those of the rules that it calls.
    """

    about: str
    facts: Mapping[str, Fact]
    tables: Mapping[str, Any]
    borrowed: Mapping[str, Borrowed]
    stages: Sequence[Stage]
    outcomes: Mapping[str, Written]
    names: Mapping[str, Known]

    def as_callee(self, name: str) -> Callee:
        inner = [*[fact.name for fact in self.facts.values()], *step_names(self.stages)]
        tables = {match_key(own): f"{name}.{own}" for own in self.tables}
        tables |= {key: f"{each.system.name}.{each.table}" for key, each in self.borrowed.items()}
        return Callee(
            name,
            self.facts,
            self.stages,
            self.outcomes,
            self.outcome_names,
            self.otherwise,
            self.names,
            inner,
            tables,
        )

    @property
    def otherwise(self) -> str:
        """The outcome when no other holds: the last, if that is sure to."""
        if not self.outcomes:
            return "done"
        name, last = list(self.outcomes.items())[-1]
        return name if isinstance(last.node, Number) and last.node.value else NO_OUTCOME

    @property
    def outcome_names(self) -> list[str]:
        return list(dict.fromkeys([*self.outcomes, self.otherwise]))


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


class _Reading:
    """Reads one definition from the top down, with the names that are known at each point."""

    def __init__(self, form: Define, library: Library, facts: Mapping[str, Fact]) -> None:
        self._form, self._library = form, library
        self._facts = dict(facts)
        self._tables, self._borrowed = dict(form.tables), dict[str, Borrowed]()
        self._table_names = {match_key(name): name for name in form.tables}
        self._own_tables, self._size = set(self._table_names), 0

    def definition(self) -> Definition:
        form = self._form
        check_names(form)
        for name, default in form.facts.items():
            with under("facts", name):
                self._facts[match_key(name)] = Fact.of(name, default)
        known = {key: fact.known for key, fact in self._facts.items()}
        stages: list[Stage] = [self._repeat(form.repeat, dict(known))] if form.repeat else []
        stages += self._steps(form.steps, known, "steps")
        outcomes = {
            name: self._checked(Written.read(text, "outcomes", name), known)
            for name, text in form.outcomes.items()
        }
        if not outcomes and isinstance(last := stages[-1], Call):
            raise BadInput(
                f"needs a step or an outcome after it, to read {last.name}.outcome", *last.written.field
            )
        return Definition(form.about, self._facts, self._tables, self._borrowed, stages, outcomes, known)

    def _repeat(self, form: Repeated, known: dict[str, Known]) -> Repeat:
        until = self._checked(Written.read(form.until, "repeat", "until"), known)
        stages = self._steps(form.steps, known, "repeat", "steps")
        numbers = [fact.name for fact in self._facts.values() if fact.kind in ("number", "flag")]
        changes = {}
        for name, text in form.next.items():
            if (fact := match(name, numbers)) is None:
                cause = unknown(name, numbers, "fact")
                if match_key(name) in self._facts:
                    cause = "only a fact that holds a number, or true or false, can be given a new value"
                raise BadInput(cause, "repeat", "next", name)
            changes[fact] = self._checked(Written.read(text, "repeat", "next", name), known)
        return Repeat(until, tuple(stages), changes)

    def _steps(self, texts: Mapping[str, str], known: dict[str, Known], *under: str) -> list[Stage]:
        """Read some steps, and add their names to `known`."""
        to_come = {match_key(name): Written.read(text, *under, name) for name, text in texts.items()}
        stages: list[Stage] = []
        for name, key in zip(texts, [*to_come], strict=True):
            step = to_come[key] = with_outcomes_as_words(to_come[key], known)
            if rule := rule_called(step.node):
                stages.append(self._call(name, rule, step, known))
            else:
                with placed(step.text, *step.field):
                    _check_order(key, to_come)
                holds_pool = is_pool(step.node, known)
                stages.append(Step(name, self._checked(step, known), holds_pool))
                known[key] = Known(name, holds="pool" if holds_pool else "number")
            del to_come[key]
        return stages

    def _call(self, name: str, rule: str, step: Written, known: dict[str, Known]) -> Call:
        self._borrow(step)
        with placed(step.text, *step.field):
            rule, called = self._library.called(rule, step)
            callee = called.as_callee(rule)
            call = call_of(name, step, callee, known, self._table_names)
            self._size += sum(1 for _ in expressions_in([call]))
            if self._size > limits.EXPRESSIONS:
                raise Mistake(
                    f"the rules that are called pass the limit of {limits.EXPRESSIONS} steps in all"
                )
        known |= names_from(name, callee)
        self._tables |= {f"{rule}.{table}": values for table, values in called.tables.items()}
        self._borrowed |= {match_key(callee.tables[key]): each for key, each in called.borrowed.items()}
        return call

    def _checked(self, written: Written, known: Mapping[str, Known]) -> Written:
        written = with_outcomes_as_words(written, known)
        self._borrow(written)
        with placed(written.text, *written.field):
            check(written.node, known, self._table_names)
        return written

    def _borrow(self, written: Written) -> None:
        """Note the games' tables that an expression reads. They are loaded only then."""
        own = self._own_tables
        if "table" in written.text.lower() and (
            wanted := {name.key for name in tables_in(written.node)} - own
        ):
            games = {key: each for key, each in _games_tables().items() if key not in own}
            self._table_names |= {key: f"{each.system.name}.{each.table}" for key, each in games.items()}
            self._borrowed |= {key: games[key] for key in sorted(wanted) if key in games}


def _check_order(key: str, to_come: Mapping[str, Written]) -> None:
    """A step may use only those above it."""
    early = names_in(to_come[key].node) & set(to_come)
    for name in to_come[key].node.walk() if early else ():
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
