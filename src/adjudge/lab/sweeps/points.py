"""The answer at one point of a sweep: ruled exactly, or fought out."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from adjudge.core.rules.lines import percent
from adjudge.core.rules.ruling import Rule, Ruling
from adjudge.lab import caveats
from adjudge.lab.caveats import Caveat
from adjudge.lab.intervals import interval
from adjudge.lab.simulation import Simulation

DRAW = "nobody wins"


@dataclass(frozen=True)
class Ruled:
    """A point of a sweep that has exact odds."""

    values: dict[str, Any]
    ruling: Ruling[Any]
    chances: dict[str, Fraction]
    means: dict[str, float]
    rests_on: list[Caveat]
    stakes: dict[str, Fraction]
    """Those of the `chances` that are no outcome's, such as that of severe damage."""

    @classmethod
    def of(cls, values: dict[str, Any], ruling: Ruling[Any], rule: Rule[Any, Any, Any]) -> Self:
        means = {
            name: ruling.mean(name)
            for name, spread in ruling.distributions.items()
            if all(isinstance(value, int) for value in spread)
        }
        rests_on = list(dict.fromkeys(caveats.of_ruling(ruling)))
        stakes = {
            name: sum((spread[value] for value in counted if value in spread), Fraction())
            for name, (distribution, counted) in rule.stakes.items()
            if (spread := ruling.distribution(distribution))
        }
        return cls(values, ruling, ruling.odds | stakes, means, rests_on, stakes)

    def with_total(self, name: str, outcomes: list[str]) -> Self:
        total = sum((self.chances.get(each, Fraction()) for each in outcomes), Fraction())
        return replace(self, chances=self.chances | {name: total}) if self.chances else self

    @property
    def remark(self) -> str:
        return self.ruling.verdict if self.ruling.refused else ""

    def bounds(self, outcome: str) -> None:
        """Exact odds have none."""

    def to_dict(self) -> dict[str, Any]:
        ruling = self.ruling.to_dict()
        kept = {key: ruling[key] for key in ("verdict", "refusals", "facts", "odds")}
        return {
            "values": self.values,
            **kept,
            **({"stakes": {name: str(each) for name, each in self.stakes.items()}} if self.stakes else {}),
            "chances": {name: float(each) for name, each in self.chances.items()},
            "percents": {name: percent(each) for name, each in self.chances.items()},
            "means": self.means,
            "rests_on": caveats.to_plain(self.rests_on),
        }


@dataclass(frozen=True)
class Barred:
    """Values that make no situation. The `remark` says why."""

    values: dict[str, Any]
    remark: str
    chances: dict[str, Fraction] = field(default_factory=dict)
    means: dict[str, float] = field(default_factory=dict)
    rests_on: list[Caveat] = field(default_factory=list)

    def bounds(self, outcome: str) -> None:
        """It has no odds."""

    def to_dict(self) -> dict[str, Any]:
        """With the keys of a ruled point."""
        refusals = [{"reason": "input", "message": self.remark}]
        nothing: dict[str, Any] = {key: {} for key in ("facts", "odds", "chances", "percents", "means")}
        return {
            "values": self.values,
            "verdict": self.remark,
            "refusals": refusals,
            "rests_on": [],
            **nothing,
        }


@dataclass(frozen=True)
class Fought:
    """A point of a sweep that was simulated."""

    values: dict[str, Any]
    simulation: Simulation

    @cached_property
    def counts(self) -> dict[str, int]:
        winners = self.simulation.tally.winners
        return {f"{side} wins": winners[side] for side in self.simulation.setup.sides} | {DRAW: winners[None]}

    @cached_property
    def chances(self) -> dict[str, Fraction]:
        battles = self.simulation.battles
        return {outcome: Fraction(count, battles) for outcome, count in self.counts.items() if battles}

    @cached_property
    def means(self) -> dict[str, float]:
        return {"rounds": self.simulation.to_dict()["rounds"]["mean"]} if self.simulation.battles else {}

    @cached_property
    def rests_on(self) -> list[Caveat]:
        return list(caveats.of_battles(self.simulation.setup.game.tables))

    @property
    def remark(self) -> str:
        simulation, remarks = self.simulation, []
        if simulation.interrupted:
            remarks.append(f"stopped after {simulation.battles:,} battles")
        if failures := simulation.tally.failures:
            remarks.append(f"{simulation.tally.failed:,} raised, the first with seed {failures[0].seed}")
        return "; ".join(remarks)

    def bounds(self, outcome: str) -> tuple[float, float]:
        return interval(self.counts.get(outcome, 0), self.simulation.battles)

    def to_dict(self) -> dict[str, Any]:
        return {
            "values": self.values,
            **self.simulation.to_dict(),
            "rests_on": caveats.to_plain(self.rests_on),
        }


Point = Ruled | Barred | Fought
