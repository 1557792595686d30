"""What can be read from a pool. A reader is shown its faces from the highest down, and keeps what it needs.

So the same reader serves for one throw and, in `walk`, for the odds of every throw at once.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from math import comb, prod
from typing import Any, ClassVar

from adjudge.core import limits
from adjudge.core.dice.language.distributions import Distribution, WorkBudget, reduced
from adjudge.core.dice.language.mistakes import Overrun
from adjudge.core.dice.language.nodes import Chosen, Node, Operation
from adjudge.core.dice.language.throws import Choice, choice_of, marks_of

Die = tuple[tuple[int, int], ...]
"""Each face with its ways."""
Handfuls = tuple[tuple[Die, int], ...]
"""A pool before it is thrown: each kind of die, and how many of it."""
Split = tuple[tuple[int, ...], int, int]
"""How many dice of each kind are left, how many show the face in hand, and in how many ways."""


@dataclass(frozen=True)
class Reader(ABC):
    start: ClassVar[Any] = 0

    @abstractmethod
    def after(self, kept: Any, face: int, count: int, above: int) -> Any:
        """What to keep once `count` dice show this face, and `above` dice show a higher one."""

    def values(self, kept: Any) -> tuple[Any, ...]:
        """What it has read, once it has been shown every die."""
        return (kept,)

    def work(self, size: int) -> float:
        """About how many steps of a `WorkBudget` it takes to be shown one face, in a pool of this size."""
        return 2

    def likeness(self, face: int) -> Hashable:
        """Faces with the same likeness need not be told apart."""
        return face

    @property
    def depth(self) -> int:
        """How many of the highest dice it looks at."""
        return limits.ROLLED

    @property
    def minds_gaps(self) -> bool:
        """Whether a face that no die shows changes what it keeps."""
        return False

    def read(self, faces: Sequence[int]) -> Any:
        kept, above = self.start, 0
        for face, count in sorted(Counter(faces).items(), reverse=True):
            kept, above = self.after(kept, face, count, above), above + count
        return self.values(kept)[0]


@dataclass(frozen=True)
class Faces(Reader):
    """Keeps the faces themselves, for when nothing less will do."""

    start = ()

    def after(self, kept: tuple[int, ...], face: int, count: int, above: int) -> tuple[int, ...]:
        return kept + (face,) * count

    def work(self, size: int) -> float:
        return 4 + size / 10


@dataclass(frozen=True)
class Ranked(Reader):
    """Adds up, or counts, the dice from place `first` to just before place `last`. The highest is at 0."""

    first: int
    last: int
    choice: Choice
    size: int

    def after(self, kept: int, face: int, count: int, above: int) -> int:
        first, last, reached = self.first, self.last, above + count
        taken = (reached if reached < last else last) - (above if above > first else first)
        return kept + taken * self.choice.score(face) if taken > 0 else kept

    def likeness(self, face: int) -> Hashable:
        return self.choice.score(face) if self.first <= 0 and self.last >= self.size else face

    @property
    def depth(self) -> int:
        return self.last


def kept_by(choice: Choice, size: int) -> Ranked:
    """The reader of the dice that a choice keeps, in a pool of this size."""
    first = 0 if choice.highest else size - choice.keep
    return Ranked(first, first + choice.keep, choice, size)


@dataclass(frozen=True)
class LargestSet(Reader):
    def after(self, kept: int, face: int, count: int, above: int) -> int:
        return count if count > kept else kept


@dataclass(frozen=True)
class LongestRun(Reader):
    """Keeps the longest run so far, the run in hand, and the face that would make that one longer."""

    start = (0, 0, 0)
    minds_gaps = True

    def after(self, kept: tuple[int, int, int], face: int, count: int, above: int) -> tuple[int, int, int]:
        longest, run, wanted = kept
        if not count:
            return longest, 0, 0
        run = run + 1 if face == wanted else 1
        return max(longest, run), run, face - 1

    def values(self, kept: tuple[int, int, int]) -> tuple[int]:
        return kept[:1]


@dataclass(frozen=True)
class PairsWon(Reader):
    """Reads two pools as one, with faces made by `sided`. `size` is that of the second pool.

    It keeps how many of the first pool's dice it has seen, and how many of them came before their partners.
    """

    size: int
    start = (0, 0)

    def after(self, kept: tuple[int, int], face: int, count: int, above: int) -> tuple[int, int]:
        if face % 2:
            return kept
        seen, won = kept
        return seen + count, won + max(min(seen + count, self.size) - max(seen, above - seen), 0)

    def values(self, kept: tuple[int, int]) -> tuple[int]:
        return kept[1:]


def sided(face: int, side: int) -> int:
    """A face of the first pool (0) or the second (1), so ordered that the second wins a tie."""
    return 2 * face + side


@dataclass(frozen=True)
class Both(Reader):
    """Two readers of one throw. Either may be a `Both` too."""

    first: Reader
    second: Reader

    @property
    def start(self) -> tuple[Any, Any]:
        return self.first.start, self.second.start

    def after(self, kept: tuple[Any, Any], face: int, count: int, above: int) -> tuple[Any, Any]:
        return self.first.after(kept[0], face, count, above), self.second.after(kept[1], face, count, above)

    def values(self, kept: tuple[Any, Any]) -> tuple[Any, ...]:
        return self.first.values(kept[0]) + self.second.values(kept[1])

    def likeness(self, face: int) -> Hashable:
        return self.first.likeness(face), self.second.likeness(face)

    @property
    def depth(self) -> int:
        return max(self.first.depth, self.second.depth)

    @property
    def minds_gaps(self) -> bool:
        return self.first.minds_gaps or self.second.minds_gaps

    def work(self, size: int) -> float:
        return 1 + self.first.work(size) + self.second.work(size)


def all_of(readers: Sequence[Reader]) -> Reader:
    half = len(readers) // 2
    return Both(all_of(readers[:half]), all_of(readers[half:])) if half else readers[0]


def reader_of(node: Node, numbers: Iterator[int], size: int) -> Reader:
    """The reader of a pool of `size` dice. `numbers` gives the values of the node's parts after the pool.

    A pool that is only named is read for its total.
    """
    plain = Choice(size)
    if isinstance(node, Chosen):
        return kept_by(choice_of(marks_of(node.modifiers, numbers), size), size)
    if not isinstance(node, Operation):
        return kept_by(plain, size)
    if node.symbol in ("highest", "lowest"):
        nth = next(numbers) if node.operands[1:] else 1
        place = nth - 1 if node.symbol == "highest" else size - nth
        return Ranked(place, place + 1, plain, size)
    return LargestSet() if node.symbol == "largest_set" else LongestRun()


def size_of(pool: Handfuls) -> int:
    return sum([count for _, count in pool])


def walk(pool: Handfuls, reader: Reader, budget: WorkBudget) -> Distribution:
    """The odds of the `values` that a reader finds in a pool, with no list of its throws.

    At each face, from the highest down, any number of the dice that are left may show it.
    """
    counts, size = tuple([count for _, count in pool]), size_of(pool)
    depth, after, minds_gaps = reader.depth, reader.after, reader.minds_gaps
    below = [sum([ways for _, ways in die]) for die, _ in pool]
    bits = sum([count * (ways - 1).bit_length() for count, ways in zip(counts, below, strict=True)])
    budget.pay(20 + 5 * sum([len(die) for die, _ in pool]), size=bits)
    cost = 1 + reader.work(size) + bits**2 / 240_000
    waiting: dict[tuple[int, ...], Distribution] = {counts: {reader.start: 1}}
    finished: Distribution = {}
    for face, showing in _faces(pool, reader):
        below = [rest - ways for rest, ways in zip(below, showing, strict=True)]
        further: dict[tuple[int, ...], Distribution] = {}
        kinds = list(zip(showing, below, strict=True))
        for left, states in waiting.items():
            above = size - (unseen := sum(left))
            enough = min(unseen, depth - above)  # so many dice, or more, leave nothing else to read
            settling = 0
            for rest, count, ways in _splits(left, kinds, budget, len(states) * cost):
                if count >= enough:
                    settling += ways * prod(map(pow, below, rest))
                    continue
                found = further.setdefault(rest, {})
                get = found.get
                for kept, reached in states.items():
                    now = after(kept, face, count, above) if count or minds_gaps else kept
                    found[now] = get(now, 0) + reached * ways
            for kept, reached in states.items() if settling else ():
                now = after(kept, face, enough, above)
                finished[now] = finished.get(now, 0) + reached * settling
        waiting = further
        if len(finished) > limits.STATES:
            raise Overrun
    return reduced(budget.mapped(finished or {reader.start: 1}, reader.values))


def _faces(pool: Handfuls, reader: Reader) -> list[tuple[int, list[int]]]:
    """Each face that the reader can tell from the others, with the ways for each kind of die to show it."""
    alike: dict[Hashable, tuple[int, list[int]]] = {}
    for kind, (die, _) in enumerate(pool):
        for face, ways in die:
            alike.setdefault(reader.likeness(face), (face, [0] * len(pool)))[1][kind] += ways
    return sorted(alike.values(), reverse=True)


def _splits(
    left: tuple[int, ...], kinds: Sequence[tuple[int, int]], budget: WorkBudget, cost: float
) -> list[Split]:
    """Split the dice that are `left` into those that show a face and those that show less.

    `kinds` has each kind of die's ways to do either.
    """
    found: list[Split] = []
    for dice, (ways, lower) in zip(left, kinds, strict=True):
        counts = range(0 if lower or not ways else dice, dice + 1 if ways else 1)
        budget.pay(5 + (len(found) or 1) * len(counts) * (3 + dice / 30 + cost))
        own: list[Split] = [((dice - count,), count, comb(dice, count) * ways**count) for count in counts]
        found = [
            (rest + last, shown + count, so_far * more)
            for rest, shown, so_far in found
            for last, count, more in own
        ] or own
    return found
