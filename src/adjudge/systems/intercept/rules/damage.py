"""Where a ship is struck, and how badly."""

from typing import NamedTuple

from adjudge.geometry.squares import Facing, Vector, direction, turned
from adjudge.kit import Bands, Dice, Pool, Working
from adjudge.systems.intercept.numbers import LEVELS, Attitude, Level, Levels, Location, Numbers

RANK: dict[str, int] = {level: rank for rank, level in enumerate(LEVELS)}
ATTITUDES: dict[Attitude, str] = {"nose": "nose first", "tail": "tail first", "side": "side on"}


class Hit(NamedTuple):
    """The level rolled against the location struck, and against the Hull."""

    local: Level = "none"
    hull: Level = "none"

    @property
    def worst(self) -> Level:
        return worst(self.local, self.hull)


UNHURT = Hit()


def worst(*levels: Level) -> Level:
    return max(levels, key=RANK.__getitem__)


def attitude(facing: Facing, motion: Vector) -> Attitude:
    heading = direction(motion)
    return "nose" if heading == facing else "tail" if heading == turned(facing, 4) else "side"


def passed_to_hull(damage: Levels) -> frozenset[Location]:
    """The locations whose hits are rolled against the Hull: itself, and those already destroyed."""
    return frozenset(["hull", *[each for each, level in damage.items() if RANK[level] >= RANK["destroyed"]]])


class Locator(NamedTuple):
    """The roll for a location, with the location on each face from 1 up."""

    pool: Pool
    faces: tuple[Location, ...]

    def roll(self, dice: Dice) -> Location:
        return self.faces[min(max(dice.total(self.pool), 1), len(self.faces)) - 1]


def locator(numbers: Numbers, pool: Pool) -> Locator:
    return Locator(pool, tuple(numbers.locations.values()))


def strike(dice: Dice, pool: Pool, modifier: int, levels: Bands[Level], hull: bool, shift: int = 0) -> Hit:
    """Roll damage. A `shift` of levels may destroy a location, but only the Hull's loss loses the ship."""
    total = dice.total(pool) + modifier
    if total < levels.floors[0]:
        return UNHURT
    rank = RANK[levels.of(total)]
    level = LEVELS[min(max(rank + shift, 0), max(rank, RANK["destroyed"]))]
    return Hit(hull="lost" if level == "destroyed" else level) if hull else Hit(level)


def _smash(dice: Dice, pool: Pool, modifier: int, levels: Bands[Level], hull: bool) -> Hit:
    """In a collision, a roll that destroys a location is followed by another against the Hull."""
    hit = strike(dice, pool, modifier, levels, hull)
    if hit.local == "destroyed":
        return Hit(hit.local, dice.part(strike, pool, modifier, levels, True).hull)
    return hit


class Collision(NamedTuple):
    """How damage is rolled for aerobraking, landing, docking and ramming."""

    at: int
    pool: Pool
    levels: Bands[Level]

    def hit(self, dice: Dice, modifier: int, hull: bool) -> Hit:
        return UNHURT if modifier < self.at else dice.part(_smash, self.pool, modifier, self.levels, hull)


def collision(numbers: Numbers, working: Working) -> Collision:
    pool, at = working.read("damage_roll", "dice"), working.read("damage_roll", "at")
    working.note("Damage is {} + the modifier, at {:+} or more", pool, at)
    note_levels(working)
    working.note("A location that is destroyed brings another roll, against the Hull", mark="reading")
    return Collision(at.value, pool.value, numbers.damage_levels)


def note_levels(working: Working) -> None:
    floors = [working.read("damage_levels", level) for level in LEVELS[1:]]
    working.note("Scratch {}, light {}, severe {}, critical {}, destroyed {}, lost {}", *floors)


def note_location(working: Working, who: str, way: Attitude) -> None:
    working.note("{} strikes {}: location by {}", who, ATTITUDES[way], working.read("location_dice", way))


def note_faces(numbers: Numbers, working: Working) -> None:
    working.note("From 1 up: {}", ", ".join(numbers.locations.values()), working.read("locations"))
