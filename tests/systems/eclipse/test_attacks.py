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
    rolled,
    told,
    turn,
)

from adjudge import Refused

SHOT = ("shoot mark", "stand")


def test_nocking_is_one_action_and_loosing_another():
    fight = orders(duel(), *SHOT)
    assert offer(fight, "shoot mark")["refusals"][0]["reason"] == "unloaded"
    assert turn(orders(fight, "nock")) == "mark"


def test_rapid_shot_needs_no_action_to_nock():
    fight = orders(duel({"abilities": ["rapid-shot"]}), *SHOT, *SHOT)
    assert sum("shoots at" in line for line in told(fight)) == 2


def test_a_musket_takes_three_actions_to_load():
    fight = orders(duel({"weapon": "musket"}), *SHOT, "nock", "wait", "nock")
    assert "shoot mark" not in fight.legal_orders()
    assert "shoot mark" in orders(fight, "nock", "wait").legal_orders()


def test_the_split_variant_holds_in_a_battle():
    def bonus(variant):
        fight = duel({"weapon": "musket", "accuracy": None, "agility": 40}, variant=variant)
        return facts(fight, "shoot mark")["accuracy_bonus"]

    assert (bonus("single"), bonus("split")) == (58, 18)


def test_the_shots_on_offer_are_those_that_the_rule_allows():
    blue = {"Near": {"at": [1100, 100]}, "Far": {"at": [1101, 100]}}
    fight = battle({"Archer": {"at": [100, 100], **BOW}}, blue)
    assert [order for order in fight.legal_orders() if "shoot" in order] == ["shoot near"]
    assert [refusal["reason"] for refusal in offer(fight, "shoot far")["refusals"]] == ["range"]
    assert not offer(fight, "shoot near")["refusals"]


def test_aiming_adds_up_round_by_round_to_a_limit():
    fight, bonuses = duel(SNIPER), []
    for _ in range(6):
        bonuses.append(facts(orders(fight, "aim mark", "wait"), "shoot mark")["accuracy_bonus"])
    assert bonuses == [22, 24, 26, 28, 30, 30]


def test_a_new_target_or_a_move_ends_the_aim():
    blue = {"Mark": {"at": [150, 100]}, "Other": {"at": [150, 150]}}
    fight = battle({"Archer": {"at": [100, 100], **SNIPER}}, blue)
    orders(fight, "aim mark", "wait", "wait", "aim other", "wait", "wait")
    assert [facts(fight, f"shoot {key}")["accuracy_bonus"] for key in ("mark", "other")] == [20, 22]
    assert facts(orders(fight, "move 100 101"), "shoot other")["accuracy_bonus"] == 20


@pytest.mark.parametrize(
    ("answer", "dice", "bonus"), [("stand", [10], 22), ("stand", [11], 19), ("dodge", [1, 20], 20)]
)
def test_a_wound_or_a_dodge_ends_the_aim_and_a_glance_does_not(answer, dice, bonus):
    fight = orders(duel(SNIPER, BOW | {"accuracy": 10}), "aim mark", "shoot archer")
    fight.order(answer, dice=dice)
    assert facts(orders(fight, "wait"), "shoot mark")["accuracy_bonus"] == bonus


def test_only_a_patient_sniper_aims():
    with pytest.raises(Refused, match="Patient Sniper"):
        duel().order("aim mark")


def test_the_target_chooses_whether_to_dodge_and_keeps_its_own_turn():
    fight = orders(duel(mark={"dodge": 3}), "shoot mark")
    assert (fight.acting, fight.legal_orders()) == ("Blue", ["dodge", "stand"])
    with pytest.raises(Refused, match="dodge or stand"):
        fight.order("wait")
    fight.order("dodge", dice=[10, 5])
    assert rolled(fight)["result"]["power"] == 10 + 20 - (5 + 3)
    assert [turn(fight), turn(orders(fight, "nock"))] == ["archer", "mark"]


def test_the_referees_modifier_and_leave_stay_with_the_pending_shot():
    fight = duel(mark={"at": [1900, 100]})
    fight.order("shoot mark", allow=True, modifiers={"Tailwind": 70})
    fight.order("stand", dice=[10])
    assert rolled(fight)["result"]["power"] == 10 + 20 + 70 - (10 + 4 * 17)


@pytest.mark.parametrize(
    ("path", "value"),
    [("archer.out", "fled"), ("archer.wounds", 4), ("archer.weapon", None), ("archer.hidden_from", ["Blue"])],
)
def test_a_pending_shot_is_lost_with_its_shooter(path, value):
    red = {"Archer": {"at": [100, 100], **BOW}, "Friend": {"at": [0, 0]}}
    fight = orders(battle(red, {"Mark": {"at": [150, 100]}}), "shoot mark")
    fight.overrule(path, value)
    assert told(fight)[-1] == "The shot at Mark never comes."


def test_each_opponent_after_the_first_in_a_round_hinders_a_dodge():
    quick = BOW | {"abilities": ["rapid-shot"]}
    red = {"First": {"at": [100, 100], **quick}, "Second": {"at": [100, 150], **quick}}
    fight, bonuses = battle(red, {"Mark": {"at": [150, 100], "toughness": 60}}), []
    for _ in range(4):
        bonuses.append(facts(orders(fight, "shoot mark"), "dodge")["dodge_bonus"])
        fight.order("stand")
    bonuses.append(facts(orders(fight, "wait", "shoot mark"), "dodge")["dodge_bonus"])
    assert bonuses == [0, 0, -2, -2, 0]


@pytest.mark.parametrize(
    ("face", "left", "out"), [(1, 5, None), (2, 4, None), (5, 3, None), (8, 1, None), (12, 0, "slain")]
)
def test_wounds_wear_down_endurance_and_a_fatal_one_ends_it(face, left, out):
    fight = orders(duel(mark={"toughness": 11, "endurance": 5}), "shoot mark")
    fight.order("stand", dice=[face])
    mark = pieces(fight)["mark"]
    assert (mark["gauges"][0]["value"], mark["out"]) == (left, out)


def test_wounds_add_up_until_a_figure_falls():
    fight = duel({"abilities": ["rapid-shot"]}, {"toughness": 11})
    for _ in range(2):
        orders(fight, "shoot mark").order("stand", dice=[5])
    assert (pieces(fight)["mark"]["out"], fight.outcome.winner) == ("fallen", "Red")


def test_an_enemy_in_reach_is_struck_and_cannot_be_shot():
    fight = duel({"melee": {"speed": 2, "power": 5}}, {"at": [110, 100], "toughness": 15})
    assert offer(fight, "shoot mark")["refusals"][0]["reason"] == "engaged"
    fight.order("strike mark", dice=[11, 13])
    fight.order("strike mark", dice=[11, 12])
    assert told(fight)[:2] == ["Archer strikes at Mark: miss.", "Archer strikes at Mark: light."]


def test_a_blow_does_not_reach_up_a_tree():
    with pytest.raises(Refused, match="Mark is 60 ft away"):
        duel(mark={"at": [100, 100], "perch": 60}).order("strike mark")


KNIGHT = {"toughness": 25, "armor": {"head": 20, "arm": 0, "leg": 15}}


@pytest.mark.parametrize(
    ("part", "margin", "outcome"), [("head", 0, "glance"), ("body", 5, "serious"), ("arm", 20, "serious")]
)
def test_a_shot_meets_the_armor_of_the_part_that_it_names(part, margin, outcome):
    fight = orders(duel(mark=KNIGHT), f"snipe mark {part}")
    assert f"shoots at the {part} of Mark." in fight.view()["prompt"]
    fight.order("stand", dice=[20])
    assert [rolled(fight)["result"][key] for key in ("margin", "outcome")] == [margin, outcome]


def test_only_the_parts_that_are_worth_naming_are_offered():
    offered = [order for order in duel(mark=KNIGHT).legal_orders() if "snipe" in order]
    assert offered == ["snipe mark arm", "snipe mark leg"]
    with pytest.raises(Refused, match="Did you mean 'head'"):
        duel().order("snipe mark haed")


def test_the_odds_of_a_dodge_say_whose_they_are():
    fight = orders(duel(mark={"toughness": 20}), "shoot mark")
    assert fight.view()["prompt"] == "Archer shoots at Mark. Dodge or not?"
    assert offer(fight, "dodge")["ruling"]["verdict"] == "1d20+20 against 1d20: 47.5% that the shot wounds"


@pytest.mark.parametrize(
    ("archer", "commands", "prompt"),
    [
        ({}, SHOT, "1 action. The weapon is empty: nock. Walk up to 20 ft."),
        ({"weapon": "musket"}, SHOT, "1 action. The musket is empty: reload (3 actions). Walk up to 20 ft."),
        ({}, (), "2 actions. Walk 20 ft, or run 70: a run takes the turn."),
        (HIDDEN, (), "2 actions. Walk 20 ft, or run 70: a run takes the turn and ends hiding."),
    ],
)
def test_the_prompt_says_what_is_empty_and_what_a_run_costs(archer, commands, prompt):
    assert orders(duel(archer), *commands).view()["prompt"] == f"Archer has {prompt}"
