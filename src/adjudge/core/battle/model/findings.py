"""What a simulation shows a game's designer."""

from collections.abc import Mapping
from typing import NamedTuple


class Showing(NamedTuple):
    """What some battles came to. `deeds` counts each `Play.deed`, by the piece's id and what it did.

    `timed_out` counts the draws that lasted as long as the scenario allows.
    """

    battles: int
    timed_out: int
    damage: int
    deeds: Mapping[tuple[str, str], int]


class Finding(NamedTuple):
    """Something that a designer should know, such as an action that no bot took."""

    kind: str
    subject: str
    text: str
