"""What a ship's orders let it in for, and when its goals are past saving."""

from collections.abc import Mapping, Sequence
from copy import copy
from fractions import Fraction
from typing import Any

from adjudge.geometry.squares import disc, distance, length, plus
from adjudge.kit import Action, Goal, Order, Risk, Ruling, Waivable, percent
from adjudge.systems.intercept.battle import landing, movement
from adjudge.systems.intercept.battle.actions import collisions
from adjudge.systems.intercept.battle.actions.steering import Manoeuvre
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.battle.turn import Turn
from adjudge.systems.intercept.display.no_return import goals_of, no_return
from adjudge.systems.intercept.rules.contact import Meeting
from adjudge.systems.intercept.rules.damage import RANK


def risk(turn: Turn, verbs: Mapping[str, Action[Any]], orders: Sequence[Order]) -> Risk | None:
    action, words = verbs[orders[0][0]], orders[0][1:]
    if isinstance(action, Manoeuvre):
        return _of_move(turn, verbs, orders)
    if isinstance(action, collisions.Ram | collisions.Dock):
        other = turn.state.pieces[words[0]]
        if other.side != turn.piece.side and other.id in turn.state.concealed_pieces:
            # Any chance, and even a missing warning, would tell of its ARM and DAB.
            return Risk(warning=f"Both {turn.piece.name} and {other.name} may be damaged.")
        return _of_collision(action.ruling(turn, (), other, *words[1:]), turn.piece, other)
    return None


def _of_move(turn: Turn, verbs: Mapping[str, Action[Any]], orders: Sequence[Order]) -> Risk | None:
    """The orders are tried on a copy of the ship. Its course is fixed once it thrusts or ends its move."""
    turn.piece = ship = copy(turn.piece)
    given = set()
    for name, *words in orders:
        action = verbs[name]
        if not isinstance(action, Manoeuvre):
            break
        if not all(isinstance(refusal, Waivable) for refusal in action.refusals(turn, *words)):
            break
        action.steer(turn, *words)
        given.add(name)
    if "end" in given or not ship.drifting:
        return _of_course(turn.board, turn.state, ship)
    if "aerobrake" in given and (planet := turn.board.planet(ship.at)):
        text = f"{ship.name} will be left over {planet.name}, and will come down unless it thrusts clear."
        return Risk(landing.coming_crash(turn.board, ship), text)
    return None


def _of_course(board: Board, state: State, ship: Ship) -> Risk | None:
    if _has_arrived(board, ship):
        return None
    if planet := landing.falling_on(board, ship):
        way = "come down on" if planet.atmosphere == "none" else "come down through the air of"
        text = f"{ship.name} will {way} {planet.name}, arriving at speed {length(ship.velocity)}."
        return Risk(landing.coming_crash(board, ship), text)
    if state.round < board.scenario.rounds and not board.holds(board.drift(ship.at, ship.velocity)):
        return Risk(warning=f"{ship.name} will drift off the map, and out of the battle.")
    return None if board.ground(ship) else no_return(board, ship, state.round)


def _has_arrived(board: Board, ship: Ship) -> bool:
    """Whether it wins where it stands, so that there is no next drift."""
    return any(distance(ship.at, goal) <= within for goal, within in goals_of(board, ship))


def _of_collision(meeting: Ruling[Meeting], ship: Ship, other: Ship) -> Risk | None:
    spreads = meeting.distributions

    def chance(damage: str, least: str) -> Fraction:
        return sum(
            (odds for level, odds in spreads[damage].items() if RANK[level] >= RANK[least]), Fraction()
        )

    own, its = chance("damage", "scratch"), chance("other_damage", "scratch")
    if not (own or its):
        return None
    own_severe, its_severe = chance("damage", "severe"), chance("other_damage", "severe")
    return Risk(
        warning=f"The chance of damage is {percent(own)} for {ship.name} ({percent(own_severe)} severe or "
        f"worse), and {percent(its)} for {other.name} ({percent(its_severe)} severe or worse)."
    )


def stranded(board: Board, state: State, ship: Ship, goal: Goal) -> str | None:
    """Why a ship on the ground can never meet a goal."""
    planet = board.ground(ship)
    if planet is None or goal.survive is not None:
        return None
    crashed = "landed" in ship.feats and "landed safely" not in ship.feats
    where = f"{ship.name} {'has crash-landed' if crashed else 'is down'} on {planet.name}"
    most = movement.full_thrust(board, ship, 1)  # the first turn of a cycle has the most
    if not any(movement.is_open(board, plus(ship.at, burn), True) for burn in disc(most)):
        return f"{where}, and cannot take off"
    # To land again takes one turn to lift off and another to come back.
    if crashed and goal.feat == "landed safely" and state.round >= board.scenario.rounds:
        return f"{where}, with no time to try again"
    return None
