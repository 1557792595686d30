"""Files as each release wrote or read them. They must open whole for ever, so none is ever edited."""

import json
from pathlib import Path

import pytest
from command_line import tables
from yaml_files import read_yaml

import adjudge
from adjudge.core.battle.campaign.carry_over import uncarried

FOLDER = Path(__file__).with_name("formats")
GAMES = ["calidar", "eclipse", "intercept"]
RECORDS = json.loads((FOLDER / "records.json").read_text("utf-8"))
VERDICTS = {
    "calidar.attack": "needs 53 or more: 48% to hit",
    "calidar.check": "needs 3 or more on a d20: 90% to succeed",
    "calidar.commander": "roll 2d10: 28% to be good or excellent",
    "calidar.flight": "MV 7; 70% to stay fresh",
    "eclipse.melee": "1d20+7 against 1d20+5: 53.8% to wound",
    "eclipse.notice": "1d20+11 against 1d20+9: 57.2% to notice",
    "eclipse.shot": "needs 10 or more: 55% to wound",
    "intercept.beam": "needs 6 or more: 72.2% to hit",
    "intercept.contact": "rams at speed 3: deals damage at +10, takes it at +2",
    "intercept.crash": "lands at speed 2: 58.3% for severe damage or worse",
    "intercept.drift": "drifts to [12, 8]",
    "intercept.pilot": "needs 7 or more: 58.3% for fair or better",
}


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_opens_as_the_battle_that_it_was(name):
    battle = adjudge.Battle.open(FOLDER / name)
    assert battle.summary() | {"lines": len(battle.log())} == RECORDS[name]


@pytest.mark.parametrize("name", RECORDS)
def test_half_a_record_can_be_played_on(name, tmp_path):
    (half := tmp_path / name).write_bytes(b"".join((FOLDER / name).read_bytes().splitlines(True)[:30]))
    battle = adjudge.Battle.open(half)
    assert battle.version == 29
    battle.roll() if battle.pending else battle.bot()
    assert adjudge.Battle.open(half).summary() == battle.summary()


@pytest.mark.parametrize("game", [*GAMES, "snowballs", "own"])
def test_todays_rules_play_a_golden_record_just_as_it_was(game, run):
    found = {
        json.loads(run("replay", file, "--verify", "--json").out)["status"]
        for file in FOLDER.glob(f"record-*-{game}*.jsonl")
    }
    assert found - {"rules-changed"} == {"sound"}, "raise rules_version, and add a record made with it"


@pytest.mark.parametrize("rule", VERDICTS)
def test_a_situation_gets_its_ruling(rule):
    assert adjudge.rule(read_yaml(FOLDER / "situations-1" / f"{rule}.yaml")).verdict == VERDICTS[rule]


@pytest.mark.parametrize("game", GAMES)
def test_a_scenario_sets_out_every_piece(game):
    file = FOLDER / "scenarios-1" / f"{game}.yaml"
    sides = read_yaml(file)["sides"]
    start = adjudge.Battle(file, seed=1).recorded.header.state["pieces"].values()
    assert [(each["side"], each["at"]) for each in start] == [
        (side["name"], piece["at"]) for side in sides for piece in side["pieces"]
    ]


def test_a_scenario_and_its_record_hold_their_pictures():
    lines = []
    view = adjudge.Battle(FOLDER / "pictured-2.yaml", seed=1, record=lines.append).view()
    assert lines[1:] == (FOLDER / "pictured-2.jsonl").read_text("utf-8").splitlines()[1:]
    kept = adjudge.Battle.open(FOLDER / "pictured-2.jsonl").view()
    named = [json.loads(line)["picture"] for line in lines[1:]]
    for each in (view, kept):
        assert [each["map"]["picture"]["name"], each["pieces"][0]["token_picture"]] == named
        assert (each["map"]["picture"]["left"], each["map"]["picture"]["turned"]) == (0.25, 90)


@pytest.mark.parametrize("version", [2, 3])
def test_a_backup_restores(tmp_path, run, version):
    said = " ".join(run("restore", FOLDER / f"backup-{version}.zip", "--data", tmp_path).out.split())
    assert said.startswith("Restored 1 battle, 1 saved scenario and 2 pictures")


def test_a_house_file_and_its_spreadsheet_give_their_values():
    calidar, eclipse, intercept = (tables(game, FOLDER / "house-1.yaml") for game in GAMES)
    assert (calidar["crew"]["elite"], calidar["weapons"]["bombard"]["damage"]) == (25, "5d6")
    assert [eclipse["target_numbers"][row]["walking-away"] for row in "12"] == [15, 18]
    assert intercept["atmos_drag"] == {"thin": 2, "standard": 3, "dense": 5}


def test_a_record_keeps_doing_what_its_old_spellings_did_and_goes_on_to_another_battle():
    battle = adjudge.Battle.open(FOLDER / "spellings-2.jsonl").fork()
    state = battle.recorded.engine.state
    dice = [str(each.damage) for each in state.pieces["ark"].weapons.values()]
    assert dice == ["1d10!10", "1d100!10", "0*4d6", "3d6ro1min2", "46061"]
    assert (str(state.piece_conditions["galleon"][0].each_round), battle.view()["title"]) == (
        "1d4!4",
        "2d6 x 2",
    )
    battle.bot()
    later = adjudge.Battle(uncarried(battle.recorded.setup), after=battle).view()["pieces"]
    assert [(each["side"], each["health"]) for each in later if each["name"].startswith("Cutter")] == [
        ("Pirates", "hurt")
    ]
