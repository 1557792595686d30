"""What is left to roll of a rule of one's own, and its odds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.language.distributions import Distribution
from adjudge.core.dice.language.mistakes import Mistake, TooLarge
from adjudge.core.dice.language.nodes import Number
from adjudge.core.dice.language.rolling import Roller
from adjudge.core.dice.language.scope import Scope, Value
from adjudge.core.dice.language.written import Written
from adjudge.core.dice.odds import Odds
from adjudge.core.dice.sampling import Estimate, sample
from adjudge.core.dice.sources import Dice, GivenDice
from adjudge.core.reading.words import match_key, spoken
from adjudge.core.rules.own.chain import Blame, Chain
from adjudge.core.rules.own.stages import Repeat, Stage, Step, flattened


class Decided(NamedTuple):
    """The outcome, and each step that was rolled with its value."""

    outcome: str
    steps: tuple[tuple[str, int], ...]


class _Result:
    """A result as `Ruling` reads it, with the steps as its fields."""

    def __init__(self, decided: Decided) -> None:
        self.outcome, self._steps = decided

    def _asdict(self) -> dict[str, Any]:
        return {"outcome": self.outcome, **dict(self._steps)}


class FieldOdds(Odds[Any]):
    """Odds that were found field by field: exactly, or as an `estimate`."""

    def __init__(self, spreads: Mapping[str, Distribution], estimate: Estimate | None = None) -> None:
        self._ways, self.estimate = spreads, estimate
        self._means, self._spreads = {}, {}

    def ways(self, field: str) -> Distribution:
        return self._ways[field]


@dataclass(frozen=True, eq=False)
class OwnRoll:
    """What is left to roll of a rule of one's own.

    `scope` holds the facts, and the steps that needed no dice. `shown` names the values that a result
    reports. If no outcome holds, it is `otherwise`.

    Rolls that differ only in their facts may share `idle`, and so have their expressions compiled once.
    """

    scope: Scope
    stages: Sequence[Stage]
    shown: Sequence[str]
    outcomes: Mapping[str, Written]
    otherwise: str
    blame: Blame
    sampled: FieldOdds | None = None
    idle: list["_Rolling"] = field(default_factory=list)

    def roll(self, dice: Dice) -> _Result:
        try:
            rolling = self.idle.pop()  # so that no two threads have the same one
        except IndexError:
            rolling = _Rolling(self)
        result = _Result(rolling.turned_to(self).decide(dice)[0])
        self.idle.append(rolling)
        return result

    @cached_property
    def odds(self) -> FieldOdds | TooLarge:
        """Work out its exact odds. They are kept here and in no cache, since anybody may ask for
        large ones.
        """
        if self.sampled:
            return self.sampled
        try:
            chain = Chain(self.scope, self.shown, self.blame)
            return FieldOdds(chain.spreads(self.stages, self.outcomes, self.otherwise))
        except TooLarge as error:
            return error.with_traceback(None)

    def sample(self, rolls: int, seed: int | None) -> FieldOdds:
        found, estimate = sample(_Rolling(self).decide, rolls, seed)
        spreads: dict[str, Distribution] = {name: {} for name in ("outcome", *self.shown)}
        for decided, times in found.items():
            for name, value in (("outcome", decided.outcome), *decided.steps):
                spreads[name][value] = spreads[name].get(value, 0) + times
        return FieldOdds(spreads, estimate)


class _Rolling:
    """Rolls a rule of one's own, as often as it is asked to."""

    def __init__(self, roll: OwnRoll) -> None:
        self._roll, self._values = roll, dict(roll.scope.values)
        self._roller = Roller(GivenDice(()), roll.scope._replace(values=self._values))
        self._shown = {name: match_key(name) for name in roll.shown}

    def turned_to(self, roll: OwnRoll) -> "_Rolling":
        if roll.shown != self._roll.shown:
            self._shown = {name: match_key(name) for name in roll.shown}
        self._roll = roll
        return self

    def decide(self, dice: Dice) -> tuple[Decided, int]:
        """The result, and the work that it took."""
        roll, roller = self._roll, self._roller.afresh(dice)
        self._values.update(roll.scope.values)
        self._run(roll.stages, "")
        values = [(name, self._values[key]) for name, key in self._shown.items()]
        steps = tuple([(name, sum(each) if isinstance(each, tuple) else each) for name, each in values])
        holding = (name for name, check in roll.outcomes.items() if self._value(check, self._asking(name)))
        return Decided(next(holding, roll.otherwise), steps), roller.work + 5 * len(steps)

    def _run(self, stages: Iterable[Stage], when: str) -> None:
        for stage in flattened(stages):
            if isinstance(stage, Step):
                purpose = when + spoken(stage.name).replace(".", ", ")
                self._values[stage.key] = self._value(stage.written, purpose, stage.is_pool)
            else:
                self._repeat(stage, when)

    def _repeat(self, repeat: Repeat, when: str) -> None:
        keys = {name: match_key(name) for name in repeat.next}
        for number in count(1):
            now = f"{when}round {number}, "
            if self._value(repeat.until, f"{now}whether it ends"):
                return
            if number > limits.REPEATS:
                cause = (
                    f"this did not come to hold in {limits.REPEATS:,} rounds, which is the limit of a repeat"
                )
                raise self._roll.blame(Mistake(cause), repeat.until)
            self._run(repeat.stages, now)
            self._values.update(
                {keys[name]: self._value(to, now + spoken(name)) for name, to in repeat.next.items()}
            )

    def _asking(self, outcome: str) -> str:
        """What an outcome's dice are for. Its bare name would read as the result, before any die is
        thrown.
        """
        checks = sum(not isinstance(each.node, Number) for each in self._roll.outcomes.values())
        return f"the check for “{spoken(outcome)}”" if self._roll.stages or checks > 1 else ""

    def _value(self, written: Written, purpose: str, is_pool: bool = False) -> Value:
        roller = self._roller
        try:
            return roller.labelled(roller.pool if is_pool else roller.value, written.node, purpose)
        except Mistake as mistake:
            raise self._roll.blame(mistake, written) from None
