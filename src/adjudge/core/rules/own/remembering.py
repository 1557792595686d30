"""A roll that remembers what each throw of its dice led to, since battles make the same few very often."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from adjudge.core.dice.sources import Dice
from adjudge.core.rules.own.roll import OwnRoll

_SELDOM = 2_000  # A way through the dice that has less than one chance in so many is not kept.


class _Throw(NamedTuple):
    """Dice to roll, and by their faces the next throw or else the result. `shows` is for marked dice."""

    label: str
    number: int
    sides: int
    shows: Sequence[int]
    then: dict[tuple[int, ...], Any]


@dataclass(frozen=True, eq=False, kw_only=True)
class RememberingRoll(OwnRoll):
    """It asks its dice for just what `OwnRoll` would. `room` holds how many more throws may be kept."""

    room: list[int]
    _start: dict[tuple[int, ...], Any] = field(default_factory=dict)

    def roll(self, dice: Dice) -> Any:
        known, shown = self._start.get(()), []
        while type(known) is _Throw:
            label, number, sides, shows, then = known
            dice.label(label)
            shown.append(faces := dice.marked_faces(number, shows) if shows else dice.faces(number, sides))
            known = then.get(tuple(faces))
        if known is not None:
            dice.label("")
            return known
        result = super().roll(noted := _NotedDice(dice, shown))
        self._keep(noted.throws, result)
        return result

    def _keep(self, throws: Sequence[tuple[_Throw, tuple[int, ...]]], result: object) -> None:
        ways = 1
        for throw, _ in throws:
            ways *= throw.sides**throw.number
        if ways <= _SELDOM and self.room[0] > 0:
            self.room[0] -= 1
            holder, key = self._start, tuple[int, ...]()
            for throw, faces in throws:
                holder, key = holder.setdefault(key, throw).then, faces
            holder[key] = result


class _NotedDice(Dice):
    """Gives again the faces that have been `shown`, then rolls on, and notes every throw."""

    def __init__(self, dice: Dice, shown: Sequence[list[int]]) -> None:
        self._dice, self._shown, self._label = dice, shown, ""
        self.throws: list[tuple[_Throw, tuple[int, ...]]] = []

    def label(self, label: str) -> None:
        self._label = label
        self._dice.label(label)

    def faces(self, count: int, sides: int) -> list[int]:
        return self._thrown(count, sides, ())

    def marked_faces(self, count: int, faces: Sequence[int]) -> list[int]:
        return self._thrown(count, len(faces), faces)

    def _thrown(self, count: int, sides: int, shows: Sequence[int]) -> list[int]:
        if len(self.throws) < len(self._shown):
            faces = self._shown[len(self.throws)]
        else:
            faces = self._dice.marked_faces(count, shows) if shows else self._dice.faces(count, sides)
        self.throws.append((_Throw(self._label, count, sides, shows, {}), tuple(faces)))
        return faces
