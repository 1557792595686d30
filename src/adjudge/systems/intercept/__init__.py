"""Intercept, Anders Backman's game of vector movement in space. This version is unofficial."""

from pathlib import Path

from adjudge.kit import System
from adjudge.systems.intercept.numbers import Numbers
from adjudge.systems.intercept.rules.beam import BEAM
from adjudge.systems.intercept.rules.contact import CONTACT
from adjudge.systems.intercept.rules.crash import CRASH
from adjudge.systems.intercept.rules.drift import DRIFT
from adjudge.systems.intercept.rules.hazard import EVADE, HAZARD
from adjudge.systems.intercept.rules.pilot import PILOT

SYSTEM = System(
    name="intercept",
    title="Intercept",
    source="Anders Backman, Intercept",
    folder=Path(__file__).parent,
    table_form=Numbers,
    rules=[DRIFT, CRASH, CONTACT, PILOT, BEAM, HAZARD, EVADE],
    game="adjudge.systems.intercept.game:Intercept",
)
