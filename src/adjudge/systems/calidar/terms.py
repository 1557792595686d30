"""The game's words, and the compass."""

import re
from typing import Annotated, Literal, get_args

from adjudge.kit import BadInput, Word, match, typed_as, unknown

Kind = Literal["skyship", "monster", "hero"]
Bulk = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Class = Literal["A", "B", "C", "D"]
Crew = Literal["unfamiliar", "basic", "trained", "veteran", "elite"]
Skill = Literal["poor", "mediocre", "average", "good", "excellent"]
Turning = Literal["none", "normal", "tight"]
Sway = Literal[Turning, "tipping"]
Arc = Literal["bow", "stern", "port", "starboard", "front", "rear"]
Band = Literal["short", "medium", "long"]
Clouds = Literal["none", "partial", "dense", "storm"]
Bearings = Literal["different", "parallel", "pursuit", "head-on"]
Method = Literal[1, 2, 3]
Host = Literal["d20", "thac0"]
Flight = Literal["wings", "magic", "wind-rider"]
Drive = Literal["sails", "oars", "magic", "wings", "wind-rider", "carried"]
Build = Literal["plain", "clipper", "warship", "ironclad"]
WindName = Literal["calm", "light", "moderate", "strong", "near-gale", "gale"]
Chapter = Literal[
    "damage-location", "area-attacks", "fire", "ramming-speed", "emergency-maneuver", "altitude",
    "speed-in-feet",
]  # fmt: skip
Part = Literal["rigging", "helm", "crew", "weapon"]
Location = Literal["hull", Part]
Facing = Literal["n", "ne", "se", "s", "sw", "nw"]
Point = Literal["n", "30", "ne", "e", "se", "150", "s", "210", "sw", "w", "nw", "330"]

HELM = "helm"
"""The station that steers a ship, or holds a mount's reins."""
FACINGS: tuple[Facing, ...] = get_args(Facing)
PARTS: tuple[Part, ...] = get_args(Part)
POINTS: tuple[Point, ...] = get_args(Point)
SKILLS: dict[str, Skill] = {skill: skill for skill in get_args(Skill)}
HEXSIDE = {facing: side for side, facing in enumerate(FACINGS)}
DEGREES = {point: 30 * index for index, point in enumerate(POINTS)}
ARC_CENTRES: dict[Arc, int] = {"bow": 0, "starboard": 90, "stern": 180, "port": 270, "front": 0, "rear": 180}


def _whole(given: object) -> int | None:
    found = re.fullmatch(r"([+-]?[0-9]{1,6})(\.0*)?°?", str(given).strip())
    return int(found[1]) if found else None


def _point(given: object) -> object:
    degrees = _whole(given)
    if degrees is None:
        return given
    if degrees % 30:
        raise BadInput(f"a bearing must be a multiple of 30, not {degrees}")
    return POINTS[degrees % 360 // 30]


def _strength(given: object) -> object:
    number = _whole(given)
    if number is not None and number >= 0:
        return number
    if name := match(given, get_args(WindName)):
        return name
    raise BadInput(unknown(given, get_args(WindName), "wind") + ", or a whole number from 0 up")


Compass = Annotated[Word[Point], typed_as(_point)]
"""A facing, `e`, `w`, or a bearing that is a multiple of 30."""
Strength = Annotated[int | WindName, typed_as(_strength)]


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def hexes(number: int) -> str:
    return counted(number, "hex", "hexes")


def compass(point: Point) -> str:
    """A point as it is written: NE, or 150°."""
    return f"{point}°" if point.isdigit() else point.upper()


def nearest(number: int, divisor: int) -> int:
    """The nearest whole quotient, with halves going up."""
    return (2 * number + divisor) // (2 * divisor)
