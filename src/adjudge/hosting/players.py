"""Who plays each piece and station, and so whose order or roll it is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.record.order_dice import RequestedRoll
from adjudge.hosting.seats import Seat


@dataclass(frozen=True, kw_only=True)
class Controls:
    """What the game master sets, apart from the seats.

    `plays` lists the sides that they play: none if they referee, and None until they have said.
    `own_dice` lists the sides that roll real dice where no seat says otherwise, and perhaps the referee.
    `benched` lists, by id, the seats whose pieces a bot has taken over.
    `uploaded` tells a battle that goes on from a record from the one that made the record.
    """

    bots: dict[str, str] = field(default_factory=dict)
    paused: bool = False
    pace: float
    plays: list[str] | None = None
    own_dice: list[str] = field(default_factory=list)
    benched: list[str] = field(default_factory=list)
    uploaded: bool = False


@dataclass(frozen=True)
class Players:
    """Who plays each piece and station, and so whose order or roll it is."""

    controls: Controls
    seats: Sequence[Seat] = ()

    def aboard(self, side: str, piece: str | None) -> list[Seat]:
        """The seats that were given this piece, or some of its stations, by name."""
        benched = self.controls.benched if side in self.controls.bots else ()
        return [
            seat
            for seat in self.seats
            if seat.side == side and piece in seat.pieces and seat.id not in benched
        ]

    def bot_for(self, side: str, piece: str | None) -> str | None:
        return None if self.aboard(side, piece) else self.controls.bots.get(side)

    def holders(self, side: str, piece: str | None, station: str | None) -> list[Seat]:
        """The seats that work a station: its own, or else its piece's, its side's or its piece's crew."""
        aboard = self.aboard(side, piece)
        own = [seat for seat in aboard if station in seat.stations]
        whole = [seat for seat in aboard if not seat.stations]
        return own or whole or self._for_side(side) or ([] if self._master_plays(side) else aboard)

    def stations(self, seat: Seat | None, side: str, piece: str, every: Collection[str]) -> list[str] | None:
        """What a seat, or the game master, works of a piece; None if it is not shared out by stations.

        A station that nobody was given falls to whoever has the piece or its side, or else to all the crew.
        """
        aboard = self.aboard(side, piece)
        given = {station for each in aboard for station in each.stations}
        if not (given and every):
            return None
        spare = [station for station in every if station not in given]
        if seat is None or not seat.stations:
            return spare
        return seat.stations + [each for each in spare if seat in self.holders(side, piece, each)]

    def rolls_own(self, roll: RequestedRoll) -> bool:
        """Whether a roll waits for real dice."""
        controls = self.controls
        if roll.side == REFEREE:
            is_watched = bool(controls.plays or self.seats)
            return REFEREE in controls.own_dice and (roll.seen_by is None or not is_watched)
        if roll.telling or self.bot_for(roll.side, roll.piece):
            return False
        rollers = self.rollers(roll)
        return any(seat.own_dice for seat in rollers) if rollers else roll.side in controls.own_dice

    def is_vacant(self, side: str, piece: str | None) -> bool:
        """Whether no seat, bot or game master plays a piece."""
        played = side == REFEREE or side in self.controls.bots or self._master_plays(side)
        return not (played or self.holders(side, piece, None))

    def rollers(self, roll: RequestedRoll) -> list[Seat]:
        """Of the seats that share a piece or a station, the one that gave the order rolls for it."""
        holders = self.holders(roll.side, roll.piece, roll.station)
        return [seat for seat in holders if seat.id == roll.seat] or holders

    @property
    def any_own_dice(self) -> bool:
        return bool(self.controls.own_dice) or any(seat.own_dice for seat in self.seats)

    def _for_side(self, side: str) -> list[Seat]:
        whole = [seat for seat in self.seats if seat.side == side and seat.has_whole_side]
        return [] if side in self.controls.bots else whole

    def _master_plays(self, side: str) -> bool:
        return side in (self.controls.plays or ()) and side not in self.controls.bots
