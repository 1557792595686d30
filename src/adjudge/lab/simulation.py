"""Many battles between bots, and what they add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

from adjudge.bots.registry import DEFAULT, bots_for
from adjudge.core.battle.model.findings import Finding, Showing
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import fresh_seed
from adjudge.lab.experiments import Progress, check_battles, run_experiment
from adjudge.lab.intervals import interval
from adjudge.lab.risks import HeroLoss, parties_of
from adjudge.lab.tally import Series, median
from adjudge.lab.verdicts import of_wins


class Simulation(Series):
    """Many battles between the same bots, and the report on them."""

    @classmethod
    def of(cls, setup: Setup, battles: int, seed: int | None, bots: Mapping[str, str] | None) -> Self:
        chosen = dict.fromkeys(setup.sides, DEFAULT) | bots_for(setup, bots or {})
        return cls(setup, fresh_seed() if seed is None else seed, chosen, battles)

    @property
    def total(self) -> int:
        return self.asked

    def stages(self) -> Iterator[Sequence[Series]]:
        yield [self]

    @property
    def interrupted(self) -> bool:
        return self.fought < self.asked

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `--json` prints it. Hits and damage are means for one battle."""
        tally, sides = self.tally, self.setup.sides
        return {
            "title": self.setup.game.scenario.title,
            "system": self.setup.system.name,
            "seed": self.seed,
            "bots": self.bots,
            "asked": self.asked,
            "battles": self.battles,
            "interrupted": self.interrupted,
            "wins": {side: tally.winners[side] for side in sides},
            "draws": tally.winners[None],
            "verdict": of_wins({side: tally.winners[side] for side in sides}, self.battles)._asdict(),
            "intervals": {side: list(interval(tally.winners[side], self.battles)) for side in sides},
            "endings": [
                {"reason": reason, "battles": count, "first": tally.first[reason]}
                for reason, count in tally.endings.most_common()
            ],
            "rounds": self._rounds(),
            "orders": tally.orders,
            "pieces": self._pieces(),
            "weapons": self._weapons(),
            "risks": [self._party(side, heroes) for side, heroes in parties_of(self.setup).items()],
            "findings": [each._asdict() for each in self._findings()],
            "failed": tally.failed,
            "failures": [failure._asdict() for failure in tally.failures],
        }

    def _findings(self) -> Iterable[Finding]:
        tally = self.tally
        showing = Showing(self.battles, tally.timed_out, tally.taken.total(), tally.deeds)
        return self.setup.game.findings(showing) if self.battles else ()

    def _mean(self, total: int) -> float:
        return total / max(self.battles, 1)

    def _rounds(self) -> dict[str, Any]:
        counts = dict(sorted(self.tally.lengths.items()))
        lengths = list(counts) or [0]
        return {
            "mean": self._mean(sum(length * count for length, count in counts.items())),
            "median": median(counts),
            "shortest": lengths[0],
            "longest": lengths[-1],
            "counts": {str(length): count for length, count in counts.items()},
        }

    def _pieces(self) -> list[dict[str, Any]]:
        tally, pieces = self.tally, []
        dealt, taken = (defaultdict[str | None, Counter[str | None]](Counter) for _ in range(2))
        for (piece, _, unit), damage in tally.dealt.items():
            dealt[piece][unit] += damage
        for (piece, unit), damage in tally.taken.items():
            taken[piece][unit] += damage
        for key, name, side, _ in self.setup.game.scenario.listed():
            fates = {how: count for (piece, how), count in sorted(tally.losses.items()) if piece == key}
            sums = {"dealt": dealt[key], "taken": taken[key]}
            others = sorted({unit for each in sums.values() for unit in each if unit})
            pieces.append(
                {"id": key, "name": name, "side": side, "lost": sum(fates.values()), "fates": fates}
                | self._means(sums, None)
                | {"other_units": {unit: self._means(sums, unit) for unit in others}}
                | {"in_words": {figure: self._in_words(each) for figure, each in sums.items()}}
            )
        return pieces

    def _means(self, sums: Mapping[str, Counter[str | None]], unit: str | None) -> dict[str, float]:
        return {figure: self._mean(each[unit]) for figure, each in sums.items()}

    def _in_words(self, totals: Mapping[str | None, int]) -> str:
        """Mean damage, with its units if these battles had any but the usual one."""
        if not any(unit for _, unit in self.tally.taken):
            return f"{self._mean(totals.get(None, 0)):.1f}"
        named = sorted((unit or self.setup.game.usual_unit, total) for unit, total in totals.items() if total)
        return " and ".join(f"{self._mean(total):.1f} {unit}" for unit, total in named) or "0"

    def _party(self, side: str, heroes: Mapping[str, str]) -> dict[str, Any]:
        return {
            "side": side,
            "any": self._chance(HeroLoss(side, "any")),
            "all": self._chance(HeroLoss(side, "all")),
            "heroes": [
                {"id": key, "name": name, **self._chance(HeroLoss(side, "hero", key))}
                for key, name in heroes.items()
            ],
        }

    def _chance(self, risk: HeroLoss) -> dict[str, Any]:
        count = self.tally.risks[risk]
        return {"battles": count, "share": self._mean(count), "interval": list(interval(count, self.battles))}

    def _weapons(self) -> list[dict[str, Any]]:
        names = {each.id: each.name for each in self.setup.game.scenario.listed()}
        by_weapon = sorted(self.tally.dealt.items(), key=lambda each: (each[0][1], each[0][2] or ""))
        return [
            {"piece": piece, "name": piece and names[piece], "weapon": weapon}
            | {"hits": self._mean(self.tally.hits[piece, weapon, unit]), "damage": self._mean(damage)}
            | {"unit": unit, "in_words": self._in_words({unit: damage})}
            for key in [*names, None]
            for (piece, weapon, unit), damage in by_weapon
            if piece == key
        ]


def simulate(
    setup: Setup,
    battles: int = 1000,
    seed: int | None = None,
    jobs: int | None = None,
    bots: Mapping[str, str] | None = None,
    progress: Progress | None = None,
    cluster: str | None = None,
) -> Simulation:
    """Fight a scenario many times. The result depends on the seed, not on where the work is done.

    Ctrl-C returns the battles that are finished.
    """
    return simulate_each([setup], battles, seed, jobs, bots, progress, cluster)[0]


def simulate_each(
    setups: Sequence[Setup],
    battles: int,
    seed: int | None,
    jobs: int | None,
    bots: Mapping[str, str] | None,
    progress: Progress | None,
    cluster: str | None,
) -> list[Simulation]:
    """Simulate several scenarios with the same seed and the same workers."""
    check_battles(battles, len(setups))
    seed = fresh_seed() if seed is None else seed
    simulations = [Simulation.of(setup, battles, seed, bots) for setup in setups]
    run_experiment(_Together(simulations, battles * len(setups)), jobs, cluster, progress)
    return simulations


class _Together(NamedTuple):
    simulations: list[Simulation]
    total: int

    def stages(self) -> Iterator[Sequence[Series]]:
        yield self.simulations
