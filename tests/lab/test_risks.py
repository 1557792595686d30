"""Is this too deadly? The risks to heroes, and tuning toward one."""

import json

import pytest
from command_line import printed

import adjudge
from adjudge.lab.tally import battle_seed

HEROES = {"bran": 30, "isolde": 9, "pell": 16}
BREATH = {"name": "Breath", "damage": "3d6", "cone": 200, "save": "dex 13", "uses": 1}


def raid(**ship):
    aboard = [{"name": name.title(), "ac": 15, "hp": hp} for name, hp in HEROES.items()]
    ark = {"type": "galleon", "name": "Ark", "at": [5, 5], "weapons": [], "aboard": aboard, **ship}
    drake = {
        "name": "Drake",
        "at": [7, 5],
        "size": "small",
        "feet": 90,
        "ac": 13,
        "hp": 60,
        "weapons": [BREATH],
    }
    sides = [{"name": "Party", "pieces": [ark]}, {"name": "Brood", "pieces": [drake]}]
    return {"system": "calidar", "method": 2, "size": [12, 10], "rounds": 3, "sides": sides}


def test_the_risks_are_those_of_the_same_battles_played_one_by_one():
    scenario = raid()
    scenario["sides"][1]["pieces"] += [scenario["sides"][1]["pieces"][0] | {"at": [7, 6]}]
    scenario["sides"][1]["pieces"] += [scenario["sides"][1]["pieces"][0] | {"at": [7, 4]}]
    fallen = []
    for number in range(1, 31):
        battle = adjudge.Battle(scenario, seed=battle_seed(5, number))
        while not battle.outcome:
            battle.bot()
        fallen.append({each["id"] for each in battle.view()["pieces"] if each["aboard"] and each["out"]})
    [party] = adjudge.simulate(scenario, 30, seed=5)["risks"]
    assert {each["id"]: each["battles"] for each in party["heroes"]} == {
        hero: sum(hero in each for each in fallen) for hero in HEROES
    }
    assert party["any"]["battles"] == sum(map(bool, fallen))
    assert party["all"]["battles"] == sum(len(each) == len(HEROES) for each in fallen)
    assert 0 < party["all"]["share"] < party["any"]["share"]


def test_heroes_who_get_away_did_not_go_down():
    from adjudge.core.battle.engine.cast import set_up
    from adjudge.core.battle.setup.setup import Setup
    from adjudge.lab.risks import parties_of, risks_met

    setup = Setup.read(raid())
    state = set_up(setup.game)
    for hero, fate in zip(HEROES, ["carried off", "lost aboard", "withdrawn"], strict=True):
        state.pieces[hero].out = fate
    assert [each.hero or each.who for each in risks_met(setup, parties_of(setup), state)] == ["isolde", "any"]


def test_a_scenario_with_no_heroes_has_no_risks():
    assert adjudge.simulate("calidar/duel", 1, seed=1)["risks"] == []
    with pytest.raises(adjudge.BadInput, match="needs heroes"):
        adjudge.tune("calidar/duel", "rounds=1..3", risk="any")


def test_the_commands(tmp_path, run):
    (file := tmp_path / "raid.json").write_text(json.dumps(raid()))
    out = printed("simulate", file, "-n", 5, "--seed", 1, "--jobs", 1)
    assert all(each in out for each in ("Is this too deadly for Party?", "Isolde", "Any hero", "Every hero"))
    tune = [
        "tune",
        str(file),
        "--vary",
        "sides.party.pieces.ark.aboard.isolde.hp=2..12",
        "-n",
        "10",
        "--jobs",
        "1",
    ]
    out = " ".join(printed(*tune, "--risk", "isolde", "--seed", 1).split())
    assert "Isolde's HP at" in out
    assert "Isolde goes down" in out
    misspelt = run(*tune, "--risk", "Isolda")
    assert misspelt.status == 2 and "Did you mean" in misspelt.err


def test_a_piece_with_no_name_is_counted_by_its_type():
    scenario = raid()
    scenario["sides"][1]["pieces"] = [{"type": "wyvern", "at": [7, 5]}]
    found = adjudge.tune(scenario, "sides.brood.pieces.wyvern.count=2", risk="any", battles=1, seed=1)
    assert [each["type"] for each in found["scenario"]["sides"][1]["pieces"]] == ["wyvern", "wyvern"]


def test_how_many_foes_give_a_risk():
    found = adjudge.tune(
        raid(), "sides.brood.pieces.drake.count=1..6", risk="bran", to=40, battles=30, seed=2
    )
    [count] = found["values"].values()
    assert (found["risk"], found["side"], found["aim"]) == ("bran", "Party", "Bran goes down")
    assert len(found["scenario"]["sides"][1]["pieces"]) == count
    assert 3 <= count <= 5  # two breaths of 3d6 seldom take 30 hit points, and six nearly always do
    again = adjudge.simulate(found["scenario"], 30, seed=found["confirmation"]["seed"])
    assert again["risks"][0]["heroes"][0]["share"] == found["share"]
