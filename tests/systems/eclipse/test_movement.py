import pytest
from eclipse_battles import duel, facts, labels, offer, orders, pieces, told, turn

from adjudge import BadInput, Refused

HILL = [{"at": [0, 100], "radius": 90, "height": 15}]


def test_a_walk_takes_one_action_and_a_run_the_whole_turn():
    assert turn(orders(duel(), "move 100 120")) == "archer"
    assert turn(orders(duel(), "move 100 120", "move 100 140")) == "mark"
    assert turn(orders(duel(), "move 100 121")) == "mark"


@pytest.mark.parametrize(
    ("commands", "why"),
    [
        (["move 100 171"], "takes 71 ft of movement, climbing included, and Archer has 70"),
        (["move 100 120", "move 100 150"], "A run takes a whole turn"),
        (["move 100 100"], "there already"),
        (["move -1 100"], "off the map"),
    ],
)
def test_a_move_is_refused_with_its_reason(commands, why):
    with pytest.raises(Refused, match=why):
        orders(duel(), *commands)


def test_nobody_runs_with_an_enemy_in_reach():
    fight = duel(mark={"at": [110, 100]})
    assert fight.view()["region"]["radius"] == 20
    with pytest.raises(Refused, match="no enemy in reach"):
        fight.order("move 50 100")


@pytest.mark.parametrize(
    ("move", "number"),
    [
        ("move 130 100", 12),
        ("move 170 100", 14),
        ("move 150 120", 16),
        ("move 120 100", 16),
        ("move 190 100", 18),
        ("move 150 160", 18),
        ("move 130 150", 22),
        ("move 155 100", 10),
    ],
)
def test_the_target_number_follows_the_last_move_as_the_shooter_sees_it(move, number):
    fight = orders(duel(), "wait", move)
    if turn(fight) == "mark":
        fight.order("wait")
    assert facts(fight, "shoot mark")["target_number"] == number


def test_a_figure_that_stops_is_still_again():
    fight = orders(duel(), "wait", "move 190 100", "wait", "wait")
    assert facts(fight, "shoot mark")["target_number"] == 10


def test_climbing_costs_movement_and_going_down_does_not():
    fight = duel(hills=HILL)
    with pytest.raises(Refused, match="takes 71 ft"):
        fight.order("move 44 100")
    orders(fight, "move 45 100", "wait", "move 115 100")
    assert pieces(fight)["archer"]["at"] == [115, 100]


def test_a_run_that_is_offered_uphill_is_shortened_to_fit():
    assert "move 45 100" in duel(hills=HILL).legal_orders()


def test_a_perch_counts_toward_range_and_must_be_descended():
    fight = duel({"perch": 60}, {"at": [181, 100]})
    assert facts(fight, "shoot mark")["increment"] == 2
    with pytest.raises(Refused, match="descend first"):
        fight.order("move 100 110")
    orders(fight, "descend", "descend", "wait", "move 100 110")
    assert "Archer climbs down to the ground." in told(fight)


def test_cover_costs_the_shooter_and_shields_the_target():
    fight = duel(cover=[{"at": [100, 100], "radius": 5}, {"at": [160, 100], "radius": 10}])
    assert offer(fight, "shoot mark")["ruling"]["verdict"].startswith("1d20-1d6-2d6+20 against 10")
    fight.order("move 100 110")
    assert "Shooting from cover takes off 1d6" not in labels(fight, "shoot mark")


def test_a_plan_leads_to_within_reach_of_a_foe():
    fight = duel()
    plan = next(plan for plan in fight.view()["plans"] if "reach of Mark" in plan["label"])
    orders(fight, plan["command"], "wait")
    assert "strike mark" in fight.legal_orders()


def test_the_map_shows_rings_cover_and_heights():
    areas = duel({"perch": 60}, hills=HILL, cover=[{"name": "Wall", "at": [5, 5]}]).view()["map"]["areas"]
    assert [(area["kind"], area["label"], area["radius"]) for area in areas[:3]] == [
        ("height", "Hill, 15 ft", 90),
        ("cover", "Wall", 25),
        ("range", "Increment 1: 100 ft", 80),
    ]


@pytest.mark.parametrize(
    ("archer", "setting", "message"),
    [
        ({}, {"cover": [{"at": [2000, 0]}]}, "cover.0.at: is off the map"),
        ({}, {"hills": [{"at": [0, -1]}]}, "hills.0.at: is off the map"),
        ({"alert": False, "heading": [0, 400]}, {}, "heading: is off the map"),
        ({"heading": [0, 0]}, {}, "heading: goes only with"),
        ({"hide_check": 20}, {}, "hide_check: goes only with"),
        ({"weapon": "musket"}, {"variant": "split"}, "accuracy: the split variant needs its parts"),
    ],
)
def test_a_faulty_scenario_names_its_field(archer, setting, message):
    with pytest.raises(BadInput, match=message):
        duel(archer, **setting)
