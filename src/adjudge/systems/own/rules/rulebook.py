"""A definition as the battle uses it: each action and trigger with its expressions ready."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, get_args

from adjudge.kit import (
    Assignment,
    BadInput,
    DiceFormula,
    ExpressionText,
    Fact,
    Formula,
    Procedure,
    Refusal,
    Vocabulary,
    fill,
    id_of,
    limits,
    match,
    match_key,
    spoken,
    under,
    unknown,
)
from adjudge.systems.own.rules.facts import WHO, Layout
from adjudge.systems.own.rules.form import ActionForm, Event, GameForm, RuleForm, TriggerForm
from adjudge.systems.own.rules.stats import read_stats, read_terrain, read_units

END, POINTS = "end", "points"
LineOf = Callable[[tuple[str | int, ...]], int | None]
"""Gives the line of a field of the definition, if that is known."""
_WITH_TARGET = ("wounded", "friend-out", "enemy-out", "enemy-moved")
_IN_ITS_TURN = ("turn-start", "enemy-out")
# The terminal takes these for its own commands, so an action with such a name could not be typed.
_COMMANDS = "auto dice exit free help hint map orders pieces point quit redo ref say to undo why".split()  # noqa: SIM905
_Text: Any = ExpressionText


class Effect(NamedTuple):
    """A value that a rule may change: a `field` of me or the target, or the side's points.

    `place` is where the old value stands in a row.
    """

    name: str
    who: str
    field: str
    place: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Clause:
    """An action or a trigger. `units` is empty if every piece has it."""

    name: str
    words: str
    units: frozenset[str]
    when: Formula
    procedure: Procedure
    effects: tuple[Effect, ...]

    @cached_property
    def heading(self) -> str:
        return self.words[0].upper() + self.words[1:]

    @cached_property
    def is_in_doubt(self) -> bool:
        """Whether it rolls dice, or has more than one outcome."""
        return self.procedure.rolls or len(self.procedure.outcomes) > 1

    @cached_property
    def can_repeat(self) -> bool:
        """Whether it leaves alone all that its own `when` reads of the piece."""
        return not any(each.who == "me" and each.name in self.when.reads for each in self.effects)

    def is_for(self, unit: str) -> bool:
        return not self.units or unit in self.units


@dataclass(frozen=True, eq=False, kw_only=True)
class ActionRule(Clause):
    form: ActionForm
    move: Formula | None
    burst: Formula | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Trigger(Clause):
    form: TriggerForm
    reads_target: bool


class Rulebook:
    """One game's definition, checked as far as it can be without a battle."""

    def __init__(self, definition: Any, line_of: LineOf) -> None:
        self.form, self._line_of = (form := fill(GameForm, definition)), line_of
        self.stats, self.gauge = read_stats(form)
        self.full = f"full_{self.gauge.name}"
        self.units, self.terrain = read_units(form, self.stats, self.gauge), read_terrain(form)
        text = json.dumps(definition, ensure_ascii=False).replace("\\n", " ").replace("\\t", " ")
        self.layout = Layout(self.stats, self.gauge, self.units, self.terrain, text)
        self._size = 0
        self.suspects: set[str] = set()  # actions that have met a fault, and that bots pass over
        self.actions_per_turn = self._formula(form.actions_per_turn, False, "actions_per_turn")
        self.initiative = None if form.initiative is None else self._initiative(form.initiative)
        self.actions = [self._action(key, each) for key, each in form.actions.items()]
        self.triggers = [self._trigger(key, each) for key, each in form.triggers.items()]
        self.after = {e: [each for each in self.triggers if each.form.after == e] for e in get_args(Event)}
        self.changed = {each.field for clause in (*self.actions, *self.triggers) for each in clause.effects}
        self.has_points = any(
            each.who == POINTS for c in (*self.actions, *self.triggers) for each in c.effects
        )
        if form.victory and not self.has_points:
            raise BadInput("can never be reached: no effect changes `points`", "victory", "points")
        names = [stat.name for stat in self.stats]
        kept = [self._known(each, names, "stat", "lasting") for each in form.lasting]
        self.lasting = [
            s for s in self.stats if s is self.gauge or s.name in kept or s.field not in self.changed
        ]

    def fault(self, error: BadInput) -> Refusal:
        """A fault in the definition that has come to light in a battle."""
        problem = error.problems[0]
        place = problem._replace(field=("define", *problem.field), line=self._line_of(problem.field))
        return Refusal("fault", f"The game's definition has a fault: {place}.")

    def _vocabulary(self, has_target: bool) -> Vocabulary:
        return Vocabulary(self.layout.facts_for(has_target), self.form.tables, self.form.rules)

    def _formula(self, text: str, has_target: bool, *field: str) -> Formula:
        self.layout.check_names(text, has_target, *field)
        return Formula(text, self._vocabulary(has_target), *field)

    def _initiative(self, text: str) -> DiceFormula:
        self.layout.check_names(text, False, "initiative")
        return DiceFormula(text, self._vocabulary(False), "initiative")

    def _action(self, key: str, form: ActionForm) -> ActionRule:
        place, aimed = ("actions", key), form.target is not None
        others = [id_of(each) for each in self.form.actions if each != key]
        if match(id_of(key), [END, *_COMMANDS, *others]):
            raise BadInput("is the name of another order or command: choose a new one", *place)
        move, burst = (
            None if text is None else self._formula(text, aimed, *place, part)
            for part, text in (("move", form.move), ("burst", form.burst))
        )
        parts = self._clause(form, aimed, aimed or burst is not None, *place)
        action = ActionRule(**parts, form=form, move=move, burst=burst)
        changes = {each.name for each in action.effects} | ({"me.moved"} if move else set())
        ends = action.when.reads & changes or (aimed and f"target.{self.gauge.name}" in changes)
        if not (form.cost or form.per_turn or ends):
            raise BadInput(
                "lets a turn go on for ever, since nothing keeps it from being taken again. "
                "Give it a cost, or `per_turn: 1`",
                *place,
                "cost",
            )
        return action

    def _trigger(self, key: str, form: TriggerForm) -> Trigger:
        has_target = form.after in _WITH_TARGET
        parts = self._clause(form, has_target, has_target, "triggers", key)
        if form.after not in _IN_ITS_TURN and any(each.field == "actions_left" for each in parts["effects"]):
            cause = f"me.actions_left can be changed only after {' or '.join(_IN_ITS_TURN)}"
            advice = "For a later turn, change a stat that `actions_per_turn` reads"
            raise BadInput(f"{cause}. {advice}", "triggers", key, "effects")
        read = parts["when"].reads | parts["procedure"].reads
        reads_target = any(name == "distance" or name.startswith("target.") for name in read)
        return Trigger(**parts, form=form, reads_target=reads_target)

    def _clause(self, form: RuleForm, aimed: bool, has_target: bool, *place: str) -> dict[str, Any]:
        """`aimed` says whether its `when` has a target, and `has_target` whether the rest has."""
        when = self._formula(form.when, aimed, *place, "when")
        with under(*place):
            assignments = list(self._assignments(form, has_target))
            self._size += 1 + len(form.steps) + len(form.outcomes) + len(assignments)
            if self._size > limits.EXPRESSIONS:
                raise BadInput(f"takes the game past the limit of {limits.EXPRESSIONS} expressions in all")
            for part in ("steps", "outcomes"):
                for name, text in getattr(form, part).items():
                    self.layout.check_names(text, has_target, part, name)
            units = frozenset(self._known(each, list(self.units), "unit", "units") for each in form.units)
        name, facts = id_of(place[-1]), tuple(self.layout.facts_for(has_target))
        written = json.dumps([form.steps, form.outcomes, self.form.tables, self.form.rules])
        procedure = _procedure(f"own.{name}", written, tuple(assignments), facts, place)
        effects = tuple(map(self._effect, procedure.changed))
        own = {"name": name, "words": spoken(place[-1]), "units": units}
        return own | {"when": when, "procedure": procedure, "effects": effects}

    def _assignments(self, form: RuleForm, has_target: bool) -> Iterator[Assignment]:
        """A key that names a value is for any outcome. Any other key is an outcome, with its own values."""
        for key, given in form.effects.items():
            if isinstance(given, Mapping):
                for name, text in given.items():
                    yield self._assignment(name, key, text, has_target, "effects", key, name)
            elif "." in key or match_key(key) == POINTS:
                yield self._assignment(key, None, given, has_target, "effects", key)
            elif given is not None:
                example = f"{{me.{self.gauge.name}: me.{self.gauge.name} - 1}}"
                raise BadInput(f"needs values with their changes, such as {example}", "effects", key)

    def _assignment(
        self, typed: str, outcome: str | None, given: object, has_target: bool, *field: str
    ) -> Assignment:
        with under(*field):
            text = fill(_Text, given)
            try:
                self.layout.check_names(typed, has_target)
            except BadInput as error:  # its offset is in the key, and not in the expression
                raise BadInput(error.problems[0].message) from None
            self.layout.check_names(text, has_target)
            numbers = [stat.name for stat in self.stats if stat.fact.kind in ("number", "flag")]
            names = [f"{who}.{each}" for who in WHO[: 1 + has_target] for each in numbers]
            if fixed := match(typed.partition(".")[2], {stat.name for stat in self.stats} - {*numbers}):
                cause = "an effect can change only a number or a flag"
                raise BadInput(f"{fixed} holds a word or dice, and {cause}. Number its states, or use flags")
            name = self._known(typed, [*names, "me.actions_left", POINTS], "value that an effect can change")
            if name not in self.layout.place_of:
                raise BadInput(f"is spelt {name} here")
            self._check_plain_value(name, text)
        who, _, stat = name.partition(".")
        return Assignment(
            name, outcome, text, field, f"{who}.{self.full}" if stat == self.gauge.name else None
        )

    def _check_plain_value(self, name: str, text: str) -> None:
        """Refuse a value that the stat cannot hold, which would else be taken for the nearest that it can."""
        is_flag = self.layout.facts[self.layout.place_of[name]].kind == "flag"
        is_truth = text.strip().lower() in ("true", "false")
        if is_flag and re.fullmatch(r"\s*-?\d+\s*", text) and int(text) not in (0, 1):
            raise BadInput(f"is true or false, and cannot be {text}. To count, give the stat a number")
        if is_truth and not is_flag:
            raise BadInput(f"is a number, and cannot be {text.lower()}")
        if more := re.fullmatch(r"\s*\+\s*([\w.]+)\s*", text):
            raise BadInput(f"is a new value. Write {name} + {more[1]} to add, or {more[1]} alone to set it")
        if name.partition(".")[2] == self.gauge.name and (less := re.fullmatch(r"\s*-\s*([\w.]+)\s*", text)):
            advice = f"To take some off, write {name} - {less[1]}"
            raise BadInput(f"is a new value, so {text} would put any piece out. {advice}")

    def _effect(self, name: str) -> Effect:
        who, _, stat = name.partition(".")
        field = next((each.field for each in self.stats if each.name == stat), stat)
        return Effect(name, who, field, self.layout.place_of[name])

    @staticmethod
    def _known(typed: str, names: list[str], what: str, *field: str) -> str:
        if (found := match(typed, names)) is None:
            raise BadInput(unknown(typed, names, what), *field)
        return found


@lru_cache(64)
def _procedure(
    name: str,
    written: str,
    assignments: tuple[Assignment, ...],
    facts: tuple[Fact | None, ...],
    place: tuple[str, ...],
) -> Procedure:
    """Variants of a game that differ only in their pieces' numbers share their odds."""
    steps, outcomes, tables, rules = json.loads(written)
    return Procedure(name, steps, outcomes, assignments, Vocabulary(facts, tables, rules), *place)
