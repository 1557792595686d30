"""The state of a battle, which is also its saved form."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Literal

from adjudge.kit import BadInput, Count, Form, Name, Piece, Place, Positive, State, Whole, Word, between, slug
from adjudge.systems.calidar.battle.scenario import Level, Recruit, Skies
from adjudge.systems.calidar.designs import MOST_WEAPONS, Figures, Mount
from adjudge.systems.calidar.numbers import Force, Numbers
from adjudge.systems.calidar.terms import Compass, Facing, Turning

Heel = Literal["even", "tipped", "rolled", "held"]
"""A ship on an even keel may tip or roll. One that has failed to, or has fired, is held as she is."""


@dataclass(slots=True, kw_only=True)
class Move(Form):
    """A piece's move so far, or its last. `new_point` is whether it has changed its point of sail."""

    spent: Count = 0
    shifted: Count = 0
    tight_turns: Count = 0
    new_point: bool = False
    turns: Count = 0
    rise: Whole = 0
    trail: list[Place] = field(default_factory=list)

    @property
    def flown(self) -> int:
        return max(len(self.trail) - 1, 0)


@dataclass(slots=True, kw_only=True)
class Craft(Piece, Figures):
    """A ship or a monster.

    `speed` is the hexes of its last move, and `run` those since its last turn. `reloading` counts the
    rounds that must begin before a weapon is ready. `initiative` is its place in this round's order.
    """

    facing: Word[Facing]
    level: Level
    sr: Count
    full_sr: Positive
    weapons: dict[Name, Mount]
    reloading: dict[Name, Count] = field(default_factory=dict)
    speed: Annotated[Whole, between(-1000, 1000)] = 0
    run: Count = 0
    turning: Word[Turning] = "none"
    heel: Word[Heel] = "even"
    reefed: bool = False
    powering: bool = False
    winded: bool = False
    spotted_by: list[Name] = field(default_factory=list)
    initiative: Whole = 0
    move: Move = field(default_factory=Move)

    def check(self) -> None:
        Figures.check(self)
        if len(self.weapons) > MOST_WEAPONS or any(key != slug(key) for key in self.weapons):
            raise BadInput(f"must be at most {MOST_WEAPONS}, with keys such as port-ballista", "weapons")


@dataclass(slots=True, kw_only=True)
class Fight(State[Craft]):
    pieces: dict[str, Craft]
    wind: Force
    wind_from: Compass
    sun: Compass | None = None
    night: bool = False

    def standing(self) -> list[Craft]:
        return [piece for piece in self.pieces.values() if not piece.out]


_FIGURES = [each.name for each in fields(Figures)]


def muster(skies: Skies, numbers: Numbers) -> Fight:
    """The pieces as the scenario places them, each with way enough on to turn."""
    pieces = {}
    for key, name, side, recruit in skies.listed():
        sr = recruit.sr or _structure(recruit, numbers)
        pieces[key] = Craft(
            id=key,
            name=name,
            side=side,
            at=recruit.at,
            facing=recruit.facing,
            level=recruit.level,
            sr=sr,
            full_sr=sr,
            weapons=_armament(recruit),
            run=numbers.classes[recruit.class_].run,
            **{figure: getattr(recruit, figure) for figure in _FIGURES},
        )
    wind = skies.wind
    return Fight(
        pieces=pieces, wind=wind.force(numbers), wind_from=wind.from_ or "n", sun=skies.sun, night=skies.night
    )


def _structure(ship: Recruit, numbers: Numbers) -> int:
    unit = numbers.structure.rounded_to
    return -(-(ship.length or 1) * numbers.builds[ship.build] // (100 * unit)) * unit


def _armament(recruit: Recruit) -> dict[str, Mount]:
    weapons: dict[str, Mount] = {}
    for mount in recruit.weapons:
        kind = mount.type or "weapon"
        name = mount.name or (f"{mount.arc} {kind}" if recruit.kind == "skyship" else kind)
        key = first = slug(name[:60]) or "weapon"
        number = 1
        while key in weapons:
            number += 1
            key = f"{first}-{number}"
        weapons[key] = mount
    return weapons
