"""A table behind a proxy or a tunnel: its address, and the page, which is all that a stranger gets."""

import mimetypes
import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from adjudge.core.errors import BadInput
from adjudge.web import manual
from adjudge.web.security.access import API

PAGE = Path(__file__).parents[1] / "static"
_PORTS = {"https": 443, "http": 80}


def public_url(typed: str) -> str:
    """The address as a browser would spell it, with no closing slash."""

    def bad(reason: str) -> BadInput:
        return BadInput(f"{reason}, as in https://table.example/fight/", "--public-url")

    try:
        parts = urlsplit(typed.strip())
        port, host = parts.port, (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise bad("must have a sound name and port") from None
    if parts.scheme not in _PORTS or not re.fullmatch(r"[\w.:-]+", host):
        raise bad("must be https:// and a name")
    if parts.query or parts.fragment or "@" in parts.netloc:
        raise bad("must have no ?, # or @")
    steps = [step for step in unquote(parts.path).split("/") if step]
    path = "".join(f"/{quote(step)}" for step in steps)
    if {".", ".."} & set(steps) or f"{path}/".startswith(f"{API}/"):
        raise bad(f"must have a path with no dots for steps, and outside {API}")
    name = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{name}{'' if port in (None, _PORTS[parts.scheme]) else f':{port}'}{path}"


class _File(NamedTuple):
    content: bytes
    kind: str | None
    tag: str


class PublicFront:
    """Serves the page's files at a public table.

    Strangers cannot be told apart, so none is rationed. Instead the page costs no thread and no disk.
    """

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self.origin, self._host = f"{parts.scheme}://{parts.netloc}", parts.hostname
        self._url, self._prefix = url, unquote(parts.path)
        files = (file for file in PAGE.rglob("*") if file.is_file())
        contents = {file.relative_to(PAGE).as_posix(): file.read_bytes() for file in files}
        contents[manual.FILE] = manual.as_json()
        self._files = {f"/{name}": _file(name, content) for name, content in contents.items()}
        self._files["/"] = self._files["/index.html"]

    def answers_to(self, host: str) -> bool:
        """The public name, or one that a proxy may use for us and that nobody can register."""
        is_address = ":" in host or host.replace(".", "").isdecimal()
        return host == self._host or is_address or "." not in host or host.endswith((".internal", ".local"))

    def own_path(self, path: str) -> str:
        """A path without the public prefix, which the proxy may have taken off already."""
        path = "/" + path.lstrip("/")
        # The prefix may also be the name of one of our folders, such as /dice.
        is_ours = path in self._files or path.startswith(f"{API}/")
        return path if is_ours or not path.startswith(f"{self._prefix}/") else path.removeprefix(self._prefix)

    def page(self, request: Request) -> Response | None:
        """The answer, if the request is for a file of the page."""
        path = request.scope["path"]
        if request.method not in ("GET", "HEAD"):
            return None
        if path == self._prefix:  # without the slash, the page's relative addresses would miss the prefix
            return RedirectResponse(f"{self._url}/")
        if not (file := self._files.get(path)):
            return None
        if file.tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers={"ETag": file.tag})
        return Response(file.content, headers={"ETag": file.tag}, media_type=file.kind)


def _file(name: str, content: bytes) -> _File:
    return _File(content, mimetypes.guess_type(name)[0], f'"{sha256(content).hexdigest()[:20]}"')
