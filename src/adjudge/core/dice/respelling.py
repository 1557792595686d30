"""Dice in data that an older release stored, spelt so that they still do what they did."""

import re
from typing import Any

from adjudge.core import limits
from adjudge.core.dice.fields import unlike_a_date

_PROSE = ("name", "title", "about", "text", "label", "listed_as", "id", "side", "type", "out", "fate")
# Any other text reads as it always did, and need not wait for the grammar.
_IN_DOUBT = re.compile(r"[0-9)}%f!]\s*(x|r[or]|m[ai])|[0-9)]\s*[/÷]|[<>=≤≥]\s*[\w.]+\s*[-+*/]", re.I)


def respelt(data: Any, key: str = "") -> Any:
    """Respell each expression in some stored data, which stands under `key`."""
    if isinstance(data, dict):
        return {name: respelt(value, str(name).lower()) for name, value in data.items()}
    if isinstance(data, list):
        return [respelt(each, key) for each in data]
    is_damage = "damage" in key or key in ("each_round", "heal")
    if is_damage and type(data) in (str, int) and (fixed := unlike_a_date(str(data))) != str(data):
        return fixed
    if (
        isinstance(data, str)
        and key not in _PROSE
        and len(data) <= limits.EXPRESSION
        and _IN_DOUBT.search(data)
    ):
        from adjudge.core.dice.language import stored

        return stored.respelt(data)
    return data
