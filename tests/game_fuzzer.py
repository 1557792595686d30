"""Random and damaged games, in a process of their own with a cap on memory and on each one's CPU time.

`python tests/game_fuzzer.py COUNT [SEED]` fails on any error but `BadInput` and a fault's refusal, and on a
refused order that changes the battle.
"""

import json
import resource
import signal
import sys
from random import Random
from time import process_time

from language_fuzzer import Maker
from made_up_games import made_up

from adjudge import BadInput, Battle, Refused
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.views.printouts import printout_of

MEMORY, SECONDS, ORDERS = 600 * 2**20, 30, 40
NAMES = """
    me.life me.full_life me.dice me.weapon me.stunned me.moved me.actions_left me.terrain.cover me.unit
    round points target.life target.poison target.terrain.cost target.friends_within_2
    me.enemies distance modifier harm
""".split()  # noqa: SIM905
NUMBERS = [0, 0, 1, 1, 2, 3, 6, 20, 31, 999, 10**6, -1, -(10**6)]
ODD = [None, True, "", "x", "{0}", "a.b", "2d6", 0.5, [], {}, [[]], {"a": None}, {1: 2}, "\ud800", *NUMBERS]
KEYS = [
    "class",
    "self",
    "id",
    "check",
    "__class__",
    "a b",
    "ﬁ",
    "end",
    "count",
    "mro",
    "d6",
    "ß",
    "{x}",
    "None",
]
EVENTS = [
    "wounded",
    "friend-out",
    "enemy-out",
    "enemy-moved",
    "turn-start",
    "turn-end",
    "round-start",
    "round-end",
]
CHANGED = ["me.life", "target.life", "me.speed", "me.dice", "me.stunned", "me.actions_left", "points"]


def expression(chance, depth=2):
    if not depth or chance.random() < 0.3:
        return str(chance.choice(chance.choice([NAMES, NAMES[:8], NUMBERS])))
    form = chance.choice(
        [
            "{} + {}",
            "{} - {}",
            "{} * {}",
            "{} / {}",
            "{} % {}",
            "{} > {}",
            "max({}, {})",
            "({})d({})",
            "d6 + {}",
        ]
    )
    return form.format(f"({expression(chance, depth - 1)})", f"({expression(chance, depth - 1)})")


def holders(data):
    if isinstance(data, dict | list) and data:
        yield data
        for each in data.values() if isinstance(data, dict) else data:
            yield from holders(each)


def damaged(data, chance):
    game, how = data["define"], chance.random()
    holder = chance.choice(list(holders(game if chance.random() < 0.8 else data)))
    key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    rule = {"effects": {chance.choice(CHANGED): expression(chance) for _ in range(chance.randint(1, 2))}}
    if how < 0.2:
        holder[key] = chance.choice(ODD)
    elif how < 0.35:
        holder[key] = expression(chance)
    elif how < 0.4:
        holder[key] = Maker(chance.random()).text()
    elif how < 0.5:
        part = game[chance.choice(["stats", "actions", "units", "terrain"])]
        part[chance.choice(KEYS)] = json.loads(json.dumps(chance.choice(list(part.values()))))
    elif how < 0.7:
        game["triggers"]["odd"] = rule | {"after": chance.choice(EVENTS)}
    elif how < 0.9:
        extra = [
            {"target": "enemy"},
            {"target": "friend", "burst": 2},
            {"burst": 9},
            {"move": expression(chance)},
        ]
        game["actions"]["odd"] = rule | chance.choice(extra) | {"cost": chance.randint(0, 1)}
    else:
        game.pop("turns", None)
        game[chance.choice(["initiative", "actions_per_turn"])] = expression(chance)
    return data


def play(data, chance):
    try:
        battle = Battle(data, seed=1)
    except Refused as refused:
        assert refused.refusals[0].reason == "fault"
        return
    for number in range(ORDERS):
        before = battle.summary()
        try:
            if not battle.outcome:
                battle.bot(chance.choice(["captain", "random", "rush"]))
        except Refused as refused:
            assert refused.refusals[0].reason == "fault", refused
            assert battle.summary() == before
        if number % 13 == 0:
            json.dumps([battle.view(), battle.log()])
    setup = battle.recorded.setup
    json.dumps([setup.game.matchups(), printout_of(setup.system, battle.recorded.engine, "referee")])


def main(count, seed=0):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    played, slowest = 0, (0, 0)
    for number in range(seed, seed + count):
        chance = Random(number)
        data = damaged(made_up(number), chance)
        print(number, ascii(data), flush=True)
        signal.setitimer(signal.ITIMER_PROF, SECONDS)  # its signal ends the process
        start = process_time()
        try:
            Setup.read(data)
        except BadInput:
            pass
        else:
            play(data, chance)
            played += 1
        slowest = max(slowest, (process_time() - start, number))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{played} of {count} played, in {peak} MB. Number {slowest[1]} took {slowest[0]:.1f} s.")
    assert count / 5 < played < count


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
