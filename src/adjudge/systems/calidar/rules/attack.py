"""One shot, by any of the author's three methods."""

from collections.abc import Hashable
from dataclasses import fields
from math import inf
from operator import attrgetter
from typing import NamedTuple

from adjudge.kit import Dice, Pool, Rule, Working
from adjudge.systems.calidar.designs import Weapon
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules import modifiers
from adjudge.systems.calidar.rules.restating import restate
from adjudge.systems.calidar.rules.shot import Attacker, Shot, Target
from adjudge.systems.calidar.rules.sight import refuse_obstacles, sightline_of
from adjudge.systems.calidar.terms import Band, Kind, hexes, nearest

HITS = ("critical", "hit")
UNTRAINED = ("unfamiliar", "basic")  # crews that cannot shoot past long range
_figures = attrgetter("short", "medium", "long", "damage")
_gunner = attrgetter(*{each.name for each in fields(Attacker)} - {"mv", "level", "at", "facing"})
_mark = attrgetter(*{each.name for each in fields(Target)} - {"mv", "level", "at", "facing"})
_terms = attrgetter("weapon", "method", "host", "modifiers", "aim", "altitude")


class Strike(NamedTuple):
    outcome: str
    damage: int


class AttackRoll(NamedTuple):
    """The natural faces from which a shot no longer fumbles, hits, and is critical."""

    sides: int
    misses_from: int
    hits_from: int
    critical_from: int
    damage: Pool
    multiplier: int
    divisor: int

    def roll(self, dice: Dice) -> Strike:
        dice.purpose("to hit")
        face = dice.against(self.sides, self.misses_from, self.hits_from, self.critical_from)
        if face < self.hits_from:
            return Strike("fumble" if face < self.misses_from else "miss", 0)
        outcome, times = ("critical", self.multiplier) if face >= self.critical_from else ("hit", 1)
        dice.purpose("damage")
        return Strike(outcome, max(-(-dice.total(self.damage) * times // self.divisor), 0))


def band_of(weapon: Weapon, span: int) -> Band:
    return "short" if span <= weapon.short else "medium" if span <= weapon.medium else "long"


def span_at_height(distance: int, rise: int, numbers: Numbers) -> int:
    """The range that a shot counts as, by the optional chapter on altitude."""
    table = numbers.altitude
    if rise > 0:
        return distance + min(rise // table.up, table.most)
    return max(distance - min(-rise // table.down, table.most), min(distance, 1))


def span_of(distance: int, rise: int, vault: bool, altitude: bool, numbers: Numbers) -> int:
    """The range that a shot counts as."""
    if vault:
        return max(distance, abs(rise))
    return span_at_height(distance, rise, numbers) if altitude else distance


def farthest(weapon: Weapon, kind: Kind, vault: bool, numbers: Numbers) -> float:
    """In the Vault, what a ship hurls keeps on going."""
    if kind == "monster":
        return weapon.long
    return inf if vault else weapon.long * numbers.limits.extreme


def judge(shot: Shot, numbers: Numbers, working: Working) -> AttackRoll:
    weapon, sightline = shot.weapon, sightline_of(shot, numbers)
    working.facts.update(distance=sightline.distance, bearings=sightline.bearings)
    _describe(weapon, numbers, working)
    modifiers.add_attacker(shot, working)
    span = _add_range(shot, sightline.distance, numbers, working)
    refuse_obstacles(shot, sightline, numbers, working)
    modifiers.add_speeds(shot, sightline, working)
    modifiers.add_size(shot, numbers, working)
    modifiers.add_sky(shot, sightline, numbers, working)
    if shot.aim:
        working.step("modifier", working.read("aiming", shot.aim), "Aiming at the {}", shot.aim)
    working.add_own("modifier", shot.modifiers)

    if shot.method == 3:
        sides, table, needs = 100, "percentile", _percentile_needs(shot, working)
    else:
        sides, table, needs = 20, "d20", _d20_needs(shot, working)
    critical, fumble = working.read(table, "critical"), working.read(table, "fumble")
    is_read = table == "percentile" and shot.attacker.kind == "skyship"
    working.note("A natural {}+ is critical", critical, mark="reading" * is_read)
    working.note("A natural {} or less fumbles", fumble)
    if span > weapon.long and not weapon.aiming_device:
        working.note("Past long range only a critical hits", mark="published")
        needs = critical.value
    needs = min(max(needs, fumble.value + 1), critical.value)
    die = "" if sides == 100 else " on a d20"
    working.verdict("needs {} or more{}: {chance} to hit", needs, die, success=HITS)

    multiplier, divisor = working.read("damage", "critical"), 1
    working.note("A critical does {} times the damage", multiplier)
    if weapon.halved_at_range and span > weapon.short and not shot.sky.vault:
        halved = working.read("damage", "halved")
        working.note("Damage is halved beyond short range", halved)
        divisor = halved.value
    if shot.aim:
        aimed = working.read("hurts", "aimed")
        working.note("An aimed hit strikes that part, and its damage is divided by {}", aimed)
        divisor *= aimed.value
    return AttackRoll(
        sides, fumble.value + 1, needs, critical.value, weapon.damage, multiplier.value, divisor
    )


def likeness(shot: Shot, numbers: Numbers) -> Hashable:
    """What shots on a map have in common if they roll alike, or are refused alike."""
    attacker, target, sky = shot.attacker, shot.target, shot.sky
    distance, bearings, sun_in_arc, bears, blocked = sightline_of(shot, numbers)
    speeds = modifiers.speed_modifier(bearings, abs(attacker.mv), abs(target.mv))
    lie = distance, target.level - attacker.level, speeds, sun_in_arc, bears, blocked
    return *lie, *_gunner(attacker), *_mark(target), sky.clouds, sky.night, sky.vault, *_terms(shot)


def _describe(weapon: Weapon, numbers: Numbers, working: Working) -> None:
    name = weapon.type or ""
    listed = name in numbers.weapons and _figures(numbers.weapons[name]) == _figures(weapon)
    cited = working.read("weapons", name) if listed else working.fact("weapon")
    working.note(
        "Weapon: ranges {0.value.short}/{0.value.medium}/{0.value.long}, damage {0.value.damage}", cited
    )


def _add_range(shot: Shot, distance: int, numbers: Numbers, working: Working) -> int:
    """Settle the range band, and return the span that it follows from."""
    weapon, rise = shot.weapon, shot.target.level - shot.attacker.level
    span = span_of(distance, rise, shot.sky.vault, shot.altitude, numbers)
    if span != distance and shot.sky.vault:
        working.note("In the Vault, {} levels apart set the range", span, mark="house")
    elif span != distance:
        working.note("With the height, {} counts as {}", hexes(distance), span, working.read("altitude"))
    band = band_of(weapon, span)
    if span <= weapon.long:
        working.facts["range"] = band
        working.step("modifier", working.read("range", band), "Range {} is {}", span, band)
        return span
    working.facts["range"] = "extreme"
    working.step("modifier", working.read("range", band), "Range {} is extreme", span, mark="reading")
    if span > (most := farthest(weapon, shot.attacker.kind, shot.sky.vault, numbers)):
        working.refuse("range", "The range is {}, and the weapon reaches {} at most.", span, most)
    elif modifiers.crew_of(shot.attacker, weapon) in UNTRAINED:
        working.refuse("crew", "Past its long range of {}, the weapon needs a trained crew.", weapon.long)
    return span


def _percentile_needs(shot: Shot, working: Working) -> int:
    working.step("hit_score", working.read("percentile", "base"), "Base score")
    if shot.attacker.kind == "monster":
        sr = working.fact("attacker.sr")
        working.step("hit_score", sr.times(-1), "The monster's undamaged SR", mark="reading")
    working.step("hit_score", working.fact("target.ar"), "Target's AR")
    return int(working.facts["hit_score"] - working.facts["modifier"])


def _d20_needs(shot: Shot, working: Working) -> int:
    ar, modifier, bonus = shot.target.ar, working.facts["modifier"], 0
    if shot.method == 1:
        working.step("effective_ar", working.fact("target.ar"), "Target's AR")
        working.step("effective_ar", -modifier, "Less the modifier", mark="published")
        ar = working.facts["effective_ar"]
    else:
        points = working.read("d20", "points")
        pips, rounded = nearest(modifier, points.value), "reading" if modifier % points.value else ""
        working.step("d20_bonus", pips, "Modifier {:+}, at {} points a pip", modifier, points, mark=rounded)
        bonus = working.facts["d20_bonus"]

    worst, best = working.read("hosts", shot.host, "worst"), working.read("hosts", shot.host, "best")
    better, steps = 1 if best.value >= worst.value else -1, abs(best.value - worst.value)
    working.step("armor_class", worst, "No armor in a {} game", shot.host)
    armor = worst.gives(better * nearest(ar * steps, 100))
    working.step("armor_class", armor, "AR {0} is {0}% of the way to AC {1}", ar, best)
    armor_class = working.facts["armor_class"]
    if shot.host == "thac0":
        thac0 = working.fact("attacker.thac0")
        working.note("Attacker's THAC0 is {}", thac0)
        return int(thac0.value - armor_class - bonus)
    attack_bonus = working.fact("attacker.attack_bonus")
    # A bonus of 0 is our default, which nobody need have given.
    working.note("Attack bonus {:+}", attack_bonus or 0)
    return int(armor_class - attack_bonus.value - bonus)


ATTACK = Rule(
    "calidar.attack",
    "One shot by a skyship or a monster",
    Shot,
    judge,
    ("critical", "hit", "miss", "fumble"),
    {"damage": ()},
    totals=("effective_ar", "d20_bonus", "armor_class"),
    restate=restate,
)
