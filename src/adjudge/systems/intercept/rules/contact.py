"""Docking and ramming: two ships touch, and both may be hurt."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from adjudge.geometry.squares import Facing, length, minus
from adjudge.kit import Dice, Form, Many, Modifier, Rule, Word, Working, about, spoken
from adjudge.systems.intercept.numbers import (
    LEVELS,
    LOCATIONS,
    Armor,
    Bulk,
    Damage,
    Grade,
    Intent,
    Level,
    Location,
    Numbers,
    nothing_anywhere,
)
from adjudge.systems.intercept.rules import damage, terms
from adjudge.systems.intercept.rules.damage import RANK, Collision, Locator
from adjudge.systems.intercept.rules.drift import Velocity

AIRLOCKS: tuple[Location, ...] = ("crew", "core")
ROLES: dict[Intent, tuple[str, str]] = {
    "dock": ("the docking ship", "the other ship"),
    "ram": ("the ramming ship", "the rammed ship"),
}
AIMS: dict[Intent, tuple[Location, Location]] = {"dock": ("crew", "crew"), "ram": ("hull", "thrust")}


@dataclass(slots=True)
class Vessel(Form):
    velocity: Velocity
    facing: Word[Facing]
    pilot: Annotated[Word[Grade], about("The result of the Pilot task; only the acting ship's counts")] = (
        "fair"
    )
    rolled: bool = False
    arm: Armor = field(default_factory=nothing_anywhere)
    dab: Bulk = field(default_factory=nothing_anywhere)
    damage: Damage = field(default_factory=dict)


@dataclass(slots=True, frozen=True)
class Aim(Form):
    own: Annotated[Word[Location] | None, about("If left out, crew to dock and hull to ram")] = None
    other: Annotated[Word[Location] | None, about("If left out, crew to dock and thrust to ram")] = None


UNAIMED = Aim()


@dataclass(slots=True)
class Contact(Form):
    intent: Word[Intent]
    ship: Annotated[Vessel, about("The ship that docks or rams")]
    other: Vessel
    aim: Annotated[Aim, about("The locations picked, by a pilot good enough to pick")] = UNAIMED
    modifiers: Annotated[Many[Modifier], about("The referee's own, for the damage of both ships")] = ()
    attack_modifiers: Annotated[
        Many[Modifier], about("Added to the damage that a ram deals, or taken off that which a boarder takes")
    ] = ()


class Meeting(NamedTuple):
    """For each ship: the location struck, the worst level rolled, and the levels there and on the Hull."""

    outcome: str
    location: Location
    damage: Level
    location_damage: Level
    hull_damage: Level
    other_location: Location
    other_damage: Level
    other_location_damage: Level
    other_hull_damage: Level

    @property
    def severity(self) -> int:
        return RANK[self.damage]

    @property
    def advantage(self) -> int:
        """By how many levels the other ship comes off worse."""
        return RANK[self.other_damage] - RANK[self.damage]


class Party(NamedTuple):
    """One ship's part. `modifiers` has an entry for each pair of its own location and the other's."""

    locator: Locator
    picked: Location | None
    modifiers: tuple[int, ...]
    to_hull: frozenset[Location]

    def modifier(self, own: Location, other: Location) -> int:
        return self.modifiers[LOCATIONS.index(own) * len(LOCATIONS) + LOCATIONS.index(other)]


class Touch(NamedTuple):
    ship: Party
    other: Party
    lined_up: bool
    collision: Collision
    roles: tuple[str, str]

    def roll(self, dice: Dice) -> Meeting:
        ship, other, lined_up, collision, (first, second) = self
        dice.purpose(f"location on {first}")
        here = ship.picked or ship.locator.roll(dice)
        dice.purpose(f"location on {second}", target=True)
        there = other.picked or other.locator.roll(dice)
        dice.purpose(f"damage to {first}", f"further damage to the Hull of {first}")
        taken = collision.hit(dice, ship.modifier(here, there), here in ship.to_hull)
        dice.purpose(f"damage to {second}", f"further damage to the Hull of {second}", target=True)
        dealt = collision.hit(dice, other.modifier(there, here), there in other.to_hull)
        worst = taken.worst, dealt.worst
        docked = lined_up and here in AIRLOCKS and there in AIRLOCKS and "lost" not in worst
        return Meeting("docked" if docked else "collided", here, worst[0], *taken, there, worst[1], *dealt)


def _party(
    who: str,
    ship: Vessel,
    other: Vessel,
    picked: Location | None,
    base: int,
    numbers: Numbers,
    working: Working,
) -> Party:
    way = damage.attitude(ship.facing, minus(ship.velocity, other.velocity))
    pool = numbers.location_dice[way]
    working.facts["attitude" if who == "The ship" else "other_attitude"] = way
    if picked is None:
        damage.note_location(working, who, way)
        damage.note_faces(numbers, working)
    gaps = [
        (other.arm[there] - ship.arm[here], other.dab[there] - ship.dab[here])
        for here in LOCATIONS
        for there in LOCATIONS
    ]
    worth = {
        (arm, dab): terms.look_up(numbers.relative_arm, arm) + terms.look_up(numbers.relative_dab, dab)
        for arm, dab in set(gaps)
    }
    modifiers = tuple([base + worth[gap] for gap in gaps])
    return Party(damage.locator(numbers, pool), picked, modifiers, damage.passed_to_hull(ship.damage))


def _span(ship: Party, other: Party) -> tuple[int, int]:
    """The least and most that a ship's modifier can be, over the locations that may yet be struck."""
    possible = [
        ship.modifier(here, there)
        for here in ([ship.picked] if ship.picked else LOCATIONS)
        for there in ([other.picked] if other.picked else LOCATIONS)
    ]
    return min(possible), max(possible)


def _signed(span: tuple[int, int], less: int = 0) -> str:
    return " to ".join(f"{end - less:+}" for end in sorted(set(span)))


def _bases(contact: Contact, working: Working) -> tuple[int, int]:
    """Each ship's modifier before ARM and DAB. An attack's own modifiers favour the attacker alone."""
    shared = working.facts["modifier"]
    if not contact.attack_modifiers:
        return shared, shared
    working.add_own("attack_modifier", contact.attack_modifiers)
    edge = working.facts["attack_modifier"]
    if contact.intent == "dock":
        working.note("The attack's {:+} comes off the boarder's damage", edge, mark="house")
        return shared - edge, shared
    working.note("The attack's {:+} goes on the rammed ship's damage", edge, mark="house")
    return shared, shared + edge


def judge(contact: Contact, numbers: Numbers, working: Working) -> Touch:
    ship, other, docking = contact.ship, contact.other, contact.intent == "dock"
    working.facts["speed"] = speed = length(minus(ship.velocity, other.velocity))
    terms.add_look_up(working, "modifier", "impact", "Impact at relative speed {}", speed)
    if docking:
        terms.add_pilot(working, "modifier", ship.pilot)
    terms.add_own(working, "modifier", numbers, contact.intent, contact.modifiers)
    own_base, other_base = _bases(contact, working)

    picks, (usual_own, usual_other) = working.read("picks", ship.pilot), AIMS[contact.intent]
    here = (contact.aim.own or usual_own) if picks.value != "neither" else None
    there = (contact.aim.other or usual_other) if picks.value == "both" else None
    if here:
        text = "A {} pilot strikes with the {}" + (" on the {}" if there else "")
        working.note(text, spoken(ship.pilot), here, there, picks)
    first = _party("The ship", ship, other, here, own_base, numbers, working)
    second = _party("The other", other, ship, there, other_base, numbers, working)
    taken, dealt = _span(first, second), _span(second, first)
    ladders = working.read("relative_arm"), working.read("relative_dab")
    for who, span, base in (("The ship", taken, own_base), ("The other", dealt, other_base)):
        added = _signed(span, less=base)
        working.note("{} adds {} for ARM and DAB", who, added, *ladders)

    alike = (ship.facing, ship.rolled) == (other.facing, other.rolled)
    if not docking:
        working.verdict(
            "rams at speed {}: deals damage at {}, takes it at {}", speed, _signed(dealt), _signed(taken)
        )
    elif alike:
        working.verdict("meets at relative speed {}: {chance} to dock", speed, success=("docked",))
    else:
        working.verdict("cannot dock: the ships must face and be rolled the same way", success=("docked",))
    return Touch(first, second, docking and alike, damage.collision(numbers, working), ROLES[contact.intent])


CONTACT = Rule(
    "intercept.contact",
    "Docking with another ship, or ramming it",
    Contact,
    judge,
    ("docked", "collided"),
    {"location": LOCATIONS, "other_location": LOCATIONS, "damage": LEVELS, "other_damage": LEVELS},
    stakes={
        f"{harm} to {whom}": (name, LEVELS[RANK[least] :])
        for name, whom in (("damage", "the ship"), ("other_damage", "the other"))
        for least, harm in (
            ("scratch", "any damage"),
            ("severe", "severe or worse"),
            ("lost", "fatal damage"),
        )
    },
)
