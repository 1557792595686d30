"""An amendment is one more step of a shipped rule, wherever the rule is used."""

import json
from pathlib import Path

import jsonschema
import pytest
from command_line import schema, starter
from yaml_files import changed, read_yaml, to_yaml

import adjudge
from adjudge import BadInput, Battle
from adjudge.core.battle.record.entries import read_lines
from adjudge.core.battle.verify import verify
from adjudge.core.rules.house_amendments import amendable
from adjudge.core.rules.system import systems

AGILITY = {"label": "Agility counts twice", "total": "accuracy_bonus", "add": "shooter.agility"}
LONG = {"label": "A long shot", "total": "accuracy_bonus", "add": -2, "when": "distance > 300"}
SHOT = {
    "rule": "eclipse.shot",
    "shooter": {"agility": 4, "abilities": ["marksman"]},
    "weapon": {"increment": 100, "accuracy": 20},
    "target": {"toughness": 3, "movement": "running-away"},
    "distance": 300,
}


def amend(rule, total, add, **more):
    return {"amend": {rule: [{"label": "Ours", "total": total, "add": add, **more}]}}


@pytest.mark.parametrize(("distance", "added"), [(300, [4]), (300.5, [4, -2])])
def test_an_amendment_does_what_the_referees_own_modifier_would(distance, added):
    shot = SHOT | {"distance": distance}
    ruling = adjudge.rule(shot, house=[{"eclipse": {"amend": {"eclipse.shot": [AGILITY, LONG]}}}])
    by_hand = adjudge.rule(shot | {"modifiers": [{"label": "By hand", "value": sum(added)}]})
    assert (ruling.odds, ruling.facts, ruling.verdict) == (by_hand.odds, by_hand.facts, by_hand.verdict)
    last = ruling.steps[-len(added) :]
    assert [(step.value, step.provenance, step.total) for step in last] == [
        (n, "yours", "accuracy_bonus") for n in added
    ]


@pytest.mark.parametrize(
    ("add", "value"),
    [
        ("shooter.sniper + target.dodge", 0),
        ("shooter.abilities.marksman - shooter.abilities.rapid_shot", 1),
        ("if(target.movement == running_away, 5, 0)", 5),
        ("increment", 3),
        ("accuracy_bonus / 2", 12),
        ("table(target_numbers, 1, still)", 77),
        ("distance / 7", 42),
    ],
)
def test_an_amendment_reads_facts_and_tables_and_an_absent_fact_is_0(add, value):
    house = amend("eclipse.shot", "accuracy bonus", add) | {"target_numbers": {1: {"still": 77}}}
    assert adjudge.rule(SHOT | {"house": house}).steps[-1].value == value


def test_a_later_house_adds_to_the_amendments_and_replaces_one_of_the_same_label():
    houses = [
        {"amend": {"eclipse.shot": [AGILITY, LONG]}},
        {"amend": {"shot": LONG | {"when": True, "add": 7}}},
    ]
    assert adjudge.rule(SHOT, house=houses).facts["accuracy_bonus"] == 24 + 4 + 7
    jsonschema.validate(houses[0], schema("house"))


# What a starter needs for it to work out each of these totals.
D20 = {"host": "d20", "attacker.attack_bonus": 8}
NEEDS = {
    "effective_ar": {"method": 1, "target.ar": 50, **D20},
    "d20_bonus": {"method": 2, **D20},
    "armor_class": {"method": 2, **D20},
    "dodge_bonus": {"target.dodge": 10},
}
TOTALS = [
    (rule.name, total) for each in systems() for rule in each.rules for total in amendable(each, rule).totals
]


@pytest.mark.parametrize(("rule", "total"), TOTALS)
def test_every_total_that_can_be_amended_changes_the_answer(rule, total):
    situation = starter(rule)
    for path, value in NEEDS.get(total, {}).items():
        situation = changed(situation, path, value)
    rulings = [adjudge.rule(situation, house=[amend(rule, total, add)]) for add in (0, -9, 9)]
    assert [each.facts[total] - rulings[0].facts[total] for each in rulings] == [0, -9, 9]
    assert len({str((each.verdict, each.odds, each.distributions)) for each in rulings}) > 1


@pytest.mark.parametrize(
    ("house", "cause"),
    [
        (amend("eclipse.shoot", "accuracy_bonus", 1), "line 2.*Did you mean 'eclipse.shot'"),
        (amend("eclipse.shot", "accuracy", 1), "line 4.*0.total.*Did you mean 'accuracy_bonus'"),
        (
            amend("eclipse.shot", "accuracy_bonus", "1 + shooter.agilty"),
            "at 'shooter.agilty'.*'shooter.agility'",
        ),
        (
            amend("eclipse.shot", "accuracy_bonus", 1, when="target.movement == stil"),
            "Did you mean 'still'",
        ),
        (amend("eclipse.shot", "accuracy_bonus", 1, when="d4 > 1"), "known before the roll"),
        (amend("eclipse.shot", "accuracy_bonus", "shooter.__class__"), "not a known name"),
        (amend("calidar.attack", "modifer", 1), "Did you mean 'modifier'"),
    ],
)
def test_a_mistake_is_found_when_the_file_is_read(house, cause, tmp_path):
    (file := tmp_path / "house.yaml").write_text(to_yaml(house))
    with pytest.raises(BadInput, match=cause):
        Battle("eclipse/ambush", house=[file])


def test_an_amendment_cut_up_by_yaml_is_said_to_need_quotes(tmp_path):
    text = "amend:\n  eclipse.shot:\n    - {label: A, total: accuracy_bonus, add: min(shooter.agility, 2)}"
    (file := tmp_path / "house.yaml").write_text(text)
    with pytest.raises(BadInput, match=r"line 3.*quotes"):
        adjudge.rule(SHOT, house=[file])


def short(scenario):
    if scenario == "eclipse/ambush":
        return scenario
    cut_short = starter(scenario) | {"rounds": 5}
    return changed(cut_short, "sides.0.wins", []) if scenario == "intercept/gravity-well" else cut_short


def played(scenario, house):
    lines = []
    battle = Battle(short(scenario), seed=2, house=[house], record=lines.append)
    for _ in range(60):
        if not battle.outcome:
            battle.bot("captain")
    return battle, lines


def test_a_division_by_zero_stops_a_ruling_but_not_a_battle():
    house = amend("eclipse.shot", "accuracy_bonus", "1 / (distance - distance)")
    with pytest.raises(BadInput, match=r"Ours.*divide by zero"):
        adjudge.rule(SHOT, house=[house])
    assert "Ours is left out" in json.dumps(played("eclipse/ambush", house)[0].log())


FIGHTS = [
    ("calidar/duel", "calidar.attack", "modifier", "if(distance > 0, 30, 0)"),
    ("eclipse/ambush", "eclipse.shot", "accuracy_bonus", "9"),
    ("intercept/gravity-well", "intercept.beam", "modifier", "3"),
]


@pytest.mark.parametrize(("scenario", "rule", "total", "add"), FIGHTS)
def test_it_travels_in_the_record_which_verifies(scenario, rule, total, add):
    battle, lines = played(scenario, amend(rule, total, add))
    assert '"label": "Ours"' in json.dumps(battle.log())
    record = read_lines(lines)
    assert verify(record).status == "sound"
    assert Battle.resume(record).view() == battle.view()
    record.header.amend = {}
    assert verify(record).status == "altered"


@pytest.mark.parametrize(("scenario", "rule", "total", "add"), FIGHTS)
def test_bots_and_simulations_feel_it(scenario, rule, total, add):
    def attacks(house):
        fought = adjudge.simulate(short(scenario), 2, seed=1, house=[house])
        assert not fought["failed"]
        return fought["weapons"], fought["orders"]

    def orders(house):
        return [json.loads(line)["orders"] for line in played(scenario, house)[1][1:]]

    assert attacks(amend(rule, total, 0)) == attacks({}) != attacks(amend(rule, total, add))
    assert orders(amend(rule, total, 0)) == orders({}) != orders(amend(rule, total, -500))


def test_workers_get_the_amendments():
    amended = amend("eclipse.shot", "accuracy_bonus", 9)
    plain, here, there = (
        adjudge.simulate("eclipse/ambush", 6, seed=1, house=[house], jobs=jobs)["weapons"]
        for house, jobs in (({}, 1), (amended, 1), (amended, 2))
    )
    assert plain != here == there


def test_a_sweep_says_that_it_rests_on_an_amendment(run):
    shot = SHOT | {"house": {"amend": {"eclipse.shot": [LONG]}}}
    said = run("sweep", "-", "--vary", "distance=300,301", typed=json.dumps(shot)).out
    assert "your own values: steps ('A long shot')" in " ".join(said.split())


def test_an_amendment_that_fails_on_some_facts_blames_its_own_file(tmp_path):
    house = tmp_path / "luck.yaml"
    house.write_text("amend: {calidar.attack: [{label: Luck, total: modifier, add: 10 / (distance - 5)}]}")
    shot = read_yaml(Path(__file__).parents[2] / "examples/calidar/different-bearings.yaml")
    with pytest.raises(adjudge.BadInput, match=r"luck\.yaml.*Luck.*divide by zero"):
        adjudge.rule(shot, house=[house])
