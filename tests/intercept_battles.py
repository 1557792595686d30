"""Small Intercept battles, with given dice."""

import pytest

from adjudge import Battle, Refused

FAIR, GOOD, VERY_GOOD, MISS = [3, 4], [5, 5], [6, 6], [2, 2]  # for Size 6 and no skill
WORLD = {"name": "Terra", "at": [10, 10], "size": "large", "atmosphere": "standard"}
MOON = {"name": "Luna", "at": [10, 10], "size": "small"}


def ship(name, at, **figures):
    return {"name": name, "at": at, "size": 6, "thrust": 2, "facing": "e", **figures}


def scenario(*sides, planets=(), wins=(), rounds=20):
    listed = [{"name": name, "pieces": each, "wins": []} for name, each in zip("AB", sides, strict=False)]
    listed[0]["wins"] = list(wins)
    return {
        "system": "intercept",
        "size": [30, 20],
        "rounds": rounds,
        "planets": list(planets),
        "sides": listed,
    }


def start(*sides, dice=FAIR, **setting):
    return Battle(scenario(*sides, **setting), seed=1, dice=dice)


def piece(battle, key="ark"):
    return battle.recorded.engine.state.pieces[key]


def refusal(battle, command):
    with pytest.raises(Refused) as refused:
        battle.order(command)
    return refused.value.refusals[0].reason


def offer(battle, command):
    return next(each for each in battle.view()["orders"] if each["command"] == command)


def told(log):
    return [line["text"] for line in log]
