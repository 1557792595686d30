"""Terms that several rules add to their totals."""

from adjudge.kit import Modifier, Working, spoken
from adjudge.systems.intercept.numbers import Effects, Grade, Ladder, Levels, Numbers, Task


def _row(ladder: Ladder, number: int) -> int:
    """The nearest row at or below a number, or else the first."""
    if number in ladder:
        return number
    rows = [row for row in ladder if row != "step"]
    return max([row for row in rows if row < number], default=min(rows))


def look_up(ladder: Ladder, number: int) -> int:
    """A row's value. A number that has no row goes on from the nearest, by the ladder's step."""
    row = _row(ladder, number)
    return ladder[row] + ladder["step"] * (number - row)


def cite(name: str, ladder: Ladder, number: int) -> str:
    """The values in a table that a look-up rests on."""
    row = _row(ladder, number)
    return f"{name}.{row}" if row == number else f"{name}.{row}+{name}.step"


def add_look_up(working: Working, total: str, numbers: Numbers, name: str, label: str, number: int) -> None:
    ladder = getattr(numbers, name)
    working.add(total, look_up(ladder, number), label, cite(name, ladder, number), number)


def add_pilot(working: Working, total: str, numbers: Numbers, grade: Grade) -> None:
    value = numbers.pilot_modifier[grade]
    working.add(total, value, "Pilot result: {1}", "pilot_modifier.{0}", grade, spoken(grade))


def add_damage(working: Working, total: str, name: str, effects: Effects, damage: Levels) -> None:
    for location, level in damage.items():
        if value := effects.get(location, {}).get(level):
            working.add(total, value, "Damage to {1}: {2}", "{0}.{1}.{2}", name, location, level)


def add_own(working: Working, total: str, numbers: Numbers, task: Task, own: tuple[Modifier, ...]) -> None:
    """The house file's labelled modifiers, then the referee's."""
    for label, value in numbers.modifiers[task].items():
        working.add(total, value, "{}", "yours", label)
    working.add_own(total, own)
