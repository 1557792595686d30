"""What an order risks is shown before it is given, and a battle ends when it cannot be won."""

import pytest
from intercept_battles import FAIR, MOON, VERY_GOOD, WORLD, offer, scenario, ship, start, told

from adjudge import Battle
from adjudge.core.battle.views import view

SHOWN = ("risk", "warning", "quote")
SAFELY = [{"feat": "landed safely"}]


def shown(choice):
    return [choice[key] for key in SHOWN]


def test_a_step_a_whole_move_and_typed_orders_show_the_same_crash():
    battle = start(ship("Ark", [8, 10]), planets=[MOON])
    step = offer(battle, "thrust 10 10")
    plan = next(each for each in battle.view()["plans"] if each["command"] == "thrust 10 10; end")
    typed = view.offer(battle.recorded.engine, ("roll",), then=[("thrust", 10, 10), ("end",)])
    assert shown(step) == shown(plan)
    assert step["warning"] == typed["warning"] == "Ark will come down on Luna, arriving at speed 2."
    assert (
        step["quote"]
        == typed["quote"]
        == {"chance": "1/2", "percent": "50%", "of": "severe damage or worse", "good": False}
    )
    assert battle.view()["pieces"][0]["badges"] == []
    battle.order("thrust 10 10")
    assert shown(offer(battle, "end")) == shown(plan)


def test_a_turn_risks_nothing_while_thrust_can_still_save_the_ship():
    battle = start(ship("Ark", [7, 10], velocity=[3, 0]), planets=[MOON])
    risky = {each["command"] for each in battle.view()["orders"] if each["warning"]}
    assert risky == {"end"}


def test_typed_orders_are_weighed_only_as_far_as_they_make_sense():
    engine = start(ship("Ark", [7, 10], velocity=[3, 0]), planets=[MOON]).recorded.engine
    for then in ([("turn", "up"), ("end",)], [("hold",), ("end",)]):
        assert view.offer(engine, ("roll",), then=then)["warning"] is None


@pytest.mark.parametrize(
    ("setting", "warning"),
    [
        ({}, "Ark will drift off the map, and out of the battle."),
        ({"rounds": 1}, None),
        ({"wins": [{"reach": [29, 5]}]}, None),
    ],
)
def test_a_course_off_the_map_is_warned_of_unless_the_battle_ends_first(setting, warning):
    battle = start(ship("Ark", [25, 5], velocity=[3, 0]), **setting)
    assert shown(offer(battle, "thrust 29 5")) == [None, warning, None]


def test_every_warning_of_a_random_pilot_comes_true_and_no_loss_comes_unwarned():
    losses = 0
    for seed in range(25):
        battle = Battle("intercept/forced-landing", seed=seed)
        while not battle.outcome:
            ending = battle.view()["phase"] == "movement" and offer(battle, "end")["warning"]
            log = " ".join(told(battle.bot("random")))
            if "drifts to" in log or "thrusts" in log:
                lost = "off the map" in log or "Crash damage" in log or battle.view()["phase"] == "drift"
                lost = lost and not (battle.outcome and "time ran out" in battle.outcome.reason)
                assert (ending or "").startswith("Kestrel will") == lost
                losses += lost
    assert losses > 5


def test_a_brake_quotes_its_harm_and_a_shot_its_hit():
    ark = ship("Ark", [9, 10], velocity=[6, 0], streamlining="airframe", wing_drag=6)
    brake = offer(start(ark, planets=[WORLD], dice=[]), "brake 2")
    assert brake["quote"] == {"chance": "1", "percent": "100%", "of": "severe damage or worse", "good": False}
    battle = start(ship("Ark", [5, 5], beam="pulse-laser"), ship("Hulk", [8, 5], thrust=0))
    battle.order("end")
    assert offer(battle, "fire hulk")["quote"] == {
        "chance": "5/6",
        "percent": "83.3%",
        "of": "to hit",
        "good": True,
    }


def test_a_crash_that_strands_the_ship_ends_the_battle_at_once():
    ark = ship("Ark", [10, 10], velocity=[4, 0], thrust=1, streamlining="airframe")
    battle = start(ark, planets=[WORLD], wins=SAFELY, dice=[6, 6, 4])
    assert battle.outcome == (None, "Defeat for A: Ark has crash-landed on Terra, and cannot take off.")
    assert battle.summary()["rounds"] == 1


def test_a_crashed_ship_plays_on_only_with_the_time_to_try_again():
    ark, crash = ship("Ark", [10, 10], velocity=[2, 0]), [6, 6, 4]
    late = start(ark, planets=[MOON], wins=SAFELY, dice=crash, rounds=1)
    assert late.outcome.reason == "Defeat for A: Ark has crash-landed on Luna, with no time to try again."
    assert start(ark, planets=[MOON], wins=SAFELY, dice=crash + FAIR, rounds=2).outcome is None


def test_the_result_says_how_a_lone_ship_was_lost():
    battle = start(ship("Ark", [26, 5], velocity=[3, 0]), wins=SAFELY)
    assert told(battle.order("end"))[-1] == "Defeat for A: Ark is off the map."


def plan_to(battle, at):
    return next(each for each in battle.view()["plans"] if each["at"] == at)


def test_the_point_of_no_return_is_marked_with_its_best_odds():
    battle = Battle("intercept/forced-landing", seed=2)
    for at in ([5, 6], [9, 7]):
        plan = plan_to(battle, at)
        assert plan["warning"] is None
        battle.order(plan["command"])
    plan = plan_to(battle, [14, 8])
    assert plan["warning"].startswith("No way back") and plan["quote"]["of"] == "severe damage or worse"
    assert plan_to(battle, [13, 8])["warning"] is None
    battle.order(plan["command"])
    assert battle.view()["pieces"][0]["at"] == plan["drift"]
    assert all("will come down" in each["warning"] for each in battle.view()["plans"])


def stays_in_flight(data, commands):
    """By playing every course to the last round, with the best of Pilot tasks."""
    battle = Battle(data, seed=1, dice=VERY_GOOD)
    for command in commands[:-1]:
        battle.order(command, dice=VERY_GOOD)
    if (plan_with(battle, commands[-1])["warning"] or "").startswith("Ark will"):
        return False
    if battle.view()["round"] == data["rounds"]:
        return True
    battle.order(commands[-1], dice=VERY_GOOD)
    ends = {tuple(each["at"]): each["command"] for each in battle.view()["plans"]}
    return any(stays_in_flight(data, [*commands, command]) for command in ends.values())


def plan_with(battle, command):
    return next(each for each in battle.view()["plans"] if each["command"] == command)


@pytest.mark.parametrize(("at", "velocity"), [([17, 3], [4, 0]), ([10, 17], [0, -2])])
def test_no_way_back_is_said_just_when_no_course_stays_in_flight(at, velocity):
    planet = WORLD | {"at": [12, 10], "atmosphere": "none"}
    data = scenario([ship("Ark", at, velocity=velocity, thrust=1)], planets=[planet], rounds=4)
    ends = {tuple(each["at"]): each for each in Battle(data, seed=1, dice=VERY_GOOD).view()["plans"]}
    safe = {at: plan["warning"] is None for at, plan in ends.items()}
    assert safe == {at: stays_in_flight(data, [plan["command"]]) for at, plan in ends.items()}
    assert set(safe.values()) == {True, False}
