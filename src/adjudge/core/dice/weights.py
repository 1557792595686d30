"""In how many ways each total comes up, in plain integers."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from math import comb
from operator import mul, sub
from typing import NamedTuple


class Weights(NamedTuple):
    """`ways[i]` is the number of ways to roll `lowest + i`."""

    lowest: int
    ways: tuple[int, ...]

    def plus(self, other: "Weights") -> "Weights":
        # Each list is packed into one integer, so that a single multiplication convolves them.
        width = (sum(self.ways) * sum(other.ways)).bit_length() // 8 + 1
        product = _packed(self.ways, width) * _packed(other.ways, width)
        ways = _unpacked(product, width, len(self.ways) + len(other.ways) - 1)
        return Weights(self.lowest + other.lowest, ways)

    def negated(self) -> "Weights":
        return Weights(1 - self.lowest - len(self.ways), self.ways[::-1])

    def totals(self) -> list[tuple[int, int]]:
        """Each possible total with its ways."""
        return [(total, ways) for total, ways in enumerate(self.ways, self.lowest) if ways]


def _packed(ways: tuple[int, ...], width: int) -> int:
    return int.from_bytes(b"".join([each.to_bytes(width, "little") for each in ways]), "little")


def _unpacked(packed: int, width: int, length: int) -> tuple[int, ...]:
    data = packed.to_bytes(width * length, "little")
    return tuple([int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)])


def die(sides: int, depth: int = 0) -> Weights:
    """One die, rolled again and added on its top face up to `depth` times."""
    ways: list[int] = []
    for left in range(depth, 0, -1):
        ways += [*repeat(sides**left, sides - 1), 0]
    return Weights(1, (*ways, *repeat(1, sides)))


def summed(one: Weights, count: int) -> Weights:
    """The sum of `count` such dice."""
    if count == 1:
        return one
    length = (len(one.ways) - 1) * count + 1
    mirrored = one.ways == one.ways[::-1]
    ways = lowest_sums(one.ways, count, (length + 1) // 2 if mirrored else length)
    return Weights(one.lowest * count, (*ways, *ways[: length - len(ways)][::-1]))


def summed_at_random(one: Mapping[int, int], counts: Mapping[int, int]) -> Weights:
    """The sum of a number of such dice that is itself rolled. Both give each value with its ways.

    By Horner's rule, the sums for all the counts together take one pass, from the most dice down.
    """
    most, every, lowest = max(counts), sum(one.values()), min(min(one), 0)
    width = (sum(counts.values()) * every**most).bit_length() // 8 + 1
    faces = [(8 * width * (face - lowest), ways) for face, ways in one.items()]
    packed, unrolled = counts[most], 1
    for count in reversed(range(most)):
        unrolled = unrolled * every << 8 * width * -lowest
        before, packed = packed, counts.get(count, 0) * unrolled
        for place, ways in faces:
            packed += before * ways << place
    return Weights(lowest * most, _unpacked(packed, width, (max(max(one), 0) - lowest) * most + 1))


def lowest_sums(one: Sequence[int], count: int, length: int) -> list[int]:
    """The ways to each of the `length` lowest sums, by J. C. P. Miller's recurrence for powers."""
    first, *rest = one
    factors = [step * ways * (count + 1) for step, ways in enumerate(rest, 1)]
    ways = [first**count]
    for total in range(1, length):
        factors = list(map(sub, factors, rest))
        ways.append(sum(map(mul, factors, reversed(ways))) // (total * first))
    return ways


def highest(one: Weights, count: int, keep: int) -> Weights:
    """The sum of the `keep` highest of `count` such dice.

    For each face that could be the lowest one kept, fewer than `keep` dice show more. Those are summed
    freely, and of the others enough must show that face.
    """
    width = (sum(one.ways) ** count).bit_length() // 8 + 1
    bits, packed, below, result = 8 * width, _packed(one.ways, width), 0, 0
    for face, same in enumerate(one.ways):
        above, sums = packed >> bits * (face + 1) << bits, 1
        for over in range(keep if same else 0):
            rest = comb(count, over) * at_least(keep - over, count - over, same, below)
            result += sums * rest << bits * face * keep
            if over + 1 < keep:
                sums *= above
        below += same
    return Weights(one.lowest * keep, _unpacked(result, width, (len(one.ways) - 1) * keep + 1))


def at_least(wanted: int, count: int, same: int, worse: int) -> int:
    """The ways for `count` dice to show a face or worse, with at least `wanted` showing that face."""
    ways: int = (worse + same) ** count
    for short in range(wanted):
        ways -= comb(count, short) * same**short * worse ** (count - short)
    return ways


# Estimates of work, in steps of about a fifth of a microsecond. `bits` is the size of the result's ways.


def work_to_add(totals: int, bits: int) -> float:
    return float((totals * bits / 1000) ** 1.6 / 4)


def work_to_sum(faces: int, count: int, bits: int, face_bits: float) -> float:
    return faces * faces * count * (1 + bits / 500) * (1 + face_bits / 100) / 4


def work_to_keep(faces: int, keep: int, bits: int) -> float:
    return float(faces * keep * (keep * (1 + bits / 200) + (faces * keep * bits / 6000) ** 1.6))
