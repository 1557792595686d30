"""Handing out seats, as links and QR codes, and taking them back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

import segno
from fastapi import APIRouter
from pydantic import Field

from adjudge.core import limits
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import Name
from adjudge.hosting.hosted import HostedBattle
from adjudge.hosting.inviting import new_seat
from adjudge.hosting.seats import Seat
from adjudge.web import answers, settings
from adjudge.web.answers.responses import Json
from adjudge.web.errors import Missing
from adjudge.web.routes.bodies import Body, Data
from adjudge.web.security.access import MASTER_ONLY, TheServices
from adjudge.web.services import Services

router = APIRouter(prefix="/battles/{battle}/seats", tags=["seats"], dependencies=MASTER_ONLY)


class SeatChange(Body):
    name: Name | None = None
    own_dice: bool | None = None


class Invitation(SeatChange):
    side: str | None = None
    pieces: list[str] = Field(default_factory=list, max_length=limits.PIECES)
    stations: list[str] = Field(default_factory=list, max_length=limits.LIST)
    picks: bool | None = None


@router.get("")
def list_seats(battle: str, services: TheServices) -> Json[answers.Seats]:
    services.battle(battle)
    seats = [_card(services, seat) for seat in services.database.seats(battle)]
    return Json({"seats": seats, "lan": services.shared_url != services.settings.url})


@router.post("")
def invite(battle: str, body: Invitation, services: TheServices) -> Json[answers.Seat]:
    """A seat for a side, for some of its pieces or stations, or with none of those for a spectator."""
    with _reseating(services, battle) as hosted:
        seat = new_seat(battle, hosted.battle, **body.given())
        if len(hosted.players.seats) >= settings.SEATS:
            raise BadInput(f"a battle is limited to {settings.SEATS} seats")
        services.database.add_seat(seat)
    return Json(_card(services, seat))


@router.patch("/{key}")
def change_seat(battle: str, key: str, body: SeatChange, services: TheServices) -> Json[answers.Seat]:
    with _reseating(services, battle):
        seat = _find(services, battle, key).changed(**body.given())
        services.database.change_seat(seat)
    return Json(_card(services, seat))


@router.post("/{key}/token")
def replace_seat_token(battle: str, key: str, services: TheServices) -> Json[answers.Seat]:
    """A new link for the same seat. The old one stops working at once."""
    with _reseating(services, battle):
        seat = services.database.replace_seat(_find(services, battle, key))
    return Json(_card(services, seat))


@router.delete("/{key}")
def revoke_seat(battle: str, key: str, services: TheServices) -> Json[answers.Nothing]:
    with _reseating(services, battle):
        services.database.delete_seat(_find(services, battle, key))
    return Json({})


@contextmanager
def _reseating(services: Services, battle: str) -> Iterator[HostedBattle]:
    with services.battle(battle).changing() as hosted:
        yield hosted
        hosted.reseat(services.database.seats(battle))


def _find(services: Services, battle: str, key: str) -> Seat:
    for seat in services.database.seats(battle):
        if seat.id == key:
            return seat
    raise Missing("There is no such seat.")


def _card(services: Services, seat: Seat) -> Data:
    link = f"{services.shared_url}/#/battle?id={seat.battle}&token={seat.token}"
    live = services.battle(seat.battle)
    online = seat.id in list(live.watchers.values())
    with live.reading() as hosted:
        seat = seat.following(hosted.battle.engine.state.pieces)
    # Any mask scans well, and trying all eight takes most of the time.
    qr = segno.make_qr(link, mask=2).svg_data_uri(scale=5, light="white")
    return asdict(seat) | {"link": link, "qr": qr, "online": online}
