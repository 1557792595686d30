"""A battle as one seat sees it: the map, the pieces and the orders on offer."""

from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from adjudge.web.answers.rulings import DiceToRoll, Refusal, Ruling

Point = TypeAliasType("Point", tuple[float, float])


class Gauge(TypedDict):
    label: str
    value: int
    most: int


class HeldCondition(TypedDict):
    label: str
    rounds: int | None
    text: str


class Piece(TypedDict):
    """In a lean view, `details` is null until it is asked for."""

    id: str
    name: str
    side: str
    at: Point
    aboard: str | None
    station: str | None
    out: str | None
    hidden: bool
    concealed: bool
    health: Literal["unhurt", "hurt", "failing"]
    conditions: list[HeldCondition]
    symbol: str
    token_picture: NotRequired[str]
    facing: int | None
    badges: list[str]
    gauges: list[Gauge]
    details: list[str] | None


class Area(TypedDict):
    kind: str
    label: str
    cells: list[Point]
    at: Point | None
    radius: float
    arc: Point | None
    strength: float
    to: Point | None
    texture: str | None
    piece: str | None


class Line(TypedDict):
    kind: str
    points: list[Point]
    label: str
    piece: str | None
    drift_of: str | None


class Pointer(TypedDict):
    kind: str
    label: str
    bearing: int | None


class Note(TypedDict):
    at: Point
    text: str
    secret: bool


class MapPicture(TypedDict):
    name: str
    across: float
    down: float
    left: NotRequired[float]
    top: NotRequired[float]
    turned: NotRequired[int]
    faded: NotRequired[int]
    grid: NotRequired[bool]


class Scene(TypedDict):
    grid: Literal["hexes", "squares", "none"]
    size: Point
    unit: str
    backdrop: str
    picture: NotRequired[MapPicture]
    areas: list[Area]
    lines: list[Line]
    pointers: list[Pointer]
    notes: list[Note]


class Quote(TypedDict):
    """The one chance to show beside an order, as a fraction and as it is read aloud."""

    chance: str
    percent: str
    of: str
    good: bool


class _Choice(TypedDict):
    command: str
    label: str
    risk: Ruling | None
    warning: str | None
    quote: Quote | None


class Offer(_Choice):
    target: str | None
    station: str | None
    reacts: NotRequired[bool]
    refusals: list[Refusal]
    allowable: bool
    ruling: Ruling | None


class Plan(_Choice):
    at: Point
    facing: int | None
    path: list[Point]
    drift: NotRequired[Point]


class Hint(Offer):
    at: Point | None
    facing: int | None
    path: list[Point]
    drift: NotRequired[Point]
    reason: str


class Shortcut(TypedDict):
    """One button for `commands` that are each among the view's orders.

    One that `repeats` for the side `is_last` when no other piece of the side has yet to act in this phase.
    """

    label: str
    commands: list[str]
    target: str | None
    repeats: Literal["side", "piece"] | None
    is_last: bool


class Region(TypedDict):
    verb: str
    at: Point
    radius: float
    outline: list[Point]


class Acting(TypedDict):
    """Both are null while a piece acts that is hidden from this seat."""

    side: str | None
    piece: str | None


class PendingRoll(DiceToRoll):
    side: str
    piece: str | None


class Outcome(TypedDict):
    winner: str | None
    reason: str


class SideGoals(TypedDict):
    name: str
    goals: list[str]


class View(TypedDict):
    """`more_orders` says, for each target whose orders a lean view leaves out, how many are legal."""

    system: str
    version: int
    title: str
    seat: str
    round: int
    rounds: int
    phase: str
    acting: Acting | None
    pending: PendingRoll | None
    outcome: Outcome | None
    sides: list[SideGoals]
    key_pieces: list[str]
    map: Scene
    pieces: list[Piece]
    prompt: str
    orders: list[Offer]
    more_orders: NotRequired[dict[str, int]]
    plans: list[Plan]
    shortcuts: list[Shortcut]
    region: Region | None
    lean: NotRequired[bool]


class HelpSection(TypedDict):
    heading: str
    text: str


class HowToPlay(TypedDict):
    game: str
    about: str
    sections: list[HelpSection]


class CloseUp(TypedDict):
    details: list[str]
    areas: list[Area]
    lines: list[Line]


class OffersAtPiece(TypedDict):
    version: int
    orders: list[Offer]
