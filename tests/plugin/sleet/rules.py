"""The game's numbers, and its one rule."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from adjudge.kit import (
    Count,
    Dice,
    Form,
    Many,
    Modifier,
    Notation,
    Pool,
    Positive,
    Rule,
    Whole,
    Word,
    Working,
    about,
)

Arm = Literal["feeble", "steady", "mighty"]


@dataclass
class Stats(Form):
    arm: Word[Arm]
    warmth: Positive


@dataclass
class Throwing(Form):
    needs: Whole
    per_square: Whole
    fort: Whole
    reach: Count
    chill: Notation


@dataclass
class Numbers(Form):
    arms: dict[Word[Arm], Whole]
    throwing: Throwing
    children: dict[str, Stats]


@dataclass
class Throw(Form):
    distance: Annotated[Count, about("In squares")]
    arm: Word[Arm] = "steady"
    fort: Annotated[bool, about("The target is in a snow fort")] = False
    modifiers: Many[Modifier] = ()


class Splat(NamedTuple):
    outcome: str
    chill: int


class Toss(NamedTuple):
    needs: int
    chill: Pool

    def roll(self, dice: Dice) -> Splat:
        if dice.against(12, self.needs) < self.needs:
            return Splat("miss", 0)
        return Splat("splat", dice.total(self.chill))


def judge(throw: Throw, numbers: Numbers, working: Working) -> Toss:
    table = numbers.throwing
    if throw.distance > table.reach:
        working.refuse("range", "Nobody throws farther than {} squares.", table.reach)
    working.step("bonus", working.read("arms", throw.arm), "A {} arm", throw.arm)
    working.step(
        "bonus", working.read("throwing", "per_square").times(throw.distance), "Distance {}", throw.distance
    )
    if throw.fort:
        working.step("bonus", working.read("throwing", "fort"), "The target is in a fort")
    working.add_own("bonus", throw.modifiers)
    working.note("A throw and its bonus must reach {}", working.read("throwing", "needs"))
    needs = table.needs - working.facts["bonus"]
    working.verdict("needs {} or more on a d12: {chance} to hit", needs, success=("splat",))
    return Toss(needs, table.chill)


THROW = Rule("sleet.throw", "One snowball", Throw, judge, ("splat", "miss"), {"chill": ()})
