"""What one visitor may do to a battle as it stands."""

from collections.abc import Callable, Collection
from itertools import islice

from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.record.entries import Entry
from adjudge.core.battle.record.giving_orders import at_work
from adjudge.core.battle.record.history import is_seen
from adjudge.core.battle.record.timeline import Timeline
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.errors import Refused
from adjudge.hosting.players import Players
from adjudge.hosting.seats import Seat, Visitor

_MOST_UNDONE = 1000  # bots' orders that are looked through for a person's


class Rights:
    """What one visitor may do to a battle as it stands.

    Each `check_` raises `Refused`. `seat` is None for the game master, and `by` is who they ask as.

    `timeline` counts the versions as this visitor does.
    """

    def __init__(self, battle: RecordedBattle, players: Players, visitor: Visitor) -> None:
        self.battle, self.players = battle, players
        self.seat = visitor if isinstance(visitor, Seat) else None
        self.viewpoint = visitor.viewpoint or self._viewpoint_of_role()
        self.by = self.viewpoint if self.seat else REFEREE
        # A game master who plays a side takes turns like any player, unless they overrule.
        self.takes_turns = self.seat is not None or (visitor.viewpoint is None and self.viewpoint != REFEREE)
        # At one screen the viewpoint changes with the turn, and the versions must not.
        self._viewers = [visitor.viewpoint] if visitor.viewpoint else players.controls.plays or [REFEREE]

    @property
    def timeline(self) -> Timeline:
        return self.battle.history.timeline(*self._viewers, master=self.seat is None)

    def _viewpoint_of_role(self) -> str:
        """At one screen, the side whose turn it is, or else the last that had it."""
        plays = self.players.controls.plays
        if not plays:
            return REFEREE
        lately = (entry.side for entry in reversed(self.battle.history.standing))
        return (
            self.battle.acting
            if self.battle.acting in plays
            else next((s for s in lately if s in plays), plays[0])
        )

    def would_spoil(self, message: str) -> bool:
        """Whether a message names a piece that is hidden from this viewpoint, as a list of choices may."""
        hidden = [
            each for each in self.battle.engine.state.pieces.values() if self.viewpoint in each.hidden_from
        ]
        return any(piece.name in message or piece.id in message for piece in hidden)

    def stations(self) -> list[str] | None:
        """What it works of the acting piece; None if that is not shared out, or for the referee."""
        engine = self.battle.engine
        if not self.takes_turns or engine.outcome or not engine.state.queue:
            return None
        piece = engine.state.acting
        return self.players.stations(
            self.seat, piece.side, piece.id, engine.game.all_stations(engine.state, piece)
        )

    def check_version(self, version: int, stations: Collection[str] = ()) -> None:
        """An older version holds if only asides have come since, or orders for the other `stations`."""
        own, queue = set(stations), self.battle.engine.state.queue

        def is_harmless(entry: Entry) -> bool:
            shipmates = own and entry.stations and own.isdisjoint(entry.stations) and entry.piece == queue[0]
            return entry.is_aside or bool(shipmates)

        timeline = self.timeline
        if not 0 <= version <= timeline.version or not all(map(is_harmless, timeline.since(version + 1))):
            raise Refused("stale", "The battle has moved on since then, so nothing was done. Look again.")

    def check_turn(self) -> None:
        side, piece = self.battle.awaiting_orders(self.viewpoint), self.battle.engine.state.acting.id
        if self.viewpoint not in (side, REFEREE):
            raise Refused("turn", f"It is the turn of {side}.")
        if not self.takes_turns:
            return
        if self.players.bot_for(side, piece):
            raise Refused("bot", f"A bot plays {side}. The game master can change that.")
        stations = self.stations()
        if stations is None:
            if not (self.seat.commands(piece) if self.seat else not self.players.seats_for(side, piece)):
                raise Refused("turn", "It is the turn of a piece that is not yours.")
        elif not ((not self.seat or self.players.commands(self.seat, piece)) and self._has_work(stations)):
            raise Refused("turn", "It is the turn of others among the crew.")

    def _has_work(self, stations: list[str]) -> bool:
        """With no station at work, any of the crew may end the turn."""
        busy = at_work(self.battle.engine, self.battle.last.done)
        return not set(stations).isdisjoint(busy) if busy else bool(stations)

    def check_roll(self) -> None:
        roll = self.battle.pending
        # A roll that is hidden from this seat gets the same answer as none.
        if roll is None or (self.seat and self.seat not in self.players.rollers(roll)):
            raise Refused("roll", "No roll of yours is awaited.")

    def is_to_roll(self) -> bool:
        """Whether the battle waits for this visitor's dice. The game master may also roll for others."""
        roll = self.battle.pending
        if roll is None or not roll.open_to(self.viewpoint):
            return False
        rollers = self.players.rollers(roll)
        if self.seat:
            return self.seat.own_dice and self.seat in rollers
        return not rollers and roll.side in (REFEREE, *(self.players.controls.plays or ()))

    def reach_of_undo(self, count: int | None = None) -> int:
        """How many of the record's orders go, to take back so many of those that this visitor saw.

        With no count, the game master goes back through the bots' orders to the last that a person gave,
        unless a side has changed hands since.
        """
        history = self.battle.history
        if count or self.seat:
            return history.reach(count or 1, self.viewpoint)
        for reach, order in enumerate(islice(history.orders_back(), _MOST_UNDONE), 1):
            if order[0].number < history.last_hand_over:
                break
            is_known = order[0].by == REFEREE or is_seen(order, self.viewpoint)
            if is_known and not order[0].bot:
                return reach
        return history.reach(1, self.viewpoint)

    def undoable(self, count: int | None = None) -> list[Entry]:
        """A seat may take back only what it could have ordered, and only if that showed it nothing new."""
        entries = self.battle.history.undoable(self.reach_of_undo(count), self.by)
        for entry in entries:
            self._check_own(entry)
        return entries

    def check_redo(self) -> None:
        for entry in self.battle.history.redoable(self.by):
            self._check_own(entry)

    def _check_own(self, entry: Entry) -> None:
        if not (seat := self.seat) or seat.viewpoint in entry.unseen_by:
            return
        if entry.bot or self.players.bot_for(seat.viewpoint, entry.piece):
            raise Refused("referee", "Only the referee can undo a bot's order.")
        posts = self.players.posts(seat, entry.piece)
        if (posts and set(posts).isdisjoint(entry.stations)) or not self.players.commands(seat, entry.piece):
            raise Refused("referee", "Only the referee can undo an order that was not yours.")


def passes(check: Callable[[], object]) -> bool:
    try:
        check()
    except Refused:
        return False
    return True
