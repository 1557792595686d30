"""What a definition means, at the table."""

import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import icepool
import pytest
from own_games import HIT, SLAY, battle, game, gauges, offer, pieces
from ruamel.yaml import YAML
from yaml_files import to_yaml

from adjudge import Battle, DiceNeeded, Refused

SKETCH = Path(__file__).with_name("first-sketch.yaml")
SNOWBALLS = Path(__file__).parents[3] / "examples" / "own" / "snowballs.yaml"


def turn_of(battle, key):
    while battle.view()["acting"]["piece"] != key:
        battle.order(battle.legal_orders()[-1])
    return battle


def reason(battle, command):
    with pytest.raises(Refused) as refused:
        battle.order(command)
    return refused.value.refusals[0].reason


@pytest.mark.parametrize(("place", "cover"), [([6, 5], 0), ([7, 4], 1)])
def test_an_attacks_odds_are_those_of_icepool(place, cover):
    fight = turn_of(Battle(SKETCH, seed=1), "musketeer")
    fight.overrule("pikeman-2.at", place)
    wounds = 2 @ icepool.map(lambda hit, save: int(hit >= 4 + cover and save < 4), icepool.d6, icepool.d6)
    assert Fraction(offer(fight, "attack pikeman-2")["ruling"]["odds"]["miss"]) == wounds.probability(0)


def test_real_dice_wound_and_a_friends_fall_shakes_a_piece_until_it_rallies():
    fight = turn_of(Battle(SKETCH, seed=1), "musketeer")
    fight.overrule("pikeman-2.at", [9, 6])
    fight.overrule("musketeer-2.at", [11, 6])
    with pytest.raises(DiceNeeded, match="2d6 for: Musketeer 2 checks for panic"):
        fight.order("attack pikeman-2", dice=[4, 6, 1, 3])
    fight.order("attack pikeman-2", dice=[4, 6, 1, 3, 4, 4])
    assert (pieces(fight)["pikeman-2"]["out"], pieces(fight)["musketeer-2"]["badges"]) == (
        "fallen",
        ["shaken"],
    )
    assert reason(turn_of(fight, "musketeer-2"), "attack pikeman") == "range"
    fight.order("rally", dice=[3, 4])
    assert pieces(fight)["musketeer-2"]["badges"] == []
    fight.undo()
    assert pieces(fight)["musketeer-2"]["badges"] == ["shaken"]


def test_snowballs_has_the_same_odds_written_either_way():
    written, coded = (Battle(name, seed=1) for name in (SNOWBALLS, "snowballs/yard"))
    for thrower, place in product(["pitcher", "toddler"], [[2, 2], [3, 3], [5, 4], [8, 4], [7, 7], [11, 7]]):
        found = []
        for start in (written, coded):
            fight = turn_of(start.fork(), thrower)
            fight.overrule("big-scamp.at", place)
            throw = offer(fight, "throw big-scamp")
            found.append(None if throw["refusals"] else throw["ruling"]["odds"])
        assert found[0] == found[1]


@pytest.mark.parametrize(
    ("turns", "order"), [("sides", ["r1", "r2", "b1", "b2"]), ("alternate", ["r1", "b1", "r2", "b2"])]
)
def test_the_order_of_turns(turns, order):
    fight, seen = battle([(0, 0), (0, 1)], [(3, 0), (3, 1)], turns=turns), []
    for _ in range(8):
        seen.append(fight.view()["acting"]["piece"])
        fight.order("end")
    assert seen == order * 2


def test_the_highest_initiative_goes_first():
    assert battle(blue=[{"at": [3, 0], "hp": 9}], initiative="me.hp + d4").acting == "Blue"


def test_real_dice_are_asked_for_by_what_they_decide():
    fight = Battle(game(initiative="4dF"), seed=1, real_dice=["Red"])
    assert (fight.pending["purpose"], fight.pending["shows"]) == ("Initiative for R1", [-1, 0, 1])


def test_costs_units_and_limits_in_a_turn():
    actions = {
        "heave": HIT | {"cost": 2},
        "jab": HIT | {"cost": 0, "per_turn": 1},
        "cast": HIT | {"units": ["mage"]},
        "go": {"move": 1},
    }
    fight = battle(actions=actions, actions_per_turn=2, units={"mage": None})
    fight.order("jab b1; go 1 0")
    assert [reason(fight, f"{name} b1") for name in ("heave", "jab", "cast")] == ["cost", "used", "unit"]
    fight.order("heave b1", allow=True)
    assert fight.acting == "Blue"


def test_all_effects_come_from_the_old_values_and_a_gauge_stays_in_its_bounds():
    swap = {"target": "enemy", "effects": {"me.hp": "target.hp", "target.hp": "me.hp - 1"}}
    fight = battle([{"at": [0, 0], "hp": 4, "hp_lost": 1}], [{"at": [3, 0], "hp": 9}], actions={"swap": swap})
    fight.order("swap b1")
    assert gauges(fight) == {"r1": 4, "b1": 2}


@pytest.mark.parametrize("grid", ["squares", "hexes", "none"])
def test_a_wall_stops_sight_and_moves_and_a_bog_slows_them(grid):
    kinds = {"wall": {"blocks": ["move", "sight"]}, "bog": {"cost": 3}}
    patches = [{"type": "wall", "at": [2, 0], "to": [2, 9]}, {"type": "bog", "at": [0, 4], "radius": 2}]
    fight = battle(grid=grid, terrain=kinds, scenario={"terrain": patches})
    assert [reason(fight, each) for each in ("hit b1", "go 2 0", "go 3 1", "go 0 3")] == [
        "sight",
        *["move"] * 3,
    ]
    fight.overrule("ground.terrain", [])
    assert "hit b1" in fight.legal_orders()
    fight.order("go 0 3")


def test_a_move_passes_friends_and_not_enemies():
    narrow = {"scenario": {"size": [10, 1]}}
    assert battle([(0, 0), (1, 0)], [(9, 0)], **narrow).legal_orders()[1:-1] == ["go 2 0", "go 3 0"]
    assert battle([(0, 0)], [(2, 0)], **narrow).legal_orders()[1:-1] == ["go 1 0"]


def test_a_move_stops_short_of_a_hidden_enemy_and_finds_it():
    fight = battle([(0, 0)], [(2, 0), (9, 0)], scenario={"size": [10, 1]})
    fight.overrule("b1.hidden", True)
    fight.order("go 3 0")
    assert [(each["id"], each["at"]) for each in fight.view("Red")["pieces"]][:2] == [
        ("r1", [1, 0]),
        ("b1", [2, 0]),
    ]


@pytest.mark.parametrize("secretly", [None, ("b1.at", [9, 9]), "remove"])
def test_a_side_that_has_lost_track_of_an_enemy_cannot_search_by_moving_and_undoing(secretly):
    fight = battle([(0, 0)], [(2, 0), (9, 0)])
    fight.overrule("b1.hidden", True)
    if secretly:
        fight.remove("b1") if secretly == "remove" else fight.overrule(*secretly)
    fight.order("go 0 2", seat="Red")
    with pytest.raises(Refused, match="chance of discovery"):
        fight.undo(seat="Red")


def test_the_right_to_undo_a_move_tells_of_no_hidden_enemy():
    fight = battle([(0, 0)], [(2, 0), (9, 0)])
    fight.overrule("b1.hidden", True)
    fight.overrule("b1.hidden", False)
    fight.add("Blue", {"name": "b3", "at": [5, 5], "hidden": True})
    fight.order("go 0 2", seat="Red")
    fight.undo(seat="Red")
    assert pieces(fight)["r1"]["at"] == [0, 0]


def test_a_burst_is_rolled_for_each_piece_and_paid_for_once():
    blast = HIT | {"burst": 1, "effects": HIT["effects"] | {"me.ammo": "me.ammo - 1"}}
    fight = battle(
        [(0, 0), (4, 1)], [(5, 0), (6, 0), (7, 0)], stats={"hp": 3, "ammo": 5}, actions={"blast": blast}
    )
    fight.order("blast b1", dice=[6, 6, 1])
    assert gauges(fight) == {"r1": 3, "r2": 2, "b1": 2, "b2": 3, "b3": 3}
    assert "Ammo 4" in pieces(fight)["r1"]["details"]


def test_counts_the_round_and_words_can_be_read():
    steps = {"near": "target.friends_within_1", "foes": "me.enemies", "now": "round", "own": "me.unit == elf"}
    fight = battle(
        [{"at": [0, 0], "type": "elf"}],
        [(5, 0), (6, 0), (7, 0)],
        units={"elf": {}},
        actions={"hit": HIT | {"steps": steps}},
    )
    facts = offer(fight, "hit b2")["ruling"]["facts"]
    assert [facts[name] for name in steps] == [2, 3, 1, 1]


@pytest.mark.parametrize(
    ("steps", "hit", "chance"),
    [
        ({}, "d6 >= 4", "2/3"),
        ({"roll": "d10"}, "roll <= 3", "2/5"),
        ({"hits": "1d6 cs>= 5"}, "hits", "1/2"),
        ({"roll": "pool(1d6)"}, "highest(roll) == 6", "11/36"),
        ({}, "d6 + 2 * modifier >= 6", "1/2"),
    ],
)
def test_a_condition_helps_the_roll_whichever_way_the_dice_are_read(steps, hit, chance):
    fight = battle(actions={"hit": HIT | {"steps": steps, "outcomes": {"hit": hit, "miss": True}}})
    fight.condition("r1", {"label": "Blessed", "attacks": 1})
    assert offer(fight, "hit b1")["ruling"]["odds"]["hit"] == chance


def test_a_trigger_can_take_a_turn_away_or_answer_a_move():
    triggers = {
        "watch": {"after": "enemy-moved", "when": "distance <= 2", "effects": {"target.hp": "target.hp - 1"}},
        "faint": {"after": "turn-start", "when": "me.hp < 3", "effects": {"me.actions_left": 0}},
    }
    fight = battle(triggers=triggers)
    fight.order("go 1 0")
    fight.order("end")
    assert (gauges(fight)["r1"], fight.acting, fight.view()["round"]) == (2, "Blue", 2)


@pytest.mark.parametrize(("more", "rounds"), [({"victory": {"points": 3}}, 3), ({}, 5)])
def test_victory_by_points(more, rounds):
    hold = {"after": "round-end", "when": "me.terrain == hill", "effects": {"points": "points + 1"}}
    scenario = {"rounds": 5, "terrain": [{"type": "hill", "at": [3, 0]}]}
    fight = battle(terrain={"hill": {}}, triggers={"hold": hold}, scenario=scenario, **more)
    while not fight.outcome:
        fight.order("end")
    assert (fight.outcome.winner, fight.summary()["rounds"]) == ("Blue", rounds)


def test_a_houses_game_takes_changes_and_its_record_does_not_need_the_house(tmp_path, run):
    scenario = game(actions={"hit": HIT | {"steps": {"blow": "own.luck(need = me.hp)"}}})
    house = {"games": {"own.test": scenario.pop("define")}}
    house["rules"] = {"own.luck": {"facts": {"need": 1}, "outcomes": {"lucky": "d6 >= need"}}}
    (tmp_path / "house.yaml").write_text(to_yaml(house))
    (tmp_path / "fight.yaml").write_text(to_yaml(scenario))
    words = [
        "--house",
        tmp_path / "house.yaml",
        "--set",
        "define.stats.hp=5",
        "--record",
        tmp_path / "a.jsonl",
    ]
    assert run("play", tmp_path / "fight.yaml", "--bots", *words).status == 0
    (tmp_path / "house.yaml").unlink()
    assert run("replay", tmp_path / "a.jsonl", "--verify").status == 0
    assert pieces(Battle.open(tmp_path / "a.jsonl"))["r1"]["gauges"][0]["most"] == 5


def test_wounds_and_lasting_stats_go_on_to_the_next_battle():
    slay = SLAY | {
        "effects": {"target.hp": 0, "me.hp": "me.hp - 1", "me.fame": "me.fame + 1", "me.tired": True}
    }
    data = game(stats={"hp": 3, "fame": 0, "tired": False}, lasting=["fame"], actions={"slay": slay})
    first = Battle(data, seed=1)
    first.order("slay b1")
    second = Battle(data, seed=1, after=first, repairs={"B1": {"fresh": True}})
    assert gauges(second) == {"r1": 2, "b1": 3}
    assert ("Fame 1" in pieces(second)["r1"]["details"], pieces(second)["r1"]["badges"]) == (True, [])


def test_keys_and_names_may_be_spelt_loosely(tmp_path):
    text = SKETCH.read_text()
    loose = text.replace("actions_per_turn", "Actions per turn").replace("armor: 4", "Armour: 4")
    loose = (
        loose.replace("friend-out", "Friend Out").replace("me.nerve", "Me.Nerve").replace("hexes", "Hexes")
    )
    (file := tmp_path / "loose.yaml").write_text(loose)
    one, other = (Battle(each, seed=3) for each in (SKETCH, file))
    for fight in (one, other):
        while not fight.outcome:
            fight.bot()
    assert one.summary() == other.summary()


def merged(base, more):
    if not (isinstance(base, dict) and isinstance(more, dict)):
        return more
    return base | {key: merged(base.get(key), value) for key, value in more.items()}


def test_each_step_of_the_tutorial_plays_and_the_last_is_the_shipped_game(run):
    page, data = (Path(__file__).parents[3] / "docs" / "own-games.md").read_text("utf-8"), {}
    for block in re.findall(r"^```yaml\n(.*?)^```", page, re.M | re.S):
        data = merged(data, YAML(typ="safe").load(block))
        assert Battle(data, seed=1).bot()
    assert data["define"] == YAML(typ="safe").load(run("new", "own/pike-and-shot").out)["define"]
