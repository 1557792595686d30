"""An unknown commander's skill."""

from dataclasses import dataclass
from typing import NamedTuple, get_args

from adjudge.kit import Bands, Dice, Form, Plain, Pool, Rule, Working, notation
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import Skill


@dataclass(slots=True)
class Stranger(Form):
    """The situation of an unknown commander, which has no facts."""


class SkillRoll(NamedTuple):
    pool: Pool
    skills: Bands[Skill]

    def roll(self, dice: Dice) -> Plain:
        return Plain(self.skills.of(dice.total(self.pool)))


def judge(stranger: Stranger, numbers: Numbers, working: Working) -> SkillRoll:
    skills = numbers.commander_roll
    for skill in skills.names:
        working.note("From {}: {}", working.read("commander_roll", skill), skill)
    working.verdict("roll 2d10: {chance} to be good or excellent", success=("good", "excellent"))
    return SkillRoll(notation("2d10"), skills)


COMMANDER = Rule("calidar.commander", "An unknown commander's skill", Stranger, judge, get_args(Skill))
