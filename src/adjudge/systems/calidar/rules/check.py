"""The house check, for all that the author leaves to a skill roll: a d20 against a number in the tables."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from adjudge.kit import BadInput, Count, Dice, Form, Many, Modifier, Plain, Rule, Word, Working, about
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import Class, Crew

Task = Literal["piloting", "storm", "lookout", "pull-out", "boarding"]


@dataclass(slots=True, kw_only=True)
class Check(Form):
    task: Word[Task]
    crew: Annotated[Word[Crew] | None, about("A skyship's; a monster has none")] = None
    reefed: Annotated[bool, about("In a storm: her sails are reefed")] = False
    class_: Annotated[Word[Class] | None, about("To pull out: the monster's")] = None
    levels: Annotated[Count, about("To pull out: the depth of the dive")] = 0
    marines: Annotated[Count, about("To board: the attacker's")] = 0
    defenders: Annotated[Count, about("To board: the defender's marines")] = 0
    modifiers: Annotated[Many[Modifier], about("The referee's own, added to the d20")] = ()

    def check(self) -> None:
        if self.task == "pull-out" and self.class_ is None:
            raise BadInput("is needed to pull out of a dive: A, B, C or D", "class")


class CheckRoll(NamedTuple):
    needs: int

    def roll(self, dice: Dice) -> Plain:
        return Plain("success" if dice.against(20, self.needs) >= self.needs else "failure")


def judge(check: Check, numbers: Numbers, working: Working) -> CheckRoll:
    table, task = numbers.checks, check.task.replace("-", "_")
    working.add("needs", getattr(table, task), "The task: {1}", "checks.{}", task, check.task)
    if check.crew and (pips := numbers.crew[check.crew] // numbers.d20.points):
        working.add("needs", -pips, "Crew is {}", "crew.{}+house", check.crew)
    if check.task == "storm" and check.reefed:
        working.add("needs", -table.reefed, "Sails reefed", "checks.reefed")
    if check.task == "pull-out" and check.class_ and (per := numbers.classes[check.class_].pull_out):
        label = "Class {}, diving {} levels"
        working.add("needs", check.levels // per, label, "classes.{}.pull_out", check.class_, check.levels)
    if check.task == "boarding":
        label = "Marines: {} against {}"
        working.add("needs", check.defenders - check.marines, label, "house", check.marines, check.defenders)
    working.add_own("bonus", check.modifiers)
    needs = working.facts["needs"] - working.facts.get("bonus", 0)
    working.verdict("needs {} or more on a d20: {chance} to succeed", max(needs, 1), success=("success",))
    return CheckRoll(needs)


CHECK = Rule("calidar.check", "A skill check, by our house rule", Check, judge, ("success", "failure"))
