"""Rules of one's own, held to icepool and to every way that the faces can fall."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import jsonschema
import pytest
from command_line import rule_names, schema, starter, swept
from icepool import d6, d8, d20
from yaml_files import to_yaml

import adjudge
from adjudge import BadInput, DiceNeeded
from adjudge.core.dice.exhaustive import explore


def example(name, **facts):
    return {**starter(f"own.{name}"), **facts}


def own(steps, outcomes=None, **more):
    return {"rule": "own.test", "define": {"steps": steps, "outcomes": outcomes, **more}}


def odds_of(die):
    return {value: die.probability(value) for value, ways in die.items() if ways}


def test_a_volley_equals_icepools():
    ruling = adjudge.rule(example("volley", shots=40, strength=5))
    hits = 40 @ (d6 >= 3)
    slain = hits @ (d6 >= 3) @ (d6 < 5)
    assert ruling.facts["needs"] == 3
    assert (ruling.distributions["hits"], ruling.distributions["slain"]) == (odds_of(hits), odds_of(slain))
    assert ruling.odds == odds_of(slain.map(lambda n: "rout" if n >= 5 else "losses" if n else "nothing"))
    assert {step.provenance for step in ruling.steps} == {"yours"}


def test_an_attack_rolls_its_weapon_twice_on_a_critical():
    damage = d20.highest(2).map(lambda face: 2 @ d8 + 3 if face == 20 else d8 + 3 if face >= 10 else 0)
    assert adjudge.rule(example("attack")).distributions["damage"] == odds_of(damage)


def test_three_dice_against_two_equal_a_count_of_every_roll():
    won = Counter(
        sum(a > b for a, b in zip(sorted(faces[:3])[1:], sorted(faces[3:]), strict=True))
        for faces in product(range(6), repeat=5)
    )
    assert adjudge.rule(example("clash")).distributions["won"] == {
        n: Fraction(w, 6**5) for n, w in won.items()
    }


def test_the_other_examples_have_their_known_odds():
    assert list(adjudge.rule(example("move", stat=0)).odds.values()) == [Fraction(n, 36) for n in (6, 15, 15)]
    assert adjudge.rule(example("pool", dice=0)).distributions["highest"] == odds_of(icepool.d6.lowest(2))


@pytest.mark.parametrize(
    "situation",
    [
        own(
            {"a": "d3", "b": "(a-1)d2xo", "c": "a*b+dF"},
            {"x": "c>3 and d2==1", "y": "(b%3)d2cs>=a", "z": "d3==a"},
        ),
        own(
            {"a": "d2", "unused": "d3", "b": "table(t, a)+a"},
            {"x": "b>2", "none": "a==2"},
            tables={"t": [0, "d3"]},
        ),
        own({"a": "d3-1", "b": "if(a, 6/a, 0)"}, {"zero": "a==0", "x": "6/a>3", "rest": True}),
    ],
)
def test_the_odds_are_those_of_rolling_face_by_face(situation):
    ruling = adjudge.rule(situation)
    branches, every = explore(lambda dice: tuple(ruling.to_roll.roll(dice)._asdict().items()))
    for name, spread in {"outcome": ruling.odds, **ruling.distributions}.items():
        counted = Counter()
        for result, ways in branches:
            counted[dict(result)[name]] += Fraction(ways, every)
        assert counted == spread


def test_real_dice_are_asked_for_step_by_step():
    volley = example("volley", shots=3)
    with pytest.raises(DiceNeeded, match="roll 2d6 for: wounds"):
        adjudge.rule(volley, dice=[3, 1, 6])
    result = adjudge.rule(volley, dice=[3, 1, 6, 4, 2, 1]).result
    assert result == {"outcome": "losses", "dice": [3, 1, 6, 4, 2, 1], "hits": 2, "wounds": 1, "slain": 1}
    assert adjudge.rule(volley, dice=[1, 1, 2]).result["outcome"] == "nothing"


def test_names_are_matched_loosely_and_an_absent_fact_is_0():
    situation = own(
        {"to-hit": "Base_Score + dodge + d6_bonus"}, facts={"base score": 2, "dodge": None, "d6_bonus": 1}
    )
    assert adjudge.rule(situation | {"Base-Score": "+5"}).verdict == "to hit: 6"


@pytest.mark.parametrize(
    "keys",
    [("1", "2-5", "6"), ("01", "02–05", "6+"), ("-1 to 1", "2..5", "6 or more"), ("0-1", "2 - 5", "6-9")],
)
def test_a_row_may_be_for_a_range(keys):
    wounds = own({"n": "table(wounds, d6)"}, tables={"wounds": dict(zip(keys, (0, 1, 3), strict=True))})
    assert adjudge.rule(wounds).distributions["n"] == {
        0: Fraction(1, 6),
        1: Fraction(2, 3),
        3: Fraction(1, 6),
    }


def test_a_number_takes_the_nearest_row_below_and_a_games_table_is_as_in_force():
    bands = own({"n": "table(bands, d6, heavy)"}, tables={"bands": {1: {"heavy": 0}, 5: {"Heavy": 2}}})
    assert adjudge.rule(bands).distributions["n"] == {0: Fraction(2, 3), 2: Fraction(1, 3)}
    borrowing = own({"n": "table(eclipse.target_numbers, 1, still)"})
    ruling = adjudge.rule(borrowing, house=[{"eclipse": {"target_numbers": {1: {"still": 77}}}}])
    assert ruling.facts["n"] == 77 and ruling.steps[0].tables


@pytest.mark.parametrize(
    ("situation", "field", "offset", "cause"),
    [
        (own({"a": "d6 + skil"}, facts={"skill": 1}), "steps.a", 5, "Did you mean 'skill'"),
        (own({"a": "a + 1"}), "steps.a", 0, "cannot use itself"),
        (own({"a": "1 + b", "b": "c", "c": "a"}), "steps.a", 4, "cannot use itself"),
        (own({"a": "b", "b": "d6"}), "steps.a", 0, "move it above"),
        (own({"a": "d6 - 1", "b": "12 / a"}), "steps.b", 3, "divide by zero"),
        (own({"a": "1 / n"}, facts={"n": 0}), "steps.a", 2, "divide by zero"),
        (own({"a": "d6"}, {"x": "6 / (a - 3)"}), "outcomes.x", 2, "divide by zero"),
        (own({"a": "d6", "b": "1 + d6rr<=a"}), "steps.b", 4, "never end"),
        (own({"a": "d1000", "b": "(a)d1000"}), "steps.b", 1, "limit for exact odds"),
        (own({"a": "d6 * 1000", "b": "(a)d6"}), "steps.b", None, "limit"),
        (own({"a": "shots d6"}, facts={"shots": 1}), "steps.a", 0, r"\(shots\)d6"),
        (own({"a": "mood + 1"}, facts={"mood": "grim"}), "steps.a", 0, "is a word"),
        (own({"a": "mood == grin"}, facts={"mood": ["grim", "glad"]}), "steps.a", 8, "Did you mean 'grim'"),
        (own({"a": "table(t, d6)"}, tables={"t": {2: 1}}), "steps.a", 0, "'1' is not a known key of t"),
        (own({"a": "table(nowhere, 1)"}), "steps.a", 6, "not a known table"),
        (own({"a": "__import__(os)"}), "steps.a", 0, "not a known function"),
        (own({"a": "n.__class__"}, facts={"n": 1}), "steps.a", 0, "not a known name"),
        (own({"d1": "d6"}), "steps.d1", None, "not dice"),
        (own({"outcome": "d6"}), "steps.outcome", None, "another name"),
        (own({"n": "d6"}, facts={"N": 1}), "steps.n", None, "already a name"),
        (own({"a": 1.5}), "steps.a", None, "whole numbers"),
    ],
)
def test_a_mistake_names_its_step_its_place_and_its_cause(situation, field, offset, cause):
    with pytest.raises(BadInput, match=cause) as caught:
        adjudge.rule(situation).to_dict()
    (problem,) = caught.value.problems
    assert ".".join(problem.field) == f"define.{field}" and offset in (None, problem.offset)


@pytest.mark.parametrize(
    "steps", ["{a: min(d6, d8)}", "\n    a: {d8!,d6!}kh1", "\n    a: {d8, d6}", "{a: 2d6[fire]}"]
)
def test_an_expression_that_yaml_cuts_up_is_said_to_need_quotes(steps, run):
    assert "quotes" in run("rule", "-", typed=f"rule: own.x\ndefine:\n  steps: {steps}\n").err


def test_a_house_file_holds_rules_for_every_command(run, tmp_path):
    house, question = tmp_path / "house.yaml", tmp_path / "swing.yaml"
    house.write_text(to_yaml({"rules": {"own.swing": example("attack")["define"]}}))
    question.write_text(run("new", "own.swing", "--house", house).out)
    ruled = json.loads(run("rule", question, "--house", house, "--set", "armor=16", "--json").out)
    assert ruled["odds"] == {"critical": "1/20", "hit": "9/20", "miss": "1/2"}
    varied = run(
        "sweep", question, "--house", house, "--vary", "armor=15..16", "--json", "--chart", tmp_path / "a.svg"
    )
    assert [point["odds"]["miss"] for point in json.loads(varied.out)] == ["9/20", "1/2"]
    rounds = json.loads(run("rounds", question, "--house", house, "--points", "1", "--json").out)
    assert rounds["distribution"]["1"] == "11/20"
    assert "own.swing" in run("new", "--house", house).out
    assert "is not defined" in run("rule", question).err
    assert run("tables", "eclipse", "--house", house).status == 0


def test_a_mistake_in_a_house_rule_names_that_file_and_line(run, tmp_path):
    (house := tmp_path / "house.yaml").write_text(
        "rules:\n  own.x:\n    steps:\n      a: d6\n      b: 1/(a-1)\n"
    )
    assert (
        f"{house}, line 5: rules.own.x.steps.b" in run("rule", "-", "--house", house, typed="rule: own.x").err
    )


def test_a_sweep_varies_a_rules_own_table():
    situation = own({"n": "d6"}, {"hit": "n >= table(needs)"}, tables={"needs": 4})
    assert [Fraction(point["odds"]["hit"]) for point in swept(situation, "house.needs=1,6")] == [
        1,
        Fraction(1, 6),
    ]


def test_a_rule_too_large_for_exact_odds_is_rolled_and_sampled(run):
    text = to_yaml(own({"a": "d1000*d1000"}, {"high": "a > 250000", "low": True}))
    assert "ask for a sample" in run("rule", "-", typed=text).err
    rolled = json.loads(run("rule", "-", "--dice", "600,500", "--json", typed=text).out)
    assert (rolled["result"]["outcome"], rolled["odds"]) == ("high", {})
    sampled = json.loads(run("rule", "-", "--sample", "3000", "--seed", "1", "--json", typed=text).out)
    truth = sum(1000 - min(250000 // face, 1000) for face in range(1, 1001)) / 10**6
    assert abs(Fraction(sampled["odds"]["high"]) - truth) < sampled["estimate"]["margin"] < 0.02
    assert "an estimate from 3,000 rolls" in sampled["verdict"]


@pytest.mark.parametrize("name", rule_names("own"))
def test_the_schemas_take_each_example(name):
    situation = starter(name)
    jsonschema.validate(situation, schema("situation"))
    jsonschema.validate({"rules": {name: situation["define"]}}, schema("house"))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"rule": name, "define": {"stepz": {}}}, schema("situation"))


def test_what_meets_no_outcome_is_none_even_where_another_outcome_has_that_name():
    define = {"steps": {"roll": "d6"}, "outcomes": {"none": "roll == 1", "hit": "roll == 6"}}
    ruling = adjudge.rule({"rule": "own.blow", "define": define})
    assert ruling.odds == {"none": Fraction(5, 6), "hit": Fraction(1, 6)}
    assert ruling.roll(dice=[3]).result["outcome"] == "none"


def test_two_steps_may_be_written_alike():
    steps = {"men": "d3", "first": "(men)d2", "second": "(men)d2"}
    found = adjudge.rule({"rule": "own.twice", "define": {"steps": steps}}).distributions
    assert found["first"] == found["second"] == adjudge.odds("(d3)d2")
