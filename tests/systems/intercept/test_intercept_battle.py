"""The rules of a whole battle, on small scenarios with given dice."""

import pytest
from bot_fights import fought, wins
from intercept_battles import (
    FAIR,
    GOOD,
    MISS,
    MOON,
    VERY_GOOD,
    WORLD,
    offer,
    piece,
    refusal,
    scenario,
    ship,
    start,
    told,
)

from adjudge import BadInput, Battle


def test_thrust_is_measured_from_the_drift_and_changes_the_vector():
    battle = start(ship("Ark", [10, 7], velocity=[2, 0]), planets=[WORLD])
    assert piece(battle).at == (12, 8)
    battle.order("thrust 13 7; end", dice=FAIR)
    assert (piece(battle).at, piece(battle).velocity) == ((15, 8), (2, 1))


def test_thrust_goes_once_into_the_forward_arc_within_the_ships_g():
    battle = start(ship("Ark", [5, 5]))
    assert [refusal(battle, each) for each in ("thrust 5 4", "thrust 8 5", "fire ark")] == [
        "arc",
        "thrust",
        "phase",
    ]
    battle.order("thrust 6 4")
    assert refusal(battle, "thrust 7 4") == "thrust"


def test_a_roll_costs_three_steps_and_turning_after_thrust_costs_double():
    battle = start(ship("Ark", [5, 5]))
    battle.order("roll")
    assert refusal(battle, "turn n") == "steps"
    assert refusal(battle, "thrust 6 5; turn ne") == "steps"
    battle.order("turn ne")
    assert (piece(battle).rolled, piece(battle).facing) == (True, "ne")


@pytest.mark.parametrize(
    ("figures", "cycle"),
    [
        ({"thrust": 2.9}, [3, 3, 3, 2, 3]),
        ({"thrust": 1.8}, [2, 2, 2, 1, 2]),
        ({"thrust": 3, "damage": {"thrust": "severe"}}, [2, 2, 1, 1, 2]),
    ],
)
def test_fractional_g_runs_on_a_four_turn_cycle(figures, cycle):
    battle, reached = start(ship("Ark", [5, 5], **figures)), []
    for _ in cycle:
        reached.append(max(int(each.split()[1]) - 5 for each in battle.legal_orders() if "thrust" in each))
        battle.order("end", dice=FAIR)
    assert reached == cycle


def test_the_worst_initiative_moves_first_and_attacks_last():
    ships = ship("Ark", [5, 5], beam="pulse-laser"), ship("Bat", [7, 5], facing="w", beam="pulse-laser")
    battle, acting = start(*ships, dice=GOOD + MISS), []
    for command in ("end", "end", "hold", "hold"):
        acting.append(battle.acting)
        battle.order(command)
    assert acting == ["B", "A", "A", "B"]


def test_a_tie_in_initiative_goes_to_the_first_side_on_odd_turns():
    battle = start(ship("Ark", [5, 5]), ship("Bat", [20, 6]), dice=FAIR * 2)
    assert battle.acting == "B"
    battle.order("end")
    battle.order("end", dice=FAIR * 2)
    assert battle.acting == "A"


def test_a_winged_ship_chooses_its_drag_and_then_turns_at_double_cost():
    ark = ship("Ark", [9, 10], velocity=[4, 0], streamlining="airframe", wing_drag=6)
    battle = start(ark, planets=[WORLD], dice=[])
    assert battle.legal_orders() == ["brake 2", "brake 3", "brake 4"]
    assert refusal(battle, "brake 1") == "atmos-drag"
    battle.order("brake 4", dice=FAIR)
    assert (piece(battle).velocity, piece(battle).feats) == ((0, 0), ["landed", "landed safely"])
    assert refusal(battle, "turn nw") == "steps"


def test_a_hard_landing_is_not_a_safe_one():
    battle = start(ship("Ark", [10, 10], velocity=[2, 0]), planets=[MOON], dice=[1, 1, 4, *FAIR])
    assert (piece(battle).damage, piece(battle).feats) == ({"thrust": "severe"}, ["landed"])


def test_a_ship_over_a_planet_at_the_end_of_the_last_round_still_lands():
    battle = start(ship("Ark", [9, 10]), planets=[MOON], wins=[{"feat": "landed"}], rounds=1)
    battle.order("end")
    assert battle.outcome.winner == "A"


def test_a_plan_that_ends_on_a_planet_carries_the_odds_of_the_crash_that_follows():
    battle = start(ship("Ark", [8, 10], velocity=[1, 0]), planets=[MOON])
    plans = battle.view()["plans"]
    assert {tuple(plan["at"]) for plan in plans if plan["risk"]} == {(10, 10)}
    warned = next(plan for plan in plans if plan["risk"])
    crash = next(event["ruling"] for event in battle.order(warned["command"]) if event["ruling"])
    assert crash["odds"] == warned["risk"]["odds"] == {"light": "1/2", "severe": "1/2"}


def test_take_off_from_a_large_planet_costs_thrust_and_must_clear_it():
    battle = start(ship("Ark", [11, 10], facing="ne"), planets=[WORLD])
    assert [refusal(battle, each) for each in ("thrust 13 10", "thrust 11 9")] == ["thrust", "square"]
    battle.order("thrust 12 10")
    assert piece(battle).feats == ["lifted off"]


def test_a_ship_that_drifts_off_the_map_is_out():
    battle = start(ship("Ark", [26, 5], velocity=[3, 0]))
    assert battle.view()["plans"][0]["label"].endswith("next drift [32, 5], off the map")
    battle.order("end")
    assert piece(battle).out == "off the map"


def test_docking_adds_six_for_two_ships_that_drift_together():
    hulk = ship("Hulk", [5, 5], velocity=[1, 0], thrust=0)
    battle = start(ship("Ark", [5, 5], velocity=[1, 0]), hulk, wins=[{"feat": "boarded an enemy"}])
    battle.order("end", dice=[3, 3])
    assert piece(battle).approach == "very-good"
    battle.order("dock hulk", dice=[])
    assert battle.outcome.winner == "A"


def test_an_enemy_that_thrusts_cannot_be_boarded():
    battle = start(
        ship("Ark", [5, 5], velocity=[1, 0]), ship("Bat", [5, 5], velocity=[-1, 0]), dice=GOOD + FAIR
    )
    battle.order("thrust 5 5; end")
    battle.order("turn w; thrust 5 5; end", dice=FAIR * 2)
    assert battle.view()["phase"] == "movement"
    assert not any("lines up" in event["text"] for event in battle.log())


def test_a_very_good_pilot_aims_a_ram_and_both_ships_are_hurt():
    battle = start(ship("Ark", [3, 5], velocity=[2, 0]), ship("Hulk", [5, 5], thrust=0), dice=VERY_GOOD)
    battle.order("end")
    battle.order("aim hulk hull power", dice=[1, 6, *FAIR])
    assert (piece(battle).damage, piece(battle, "hulk").damage) == ({"hull": "light"}, {"power": "severe"})


def test_a_beam_cannot_fire_along_the_aft_centreline():
    battle = start(ship("Ark", [5, 5], beam="pulse-laser"), ship("Hulk", [3, 5], thrust=0))
    battle.order("end", dice=FAIR)
    assert battle.view()["round"] == 2
    battle.order("turn se; end")
    assert battle.legal_orders() == ["fire hulk", "hold"]


def test_damage_counts_at_once_so_a_silenced_ship_does_not_fire_back():
    bat = ship("Bat", [7, 5], facing="w", beam="pulse-laser")
    battle = start(ship("Ark", [5, 5], beam="pulse-laser"), bat, dice=GOOD + FAIR)
    battle.order("end")
    battle.order("end")
    battle.order("fire bat", dice=[2, 3, 2, 4, 4, *FAIR])
    assert piece(battle, "bat").damage == {"power": "destroyed", "hull": "critical"}
    assert (battle.view()["round"], battle.acting) == (2, "A")


def test_a_planet_must_be_on_the_map():
    with pytest.raises(BadInput, match=r"planets\.0\.at: is off the map"):
        start(ship("Ark", [5, 5]), planets=[MOON | {"at": [40, 3]}])


@pytest.mark.parametrize("seed", range(5))
def test_the_captain_brakes_in_time(seed):
    falling = scenario(
        ship("Ark", [0, 10], velocity=[5, 0]), planets=[MOON], wins=[{"feat": "landed safely"}]
    )
    assert fought(falling, seed).outcome.winner == "A"


@pytest.mark.parametrize("name", ["forced-landing", "rendezvous", "ramming-chase", "gravity-well"])
def test_the_captain_does_better_than_random(name):
    name = f"intercept/{name}"
    first, *rest = Battle(name).sides
    assert wins(name, 6, dict.fromkeys(rest, "random"))[first] >= wins(name, 6, {first: "random"})[first] + 3


def test_a_tie_goes_to_the_ship_on_the_enemys_aft_centreline_for_the_whole_turn():
    ark, bat = ship("Ark", [7, 5], beam="pulse-laser"), ship("Bat", [5, 5], beam="pulse-laser")
    battle = start(ark, bat, dice=FAIR * 2)
    assert battle.acting == "A"
    battle.order("turn n; end")
    battle.order("end")
    assert (battle.view()["phase"], battle.acting) == ("attacks", "B")


@pytest.mark.parametrize(("facing", "dice"), [("w", FAIR * 2), ("e", GOOD + FAIR)])
def test_the_aft_centreline_counts_for_nothing_if_mutual_or_against_more_steps(facing, dice):
    assert start(ship("Ark", [7, 5]), ship("Bat", [5, 5], facing=facing), dice=dice).acting == "B"


def test_in_a_line_of_ships_each_beats_the_one_ahead():
    battle = start([ship("Ark", [9, 5]), ship("Cub", [3, 5])], ship("Bat", [5, 5]), dice=FAIR * 3)
    assert battle.recorded.engine.state.queue == ["ark", "bat", "cub"]


def test_a_ship_docks_at_any_speed_and_takes_the_damage():
    ark, hulk = ship("Ark", [2, 5], velocity=[3, 0], pilot=2), ship("Hulk", [5, 5], thrust=0)
    battle = start(ark, hulk, wins=[{"feat": "boarded an enemy"}])
    battle.order("end", dice=VERY_GOOD)
    # Impact +6 at speed 3, and -4 for the pilot: a d6 + 2 each, and severe from 7.
    assert offer(battle, "dock hulk")["warning"] == (
        "The chance of damage is 100% for Ark (33.3% severe or worse), "
        "and 100% for Hulk (33.3% severe or worse)."
    )
    battle.order("dock hulk", dice=[2, 5])
    assert (piece(battle).damage, piece(battle, "hulk").damage) == ({"crew": "light"}, {"crew": "severe"})
    assert battle.outcome.reason == "Victory for A: Ark has boarded an enemy."


def skimming(dice=FAIR, planet=WORLD, **figures):
    """Its drift, from [6, 7] to [11, 8], ends next to the planet."""
    return start(ship("Ark", [6, 7], velocity=[5, 1], **figures), planets=[planet], dice=dice)


def test_a_voluntary_aerobrake_is_the_first_step_of_a_crash():
    battle = skimming(facing="n", wing_drag=3)
    assert [each for each in battle.legal_orders() if "brake" in each] == ["aerobrake 2", "aerobrake 3"]
    assert offer(battle, "aerobrake 3")["quote"] == {
        "percent": "83.3%",
        "chance": "5/6",  # speed 5, and as an open frame for facing off its vector
        "of": "severe damage or worse",
        "good": False,
    }
    battle.order("aerobrake 2", dice=[1])
    ark = piece(battle)
    assert (ark.at, ark.velocity, ark.facing, ark.damage) == ((9, 8), (3, 1), "e", {"hull": "light"})
    assert (ark.spent, ark.feats, refusal(battle, "aerobrake 2")) == (0, [], "aerobrake")


def test_a_flip_after_an_aerobrake_costs_eight_steps_and_needs_a_very_good_result():
    good, very_good = skimming(GOOD, streamlining="airframe"), skimming(VERY_GOOD, streamlining="airframe")
    assert refusal(good, "aerobrake 2; turn w") == "steps"
    very_good.order("aerobrake 2; turn w; thrust 8 8")
    assert piece(very_good).spent == 8


def test_an_aerobrake_needs_air_and_comes_before_thrust():
    assert refusal(skimming(planet=WORLD | {"atmosphere": "none"}), "aerobrake 2") == "no-atmosphere"
    assert refusal(skimming(planet=WORLD | {"at": [10, 11]}), "aerobrake 2") == "no-atmosphere"
    assert refusal(skimming(), "thrust 12 8; aerobrake 2") == "aerobrake"


def test_the_captain_aerobrakes_where_its_drive_could_not_keep_it_on_the_map():
    ark = ship("Ark", [6, 7], velocity=[6, 1], thrust=0.5, streamlining="airframe", wing_drag=5)
    battle = start(ark, planets=[WORLD], wins=[{"survive": 20}])
    assert any("aerobrakes" in line for line in told(battle.bot()))


@pytest.mark.parametrize(
    ("at", "reasons"), [([13, 10], ["planet"]), ([11, 6], []), ([11, 10], [])], ids=["behind", "beside", "on"]
)
def test_a_planet_blocks_a_beam_that_would_pass_through_it(at, reasons):
    near = ship("Buoy", [7, 12], thrust=0)
    battle = start(
        ship("Ark", [0, 0], beam="particle-beam"), [ship("Hulk", [0, 1], thrust=0), near], planets=[WORLD]
    )
    for name, place in (("ark", [7, 10]), ("hulk", at), ("buoy", [7, 12])):
        battle.overrule(f"{name}.at", place)
    battle.order("end")
    assert [each["reason"] for each in offer(battle, "fire hulk")["refusals"]] == reasons
    assert ("fire hulk" in battle.legal_orders()) == (not reasons)


@pytest.mark.parametrize("level", ["severe", "destroyed"])
def test_a_fusion_drive_needs_no_power(level):
    battle = start(ship("Ark", [5, 5], fusion_drive=True, damage={"power": level}))
    assert "thrust 7 5" in battle.legal_orders()


def test_any_other_drive_stops_with_its_power():
    assert Battle(scenario(ship("Ark", [5, 5], damage={"power": "destroyed"}))).outcome
