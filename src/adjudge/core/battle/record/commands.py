"""Commands: everything that can be asked of a recorded battle. These are the ones that the record reads.

The referee's are in `referee/commands.py`, and talk and free rolls are in `remarks.py`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR

KINDS: dict[str, type["Command"]] = {}
"""Every command by its `kind`. A subclass that sets one is listed here as it is defined."""


@dataclass(frozen=True)
class Command:
    """A record keeps a command as its `kind` and its fields, which are plain data."""

    kind: ClassVar[str]
    can_be_retracted: ClassVar[bool] = False
    is_intervention: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls


@dataclass(frozen=True)
class Start(Command):
    """Make the rolls that come before the first order."""

    kind = "start"


@dataclass(frozen=True)
class GiveOrders(Command):
    """Give the acting piece an order, or several with semicolons between them.

    Only the referee may `allow` one that is refused, or add `modifiers` by their labels.
    """

    kind = "order"
    text: str
    allow: bool = False
    modifiers: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class AnswerRoll(Command):
    """Make the roll that is awaited, with the request's faces or else with Adjudge's dice."""

    kind = "roll"


@dataclass(frozen=True)
class Bookkeeping(Command):
    """A command that runs no rule of battle."""

    def text(self, speaker: str) -> str | None:
        """Its line in the log."""
        return None


@dataclass(frozen=True)
class Undo(Bookkeeping):
    """Take back the record's last orders, each with its rolls."""

    kind = "undo"
    count: int

    def text(self, speaker: str) -> str:
        return f"{speaker} takes back {f'{self.count} orders' if self.count > 1 else 'an order'}."


@dataclass(frozen=True)
class Redo(Bookkeeping):
    """Restore what the last undo took back."""

    kind = "redo"

    def text(self, speaker: str) -> str:
        return f"{speaker} restores what was taken back."


@dataclass(frozen=True)
class Aside(Command):
    """A command that leaves the battle as it stands. It makes no order stale, and undo passes it by."""


@dataclass(frozen=True)
class Retract(Aside, Bookkeeping):
    """Strike out the remark in the record's entry with this number."""

    kind = "retract"
    number: int


@dataclass(frozen=True)
class HandOver(Aside, Bookkeeping):
    """Give a side to a bot, or with none back to people. If it is `partial`, players keep their pieces."""

    kind = "hand-over"
    side: str
    bot: str | None = None
    partial: bool = False

    def text(self, speaker: str) -> str:
        if not self.bot:
            return f"{self.side} is played by people again."
        taken = f"those of {self.side} that no player holds" if self.partial else self.side
        return f"The {self.bot} bot takes over {taken}."


def hand_overs(sides: Iterable[str], old: Mapping[str, str], new: Mapping[str, str]) -> list[HandOver]:
    """A command for each side whose bot changes."""
    return [HandOver(side, new.get(side)) for side in sides if old.get(side) != new.get(side)]


@dataclass(slots=True)
class Request:
    """A command, and who gives it: a side or the referee, and for them a `player` by name or a `bot`.

    `typed` holds the faces of real dice. `seat` is the id of the player's seat, and `stations` are those
    that it works on a shared piece.
    """

    command: Command
    by: str = REFEREE
    player: str | None = None
    seat: str | None = None
    bot: str | None = None
    stations: list[str] = field(default_factory=list)
    typed: list[int] | None = None


def speaker(by: str, player: str | None) -> str:
    """What the log calls whoever made a request."""
    return player or {REFEREE: "The referee", SPECTATOR: "A spectator"}.get(by, by)
