"""Answers about a battle at the table: snapshots, seats, the referee's tools, and what outlasts it."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from adjudge.web.answers.rulings import Data, FormTable, Ruling, Schema, Table
from adjudge.web.answers.views import Gauge, Outcome, Piece, Point, SideGoals, View


class Outline(TypedDict):
    shape: str
    at: Point
    toward: Point | None
    radius: float


class AbridgedRuling(TypedDict):
    result: Data | None


class LogLine(TypedDict):
    number: int
    round: int
    kind: Literal["talk", "roll", "point"] | None
    text: str
    area: Outline | None
    piece: str | None
    target: str | None
    ruling: Ruling | AbridgedRuling | None
    player: str | None
    undone: bool
    real_dice: bool
    abridged: NotRequired[bool]
    may_retract: NotRequired[bool]


class You(TypedDict):
    """Who is asking, and what they may do now. One who `picks` has yet to pick their piece."""

    master: bool
    name: str
    side: str | None
    pieces: list[str]
    picks: bool
    stations: dict[str, str]
    own_dice: bool
    may_act: bool
    may_roll: bool
    to_roll: bool
    may_undo: bool
    may_redo: bool


class OrdersInWords(TypedDict):
    count: int
    text: str


class ResultValue(TypedDict):
    path: str
    label: str
    value: int


class OpenResult(TypedDict):
    """A fight that the game master may run in their own game. `POST /result` takes what came of it."""

    title: str
    choices: dict[str, str]
    values: list[ResultValue]


class _Controls(TypedDict):
    bots: dict[str, str]
    paused: bool
    pace: float
    plays: list[str] | None
    own_dice: list[str]


class Snapshot(_Controls):
    id: str
    restored: NotRequired[str]
    version: int
    moment: int
    you: You
    undo: OrdersInWords | None
    redo: OrdersInWords | None
    ending: tuple[str, str] | None
    awaited: list[str]
    vacant: bool
    open_result: OpenResult | None
    asked: int | None
    trouble: str | None
    view: View
    since: int
    log: list[LogLine]


class ListedBattle(_Controls):
    id: str
    title: str
    system: str
    sides: list[str]
    round: int
    acting: str | None
    outcome: Outcome | None
    benched: list[str]
    uploaded: bool
    created: str
    updated: str


class Seat(TypedDict):
    id: str
    battle: str
    name: str
    player: str | None
    side: str | None
    pieces: list[str]
    picks: bool
    stations: list[str]
    own_dice: bool
    earlier: list[Data]
    token: str
    link: str
    qr: str
    online: bool


class Seats(TypedDict):
    seats: list[Seat]
    lan: bool


class Station(TypedDict):
    label: str
    skill: str | None


class Values(TypedDict):
    version: int
    pieces: dict[str, Data]
    battle: Data
    ground: Data
    stations: dict[str, dict[str, Station]]


class ValueForms(TypedDict):
    schema: Schema
    names: dict[str, str]


class Kit(TypedDict):
    """`tables` are the battle's own, and `newer_rows` those that the house has kept since it began."""

    conditions: dict[str, Data]
    areas: dict[str, Data]
    condition_schema: Schema
    area_schema: Schema
    tables: dict[str, FormTable]
    newer_rows: dict[str, dict[str, Data]]


class Caught(TypedDict):
    piece: str
    ruling: Ruling | None
    saves: str | None
    percent: str | None
    damage: float | None


class AreaOdds(Outline):
    cells: list[Point]
    caught: list[Caught]


class Difference(TypedDict):
    key: str
    name: str
    ended: str
    listed: str


class Survivor(TypedDict):
    """It is `listed` if the next scenario has a piece of its name. `aboard` names its last carrier."""

    name: str
    side: str
    status: Literal["carried", "lost", "fresh", "resting"]
    fate: str | None
    aboard: str | None
    listed: bool
    gauges: list[Gauge]
    badges: list[str]
    damage: list[str]
    conditions: list[str]
    differences: list[Difference]


class Newcomer(TypedDict):
    name: str
    side: str
    goes_aboard: bool


class MovedSeat(TypedDict):
    id: str
    name: str
    side: str | None
    pieces: list[str]


class NextBattleTrial(TypedDict):
    title: str
    sides: list[SideGoals]
    pieces: list[Survivor]
    newcomers: list[Newcomer]
    notes: list[str]
    problem: str | None
    bots: dict[str, str]
    plays: list[str] | None
    seats: list[MovedSeat]


class RosterRow(TypedDict):
    table: str
    name: str
    row: Data


class Deeds(TypedDict):
    name: str
    side: str
    players: list[str]
    deeds: list[str]
    ended: str


class TurningPoint(TypedDict):
    round: int
    text: str
    chance: str
    odds: str


class Loss(TypedDict):
    name: str
    side: str
    fate: str
    round: int | None


class Story(TypedDict):
    title: str
    game: str
    seat: str
    sides: list[str]
    rounds: int
    outcome: Outcome | None
    summary: list[str]
    pieces: list[Deeds]
    turning_points: list[TurningPoint]
    losses: list[Loss]
    view: View


class Track(TypedDict):
    label: str
    lost: int
    most: int
    names: dict[str, str]


class Armament(TypedDict):
    name: str
    figures: dict[str, Any]
    arc: Point | None


class Card(TypedDict):
    figures: dict[str, Any]
    weapons: list[Armament]
    tracks: list[Track]
    notes: list[str]


class CardedPiece(TypedDict):
    """One that has a `round` is yet to arrive."""

    piece: Piece
    card: Card
    round: NotRequired[int]


class Credit(TypedDict):
    title: str
    source: str


class Reminder(TypedDict):
    text: str
    mark: str


class PrintedTable(Table):
    name: str


class Amendment(TypedDict):
    rule: str
    label: str
    total: str
    add: str
    when: str
    mark: str


class PrintedRule(TypedDict):
    heading: str
    lines: list[str]


class Printout(TypedDict):
    game: Credit
    view: View
    cards: dict[str, Card]
    arrivals: list[CardedPiece]
    reminders: list[Reminder]
    rules: list[PrintedRule]
    tables: list[PrintedTable]
    amendments: list[Amendment]
