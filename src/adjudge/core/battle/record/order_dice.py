"""Whose roll it is, and where its faces come from."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from adjudge.core.battle.model.scenario import REFEREE, is_open
from adjudge.core.battle.record.battle_dice import BattleDice
from adjudge.core.dice.sources import GivenDice, read_faces
from adjudge.core.errors import BadInput, DiceNeeded, dice_in_words, in_full


@dataclass(slots=True, kw_only=True)
class RequestedRoll:
    """A roll that the battle asks for. `side` is its owner's, or the referee; `after` counts the faces before
    it.

    `seen_by` lists the sides that may know of it, or is None when anybody may. `seat` is the id of the seat
    that gave the order. `shows` lists the sides of a die that is not numbered from 1 up. It is `telling` if a
    side that may not know of it would see the battle stop for it.
    """

    side: str
    piece: str | None = None
    station: str | None = None
    seat: str | None = None
    purpose: str
    part: str = ""
    count: int
    sides: int
    shows: list[int] = field(default_factory=list)
    after: int = 0
    seen_by: list[str] | None = None
    telling: bool = False

    def open_to(self, seat: str) -> bool:
        return is_open(self.seen_by, seat)

    def to_dict(self) -> dict[str, Any]:
        return {
            "side": self.side,
            "piece": self.piece,
            "purpose": in_full(self.purpose, self.part),
            "count": self.count,
            "sides": self.sides,
            **({"shows": self.shows} if self.shows else {}),
        }


OwnDice = Callable[[RequestedRoll], bool]
"""Whether a roll's owner uses real dice, so that the battle waits for it."""


def rolled_by(sides: Collection[str]) -> OwnDice | None:
    """Wait for the rolls of these sides.

    Adjudge makes a side's roll itself, where to wait for it would give a hidden piece away.
    """
    return (lambda roll: roll.side in sides and (roll.side == REFEREE or not roll.telling)) if sides else None


class Awaited(Exception):
    """Stops an order at a roll that its owner is to make."""

    def __init__(self, roll: RequestedRoll) -> None:
        self.roll = roll


@dataclass
class OrderDice:
    """The dice of one request, which is run again after each roll of real dice.

    The faces that it had `earlier` come first. Then the `awaited` roll gets the `answer`, or with none is
    rolled by Adjudge. `faces` collects them all, and `real` says where each roll of real dice begins.
    A program may instead send faces with the order itself. Those are `typed`, by the seat `typed_by`, and
    serve for each roll that this seat could foresee and that does not wait for somebody else.
    """

    seeded: BattleDice
    own_dice: OwnDice | None = None
    earlier: Sequence[int] = ()
    awaited: RequestedRoll | None = None
    answer: Sequence[int] | None = None
    typed: GivenDice | None = None
    typed_by: str = REFEREE
    faces: list[int] = field(default_factory=list)
    real: list[int] = field(default_factory=list)

    def again(self, count: int, sides: int) -> list[int]:
        """Take the faces that the next roll had earlier, or none if the request never got this far."""
        after = len(self.faces)
        faces = list(self.earlier[after : after + count])
        if faces and (len(faces) < count or max(faces) > sides):
            raise _changed()
        self.faces += faces
        return faces

    def draw(self, roll: RequestedRoll, foreseen: bool) -> list[int]:
        """Get the faces for a roll that is new, each as the number of its side from 1.

        It is `foreseen` if whoever typed faces with the order knew of all that the roll names.
        """
        if self.awaited:
            return self._answered(roll, self.awaited)
        waits = self.own_dice is not None and self.own_dice(roll)
        if self.typed and foreseen and (self.typed_by in (REFEREE, roll.side) or not waits):
            try:
                return self._read(self.typed, roll)
            except DiceNeeded as need:
                raise DiceNeeded(
                    need.count, need.sides, need.given, roll.purpose, roll.part, roll.shows
                ) from None
        if waits:
            raise Awaited(roll)
        return self.seeded.faces(roll.count, roll.sides)

    def _read(self, given: GivenDice, roll: RequestedRoll) -> list[int]:
        """People give what a die shows, and the record keeps which of its sides that is."""
        self.real.append(roll.after)
        if not roll.shows:
            return given.faces(roll.count, roll.sides)
        return [roll.shows.index(face) + 1 for face in given.marked_faces(roll.count, roll.shows)]

    def _answered(self, roll: RequestedRoll, awaited: RequestedRoll) -> list[int]:
        if (roll.count, roll.sides) != (awaited.count, awaited.sides):
            raise _changed()
        self.awaited = None
        if self.answer is None:
            return self.seeded.faces(roll.count, roll.sides)
        if len(self.answer) != roll.count:
            given = f"{len(self.answer)} {'was' if len(self.answer) == 1 else 'were'} given"
            dice = dice_in_words(roll.count, roll.sides, awaited.shows)
            raise BadInput(f"a roll of {dice} needs one face for each die, and {given}", "dice")
        return self._read(GivenDice(self.answer), awaited)

    def finish(self) -> None:
        if self.awaited:
            raise _changed()
        if self.typed:
            self.typed.finish()


def _changed() -> BadInput:
    return BadInput("the rules have changed since this roll was asked for: the referee must undo its order")


def as_faces(dice: Iterable[int] | str | None) -> list[int] | None:
    return read_faces(dice) if isinstance(dice, str) else None if dice is None else list(dice)
