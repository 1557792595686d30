"""Who a request comes from, and which battle it may reach."""

from collections.abc import AsyncIterator
from secrets import compare_digest
from typing import Annotated, NamedTuple

from fastapi import Depends, Query, Request
from fastapi.security import HTTPBearer

from adjudge.core.battle.model.scenario import REFEREE
from adjudge.hosting.seats import Forbidden, Master, Seat, Visitor
from adjudge.web import answers
from adjudge.web.answers.responses import Json
from adjudge.web.errors import Elsewhere, Unknown
from adjudge.web.live import LiveBattle
from adjudge.web.services import Services

API = "/api/v1"
BEARER = Depends(HTTPBearer(auto_error=False))
"""Only tells the OpenAPI description that a route takes a token."""


def token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return request.query_params.get("token", "") if request.scope["path"].endswith("/events") else ""


def known_token(request: Request, services: Services) -> str:
    """What a public table asks of every request: the token of the game master or a seat, in a header."""
    if "token" in request.query_params:
        raise Unknown("A proxy may log a token that is in an address. Send it in the Authorization header.")
    if not (token := token_of(request)):
        raise Unknown("This table is for its own players. Open the link that your game master gave you.")
    check_token(token, services)
    return token


def check_token(token: str, services: Services) -> None:
    if not _is_masters(token, services):
        seat_for(token, services)


def is_master(request: Request, services: Services) -> bool:
    return _is_masters(token_of(request), services)


def _is_masters(token: str, services: Services) -> bool:
    return compare_digest(token.encode(), services.database.master_token.encode())


def seat_for(token: str, services: Services) -> Seat:
    seat = services.database.seat(token)
    if seat is None:
        raise Unknown("This link is not known here, or was revoked. Ask the game master for a new one.")
    return seat


async def _services(request: Request) -> Services:
    return request.app.state.services  # type: ignore[no-any-return]


TheServices = Annotated[Services, Depends(_services)]


async def _is_public(request: Request, services: TheServices) -> bool:
    return not is_master(request, services)


IsPublic = Annotated[bool, Depends(_is_public)]
"""Whether the asker is anybody but the game master, whose own pieces are then left out of the tables."""


async def _in_turn(request: Request) -> AsyncIterator[None]:
    async with request.app.state.open_work:
        yield


IN_TURN = Depends(_in_turn)
"""For work that anybody may ask for: it queues, so that it cannot crowd the battles out."""


def _master(request: Request, services: TheServices) -> None:
    if not is_master(request, services):
        denial = Forbidden if services.database.seat(token_of(request)) else Unknown
        raise denial("Only the game master can do that. Their link is in the server's terminal.")


MASTER_ONLY = [BEARER, Depends(_master)]


class Visit(NamedTuple):
    live: LiveBattle
    visitor: Visitor
    lean: bool

    def answer(self, since: int = 0) -> Json[answers.Snapshot]:
        return Json(self.live.snapshot(self.visitor, since, lean=self.lean))


def _visit(
    request: Request,
    services: TheServices,
    battle: str,
    seat: Annotated[str, Query(description="For the game master: whose viewpoint to take")] = REFEREE,
    role: Annotated[bool, Query(description="For the game master: see as their role has it")] = False,
    lean: Annotated[bool, Query(description="Leave out of a large battle what can be asked for")] = False,
) -> Visit:
    if is_master(request, services):
        live = services.battle(battle)
        return Visit(live, Master(None if role else live.setup.seat(seat)), lean)
    own = seat_for(token_of(request), services)
    if own.battle != battle:
        raise Elsewhere(own.battle)
    return Visit(services.battle(battle), own, lean)


TheVisit = Annotated[Visit, Depends(_visit)]
