"""`adjudge.simulate` and `adjudge.tune`, which give what the commands print with `--json`."""

from collections.abc import Iterable, Mapping
from typing import Any

from adjudge.core.battle.setup.setup import ScenarioSource, Setup, find_scenario
from adjudge.core.errors import BadInput
from adjudge.core.rules.house import House
from adjudge.lab import simulation
from adjudge.lab.experiments import run_experiment
from adjudge.lab.tuning import Tuning


def simulate(
    scenario: ScenarioSource,
    battles: int = 1000,
    *,
    seed: int | None = None,
    bots: Mapping[str, str] | None = None,
    house: Iterable[House] = (),
    jobs: int | None = 1,
) -> dict[str, Any]:
    """Have bots fight a scenario many times. With `jobs=None`, each core gets a process."""
    return simulation.simulate(Setup.read(scenario, house), battles, seed, jobs, bots).to_dict()


def tune(
    scenario: ScenarioSource,
    *vary: str,
    to: float = 50,
    side: str | None = None,
    risk: str | None = None,
    battles: int = 400,
    seed: int | None = None,
    bots: Mapping[str, str] | None = None,
    house: Iterable[House] = (),
    jobs: int | None = 1,
) -> dict[str, Any]:
    """Vary one or two `PATH=VALUES` until a side's wins, or a `risk`, come `to` a percentage."""
    document = find_scenario(scenario)
    setup = Setup.read(document, house)
    tuning = Tuning(
        document,
        setup,
        list(vary),
        side=side,
        risk=risk,
        target=to / 100,
        battles=battles,
        seed=seed,
        bots=bots,
    )
    run_experiment(tuning, jobs, None)
    if (found := tuning.to_dict()) is None:
        raise BadInput("no battle of this scenario came to an end")
    return found
