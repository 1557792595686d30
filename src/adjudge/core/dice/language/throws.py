"""A handful of dice once its numbers are known: what is thrown, and what is then done with it."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from adjudge.core import limits
from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import EXPLOSIONS, KEEPS, DiceModifier, DiceTerm, Name, Node
from adjudge.core.reading.words import quote

TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
Marks = dict[str, tuple[str, int]]
"""Each kind of modifier, with its test and the value of its mark."""


class Choice(NamedTuple):
    """Which values are kept, and whether they are added or counted."""

    keep: int
    highest: bool = True
    success: tuple[str, int] | None = None
    failure: tuple[str, int] | None = None
    dropped: tuple[str, int] | None = None

    @property
    def is_plain_sum(self) -> bool:
        return self.success is None and self.dropped is None

    def score(self, value: int) -> int:
        if self.dropped and TESTS[self.dropped[0]](value, self.dropped[1]):
            return 0
        if self.success is None:
            return value
        failed = self.failure is not None and TESTS[self.failure[0]](value, self.failure[1])
        return TESTS[self.success[0]](value, self.success[1]) - failed

    def total(self, values: Sequence[int]) -> int:
        if self.keep < len(values):
            values = sorted(values, reverse=self.highest)[: self.keep]
        return sum(values if self.is_plain_sum else map(self.score, values))


class Throw(NamedTuple):
    """Dice whose count, faces and modifiers are all known.

    With `apart`, each die that an explosion adds is counted on its own, and is worth `penalty` less.
    """

    number: int
    faces: Sequence[int]
    choice: Choice
    rerolled: frozenset[int]
    for_ever: bool
    explodes: frozenset[int]
    depth: int
    apart: bool
    penalty: int
    least: int
    most: int

    def worth(self, face: int, extra: bool = False) -> int:
        value = face if self.least <= face <= self.most else min(max(face, self.least), self.most)
        value -= self.penalty * extra
        return self.choice.score(value) if self.apart else value


def marks_of(modifiers: Iterable[DiceModifier], values: Iterator[int]) -> Marks:
    return {kind: (test, 0 if mark is None else next(values)) for kind, test, mark in modifiers}


def choice_of(marks: Marks, count: int) -> Choice:
    kind = next((each for each in KEEPS if each in marks), "kh")
    many = marks[kind][1] if kind in marks else count
    keep = min(max(many if kind[0] == "k" else count - many, 0), count)
    return Choice(keep, kind in ("kh", "dl"), marks.get("cs"), marks.get("f"), marks.get("p"))


def thrown(dice: DiceTerm, values: Iterator[int]) -> tuple[int, Sequence[int]]:
    """How many dice, and their faces."""
    count = counted(next(values), dice.at)
    faces = _numbered(next(values), dice.sides.at) if isinstance(dice.sides, Node) else dice.sides
    return count, faces


def throw_of(dice: DiceTerm, numbers: Iterable[int], depth: int) -> Throw:
    """Make the throw for a dice term, given the values of its parts."""
    values = iter(numbers)
    count, faces = thrown(dice, values)
    marks = marks_of(dice.modifiers, values)
    rerolled = _passing(faces, marks.get("ro") or marks.get("rr"))
    lasting = set(faces) - rerolled if "rr" in marks else faces
    if not lasting:
        raise Mistake("every face is rolled again, so the reroll would never end", dice.at)
    explosion = next((each for each in EXPLOSIONS if each in marks), None)
    explodes = frozenset[int]()
    if explosion:
        explodes = _passing(faces, marks[explosion]) if marks[explosion][0] else frozenset([max(faces)])
        if explodes.issuperset(lasting):
            which = "a d1 cannot explode: it" if len(faces) == 1 else "every face explodes, so it"
            raise Mistake(f"{which} would never stop", dice.at)
    return Throw(
        number=count,
        faces=faces,
        choice=choice_of(marks, count),
        rerolled=rerolled,
        for_ever="rr" in marks,
        explodes=explodes,
        depth=0 if not explodes else min(depth, 1) if explosion == "xo" else depth,
        apart=counts_apart(marks),
        penalty=int(explosion == "!p"),
        least=marks["min"][1] if "min" in marks else -limits.RESULT,
        most=marks["max"][1] if "max" in marks else limits.RESULT,
    )


def counts_apart(kinds: Iterable[str]) -> bool:
    """Say whether an explosion's extra dice count on their own.

    Dice are counted one by one, unless each die's total is needed: to keep by, or under `!!`.
    """
    return "cs" in kinds and {"!!", "p", *KEEPS}.isdisjoint(kinds)


def keeps_first(dice: DiceTerm) -> bool:
    """Whether only the dice that are kept explode, as in `8d4kh4!`."""
    return is_keep_then_explosion([each.kind for each in dice.modifiers])


def is_keep_then_explosion(kinds: Sequence[str]) -> bool:
    return len(kinds) == 2 and kinds[0] in KEEPS and kinds[1] == "!"


def is_handful(node: Node) -> bool:
    """Whether it is dice of which none is dropped or counted, so that they can stand for a pool."""
    return isinstance(node, DiceTerm) and not any(each.kind in (*KEEPS, "p", "cs") for each in node.modifiers)


def not_a_pool(node: Node) -> Mistake:
    if isinstance(node, Name):
        advice = "A step keeps its dice apart only if it is a whole pool, such as pool(3d6)"
    else:
        advice = "Give dice such as 3d6, pool(2d6, d8), or times(6, 4d6kh3) for several rolls of anything"
    return Mistake(f"{quote(str(node))} is one number, and a pool is needed here. {advice}", node.at)


def counted(count: int, at: int) -> int:
    if count > limits.DICE:
        raise Mistake(f"{count:,} is past the limit of {limits.DICE:,} dice", at)
    return max(count, 0)


def _numbered(sides: int, at: int) -> range:
    if not 1 <= sides <= limits.SIDES:
        raise Mistake(f"a die has from 1 to {limits.SIDES:,} sides, not {sides:,}", at)
    return range(1, sides + 1)


def _passing(faces: Sequence[int], test: tuple[str, int] | None) -> frozenset[int]:
    return frozenset([face for face in faces if TESTS[test[0]](face, test[1])] if test else ())
