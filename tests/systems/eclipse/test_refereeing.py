"""Overruling, allowing, and pieces that come and go."""

import pytest
from eclipse_battles import (
    BOW,
    HIDDEN,
    SNIPER,
    battle,
    duel,
    facts,
    offer,
    orders,
    pieces,
    told,
    turn,
    values,
)

import adjudge


def three(**first):
    blue = {"Mark": {"at": [150, 100], "toughness": 0}, "Friend": {"at": [300, 100]}}
    return battle({"Archer": {"at": [100, 100], **SNIPER, **first}, "Page": {"at": [0, 0]}}, blue)


@pytest.mark.parametrize(("path", "value"), [("archer.wounds", 4), ("archer.endurance", 1)])
def test_a_figure_with_nothing_left_falls_at_once(path, value):
    fight = three()
    fight.overrule("archer.wounds", 1)
    assert fight.overrule(path, value)[-1]["text"] == "Archer falls."
    assert (pieces(fight)["archer"]["out"], turn(fight)) == ("fallen", "page")


def test_healing_a_slain_figure_brings_it_back_and_says_so():
    fight = orders(three(), "shoot mark", "stand")
    assert pieces(fight)["mark"]["out"] == "slain"
    assert fight.overrule("mark.wounds", 1)[-1]["text"] == "Mark is healed, and is back in the fight."
    assert turn(orders(fight, "wait", "wait")) == "mark"


def test_healing_the_last_figure_of_a_side_takes_the_battle_up_again():
    fight = orders(duel(mark={"toughness": 0}), "shoot mark", "stand")
    assert fight.outcome
    fight.overrule("mark.wounds", 0)
    assert turn(orders(fight, "wait")) == "mark"


def test_a_figure_that_is_brought_back_can_fight():
    fight = orders(three(), "shoot mark", "stand")
    fight.overrule("mark.out", None)
    assert (pieces(fight)["mark"]["out"], pieces(fight)["mark"]["gauges"][0]["value"]) == (None, 1)


def test_healing_does_not_bring_back_one_that_fled():
    fight = three()
    for path, value in (("wounds", 2), ("out", "fled"), ("wounds", 0)):
        fight.overrule(f"mark.{path}", value)
    assert pieces(fight)["mark"]["out"] == "fled"


@pytest.mark.parametrize("order", ["strike mark", "hide", "move 100 300", "camouflage"])
def test_the_referee_can_allow_what_could_be_done_all_the_same(order):
    fight = duel()
    with pytest.raises(adjudge.Refused):
        fight.order(order)
    assert len(fight.order(order, allow=True)) > 1


def test_an_allowed_shot_shows_its_target_the_odds_with_the_referees_modifier():
    fight = duel(mark={"at": [1200, 100], "toughness": 10})
    fight.order("shoot mark", allow=True, modifiers={"Tailwind": 30})
    stand = next(each for each in fight.view("Blue")["orders"] if each["command"] == "stand")
    assert stand["ruling"]["verdict"] == "needs 11 or more: 50% that the shot wounds"
    assert {"Tailwind", "The referee allows it (range)"} < {
        step["label"] for step in stand["ruling"]["steps"]
    }


def test_a_figure_that_the_referee_hides_is_lost_to_those_aiming_at_it():
    fight = orders(three(), "aim mark")
    fight.overrule("mark.hidden", True)
    assert ("mark" in pieces(fight, "Red"), values(fight, "archer")["aiming_at"]) == (False, None)


def test_captains_play_on_when_they_see_nobody():
    fight = duel({"hide": 90}, {"hide": 90}, rounds=3)
    for key in ("archer", "mark"):
        fight.overrule(f"{key}.hidden", True)
    while not fight.outcome:
        fight.bot()
    assert fight.outcome.winner is None


def test_a_newcomer_rolls_initiative_and_acts_from_the_next_round():
    fight = orders(duel(), "move 100 110")
    fight.add("Blue", {"name": "Late", "at": [0, 0], "agility": 500})
    turns = [turn(fight), *(turn(orders(fight, "wait")) for _ in range(4))]
    assert turns == ["archer", "mark", "archer", "late", "mark"]


@pytest.mark.parametrize(("gone", "then"), [("archer", "page"), ("mark", "archer")])
def test_a_shot_goes_with_its_shooter_or_its_target(gone, then):
    fight = orders(three(), "shoot mark")
    fight.remove(gone)
    assert (turn(fight), "dodge" in fight.legal_orders()) == (then, False)


def test_a_target_that_falls_before_it_answers_is_not_asked_again():
    fight = orders(three(), "shoot mark")
    fight.overrule("mark.wounds", 4)
    fight.overrule("mark.wounds", 0)
    assert "wait" in orders(fight, "wait", "wait").legal_orders()
    assert turn(fight) == "mark"


def test_nothing_refers_to_a_figure_that_was_removed():
    fight = battle(
        {"Archer": {"at": [100, 100], **SNIPER}},
        {
            "Mark": {"at": [150, 100], **BOW, "accuracy": -50},
            "Spy": {"at": [0, 0], **HIDDEN},
            "Friend": {"at": [300, 0]},
        },
    )
    orders(fight, "aim mark", "shoot archer", "stand")
    fight.remove("mark")
    fight.remove("spy")
    assert "mark" not in str(fight.recorded.saved) and "spy" not in str(fight.recorded.saved)


def test_cover_that_the_referee_lays_counts_until_it_is_undone():
    fight = duel()
    fight.overrule("ground.cover", [{"at": [150, 100]}])
    assert offer(fight, "shoot mark")["ruling"]["verdict"].startswith("1d20-2d6+20")
    fight.undo()
    assert offer(fight, "shoot mark")["ruling"]["verdict"].startswith("even a 20")


def test_the_referee_can_change_the_weather():
    def notes():
        return [pointer["label"] for pointer in fight.view()["map"]["pointers"][1:]]

    fight = duel(rain=True)
    fight.overrule("ground.light", "dark")
    assert notes() == ["Rain, darkness"]
    fight.overrule("ground.rain", False)
    assert notes() == ["Darkness"]


@pytest.mark.parametrize(
    ("sheet", "bonus"),
    [
        ({"type": "sniper", "agility": 3, "power": 2}, 3 + 2 + 8),
        ({"weapon": "longbow", "accuracy": 26, "agility": 3, "power": 2}, 3 + 2 + 8),
        ({"type": "sniper", "agility": 3}, 26),
    ],
)
def test_a_figure_given_its_own_power_shoots_with_the_parts(sheet, bonus):
    fight = battle({"Archer": {"at": [0, 100], **sheet}}, {"Mark": {"at": [150, 100], "agility": -50}})
    assert facts(fight, "shoot mark")["accuracy_bonus"] == bonus


def test_the_parts_count_once_the_referee_changes_a_figures_power():
    fight = duel({"agility": 40})
    fight.overrule("archer.power", 2)
    assert (facts(fight, "shoot mark")["accuracy_bonus"], "from its parts" in told(fight)[-1]) == (42, True)


def test_a_guess_puts_a_hidden_shooter_in_the_square_of_its_clue():
    fight = orders(duel(HIDDEN | {"at": [430, 230]}), "shoot mark", "wait")
    places = {tuple(pieces(fight.fork("Blue", seed=seed))["archer"]["at"]) for seed in range(10)}
    assert len(places) > 5 and all(400 <= x <= 500 and 200 <= y <= 300 for x, y in places)


def test_a_crossbow_given_under_the_split_variant_needs_no_total():
    fight = battle({"Archer": {"at": [100, 100], **SNIPER}}, {"Mark": {"at": [150, 100]}}, variant="split")
    fight.overrule("archer.weapon", "crossbow")
    assert "shoot mark" in fight.legal_orders()


def test_hiding_from_one_side_leaves_no_clue_for_another_that_never_saw_it():
    def side(name, at, **sheet):
        return {"name": name, "pieces": [{"type": "scout", "name": name, "at": at, **sheet}]}

    sides = [side("Ann", [450, 350], hide=60, agility=900), side("Bob", [20, 10]), side("Cy", [200, 10])]
    scenario = {"system": "eclipse", "size": [600, 400], "sides": sides, "cover": [{"at": [450, 350]}]}
    fight = adjudge.Battle(scenario, seed=1)
    fight.overrule("ann.hidden_from", ["Bob"])
    before = fight.view("Bob")["map"]
    fight.order("hide")
    assert values(fight, "ann")["hidden_from"] == ["Bob", "Cy"]
    assert fight.view("Bob")["map"] == before
