"""What a game master improvises, as Calidar takes it."""

import re

import pytest
from calidar_fights import HULK, fight, offer, order, piece, steps, texts

from adjudge import Battle

GALLEON = {"type": "galleon"}
CLOUD = {"kind": "dense", "at": [20, 20], "radius": 2}


def values(battle, command):
    return {step["label"]: step["value"] for step in offer(battle, command)["ruling"]["steps"]}


def test_damage_comes_off_sr_and_healing_brings_a_fallen_ship_back_no_better_than_new():
    battle = fight(GALLEON, HULK, more=[HULK | {"at": [20, 20]}])
    assert texts(battle.damage("blue", 20))[-1] == "Blue takes 20 damage, and has 100 SR left."
    assert texts(battle.damage("blue", 500))[-1] == "Blue falls from the sky."
    assert "Blue falls from the sky." not in texts(battle.damage("blue", 1))
    assert texts(battle.heal("blue", 500))[1:] == ["Blue has 120 SR.", "Blue is back in the fight."]


def test_a_galleon_saves_half_the_time_and_an_area_reaches_as_many_levels_as_hexes():
    battle = fight(GALLEON, HULK | {"level": 8})
    blast = {"label": "Gas", "at": [12, 10], "radius": 2, "save": "own", "level": 5}
    assert [(each["piece"], each["saves"]) for each in battle.area_odds(blast)["caught"]] == [("red", "1/2")]
    assert len(battle.area_odds(blast | {"level": 6})["caught"]) == 2


def test_a_hidden_piece_that_is_caught_stays_hidden():
    battle = fight(GALLEON, HULK | {"at": [20, 20]}, clouds=[CLOUD])
    battle.area({"label": "Gas", "at": [20, 20], "radius": 1, "damage": 5})
    assert piece(battle, "blue").sr == 115
    assert not any("Blue" in text for text in texts(battle.log("Reds")))


def test_conditions_count_in_a_shot_and_as_pips_in_boarding():
    battle = fight(GALLEON, HULK | {"at": [10, 9], "marines": 5})
    battle.condition("red", {"label": "Blessed", "attacks": 10})
    battle.condition("blue", {"label": "Asleep", "attacked": 15})
    shot = values(battle, "fire port-scorpion blue")
    assert (shot["Blessed"], shot["Target: Asleep"]) == (10, 15)
    order(battle, "end")
    boarding = values(battle, "board blue")
    assert (boarding["Blessed"], boarding["Target: Asleep"]) == (2, 3)


def test_the_captain_shoots_at_the_target_that_a_condition_exposes():
    for exposed in ("blue", "twin"):
        twin = HULK | {"name": "Twin", "at": [14, 11]}
        battle = fight(GALLEON | {"weapons": [{"type": "ballista", "arc": "starboard"}]}, HULK, more=[twin])
        battle.condition(exposed, {"label": "Lit up", "attacked": 20})
        assert battle.bot()[0]["target"] == exposed


@pytest.mark.parametrize("seed", [1, 2])
def test_a_side_is_never_told_a_concealed_enemys_figures(seed):
    corsair = {"type": "longship", "name": "Gull", "at": [5, 4], "facing": "s", "commander": "unknown"}
    sides = [
        {"name": "Crown", "pieces": [{"type": "war-galley", "name": "Ark", "at": [5, 5]}]},
        {"name": "Corsairs", "concealed": True, "pieces": [corsair]},
    ]
    battle = Battle({"system": "calidar", "size": [10, 10], "rounds": 8, "sides": sides}, seed=seed)
    battle.damage("gull", 5)
    battle.heal("gull", 2)
    while not battle.outcome:
        battle.bot()
    figures = re.compile(r"Gull -?\d|Gull.*( SR|marines|rolled for)")
    assert any(map(figures.search, texts(battle.log())))
    assert not any(map(figures.search, texts(battle.log("Crown"))))


def test_a_hidden_arrival_lies_low_and_a_side_may_start_with_nothing_on_the_map():
    wyvern = {"round": 2, "hidden": True, "piece": {"type": "wyvern", "at": [18, 18]}}
    sides = [
        {"name": "Crown", "pieces": [GALLEON | {"at": [3, 3]}]},
        {"name": "Brood", "pieces": [], "arrivals": [wyvern]},
    ]
    battle = Battle({"system": "calidar", "size": [20, 20], "sides": sides}, seed=1)
    while battle.view()["round"] < 3:
        battle.bot()
    assert sum(text.startswith("Wyvern") and " flies" in text for text in texts(battle.log())) == 1
    assert [each["id"] for each in battle.view("Crown")["pieces"]] == ["galleon"]


def test_a_ship_in_cloud_that_changes_sides_is_hidden_by_the_cloud_alone():
    battle = fight(GALLEON, HULK, more=[HULK | {"name": "Turncoat", "at": [20, 20]}], clouds=[CLOUD])
    battle.overrule("turncoat.side", "Reds")
    assert piece(battle, "turncoat").hidden_from == ["Blues"]
    assert not piece(battle, "turncoat").lying_low


def test_a_cloud_that_the_referee_adds_moves_and_clears_bears_on_shots():
    battle, shot = fight(GALLEON, HULK), "fire starboard-battery blue"
    assert texts(battle.overrule("ground.clouds.new", {"at": [12, 10]})) == [
        "The referee adds to the clouds at [12, 10]."
    ]
    assert "Partial cloud" in steps(battle, shot)
    battle.overrule("ground.clouds.0.at", [20, 20])
    assert "Partial cloud" not in steps(battle, shot)
    assert texts(battle.overrule("ground.clouds.0", None)) == ["The referee clears the clouds at [20, 20]."]


def test_a_weapons_name_may_hold_a_full_stop():
    pistol = {"short": 2, "medium": 4, "long": 6, "damage": "1d8"}
    red = GALLEON | {"weapons": [{"type": "Pistol .45", "arc": "starboard"}]}
    battle = fight(red, HULK, house={"weapons": {"Pistol .45": pistol}})
    shot = next(each for each in battle.legal_orders() if each.startswith("fire"))
    assert steps(battle, shot)["Weapon: ranges 2/4/6, damage 1d8"] == "yours"
    assert order(battle, shot, 90, 8)[-1] == "Blue takes 8 damage, and has 112 SR left."


@pytest.mark.parametrize("hidden", [True, False])
def test_a_conditions_round_does_not_tell_a_hidden_pieces_place_in_the_order(hidden):
    battle = fight(GALLEON, GALLEON | {"at": [14, 10]}, wind=(0, "w"))
    order(battle, "end")
    battle.add("Reds", HULK | {"name": "Bearer", "at": [1, 1], "commander": "poor"})
    battle.condition("bearer", {"label": "Acid", "each_round": 1})  # in Blue's turn
    for _ in range(2):
        order(battle, "end")
    battle.overrule("blue.hidden", hidden)
    battle.overrule("red.weapons.gun", {"short": 9, "medium": 9, "long": 9, "damage": 1})
    battle.add("Blues", HULK | {"name": "Decoy", "at": [10, 5], "commander": "poor"})
    while battle.view()["round"] == 1:
        order(battle, "end")
    assert (battle.acting, battle.view()["phase"]) == ("Reds", "shooting")
    assert piece(battle, "bearer").sr == (119 if hidden else 120)


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_condition_covers_just_so_many_of_its_victims_turns_in_each_phase(rounds):
    gun = {"short": 40, "medium": 40, "long": 40, "damage": 0}
    ship = {"type": "galleon", "drive": "magic", "weapons": [gun | {"arc": arc} for arc in ("front", "rear")]}
    sides = [
        {"name": name, "pieces": [ship | {"name": f"{name}{row}", "at": [column, 4 * row]} for row in (1, 2)]}
        for name, column in (("A", 3), ("B", 9))
    ]
    for seed in range(24):
        battle = Battle({"system": "calidar", "size": [20, 20], "steady": True, "sides": sides}, seed=seed)
        for _ in range(seed % 8):
            battle.order("end")
        battle.condition("a1", {"label": "Cursed", "rounds": rounds})
        covered = []
        while (state := battle.recorded.engine.state).piece_conditions:
            covered += [state.phase] * (state.acting.id == "a1")
            battle.order("end")
        assert sorted(covered) == ["movement"] * rounds + ["shooting"] * rounds, seed
