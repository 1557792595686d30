"""What the game master makes up as the battle goes, and what any seat may put in its log."""

from dataclasses import MISSING, fields
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter
from pydantic import Field, SkipValidation, create_model

from adjudge.core.battle.engine.areas import Blast
from adjudge.core.battle.engine.conditions import Condition
from adjudge.core.battle.record.commands import Command
from adjudge.core.battle.record.order_dice import as_faces
from adjudge.core.battle.referee.commands import Intervention, interventions
from adjudge.core.battle.remarks import FreeRoll, Remark, remarks
from adjudge.core.battle.setup.effects import is_area
from adjudge.core.reading.documents import plain_data
from adjudge.core.reading.forms import fill
from adjudge.core.reading.words import match
from adjudge.core.rules.house import EFFECTS
from adjudge.core.rules.schemas import typed_schema
from adjudge.core.rules.tidying import tables_for_forms, tidied
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.routes.bodies import Body, Data, Faces, SinceOrNew
from adjudge.web.security.access import BEARER, IN_TURN, MASTER_ONLY, TheServices, TheVisit
from adjudge.web.storage.house_edits import effects_in, laid, newer_rows, self_contained_rows

router = APIRouter(prefix="/battles/{battle}", tags=["improvising"], dependencies=[BEARER])


C = TypeVar("C", bound=Command)
_TypedFaces = Faces | Annotated[str, Field(max_length=10_000)] | None


class AreaToWeigh(Body):
    area: Data


class Retraction(Body):
    number: int


def _body_for(kind: type[Command], **more: Any) -> Any:
    """A request body with a command's fields, and `more`. The command itself checks its own."""
    own: Data = {}
    for each in fields(kind):
        is_needed = each.default is MISSING and each.default_factory is MISSING
        own[each.name] = (Annotated[each.type, SkipValidation], ... if is_needed else None)
    return create_model(kind.__name__, __base__=Body, **own, **more)


def _command_in(body: Body, kind: type[C]) -> C:
    given = body.model_fields_set.intersection(each.name for each in fields(kind))
    return fill(kind, plain_data({name: getattr(body, name) for name in given}))


@router.get("/kit", dependencies=MASTER_ONLY)
def show_kit(visit: TheVisit, services: TheServices) -> Json[answers.Kit]:
    """What there is to improvise with: what the battle began with, and what the house has kept since."""
    setup = visit.live.setup
    house = services.library.house_in_force(setup.system)
    kept = effects_in(setup.system, house)
    older = {label: each for label, each in setup.own.get(EFFECTS, {}).items() if not match(label, kept)}
    effects, condition, area = older | kept, typed_schema(Condition), typed_schema(Blast)
    newer = newer_rows(setup.system, house, setup.game.tables)
    newer = tidied(typed_schema(setup.system.table_form), newer, laid(setup.system, house).data)
    return Json(
        {
            "conditions": {
                label: tidied(condition, each, {}) for label, each in effects.items() if not is_area(each)
            },
            "areas": {label: tidied(area, each, {}) for label, each in effects.items() if is_area(each)},
            "condition_schema": condition,
            "area_schema": area,
            "tables": tables_for_forms(setup.game.tables),
            "newer_rows": self_contained_rows(setup.system, newer),
        }
    )


@router.post("/area-odds", dependencies=MASTER_ONLY)
def weigh_area(body: AreaToWeigh, visit: TheVisit) -> Json[answers.AreaOdds]:
    """What an area would cover and catch, with each piece's odds. Nothing is done."""
    with visit.live.reading() as hosted:
        return Json(hosted.area_odds(visit.visitor, plain_data(body.area)))


@router.post("/retract")
def retract(body: Retraction, visit: TheVisit, since: SinceOrNew = None) -> Json[answers.Snapshot]:
    """Strike out talk, a pointer or a free roll, by its number in the log."""
    with visit.live.changing() as hosted:
        new = hosted.version_for(visit.visitor) + 1
        hosted.retract(visit.visitor, body.number)
    return visit.answer(new if since is None else since)


def _add_intervention(name: str, kind: type[Intervention]) -> None:
    def intervene(body: Any, visit: TheVisit) -> Json[answers.Snapshot]:
        command = _command_in(body, kind)
        with visit.live.changing() as hosted:
            hosted.referee(visit.visitor, body.version, command)
        return visit.answer(body.version + 1)

    intervene.__annotations__["body"] = _body_for(kind, version=(int, ...))
    router.post(f"/{name}", name=name, description=kind.__doc__, dependencies=MASTER_ONLY)(intervene)


def _add_remark(kind: type[Remark]) -> None:
    def remark(
        body: Any, visit: TheVisit, services: TheServices, since: SinceOrNew = None
    ) -> Json[answers.Snapshot]:
        faces, command = as_faces(getattr(body, "dice", None)), _command_in(body, kind)
        if isinstance(command, FreeRoll):
            command = command.with_definition(services.rules.definitions())
        with visit.live.changing() as hosted:
            new = hosted.version_for(visit.visitor) + 1
            hosted.remark(visit.visitor, command, faces)
        return visit.answer(new if since is None else since)

    remark.__annotations__["body"] = _body_for(
        kind, **{"dice": (_TypedFaces, None)} if kind.rolls_dice else {}
    )
    queue = [IN_TURN] if kind.rolls_dice else []
    router.post(f"/{kind.kind}", name=kind.kind, description=kind.__doc__, dependencies=queue)(remark)


for _name, _intervention in interventions().items():
    _add_intervention(_name, _intervention)
for _remark in remarks().values():
    _add_remark(_remark)
