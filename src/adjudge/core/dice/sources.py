"""The one interface through which rules roll, and the dice that play: seeded and given."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from typing import TypeVar

from adjudge.core.dice.pool import Pool, Term
from adjudge.core.errors import BadInput, DiceNeeded
from adjudge.core.reading.words import plain_signs, quote

H = TypeVar("H", bound=Hashable)
_NOISE, _as_number = blake2b(digest_size=8), int.from_bytes


class Dice(ABC):
    """Rules roll through these methods. All but `die` also tell exhaustive dice how to branch less."""

    @abstractmethod
    def faces(self, count: int, sides: int) -> list[int]:
        """Roll `count` dice that all have so many sides."""

    def die(self, sides: int) -> int:
        return self.faces(1, sides)[0]

    def purpose(self, *parts: str, target: bool = False) -> None:  # noqa: B027 - only people need telling
        """Say what the next dice are for, such as "damage", to whoever rolls them.

        Several `parts` name one handful each, and the last stays. With `target`, the second piece rolls.
        """

    def against(self, sides: int, *marks: int) -> int:
        """One die, where all that matters to the odds is which of `marks` it reaches."""
        return self.die(sides)

    def total(self, pool: Pool) -> int:
        """The total of a pool."""
        total = pool.constant
        for term in pool.terms:
            if type(term) is not Term:
                total += term.roll(self)
                continue
            number, sides, sign, keep, depth = term
            values = self.faces(number, sides)
            for again in range(1, depth + 1):
                values = [value + self.die(sides) if value == sides * again else value for value in values]
            if keep:
                values = sorted(values, reverse=keep > 0)[: abs(keep)]
            total += sign * sum(values)
        return total

    def opposed(self, first: Pool, second: Pool, *, answer: str = "") -> tuple[int, int]:
        """Two totals, where all that matters to the odds is their difference.

        With `answer`, such as "the dodge", the second piece rolls the second pool, for that purpose.
        """
        total = self.total(first)
        if answer:
            self.purpose(answer, target=True)
        return total, self.total(second)

    def part(self, roll: Callable[..., H], *facts: Hashable) -> H:
        """`roll(dice, *facts)`: a part of a rule whose equal results are merged before the odds go on."""
        return roll(self, *facts)

    def label(self, label: str) -> None:  # noqa: B027 - only people need telling
        """Add the notation's own word for the next dice, such as "fire", to their purpose."""

    def marked_faces(self, count: int, faces: Sequence[int]) -> list[int]:
        """Roll dice with these faces, by way of numbered ones."""
        return [faces[place - 1] for place in self.faces(count, len(faces))]


class SeededDice(Dice):
    """Each face follows from the seed and from how many came before it, on any machine and Python."""

    def __init__(self, seed: int | str, drawn: int = 0) -> None:
        self._seed, self.drawn = seed, drawn

    def faces(self, count: int, sides: int) -> list[int]:
        return list(map(self.die, [sides] * count))

    def die(self, sides: int) -> int:
        noise = _NOISE.copy()  # quicker than making one
        noise.update(f"{self._seed}:{self.drawn}".encode())
        self.drawn += 1
        return _as_number(noise.digest()) % sides + 1


class GivenDice(Dice):
    """Faces from real dice, used in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces, self._used, self._for = list(faces), 0, ""

    def faces(self, count: int, sides: int) -> list[int]:
        lowest = 0 if sides in (10, 100) else 1  # a real d10 shows 0 for ten, and percentile dice 00
        faces = self._take(count, sides, range(lowest, sides + 1), f"a d{sides}, which shows 1 to {sides}")
        return [face or sides for face in faces]

    def marked_faces(self, count: int, faces: Sequence[int]) -> list[int]:
        shows = ", ".join(map(str, dict.fromkeys(faces)))
        return self._take(count, len(faces), faces, f"one that shows {shows}", faces)

    def label(self, label: str) -> None:
        self._for = label

    def _take(
        self, count: int, sides: int, possible: Sequence[int], die: str, shows: Sequence[int] = ()
    ) -> list[int]:
        faces = self._faces[self._used : self._used + count]
        for at, face in enumerate(faces, self._used + 1):
            if type(face) is not int or face not in possible:
                purpose = f". It is for {self._for}" if self._for else ""
                raise BadInput(f"die {at} is {die}, not {quote(face)}{purpose}", "dice")
        if len(faces) < count:
            raise DiceNeeded(count - len(faces), sides, len(self._faces), self._for, shows=shows)
        self._used += count
        return faces

    def finish(self) -> None:
        """Fail if any face was left over."""
        if self._used < len(self._faces):
            raise BadInput(f"too many faces: {len(self._faces)} given, but {self._used} rolled", "dice")


class WatchedDice(Dice):
    """Other dice, with what each one shows noted in `seen`."""

    def __init__(self, dice: Dice, seen: list[int]) -> None:
        self._dice, self.seen = dice, seen

    def faces(self, count: int, sides: int) -> list[int]:
        faces = self._dice.faces(count, sides)
        self.seen += faces
        return faces

    def purpose(self, *parts: str, target: bool = False) -> None:
        self._dice.purpose(*parts, target=target)

    def label(self, label: str) -> None:
        self._dice.label(label)

    def marked_faces(self, count: int, faces: Sequence[int]) -> list[int]:
        shown = self._dice.marked_faces(count, faces)
        self.seen += shown
        return shown


def read_faces(text: str) -> list[int]:
    """Faces as typed: `11, 3 4`. Percentile dice are a pair, `40+2`, and Fate dice may be `+`, `-`, `0`."""
    paired = re.sub(r"(?<![0-9])([0-9]0)\s*\+\s*(?=[0-9])", r"\1+", plain_signs(text))
    return [_face(word) for word in re.findall(r"[^\s,;\[\]]+", paired)]


def _face(word: str) -> int:
    if pair := re.fullmatch(r"([0-9]0)\+([0-9])", word):
        return int(pair[1]) + int(pair[2]) or 100
    if not re.fullmatch(r"[+-]|[+-]?[0-9]{1,9}", word):
        cause = "give whole numbers such as 11,3,4, or percentile dice as 40+2"
        raise BadInput(f"{quote(word)} is not a face: {cause}", "dice")
    return 100 if word == "00" else int(f"{word}1" if word in "+-" else word)


@contextmanager
def dice_from(faces: Iterable[int] | None, seed: int | None) -> Iterator[Dice]:
    """Real dice, all of which must be used; or dice from a seed; or else dice at random."""
    if faces is None:
        yield SeededDice(fresh_seed() if seed is None else seed)
    elif seed is not None:
        raise BadInput("give dice or a seed, not both")
    else:
        given = GivenDice(faces)
        yield given
        given.finish()


def fresh_seed() -> int:
    """A seed that nobody can guess, and that JSON readers keep exact."""
    from secrets import randbits

    return randbits(53)
