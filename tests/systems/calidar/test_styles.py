"""Each style keeps to its habit, and to the rules."""

import pytest
from bot_fights import fought
from calidar_fights import HULK, fight, piece
from command_line import scenario_names

import adjudge
from adjudge import Battle
from adjudge.geometry.hexes import distance
from adjudge.systems.calidar.bot.styles import STYLES

AIRSHIP = {"type": "airship"}
GUNSHIP = {"type": "galleon", "weapons": [{"type": "ballista", "arc": "starboard"}]}


def after(style, battle, rounds):
    """Red plays the style, and Blue stays where it is."""
    while battle.view()["round"] <= rounds and not battle.outcome:
        battle.bot(style) if battle.acting == "Reds" else battle.order("end")
    return battle


@pytest.mark.parametrize("scenario", scenario_names("calidar"))
def test_every_style_gives_only_legal_orders(scenario):
    sides, names = Battle(scenario).sides, list(STYLES)
    for seed, pair in enumerate(zip(names, names[1:] + names[:1], strict=True)):
        result = adjudge.simulate(scenario, 1, seed=seed, bots=dict(zip(sides, pair, strict=True)))
        assert (result["battles"], result["failed"]) == (1, 0)


@pytest.mark.parametrize(
    ("style", "least", "most"), [("rush", 0, 4), ("stand-off", 8, 12), ("lie-low", 13, 30)]
)
def test_each_keeps_its_distance(style, least, most):
    battle = after(style, fight(AIRSHIP, AIRSHIP | {"at": [15, 12], "sr": 900, "marines": 9}), 6)
    assert least <= distance(piece(battle).at, piece(battle, "blue").at) <= most


@pytest.mark.parametrize(("style", "boards"), [("board", True), ("captain", False)])
def test_only_the_boarder_boards_against_the_odds(style, boards):
    battle = after(style, fight(AIRSHIP, AIRSHIP | {"at": [14, 6], "sr": 900, "marines": 9}), 6)
    assert any("Red tries to board" in line["text"] for line in battle.log()) == boards


def test_lying_low_is_hiding_in_cloud_and_holding_fire():
    cloud = {"kind": "dense", "at": [10, 5], "radius": 2}
    battle = after("lie-low", fight(AIRSHIP, AIRSHIP | {"at": [22, 12]}, clouds=[cloud]), 4)
    assert piece(battle).hidden_from == ["Blues"]


def test_the_captain_runs_for_a_goal_past_an_enemy_that_she_could_beat():
    runner = {"name": "Reds", "pieces": [AIRSHIP | {"at": [5, 18]}], "wins": [{"reach": [5, 2]}]}
    hulk = {"name": "Blues", "pieces": [HULK | {"at": [8, 18], "drive": "magic"}]}
    battle = fought({"system": "calidar", "size": [20, 20], "sides": [runner, hulk]})
    assert (battle.outcome.winner, battle.summary()["rounds"]) == ("Reds", 4)  # 16 hexes at MV 4


@pytest.mark.parametrize(("style", "target"), [("focus", "twin"), ("captain", "blue")])
def test_focus_shoots_at_the_weakest_though_another_is_easier(style, target):
    twin = HULK | {"name": "Twin", "at": [14, 11], "sr": 110, "ar": 35}
    assert fight(GUNSHIP, HULK, more=[twin]).bot(style)[0]["target"] == target
