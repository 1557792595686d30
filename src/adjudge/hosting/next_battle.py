"""Seats, bots and real dice go on to the next battle."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from adjudge.core.battle.campaign.carry_over import CarryOver
from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import match, unknown
from adjudge.hosting.players import Controls
from adjudge.hosting.seats import Seat

_PLACE = ("battle", "side", "pieces", "stations", "picks")
_GIVEN_UP = "given_up"  # marks an earlier place that the game master took the seat out of


class SeatMover:
    """Takes the seats and the controls from one battle to the next.

    A side goes on as the one of its name, or else as the one that most of its pieces are now on.
    """

    def __init__(self, last: RecordedBattle, carried: CarryOver) -> None:
        self._last, self._carried = last, carried
        self._sides = {side: heir for side, heir in carried.heirs.items() if side in last.setup.sides}

    def controls(self, old: Controls) -> Controls:
        """The sides that are left over are paired off in order, so that a bot plays the new enemy too."""
        ended = [side for side in self._last.setup.sides if side not in self._sides]
        new = [side for side in self._carried.sides if side not in self._sides.values()]
        heirs = self._sides | dict(zip(ended, new, strict=False)) | {REFEREE: REFEREE}

        def renamed(sides: Sequence[str]) -> list[str]:
            return list(dict.fromkeys(heirs[side] for side in sides if side in heirs))

        people = renamed([side for side in self._last.setup.sides if side not in old.bots])
        return Controls(
            bots={
                heirs[side]: bot for side, bot in old.bots.items() if heirs.get(side) not in (None, *people)
            },
            pace=old.pace,
            plays=old.plays and (renamed(old.plays) or None),
            own_dice=renamed(old.own_dice),
            benched=old.benched,
        )

    def seats(self, old: Sequence[Seat], chosen: Mapping[str, str | None]) -> list[Seat]:
        """`chosen` gives some of them, by id, a whole side or none. Their `battle` is still to be set."""
        for key in chosen.keys() - {seat.id for seat in old}:
            raise BadInput("is no seat of this battle", "seats", key)
        return [
            replace(
                self._given(seat, chosen[seat.id]) if seat.id in chosen else self._moved(seat),
                earlier=[
                    *seat.earlier,
                    _place_of(vars(seat)) | ({_GIVEN_UP: True} if seat.id in chosen else {}),
                ],
            )
            for seat in old
        ]

    def piece_names(self, seat: Seat, played: Collection[str]) -> list[str]:
        """Those that a game master who plays these sides may know of."""
        carried, secret = self._carried, {slot.id for slot in self._carried.secret_slots(played)}
        own = (slot for slot in carried.slots if carried.id_of(slot) in seat.pieces)
        return [slot.name for slot in own if slot.id not in secret]

    def _given(self, seat: Seat, side: str | None) -> Seat:
        if side is not None and not match(side, self._carried.sides):
            raise BadInput(unknown(side, self._carried.sides, "side"), "seats", seat.id)
        side = side and match(side, self._carried.sides)
        return replace(seat, side=side, pieces=[], stations=[], picks=False)

    def _moved(self, seat: Seat) -> Seat:
        """One whose pieces or side are absent watches, and has them again in a battle that they are in."""
        for place in reversed(seat.earlier):
            if seat.side or place.get(_GIVEN_UP):
                break
            if place["side"]:
                seat = replace(seat, **_place_of(place))
        if not seat.pieces:
            side = self._sides.get(seat.side or "") or match(seat.side or "", self._carried.sides)
            return replace(seat, side=side, picks=seat.picks and bool(side))
        slots = [slot for key in seat.pieces if (slot := self._carried.slot_for(key, seat.side))]
        stations = [each for each in seat.stations if slots and each in self._carried.stations_of(slots[0])]
        if not slots or (seat.stations and not stations):
            return self._given(seat, None)
        own = [self._carried.id_of(slot) for slot in slots if slot.side == slots[0].side]
        return replace(seat, side=slots[0].side, pieces=own, stations=stations)


def _place_of(seat: Mapping[str, Any]) -> dict[str, Any]:
    return {key: seat[key] for key in _PLACE if key in seat}


def moved_back(seat: Seat, battles: Sequence[str]) -> Seat | None:
    """The seat as it was in the last of its earlier battles that is among these."""
    for at, place in reversed(list(enumerate(seat.earlier))):
        if place["battle"] in battles:
            return replace(seat, **_place_of(place), earlier=seat.earlier[:at])
    return None
