"""What is left to roll of a rule of one's own, and its odds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.language.checking import names_in
from adjudge.core.dice.language.distributions import Distribution, bits, reduced
from adjudge.core.dice.language.exact import Exact
from adjudge.core.dice.language.mistakes import Mistake, Overrun, TooLarge
from adjudge.core.dice.language.nodes import Number
from adjudge.core.dice.language.rolling import Roller
from adjudge.core.dice.language.scope import Scope
from adjudge.core.dice.language.written import Written
from adjudge.core.dice.odds import Odds
from adjudge.core.dice.sampling import Estimate, sample
from adjudge.core.dice.sources import Dice
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import match_key, spoken

Blame = Callable[[Mistake, Written], BadInput]
"""Names the file, the line and the step of a mistake."""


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

    `scope` holds the facts, and the steps that needed no dice. If no outcome holds, it is `otherwise`.
    """

    scope: Scope
    steps: Mapping[str, Written]
    outcomes: Mapping[str, Written]
    otherwise: str
    blame: Blame
    sampled: FieldOdds | None = None

    def roll(self, dice: Dice) -> _Result:
        return _Result(self._decide(dice)[0])

    @cached_property
    def odds(self) -> FieldOdds | TooLarge:
        """Work out its exact odds. They are kept here and in no cache, since anybody may ask for
        large ones.
        """
        try:
            return self.sampled or FieldOdds(_Chain(self).spreads())
        except TooLarge as error:
            return error.with_traceback(None)

    def sample(self, rolls: int, seed: int | None) -> FieldOdds:
        found, estimate = sample(self._decide, rolls, seed)
        spreads: dict[str, Distribution] = {name: {} for name in ("outcome", *self.steps)}
        for decided, times in found.items():
            for name, value in (("outcome", decided.outcome), *decided.steps):
                spreads[name][value] = spreads[name].get(value, 0) + times
        return FieldOdds(spreads, estimate)

    def _decide(self, dice: Dice) -> tuple[Decided, int]:
        values = dict(self.scope.values)
        roller, rolled = Roller(dice, self.scope._replace(values=values)), []
        for name, step in self.steps.items():
            values[match_key(name)] = value = self._value(roller, spoken(name), step)
            rolled.append((name, value))
        # An outcome's bare name would read as the result, before any die is thrown.
        holding = (
            name
            for name, outcome in self.outcomes.items()
            if self._value(roller, self._asking(name), outcome)
        )
        return Decided(next(holding, self.otherwise), tuple(rolled)), roller.work + 5 * len(rolled)

    def _asking(self, outcome: str) -> str:
        checks = sum(not isinstance(each.node, Number) for each in self.outcomes.values())
        return f"the check for “{spoken(outcome)}”" if self.steps or checks > 1 else ""

    def _value(self, roller: Roller, purpose: str, written: Written) -> int:
        try:
            return int(roller.labelled(written.node, purpose))
        except Mistake as mistake:
            raise self.blame(mistake, written) from None


class _Chain:
    """Exact odds, a step at a time. Only the values that something later uses are carried forward."""

    def __init__(self, roll: OwnRoll) -> None:
        self._roll, self._values = roll, dict(roll.scope.values)
        self._exact = Exact(roll.scope._replace(values=self._values))
        self._carried: list[str] = []
        self._states: Distribution = {(): 1}

    def spreads(self) -> dict[str, Distribution]:
        roll, found = self._roll, {}
        uses = [names_in(each.node) for each in (*roll.steps.values(), *roll.outcomes.values())]
        for done, (name, step) in enumerate(roll.steps.items(), 1):
            try:
                found[name] = self._step(match_key(name), step, uses[done - 1], set().union(*uses[done:]))
            except Mistake as mistake:
                raise roll.blame(mistake, step) from None
        found["outcome"] = self._outcomes(uses[len(roll.steps) :])
        return found

    def _cases(self, written: Written, uses: Iterable[str]) -> list[tuple[int, Distribution]]:
        """For each state, its ways and the expression's odds in it."""
        used = [(at, key) for at, key in enumerate(self._carried) if key in uses]
        known: dict[tuple[int, ...], Distribution] = {}
        cases = []
        self._exact.reckon.pay(len(self._states) * (3 + len(used)))
        for state, ways in self._states.items():
            if (values := tuple([state[at] for at, _ in used])) not in known:
                self._values.update({key: state[at] for at, key in used})
                known[values] = self._exact.spread(written.node)
            cases.append((ways, known[values]))
        return cases

    def _step(self, key: str, step: Written, uses: set[str], needed: set[str]) -> Distribution:
        reckon, cases = self._exact.reckon, self._cases(step, uses)
        kept = [at for at, each in enumerate(self._carried) if each in needed]
        # States that differ only in what is no longer needed fall together.
        merged: dict[tuple[int, ...], Distribution] = {}
        for state, scale, (_, spread) in zip(self._states, reckon.scales(cases), cases, strict=True):
            _add(merged.setdefault(tuple([state[at] for at in kept]), {}), spread, scale)
        found: Distribution = {}
        for spread in merged.values():
            _add(found, spread, 1)
        size = sum(map(len, merged.values()))
        reckon.pay(size * (3 + len(kept) / 4) + len(found) * (10 + bits(found) ** 2 / 20_000), len(found))
        self._carried = [self._carried[at] for at in kept] + [key] * (key in needed)
        if key not in needed:
            self._states = reduced({state: sum(spread.values()) for state, spread in merged.items()})
        elif size > limits.STATES:
            raise Overrun
        else:
            self._states = {
                (*state, value): ways for state, spread in merged.items() for value, ways in spread.items()
            }
        return found

    def _outcomes(self, uses: Sequence[set[str]]) -> Distribution:
        """Each outcome takes its share of the states in which none has held yet."""
        found: Distribution = {}
        for (name, outcome), used in zip(self._roll.outcomes.items(), uses, strict=True):
            if not self._states:
                break
            try:
                cases = self._cases(outcome, used)
                scales = self._exact.reckon.scales(cases)
            except Mistake as mistake:
                raise self._roll.blame(mistake, outcome) from None
            after = sum(
                [scale * sum(spread.values()) for scale, (_, spread) in zip(scales, cases, strict=True)]
            )
            growth = after // sum(self._states.values())
            self._states = {
                state: scale * spread[0]
                for state, scale, (_, spread) in zip(self._states, scales, cases, strict=True)
                if 0 in spread
            }
            found = {each: ways * growth for each, ways in found.items()}
            found[name] = after - sum(self._states.values())
        otherwise = self._roll.otherwise
        found[otherwise] = found.get(otherwise, 0) + sum(self._states.values())
        return {name: ways for name, ways in found.items() if ways}


def _add(found: Distribution, spread: Distribution, scale: int) -> None:
    get = found.get
    for value, ways in spread.items():
        found[value] = get(value, 0) + ways * scale
