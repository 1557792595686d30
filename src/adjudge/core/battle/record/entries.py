"""The record: JSON Lines, with a header, any pictures, and then one entry for each thing done."""

import gc
import json
from base64 import b64encode
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from pydantic_core import from_json

from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.state import Outcome
from adjudge.core.battle.record import migrations
from adjudge.core.battle.record.battle_dice import Throws
from adjudge.core.battle.record.commands import KINDS, Aside, Command, Request
from adjudge.core.battle.record.order_dice import RequestedRoll
from adjudge.core.battle.record.patches import Patch, Saved
from adjudge.core.battle.record.recorded_play import Event, Harm
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import adapter, fill
from adjudge.core.reading.pictures import Pictures, decoded
from adjudge.core.reading.words import quote

C = TypeVar("C", bound=Command)
_ASKER = [each.name for each in fields(Request) if each.name != "command"]

FORMAT = 3
CORE_VERSION = 3
"""Raise it when the same requests and dice would give other entries in any game, a plug-in's too."""


@dataclass(slots=True, kw_only=True)
class Entry:
    """A `Request` and all that came of it. `command` holds the fields of the command of this `kind`.

    An order has the `side` and `piece` that got it, and the `orders` that were applied, spelt in full.
    `drawn` counts the seeded dice used since the start.
    Afterwards the battle waits for the `pending` roll, and the acting piece's `done` stations for the rest.
    `unseen_by` lists the sides, and the spectator, that do not know that it was made. The sides in
    `nothing_new_to` saw none of its dice and had no part in its `discovery`.
    """

    kind: str
    command: dict[str, Any] = field(default_factory=dict)
    by: str
    player: str | None = None
    seat: str | None = None
    bot: str | None = None
    stations: list[str] = field(default_factory=list)
    typed: list[int] | None = None
    number: int
    side: str | None = None
    piece: str | None = None
    orders: list[str] = field(default_factory=list)
    dice: list[int] = field(default_factory=list)
    real: list[int] = field(default_factory=list)
    drawn: int
    throws: Throws = field(default_factory=dict)
    discovery: bool = False
    clue: bool = False
    unseen_by: list[str] = field(default_factory=list)
    nothing_new_to: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    harms: list[Harm] = field(default_factory=list)
    patch: Patch
    pending: RequestedRoll | None = None
    done: list[str] = field(default_factory=list)
    outcome: Outcome | None = None
    state_version: int
    rules_version: int
    core_version: int

    @classmethod
    def of(cls, request: Request, number: int, drawn: int, game: AnyGame) -> "Entry":
        """An entry of which nothing has come yet."""
        command = request.command
        return cls(
            kind=command.kind,
            command=adapter(type(command)).dump_python(command, mode="json", exclude_defaults=True),
            **{name: getattr(request, name) for name in _ASKER},
            number=number,
            drawn=drawn,
            patch=[],
            state_version=game.state_version,
            rules_version=game.rules_version,
            core_version=CORE_VERSION,
        )

    def request(self) -> Request:
        """What was asked for, so that it can be asked again."""
        return Request(self.read(self.command_type), **{name: getattr(self, name) for name in _ASKER})

    def read(self, kind: type[C]) -> C:
        """Its command, which the caller knows to be of this type."""
        return fill(kind, self.command)

    @property
    def command_type(self) -> type[Command]:
        if self.kind not in KINDS:
            raise BadInput(
                f"entry {self.number} has a command that this Adjudge lacks, {quote(self.kind)}: update it"
            )
        return KINDS[self.kind]

    @property
    def is_aside(self) -> bool:
        return issubclass(self.command_type, Aside)


@dataclass(slots=True, kw_only=True)
class Header:
    """The first line of a record.

    The opening rolls are in the header, so that a record of one line is a whole battle.
    """

    format: int
    system: str
    state_version: int
    rules_version: int
    seed: int
    bots: dict[str, str]
    real_dice: list[str] = field(default_factory=list)
    scenario: dict[str, Any]
    tables: dict[str, Any]
    yours: list[str]
    amend: dict[str, list[dict[str, str]]] = field(default_factory=dict)
    own: dict[str, dict[str, Any]] = field(default_factory=dict)
    cast: list[tuple[str, str, dict[str, str]]] = field(default_factory=list)
    arrivals_from: list[dict[str, str]] = field(default_factory=list)
    identities: list[dict[str, Any]] = field(default_factory=list)
    earlier: list[dict[str, Any]] = field(default_factory=list)
    uncarried: dict[str, Any] = field(default_factory=dict)
    state: Saved
    opening: Entry

    def setup(self) -> dict[str, Any]:
        """The part that came from `Setup.save`."""
        keys = ("system", "scenario", "tables", "yours", "amend", "own", "cast", "arrivals_from")
        return {key: getattr(self, key) for key in (*keys, "identities", "earlier", "uncarried")}


class Record(NamedTuple):
    """A record that has been read.

    `entries` starts with the opening. `altered` numbers those whose checksums fail. `size` is in bytes.
    """

    header: Header
    entries: list[Entry]
    altered: list[int]
    size: int
    pictures: Pictures


def picture_lines(pictures: Pictures) -> list[str]:
    return [
        _compact({"picture": name, "base64": b64encode(each).decode()}) for name, each in pictures.items()
    ]


def without_pictures(lines: Iterable[str]) -> list[str]:
    """The header and the entries, of a sound record's lines."""
    header, *rest = filter(None, lines)
    return [header, *(line for line in rest if '"picture"' not in line or "picture" not in from_json(line))]


def to_line(item: Header | Entry) -> str:
    data = adapter(type(item)).dump_python(item, mode="json", exclude_defaults=True)
    return _compact(data | {"check": _checksum(data)})


@contextmanager
def _uncollected() -> Iterator[None]:
    """A record has no cycles, and looking for them would take two thirds of the time to open it."""
    with ExitStack() as stack:
        if gc.isenabled():
            stack.callback(gc.enable)
            gc.disable()
        yield


@_uncollected()
def read_lines(lines: Iterable[str | bytes], name: str = "", *, strict: bool = True) -> Record:
    """Read a record. Unless `strict` is off, a line that fails its checksum is damage like any other."""
    header, size = None, 0
    entries: list[Entry] = []
    altered: list[int] = []
    pictures: dict[str, bytes] = {}
    for number, text in enumerate(lines, 1):
        line = text.encode(errors="replace") if isinstance(text, str) else text
        size += len(line) + 1
        if not line.strip():
            continue
        try:
            data = _parse(line, first=header is None)
            if header and "picture" in data:
                pictures[data["picture"]] = decoded(data["picture"], data.get("base64", ""))
                continue
            if not _is_sound(line, data):
                if strict:
                    raise BadInput("it does not match its checksum")
                altered.append(len(entries))
            if header is None:
                header = fill(Header, migrations.header(data))
            elif type(core := data.get("core_version")) is int and core > CORE_VERSION:
                raise _Foreign("was played on by a newer version of Adjudge: update it")
            entries.append(fill(Entry, migrations.entry(data, header.bots)) if entries else header.opening)
            if entries[-1].number != len(entries) - 1:
                raise BadInput(f"order {len(entries) - 1} should stand here")
        except _Foreign as error:
            raise BadInput(str(error), file=name) from None
        except BadInput as error:
            raise BadInput(f"the record is damaged: {error.problems[0]}", file=name, line=number) from None
    if header is None:
        raise BadInput("is empty, so it holds no battle", file=name)
    return Record(header, entries, altered, size, pictures)


def is_record(file: Path) -> bool:
    """Whether a file is a record, sound or not, rather than a scenario."""
    if file.suffix.lower() == ".jsonl":
        return True
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return b'"rules_version"' in stream.readline(1000)


def _is_whole(line: bytes) -> bool:
    """Whether a last line without its newline is complete all the same."""
    try:
        _parse(line, first=False)
    except BadInput:
        return False
    return True


def whole_lines(content: bytes) -> tuple[list[bytes], bytes]:
    """A record's lines, and apart from them a last one that was cut short, whose order never counted."""
    *lines, last = content.split(b"\n")
    return ([*lines, last], b"") if not lines or _is_whole(last) else (lines, last)


class _Foreign(Exception):
    """The file is sound, but not for this version to read."""


def _parse(line: bytes, first: bool) -> dict[str, Any]:
    try:
        data = from_json(line.removeprefix(BOM_UTF8))
    except ValueError:
        data = None
    if first and not (isinstance(data, dict) and type(data.get("format")) is int):
        raise _Foreign("is not a battle record, or its first line is damaged")
    if not isinstance(data, dict):
        raise BadInput("this line is not a JSON object")
    if first and data["format"] > FORMAT:
        raise _Foreign(f"is in a newer record format ({data['format']}) than {FORMAT}: update Adjudge")
    return data


def _checksum(data: dict[str, Any]) -> str:
    return f"{crc32(_compact(data).encode()):08x}"


def _compact(data: dict[str, Any]) -> str:
    return json.dumps(data, separators=(",", ":"))


def _is_sound(line: bytes, data: dict[str, Any]) -> bool:
    """Take the checksum out of a line's data, and test it: on the bytes, unless they were laid out anew."""
    check, body = data.pop("check", None), line.rpartition(b',"check":')[0] + b"}"
    return bool(check == f"{crc32(body):08x}" or check == _checksum(data))
