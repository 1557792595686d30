"""What a chart calls the paths that a sweep varies."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from adjudge.core.errors import BadInput
from adjudge.core.reading.paths import index_of, own_key
from adjudge.core.reading.words import spoken

_PAIR = ("across", "down")
_ABBREVIATION = re.compile(r"\b(?:ac|ar|hp|mv|sr|thac0)\b")


def path_in_words(path: str, data: Any) -> str:
    """`ship.velocity.0` is "ship velocity across", and a list's item goes by its name or its number."""
    words = []
    for word in path.removeprefix("house.").split("."):
        if isinstance(data, list):
            said, data = _item(data, word)
        else:
            said, data = (
                key_in_words(word),
                data.get(own_key(data, word)) if isinstance(data, Mapping) else None,
            )
        words.append(said)
    return " ".join(words)


def key_in_words(word: str) -> str:
    if word.isalpha() and len(word) <= 3 and not set(word) & set("aeiouy"):
        return word.upper()
    return _ABBREVIATION.sub(lambda found: found[0].upper(), spoken(word))


def _item(items: list[Any], word: str) -> tuple[str, Any]:
    with suppress(BadInput):
        item = items[index := index_of(items, word)]
        if len(items) == 2 and all(isinstance(each, int | float) for each in items):
            return _PAIR[index], item
        name = isinstance(item, Mapping) and (item.get("name") or item.get("label"))
        return str(name or (index + 1 if word.isdigit() else spoken(word))), item
    return spoken(word), None
