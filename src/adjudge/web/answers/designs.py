"""Answers for the designer of a game of one's own."""

from typing_extensions import TypedDict

from adjudge.web.answers.rulings import Data, GameOutline
from adjudge.web.answers.views import View


class GameText(TypedDict):
    name: str
    text: str


class Designs(TypedDict):
    examples: list[GameText]
    house: list[GameText]


class Design(TypedDict):
    """`kept` counts the units and effects that battles have kept for it in the house tables."""

    name: str
    data: Data
    view: View
    game: GameOutline
    kept: int
    remarks: list[str]


class DesignText(TypedDict):
    text: str


class ExpectedEffect(TypedDict):
    name: str
    mean: float
    text: str


class Matchup(TypedDict):
    """`needs` is the condition that does not hold between two fresh pieces, if any."""

    unit: str
    target: str | None
    distance: int | None
    needs: str | None
    verdict: str
    odds: dict[str, str]
    percents: dict[str, str]
    effects: list[ExpectedEffect]


class ActionOdds(TypedDict):
    name: str
    label: str
    kind: str
    cells: list[Matchup]
