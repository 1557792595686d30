"""An undone order keeps its faces, and any other gets dice that nobody has seen."""

import pytest
from calidar_fights import HULK, fight
from command_line import verified

from adjudge import Battle

GUN = {"short": 9, "medium": 9, "long": 9, "damage": "3d6", "arc": "starboard"}
SHIP = {"type": "galleon", "weapons": [GUN | {"name": name} for name in "abc"]}


def first_face(battle, command):
    return battle.order(command)[0]["ruling"]["result"]["dice"][0]


def test_another_order_gets_other_dice_and_the_same_order_the_same():
    alike = 0
    for seed in range(30):
        battle = fight(SHIP, HULK).fork(seed=seed)
        face = first_face(battle, "fire a blue")
        battle.undo()
        alike += first_face(battle, "fire b blue") == face
        assert first_face(battle, "fire a blue") == face
    assert alike < 4


def test_an_order_keeps_its_faces_out_of_a_plan_and_with_a_modifier():
    battle = fight(SHIP, HULK)
    faces = [
        line["ruling"]["result"]["dice"][0] for line in battle.order("fire a b; fire b b") if line["ruling"]
    ]
    battle.undo()
    assert battle.order("fire b blue", modifiers={"Luck": 90})[1]["ruling"]["result"]["dice"][0] == faces[1]


def test_no_seeded_die_serves_two_orders(tmp_path):
    battle = Battle("calidar/duel", seed=4, record=tmp_path / "duel.jsonl")
    for step in range(120):
        if battle.outcome or step % 4 == 3:
            battle = Battle.open(tmp_path / "duel.jsonl")
            battle.undo(2)
        battle.bot("random")
    owners = {}
    for entry in battle.recorded.history.entries:
        for order, numbers in entry.throws.items():
            assert all(owners.setdefault(number, order) == order for number in numbers)
    assert len(owners) > 20
    assert verified((tmp_path / "duel.jsonl").read_bytes().splitlines()) == "sound"


@pytest.mark.parametrize("side", ["Crown", "spectator"])
def test_a_side_is_not_told_the_seed(side, run, tmp_path):
    Battle("calidar/duel", seed=918273645, record=tmp_path / "duel.jsonl")
    assert "918273645" not in run("replay", tmp_path / "duel.jsonl", "--side", side).out
    assert "918273645" in run("replay", tmp_path / "duel.jsonl").out


def test_typed_dice_are_marked_in_a_replay_and_typed_initiative_is_logged(run, tmp_path):
    battle = Battle("eclipse/hill", seed=1, real_dice=["Assault"], record=tmp_path / "hill.jsonl")
    purpose = battle.pending["purpose"]
    battle.roll([17])
    assert f"{purpose}: 17. (real dice)" in run("replay", tmp_path / "hill.jsonl").out
