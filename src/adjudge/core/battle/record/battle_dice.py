"""A battle's seeded dice, which an undo does not wind back."""

from collections.abc import Container, Mapping, Sequence
from hashlib import blake2b
from itertools import count

from adjudge.core.dice.sources import Dice, SeededDice

Throws = dict[str, list[int]]
"""For each order that rolled, by a digest of what it was: the numbers of the seeded dice that it took."""


class BattleDice(Dice):
    """A battle's seeded dice.

    An order that was undone and is given again gets its dice again. Any other gets dice that are new.

    `drawn` counts the dice that were ever taken, and `earlier` says by which orders. Those in `standing`
    were not undone. `throws` starts with what this request took before it stopped for real dice.
    """

    def __init__(
        self,
        seed: int,
        drawn: int,
        earlier: Mapping[str, Sequence[int]],
        standing: Container[str],
        throws: Throws,
    ) -> None:
        self.drawn, self.throws = drawn, {key: list(numbers) for key, numbers in throws.items()}
        self._seed, self._earlier, self._standing = seed, earlier, standing
        self._begun: list[str] = []

    def begin(self, order: str) -> None:
        """Say what the next dice are for. An order that is given twice in a turn is two orders."""
        keys = (blake2b(ascii((order, nth)).encode(), digest_size=6).hexdigest() for nth in count())
        self._begun.append(next(filter(self._is_free, keys)))

    def _is_free(self, key: str) -> bool:
        return key not in self._begun and (key in self.throws or key not in self._standing)

    def faces(self, count: int, sides: int) -> list[int]:
        return [SeededDice(self._seed, self._next_number()).die(sides) for _ in range(count)]

    def _next_number(self) -> int:
        key = self._begun[-1]
        taken, kept = self.throws.setdefault(key, []), self._earlier.get(key, ())
        if len(taken) < len(kept):
            taken.append(kept[len(taken)])
        else:
            taken.append(self.drawn)
            self.drawn += 1
        return taken[-1]
