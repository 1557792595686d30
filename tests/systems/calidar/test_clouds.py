import pytest
from calidar_fights import HULK, fight, next_round, offer, order, piece, steps, texts

import adjudge

GALLEON = {"type": "galleon"}
AIRSHIP = {"type": "airship"}
# With no sails, a storm gives them no turn to reef.
STEAMER, TARGET = GALLEON | {"drive": "magic"}, HULK | {"drive": "magic"}
DENSE = [{"kind": "dense", "at": [16, 10], "radius": 2}]
BANK = [{"kind": "dense", "at": [13, 10], "radius": 5}]


def cloud(kind, *at):
    return {"kind": kind, "at": list(at), "radius": 0}


def seen(battle, side):
    return [each["id"] for each in battle.view(side)["pieces"]]


def shot_through(clouds, start=(4, 4), end=(8, 4)):
    """The modifier that cloud gives, and the refusals, when no lookout spots anything."""
    battle = fight(STEAMER | {"at": list(start)}, TARGET | {"at": list(end)}, clouds=clouds)
    if seen(battle, "Reds") == ["red"]:  # a scout alongside shows it, and the shot is masked all the same
        battle.add("Reds", TARGET | {"name": "Scout", "at": [end[0], end[1] + 2]})
    shot = offer(battle, "fire starboard-battery blue")
    modifier = sum(step["value"] for step in shot["ruling"]["steps"] if "cloud" in step["label"])
    return modifier, [each["reason"] for each in shot["refusals"] if each["reason"] != "phase"]


@pytest.mark.parametrize(("at", "modifier"), [((6, 4), -20), ((4, 4), -40), ((8, 4), -40), ((6, 6), 0)])
def test_a_storm_costs_40_to_those_inside_it_and_20_when_it_only_lies_between(at, modifier):
    assert shot_through([cloud("storm", *at)]) == (modifier, [])


def test_dense_cloud_in_a_storm_masks_and_costs_40():
    assert shot_through([cloud("storm", 4, 4), cloud("dense", 4, 4)]) == (-40, ["masked"])


@pytest.mark.parametrize("clouds", [["dense", "storm"], "Storm, Dense"])
def test_a_ruling_takes_several_clouds(clouds):
    shot = {"rule": "calidar.attack", "weapon": "ballista", "target": {"ar": 0, "length": 40}, "distance": 4}
    ruling = adjudge.rule(shot | {"sky": {"clouds": clouds}})
    assert (ruling.facts["modifier"], [each.reason for each in ruling.refusals]) == (-40, ["masked"])


@pytest.mark.parametrize(
    ("kinds", "found"),
    [
        (["partial"], (0, [])),
        (["partial", "partial"], (-20, [])),
        (["storm", "dense"], (-20, [])),
        (["dense", "dense"], (-20, ["masked"])),
    ],
)
def test_along_an_edge_a_line_takes_the_milder_hex(kinds, found):
    assert shot_through([cloud(kind, 5, row) for kind, row in zip(kinds, (4, 5), strict=False)]) == found


def test_cloud_counts_along_the_maps_own_edge():
    clouds = [{"kind": "partial", "at": [4, 0], "radius": 1}]
    assert shot_through(clouds, (1, 0), (7, 0))[0] == -20


def test_a_storm_round_the_target_alone_is_marked_as_our_reading():
    battle = fight(STEAMER, TARGET, clouds=[cloud("storm", 14, 10)])
    marks = [mark for label, mark in steps(battle, "fire starboard-battery blue").items() if "torm" in label]
    assert marks == ["published", "reading"]


def test_dense_cloud_hides_a_piece_until_an_enemy_comes_near():
    battle = fight(GALLEON | {"facing": "se"}, HULK | {"at": [16, 11]}, clouds=DENSE)
    assert seen(battle, "Reds") == ["red"]
    assert "Blue is sighted at [16, 11], on level 5." in order(battle, "ahead 4; end")


def test_a_lookout_who_spots_a_hidden_piece_can_shoot_at_it():
    battle = fight(AIRSHIP, HULK | AIRSHIP | {"at": [16, 10]}, clouds=DENSE)
    next_round(battle, 1, 20)
    assert "fire starboard-scorpion blue" in battle.legal_orders()


def test_a_side_reads_nothing_of_a_failed_lookout_or_of_a_hidden_initiative():
    battle = fight(AIRSHIP, HULK | AIRSHIP | {"at": [16, 10]}, clouds=DENSE)
    assert texts(battle.log("Reds")) == ["Initiative for Red: 1.", "Initiative, unseen: Red 1."]
    assert "Initiative, unseen: Blue 5." in texts(battle.log("Blues"))


def test_whoever_finds_a_piece_in_the_cloud_is_seen_by_it():
    battle = fight(AIRSHIP, HULK | AIRSHIP | {"at": [16, 10]}, clouds=BANK)
    assert (seen(battle, "Reds"), seen(battle, "Blues")) == (["red"], ["blue"])
    next_round(battle, 1, 20)
    assert seen(battle, "Reds") == seen(battle, "Blues") == ["red", "blue"]


def test_a_side_cannot_tell_that_a_hidden_lookout_has_spotted_it():
    lookout = HULK | AIRSHIP | {"name": "Lookout", "at": [16, 10]}
    battle = fight(AIRSHIP, HULK | {"at": [1, 10]}, more=[lookout], clouds=DENSE)
    next_round(battle)
    battle.overrule("red.spotted_by", ["Blues"])
    assert (piece(battle).spotted_by, piece(battle.fork("Reds", seed=1)).spotted_by) == (["Blues"], [])


def test_dense_cloud_hides_a_ship_that_lies_behind_it():
    wall = [{"kind": "dense", "at": [15, 10], "radius": 3}]
    battle = fight(AIRSHIP, HULK | AIRSHIP | {"at": [20, 10]}, clouds=wall)
    assert (seen(battle, "Reds"), seen(battle, "Blues")) == (["red"], ["blue"])
    battle.overrule("red.at", [20, 2])
    assert seen(battle, "Reds") == seen(battle, "Blues") == ["red", "blue"]


@pytest.mark.parametrize("lurker", [[29, 29], [18, 10]])
def test_a_move_that_ends_by_dense_cloud_stands_whether_or_not_anything_is_there(lurker):
    battle = fight(AIRSHIP | {"facing": "se"}, HULK | {"at": lurker}, clouds=DENSE)
    battle.order("end")
    battle.undo(seat="Reds")
    battle.order("ahead 2; end")
    with pytest.raises(adjudge.Refused, match="discovery"):
        battle.undo(seat="Reds")


def test_a_piece_that_the_referee_hides_stays_hidden_until_it_attacks():
    battle = fight(AIRSHIP | {"weapons": []}, AIRSHIP | {"at": [12, 10]})
    battle.overrule("blue.hidden", True)
    next_round(battle)
    assert seen(battle, "Reds") == ["red"]
    assert order(battle, "fire port-scorpion red")[0] == "Blue is sighted at [12, 10], on level 5."
    assert seen(battle, "Reds") == ["red", "blue"]


def test_a_piece_that_the_referee_reveals_can_be_shot_through_the_cloud():
    battle = fight(AIRSHIP, HULK | {"at": [16, 10]}, clouds=DENSE)
    battle.overrule("blue.hidden", False)
    assert [each["reason"] for each in offer(battle, "fire starboard-scorpion blue")["refusals"]] == ["phase"]


def test_the_referee_can_bring_cloud_and_take_it_back():
    battle, shot = fight(GALLEON, HULK), "fire starboard-battery blue"
    battle.overrule("ground.clouds", [{"kind": "partial", "at": [12, 10], "radius": 1}])
    assert "Partial cloud" in steps(battle, shot)
    battle.undo()
    assert "Partial cloud" not in steps(battle, shot)


def test_a_guess_puts_a_hidden_piece_in_the_cloud_and_keeps_its_turn_to_shoot():
    battle = fight(AIRSHIP | {"weapons": []}, AIRSHIP | {"at": [16, 10]}, clouds=DENSE)
    battle.add("Blues", AIRSHIP | {"name": "Tender", "at": [1, 10], "weapons": []})
    order(battle, "end")
    order(battle, "end")
    order(battle, "end", 20, 1)  # the Blues' lookout spots Red, and hers finds nothing
    assert (battle.acting, battle.view()["phase"]) == ("Blues", "shooting")
    guesses = [battle.fork("Reds", seed=seed) for seed in range(8)]
    places = {piece(guess, "blue").at for guess in guesses}
    assert len(places) > 1
    assert places <= set(map(tuple, battle.view()["map"]["areas"][0]["cells"]))
    assert all(guess.view("Reds") == battle.view("Reds") for guess in guesses)


def test_clearing_a_cloud_shows_what_it_hid_at_once():
    battle = fight(AIRSHIP, HULK | {"at": [16, 10]}, clouds=DENSE)
    assert seen(battle, "Reds") == ["red"]
    battle.overrule("ground.clouds.0", None)
    assert seen(battle, "Reds") == ["red", "blue"]


def test_an_initiative_is_not_run_together_with_a_number_in_a_name():
    battle = fight(AIRSHIP | {"name": "Red 2"}, HULK | AIRSHIP | {"at": [16, 10]}, clouds=DENSE)
    assert "Initiative, unseen: Red 2 (1)." in texts(battle.log("Reds"))
    battle = fight(AIRSHIP | {"name": "Red 2"}, HULK)
    assert "Initiative, lowest first: Red 2 (1), Blue (5)." in texts(battle.log("Reds"))
