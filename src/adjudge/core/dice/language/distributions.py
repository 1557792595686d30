"""Sums, mixtures and choices of exact odds, each paid for beforehand out of a limited amount of work."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import comb, gcd, lcm
from typing import Any

from adjudge.core import limits
from adjudge.core.dice import weights
from adjudge.core.dice.language.mistakes import Overrun
from adjudge.core.dice.weights import Weights

Distribution = dict[Any, int]
"""Each possible value with its ways. One that has been handed on is never changed."""


def bits(spread: Distribution) -> int:
    return sum(spread.values()).bit_length()


def reduced(spread: Distribution) -> Distribution:
    common = gcd(*spread.values())
    return spread if common == 1 else {value: ways // common for value, ways in spread.items()}


def negated(spread: Distribution) -> Distribution:
    return {-value: ways for value, ways in spread.items()}


def add_to(found: Distribution, spread: Distribution, scale: int) -> None:
    """Add a distribution's ways, times `scale`, to one that is still being built."""
    if not found:
        found.update(spread if scale == 1 else {value: ways * scale for value, ways in spread.items()})
        return
    get = found.get
    for value, ways in spread.items():
        found[value] = get(value, 0) + ways * scale


def _span(spread: Distribution) -> int:
    return max(spread) - min(spread) + 1  # type: ignore[no-any-return]


def _is_dense(spread: Distribution) -> bool:
    return _span(spread) <= 4 * len(spread)


def _dense(spread: Distribution) -> Weights:
    lowest = min(spread)
    return Weights(lowest, tuple([spread.get(value, 0) for value in range(lowest, max(spread) + 1)]))


class WorkBudget:
    """Arithmetic on distributions, which gives up once it has done a limited amount of work.

    Work is counted in steps of about a fifth of a microsecond, so a question that is refused once is always
    refused.
    """

    def __init__(self, work: float = limits.ODDS_WORK) -> None:
        self.left = work

    def pay(self, work: float, values: int = 0, size: int = 0) -> None:
        """Charge for a result of so many `values`, whose counts of ways have `size` bits."""
        self.left -= work
        if self.left < 0 or values >= limits.TOTALS or size > limits.ODDS_BITS:
            raise Overrun

    def mapped(self, spread: Distribution, change: Callable[[Any], Hashable]) -> Distribution:
        self.pay(3 * len(spread))
        found: Distribution = {}
        for value, ways in spread.items():
            changed = change(value)
            found[changed] = found.get(changed, 0) + ways
        return found

    def paired(
        self, first: Distribution, second: Distribution, join: Callable[[Any, Any], Hashable], cost: int = 3
    ) -> Distribution:
        """Combine two independent distributions, with `join` giving the value of each pair."""
        own, other = bits(first), bits(second)
        self.pay(10 + len(first) * len(second) * (cost + own * other / 60_000), size=own + other)
        found: Distribution = {}
        for left, left_ways in first.items():
            for right, right_ways in second.items():
                value = join(left, right)
                found[value] = found.get(value, 0) + left_ways * right_ways
            if len(found) >= limits.TOTALS:
                raise Overrun
        return found

    def together(self, spreads: Sequence[Distribution]) -> Distribution:
        """The odds of several independent values, as a tuple."""
        if len(values := [value for each in spreads for value in each]) == len(spreads):
            return {tuple(values): 1}
        found: Distribution = {(): 1}
        for each in spreads:
            found = self.paired(found, each, lambda values, value: (*values, value))
        return found

    def plus(self, first: Distribution, second: Distribution) -> Distribution:
        if min(len(first), len(second)) < 6 or not (_is_dense(first) and _is_dense(second)):
            return self.paired(first, second, int.__add__, 2)
        span, size = _span(first) + _span(second), bits(first) + bits(second)
        self.pay(6 * span + 5 * weights.work_to_add(span, size), span, size)
        return dict(_dense(first).plus(_dense(second)).totals())

    def extreme(self, first: Distribution, second: Distribution, highest: bool) -> Distribution:
        own, other = bits(first), bits(second)
        self.pay(10 + (len(first) + len(second)) * (4 + own * other / 60_000), size=own + other)
        found: Distribution = {}
        left = right = before = 0
        for value in sorted({*first, *second}, reverse=not highest):
            left, right = left + first.get(value, 0), right + second.get(value, 0)
            if (reached := left * right) > before:
                found[value], before = reached - before, reached
        return found

    def mixed(self, cases: Sequence[tuple[int, Distribution]]) -> Distribution:
        """Mix several distributions, each of which is chosen in so many ways."""
        if len(cases) == 1:
            return cases[0][1]
        found: Distribution = {}
        for scale, (_, spread) in zip(self.scales(cases), cases, strict=True):
            add_to(found, spread, scale)
            if len(found) >= limits.TOTALS:
                raise Overrun
        return found

    def scales(self, cases: Sequence[tuple[int, Distribution]]) -> list[int]:
        """What each case's ways are multiplied by, to put them all over one denominator."""
        if len(cases) == 1:
            return [cases[0][0]]
        totals, every = [sum(spread.values()) for _, spread in cases], 1
        for total in set(totals):
            every = lcm(every, total)
            self.pay(2 + every.bit_length() / 100, size=every.bit_length())
        size = every.bit_length() + sum([ways for ways, _ in cases]).bit_length()
        self.pay(sum([len(spread) + 2 for _, spread in cases]) * (2 + size**2 / 240_000), size=size)
        return [ways * (every // total) for (ways, _), total in zip(cases, totals, strict=True)]

    def summed(self, one: Distribution, count: int) -> Distribution:
        """The sum of `count` such dice."""
        if count < 2:
            return one if count else {0: 1}
        size = count * (sum(one.values()) - 1).bit_length()
        if len(one) == 2:
            self.pay(10 + count * (4 + size**2 / 240_000), size=size)
            return _binomial(one, count)
        if _is_dense(one):
            span, face_bits = _span(one), max(one.values()).bit_length()
            work = weights.work_to_sum(span, count, size, face_bits)
            self.pay(3 * work + span * count * (8 + size / 100), span * count - count, size)
            return dict(weights.summed(_dense(one), count).totals())
        half = self.summed(one, count // 2)
        both = self.plus(half, half)
        return self.plus(both, one) if count % 2 else both

    def summed_at_random(self, one: Distribution, counts: Distribution) -> Distribution:
        """The sum of a number of such dice that is itself rolled."""
        if len(counts) < 4 or not (_is_dense(one | {0: 1}) and _is_dense(counts | {0: 1})):
            return self.mixed([(ways, self.summed(one, count)) for count, ways in counts.items()])
        most = max(counts)
        totals, size = (
            (_span(one | {0: 1}) - 1) * most,
            bits(counts) + most * (sum(one.values()) - 1).bit_length(),
        )
        self.pay(
            most * len(one) * (2 + totals * size / 4_000) * (1 + bits(one) / 60) + 6 * totals, totals, size
        )
        return dict(weights.summed_at_random(one, counts).totals())

    def kept(
        self, one: Distribution, count: int, keep: int, highest: bool, score: Callable[[int], int] | None
    ) -> Distribution:
        """The sum of the highest or lowest `keep` of `count` such dice, or of their scores."""
        size = count * (sum(one.values()) - 1).bit_length() + 8
        if score is None and _is_dense(one):
            span = _span(one)
            self.pay(weights.work_to_keep(span, keep, size) + 20 * span * keep, span * keep - keep, size)
            if highest:
                return dict(weights.highest(_dense(one), count, keep).totals())
            return dict(weights.highest(_dense(one).negated(), count, keep).negated().totals())
        self.pay(len(one) * keep * keep * (5 + size**2 / 60_000), size=size)
        return self._kept_sparsely(sorted(one.items(), reverse=highest), count, keep, score or int)

    def _kept_sparsely(
        self, best_first: Iterable[tuple[int, int]], count: int, keep: int, score: Callable[[int], int]
    ) -> Distribution:
        """As `weights.highest` does it: by the worst face that is kept, and how many dice beat it."""
        faces = list(best_first)
        found: Distribution = {}
        better: Distribution = {}
        worse = sum(ways for _, ways in faces)
        for face, same in faces:
            worse -= same
            sums = {0: 1}
            for over in range(keep if better else 1):
                sums = self.plus(sums, better) if over else sums
                rest = comb(count, over) * weights.at_least(keep - over, count - over, same, worse)
                for total, ways in self.plus(sums, {score(face) * (keep - over): rest}).items():
                    found[total] = found.get(total, 0) + ways
            self.pay(len(better), len(found))
            better = better | {score(face): better.get(score(face), 0) + same}
        return found


def _binomial(one: Distribution, count: int) -> Distribution:
    (low, low_ways), (high, high_ways) = one.items()
    ways = low_ways**count
    found = {low * count: ways}
    for highs in range(1, count + 1):
        ways = ways * (high_ways * (count - highs + 1)) // (low_ways * highs)
        found[low * count + (high - low) * highs] = ways
    return found
