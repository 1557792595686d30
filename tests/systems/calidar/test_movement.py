import pytest
from calidar_fights import FAR_OFF, HULK, fight, next_round, order, piece, prompt, refusal, steps, texts

import adjudge

DRAGON = {"type": "red-dragon"}
GALLEON = {"type": "galleon"}
SWALLOW = DRAGON | {"class": "A"}


def test_the_authors_dragon_banks_to_leeward_twice():
    battle = fight(DRAGON, wind=(2, "w"))
    battle.overrule("red.run", 1)
    order(battle, "bank starboard")
    assert "4 MV left" in prompt(battle)
    order(battle, "ahead 1; bank starboard")
    assert "2 MV left" in prompt(battle)
    assert (piece(battle).facing, piece(battle).level) == ("se", 3)


def test_the_authors_mv_7_buys_three_levels_and_four_hexes():
    battle = fight(DRAGON, wind=(3, "s"))
    assert "7 MV left" in prompt(battle)
    order(battle, "ahead 4; climb 3")
    assert (piece(battle).at, piece(battle).level, battle.legal_orders()) == ((10, 6), 8, ["sink 1", "end"])


def test_large_wings_change_one_level_for_each_hex_flown():
    battle = fight(DRAGON)
    assert refusal(battle, "ahead 1; climb 2") == refusal(battle, "ahead 2; sink 3") == "levels"
    order(battle, "ahead 2; sink 2")
    assert "2 MV left" in prompt(battle)


@pytest.mark.parametrize(("design", "most"), [("galleon", 2), ("ghost", 2), ("ironclad", 1)])
def test_ships_and_wingless_monsters_climb_free(design, most):
    battle = fight({"type": design})
    assert refusal(battle, f"climb {most + 1}") == "levels"
    before = prompt(battle).partition(":")[2]
    order(battle, f"climb {most}")
    assert prompt(battle).endswith(before)


@pytest.mark.parametrize(
    ("wind", "mv"), [((2, "ne"), 3), ((2, "e"), 4), ((2, "se"), 5), ((3, "s"), 5), ((1, "e"), 3)]
)
def test_a_sailing_ships_mv_follows_her_point_of_sail_and_the_wind(wind, mv):
    assert f" {mv} MV left" in prompt(fight(GALLEON, wind=wind))


def test_rowers_make_three_hexes_at_most_whatever_the_wind():
    assert " 3 MV left" in prompt(fight({"type": "war-galley", "mv": 6}, wind=(4, "n")))


def test_a_ship_in_irons_can_only_swing_round():
    battle = fight(GALLEON, wind=(2, 30))
    assert refusal(battle, "ahead 1") == refusal(battle, "turn port") == "mv"
    assert order(battle, "swing port") == ["Red stays at [10, 10] and turns to face NW."]


def test_two_turns_need_a_forward_hex_between_them():
    assert refusal(fight(DRAGON), "turn starboard; turn starboard") == "run"


def test_a_ship_makes_one_tight_turn_a_round():
    battle = fight({"type": "airship", "mv": 5})
    battle.overrule("red.run", 1)
    order(battle, "turn port")
    assert (piece(battle).turning, "3 MV left" in prompt(battle)) == ("tight", True)
    assert refusal(battle, "ahead 1; turn port") == "tight"


def test_a_tight_turn_needs_an_mv_of_five_or_less():
    assert refusal(fight({"type": "airship", "mv": 6}), "turn port; ahead 1; turn port") == "tight"


def test_a_ship_sways_until_she_has_moved_a_hex_forward():
    battle = fight(GALLEON)
    order(battle, "turn starboard")
    assert piece(battle).turning == "normal"
    order(battle, "ahead 1")
    assert piece(battle).turning == "none"


def test_a_fast_piece_cannot_stop_short_and_sails_cannot_hover():
    assert refusal(fight(GALLEON), "ahead 1; end") == "slowing"
    battle = fight({"type": "airship", "mv": 6})
    battle.overrule("red.speed", 6)
    assert refusal(battle, "ahead 2; end") == "slowing"
    assert order(battle, "ahead 3; end") == ["Red flies 3 hexes to [10, 7]."]


def test_a_small_dragon_heading_into_a_gale_is_blown_back():
    battle = fight({"type": "white-dragon"}, wind=(5, "n"))
    assert battle.view()["plans"][0]["at"] == [10, 12]
    assert order(battle, "end") == ["Red is blown back 2 hexes to [10, 12]."]
    assert (piece(battle).facing, piece(battle).speed) == ("n", -2)


def test_powering_through_adds_two_and_a_failed_check_forces_a_glide():
    battle = fight(DRAGON, wind=(2, "s"))
    order(battle, "power; ahead 8; end")
    told = order(battle, "end", 71)
    assert "Red checks its stamina: winded." in told
    assert (battle.legal_orders(), refusal(battle, "ahead 1")) == (["land", "end"], "winded")
    assert order(battle, "end") == ["Red glides 2 hexes with the wind to [10, 0], and recovers."]


def test_powering_through_is_declared_before_moving():
    assert refusal(fight(DRAGON), "ahead 1; power") == refusal(fight(GALLEON), "power") == "power"


@pytest.mark.parametrize(("face", "sr"), [(8, 40), (7, 33)])
def test_pulling_out_of_a_dive_is_harder_by_one_for_four_levels_in_class_c(face, sr):
    battle = fight(DRAGON | {"level": 20}, ceiling=20)
    assert refusal(battle, "dive 17") == "dive"
    order(battle, "dive 12", face, *([3, 4] if sr < 40 else []))
    assert (piece(battle).at, piece(battle).level, piece(battle).sr) == ((10, 10), 8, sr)


def test_a_piece_passes_over_another_but_not_through_it():
    battle = fight(GALLEON | {"weapons": []}, {"type": "longship", "at": [10, 8], "weapons": []})
    assert refusal(battle, "ahead 3") == "occupied"
    order(battle, "climb 1; ahead 3; end")
    assert piece(battle).at == (10, 7)


def test_a_ship_facing_the_maps_edge_is_not_stuck():
    battle = fight(GALLEON | {"at": [10, 0]})
    battle.overrule("red.run", 0)
    assert refusal(battle, "ahead 1") == "map"
    order(battle, "swing starboard")
    next_round(battle)
    assert "ahead 1" in battle.legal_orders()


@pytest.mark.parametrize("design", ["cutter", "red-dragon", "ironclad"])
def test_each_plan_ends_where_it_says(design):
    battle = fight({"type": design, "at": [2, 2], "level": 1})
    plans = battle.view()["plans"]
    assert len(plans) > 5
    for plan in plans[::3]:
        battle.order(plan["command"])
        shown = battle.view("spectator")["pieces"][0]
        assert (shown["at"], shown["facing"]) == (plan["at"], plan["facing"])
        battle.undo()


def test_a_very_fast_and_nimble_piece_gets_a_short_list_of_plans():
    battle = fight({"type": "djinni", "mv": 20, "doubled": True})
    assert 100 < len(battle.view()["plans"]) <= 300


def test_class_a_pulls_out_of_a_dive_with_no_check():
    battle = fight(SWALLOW | {"level": 12})
    assert texts(battle.order("dive 12", dice=[])) == ["Red stays at [10, 10] and drops to level 0."]
    assert adjudge.rule({"rule": "calidar.check", "task": "pull-out", "class": "A"}).odds == {"success": 1}


def test_a_spell_that_doubles_innate_mv_doubles_the_dive():
    assert "dive 32" in fight(DRAGON | {"level": 40, "doubled": True}, ceiling=40).legal_orders()


def test_class_a_wings_shed_a_level_for_each_hex_besides_their_free_two():
    battle = fight(SWALLOW | {"level": 9})
    assert refusal(battle, "ahead 3; sink 6") == refusal(battle, "ahead 3; climb 3") == "levels"
    order(battle, "ahead 3; sink 5")
    assert (piece(battle).level, "1 MV left" in prompt(battle)) == (4, True)


def test_wingless_fliers_make_no_shallow_dive():
    assert refusal(fight({"type": "ghost"}), "ahead 3; sink 3") == "levels"


def test_a_ship_with_furled_sails_lies_motionless_until_she_sets_sail():
    battle = fight(GALLEON)
    battle.overrule("red.speed", 5)
    assert order(battle, "furl") == ["Red furls her sails."]
    next_round(battle)
    assert battle.legal_orders() == ["unreef", "reef", "end"]
    next_round(battle)
    assert (piece(battle).at, piece(battle).speed) == ((10, 10), 0)
    order(battle, "unreef")
    assert "4 MV left" in prompt(battle)


def test_a_ship_that_furls_in_the_sails_phase_is_motionless_for_that_rounds_shots():
    battle = fight(GALLEON, HULK | {"type": "airship"}, clouds=[{"kind": "storm", "at": [10, 10]}])
    battle.overrule("red.speed", 4)
    order(battle, "furl", 3)
    labels = list(steps(battle, "fire starboard-battery blue"))
    assert (piece(battle).sr, [label for label in labels if "bearings" in label]) == (120, [])


def test_a_ship_may_reef_before_she_moves_and_only_sails_can_be_furled():
    battle = fight(GALLEON)
    order(battle, "reef")
    assert "2 MV left" in prompt(battle)
    assert refusal(fight({"type": "war-galley"}), "furl") == "sails"


def winded(blue=FAR_OFF, level=5, **setting):
    battle = fight(DRAGON | {"level": level}, blue, **setting)
    battle.overrule("red.winded", True)
    return battle


def test_a_winded_monster_may_land_in_its_hex_and_recover():
    battle = winded()
    assert [plan["label"] for plan in battle.view()["plans"]] == ["Glide 2 hexes with the wind", "Land"]
    assert order(battle, "land") == ["Red lands at [10, 10], and recovers."]
    assert (piece(battle).level, piece(battle).speed, piece(battle).winded) == (0, 0, False)


@pytest.mark.parametrize("setting", [{"vault": True}, {"level": 17, "ceiling": 20}])
def test_nothing_lands_in_the_vault_or_from_above_its_deepest_dive(setting):
    assert winded(**setting).legal_orders() == ["end"]


@pytest.mark.parametrize(
    ("quarry", "choice"), [({"at": [10, 5], "level": 0}, "lands"), ({"at": [16, 12]}, "glides")]
)
def test_the_captain_lands_when_gliding_would_carry_it_from_its_quarry(quarry, choice):
    assert winded(FAR_OFF | quarry).bot()[0]["text"].split()[1] == choice


@pytest.mark.parametrize("still", [True, False])
def test_the_captain_furls_only_to_keep_her_broadside_on_a_ship_that_lies_still(still):
    battle = fight(GALLEON | {"weapons": [{"type": "battery", "arc": "starboard"}]}, HULK | {"at": [12, 10]})
    battle.overrule("blue.furled", still)
    battle.order("end")
    battle.bot()
    assert piece(battle).furled == still


def test_a_ship_that_faces_the_wind_swings_by_default_and_steadies_if_she_lies_still():
    battle = fight(GALLEON | {"facing": "ne"}, wind=(2, "n"))
    order(battle, "turn port; end")
    next_round(battle)
    first = next(each for each in battle.view()["plans"] if each["at"] == [10, 10])
    assert first["command"].startswith("swing") and "no headway" not in first["label"]
    assert "Swaying: modifier -10" in battle.view()["pieces"][0]["details"]
    order(battle, "end")
    assert not any("Swaying" in line for line in battle.view()["pieces"][0]["details"])
