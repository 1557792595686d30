"""Calidar skyship combat, after Bruce Heard's *Skyship Combat Mechanics*."""

from pathlib import Path

from adjudge.kit import System
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.attack import ATTACK
from adjudge.systems.calidar.rules.check import CHECK
from adjudge.systems.calidar.rules.commander import COMMANDER
from adjudge.systems.calidar.rules.defense import DEFENSE
from adjudge.systems.calidar.rules.flight import FLIGHT
from adjudge.systems.calidar.rules.location import LOCATION
from adjudge.systems.calidar.rules.save import SAVE
from adjudge.systems.calidar.rules.speed import SPEED

SYSTEM = System(
    name="calidar",
    title="Calidar",
    source="Bruce Heard, Skyship Combat Mechanics",
    folder=Path(__file__).parent,
    table_form=Numbers,
    rules=[ATTACK, FLIGHT, COMMANDER, CHECK, DEFENSE, SAVE, LOCATION, SPEED],
    game="adjudge.systems.calidar.game:Calidar",
    importer="adjudge.systems.calidar.importing.importer:read",
)
