"""A pool: dice and a constant that are rolled together for one total."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice import weights
from adjudge.core.dice.language.distributions import WorkBudget
from adjudge.core.dice.language.mistakes import Overrun, bad_input
from adjudge.core.dice.weights import Weights


class Term(NamedTuple):
    """Plain dice of one kind. `keep` counts the highest or, when negative, the lowest; 0 keeps all."""

    number: int
    sides: int
    sign: int = 1
    keep: int = 0
    depth: int = 0  # how many times a die may explode

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        dice = f"{self.number}d{self.sides}{'!' if self.depth else ''}{keep}"
        return f"{'+' if self.sign > 0 else '-'}{dice}"

    def negated(self) -> "Term":
        return self._replace(sign=-self.sign)


class Pool(NamedTuple):
    """What `notation("2d6+1")` gives. Its terms are rolled from left to right."""

    terms: tuple[Any, ...] = ()  # each a `Term`, or a `Formula` from notation.py
    constant: int = 0

    def __str__(self) -> str:
        match self:
            case ((alone,), 0) if not isinstance(alone, Term) and alone.sign > 0:
                return str(alone.node)
        constant = f"{self.constant:+}" if self.constant or not self.terms else ""
        return ("".join(map(str, self.terms)) + constant).removeprefix("+")

    def plus(self, other: "Pool | int") -> "Pool":
        if isinstance(other, int):
            return Pool(self.terms, self.constant + other)
        return Pool(self.terms + other.terms, self.constant + other.constant)

    def with_dice_times(self, times: int) -> "Pool":
        """Roll each of its dice so many times, and add the constant once: `1d8+4` becomes `2d8+4`."""
        terms: list[Any] = []
        for term in self.terms:
            is_plain = isinstance(term, Term) and not term.keep
            terms += [term._replace(number=term.number * times)] if is_plain else [term] * times
        return Pool(tuple(terms), self.constant)

    def minus(self, other: "Pool") -> "Pool":
        return Pool(
            self.terms + tuple(term.negated() for term in other.terms), self.constant - other.constant
        )

    def odds(self) -> dict[int, Fraction]:
        """The exact chance of each possible total."""
        return chances(totals_of(self))

    def mean(self) -> Fraction:
        return mean(totals_of(self))


Totals = Sequence[tuple[int, int]]
"""Each possible total with its ways, from the lowest up."""


def chances(totals: Totals) -> dict[int, Fraction]:
    every = sum([ways for _, ways in totals])
    # Reducing a fraction is the slow part, and most dice are the same from either end.
    reduced = {ways: Fraction(ways, every) for ways in {ways for _, ways in totals}}
    return {total: reduced[ways] for total, ways in totals}


def mean(totals: Totals) -> Fraction:
    return Fraction(sum([total * ways for total, ways in totals]), sum([ways for _, ways in totals]))


def totals_of(pool: Pool, remember: bool = True) -> Totals:
    """Count the ways to each total. Dice that anybody may type are not worth caching, so pass
    `remember=False`.
    """
    totals, more = (_remembered if remember else _totals_of)(pool.terms), pool.constant
    return [(total + more, ways) for total, ways in totals] if more else totals


def _totals_of(terms: tuple[Any, ...]) -> Totals:
    plain = tuple([term for term in terms if isinstance(term, Term)])
    work = _work(plain)
    totals = reduce(Weights.plus, map(_totals_of_term, plain)).totals() if plain else [(0, 1)]
    if len(plain) == len(terms):
        return totals
    budget = WorkBudget(limits.ODDS_WORK - work)
    spreads = [term.spread(budget) for term in terms if not isinstance(term, Term)]
    try:
        return sorted(reduce(budget.plus, [dict(totals), *spreads] if plain else spreads).items())
    except Overrun as overrun:
        raise bad_input(overrun, str(Pool(terms))) from None


_remembered = lru_cache(1024)(_totals_of)


def _totals_of_term(term: Term) -> Weights:
    one = weights.die(term.sides, term.depth)
    if term.keep > 0:
        total = weights.highest(one, term.number, term.keep)
    elif term.keep < 0:
        total = weights.highest(one.negated(), term.number, -term.keep).negated()
    else:
        total = weights.summed(one, term.number)
    return total if term.sign > 0 else total.negated()


def _work(terms: tuple[Term, ...]) -> float:
    """Refuses dice whose exact odds would take more than about a second, from their size alone."""
    totals = bits = 0
    work = 0.0
    for term in terms:
        faces, kept = term.sides * (term.depth + 1), abs(term.keep) or term.number
        own_bits = term.number * (term.depth + 1) * (term.sides - 1).bit_length() + 8
        totals, bits = totals + (faces - 1) * kept, bits + own_bits
        if term.keep:
            work += weights.work_to_keep(faces, kept, own_bits)
        elif term.number > 1:
            work += weights.work_to_sum(faces, kept, own_bits, term.depth * own_bits / term.number)
        work += weights.work_to_add(totals, bits) if len(terms) > 1 else 0
    if totals >= limits.TOTALS or bits > limits.ODDS_BITS or work > limits.ODDS_WORK:
        raise bad_input(Overrun(), str(Pool(terms)))
    return work
