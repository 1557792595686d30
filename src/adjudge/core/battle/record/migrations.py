"""The lines of an older record, brought to today's form as they are read. The file is left as it is."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from fractions import Fraction
from functools import lru_cache
from typing import Any

from adjudge.core.battle.model.scenario import Identity
from adjudge.core.dice.respelling import respelt
from adjudge.core.reading.words import id_of
from adjudge.core.rules.lines import percent

Line = dict[str, Any]


_WITH_DICE = ("scenario", "tables", "amend", "own", "earlier", "uncarried", "state")
_FIELDS = {
    "set": {"path": "path", "value": "value"},
    "add": {"side": "side", "value": "piece"},
    "remove": {"path": "name"},
    "damage": {"path": "name", "value": "amount"},
    "heal": {"path": "name", "value": "amount"},
    "condition": {"path": "name", "value": "condition"},
    "lift": {"path": "name", "value": "label"},
    "area": {"value": "area"},
    "talk": {"value": "text"},
    "point": {"value": "at"},
    "retract": {"count": "number"},
    "undo": {"count": "count"},
    "hand-over": {"side": "side", "value": "bot"},
}
_NEW_IN = {
    2: ("piece",),
    3: ("command", "real", "drawn", "throws", "unseen_by", "nothing_new_to", "harms", "seat"),
}


def as_recorded_by(core_version: int, line: Line) -> Line:
    """An entry without what that version did not record, or recorded in another way, for comparing."""
    newer = {key for version, keys in _NEW_IN.items() if version > core_version for key in keys}
    kept = {key: value for key, value in line.items() if key not in newer}
    if core_version < 3:
        if "pending" in kept:
            kept["pending"] = {
                key: each for key, each in kept["pending"].items() if key not in ("seat", "telling")
            }
        rulings = (
            each
            for each in line.get("events", ())
            if "ruling" in each or "kind" in each or "real_dice" not in each
        )
        kept["events"] = [
            {key: each for key, each in event.items() if key != "real_dice"} for event in rulings
        ]
    return kept


def header(line: Line) -> Line:
    if line["format"] >= 3 or not isinstance(line.get("opening"), dict):
        return line
    with suppress(TypeError, LookupError, AttributeError):  # it is damaged, which its form will say
        line |= {key: respelt(line[key]) for key in _WITH_DICE if key in line}
        if line["format"] == 1:
            pieces = line["state"]["pieces"].values()
            line["cast"] = [(piece["id"], piece["name"], {}) for piece in pieces]
        line["earlier"] = [_survivor(each) for each in line.get("earlier", ())]
        if line.get("uncarried"):
            line["uncarried"] |= {"identities": []}
    return line | {"opening": entry(line["opening"], ())}


def _survivor(saved: Line) -> Line:
    listed_as = saved.pop("listed_as")
    own_name = not _is_rows_name(saved["name"], saved.get("type"))
    identity = {"side": saved["side"], "listed_as": listed_as, "own_name": own_name}
    return saved | {"id": id_of(saved["name"]), "identity": identity}


def told_apart(
    found: Sequence[Identity], earlier: Sequence[Line], listed: Iterable[tuple[str, Identity]]
) -> tuple[list[Identity], list[Line]]:
    """Give identities to the pieces of a format-2 campaign.

    Carrying over wrote a name for every piece, so its scenario must say which were `listed` with none.
    """
    nameless = {name: each for name, each in listed if not each.own_name}
    return [nameless.get(each.listed_as, each) for each in found], [
        each | {"identity": asdict(nameless[each["name"]])} if each["name"] in nameless else each
        for each in earlier
    ]


def _is_rows_name(name: str, row: str | None) -> bool:
    return bool(re.fullmatch(rf"{re.escape(id_of(row or 'piece'))}(-[0-9]+|-[g-z])?", id_of(name)))


def entry(line: Line, bots: Container[str]) -> Line:
    """Bring an entry to today's form. `bots` holds the sides that began with one."""
    if line.setdefault("core_version", 1) not in (1, 2):
        return line
    line.pop("typist", None)
    with suppress(TypeError, LookupError, AttributeError, ValueError, ZeroDivisionError):
        line["harms"] = list(_harms(line))
        for ruling in filter(None, (event.get("ruling") for event in line.get("events", ()))):
            ruling["percents"] = {outcome: _percent(odds) for outcome, odds in ruling["odds"].items()}
        for change in line["patch"]:
            change["value"] = respelt(change["value"], change["path"].rpartition("/")[2])
        if line["core_version"] == 1 and line["kind"] == "order" and line["by"] in bots:
            line["bot"] = "captain"  # the first core did not say who gave an order
        line["command"] = _command(line)
    return line


@lru_cache(1024)
def _percent(fraction: str) -> str:
    return percent(Fraction(fraction))


def _command(line: Line) -> Line:
    """Every kind of command kept its fields under `path`, `value`, `count` and `side`."""
    kind, path, value = line["kind"], line.pop("path", ""), line.pop("value", None)
    if kind != "talk":
        value = respelt(value, path.lower().rpartition(".")[2] if kind == "set" else kind)
    if kind == "order":
        modifiers = {each["label"]: each["value"] for each in line.pop("modifiers", ())}
        return {"text": "; ".join(line["orders"]), "allow": line.pop("allow", False), "modifiers": modifiers}
    if kind == "free-roll":
        return dict(value)
    old = {"path": path, "value": value, "count": line.pop("count", 0)}
    if kind in ("add", "hand-over"):
        old["side"] = line.pop("side")
    return {name: old[key] for key, name in _FIELDS.get(kind, {}).items()}


def _harms(line: Line) -> Iterator[Line]:
    """Only the damage that a ruling rolled was recorded with its author."""
    for event in line.get("events", ()):
        result = (event.get("ruling") or {}).get("result") or {}
        if event.get("target") and type(damage := result.get("damage")) is int and damage > 0:
            known = {key: event[key] for key in ("piece", "target", "seen_by", "plain_to") if key in event}
            yield known | {"cause": event["ruling"]["rule"], "damage": damage}
