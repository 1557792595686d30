"""The defense check, which a piece makes against an area."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from adjudge.kit import Cited, Count, Dice, Form, Many, Modifier, Plain, Rule, Whole, Word, Working, about
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import Method, nearest


@dataclass(slots=True, kw_only=True)
class Defense(Form):
    ar: Annotated[Whole, about("Armor rating")]
    defense: Annotated[Count | None, about("Its own defense rating, in place of one from its AR")] = None
    method: Annotated[Word[Method], about("1 and 2 use the host game's d20; 3, percentile dice")] = 3
    modifiers: Annotated[Many[Modifier], about("The referee's own, in percentage points")] = ()


class DefenseRoll(NamedTuple):
    sides: int
    needs: int

    def roll(self, dice: Dice) -> Plain:
        return Plain("saved" if dice.against(self.sides, self.needs) >= self.needs else "failed")


def add_rating(ar: Cited, working: Working) -> None:
    share = working.read("defense", "of_ar")
    working.step("rating", working.read("defense", "base"), "Base rating")
    working.step("rating", ar.gives(ar.value * share.value // 100), "{}% of AR {}", share, ar)


def roll_for_rating(method: Method, working: Working) -> DefenseRoll:
    sides = 100 if method == 3 else 20
    faces = min(max(nearest(working.facts["rating"] * sides, 100), 0), sides)
    working.note("The rating is the percentage of a d{}'s faces that save", sides, mark="house")
    return DefenseRoll(sides, sides + 1 - faces)


def judge(check: Defense, numbers: Numbers, working: Working) -> DefenseRoll:
    if check.defense is None:
        add_rating(working.fact("ar"), working)
    else:
        working.step("rating", working.fact("defense"), "Its own rating")
    working.add_own("rating", check.modifiers)
    roll = roll_for_rating(check.method, working)
    text = "needs {} or more on a d{}: {chance} chance of a save"
    working.verdict(text, roll.needs, roll.sides, success=("saved",))
    return roll


DEFENSE = Rule(
    "calidar.defense", "A defense check, by our stand-in rule", Defense, judge, ("saved", "failed")
)
