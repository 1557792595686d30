"""A dodge against whatever covers ground, such as a spell or a rockfall. It is a stand-in rule."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from adjudge.kit import Dice, Form, Many, Modifier, Rule, Whole, Working, about
from adjudge.systems.eclipse.numbers import Numbers
from adjudge.systems.eclipse.rules.harm import WoundPoints, hamper


@dataclass(slots=True, kw_only=True)
class Evasion(Form):
    dodge: Annotated[Whole, about("The figure's dodge bonus")] = 0
    wounds: WoundPoints = 0
    aware: Annotated[bool, about("It is on its guard. If not, it cannot dodge")] = True
    modifiers: Annotated[Many[Modifier], about("Your own, added to the dodge")] = ()


class Escape(NamedTuple):
    outcome: Literal["saved", "failed"]


class Leap(NamedTuple):
    """`needs` is the least face that saves, or None where nothing is rolled."""

    needs: int | None

    def roll(self, dice: Dice) -> Escape:
        return Escape("saved" if self.needs is not None and dice.die(20) >= self.needs else "failed")


def judge(evasion: Evasion, numbers: Numbers, working: Working) -> Leap:
    if not evasion.aware:
        working.note("No dodge: the figure is unaware", mark="house")
        working.verdict("cannot dodge", success=("saved",))
        return Leap(None)
    working.step("bonus", working.fact("dodge"), "Dodge")
    hamper("bonus", evasion.wounds, 1, working)
    working.add_own("bonus", evasion.modifiers)
    number, bonus = working.read("fighting", "evade"), working.facts["bonus"]
    working.note("A d20 and the dodge must reach {}", number)
    working.verdict("1d20{:+} against {}: {chance} to get clear", bonus, number.value, success=("saved",))
    return Leap(number.value - bonus)


EVADE = Rule("eclipse.evade", "A dodge against a blast or a trap", Evasion, judge, ("saved", "failed"))
