"""Orders, whole moves, and what they risk."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from adjudge.core.rules.ruling import Ruling

Order = tuple[Any, ...]
"""For the acting piece: a verb and its words or numbers, such as `("fire", "ballista", "dragon")`."""


class Plan(NamedTuple):
    """Orders that are given together, and where they leave the piece. `facing` is a compass bearing.

    `risk` is a ruling to read before committing, such as the crash that this course leads to.
    `drift` is where the piece would coast to next, in a game where pieces keep their speed.
    """

    orders: tuple[Order, ...]
    at: tuple[int, int]
    label: str
    facing: int | None = None
    path: tuple[tuple[int, int], ...] = ()
    risk: Ruling[Any] | None = None
    drift: tuple[int, int] | None = None


class Shortcut(NamedTuple):
    """One button for several `orders`, each of which is legal now. It is left out if any runs a risk.

    With `repeats`, the page presses it again for each piece of the "side" in this phase, or in each later
    turn of this "piece". It stops when the shortcut is not offered, or anything surprising happens.
    """

    label: str
    orders: tuple[Order, ...]
    repeats: Literal["side", "piece"] | None = None


class Region(NamedTuple):
    """Where the order `verb X Y` may point, when the places are too many to list.

    It is a circle, unless `outline` gives the corners of the part of it that the ground leaves in reach.
    """

    verb: str
    at: tuple[int, int]
    radius: float
    outline: Sequence[tuple[float, float]] = ()


def as_text(orders: Iterable[Order]) -> str:
    return "; ".join(" ".join(map(str, order)) for order in orders)


class Risk(NamedTuple):
    """To read before committing: a `ruling` that is sure to follow, and a `warning` of one sentence."""

    ruling: Ruling[Any] | None = None
    warning: str | None = None
