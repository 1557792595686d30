"""Intercept's rules as icepool models, with the shipped numbers written in. They share no code with ours."""

from functools import cache
from math import atan2, degrees

import icepool
from icepool import Die, d6

COMPASS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
LOCATIONS = ["thrust", "power", "surface", "hull", "core", "crew"]
LEVELS = ["none", "scratch", "light", "severe", "critical", "destroyed", "lost"]
DESTROYED, LOST = 5, 6
PILOT = {"very-good": -4, "good": -2, "fair": 0, "miss": 2, "bad": 4, "very-bad": 6}
STREAMLINING = {"airframe": -6, "streamlined": -4, "normal": -2, "open-frame": 0}
AIR = {"thin": 1, "standard": 2, "dense": 3}


def length(x, y):
    short, long = sorted([abs(x), abs(y)])
    return int(long - short + 1.5 * short)


def heading(x, y):
    return round(degrees(atan2(x, -y)) / 45) % 8 if x or y else None


def impact(speed):
    return 3 * (speed - 1) if speed else -6


def location_die(facing, x, y):
    way = heading(x, y)
    off = None if way is None else (COMPASS.index(facing) - way) % 8
    return d6.highest(2) if off == 0 else d6.lowest(2) if off == 4 else d6


def on_hull(ship, face):
    return face == 4 or ship.get("damage", {}).get(LOCATIONS[face - 1]) == "destroyed"


def level(total, shift):
    if total < 1:
        return 0
    rolled = min((total + 2) // 3, LOST)
    return rolled if rolled == LOST and shift >= 0 else min(max(rolled + shift, 0), DESTROYED)


def harm(totals, hull, shift=0, again=True):
    """The worst level rolled, as an index into LEVELS."""
    levels = totals.map(lambda total: level(total, shift))
    against_hull = levels.map({DESTROYED: LOST})
    if not (hull or again):
        return levels  # a beam passes on a critical, which is never the worst
    return against_hull if hull else levels.map({DESTROYED: against_hull.clip(DESTROYED, None)})


def collision(modifier, hull):
    return harm(d6 + modifier, hull) if modifier >= 1 else Die([0])


def level_names(die):
    return die.map(lambda index: LEVELS[index])


def drift(situation):
    (x, y), moving = situation["ship"]["at"], any(situation["ship"]["velocity"])
    on_planet = any(
        max(abs(x - planet["at"][0]), abs(y - planet["at"][1])) <= (planet["size"] == "large")
        for planet in situation["planets"]
    )
    return {"outcome": Die([("crash" if moving else "landed") if on_planet else "drifts"])}


def crash(situation):
    ship, planet = situation["ship"], situation["planet"]
    velocity, facing, pilot = ship["velocity"], ship["facing"], PILOT[ship.get("pilot", "fair")]
    speed, burn = length(*velocity), Die([0])
    if speed and planet.get("atmosphere") in AIR:
        along = COMPASS[heading(*velocity)]
        shape = STREAMLINING[ship.get("streamlining", "normal")] + 2 * (facing != along)
        burn = collision(speed + shape + pilot, True)
        speed, facing = max(speed - ship.get("brake", AIR[planet["atmosphere"]]), 0), along
    modifier = impact(speed) + pilot + 6 * (ship.get("upside_down", False) and planet["size"] == "large")
    if not speed or modifier < 1:
        return {"outcome": level_names(burn), "location": Die(["none"])}
    faces = location_die(facing, *velocity)
    landing = faces.map(lambda face: on_hull(ship, face)).map(lambda hull: collision(modifier, hull))
    return {
        "outcome": level_names(icepool.highest(burn, landing)),
        "location": (burn == LOST).if_else("none", faces.map(lambda face: LOCATIONS[face - 1])),
    }


def at_location(ship, figure, face):
    value = ship.get(figure, 0)
    return value[LOCATIONS[face - 1]] if isinstance(value, dict) else value


def contact(situation):
    ship, other, docking = situation["ship"], situation["other"], situation["intent"] == "dock"
    x, y = (own - its for own, its in zip(ship["velocity"], other["velocity"], strict=True))
    pilot = ship.get("pilot", "fair")
    aim = {"own": "crew", "other": "crew"} if docking else {"own": "hull", "other": "thrust"}
    aim = {who: Die([LOCATIONS.index(name) + 1]) for who, name in (aim | situation.get("aim", {})).items()}
    here = aim["own"] if pilot in ("very-good", "good") else location_die(ship["facing"], x, y)
    there = aim["other"] if pilot == "very-good" else location_die(other["facing"], -x, -y)
    base, rolls = impact(length(x, y)) + PILOT[pilot] * docking, cache(collision)

    edge = sum(each["value"] for each in situation.get("attack_modifiers", ()))

    def hurt(one, face, two, its):
        extra = -edge * docking if one is ship else edge * (not docking)
        arm = at_location(two, "arm", its) - at_location(one, "arm", face)
        dab = at_location(two, "dab", its) - at_location(one, "dab", face)
        return rolls(base + extra + 2 * ((arm > 0) - (arm < 0)) + dab, on_hull(one, face))

    alike = ship["facing"] == other["facing"] and ship.get("rolled", False) == other.get("rolled", False)

    def docks(a, b):
        if not (docking and alike and a >= 5 and b >= 5):
            return False
        return (hurt(ship, a, other, b) < LOST) & (hurt(other, b, ship, a) < LOST)

    return {
        "outcome": icepool.map(docks, here, there).if_else("docked", "collided"),
        "location": here.map(lambda face: LOCATIONS[face - 1]),
        "other_location": there.map(lambda face: LOCATIONS[face - 1]),
        "damage": level_names(icepool.map(lambda a, b: hurt(ship, a, other, b), here, there)),
        "other_damage": level_names(icepool.map(lambda a, b: hurt(other, b, ship, a), here, there)),
    }


def grade(margin):
    return ["very-bad", "bad", "miss", "fair", "good", "very-good"][min(max(margin // 3 + 3, 0), 5)]


def pilot(situation):
    docking = situation.get("docking", {})
    bonus = 2 * docking.get("both_drifted", False) + 4 * docking.get("vectors_match", False)
    return {"outcome": (2 @ d6 + situation.get("skill", 0) + bonus - situation["size"]).map(grade)}


def beam(situation):
    weapon, target, attacker = situation["beam"], situation["target"], situation.get("attacker", {})
    distance = situation["distance"]
    bonus = (distance < 2) - max(distance - 3, 0) + min(max((target["size"] - 7) // 2, -1), 2)
    bonus += attacker.get("skill", 0) + 2 * (attacker.get("drifting", False) + target.get("drifting", False))
    grades = (2 @ d6 + bonus - 8).map(grade)
    dice = {"very-good": d6.highest(2), "good": d6, "fair": d6.lowest(2)}

    def burn(result, face):
        if result not in dice:
            return 0
        shift = (face in (1, 3)) - (weapon["pen"] < at_location(target, "arm", face) + 4)
        totals = dice[result] + weapon["dam"] - at_location(target, "dab", face)
        return harm(totals, on_hull(target, face), shift, again=False)

    hits = grades.is_in(dice)
    return {
        "outcome": hits.if_else("hit", "miss"),
        "location": hits.if_else(Die(LOCATIONS), "none"),
        "damage": level_names(icepool.map(burn, grades, d6)),
    }


def hazard(situation):
    modifier = situation["modifier"]
    if modifier < 1:
        return {"outcome": Die(["none"]), "location": Die(["none"])}
    levels = d6.map(lambda face: collision(modifier, on_hull(situation, face)))
    return {"outcome": level_names(levels), "location": Die(LOCATIONS)}


def evade(situation):
    saved = 2 @ d6 + situation.get("skill", 0) >= situation["size"]
    return {"outcome": saved.if_else("saved" if situation.get("under_way", True) else "failed", "failed")}


MODELS = {
    f"intercept.{model.__name__}": model for model in (drift, crash, contact, pilot, beam, hazard, evade)
}
_DAB = {"hull": 6, "crew": 3, "core": 3, "power": 3, "surface": 1, "thrust": 1}
_SITUATIONS = [
    {
        "rule": "intercept.drift",
        "ship": {"at": [10, 7], "velocity": [2, 0]},
        "planets": [{"at": [10, 10], "size": "large"}],
    },
    {
        "rule": "intercept.crash",
        "ship": {
            "velocity": [0, -5],
            "facing": "n",
            "streamlining": "streamlined",
            "wing_drag": 3,
            "brake": 3,
        },
        "planet": {"size": "large", "atmosphere": "standard"},
    },
    {
        "rule": "intercept.contact",
        "intent": "ram",
        "ship": {"velocity": [3, 0], "facing": "e", "pilot": "good", "arm": 20, "dab": _DAB},
        "other": {"velocity": [0, 0], "facing": "n", "arm": 18, "dab": 4},
    },
    {"rule": "intercept.pilot", "size": 7, "skill": 1},
    {
        "rule": "intercept.beam",
        "beam": {"pen": 23, "dam": 11, "range": 6},
        "distance": 4,
        "target": {"size": 7, "arm": 18, "dab": _DAB},
    },
]
BENCH = {each["rule"]: (each, lambda each=each: MODELS[each["rule"]](each)) for each in _SITUATIONS}
