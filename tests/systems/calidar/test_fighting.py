from fractions import Fraction
from pathlib import Path

import pytest
from bot_fights import wins
from calidar_fights import HULK, fight, next_round, offer, order, piece, prompt, refusal, steps

import adjudge
from adjudge import BadInput, Battle

GALLEON = {"type": "galleon"}


def test_a_shot_in_a_battle_is_the_attack_rules_own():
    battle = fight(GALLEON, HULK | {"level": 6}, sun="e")
    ruling = adjudge.rule(
        {
            "rule": "calidar.attack",
            "attacker": {"crew": "trained", "at": [10, 10], "facing": "n", "level": 5},
            "weapon": {"type": "battery", "arc": "starboard"},
            "target": {"ar": 20, "length": 120, "at": [14, 10], "facing": "s", "level": 6},
            "sky": {"sun": "e"},
        }
    )
    offered, typed = offer(battle, "fire starboard-battery blue")["ruling"], ruling.to_dict()
    assert offered | {"steps": []} == typed | {"distributions": {}, "steps": []}
    assert [(step["label"], step["value"]) for step in offered["steps"]] == [
        step[:2] for step in ruling.steps
    ]
    assert "Sun glare" in [step.label for step in ruling.steps]


@pytest.mark.parametrize("name", ["dragon-hunt", "great-vault"])
def test_the_legal_shots_are_just_those_that_the_rule_does_not_refuse(name):
    battle, seen = Battle(f"calidar/{name}", seed=4), 0
    while not battle.outcome:
        if battle.recorded.engine.state.phase == "shooting":
            offers = [each for each in battle.view()["orders"] if each["command"].startswith("fire")]
            legal = [command for command in battle.legal_orders() if command.startswith("fire")]
            assert [each["command"] for each in offers if not each["refusals"]] == legal
            seen += len(legal)
        battle.bot()
    assert seen > 10


@pytest.mark.parametrize(
    ("build", "length", "sr"),
    [
        ("plain", 115, 120),
        ("clipper", 130, 104),
        ("warship", 71, 96),
        ("ironclad", 45, 100),
        ("ironclad", 101, 220),
    ],
)
def test_sr_is_the_length_rounded_up_and_then_changed_by_the_build(build, length, sr):
    assert piece(fight(GALLEON | {"build": build, "length": length})).sr == sr


def test_damage_comes_off_sr_and_a_piece_with_none_falls():
    battle = fight(GALLEON, HULK | {"sr": 10})
    told = order(battle, "fire starboard-battery blue", 80, 2, 2, 2, 2, 2, 2)
    assert told[1:3] == ["Blue takes 12 damage, and has no SR left.", "Blue falls from the sky."]
    assert battle.outcome.winner == "Reds"


@pytest.mark.parametrize(("vault", "level"), [(False, 4), (True, 5)])
def test_a_crippled_ship_sinks_except_in_the_vault(vault, level):
    battle = fight(GALLEON | {"weapons": []}, vault=vault)
    battle.overrule("red.sr", 36)
    assert "needs 1 hex more" in prompt(battle)
    next_round(battle)
    assert piece(battle).level == level


def test_a_ship_that_sinks_below_the_lowest_level_is_out():
    battle = fight(GALLEON | {"level": 0})
    battle.overrule("red.sr", 1)
    next_round(battle)
    assert piece(battle).out == "grounded"


def test_a_weapon_fires_once_a_round_and_a_fumble_jams_it():
    battle = fight(GALLEON, HULK)
    order(battle, "fire starboard-battery blue", 5)
    assert refusal(battle, "fire starboard-battery blue") == "reloading"
    order(battle, "fire starboard-scorpion blue", 6)
    next_round(battle)
    assert piece(battle).reloading == {"starboard-battery": 1}


def test_tipping_lets_a_side_swivel_shoot_across_the_deck_but_sways_the_ship():
    battle = fight(GALLEON, HULK)
    assert refusal(battle, "fire port-scorpion blue") == "masts"
    order(battle, "tip", 6)
    assert "Swaying from tipping or rolling" in steps(battle, "fire port-scorpion blue")
    assert "fire port-scorpion blue" in battle.legal_orders()


def test_a_ship_tips_before_she_fires():
    battle = fight(GALLEON, HULK)
    order(battle, "fire starboard-battery blue", 6)
    assert refusal(battle, "tip") == "tip"


def test_in_the_vault_a_ship_rolls_to_aim_straight_down():
    battle = fight(GALLEON, HULK | {"at": [10, 10], "level": 1}, vault=True)
    assert battle.legal_orders() == ["roll", "end"]
    order(battle, "roll", 6)
    assert "fire bow-catapult blue" in battle.legal_orders()


def test_one_ship_hides_another():
    battle = fight(GALLEON, HULK | {"at": [10, 5]}, more=[HULK | {"name": "Screen", "at": [10, 7]}])
    assert refusal(battle, "fire bow-catapult blue") == "blocked"


def test_a_monster_reaches_no_more_levels_than_hexes():
    battle = fight({"type": "red-dragon", "level": 8}, HULK | {"at": [10, 9]})
    assert battle.legal_orders() == ["fire fire-breath blue", "end"]
    assert refusal(battle, "fire talons blue") == "elevation"


@pytest.mark.parametrize(("ram", "sr"), [(True, 94), (False, 84)])
def test_ramming_needs_a_straight_run_and_hurts_the_rammer_too(ram, sr):
    battle = fight({"type": "war-galley", "weapons": [], "ram": ram}, HULK | {"at": [10, 7]})
    assert refusal(battle, "ahead 1; ram blue") == "ram"
    order(battle, "ahead 2; ram blue", 80, *[3] * 8)
    assert (piece(battle, "blue").sr, piece(battle).sr) == (96, sr)


@pytest.mark.parametrize(("face", "marines", "out"), [(1, 4, None), (2, 6, "captured")])
def test_boarders_capture_a_ship_with_no_marines_left(face, marines, out):
    battle = fight(
        {"type": "longship", "weapons": [], "crew": "trained", "marines": 6},
        HULK | {"at": [10, 9], "marines": 1},
    )
    order(battle, "board blue", face)
    assert (piece(battle).marines, piece(battle, "blue").out) == (marines, out)


def test_a_ship_in_a_storm_may_reef_to_go_slower_and_ride_it_out():
    storm = [{"kind": "storm", "at": [10, 10]}]
    reefed, pressing = fight(GALLEON, clouds=storm), fight(GALLEON, clouds=storm)
    order(reefed, "reef", 10)
    order(pressing, "end", 10, 2, 2, 2)
    assert (piece(reefed).sr, piece(pressing).sr) == (120, 114)
    assert "2 MV left" in prompt(reefed)


@pytest.mark.parametrize(
    ("face", "label"),
    [
        (1, "2 (moderate) from SW"),
        (2, "2 (moderate) from NW"),
        (5, "2 (moderate) from W"),
        (12, "3 (strong) from W"),
    ],
)
def test_the_wind_shifts_at_the_start_of_a_round(face, label):
    battle = fight(GALLEON, steady=False)
    next_round(battle, face)
    assert battle.view()["map"]["pointers"][0]["label"] == f"Wind {label}"


@pytest.mark.parametrize(("faces", "first"), [((9, 6), "Reds"), ((11, 6), "Blues"), ((10, 6), "Reds")])
def test_the_lowest_initiative_goes_first_and_ties_go_to_the_faster(faces, first):
    battle = fight(GALLEON)
    next_round(battle, *faces)
    assert battle.acting == first


def test_an_unknown_commander_is_rolled_for():
    assert piece(fight(GALLEON | {"commander": "unknown"})).commander == "poor"


def test_arcs_are_drawn_where_a_weapon_can_shoot():
    battle = fight(GALLEON | {"weapons": [{"type": "catapult", "short": 2, "medium": 2, "long": 3}]})
    areas = {area["label"]: sorted(map(tuple, area["cells"])) for area in battle.view()["map"]["areas"]}
    assert areas == {
        "Bow catapult: short": [(9, 9), (10, 8), (11, 9)],
        "Bow catapult: long": [(9, 8), (10, 7), (11, 8)],
    }


def test_each_player_of_a_d20_game_brings_an_attack_bonus_to_a_weapon():
    battle = Battle(Path(__file__).parents[3] / "examples/calidar/battles/d20-dragon.yaml", seed=1)
    battle.overrule("red-dragon.at", [4, 4])
    battle.overrule("red-dragon.level", 5)
    bonuses = set()
    while len(bonuses) < 4 and not battle.outcome:
        rulings = [each["ruling"] for each in battle.view("Party")["orders"] if each["ruling"]]
        bonuses |= {step["label"] for each in rulings for step in each["steps"] if "bonus" in step["label"]}
        battle.bot()
    assert bonuses == {f"Attack bonus +{bonus}" for bonus in (5, 6, 8, 9)}


@pytest.mark.parametrize(
    ("design", "field"),
    [
        ({"class": "B", "drive": "sails", "ar": 5, "length": 60}, "sails"),
        ({"class": "B", "drive": "wings", "ar": 5, "length": 60}, "drive"),
        ({"kind": "monster", "class": "B", "drive": "wings", "ar": 5}, "sr"),
        (GALLEON | {"level": 13}, "level"),
    ],
)
def test_a_faulty_piece_is_told_by_its_field(design, field):
    with pytest.raises(BadInput, match=rf"pieces\.0\.{field}: "):
        fight(design)


@pytest.mark.parametrize(("captain", "other"), [("Crown", "Corsairs"), ("Corsairs", "Crown")])
def test_the_captain_beats_random_play_nine_times_in_ten_in_the_duel(captain, other):
    assert wins("calidar/duel", 80, {other: "random"})[captain] >= 72


def test_a_piece_with_no_legal_shot_is_told_why_and_the_referee_can_allow_one():
    battle = fight(GALLEON | {"weapons": [{"type": "ballista", "arc": "port"}]}, HULK)
    assert battle.view()["phase"] == "movement"
    refusals = offer(battle, "fire port-ballista blue")["refusals"]
    assert [each["reason"] for each in refusals] == ["phase", "arc"]
    assert refusal(battle, "fire port-ballista blue") == "phase"
    battle.order("fire port-ballista blue", seat="referee", allow=True, dice=[80, 1, 2, 3])
    assert piece(battle, "blue").sr == piece(battle, "blue").full_sr - 6
    assert (piece(battle).heel, battle.view()["acting"]["piece"]) == ("even", "red")


@pytest.mark.parametrize(
    ("facts", "needs"),
    [
        ({"task": "storm", "crew": "trained", "reefed": True}, 13 - 2 - 8),
        ({"task": "Pull Out", "class": "C", "levels": 9}, 5 + 2),
        ({"task": "boarding", "marines": 5, "defenders": 2}, 11 - 3),
    ],
)
def test_a_check_can_be_ruled_on_its_own(facts, needs):
    ruling = adjudge.rule({"rule": "calidar.check", **facts})
    assert ruling.odds["success"] == Fraction(21 - needs, 20)


def test_a_players_weapon_is_shown_by_its_own_name_and_a_later_word_picks_it():
    wand = {"type": "ballista", "name": "Zed's wand", "attack_bonus": 7}
    battle = fight(GALLEON | {"weapons": [wand]}, HULK, method=2)
    assert offer(battle, "fire zeds-wand blue")["label"] == "Attack Blue with Zed's wand"
    assert "Zed's wand: 3d6 at 3/6/9, bow arc, attack +7" in battle.view()["pieces"][0]["details"]
    assert "fires Zed's wand" in battle.order("fire wand blue", allow=True)[1]["text"]


def test_the_sway_from_tipping_ends_with_its_round():
    battle, sway = fight({"type": "airship"}, HULK | {"type": "airship"}), "Swaying from tipping or rolling"
    order(battle, "tip", 1)
    order(battle, "end")
    assert steps(battle, "fire starboard-scorpion blue")[sway] == "house"
    next_round(battle)
    assert not [label for label in steps(battle, "fire starboard-scorpion blue") if "Swaying" in label]


@pytest.mark.parametrize(("own", "enemy", "needs"), [("good", "poor", 6), ("mediocre", "excellent", 12)])
def test_both_commanders_count_in_boarding(own, enemy, needs):
    ships = GALLEON | {"weapons": [], "commander": own}, HULK | {"at": [10, 9], "commander": enemy}
    battle = fight(*ships)
    if battle.acting != "Reds":
        battle.order("end")
    assert offer(battle, "board blue")["ruling"]["facts"]["needs"] == needs
