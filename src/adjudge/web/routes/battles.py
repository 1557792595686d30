"""What the game master alone does with battles."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from adjudge.core import limits
from adjudge.core.battle.record.entries import picture_lines, whole_lines
from adjudge.core.dice.sources import fresh_seed
from adjudge.core.rules.schemas import typed_schema
from adjudge.hosting.hosted import begin, with_exact_names
from adjudge.hosting.players import Controls
from adjudge.web import answers, settings
from adjudge.web.answers.responses import Json
from adjudge.web.errors import Missing
from adjudge.web.routes.bodies import Body, Modifiers, Pace, ScenarioWithBots, Since, as_file
from adjudge.web.routes.uploads import check_size
from adjudge.web.security.access import MASTER_ONLY, TheServices, TheVisit

router = APIRouter(tags=["battles"], dependencies=MASTER_ONLY)

Sides = Annotated[list[str], Field(max_length=limits.SIDES_IN_BATTLE + 1)]


class NewBattle(ScenarioWithBots):
    pace: Pace | None = None
    plays: Sides | None = None
    own_dice: Sides = Field(default_factory=list)


class RecordUpload(Body):
    text: str


class Control(Body):
    bots: dict[str, str] | None = None
    paused: bool | None = None
    pace: Pace | None = None
    plays: Sides | None = None
    own_dice: Sides | None = None


class Proposal(Body):
    command: str
    allow: bool = False
    modifiers: Modifiers = Field(default_factory=dict)


@router.get("/battles")
def list_battles(services: TheServices) -> Json[list[answers.ListedBattle]]:
    return Json(services.database.battles())


@router.post("/battles")
def begin_battle(body: NewBattle, services: TheServices) -> Json[answers.ListedBattle]:
    setup = services.library.setup(body.document(services.library))
    pace = services.settings.pace if body.pace is None else body.pace
    controls = with_exact_names(
        setup, Controls(bots=body.bots, pace=pace, plays=body.plays, own_dice=body.own_dice)
    )
    lines: list[str] = []
    battle = begin(setup, fresh_seed() if body.seed is None else body.seed, controls, lines.append)
    return Json(services.opened(services.keep(battle, lines, controls)))


@router.post("/records")
def upload_record(body: RecordUpload, services: TheServices) -> Json[answers.ListedBattle]:
    """Go on from a record, as a new battle."""
    whole, _torn = whole_lines(body.text.removeprefix("\ufeff").rstrip().encode(errors="replace"))
    lines = [line.decode().strip() for line in whole]
    check_size(sum(len(line) for line in lines if '"picture"' not in line[:20]), settings.RECORD_BYTES)
    return Json(services.upload(lines))


@router.get("/battles/{battle}/record")
def download_record(battle: str, services: TheServices) -> Response:
    """The record as it is stored, with its pictures, even if its game is no longer installed."""
    for listed in services.database.battles(battle):
        header, *entries = lines = services.database.lines(battle)
        pictures = picture_lines(services.gallery.to_carry("\n".join(lines)))
        return as_file("\n".join([header, *pictures, *entries, ""]), listed["title"], "jsonl")
    raise Missing("There is no such battle.")


@router.patch("/battles/{battle}")
def control_battle(body: Control, visit: TheVisit, since: Since = 0) -> Json[answers.Snapshot]:
    """Hand sides to bots or to people, pause the bots or set their pace, or say who plays and who rolls."""
    with visit.live.changing() as hosted:
        hosted.control(**body.given())
    return visit.answer(since)


@router.delete("/battles/{battle}")
def delete_battle(battle: str, services: TheServices) -> Json[answers.Nothing]:
    services.delete(battle)
    return Json({})


@router.get("/battles/{battle}/values")
def show_values(visit: TheVisit) -> Json[answers.Values]:
    """Each value that may be overruled, and each piece's stations."""
    with visit.live.reading() as hosted:
        return Json(hosted.values(visit.visitor))


@router.get("/battles/{battle}/fields")
def show_fields(visit: TheVisit) -> Json[answers.ValueForms]:
    """The form of those values as a JSON Schema, and what players call them."""
    game = visit.live.setup.game
    return Json({"schema": typed_schema(game.state_form), "names": dict(game.value_names)})


@router.get("/battles/{battle}/calls")
def list_calls(visit: TheVisit) -> Json[list[answers.Offer]]:
    """The referee's own orders, such as calling for a check."""
    with visit.live.reading() as hosted:
        return Json(hosted.calls(visit.visitor))


@router.post("/battles/{battle}/offer")
def try_order(body: Proposal, visit: TheVisit) -> Json[answers.Offer]:
    """An order with the odds that it would have, once allowed or modified. Nothing is done."""
    with visit.live.reading() as hosted:
        return Json(hosted.offer(visit.visitor, body.command, body.allow, body.modifiers))
