"""What a hero can do in their carrier's turn: work a station, attack, take another station, or cross."""

from collections.abc import Mapping

from adjudge.geometry.hexes import distance
from adjudge.kit import Play
from adjudge.systems.calidar.battle import gunnery, routines
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.terms import HELM


def ride_along(hero: Craft, carrier: Craft) -> None:
    hero.level, hero.facing, hero.speed = carrier.level, carrier.facing, carrier.speed
    if hero.spotted_by != carrier.spotted_by:
        hero.spotted_by = list(carrier.spotted_by)


def free_stations(carrier: Craft, heroes: list[Craft]) -> list[str]:
    """Those that none of the `heroes` aboard it works."""
    every: Mapping[str, object] = {HELM: None} | (carrier.weapons if carrier.kind == "skyship" else {})
    taken = [each.station for each in heroes]
    return [key for key in every if key not in taken]


def is_alongside(carrier: Craft, other: Craft) -> bool:
    return abs(carrier.level - other.level) <= 1 and distance(carrier.at, other.at) <= 1


def crossings(state: Fight, carrier: Craft) -> list[Craft]:
    """The friends that are near enough to step or jump to."""
    friends = (each for each in state.standing() if each.side == carrier.side and each is not carrier)
    return [each for each in friends if is_alongside(carrier, each)]


def any_can_act(board: Board, state: Fight, carrier: Craft) -> bool:
    if not (heroes := state.heroes(carrier)):
        return False
    if not all(each.made for each in heroes) and (
        free_stations(carrier, heroes) or crossings(state, carrier)
    ):
        return True
    return any(gunnery.has_a_shot(board, state, each) for each in heroes)


def recharge(state: Fight, carrier: Craft, play: Play) -> bool:
    """Roll the next recharge that is due as a turn begins, for a piece or for one who is aboard it."""
    for piece in state.pieces.values():
        is_due = piece.drained and not piece.out and (piece is carrier or piece.aboard == carrier.id)
        if is_due and routines.recharge(state, piece, play):
            return True
    return False
