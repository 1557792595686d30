"""A definition as a `Rule`, so that whatever takes a shipped rule takes it too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from adjudge.core.dice.language.checking import names_in
from adjudge.core.dice.language.mistakes import Mistake, TooLarge, bad_input
from adjudge.core.dice.language.nodes import DiceTerm, Node
from adjudge.core.dice.language.parsing import scope_tables
from adjudge.core.dice.language.rolling import Roller
from adjudge.core.dice.language.scope import Scope, Value
from adjudge.core.dice.language.written import Written
from adjudge.core.dice.sources import GivenDice
from adjudge.core.errors import BadInput, DiceNeeded, Field
from adjudge.core.reading.documents import Document
from adjudge.core.reading.words import match_key, spoken
from adjudge.core.rules.own.definition import Definition, Library
from adjudge.core.rules.own.explaining import explain
from adjudge.core.rules.own.facts import read_facts
from adjudge.core.rules.own.roll import FieldOdds, OwnRoll
from adjudge.core.rules.own.stages import Call, Stage, Step, names_set
from adjudge.core.rules.ruling import Rule, Ruling
from adjudge.core.rules.tables import Tables
from adjudge.core.rules.working import Working

DAMAGE = "damage"


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnRule(Rule[Any, Any, Any]):
    """A rule of one's own. It reads its own facts, since a pydantic form for each would stay cached
    for ever.
    """

    definition: Definition

    @classmethod
    def of(
        cls, name: str, given: object, document: Document, *under: str | int, others: Mapping[str, Any] = {}
    ) -> "OwnRule":
        """`given` is the definition, which stands at that field of the document. It may call `others`."""
        with document.blamed(*under):
            return cls.defined(name, Library(others).read(name, given), document, under)

    @classmethod
    def defined(cls, name: str, definition: Definition, document: Document, under: Field = ()) -> "OwnRule":
        """Make a rule from a definition that has been read."""
        judge = _Judge(definition, document, under)
        return cls(name, definition.about, dict, judge, definition.outcome_names, definition=definition)

    @property
    def schema(self) -> dict[str, Any]:
        facts = {fact.name: fact.schema for fact in self.definition.facts.values()}
        return {"type": "object", "properties": facts, "required": [], "additionalProperties": False}

    def __call__(self, situation: Any, tables: Tables[Any], *, alike: object = None) -> "OwnRuling":
        working = Working(situation, tables)
        return OwnRuling(self, tables, working, self.judge(situation, tables.values, working))

    def answer(self, given: Mapping[Any, Any], tables: Tables[Any]) -> "OwnRuling":
        return self(read_facts(self.definition.facts, given), tables)


@dataclass(frozen=True)
class _Judge:
    definition: Definition
    document: Document
    under: Field

    def __call__(self, facts: Mapping[str, Any], tables: Mapping[str, Any], working: Working) -> OwnRoll:
        definition = self.definition
        values = {key: fact.value(facts[fact.name]) for key, fact in definition.facts.items()}
        borrowed = {key: tables[str(each)] for key, each in definition.borrowed.items()}
        scope = Scope(values, scope_tables({**tables, **borrowed}))
        working.facts.update(facts)
        left: list[Stage] = []
        rolled: set[str] = set()
        for stage in definition.stages:
            if isinstance(stage, Step) and (value := self._fixed(stage, scope, rolled)) is not None:
                values[stage.key] = working.facts[stage.name] = value
                if stage.name == DAMAGE:  # `rounds` wants its distribution
                    left.append(stage)
            else:
                left.append(stage)
                rolled.update(map(match_key, names_set([stage])))
        first = definition.outcome_names[0]
        working.verdict("{}: {chance}", first, success=(first,))
        working.write_later(partial(explain, definition, facts, values))
        shown = names_set([each for each in left if not isinstance(each, Call)])
        return OwnRoll(scope, left, shown, definition.outcomes, definition.otherwise, self._blame)

    def _fixed(self, stage: Step, scope: Scope, rolled: set[str]) -> Value | None:
        """The value of a step that neither rolls nor follows from a roll."""
        step = stage.written
        if stage.is_pool or any(isinstance(each, DiceTerm) for each in step.node.walk()):
            return None
        if any(name in rolled or isinstance(scope.values.get(name), Node) for name in names_in(step.node)):
            return None
        try:
            return Roller(GivenDice(()), scope).value(step.node)
        except DiceNeeded:  # a table's cell held dice
            return None
        except Mistake as mistake:
            raise self._blame(mistake, step) from None

    def _blame(self, mistake: Mistake, written: Written) -> BadInput:
        error = bad_input(mistake, written.text, *written.field)
        if written.within:  # the offset is in another rule's text
            error = type(error).of(
                [
                    each._replace(message=f"in {written.within}: {each.message}", offset=None)
                    for each in error.problems
                ]
            )
        try:
            with self.document.blamed(*self.under):
                raise error
        except BadInput as blamed:
            return type(error).of(blamed.problems)


class OwnRuling(Ruling[Any]):
    """The ruling of a rule of one's own. One that is too large for exact odds has none, but can still be
    rolled.
    """

    __slots__ = ()

    def sampled(self, rolls: int, seed: int | None = None) -> "OwnRuling":
        roll = replace(self._own, sampled=self._own.sample(rolls, seed))
        return OwnRuling(self._rule, self.tables, self.working, roll)

    @property
    def odds(self) -> dict[str, Fraction]:
        return {} if self._only_rolled else super().odds

    @property
    def verdict(self) -> str:
        if self._only_rolled:
            return "too large for exact odds: ask for a sample to estimate them"
        estimate = self._odds().estimate
        return (super().verdict if self._own.outcomes else self._last_step()) + (
            f", {estimate}" if estimate else ""
        )

    def to_dict(self) -> dict[str, Any]:
        sampled = self._own.sampled
        estimate = {"estimate": sampled.estimate.to_dict()} if sampled and sampled.estimate else {}
        return super().to_dict() | estimate | ({"too_large": True} if self._only_rolled else {})

    def _last_step(self) -> str:
        assert isinstance(self._rule, OwnRule)
        name = names_set(self._rule.definition.stages)[-1]
        value = f"{self.mean(name):.1f} on average" if name in self._own.shown else self.facts[name]
        return f"{spoken(name)}: {value}"

    @property
    def _own(self) -> OwnRoll:
        assert isinstance(self.to_roll, OwnRoll)
        return self.to_roll

    @property
    def _only_rolled(self) -> bool:
        return self._result is not None and isinstance(self._own.odds, TooLarge)

    def _reported(self) -> Mapping[str, Sequence[str]]:
        return {} if self._only_rolled else dict.fromkeys(self._own.shown, ())

    def _odds(self) -> FieldOdds:
        if isinstance(odds := self._own.odds, TooLarge):
            raise odds
        return odds
