"""The game master's own values for each game's tables."""

from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from adjudge.core import limits
from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.documents import Document, to_yaml
from adjudge.core.reading.doubts import gathered_doubts
from adjudge.core.reading.paths import merged
from adjudge.core.reading.sheets import Sheet
from adjudge.core.reading.words import match, unknown
from adjudge.core.rules.house import EFFECTS
from adjudge.core.rules.house_sheets import game_of, grids_for, with_grids
from adjudge.core.rules.system import System, find_system, registered, systems
from adjudge.core.rules.tidying import tables_for_forms
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.routes.bodies import Body, Data, as_file, one_of
from adjudge.web.routes.games import TheGame
from adjudge.web.routes.uploads import File
from adjudge.web.security.access import MASTER_ONLY, TheServices
from adjudge.web.storage.house_edits import (
    beside_tables,
    checked,
    laid,
    lost,
    namesakes,
    sound_part,
    value_at,
    with_effects_of,
    with_value,
)
from adjudge.web.storage.library import Library, Stale

router = APIRouter(prefix="/house/{game}", tags=["house tables"], dependencies=MASTER_ONLY)

Was = Annotated[Data | None, Field(description="The `changes` last seen, so that no newer one is lost")]
Trial = Annotated[bool, Query(description="Keep nothing, and say what it `loses` and `breaks`")]
_STALE = "The house tables have been changed from somewhere else."


class Changes(Body):
    changes: Data | None = None
    text: str | None = None
    file: File | None = None
    was: Was = None


class Edit(Body):
    path: Annotated[list[str], Field(min_length=1, max_length=limits.NESTING)]
    value: Annotated[Any, Field(description="With null, the change is taken back")]


class Edits(Body):
    edits: Annotated[list[Edit], Field(max_length=limits.LIST)]
    was: Was = None


class Spreadsheet(Body):
    text: str | None = None
    file: File | None = None
    table: str | None = None
    was: Was = None


@router.get("")
def show_house(system: TheGame, services: TheServices) -> Json[answers.House]:
    return Json(_described(system, services.library.house(system)))


@router.put("")
def replace_house(
    body: Changes, system: TheGame, services: TheServices, trial: Trial = False
) -> Json[answers.House]:
    """Check and keep changes to the tables, given as data or as a house file."""
    one_of(changes=body.changes, text=body.text, file=body.file)
    with gathered_doubts() as remarks:
        if body.file:
            document = Document.parse(body.file.content, body.file.name)
        elif body.text is not None:
            document = Document.parse(body.text, "the house file")
        else:
            document = Document.of(body.changes)
        changes = _own_part(system, document)
    with services.library.writing:
        stored = _stored(services.library, system, body.was)
        if body.changes is None:
            # A file of tables says nothing about the rest.
            others = beside_tables(system, stored)
            changes |= {key: others[key] for key in others if not match(key, changes)}
        else:
            _refuse_new(namesakes(system, changes), namesakes(system, stored))
        # They are kept one by one in battles, so only data that lists them can mean to drop any.
        if body.changes is None or not match(EFFECTS, changes):
            changes = with_effects_of(system, stored, changes)
        return Json(_keep(services.library, system, changes, trial) | {"remarks": remarks})


@router.patch("")
def edit_house(
    body: Edits, system: TheGame, services: TheServices, trial: Trial = False
) -> Json[answers.House]:
    """Set some values, all or none, and leave the others as they are."""
    with services.library.writing:
        changes = stored = services.library.house(system)
        for edit in body.edits:
            known = (edit.value, value_at(body.was, edit.path))
            if body.was is not None and value_at(stored, edit.path) not in known:
                raise Stale(_STALE)
            changes = with_value(changes, edit.path, edit.value)
        if game := next((key for key in changes if match(key, registered())), None):
            raise BadInput(unknown(game, system.tables.data, "table"), game)
        _check(system, changes, stored)
        _refuse_new(namesakes(system, changes), namesakes(system, stored))
        return Json(_keep(services.library, system, changes, trial))


@router.post("/csv")
def add_spreadsheet(
    body: Spreadsheet, system: TheGame, services: TheServices, trial: Trial = False
) -> Json[answers.House]:
    """Lay a CSV or a workbook over the changes so far: on the table named, or else those that it fits."""
    one_of(text=body.text, file=body.file)
    typed = str(body.text).lstrip("\ufeff")
    sheets = body.file.sheets() if body.file else [Sheet.of_text(typed, "the spreadsheet")]
    if body.table is None and (game := game_of(sheets, system)) is not system:
        raise _for_other_games([game.name], system, sheets[0].file)
    with services.library.writing:
        stored, tables = _stored(services.library, system, body.was), services.library.tables(system)
        if body.table is not None and body.table not in tables.data:
            raise BadInput(unknown(body.table, tables.data, "table"), "table")
        grids = grids_for(tables, sheets, body.table)
        with_grids(tables, grids)
        changes = merged(stored, {grid.table: grid.values for grid in grids})
        _check(system, changes, stored)
        house = _keep(services.library, system, changes, trial)
    return Json(house | {"remarks": [str(each) for grid in grids for each in grid.warnings]})


@router.get("/yaml")
def download_house(system: TheGame, services: TheServices) -> Response:
    return as_file(to_yaml({system.name: services.library.house(system)}), f"{system.name} house", "yaml")


def _own_part(system: System, document: Document) -> Data:
    """A house file may have a section for each game."""
    games = [game for key in document.data if (game := match(key, registered()))]
    bare = document.without(*games)
    if games and system.name not in games and not any(match(key, system.tables.data) for key in bare):
        raise _for_other_games(games, system, document.name)
    try:
        checked(system, document)
    except BadInput:
        fitting = [other.name for other in systems() if _fits(other, bare)]
        if games or not fitting:
            raise
        raise _for_other_games(fitting, system, document.name) from None
    return dict(merged(document.get(system.name) or {}, bare))


def _fits(system: System, changes: Data) -> bool:
    try:
        laid(system, changes)
    except BadInput:
        return False
    return True


def _for_other_games(games: Iterable[str], system: System, file: str) -> BadInput:
    titles = " and ".join(find_system(game).title for game in games)
    return BadInput(f"is for {titles}, not {system.title}", file=file or "the house file")


def _stored(library: Library, system: System, was: Data | None) -> Data:
    stored = library.house(system)
    if was not in (None, stored):
        raise Stale(_STALE)
    return stored


def _check(system: System, changes: Data, stored: Data) -> None:
    """A row that was stored at fault, and has not been touched, does not stand in the way of the others."""
    for fault in sound_part(system, stored)[1]:
        if value_at(changes, fault.field) == value_at(stored, fault.field):
            changes = with_value(changes, fault.field, None)
    laid(system, changes)


def _refuse_new(problems: list[Problem], known: list[Problem]) -> None:
    if new := [each for each in problems if each not in known]:
        raise BadInput.of(new)


def _keep(library: Library, system: System, changes: Data, trial: bool) -> Data:
    if not trial:
        library.set_house(system, changes)
        return _described(system, library.house(system))
    breaks = library.broken_by(system, sound_part(system, changes)[0])
    return _described(system, changes) | {"loses": lost(library.house(system), changes), "breaks": breaks}


def _described(system: System, changes: Data) -> Data:
    sound, faults = sound_part(system, changes)
    set_aside = [each._replace(message=f"is not used, because of a fault: {each.message}") for each in faults]
    warnings = [*set_aside, *namesakes(system, sound)]
    return {
        "changes": changes,
        "tables": tables_for_forms(laid(system, sound)),
        "shipped": system.tables.to_dict(),
        "warnings": [{"field": each.field, "message": each.message} for each in warnings],
    }
