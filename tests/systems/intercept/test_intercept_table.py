"""A group at the table: their dice, their stations, and what the referee may do."""

import pytest
from command_line import scenario_names
from intercept_battles import (
    FAIR,
    GOOD,
    MISS,
    MOON,
    VERY_GOOD,
    offer,
    piece,
    refusal,
    scenario,
    ship,
    start,
    told,
)

import adjudge
from adjudge import Battle


def duel(dice=GOOD + FAIR):
    ark, bat = ship("Ark", [5, 5], beam="pulse-laser"), ship("Bat", [7, 5], facing="w", beam="pulse-laser")
    return start(ark, bat, dice=dice)


def marks(ruling):
    return {step["label"]: step["provenance"] for step in ruling["steps"]}


def test_the_game_conforms_strictly_in_each_scenario():
    adjudge.conformance.check("intercept", battles=len(scenario_names("intercept")), strict=True)


def test_in_a_collision_each_owner_rolls_their_own_ships_location_and_damage():
    ships = ship("Ark", [0, 5], velocity=[5, 0]), ship("Hulk", [5, 5], thrust=0)
    battle, asked = Battle(scenario(*ships), real_dice=["A", "B"]), []
    battle.roll(FAIR)
    battle.order("end")
    battle.roll(FAIR)
    battle.order("ram hulk")
    for faces in ([1, 1], [2, 2], [1], [1], [1], [1]):
        asked.append((battle.pending["side"], battle.pending["purpose"].partition(": ")[2]))
        battle.roll(faces)
    assert asked == [
        ("A", "location on the ramming ship"),
        ("B", "location on the rammed ship"),
        ("A", "damage to the ramming ship"),
        ("A", "further damage to the Hull of the ramming ship"),
        ("B", "damage to the rammed ship"),
        ("B", "further damage to the Hull of the rammed ship"),
    ]


def test_the_helm_flies_the_beam_fires_and_anybody_may_hold():
    battle = duel()
    assert {each["station"] for each in battle.view()["orders"]} == {"helm"}
    battle.order("end")
    battle.order("end")
    assert [offer(battle, each)["station"] for each in ("fire bat", "hold")] == ["beam", None]
    stations = battle.recorded.engine.game.crew_stations(piece(battle))
    assert [(key, each.skill) for key, each in stations.items()] == [("helm", "pilot"), ("beam", "gunner")]


def test_the_log_speaks_of_a_very_good_result():
    assert told(start(ship("Ark", [5, 5]), dice=VERY_GOOD).log()) == ["Pilot task for Ark: very good."]


def test_a_figure_is_ours_until_somebody_gives_it():
    battle = start(
        {"type": "cutter", "name": "Ark", "at": [5, 5], "pilot": 3}, ship("Hulk", [7, 5], thrust=0)
    )
    task = marks(battle.log()[0]["ruling"])
    assert (task["The pilot's skill"], task["Its Size is 7"]) == ("yours", "house")
    battle.order("end")
    assert marks(offer(battle, "fire hulk")["ruling"])["The gunner's skill"] == "house"
    battle.overrule("ark.gunner", 2)
    assert marks(offer(battle, "fire hulk")["ruling"])["The gunner's skill"] == "yours"


@pytest.mark.parametrize(
    ("command", "reason", "figure", "value"),
    [
        ("turn w", "steps", "facing", "w"),
        ("roll", "steps", "rolled", True),
        ("thrust 9 5", "thrust", "velocity", (4, 0)),
        ("thrust 4 5", "arc", "velocity", (-1, 0)),
    ],
)
def test_the_referee_may_allow_a_move_that_the_rules_refuse(command, reason, figure, value):
    battle = start(ship("Ark", [5, 5]), dice=MISS)
    assert refusal(battle, command) == reason
    battle.order(command, allow=True)
    assert getattr(piece(battle), figure) == value


def test_nobody_may_allow_a_thrust_off_the_map():
    with pytest.raises(adjudge.Refused):
        start(ship("Ark", [5, 5])).order("thrust 45 5", allow=True)


def test_the_referee_may_allow_a_docking_from_the_next_square():
    battle = duel()
    battle.overrule("bat.facing", "e")
    battle.order("end")
    battle.order("end")
    assert refusal(battle, "dock bat") == "dock"
    battle.order("dock bat", allow=True, dice=[6])
    assert (piece(battle).at, piece(battle).feats) == ((7, 5), ["boarded an enemy"])


def test_fatal_damage_from_the_referee_counts_at_once_and_mending_it_brings_the_ship_back():
    battle = duel()
    battle.overrule("bat.damage", {"crew": "destroyed"})
    assert (piece(battle, "bat").out, battle.outcome.winner) == ("wrecked", "A")
    assert "Bat is still out, for the damage to its Crew." in told(
        battle.overrule("bat.damage.crew", "critical")
    )
    assert "Bat is repaired, and back in the battle." in told(battle.overrule("bat.damage.crew", "severe"))
    assert (piece(battle, "bat").out, battle.outcome) == (None, None)


def test_a_ship_that_is_brought_back_stays_in_the_battle():
    wreck = start(ship("Ark", [5, 5], damage={"hull": "destroyed"}), dice=[])
    strayed = start(ship("Ark", [28, 5], velocity=[3, 0]), dice=[])
    for battle in (wreck, strayed):
        assert battle.outcome
        battle.overrule("ark.out", None)
        battle.order("end")
        assert (piece(battle).out, battle.outcome) == (None, None)


def test_a_pilot_result_from_the_referee_gives_its_steps():
    battle = start(ship("Ark", [5, 5]), dice=MISS)
    assert told(battle.overrule("ark.handling", "very good")) == [
        "The referee sets the Pilot result of Ark to very good."
    ]
    assert "turn w" in battle.legal_orders()


def test_a_newcomer_rolls_its_initiative_and_moves_once_in_its_place():
    battle, moved = duel(VERY_GOOD + MISS), []
    battle.add("A", ship("Cub", [20, 9], size=30))
    while battle.view()["phase"] == "movement":
        moved.append(battle.view()["acting"]["piece"])
        battle.order("end")
    assert moved == ["bat", "cub", "ark"]


def test_a_ship_is_undocked_when_its_partner_is_removed():
    battle = start([ship("Ark", [5, 5]), ship("Hulk", [5, 5], thrust=0)])
    battle.order("end", dice=VERY_GOOD)
    battle.order("dock hulk")
    assert piece(battle).docked
    battle.remove("Hulk")
    assert not piece(battle).docked


def test_a_planet_that_the_referee_adds_can_be_crashed_on_until_it_is_undone():
    battle = start(ship("Ark", [8, 10], velocity=[2, 0]))
    battle.overrule("ground.planets", [MOON])
    assert "Luna" in offer(battle, "end")["warning"]
    battle.undo()
    assert offer(battle, "end")["warning"] is None


def test_a_hidden_ship_is_seen_once_it_fires():
    battle = duel()
    battle.overrule("ark.hidden", True)
    battle.bot()
    battle.order("end")
    assert [each["id"] for each in battle.view("B")["pieces"]] == ["bat"]
    battle.overrule("bat.at", [7, 5])
    battle.order("fire bat")
    assert "Ark shows itself, at [5, 5]." in told(battle.log("B"))
    assert len(battle.view("B")["pieces"]) == 2


def test_a_hidden_ship_on_an_aft_centreline_does_not_change_the_order_of_play():
    battle = start(ship("Ark", [7, 5]), ship("Bat", [5, 6]), dice=FAIR * 2)
    for _ in range(2):  # on to the next odd turn
        battle.order("end")
        battle.overrule("bat.hidden", True)
        battle.overrule("bat.at", [5, 5])
        battle.order("end", seat="referee", dice=FAIR * 2)
    assert (battle.view()["round"], battle.acting) == (3, "B")
