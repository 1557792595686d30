"""From a scenario's entry to a piece in the battle, and back again for the next battle."""

from collections.abc import Mapping
from copy import copy
from dataclasses import fields
from typing import Any

from adjudge.kit import BadInput, Listed, Tables
from adjudge.systems.calidar.battle.scenario import Hero, Hits, Recruit, Skies
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.designs import Design, Figures
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.host import ar_of, class_of, sr_of
from adjudge.systems.calidar.rules.speed import SPEED, Pace
from adjudge.systems.calidar.terms import Host
from adjudge.systems.calidar.weapons import armament

_FIGURES = [each.name for each in fields(Figures)]
DAMAGE_FIELDS = ("sr_left", "hp_left", "hits")
_WORKED_IN = ("feet", "build", "size", "hover", "host")  # to its MV, SR, class and drive
LASTING_FIELDS = (*DAMAGE_FIELDS, *_FIGURES, "sr", "hp", "weapons", *_WORKED_IN)


def empty_sky(skies: Skies, numbers: Numbers) -> Fight:
    wind = skies.wind
    return Fight(
        pieces={}, wind=wind.force(numbers), wind_from=wind.from_ or "n", sun=skies.sun, night=skies.night
    )


def muster(listed: Listed[Recruit | Hero], skies: Skies, tables: Tables[Numbers]) -> Craft:
    """Make a piece from its entry in the scenario. It has already flown far enough to turn."""
    key, name, side, design = listed
    numbers, figures = tables.values, _figures(design, skies, tables)
    sr = _full_sr(design, numbers)
    piece = Craft(
        id=key,
        name=name,
        side=side,
        at=design.at,
        facing="n",
        level=0,
        sr=sr,
        full_sr=sr,
        weapons=armament(design.kind, design.weapons),
        run=numbers.classes[figures["class_"]].run,
        **figures,
    )
    if isinstance(design, Recruit):
        _check_left(design, numbers)
        piece.facing, piece.level, piece.sr = design.facing, design.level, design.sr_left or sr
        if "damage-location" in skies.chapters and piece.kind == "skyship":
            piece.hits = copy(design.hits) or Hits()
    if design.hp:
        piece.hp, piece.full_hp = design.hp_left or design.hp, design.hp
        piece.saves = dict(design.saves or {})
    convert(piece, skies.host, numbers)
    if "ramming-speed" in skies.chapters and piece.drive == "oars":
        piece.rowers = "fresh"
    return piece


def _figures(design: Design, skies: Skies, tables: Tables[Numbers]) -> dict[str, Any]:
    figures = {figure: getattr(design, figure) for figure in _FIGURES}
    figures["class_"] = design.class_ or class_of(design.size, design.drive != "wings", tables.values)
    if (
        design.feet is not None
        and design.kind != "hero"
        and (not design.mv or "speed-in-feet" in skies.chapters)
    ):
        figures["mv"] = SPEED(Pace(feet=design.feet, host=skies.host), tables).facts["mv"]
    return figures


def convert(piece: Craft, host: Host, numbers: Numbers) -> None:
    """Bring a piece's AR and SR into line with its armor class and hit points, where it has those."""
    if piece.ac is not None:
        piece.ar = ar_of(piece.ac, host, numbers)
    if piece.hp is not None and piece.full_hp:
        piece.sr, piece.full_sr = sr_of(piece.hp, host, numbers), sr_of(piece.full_hp, host, numbers)


def lasting_values(saved: Mapping[str, Any]) -> dict[str, Any]:
    """Turn a saved piece back into the figures that a scenario would list."""
    life = "hp" if "hp" in saved else "sr"
    left, full, hits = saved[life], saved[f"full_{life}"], saved.get("hits") or {}
    return {name: saved.get(name) for name in LASTING_FIELDS} | {
        "sr": None,
        life: full,
        f"{life}_left": left if left < full else None,
        "ar": None if "ac" in saved else saved["ar"],
        "hits": {part: count for part, count in hits.items() if count} or None,
        "weapons": list(saved["weapons"].values()),
    }


def check_damage(skies: Skies, numbers: Numbers) -> None:
    """Refuse a piece that starts with more SR than it has undamaged.

    A ship's SR may follow from the tables, so her scenario's form cannot check what is left of it.
    """
    for index, side in enumerate(skies.sides):
        for number, recruit in enumerate(side.pieces):
            _check_left(recruit, numbers, "sides", index, "pieces", number)
        for number, arrival in enumerate(side.arrivals):
            _check_left(arrival.piece, numbers, "sides", index, "arrivals", number, "piece")


def _check_left(recruit: Recruit, numbers: Numbers, *path: str | int) -> None:
    if recruit.sr_left and recruit.sr_left > (full := _full_sr(recruit, numbers)):
        raise BadInput(f"must be at most its undamaged SR, {full}", *path, "sr_left")


def _full_sr(recruit: Design, numbers: Numbers) -> int:
    return recruit.sr or _structure(recruit, numbers)


def _structure(ship: Design, numbers: Numbers) -> int:
    unit = numbers.structure.rounded_to
    plain = -(-(ship.length or 1) // unit) * unit
    return -(-plain * numbers.builds[ship.build] // 100)
