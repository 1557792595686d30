"""Answers from the lab: sweeps, simulations, tactics and tunings. docs/lab.md explains their keys."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from adjudge.web.answers.rulings import Data, Refusal

Interval = tuple[float, float]


class SweptRow(TypedDict):
    values: Data
    verdict: str
    refusals: list[Refusal]
    facts: Data
    odds: dict[str, str]
    stakes: NotRequired[dict[str, str]]
    chances: dict[str, float]
    percents: dict[str, str]
    means: dict[str, float]
    rests_on: list[Data]


class Swept(TypedDict):
    title: str
    axes: dict[str, list[Any]]
    outcomes: list[str]
    totals: dict[str, list[str]]
    notes: list[str]
    rows: list[SweptRow]
    chart: str | None
    csv: str


class Verdict(TypedDict):
    heading: str
    reason: str


class _Fought(TypedDict):
    title: str
    system: str
    seed: int
    battles: int
    failed: int


class Ending(TypedDict):
    reason: str
    battles: int
    first: int


class Lengths(TypedDict):
    mean: float
    median: int
    shortest: int
    longest: int
    counts: dict[str, int]


class PieceRecord(TypedDict):
    id: str
    name: str
    side: str
    lost: int
    fates: dict[str, int]
    dealt: float
    taken: float
    other_units: dict[str, dict[str, float]]
    in_words: dict[str, str]


class Chance(TypedDict):
    battles: int
    share: float
    interval: Interval


class HeroRisk(Chance):
    id: str
    name: str


class PartyRisks(TypedDict):
    """The chances that any of a side's heroes goes down, that all do, and that each does."""

    side: str
    any: Chance
    all: Chance
    heroes: list[HeroRisk]


class Finding(TypedDict):
    """What the battles showed about a game of one's own."""

    kind: str
    subject: str
    text: str


class Simulation(_Fought):
    bots: dict[str, str]
    asked: int
    interrupted: bool
    wins: dict[str, int]
    draws: int
    verdict: Verdict
    intervals: dict[str, Interval]
    endings: list[Ending]
    rounds: Lengths
    orders: int
    pieces: list[PieceRecord]
    weapons: list[Data]
    findings: list[Finding]
    risks: list[PartyRisks]
    failures: list[Data]


class Pairings(TypedDict):
    wins: list[list[float]]
    draws: list[list[float]]
    battles: list[list[int]]


class MedianRounds(TypedDict):
    median: int
    captains: int


class Admirals(TypedDict):
    asked: int
    battles: int
    wins: dict[str, int]
    draws: int
    intervals: dict[str, Interval]


class Tactics(_Fought):
    verdict: Verdict
    admirals: Admirals
    styles: dict[str, list[str]]
    about: dict[str, str]
    wins: list[list[float]]
    tables: dict[str, Pairings]
    mix: dict[str, dict[str, float]]
    value: dict[str, float]
    intervals: dict[str, Interval]
    dominant: dict[str, str | None]
    against_captain: dict[str, Data]
    rounds: MedianRounds


class _Share(TypedDict):
    values: dict[str, float]
    share: float
    interval: Interval


class Tried(_Share):
    battles: int


class Confirmation(TypedDict):
    seed: int
    battles: int
    wins: dict[str, int]
    draws: int
    median_rounds: int


class LeftOut(TypedDict):
    points: int
    first: str | None


class Tuning(_Fought, _Share):
    bots: dict[str, str]
    side: str
    risk: str | None
    aim: str
    target: float
    reached: bool
    verdict: Verdict
    confirmation: Confirmation | None
    axes: dict[str, list[float]]
    names: dict[str, str]
    tried: list[Tried]
    left_out: LeftOut
    scenario: Data


class Tunable(TypedDict):
    path: str
    side: str | None
    piece: str | None
    name: str
    value: int
    least: int
    most: int
    usual: bool


class Job(TypedDict):
    id: str
    state: Literal["running", "finished", "stopped", "failed"]
    done: int
    total: int
    result: Simulation | Tactics | Tuning | None
    chart: str | None
    message: str
