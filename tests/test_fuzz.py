"""Mangled input gives a result or a clear error. Set ADJUDGE_FUZZ=200 to try 200 times as much."""

import json
import os
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from command_line import printed, rule_names, scenario_names, starter, tables

import adjudge
from adjudge import BadInput, Battle, Refused
from adjudge.core.battle.record.entries import _checksum, read_lines
from adjudge.core.battle.verify import verify
from adjudge.core.reading.documents import Document
from adjudge.core.reading.paths import replaced
from adjudge.core.rules.situations import rule_on
from adjudge.core.rules.system import systems

TIMES = int(os.environ.get("ADJUDGE_FUZZ", "1"))
ODD = [
    None,
    True,
    0,
    -1,
    1,
    2,
    7,
    99,
    10**6,
    -(10**6),
    10**9,
    0.5,
    float("inf"),
    "",
    "x",
    "{0}",
    "a.b",
    "n",
    "2d6",
    "d6-9",
]
ODD += [[], {}, [0, 0], [-5, 10**6], [[]], {"type": 1}, {1: 2}, "\ud800"]
SCRAPS = [
    b"",
    b"\n",
    b": ",
    b"- ",
    b"[",
    b"{",
    b'"',
    b"&a ",
    b"*a",
    b"<<: ",
    b"!!set ",
    b"? ",
    b",",
    b";",
    b"\xff",
    b"\0",
    b"9" * 30,
]
STARTERS = {name: printed("new", name) for name in rule_names()}


@pytest.fixture
def chance(request):
    return random.Random(request.node.name)


def paths(data, path=""):
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in items:
        yield f"{path}{key}"
        yield from paths(value, f"{path}{key}.")


def mangled(data, chance):
    with suppress(BadInput):
        return replaced(data, chance.choice(list(paths(data))), chance.choice(ODD))
    return data


def scrambled(content, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content))
        content = content[:at] + chance.choice(SCRAPS) + content[at + chance.randint(0, 4) :]
    return content


def survivors(attempt, times):
    """How many attempts gave a result. Any error but the two that users are meant to see gets through."""
    count = 0
    for _ in range(times * TIMES):
        with suppress(BadInput, Refused):
            attempt()
            count += 1
    return count / (times * TIMES)


def play_a_little(battle):
    for turn in range(8):
        if not battle.outcome:
            battle.bot("captain" if turn % 2 else "random")
    json.dumps([battle.view(), battle.log()])


def test_dice_notation(chance):
    pieces = ["d", "d", "6", "1", "0", "20", "%", "!", "kh", "dl", "+", "-", " ", "−", "٣", "("]
    assert (
        0 < survivors(lambda: adjudge.odds("".join(chance.choices(pieces, k=chance.randint(1, 5)))), 400) < 1
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize(("script", "count"), [("language_fuzzer.py", 80), ("game_fuzzer.py", 40)])
def test_rules_and_games_under_a_cap_on_time_and_memory(script, count):
    fuzzer = Path(__file__).with_name(script)
    ran = subprocess.run(
        [sys.executable, fuzzer, str(count * TIMES)], capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0, ran.stdout[-1500:] + ran.stderr[-3000:]


@pytest.mark.parametrize("rule", STARTERS)
def test_situations(rule, chance):
    def attempt():
        if chance.random() < 0.3:
            document = Document.parse(scrambled(STARTERS[rule].encode(), chance))
        else:
            document = Document.of(mangled(data, chance))
        json.dumps(rule_on(document).roll(seed=1).to_dict())

    data = Document.parse(STARTERS[rule]).data
    assert survivors(attempt, 30) < 1


@pytest.mark.parametrize("name", scenario_names())
def test_scenarios(name, chance):
    data = starter(name)
    assert survivors(lambda: play_a_little(Battle(Document.of(mangled(data, chance)), seed=1)), 10) < 1


@pytest.mark.parametrize("system", systems(), ids=lambda system: system.name)
def test_house_values(system, chance):
    def attempt():
        house = [mangled(system.tables.data, chance)]
        for rule in system.rules:
            rule_on(Document.of(starters[rule.name]), house).roll(seed=1).to_dict()
        play_a_little(Battle(chance.choice(list(system.scenarios)), seed=1, house=house))

    starters = {name: Document.parse(text).data for name, text in STARTERS.items()}
    assert survivors(attempt, 10) < 1


@pytest.mark.filterwarnings("ignore:.*skipped")
def test_spreadsheets(chance, tmp_path):
    def attempt():
        (tmp_path / "a.csv").write_bytes(scrambled(clean, chance))
        tables("eclipse", tmp_path / "a.csv")

    clean = (Path(__file__).parents[1] / "examples/eclipse/target-numbers.csv").read_bytes()
    assert 0 < survivors(attempt, 60) < 1


@pytest.mark.parametrize("name", scenario_names())
def test_overruling(name, chance):
    def attempt():
        battle = Battle(setup, seed=chance.randrange(99))
        play_a_little(battle)
        path = chance.choice(list(paths(battle.recorded.saved))).removeprefix("pieces.")
        battle.overrule(path, chance.choice(ODD))
        play_a_little(battle)

    setup = Battle(name).recorded.setup
    assert survivors(attempt, 8) < 1


@pytest.mark.parametrize("system", systems(), ids=lambda system: system.name)
def test_records_with_mended_checksums(system, chance):
    def attempt():
        at = chance.randrange(len(lines))
        data = mangled({key: value for key, value in json.loads(lines[at]).items() if key != "check"}, chance)
        data = json.loads(json.dumps(data))
        record = read_lines([*lines[:at], json.dumps(data | {"check": _checksum(data)}), *lines[at + 1 :]])
        verify(record)
        play_a_little(Battle.resume(record))

    lines = []
    play_a_little(Battle(next(iter(system.scenarios)), seed=1, record=lines.append))
    assert survivors(attempt, 10) < 1
