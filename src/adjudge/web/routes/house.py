"""The game master's own values for each game's tables."""

from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from adjudge.core import limits
from adjudge.core.errors import BadInput, Problem
from adjudge.core.reading.documents import Document, to_yaml
from adjudge.core.reading.doubts import doubt, gathered_doubts
from adjudge.core.reading.paths import merged
from adjudge.core.reading.sheets import SUFFIXES, Sheet
from adjudge.core.reading.words import match, unknown
from adjudge.core.rules.house import AMEND, EFFECTS
from adjudge.core.rules.house_amendments import amendable
from adjudge.core.rules.house_sheets import game_of, grids_for, with_grids
from adjudge.core.rules.own.definition import is_own
from adjudge.core.rules.system import System, find_system, registered, systems
from adjudge.core.rules.tidying import tables_for_forms
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.answers.rulings import AmendableRule
from adjudge.web.routes.bodies import Body, Data, as_file, one_of
from adjudge.web.routes.games import TheGame
from adjudge.web.routes.uploads import File
from adjudge.web.security.access import MASTER_ONLY, TheServices
from adjudge.web.services import Services
from adjudge.web.storage.house_additions import amendments_in, kept_by_name, lost, with_amendment, with_file
from adjudge.web.storage.house_edits import (
    Changes,
    beside_tables,
    checked,
    laid,
    namesakes,
    reads_any,
    removed_rows,
    sound_part,
    value_at,
    with_effects_of,
    with_value,
)
from adjudge.web.storage.library import Library, Stale

router = APIRouter(prefix="/house/{game}", tags=["house tables"], dependencies=MASTER_ONLY)

Was = Annotated[Data | None, Field(description="The `changes` last seen, so that no newer one is lost")]
Trial = Annotated[bool, Query(description="Keep nothing, and say what it `sets`, `loses` and `breaks`")]
_STALE = "The house tables have been changed from somewhere else."


class Replacement(Body):
    changes: Data | None = None
    text: str | None = None
    file: File | None = None
    was: Was = None


class Edit(Body):
    path: Annotated[list[str], Field(min_length=1, max_length=limits.NESTING)]
    value: Annotated[Any, Field(description="With null, the change is taken back")]
    new: Annotated[bool, Field(description="Refuse it if the tables have a row of that name")] = False


class Edits(Body):
    edits: Annotated[list[Edit], Field(max_length=limits.LIST)]
    was: Was = None


class Spreadsheet(Body):
    text: str | None = None
    file: File | None = None
    table: str | None = None
    was: Was = None


class HouseUpload(Body):
    file: File
    was: Was = None


class Amending(Body):
    rule: str
    amendment: Data | None = None
    replaces: Annotated[Data | None, Field(description="The amendment as last seen")] = None


@router.get("")
def show_house(system: TheGame, services: TheServices) -> Json[answers.House]:
    return Json(_described(system, services.library.house(system)))


@router.put("")
def replace_house(
    body: Replacement, system: TheGame, services: TheServices, trial: Trial = False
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
            changes = with_file(system, beside_tables(system, stored), changes)
        else:
            _refuse_new(namesakes(system, changes), namesakes(system, stored))
            # They are kept one by one in battles, so only data that lists them can mean to drop any.
            if not match(EFFECTS, changes):
                changes = with_effects_of(system, stored, changes)
        return Json(_keep(services, system, changes, trial) | {"remarks": remarks})


@router.patch("")
def edit_house(
    body: Edits, system: TheGame, services: TheServices, trial: Trial = False
) -> Json[answers.House]:
    """Set some values, all or none, and leave the others as they are. It says what it `loses`."""
    with services.library.writing:
        changes = stored = services.library.house(system)
        for edit in body.edits:
            known = (edit.value, value_at(body.was, edit.path))
            if body.was is not None and value_at(stored, edit.path) not in known:
                raise Stale(_STALE)
            if edit.new and value_at(services.library.tables(system).data, edit.path) is not None:
                raise BadInput("there is a row of that name", *edit.path)
            changes = with_value(changes, edit.path, edit.value)
        if game := next((key for key in changes if match(key, registered())), None):
            raise BadInput(unknown(game, system.tables.data, "table"), game)
        _check(system, changes, stored)
        _refuse_new(namesakes(system, changes), namesakes(system, stored))
        return Json(_keep(services, system, changes, trial) | {"loses": lost(system, stored, changes)})


@router.post("/csv")
def add_spreadsheet(
    body: Spreadsheet, system: TheGame, services: TheServices, trial: Trial = False
) -> Json[answers.House]:
    """Lay a CSV or a workbook over the changes so far: on the table named, or else those that it fits."""
    one_of(text=body.text, file=body.file)
    typed = str(body.text).lstrip("\ufeff")
    sheets = body.file.sheets() if body.file else [Sheet.of_text(typed, "the spreadsheet")]
    return Json(_add_sheets(services, system, sheets, body.table, body.was, trial))


@router.post("/files")
def add_file(
    body: HouseUpload, system: TheGame, services: TheServices, trial: Trial = False
) -> Json[answers.House]:
    """Lay a house file or a spreadsheet over the changes so far."""
    if body.file.name.lower().endswith(SUFFIXES):
        return Json(_add_sheets(services, system, body.file.sheets(), None, body.was, trial))
    with gathered_doubts() as remarks, services.library.writing:
        stored = _stored(services.library, system, body.was)
        document = Document.parse(body.file.content, body.file.name)
        changes = with_file(system, stored, _own_part(system, document, sound_part(system, stored)[0]))
        _check(system, changes, stored)
        return Json(_keep(services, system, changes, trial) | {"remarks": remarks})


@router.get("/amendments")
def list_amendable_rules(system: TheGame) -> Json[list[AmendableRule]]:
    """For each rule, the `totals` that an amendment can add to, and the `names` that it can use."""
    listed = []
    for rule in system.rules:
        totals, names, _ = amendable(system, rule)
        usual_first = sorted(totals, key=rule.totals.__contains__)
        listed.append(
            {
                "name": rule.name,
                "about": rule.about,
                "totals": usual_first,
                "names": [each.name for each in names.values()],
            }
        )
    return Json([each for each in listed if each["totals"]])


@router.put("/amendments")
def amend_rule(body: Amending, system: TheGame, services: TheServices) -> Json[answers.House]:
    """Add an `amendment` to a rule, or put it in the place of the one that it `replaces`, or remove that."""
    rules = [rule.name for rule in system.rules]
    if body.rule not in rules:
        raise BadInput(unknown(body.rule, rules, "rule"), "rule")
    with services.library.writing:
        stored = services.library.house(system)
        changes = with_amendment(system, stored, body.rule, body.amendment, body.replaces)
        _check(system, changes, stored)
        return Json(_keep(services, system, changes, trial=False))


@router.get("/yaml")
def download_house(system: TheGame, services: TheServices) -> Response:
    changes = services.library.house(system)
    # A game of one's own has no section in a house file.
    return as_file(
        to_yaml(changes if is_own(system.name) else {system.name: changes}), f"{system.name} house", "yaml"
    )


def _add_sheets(
    services: Services, system: System, sheets: list[Sheet], table: str | None, was: Data | None, trial: bool
) -> Data:
    if table is None and (game := game_of(sheets, system)) is not system:
        raise _for_other_games([game.name], system, sheets[0].file)
    with services.library.writing:
        stored, tables = _stored(services.library, system, was), services.library.tables(system)
        if table is not None and table not in tables.data:
            raise BadInput(unknown(table, tables.data, "table"), "table")
        grids = grids_for(tables, sheets, table)
        with_grids(tables, grids)
        changes = merged(stored, {grid.table: grid.values for grid in grids})
        _check(system, changes, stored)
        house = _keep(services, system, changes, trial)
    return house | {"remarks": [str(each) for grid in grids for each in grid.warnings]}


def _own_part(system: System, document: Document, under: Changes | None = None) -> Data:
    """A house file may have a section for each game. It is checked as laid over the changes `under` it."""
    games = [game for key in document.data if (game := match(key, registered()))]
    bare = document.without(*games)
    if games and system.name not in games and not any(match(key, system.tables.data) for key in bare):
        raise _for_other_games(games, system, document.name)
    try:
        checked(system, document, under)
    except BadInput:
        fitting = [other.name for other in systems() if other is not system and _fits(other, bare)]
        if games or not fitting:
            raise
        raise _for_other_games(fitting, system, document.name) from None
    own = with_file(system, document.get(system.name) or {}, bare) if games else dict(bare)
    amended = {match(str(rule).partition(".")[0], registered()) for rule in value_at(bare, [AMEND]) or ()}
    if others := sorted(game for game in amended if game and game != system.name):
        if len(bare) == 1 and len(amended) == len(others) and not games:
            raise _for_other_games(others, system, document.name)
        doubt(f"Its amendments to {_titles(others)} are not used here. Upload it for that game too.")
    return own


def _fits(system: System, changes: Data) -> bool:
    try:
        laid(system, changes)
    except BadInput:
        return False
    return True


def _titles(games: Iterable[str]) -> str:
    return " and ".join(find_system(game).title for game in games)


def _for_other_games(games: Iterable[str], system: System, file: str) -> BadInput:
    return BadInput(f"is for {_titles(games)}, not {system.title}", file=file or "the house file")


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


def _keep(services: Services, system: System, changes: Data, trial: bool) -> Data:
    library = services.library
    Document.of(changes, "the house tables")  # or they could not be read again
    if not trial:
        library.set_house(system, changes)
        return _described(system, library.house(system))
    stored, rows = library.house(system), removed_rows(system, library.house(system), changes)
    readers = services.rules.definitions() | {
        each["label"]: each for listed in amendments_in(system, changes).values() for each in listed
    }
    return _described(system, changes) | {
        "sets": lost(system, changes, stored),
        "loses": lost(system, stored, changes),
        "breaks": library.broken_by(system, sound_part(system, changes)[0]),
        "breaks_rules": [
            name for name, definition in readers.items() if rows and reads_any(definition, rows)
        ],
    }


def _described(system: System, changes: Data) -> Data:
    sound, faults = sound_part(system, changes)
    set_aside = [each._replace(message=f"is not used, because of a fault: {each.message}") for each in faults]
    warnings = [*set_aside, *namesakes(system, sound)]
    return {
        "changes": changes,
        "tables": tables_for_forms(laid(system, sound)),
        "shipped": system.tables.to_dict(),
        "amendments": amendments_in(system, sound),
        "others": list(kept_by_name(system, sound)),
        "warnings": [{"field": each.field, "message": each.message} for each in warnings],
    }
