"""Seeing a battle and giving it orders, from a seat or as the game master."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from time import monotonic
from typing import Annotated

from fastapi import APIRouter, Header, Path, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.sse import format_sse_event
from pydantic import Field
from pydantic_core import to_json

from adjudge.core import limits
from adjudge.hosting.inviting import with_pick
from adjudge.hosting.seats import Forbidden, Seat
from adjudge.hosting.snapshots import Snapshot, next_since
from adjudge.web import answers, settings
from adjudge.web.answers.responses import Json
from adjudge.web.errors import Denied, Elsewhere, Missing, TooMany
from adjudge.web.routes.bodies import Body, Faces, Modifiers, Since, SinceOrNew
from adjudge.web.security.access import BEARER, TheServices, TheVisit, Visit, check_token, seat_for, token_of
from adjudge.web.security.quotas import StreamPace
from adjudge.web.services import Services

router = APIRouter(prefix="/battles/{battle}", tags=["play"], dependencies=[BEARER])

QUIET = 15  # seconds


class Order(Body):
    version: int
    command: str
    allow: bool = False
    modifiers: Modifiers = Field(default_factory=dict)


class Rolling(Body):
    version: int
    faces: Faces | None = None


class Undoing(Body):
    version: int
    count: Annotated[int, Field(ge=1, le=limits.NUMBER)] | None = None


class Redoing(Body):
    version: int


class Pick(Body):
    piece: str


@router.get("")
def show_battle(visit: TheVisit, since: Since = 0) -> Json[answers.Snapshot]:
    return visit.answer(since)


@router.get("/views/{version}")
def show_earlier(visit: TheVisit, version: int) -> Json[answers.View]:
    with visit.live.reading() as hosted:
        return Json(hosted.view_at(visit.visitor, version, lean=visit.lean))


@router.get("/views/{version}/piece")
def show_piece(visit: TheVisit, version: int, id: str) -> Json[answers.CloseUp]:
    """The `details`, `areas` and `lines` of one piece, which a lean view leaves out."""
    with visit.live.reading() as hosted:
        return Json(hosted.piece_at(visit.visitor, version, id))


@router.get("/offers")
def list_offers(visit: TheVisit, target: str) -> Json[answers.OffersAtPiece]:
    """The orders now on offer that name a piece, which a lean view may leave out."""
    with visit.live.reading() as hosted:
        return Json(hosted.orders_at(visit.visitor, target))


@router.get("/log/{number}")
def show_lines(visit: TheVisit, number: Annotated[int, Path(ge=0)]) -> Json[list[answers.LogLine]]:
    """The lines of one entry of the log, with the rulings that a lean snapshot abridges."""
    with visit.live.reading() as hosted:
        return Json(hosted.lines_of(visit.visitor, number))


@router.get("/how-to-play")
def explain_game(visit: TheVisit) -> Json[answers.HowToPlay]:
    """The battle's game on one screen, in its own words."""
    with visit.live.reading() as hosted:
        return Json(hosted.how_to_play())


@router.get("/hint")
def ask_for_hint(visit: TheVisit, version: int) -> Json[answers.Hint]:
    """What the admiral would order now, and why. Nothing is done."""
    return Json(visit.live.hint(visit.visitor, version))


@router.post("/orders")
def give_order(body: Order, visit: TheVisit) -> Json[answers.Snapshot]:
    """Apply an order or plan to the version that it answers. It is on disk before the answer is sent."""
    with visit.live.changing() as hosted:
        hosted.order(visit.visitor, **body.model_dump())
    return visit.answer(body.version + 1)


@router.post("/roll")
def roll(body: Rolling, visit: TheVisit) -> Json[answers.Snapshot]:
    """Give the faces of the roll that is awaited. With none, Adjudge rolls it."""
    with visit.live.changing() as hosted:
        hosted.roll(visit.visitor, body.version, body.faces)
    return visit.answer(body.version + 1)


@router.post("/undo")
def undo(body: Undoing, visit: TheVisit, since: SinceOrNew = None) -> Json[answers.Snapshot]:
    with visit.live.changing() as hosted:
        hosted.undo(visit.visitor, body.version, body.count)
    return visit.answer(body.version + 1 if since is None else since)


@router.post("/redo")
def redo(body: Redoing, visit: TheVisit, since: SinceOrNew = None) -> Json[answers.Snapshot]:
    """Restore what the last undo took back, with the same dice."""
    with visit.live.changing() as hosted:
        hosted.redo(visit.visitor, body.version)
    return visit.answer(body.version + 1 if since is None else since)


@router.post("/pick")
def pick_piece(body: Pick, visit: TheVisit, services: TheServices) -> Json[answers.Snapshot]:
    """For a seat that `picks`: the one piece of its side that it is to command."""
    live, visitor, lean = visit
    if not isinstance(visitor, Seat):
        raise Forbidden("Only a seat picks a piece.")
    with live.changing() as hosted:
        # Looked up again under the lock, so that of two tabs only one picks.
        seat = with_pick(seat_for(visitor.token, services), hosted.battle, body.piece)
        services.database.change_seat(seat)
        hosted.reseat(services.database.seats(live.id))
    return Json(live.snapshot(seat, lean=lean))


@router.get("/events", response_class=StreamingResponse)
async def follow_battle(
    request: Request,
    visit: TheVisit,
    services: TheServices,
    since: Since = 0,
    last_event_id: Annotated[int | None, Header(ge=-1)] = None,
) -> Response:
    """A snapshot now and after each change, as server-sent events.

    Unless the table is public, the token may be given as `?token=`.
    """
    seat = visit.visitor.id if isinstance(visit.visitor, Seat) else ""
    if _streams_of(visit, seat) >= settings.STREAMS:
        raise TooMany("This seat is open in too many places.")
    first = since if last_event_id is None else last_event_id + 1
    events = _events(visit, token_of(request), services, seat, first)
    # The header asks nginx and its like to pass each event on at once.
    return StreamingResponse(events, headers={"X-Accel-Buffering": "no"}, media_type="text/event-stream")


async def _events(
    visit: Visit, token: str, services: Services, seat: str, since: int
) -> AsyncIterator[bytes]:
    """A slow reader holds up nobody: it is sent the latest view, with all of the log that it missed."""
    changed = asyncio.Event()
    wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
    visit.live.watchers[wake] = seat
    last: Snapshot | None = None
    pace, ping_at = StreamPace(is_limited=bool(seat and services.settings.public_url)), 0.0
    try:
        while not services.closed:
            changed.clear()
            snapshot = await pace.run(partial(_latest, visit, token, services, since, last))
            # An event, or a ping that comes late, would tell of a move that the seat did not see.
            if last is None or _is_news(snapshot, last):
                last, since = snapshot, next_since(snapshot)
                yield format_sse_event(data_str=to_json(snapshot).decode(), id=str(since - 1), retry=1000)
                ping_at = monotonic() + QUIET
            await pace.rest(_streams_of(visit, seat))
            while not changed.is_set():
                try:
                    async with asyncio.timeout(ping_at - monotonic()):
                        await changed.wait()
                except TimeoutError:
                    yield format_sse_event(event="ping", data_str="{}")
                    ping_at = monotonic() + QUIET
    except Denied as denial:
        # After a restart or a restore, the reader connects again.
        if not (services.closed or visit.live.replaced):
            yield format_sse_event(event="gone", data_str=to_json(denial.body()).decode())
    finally:
        del visit.live.watchers[wake]


def _is_news(snapshot: Snapshot, last: Snapshot) -> bool:
    def lines(each: Snapshot) -> list[tuple[int, str]]:
        return [(line["number"], line["text"]) for line in each["log"] if line["number"] >= snapshot["since"]]

    differs = any(value != last.get(key) for key, value in snapshot.items() if key not in ("since", "log"))
    return differs or lines(snapshot) != lines(last)


def _streams_of(visit: Visit, seat: str) -> int:
    return list(visit.live.watchers.values()).count(seat)


def _latest(visit: Visit, token: str, services: Services, since: int, last: Snapshot | None) -> Snapshot:
    live, visitor, lean = visit
    if (seat := services.database.seat(token)) and seat.battle != live.id:
        raise Elsewhere(seat.battle)
    if live.closed:
        raise Missing("The game master has deleted this battle.")
    # The token is looked up each time, since it may have been replaced, or its seat changed or revoked.
    check_token(token, services)
    visitor = seat or visitor
    snapshot = live.snapshot(visitor, since, lean=lean)
    # Another viewpoint, or another role, have another log.
    if last and (last["view"]["seat"], last["plays"]) != (snapshot["view"]["seat"], snapshot["plays"]):
        return live.snapshot(visitor, lean=lean)
    return snapshot
