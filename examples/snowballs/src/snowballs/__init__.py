"""A snowball fight: a small game that plugs into Adjudge."""

from pathlib import Path

from adjudge.kit import System
from snowballs.rules import THROW, Numbers

SYSTEM = System(
    name="snowballs",
    title="Snowballs",
    source="Snowballs, the example game",
    folder=Path(__file__).parent,
    table_form=Numbers,
    rules=[THROW],
    game="snowballs.game:Snowballs",
)
