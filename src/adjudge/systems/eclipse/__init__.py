"""Eclipse, by Ben O'Neal: shots, notice checks and melee on open ground."""

from pathlib import Path

from adjudge.kit import System
from adjudge.systems.eclipse.numbers import Numbers
from adjudge.systems.eclipse.rules.evade import EVADE
from adjudge.systems.eclipse.rules.melee import MELEE
from adjudge.systems.eclipse.rules.notice import NOTICE
from adjudge.systems.eclipse.rules.shot import SHOT

SYSTEM = System(
    name="eclipse",
    title="Eclipse",
    source="Eclipse, ranged combat",
    folder=Path(__file__).parent,
    table_form=Numbers,
    rules=[SHOT, NOTICE, MELEE, EVADE],
    game="adjudge.systems.eclipse.game:Eclipse",
)
