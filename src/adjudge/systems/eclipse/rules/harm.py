"""What shots and melee share: margins over Toughness, wounds, and several opponents."""

from typing import Annotated, get_args

from adjudge.kit import Count, Positive, Whole, Working, about, notation
from adjudge.systems.eclipse.numbers import Hit, Numbers

D20 = notation("d20")
OUTCOMES: tuple[str, ...] = ("miss", *get_args(Hit))
WOUNDS = OUTCOMES[2:]

Toughness = Annotated[Whole, about("Of the part aimed at, armor included")]
WoundPoints = Annotated[Count, about("Wound points taken so far (a house rule)")]
Opponents = Annotated[Positive, about("How many have attacked it this round, this one too (a house rule)")]


def hamper(total: str, wounds: int, opponents: int, numbers: Numbers, working: Working) -> None:
    """Add the penalties for wounds and for several opponents."""
    table = numbers.fighting
    if wounds:
        working.add(
            total, table.per_wound_point * wounds, "Wound points: {}", "fighting.per_wound_point", wounds
        )
    if opponents > 1:
        penalty = table.per_opponent * (opponents - 1)
        working.add(total, penalty, "Facing {} opponents", "fighting.per_opponent", opponents)


def explain_margins(toughness: int, numbers: Numbers, working: Working) -> None:
    _, light, serious, grave, fatal = numbers.margins.floors
    working.remark("Power must beat Toughness {} to wound", "yours", toughness)
    working.remark(
        "By {} is light, by {} serious, by {} grave",
        "margins.light+margins.serious+margins.grave",
        light,
        serious,
        grave,
    )
    working.remark("By {} is fatal", "margins.fatal", fatal)
