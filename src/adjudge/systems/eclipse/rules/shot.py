"""One shot: a single accuracy roll decides both whether it hits and how hard."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import hypot, isqrt
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_args

from adjudge.kit import (
    BadInput,
    Bands,
    Cited,
    Count,
    Dice,
    Form,
    Many,
    Modifier,
    Number,
    Pool,
    Rule,
    Whole,
    Word,
    Working,
    about,
    between,
    named,
    spoken,
)
from adjudge.systems.eclipse.numbers import Ability, Armor, Hit, Movement, Numbers, Part, Size, Weapon
from adjudge.systems.eclipse.rules.harm import (
    D20,
    OUTCOMES,
    WOUNDS,
    Opponents,
    Toughness,
    WoundPoints,
    explain_margins,
    hamper,
)

Variant = Annotated[
    Word[Literal["single", "split"]], about("Under split, crossbows and firearms ignore agility and power")
]
SIZES: tuple[Size, ...] = get_args(Size)
MOVEMENTS = {movement: spoken(movement) for movement in get_args(Movement)}
MEAN_D20 = 10.5


@dataclass(slots=True, kw_only=True)
class Shooter(Form):
    accuracy: Annotated[Whole | None, about("The sheet's total, weapon included; or give its parts")] = None
    agility: Annotated[Whole | None, about("Agility modifier")] = None
    power: Annotated[Whole | None, about("Power modifier")] = None
    sniper: Annotated[Whole | None, about("Sniper skill, which counts only with Marksman")] = None
    abilities: Many[Word[Ability]] = ()
    aimed_rounds: Annotated[Count, about("Rounds spent aiming, which count only with Patient Sniper")] = 0
    size: Word[Size] = "medium"
    cover: Annotated[bool, about("Shooting from cover")] = False
    wounds: WoundPoints = 0
    loaded: Annotated[bool, about("The arrow is nocked, or the weapon loaded")] = True
    engaged: Annotated[bool, about("An enemy is within reach, which stops a shot (a stand-in rule)")] = False

    def check(self) -> None:
        if self.accuracy is not None and (self.agility, self.power, self.sniper) != (None, None, None):
            raise BadInput("give either this total or its parts (agility, power, sniper)", "accuracy")


@dataclass(slots=True, kw_only=True)
class Target(Form):
    toughness: Toughness
    part: Annotated[Word[Part] | None, about("The part that the shooter names, if any")] = None
    armor: Annotated[Armor | None, about("By part. That of the part named sets Toughness")] = None
    movement: Annotated[Word[Movement], about("As the shooter sees it")] = "still"
    size: Word[Size] = "medium"
    cover: Annotated[bool, about("The target is in cover")] = False
    dodge: Annotated[Whole | None, about("Its dodge bonus, given only when it dodges")] = None
    aware: Annotated[bool, about("It knows that it is under attack")] = True
    sees_shooter: bool = True
    wounds: WoundPoints = 0
    opponents: Opponents = 1


@dataclass(slots=True, kw_only=True)
class Shot(Form):
    shooter: Shooter = field(default_factory=Shooter)
    weapon: Annotated[Weapon, named("weapons")]
    target: Target
    distance: Annotated[Number, between(0, 1_000_000), about("Along the ground, in feet")] = 0
    height: Annotated[Number, about("How far one is above the other, in feet")] = 0
    blocked: Annotated[bool, about("A wall or a wood is in the way (a stand-in rule)")] = False
    variant: Variant = "single"
    modifiers: Annotated[Many[Modifier], about("Your own, added to accuracy")] = ()
    stake: ClassVar[str] = "to wound"

    @property
    def unaided(self) -> bool:
        """Whether the weapon does the work, with no help from agility or power."""
        return self.variant == "split" and self.weapon.mechanical

    def check(self) -> None:
        if self.unaided and self.shooter.accuracy is not None:
            message = "the split variant needs its parts (agility, power, sniper) in place of this total"
            raise BadInput(message, "shooter", "accuracy")


class ShotToAnswer(Shot):
    """A shot as its target is shown it, worded so that its percentage is not taken for that of a
    good dodge.
    """

    __slots__ = ()
    stake = "that the shot wounds"


class Impact(NamedTuple):
    outcome: str
    accuracy: int
    power: int
    margin: int


class Loose(NamedTuple):
    accuracy: Pool
    against: Pool
    toughness: int
    margins: Bands[Hit]
    worst: Hit
    purposes: tuple[str, ...]

    def roll(self, dice: Dice) -> Impact:
        dice.purpose(*self.purposes)
        accuracy, against = dice.opposed(self.accuracy, self.against, answer="the dodge")
        power = accuracy - against
        margin = power - self.toughness
        outcome = self.margins.of(margin) if power > 0 else "miss"
        if self.worst != "fatal":
            outcome = min(outcome, self.worst, key=OUTCOMES.index)
        return Impact(outcome, accuracy, power, margin)


@lru_cache(16_384)
def increment_of(distance: float, height: float, increment: float) -> int:
    """The range increment that the straight line ends in. No root is taken, so its edges are exact."""
    squares = -(-(_exact(distance) ** 2 + _exact(height) ** 2) // _exact(increment) ** 2)
    return isqrt(max(squares - 1, 0)) + 1


def _exact(feet: float) -> int | Fraction:
    """A length as it was typed: 0.1 is a tenth, not the float nearest to it."""
    return Fraction(str(feet)) if feet % 1 else int(feet)


def judge(shot: Shot, numbers: Numbers, working: Working) -> Loose:
    increment = working.facts["increment"] = increment_of(shot.distance, shot.height, shot.weapon.increment)
    _refuse(shot, increment, numbers, working)
    accuracy, purposes = _accuracy(shot, increment, working)
    _target_number(shot, increment, numbers, working)
    against = _dodge(shot.target, working) or Pool((), working.facts["target_number"])
    toughness = _toughness(shot.target, working)
    explain_margins(toughness, working)
    worst = _worst_wound(shot.target.part, working)
    if len(accuracy.terms) > 1 or against.terms:
        working.verdict("{} against {}: {chance} {}", accuracy, against, shot.stake, success=WOUNDS)
    else:
        least_power = max(toughness.value + numbers.margins.floors[1], 1)
        needs = _needs(least_power + against.constant - accuracy.constant)
        working.verdict("{}: {chance} {}", needs, shot.stake, success=WOUNDS)
    return Loose(accuracy, against, toughness.value, numbers.margins, worst, purposes)


def _needs(face: int) -> str:
    return (
        "even a 20 falls short" if face > 20 else f"needs {face} or more" if face > 1 else "any roll will do"
    )


def _refuse(shot: Shot, increment: int, numbers: Numbers, working: Working) -> None:
    most = numbers.increments.most
    if increment > most:
        message = "The target is {} range increments away, and no shot carries past {} ({:,.0f} ft)."
        working.refuse("range", message, increment, most, most * shot.weapon.increment)
    if shot.blocked:
        working.refuse("sight", "A wall or a wood is in the way.")
        working.note("Walls and woods block sight", mark="house")
    if not shot.shooter.loaded:
        working.refuse("unloaded", "The weapon is not ready: nock or reload first.")
    if shot.shooter.engaged:
        working.refuse("engaged", "An enemy is within reach: strike, or move away first.")


def _accuracy(shot: Shot, increment: int, working: Working) -> tuple[Pool, tuple[str, ...]]:
    """The shooter's dice, and what each handful of them is for."""
    shooter, total = shot.shooter, "accuracy_bonus"
    if shooter.accuracy is None:
        _accuracy_parts(shot, working)
    else:
        working.step(total, working.fact("shooter.accuracy"), "Accuracy, weapon included")
    if rounds := shooter.aimed_rounds:
        if "patient-sniper" in shooter.abilities:
            _add_aim(rounds, working)
        else:
            working.note("Aiming adds nothing without Patient Sniper", mark="reading")
    if increment == 1 and "point-blank-shot" in shooter.abilities:
        working.step(total, working.read("shooting", "point_blank_shot"), "Point Blank Shot")
    hamper(total, shooter.wounds, 1, working)
    working.add_own(total, shot.modifiers)
    accuracy, purposes = D20.plus(working.facts[total]), ["the attack"]
    if shooter.cover:
        dice = working.read("shooting", "from_cover")
        working.note("Shooting from cover takes off {}", dice)
        accuracy = accuracy.minus(dice.value)
        purposes += ["the penalty for shooting from cover"] * len(dice.value.terms)
    if shot.target.cover:
        dice = working.read("shooting", "into_cover")
        working.note("The target's cover takes off {}", dice)
        accuracy = accuracy.minus(dice.value)
        purposes += ["the penalty for the target's cover"] * len(dice.value.terms)
    return accuracy, tuple(purposes)


def _add_aim(rounds: int, working: Working) -> None:
    each, most = working.read("shooting", "patient_sniper"), working.read("turns", "longest_aim")
    if rounds > most.value:
        label = "Patient Sniper, {} rounds, of which {} count"
        working.step("accuracy_bonus", each.times(most.value), label, rounds, most)
    else:
        label = "Patient Sniper, {} rounds" if rounds > 1 else "Patient Sniper, {} round"
        working.step("accuracy_bonus", each.times(rounds), label, rounds)


def _accuracy_parts(shot: Shot, working: Working) -> None:
    shooter, total = shot.shooter, "accuracy_bonus"
    if shot.unaided:
        working.note("Split variant: no agility or power", mark="published")
    else:
        working.step(total, 0 if shooter.agility is None else working.fact("shooter.agility"), "Agility")
        working.step(total, 0 if shooter.power is None else working.fact("shooter.power"), "Power")
    working.step(total, working.fact("weapon.accuracy", "weapons", shot.weapon.type), "Weapon accuracy")
    if shooter.sniper and "marksman" in shooter.abilities:
        working.step(total, working.fact("shooter.sniper"), "Sniper skill, with Marksman")
    elif shooter.sniper:
        working.note("Sniper skill adds nothing without Marksman", mark="published")


def _target_number(shot: Shot, increment: int, numbers: Numbers, working: Working) -> None:
    movement, rows, total = shot.target.movement, numbers.target_numbers, "target_number"
    feet, each = (
        hypot(shot.distance, shot.height),
        working.fact("weapon.increment", "weapons", shot.weapon.type),
    )
    working.note("Range {:,.0f} ft is in increment {} ({:g} ft each)", feet, increment, each, mark="reading")
    row = max([row for row, cells in rows.items() if row <= increment and movement in cells])
    number = working.read("target_numbers", row, movement)
    working.step(total, number, "Target {}, increment {}", MOVEMENTS[movement], row)
    if further := increment - row:
        label = "{} further increments" if further > 1 else "{} further increment"
        working.step(total, working.read("increments", "step").times(further), label, further)
    if shot.shooter.size != shot.target.size:
        smaller = SIZES.index(shot.shooter.size) - SIZES.index(shot.target.size)
        label, sizes = "A {} target for a {} shooter", (shot.target.size, shot.shooter.size)
        working.step(total, working.read("shooting", "per_size").times(smaller), label, *sizes)


def _dodge(target: Target, working: Working) -> Pool | None:
    """What the target rolls in place of its target number, if it dodges and may."""
    if target.dodge is None:
        return None
    if not (target.aware and target.sees_shooter):
        why = "cannot see the shooter" if target.aware else "is unaware"
        working.note("No dodge: the target {}", why, mark="published")
        return None
    working.step("dodge_bonus", working.fact("target.dodge"), "Dodge")
    hamper("dodge_bonus", target.wounds, target.opponents, working)
    bonus, given_up = working.facts["dodge_bonus"], working.facts["target_number"]
    working.note("The dodge, d20{:+}, replaces the target number", bonus, mark="reading")
    if MEAN_D20 + bonus < given_up:
        working.note("Dodging averages {}, worse than taking {}", MEAN_D20 + bonus, given_up, mark="reading")
    return D20.plus(bonus)


def _toughness(target: Target, working: Working) -> Cited:
    if not (target.part and target.armor) or getattr(target.armor, target.part) is None:
        return working.fact("target.toughness")
    armor = working.fact(f"target.armor.{target.part}")
    working.note("The armor on the {} is worth {}", target.part, armor)
    return working.read("shooting", "bare_toughness").plus(armor)


def _worst_wound(part: Part | None, working: Working) -> Hit:
    if part is None:
        return "fatal"
    worst = working.read("worst_wounds", part)
    working.note("At worst, a hit on the {} is {}", part, worst)
    return worst.value  # type: ignore[no-any-return]


def restate(shot: Shot, numbers: Numbers, varied: Collection[str]) -> tuple[dict[str, Any], str] | None:
    """Accuracy is given as a total or as its parts, and the varied one takes the place of the other."""
    total, parts = "shooter.accuracy", ("shooter.agility", "shooter.power", "shooter.sniper")
    if shot.shooter.accuracy is not None and set(parts) & set(varied):
        return {total: None}, "The total accuracy is left out, and its parts count as 0 unless varied."
    if shot.shooter.accuracy is None and total in varied:
        return dict.fromkeys(parts), "The total accuracy takes the place of its parts."
    return None


SHOT = Rule(
    "eclipse.shot",
    "One shot or throw",
    Shot,
    judge,
    OUTCOMES,
    {"power": ()},
    totals=("dodge_bonus",),
    restate=restate,
)
