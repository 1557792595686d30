"""One shot: a single accuracy roll decides both whether it hits and how hard."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import isqrt
from typing import Annotated, Literal, NamedTuple, get_args

from adjudge.kit import (
    BadInput,
    Bands,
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
from adjudge.systems.eclipse.numbers import Ability, Hit, Movement, Numbers, Size, Weapon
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
    engaged: Annotated[bool, about("An enemy is within reach, which stops a shot (a house rule)")] = False

    def check(self) -> None:
        if self.accuracy is not None and (self.agility, self.power, self.sniper) != (None, None, None):
            raise BadInput("give either this total or its parts (agility, power, sniper)", "accuracy")


@dataclass(slots=True, kw_only=True)
class Target(Form):
    toughness: Toughness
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
    variant: Variant = "single"
    modifiers: Annotated[Many[Modifier], about("Your own, added to accuracy")] = ()

    @property
    def unaided(self) -> bool:
        """Whether the weapon does the work, with no help from agility or power."""
        return self.variant == "split" and self.weapon.mechanical

    def check(self) -> None:
        if self.unaided and self.shooter.accuracy is not None:
            message = "the split variant needs its parts (agility, power, sniper) in place of this total"
            raise BadInput(message, "shooter", "accuracy")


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

    def roll(self, dice: Dice) -> Impact:
        accuracy, against = dice.opposed(self.accuracy, self.against)
        power = accuracy - against
        margin = power - self.toughness
        return Impact(self.margins.of(margin) if power > 0 else "miss", accuracy, power, margin)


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
    accuracy = _accuracy(shot, increment, numbers, working)
    _target_number(shot, increment, numbers, working)
    against = _dodge(shot.target, numbers, working) or Pool((), working.facts["target_number"])
    explain_margins(shot.target.toughness, numbers, working)
    if len(accuracy.terms) > 1 or against.terms:
        working.verdict("{} against {}: {chance} to wound", accuracy, against, success=WOUNDS)
    else:
        least_power = max(shot.target.toughness + numbers.margins.floors[1], 1)
        needs = _needs(least_power + against.constant - accuracy.constant)
        working.verdict("{}: {chance} to wound", needs, success=WOUNDS)
    return Loose(accuracy, against, shot.target.toughness, numbers.margins)


def _needs(face: int) -> str:
    return (
        "even a 20 falls short" if face > 20 else f"needs {face} or more" if face > 1 else "any roll will do"
    )


def _refuse(shot: Shot, increment: int, numbers: Numbers, working: Working) -> None:
    most = numbers.increments.most
    if increment > most:
        message = "The target is {} range increments away, and no shot carries past {} ({:,.0f} ft)."
        working.refuse("range", message, increment, most, most * shot.weapon.increment)
    if not shot.shooter.loaded:
        working.refuse("unloaded", "The weapon is not ready: nock or reload first.")
    if shot.shooter.engaged:
        working.refuse("engaged", "An enemy is within reach: strike, or move away first.")


def _accuracy(shot: Shot, increment: int, numbers: Numbers, working: Working) -> Pool:
    shooter, table, total = shot.shooter, numbers.shooting, "accuracy_bonus"
    if shooter.accuracy is None:
        _accuracy_parts(shot, numbers, working)
    else:
        working.add(total, shooter.accuracy, "Accuracy, weapon included", "yours")
    if rounds := shooter.aimed_rounds:
        if "patient-sniper" in shooter.abilities:
            label = "Patient Sniper, {} rounds" if rounds > 1 else "Patient Sniper, {} round"
            working.add(total, table.patient_sniper * rounds, label, "shooting.patient_sniper", rounds)
        else:
            working.remark("Aiming adds nothing without Patient Sniper", "reading")
    if increment == 1 and "point-blank-shot" in shooter.abilities:
        working.add(total, table.point_blank_shot, "Point Blank Shot", "shooting.point_blank_shot")
    hamper(total, shooter.wounds, 1, numbers, working)
    working.add_own(total, shot.modifiers)
    accuracy = D20.plus(working.facts[total])
    if shooter.cover:
        working.remark("Shooting from cover takes off {}", "shooting.from_cover", table.from_cover)
        accuracy = accuracy.minus(table.from_cover)
    if shot.target.cover:
        working.remark("The target's cover takes off {}", "shooting.into_cover", table.into_cover)
        accuracy = accuracy.minus(table.into_cover)
    return accuracy


def _accuracy_parts(shot: Shot, numbers: Numbers, working: Working) -> None:
    shooter, weapon, total = shot.shooter, shot.weapon, "accuracy_bonus"
    if shot.unaided:
        working.remark("Split variant: no agility or power", "published")
    else:
        working.add(total, shooter.agility or 0, "Agility", "yours")
        working.add(total, shooter.power or 0, "Power", "yours")
    working.add(total, weapon.accuracy, "Weapon accuracy", _cite(weapon, "accuracy", numbers), weapon.type)
    if shooter.sniper and "marksman" in shooter.abilities:
        working.add(total, shooter.sniper, "Sniper skill, with Marksman", "yours")
    elif shooter.sniper:
        working.remark("Sniper skill adds nothing without Marksman", "published")


def _cite(weapon: Weapon, figure: str, numbers: Numbers) -> str:
    listed = numbers.weapons.get(weapon.type or "")
    return f"weapons.{{0}}.{figure}" if getattr(listed, figure, None) == getattr(weapon, figure) else "yours"


def _target_number(shot: Shot, increment: int, numbers: Numbers, working: Working) -> None:
    weapon, movement, rows, total = shot.weapon, shot.target.movement, numbers.target_numbers, "target_number"
    working.remark(
        "Range {1:,.0f} ft is in increment {2} ({3:g} ft each)",
        "reading+" + _cite(weapon, "increment", numbers),
        weapon.type,
        (shot.distance**2 + shot.height**2) ** 0.5,
        increment,
        weapon.increment,
    )
    row = max([row for row, cells in rows.items() if row <= increment and movement in cells])
    label, cite = "Target {2}, increment {0}", "target_numbers.{}.{}"
    working.add(total, rows[row][movement], label, cite, row, movement, MOVEMENTS[movement])
    if further := increment - row:
        label = "{} further increments" if further > 1 else "{} further increment"
        working.add(total, numbers.increments.step * further, label, "increments.step", further)
    if smaller := SIZES.index(shot.shooter.size) - SIZES.index(shot.target.size):
        label, sizes = "A {} target for a {} shooter", (shot.target.size, shot.shooter.size)
        working.add(total, numbers.shooting.per_size * smaller, label, "shooting.per_size", *sizes)


def _dodge(target: Target, numbers: Numbers, working: Working) -> Pool | None:
    """What the target rolls in place of its target number, if it dodges and may."""
    if target.dodge is None:
        return None
    if not (target.aware and target.sees_shooter):
        why = "cannot see the shooter" if target.aware else "is unaware"
        working.remark("No dodge: the target {}", "published", why)
        return None
    working.add("dodge_bonus", target.dodge, "Dodge", "yours")
    hamper("dodge_bonus", target.wounds, target.opponents, numbers, working)
    bonus, given_up = working.facts["dodge_bonus"], working.facts["target_number"]
    working.remark("The dodge, d20{:+}, replaces the target number", "reading", bonus)
    if MEAN_D20 + bonus < given_up:
        working.remark("Dodging averages {}, worse than taking {}", "reading", MEAN_D20 + bonus, given_up)
    return D20.plus(bonus)


SHOT = Rule("eclipse.shot", "One shot or throw", Shot, judge, OUTCOMES, {"power": ()})
