"""A pool: dice and a constant that are rolled together for one total."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from adjudge.core import limits
from adjudge.core.dice import weights
from adjudge.core.dice.weights import Weights
from adjudge.core.errors import BadInput


class Term(NamedTuple):
    """Like dice. `keep` counts the highest or, when negative, the lowest; 0 keeps all."""

    number: int
    sides: int
    sign: int = 1
    keep: int = 0
    depth: int = 0  # how many times a die may explode

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        dice = f"{self.number}d{self.sides}{'!' if self.depth else ''}{keep}"
        return f"{'+' if self.sign > 0 else '-'}{dice}"


class Pool(NamedTuple):
    """What `notation("2d6+1")` gives. Its terms are rolled from left to right."""

    terms: tuple[Term, ...] = ()
    constant: int = 0

    def __str__(self) -> str:
        constant = f"{self.constant:+}" if self.constant or not self.terms else ""
        return ("".join(map(str, self.terms)) + constant).removeprefix("+")

    def plus(self, other: "Pool | int") -> "Pool":
        if isinstance(other, int):
            return Pool(self.terms, self.constant + other)
        return Pool(self.terms + other.terms, self.constant + other.constant)

    def minus(self, other: "Pool") -> "Pool":
        terms = tuple(term._replace(sign=-term.sign) for term in other.terms)
        return Pool(self.terms + terms, self.constant - other.constant)

    def odds(self) -> dict[int, Fraction]:
        """The exact chance of each possible total."""
        spread = weigh(self)
        every = sum(spread.ways)
        return {total: Fraction(ways, every) for total, ways in spread.totals()}

    def mean(self) -> Fraction:
        spread = weigh(self)
        return Fraction(sum(total * ways for total, ways in spread.totals()), sum(spread.ways))


def weigh(pool: Pool) -> Weights:
    lowest, ways = _weigh(pool.terms)
    return Weights(lowest + pool.constant, ways)


@lru_cache(1024)
def _weigh(terms: tuple[Term, ...]) -> Weights:
    check_size(terms)
    if not terms:
        return Weights(0, (1,))
    total = _weigh_term(terms[0])
    for term in terms[1:]:
        total = total.plus(_weigh_term(term))
    return total


def _weigh_term(term: Term) -> Weights:
    one = weights.die(term.sides, term.depth)
    if term.keep > 0:
        total = weights.highest(one, term.number, term.keep)
    elif term.keep < 0:
        total = weights.highest(one.negated(), term.number, -term.keep).negated()
    else:
        total = weights.summed(one, term.number)
    return total if term.sign > 0 else total.negated()


def check_size(terms: tuple[Term, ...]) -> None:
    """Refuse dice whose exact odds would take more than about a second, from their size alone."""
    totals = bits = 0
    work = 0.0
    for term in terms:
        faces, kept = term.sides * (term.depth + 1), abs(term.keep) or term.number
        own_bits = term.number * (term.depth + 1) * (term.sides - 1).bit_length() + 8
        totals, bits = totals + (faces - 1) * kept, bits + own_bits
        if term.keep:
            work += faces * kept * (kept * (1 + own_bits / 200) + (faces * kept * own_bits / 6000) ** 1.6)
        elif term.number > 1:
            work += (
                faces
                * faces
                * kept
                * (1 + own_bits / 500)
                * (1 + term.depth * own_bits / term.number / 100)
                / 4
            )
        work += (totals * bits / 1000) ** 1.6 / 4 if len(terms) > 1 else 0
    if totals >= limits.TOTALS or bits > limits.ODDS_BITS or work > limits.ODDS_WORK:
        raise BadInput(f"{Pool(terms)} is past the limit for exact odds: use fewer or smaller dice")
