"""What shots and melee share: margins over Toughness, wounds, and several opponents."""

from typing import Annotated, get_args

from adjudge.kit import Cited, Count, Positive, Whole, Working, about, notation
from adjudge.systems.eclipse.numbers import Hit

D20 = notation("d20")
OUTCOMES: tuple[str, ...] = ("miss", *get_args(Hit))
WOUNDS = OUTCOMES[2:]

Toughness = Annotated[Whole, about("Of the part aimed at, armor included")]
WoundPoints = Annotated[Count, about("Wound points taken so far (a stand-in rule)")]
Opponents = Annotated[Positive, about("How many have attacked it this round, this one too (a stand-in rule)")]


def hamper(total: str, wounds: int, opponents: int, working: Working) -> None:
    """Add the penalties for wounds and for several opponents."""
    if wounds:
        each = working.read("fighting", "per_wound_point")
        working.step(total, each.times(wounds), "Wound points: {}", wounds)
    if opponents > 1:
        each = working.read("fighting", "per_opponent")
        working.step(total, each.times(opponents - 1), "Facing {} opponents", opponents)


def explain_margins(toughness: Cited, working: Working) -> None:
    read = working.read
    working.note("Power must beat Toughness {} to wound", toughness)
    lesser = read("margins", "light"), read("margins", "serious"), read("margins", "grave")
    working.note("By {} is light, by {} serious, by {} grave", *lesser)
    working.note("By {} is fatal", read("margins", "fatal"))
