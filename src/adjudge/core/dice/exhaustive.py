"""Dice that take every branch of a rule in turn, which gives its exact odds."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import lcm
from typing import Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.pool import Pool, totals_of
from adjudge.core.dice.sources import Dice, H
from adjudge.core.errors import BadInput


class Fork(NamedTuple):
    """A point at which a rule rolls: each value that it can get with its number of ways, out of `every`."""

    branches: Sequence[tuple[Any, int]]
    every: int


class ExhaustiveDice(Dice):
    """Give the values along one path through a rule. `explore` moves them on from path to path."""

    def __init__(self) -> None:
        self.path: list[Any] = []
        self.depth = 0
        # For each roll on the path: its branches still to take, and the chance of getting to it.
        self.forks: list[tuple[list[tuple[Any, int]], int, int]] = []
        self.ways = self.every = 1

    def _take(self, fork: Callable[..., Fork], *facts: Any) -> Any:
        depth = self.depth
        self.depth += 1
        if depth < len(self.path):
            return self.path[depth]
        branches, every = fork(*facts)
        *rest, (value, ways) = branches
        self.every *= every
        self.forks.append((rest, self.ways, self.every))
        self.ways *= ways
        self.path.append(value)
        return value

    def faces(self, count: int, sides: int) -> list[int]:
        return [self._take(_ranges, sides, range(sides + 1)) for _ in range(count)]

    def against(self, sides: int, *marks: int) -> int:
        return self._take(_ranges, sides, marks)  # type: ignore[no-any-return]

    def total(self, pool: Pool) -> int:
        return self._take(_totals, pool)  # type: ignore[no-any-return]

    def opposed(self, first: Pool, second: Pool, *, answer: str = "") -> tuple[int, int]:
        return self._take(_differences, first, second)  # type: ignore[no-any-return]

    def part(self, roll: Callable[..., H], *facts: Hashable) -> H:
        return self._take(_part, roll, *facts)  # type: ignore[no-any-return]


def explore(roll: Callable[..., Hashable], *facts: Any, kind: type[ExhaustiveDice] = ExhaustiveDice) -> Fork:
    """Every result of `roll(dice, *facts)`, with equal ones merged."""
    dice = kind()
    path, forks = dice.path, dice.forks
    found: dict[Hashable, int] = {}
    every = 1
    for _ in range(limits.BRANCHES):
        dice.depth = 0
        result = roll(dice, *facts)
        if every % dice.every:
            scale = lcm(every, dice.every) // every
            found, every = {each: ways * scale for each, ways in found.items()}, every * scale
        found[result] = found.get(result, 0) + dice.ways * (every // dice.every)
        while forks and not forks[-1][0]:
            del forks[-1], path[-1]
        if not forks:
            return Fork(list(found.items()), every)
        rest, reached, dice.every = forks[-1]
        path[-1], ways = rest.pop()
        dice.ways = reached * ways
    raise BadInput(f"these odds need more than the limit of {limits.BRANCHES:,} branches")


@lru_cache(1024)
def _ranges(sides: int, marks: Sequence[int]) -> Fork:
    starts = sorted({1, sides + 1, *[mark for mark in marks if 1 < mark <= sides]})
    return Fork([(start, end - start) for start, end in pairwise(starts)], sides)


@lru_cache(1024)
def _totals(pool: Pool) -> Fork:
    totals = totals_of(pool)
    return Fork(totals, sum([ways for _, ways in totals]))


def _differences(first: Pool, second: Pool) -> Fork:
    branches, every = _totals(first.minus(second))
    return Fork([((difference, 0), ways) for difference, ways in branches], every)


_part = lru_cache(4096, typed=True)(explore)
