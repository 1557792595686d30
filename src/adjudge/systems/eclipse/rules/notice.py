"""Noticing someone: Listen against Sneak, or Spot against Hide."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from adjudge.kit import BadInput, Count, Dice, Form, Many, Modifier, Pool, Rule, Whole, Working, about
from adjudge.systems.eclipse.numbers import Numbers
from adjudge.systems.eclipse.rules.harm import D20


@dataclass(slots=True, kw_only=True)
class Observer(Form):
    skill: Annotated[Whole, about("Listen or Spot")]


@dataclass(slots=True, kw_only=True)
class Hider(Form):
    skill: Annotated[Whole | None, about("Sneak or Hide")] = None
    total: Annotated[Whole | None, about("A check rolled earlier, which stands in place of a new one")] = None
    shots: Annotated[Count, about("Shots loosed from hiding (a house rule)")] = 0
    exposed: Annotated[bool, about("It has nothing to hide behind (a house rule)")] = False

    def check(self) -> None:
        if self.skill is None and self.total is None:
            raise BadInput("needs a skill, or the total of a check rolled earlier")


@dataclass(slots=True, kw_only=True)
class Notice(Form):
    observer: Observer
    hider: Hider
    distance: Annotated[Count, about("In feet, if distance is to count (a house rule)")] = 0
    modifiers: Annotated[Many[Modifier], about("Your own, added to the observer's check")] = ()


class Checks(NamedTuple):
    outcome: str
    observer: int
    hider: int


class Contest(NamedTuple):
    observer: Pool
    hider: Pool

    def roll(self, dice: Dice) -> Checks:
        observer, hider = dice.opposed(self.observer, self.hider)
        return Checks("noticed" if observer > hider else "unnoticed", observer, hider)


def judge(notice: Notice, numbers: Numbers, working: Working) -> Contest:
    hider, table, total = notice.hider, numbers.noticing, "observer_bonus"
    working.add(total, notice.observer.skill, "Listen or Spot", "yours")
    if far := notice.distance // table.feet_per_point:
        working.add(total, -far, "{} ft away", "noticing.feet_per_point", notice.distance)
    if hider.shots:
        working.add(
            total, table.per_shot * hider.shots, "Shots from hiding: {}", "noticing.per_shot", hider.shots
        )
    if hider.exposed:
        working.add(total, table.in_the_open, "The hider is in the open", "noticing.in_the_open")
    working.add_own(total, notice.modifiers)
    observer = D20.plus(working.facts[total])
    if hider.total is None:
        working.add("hider_bonus", hider.skill or 0, "Sneak or Hide", "yours")
        against = D20.plus(working.facts["hider_bonus"])
        working.verdict("{} against {}: {chance} to notice", observer, against, success=("noticed",))
    else:
        working.add("hider_total", hider.total, "A check rolled earlier", "yours")
        against = Pool((), hider.total)
        needs = max(hider.total + 1 - observer.constant, 1)
        working.verdict("needs {} or more on a d20: {chance} to notice", needs, success=("noticed",))
    working.remark("On a tie, the hider stays hidden", "reading")
    return Contest(observer, against)


NOTICE = Rule(
    "eclipse.notice", "Listen against Sneak, or Spot against Hide", Notice, judge, ("noticed", "unnoticed")
)
