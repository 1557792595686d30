"""Scenarios, shipped and saved. They show where hidden pieces start, so they are the game master's alone."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from adjudge.core.battle.engine.cast import set_up
from adjudge.core.battle.setup.goal_pointers import Cast, has_pointers
from adjudge.core.battle.setup.own_games import system_in
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.reading.doubts import gathered_doubts
from adjudge.core.reading.pictures import with_pictures, without_pictures
from adjudge.core.reading.words import match
from adjudge.core.rules.house import tables_for
from adjudge.core.rules.own.definition import is_own
from adjudge.core.rules.own.games import OwnSystem
from adjudge.core.rules.schemas import typed_schema
from adjudge.core.rules.system import registered
from adjudge.core.rules.tidying import tidied
from adjudge.web import answers, settings
from adjudge.web.answers.library import PieceNames
from adjudge.web.answers.responses import Json
from adjudge.web.routes.bodies import Body, Data, as_file, one_of
from adjudge.web.routes.games import outline_of
from adjudge.web.routes.uploads import File, check_size
from adjudge.web.security.access import MASTER_ONLY, TheServices
from adjudge.web.services import Services
from adjudge.web.storage.library import DESIGNED, SAVED, Library, Stale, opening_view

router = APIRouter(tags=["scenarios"], dependencies=MASTER_ONLY)

_FEW = 12  # saved scenarios and games


class Draft(Body):
    """A scenario as data, as the text of its file, or as the file itself."""

    data: Data | None = None
    text: str | None = None
    file: File | None = None

    def document(self, services: Services) -> Document:
        """The pictures in a file are kept at once, since what is made of it only names them."""
        one_of(data=self.data, text=self.text, file=self.file)
        whole, name = (self.file.content, self.file.name) if self.file else (self.text or "", "the scenario")
        text, pictures = without_pictures(whole, name)
        if not pictures:
            check_size(len(self.model_dump_json(exclude_none=True)), settings.BODY_BYTES)
        document = Document.parse(text, name) if self.data is None else Document.of(self.data)
        services.gallery.take_in(pictures)
        if self.data is not None and has_pointers(self.data):
            return Document(cast_of(services, document).with_names())
        return document


class DraftData(Body):
    data: Data


class Revision(Draft):
    was: Annotated[Data | None, Field(description="Refuse, unless this is what is saved")] = None


@router.get("/scenarios")
def list_scenarios(
    services: TheServices,
    lean: Annotated[bool, Query(description="Of many of your own, check and draw none")] = False,
) -> Json[list[answers.ScenarioCard]]:
    library, names = services.library, services.library.names()
    yours = {name for name in names if name.startswith((SAVED, DESIGNED))}
    brief = yours if lean and len(yours) > _FEW else set()
    return Json([_card(library, name, brief=name in brief) for name in names])


@router.post("/scenarios")
def save_scenario(draft: Draft, services: TheServices) -> Json[answers.Scenario]:
    with gathered_doubts() as remarks:
        name = services.library.save(draft.document(services))
    return _in_full(services.library, name, remarks=remarks)


@router.get("/scenarios/{group}/{name}")
def show_scenario(group: str, name: str, services: TheServices) -> Json[answers.Scenario]:
    return _in_full(services.library, f"{group}/{name}")


@router.get("/scenarios/{group}/{name}/yaml")
def download_scenario(group: str, name: str, services: TheServices) -> Response:
    """Its file, with its pictures."""
    return _download(services, services.library.scenario(f"{group}/{name}"), name)


@router.put("/scenarios/saved/{name}")
def replace_scenario(name: str, draft: Revision, services: TheServices) -> Json[answers.Scenario]:
    library = services.library
    with library.writing:
        if draft.was not in (None, library.scenario(SAVED + name).data):
            raise Stale("This scenario has been saved from somewhere else since it was opened.")
        with gathered_doubts() as remarks:
            saved = library.save(draft.document(services), SAVED + name)
        return _in_full(library, saved, remarks=remarks)


@router.delete("/scenarios/saved/{name}")
def delete_scenario(name: str, services: TheServices) -> Json[answers.Nothing]:
    services.library.scenario(SAVED + name)
    services.library.delete(SAVED + name)
    return Json({})


@router.post("/previews/names")
def name_pieces(draft: DraftData, services: TheServices) -> Json[PieceNames]:
    """What each piece of a tidy draft goes by, and the draft with its goals pointing at their pieces.

    The draft need not be sound. The routes for scenarios take it back in that form.
    """
    cast = cast_of(services, Document.of(draft.data))
    return Json({"names": cast.names(), "data": cast.with_pointers()})


@router.post("/previews")
def preview_scenario(draft: Draft, services: TheServices) -> Json[answers.ScenarioPreview]:
    """Check a draft and show its map, without saving it."""
    with gathered_doubts() as remarks:
        document = draft.document(services)
        view = opening_view(setup := services.library.setup(document))
    yaml = services.library.as_file(document)
    carriers = {piece["aboard"] for piece in view["pieces"]} - {None}
    stations = _stations(setup, carriers) if carriers else {}
    shown = {"data": document.data, "view": view, "game": outline_of(setup.system), "stations": stations}
    return Json(shown | {"yaml": yaml, "remarks": remarks})


def cast_of(services: Services, draft: Document) -> Cast:
    """The pieces of a draft, which may have faults of any kind."""
    roster: Data = {}
    with suppress(BadInput):
        system = system_in(housed := services.library.housed(draft))[0]
        tables = tables_for(system, housed)
        tidy = tidied(typed_schema(system.table_form), tables.data, tables.data)
        roster = {name: row for table in system.game_class.roster_tables for name, row in tidy[table].items()}
    return Cast(draft.data, roster)


def _stations(setup: Setup, carriers: set[str]) -> dict[str, dict[str, str]]:
    game, pieces = setup.game, set_up(setup.game).pieces
    return {
        carrier: {key: station.label for key, station in game.passenger_stations(pieces[carrier]).items()}
        for carrier in carriers
    }


@router.post("/previews/yaml")
def download_draft(draft: Draft, services: TheServices) -> Response:
    """A draft's file, with its pictures."""
    document = draft.document(services)
    return _download(services, document, services.library.preview(document)["title"])


def _download(services: Services, scenario: Document, title: str) -> Response:
    yaml = services.library.as_file(scenario)
    return as_file(with_pictures(yaml, services.gallery.to_carry(yaml)), title, "yaml")


def _in_full(library: Library, name: str, **more: object) -> Json[answers.Scenario]:
    return Json({"data": library.scenario(name).data} | _card(library, name) | more)


def _card(library: Library, name: str, *, brief: bool = False) -> Data:
    card: Data = {"name": name, "saved": name.startswith(SAVED), "system": name.partition("/")[0]}
    card |= {"title": name, "about": "", "sides": [], "view": None}
    try:
        document = library.scenario(name)
        card |= {key: str(document.get(key) or card[key]) for key in ("system", "title", "about")}
        if is_own(card["system"]) and not card["saved"]:
            shelf = "house" if name.startswith(DESIGNED) else "example"
            card["design"] = {shelf: name.removeprefix(DESIGNED) if shelf == "house" else card["system"]}
        if brief:
            return card | {"system": match(card["system"], registered()) or card["system"], "brief": True}
        view = opening_view(setup := library.setup(document))
    # One plug-in's fault, or a scenario that the house tables no longer fit, must not hide the rest.
    except Exception as error:
        return card | {"problem": str(error) if isinstance(error, BadInput) else repr(error)}
    sides = [side["name"] for side in view["sides"]]
    if isinstance(setup.system, OwnSystem):
        card["game"] = outline_of(setup.system)
    return card | {"system": view["system"], "title": view["title"], "sides": sides, "view": view}
