import json
from fractions import Fraction

import icepool
import pytest
from snowball_fights import scenario, start

from adjudge import BadInput, Battle
from adjudge.geometry import hexes

FIREBALL = {"label": "Fireball", "at": [2, 0], "radius": 2, "damage": "8d6", "save": "d20 + 2 >= 15"}


def chills(battle):
    return [each["gauges"][0]["most"] - each["gauges"][0]["value"] for each in battle.view()["pieces"]]


def cells(battle, **area):
    return {tuple(cell) for cell in battle.area_odds({"label": "It", **area})["cells"]}


def test_each_owner_rolls_their_own_save_against_one_roll_of_damage():
    battle = Battle(scenario(), dice=[20, 10, 1], real_dice=["Red", "Blue"])
    battle.area(FIREBALL | {"by": "scamp 2", "condition": {"label": "On fire", "rounds": 2}})
    asked = []
    for faces in ([6] * 7 + [1], [13], [12]):
        asked.append((battle.pending["side"], battle.pending["piece"], battle.pending["sides"]))
        battle.roll(faces)
    assert asked == [("Blue", "scamp-2", 6), ("Red", "odins-eye", 20), ("Blue", "scamp", 20)]
    assert chills(battle) == [21, 43, 0]
    assert [bool(each["conditions"]) for each in battle.view()["pieces"]] == [False, True, False]
    assert battle.view()["acting"]["piece"] == "odins-eye"
    battle.undo()
    assert chills(battle) == [0, 0, 0]


def test_the_odds_come_first_and_agree_with_icepool():
    battle = start()
    caught = battle.area_odds(FIREBALL)["caught"]
    suffered = icepool.map(
        lambda total, face: total // 2 if face + 2 >= 15 else total, 8 @ icepool.d6, icepool.d20
    )
    assert [each["piece"] for each in caught] == ["odins-eye", "scamp"]
    assert (Fraction(caught[0]["saves"]), caught[0]["damage"]) == (Fraction(2, 5), float(suffered.mean()))
    assert battle.version == 0


def test_a_save_may_use_each_pieces_own_figures():
    battle = start()
    battle.overrule("scamp.warmth", 5)
    caught = battle.area_odds(FIREBALL | {"save": "d100 <= warmth"})["caught"]
    assert [each["saves"] for each in caught] == ["99/100", "1/20"]


def test_a_hidden_piece_that_is_caught_gives_nothing_away():
    seen = []
    for at in ([2, 1], [13, 3]):
        battle = Battle(scenario(), dice=[20, 10, 1], real_dice=["Red", "referee"], seed=1)
        for path, value in {"hidden": True, "at": at, "warmth": 99}.items():
            battle.overrule(f"scamp-2.{path}", value)
        odds = battle.area_odds(FIREBALL, "Red")
        battle.area(FIREBALL | {"at": [1, 1]})
        while battle.pending:
            battle.roll([1] * battle.pending["count"])
        seen.append(json.dumps([odds, battle.view("Red"), battle.log("Red")]))
    assert seen[0] == seen[1]


def test_a_burst_on_hexes_is_every_hex_within_its_radius():
    battle = Battle("calidar/duel")
    for at in (9, 9), (10, 9):
        assert cells(battle, at=at, radius=3) == {hexes.moved(at, way) for way in hexes.within(3)}


@pytest.mark.parametrize("side", range(6))
@pytest.mark.parametrize("at", [(9, 9), (10, 9)])
def test_a_line_and_a_cone_on_hexes_are_alike_every_way(at, side):
    battle, aim = Battle("calidar/duel"), {"at": at, "toward": hexes.ahead(at, side), "radius": 4}
    assert cells(battle, shape="line", **aim) == {hexes.ahead(at, side, far) for far in range(1, 5)}
    cone = cells(battle, shape="cone", **aim)
    assert [sum(hexes.distance(at, cell) == far for cell in cone) for far in range(5)] == [0, 1, 3, 3, 5]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"at": [50, 0]}, "at: .*off the map"),
        ({"shape": "cone"}, "toward: is needed"),
        ({"shape": "ring"}, "shape: "),
        ({"save": "d20 +"}, "save: "),
        ({"save": "d20 + 2"}, "save: must say what the roll has to reach"),
        ({"save": "d20 + luck >= 9", "at": [9, 0]}, "save: .*luck"),
        ({"damage": "lots"}, "damage: "),
        ({"by": "ghost"}, "not a known piece"),
    ],
)
def test_an_area_that_cannot_be_changes_nothing(changes, message):
    battle = start()
    with pytest.raises(BadInput, match=message):
        battle.area(FIREBALL | changes)
    assert battle.view() == start().view()


def test_an_awaited_save_does_not_read_as_made():
    battle = Battle("eclipse/ambush", seed=1, real_dice=["Ambush", "Escort"])
    while battle.pending:
        assert "Archer" not in battle.pending["purpose"] and "Scout" not in battle.pending["purpose"]
        battle.roll()
    places = {piece["name"]: piece["at"] for piece in battle.view()["pieces"]}
    fireball = {"label": "Fireball", "radius": 1, "damage": 1, "save": "d20 >= 11"}
    told = battle.area(fireball | {"at": places["Archer"]})
    assert battle.pending is None and any("Archer rolls against" in line["text"] for line in told)
    battle.area(fireball | {"at": places["Lady"]})
    assert battle.pending["purpose"] == "Lady rolls against Fireball"
