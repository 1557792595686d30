"""The few things that a game is drawn from: in the terminal, in the browser and on paper.

Places are the game's own `[column, row]`. Bearings are compass degrees, with north up.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

Point = tuple[float, float]
Symbol = Literal[
    "sailing-ship", "galley", "airship", "dragon", "beast", "spirit",
    "archer", "soldier", "rider", "noble", "tank", "spaceship", "station", "token",
]  # fmt: skip


@dataclass(slots=True)
class Gauge:
    """How much of something is left, such as structure. The first is drawn beside the piece."""

    label: str
    value: int
    most: int


@dataclass(slots=True)
class Look:
    """How one piece is shown. `badges` are a few letters on the map; `details` are lines on its card."""

    symbol: Symbol
    facing: int | None = None
    badges: Sequence[str] = ()
    gauges: Sequence[Gauge] = ()
    details: Sequence[str] = ()


@dataclass(slots=True)
class Area:
    """Either `cells` of the grid, or a circle at `at`, cut to a wedge when `arc` gives two bearings.

    With `piece`, it is shown only while that piece is selected. `strength` (0 to 1) is how solid it looks.
    A `wall` is that circle drawn along to the place `to`. `texture` is what a patch of `cover` is made of.
    """

    kind: Literal["cloud", "storm", "cover", "height", "planet", "pull", "range", "goal", "wall", "wood"]
    label: str = ""
    cells: Sequence[tuple[int, int]] = ()
    at: Point | None = None
    radius: float = 0
    arc: tuple[int, int] | None = None
    strength: float = 1
    piece: str | None = None
    to: Point | None = None
    texture: Literal["bush", "reeds", "boulder", "rubble", "ditch", "timber", "tent"] | None = None


@dataclass(slots=True)
class Line:
    """A `trail` shows where something was, a `course` where it is going, and a `danger` a bad course.

    The line that is the `drift_of` a piece gives way to the `drift` of a plan that its player has in hand.
    """

    kind: Literal["trail", "course", "danger", "aim"]
    points: Sequence[Point]
    label: str = ""
    piece: str | None = None
    drift_of: str | None = None


@dataclass(slots=True)
class Pointer:
    """Something that holds over the whole map. Wind points where it blows to; the sun, where it is."""

    kind: Literal["wind", "sun", "note"]
    label: str
    bearing: int | None = None


@dataclass(slots=True)
class Scene:
    """All of the map but its pieces."""

    backdrop: Literal["sky", "night", "ground", "space"] = "ground"
    areas: Sequence[Area] = ()
    lines: Sequence[Line] = ()
    pointers: Sequence[Pointer] = ()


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
