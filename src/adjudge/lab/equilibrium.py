"""The best mix of choices in a game of two sides, where one's gain is the other's loss."""

from collections.abc import Sequence
from math import fsum  # `sum` rounds otherwise from Python 3.12, and a seed must give one result
from operator import mul
from typing import NamedTuple

Matrix = Sequence[Sequence[float]]

_CLOSE_ENOUGH = 1e-4
_MOST_ROUNDS = 5_000
_CHECK_EVERY = 10


class Solution(NamedTuple):
    """The best mix for each side. By these weights the rows get at least `value`, and the columns give away
    no more.
    """

    rows: list[float]
    columns: list[float]
    value: float


class _Player:
    """Regret matching: play each choice as much as one regrets not having played it so far.

    Regrets never fall below nothing, and the last round's count twice, which both make it settle far sooner.
    """

    def __init__(self, gains: Matrix) -> None:
        self.gains = gains
        self.regrets = [0.0] * len(gains)
        self.played = [0.0] * len(gains)
        self.mix = _scaled(self.regrets)

    def against(self, theirs: Sequence[float]) -> list[float]:
        return [fsum(map(mul, row, theirs)) for row in self.gains]

    def answer(self, theirs: Sequence[float], weight: int) -> None:
        gains = self.against(theirs)
        got = fsum(map(mul, gains, self.mix))
        missed = [gain - got for gain in gains]
        self.regrets = _raised(self.regrets, missed)
        self.mix = _scaled(_raised(self.regrets, missed))
        self.played = [sofar + weight * now for sofar, now in zip(self.played, self.mix, strict=True)]


def _raised(regrets: list[float], missed: list[float]) -> list[float]:
    return [max(regret + more, 0.0) for regret, more in zip(regrets, missed, strict=True)]


def _scaled(weights: list[float]) -> list[float]:
    total = fsum(weights)
    return [weight / total if total else 1 / len(weights) for weight in weights]


def solve(gains: Matrix) -> Solution:
    """Find the best mixes.

    `gains[i][j]` is what the rows' side gets with its choice i against the other's choice j.
    """
    ours, theirs = (
        _Player(gains),
        _Player([[-gain for gain in column] for column in zip(*gains, strict=True)]),
    )
    for number in range(1, _MOST_ROUNDS + 1):
        ours.answer(theirs.mix, number**2)
        theirs.answer(ours.mix, number**2)
        if number % _CHECK_EVERY == 0:
            rows, columns = _scaled(ours.played), _scaled(theirs.played)
            least, most = -max(theirs.against(rows)), max(ours.against(columns))
            if most - least < _CLOSE_ENOUGH:
                break
    return Solution(rows, columns, (least + most) / 2)
