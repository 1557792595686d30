"""Whatever else a referee throws at a ship: its damage, and the save against it. Both are stand-in rules."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from adjudge.kit import Count, Dice, Form, Many, Modifier, Rule, Whole, Working, about
from adjudge.systems.intercept.numbers import LEVELS, LOCATIONS, Damage, Location, Numbers
from adjudge.systems.intercept.rules import damage, pilot
from adjudge.systems.intercept.rules.crash import Wreckage
from adjudge.systems.intercept.rules.damage import RANK, Collision, Locator


@dataclass(slots=True)
class Hazard(Form):
    modifier: Annotated[Whole, about("Added to the damage roll")]
    damage: Damage = field(default_factory=dict)


class Strike(NamedTuple):
    modifier: int
    locator: Locator
    to_hull: frozenset[Location]
    collision: Collision

    def roll(self, dice: Dice) -> Wreckage:
        if self.modifier < self.collision.at:
            return Wreckage("none", "none", "none", "none")
        dice.purpose("location")
        location = self.locator.roll(dice)
        dice.purpose("damage", "further damage to the Hull")
        hit = self.collision.hit(dice, self.modifier, location in self.to_hull)
        return Wreckage(hit.worst, location, *hit)


def judge_hazard(hazard: Hazard, numbers: Numbers, working: Working) -> Strike:
    working.step("modifier", working.fact("modifier"), "The hazard")
    pool = working.read("location_dice", "side")
    working.note("As in a collision side on: location by {}", pool, working.read("locations"), mark="house")
    modifier = working.facts["modifier"]
    text = "rolls damage at {:+}: {chance} for severe damage or worse"
    working.verdict(text, modifier, success=LEVELS[RANK["severe"] :])
    return Strike(
        modifier,
        damage.locator(numbers, pool.value),
        damage.passed_to_hull(hazard.damage),
        damage.collision(numbers, working),
    )


@dataclass(slots=True)
class Evasion(Form):
    size: Annotated[Count, about("The ship's Size, which the roll must reach")]
    skill: Annotated[Whole, about("The pilot's skill")] = 0
    damage: Damage = field(default_factory=dict)
    under_way: Annotated[bool, about("It is no station or hulk, and has not landed")] = True
    modifiers: Many[Modifier] = ()


class Escape(NamedTuple):
    outcome: Literal["saved", "failed"]


class Swerve(NamedTuple):
    task: pilot.Task | None

    def roll(self, dice: Dice) -> Escape:
        saved = self.task is not None and self.task.roll(dice).outcome in pilot.PASSES
        return Escape("saved" if saved else "failed")


def judge_evasion(evasion: Evasion, numbers: Numbers, working: Working) -> Swerve:
    if not evasion.under_way:
        working.note("A station, a hulk or a ship on the ground makes no Pilot task", mark="house")
        working.verdict("cannot evade", success=("saved",))
        return Swerve(None)
    piloting = pilot.Piloting(evasion.size, evasion.skill, evasion.damage, modifiers=evasion.modifiers)
    task = pilot.judge(piloting, numbers, working)
    working.note("A Pilot task of fair or better evades", mark="house")
    working.verdict("needs {} or more: {chance} to evade", task.fair, success=("saved",))
    return Swerve(task)


HAZARD = Rule(
    "intercept.hazard",
    "Damage from any other cause, such as a mine",
    Hazard,
    judge_hazard,
    LEVELS,
    {"location": (*LOCATIONS, "none")},
)
EVADE = Rule("intercept.evade", "A ship's save against a hazard", Evasion, judge_evasion, ("saved", "failed"))
