"""Expressions and rules that stand inside a game of one's own.

Their facts come as one row of values, in the order of a list of `Fact`s. Each keeps its answers by the few
values that it reads, so a battle seldom meets the language twice.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from adjudge.core.dice.language.checking import Known, check, names_in, tables_in
from adjudge.core.dice.language.mistakes import Mistake, TooLarge, bad_input, placed
from adjudge.core.dice.language.nodes import Name, Node, Number, Operation
from adjudge.core.dice.language.parsing import scope_tables
from adjudge.core.dice.language.rolling import Roller
from adjudge.core.dice.language.scope import LookupTable, Scope
from adjudge.core.dice.language.wording import Wording
from adjudge.core.dice.language.written import Written
from adjudge.core.dice.sources import Dice, GivenDice
from adjudge.core.errors import BadInput, DiceNeeded, Field
from adjudge.core.reading.documents import Document, under
from adjudge.core.reading.forms import Modifier
from adjudge.core.reading.words import match, match_key, spoken, unknown
from adjudge.core.rules.own.calls import with_outcomes_as_words
from adjudge.core.rules.own.chain import picker
from adjudge.core.rules.own.definition import Definition, Library
from adjudge.core.rules.own.facts import Fact
from adjudge.core.rules.own.modifying import first_dice, with_modifier
from adjudge.core.rules.own.remembering import RememberingRoll
from adjudge.core.rules.own.roll import OwnRoll
from adjudge.core.rules.own.rule import OwnRule, OwnRuling
from adjudge.core.rules.own.stages import Step, expressions_in, keys_used
from adjudge.core.rules.tables import Table, Tables

Row = tuple[Any, ...]
MODIFIER = "modifier"
_KEPT = 2_048  # answers of one expression or rule
_THROWS = 20_000  # of dice that one rule remembers, with what came of each


class Vocabulary(NamedTuple):
    """What an expression may use: the row's `facts`, of which None is one that is not to be had here; the
    game's own `tables`; and the `rules` that a step may call.
    """

    facts: Sequence[Fact | None]
    tables: Mapping[str, Any] = {}
    rules: Mapping[str, Any] = {}

    def by_key(self) -> dict[str, Fact]:
        return {match_key(fact.name): fact for fact in self.facts if fact}

    def reader(self, keys: Iterable[str]) -> tuple[list[Fact], Callable[[Row], Any]]:
        """The facts among these names, and a function that takes their values from a row, as a tuple."""
        wanted = set(keys)
        found = {at: fact for at, fact in enumerate(self.facts) if fact and match_key(fact.name) in wanted}
        return list(found.values()), picker(tuple(found))


class Formula:
    """An expression that rolls no dice. Call it with a row. It raises `BadInput`, which names its field."""

    def __init__(self, text: str, vocabulary: Vocabulary, *field: str) -> None:
        facts, self.text, self.field = vocabulary.by_key(), text, field
        self._written = _checked(Written.read(text, *field), _known(facts), vocabulary.tables)
        if dice := first_dice(self._written.node, facts):
            with placed(text, *field):
                raise Mistake("this cannot roll dice: roll them in a step or an outcome", dice.at)
        self._facts, self._pick = vocabulary.reader(names_in(self._written.node))
        self._tables = scope_tables(vocabulary.tables)
        self._value = lru_cache(_KEPT)(lambda values: self._worked_out(self._written.node, values))
        self.reads = {fact.name for fact in self._facts}

    def __call__(self, row: Row) -> int:
        return self._value(self._pick(row))

    def unmet(self, row: Row) -> tuple[str, dict[str, Any]]:
        """Of the conditions that `and` joins, the first that fails, with the values of the facts in it."""
        values = self._pick(row)
        part = next(each for each in _conditions(self._written.node) if not self._worked_out(each, values))
        given = zip(self._facts, values, strict=True)
        return str(part), {
            fact.name: value for fact, value in given if match_key(fact.name) in names_in(part)
        }

    def _worked_out(self, node: Node, values: Row) -> int:
        with placed(self.text, *self.field):
            try:
                return int(Roller(GivenDice(()), _scope(self._facts, values, self._tables)).value(node))
            except DiceNeeded:
                raise Mistake("this cannot roll dice, and a table gives it some") from None


class DiceFormula:
    """An expression that may roll dice, for one number and no ruling."""

    def __init__(self, text: str, vocabulary: Vocabulary, *field: str) -> None:
        written = _checked(Written.read(text, *field), _known(vocabulary.by_key()), vocabulary.tables)
        self._facts, self._pick = vocabulary.reader(names_in(written.node))
        self._steps, self._tables = [Step("", written)], scope_tables(vocabulary.tables)
        self._idle, self._room, self._roll = list[Any](), [_THROWS], lru_cache(_KEPT)(self._roll_for)

    def roll(self, row: Row, dice: Dice) -> int:
        return int(self._roll(self._pick(row)).roll(dice)._asdict()[""])

    def check(self, row: Row) -> None:
        """Raise `BadInput` for a fault on any branch."""
        self._roll(self._pick(row)).odds  # noqa: B018 - works them out

    def _roll_for(self, values: Row) -> OwnRoll:
        def blame(mistake: Mistake, written: Written) -> BadInput:
            return bad_input(mistake, written.text, *written.field)

        scope = _scope(self._facts, values, self._tables)
        return RememberingRoll(scope, self._steps, [""], {}, "", blame, idle=self._idle, room=self._room)


class Assignment(NamedTuple):
    """A new value for the fact `name`, on one outcome or with None on any.

    With `most`, it is kept between 0 and the fact of that name.
    """

    name: str
    outcome: str | None
    text: str
    field: Field
    most: str | None = None


def after(name: str) -> str:
    """What a result calls the new value of a fact."""
    return f"{name} after"


class Prospect:
    """A procedure for one set of facts: its `ruling`, and the odds of each value that it changes."""

    def __init__(self, ruling: OwnRuling, changed: Iterable[str]) -> None:
        self.ruling, self._changed = ruling, list(changed)

    @cached_property
    def changes(self) -> dict[str, dict[int, float]]:
        """The chance of each new value, by the fact's name. Raises `BadInput` for a fault on any branch."""
        roll = self.ruling.to_roll
        assert isinstance(roll, OwnRoll)
        if isinstance(odds := roll.odds, TooLarge):
            too_large = "is past the limit for exact odds, which a game needs: use fewer or smaller dice"
            raise BadInput(too_large, *odds.problems[0].field)
        found = {}
        for name in self._changed:
            every = sum((ways := odds.ways(after(name))).values())
            found[name] = {value: count / every for value, count in ways.items()}
        return found

    @cached_property
    def fault(self) -> BadInput | None:
        """What is wrong on some branch of its dice, if anything."""
        try:
            self.changes  # noqa: B018 - works them out
        except BadInput as error:
            return error.with_traceback(None)
        return None


class Procedure:
    """Steps and outcomes, as in a rule of one's own, and then new values for some facts, all from the old.

    Its errors name their fields, from `field` down.
    """

    def __init__(
        self,
        name: str,
        steps: Mapping[str, str],
        outcomes: Mapping[str, str],
        assignments: Sequence[Assignment],
        vocabulary: Vocabulary,
        *field: str,
    ) -> None:
        facts, self._name, self._field = vocabulary.by_key(), name, field
        given = {"tables": vocabulary.tables, "steps": steps, "outcomes": outcomes or {"done": "true"}}
        with under(*field):
            if taken := next((each for each in steps if match_key(each) in facts), None):
                raise BadInput("has a meaning of its own here: choose another name", "steps", taken)
            read = Library(vocabulary.rules).read("", given, facts)  # it may call a rule of its own name
            if read.borrowed:
                other = next(iter(read.borrowed.values()))
                raise BadInput(f"reads the table '{other}', but a game has only those under its own `tables`")
            self._assigned = [_assigned(each, read) for each in assignments]
        self.outcomes, self.changed = read.outcome_names, list(dict.fromkeys(a.name for a in assignments))
        written = [*expressions_in(read.stages), *read.outcomes.values(), *(to for _, to in self._assigned)]
        self.rolls = any(first_dice(each.node, facts) or tables_in(each.node) for each in written)
        bounds = [match_key(name) for each in assignments for name in (each.name, each.most) if name]
        self._facts, self._pick = vocabulary.reader([*keys_used(written), *bounds])
        self.reads = {fact.name for fact in self._facts}
        self._definition = replace(read, facts={match_key(fact.name): fact for fact in self._facts})
        shipped = {table: Table("", "yours", values) for table, values in read.tables.items()}
        data: Any = dict(read.tables)
        self._tables: Tables[Any] = Tables(data, data, shipped, "your own value")
        self._ending, self._idle, self._room = self._ending_of(self._definition), list[Any](), [_THROWS]
        self._prospect = lru_cache(_KEPT)(self._judged)

    def __call__(self, row: Row, modifiers: tuple[Modifier, ...] = ()) -> Prospect:
        """`modifiers` go to the fact `modifier` if it is read, and else to the first dice that are rolled."""
        return self._prospect(self._pick(row), modifiers)

    def _judged(self, values: Row, modifiers: tuple[Modifier, ...]) -> Prospect:
        facts = {fact.name: value for fact, value in zip(self._facts, values, strict=True)}
        total, definition = sum(each.value for each in modifiers), self._definition
        if MODIFIER in facts:
            facts[MODIFIER] = total
        elif modifiers and not with_modifier(definition, 1):
            modifiers = ()  # its only dice are in its effects, or in a table
        elif total:
            # Whether high or low rolls are good is told by the odds of the first outcome.
            ways = [with_modifier(definition, total * sign) or definition for sign in (1, -1)]
            definition = (max if total > 0 else min)(ways, key=lambda way: self._ruled(way, facts).chance())
        ruling = self._ruled(definition, facts)
        ruling.working.facts.pop(MODIFIER, None)
        ruling.working.add_own(MODIFIER, modifiers)
        for assignment, written in self._assigned:
            when = f"On {spoken(assignment.outcome)}" if assignment.outcome else "Then"
            becomes = Wording().words(written.node)
            if definition.facts[match_key(assignment.name)].kind == "flag" and becomes in ("0", "1"):
                becomes = "true" if becomes == "1" else "false"
            ruling.working.note("{}, {} becomes {}", when, spoken(assignment.name), becomes, mark="yours")
        assert isinstance(ruling.to_roll, OwnRoll)
        roll, is_plain = ruling.to_roll, definition is self._definition
        steps, outcomes = self._ending if is_plain else self._ending_of(definition)
        ruling.to_roll = RememberingRoll(
            roll.scope,
            [*roll.stages, *steps],
            [*roll.shown, *map(after, self.changed)],
            outcomes,
            roll.otherwise,
            roll.blame,
            idle=self._idle if is_plain else [],
            room=self._room,
        )
        return Prospect(ruling, self.changed)

    def _ruled(self, definition: Definition, facts: Mapping[str, Any]) -> OwnRuling:
        return OwnRule.defined(self._name, definition, Document({}), self._field)(facts, self._tables)

    def _ending_of(self, rule: Definition) -> tuple[list[Step], Mapping[str, Written]]:
        """The outcome is rolled as a step, so that the new values can be steps too, with exact odds."""
        if not self._assigned:
            return [], rule.outcomes
        checks = dict(rule.outcomes)
        if isinstance(last := checks[name := list(checks)[-1]].node, Number) and last.value:
            del checks[name]  # it is sure to hold, and so is `otherwise`
        numbers = {name: Number(at) for at, name in enumerate(checks, 1)}
        steps: list[Step] = []

        def step(name: str, written: Written, node: Node) -> Name:
            steps.append(Step(name, written._replace(node=node)))
            return Name(name, steps[-1].key)

        chosen: Node = Number(0)
        for name, written in checks.items():
            node = Operation("if", (written.node, numbers[name], Number(0)))
            node = Operation("if", (chosen, chosen, node)) if steps else node
            chosen = step(f"the check for “{name}”", written, node)
        holds = {name: Operation("==", (chosen, number)) for name, number in numbers.items()}
        none_held, named = Operation("==", (chosen, Number(0))), holds.get(rule.otherwise)
        holds[rule.otherwise] = Operation("or", (named, none_held)) if named else none_held
        for name in self.changed:
            own = [pair for pair in self._assigned if pair[0].name == name]
            value: Node = Name(name, match_key(name))
            # One that is for any outcome comes first, so that one for a particular outcome stands over it.
            for at, (assignment, written) in enumerate(
                sorted(own, key=lambda pair: bool(pair[0].outcome)), 1
            ):
                new = _bounded(written.node, assignment, self._definition)
                if assignment.outcome:
                    new = Operation("if", (holds[assignment.outcome], new, value))
                value = step(after(name) if at == len(own) else f"{name}, effect {at}", written, new)
        return steps, {
            name: each._replace(node=holds[name]) for name, each in checks.items()
        } or rule.outcomes


def _scope(facts: Sequence[Fact], values: Row, tables: Mapping[str, LookupTable]) -> Scope:
    return Scope(
        {match_key(fact.name): fact.value(each) for fact, each in zip(facts, values, strict=True)}, tables
    )


def _known(facts: Mapping[str, Fact]) -> dict[str, Known]:
    return {key: fact.known for key, fact in facts.items()}


def _checked(written: Written, names: Mapping[str, Known], tables: Iterable[str]) -> Written:
    written = with_outcomes_as_words(written, names)
    with placed(written.text, *written.field):
        check(written.node, names, {match_key(name): name for name in tables})
    return written


def _assigned(assignment: Assignment, rule: Definition) -> tuple[Assignment, Written]:
    if assignment.outcome:
        if (outcome := match(assignment.outcome, rule.outcome_names)) is None:
            raise BadInput(unknown(assignment.outcome, rule.outcome_names, "outcome"), *assignment.field[:-1])
        assignment = assignment._replace(outcome=outcome)
    return assignment, _checked(Written.read(assignment.text, *assignment.field), rule.names, rule.tables)


def _bounded(node: Node, assignment: Assignment, rule: Definition) -> Node:
    if rule.facts[match_key(assignment.name)].kind == "flag":
        return Operation("!=", (node, Number(0)))
    if assignment.most:
        most = Name(assignment.most, match_key(assignment.most))
        return Operation("max", (Number(0), Operation("min", (most, node))))
    return node


def _conditions(node: Node) -> Iterator[Node]:
    if isinstance(node, Operation) and node.symbol == "and":
        for operand in node.operands:
            yield from _conditions(operand)
    else:
        yield node
