"""A picture is named after its content, so it is kept once, and a file that carries it needs no checksum."""

import re
from base64 import b64decode, b64encode
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping
from hashlib import sha256
from typing import Annotated

from adjudge.core import limits
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import typed_as
from adjudge.core.reading.words import quote

Pictures = Mapping[str, bytes]
"""Files by their names."""

_STARTS = {"png": rb"\x89PNG", "jpeg": rb"\xff\xd8\xff", "webp": rb"(?s:RIFF....WEBP)"}
_DIGITS = 32
_ENDING = rf"\.(?:{'|'.join(_STARTS)})"
_NAME = rf"[0-9a-f]{{{_DIGITS}}}{_ENDING}"
_KEY = "picture_files"
_HEADING = re.compile(rf"(?<![^\r\n]){_KEY}:(?=\s)".encode())
_CARRIED = re.compile(rf"(?<=[\r\n])[ \t]+({_NAME}):\s+(\S+)".encode())


def _name(given: object) -> object:
    if not (isinstance(given, str) and re.fullmatch(_NAME, given)):
        raise BadInput(f"{quote(given)} is not an uploaded picture: choose the file in the scenario editor")
    return given


PictureName = Annotated[str, typed_as(_name)]


def format_of(content: bytes) -> str | None:
    """Tell a picture's format from its first bytes."""
    return next((name for name, start in _STARTS.items() if re.match(start, content)), None)


def name_of(content: bytes) -> str:
    return f"{sha256(content).hexdigest()[:_DIGITS]}.{format_of(content)}"


def named_in(text: str) -> list[str]:
    """The pictures that a scenario's or a record's text names, in order."""
    endings = re.finditer(_ENDING, text)  # far quicker to find than the names
    words = (text[max(each.start() - _DIGITS, 0) : each.end()] for each in endings)
    return [word for word in dict.fromkeys(words) if re.fullmatch(_NAME, word)]


def decoded(name: object, base64: str | bytes) -> bytes:
    """A carried picture, which must be the one that its name says."""
    try:
        content = b64decode(base64)
    except (ValueError, TypeError):
        content = b""
    if not format_of(content) or name_of(content) != name:
        raise BadInput(f"the picture {quote(name)} has been changed or cut short: download the file again")
    return content


def with_pictures(yaml: str, pictures: Pictures) -> str:
    """A scenario's file that carries its pictures, each on one line at the end."""
    lines = [f"  {name}: {b64encode(content).decode()}\n" for name, content in pictures.items()]
    return "".join([yaml, f"{_KEY}:\n", *lines]) if lines else yaml


def without_pictures(text: str | bytes, file: str) -> tuple[str | bytes, Pictures]:
    """The rest of a file, with its lines unmoved, and the pictures, which YAML's reader is too slow for."""
    if len(text) > limits.FILE_BYTES + limits.CARRIED_BYTES:
        most = f"{limits.FILE_BYTES:,} bytes, and {limits.CARRIED_BYTES:,} more of pictures"
        raise BadInput(f"is larger than the limit of {most}", file=file)
    content = _as_utf8(text)
    if not _HEADING.search(content):
        return text, {}
    pictures: dict[str, bytes] = {}

    def take(found: re.Match[bytes]) -> bytes:
        try:
            pictures[found[1].decode()] = decoded(found[1].decode(), found[2])
        except BadInput as error:
            raise BadInput(str(error), file=file, line=len(content[: found.end()].splitlines())) from None
        return b"".join(re.findall(rb"[\r\n]", found[0]))

    rest = _CARRIED.sub(take, content)
    return (_HEADING.sub(b"", rest), pictures) if pictures else (text, {})


def _as_utf8(text: str | bytes) -> bytes:
    """YAML may also be UTF-16."""
    if isinstance(text, bytes) and text.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        text = text.decode("utf-16", errors="replace")
    return text.encode(errors="replace") if isinstance(text, str) else text
