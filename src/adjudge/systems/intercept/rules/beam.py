"""A beam attack: a roll to hit, then the location and its damage."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from adjudge.kit import Bands, Count, Dice, Form, Many, Modifier, Pool, Rule, Whole, Working, about
from adjudge.systems.intercept.numbers import (
    LEVELS,
    LOCATIONS,
    Armor,
    Bulk,
    Damage,
    Grade,
    Level,
    Location,
    Numbers,
    Weapon,
    nothing_anywhere,
)
from adjudge.systems.intercept.rules import damage, terms
from adjudge.systems.intercept.rules.damage import RANK, Locator
from adjudge.systems.intercept.rules.pilot import Task, remark_margins

Drifting = Annotated[bool, about("It did not thrust this turn")]


@dataclass(slots=True)
class Attacker(Form):
    skill: Annotated[Whole, about("The gunner's skill")] = 0
    drifting: Drifting = False
    damage: Damage = field(default_factory=dict)


@dataclass(slots=True)
class Target(Form):
    size: Count
    drifting: Drifting = False
    arm: Armor = field(default_factory=nothing_anywhere)
    dab: Bulk = field(default_factory=nothing_anywhere)
    damage: Damage = field(default_factory=dict)


@dataclass(slots=True)
class Attack(Form):
    beam: Weapon
    distance: Annotated[Count, about("In squares")]
    target: Target
    attacker: Attacker = field(default_factory=Attacker)
    astern: Annotated[bool, about("The target is on the attacker's aft centreline")] = False
    modifiers: Many[Modifier] = ()


class Burn(NamedTuple):
    """`damage` is the worst level rolled; then come the levels taken at the location and on the Hull."""

    outcome: str
    location: Location | Literal["none"] = "none"
    damage: Level = "none"
    location_damage: Level = "none"
    hull_damage: Level = "none"

    @property
    def severity(self) -> int:
        return RANK[self.damage]


class Shot(NamedTuple):
    """`spots` holds, for each location, DAM less DAB and the shift in levels."""

    task: Task
    hits: tuple[tuple[Grade, Pool], ...]
    locator: Locator
    spots: tuple[tuple[int, int], ...]
    to_hull: frozenset[Location]
    levels: Bands[Level]

    def roll(self, dice: Dice) -> Burn:
        pool = dict(self.hits).get(dice.part(_grade, self.task))
        if pool is None:
            return Burn("miss")
        location = self.locator.roll(dice)
        modifier, shift = self.spots[LOCATIONS.index(location)]
        hit = dice.part(damage.strike, pool, modifier, self.levels, location in self.to_hull, shift)
        return Burn("hit", location, hit.worst, *hit)


def _grade(dice: Dice, task: Task) -> Grade:
    return task.roll(dice).outcome


def _aim(attack: Attack, numbers: Numbers, working: Working) -> None:
    table, attacker, total = numbers.gunnery, attack.attacker, "modifier"
    terms.add_look_up(working, total, numbers, "beam_range", "Distance {}", attack.distance)
    terms.add_look_up(working, total, numbers, "target_size", "A target of Size {}", attack.target.size)
    if attacker.skill:
        working.add(total, attacker.skill, "The gunner's skill", "yours")
    if attacker.drifting:
        working.add(total, table.attacker_drifts, "The attacker did not thrust", "gunnery.attacker_drifts")
    if attack.target.drifting:
        working.add(total, table.target_drifts, "The target did not thrust", "gunnery.target_drifts")
    terms.add_damage(working, total, "hurt_gunnery", numbers.hurt_gunnery, attacker.damage)
    terms.add_own(working, total, numbers, "beam", attack.modifiers)
    working.remark("{} + the modifier, against {}", "gunnery.dice+gunnery.needs", table.dice, table.needs)
    remark_margins(numbers, working)


def judge(attack: Attack, numbers: Numbers, working: Working) -> Shot:
    beam, target, table = attack.beam, attack.target, numbers.gunnery
    if attack.distance > beam.range:
        working.refuse(
            "range", "The target is {} squares away, and the beam reaches {}.", attack.distance, beam.range
        )
    if attack.astern:
        working.refuse("astern", "A beam cannot attack along its ship's aft centreline.")
    _aim(attack, numbers, working)
    blunted = [each for each in LOCATIONS if beam.pen - target.arm[each] < table.clean_pen]
    working.remark("Damage is DAM {} less DAB, plus dice", "beam_dice+soft_spots+locations", beam.dam)
    if blunted:
        where = "anywhere" if len(blunted) == len(LOCATIONS) else "on " + ", ".join(blunted)
        working.remark("PEN {} does less damage {}", "gunnery.clean_pen+gunnery.poor_pen", beam.pen, where)
    damage.remark_levels(numbers, working)
    task = Task(table.dice, table.needs - working.facts["modifier"], numbers.margins)
    working.facts["needs"] = task.fair
    working.verdict("needs {} or more: {chance} to hit", task.fair, success=("hit",))
    return Shot(
        task,
        tuple(numbers.beam_dice.items()),
        damage.locator(numbers, numbers.location_dice["beam"]),
        tuple(
            [
                (beam.dam - target.dab[each], numbers.soft_spots[each] + table.poor_pen * (each in blunted))
                for each in LOCATIONS
            ]
        ),
        damage.passed_to_hull(target.damage),
        numbers.damage_levels,
    )


BEAM = Rule(
    "intercept.beam",
    "One beam attack",
    Attack,
    judge,
    ("hit", "miss"),
    {"location": (*LOCATIONS, "none"), "damage": LEVELS},
)
