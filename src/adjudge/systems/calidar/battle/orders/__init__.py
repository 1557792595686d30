"""Each order, whole: when it is offered, when it is refused, its ruling and its effect."""

from adjudge.kit import actions
from adjudge.systems.calidar.battle.orders.aiming import Aim
from adjudge.systems.calidar.battle.orders.calls import CallShot
from adjudge.systems.calidar.battle.orders.closing import Board, Ram
from adjudge.systems.calidar.battle.orders.dousing import Douse
from adjudge.systems.calidar.battle.orders.ending import End
from adjudge.systems.calidar.battle.orders.maneuvers import Hasten, Jink
from adjudge.systems.calidar.battle.orders.sails import Furl, Reef, Unreef
from adjudge.systems.calidar.battle.orders.shooting import Fire, Roll, Tip
from adjudge.systems.calidar.battle.orders.steering import Ahead, Bank, Climb, Sink, Swing, Veer
from adjudge.systems.calidar.battle.orders.sweeping import Sweep
from adjudge.systems.calidar.battle.orders.wings import Dive, Land, Power

VERBS = actions(
    Fire, Sweep, Douse, Aim, Tip, Roll, Jink, Board,
    Ahead, Veer, Bank, Climb, Sink, Dive, Power, Hasten, Land, Ram, Swing,
    Unreef, Reef, Furl, End, CallShot,
)  # fmt: skip
