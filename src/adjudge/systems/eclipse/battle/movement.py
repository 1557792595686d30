"""Walking, running and marching, and how a move looks to a shooter."""

from collections.abc import Iterator
from functools import lru_cache
from math import atan2, cos, degrees, dist, hypot, sin, tau
from typing import NamedTuple

from adjudge.geometry.barriers import in_the_clear
from adjudge.kit import Play
from adjudge.systems.eclipse.battle.board import Board, Spot
from adjudge.systems.eclipse.battle.state import Figure, Skirmish
from adjudge.systems.eclipse.numbers import Movement

POINTS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_COLUMNS: dict[str, tuple[Movement, Movement, Movement]] = {
    "walking": ("walking-across", "walking-toward", "walking-away"),
    "running": ("running-across", "running-toward", "running-away"),
}


def bearing(start: Spot, end: Spot) -> int:
    return round(degrees(atan2(end[0] - start[0], start[1] - end[1]))) % 360


def compass(start: Spot, end: Spot) -> str:
    return POINTS[round(bearing(start, end) / 45) % 8]


def seen_from(board: Board, shooter: Figure, target: Figure) -> Movement:
    """The target's last move less the shooter's, so that two who walk in step are still.

    Within 45° of the line between them is toward or away. Passing right beneath is away.
    """
    if target.reaction and target.reaction.movement and target.reaction.to == shooter.id:
        return target.reaction.movement
    if target.gait == shooter.gait == "still":
        return "still"
    (its_x, its_y), (own_x, own_y), turns = _last_move(target), _last_move(shooter), board.numbers.turns
    east, south = its_x - own_x, its_y - own_y
    if (feet := hypot(east, south)) < turns.shortest_move:
        return "still"
    gait: str = target.gait
    if shooter.gait != "still":
        gait = "running" if feet > max(target.walk, shooter.walk) * turns.actions else "walking"
    to_x, to_y = shooter.at[0] - target.at[0], shooter.at[1] - target.at[1]
    along, across = east * to_x + south * to_y, east * to_y - south * to_x
    sideways, toward, away = _COLUMNS[gait]
    return sideways if abs(across) > abs(along) else toward if along > 0 else away


def _last_move(figure: Figure) -> tuple[int, int]:
    if figure.gait == "still" or figure.came_from is None:
        return 0, 0
    return figure.at[0] - figure.came_from[0], figure.at[1] - figure.came_from[1]


def samples(board: Board, figure: Figure, most: int) -> list[Spot]:
    """A full walk and a full run to each point of the compass, and the cover that is near enough."""
    start, (width, depth) = figure.at, board.scenario.size
    if not most:
        return []
    x, y = start
    places = [(x + a, y + b) for a, b in _steps(figure.walk, most)]
    if not (most <= x < width - most and most <= y < depth - most):
        places = [end for end in places if 0 <= end[0] < width and 0 <= end[1] < depth]
    near = [at for at in board.middles if dist(start, at) <= most and at not in places and at != start]
    if rises := board.rises(start, most):
        uphill = {end for top, radius in rises for end in places if dist(end, top) <= radius}
        pace = {end: figure.walk if dist(start, end) <= figure.walk else most for end in uphill}
        climbed = [board.toward(start, end, pace[end]) if end in uphill else end for end in places]
        climbed += [at for at in near if board.effort(start, at) <= most]
        places = [end for end in dict.fromkeys(climbed) if end != start]
    else:
        places += near
    return in_the_clear(board.barriers, start, places, most + 1) if board.barriers else places


@lru_cache(256)
def _steps(walk: int, most: int) -> list[Spot]:
    paces = (walk, most) if 0 < walk < most else (most,)
    bearings = [tau * eighth / 8 for eighth in range(8)]
    steps = [(int(feet * sin(way)), int(-feet * cos(way))) for feet in paces for way in bearings]
    return [step for step in dict.fromkeys(steps) if step != (0, 0)]


def beside(board: Board, figure: Figure, foe: Figure) -> Spot:
    """The near place from which to strike a foe."""
    return board.toward(foe.at, figure.at, board.numbers.fighting.reach * 4 // 5)


def charges(board: Board, figure: Figure, foes: list[Figure], most: int) -> Iterator[tuple[Figure, Spot]]:
    """Each foe that a move of so many feet can bring within reach, and where that move ends."""
    reach = board.numbers.fighting.reach
    for foe in foes:
        if reach < dist(figure.at, foe.at) <= most + reach and foe.perch <= board.summit:
            end = beside(board, figure, foe)
            if (
                end != figure.at
                and board.effort(figure.at, end) <= most
                and board.elevation(end) == board.height(foe)
                and not board.barrier(figure.at, end)
            ):
                yield foe, end


class Way(NamedTuple):
    """A move, which is put into words only if somebody reads it: "20 ft north, into cover"."""

    board: Board
    start: Spot
    end: Spot
    where: str = ""

    def __str__(self) -> str:
        board, start, end, where = self
        shelter = ", keeping to cover" if board.covers(start) else ", into cover"
        return f"{dist(start, end):.0f} ft {where or compass(start, end)}{shelter * board.covers(end)}"


def march(board: Board, state: Skirmish, side: str, play: Play) -> None:
    """Those who are not yet alert spend the round walking to their headings."""
    column, actions = [], board.numbers.turns.actions
    for figure in state.standing(side):
        if figure.alert:
            continue
        figure.gait, feet = "still", figure.walk * actions
        end = board.round_to(figure.at, figure.heading or figure.at, feet)
        if end != figure.at and board.scenario.holds(end) and not figure.perch:
            go(board, state, figure, end, running=False)
            if figure.hidden_from:
                play.tell("{} sneaks on.", figure)
            else:
                column.append(figure)
    if column:
        text = "{} and {} more move on, unaware." if column[1:] else "{} moves on, unaware."
        play.tell(text, column[0], len(column) - 1)


def go(board: Board, state: Skirmish, figure: Figure, end: Spot, running: bool) -> None:
    if dist(figure.at, end) >= board.numbers.turns.shortest_move:
        figure.gait = "running" if running else "walking"
    figure.came_from, figure.at = figure.at, end
    after_moving(state, figure)
    if board.barriers:
        break_aims(board, state)


def break_aims(board: Board, state: Skirmish) -> None:
    """Nobody keeps aiming at a figure that is behind a barrier."""
    for figure in state.pieces.values():
        if (mark := state.pieces.get(figure.aiming_at or "")) and board.barrier(figure.at, mark.at):
            figure.lose_aim()


def make_room(board: Board, state: Skirmish, play: Play) -> None:
    """Whoever has been put inside a barrier, or has had one put on them, is moved to open ground."""
    for figure in state.pieces.values() if board.barriers else ():
        barrier = board.barrier(figure.at, figure.at)
        if barrier and (place := board.routes.nearest_open(figure.at)) != figure.at:
            figure.at = place
            play.tell("{} is moved clear of {}, to {}.", figure, barrier.name, list(place))
    break_aims(board, state)


def after_moving(state: Skirmish, figure: Figure) -> None:
    """Note that a figure has moved: its aim ends, and it needs new camouflage and a new Hide check."""
    figure.lose_aim()
    figure.camouflaged = False
    state.secrets.pop(figure.id, None)
