"""Odds estimated by rolling many times, for what is too large to work out."""

from collections import Counter
from collections.abc import Callable, Hashable
from math import sqrt
from random import Random
from typing import Any, NamedTuple, TypeVar

from adjudge.core import limits
from adjudge.core.dice.sources import Dice, fresh_seed
from adjudge.core.errors import BadInput

H = TypeVar("H", bound=Hashable)


class Estimate(NamedTuple):
    """How a sample was taken, and how far it can be trusted."""

    rolls: int
    seed: int

    @property
    def margin(self) -> float:
        """Any one chance is within this of the truth, 19 times in 20."""
        return min(0.98 / sqrt(self.rolls), 1)

    def __str__(self) -> str:
        return f"an estimate from {self.rolls:,} rolls, good to about ±{self.margin:.1%}"

    def to_dict(self) -> dict[str, Any]:
        return {"rolls": self.rolls, "seed": self.seed, "margin": self.margin}


class _QuickDice(Dice):
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random  # the one method that Python keeps the same for a seed

    def faces(self, count: int, sides: int) -> list[int]:
        random = self._random
        return [int(random() * sides) + 1 for _ in range(count)]


def sample(
    roll: Callable[[Dice], tuple[H, int]], rolls: int, seed: int | None
) -> tuple[Counter[H], Estimate]:
    """Roll many times, and count each result.

    `roll` gives a result and the work that it took. The sample stops short at the limit on work.
    """
    if not 1 <= rolls <= limits.SAMPLES:
        raise BadInput(f"must be from 1 to {limits.SAMPLES:,}", "sample")
    seed = fresh_seed() if seed is None else seed
    dice, found, done, left = _QuickDice(seed), Counter[H](), 0, limits.SAMPLED_WORK
    while done < rolls and left > 0 and len(found) < limits.STATES:
        result, work = roll(dice)
        found[result] += 1
        done, left = done + 1, left - work - 5
    return found, Estimate(done, seed)
