"""Requests from the page's worker, put to the app as a server would put them."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import anyio.to_thread
from starlette.types import Message, Scope

from adjudge.site.pictures import BrowserDecoder, Draw
from adjudge.site.threadless import ThreadlessServices
from adjudge.web.app import create_app
from adjudge.web.settings import Settings
from adjudge.web.storage import pixels

Reply = Callable[[int, list[list[str]], bytes, bool], Awaitable[object]]
"""Takes an answer's status and headers, a part of its body, and whether more is to come."""


def settle_in(draw: Draw) -> None:
    """Put the event loop in the place of FastAPI's pool of threads, and the browser in Pillow's."""
    easel = BrowserDecoder(draw)

    async def run_here(work: Callable[..., Any], *args: Any, **options: Any) -> Any:
        return await easel.run(partial(work, *args))

    anyio.to_thread.run_sync = run_here  # type: ignore[assignment]
    pixels.redraw, pixels.check_drawable = easel.redraw, easel.check_drawable


class Engine:
    """The server's app, answering the page from inside the browser.

    Whoever can reach it has the browser that holds the data, and so is the game master.
    """

    def __init__(self, folder: str) -> None:
        self._services = ThreadlessServices(Settings(folder=Path(folder), rate=float("inf"), charts=False))
        self._app = create_app(self._services)

    def close(self) -> None:
        self._services.close()
        self._services.database.close()

    async def answer(
        self,
        method: str,
        address: str,
        headers: Mapping[str, str],
        body: memoryview,
        reply: Reply,
        hung_up: Callable[[], Awaitable[object]],
    ) -> None:
        """`address` is relative to the page. `hung_up()` returns once the page wants no more."""
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]
        start: Message = {}

        async def receive() -> Message:
            if unread:
                return unread.pop()
            await hung_up()
            return {"type": "http.disconnect"}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                return start.update(message)
            fields = [[part.decode("latin-1") for part in header] for header in start["headers"]]
            await reply(start["status"], fields, message.get("body", b""), message.get("more_body", False))
            return None

        try:
            await self._app(self._scope(method, address, headers), receive, send)
        except Exception:  # the app has answered 500, and raises for its server to log
            logging.getLogger(__name__).exception("%s %s failed", method, address)

    def _scope(self, method: str, address: str, headers: Mapping[str, str]) -> Scope:
        path, _, query = f"/{address}".partition("?")
        own = {"host": "localhost", "authorization": f"Bearer {self._services.database.master_token}"}
        return {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.3"},
            "http_version": "1.1",
            "scheme": "http",
            "method": method,
            "path": unquote(path),
            "raw_path": path.encode(),
            "query_string": query.encode(),
            "headers": [(key.encode(), text.encode("latin-1")) for key, text in {**headers, **own}.items()],
        }
