"""What the game master makes up as the battle goes, and what any seat may put in its log."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from adjudge.core.battle.engine.areas import Blast
from adjudge.core.battle.engine.conditions import Condition
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.record.entries import Kind, Request
from adjudge.core.battle.record.order_dice import as_faces
from adjudge.core.battle.setup.effects import is_area
from adjudge.core.reading.documents import plain_data
from adjudge.core.reading.words import match
from adjudge.core.rules.house import EFFECTS
from adjudge.core.rules.schemas import typed_schema
from adjudge.web.routes.bodies import Body, Data, Faces, as_json
from adjudge.web.security.access import BEARER, IN_TURN, MASTER_ONLY, TheServices, TheVisit, Visit
from adjudge.web.storage.house_edits import effects_in, newer_rows

router = APIRouter(prefix="/battles/{battle}", tags=["improvising"], dependencies=[BEARER])


class Arrival(Body):
    version: int
    side: str
    piece: Data


class Removal(Body):
    version: int
    name: str


class Harm(Removal):
    amount: Annotated[int | str, Field(description="A number, or dice")]


class Laying(Removal):
    condition: Data | str


class Lifting(Removal):
    label: str


class Aiming(Body):
    area: Data


class Casting(Aiming):
    version: int


class Talk(Body):
    text: str


class Pointing(Body):
    at: list[int]


class FreeRoll(Body):
    roll: Annotated[str | Data, Field(description="Dice, or a situation")]
    label: str | None = None
    secret: bool = False
    dice: Faces | Annotated[str, Field(max_length=10_000)] | None = None


class Retraction(Body):
    number: int


@router.get("/kit", dependencies=MASTER_ONLY)
def show_kit(visit: TheVisit, services: TheServices) -> Response:
    """What there is to improvise with: what the battle began with, and what the house has kept since."""
    setup = visit.live.setup
    house = services.library.house_in_force(setup.system)
    kept = effects_in(setup.system, house)
    older = {label: each for label, each in setup.own.get(EFFECTS, {}).items() if not match(label, kept)}
    effects = older | kept
    return as_json(
        {
            "conditions": {label: each for label, each in effects.items() if not is_area(each)},
            "areas": {label: each for label, each in effects.items() if is_area(each)},
            "condition_schema": typed_schema(Condition),
            "area_schema": typed_schema(Blast),
            "tables": setup.game.tables.to_dict(),
            "newer_rows": newer_rows(setup.system, house, setup.game.tables),
        }
    )


@router.post("/add", dependencies=MASTER_ONLY)
def add_piece(body: Arrival, visit: TheVisit) -> Response:
    """Add a piece, given as a scenario lists it. It may also be `hidden` or `concealed`."""
    return _intervene(visit, body.version, "add", side=visit.live.setup.side(body.side), value=body.piece)


@router.post("/remove", dependencies=MASTER_ONLY)
def remove_piece(body: Removal, visit: TheVisit) -> Response:
    return _intervene(visit, body.version, "remove", path=body.name)


@router.post("/damage", dependencies=MASTER_ONLY)
def damage_piece(body: Harm, visit: TheVisit) -> Response:
    return _intervene(visit, body.version, "damage", path=body.name, value=body.amount)


@router.post("/heal", dependencies=MASTER_ONLY)
def heal_piece(body: Harm, visit: TheVisit) -> Response:
    return _intervene(visit, body.version, "heal", path=body.name, value=body.amount)


@router.post("/condition", dependencies=MASTER_ONLY)
def lay_condition(body: Laying, visit: TheVisit) -> Response:
    return _intervene(visit, body.version, "condition", path=body.name, value=body.condition)


@router.post("/lift", dependencies=MASTER_ONLY)
def lift_condition(body: Lifting, visit: TheVisit) -> Response:
    return _intervene(visit, body.version, "lift", path=body.name, value=body.label)


@router.post("/area-odds", dependencies=MASTER_ONLY)
def weigh_area(body: Aiming, visit: TheVisit) -> Response:
    """What an area would cover and catch, with each piece's odds. Nothing is done."""
    with visit.live.reading() as hosted:
        return as_json(hosted.area_odds(visit.visitor, plain_data(body.area)))


@router.post("/area", dependencies=MASTER_ONLY)
def place_area(body: Casting, visit: TheVisit) -> Response:
    return _intervene(visit, body.version, "area", value=body.area)


@router.post("/talk")
def talk(body: Talk, visit: TheVisit) -> Response:
    return _remark(visit, "talk", value=body.text)


@router.post("/point")
def point(body: Pointing, visit: TheVisit) -> Response:
    return _remark(visit, "point", value=body.at)


@router.post("/free-roll", dependencies=[IN_TURN])
def free_roll(body: FreeRoll, visit: TheVisit, services: TheServices) -> Response:
    """Roll dice or a situation into the log, in the open or for the game master's eyes."""
    roll, kept = body.roll, services.rules.definitions()
    # A rule that the house keeps may be newer than the battle, so the record gets its definition.
    if isinstance(roll, dict) and (name := match(roll.get("rule"), kept)):
        roll = {"define": kept[name]} | roll
    asked = {"roll": roll, "label": body.label or None, "secret": body.secret}
    return _remark(visit, "free-roll", value=asked, typed=as_faces(body.dice))


@router.post("/retract")
def retract(body: Retraction, visit: TheVisit) -> Response:
    """Strike out talk, a pointer or a free roll, by its number in the log."""
    return _remark(visit, "retract", count=body.number)


def _intervene(visit: Visit, version: int, kind: Kind, value: object = None, **more: Any) -> Response:
    with visit.live.changing() as hosted:
        hosted.referee(
            visit.visitor, version, Request(kind=kind, by=REFEREE, value=plain_data(value), **more)
        )
    return visit.answer(version + 1)


def _remark(visit: Visit, kind: Kind, value: object = None, **more: Any) -> Response:
    with visit.live.changing() as hosted:
        hosted.remark(visit.visitor, Request(kind=kind, by=REFEREE, value=plain_data(value), **more))
    return visit.answer()
