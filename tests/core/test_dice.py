from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import adjudge
from adjudge import BadInput, DiceNeeded
from adjudge.core.dice.exhaustive import explore
from adjudge.core.dice.notation import notation
from adjudge.core.dice.sources import Dice, GivenDice, SeededDice, read_faces


@st.composite
def terms(draw):
    count, sides = draw(st.integers(1, 6)), draw(st.integers(2, 10))
    explodes, keep = draw(st.booleans()), draw(st.integers(1, count))
    die = icepool.d(sides).explode(depth=2) if explodes else icepool.d(sides)
    ways = {
        "": lambda: count @ die,
        f"kh{keep}": lambda: die.highest(count, keep),
        f"kl{keep}": lambda: die.lowest(count, keep),
        f"dl{count - keep}": lambda: die.highest(count, keep),
        f"dh{count - keep}": lambda: die.lowest(count, keep),
    }
    how = draw(st.sampled_from(list(ways)))
    return f"{count}d{sides}{'!' * explodes}{how}", ways[how]()


def odds_of(die):
    return {total: die.probability(total) for total in die.outcomes()}


@given(terms(), terms(), st.integers(0, 9))
def test_odds_equal_icepools(first, second, constant):
    odds = adjudge.odds(f"{first[0]} - {second[0]} + {constant}", depth=2)
    assert odds == odds_of(first[1] - second[1] + constant)
    assert sum(odds.values()) == 1


def test_large_pools_equal_icepools():
    assert adjudge.odds("100d6") == odds_of(100 @ icepool.d6)
    assert adjudge.odds("10d10kh3") == odds_of(icepool.d10.highest(10, 3))


@pytest.mark.parametrize("text", ["3d4kh2-d3+1", "2d3!", "3d3!kl2", "-2d4dl1", "d1+d2"])
def test_rolling_face_by_face_agrees_with_the_odds(text):
    pool = notation(text, 2)
    branches, every = explore(lambda dice: Dice.total(dice, pool))
    assert {total: Fraction(ways, every) for total, ways in branches} == pool.odds()


def test_every_way_of_branching_agrees_with_brute_force():
    def wound(dice, bonus):
        return dice.die(3) + bonus > 2

    def rule(dice):
        mine, theirs = dice.opposed(notation("2d2"), notation("d4"))
        hit = dice.against(6, 5, 0, 99) >= 5
        return mine > theirs, hit, dice.part(wound, int(hit))

    every_roll = list(product(*(range(1, sides + 1) for sides in (2, 2, 4, 6, 3))))
    counted = Counter(rule(GivenDice(faces)) for faces in every_roll)
    branches, every = explore(rule)
    assert {r: Fraction(n, every) for r, n in branches} == {r: Fraction(n, 288) for r, n in counted.items()}


def test_a_rule_with_too_many_branches_is_refused():
    with pytest.raises(BadInput, match="branches"):
        explore(lambda dice: sum(dice.faces(8, 20)))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2 D6", "2d6"),
        ("d00", "1d100"),
        ("D%", "1d100"),
        ("+4", "4"),
        ("d6 −2", "1d6-2"),
        ("d6–2", "1d6-2"),
        ("2d20k", "2d20kh1"),
    ],
)
def test_notation_as_typed(typed, meant):
    assert str(notation(typed)) == meant


@pytest.mark.parametrize(
    "text",
    [
        "d1!",
        "999999999d20",
        "d0",
        "0d6",
        "2d6kh3",
        "2d6dl2",
        "",
        "2d",
        "1 2",
        "2d6+",
        "(" * 500,
        "d6+" * 99,
        "999d999",
        "500d20kh250",
        "99d99!",
    ],
)
def test_bad_or_huge_notation_is_refused(text):
    with pytest.raises(BadInput):
        adjudge.odds(text)


def test_seeded_dice_are_fair_and_repeat():
    faces = SeededDice(7).faces(6000, 6)
    assert (
        sum((count - 1000) ** 2 / 1000 for count in Counter(faces).values()) < 20.5
    )  # chi-squared, p = 0.001
    assert SeededDice(7, drawn=10).faces(5, 6) == faces[10:15] != SeededDice(8, drawn=10).faces(5, 6)


def test_given_faces_must_be_possible_and_just_enough():
    throw = {"rule": "snowballs.throw", "distance": 1}
    with pytest.raises(DiceNeeded, match="roll 1d4"):
        adjudge.rule(throw, dice=[12])
    for faces, cause in ([13], "d12"), ([0], "d12"), ([True], "d12"), ([1, 1], "too many"):
        with pytest.raises(BadInput, match=cause):
            adjudge.rule(throw, dice=faces)
    assert read_faces("00, 3 4") == [100, 3, 4]
