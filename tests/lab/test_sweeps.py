import csv
import json
from fractions import Fraction

import pytest
from command_line import starter, swept
from yaml_files import changed

import adjudge
from adjudge.core.reading.documents import Document
from adjudge.lab.sweeps.sweep import sweep

THROW = {"rule": "snowballs.throw", "distance": 2}


def run_sweep(run, *flags, situation=THROW):
    return run("sweep", "-", *flags, typed=json.dumps(situation))


def test_each_point_is_the_ruling_at_its_values(run):
    points = json.loads(
        run_sweep(run, "--vary", "distance=0..9", "--vary", "arm=feeble,mighty", "--json").out
    )
    assert [tuple(point["values"].values()) for point in points[:3]] == [
        (0, "feeble"),
        (0, "mighty"),
        (1, "feeble"),
    ]
    assert len(points) == 20
    for point in points:
        ruling = adjudge.rule(THROW | point["values"]).to_dict()
        assert (point["odds"], point["refusals"]) == (ruling["odds"], ruling["refusals"])


def test_a_table_value_is_varied_on_top_of_house_files():
    points = swept(THROW, "house.throwing.needs=3..5", house={"arms": {"steady": 1}})
    assert [Fraction(point["odds"]["splat"]) for point in points] == [Fraction(n, 12) for n in (9, 8, 7)]


def test_a_value_that_other_rows_give_can_be_varied():
    shot = {"rule": "calidar.attack", "weapon": "ballista", "target": {"ar": 0, "length": 30}, "distance": 1}
    points = swept(shot, "house.weapons.ballista.minimum=1,2")
    assert [[each["reason"] for each in point["refusals"]] for point in points] == [[], ["minimum-range"]]


def test_it_names_the_house_values_that_each_point_rests_on(run):
    housed = THROW | {"house": {"arms": {"steady": 1, "mighty": 5}}}
    own, fort = {"path": "arms.steady", "mark": "yours"}, {"path": "throwing.fort", "mark": "house"}
    assert [point["rests_on"] for point in swept(housed, "fort=false,true")] == [[own], [own, fort]]
    said = run_sweep(run, "--vary", "fort=false,true", situation=housed).out
    assert "not the author's: throwing (fort)." in " ".join(said.split())
    assert "Rests on no stand-in." in run_sweep(run, "--vary", "distance=1").out


def test_a_refused_point_is_shown_as_refused_and_not_as_no_chance(run, tmp_path):
    ran = run_sweep(run, "--vary", "distance=8,9", "--csv", tmp_path / "out.csv")
    assert ran.out.splitlines()[4].split() == ["9", "refused:", "range"]
    near, far = csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines())
    assert float(near["splat"]) == 2 / 12
    assert (far["splat"], far["remark"]) == ("", "refused: range")


def test_a_wide_table_goes_on_below_with_no_word_broken(run):
    crash = {
        "rule": "intercept.crash",
        "ship": {"velocity": [0, 1], "facing": "n"},
        "planet": {"size": "large"},
    }
    vary = ("ship.velocity.1=1..6", "ship.pilot=very-good,fair", "planet.atmosphere=none,standard")
    out = run_sweep(run, *(f"--vary={each}" for each in vary), situation=crash).out
    assert max(map(len, out.splitlines())) <= 80
    assert {"velocity.1", "atmosphere", "very-good", "critical", "destroyed", "lost"} <= set(out.split())


def test_names_stay_text_in_a_spreadsheet(run, tmp_path):
    names = "modifiers.0.label='=1+1','@Ark','1/2','Éowyn, \"the bold\"'"
    situation, file = THROW | {"modifiers": [{"label": "x", "value": 0}]}, tmp_path / "out.csv"
    run_sweep(run, "--vary", names, "--vary", "modifiers.0.value=-2", "--csv", file, situation=situation)
    rows = list(csv.reader(file.read_text("utf-8-sig").splitlines()))[1:]
    assert [row[0] for row in rows] == ["'=1+1", "'@Ark", "'1/2", 'Éowyn, "the bold"']
    assert {row[1] for row in rows} == {"-2"}


def test_each_point_of_a_scenario_is_its_simulation(run):
    path = "sides.mittens.pieces.0.warmth"
    flags = ("--vary", f"{path}=1,30", "-n", 15, "--seed", 3, "--jobs", 1, "--bot", "scarves=random")
    for point in json.loads(run("sweep", "snowballs/yard", *flags, "--json").out):
        yard = changed(starter("snowballs/yard"), "sides.0.pieces.0.warmth", point["values"][path])
        assert adjudge.simulate(yard, 15, seed=3, bots={"Scarves": "random"}).items() <= point.items()
    assert "15 battles at each point, seed 3" in run("sweep", "snowballs/yard", *flags).out


@pytest.mark.parametrize(
    ("vary", "complaint"),
    [
        ("distence=1..3", "Did you mean 'distance'"),
        ("distance", "needs a path, an equals sign"),
        ("distance=3..1", "is empty"),
        ("distance=2,-1", "(at distance=-1)"),
        ("distance=1 Distance=2", "already varied"),
        ("distance=0..99 house.arms.steady=0..99", "10,000 points"),
        ("house.arm.steady=1", "Did you mean 'arms'"),
        ("house.children.todler.warmth=1", "Did you mean 'toddler'"),
        ("house.arms.steady.more=1", "goes too deep"),
        ("house.throwing.reach=-1", "house.throwing.reach: must be from 0"),
        ("rule=eclipse.shot", "cannot be varied"),
        ("a..b=1", "is not a path"),
    ],
)
def test_bad_input_is_refused_before_any_odds(run, monkeypatch, vary, complaint):
    monkeypatch.setattr("adjudge.lab.sweeps.points.Ruled.of", lambda *_: pytest.fail("work began"))
    ran = run_sweep(run, *(word for each in vary.split() for word in ("--vary", each)))
    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err


def test_a_scenarios_last_point_is_checked_before_its_first_battle(run, monkeypatch):
    monkeypatch.setattr("adjudge.lab.workers.batches.Workers.run", lambda *_: pytest.fail("work began"))
    ran = run("sweep", "snowballs/yard", "--vary", "sides.scarves.pieces.big-scamp.at.0=9..12")
    assert ran.status == 2
    assert "off the map" in ran.err


def test_the_chance_that_the_verdict_quotes_comes_first():
    shot = {"rule": "calidar.attack", "weapon": "ballista", "target": {"ar": 0, "length": 30}, "distance": 1}
    result = sweep(Document.of(shot), ["distance=1,5,40"])
    assert result.outcomes[0] == "critical or hit"
    for point in result.points[:2]:
        assert f": {point.chances['critical or hit'] * 100}% to hit" in point.ruling.verdict
    assert result.points[2].chances == {}


ATTACK = {"rule": "calidar.attack", "weapon": "ballista", "target": {"ar": 15, "length": 90}, "distance": 5}


def test_values_that_are_not_allowed_can_be_left_out():
    found = sweep(Document.of(ATTACK), ["weapon.long=0..8", "weapon.medium=6,7,9"], allowed_only=True)
    assert found.axes == {"weapon.long": [6, 7, 8], "weapon.medium": [6, 7]}
    assert [tuple(point.values.values()) for point in found.points if not point.chances] == [(6, 7)]
    assert "left out" in found.notes[0]
    with pytest.raises(adjudge.BadInput, match=r"weapon\.long=0"):
        sweep(Document.of(ATTACK), ["weapon.long=0..2"], allowed_only=True)


def test_a_value_of_a_row_with_full_stops_in_its_name_can_be_varied():
    shot = {"rule": "eclipse.shot", "shooter": {"agility": 1}, "distance": 5, "target": {"toughness": 9}}
    shot |= {"weapon": "Mk. II", "house": {"weapons": {"Mk. II": {"increment": 80, "accuracy": 0}}}}
    low, high = swept(shot, "house.weapons.Mk. II.accuracy=1,5")
    assert high["facts"]["accuracy_bonus"] - low["facts"]["accuracy_bonus"] == 4
