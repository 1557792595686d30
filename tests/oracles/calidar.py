"""Calidar's dice in icepool, with the figures worked out by hand from the rules."""

from icepool import Die, d


def attack(sides, needs, damage, halved=False):
    """`needs` is the natural roll that the modifiers leave, however far off the die."""
    critical, fumble = (95, 5) if sides == 100 else (20, 1)

    def outcome_of(face):
        if face >= critical:
            return "critical"
        return "fumble" if face <= fumble else "hit" if face >= needs else "miss"

    outcome = d(sides).map(outcome_of)
    harm = outcome.map({"critical": damage * 2, "hit": damage, "miss": 0, "fumble": 0})
    return {"outcome": outcome, "damage": (harm + 1) // 2 if halved else harm}


def flight(stamina):
    return {
        "outcome": (d(100) <= stamina).if_else("fresh", "winded") if stamina is not None else Die(["fresh"])
    }


def commander():
    skills = [(3, "poor"), (7, "mediocre"), (13, "average"), (17, "good"), (20, "excellent")]
    return {"outcome": (2 @ d(10)).map(lambda total: next(name for most, name in skills if total <= most))}


BENCH = {
    "calidar.attack": (
        {
            "rule": "calidar.attack",
            "attacker": {"crew": "trained", "mv": 5},
            "weapon": {"short": 3, "medium": 6, "long": 9, "damage": "3d6"},
            "target": {"ar": 20, "length": 120, "mv": 3},
            "distance": 5,
        },
        lambda: attack(100, 50 + 20 - (10 - 5 - 3 + 10), 3 @ d(6)),
    ),
    "calidar.flight": (
        {
            "rule": "calidar.flight",
            "flier": {"mv": 3, "powering": True},
            "wind": {"strength": 2, "from": "s"},
        },
        lambda: flight(70),
    ),
    "calidar.commander": ({"rule": "calidar.commander"}, commander),
}
