"""Each order, whole: when it is offered, when it is refused, its ruling and its effect."""

from adjudge.kit import actions
from adjudge.systems.calidar.battle.actions.calls import CallShot
from adjudge.systems.calidar.battle.actions.closing import BoardShip, Ram
from adjudge.systems.calidar.battle.actions.dousing import Douse
from adjudge.systems.calidar.battle.actions.ending import End
from adjudge.systems.calidar.battle.actions.heroes import Attack, Cross, Take
from adjudge.systems.calidar.battle.actions.maneuvers import Hasten, Jink
from adjudge.systems.calidar.battle.actions.sails import Furl, Reef, Unreef
from adjudge.systems.calidar.battle.actions.shooting import Aim, Fire, Roll, Tip
from adjudge.systems.calidar.battle.actions.steering import Ahead, Bank, Climb, Sink, Swing, Veer
from adjudge.systems.calidar.battle.actions.sweeping import Sweep
from adjudge.systems.calidar.battle.actions.wings import Dive, Land, Power

VERBS = actions(
    Fire, Attack, Sweep, Douse, Aim, Tip, Roll, Jink, BoardShip, Take, Cross,
    Ahead, Veer, Bank, Climb, Sink, Dive, Power, Hasten, Land, Ram, Swing,
    Unreef, Reef, Furl, End, CallShot,
)  # fmt: skip
