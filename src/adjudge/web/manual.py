"""The manual, as the page shows it: the Markdown of `docs/`, in one file of JSON."""

import json
import posixpath
import re
from collections.abc import Container
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict
from urllib.parse import urlencode, urlsplit

if TYPE_CHECKING:
    from markdown_it.token import Token

FILE = "manual.json"
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the pages, and an editable install reads them from its checkout.
_FOLDER = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parents[1] / "docs"


class Page(TypedDict):
    title: str
    html: str


@cache
def as_json() -> bytes:
    """Each page by its path, such as `tables/calidar`. The contents are at `README`."""
    return json.dumps(pages(), ensure_ascii=False).encode()


def pages() -> dict[str, Page]:
    from markdown_it import MarkdownIt  # the static site has the manual ready made, and lacks this library

    # The studies are left out, since they are nothing without their charts.
    files = sorted([*_FOLDER.glob("*.md"), *_FOLDER.glob("tables/*.md")])
    texts = {file.relative_to(_FOLDER).with_suffix("").as_posix(): file.read_text("utf-8") for file in files}
    markdown, found = MarkdownIt("commonmark", {"html": False}).enable("table"), {}
    for name, text in texts.items():
        tokens = markdown.parse(text)
        for before, token in pairwise(tokens):
            token.attrs.pop("style", None)  # the page's security policy forbids it
            if before.type == "heading_open":
                before.attrs["id"] = anchor(token.content)
            if token.children:
                token.children = _for_the_page(token.children, name, texts)
        found[name] = Page(
            title=tokens[1].content, html=markdown.renderer.render(tokens, markdown.options, {})
        )
    return found


def anchor(heading: str) -> str:
    """What a link calls a heading, as on GitHub."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _for_the_page(words: "list[Token]", name: str, names: Container[str]) -> "list[Token]":
    """Point links at the manual's screen. One to a file of the checkout becomes plain words.

    The pictures are of the page itself, which the reader has at hand.
    """
    kept, has_link = [], False
    for word in words:
        if word.type == "link_open":
            has_link = bool(address := _address(str(word.attrs["href"]), name, names))
            word.attrs["href"] = address
        if word.type != "image" and (has_link or not word.type.startswith("link_")):
            kept.append(word)
    return kept


def _address(link: str, name: str, names: Container[str]) -> str:
    parts = urlsplit(link)
    if parts.scheme:
        return link
    path = posixpath.normpath(posixpath.join(posixpath.dirname(name), parts.path)) if parts.path else name
    query = {"page": path.removesuffix(".md")} | ({"at": parts.fragment} if parts.fragment else {})
    return f"#/manual?{urlencode(query)}" if query["page"] in names else ""
