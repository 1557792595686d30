"""Answers about what the server keeps: scenarios, pictures, backups and its own address."""

from typing import NotRequired

from typing_extensions import TypedDict

from adjudge.web.answers.rulings import Data
from adjudge.web.answers.views import View


class ScenarioCard(TypedDict):
    """One that no longer loads has a `problem`, and no `view`."""

    name: str
    saved: bool
    system: str
    title: str
    about: str
    sides: list[str]
    view: View | None
    problem: NotRequired[str]


class Scenario(ScenarioCard):
    data: Data
    remarks: NotRequired[list[str]]


class ScenarioPreview(TypedDict):
    data: Data
    view: View
    yaml: str
    remarks: list[str]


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
