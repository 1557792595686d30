"""A game that says nothing of damage, conditions or campaigns, to test what Adjudge does without them."""

from pathlib import Path

from adjudge.kit import System
from sleet.rules import THROW, Numbers

SYSTEM = System(
    name="sleet",
    title="Sleet",
    source="Snowballs, the example game",
    folder=Path(__file__).parent,
    table_form=Numbers,
    rules=[THROW],
    game="sleet.game:Sleet",
)
