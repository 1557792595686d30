"""Eclipse: should crossbows and firearms have an accuracy formula of their own?"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from adjudge.core.rules.lines import percent
from studies.pages import Curve, Study, chances, curves_chart, swept

WOUNDS = ("light", "serious", "grave", "fatal")
DISTANCES = (30, 90, 180)
SHOOTERS = {"Beginner": 0, "Soldier": 6, "Veteran": 12}
MECHANICAL = ("crossbow", "musket")
TALENTS = range(-4, 21)
ARMS = {"Longbow": ("longbow", "single")} | {
    f"{weapon.capitalize()}, {variant}": (weapon, variant)
    for weapon in MECHANICAL
    for variant in ("single", "split")
}
DOUBTS: dict[str, dict[str, Any]] = {
    "As shipped": {},
    "Target number 4 lower": {"house.target_numbers.1.walking-toward": 8},
    "Target number 4 higher": {"house.target_numbers.1.walking-toward": 16},
    "2 for each increment, not 4": {"house.increments.step": 2},
    "6 for each increment, not 4": {"house.increments.step": 6},
    "Crossbow and musket 4 less accurate": {
        "house.weapons.crossbow.accuracy": 8,
        "house.weapons.musket.accuracy": 14,
    },
    "Crossbow and musket 4 more accurate": {
        "house.weapons.crossbow.accuracy": 16,
        "house.weapons.musket.accuracy": 22,
    },
}


def curves(distance: int, changes: Mapping[str, Any]) -> dict[str, Curve]:
    """The chance to wound by talent. Agility and power count alike, so agility stands for their sum."""
    vary = {"weapon": ["longbow", *MECHANICAL], "variant": "single,split", "shooter.agility": TALENTS}
    found = chances(swept("accuracy", vary, {"distance": distance, **changes}), WOUNDS)
    return {name: {talent: found[*arm, talent] for talent in TALENTS} for name, arm in ARMS.items()}


def crossing(found: Mapping[str, Curve], weapon: str) -> str:
    """The least talent at which the longbow beats this weapon under the split."""
    bow, other = found["Longbow"], found[f"{weapon.capitalize()}, split"]
    return next((str(talent) for talent in TALENTS if bow[talent] > other[talent]), "never")


def _doubts() -> Iterator[list[str]]:
    yield ["Stand-ins", "Crossbow, 30 ft", "Musket, 30 ft", "Crossbow, 90 ft", "Musket, 90 ft"]
    for name, changes in DOUBTS.items():
        found = [curves(distance, changes) for distance in DISTANCES[:2]]
        yield [name, *(crossing(each, weapon) for each in found for weapon in MECHANICAL)]


def study() -> Study:
    panels = {f"At {distance} ft": curves(distance, {}) for distance in DISTANCES}
    shooters = [
        [f"{shooter} ({talent:+})", where, *(percent(curve[talent]) for curve in found.values())]
        for where, found in list(panels.items())[:2]
        for shooter, talent in SHOOTERS.items()
    ]
    chart = partial(
        curves_chart,
        "Eclipse: a single accuracy formula, or a split for crossbows and firearms?",
        "Exact odds against a soldier of Toughness 14 who walks toward the shooter. The weapons' figures and "
        "the target numbers are stand-ins, not the author's.",
        ("Agility + power", "Chance to wound"),
        panels,
    )
    return Study({"shooters": [["Shooter", "Range", *ARMS], *shooters], "crossings": list(_doubts())}, chart)
