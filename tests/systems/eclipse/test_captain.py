import pytest
from bot_fights import wins
from command_line import scenario_names
from eclipse_battles import BOW, battle, duel, orders, pieces, told

import adjudge


def test_the_captain_holds_an_ambush_until_point_blank():
    fight = adjudge.Battle("eclipse/ambush", seed=1)
    while not (shots := [e for e in fight.log() if "shoots at" in e["text"]]):
        fight.bot()
    assert (shots[0]["target"], shots[0]["ruling"]["facts"]["accuracy_bonus"]) == ("lady", 42)


@pytest.mark.parametrize(("dodge", "dodges"), [(15, True), (-10, False)])
def test_the_captain_dodges_only_when_it_helps(dodge, dodges):
    fight = orders(duel(mark={"toughness": 15, "dodge": dodge}), "shoot mark")
    assert ("tries to dodge" in fight.bot()[0]["text"]) == dodges


def test_the_captain_takes_cover_from_another_archer():
    fight = duel(mark=BOW | {"toughness": 10}, cover=[{"at": [100, 125], "radius": 10}])
    assert fight.bot()[0]["text"] == "Archer walks 20 ft south, into cover."


def test_the_captain_shoots_at_the_foe_it_can_hurt():
    blue = {"Knight": {"at": [150, 100], "toughness": 40}, "Page": {"at": [190, 100]}}
    fight = battle({"Archer": {"at": [100, 100], **BOW}}, blue)
    fight.bot()
    assert fight.view()["acting"]["piece"] == "page"


def test_the_captain_walks_up_and_strikes_in_one_turn():
    fight = duel({"weapon": None}, {"at": [125, 100], "toughness": 10})
    fight.bot(), fight.bot()
    assert told(fight)[1].startswith("Archer strikes at Mark")


@pytest.mark.parametrize("name", scenario_names("eclipse"))
def test_either_side_can_win_and_a_captain_does_better_than_chance(name):
    for side, as_captain in wins(name, 24).items():
        assert as_captain / 24 > wins(name, 8, {side: "random"})[side] / 8 + 0.15


@pytest.mark.parametrize(("armor", "order"), [({"head": 0}, "the head of Mark"), ({"head": 30}, "at Mark")])
def test_the_captain_names_a_part_only_when_it_is_weaker(armor, order):
    fight = duel(mark={"toughness": 18, "armor": armor})
    fight.bot()
    assert order in fight.view()["prompt"]


def test_an_elyrial_captain_who_is_holding_out_camouflages_herself():
    fight = adjudge.Battle("eclipse/ambush", seed=1)
    for path, value in (("archer.camouflaged", False), ("archer.hidden", False), ("lady.alert", True)):
        fight.overrule(path, value)
    assert fight.bot()[0]["text"] == "Archer takes on the colors of the place."


def test_a_hidden_captain_lies_low_once_the_quarry_is_down_and_the_escort_searches_her_tree():
    fight = adjudge.Battle("eclipse/ambush", seed=1)
    for order in ["wait"] * 5 + ["aim lady"] * 5:
        fight.order(order)
    fight.order("snipe lady head", dice=[20])
    while "archer" not in pieces(fight, "Escort") and not fight.outcome:
        fight.bot()
    assert sum(line.startswith("Archer shoots") for line in told(fight)) == 1
    assert any("Rider looks for Archer" in line for line in told(fight))


def test_a_guard_cuts_off_a_runner_who_would_have_passed_him():
    runner = {"type": "raider", "name": "Runner", "at": [20, 100], "weapon": None, "endurance": 99}
    guard = {"type": "swordsman", "name": "Guard", "at": [200, 190], "endurance": 99}
    sides = [
        {
            "name": "Raid",
            "pieces": [runner],
            "wins": [{"reach": [255, 100], "within": 10, "piece": "Runner"}],
        },
        {"name": "Watch", "pieces": [guard], "wins": [{"survive": 3}]},
    ]
    scenario = {"system": "eclipse", "size": [300, 200], "sides": sides}
    runner["agility"] = -30  # so that the guard acts first
    for guarded, winner in [(False, "Raid"), (True, "Watch")]:
        battle = adjudge.Battle(scenario, seed=1)
        while not battle.outcome:
            battle.bot() if guarded or battle.acting == "Raid" else battle.order("wait")
        assert battle.outcome.winner == winner
