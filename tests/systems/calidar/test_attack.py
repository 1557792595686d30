from collections import Counter
from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d
from oracles import calidar as oracle

import adjudge
from adjudge import BadInput
from adjudge.geometry import hexes

FACINGS = ["n", "ne", "se", "s", "sw", "nw"]
BALLISTA = {"short": 3, "medium": 6, "long": 9, "damage": "2d6"}
SHIP = {"ar": 10, "length": 40}
places = st.tuples(st.integers(0, 9), st.integers(0, 9))
one_of = st.sampled_from


def shot(**changes):
    return adjudge.rule({"rule": "calidar.attack", "weapon": BALLISTA, "target": SHIP} | changes)


def reasons(ruling):
    return [refusal.reason for refusal in ruling.refusals]


def spread(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


def party(**more):
    return st.fixed_dictionaries(
        {
            "kind": one_of(["skyship", "monster"]),
            "at": places,
            "facing": one_of(FACINGS),
            "mv": st.integers(-2, 6),
            "level": st.integers(0, 2),
            **more,
        }
    )


maps = st.fixed_dictionaries(
    {
        "method": st.integers(1, 3),
        "attacker": party(sr=st.just(20), crew=one_of(["basic", "elite"]), tipped=st.booleans()),
        "weapon": st.fixed_dictionaries(
            {
                "type": one_of(["ballista", "catapult", "scorpion", "starfolk-lance"]),
                "arc": one_of(["bow", "stern", "port", "starboard", "front", "rear"]),
            }
        ),
        "target": party(ar=st.integers(0, 70), length=st.integers(20, 200), **{"class": one_of("ABCD")}),
        "sky": st.fixed_dictionaries({"sun": one_of(range(0, 360, 30)), "vault": st.booleans()}),
        "others": st.lists(st.fixed_dictionaries({"at": places, "length": st.integers(20, 200)}), max_size=6),
    }
)


@given(maps, st.integers(0, 5), st.tuples(st.integers(-40, 40), st.integers(-40, 40)))
def test_a_ruling_is_the_same_when_the_whole_map_is_shifted_and_rotated(situation, sides, corner):
    def carried(piece):
        at = hexes.moved(corner, hexes.turned(hexes.between((0, 0), piece["at"]), sides))
        facing = (
            {"facing": FACINGS[(FACINGS.index(piece["facing"]) + sides) % 6]} if "facing" in piece else {}
        )
        return piece | {"at": at} | facing

    moved = situation | {
        "attacker": carried(situation["attacker"]),
        "target": carried(situation["target"]),
        "others": [carried(other) for other in situation["others"]],
        "sky": situation["sky"] | {"sun": situation["sky"]["sun"] + 60 * sides},
    }
    assert shot(**moved).to_dict() == shot(**situation).to_dict()


@given(maps)
def test_steps_sum_to_their_totals(situation):
    ruling, totals = shot(**situation), Counter()
    for step in ruling.steps:
        totals[step.total] += step.value
    stated = ("distance", "range", "bearings")
    assert all(totals[fact] == value for fact, value in ruling.facts.items() if fact not in stated)


@given(places, places, st.lists(places, min_size=8, max_size=20))
def test_sight_between_equal_ships_at_one_level_is_mutual(here, there, others):
    def blocked(start, end):
        attacker, target = {"at": start, "facing": "n"}, SHIP | {"at": end, "facing": "n"}
        ships = [{"at": at, "length": 40} for at in others]
        return "blocked" in reasons(shot(attacker=attacker, target=target, others=ships))

    assert blocked(here, there) == blocked(there, here)


@given(
    one_of([(3, "d20"), (1, "d20"), (2, "d20"), (1, "thac0"), (2, "thac0")]),
    st.integers(-20, 120),
    st.integers(-60, 60),
    st.integers(1, 4),
    st.booleans(),
)
def test_odds_equal_icepools(way, ar, modifier, count, halved):
    method, host = way
    ruling = shot(
        method=method,
        host=host,
        attacker={"attack_bonus": 4, "thac0": 15},
        weapon=BALLISTA | {"damage": f"{count}d6+1", "halved_at_range": halved},
        target=SHIP | {"ar": ar},
        distance=5,
        modifiers=[{"label": "Luck", "value": modifier}],
    )
    share, bonus = Fraction(ar - modifier * (method == 1), 100), round(modifier / 5) * (method == 2)
    half = Fraction(1, 2)
    on_d20 = 10 + floor(20 * share + half) - 4 if host == "d20" else 15 - (9 - floor(19 * share + half))
    sides, needs = (100, 50 + ar - modifier) if method == 3 else (20, on_d20 - bonus)
    model = oracle.attack(sides, needs, count @ d(6) + 1, halved)
    assert sum(ruling.odds.values()) == 1
    assert ruling.odds == spread(model["outcome"])
    assert ruling.distributions["damage"] == spread(model["damage"])


@pytest.mark.parametrize("rule", oracle.BENCH)
def test_the_benchmarks_models_agree_with_the_rules(rule):
    situation, model = oracle.BENCH[rule]
    ruling = adjudge.rule(situation)
    assert {"outcome": ruling.odds, **ruling.distributions} == {
        key: spread(die) for key, die in model().items()
    }


@pytest.mark.parametrize(
    ("facing", "mv", "at", "bearings"),
    [
        ("n", 3, [5, 2], "pursuit"),
        ("n", 3, [5, 8], "pursuit"),
        ("n", 3, [6, 2], "parallel"),
        ("s", 3, [5, 2], "head-on"),
        ("s", 3, [5, 8], "different"),
        ("s", -2, [5, 2], "pursuit"),
    ],
)
def test_bearings_follow_from_courses_on_the_map(facing, mv, at, bearings):
    ruling = shot(
        attacker={"at": [5, 5], "facing": "n", "mv": 4}, target=SHIP | {"at": at, "facing": facing, "mv": mv}
    )
    assert ruling.facts["bearings"] == bearings


@pytest.mark.parametrize(
    ("swivel", "sky", "modifier"),
    [
        (False, {"sun": 330}, -10),
        (True, {"sun": 330}, 0),
        (True, {"sun": "ne"}, -10),
        (False, {"sun": "ne"}, 0),
        (False, {"sun": "n", "clouds": "partial"}, -20),
        (False, {"sun": "n", "clouds": "partial", "night": True}, -40),
    ],
)
def test_glare_needs_the_sun_in_the_field_of_fire_and_a_clear_sky(swivel, sky, modifier):
    attacker, target = {"at": [5, 5], "facing": "n"}, SHIP | {"at": [7, 2], "facing": "n", "level": 1}
    ruling = shot(attacker=attacker, weapon=BALLISTA | {"swivel": swivel}, target=target, sky=sky)
    assert ruling.facts["modifier"] == modifier


@pytest.mark.parametrize(
    ("changes", "refused"),
    [
        ({"distance": 19, "attacker": {"crew": "elite"}}, ["range"]),
        ({"distance": 10, "attacker": {"kind": "monster", "sr": 20}}, ["range"]),
        ({"distance": 13, "attacker": {"crew": "elite"}, "weapon": "starfolk-lance"}, ["crew"]),
        ({"distance": 1, "weapon": "catapult"}, ["minimum-range"]),
        ({"distance": 3, "attacker": {"level": -3}}, []),
        ({"distance": 3, "attacker": {"level": -4}}, ["elevation"]),
        ({"distance": 3, "attacker": {"level": 2}}, ["elevation"]),
        ({"distance": 3, "attacker": {"level": 9, "kind": "monster", "sr": 20}}, []),
        (
            {"distance": 5, "attacker": {"level": 1}, "weapon": "catapult", "sky": {"vault": True}},
            ["elevation"],
        ),
        ({"distance": 4, "target": SHIP | {"spotted": True}, "sky": {"clouds": "dense"}}, []),
    ],
)
def test_each_limit_refuses_just_what_it_should(changes, refused):
    assert reasons(shot(**changes)) == refused


def test_an_aiming_device_makes_extreme_range_an_ordinary_shot():
    ruling = shot(attacker={"crew": "trained"}, weapon=BALLISTA | {"aiming_device": True}, distance=12)
    assert ruling.verdict == "needs 55 or more: 46% to hit"


def test_a_named_weapon_is_marked_as_ours_until_its_figures_are_changed():
    marks = [
        shot(weapon=weapon, distance=3).steps[0].provenance
        for weapon in ("Ballista", {"type": "ballista", "long": 12})
    ]
    assert marks == ["house", "yours"]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({}, "distance"),
        ({"distance": 3, "attacker": {"at": [1, 1], "facing": "n"}}, "attacker.at"),
        ({"distance": 3, "sky": {"sun": "e"}}, "sky.sun"),
        ({"attacker": {"at": [1, 1], "facing": "n"}}, "target.at"),
        ({"distance": 3, "attacker": {"rolled": True}}, "attacker.rolled"),
        ({"distance": 3, "attacker": {"kind": "monster"}}, "attacker.sr"),
        ({"distance": 3, "method": 1, "host": "thac0"}, "attacker.thac0"),
        ({"distance": 3, "target": {"ar": 5, "kind": "monster"}}, "target.class"),
        ({"distance": 3, "weapon": BALLISTA | {"long": 4}}, "weapon.long"),
    ],
)
def test_bad_input_names_its_field(changes, field):
    with pytest.raises(BadInput, match=f"^{field}: "):
        shot(**changes)
