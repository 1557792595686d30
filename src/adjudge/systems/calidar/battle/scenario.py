"""What a Calidar scenario adds: weather, a to-hit method, and ships and monsters."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from adjudge.kit import (
    BadInput,
    Form,
    Many,
    Passenger,
    Place,
    Positive,
    Scenario,
    Side,
    Veteran,
    Whole,
    Word,
    about,
    between,
    named,
)
from adjudge.systems.calidar.designs import MOST_MV, UNSKILLED, Design, HeroDesign
from adjudge.systems.calidar.numbers import Few
from adjudge.systems.calidar.rules.flight import Wind
from adjudge.systems.calidar.rules.save import check_saves
from adjudge.systems.calidar.terms import HELM, Chapter, Compass, Facing, Host, Method
from adjudge.systems.calidar.weapons import check_skill

Level = Annotated[Whole, between(0, 100)]
_HpLeft = Annotated[Positive | None, about("If it begins wounded: the hit points that it has left")]


@dataclass(slots=True, kw_only=True)
class Cloud(Form):
    kind: Word[Literal["partial", "dense", "storm"]] = "partial"
    at: Place
    radius: Annotated[Whole, between(0, 30), about("In hexes. A cloud fills every level")] = 2


@dataclass(slots=True, kw_only=True)
class Hits(Form):
    """The hits that each part of a ship has taken."""

    rigging: Few = 0
    helm: Few = 0
    crew: Few = 0


@dataclass(slots=True, kw_only=True)
class Hero(Passenger, HeroDesign):
    """One who is aboard a ship or rides a monster, as a scenario lists them."""

    hp_left: _HpLeft = None

    def check(self) -> None:
        Passenger.check(self)
        HeroDesign.check(self)
        _check_hp_left(self.hp_left, self.hp)


@dataclass(slots=True, kw_only=True)
class Recruit(Veteran, Design):
    """A ship or a monster as a scenario lists it."""

    facing: Word[Facing] = "n"
    level: Annotated[Level, about("Altitude, in levels of about 100 ft")] = 5
    sr_left: Annotated[Positive | None, about("If it begins damaged: what is left of its SR")] = None
    hp_left: _HpLeft = None
    hits: Annotated[Hits | None, about("Those that a ship begins with, in the damage-location chapter")] = (
        None
    )
    aboard: Annotated[
        Many[Annotated[Hero, named("monsters", "heroes")]], about("The heroes on her deck, or on its back")
    ] = ()

    def passengers(self) -> Sequence[Hero]:
        return self.aboard

    def check(self) -> None:
        Design.check(self)
        if self.kind == "monster" and self.aboard and not any(each.station for each in self.aboard):
            self.aboard[0].station = HELM  # the first rider has the reins
        if self.kind == "hero":
            raise BadInput("is hero, and a hero is listed under the `aboard` of a ship or a mount", "kind")
        if self.hp and self.sr_left:
            raise BadInput("does not go with hit points: give `hp_left`", "sr_left")
        _check_hp_left(self.hp_left, self.hp)


def _check_hp_left(left: int | None, full: int | None) -> None:
    if left and left > (full or 0):
        raise BadInput(f"must be at most its `hp`, {full}" if full else "needs `hp` too", "hp_left")


@dataclass(slots=True, kw_only=True)
class Skies(Scenario[Recruit]):
    """A Calidar scenario."""

    sides: Many[Side[Annotated[Recruit, named("ships", "monsters")]]]
    wind: Wind = field(default_factory=lambda: Wind(strength="moderate", from_="w"))
    steady: Annotated[bool, about("The wind never shifts")] = False
    sun: Annotated[Compass | None, about("Where the sun is")] = None
    night: bool = False
    vault: Annotated[bool, about("The fight is in the Great Vault")] = False
    clouds: Many[Cloud] = ()
    ceiling: Annotated[Level, about("The highest level")] = 12
    method: Annotated[Word[Method], about("1 and 2 use the host game's d20; 3, percentile dice")] = 3
    host: Annotated[Word[Host], about("The kind of host game")] = "d20"
    chapters: Annotated[Many[Word[Chapter]], about("The optional chapters in play, all stand-ins")] = ()

    def skill_of(self, *, has_hp: bool) -> str:
        """The figure that a piece attacks with. One with hit points rolls a d20, whatever the method."""
        if self.method == 3 and not has_hp:
            return "crew"
        return "attack_bonus" if self.host == "d20" else "thac0"

    def check(self) -> None:
        Scenario.check(self)
        if isinstance(self.wind.strength, int) and self.wind.strength > MOST_MV:
            raise BadInput(f"must be at most {MOST_MV} in a battle", "wind", "strength")
        for index, cloud in enumerate(self.clouds):
            self._check_place(cloud.at, "clouds", index, "at")
        for index, side in enumerate(self.sides):
            for number, recruit in enumerate(side.pieces):
                path = ("sides", index, "pieces", number)
                if recruit.level > self.ceiling:
                    message = f"is {recruit.level}, above the ceiling of {self.ceiling}"
                    raise BadInput(message, *path, "level")
                self._check_host(recruit, *path)
            for number, arrival in enumerate(side.arrivals):
                self._check_host(arrival.piece, "sides", index, "arrivals", number, "piece")

    def _check_host(self, design: Recruit | Hero, *path: str | int) -> None:
        for number, hero in enumerate(design.passengers()):
            self._check_host(hero, *path, "aboard", number)
        if design.host not in (None, self.host):
            why = f"has the figures of a {design.host} game, and the scenario's `host` is {self.host}"
            raise BadInput(why, *path)
        check_saves(design.weapons, self.host, *path)
        if design.hp:
            check_skill(bool(design.attack_bonus), design.thac0 != UNSKILLED, self.host, *path)
        for number, weapon in enumerate(design.weapons):
            weapon.check_host(self.host, *path, "weapons", number)
