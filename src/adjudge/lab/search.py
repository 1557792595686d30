"""Finding the point of a grid at which a noisy share is nearest a target. It knows nothing of battles.

It surveys the grid coarsely. Then it gives more trials to the points that may be nearest, and tries the
middle of each gap in which the share seems to cross the target. It needs no steady rise or fall.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from adjudge.lab.intervals import interval

GridIndex = tuple[int, ...]
"""The place of a value on each axis."""

_SURVEYED = {1: 7, 2: 4}  # values of each axis, by the number of axes
_SURE = 2.6  # in standard errors: many points are looked at, and a wrong "no" is costly
_CONTENDERS = 3
_GAPS = 2


class Score(NamedTuple):
    """The wins and the trials at one point."""

    wins: int
    trials: int

    @property
    def share(self) -> float:
        return self.wins / self.trials

    def least_miss(self, target: float, z: float = _SURE) -> float:
        """How far from the target the true share must be. It is negative while the target is possible."""
        low, high = interval(self.wins, self.trials, z)
        return max(low - target, target - high)

    def likely_miss(self, target: float) -> float:
        """Doubt counts against it, so that a few lucky trials do not win."""
        low, high = interval(self.wins, self.trials, 1)
        return max(high - target, target - low)


Scores = Mapping[GridIndex, Score]


def survey(points: Collection[GridIndex], ordered: Sequence[bool]) -> list[GridIndex]:
    """Evenly spaced points, with the ends. Of an axis that has no order, every value is taken."""
    places = [sorted(set(axis)) for axis in zip(*points, strict=True)]
    many = _SURVEYED[len(places)]
    taken = [
        sorted({axis[round(at * (len(axis) - 1) / (many - 1))] for at in range(many)}) if spaced else axis
        for axis, spaced in zip(places, ordered, strict=True)
    ]
    return [point for point in product(*taken) if point in points] or [min(points)]


def nearest(scores: Scores, target: float) -> GridIndex:
    return min(scores, key=lambda point: scores[point].likely_miss(target))


def next_trials(
    points: Collection[GridIndex], scores: Scores, target: float, first: int, most: int
) -> dict[GridIndex, int]:
    """The further trials that each point should get: `first` for a new one, and up to `most` in all."""
    wanted: dict[GridIndex, int] = {}
    for rank, point in enumerate(sorted(scores, key=lambda point: scores[point].least_miss(target, 1.5))):
        score = scores[point]
        # One that cannot be the answer needs only enough to say which comes nearest.
        enough = most if score.least_miss(target) <= 0 else most // 4 if rank < _CONTENDERS else 0
        if score.trials < enough and len(wanted) < _CONTENDERS:
            wanted[point] = min(score.trials, enough - score.trials)
    return wanted | dict.fromkeys(_promising(points, scores, target), first)


class Gap(NamedTuple):
    """Two tried points with no other between them along an axis, and the untried ones that are."""

    ends: tuple[GridIndex, GridIndex]
    untried: list[GridIndex]
    crosses: bool


def gaps(points: Collection[GridIndex], scores: Scores, target: float) -> Iterator[Gap]:
    lines = defaultdict[tuple[int, GridIndex], list[GridIndex]](list)
    for point in sorted(scores):
        for axis in range(len(point)):
            lines[axis, point[:axis] + point[axis + 1 :]].append(point)
    for (axis, _), line in lines.items():
        for one, other in pairwise(line):
            between = [(*one[:axis], at, *one[axis + 1 :]) for at in range(one[axis] + 1, other[axis])]
            crosses = (scores[one].share - target) * (scores[other].share - target) < 0
            yield Gap((one, other), [point for point in between if point in points], crosses)


def is_hopeless(points: Collection[GridIndex], scores: Scores, target: float) -> bool:
    """Whether every tried point surely misses, and the share nowhere crosses among untried ones."""
    unexplored = any(gap.crosses and gap.untried for gap in gaps(points, scores, target))
    return all(score.least_miss(target) > 0 for score in scores.values()) and not unexplored


def _promising(points: Collection[GridIndex], scores: Scores, target: float) -> list[GridIndex]:
    """The middles of gaps that cross the target, the best known first, and then of those by the nearest."""
    best, ranked = nearest(scores, target), list[tuple[bool, int, GridIndex]]()
    for ends, untried, crosses in gaps(points, scores, target):
        # Between two points that may both be on target, a third would teach nothing yet.
        telling = any(scores[end].least_miss(target, 1) > 0 for end in ends)
        if untried and telling and (crosses or best in ends):
            known = min(scores[end].trials for end in ends)
            ranked.append((not crosses, -known, untried[len(untried) // 2]))
    return list(dict.fromkeys(point for *_, point in sorted(ranked)))[:_GAPS]
