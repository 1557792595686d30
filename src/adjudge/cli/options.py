"""Flags of the form NAME=VALUE."""

from collections.abc import Iterable

from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document, parse_value
from adjudge.core.reading.words import quote


def pairs(given: Iterable[str]) -> dict[str, str]:
    found = {}
    for each in given:
        name, equals, value = (part.strip() for part in each.partition("="))
        if not (name and equals and value):
            raise BadInput(f"{quote(each)} needs a name, an equals sign and a value")
        found[name] = value
    return found


def changed(document: Document, given: Iterable[str]) -> Document:
    """The document with each `--set` applied."""
    for path, value in pairs(given).items():
        document = document.set(path, parse_value(value))
    return document
