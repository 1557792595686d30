"""What the page lays a print kit out from."""

from fastapi import APIRouter

from adjudge.core.battle.engine.cast import set_up
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.scenario import SPECTATOR
from adjudge.core.battle.views.printouts import printout_of
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.routes.bodies import ChosenScenario
from adjudge.web.security.access import BEARER, MASTER_ONLY, TheServices, TheVisit

router = APIRouter(tags=["printing"])


class PrintRequest(ChosenScenario):
    seat: str = SPECTATOR


@router.post("/printouts", dependencies=MASTER_ONLY)
def print_scenario(body: PrintRequest, services: TheServices) -> Json[answers.Printout]:
    """A scenario as it is set up, as far as `seat` may know it."""
    setup = services.library.setup(body.document(services.library))
    return Json(printout_of(setup.system, Engine(setup.game, set_up(setup.game)), setup.seat(body.seat)))


@router.get("/battles/{battle}/printout", dependencies=[BEARER])
def print_battle(visit: TheVisit) -> Json[answers.Printout]:
    """A battle as it stands, as far as the visitor may know it."""
    with visit.live.reading() as hosted:
        return Json(hosted.printout(visit.visitor))
