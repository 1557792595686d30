"""Intercept: which approach speeds and attitudes does a ship survive?"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from adjudge.core.rules.lines import percent
from adjudge.lab.sweeps.points import Ruled
from studies.pages import Curve, Study, chances, curves_chart, swept

SPEEDS = range(1, 13)
VELOCITIES = {"ship.velocity.1": [-speed for speed in SPEEDS]}
LIGHT = ("none", "scratch", "light")
SURVIVED = (*LIGHT, "severe", "critical", "destroyed")
ATTITUDES: dict[str, dict[str, Any]] = {
    "Nose first": {},
    "Side on": {"ship.facing": "e"},
    "Tail first": {"ship.facing": "s"},
    "Upside down": {"ship.upside_down": True},
}
AIR = {"planet.atmosphere": "standard"}
APPROACHES: dict[str, dict[str, Any]] = {
    "No air": {},
    "Standard air": AIR,
    "Standard air, wings braking 4": AIR | {"ship.wing_drag": 4, "ship.brake": 4},
}
CURVES = {
    "Survives": ("Nose first", SURVIVED),
    "Survives upside down": ("Upside down", SURVIVED),
    "Light at worst, nose first": ("Nose first", LIGHT),
    "Light at worst, tail first": ("Tail first", LIGHT),
}
DOUBTS: dict[str, dict[str, Any]] = {
    "As shipped": {},
    "A very good Pilot result": {"ship.pilot": "very-good"},
    "A bad Pilot result": {"ship.pilot": "bad"},
    "An open frame": {"ship.streamlining": "open-frame"},
    "Stand-in: impact 2 a square, not 3": {"house.impact.step": 2},
    "Stand-in: impact 4 a square, not 3": {"house.impact.step": 4},
    "Stand-in: standard air drags 3, not 2": {"house.atmos_drag.standard": 3},
}


def curve(changes: Mapping[str, Any], outcomes: Sequence[str]) -> Curve:
    found = chances(swept("landings", VELOCITIES, changes), outcomes)
    return {speed: found[-speed,] for speed in SPEEDS}


def fastest(changes: Mapping[str, Any], outcomes: Sequence[str]) -> str:
    """The speed up to which one of these outcomes is certain."""
    found = curve(changes, outcomes)
    return str(max(takewhile(lambda speed: found[speed] == 1, SPEEDS), default="none"))


def _limits(heading: str, rows: Mapping[str, dict[str, Any]]) -> Iterator[list[str]]:
    yield [heading, *APPROACHES]
    for name, row in rows.items():
        cases = [approach | row for approach in APPROACHES.values()]
        yield [name, *(f"{fastest(case, LIGHT)} / {fastest(case, SURVIVED)}" for case in cases)]


def _places() -> Iterator[list[str]]:
    places = ("thrust", "power", "surface", "hull", "core", "crew")
    yield ["Attitude", *(place.capitalize() for place in places)]
    for name, attitude in list(ATTITUDES.items())[:3]:
        (point,) = swept("landings", {"ship.velocity.1": [-3]}, attitude).points
        assert isinstance(point, Ruled)
        yield [name, *(percent(point.ruling.distributions["location"][place]) for place in places)]


def study() -> Study:
    chart = partial(
        curves_chart,
        "Intercept: how fast can a ship come down?",
        "Exact odds for a streamlined ship with a fair Pilot result, on a large planet. "
        "Drag, impact and the damage die are stand-ins, not the author's.",
        ("Approach speed, in squares", "Chance"),
        {
            heading: {name: curve(approach | ATTITUDES[way], ends) for name, (way, ends) in CURVES.items()}
            for heading, approach in APPROACHES.items()
        },
    )
    tables = {
        "attitudes": list(_limits("Attitude", ATTITUDES)),
        "places": list(_places()),
        "doubts": list(_limits("Nose first", DOUBTS)),
    }
    return Study(tables, chart)
