"""The house check, for all that the author leaves to a skill roll: a d20 against a number in the tables."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from adjudge.kit import Dice, Form, Modifier, Plain, Rule, Working
from adjudge.systems.calidar.battle.state import Craft
from adjudge.systems.calidar.numbers import Numbers

Task = Literal["piloting", "storm", "lookout", "pull_out", "boarding"]


@dataclass(slots=True)
class Check(Form):
    """`levels` is the depth of a dive, and `defenders` the marines on a ship that is boarded."""

    task: Task
    piece: Craft
    levels: int = 0
    defenders: int = 0
    modifiers: tuple[Modifier, ...] = ()


class CheckRoll(NamedTuple):
    needs: int

    def roll(self, dice: Dice) -> Plain:
        return Plain("success" if dice.against(20, self.needs) >= self.needs else "failure")


def judge(check: Check, numbers: Numbers, working: Working) -> CheckRoll:
    piece, table = check.piece, numbers.checks
    working.add("needs", getattr(table, check.task), "The task", "checks.{}", check.task)
    if piece.kind == "skyship" and (pips := numbers.crew[piece.crew] // numbers.d20.points):
        working.add("needs", -pips, "Crew is {}", "crew.{}+house", piece.crew)
    if check.task == "storm" and piece.reefed:
        working.add("needs", -table.reefed, "Sails reefed", "checks.reefed")
    if check.task == "pull_out" and (per := numbers.classes[piece.class_].pull_out):
        label = "Class {}, diving {} levels"
        working.add("needs", check.levels // per, label, "classes.{}.pull_out", piece.class_, check.levels)
    if check.task == "boarding":
        label = "Marines: {} against {}"
        working.add("needs", check.defenders - piece.marines, label, "house", piece.marines, check.defenders)
    working.add_own("bonus", check.modifiers)
    needs = working.facts["needs"] - working.facts.get("bonus", 0)
    working.verdict("needs {} or more on a d20: {chance} to succeed", max(needs, 1), success=("success",))
    return CheckRoll(needs)


CHECK = Rule("calidar.check", "A skill check in a battle", Check, judge, ("success", "failure"))
