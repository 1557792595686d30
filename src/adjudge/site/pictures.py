"""Pillow has no build for Pyodide, so the browser's own decoder stands in for `web/storage/pixels.py`.

It answers later, and a route cannot wait. So the route is stopped at the picture that it wants, and is run
again once that is drawn, as an order is when it wants real dice.
"""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from adjudge.core.errors import BadInput
from adjudge.web import settings
from adjudge.web.storage import pixels

T = TypeVar("T")
Draw = Callable[[bytes, int], Awaitable[Any]]
"""Gives None, or a picture's `original` size, with its `content` and `size` when at most so long."""


class _Wanted(BaseException):
    """It must pass every `except Exception` on its way out of the route."""


class BrowserDecoder:
    """Decodes and redraws pictures with the browser's own decoder."""

    def __init__(self, draw: Draw) -> None:
        self._draw = draw
        self._views: dict[tuple[Any, ...], Any] = {}

    async def run(self, work: Callable[[], T]) -> T:
        drawn: dict[tuple[Any, ...], Any] = {}
        while True:
            self._views = drawn
            try:
                return work()
            except _Wanted as wanted:
                drawn[wanted.args] = await self._draw(*wanted.args)

    def redraw(self, content: bytes, side: int) -> pixels.Redrawn:
        picture = self._picture(content, side)
        return pixels.Redrawn(picture.content.to_bytes(), *picture.size)

    def check_drawable(self, content: bytes, side: int) -> None:
        if max(self._picture(content, 1).original) > side:
            raise BadInput(f"is longer than the limit of {side:,} pixels")

    def _picture(self, content: bytes, side: int) -> Any:
        if (content, side) not in self._views:
            raise _Wanted(content, side)
        if (picture := self._views[content, side]) is None:
            raise BadInput(pixels.DAMAGED)
        width, height = picture.original
        if width * height > settings.PICTURE_PIXELS:
            raise BadInput(pixels.TOO_MANY)
        return picture
