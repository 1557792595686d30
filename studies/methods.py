"""Calidar: do the three ways of rolling to hit agree?"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any

from adjudge.core.rules.lines import percent
from studies.pages import Study, chances, curves_chart, swept

HITS = ("critical", "hit")
METHODS = (1, 2, 3)
# Steps of five would hide the rounding that the methods differ in.
ARMORS = range(0, 73, 3)
MODIFIERS = range(-28, 29, 4)
HOSTS: dict[str, dict[str, Any]] = {
    "d20, attack bonus +0": {},
    "d20, attack bonus +5": {"attacker.attack_bonus": 5},
    "THAC0 20": {"host": "thac0", "attacker": {"thac0": 20}},
    "THAC0 15": {"host": "thac0", "attacker": {"thac0": 15}},
    "d20, +0, armor from 10 to 20": {"house.hosts.d20.best": 20},
}
Grid = Mapping[tuple[Any, ...], Fraction]


def grid(changes: Mapping[str, Any]) -> Grid:
    vary = {"method": METHODS, "target.ar": ARMORS, "modifiers.0.value": MODIFIERS}
    return chances(swept("methods", vary, changes), HITS)


def gap(found: Grid, first: int, second: int) -> str:
    """How far the first method's chance is above the second's, in points: the mean, and the extremes."""
    gaps = [
        float(found[first, ar, modifier] - found[second, ar, modifier]) * 100
        for ar in ARMORS
        for modifier in MODIFIERS
    ]
    return f"{sum(gaps) / len(gaps):+z.1f} ({min(gaps):+.0f} to {max(gaps):+.0f})"


def study() -> Study:
    grids = {host: grid(changes) for host, changes in HOSTS.items()}
    pairs, (plain, skilled, old, *_) = list(combinations(METHODS, 2)), HOSTS
    gaps = [[host, *(gap(found, *pair) for pair in pairs)] for host, found in grids.items()]
    columns = [(plain, 1), (plain, 2), (plain, 3), (skilled, 2)]
    shots = [
        [ar, f"{modifier:+}", *(percent(grids[host][method, ar, modifier]) for host, method in columns)]
        for ar, modifier in ((0, 0), (21, 0), (21, 12), (21, -16), (27, 4), (66, 20))
    ]
    chart = partial(
        curves_chart,
        "Calidar: the three methods, for a shot whose modifiers come to +12",
        "Exact odds. Method 3 is the author's d100. The host games' ranges of armor are stand-ins.",
        ("Target's armor rating", "Chance to hit"),
        {
            host: {
                f"Method {method}": {ar: grids[host][method, ar, 12] for ar in ARMORS} for method in METHODS
            }
            for host in (plain, skilled, old)
        },
    )
    tables: dict[str, list[Sequence[object]]] = {
        "shots": [["AR", "Modifier", "Method 1", "Method 2", "Method 3", "Method 2 at +5"], *shots],
        "gaps": [["Host game", *(f"Method {first} less {second}" for first, second in pairs)], *gaps],
    }
    return Study(tables, chart)
