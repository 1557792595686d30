"""Pools and their readers, held to a list of every throw and to icepool."""

import random
from collections import Counter
from fractions import Fraction
from itertools import groupby, product

import icepool
import pytest
from command_line import starter
from icepool import d4, d6, d8, d10

import adjudge
from adjudge import BadInput, DiceNeeded


def own(steps, outcomes=None, **more):
    return {"rule": "own.test", "define": {"steps": steps, "outcomes": outcomes, **more}}


def example(name, **facts):
    return adjudge.rule({**starter(f"own.{name}"), **facts})


def odds_of(die):
    return {value: die.probability(value) for value, ways in die.items() if ways}


def shares(values):
    found = Counter(values)
    return {value: Fraction(ways, found.total()) for value, ways in found.items()}


def throws(*sides):
    return product(*[range(1, each + 1) for each in sides])


def nth(faces, place):
    return faces[place - 1] if 1 <= place <= len(faces) else 0


def longest_run(faces):
    return max(len([*run]) for _, run in groupby(enumerate(sorted(set(faces))), lambda at: at[1] - at[0]))


READINGS = {
    "{}": sum,
    "{} kh2": lambda faces: sum(sorted(faces)[-2:]),
    "{} dh1": lambda faces: sum(sorted(faces)[:-1]),
    "{} kl9": sum,
    "{} cs>= 3": lambda faces: sum(face >= 3 for face in faces),
    "{} cs>=3 f1": lambda faces: sum((face >= 3) - (face == 1) for face in faces),
    "{} kl2 cs>2": lambda faces: sum(face > 2 for face in sorted(faces)[:2]),
    "highest({})": max,
    "highest({}, 2)": lambda faces: nth(sorted(faces, reverse=True), 2),
    "lowest({}, 3)": lambda faces: nth(sorted(faces), 3),
    "lowest({}, 0)": lambda faces: 0,
    "highest({}, 9)": lambda faces: 0,
    "largest_set({})": lambda faces: max(Counter(faces).values()),
    "longest_run({})": longest_run,
}
POOLS = {"pool(4d4)": (4, 4, 4, 4), "pool(2d6, d3, d4)": (6, 6, 3, 4), "times(2, d5)": (5, 5)}


@pytest.mark.parametrize("pool", POOLS)
@pytest.mark.parametrize("reading", READINGS)
def test_each_reader_equals_a_list_of_every_throw(pool, reading):
    text, read = reading.format(pool), READINGS[reading]
    assert adjudge.odds(text) == shares(map(read, throws(*POOLS[pool])))
    for faces in random.Random(1).sample([*throws(*POOLS[pool])], 12):
        assert adjudge.rule(own({"it": text}), dice=faces).result["it"] == read(faces)


@pytest.mark.parametrize("seed", range(25))
def test_several_readings_are_of_one_throw(seed):
    chance = random.Random(seed)
    pool, readings = chance.choice([*POOLS]), chance.sample([*READINGS], 3)
    steps = dict(zip("abc", [each.format("roll") for each in readings], strict=True))
    ruling = adjudge.rule(own({"roll": pool, **steps, "all": "(a * 40 + b) * 40 + c"}))
    found = [[READINGS[each](faces) for each in readings] for faces in throws(*POOLS[pool])]
    assert ruling.distributions["all"] == shares((a * 40 + b) * 40 + c for a, b, c in found)
    assert ruling.distributions["roll"] == shares(map(sum, throws(*POOLS[pool])))


@pytest.mark.parametrize(
    ("steps", "value"),
    [
        ({"it": "roll cs== (highest(roll))"}, lambda r, x: r.count(max(r))),
        ({"mark": "d4", "it": "roll cs>= mark"}, lambda r, x: sum(face >= x for face in r)),
        ({"it": "roll cs>=(d4)"}, lambda r, x: sum(face >= x for face in r)),
        ({"same": "roll", "it": "highest(same) - lowest(roll)"}, lambda r, x: max(r) - min(r)),
        (
            {"more": "pool(roll, d4)", "it": "highest(more, 2) * 9 + roll"},
            lambda r, x: sorted([*r, x])[-2] * 9 + sum(r),
        ),
        (
            {"other": "pool(d4)", "it": "pairs_won(roll, other) * 9 + other"},
            lambda r, x: (max(r) > x) * 9 + x,
        ),
    ],
)
def test_a_pool_is_read_against_what_is_rolled_later(steps, value):
    found = adjudge.rule(own({"roll": "pool(3d4)", **steps})).distributions["it"]
    assert found == shares(value(faces[:3], faces[3]) for faces in throws(4, 4, 4, 4))


@pytest.mark.parametrize(("first", "second"), [(3, 2), (1, 2), (2, 3), (0, 2), (2, 2)])
def test_pairs_are_won_from_the_top_and_a_tie_is_not_won(first, second):
    def won(faces):
        ours, theirs = sorted(faces[:first], reverse=True), sorted(faces[first:], reverse=True)
        return sum(a > b for a, b in zip(ours, theirs, strict=False))

    text, every = f"pairs_won(({first})d4, {second}d5)", [*throws(*[4] * first, *[5] * second)]
    assert adjudge.odds(text) == shares(map(won, every))
    assert all(adjudge.rule(own({"it": text}), dice=each).result["it"] == won(each) for each in every[::37])


def test_a_pool_of_a_rolled_size_and_a_run_across_a_gap():
    assert adjudge.odds("highest((d3)d6)") == odds_of(icepool.d(3).map(d6.highest))
    assert adjudge.odds("longest_run(3d{1,2,4})") == shares(map(longest_run, product((1, 2, 4), repeat=3)))


def test_the_best_die_has_its_critical_in_the_same_throw():
    def outcome(faces):
        return (
            "critical"
            if faces.count(6) > 1
            else ["failure", "partial", "success"][(max(faces) > 3) + (6 in faces)]
        )

    assert example("best").odds == shares(map(outcome, throws(6, 6, 6)))
    assert example("best").odds["success"] == Fraction(25, 72)


def test_a_pushed_pool_equals_a_list_of_every_throw():
    def after(faces):
        first, again = faces[:3], faces[3:]
        if first.count(6) >= 2:
            return first.count(6), 0
        last = [new if old not in (1, 6) else old for old, new in zip(first, again, strict=True)]
        return last.count(6), last.count(1)

    found, every = example("push", dice=3, needed=2).distributions, [*map(after, throws(*[6] * 6))]
    assert (found["sixes"], found["harm"]) == tuple(map(shares, zip(*every, strict=True)))


def test_the_other_starters_equal_icepools():
    assert example("sets", dice=20).distributions["width"] == odds_of(d10.pool(20).largest_count())
    wild = icepool.highest(d8.explode(depth=9), d6.explode(depth=9))
    assert example("wild").distributions["raises"] == odds_of(
        wild.map(lambda total: max((total - 4) // 4, 0))
    )
    assert example("scores").distributions["second"] == odds_of(d6.highest(4, 3).pool(6)[-2])


def test_real_dice_are_asked_for_once_and_by_the_pools_name():
    rule = starter("own.best")
    with pytest.raises(DiceNeeded, match="roll"):
        adjudge.rule(rule, dice=[6])
    assert adjudge.rule(rule, dice=[6, 2, 6]).result["outcome"] == "critical"


def test_facts_and_steps_may_have_the_names_of_the_functions():
    steps = {"highest": "(pool)d6kh1 + times", "lowest": "highest(pool((pool)d4)) + highest"}
    found = adjudge.rule(own(steps, facts={"pool": 2, "times": 1})).distributions["lowest"]
    assert found == odds_of(d6.highest(2) + 1 + d4.highest(2))


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ({"roll": "3d6", "it": "1 + highest(roll)"}, r"steps.it: .*at 'roll\)'.*one number.*pool\(3d6\)"),
        ({"roll": "3d6", "it": "roll cs>= 5"}, "'roll' is one number"),
        ({"it": "largest_set(4)"}, "'4' is one number"),
        ({"it": "pool(4d6kh3)"}, r"times\(6, 4d6kh3\)"),
        ({"it": "highest(weapon)"}, r"steps.it: .*'1d6\+1' is one number"),
        ({"roll": "pool(3d6)", "it": "roll cs>= n + 1"}, "unclear"),
        ({"it": "times(1001, d6)"}, "1,000 dice"),
        ({"it": "highest(d20, d20)"}, r"which die.*max\(1d20, 1d20\)"),
        ({"a": "pool(2d6)", "b": "pool(d8)", "it": "lowest(a, b)"}, r"lowest\(pool\(a, b\)\)"),
        ({"roll": "pool(3d6)", "it": "roll kh n"}, r"kh\(n\)"),
    ],
)
def test_a_mistake_with_a_pool_names_its_place_and_cause(steps, said):
    with pytest.raises(BadInput, match=said):
        adjudge.rule(own(steps, facts={"weapon": "d6+1", "n": 1})).to_dict()


def test_a_pool_too_large_for_exact_odds_is_still_rolled_and_sampled():
    rule = own({"roll": "pool(300d100)", "width": "largest_set(roll) + longest_run(roll)"})
    with pytest.raises(BadInput, match=r"steps.roll: .*past the limit for exact odds"):
        adjudge.rule(rule).to_dict()
    assert len(adjudge.rule(rule, seed=1).result["dice"]) == 300
    assert sum(adjudge.rule(rule, sample=20).distributions["width"].values()) == 1


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2d6 + 3 fire", "2d6+3"),
        ("1d20 damage", "d20"),
        ("1d8 slashing + 2d6 cold iron", "d8+2d6"),
        ("17 (2d10 + 6)", "2d10+6"),
        ("3 (1d6) piercing damage", "d6"),
        ("17 (2d10 + 6) fire + 7 (2d6) cold", "2d10+6+2d6"),
        ("2d6*1.5", "2d6*3/2"),
        (".5*3d6", "3d6/2"),
        ("d20+0d6", "d20"),
        ("{4d6}kh2", "4d6kh2"),
        ("{2d6+d8}kh1", "max(d6, d6, d8)"),
        ("4d6p1", "4d{0,2,3,4,5,6}"),
        ("4dF.2", "4dF"),
        ("d20+5>=15 attack", "d20>=10"),
    ],
)
def test_what_people_type(typed, meant):
    assert adjudge.odds(typed) == adjudge.odds(meant)


@pytest.mark.parametrize(
    "typed",
    ["2d6 twice", "d6 per level", "2d6 or less", "3 attacks", "2(1d6)", "2d6+1.5", "d20>=10.5", "2d6%1.5"],
)
def test_what_could_mean_something_else_is_refused(typed):
    with pytest.raises(BadInput):
        adjudge.odds(typed)


def test_a_word_after_dice_is_no_label_where_it_could_be_a_name():
    with pytest.raises(BadInput, match="square brackets"):
        adjudge.rule(own({"it": "2d6 bonus"}, facts={"bonus": 1}))


def test_dice_that_are_kept_and_then_explode():
    extra = d4.explode(depth=8)
    kept = d4.pool(8).highest(4).expand()
    assert adjudge.odds("8d4kh4!") == odds_of(
        kept.map(lambda faces: sum(faces) + faces.count(4) @ extra, star=False)
    )
    assert adjudge.rule(own({"it": "3d4kl1!"}), dice=[4, 4, 4, 4, 2]).result["it"] == 10


def test_a_long_list_of_names_says_that_there_are_more():
    rule = own({"it": "table(rows, zzz)"}, tables={"rows": {f"row{n}": n for n in range(75)}})
    with pytest.raises(BadInput, match="and 15 more"):
        adjudge.rule(rule)


@pytest.mark.parametrize("faces", [(0, 1), (-1, 0, 1), (-3, -2), (2, 3, 3), (0, 500)])
def test_a_number_of_dice_that_is_itself_rolled(faces):
    dice, count = f"d{{{','.join(map(str, faces))}}}", (2 @ d4 - 3).clip(0, None)
    assert adjudge.odds(f"(2d4-3){dice}") == odds_of(count @ icepool.Die(faces))
    found = adjudge.rule(own({"many": "2d4-3", "it": f"(many){dice}"})).distributions["it"]
    assert found == odds_of(count @ icepool.Die(faces))


def test_a_pool_may_be_the_count_of_other_dice_by_its_total():
    steps = {"roll": "pool(2d4)", "same": "pool(roll)", "it": "(same)d2"}
    assert adjudge.rule(own(steps)).distributions["it"] == odds_of(2 @ d4 @ icepool.d(2))
    steps = {"roll": "pool(2d4)", "same": "pool(roll)", "it": "(roll)d2"}
    assert adjudge.rule(own(steps)).distributions["it"] == odds_of(2 @ d4 @ icepool.d(2))
