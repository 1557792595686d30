"""What sets one captain apart from another."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class Habits:
    """How a bot likes to fight. The defaults are the captain's, and weights are in points of damage."""

    quarry: Literal["nearest", "weakest", "prize"] = "nearest"
    """The enemy that it steers by. All shoot at the `weakest` too, and a `prize` is boarded at any odds."""
    keeps: Literal["close", "long range", "away"] = "close"
    """To keep `away` is also to make for dense cloud, and to hold fire while hidden."""
    per_hex: float = 1.2
    """The cost of each hex off that range."""
    caution: float = 0.5
    """What harm taken weighs against harm done."""
    per_hex_to_goal: float = 12.0
    headlong: bool = False
    """With a goal to reach, it steers as if there were no enemy."""
    # These are for the optional chapters. Each can be switched off, to measure what it is worth.
    aims: bool = True
    fights_fires: bool = True
    spreads_out: bool = True


CAPTAIN = Habits()
