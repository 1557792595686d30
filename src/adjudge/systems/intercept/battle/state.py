"""The state of a battle, which is also its saved form."""

from copy import copy
from dataclasses import dataclass, fields
from typing import Annotated, Literal

from adjudge import kit
from adjudge.geometry.squares import STILL, Vector, in_arc, minus
from adjudge.kit import Count, Place, Word, about
from adjudge.systems.intercept.battle.scenario import Craft, Entrant
from adjudge.systems.intercept.numbers import Grade, Steps

Feat = Literal["landed", "landed safely", "lifted off", "docked", "boarded an enemy", "rammed an enemy"]
FEAT_TASKS = {
    "landed": "land on a planet",
    "landed safely": "land safely on a planet",
    "lifted off": "lift off from a planet",
    "docked": "dock with a friend",
    "boarded an enemy": "board an enemy",
    "rammed an enemy": "ram an enemy",
}
VALUE_NAMES = {
    "arm": "ARM",
    "dab": "DAB",
    "pen": "PEN",
    "dam": "DAM",
    "size": "Size",
    "velocity": "vector",
    "wing_drag": "Wing drag",
    "pilot": "pilot's skill",
    "gunner": "gunner's skill",
    "handling": "Pilot result",
    "approach": "Pilot result for docking",
    "steps": "steps of turn",
    "spent": "steps spent",
    "tailing": "edge in initiative",
    "burn": "thrust this turn",
}


@dataclass(kw_only=True)
class Ship(Craft, kit.Piece):
    """One ship in a battle.

    `at` is its Drift until it brakes or thrusts, then its Present. Its Past is `at` less `velocity`.
    """

    handling: Annotated[Word[Grade], about("The result of its last Pilot task")] = "fair"
    steps: Annotated[Steps, about("What its Pilot task gave this turn, which is also its initiative")] = 0
    tailing: Annotated[
        Count, about("Breaks a tie in steps: it began the turn on an enemy's aft centreline")
    ] = 0
    spent: Annotated[Count, about("The steps of turn that it has used this turn")] = 0
    burn: Annotated[Place, about("In columns and rows; [0, 0] if it has not thrusted")] = STILL
    aerobraked: Annotated[bool, about("It has braked in the air this turn, so turning costs double")] = False
    approach: Annotated[Word[Grade] | None, about("Set once it has lined up to dock this turn")] = None
    docked: Annotated[bool, about("It is joined to another ship, until they part")] = False

    @property
    def drifting(self) -> bool:
        return self.burn == STILL

    def has_astern(self, at: Vector) -> bool:
        """Whether a square lies on its aft centreline."""
        return in_arc(minus(self.at, at), self.facing, 0)

    def achieve(self, feat: Feat) -> None:
        if feat not in self.feats:
            self.feats.append(feat)


@dataclass(slots=True, kw_only=True)
class State(kit.State[Ship]):
    """The state of an Intercept battle. The phases of a round are `drift`, `movement` and `attacks`."""

    pieces: dict[str, Ship]

    def others(self, ship: Ship) -> list[Ship]:
        """The other ships in the battle that this one knows of."""
        return [
            other
            for other in self.pieces.values()
            if other is not ship and not other.out and ship.side not in other.hidden_from
        ]

    def enemies(self, ship: Ship) -> list[Ship]:
        side = ship.side
        return [
            other
            for other in self.pieces.values()
            if other.side != side and not other.out and side not in other.hidden_from
        ]

    def alongside(self, ship: Ship) -> list[Ship]:
        """The ships in its square. A hidden friend is left out too, or a docking would betray it."""
        return [
            other
            for other in self.pieces.values()
            if other.at == ship.at and other is not ship and not other.out and not other.hidden_from
        ]


def new_ship(listed: kit.Listed[Entrant]) -> Ship:
    key, name, side, entrant = listed
    figures = {each.name: copy(getattr(entrant, each.name)) for each in fields(Craft)}
    return Ship(id=key, name=name, side=side, at=entrant.at, **figures)
