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
from adjudge.systems.intercept.rules.pilot import Task, note_margins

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
    blocked: Annotated[bool, about("A planet lies between the two ships")] = False


class Burn(NamedTuple):
    """What a beam did.

    `damage` is the worst level rolled; then come the levels taken at the location and on the Hull.
    """

    outcome: str
    location: Location | Literal["none"] = "none"
    damage: Level = "none"
    location_damage: Level = "none"
    hull_damage: Level = "none"

    @property
    def severity(self) -> int:
        return RANK[self.damage]


class Shot(NamedTuple):
    """What is left to roll of a beam attack.

    `spots` holds, for each location, DAM less DAB and the shift in levels.
    """

    task: Task
    hits: tuple[tuple[Grade, Pool], ...]
    locator: Locator
    spots: tuple[tuple[int, int], ...]
    to_hull: frozenset[Location]
    levels: Bands[Level]

    def roll(self, dice: Dice) -> Burn:
        dice.purpose("to hit")
        pool = dict(self.hits).get(dice.part(_grade, self.task))
        if pool is None:
            return Burn("miss")
        dice.purpose("location")
        location = self.locator.roll(dice)
        modifier, shift = self.spots[LOCATIONS.index(location)]
        dice.purpose("damage")
        hit = dice.part(damage.strike, pool, modifier, self.levels, location in self.to_hull, shift)
        if hit.local == "destroyed":
            hit = hit._replace(hull="critical")
        return Burn("hit", location, hit.worst, *hit)


def _grade(dice: Dice, task: Task) -> Grade:
    return task.roll(dice).outcome


def _aim(attack: Attack, numbers: Numbers, working: Working) -> Task:
    attacker, total = attack.attacker, "modifier"
    terms.add_look_up(working, total, "beam_range", "Distance {}", attack.distance)
    terms.add_look_up(working, total, "target_size", "A target of Size {}", attack.target.size)
    if attacker.skill:
        working.step(total, working.fact("attacker.skill"), "The gunner's skill")
    if attacker.drifting:
        working.step(total, working.read("gunnery", "attacker_drifts"), "The attacker did not thrust")
    if attack.target.drifting:
        working.step(total, working.read("gunnery", "target_drifts"), "The target did not thrust")
    terms.add_damage(working, total, "hurt_gunnery", attacker.damage)
    terms.add_own(working, total, numbers, "beam", attack.modifiers)
    pool, needs = working.read("gunnery", "dice"), working.read("gunnery", "needs")
    working.note("{} + the modifier, against {}", pool, needs)
    note_margins(working)
    return Task(pool.value, needs.value - working.facts[total], numbers.margins)


def _spots(attack: Attack, working: Working) -> tuple[tuple[int, int], ...]:
    target, row = attack.target, attack.beam.type
    dam, pen = working.fact("beam.dam", "beams", row), working.fact("beam.pen", "beams", row)
    clean, poor = working.read("gunnery", "clean_pen"), working.read("gunnery", "poor_pen")
    soft = working.read("soft_spots")
    working.note(
        "Damage is DAM {} less DAB, plus dice",
        dam,
        working.read("beam_dice"),
        soft,
        working.read("locations"),
    )
    blunted = [each for each in LOCATIONS if pen.value - target.arm[each] < clean.value]
    if blunted:
        where = "anywhere" if len(blunted) == len(LOCATIONS) else "on " + ", ".join(blunted)
        working.note("PEN {} does less damage {}", pen, where, clean, poor)
    damage.note_levels(working)
    working.note("A location that is destroyed passes a critical hit on to the Hull", mark="reading")
    return tuple(
        [
            (dam.value - target.dab[each], soft.value[each] + poor.value * (each in blunted))
            for each in LOCATIONS
        ]
    )


def judge(attack: Attack, numbers: Numbers, working: Working) -> Shot:
    if attack.distance > (reach := attack.beam.range):
        working.refuse(
            "range", "The target is {} squares away, and the beam reaches {}.", attack.distance, reach
        )
    if attack.astern:
        working.refuse("astern", "A beam cannot attack along its ship's aft centreline.")
    if attack.blocked:
        working.refuse("planet", "A beam cannot attack through a planet.")
    task, spots = _aim(attack, numbers, working), _spots(attack, working)
    working.facts["needs"] = task.fair
    working.verdict("needs {} or more: {chance} to hit", task.fair, success=("hit",))
    return Shot(
        task,
        tuple(numbers.beam_dice.items()),
        damage.locator(numbers, numbers.location_dice["beam"]),
        spots,
        damage.passed_to_hull(attack.target.damage),
        numbers.damage_levels,
    )


BEAM = Rule(
    "intercept.beam",
    "One beam attack",
    Attack,
    judge,
    ("hit", "miss"),
    {"location": (*LOCATIONS, "none"), "damage": LEVELS},
    stakes={"severe damage or worse": ("damage", LEVELS[damage.RANK["severe"] :])},
)
