"""Counts over many battles. They are whole numbers, so batches add up alike however they were cut."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from adjudge.bots.playout import Playout, finish, playing_out
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import SeededDice
from adjudge.lab.risks import HeroLoss, parties_of, risks_met

FAILURES_KEPT = 20


def battle_seed(seed: int, number: int) -> int:
    """The seed of one battle of a simulation. They are numbered from 1."""
    return SeededDice(f"{seed}:battles", number).die(2**53) - 1


def median(weights: Mapping[int, float]) -> int:
    """The least value that has half of the weight at or below it."""
    values = sorted(weights) or [0]
    running = list(accumulate(weights.get(value, 0) for value in values))
    return values[bisect_left(running, running[-1] / 2)]


class Failure(NamedTuple):
    """A battle in which the game's code raised."""

    number: int
    seed: int
    error: str


@dataclass(slots=True)
class Tally:
    """Counts over some battles. Among winners, None is a draw; among attackers, it is damage that no piece
    dealt. Each key of damage ends with its unit, which is None for the game's usual one.
    """

    winners: Counter[str | None] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    losses: Counter[tuple[str, str]] = field(default_factory=Counter)
    risks: Counter[HeroLoss] = field(default_factory=Counter)
    taken: Counter[tuple[str, str | None]] = field(default_factory=Counter)
    dealt: Counter[tuple[str | None, str, str | None]] = field(default_factory=Counter)
    hits: Counter[tuple[str | None, str, str | None]] = field(default_factory=Counter)
    first: dict[str, int] = field(default_factory=dict)
    """The number of the first battle with each ending."""
    deeds: Counter[tuple[str, str]] = field(default_factory=Counter)
    timed_out: int = 0
    orders: int = 0
    failed: int = 0
    failures: list[Failure] = field(default_factory=list)

    def count(self, number: int, battle: Playout) -> None:
        self.winners[battle.outcome.winner] += 1
        self.endings[battle.outcome.reason] += 1
        self.first.setdefault(battle.outcome.reason, number)
        self.lengths[battle.rounds] += 1
        self.orders += battle.orders
        self.deeds.update(battle.deeds)
        self.timed_out += battle.outcome.winner is None and battle.state.round > battle.rounds
        self.losses.update((key, piece.out) for key, piece in battle.state.pieces.items() if piece.out)
        for piece, weapon, target, damage, unit in battle.blows:
            self.taken[target, unit] += damage
            self.dealt[piece, weapon, unit] += damage
            self.hits[piece, weapon, unit] += damage > 0

    def then(self, later: "Tally") -> "Tally":
        """With the battles that follow. It is a new tally, so Ctrl-C cannot leave one half added."""
        return Tally(
            winners=self.winners + later.winners,
            endings=self.endings + later.endings,
            lengths=self.lengths + later.lengths,
            losses=self.losses + later.losses,
            risks=self.risks + later.risks,
            taken=self.taken + later.taken,
            dealt=self.dealt + later.dealt,
            hits=self.hits + later.hits,
            first=later.first | self.first,
            deeds=self.deeds + later.deeds,
            timed_out=self.timed_out + later.timed_out,
            orders=self.orders + later.orders,
            failed=self.failed + later.failed,
            failures=(self.failures + later.failures)[:FAILURES_KEPT],
        )


@dataclass(slots=True)
class Series:
    """Battles 1 to `asked` of one seed, between the same bots. Raise `asked` to have more of them fought."""

    setup: Setup
    seed: int
    bots: dict[str, str]
    asked: int = 0
    tally: Tally = field(default_factory=Tally)

    @property
    def battles(self) -> int:
        """Those that came to an end. One that raised is in no figure."""
        return self.tally.winners.total()

    @property
    def fought(self) -> int:
        return self.battles + self.tally.failed

    def share(self, side: str | None) -> float:
        return self.tally.winners[side] / max(self.battles, 1)


def fight(setup: Setup, seed: int, numbers: range, bots: Mapping[str, str]) -> Tally:
    return finish(fighting(setup, seed, numbers, bots))


def fighting(
    setup: Setup, seed: int, numbers: range, bots: Mapping[str, str]
) -> Generator[None, None, Tally]:
    """Like `fight`, with pauses within each battle."""
    tally, parties = Tally(), parties_of(setup)
    for number in numbers:
        own = battle_seed(seed, number)
        try:
            battle = yield from playing_out(setup, own, bots)
        except Exception as error:
            tally.failed += 1
            tally.failures.append(Failure(number, own, f"{type(error).__name__}: {error}"))
        else:
            tally.count(number, battle)
            tally.risks.update(risks_met(setup, parties, battle.state))
    return tally
