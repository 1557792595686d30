"""A game of one's own as a `System`, which is made from its definition and is in no registry."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from adjudge.core.errors import BadInput, Field
from adjudge.core.reading.documents import Document, plain_data
from adjudge.core.reading.forms import Form, fill
from adjudge.core.reading.paths import leaves
from adjudge.core.reading.words import match, match_key, quote, spoken
from adjudge.core.rules.own.definition import PREFIX, own_name
from adjudge.core.rules.system import System
from adjudge.core.rules.tables import Table, Tables

DEFINE = "define"
EXAMPLES = PREFIX.rstrip(".")
# It is named and not imported, as a plug-in's game is: the core knows no game.
_INTERPRETER = "adjudge.systems.own"
_RUN = (
    "initiative",
    "actions_per_turn",
    "actions",
    "triggers",
)  # the parts in which a battle can meet a fault
_SOURCE = "A game of your own"


class Interpreted(NamedTuple):
    """What a definition comes to: a `Game` class, and the form and rows of its one table, `units`."""

    game: type
    table_form: type[Form]
    units: Mapping[str, Any]


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnSystem(System):
    """`lines` gives the line of each field of the `definition`, by its dotted path, if it came in a file.

    `file` names that file if it is a house, and not the scenario's own.
    """

    definition: Mapping[str, Any]
    lines: Mapping[str, int]
    file: str
    interpreted: Interpreted

    def __post_init__(self) -> None:
        data = {"units": self.interpreted.units}
        shipped = {"units": Table("The kinds of piece", "yours", data["units"])}
        # These are what a system that is a package would load when it is first asked.
        vars(self)["tables"] = Tables(fill(self.table_form, data, data), data, shipped, _SOURCE)
        vars(self)["game_class"] = self.interpreted.game

    @property
    def scenarios(self) -> dict[str, Path]:
        return {}

    def line_of(self, field: Field) -> int | None:
        return _line_of(self.lines, field)


def game_name(given: object) -> str:
    try:
        return own_name(given)
    except BadInput:
        raise BadInput(
            f"a game of your own has a name such as {PREFIX}skirmish, not {quote(given)}"
        ) from None


def own_system(name: str, definition: object, lines: Mapping[str, int] = {}, file: str = "") -> OwnSystem:
    """Read a definition. The fields of an error are counted from its top."""
    return _own_system(name, json.dumps(plain_data(definition)), json.dumps(lines), file)


def read_system(name: str, definition: object, document: Document, under: Field) -> OwnSystem:
    """Read a definition that stands at a field of a document, whose lines its messages then give."""
    with document.blamed(*under):
        paths = {path[:end] for path, _ in leaves(definition) for end in range(1, 6)}
        paths = {path for path in paths if path and match(path[0], _RUN)}
        lines = {_key(path): line for path in sorted(paths) if (line := document.line_of((*under, *path)))}
        return own_system(name, definition, lines, document.name * (under != (DEFINE,)))


def _line_of(lines: Mapping[str, int], field: Field) -> int | None:
    """That of the field, or else of the nearest one above it."""
    return next(filter(None, (lines.get(_key(field[:end])) for end in range(len(field), 0, -1))), None)


def _key(field: Field) -> str:
    return ".".join(match_key(str(part)) for part in field)


def definition_form() -> type:
    return resolve_name(f"{_INTERPRETER}.rules.form:GameForm")  # type: ignore[no-any-return]


def scenario_keys() -> list[str]:
    return [each.name for each in fields(resolve_name(f"{_INTERPRETER}.battle.state:Battlefield"))]


def example_games() -> dict[str, Path]:
    """The shipped scenarios that bring their own game, by name."""
    folder = Path(__file__).parents[3].joinpath(*_INTERPRETER.split(".")[1:], "scenarios")
    return {f"{EXAMPLES}/{file.stem}": file for file in sorted(folder.glob("*.yaml"))}


@lru_cache(32)
def _own_system(name: str, definition: str, lines: str, file: str) -> OwnSystem:
    given, places = json.loads(definition), json.loads(lines)
    interpret = resolve_name(f"{_INTERPRETER}.game:interpret")
    interpreted: Interpreted = interpret(given, partial(_line_of, places))
    title = spoken(name.removeprefix(PREFIX))
    return OwnSystem(
        name,
        title[0].upper() + title[1:],
        _SOURCE,
        Path(),
        interpreted.table_form,
        (),
        _INTERPRETER,
        definition=given,
        lines=places,
        file=file,
        interpreted=interpreted,
    )
