"""Adjudge, a referee for tabletop combat. What `__all__` names is public; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from adjudge import conformance, kit
    from adjudge.battle import Battle
    from adjudge.core.errors import BadInput, DiceNeeded, Refused
    from adjudge.core.rules.api import odds, rule
    from adjudge.core.rules.ruling import Ruling
    from adjudge.lab.api import simulate, tune

__all__ = [
    "BadInput",
    "Battle",
    "DiceNeeded",
    "Refused",
    "Ruling",
    "conformance",
    "kit",
    "odds",
    "rule",
    "simulate",
    "tune",
]

# Loaded on first use, so that the command starts quickly.
_HOMES = {
    "BadInput": "core.errors",
    "Battle": "battle",
    "DiceNeeded": "core.errors",
    "Refused": "core.errors",
    "Ruling": "core.rules.ruling",
    "odds": "core.rules.api",
    "rule": "core.rules.api",
    "simulate": "lab.api",
    "tune": "lab.api",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'adjudge' has no attribute {name!r}")
    home = import_module(f"adjudge.{_HOMES.get(name, name)}")
    globals()[name] = getattr(home, name) if name in _HOMES else home
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
