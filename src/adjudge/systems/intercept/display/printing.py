"""What goes on paper: a ship's card."""

from collections.abc import Iterator

from adjudge.kit import Armament, Card, Track, spoken
from adjudge.systems.intercept.battle.state import Ship
from adjudge.systems.intercept.numbers import LEVELS, LOCATIONS, Location
from adjudge.systems.intercept.rules.damage import RANK

_BOXES = {RANK[level]: level for level in LEVELS if level not in ("none", "lost")}


def card(ship: Ship) -> Card:
    figures = {
        "Size": ship.size,
        "Thrust": f"{ship.thrust:g} G",
        "Pilot": f"{ship.pilot:+}",
        "Gunner": f"{ship.gunner:+}",
        "Streamlining": spoken(ship.streamlining),
        "Wing drag": ship.wing_drag,
        "Vector": str(list(ship.velocity)),
    }
    traits = {"fusion drive": ship.fusion_drive, "rolled": ship.rolled, "docked": ship.docked}
    notes = ", ".join(trait for trait, holds in traits.items() if holds).capitalize()
    tracks = [_track(ship, location) for location in LOCATIONS]
    return Card(figures, list(_beams(ship)), tracks, [notes] if notes else [])


def _beams(ship: Ship) -> Iterator[Armament]:
    if beam := ship.beam:
        name = spoken(beam.type or "beam").capitalize()
        yield Armament(name, {"PEN": beam.pen, "DAM": beam.dam, "Range": beam.range})


def _track(ship: Ship, location: Location) -> Track:
    label = f"{location.title()}: ARM {ship.arm[location]}, DAB {ship.dab[location]}"
    return Track(label, min(RANK[ship.damage.get(location, "none")], len(_BOXES)), len(_BOXES), _BOXES)
