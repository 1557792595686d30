"""Dice mean what was meant, or are refused with the spellings that would serve."""

import pytest
from icepool import d, d6, d10, d20

import adjudge
from adjudge import BadInput
from adjudge.core.dice.asking import TypedDice
from adjudge.core.dice.respelling import respelt


def chances(die):
    return {total: die.probability(total) for total in die.outcomes()}


def rule(expression, **facts):
    return adjudge.rule({"rule": "own.x", "define": {"facts": facts, "steps": {"hits": expression}}})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1d10 x 10", d10 * 10),
        ("2d6 X 2", (2 @ d6) * 2),
        ("(2d6+3)x2", (2 @ d6 + 3) * 2),
        ("3 x d4", d(4) * 3),
        ("1/2*4d6", (4 @ d6) // 2),
        ("4d6*(3/2)", (4 @ d6) * 3 // 2),
        ("1/2*1/2*4d6", (4 @ d6) // 4),
        ("(1+1/2) x 2d6", (2 @ d6) * 3 // 2),
        ("d6/(1/2)", d6 * 2),
        ("floor(3/2)*d6", d6),
        ("d6+7/2", d6 + 3),
        ("4d6 drop lowest", d6.highest(4, 3)),
        ("4d6, drop the two lowest + 1", d6.highest(4, 2) + 1),
        ("4d6 keep highest 3", d6.highest(4, 3)),
        ("1d20+5 adv", d20.highest(2) + 5),
        ("d20+d4 with disadvantage", d20.lowest(2) + d(4)),
        ("2d6ro1mi2", 2 @ d6.reroll([1], depth=1).clip(2, None)),
    ],
)
def test_it_means_what_was_meant(typed, meant):
    assert adjudge.odds(typed) == chances(meant)


@pytest.mark.parametrize(
    ("typed", "spellings"),
    [
        ("1d100x10", ["*10", "!10"]),
        ("6d10x5=10", ["Foundry", "!10", "!5 = 10"]),
        ("4d6rr2<3", ["rr<3", "rr2 < 3"]),
        ("2d6mi2ro1", ["ro1min2"]),
        ("2d6!ro1", ["ro1!"]),
        ("3d6ma5!", ["!max5"]),
        ("2d6 adv", ["2d6kh1"]),
        ("2d20 adv", ["2d20kh1"]),
        ("1/2 d6", ["1/2*1d6", "1/(2d6)"]),
        ("2d6 doubled", ["*2"]),
        ("4d6 best three", ["4d6kh3"]),
    ],
)
def test_the_unclear_is_refused_with_the_spellings_that_would_serve(typed, spellings):
    with pytest.raises(BadInput) as refused:
        adjudge.odds(typed)
    assert [each for each in spellings if each not in str(refused.value)] == []


@pytest.mark.parametrize("mark", ["save + ap", "4 + ap", "save-1"])
def test_a_mark_that_runs_on_into_a_sum_asks_for_brackets(mark):
    with pytest.raises(BadInput, match=r"Write cs<\(.*\) to change the mark, or cs<\("):
        rule(f"(wounds)d6 cs< {mark}", wounds=3, save=4, ap=1)
    assert rule("(wounds)d6 cs< (save + ap)", wounds=3, save=4, ap=1).mean("hits") == 2


@pytest.mark.parametrize(
    ("typed", "counted"), [("6d10>=7+1", "6d10cs>=(7+1)"), ("{d20,d20}>=10", "{1d20,1d20}cs>=10")]
)
def test_comparing_a_total_has_a_hint(typed, counted):
    assert [hint.endswith(f"write {counted}.") for hint in TypedDice(typed).hints] == [True]


def test_a_rule_has_the_hint_too_unless_no_die_could_reach_the_mark():
    def hints(ruling):
        return [step.label for step in ruling.steps if "compares the total" in step.label]

    (hint,) = hints(rule("(shots)d6 >= skill", shots=3, skill=4))
    assert hint.endswith("write (shots)d6cs>=(skill).")
    assert hints(rule("2d6 <= nerve", nerve=7)) == []


@pytest.mark.parametrize(
    ("stored", "now"),
    [
        ("1d10 x 10", "1d10!10"),
        ("1d100x10", "1d100!10"),
        ("1/2*4d6", "0*4d6"),
        ("1/2d6", "1/(2d6)"),
        ("6d10x5=10", "6d10!5 == 10"),
        ("2d6mi2ro1", "2d6ro1min2"),
        ("(wounds)d6 cs< save + ap", "(wounds)d6cs<(save)+ap"),
        ("(n)d6cs>=4+ap", "(n)d6cs>=(4)+ap"),
        *[(each, each) for each in ("3d6/2", "2d6 + 7/2", "3d6x", "4d6max5", "Box 2 x 3 feet")],
    ],
)
def test_what_was_stored_is_respelt_to_say_what_it_did(stored, now):
    assert respelt({"steps": {"a": stored}, "title": stored}) == {"steps": {"a": now}, "title": stored}


def test_00_is_a_hundred_on_percentile_dice():
    assert TypedDice("d100").roll([0]).total == 100


@pytest.mark.parametrize("date", ["2026-02-08", "46061", 46061])
def test_a_date_is_no_damage_from_the_referee_or_a_condition(date):
    battle = adjudge.Battle("calidar/duel", seed=1)
    with pytest.raises(BadInput, match="looks like a date"):
        battle.damage("Ark", date)
    with pytest.raises(BadInput, match="looks like a date"):
        battle.condition("Ark", {"label": "On fire", "each_round": date})


def test_a_free_roll_takes_faces_as_they_are_typed():
    battle = adjudge.Battle("calidar/duel", seed=1)
    assert "1 (1, -1, 0, 1)" in battle.free_roll("4dF", dice="+ - 0 +")[0]["text"]
    assert "100 (100)" in battle.free_roll("d100", dice="00")[0]["text"]
