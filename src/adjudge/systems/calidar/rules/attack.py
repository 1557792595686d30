"""One shot, by any of the author's three methods, or by the host game's own rules."""

from collections.abc import Hashable
from dataclasses import fields
from math import inf
from operator import attrgetter

from adjudge.kit import Pool, Rule, Working
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules import defense, modifiers, save, scores
from adjudge.systems.calidar.rules.host import Ranges, Scale, note_crossing, ranges_of, rate, scale_of
from adjudge.systems.calidar.rules.restating import restate
from adjudge.systems.calidar.rules.shot import Attacker, Shot, Target
from adjudge.systems.calidar.rules.sight import Sightline, class_for, refuse_obstacles, sightline_of
from adjudge.systems.calidar.rules.strikes import (
    HITS,
    AnyRoll,
    AnyStrike,
    AttackRoll,
    CrossingRoll,
    PoisonedRoll,
    SavingRoll,
)
from adjudge.systems.calidar.terms import Band, Kind, Method, hexes, nearest
from adjudge.systems.calidar.weapons import Weapon

UNTRAINED = ("unfamiliar", "basic")  # crews that cannot shoot past long range
_PLACE = {"mv", "level", "at", "facing"}
_figures = attrgetter("short", "medium", "long", "damage")
_gunner = attrgetter(*{each.name for each in fields(Attacker)} - _PLACE)
_mark = attrgetter(*{each.name for each in fields(Target)} - _PLACE - {"saves"})
_terms = attrgetter("weapon", "method", "host", "modifiers", "aim", "altitude", "advantage", "disadvantage")


def band_of(ranges: Ranges, span: int) -> Band:
    return "short" if span <= ranges.short else "medium" if span <= ranges.medium else "long"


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
    long = ranges_of(weapon, numbers).long
    if kind != "skyship":
        return long
    return inf if vault else long * numbers.limits.extreme


def judge(shot: Shot, numbers: Numbers, working: Working) -> AnyRoll:
    weapon, sightline = shot.weapon, sightline_of(shot, numbers)
    working.facts.update(distance=sightline.distance, bearings=sightline.bearings)
    _describe(weapon, numbers, working)
    dealt = scale_of(weapon, bool(shot.attacker.hp))
    roll: AttackRoll | SavingRoll | PoisonedRoll
    if weapon.needs_no_hit:
        roll = _judge_save(shot, sightline, numbers, working)
    else:
        roll = _judge_hit(shot, sightline, dealt == "hp", numbers, working)
        if weapon.extra:
            roll = PoisonedRoll(roll, _judge_extra(shot, weapon.extra, numbers, working))
    # A target that was given only by its armor class is a creature all the same.
    in_hp = shot.target.hp or (shot.target.ar is None and shot.target.kind != "skyship")
    taken: Scale = "hp" if in_hp else "SR"
    note_crossing(dealt, taken, shot.host, working)
    return roll if dealt == taken else CrossingRoll(roll, *rate(dealt, taken, shot.host, numbers))


def _judge_hit(
    shot: Shot, sightline: Sightline, is_hosts: bool, numbers: Numbers, working: Working
) -> AttackRoll:
    """`is_hosts` says that the weapon is one of the host game's, and no siege engine."""
    weapon, target, ranges = shot.weapon, shot.target, ranges_of(shot.weapon, numbers)
    is_small = target.kind != "skyship" and target.ac is not None and class_for(target, numbers) in "AB"
    modifiers.add_attacker(shot, working)
    span = _add_range(shot, sightline.distance, numbers, working)
    refuse_obstacles(shot, sightline, numbers, working)
    if not (is_hosts and is_small):
        modifiers.add_speeds(shot, sightline, working)
    modifiers.add_size(shot, numbers, working)
    modifiers.add_sky(shot, sightline, numbers, working)
    if shot.aim:
        working.step("modifier", working.read("aiming", shot.aim), "Aiming at the {}", shot.aim)
    working.add_own("modifier", shot.modifiers)

    method: Method = shot.method
    if method == 3 and (shot.attacker.hero or shot.attacker.kind == "hero" or (is_hosts and is_small)):
        working.note("Heroes and small creatures are fought with the host game's d20", mark="published")
        method = 2
    if method == 3:
        sides, table, needs = 100, "percentile", scores.percentile_needs(shot, numbers, working)
    else:
        sides, table, needs = 20, "d20", scores.d20_needs(shot, method, working)
    critical, fumble = working.read(table, "critical"), working.read(table, "fumble")
    is_read = table == "percentile" and shot.attacker.kind == "skyship"
    has_criticals = not is_hosts or numbers.hosts[shot.host].critical_dice > 1
    always = "is critical" if has_criticals else "always hits"
    working.note("A natural {}+ {}", critical, always, mark="reading" * is_read)
    fumbles_to = fumble.value
    if is_hosts:
        own = working.read("hosts", shot.host, "fumble")
        fumbles_to = own.value * sides // 20
        text = "A natural {} or less misses" + (f", and {fumbles_to} or less fumbles" if fumbles_to else "")
        working.note(text, fumble, own)
    else:
        working.note("A natural {} or less fumbles", fumble)
    if span > ranges.long and not weapon.aiming_device:
        working.note("Past long range only a critical hits", mark="published")
        needs = critical.value
    needs = min(max(needs, fumble.value + 1, fumbles_to + 1), critical.value)
    edge = _edge(shot, weapon.in_feet and span > ranges.medium, working)
    die = ("" if sides == 100 else " on a d20") + ("", ", with advantage", ", with disadvantage")[edge]
    working.verdict("needs {} or more{}: {chance} to hit", needs, die, success=HITS)

    multiplier, critical_damage = _criticals(shot, is_hosts, working)
    critical_from = critical.value if has_criticals else sides + 1
    divisor = _divisor(shot, span > ranges.short, working)
    return AttackRoll(
        sides, fumbles_to + 1, needs, critical_from, weapon.damage, multiplier, divisor, critical_damage, edge
    )


def _edge(shot: Shot, is_far: bool, working: Working) -> int:
    """Give 1 for advantage and -1 for disadvantage. Any of each cancels the other."""
    if is_far:
        working.note("Past its normal range, it is at a disadvantage", mark="house")
    worse = shot.disadvantage or is_far
    if shot.advantage and worse:
        working.note("Advantage and disadvantage cancel", mark="house")
    elif shot.advantage or worse:
        working.note("The {} of two dice counts", "worse" if worse else "better", mark="house")
    return shot.advantage - worse


def _criticals(shot: Shot, is_hosts: bool, working: Working) -> tuple[int, Pool | None]:
    """Give what a critical multiplies the damage by, and any other dice that it rolls."""
    if not is_hosts:
        multiplier = working.read("damage", "critical")
        working.note("A critical does {} times the damage", multiplier)
        return multiplier.value, None
    times, damage = working.read("hosts", shot.host, "critical_dice"), shot.weapon.damage
    if times.value > 1:
        working.note("A critical rolls the dice {} times, and adds the bonus once", times)
    return 1, damage.with_dice_times(times.value)


def _divisor(shot: Shot, past_short: bool, working: Working) -> int:
    divisor = 1
    if shot.weapon.halved_at_range and past_short and not shot.sky.vault:
        halved = working.read("damage", "halved")
        working.note("Damage is halved beyond short range", halved)
        divisor = halved.value
    if shot.aim:
        aimed = working.read("hurts", "aimed")
        working.note("An aimed hit strikes that part, and its damage is divided by {}", aimed)
        divisor *= aimed.value
    return divisor


def _judge_save(shot: Shot, sightline: Sightline, numbers: Numbers, working: Working) -> SavingRoll:
    """A breath or a spell needs no roll to hit, so the referee's modifiers make its save harder."""
    _add_range(shot, sightline.distance, numbers, working)
    refuse_obstacles(shot, sightline, numbers, working)
    roll = _targets_save(shot, numbers, working)
    for each in shot.modifiers:
        working.step("harder", nearest(each.value * roll.sides, 100), "{}", each.label, mark="yours")
    roll = roll._replace(needs=roll.needs + working.facts.get("harder", 0))
    half = shot.weapon.saved != "none"
    working.note("A failed save is a hit. A save takes {}", "half" if half else "no damage", mark="house")
    text = "its target saves on {} or more on a d{}: {chance} to hit in full"
    working.verdict(text, max(roll.needs, 1), roll.sides, success=HITS)
    return SavingRoll(shot.weapon.damage, roll, half)


def _judge_extra(shot: Shot, extra: Pool, numbers: Numbers, working: Working) -> SavingRoll:
    roll, half = _targets_save(shot, numbers, working), shot.weapon.saved != "none"
    text = "A hit does {} more, or {} with a save of {} or more on a d{}"
    working.note(
        text, working.fact("weapon.extra"), "half" if half else "none", max(roll.needs, 1), roll.sides
    )
    return SavingRoll(extra, roll, half)


def _targets_save(shot: Shot, numbers: Numbers, working: Working) -> defense.DefenseRoll:
    """A creature has its own save, and anything else a defense check."""
    target = shot.target
    if target.kind != "skyship" and (target.hp or target.saves or target.ar is None):
        needs = save.needed(working.fact("weapon.save"), working.fact("target.saves"), shot.host, working)
        return defense.DefenseRoll(20, needs)
    defense.add_rating(scores.target_ar(shot, numbers, working), working)
    return defense.roll_for_rating(shot.method, working)


def likeness(shot: Shot, numbers: Numbers) -> Hashable:
    """What shots on a map have in common if they roll alike, or are refused alike."""
    attacker, target, sky = shot.attacker, shot.target, shot.sky
    distance, bearings, sun_in_arc, bears, blocked = sightline_of(shot, numbers)
    speeds = modifiers.speed_modifier(bearings, abs(attacker.mv), abs(target.mv))
    lie = distance, target.level - attacker.level, speeds, sun_in_arc, bears, blocked
    saves = tuple(target.saves.items()) if target.saves and shot.weapon.save else ()
    return *lie, saves, *_gunner(attacker), *_mark(target), sky.clouds, sky.night, sky.vault, *_terms(shot)


def _describe(weapon: Weapon, numbers: Numbers, working: Working) -> None:
    if weapon.in_feet:
        reach, feet = hexes(ranges_of(weapon, numbers).long), working.read("creatures", "hex_feet")
        text = "Weapon: damage {0.value.damage}. At {1} ft to a hex, it reaches {2}"
        working.note(text, working.fact("weapon"), feet, reach)
        return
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
    ranges = ranges_of(weapon, numbers)
    band = band_of(ranges, span)
    working.facts["range"] = band if span <= ranges.long else "extreme"
    if weapon.in_feet and not weapon.needs_no_hit:
        working.step("modifier", 0, "A creature's weapon takes no modifier for range", mark="house")
    elif not weapon.needs_no_hit:
        named, mark = working.facts["range"], "reading" * (span > ranges.long)
        working.step("modifier", working.read("range", band), "Range {} is {}", span, named, mark=mark)
    if span <= ranges.long:
        return span
    if span > (most := farthest(weapon, shot.attacker.kind, shot.sky.vault, numbers)):
        working.refuse("range", "The range is {}, and the weapon reaches {} at most.", span, most)
    elif modifiers.crew_of(shot.attacker, weapon) in UNTRAINED:
        working.refuse("crew", "Past its long range of {}, the weapon needs a trained crew.", ranges.long)
    return span


ATTACK: Rule[Shot, Numbers, AnyStrike] = Rule(
    "calidar.attack",
    "One shot by a skyship, a monster or a hero",
    Shot,
    judge,
    ("critical", "hit", "miss", "fumble"),
    {"damage": ()},
    totals=("effective_ar", "d20_bonus", "armor_class"),
    restate=restate,
)
