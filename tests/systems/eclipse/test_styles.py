from math import dist

import pytest
from eclipse_battles import BOW, BUSH, HIDDEN, battle, duel, pieces

import adjudge
from adjudge.systems.eclipse.bot.styles import STYLES


def test_one_who_rushes_runs_straight_for_the_goal():
    sides = [
        {"name": "Red", "wins": [{"reach": [400, 100]}], "pieces": [{"at": [0, 100], "agility": 99, **BOW}]},
        {"name": "Blue", "pieces": [{"at": [50, 150]}]},
    ]
    fight = adjudge.Battle({"system": "eclipse", "size": [500, 200], "sides": sides}, seed=1)
    assert fight.bot("rush")[0]["text"] == "Piece runs 70 ft east."


def test_one_who_lies_low_does_not_give_itself_away():
    fight = duel(HIDDEN, {"toughness": 10}, cover=BUSH)
    assert fight.bot("lie-low")[0]["text"] == "Archer waits."


def test_one_who_stands_off_backs_away_from_a_sword():
    fight = duel(mark={"at": [108, 100]})
    fight.bot("stand-off")
    assert dist(pieces(fight)["archer"]["at"], (108, 100)) >= 27


def test_focused_fire_falls_on_the_foe_that_is_hurt():
    fight = battle(
        {"Archer": {"at": [100, 100], **BOW}}, {"Near": {"at": [150, 100]}, "Hurt": {"at": [190, 150]}}
    )
    fight.overrule("hurt.wounds", 1)
    fight.bot("focus")
    assert fight.view()["acting"]["piece"] == "hurt"


@pytest.mark.parametrize("style", STYLES)
def test_a_style_gives_legal_orders_to_odd_figures(style):
    red = {"Rooted": {"at": [0, 0], "walk": 0, "run": 0, **BOW}, "Up": {"at": [100, 100], "perch": 40}}
    blue = {"Near": {"at": [3, 0]}, "Sly": {"at": [110, 100], "elyrial": True, **BOW, **HIDDEN}}
    fight = battle(red, blue, cover=BUSH, rounds=5)
    while not fight.outcome:
        fight.bot(style)
    assert fight.view()["round"] > 1
