"""What every request passes before it reaches a route, and the headers on every response."""

import re
import socket
from time import monotonic

from fastapi import Request
from pydantic_core import from_json
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adjudge.core import limits
from adjudge.core.errors import BadInput
from adjudge.hosting.seats import Forbidden
from adjudge.web import settings
from adjudge.web.errors import BodyTooLarge, Denied, TooMany, answer
from adjudge.web.security.access import API, is_master, known_token
from adjudge.web.security.public import PublicFront
from adjudge.web.services import Services

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_FILES = (f"{API}/pictures", f"{API}/restore")
"""These routes' bodies are files, which they read themselves once they know the game master."""


class Guard:
    """Checks each request's host, origin, size and rate.

    With a public URL it lets only the page through without a token, so no route need see to that.
    """

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app, self._services = app, services
        self._hosts = {"127.0.0.1", "localhost", *services.settings.lan}
        if services.settings.lan:
            self._hosts |= {name := socket.gethostname().lower(), f"{name}.local"}
        url = services.settings.public_url
        self._public = PublicFront(url) if url else None
        self._paid_until: dict[str, float] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._public:
            scope = {**scope, "path": self._public.own_path(scope["path"])}
        request, for_api = Request(scope, receive), scope["path"].startswith(API)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-store" if for_api else "no-cache"}
                MutableHeaders(scope=message).update(HEADERS | caching)
            await send(message)

        try:
            self._check_source(request)
            if self._public and (page := self._public.page(request)):
                return await page(scope, receive, send_with_headers)
            self._check_rate(self._caller(request))
            is_file = scope["path"] in _FILES
            unread = [] if is_file else [{"type": "http.request", "body": await self._read(request)}]
        except (Denied, Forbidden, BadInput) as error:
            return await answer(error)(scope, receive, send_with_headers)
        except ClientDisconnect:
            return None

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        # The body has proved to be JSON, whatever `curl -d` calls it.
        MutableHeaders(scope=scope)["Content-Type"] = "application/json"
        return await self._app(scope, receive_again, send_with_headers)

    def _check_source(self, request: Request) -> None:
        host, public = request.headers.get("host", ""), self._public
        name = re.sub(r":\d*$", "", host).strip("[]").lower()
        # A foreign name that resolves to this machine is how a web page would reach the server.
        if not (name in self._hosts or (public and public.answers_to(name))):
            raise Forbidden("This server does not answer to that name. Use the address that it printed.")
        origins = (None, f"http://{host}" if name in self._hosts else None, public and public.origin)
        if request.headers.get("origin") not in origins:
            raise Forbidden("Pages from other sites may not use this server.")

    def _caller(self, request: Request) -> str:
        """Behind a proxy everybody has the same address, and a header naming another may be forged."""
        if self._public:
            return known_token(request, self._services)
        return request.client.host if request.client else ""

    def _check_rate(self, caller: str) -> None:
        """Each request books a slice of its caller's time, which may run three seconds ahead."""
        now = monotonic()
        if caller not in self._paid_until:
            self._paid_until = {each: until for each, until in self._paid_until.items() if until > now}
        until = max(self._paid_until.get(caller, now), now) + 1 / self._services.settings.rate
        if until > now + 3:
            raise TooMany("Too many requests. Wait a moment.")
        self._paid_until[caller] = until

    async def _read(self, request: Request) -> bytes:
        is_trusted = is_master(request, self._services)
        most, body = _masters_limit(request.scope["path"]) if is_trusted else settings.BODY_BYTES, bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise BodyTooLarge(f"This request is larger than the limit of {most:,} bytes.")
        try:
            # Python's own reader lets through NaN, half a surrogate pair and endless nesting.
            from_json(body or b"{}", allow_inf_nan=False)
        except ValueError as error:
            raise BadInput(f"the body is not JSON: {error}") from None
        return bytes(body)


def _masters_limit(path: str) -> int:
    """A record's or a scenario's file may carry pictures. Its route holds the rest to the usual limit."""
    if path == f"{API}/records":
        return settings.RECORD_BYTES + limits.CARRIED_BYTES
    if path.startswith((f"{API}/scenarios", f"{API}/previews")):
        return settings.BODY_BYTES + limits.CARRIED_BYTES * 4 // 3  # as a `file`, it is in Base64 again
    if path.startswith(f"{API}/imports/"):
        return settings.BODY_BYTES + limits.IMPORT_BYTES * 4 // 3
    return settings.BODY_BYTES
