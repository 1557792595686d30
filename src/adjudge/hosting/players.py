"""Who plays each piece and station, and so whose order or roll it is."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.roles.carrying import own_station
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


class Berth(NamedTuple):
    """Where a passenger is, the stations that they work there, and whether one of those `commands` it."""

    carrier: str
    stations: Sequence[str]
    commands: bool


def berths(engine: Engine) -> dict[str, Berth]:
    """Find each passenger's berth. One who is out of the fight leaves their station to the crew."""
    game, pieces, found = engine.game, engine.state.pieces, {}
    for piece in pieces.values() if game.carries else ():
        if piece.aboard in pieces:
            stations = [] if piece.out else [own_station(piece), *filter(None, [piece.station])]
            first = next(iter(game.passenger_stations(pieces[piece.aboard])), None)
            found[piece.id] = Berth(piece.aboard, stations, first in stations)
    return found


@dataclass(frozen=True)
class Players:
    """Who plays each piece and station, and so whose order or roll it is.

    A seat that has one of the `passengers` works their stations of their carrier.
    """

    controls: Controls
    seats: Sequence[Seat] = ()
    passengers: Mapping[str, Berth] = field(default_factory=dict)

    def posts(self, seat: Seat, piece: str | None) -> list[str]:
        """The stations of a piece that a seat has, by name or through its passengers."""
        own = list(seat.stations) if piece in seat.pieces else []
        for key in seat.pieces:
            if (berth := self.passengers.get(key)) and berth.carrier == piece:
                own += berth.stations
        return own

    def commands(self, seat: Seat, piece: str | None) -> bool:
        return seat.commands(piece) or bool(self.posts(seat, piece))

    def seats_for(self, side: str, piece: str | None) -> list[Seat]:
        """The seats that were given this piece, some of its stations, or one of its passengers."""
        benched = self.controls.benched if side in self.controls.bots else ()
        return [
            seat
            for seat in self.seats
            if seat.side == side
            and (piece in seat.pieces or self.posts(seat, piece))
            and seat.id not in benched
        ]

    def is_shared(self, side: str, piece: str) -> bool:
        return any(self.posts(seat, piece) for seat in self.seats_for(side, piece))

    def bot_for(self, side: str, piece: str | None) -> str | None:
        if self.seats_for(side, piece):
            return None
        berth = self.passengers.get(piece or "")
        return self.bot_for(side, berth.carrier) if berth else self.controls.bots.get(side)

    def holders(self, side: str, piece: str | None, station: str | None) -> list[Seat]:
        """The seats that work a station: its own, or else its piece's, its side's or its piece's crew.

        A passenger who has no seat is played with their carrier.
        """
        aboard = self.seats_for(side, piece)
        if not aboard and (berth := self.passengers.get(piece or "")):
            return self.holders(side, berth.carrier, next(iter(berth.stations), None))
        own = [seat for seat in aboard if station in self.posts(seat, piece)]
        whole = [seat for seat in aboard if piece in seat.pieces and not seat.stations]
        if found := own or whole or self._for_side(side):
            return found
        if self._master_plays(side):
            return []
        commanders = [key for key, each in self.passengers.items() if each.commands and each.carrier == piece]
        return [seat for seat in aboard if not set(commanders).isdisjoint(seat.pieces)] or aboard

    def stations(self, seat: Seat | None, side: str, piece: str, every: Collection[str]) -> list[str] | None:
        """What a seat, or the game master, works of a piece; None if it is not shared out by stations.

        A station that nobody was given falls to whoever has the piece or its side, or else to the passenger
        who commands it, or else to all the crew.
        """
        given = {station for each in self.seats_for(side, piece) for station in self.posts(each, piece)}
        if not (given and every):
            return None
        spare = [station for station in every if station not in given]
        if seat is None or not (own := self.posts(seat, piece)):
            return spare
        return own + [each for each in spare if seat in self.holders(side, piece, each)]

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
