"""Pieces from other games' stat blocks and sheets. A game offers to read them with its `importer`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from pkgutil import resolve_name
from typing import Any

from adjudge.core import limits
from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.sheets import WORKBOOKS, Sheet, sheets_in
from adjudge.core.reading.words import id_of, match_key
from adjudge.core.rules.system import System

_PROBLEMS_TOLD = 20


@dataclass(frozen=True)
class Source:
    """A file or some pasted text. `name` is for messages, and its suffix says whether it is a workbook."""

    name: str
    content: bytes

    @property
    def is_workbook(self) -> bool:
        return PurePath(self.name).suffix.lower() in WORKBOOKS

    def text(self) -> str:
        try:
            return self.content.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise BadInput("is not UTF-8 text: save it with the UTF-8 encoding", file=self.name) from None

    def sheets(self) -> list[Sheet]:
        return sheets_in(self.content, self.name)


@dataclass(frozen=True)
class Imported:
    """One piece as a `row` for a roster `table`, with all that its owner should check before keeping it.

    `understood` gives its figures in words, by their headings. `assumed` tells of each figure that the source
    did not give outright. `summary` is what `adjudge import --json` prints. A piece that `goes_aboard`
    another has no place of its own on the map.
    """

    name: str
    table: str
    row: Mapping[str, Any]
    understood: Mapping[str, str]
    assumed: list[str]
    left_out: list[str]
    summary: Mapping[str, Any]
    goes_aboard: bool = False
    setting: Mapping[str, Any] = field(default_factory=dict)
    """The keys that a scenario must have for this piece."""


Importer = Callable[[Source], Iterable[Imported]]


def import_pieces(system: System, sources: Iterable[Source]) -> dict[str, Imported]:
    """Each piece in the sources, by its row's key. If any cannot be used, none is returned."""
    if system.importer is None:
        raise BadInput(f"{system.title} cannot import pieces")
    importer: Importer = resolve_name(system.importer)
    pieces: dict[str, Imported] = {}
    files: dict[str, str] = {}
    taken: set[str] = set()
    tables = [table for table in system.tables.data.values() if isinstance(table, Mapping)]
    shipped = {
        match_key(str(key)) for table in tables for key, row in table.items() if isinstance(row, Mapping)
    }
    for source in sources:
        for piece in _read(importer, source):
            key = _free_key(piece.name, shipped, taken)
            pieces[key], files[key] = piece, source.name
            if len(pieces) > limits.IMPORTED:
                raise BadInput(f"brings the pieces past the limit of {limits.IMPORTED:,}", file=source.name)
    try:
        system.tables.replacing(as_tables(pieces))
    except BadInput as error:
        raise BadInput.of(_blamed(each, pieces, files) for each in error.problems[:_PROBLEMS_TOLD]) from None
    return pieces


def as_tables(pieces: Mapping[str, Imported]) -> dict[str, dict[str, Any]]:
    """The pieces as a house file holds them."""
    tables: dict[str, dict[str, Any]] = {}
    for key, piece in pieces.items():
        tables.setdefault(piece.table, {})[key] = {"name": piece.name, **piece.row}
    return tables


def _read(importer: Importer, source: Source) -> Iterable[Imported]:
    if len(source.content) > limits.IMPORT_BYTES:
        raise BadInput(f"is larger than the limit of {limits.IMPORT_BYTES:,} bytes", file=source.name)
    try:
        yield from importer(source)
    except BadInput as error:
        told = error.problems[:_PROBLEMS_TOLD]
        raise BadInput.of(each._replace(file=each.file or source.name) for each in told) from None


def _free_key(name: str, shipped: set[str], taken: set[str]) -> str:
    """Take a key that no other row has. Under the key of one of the game's own, two rows would merge."""
    stem = id_of(name)[: limits.NAME - 8] or "piece"
    key = stem = f"my-{stem}" if match_key(stem) in shipped else stem
    number = 1
    while match_key(key) in taken:
        number += 1
        key = f"{stem}-{number}"
    taken.add(match_key(key))
    return key


def _blamed(problem: Problem, pieces: Mapping[str, Imported], files: Mapping[str, str]) -> Problem:
    key = str(problem.field[1]) if problem.field[1:] else ""
    if key not in pieces:
        return problem
    return problem._replace(file=files[key], field=(pieces[key].name, *problem.field[2:]))
