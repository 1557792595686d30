"""A state's saved form, and the JSON Patches between two of them."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from hashlib import sha256
from operator import getitem
from typing import Any

from jsonpointer import JsonPointer, JsonPointerException, escape

from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.state import State
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import adapter, fill

Saved = dict[str, Any]
Patch = list[dict[str, Any]]


def save(game: AnyGame, state: State[Any]) -> Saved:
    return adapter(game.state_form).dump_python(state, mode="json")  # type: ignore[no-any-return]


def load(game: AnyGame, saved: Saved, version: int) -> State[Any]:
    return fill(
        game.state_form, saved if version == game.state_version else game.migrate(clone(saved), version)
    )


def digest(saved: Saved) -> str:
    return sha256(json.dumps(saved, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def clone(saved: Saved) -> Saved:
    return json.loads(json.dumps(saved))  # type: ignore[no-any-return]


def changes(before: Any, after: Any, path: str = "") -> Iterator[dict[str, Any]]:
    """Lists are replaced whole: seeking moves within them is slow."""
    if not (isinstance(before, dict) and isinstance(after, dict)):
        yield {"op": "replace", "path": path, "value": after}
    elif list(before) != list(after):
        # Rules may go through a mapping in order, so its order is part of the state.
        yield {"op": "replace", "path": path, "value": after}
    else:
        for key, value in after.items():
            if before[key] != value or (isinstance(value, dict) and list(before[key]) != list(value)):
                yield from changes(before[key], value, f"{path}/{escape(key)}")


def patched(saved: Saved, patches: Iterable[Patch]) -> Saved:
    """Apply patches as `changes` makes them, which only ever replace."""
    try:
        return _patched(saved, patches)
    except (JsonPointerException, TypeError, LookupError, ValueError, AttributeError) as error:
        raise BadInput(f"the record is damaged: a change does not apply ({str(error)[:80]})") from None


def _patched(saved: Saved, patches: Iterable[Patch]) -> Saved:
    root = {"": clone(saved)}
    for patch in patches:
        for change in patch:
            if change["op"] != "replace":
                raise ValueError("only replace is known")
            *parents, last = _parts(change["path"])
            holder = reduce(getitem, parents, root)
            if last not in holder:
                raise KeyError(last)
            # A mapping is copied, since later changes reach into it.
            holder[last] = clone(value) if isinstance(value := change["value"], dict) else value
    return root[""]


@lru_cache(4096)
def _parts(path: str) -> tuple[str, ...]:
    return "", *JsonPointer(path).parts


def set_by(patch: Patch) -> Saved:
    """The part of the state that a patch sets, laid out as the state is."""
    root: Saved = {}
    for change in patch:
        *parents, last = _parts(change["path"])
        reduce(lambda holder, key: holder.setdefault(key, {}), parents, root)[last] = change["value"]
    return root.get("", {})  # type: ignore[no-any-return]
