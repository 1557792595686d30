"""Where the parts of a game of one's own meet."""

import pytest
from own_games import HIT, SLAY, battle, game, gauges, offer, pieces

import adjudge

GO = {"move": 3}


def test_the_captain_may_imagine_a_value_that_no_battle_reaches():
    study = {
        "when": "me.level < 3",
        "steps": {"gain": "12 / (4 - me.level)"},
        "effects": {"me.level": "me.level + 1"},
    }
    hit = HIT | {"effects": {"hit": {"target.hp": "target.hp - me.level"}}}
    found = adjudge.simulate(
        game(stats={"hp": 30, "level": 1}, actions={"study": study, "hit": hit}), 2, seed=1
    )
    assert not found["failed"]


def test_a_kill_gives_an_action_only_to_the_piece_whose_turn_it_is():
    cleave = {"after": "enemy-out", "effects": {"me.actions_left": "me.actions_left + 1"}}
    fight = battle(
        [(0, 0), (0, 1)], [(3, 0), (3, 1), (3, 2)], actions={"slay": SLAY}, triggers={"cleave": cleave}
    )
    fight.order("slay b1")
    assert fight.view()["acting"]["piece"] == "r1"
    fight.order("end")
    assert fight.view()["prompt"] == "R2 has 1 action."


def test_a_trigger_out_of_turn_cannot_change_the_actions_that_are_left():
    with pytest.raises(adjudge.BadInput, match="only after turn-start or enemy-out"):
        battle(triggers={"reel": {"after": "wounded", "effects": {"me.actions_left": 0}}})


def test_a_condition_on_attacks_leaves_a_healing_burst_alone():
    mend = {
        "burst": 2,
        "catches": "friends",
        "steps": {"some": "d2"},
        "effects": {"target.hp": "target.hp + some"},
    }
    fight = battle([(0, 0), {"at": [0, 1], "hp_lost": 2}], actions={"mend": mend})
    fight.condition("r2", {"label": "Blurred", "attacked": -4})
    fight.order("mend", dice=[1])
    assert gauges(fight)["r2"] == 2


def test_nobody_answers_the_move_of_a_piece_that_has_fallen():
    snap = {"after": "enemy-moved", "effects": {"target.hp": 0, "points": "points + 1"}}
    fight = battle([(0, 0), (0, 5)], [(5, 0), (5, 1)], triggers={"snap": snap})
    assert sum("scores" in line["text"] for line in fight.order("go 1 0")) == 1


def test_a_burst_does_not_tell_of_a_hidden_piece_that_it_caught_first():
    fight = battle(
        blue=[(1, 0), (1, 1)], actions={"blast": {"burst": 2, "effects": {"target.hp": "target.hp - 1"}}}
    )
    fight.overrule("b1.hidden", True)
    fight.order("blast")
    assert "also catches" not in str(fight.log("Red"))


def test_an_outcome_called_none_keeps_its_odds_beside_effects():
    outcomes = {"none": "roll <= 2", "graze": "roll <= 4", "kill": "roll > 4"}
    effects = {"graze": {"target.hp": "target.hp - 1"}, "none": {"me.hp": "me.hp - 1"}}
    fight = battle(
        actions={
            "hit": {"target": "enemy", "steps": {"roll": "d6"}, "outcomes": outcomes, "effects": effects}
        }
    )
    assert offer(fight, "hit b1")["ruling"]["odds"] == dict.fromkeys(outcomes, "1/3")
    fight.order("hit b1", dice=[1])
    assert gauges(fight) == {"r1": 2, "b1": 3}


def test_a_modifier_that_would_do_nothing_is_refused():
    fight = battle(actions={"hit": {"target": "enemy", "effects": {"target.hp": "target.hp - d2"}}})
    with pytest.raises(adjudge.Refused, match="no roll that takes a modifier"):
        fight.order("hit b1", modifiers=[("High ground", 10)])


def test_a_bridge_on_open_ground_needs_a_gap():
    ground = [{"type": "river", "at": [5, 0], "to": [5, 9]}, {"type": "bridge", "at": [5, 5]}]
    with pytest.raises(adjudge.BadInput, match="lies on the river"):
        battle(scenario={"terrain": ground}, grid="none", terrain={"river": {"blocks": "move"}, "bridge": {}})


def test_a_count_may_be_divided_by_where_it_holds_the_target():
    share = {
        "target": "enemy",
        "when": "distance <= 1",
        "effects": {"target.hp": "target.hp - 2 / me.enemies_within_1"},
    }
    fight = battle(blue=[(1, 0)], actions={"swing": share})
    fight.order("swing b1")
    assert gauges(fight)["b1"] == 1


def test_a_move_pays_for_the_way_that_it_has_just_gone():
    fight = battle(stats={"hp": 9}, actions={"go": GO | {"effects": {"me.hp": "me.hp - me.moved"}}})
    fight.order("go 0 3")
    assert gauges(fight)["r1"] == 6


@pytest.mark.parametrize("name", ["passengers", "party", "check"])
def test_a_stat_cannot_take_a_name_that_pieces_have(name):
    with pytest.raises(adjudge.BadInput, match="has a meaning of its own"):
        battle(stats={"hp": 3, name: 1})


def test_a_piece_does_not_come_back_where_another_stands():
    fight = battle(blue=[(2, 0), (5, 5)])
    fight.damage("b1", 3)
    fight.order("go 2 0")
    with pytest.raises(adjudge.BadInput, match="R1 now stands where B1 fell"):
        fight.heal("b1", 1)


def test_a_move_on_open_ground_stops_just_short_of_a_hidden_enemy():
    fight = battle(blue=[(3, 0), (9, 9)], grid="none")
    fight.overrule("b1.hidden", True)
    fight.order("go 3 0")
    assert pieces(fight)["r1"]["at"] == [2, 0]
