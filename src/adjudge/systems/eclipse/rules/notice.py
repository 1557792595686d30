"""Noticing someone: Listen against Sneak, or Spot against Hide."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from adjudge.kit import BadInput, Count, Dice, Form, Many, Modifier, Pool, Rule, Whole, Word, Working, about
from adjudge.systems.eclipse.numbers import Light, Numbers
from adjudge.systems.eclipse.rules.harm import D20


@dataclass(slots=True, kw_only=True)
class Observer(Form):
    skill: Annotated[Whole, about("Listen or Spot")]
    searching: Annotated[
        bool, about("It is searching the very place where the hider is (a stand-in rule)")
    ] = False


@dataclass(slots=True, kw_only=True)
class Hider(Form):
    skill: Annotated[Whole | None, about("Sneak or Hide")] = None
    total: Annotated[Whole | None, about("A check rolled earlier, which stands in place of a new one")] = None
    shots: Annotated[Count, about("Shots loosed from hiding (a stand-in rule)")] = 0
    exposed: Annotated[bool, about("It has nothing to hide behind (a stand-in rule)")] = False
    camouflaged: Annotated[bool, about("An elyrial's colors, which add to a new Hide check")] = False

    def check(self) -> None:
        if self.skill is None and self.total is None:
            raise BadInput("needs a skill, or the total of a check rolled earlier")


@dataclass(slots=True, kw_only=True)
class Notice(Form):
    observer: Observer
    hider: Hider
    distance: Annotated[Count, about("In feet. It counts only past close range (a stand-in rule)")] = 0
    rain: Annotated[bool, about("It helps the hider")] = False
    light: Annotated[Word[Light], about("Poor light helps the hider. Leave it out for Listen")] = "day"
    modifiers: Annotated[Many[Modifier], about("Your own, added to the observer's check")] = ()


class Checks(NamedTuple):
    outcome: str
    observer: int
    hider: int


class Contest(NamedTuple):
    observer: Pool
    hider: Pool
    lead: int

    def roll(self, dice: Dice) -> Checks:
        observer, hider = dice.opposed(self.observer, self.hider, answer="the hider's check")
        return Checks("noticed" if observer > hider + self.lead else "unnoticed", observer, hider)


def judge(notice: Notice, numbers: Numbers, working: Working) -> Contest:
    observer, hider = _observer(notice, working), _hider(notice.hider, working)
    lead = _weather(notice, working)
    if hider.terms:
        text = (
            "{} against {}, to win by {}: {chance} to notice" if lead else "{} against {}: {chance} to notice"
        )
        working.verdict(text, observer, hider, lead + 1, success=("noticed",))
    else:
        needs = max(hider.constant + lead + 1 - observer.constant, 1)
        working.verdict("needs {} or more on a d20: {chance} to notice", needs, success=("noticed",))
    working.note("On a tie, the hider stays hidden", mark="reading")
    return Contest(observer, hider, lead)


def _observer(notice: Notice, working: Working) -> Pool:
    hider, distance, total = notice.hider, notice.distance, "observer_bonus"
    working.step(total, working.fact("observer.skill"), "Listen or Spot")
    close, feet = working.read("noticing", "close"), working.read("noticing", "feet_per_point")
    if distance > close.value and (far := distance // feet.value):
        working.step(total, feet.gives(-far), "{} ft away", distance, close)
    if notice.observer.searching:
        radius = working.read("noticing", "search_radius")
        working.step(total, working.read("noticing", "close_search"), "A search within {} ft", radius)
    if hider.shots:
        each = working.read("noticing", "per_shot")
        working.step(total, each.times(hider.shots), "Shots from hiding: {}", hider.shots)
    if hider.exposed:
        working.step(total, working.read("noticing", "in_the_open"), "The hider is in the open")
    working.add_own(total, notice.modifiers)
    return D20.plus(working.facts[total])


def _hider(hider: Hider, working: Working) -> Pool:
    if hider.total is not None:
        working.step("hider_total", working.fact("hider.total"), "A check rolled earlier")
        return Pool((), hider.total)
    working.step("hider_bonus", working.fact("hider.skill"), "Sneak or Hide")
    if hider.camouflaged:
        working.step("hider_bonus", working.read("noticing", "camouflage"), "Camouflage")
    return D20.plus(working.facts["hider_bonus"])


def _weather(notice: Notice, working: Working) -> int:
    """The lead that it gives the hider. It is in neither total: the author's have no term for his rain."""
    if notice.rain:
        working.step("hider_lead", working.read("weather", "rain"), "Rain gives the hider a lead")
    if notice.light != "day":
        light = "Darkness" if notice.light == "dark" else "Dim light"
        working.step("hider_lead", working.read("weather", notice.light), "{} gives the hider a lead", light)
    return int(working.facts.get("hider_lead", 0))


NOTICE = Rule(
    "eclipse.notice", "Listen against Sneak, or Spot against Hide", Notice, judge, ("noticed", "unnoticed")
)
