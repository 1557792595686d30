"""An Eclipse scenario: figures on open ground, with hills, patches of cover, walls and woods."""

from dataclasses import dataclass
from typing import Annotated, Literal

from adjudge.kit import (
    BadInput,
    Count,
    Form,
    Many,
    Name,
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
from adjudge.systems.eclipse.numbers import Light, Profile
from adjudge.systems.eclipse.rules.shot import Variant

MOST_BARRIERS = 100  # walls and woods together: the ways round them are worked out between all their corners
CoverKind = Literal["bush", "reeds", "boulder", "rubble", "ditch", "timber", "tent"]


@dataclass(kw_only=True)
class Posting(Profile):
    """A character sheet, and what the figure is about when the battle finds it."""

    perch: Annotated[Count, about("Feet above the ground, as up a tree")] = 0
    camouflaged: Annotated[bool, about("An elyrial's colors match this place, until she moves")] = False
    alert: Annotated[bool, about("If not, it takes no orders until its side raises the alarm")] = True
    heading: Annotated[Place | None, about("Where it walks to until it is alert")] = None


@dataclass(kw_only=True)
class Recruit(Posting, Veteran):
    """A figure as a scenario lists it."""

    wounds: Annotated[Count, about("The wound points that it begins with")] = 0
    hidden: Annotated[bool, about("It starts hidden from every enemy")] = False
    hide_check: Annotated[Whole | None, about("Its Hide total, if already rolled")] = None

    def check(self) -> None:
        if self.wounds >= self.endurance:
            raise BadInput(f"must be less than its endurance, {self.endurance}, at which it falls", "wounds")
        if self.hide_check is not None and not self.hidden:
            raise BadInput("goes only with `hidden: true`", "hide_check")
        if self.heading and self.alert:
            raise BadInput("goes only with `alert: false`", "heading")
        if self.camouflaged and not self.elyrial:
            raise BadInput("goes only with `elyrial: true`", "camouflaged")
        if self.power or self.sniper:
            self.accuracy = None  # these two serve nothing else, so they are meant to count


@dataclass(slots=True, kw_only=True)
class Cover(Form):
    name: Name = "Cover"
    at: Place
    radius: Annotated[Positive, about("In feet")] = 25
    kind: Annotated[Word[CoverKind], about("How it is drawn. All kinds protect alike")] = "bush"


@dataclass(slots=True, kw_only=True)
class Wall(Form):
    name: Name = "Wall"
    at: Annotated[Place, about("One end")]
    to: Annotated[Place, about("The other end")]
    thickness: Annotated[Whole, between(1, 100), about("In feet")] = 4


@dataclass(slots=True, kw_only=True)
class Wood(Form):
    name: Name = "Wood"
    at: Place
    radius: Annotated[Positive, about("In feet")] = 40


@dataclass(slots=True, kw_only=True)
class Hill(Form):
    name: Name = "Hill"
    at: Place
    radius: Annotated[Positive, about("In feet")] = 80
    height: Annotated[Count, about("In feet. Where hills overlap, the highest counts")] = 20


@dataclass(slots=True, kw_only=True)
class Perch(Form):
    name: Name = "Tree"
    at: Place
    radius: Annotated[Positive, about("How near a figure must be to climb it, in feet")] = 10
    height: Annotated[Positive, about("In feet")] = 20


@dataclass(slots=True, kw_only=True)
class Encounter(Scenario[Recruit]):
    """An Eclipse scenario."""

    sides: Many[Side[Annotated[Recruit, named("roster")]]]
    cover: Annotated[Many[Cover], about("Round patches of cover")] = ()
    hills: Annotated[Many[Hill], about("Round patches of higher ground")] = ()
    perches: Annotated[Many[Perch], about("Trees and the like, which a figure can climb")] = ()
    walls: Annotated[Many[Wall], about("Nobody sees, shoots or walks through one (a stand-in rule)")] = ()
    woods: Annotated[Many[Wood], about("Round, and too thick to see or walk through (a stand-in rule)")] = ()
    wooded: Annotated[bool, about("There is something to hide behind everywhere")] = False
    rain: Annotated[bool, about("It helps those who hide and sneak")] = False
    light: Annotated[Word[Light], about("Poor light helps those who hide")] = "day"
    variant: Variant = "single"

    def check(self) -> None:
        Scenario.check(self)
        for kind in ("cover", "hills", "perches", "walls", "woods"):
            for index, patch in enumerate(getattr(self, kind)):
                self._check_place(patch.at, kind, index, "at")
        for index, wall in enumerate(self.walls):
            self._check_place(wall.to, "walls", index, "to")
        if len(self.walls) + len(self.woods) > MOST_BARRIERS:
            raise BadInput(f"must number at most {MOST_BARRIERS}, with the woods", "walls")
        for index, side in enumerate(self.sides):
            for number, recruit in enumerate(side.pieces):
                self._check_recruit(recruit, "sides", index, "pieces", number)

    def _check_recruit(self, recruit: Recruit, *board: str | int) -> None:
        if recruit.heading:
            self._check_place(recruit.heading, *board, "heading")
        mechanical = recruit.weapon and recruit.weapon.mechanical
        if self.variant == "split" and mechanical and recruit.accuracy is not None:
            raise BadInput("the split variant needs its parts in place of this total", *board, "accuracy")
