"""Who knows that a request was made at all. For the others it must not count as a version."""

from collections.abc import Sequence

from adjudge.core.battle.model.scenario import SPECTATOR
from adjudge.core.battle.record.entries import Entry
from adjudge.core.battle.record.history import History
from adjudge.core.battle.record.order_dice import RequestedRoll
from adjudge.core.battle.record.recorded_play import RecordedPlay


def is_hidden(hidden_from: Sequence[str], viewer: str) -> bool:
    """Say whether a piece is hidden from a viewer. A spectator knows only what every side does."""
    return bool(hidden_from) and (viewer == SPECTATOR or viewer in hidden_from)


def saw_it_done(play: RecordedPlay, viewer: str, pending: RequestedRoll | None, told: int = 0) -> bool:
    """Whether a viewer read a line of the request's own, after the first `told`, or is asked to wait for it.

    What the battle then does by itself would have come with or without the request, so it does not count.
    """
    if pending and not play.has_moved_on and pending.open_to(viewer):
        return True
    return any(play.events[at].as_told(viewer) for at in play.own_lines if at >= told)


def saw_it_vanish(play: RecordedPlay, viewer: str) -> bool:
    """Whether a piece that the viewer could see is now hidden. No line may tell them of it."""
    return any(
        is_hidden(piece.hidden_from, viewer)
        and not is_hidden([side for hidden, side in play.hidden if hidden == key], viewer)
        for key, piece in play.state.pieces.items()
        if piece.hidden_from and key in play.cast
    )


def knew_of(history: History, entries: Sequence[Entry], viewer: str) -> bool:
    """Whether a viewer would notice if these entries were taken back or restored."""
    return any(viewer not in entry.unseen_by or history.told(entry, viewer) for entry in entries)
