"""A quick copy of a state, which shares whatever cannot change."""

from copy import deepcopy
from dataclasses import fields, is_dataclass
from functools import cache
from inspect import ismemberdescriptor
from typing import Any, TypeVar

T = TypeVar("T")
_PLAIN = frozenset([str, int, bool, float, type(None)])


def copied(thing: T) -> T:
    """Frozen dataclasses, such as weapons, are shared, so that whatever was cached for them still serves."""
    return _copied(thing)  # type: ignore[no-any-return]


def shallow(thing: T) -> T:
    """`copy` for a dataclass, several times as quick."""
    kind: Any = type(thing)
    twin: T = object.__new__(kind)
    for name in _slots(kind):
        setattr(twin, name, getattr(thing, name))
    if hasattr(thing, "__dict__"):
        vars(twin).update(vars(thing))
    return twin


def _copied(thing: Any) -> Any:
    kind: type = type(thing)
    if kind is list:
        return [each if type(each) in _PLAIN else _copied(each) for each in thing]
    if kind is dict:
        return {key: each if type(each) in _PLAIN else _copied(each) for key, each in thing.items()}
    if kind in _PLAIN or (isinstance(thing, tuple) and _PLAIN.issuperset(map(type, thing))):
        return thing
    if kind is tuple:
        return tuple(map(_copied, thing))
    names = _changeable(kind)
    if names is None:
        return deepcopy(thing)
    twin = shallow(thing) if names else thing
    for name in names:
        if type(value := getattr(thing, name)) not in _PLAIN:
            setattr(twin, name, _copied(value))
    return twin


@cache
def _slots(kind: Any) -> list[str]:
    """A dataclass's fields that are not in its instances' `__dict__`."""
    return [each.name for each in fields(kind) if ismemberdescriptor(getattr(kind, each.name, None))]


@cache
def _changeable(kind: Any) -> list[str] | None:
    """A dataclass's fields, or none if it is frozen."""
    if not is_dataclass(kind):
        return None
    return [] if kind.__dataclass_params__.frozen else [each.name for each in fields(kind)]  # type: ignore[union-attr]
