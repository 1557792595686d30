"""A game's stats, its units and its kinds of terrain."""

import keyword
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from adjudge.kit import (
    BadInput,
    Fact,
    Piece,
    Symbol,
    Veteran,
    Whole,
    Word,
    fill,
    limits,
    match,
    under,
    unknown,
)
from adjudge.systems.own.rules.form import GameForm, TerrainForm

OPEN = "open"
_TAKEN = (
    *(each.name for form in (Piece, Veteran) for each in fields(form)),
    *(name for form in (Piece, Veteran) for name in dir(form) if not name.startswith("_")),
    *("hidden", "unit", "symbol", "terrain", "moved", "actions_left", "used", "friends", "enemies"),
)
WORD: Any = Word
"""For a choice among words that are known only as the program runs."""


class Stat(NamedTuple):
    """`field` is its attribute in a piece, which differs from its name only for a keyword of Python's."""

    fact: Fact
    field: str

    @property
    def name(self) -> str:
        return self.fact.name


class Terrain(NamedTuple):
    """A kind of terrain. `words` has the designer's own values, such as cover."""

    name: str
    form: TerrainForm
    words: Mapping[str, int]


def read_stats(form: GameForm) -> tuple[list[Stat], Stat]:
    """The stats, and which of them is the gauge."""
    stats = {}
    for typed, default in form.stats.items():
        with under("stats", typed):
            name = _as_name(typed)
            if match(name, _TAKEN) or "within" in name.split("_"):
                raise BadInput("has a meaning of its own here: choose another name")
            stats[typed] = Stat(Fact.of(name, default), name + "_" * keyword.iskeyword(name))
    if (key := match(form.gauge, stats)) is None:
        raise BadInput(unknown(form.gauge, stats, "stat"), "gauge")
    gauge = stats[key]
    if gauge.fact.kind != "number" or gauge.fact.default < 1:
        raise BadInput("is the gauge, and so must be a number from 1 up", "stats", key)
    for name in (f"full_{gauge.name}", f"{gauge.name}_lost"):
        if typed := match(name, stats) or "":
            raise BadInput("is kept for the gauge: choose another name", "stats", typed)
    return list(stats.values()), gauge


def read_units(form: GameForm, stats: list[Stat], gauge: Stat) -> dict[str, dict[str, Any]]:
    """Each unit with every stat, its own or the default."""
    facts, units = {stat.name: stat.fact for stat in stats}, {}
    for unit, given in form.units.items():
        row, seen = {name: fact.default for name, fact in facts.items()}, set()
        for typed, value in (given or {}).items():
            with under("units", unit, typed):
                if (name := match(typed, [*facts, "symbol"])) is None:
                    raise BadInput(unknown(typed, facts, "stat"))
                if name in seen:
                    raise BadInput("is given twice")
                seen.add(name)
                if value is not None:
                    row[name] = facts[name].tidy(value) if name in facts else fill(WORD[Symbol], value)
                if row[gauge.name] < 1:
                    raise BadInput("is the gauge, and so must be at least 1")
        units[unit] = row
    return units


def read_terrain(form: GameForm) -> dict[str, Terrain]:
    """Open ground comes first. Every kind has every word, with 0 for one that it does not give."""
    own, kinds = [each.name for each in fields(TerrainForm)], {OPEN: Terrain(OPEN, TerrainForm(), {})}
    blank: dict[str, int] = {}
    for kind, given in form.terrain.items():
        with under("terrain", kind):
            if match(kind, [OPEN]):
                raise BadInput("is the ground where there is no terrain: choose another name")
            known = {key: value for key, value in (given or {}).items() if match(key, own)}
            words = {}
            for typed, value in (given or {}).items():
                if typed not in known and value is not None:
                    with under(typed):
                        name = match(typed, blank) or _as_name(typed)
                        words[name] = _word_value(typed, value, own)
                    blank[name] = False if isinstance(words[name], bool) else 0
            if len(blank) > limits.STEPS:
                raise BadInput(f"takes the terrain past the limit of {limits.STEPS} words of your own")
            kinds[kind] = Terrain(kind, fill(TerrainForm, known), words)
    return {name: kind._replace(words=blank | dict(kind.words)) for name, kind in kinds.items()}


def _word_value(typed: str, value: object, own: list[str]) -> int:
    if isinstance(value, bool) or match(value, ("true", "false", "yes", "no")):
        return fill(bool, value)
    try:
        return fill(Whole, value)
    except BadInput:
        raise BadInput(
            f"{unknown(typed, own, 'key')}. A word of your own holds a whole number, or true or false"
        ) from None


def _as_name(typed: str) -> str:
    name = re.sub(r"[ -]", "_", unicodedata.normalize("NFKC", typed)).rstrip("_")
    if not (name.isidentifier() and re.fullmatch(r"[^\W\d_]\w*", name)):
        raise BadInput("cannot be a name: use letters, digits and _")
    return name
