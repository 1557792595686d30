"""What the game master's tools do in Intercept."""

import json
import re

import pytest
from intercept_battles import FAIR, MISS, MOON, VERY_GOOD, WORLD, offer, piece, scenario, ship, start, told

from adjudge import Battle

BEAM = {"beam": {"pen": 24, "dam": 6, "range": 6}}
MINE = {"label": "Mine", "at": [9, 5], "radius": 1, "damage": "4"}


def duel(ark=None, foe=None, **setting):
    """Foe moves first, and Ark attacks first."""
    ships = [ship("Ark", [5, 5], **(ark or {}))], [ship("Foe", **({"at": [9, 5]} | (foe or {})))]
    return start(*ships, dice=FAIR + MISS, **setting)


def to_attacks(battle):
    while battle.view()["phase"] == "movement":
        battle.order("end")
    return battle


def roll(battle, *handfuls):
    for faces in handfuls:
        battle.roll(faces, seat=battle.pending["side"])


def at_the_table(**foe):
    """Foe's owner rolls real dice."""
    battle = Battle(scenario([ship("Ark", [5, 5])], [ship("Foe", [9, 5], **foe)]), seed=1, real_dice=["B"])
    roll(battle, FAIR)
    return battle


def test_damage_is_the_modifier_of_a_roll_that_the_owner_makes():
    battle = at_the_table()
    battle.damage("foe", 4)
    assert battle.pending["side"] == "B"
    roll(battle, [2], [3])
    assert piece(battle, "foe").damage == {"power": "severe"}
    assert battle.log()[-2]["ruling"]["rule"] == "intercept.hazard"


def test_fifteen_loses_any_ship_and_enough_healing_brings_it_back_whole():
    battle = at_the_table(dab=50, arm=50)
    battle.damage("foe", 15)
    roll(battle, [1], [1])
    assert piece(battle, "foe").out == "lost"
    battle.heal("foe", 6)
    assert (piece(battle, "foe").out, piece(battle, "foe").damage, battle.outcome) == (None, {}, None)


def test_each_point_of_healing_mends_a_level_and_what_is_fatal_comes_first():
    battle = duel(foe={"damage": {"thrust": "destroyed", "power": "scratch"}})
    battle.overrule("foe.damage.crew", "critical")
    battle.heal("foe", 2)
    assert piece(battle, "foe").damage == {"thrust": "critical", "power": "scratch", "crew": "severe"}
    assert not piece(battle, "foe").out


@pytest.mark.parametrize(
    ("foe", "saves"), [({}, "13/18"), ({"pilot": -1}, "7/12"), ({"thrust": 0}, "0"), ({"at": [10, 10]}, "0")]
)
def test_a_ships_own_save_is_a_pilot_task_if_it_is_under_way(foe, saves):
    battle = Battle(scenario([ship("Ark", [5, 5])], [ship("Foe", [9, 5]) | foe], planets=[MOON]), seed=1)
    area = MINE | {"at": list(piece(battle, "foe").at), "save": "own"}
    assert [each["saves"] for each in battle.area_odds(area)["caught"]] == [saves]


def test_a_hidden_ship_that_is_caught_stays_hidden():
    battle = duel()
    battle.overrule("foe.hidden", True)
    since = battle.version + 1
    battle.area(MINE)
    assert piece(battle, "foe").damage
    assert told(battle.log("A", since=since)) == ["Mine strikes at [9, 5].", "Mine does 4 damage (4)."]


def test_conditions_change_the_roll_to_hit():
    battle = to_attacks(duel(BEAM))
    plain = offer(battle, "fire foe")["ruling"]["facts"]["needs"]
    battle.condition("ark", {"label": "Locked on", "attacks": 3})
    battle.condition("foe", {"label": "Chaff", "attacked": -1})
    assert offer(battle, "fire foe")["ruling"]["facts"]["needs"] == plain - 2


def closing():
    return to_attacks(duel({"velocity": [2, 0]}, {"at": [7, 5]}))


def test_a_condition_adds_to_the_damage_that_a_ram_deals_and_not_to_that_which_it_takes():
    battle = closing()
    battle.condition("ark", {"label": "Spiked", "attacks": 2})
    assert (
        offer(battle, "ram foe")["ruling"]["verdict"] == "rams at speed 2: deals damage at +5, takes it at +3"
    )


def test_a_condition_counts_in_boarding_an_enemy_and_not_in_docking_with_a_friend():
    battle = closing()
    battle.add("B", ship("Other", [20, 5], thrust=0))
    battle.condition("ark", {"label": "Grapples", "attacks": 3})
    assert re.match(r"The chance of damage is 0(\.0)?% for Ark", offer(battle, "dock foe")["warning"])
    battle.overrule("foe.side", "A")
    assert "attack_modifier" not in offer(battle, "dock foe")["ruling"]["facts"]


@pytest.mark.parametrize("marked", ["one", "two"])
def test_the_captain_fires_at_the_ship_that_a_condition_lays_open(marked):
    foes = [ship("One", [8, 4], thrust=0), ship("Two", [8, 6], thrust=0)]
    battle = to_attacks(start([ship("Ark", [5, 5], **BEAM)], foes, dice=VERY_GOOD))
    battle.condition(marked, {"label": "Painted", "attacked": 3})
    since = battle.version + 1
    battle.bot()
    assert battle.log(since=since)[0]["target"] == marked


def test_what_is_offered_against_a_concealed_ship_does_not_depend_on_its_figures():
    views = []
    for figures in ({}, {"dab": 9, "arm": 9, "size": 9}):
        battle = closing()
        battle.overrule("ark.beam", BEAM["beam"])
        battle.overrule("foe.concealed", True)
        for name, value in figures.items():
            battle.overrule(f"foe.{name}", value)
        views.append({part: battle.view("A")[part] for part in ("orders", "pieces", "map", "prompt")})
    assert {"fire foe", "ram foe", "dock foe"} <= {each["command"] for each in views[0]["orders"]}
    assert views[0] == views[1]


def test_an_enemy_is_told_where_a_concealed_ship_is_hit_and_not_how_badly():
    battle = to_attacks(duel(BEAM))
    battle.overrule("foe.concealed", True)
    battle.overrule("foe.damage.crew", "light")
    since = battle.version + 1
    battle.order("fire foe", dice=[5, 5, 2, 3, *FAIR, *FAIR])
    battle.heal("foe", 1)
    assert "Foe takes severe damage to its Power." in told(battle.log("B", since=since))
    assert "Foe is hit on its Power." in told(battle.log("A", since=since))
    assert not re.search("severe|light", json.dumps([battle.log("A"), battle.view("A")["pieces"]]))


def test_an_enemy_is_not_told_that_a_concealed_ship_shrugged_a_beam_off():
    battle = to_attacks(duel(BEAM))
    battle.overrule("foe.concealed", True)
    battle.overrule("foe.dab", 30)
    battle.order("fire foe", dice=[5, 5, 2, 3, *FAIR, *FAIR])
    assert "The beam does no harm to Foe." in told(battle.log("B"))
    assert "Foe is hit on its Power." in told(battle.log("A"))
    assert "no harm" not in json.dumps(battle.log("A"))


def test_a_ship_that_changes_sides_brings_no_feats_with_it():
    battle = duel(wins=[{"feat": "rammed an enemy"}])
    battle.add("B", ship("Other", [20, 5]))
    battle.overrule("foe.feats", ["rammed an enemy"])
    battle.overrule("foe.side", "A")
    assert (battle.outcome, battle.acting) == (None, "A")


def test_an_arrival_moves_once_in_its_round_and_the_captain_waits_for_it():
    plan = scenario([ship("Ark", [5, 5], **BEAM)], [], rounds=3)
    plan["sides"][1]["arrivals"] = [{"round": 2, "piece": ship("Late", [20, 5])}]
    battle = Battle(plan, seed=1)
    while not battle.outcome:
        battle.bot()
    assert [line["round"] for line in battle.log() if re.match("Late (drifts|thrusts)", line["text"])] == [
        2,
        3,
    ]


def test_an_arrival_over_a_planet_does_not_come_down_with_a_ship_that_is_braking():
    winged = {"velocity": [4, 0], "streamlining": "airframe", "wing_drag": 6}
    plan = scenario([ship("Ark", [9, 10], **winged)], [ship("Foe", [25, 2])], planets=[WORLD])
    plan["sides"][1]["arrivals"] = [{"round": 1, "piece": ship("Late", [10, 10], **winged)}]
    battle = Battle(plan, seed=1)
    battle.order("brake 4")
    assert battle.view()["phase"] == "movement"


def test_a_planet_pulls_from_wherever_the_referee_puts_it():
    battle = duel()

    def courses():
        return [line["points"][1] for line in battle.view()["map"]["lines"]]

    battle.overrule("ground.planets.new", {"at": [5, 7], "size": "small"})
    assert courses() == [[5, 6]]
    battle.overrule("ground.planets.0.at", [9, 3])
    assert courses() == [[9, 4]]
    battle.overrule("ground.planets.0", None)
    assert courses() == []
