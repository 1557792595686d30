"""Sweeps of a situation, and simulations of a scenario."""

from time import monotonic
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.lab.simulation import Simulation
from adjudge.lab.tactics import Tactics
from adjudge.lab.tunables import tunables
from adjudge.lab.tuning import Tuning
from adjudge.web import answers, settings
from adjudge.web.answers.responses import Json
from adjudge.web.jobs.job import Job
from adjudge.web.routes.bodies import Body, ChosenScenario, Data, ScenarioWithBots, Seed
from adjudge.web.security.access import IN_TURN, MASTER_ONLY, IsPublic, TheServices
from adjudge.web.services import Services

router = APIRouter(tags=["lab"])


class Sweeping(Body):
    situation: Data
    vary: Annotated[list[str], Field(examples=[["target.ar=0..30"]])]
    allowed_only: Annotated[bool, Field(description="Leave out values that make no situation")] = False
    decimal_comma: Annotated[bool, Field(description="Write the CSV with 2,5 and semicolons")] = False


Lease = Annotated[
    float | None, Field(ge=1, le=3600, description="Stop when nobody has asked after it for so many seconds")
]
Battles = Annotated[int, Field(ge=1, le=settings.SIMULATED)]


class SimulationRequest(ScenarioWithBots):
    battles: Battles = 200
    lease: Lease = None


class TacticsRequest(ChosenScenario):
    battles: Annotated[int, Field(ge=1, le=settings.SIMULATED // 10, description="For each pairing")] = 20
    admirals: Annotated[int, Field(ge=0, le=settings.SIMULATED // 10, description="Battles between them")] = (
        12
    )
    seed: Seed | None = None
    lease: Lease = None


class TuningRequest(ScenarioWithBots):
    vary: Annotated[list[str], Field(examples=[["sides.crown.pieces.ark.sr=40..120"]])]
    side: str | None = None
    risk: Annotated[str | None, Field(description="In place of wins: any, all, or a hero who goes down")] = (
        None
    )
    to: Annotated[float, Field(ge=0, le=100, description="The chance wanted, in percent")] = 50
    battles: Annotated[int, Field(ge=1, le=settings.SIMULATED // 5, description="To confirm the answer")] = (
        200
    )
    lease: Lease = None


@router.post("/sweeps", dependencies=[IN_TURN])
def sweep_situation(body: Sweeping, services: TheServices, public: IsPublic) -> Json[answers.Swept]:
    """A situation's exact odds as some of its fields vary, with a chart."""
    from adjudge.lab.sweeps.spreadsheet import as_csv
    from adjudge.lab.sweeps.sweep import sweep

    situation, deadline = Document.of(body.situation), monotonic() + settings.SWEEP_SECONDS

    def keep_time(done: int, total: int) -> None:
        if done < total and monotonic() > deadline:
            raise BadInput(f"takes over {settings.SWEEP_SECONDS} seconds: use fewer values", "vary")

    if situation.get("rule") is None:  # the lab would take it for a scenario, and simulate
        raise BadInput("is needed, and missing", "rule")
    housed = services.housed(situation, public=public)
    swept = sweep(housed, body.vary, most=settings.SWEPT, allowed_only=body.allowed_only, progress=keep_time)
    found = swept.to_dict()
    found["rows"] = found.pop("points")
    found["chart"] = None
    if services.settings.charts:
        from adjudge.lab.charts import sweep_chart

        found["chart"] = sweep_chart(swept, "svg").decode()
    return Json(found | {"csv": as_csv(swept, decimal_comma=body.decimal_comma)})


@router.post("/simulations", dependencies=MASTER_ONLY)
def start_simulation(body: SimulationRequest, services: TheServices) -> Json[answers.Job]:
    """Have bots fight a scenario many times. Any simulation under way is stopped."""
    setup = services.library.setup(body.document(services.library))
    simulation = Simulation.of(setup, body.battles, body.seed, body.bots)

    def draw() -> str:
        from adjudge.lab.charts import simulation_chart

        return simulation_chart(simulation, "svg").decode()

    return _started(
        services, Job(simulation, lease=body.lease, draw=draw if services.settings.charts else None)
    )


@router.post("/tactics", dependencies=MASTER_ONLY)
def start_tactics(body: TacticsRequest, services: TheServices) -> Json[answers.Job]:
    """Play every style against every style, and then admirals. The job stops any other simulation."""
    setup = services.library.setup(body.document(services.library))
    tactics = Tactics(setup, body.battles, body.seed, body.admirals)
    return _started(services, Job(tactics, lease=body.lease, early=True))


@router.post("/tunings", dependencies=MASTER_ONLY)
def start_tuning(body: TuningRequest, services: TheServices) -> Json[answers.Job]:
    """Vary a scenario until a side wins as often as is asked. The job is among the simulations too."""
    document = body.document(services.library)
    tuning = Tuning(
        document,
        services.library.setup(document),
        body.vary,
        side=body.side,
        risk=body.risk,
        target=body.to / 100,
        battles=body.battles,
        seed=body.seed,
        bots=body.bots,
    )
    return _started(services, Job(tuning, lease=body.lease, early=True))


@router.post("/tunings/numbers", dependencies=MASTER_ONLY)
def list_tunable_numbers(body: ChosenScenario, services: TheServices) -> Json[list[answers.Tunable]]:
    """A scenario's counts and the whole numbers that tell in its battles, with paths and ranges to try."""
    setup = services.library.setup(body.document(services.library))
    return Json([tunable._asdict() for tunable in tunables(setup)])


def _started(services: Services, job: Job) -> Json[answers.Job]:
    return Json(services.simulations.start(job).to_dict())


@router.get("/simulations/{job}", dependencies=MASTER_ONLY)
def show_simulation(
    job: str,
    services: TheServices,
    wait: Annotated[float, Query(ge=0, le=5, description="Seconds to wait for it to end")] = 0,
) -> Json[answers.Job]:
    return Json(services.simulations.find(job, wait).to_dict())


@router.delete("/simulations/{job}", dependencies=MASTER_ONLY)
def stop_simulation(job: str, services: TheServices) -> Json[answers.Job]:
    services.simulations.find(job).stop()
    return show_simulation(job, services)
