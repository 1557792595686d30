"""The house check, for all that the author leaves to a skill roll: a d20 against a number in the tables."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from adjudge.kit import (
    BadInput,
    Certain,
    Cited,
    Count,
    Dice,
    Form,
    Many,
    Modifier,
    Plain,
    Rule,
    Word,
    Working,
    about,
)
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import Class, Crew, Skill

Task = Literal[
    "piloting", "storm", "lookout", "pull-out", "boarding", "firefighting", "ramming-speed", "emergency"
]


@dataclass(slots=True, kw_only=True)
class Check(Form):
    task: Word[Task]
    crew: Annotated[Word[Crew] | None, about("A skyship's; a monster has none")] = None
    reefed: Annotated[bool, about("In a storm: her sails are reefed or furled")] = False
    class_: Annotated[Word[Class] | None, about("To pull out: the monster's")] = None
    levels: Annotated[Count, about("To pull out: the depth of the dive")] = 0
    marines: Annotated[Count, about("To board: the attacker's")] = 0
    defenders: Annotated[Count, about("To board: the defender's marines")] = 0
    commander: Annotated[Word[Skill], about("To board: the attacker's")] = "average"
    enemy_commander: Annotated[Word[Skill], about("To board: the defender's")] = "average"
    modifiers: Annotated[Many[Modifier], about("The referee's own, added to the d20")] = ()

    def check(self) -> None:
        if self.task == "pull-out" and self.class_ is None:
            raise BadInput("is needed to pull out of a dive: A, B, C or D", "class")


class CheckRoll(NamedTuple):
    needs: int

    def roll(self, dice: Dice) -> Plain:
        return Plain("success" if dice.against(20, self.needs) >= self.needs else "failure")


def pulls_out_freely(class_: Class | None, numbers: Numbers) -> bool:
    return class_ == "A" and not numbers.classes["A"].pull_out


def judge(check: Check, numbers: Numbers, working: Working) -> CheckRoll | Certain:
    if check.task == "pull-out" and pulls_out_freely(check.class_, numbers):
        working.step("needs", working.read("classes", "A", "pull_out"), "Class A pulls out with no check")
        working.verdict("needs no check", success=("success",))
        return Certain("success")
    working.step("needs", working.read("checks", check.task.replace("-", "_")), "The task: {}", check.task)
    if check.crew and (pips := _pips(working, "crew", check.crew)):
        working.step("needs", pips.times(-1), "Crew is {}", check.crew, mark="house")
    if check.task == "storm" and check.reefed:
        working.step("needs", working.read("checks", "reefed").times(-1), "Sails reefed")
    if (
        check.task == "pull-out"
        and check.class_
        and (per := working.read("classes", check.class_, "pull_out"))
    ):
        penalty = per.gives(check.levels // per.value)
        working.step("needs", penalty, "Class {}, diving {} levels", check.class_, check.levels)
    if check.task == "boarding":
        _add_boarders(check, working)
    working.add_own("bonus", check.modifiers)
    needs = working.facts["needs"] - working.facts.get("bonus", 0)
    working.verdict("needs {} or more on a d20: {chance} to succeed", max(needs, 1), success=("success",))
    return CheckRoll(needs)


def _pips(working: Working, table: str, row: str) -> Cited:
    """A modifier to hit, as pips of the d20."""
    modifier, points = working.read(table, row), working.read("d20", "points")
    return Cited(modifier.value // points.value, *modifier.cites, *points.cites)


def _add_boarders(check: Check, working: Working) -> None:
    label = "Marines: {} against {}"
    working.step(
        "needs", check.defenders - check.marines, label, check.marines, check.defenders, mark="house"
    )
    if own := _pips(working, "commander", check.commander):
        working.step("needs", own.times(-1), "Commander is {}", check.commander, mark="house")
    if enemy := _pips(working, "commander", check.enemy_commander):
        working.step("needs", enemy, "Enemy's commander is {}", check.enemy_commander, mark="house")


CHECK = Rule("calidar.check", "A skill check, by our stand-in rule", Check, judge, ("success", "failure"))
