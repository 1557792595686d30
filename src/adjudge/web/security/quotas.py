"""Sharing the processor between the seats of a public table, whatever routes they ask for."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adjudge.web import settings
from adjudge.web.errors import TooMany, answer
from adjudge.web.security.access import API, is_master, token_of
from adjudge.web.services import Services

T = TypeVar("T")


@dataclass(eq=False)
class _Lane:
    """Requests that run one at a time. The processor's time that they took is paid off by `paid_until`."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    asking: int = 0
    paid_until: float = 0

    def charge(self, seconds: float) -> None:
        self.paid_until = max(self.paid_until, time.monotonic()) + seconds / settings.SEAT_SHARE

    @property
    def is_spent(self) -> bool:
        return self.paid_until > time.monotonic() + settings.SEAT_SECONDS / settings.SEAT_SHARE


class Quotas:
    """Gives each seat of a public table its quota of processor time.

    A seat has a lane for its battle and one for the rest, so that its own sweeps never stop its orders.
    """

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app, self._services = app, services
        self._lanes: dict[tuple[str, bool], _Lane] = {}
        self._working: list[_Lane] = []
        self._charged_to = time.process_time()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        async with AsyncExitStack() as turn:
            try:
                # The game master has no limit, but what their requests take must not be charged to others.
                lane = _Lane() if is_master(request, self._services) else self._lane(request)
                turn.enter_context(_queued(lane))
                await turn.enter_async_context(lane.turn)
                if lane.is_spent:
                    raise TooMany("This seat has had its share of the server's time. Wait a moment.")
            except TooMany as error:
                await turn.aclose()
                return await answer(error)(scope, receive, send)
            turn.enter_context(self._charging(lane))

            async def give_way_and_send(message: Message) -> None:
                if message["type"] == "http.response.body":
                    await turn.aclose()  # or a stream of events, or a slow reader, would keep the lane
                await send(message)

            return await self._app(scope, receive, give_way_and_send)

    def _lane(self, request: Request) -> _Lane:
        key = token_of(request), request.scope["path"].startswith(f"{API}/battles/")
        if key not in self._lanes:
            now = time.monotonic()
            in_use = {
                each: lane for each, lane in self._lanes.items() if lane.asking or lane.paid_until > now
            }
            self._lanes = in_use | {key: _Lane()}
        return self._lanes[key]

    @contextmanager
    def _charging(self, lane: _Lane) -> Iterator[None]:
        self._settle()
        self._working.append(lane)
        try:
            yield
        finally:
            self._settle()
            self._working.remove(lane)

    def _settle(self) -> None:
        """Split the processor's time since the last call between the lanes that were at work."""
        before, self._charged_to = self._charged_to, time.process_time()
        for lane in self._working:
            lane.charge((self._charged_to - before) / len(self._working))


class StreamPace:
    """Paces a stream of events.

    A stream outlasts its request. It rests after each event, so a seat's streams keep to one share.
    """

    def __init__(self, is_limited: bool) -> None:
        self._is_limited, self._spent = is_limited, 0.0

    async def run(self, work: Callable[[], T]) -> T:
        return await run_in_threadpool(partial(self._timed, work) if self._is_limited else work)

    async def rest(self, streams: int) -> None:
        await asyncio.sleep(self._spent * streams / settings.SEAT_SHARE)

    def _timed(self, work: Callable[[], T]) -> T:
        began = time.thread_time()
        result = work()
        self._spent = time.thread_time() - began
        return result


@contextmanager
def _queued(lane: _Lane) -> Iterator[None]:
    if lane.asking >= settings.SEAT_QUEUE:
        raise TooMany("This seat has too many requests waiting. Wait a moment.")
    lane.asking += 1
    try:
        yield
    finally:
        lane.asking -= 1
