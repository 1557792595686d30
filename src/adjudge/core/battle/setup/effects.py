"""A game master's own conditions and areas, which a house file keeps under `effects:` by their labels."""

from collections.abc import Mapping
from typing import Any

from adjudge.core.battle.engine.areas import Blast
from adjudge.core.battle.engine.conditions import Condition
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import fill
from adjudge.core.reading.paths import merged, own_key
from adjudge.core.reading.words import match, match_key, quote

_OF_AREAS = ("shape", "radius", "damage", "save", "saved", "condition", "level")


def is_area(effect: Mapping[str, Any]) -> bool:
    return any(match(key, _OF_AREAS) for key in effect)


def check_effect(label: str, effect: object) -> None:
    """Refuse a condition or an area that a house cannot keep. An area is kept without its place."""
    if not isinstance(effect, Mapping):
        raise BadInput(f"needs keys and values, such as `rounds: 3` or `radius: 2`, not {quote(effect)}")
    if not is_area(effect):
        fill(Condition, merged(effect, {"label": label}))
        return
    points = match_key(str(effect.get(own_key(effect, "shape"), "burst"))) in ("cone", "line")
    fill(Blast, merged(effect, {"label": label, "at": [0, 0], "toward": [1, 0] if points else None}))


def with_kept(given: object, kept: Mapping[str, Mapping[str, Any]], *, area: bool) -> object:
    """A condition or an area as it was given, laid over the kept one of the same label."""
    given = {"label": given} if isinstance(given, str) else given
    if not isinstance(given, Mapping):
        return given
    label = match(given.get(own_key(given, "label")), kept)
    if label is None or is_area(kept[label]) != area:
        return given
    own = kept[label]
    if any(match(key, ("rounds", "until")) for key in given):
        own = {key: value for key, value in own.items() if not match(key, ("rounds", "until"))}
    return merged(own, merged(given, {"label": label}))
