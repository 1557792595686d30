"""Exact odds over time: how many rounds of the same attacks remove so many points."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import accumulate, pairwise
from math import gcd, isqrt, lcm
from operator import mul
from typing import Any, NamedTuple

from adjudge.core.dice.weights import Weights, lowest_sums
from adjudge.core.errors import BadInput
from adjudge.core.rules.own.definition import is_own
from adjudge.core.rules.ruling import Ruling
from adjudge.lab import limits

TAIL = Fraction(1, 1000)


class DamageOdds(NamedTuple):
    """The chance of each amount of damage, and how many times a round the attack is made."""

    damage: Mapping[int, Fraction]
    times: int = 1

    @classmethod
    def of(cls, ruling: Ruling[Any], times: int = 1) -> "DamageOdds":
        if ruling.refused:
            raise BadInput("this attack is refused. " + " ".join(each.message for each in ruling.refusals))
        damage = ruling.distribution("damage")
        if not damage or not all(isinstance(amount, int) and amount >= 0 for amount in damage):
            how = ". Give it a step named damage, which is never below 0" if is_own(ruling.rule) else ""
            raise BadInput(f"{ruling.rule} deals no points of damage, so it cannot wear a target down{how}")
        return cls(damage, times)

    @property
    def mean(self) -> Fraction:
        return sum((amount * chance for amount, chance in self.damage.items()), Fraction())


@dataclass(frozen=True)
class Rounds:
    """`standing[n]` is the chance that the target is still up after `n` rounds."""

    points: int
    standing: list[Fraction]
    volley: Sequence[float]
    """The chance of each amount of damage in one round. All from `points` up counts as `points`."""

    @property
    def down_by(self) -> dict[int, Fraction]:
        return {number: 1 - chance for number, chance in enumerate(self.standing) if number}

    @property
    def down_in(self) -> dict[int, Fraction]:
        return {number: was - left for number, (was, left) in enumerate(pairwise(self.standing), 1)}

    @property
    def mean(self) -> float | None:
        """Over all rounds, however late. Attacks that never do damage have none."""
        hurts = sum(self.volley[1:])
        if not hurts:
            return None
        needed: list[float] = []  # for 1 point left, 2 points, and so on
        for _ in range(self.points):
            needed.append((1 + sum(map(mul, self.volley[1:], reversed(needed)))) / hurts)
        return needed[-1]

    @property
    def heading(self) -> str:
        mean = self.mean
        answer = "never, as no attack does damage" if mean is None else f"{mean:,.1f} on average"
        return f"Rounds to remove {self.points:,} points: {answer}"

    @property
    def likely(self) -> list[int]:
        """The rounds worth showing: all but those at each end that hold under 0.1% between them."""
        return [
            number for number, down in self.down_by.items() if min(down, self.standing[number - 1]) >= TAIL
        ]

    def by(self, chance: Fraction) -> int | None:
        """The first round by which the target is down with at least this chance."""
        return next((number for number, down in self.down_by.items() if down >= chance), None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "points": self.points,
            "mean": self.mean,
            "median": self.by(Fraction(1, 2)),
            "distribution": {str(number): str(chance) for number, chance in self.down_in.items() if chance},
            "longer": str(self.standing[-1]),
        }


def rounds_to_remove(points: int, attacks: Iterable[DamageOdds], most: int = 30) -> Rounds:
    """The exact odds for each of the first `most` rounds, when every attack is made in every round."""
    attacks = list(attacks)
    if not 1 <= points <= limits.DAMAGE:
        raise BadInput(f"must be from 1 to {limits.DAMAGE:,}", "points")
    if not 1 <= most <= limits.ROUNDS:
        raise BadInput(f"must be from 1 to {limits.ROUNDS}", "most")
    if not 1 <= sum(each.times for each in attacks) <= limits.ATTACKS or min(a.times for a in attacks) < 1:
        raise BadInput(f"give from 1 to {limits.ATTACKS} attacks a round, and at least one of each")
    # A round is so many like parts, and a short part is far quicker to repeat.
    parts = gcd(*(attack.times for attack in attacks))
    shots = [_weights(attack, points) for attack in attacks for _ in range(attack.times // parts)]
    _check_size(points, most, shots * parts)
    part = _together(shots, points)
    volley = _together([part] * parts, points)
    every = sum(volley.ways)
    standing = _standing(lambda rounds: _short_of(points, part.ways, rounds * parts), points, most)
    chances = [Fraction(ways, every**number) for number, ways in enumerate(standing)]
    return Rounds(points, chances, [ways / every for ways in volley.ways])


def _weights(attack: DamageOdds, points: int) -> Weights:
    every = lcm(*(chance.denominator for chance in attack.damage.values()))
    ways = [0] * (min(max(attack.damage), points) + 1)
    for amount, chance in attack.damage.items():
        ways[min(amount, points)] += chance.numerator * (every // chance.denominator)
    return Weights(0, tuple(ways))


def _together(shots: Sequence[Weights], points: int) -> Weights:
    return reduce(lambda total, shot: _capped(total.plus(shot).ways, points), shots)


def _capped(ways: tuple[int, ...], points: int) -> Weights:
    """All damage from `points` up is alike."""
    return Weights(0, (*ways[:points], sum(ways[points:])) if len(ways) > points else ways)


def _check_size(points: int, most: int, shots: Sequence[Weights]) -> None:
    bits = most * sum(sum(shot.ways).bit_length() for shot in shots)
    work = isqrt(most) * points**2 * (30 + (bits / 30) ** 2 / (4 * isqrt(most)))
    if work > limits.ROUNDS_WORK or bits > limits.ROUNDS_BITS:
        raise BadInput("is past the limit for exact odds: use fewer points, rounds or attacks")


def _standing(after: Callable[[int], list[int]], points: int, most: int) -> list[int]:
    """In how many ways `n` volleys fall short of `points`, for each `n` up to `most`.

    Writing `n` as a few long strides and a few single rounds needs the whole spread of damage `after` only
    about 2√most numbers of rounds. Each answer is then one sum of products.
    """
    stride = isqrt(most) + 1
    strides, singles = list(map(after, range(0, most + 1, stride))), map(after, range(stride))
    spared = [list(accumulate(ways + [0] * (points - len(ways))))[::-1] for ways in singles]
    return [sum(map(mul, strides[n // stride], spared[n % stride])) for n in range(most + 1)]


def _short_of(points: int, ways: Sequence[int], count: int) -> list[int]:
    """The ways to each total short of `points`, from `count` such attacks."""
    least = next(damage for damage, each in enumerate(ways) if each)
    length = min(points, (len(ways) - 1) * count + 1) - least * count
    return [0] * (least * count) + lowest_sums(ways[least:], count, length) if length > 0 else []
