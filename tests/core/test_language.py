"""The dice of the language, held to icepool and to every way that the faces can fall."""

import json
import warnings
from fractions import Fraction
from itertools import product

import icepool
import pytest
from command_line import tables, verified
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

import adjudge
from adjudge import BadInput, DiceNeeded
from adjudge.core.dice.asking import TypedDice
from adjudge.core.dice.exhaustive import explore
from adjudge.core.dice.fields import Notation
from adjudge.core.dice.language import common, grammar
from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.notation import notation
from adjudge.core.dice.sources import Dice, SeededDice, read_faces
from adjudge.core.reading.forms import adapter

FATE = Die([-1, 0, 1])


def odds_of(die):
    return {int(total): die.probability(total) for total, ways in die.items() if ways}


def ten_again(depth):
    return d(10).map(lambda face: 1 + ten_again(depth - 1) if face == 10 and depth else int(face >= 8))


ICEPOOL = {
    "(2d6+3)*2": lambda: (2 @ d(6) + 3) * 2,
    "3d6/2": lambda: 3 @ d(6) // 2,
    "(d6-4)/2": lambda: (d(6) - 4) // 2,
    "d20+-5": lambda: d(20) - 5,
    "2d6[fire]+3": lambda: 2 @ d(6) + 3,
    "4dF": lambda: 4 @ FATE,
    "3d{0,0,1,2}": lambda: 3 @ Die([0, 0, 1, 2]),
    "5d{1,10,-100}kh3": lambda: Die([1, 10, -100]).highest(5, 3),
    "7d{1,10,100}": lambda: 7 @ Die([1, 10, 100]),
    "d6*10+d6": lambda: d(6) * 10 + d(6),
    "4d6d1": lambda: d(6).highest(4, 3),
    "{d8!,d6!}kh1": lambda: icepool.highest(d(8).explode(depth=3), d(6).explode(depth=3)),
    "{d4,2d6,d8,5}kl2": lambda: icepool.Pool([d(4), 2 @ d(6), d(8), Die([5])]).lowest(2).sum(),
    "{d4,d6,d8}cs>=4": lambda: (d(4) >= 4) + (d(6) >= 4) + (d(8) >= 4),
    "2d6ro<=2": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "d20rr1": lambda: d(20).reroll([1], depth="inf"),
    "4d6rr<3kl2": lambda: d(6).reroll([1, 2], depth="inf").lowest(4, 2),
    "4d6min2": lambda: 4 @ d(6).clip(2, None),
    "3d8max6": lambda: 3 @ d(8).clip(None, 6),
    "d10!>=9": lambda: d(10).explode([9, 10], depth=3),
    "3d6xo": lambda: 3 @ d(6).explode(depth=1),
    "5d6ro1!kh2": lambda: d(6).reroll([1], depth=1).explode(depth=3).highest(5, 2),
    "6d10cs>=8": lambda: 6 @ (d(10) >= 8),
    "6d10!cs>=8": lambda: 6 @ ten_again(3),
    "5d6!!cs>=8": lambda: 5 @ (d(6).explode(depth=3) >= 8),
    "5d10cs>=6f1": lambda: 5 @ d(10).map(lambda face: (face >= 6) - (face == 1)),
    "5d6kh3cs<4": lambda: d(6).pool(5).highest(3).keep_outcomes([1, 2, 3]).size(),
    "d20+5>=15": lambda: d(20) + 5 >= 15,
    "3d6>2d10": lambda: 3 @ d(6) > 2 @ d(10),
    "(d4-1)d6": lambda: (d(4) - 1) @ d(6),
    "2d(d4)": lambda: d(4).map(lambda sides: 2 @ d(sides)),
    "3d6cs>=(d6)": lambda: d(6).map(lambda mark: 3 @ (d(6) >= mark)),
    "max(d6,d8,3)-min(d4,d4)": lambda: icepool.highest(d(6), d(8), Die([3])) - d(4).lowest(2),
    "if(d20>=11,2d6,0)": lambda: (d(20) >= 11).if_else(2 @ d(6), 0),
    "d6>4 or d6>4 and not d2==1": lambda: (d(6) > 4) | ((d(6) > 4) & (d(2) != 1)),
}


@pytest.mark.parametrize("text", ICEPOOL)
def test_odds_equal_icepools(text):
    assert adjudge.odds(text, depth=3) == odds_of(ICEPOOL[text]())


@st.composite
def handfuls(draw):
    choices = [
        ["d3", "2d2", "2d3", "2dF", "d{1,1,3}", "2d{-2,1,9}", "(d2-1)d3"],
        ["", "", "ro1", "ro<=1"],
        ["", "", "!", "!!", "!p", "!1", "xo"],
        ["", "", "min2", "max1"],
        ["", "", "kh1", "kl1"],
        ["", "", "cs>=2", "cs<2", "cs>=2f1"],
    ]
    return "".join(draw(st.sampled_from(each)) for each in choices)


SMALL = st.sampled_from(["d2", "d3", "2", "-3", "dF", "d2[a]"])
SHAPES = [
    *(f"{{}}{sign}{{}}" for sign in ("+", "-", "*", "+-", " >= ", " != ", " and ", " or not ")),
    *(
        "-({})/2-{}",
        "{}%2*{}",
        "min({},{})",
        "if(d2==1,{},{})",
        "abs({}-{})",
        "{{{},{},2}}dl1",
        "-({}/2)*({}>1)",
    ),
]


@settings(max_examples=120, deadline=None)
@given(st.sampled_from(SHAPES), handfuls(), SMALL)
def test_rolling_face_by_face_agrees_with_the_odds_and_the_text_reads_back(shape, first, second):
    pool = notation(shape.format(first, second), 1)
    branches, every = explore(lambda dice: Dice.total(dice, pool))
    assert {total: Fraction(ways, every) for total, ways in branches} == pool.odds()
    assert notation(str(pool), 1).odds() == pool.odds()


def test_the_short_cut_for_common_dice_reads_them_as_the_grammar_does():
    def outcome(read, text):
        try:
            return read(text)
        except Mistake as mistake:
            return mistake.cause, mistake.at

    modifiers = ["", "!", "kh2", "dl7", "kh>=2", "ro1", "rr<=6", "cs>=4", "cs3"]
    texts = map("".join, product(["d6", "4d6", "3d1"], modifiers, modifiers, ["", "-0", "+12"]))
    read = {text: found for text in texts if (found := outcome(common.read, text))}
    assert len(read) > 400 and read == {text: outcome(grammar.parse, text) for text in read}


@pytest.mark.parametrize("text", ["4d6!kh3-2d4!+d8", "3d2!dl1", "2d20kl1-1"])
def test_a_roll_draws_its_dice_in_the_order_that_a_pool_does(text):
    assert all(TypedDice(text).roll(seed=n).total == SeededDice(n).total(notation(text)) for n in range(40))


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("/roll 4d6k3 # strength", "4d6kh3"),
        ("[[2d20kl]]", "2d20kl1"),
        ("!r 4d6pl1", "4d6dl1"),
        ("(1d6, 1d8)kh1", "{d6,d8}kh1"),
        ("3d6x", "3d6!"),
        ("3d6e6", "3d6!"),
        ("3d6!!", "3d6!"),
        ("3d6x>=5", "3d6!>=5"),
        ("8d6mi2", "8d6min2"),
        ("8d6ma5", "8d6max5"),
        ("4d6sd", "4d6"),
        ("4DF", "4d{-1,0,1}"),
        ("3d6//2", "3d6/2"),
        ("floor(3d6/2)", "3d6/2"),
        ("ceil(3d6/4)", "-(-3d6/4)"),
        ("round(d10/3)", "d{0,1,1,1,2,2,2,3,3,3}"),
        ("2d6 × 10", "2d6*10"),
        ("5d10cs≥6df=1", "5d10cs>=6f1"),
        ("4 d 6 ! kh 3", "4d6!kh3"),
    ],
)
def test_other_tools_spellings_mean_ours(theirs, ours):
    assert adjudge.odds(theirs) == adjudge.odds(ours)


@pytest.mark.parametrize(
    ("text", "offset", "cause"),
    [
        ("d20r1", 3, "ro1 for once, or rr1"),
        ("2d6r<3", 3, "ro<3 for once, or rr<3"),
        ("3d6cf1", 3, "write cs1|write cs=1"),
        ("d6!=3", 2, "!3 to explode"),
        ("4d6xkh3", 3, "kept by its total"),
        ("4d6k>3", 3, "kept by their faces"),
        ("3d6x10", 3, r"\*10"),
        ("4d6kh3ro1", 6, "write ro1kh3"),
        ("{4d6+1}kh1", 7, "two or more"),
        ("1+d6rr<=6", 2, "never end"),
        ("d6!>=1", 0, "never stop"),
        ("d2rr1!", 0, "never stop"),
        ("6/(d6-1)", 1, "divide by zero"),
        ("d6+dodge", 3, "no name is known"),
        ("d6+1.5", 4, "whole"),
        ("(2d6+1", 6, r"'\)' is missing"),
        ("1<d6<5", 4, "joined with 'and'"),
        ("open(1)", 0, "not a known function"),
        ("2d(d4-1)", 3, "sides, not 0"),
        ("d1000*d1000*d1000", 5, "limit for exact odds"),
        ("999999999*999999999", 9, "limit"),
    ],
)
def test_a_mistake_has_its_place_and_its_cause(text, offset, cause):
    with pytest.raises(BadInput, match=cause) as caught:
        adjudge.odds(text)
    assert caught.value.problems[0].offset == offset


@pytest.mark.parametrize(
    ("text", "words", "hint"),
    [
        ("4d6d1+2", "All but the lowest of four 6-sided dice, plus 2.", ""),
        ("6d10cs>=8", "How many of six 10-sided dice show 8 or more.", ""),
        ("d66", "One 66-sided die.", "d6*10+d6"),
        ("5d10>8", "Whether the total of five 10-sided dice is more than 8.", "5d10cs>=8"),
        ("2d6>=7", "Whether the total of two 6-sided dice is 7 or more.", ""),
        ("2d6ro<2", "Two 6-sided dice, each rolled again once on less than 2.", "<=2"),
        ("2-8", "2 minus 8.", "2d4"),
    ],
)
def test_an_answer_says_what_was_understood(text, words, hint, run):
    for command in ("odds", "roll"):
        out = " ".join(run(command, text).out.split())
        assert words in out and hint in out
    assert bool(TypedDice(text).hints) == bool(hint)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d10", "0,4", 14),
        ("d%", "00+2", 2),
        ("d%", "00", 100),
        ("2d%", "00 + 0, 90+0", 190),
        ("4dF", "+ + - 0", 1),
        ("4dF", "1,1,-1,+1", 2),
        ("2d{0,0,1,5}", "0,5", 5),
        ("2d6ro<=2", "1,5,2", 7),
        ("d20rr1", "1,1,7", 7),
        ("3d10!cs>=8", "0,3,8,9", 3),
        ("{d8!,d6!}kh1", "5,6,2", 8),
        ("if(d20>=11,2d6,0)", "3", 0),
    ],
)
def test_real_dice_are_typed_as_they_show(text, faces, total):
    rolled = TypedDice(text).roll(read_faces(faces))
    assert rolled.total == total == TypedDice(text).roll(rolled.faces).total


def test_whoever_rolls_is_told_the_label():
    with pytest.raises(DiceNeeded, match="roll 2d6 for: fire"):
        TypedDice("d8+2d6[fire]").roll([3])


def test_dice_too_large_for_exact_odds_are_sampled_on_request(run):
    assert "ask for a sample" in run("odds", "d1000*d1000").err
    answer = json.loads(run("odds", "d1000*d1000>250000", "--sample", "4000", "--seed", "1", "--json").out)
    truth = sum(1000 - min(250000 // face, 1000) for face in range(1, 1001)) / 10**6
    assert abs(Fraction(answer["mean"]) - truth) < answer["estimate"]["margin"] < 0.02
    assert "estimate from 50 rolls" in run("odds", "d6", "--sample", "50").out


def shot(damage):
    weapon = {"short": 3, "medium": 6, "long": 9, "damage": damage}
    target = {"ar": 10, "length": 40}
    return adjudge.rule({"rule": "calidar.attack", "weapon": weapon, "target": target, "distance": 2})


def labels(ruling):
    return " ".join(step.label for step in ruling.steps)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[
            ("2-8", "2d4"),
            ("3–18", "3d6"),
            ("2-7", "1d6+1"),
            ("1-6", "1d6"),
            ("2-12", "2d6"),
            ("3-9", "2d4+1"),
        ],
        *[("2-4", "1d3+1"), ("4-16", "4d4"), ("0-3", "1d4-1"), ("1-7", "1d7"), ("5-30", "5d6")],
    ],
)
def test_damage_written_as_a_range_is_that_range_and_the_ruling_says_so(typed, meant):
    ruling = shot(typed)
    assert ruling.distributions == shot(meant).distributions
    assert f"{meant} (read from the range {typed})" in labels(ruling)
    field = adapter(Notation)
    assert f"{field.validate_python(field.dump_python(field.validate_python(typed)))}".startswith(
        f"{meant} ("
    )


def test_damage_that_can_only_be_negative_is_taken_with_a_warning():
    with pytest.warns(UserWarning, match="'d4-9'.*negative"):
        assert "negative" in labels(shot("d4-9"))


@pytest.mark.parametrize("typed", [46061, "2026-02-08", "08-02-2026"])
def test_damage_that_a_spreadsheet_made_a_date_of_is_refused(typed):
    with pytest.raises(BadInput, match=f"'{typed}' looks like a date: a spreadsheet"):
        shot(typed)


def test_fixed_damage_in_brackets_is_saved_so_that_it_reads_again():
    field = adapter(Notation)
    assert field.dump_python(field.validate_python("(46061)")) == "(46061)"
    assert max(shot("(46061)").distributions["damage"]) == 2 * 46061


@pytest.mark.parametrize("typed", ["8-Feb", "Feb-08", "2/8/2026", "2/8", "08.02.2026"])
def test_a_date_is_not_taken_for_a_division(typed):
    with pytest.raises(BadInput, match=f"'{typed}' looks like a date"):
        shot(typed)


@pytest.mark.parametrize("typed", ["2d6-1", "10-2", 0, "(2d6ro1+3)*2", "4dF+4[cold]", "6d10cs>=8"])
def test_a_weapon_takes_any_dice(typed):
    with warnings.catch_warnings(action="error"):
        ruling = shot(typed)
    assert max(ruling.distributions["damage"]) == 2 * max(adjudge.odds(str(typed)))
    assert all(ruling.roll(seed=n).result["damage"] in ruling.distributions["damage"] for n in range(20))


@pytest.mark.parametrize(
    ("damage", "asked"), [("2-8", "damage"), ("2d6ro1[fire]", "fire"), ("4dF+4", "-1, 0, 1")]
)
def test_a_battle_takes_any_dice_from_real_hands_and_its_record_verifies(damage, asked):
    weapons = {name: {"damage": damage} for name in tables("calidar")["weapons"]}
    lines, purposes = [], []
    sides = adjudge.Battle("calidar/duel").sides
    battle = adjudge.Battle(
        "calidar/duel", seed=1, house=[{"weapons": weapons}], real_dice=sides, record=lines.append
    )
    while not battle.outcome and not any(asked in purpose for purpose in purposes[:-2]):
        if roll := battle.pending:
            purposes.append(f"{roll['purpose']} {roll.get('shows')}")
            battle.roll([max(roll.get("shows", [roll["sides"]]))] * roll["count"])
        else:
            battle.bot("captain")
    assert any(asked in purpose for purpose in purposes)
    assert verified(lines) == "sound"
