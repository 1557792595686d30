"""Games that are put together at random from common mechanisms, each with an even scenario.

No bot has been tuned on a particular one, and the fuzzer starts from them.
"""

from random import Random

ROLLS = [
    ({"hits": "(me.dice)d6 cs>= 4", "harm": "(hits)d6 cs<(7 - target.armor)"}, "harm > 0"),
    ({"natural": "d20", "harm": "if(natural + me.dice >= 10 + target.armor, me.weapon, 0)"}, "harm > 0"),
    ({"harm": "d3"}, "d% <= 40 + 8 * me.dice - 3 * distance - 10 * target.terrain.cover"),
    ({"roll": "pool((me.dice)d6)", "harm": "1 + (roll cs== 6)"}, "highest(roll) >= 4 + target.terrain.cover"),
    ({"harm": "max(2d6 + me.dice - (2d6 + target.armor), 0)"}, "harm > 0"),
    ({"harm": "1 + target.enemies_within_1"}, "4dF + me.dice > target.armor"),
]


def _attack(chance, reach, **more):
    steps, holds = chance.choice(ROLLS)
    return {
        "target": "enemy",
        "when": f"distance <= {reach} and not me.stunned",
        "steps": dict(steps),
        "outcomes": {"hit": holds, "miss": True},
        "effects": {"hit": {"target.life": "target.life - harm"}},
        **more,
    }


def _loading(game, chance):
    shoot, steps = game["actions"]["shoot"], chance.randint(1, 2)
    shoot["when"] += " and me.unready == 0"
    shoot["effects"]["me.unready"] = steps
    game["actions"]["load"] = {"when": "me.unready > 0", "effects": {"me.unready": "me.unready - 1"}}


def _stunning(game, chance):
    game["triggers"]["shock"] = {
        "after": "wounded",
        "outcomes": {"reels": "d6 <= 2", "stands": True},
        "effects": {"reels": {"me.stunned": True}},
    }
    game["actions"]["recover"] = {"when": "me.stunned", "effects": {"me.stunned": False}}


def _poison(game, chance):
    game["actions"]["strike"]["effects"]["hit"] = {"target.poison": "min(target.poison + harm, 3)"}
    game["triggers"]["venom"] = {
        "after": "turn-start",
        "when": "me.poison > 0",
        "effects": {"me.life": "me.life - me.poison"},
    }


def _healing(game, chance):
    game["actions"]["mend"] = {
        "units": ["caster"],
        "target": "friend",
        "per_turn": 1,
        "when": "distance <= 2",
        "outcomes": {"mends": "d6 >= 4", "fails": True},
        "effects": {"mends": {"target.life": "target.life + 1"}},
    }


def _bursting(game, chance):
    game["actions"]["blast"] = _attack(chance, 5, units=["caster"], burst=1, per_turn=1)


def _aiming(game, chance):
    game["actions"]["focus"] = {"when": "me.dice < 5", "effects": {"me.dice": "me.dice + 1"}}


def _overwatch(game, chance):
    game["triggers"]["snap"] = {
        "after": "enemy-moved",
        "when": "distance <= me.range",
        "outcomes": {"hit": "d6 == 6", "miss": True},
        "effects": {"hit": {"target.life": "target.life - 1"}},
    }


def _scoring(game, chance):
    game["victory"] = {"points": chance.randint(4, 10)}
    scores = {"when": "me.terrain.flag", "effects": {"points": "points + 1"}}
    if chance.random() < 0.5:
        game["triggers"]["hold"] = {"after": "round-end", **scores}
    else:
        game["actions"]["claim"] = {"per_turn": 1, **scores}


def _burning(game, chance):
    game["triggers"]["burn"] = {
        "after": "turn-end",
        "when": "me.terrain == lava",
        "effects": {"me.life": "me.life - d2"},
    }


def _blunders(game, chance):
    game["actions"]["dance"] = {}
    game["actions"]["bleed"] = {"when": "me.life > 1", "outcomes": {"ow": "d6 == 1", "fine": True}}
    game["actions"]["bleed"]["effects"] = {"ow": {"me.life": "me.life - 1"}}


MECHANISMS = [
    _loading, _stunning, _poison, _healing, _bursting, _aiming, _overwatch, _scoring, _burning, _blunders
]  # fmt: skip


def made_up(seed):
    chance = Random(seed)
    grid, order = chance.choice(["squares", "hexes", "none"]), chance.choice(["sides", "alternate", None])
    life, scale = chance.randint(2, 8), 2 if grid == "none" else 1
    game = {
        "grid": grid,
        **({"turns": order} if order else {"initiative": "d10 + me.speed"}),
        "actions_per_turn": chance.randint(1, 3),
        "stats": {"life": life, "speed": scale * chance.randint(1, 4), "range": 0, "dice": 3, "armor": 2}
        | {"weapon": "1d4", "unready": 0, "poison": 0, "stunned": False},
        "gauge": "life",
        "terrain": {
            "scrub": {"cost": 2, "cover": 1},
            "rock": {"blocks": ["move", "sight"]},
            "flag": {"flag": True},
            "lava": {},
        },
        "units": {
            "brute": {"life": life + 2, "dice": 4},
            "shooter": {"range": scale * chance.randint(3, 8), "armor": 1},
            "caster": {"range": 3, "dice": 2},
        },
        "actions": {
            "go": {"move": "me.speed"},
            "strike": _attack(chance, 1),
            "shoot": _attack(chance, "me.range"),
        },
        "triggers": {},
    }
    for mechanism in sorted(chance.sample(MECHANISMS, chance.randint(1, 4)), key=MECHANISMS.index):
        mechanism(game, chance)
    width, height = scale * chance.randint(10, 20), scale * chance.randint(9, 14)
    middle, cast = width // 2, chance.choices(list(game["units"]), k=chance.randint(2, 5))
    terrain = [
        {"type": kind, "at": [chance.randint(3, width - 4), chance.randrange(height)], "radius": 1}
        for kind in ("scrub", "scrub", "lava")
    ]
    terrain.append({"type": "rock", "at": [middle, 1], "to": [middle, height // 2 - 1]})
    terrain.append({"type": "flag", "at": [middle, height - 3], "radius": 1})
    sides = [
        {"name": name, "pieces": [{"type": unit, "at": [x, 2 + row]} for row, unit in enumerate(cast)]}
        for name, x in (("Red", 1), ("Blue", width - 2))
    ]
    return {
        "system": "own.made-up",
        "define": game,
        "size": [width, height],
        "terrain": terrain,
        "sides": sides,
    }
