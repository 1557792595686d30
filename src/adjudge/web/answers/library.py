"""Answers about what the server keeps: scenarios, pictures, backups and its own address."""

from typing import NotRequired

from typing_extensions import TypedDict

from adjudge.web.answers.rulings import Data, GameOutline
from adjudge.web.answers.views import View


class ScenarioCard(TypedDict):
    """One that no longer loads has a `problem`, and no `view`. One that is `brief` has neither as yet.

    A game of one's own is in no list, so its scenarios have its outline under `game`. The battle in such a
    game's own file says under `design` which example or game of the house's that is.
    """

    name: str
    saved: bool
    system: str
    title: str
    about: str
    sides: list[str]
    view: View | None
    problem: NotRequired[str]
    brief: NotRequired[bool]
    game: NotRequired[GameOutline]
    design: NotRequired[dict[str, str]]


class Scenario(ScenarioCard):
    data: Data
    remarks: NotRequired[list[str]]


class ScenarioPreview(TypedDict):
    """`stations` has, for each piece with any aboard, the label of each station that they may work."""

    stations: dict[str, dict[str, str]]
    data: Data
    view: View
    game: GameOutline
    yaml: str
    remarks: list[str]


class PieceNames(TypedDict):
    """`names` are keyed by each piece's JSON pointer."""

    names: dict[str, str]
    data: Data


class ImportedPiece(TypedDict):
    """`key` names its row in the roster, and `replaces` says that the house has such a row already."""

    key: str
    name: str
    table: str
    row: Data
    goes_aboard: bool
    setting: Data
    understood: dict[str, str]
    assumed: list[str]
    left_out: list[str]
    replaces: bool


class Uploaded(TypedDict):
    name: str
    width: int
    height: int


class Restored(TypedDict):
    message: str
    restored: dict[str, int]
    kept: str | None
    renamed: list[str]


class Address(TypedDict):
    address: str
    network: str
    chosen: bool


class Server(TypedDict):
    url: str
    addresses: list[Address]


class MasterLink(TypedDict):
    token: str
    link: str
