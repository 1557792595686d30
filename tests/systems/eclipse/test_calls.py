"""The referee calls for a Listen or Spot check."""

import pytest
from eclipse_battles import BUSH, HIDDEN, asked, battle, duel, orders, pieces, rolled, told, turn

from adjudge import Refused


def call(fight, command, **more):
    fight.order(command, seat="referee", **more)
    return fight


def test_a_hopeless_check_is_rolled_when_it_is_called_for_and_a_modifier_can_save_it():
    fight = call(duel(HIDDEN, cover=BUSH), "spot mark archer", dice=[20])
    assert (rolled(fight)["odds"], list(pieces(fight, "Blue"))) == ({"unnoticed": "1"}, ["mark"])
    call(fight, "spot mark archer", dice=[20], modifiers={"A glint of steel": 13})
    assert "archer" in pieces(fight, "Blue")
    assert "Mark rolls 20 on a Spot check, for a total of 33." in told(fight, "Blue")


def test_a_call_costs_no_action_even_while_a_shot_waits_for_its_answer():
    fight = call(orders(duel(), "shoot mark"), "listen mark archer")
    assert fight.legal_orders() == ["dodge", "stand"]
    assert (turn(orders(fight, "stand")), fight.view()["prompt"][:20]) == ("archer", "Archer has 1 action.")


def test_only_the_referee_calls_and_only_in_full():
    with pytest.raises(Refused, match="Only the referee"):
        duel().order("spot archer mark", seat="Red")
    assert told(orders(duel(), "se"))[-1] == "Archer searches, and finds nobody."


def test_a_call_names_a_watcher_and_an_enemy():
    with pytest.raises(Refused, match="not an enemy of Archer"):
        call(duel(), "spot archer archer")


def test_calls_are_offered_for_the_best_placed_watchers_of_each_hidden_figure():
    blue = {f"Guard {feet}": {"at": [feet, 100]} for feet in range(900, 200, -100)}
    fight = battle({"Archer": {"at": [100, 100], **HIDDEN}}, blue)
    assert fight.recorded.engine.referee_orders() == [
        (verb, f"guard-{feet}", "archer") for verb in ("listen", "spot") for feet in range(300, 800, 100)
    ]


@pytest.mark.parametrize(("verb", "purpose"), [("listen", "Mark listens"), ("spot", "Mark looks")])
def test_the_player_rolls_their_own_die_and_the_referee_the_hiders(verb, purpose):
    fight = call(
        duel({"hidden": True, "hide": 60, "sneak": 60}, real_dice=["Blue", "referee"]), f"{verb} mark archer"
    )
    assert asked(fight) == ("Blue", purpose, "1d20")
    fight.roll([9], seat="Blue")
    assert asked(fight) == ("referee", f"{purpose} for Archer: the hider's check", "1d20")
    assert fight.view("Blue")["pending"] is None
    fight.roll([4])
    assert rolled(fight)["result"]["dice"] == [9, 4]


@pytest.mark.parametrize("verb", ["listen", "spot"])
@pytest.mark.parametrize(
    "hider", [{"at": [110, 100]}, {"at": [900, 300]}, {"hide_check": 90}, {"hidden": False, "at": [140, 100]}]
)
def test_a_player_who_notices_nothing_learns_their_own_total_and_no_more(verb, hider):
    sneaky = {"hidden": True, "hide": 60, "sneak": 60, "at": [100, 100]}
    fight = duel(sneaky | hider, {"spot": 3, "listen": 3}, real_dice=["Blue"], rain=True)
    since = fight.version + 1
    call(fight, f"{verb} mark archer").roll([9], seat="Blue")
    [line] = fight.log("Blue", since=since)
    assert line["text"] == f"Mark rolls 9 on a {verb.title()} check, for a total of 12."
    assert (line["ruling"], line["target"]) == (None, None)


def test_a_hide_check_that_a_call_rolled_stands():
    fight = call(duel({"hidden": True, "hide": 40}, cover=BUSH), "spot mark archer", dice=[1, 7])
    assert rolled(call(fight, "spot mark archer", dice=[1]))["facts"]["hider_total"] == 47


@pytest.mark.parametrize(("verb", "dice"), [("listen", [20, 1]), ("spot", [20, 1])])
def test_a_called_check_that_succeeds_raises_the_alarm(verb, dice):
    fight = duel({"hidden": True, "hide": 40}, {"alert": False})
    fight.overrule("archer.hide", 0)
    assert told(call(fight, f"{verb} mark archer", dice=dice), "Blue")[-1] == "Blue raises the alarm."
