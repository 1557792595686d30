"""Changing a user's YAML without losing its comments or its layout."""

from collections.abc import Mapping
from contextlib import suppress
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from adjudge.core.errors import BadInput
from adjudge.core.reading.yaml_text import load, to_yaml


def revised(text: str, data: Mapping[str, Any]) -> str:
    """A file that holds `data`, and is as like `text` as it can be."""
    before = load(text, "")[0]
    if before == data:
        return text
    yaml, out = YAML(), StringIO()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.brace_single_entry_mapping_in_flow_sequence = True
    yaml.indent(mapping=2, sequence=4, offset=2)
    # This reader is not ours, and may take a key or an alias otherwise, so the result is read back.
    with suppress(YAMLError, BadInput):
        yaml.dump(_revised(yaml.load(text), before, data), out)
        if load(out.getvalue(), "")[0] == data:
            return out.getvalue()
    return to_yaml(data)


def _revised(typed: Any, before: Any, after: Any) -> Any:
    """`typed` is `before` with its comments, and is changed in place where it can be."""
    if before == after:
        return typed
    if all(isinstance(each, dict) for each in (typed, before, after)) and len(typed) == len(before):
        own = dict(zip(before, typed, strict=True))
        for key in before.keys() - after.keys():
            del typed[own[key]]
        for key, value in after.items():
            typed[own.get(key, key)] = (
                _revised(typed[own[key]], before[key], value) if key in own else _new(value)
            )
        return typed
    if all(isinstance(each, list) for each in (typed, before, after)) and before and after:
        del typed[len(after) :]
        for at, value in enumerate(after):
            if at < len(before):
                typed[at] = _revised(typed[at], before[at], value)
            else:
                typed.append(_new(value))
        return typed
    return _new(after)


def _new(value: Any) -> Any:
    """Lay a value out as people do, with each piece or place on a line of its own."""
    if not isinstance(value, dict | list):
        return value
    if isinstance(value, dict):
        typed: Any = CommentedMap({key: _new(each) for key, each in value.items()})
    else:
        typed = CommentedSeq(map(_new, value))
    if not _has_rows(value):
        typed.fa.set_flow_style()
    return typed


def _has_rows(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_has_rows, value.values()))
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)
