"""The bots, the lab and the conformance checks, on games that have no Python of their own."""

from pathlib import Path

import pytest
from bot_fights import wins
from command_line import printed_json, scenario_names, swept
from made_up_games import made_up
from own_games import HIT, battle, game, mechanisms
from yaml_files import to_yaml

import adjudge
from adjudge import conformance
from adjudge.core.battle.setup.setup import Setup
from adjudge.lab.tunables import tunables

SKETCH = str(Path(__file__).with_name("first-sketch.yaml"))


@pytest.mark.parametrize("source", [*scenario_names("own"), *range(100, 108)])
def test_the_captain_beats_random_play(source):
    scenario = made_up(source) if isinstance(source, int) else source
    one, other = adjudge.Battle(scenario).sides
    assert wins(scenario, 5, {one: "random"})[other] + wins(scenario, 5, {other: "random"})[one] >= 9


@pytest.mark.parametrize(
    "name",
    [
        "orders",
        "mortars",
        "sentries",
        "crafting",
        "trolls",
        "relay",
        "bounties",
        "time bombs",
        "ripostes",
        "submarines",
    ],
)
def test_the_captain_finds_its_way_through_a_mechanism(name):
    assert wins(mechanisms()[name], 3, {"Blue": "random"})["Red"] == 3


def test_the_captain_takes_the_better_odds_and_spares_its_friends():
    weak = HIT | {"outcomes": {"hit": "d6 == 6", "miss": True}}
    blast = {"target": "enemy", "burst": 1, "effects": {"target.hp": "target.hp - 1"}}
    actions = {"weak": weak, "hit": HIT, "blast": blast}
    assert "uses blast" in battle(actions=actions).bot()[0]["text"]
    assert "uses hit" in battle([(0, 0), (3, 1)], actions=actions).bot()[0]["text"]


def test_the_captain_guards_against_a_blow_that_must_first_be_readied():
    spell = {"units": ["mage"], "target": "enemy", "when": "me.mana > 0"}
    actions = {
        "focus": {"units": ["mage"], "effects": {"me.mana": 1}},
        "blast": spell | {"effects": {"target.hp": "target.hp - 2 + target.ward", "me.mana": 0}},
        "shield": {"effects": {"me.ward": 2}},
    }
    stats, mage = {"hp": 3, "mana": 0, "ward": 0}, {"at": [3, 0], "type": "mage"}
    assert (
        "uses shield"
        in battle(blue=[mage], stats=stats, units={"mage": {}}, actions=actions).bot()[0]["text"]
    )


@pytest.mark.parametrize(("shots", "first"), [(3, "moves to"), (30, "uses fire")])
def test_the_captain_closes_in_before_it_fires_one_of_its_last_few_shots(shots, first):
    fire = {
        "target": "enemy",
        "when": "me.shots > 0",
        "outcomes": {"hit": "d10 > distance", "miss": True},
        "effects": {"me.shots": "me.shots - 1", "hit": {"target.hp": "target.hp - 1"}},
    }
    fight = battle(blue=[(5, 0)], stats={"hp": 3, "shots": shots}, actions={"go": {"move": 1}, "fire": fire})
    assert first in fight.bot()[0]["text"]


def test_the_captain_gathers_what_scores_only_when_it_is_brought_home():
    actions = {
        "go": {"move": 3},
        "dig": {"when": "me.terrain == mine and me.gold < 2", "effects": {"me.gold": "me.gold + 1"}},
        "bank": {"when": "me.terrain == town", "effects": {"points": "points + me.gold", "me.gold": 0}},
    }
    ground = [{"type": "mine", "at": [8, 1], "radius": 1}, {"type": "town", "at": [1, 8], "radius": 1}]
    define = {"stats": {"hp": 1, "gold": 0}, "terrain": {"mine": {}, "town": {}}, "victory": {"points": 3}}
    assert (
        wins(game(scenario={"terrain": ground}, actions=actions, **define), 2, {"Blue": "random"})["Red"] == 2
    )


def test_the_captain_piles_up_marks_that_tell_only_in_the_end():
    actions = {"scare": {"target": "enemy", "effects": {"target.fear": "target.fear + 1"}}}
    triggers = {"flee": {"after": "round-end", "when": "me.fear >= 8", "effects": {"me.hp": 0}}}
    assert (
        "uses scare"
        in battle(stats={"hp": 1, "fear": 0}, actions=actions, triggers=triggers).bot()[0]["text"]
    )


def test_the_captain_fires_its_last_shot():
    shoot = {
        "target": "enemy",
        "when": "me.ammo > 0",
        "effects": {"target.hp": "target.hp - 1", "me.ammo": 0},
    }
    duel = battle(stats={"hp": 3, "ammo": 1}, actions={"shoot": shoot}, actions_per_turn=3)
    assert "uses shoot" in duel.bot()[0]["text"]


def test_the_captain_builds_up_heat_and_vents_it_in_time():
    fire = {"target": "enemy", "effects": {"target.hp": "target.hp - 1", "me.heat": "me.heat + 1"}}
    actions = {"fire": fire, "vent": {"when": "me.heat > 0", "effects": {"me.heat": 0}}}
    triggers = {"melt": {"after": "turn-end", "when": "me.heat > 2", "effects": {"me.hp": 0}}}
    duel, orders = battle(stats={"hp": 9, "heat": 0}, actions=actions, triggers=triggers), []
    for _ in range(4):
        orders.append(duel.bot()[0]["text"].split()[2].rstrip("."))
        duel.order("end")
    assert orders == ["fire", "fire", "vent", "fire"]


def test_the_captain_makes_for_its_goal():
    data = game(blue=[(0, 9)], actions={"go": {"move": 2}})
    data["sides"][0]["wins"] = [{"reach": [8, 0]}]
    assert adjudge.simulate(data, 1, seed=1)["rounds"]["longest"] == 4


def test_the_admiral_and_every_style_play():
    found = printed_json("tactics", SKETCH, "-n", "1", "--admirals", "1", "--jobs", "1", "--seed", "1")
    assert found["styles"]["Crown"] == ["captain", "rush", "hold", "stand-off", "focus"]
    assert found["admirals"]["battles"] == 1


@pytest.mark.parametrize("source", [SKETCH, "own/crossroads"])
def test_strict_conformance(source):
    conformance.check(source, 1, strict=True)


@pytest.mark.parametrize("name", scenario_names("own"))
def test_an_example_is_short_and_can_be_printed(name, run):
    lines = run("new", name).out.splitlines()
    assert (
        20
        < next(at for at, line in enumerate(lines) if line.startswith("size:")) - lines.index("define:")
        <= 80
    )


def test_a_sweep_varies_the_games_own_numbers_and_keeps_the_houses():
    data = game(
        blue=[{"at": [3, 0], "type": "ogre"}],
        red=[{"at": [0, 0], "type": "elf"}],
        units={"ogre": {}, "elf": {}},
    )
    house = {"units": {"elf": {"hp": 12}}}
    points = swept(data, "define.units.ogre.hp=4,40", "-n", 5, "--seed", 1, "--jobs", 1, house=house)
    assert [point["wins"]["Red"] for point in points] == [5, 0]
    assert "define.stats.hp" in [each.path for each in tunables(Setup.read(game()))]


def test_a_simulation_says_what_is_idle_and_what_cannot_end(run, tmp_path):
    actions = {
        "hit": HIT | {"units": ["guard"], "when": "distance == 1"},
        "sing": {},
        "feast": {"cost": 2},
        "mend": {"units": ["smith"]},
    }
    data = game([{"at": [0, 0], "type": "guard"}], actions=actions, units={"guard": {}, "smith": {}})
    (file := tmp_path / "a.yaml").write_text(to_yaml(data))
    printed = " ".join(run("simulate", file, "-n", "3", "--jobs", "1").out.split())
    for words in (
        "Bots never took the action sing.",
        "No piece in this scenario has the action mend.",
        "No piece can take the action feast: it costs more actions than a turn has.",
        "The guard never matters",
        "may be unable to end",
        "No piece ever lost any hp.",
    ):
        assert words in printed
    assert adjudge.simulate(game(), 10, seed=1)["findings"][0]["subject"] == "go"


def test_each_action_has_its_odds_for_every_unit_against_every_other():
    attack, rally, _ = Setup.read(SKETCH).game.matchups()
    odds = {(cell["unit"], cell["target"]): cell["odds"]["miss"] for cell in attack["cells"]}
    assert odds == {
        ("musketeer", "musketeer"): "4/9",
        ("musketeer", "pikeman"): "9/16",
        ("pikeman", "musketeer"): "25/81",
        ("pikeman", "pikeman"): "4/9",
    }
    assert [(cell["needs"], cell["odds"]["steady"]) for cell in rally["cells"]] == [("me.shaken", "7/12")] * 2
    far = Setup.read(SKETCH).game.matchups(5)[0]["cells"]
    assert [cell["needs"] for cell in far] == [None, None, *["distance <= me.range"] * 2]
