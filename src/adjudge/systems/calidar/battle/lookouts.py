"""Hiding in or behind dense cloud, and being spotted there.

A side can tell when its own piece is seen. So whoever finds a masked piece is seen by it too, and a
piece that the referee has hidden lies low and keeps no lookout: else being seen would give a watcher away.
"""

from adjudge.geometry.hexes import Hex, distance
from adjudge.kit import Play
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.checks import check_of
from adjudge.systems.calidar.battle.state import Craft, Fight


def _watchers(state: Fight, piece: Craft) -> list[Craft]:
    return [watcher for watcher in state.enemies(piece) if not watcher.lying_low]


def _is_near(board: Board, here: Hex, there: Hex) -> bool:
    return distance(here, there) < board.numbers.limits.masked_from


def _other_sides(board: Board, piece: Craft) -> list[str]:
    return [side.name for side in board.skies.sides if side.name != piece.side]


def hidden_from(board: Board, state: Fight, piece: Craft) -> list[str]:
    """The sides that have not spotted a piece, and that dense cloud masks it from."""
    if not board.dense:
        return []
    sides = [side for side in _other_sides(board, piece) if side not in piece.spotted_by]
    return [side for side in sides if _is_masked(board, state, piece, side)]


def _is_masked(board: Board, state: Fight, piece: Craft, side: str) -> bool:
    """From every lookout of a side. If it has none, only a piece inside the cloud is."""
    places = [watcher.at for watcher in _watchers(state, piece) if watcher.side == side]
    if not places:
        return piece.at in board.dense
    return all(not _is_near(board, at, piece.at) and board.has_dense_cloud(at, piece.at) for at in places)


def keep_watch(board: Board, state: Fight, play: Play) -> None:
    """Each round, each side looks afresh for each enemy in range that dense cloud masks from it."""
    pieces = [piece for piece in state.pieces.values() if not (piece.out or piece.aboard or piece.lying_low)]
    for piece in pieces:
        piece.spotted_by = []
    if board.dense:
        play.could_find()
        for piece in pieces:
            _look_for(board, state, piece, play)
        for piece in pieces:
            # A piece that was hidden stays so until `reveal` finds otherwise, and says so.
            if newly := [side for side in hidden_from(board, state, piece) if side not in piece.hidden_from]:
                play.tell("{} is lost to sight in the cloud.", piece)
                piece.hidden_from = piece.hidden_from + newly
    reveal(board, state, play)


def _look_for(board: Board, state: Fight, piece: Craft, play: Play) -> None:
    """One lookout rolls for each side: if it can be, one that the piece sees."""
    nearest, farthest = board.numbers.limits.masked_from, board.numbers.checks.lookout_range
    lookouts: dict[str, Craft] = {}
    for watcher in _watchers(state, piece):
        in_range = nearest <= distance(watcher.at, piece.at) <= farthest
        in_place = in_range and board.has_dense_cloud(watcher.at, piece.at)
        if in_place and (watcher.side not in lookouts or piece.side not in watcher.hidden_from):
            lookouts[watcher.side] = watcher
    for side, watcher in lookouts.items():
        # The line names both, so it is kept from any side that does not see both.
        check = play.roll(check_of(board, watcher, "lookout"), "{} looks out for {}", watcher, piece)
        if check.outcome == "success":
            spot(piece, side)
            if _is_masked(board, state, piece, side) and _is_masked(board, state, watcher, piece.side):
                spot(watcher, piece.side)


def spot(piece: Craft, side: str) -> None:
    if side not in piece.spotted_by:
        piece.spotted_by.append(side)


def look_around(board: Board, state: Fight, piece: Craft, play: Play) -> None:
    """A move has ended: the piece may have come upon another, or come out from its own cloud."""
    if board.dense and (piece.move.trail or state.phase != "movement"):
        play.could_find()
    reveal(board, state, play)


def reveal(board: Board, state: Fight, play: Play) -> None:
    for piece in state.pieces.values():
        if piece.hidden_from and not (piece.lying_low or piece.aboard):
            still = hidden_from(board, state, piece)
            _show(state, piece, [side for side in piece.hidden_from if side in still], play)


def give_away(board: Board, state: Fight, piece: Craft, play: Play) -> None:
    """An attack shows everybody where a piece is, for the rest of the round."""
    if piece.aboard:
        piece = state.pieces[piece.aboard]
    if board.dense:
        piece.spotted_by = _other_sides(board, piece)
    _show(state, piece, [], play)
    if piece.lying_low:
        piece.lying_low = False
        look_around(board, state, piece, play)


def follow_the_referee(board: Board, piece: Craft, before: Craft) -> None:
    """A piece that the referee hides lies low. One that they reveal counts as spotted for the round."""
    if piece.side != before.side:
        piece.spotted_by = [] if piece.hidden_from else _other_sides(board, piece)
    elif piece.hidden_from != before.hidden_from:
        piece.lying_low = bool(piece.hidden_from)
        piece.spotted_by = [side for side in _other_sides(board, piece) if side not in piece.hidden_from]
    elif piece.lying_low and not piece.hidden_from:
        piece.hidden_from = _other_sides(board, piece)


def settle_newcomer(board: Board, state: Fight, piece: Craft, play: Play) -> None:
    """Settle who can see a newcomer. A newcomer that is hidden where no cloud would hide it lies low."""
    piece.lying_low = bool(set(piece.hidden_from) - set(hidden_from(board, state, piece)))
    reveal(board, state, play)


def _show(state: Fight, piece: Craft, hidden: list[str], play: Play) -> None:
    if hidden != piece.hidden_from:
        for each in (piece, *state.passengers(piece)):
            each.hidden_from = list(hidden)
        play.clue()  # the log tells of it at once, even if the map must wait for the order's dice
        play.tell("{} is sighted at {}, on level {}.", piece, list(piece.at), piece.level)
