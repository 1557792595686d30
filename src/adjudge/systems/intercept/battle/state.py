"""The state of a battle, which is also its saved form."""

from copy import copy
from dataclasses import dataclass, fields
from typing import Literal

from adjudge import kit
from adjudge.geometry.squares import STILL
from adjudge.kit import Count, Place, Word
from adjudge.systems.intercept.battle.scenario import Craft, Scenario
from adjudge.systems.intercept.numbers import Grade, Steps

Feat = Literal["landed", "landed safely", "lifted off", "docked", "boarded an enemy", "rammed an enemy"]


@dataclass(kw_only=True)
class Ship(Craft, kit.Piece):
    """`at` is its Drift until it thrusts, then its Present. Its Past is `at` less `velocity`."""

    handling: Word[Grade] = "fair"
    """The result of its last Pilot task."""
    steps: Steps = 0
    """The steps of turn that this gave, which are also its initiative."""
    spent: Count = 0
    burn: Place = STILL
    """Its thrust this turn."""
    aerobraked: bool = False
    approach: Word[Grade] | None = None
    """The result of this turn's Pilot task for docking, if it has lined up."""
    docked: bool = False

    @property
    def drifting(self) -> bool:
        return self.burn == STILL

    def achieve(self, feat: Feat) -> None:
        if feat not in self.feats:
            self.feats.append(feat)


@dataclass(slots=True, kw_only=True)
class State(kit.State[Ship]):
    """The phases of a round are `drift`, `movement` and `attacks`."""

    pieces: dict[str, Ship]

    def others(self, ship: Ship) -> list[Ship]:
        """The other ships in the battle that this one knows of."""
        return [
            other
            for other in self.pieces.values()
            if other is not ship and not other.out and ship.side not in other.hidden_from
        ]

    def enemies(self, ship: Ship) -> list[Ship]:
        return [other for other in self.others(ship) if other.side != ship.side]


def muster(scenario: Scenario) -> State:
    ships = {}
    for key, name, side, entrant in scenario.listed():
        figures = {each.name: copy(getattr(entrant, each.name)) for each in fields(Craft)}
        ships[key] = Ship(id=key, name=name, side=side, at=entrant.at, **figures)
    return State(pieces=ships)
