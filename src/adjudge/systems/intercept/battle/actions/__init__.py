"""The orders of Intercept, by subject."""

from adjudge.kit import actions
from adjudge.systems.intercept.battle.actions.beams import Fire, Hold
from adjudge.systems.intercept.battle.actions.collisions import AimedRam, Dock, Ram
from adjudge.systems.intercept.battle.actions.steering import Aerobrake, Brake, End, Face, Roll, Thrust

VERBS = actions(Brake, Thrust, Face, Roll, Aerobrake, End, Fire, Ram, AimedRam, Dock, Hold)
