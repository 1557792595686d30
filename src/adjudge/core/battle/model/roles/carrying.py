"""Pieces aboard pieces: a hero on a deck, or a rider on a mount."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, final

from adjudge.core.battle.model.actions import Station
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.roles.campaign import CARRIED_OFF, Campaign
from adjudge.core.battle.model.roles.rules import C, S, T
from adjudge.core.battle.model.state import Piece
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import match, unknown

LOST_ABOARD = "lost aboard"
"""The fate of one whose carrier is lost."""


def own_station(passenger: Piece) -> str:
    """Name the station of the orders that a passenger gives for themselves, in their carrier's turn."""
    return f"aboard:{passenger.id}"


class Carrying(Campaign[S, C, T]):
    """A game that `carries` gives its entrant `passengers`, and calls `embark_listed` in its `set_up`.

    `place_entrant` makes a passenger like any piece. Adjudge then keeps it where its carrier is, on its side,
    hidden when it is, and out of the fight when it is. It acts in its carrier's turn, so it is in no queue.
    """

    carries: ClassVar[bool] = False
    passenger_tables: ClassVar[Sequence[str]] = ()
    """Those of the `roster_tables` whose rows can only go aboard."""

    def passenger_stations(self, carrier: Any) -> Mapping[str, Station]:
        """List the stations that those aboard a piece may work, the one that commands it first."""
        return self.crew_stations(carrier)

    def ride_along(self, passenger: Any, carrier: Any) -> None:
        """Give a passenger whatever else they share with their carrier, such as its height."""

    @final
    def all_stations(self, state: S, piece: Any) -> Mapping[str, Station]:
        """List every part of a piece that a player can work, each passenger's own among them."""
        aboard = state.passengers(piece) if self.carries else ()
        if not aboard:
            return self.crew_stations(piece)
        return {
            **self.passenger_stations(piece),
            **{own_station(each): Station(each.name) for each in aboard},
        }

    @final
    def station_label(self, state: S, piece: Any) -> str | None:
        """Name the station that a passenger works, if any."""
        carrier = state.pieces.get(piece.aboard) if self.carries else None
        station = carrier and self.passenger_stations(carrier).get(piece.station)
        return station.label if station else None

    @final
    def embark(self, state: S, piece: Any, carrier: Any, station: str | None = None) -> None:
        """Put a piece aboard another, at a station as it was typed, or raise `BadInput`."""
        if carrier.aboard or carrier is piece:
            raise BadInput(f"{carrier.name} is aboard another piece, and so can carry nobody", "aboard")
        key = None if station is None else self.station_called(carrier, station)
        if station is not None and key is None:
            stations = self.passenger_stations(carrier)
            raise BadInput(unknown(station, stations, f"station of {carrier.name}"), "station")
        for other in state.passengers(carrier) if key else ():
            if other.station == key and other is not piece:
                if not other.out or other.out == LOST_ABOARD:
                    raise BadInput(f"is worked by {other.name}, and a station takes one", "station")
                other.station = None
        piece.aboard, piece.station = carrier.id, key
        self._follow(piece, carrier)

    @final
    def embark_listed(self, state: S) -> None:
        """Put each of the scenario's passengers aboard, once every piece has been placed."""
        listed = iter(self.scenario.listed())
        for index, side in enumerate(self.scenario.sides):
            for number, entrant in enumerate(side.pieces):
                carrier = state.pieces[next(listed).id]
                for berth, passenger in enumerate(entrant.passengers()):
                    try:
                        self.embark(state, state.pieces[next(listed).id], carrier, passenger.station)
                    except BadInput as error:
                        raise error.under("sides", index, "pieces", number, "aboard", berth) from None

    @final
    def carry_along(self, state: S, play: Play) -> None:
        """Bring each passenger into line with their carrier."""
        pieces = state.pieces
        for piece in pieces.values():
            if piece.aboard and (carrier := pieces.get(piece.aboard)):
                self._follow(piece, carrier)
                if carrier.out or piece.out:
                    self._share_fate(piece, carrier, play)

    def _follow(self, piece: Piece, carrier: Piece) -> None:
        piece.at, piece.side = carrier.at, carrier.side
        if piece.hidden_from != carrier.hidden_from:
            piece.hidden_from = list(carrier.hidden_from)
        self.ride_along(piece, carrier)

    def _share_fate(self, piece: Piece, carrier: Piece, play: Play) -> None:
        if not carrier.out:
            if piece.out in (LOST_ABOARD, CARRIED_OFF):
                piece.out = None
                play.tell("{} is back in the fight, aboard {}.", piece, carrier)
        elif not piece.out:
            is_safe = match(carrier.out, self.safe_fates)
            piece.out = CARRIED_OFF if is_safe else LOST_ABOARD
            play.tell("{} leaves with {}." if is_safe else "{} is lost with {}.", piece, carrier)

    @final
    def station_called(self, carrier: Piece, typed: str) -> str | None:
        """Find the station that a typed key or label means."""
        stations = self.passenger_stations(carrier)
        keys = {station.label: key for key, station in stations.items()} | {key: key for key in stations}
        return keys.get(match(typed, keys) or "")
