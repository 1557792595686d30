"""What a figure's orders achieve, in the words of a hint."""

from collections.abc import Iterator, Sequence
from math import dist

from adjudge.kit import Order
from adjudge.systems.eclipse.battle import attacks
from adjudge.systems.eclipse.battle.board import Board
from adjudge.systems.eclipse.battle.state import Figure, Skirmish
from adjudge.systems.eclipse.bot.attack_odds import shot_harm
from adjudge.systems.eclipse.bot.goals import goals_of

_BY_VERB = {
    "nock": "readies the next shot",
    "aim": "steadies the next shot",
    "search": "may find whoever is hiding",
    "hide": "may get out of the enemy's sight",
    "camouflage": "may get out of the enemy's sight",
    "climb": "gets above their blades",
    "jump": "gets above their blades",
}


def merits(board: Board, state: Skirmish, orders: Sequence[Order], after: Skirmish) -> Iterator[str]:
    was, now = state.acting, after.pieces[state.acting.id]
    if (shot := was.reaction) and (shooter := attacks.shooter_of(state, was)):
        _, dodges = shot_harm(board, state, shooter, was, shot.part, shot.modifiers)
        if dodges == (orders[0][0] == "dodge"):
            yield "makes the shot harder to land" if dodges else "is as safe without a dodge"
        return
    foes = sorted(state.enemies(was), key=lambda foe: dist(now.at, foe.at))
    if now.at != was.at:
        yield from _of_a_move(board, was, now, foes)
    elif said := _BY_VERB.get(orders[0][0]):
        yield said
    elif orders[0][0] == "wait" and was.hidden_from:
        yield "stays hidden"
    elif orders[0][0] == "wait" and board.covers(was.at):
        yield "keeps to cover"


def _of_a_move(board: Board, was: Figure, now: Figure, foes: list[Figure]) -> Iterator[str]:
    near, places = board.in_reach(now, foes), goals_of(board, was.side).rival_places
    if near and not board.in_reach(was, near[:1]):
        runs = any(goal.piece in (None, near[0].id) for goal in places)
        yield (
            f"cuts off {near[0].name}, who cannot run with a foe in reach"
            if runs
            else f"closes with {near[0].name}"
        )
    for foe in foes:
        if foe.weapon and (wall := board.barrier(now.at, foe.at)) and not board.barrier(was.at, foe.at):
            yield f"puts {wall.name} in the way of {foe.name}'s shots"
            break
    if board.covers(now.at):
        yield "keeps to cover" if board.covers(was.at) else "gets into cover"
    if board.height(now) > board.height(was):
        yield "takes higher ground"
    if foes and not near:
        foe, gap = foes[0], board.range(now, foes[0])
        if now.weapon and board.barrier(was.at, foe.at) and not board.barrier(now.at, foe.at):
            yield f"opens a clear shot at {foe.name}"
        elif gap < board.range(was, foe):
            yield f"closes to {gap} ft of {foe.name}"
        elif gap > board.range(was, foe):
            yield f"opens the range from {foe.name} to {gap} ft"
