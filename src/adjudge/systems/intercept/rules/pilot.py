"""The Pilot task, which gives a ship its steps of turn and its initiative."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from adjudge.kit import Bands, Count, Dice, Form, Many, Modifier, Pool, Rule, Whole, Working, about
from adjudge.systems.intercept.numbers import GRADES, Damage, Grade, Numbers
from adjudge.systems.intercept.rules import terms


@dataclass(slots=True)
class Docking(Form):
    both_drifted: Annotated[bool, about("Neither ship thrusted this turn")] = False
    vectors_match: bool = False


@dataclass(slots=True)
class Piloting(Form):
    size: Annotated[Count, about("The ship's Size, which the roll must reach")]
    skill: Annotated[Whole, about("The pilot's skill")] = 0
    damage: Damage = field(default_factory=dict)
    docking: Annotated[Docking | None, about("Given when the task is to dock")] = None
    modifiers: Many[Modifier] = ()


class Handling(NamedTuple):
    outcome: Grade
    margin: int


class Task(NamedTuple):
    pool: Pool
    needs: int
    margins: Bands[Grade]

    @property
    def fair(self) -> int:
        """The least roll for a fair result."""
        return self.needs + self.margins.floors[self.margins.names.index("fair")]

    def roll(self, dice: Dice) -> Handling:
        margin = dice.total(self.pool) - self.needs
        return Handling(self.margins.of(margin), margin)


def remark_margins(numbers: Numbers, working: Working) -> None:
    text = "Margin {3:+} is fair, {4:+} good, {5:+} very good"
    working.remark(text, "margins.fair+margins.good+margins.very-good", *numbers.margins.floors)


def judge(piloting: Piloting, numbers: Numbers, working: Working) -> Task:
    table = numbers.pilot_task
    working.add("modifier", piloting.skill, "The pilot's skill", "yours")
    terms.add_damage(working, "modifier", "hurt_piloting", numbers.hurt_piloting, piloting.damage)
    if piloting.docking and piloting.docking.both_drifted:
        working.add("modifier", table.both_drifted, "Both ships drifted", "pilot_task.both_drifted")
    if piloting.docking and piloting.docking.vectors_match:
        working.add("modifier", table.vectors_match, "Their vectors match", "pilot_task.vectors_match")
    terms.add_own(working, "modifier", numbers, "pilot", piloting.modifiers)
    working.remark("{} + the modifier, against Size {}", "pilot_task.dice", table.dice, piloting.size)
    remark_margins(numbers, working)
    task = Task(table.dice, piloting.size - working.facts["modifier"], numbers.margins)
    working.facts["needs"] = task.fair
    working.verdict("needs {} or more: {chance} for fair or better", task.fair, success=GRADES[:3])
    return task


PILOT = Rule(
    "intercept.pilot", "The Pilot task, for turning, initiative and docking", Piloting, judge, GRADES
)
