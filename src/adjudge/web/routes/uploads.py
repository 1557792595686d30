"""Files as they are uploaded: bytes, so that they are read just as the command line reads them."""

from base64 import b64decode
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Request
from pydantic import Field
from starlette.requests import ClientDisconnect

from adjudge.core.errors import BadInput
from adjudge.core.reading.sheets import Sheet, sheets_in
from adjudge.web.errors import BodyTooLarge
from adjudge.web.routes.bodies import Body

RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
"""Tells the OpenAPI description that a route's body is a file."""


def check_size(size: int, most: int, what: str = "request") -> None:
    if size > most:
        raise BodyTooLarge(f"This {what} is larger than the limit of {most:,} bytes.")


async def chunks(request: Request, most: int, what: str) -> AsyncIterator[bytes]:
    """A body that is a file, which the guard has left unread."""
    size = 0
    try:
        async for chunk in request.stream():
            check_size(size := size + len(chunk), most, what)
            yield chunk
    except ClientDisconnect:
        raise BadInput("was cut short", file=f"the {what}") from None


class File(Body):
    name: Annotated[str, Field(min_length=1, max_length=255)]
    base64: str

    @property
    def content(self) -> bytes:
        try:
            return b64decode(self.base64, validate=True)
        except ValueError:
            raise BadInput("is not Base64", "file", "base64") from None

    def sheets(self) -> list[Sheet]:
        return sheets_in(self.content, self.name)
