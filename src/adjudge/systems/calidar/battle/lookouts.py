"""Hiding in dense cloud, and being spotted there."""

from adjudge.geometry.hexes import distance
from adjudge.kit import Play
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.checks import check_of
from adjudge.systems.calidar.battle.state import Craft, Fight


def _masked(arena: Arena, watcher: Craft, piece: Craft) -> bool:
    far = distance(watcher.at, piece.at) >= arena.numbers.limits.masked_from
    return far and arena.clouds(watcher.at, piece.at) == "dense"


def hidden_from(arena: Arena, state: Fight, piece: Craft) -> list[str]:
    """The sides that have not spotted a piece inside dense cloud, and have nobody near it."""
    if piece.at not in arena.covered["dense"]:
        return []
    near = {watcher.side for watcher in state.enemies(piece) if not _masked(arena, watcher, piece)}
    sides = [side.name for side in arena.skies.sides]
    return [
        side for side in sides if side != piece.side and side not in near and side not in piece.spotted_by
    ]


def keep_watch(arena: Arena, state: Fight, play: Play) -> None:
    """Each round, each side looks afresh for each enemy in range that dense cloud masks from it."""
    for piece in state.standing() if arena.covered["dense"] else ():
        piece.spotted_by = []
        watchers = {
            watcher.side: watcher
            for watcher in state.enemies(piece)
            if distance(watcher.at, piece.at) <= arena.numbers.checks.lookout_range
            and _masked(arena, watcher, piece)
        }
        for side, watcher in watchers.items():
            ruling = check_of(arena, watcher, "lookout")
            if play.roll(ruling, "{} looks out for {}", watcher, piece, secret=True).outcome == "success":
                piece.spotted_by.append(side)
        hidden = hidden_from(arena, state, piece)
        # A piece that was hidden stays so until `reveal` finds otherwise, and says so.
        if newly := [side for side in hidden if side not in piece.hidden_from]:
            play.tell("{} is lost to sight in the cloud.", piece)
            piece.hidden_from = piece.hidden_from + newly
    reveal(arena, state, play)


def reveal(arena: Arena, state: Fight, play: Play) -> None:
    for piece in state.pieces.values():
        if piece.hidden_from:
            still = hidden_from(arena, state, piece)
            _show(piece, [side for side in piece.hidden_from if side in still], play)


def give_away(arena: Arena, piece: Craft, play: Play) -> None:
    """An attack shows everybody where a piece is, for the rest of the round."""
    if arena.covered["dense"]:
        piece.spotted_by = [side.name for side in arena.skies.sides if side.name != piece.side]
    _show(piece, [], play)


def _show(piece: Craft, hidden: list[str], play: Play) -> None:
    if hidden != piece.hidden_from:
        piece.hidden_from = hidden
        play.tell("{} is sighted at {}, on level {}.", piece, list(piece.at), piece.level)
