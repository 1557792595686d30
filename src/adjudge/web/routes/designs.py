"""Designing a game of one's own. Its units may be secret, so these are the game master's alone."""

from contextlib import suppress
from itertools import chain
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from adjudge.core import limits
from adjudge.core.battle.setup.own_games import defines_game
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.documents import Document, to_yaml
from adjudge.core.reading.doubts import gathered_doubts
from adjudge.core.reading.paths import own_key
from adjudge.core.reading.pictures import with_pictures, without_pictures
from adjudge.core.reading.revising import revised
from adjudge.core.reading.words import match, quote
from adjudge.core.rules.own.games import DEFINE, game_name
from adjudge.web.answers.designs import ActionOdds, Design, Designs, DesignText
from adjudge.web.answers.responses import Json
from adjudge.web.errors import Missing
from adjudge.web.routes.bodies import Body, Data, as_file
from adjudge.web.routes.games import outline_of, tidy_scenario
from adjudge.web.routes.scenarios import Draft, cast_of
from adjudge.web.routes.uploads import File
from adjudge.web.security.access import MASTER_ONLY, TheServices
from adjudge.web.services import Services
from adjudge.web.storage.house_games import example_texts
from adjudge.web.storage.library import opening_view

router = APIRouter(prefix="/designs", tags=["games of one's own"], dependencies=MASTER_ONLY)


class GameFile(Body):
    text: Annotated[str, Field(description="A scenario that defines its game")]


class OddsQuestion(GameFile):
    distance: Annotated[int, Field(ge=0, le=limits.MAP)] | None = None
    only: Annotated[
        str | None, Field(description="Send the cells of just this `KIND NAME`, or else of the first attack")
    ] = None


class KeptGame(GameFile):
    replaces: Annotated[str | None, Field(description="The text as last seen, if there was one")] = None
    anyway: Annotated[bool, Field(description="Keep it, whatever it replaces or breaks")] = False


class Rewriting(Body):
    data: Annotated[
        Data, Field(description="The scenario as it is to be; with no `define`, the text's stays")
    ]
    text: Annotated[str | None, Field(description="By default, the house's or the example's")] = None


class GameUpload(Body):
    file: File


@router.get("")
def list_designs(services: TheServices) -> Json[Designs]:
    shelves = {"examples": example_texts(), "house": services.library.games.texts()}
    return Json(
        {
            shelf: [{"name": name, "text": text} for name, text in texts.items()]
            for shelf, texts in shelves.items()
        }
    )


@router.post("/check")
def check_design(body: GameFile, services: TheServices) -> Json[Design]:
    """Read a game, and show its battle as it is set up."""
    with gathered_doubts() as remarks:
        document, setup = _read(services, body.text)
    kept = sum(map(len, filter(None, services.library.house_in_force(setup.system).values())))
    return Json(
        {
            "name": setup.system.name,
            "data": document.data,
            "view": opening_view(setup),
            "game": outline_of(setup.system),
            "kept": kept,
            "remarks": remarks,
        }
    )


@router.post("/odds")
def give_matchups(body: OddsQuestion, services: TheServices) -> Json[list[ActionOdds]]:
    """Each action's odds for every unit against every other: at `distance`, or else as near as is allowed."""
    with gathered_doubts():
        actions = _read(services, body.text)[1].game.matchups(body.distance)
    if body.only is None:
        return Json(actions)
    named = [each for each in actions if f"{each['kind']} {each['name']}" == body.only]
    paired = (each for each in actions if any(cell["target"] for cell in each["cells"]))
    chosen = next(chain(named, paired, actions), None)
    return Json([each if each is chosen else each | {"cells": []} for each in actions])


@router.post("/text")
def rewrite_design(body: Rewriting, services: TheServices) -> Json[DesignText]:
    """Put a scenario from the editor into a game's text, and keep the comments."""
    scenario = Draft(data=body.data).document(services)
    known = example_texts() | services.library.games.texts()
    text = body.text or known.get(match(scenario.get("system"), known) or "")
    if text is None:
        return Json({"text": to_yaml(scenario.data)})
    with gathered_doubts():
        typed = Document.parse(text, "the game")
    shown: Any = None
    with suppress(BadInput):
        tidy = Document(tidy_scenario(services, typed)[0])
        shown = Draft(data=dict(cast_of(services, tidy).with_pointers())).document(services).data
    data = _as_typed(typed.data, shown, {DEFINE: typed.get(DEFINE)} | dict(scenario.data))
    return Json({"text": revised(text, data)})


@router.post("/upload")
def open_design(body: GameUpload, services: TheServices) -> Json[DesignText]:
    """The text of a game's file, sound or not. Its pictures are kept apart."""
    content, pictures = without_pictures(body.file.content, body.file.name)
    if len(content) > limits.FILE_BYTES:
        raise BadInput(f"is larger than the limit of {limits.FILE_BYTES:,} bytes", file=body.file.name)
    try:
        text = content if isinstance(content, str) else content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput("is not UTF-8 text", file=body.file.name) from None
    services.gallery.take_in(pictures)
    return Json({"text": "\n".join(text.rstrip().splitlines()) + "\n"})


@router.post("/yaml")
def download_design(body: GameFile, services: TheServices) -> Response:
    """The game as one file, with the house's rules that it calls, what battles kept, and its pictures."""
    with gathered_doubts():
        document, setup = _read(services, body.text)
        text = revised(body.text, services.library.self_contained(document).data)
    return as_file(
        with_pictures(text.rstrip() + "\n", services.gallery.to_carry(text)), setup.system.title, "yaml"
    )


@router.put("/{name}")
def keep_design(name: str, body: KeptGame, services: TheServices) -> Json[Designs]:
    """Keep a game with the house tables. The scenarios that were saved for it follow it."""
    library = services.library
    with library.writing, gathered_doubts():
        document, setup = _read(services, body.text)
        if not match(own := setup.system.name, [name]):
            raise BadInput(f"must be {quote(name)}, as in the address", "system")
        texts, objections = library.games.texts(), []
        if (old := match(own, texts)) and texts[old] not in (body.replaces, body.text):
            why = (
                "has been changed since you opened it" if body.replaces else "is already a game of this house"
            )
            objections.append(f"{old} {why}.")
        if broken := library.broken_by_game(own, document.get(DEFINE)):
            objections.append(f"{', '.join(broken)} could no longer be played.")
        if objections and not body.anyway:
            raise Refused("taken", f"{' '.join(objections)} Replace it, or save under another name.")
        library.games.put(own, body.text)
    return list_designs(services)


@router.delete("/{name}")
def delete_design(name: str, services: TheServices) -> Json[Designs]:
    """Each scenario that was saved for it takes a copy, and can still be played."""
    library = services.library
    with library.writing:
        if not (own := match(name, library.games.texts())):
            raise Missing("There is no such game.")
        library.delete_game(own)
    return list_designs(services)


def _read(services: Services, text: str) -> tuple[Document, Setup]:
    document = Document.parse(text, "the game")
    for key in ("system", DEFINE):
        if document.get(key) is None:
            with document.blamed(key):
                raise BadInput("is needed, and missing")
    with document.blamed("system"):
        game_name(document.get("system"))
    if isinstance(document.get(DEFINE), dict) and not defines_game(document):
        with document.blamed(DEFINE, "gauge"):
            raise BadInput("is needed, and missing")
    return document, services.library.setup(document)


def _as_typed(typed: Any, shown: Any, edited: Any) -> Any:
    """The `edited` data, with what the editor was `shown` and has not changed spelt as it was `typed`."""
    if edited == shown:
        return typed
    if all(isinstance(each, dict) for each in (typed, shown, edited)):
        keys = {key: own_key(typed, key) for key in edited}
        return {own: _as_typed(typed.get(own), shown.get(key), edited[key]) for key, own in keys.items()}
    if all(isinstance(each, list) for each in (typed, shown, edited)):
        return [*map(_as_typed, typed, shown, edited), *edited[min(len(typed), len(shown)) :]]
    return edited
