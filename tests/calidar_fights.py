"""Small Calidar battles, set up so that one rule can be tried."""

import pytest

from adjudge import Battle, DiceNeeded, Refused

FAR_OFF = {"type": "longship", "at": [29, 29], "weapons": []}
HULK = {"type": "galleon", "weapons": [], "at": [14, 10], "facing": "s"}


def rolled(act, faces=()):
    """Do something with real dice: these faces, then 1 for all that follow. So Red has the initiative."""
    faces = list(faces)
    while True:
        try:
            return act(faces)
        except DiceNeeded as need:
            faces += [1] * need.count


def fight(red, blue=FAR_OFF, *, wind=(2, "w"), more=(), **setting):
    """Red starts at [10, 10] on level 5, facing north, and acts first."""
    scenario = {
        "system": "calidar",
        "size": [30, 30],
        "steady": True,
        "wind": {"strength": wind[0], "from": wind[1]},
        "sides": [
            {"name": "Reds", "pieces": [{"name": "Red", "at": [10, 10]} | red]},
            {"name": "Blues", "pieces": [{"name": "Blue", "commander": "poor"} | blue, *more]},
        ],
        **setting,
    }
    return rolled(lambda faces: Battle(scenario, seed=1, dice=faces))


def order(battle, command, *faces):
    """Give an order, and return what the referee is told."""
    return texts(rolled(lambda dice: battle.order(command, seat="referee", dice=dice), faces))


def piece(battle, key="red"):
    return battle.recorded.engine.state.pieces[key]


def prompt(battle):
    return battle.view()["prompt"]


def refusal(battle, command):
    with pytest.raises(Refused) as refused:
        battle.order(command)
    return refused.value.refusals[0].reason


def next_round(battle, *faces):
    """End turns, making way where a piece must, until the next round. The faces are for the last order."""
    start, told = battle.view()["round"], []
    while battle.view()["round"] == start and not battle.outcome:
        command = "end" if "end" in battle.legal_orders() else "ahead 1"
        last = battle.recorded.engine.state.queue == ["blue"] and battle.view()["phase"] == "movement"
        told += order(battle, command, *(faces if last and command == "end" else ()))
    return told


def texts(log):
    return [line["text"] for line in log]


def offer(battle, command):
    return next(each for each in battle.view()["orders"] if each["command"] == command)


def steps(battle, command):
    """The mark of each step in an order's ruling, by its label."""
    return {step["label"]: step["provenance"] for step in offer(battle, command)["ruling"]["steps"]}
