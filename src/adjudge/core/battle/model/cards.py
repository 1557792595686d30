"""What a game puts on a piece's printed card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from adjudge.core.battle.model.scene import Look


@dataclass(slots=True)
class Track:
    """A row of damage boxes, the first `lost` of them crossed off. `names` says what a box means, from 1."""

    label: str
    lost: int
    most: int
    names: Mapping[int, str] = field(default_factory=dict)


@dataclass(slots=True)
class Armament:
    """A weapon's row. Its `arc` runs clockwise between two bearings from the bow; None is all round."""

    name: str
    figures: Mapping[str, object]
    arc: tuple[int, int] | None = None


@dataclass(slots=True)
class Card:
    """A piece on paper. `figures` are values by their labels, and `notes` are lines of text."""

    figures: Mapping[str, object] = field(default_factory=dict)
    weapons: Sequence[Armament] = ()
    tracks: Sequence[Track] = ()
    notes: Sequence[str] = ()


def card_from(look: Look) -> Card:
    """Boxes for each gauge, and the lines that the screen shows."""
    tracks = [
        Track(gauge.label, min(max(gauge.most - gauge.value, 0), gauge.most), gauge.most)
        for gauge in look.gauges
        if gauge.most > 0
    ]
    return Card(tracks=tracks, notes=[*look.details, *filter(None, [", ".join(look.badges)])])
