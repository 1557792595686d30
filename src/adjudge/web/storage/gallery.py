"""The pictures that the server keeps, and their way into and out of files."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal

from adjudge.core import limits
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.pictures import Pictures, format_of, name_of, named_in
from adjudge.web import settings
from adjudge.web.errors import Missing
from adjudge.web.storage import pixels
from adjudge.web.storage.database import Database

Use = Literal["map", "token"]


class Gallery:
    """The pictures that the server keeps."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, upload: bytes, use: Use) -> dict[str, Any]:
        """Keep an uploaded picture.

        It is encoded afresh, so that nobody is served the bytes that were uploaded.
        """
        with _about("the picture"):
            _check_format(upload)
            kept = pixels.redraw(upload, settings.MAP_PIXELS if use == "map" else settings.TOKEN_PIXELS)
            while len(kept.content) > settings.KEPT_BYTES:
                kept = pixels.redraw(upload, max(kept.width, kept.height) * 2 // 3)
        self._keep({(name := name_of(kept.content)): kept.content})
        return {"name": name, "width": kept.width, "height": kept.height}

    def take_in(self, carried: Pictures) -> None:
        """Keep the pictures that came in a scenario's or a battle's file, as they are: all, or none."""
        for name, content in carried.items():
            with _about(name):
                if len(content) > settings.KEPT_BYTES:
                    raise BadInput(f"is larger than the limit of {settings.KEPT_BYTES:,} bytes")
                pixels.check_drawable(content, settings.MAP_PIXELS)
        if carried:
            self._keep(carried)

    def _keep(self, pictures: Pictures) -> None:
        with self._database.atomic():
            self._database.put_pictures(pictures)
            self._database.sweep_pictures(settings.UNUSED_DAYS)

    def picture(self, name: str, view: Mapping[str, Any] | None = None) -> bytes:
        """Fetch a picture. With a view, only one that it shows; the answer for any other does not say whether
        it exists.
        """
        content = self._database.picture(name) if view is None or name in _shown(view) else None
        if content is None:
            raise Missing("There is no such picture.")
        return content

    def to_carry(self, text: str) -> Pictures:
        """Fetch the pictures that a file names, so that a download can hold them."""
        pictures = {name: content for name in named_in(text) if (content := self._database.picture(name))}
        # Base64 takes four bytes for three, and each picture's line has its name.
        if sum(len(content) * 4 // 3 + 100 for content in pictures.values()) > limits.CARRIED_BYTES:
            most = f"{limits.CARRIED_BYTES:,} bytes"
            raise Refused("pictures", f"Its pictures are past the {most} that a file carries: use a backup.")
        return pictures


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(str(error), file=name) from None


def _check_format(upload: bytes) -> None:
    if not upload:
        raise BadInput("is empty")
    if not format_of(upload):
        kind = "an SVG drawing" if b"<svg" in upload[:2000].lower() else "another kind of file"
        raise BadInput(f"is {kind}, and Adjudge takes only PNG, JPEG and WebP: save it as one of those")


def _shown(view: Mapping[str, Any]) -> set[str | None]:
    tokens = {piece.get("token_picture") for piece in view["pieces"]}
    return {view["map"].get("picture", {}).get("name"), *tokens}
