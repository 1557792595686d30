"""One side's table of style against style, and what follows from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import fsum, sqrt

from adjudge.lab.equilibrium import Matrix, Solution, solve
from adjudge.lab.intervals import Z, interval
from adjudge.lab.tally import Series

_TRACE = 0.01  # a smaller part of a mix is the solver's residue, or not worth a player's trouble
# The best of several styles is partly the luckiest, so each pairing's bounds must be surer than the answer's.
_SURER = 2.2


@dataclass(frozen=True)
class Pairings:
    """One side's table of style against style.

    `cells[i][j]` holds the battles in which `side` kept `styles[i]`, and every enemy the j-th style.

    A side that has no enemy has one column.
    """

    side: str
    styles: list[str]
    cells: list[list[Series]]

    def _each(self, figure: Callable[[Series], float]) -> list[list[float]]:
        return [[figure(cell) for cell in row] for row in self.cells]

    @cached_property
    def wins(self) -> list[list[float]]:
        return self._each(lambda cell: cell.share(self.side))

    @cached_property
    def draws(self) -> list[list[float]]:
        return self._each(lambda cell: cell.share(None))

    @cached_property
    def _solved(self) -> Solution:
        return solve(self.wins)

    @property
    def value(self) -> float:
        """The share that the side wins with its best mix, whatever style it meets. A draw is no win."""
        return round(self._solved.value, 3)

    @cached_property
    def mix(self) -> dict[str, float]:
        """Where no mix is sure of a win, the best is the one that makes the most of draws too."""
        solved = self._solved
        if not self.value:
            solved = solve(self._each(lambda cell: cell.share(self.side) + cell.share(None) / 2))
        kept = {style: part for style, part in zip(self.styles, solved.rows, strict=True) if part >= _TRACE}
        return {style: kept.get(style, 0) / fsum(kept.values()) for style in self.styles}

    def _bound(self, end: int) -> Matrix:
        return self._each(lambda cell: interval(cell.tally.winners[self.side], cell.battles, _SURER)[end])

    @cached_property
    def _worst_and_best(self) -> tuple[Solution, Solution]:
        return solve(self._bound(0)), solve(self._bound(1))

    @property
    def bounds(self) -> tuple[float, float]:
        """The value if each pairing is as bad for the side as its battles allow, and if each is as good."""
        worst, best = self._worst_and_best
        return round(worst.value, 3), round(best.value, 3)

    def doubts(self) -> list[tuple[Series, float]]:
        """How much each pairing keeps the bounds apart: each side's most hopeful mix meets the other's."""
        worst, best = self._worst_and_best
        return [
            (cell, ours * theirs)
            for row, ours in zip(self.cells, best.rows, strict=True)
            for cell, theirs in zip(row, worst.columns, strict=True)
        ]

    @cached_property
    def dominant(self) -> str | None:
        """The style that no other betters against any enemy, and that clearly betters each against some.

        It must also be the whole of the best mix, or the two would give different advice.
        """
        rows = dict(zip(self.styles, self.cells, strict=True))
        for style, ours in rows.items():
            leads = [list(map(self._lead, ours, theirs)) for theirs in rows.values() if theirs is not ours]
            if leads and self.mix[style] == 1 and all(min(lead) > -1 and max(lead) > Z for lead in leads):
                return style
        return None

    def _lead(self, one: Series, other: Series) -> float:
        """How much more often the side won in one than in the other, in standard errors."""
        wins = one.tally.winners[self.side] + other.tally.winners[self.side]
        pooled = wins / (one.battles + other.battles)
        error = sqrt(pooled * (1 - pooled) * (1 / one.battles + 1 / other.battles))
        return (one.share(self.side) - other.share(self.side)) / error if error else 0.0
