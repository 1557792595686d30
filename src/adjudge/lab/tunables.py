"""The numbers of a scenario that one might tune, for those who would not type a path."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple, get_type_hints

from adjudge.core.battle.engine.cast import entries_by_side, set_up, several
from adjudge.core.battle.model.scenario import Listed
from adjudge.core.battle.model.scene import Gauge
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.reading.paths import index_of, leaves
from adjudge.core.reading.words import match_key
from adjudge.core.rules.own.games import DEFINE, OwnSystem
from adjudge.lab.probing import Probe
from adjudge.lab.sweeps.counts import placed_pieces, twins
from adjudge.lab.sweeps.names import key_in_words

_FEW = 2  # pieces on a side. Of more, one's toughness hardly tells
_MORE_PIECES = 3
_LEAST_SPAN, _MOST_SPAN = 4, 500


class Tunable(NamedTuple):
    """A number, with a range worth trying. `usual` marks the likeliest of each piece's to help."""

    path: str
    side: str | None
    piece: str | None
    name: str
    value: int
    least: int
    most: int
    usual: bool = False


def tunable_in_words(path: str, setup: Setup) -> str:
    """`sides.0.pieces.0.sr` is "Ark's SR". The path is one that the scenario has taken."""
    words = path.split(".")
    if match_key(words[0]) == DEFINE and len(words) == 3 and match_key(words[1]) == "stats":
        return f"usual {key_in_words(words[2])}"
    if len(words) < 5 or match_key(words[0]) != "sides":
        return " ".join(map(key_in_words, words[-2:]))
    side = index_of([{"name": name} for name in setup.sides], words[1])
    if match_key(words[2]) != "pieces":
        what = "goal" if match_key(words[2]) == "wins" else "arrival"
        return f"{setup.sides[side]}'s {what} ({key_in_words(words[-1])})"
    entries = entries_by_side(setup.data)[side]
    number = index_of(entries, words[3])
    piece, rest = placed_pieces(setup, setup.sides[side])[number], words[4:]
    if rest[2:] and match_key(rest[0]) == "aboard":
        carriers = setup.game.scenario.carriers()
        aboard = [each for each in setup.game.scenario.listed() if carriers.get(each.id) == piece.id]
        piece, rest = aboard[index_of(several(entries[number], "aboard"), rest[1])], rest[2:]
    return f"{piece.name}'s {' '.join(map(key_in_words, rest))}"


def tunables(setup: Setup) -> list[Tunable]:
    """The scenario's numbers, without those that make no difference at either end of their range."""
    found = list(_candidates(setup))
    alike = defaultdict[Hashable, list[Tunable]](list)
    for kind, tunable in found:
        if not tunable.usual and tunable.name != "count":
            alike[kind, tunable.name].append(tunable)
    probe, idle = Probe(setup), list(alike.values())
    for end in ("most", "least"):
        changes = [
            probe.farthest([each.path for each in group], group[0].value, getattr(group[0], end))
            for group in idle
        ]
        unfelt = probe.idle(changes)
        idle = [group for group, change in zip(idle, changes, strict=True) if change in unfelt]
    left_out = {each for group in idle for each in group}
    return [tunable for _, tunable in found if tunable not in left_out]


def _candidates(setup: Setup) -> Iterator[tuple[Hashable, Tunable]]:
    """Each number, with a key that is the same for pieces that differ only in their names and places."""
    scenario, names = setup.game.scenario, [{"name": side} for side in setup.sides]
    state = set_up(setup.game)
    for index, (side, entries) in enumerate(zip(scenario.sides, entries_by_side(setup.data), strict=True)):
        under = f"sides.{_word(names, index)}"
        for number, each in enumerate(placed_pieces(setup, side.name)):
            path, piece = f"{under}.pieces.{_word(entries, number)}", state.pieces.get(each.id)
            toughness = _toughness(each, setup.game.look(state, piece).gauges if piece else [])
            usual = next(iter(toughness), "count") if len(entries) <= _FEW else "count"
            spans = {key: _around(value) for key, value in (toughness | _numbers(each.entrant)).items()}
            count = len(twins(entries, number))
            spans.setdefault("count", (count, 0, count + _MORE_PIECES))
            kind = index, repr(replace(each.entrant, name=None, at=(0, 0)))
            for key, span in spans.items():
                yield (
                    kind,
                    Tunable(f"{path}.{key}", side.name, each.name, key_in_words(key), *span, key == usual),
                )
        for number, goal in enumerate(side.wins):
            for key, value in _numbers(goal).items():
                if key != "within" or goal.reach:
                    path = f"{under}.wins.{number}.{key}"
                    yield path, Tunable(path, side.name, None, f"goal ({key})", *_around(value))
    for key, value in _numbers(scenario).items():
        yield key, Tunable(key, None, None, key_in_words(key), *_around(value))
    for keys, value in leaves(setup.system.definition) if isinstance(setup.system, OwnSystem) else ():
        if type(value) is int and not any("." in str(key) for key in keys):
            path = ".".join(map(str, (DEFINE, *keys)))
            yield path, Tunable(path, None, None, tunable_in_words(path, setup), *_around(value))


def _toughness(listed: Listed[Any], gauges: Sequence[Gauge]) -> dict[str, int]:
    """The field that the first gauge is named after. A scenario may leave it for the game to work out."""
    names = [field.name for field in fields(listed.entrant)]
    return {
        name: gauge.most
        for gauge in gauges[:1]
        for name in names
        if match_key(name) == match_key(gauge.label)
    }


def _numbers(form: Any) -> dict[str, int]:
    """Not those that only name a choice, as a method's number does."""
    counted = [name for name, kind in get_type_hints(type(form)).items() if kind in (int, int | None)]
    values = {name.rstrip("_"): getattr(form, name, None) for name in counted}
    return {key: value for key, value in values.items() if value is not None}


def _around(value: int) -> tuple[int, int, int]:
    """The value, about a third of it, and twice it. A tuning leaves out what the game does not allow."""
    span = min(max(abs(value), _LEAST_SPAN), _MOST_SPAN)
    least = value - 2 * span // 3
    return value, least if value < 0 else max(least, 0), value + span


def _word(items: list[Any], index: int) -> str:
    """How a path names an item: by its number, unless another has that for a name."""
    return str(index) if index_of(items, str(index)) == index else str(items[index].get("name", index))
