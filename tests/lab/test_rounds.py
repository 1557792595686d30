import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die

import adjudge
from adjudge.lab.rounds import DamageOdds, rounds_to_remove

SHOT = {
    "rule": "calidar.attack",
    "weapon": {"short": 3, "medium": 6, "long": 9, "damage": "2d6"},
    "target": {"ar": 20, "length": 30},
    "distance": 5,
}
damages = st.dictionaries(st.integers(0, 12), st.integers(1, 9), min_size=1, max_size=4)


def attack(ways, times=1):
    return DamageOdds({amount: Fraction(each, sum(ways.values())) for amount, each in ways.items()}, times)


@given(
    st.lists(st.tuples(damages, st.integers(1, 2)), min_size=1, max_size=2),
    st.integers(1, 20),
    st.integers(1, 9),
)
def test_the_odds_are_icepools(shots, points, most):
    rounds = rounds_to_remove(points, [attack(*shot) for shot in shots], most)
    volley = sum(times @ Die(ways) for ways, times in shots)
    theirs = volley.time_to_sum(points, max_time=most, dnf=most + 1)
    assert rounds.down_in == {number: theirs.probability(number) for number in range(1, most + 1)}
    assert rounds.standing[-1] == theirs.probability(most + 1)
    assert rounds.mean == (pytest.approx(volley.mean_time_to_sum(points)) if volley.max_outcome() else None)


@pytest.mark.parametrize(
    ("points", "times", "most", "complaint"),
    [
        (0, 1, 30, "points"),
        (9, 0, 30, "attacks"),
        (9, 101, 30, "attacks"),
        (9, 1, 0, "most"),
        (2000, 100, 200, "limit"),
    ],
)
def test_too_much_is_refused_before_it_is_tried(points, times, most, complaint):
    with pytest.raises(adjudge.BadInput, match=complaint):
        rounds_to_remove(points, [DamageOdds.of(adjudge.rule(SHOT), times)], most)


def test_the_command_counts_each_file_as_often_as_asked(run, tmp_path):
    file, chart = tmp_path / "shot.yaml", tmp_path / "rounds.svg"
    file.write_text(json.dumps(SHOT))
    answer = json.loads(run("rounds", f"{file}:2", file, "--points", 1, "--json", "--chart", chart).out)
    assert Fraction(answer["distribution"]["1"]) == 1 - Fraction(69, 100) ** 3
    assert sum(map(Fraction, [*answer["distribution"].values(), answer["longer"]])) == 1
    assert answer["rests_on"] == [{"path": "damage.critical", "mark": "house"}]
    assert "Rounds to remove 1 point" in chart.read_text("utf-8")
    assert "Still standing after round 2: 100%" in run("rounds", file, "--points", 500, "--most", 2).out


@pytest.mark.parametrize(
    ("situation", "complaint"),
    [(SHOT | {"distance": 99}, "refused"), ({"rule": "calidar.commander"}, "no points of damage")],
)
def test_only_an_attack_that_can_be_made_wears_a_target_down(run, situation, complaint):
    ran = run("rounds", "-", "--points", 10, typed=json.dumps(situation))
    assert ran.status == 2
    assert complaint in ran.err
