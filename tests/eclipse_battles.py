"""Small battles for tests. Figures act in the order in which they are listed."""

import adjudge

BOW = {"weapon": {"increment": 100}, "accuracy": 20}
HIDDEN = {"hidden": True, "hide_check": 32}
BUSH = [{"at": [100, 100], "radius": 25}]
SNIPER = BOW | {"abilities": ["patient-sniper"]}


def battle(red, blue, seed=1, real_dice=(), **setting):
    def side(name, figures, first):
        pieces = [
            {"name": key, "agility": first - 30 * place, **sheet}
            for place, (key, sheet) in enumerate(figures.items())
        ]
        return {"name": name, "pieces": pieces}

    sides = [side("Red", red, 900), side("Blue", blue, 0)]
    scenario = {"system": "eclipse", "size": [2000, 400], "sides": sides, **setting}
    fight = adjudge.Battle(scenario, seed=seed, real_dice=real_dice)
    while fight.pending:
        fight.roll()
    return fight


def duel(archer=None, mark=None, **setting):
    """An archer, and 50 ft to the east a mark that is hard to hurt."""
    red = {"Archer": {"at": [100, 100], **BOW, **(archer or {})}}
    return battle(red, {"Mark": {"at": [150, 100], "toughness": 60, **(mark or {})}}, **setting)


def orders(fight, *commands):
    for command in commands:
        fight.order(command)
    return fight


def offer(fight, command):
    return next(each for each in fight.view()["orders"] if each["command"] == command)


def facts(fight, command):
    return offer(fight, command)["ruling"]["facts"]


def labels(fight, command):
    return [step["label"] for step in offer(fight, command)["ruling"]["steps"]]


def pieces(fight, seat="referee"):
    return {piece["id"]: piece for piece in fight.view(seat)["pieces"]}


def told(fight, seat="referee"):
    return [event["text"] for event in fight.log(seat)]


def turn(fight):
    return fight.view()["acting"]["piece"]


def values(fight, key):
    return fight.recorded.saved["pieces"][key]


def rolled(fight):
    return [event["ruling"] for event in fight.log() if event["ruling"]][-1]


def asked(fight):
    roll = fight.pending
    return roll and (roll["side"], roll["purpose"], f"{roll['count']}d{roll['sides']}")
