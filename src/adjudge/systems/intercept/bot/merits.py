"""What a ship's move achieves, in the words of a hint."""

from collections.abc import Iterator, Sequence

from adjudge.geometry.squares import distance
from adjudge.kit import Order
from adjudge.systems.intercept.battle import condition
from adjudge.systems.intercept.battle.actions import collisions
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.state import Ship, State
from adjudge.systems.intercept.bot.goals import errand_of
from adjudge.systems.intercept.bot.threats import Threats


def merits(board: Board, state: State, orders: Sequence[Order], after: State) -> Iterator[str]:
    was, now = state.acting, after.pieces[state.acting.id]
    if orders[0][0] in ("brake", "aerobrake"):
        yield "sheds speed with no thrust"
    if orders[0][0] == "dock":
        yield f"takes the chance to dock with {state.pieces[orders[0][1]].name}"
    if state.phase != "movement":
        return
    errand = errand_of(board, state, was)
    if errand.kind == "dock" and (prize := errand.ship):
        if collisions.can_dock(board, now, prize):
            yield f"comes alongside {prize.name}, ready to dock"
        elif distance(now.velocity, prize.velocity) < distance(was.velocity, prize.velocity):
            yield f"comes nearer to matching {prize.name}'s vector"
        elif distance(now.at, prize.at) < distance(was.at, prize.at):
            yield f"closes on {prize.name}"
    if errand.kind == "land" and distance(now.velocity, (0, 0)) < distance(was.velocity, (0, 0)):
        yield "slows the descent"
    enemies = sorted(state.enemies(was), key=lambda enemy: distance(now.at, enemy.at))
    yield from _of_the_fight(board, state, now, enemies, errand.ship if errand.kind == "dock" else None)


def _of_the_fight(
    board: Board, state: State, now: Ship, enemies: list[Ship], prize: Ship | None
) -> Iterator[str]:
    was, foes = state.acting, [enemy for enemy in enemies if enemy is not prize]
    threats = [(foe, Threats(board, state, was, [foe], [])) for foe in foes]
    blows = [(foe, *each.at(now.at, now.velocity, now.drifting, now.facing)) for foe, each in threats]
    if mark := next((foe for foe, dealt, _ in blows if dealt), None):
        steady = ", drifting for a steady aim" * now.drifting
        yield f"lines up a ram on {mark.name}" if mark.at == now.at else f"has a shot at {mark.name}{steady}"
    if any(taken for *_, taken in blows):
        if not now.drifting and any(condition.armed(foe, board.numbers) for foe in foes):
            yield "thrusts, so as to be harder to hit"
    elif screened := next((foe for foe in foes if board.blocks(now.at, foe.at)), None):
        yield f"keeps a planet in the way of {screened.name}"
    elif foes and not mark:
        closes = distance(now.at, foes[0].at) < distance(was.at, foes[0].at)
        yield f"closes on {foes[0].name}" if closes else f"stays out of {foes[0].name}'s reach"
