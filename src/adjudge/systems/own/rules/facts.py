"""What a game's expressions can read, laid out as one row of values.

A row is: me, the target, the ground under each, the distance, what is around them, and the modifier.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from adjudge.kit import BadInput, Fact, Problem, limits, match_key, spoken, unknown
from adjudge.systems.own.rules.stats import OPEN, Stat, Terrain

Row = tuple[Any, ...]
Profile = tuple[Any, ...]
"""The part of a row that describes one piece."""

WHO = ("me", "target")
_COUNT = re.compile(r"(me|target)\.(friends|enemies)(?:within(\d{1,5}))?")
_DOTTED = re.compile(r"(?<![\w.])(?:me|target)\.[\w.]+(?![^\[]*\])", re.I)


class Headcount(NamedTuple):
    """The friends or the enemies of me or of the target, within some distance."""

    of_target: bool
    friends: bool
    within: float


class Layout:
    """Where each fact stands in a row. Those that cost time are in it only if the definition names them."""

    def __init__(
        self,
        stats: Sequence[Stat],
        gauge: Stat,
        units: Iterable[str],
        terrain: Mapping[str, Terrain],
        text: str,
    ) -> None:
        named = {match_key(word): word for word in re.findall(r"[\w.]+", text)}
        own = {stat.field: stat.fact for stat in stats}
        own[f"full_{gauge.name}"] = _number(f"full_{gauge.name}")
        own["unit"] = Fact("unit", "word", "", tuple(units))
        for name in ("moved", "actions_left"):
            if any(match_key(f"{who}.{name}") in named for who in WHO):
                own[name] = _number(name)
        self.fields = list(own)
        self.profile = attrgetter(*own)
        words = next(iter(terrain.values())).words
        ground = [Fact("terrain", "word", "", tuple(terrain)), _number("terrain.cost")]
        ground += [Fact.of(f"terrain.{word}", blank) for word, blank in words.items()]
        self.grounds = {name: (name, kind.form.cost, *kind.words.values()) for name, kind in terrain.items()}
        counts = {word: found for key, word in named.items() if (found := _COUNT.fullmatch(key))}
        if len(counts) > limits.STEPS:
            raise BadInput(f"has more than the limit of {limits.STEPS} different counts of pieces")
        self.headcounts = [
            Headcount(found[1] == "target", found[2] == "friends", float(found[3] or "inf"))
            for found in counts.values()
        ]
        self.reads_round, self.reads_points = "round" in named, "points" in named
        around = [*["round"] * self.reads_round, *["points"] * self.reads_points, *counts]
        self.at_rest = (*[1] * self.reads_round, *[0] * (len(around) - self.reads_round))
        self.facts = [
            *(
                fact._replace(name=f"{who}.{fact.name}", default=None)
                for part in (own.values(), ground)
                for who in WHO
                for fact in part
            ),
            *map(_number, ["distance", *around, "modifier"]),
        ]
        self.place_of = {fact.name: at for at, fact in enumerate(self.facts)}

    def row(
        self,
        me: Profile,
        target: Profile,
        distance: int,
        grounds: tuple[Row, Row] | None = None,
        around: Row | None = None,
    ) -> Row:
        """By default the two stand on open ground, with nobody about."""
        mine, theirs = grounds or (self.grounds[OPEN],) * 2
        return (*me, *target, *mine, *theirs, distance, *(around or self.at_rest), 0)

    def facts_for(self, has_target: bool) -> list[Fact | None]:
        return [fact if has_target or not needs_target(fact.name) else None for fact in self.facts]

    def check_names(self, text: str, has_target: bool, *field: str) -> None:
        """Say in a designer's words what is wrong with a name such as `me.helth`."""
        known = {match_key(fact.name) for fact in self.facts}
        for found in _DOTTED.finditer(text):
            who, _, name = found[0].partition(".")
            if needs_target(found[0]) and not has_target:
                cause = f"there is no target here for '{found[0]}' to read"
            elif match_key(found[0]) in known:
                continue
            else:
                names = [each.name[3:] for each in self.facts if each.name.startswith("me.")]
                what = "word of the terrain" if name.lower().startswith("terrain.") else "stat"
                cause = f"in {spoken(who)}.{name}, {unknown(name, names, what)}"
            raise BadInput.of([Problem(cause, field, offset=found.start())])


def needs_target(name: str) -> bool:
    return name == "distance" or name.lower().startswith("target.")


def _number(name: str) -> Fact:
    return Fact(name, "number", 0)


def replaced(row: Row, at: int, value: Any) -> Row:
    """A row or a profile, with another value in one place."""
    return (*row[:at], value, *row[at + 1 :])
