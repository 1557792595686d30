from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import calidar as oracle

import adjudge
from adjudge import BadInput


def flight(wind, **flier):
    return adjudge.rule({"rule": "calidar.flight", "flier": {"mv": 3} | flier, "wind": wind})


def round_the_compass(**flier):
    return [flight({"strength": 3, "from": bearing}, **flier).facts["mv"] for bearing in range(0, 360, 30)]


def test_wings_gain_and_lose_by_the_winds_angle_with_halves_rounded_down():
    assert round_the_compass() == [0, 0, 2, 3, 4, 6, 6, 6, 4, 3, 2, 0]


def test_a_wind_rider_takes_a_gain_and_no_loss():
    assert round_the_compass(flight="wind-rider") == [3, 3, 3, 3, 4, 6, 6, 6, 4, 3, 3, 3]


def test_a_winded_flier_glides_at_the_winds_strength_and_recovers():
    ruling = flight({"strength": "Near Gale", "from": "North"}, winded=True)
    assert (ruling.facts["mv"], ruling.odds) == (4, {"fresh": 1})


def test_a_winded_flier_cannot_power_through():
    assert flight({}, winded=True, powering=True).verdict == "refused: winded"


@given(st.integers(-5, 110))
def test_stamina_odds_equal_icepools(stamina):
    die = oracle.flight(stamina)["outcome"]
    odds = {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}
    assert flight({}, powering=True, stamina=stamina).odds == odds


@pytest.mark.parametrize(
    ("wind", "message"),
    [
        ({"strength": 2}, "wind.from: is needed"),
        ({"strength": 2, "from": 45}, "wind.from: a bearing must be a multiple of 30"),
        ({"strength": "gail", "from": "n"}, "wind.strength: .*Did you mean 'gale'"),
        ({"strength": -1, "from": "n"}, "wind.strength: .*from 0 up"),
    ],
)
def test_a_bad_wind_is_explained(wind, message):
    with pytest.raises(BadInput, match=message):
        flight(wind)
