"""Small games of one's own, for tests."""

from functools import cache
from pathlib import Path

from yaml_files import read_yaml

from adjudge import Battle

HIT = {
    "target": "enemy",
    "outcomes": {"hit": "d6 >= 4", "miss": True},
    "effects": {"hit": {"target.hp": "target.hp - 1"}},
}
SLAY = {"target": "enemy", "effects": {"target.hp": 0}}


def game(red=((0, 0),), blue=((3, 0),), scenario=(), **define):
    """Red moves first. Its pieces are r1, r2 and so on, and each is a place or else an entry."""
    sides = [
        {
            "name": name,
            "pieces": [
                {"name": f"{name[0]}{number}", **(each if isinstance(each, dict) else {"at": each})}
                for number, each in enumerate(pieces, 1)
            ],
        }
        for name, pieces in (("Red", red), ("Blue", blue))
    ]
    usual = {"stats": {"hp": 3}, "gauge": "hp", "actions": {"go": {"move": 3}, "hit": HIT}}
    usual |= {} if "initiative" in define else {"turns": "sides"}
    return {
        "system": "own.test",
        "define": usual | define,
        "size": [10, 10],
        "sides": sides,
        **dict(scenario),
    }


def battle(*pieces, **more):
    return Battle(game(*pieces, **more), seed=1)


def pieces(battle):
    return {piece["id"]: piece for piece in battle.view()["pieces"]}


def gauges(battle):
    return {key: piece["gauges"][0]["value"] for key, piece in pieces(battle).items()}


def offer(battle, command):
    return next(each for each in battle.view()["orders"] if each["command"] == command)


@cache
def mechanisms():
    """Small games that each turn on one mechanism, by name, with two sides that mirror each other."""
    written = read_yaml((Path(__file__).parent / "systems" / "own" / "mechanisms.yaml").read_text("utf-8"))
    return {name: _mirrored(**each) for name, each in written.items()}


def _mirrored(pieces, wins=(), size=(16, 10), **scenario):
    def side(name, place):
        goals = [goal | {"reach": place(goal["reach"])} if "reach" in goal else goal for goal in wins]
        return {"name": name, "pieces": [each | {"at": place(each["at"])} for each in pieces], "wins": goals}

    sides = [side("Red", list), side("Blue", lambda at: [size[0] - 1 - at[0], at[1]])]
    return {"system": "own.trial", "size": list(size), "rounds": 20, "sides": sides} | scenario
