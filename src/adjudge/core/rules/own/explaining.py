"""The steps of a ruling on a rule of one's own: each expression, said in words."""

from collections.abc import Mapping
from typing import Any

from adjudge.core.dice.language.checking import tables_in
from adjudge.core.dice.language.hints import hints
from adjudge.core.dice.language.nodes import Number
from adjudge.core.dice.language.scope import Value
from adjudge.core.dice.language.wording import Wording
from adjudge.core.dice.language.written import Written
from adjudge.core.reading.words import match_key, spoken
from adjudge.core.rules.citing import Cited
from adjudge.core.rules.own.calls import rule_called
from adjudge.core.rules.own.definition import Definition
from adjudge.core.rules.own.stages import Call, Repeat, Stage, Step, expressions_in, names_set
from adjudge.core.rules.working import Working


def explain(
    definition: Definition, facts: Mapping[str, Any], values: Mapping[str, Value], working: Working
) -> None:
    """Write the steps. `values` holds the facts, and the steps that needed no dice, by `match_key`."""
    _Explanation(definition, values, working).write(facts)


class _Explanation:
    def __init__(self, definition: Definition, values: Mapping[str, Value], working: Working) -> None:
        self._definition, self._values, self._working = definition, values, working
        self._settled = {key: values[key] for key in definition.facts}
        self._wording = Wording(self._settled)

    def write(self, facts: Mapping[str, Any]) -> None:
        definition, working, settled = self._definition, self._working, self._settled
        if facts:
            working.note("Given: {}", ", ".join(map(_said, facts.items())), mark="yours")
        for stage in definition.stages:
            if isinstance(stage, Step) and stage.key in self._values:
                words = self._cited(Wording().sentence(stage.written.node)[:-1], stage.written)
                settled[stage.key] = self._values[stage.key]
                working.step(stage.name, settled[stage.key], "{}", words, mark="yours")
                continue
            for name in names_set([stage]):  # a fact that a repeat changes is said by name
                settled.pop(match_key(name), None)
            self._to_roll(stage)
        for name, outcome in definition.outcomes.items():
            when = "otherwise" if outcome.node == Number(1) else f"if {self._wording.clause(outcome.node)}"
            working.note("{} {}", _heading(name), self._cited(when, outcome), mark="yours")
        for written in (*expressions_in(definition.stages), *definition.outcomes.values()):
            for hint in () if written.within else hints(written.node, settled):
                working.note("{}: {}", _heading(str(written.field[-1])), hint, mark="yours")

    def _to_roll(self, stage: Stage, when: str = "") -> None:
        """Say what a stage that is left to roll does."""
        wording = self._wording
        if isinstance(stage, Repeat):
            self._note("repeat", f"until {wording.clause(stage.until.node)}", stage.until)
            for inner in stage.stages:
                self._to_roll(inner, "each round, ")
            for name, to in stage.next.items():
                self._note(f"next {name}", wording.words(to.node), to)
        elif isinstance(stage, Call):
            call = stage.written.node
            given = [f"{spoken(each.parts[0])} as {wording.words(each.parts[1])}" for each in call.parts]
            words = f"the rule {rule_called(call)}" + f", with {', '.join(given)}" * bool(given)
            self._note(when + stage.name, words, stage.written)
        else:
            self._note(when + stage.name, wording.words(stage.written.node), stage.written)

    def _note(self, heading: str, words: str, written: Written) -> None:
        self._working.note("{}: {}", _heading(heading), self._cited(words, written), mark="yours")

    def _cited(self, words: str, written: Written) -> Cited:
        borrowed = self._definition.borrowed
        return Cited(
            words, *[str(borrowed[name.key]) for name in tables_in(written.node) if name.key in borrowed]
        )


def _said(fact: tuple[str, Any]) -> str:
    name, value = fact
    return f"{spoken(name)} {('no', 'yes')[value] if isinstance(value, bool) else value}"


def _heading(name: str) -> str:
    return spoken(name[0].upper() + name[1:])
