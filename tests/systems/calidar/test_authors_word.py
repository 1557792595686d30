"""Points on which a ruling and a battle must both follow the author, and mark what is not his."""

import pytest
from calidar_fights import HULK, fight, offer, order, piece

import adjudge

DRAGON = {"type": "red-dragon", "level": 10}
CLAW = {"short": 1, "medium": 1, "long": 1, "damage": "1d6"}
MONSTER = {"kind": "monster", "sr": 40}


def shot(**more):
    base = {"rule": "calidar.attack", "weapon": "ballista", "target": {"ar": 10, "length": 40}, "distance": 1}
    return adjudge.rule(base | more)


def mark(ruling, words):
    (found,) = [step.provenance for step in ruling.steps if words in step.label]
    return found


def test_in_the_vault_a_ships_shot_has_no_end():
    far = {"attacker": {"crew": "trained"}, "distance": 50}
    assert [each.reason for each in shot(**far).refusals] == ["range"]
    assert shot(**far, sky={"vault": True}).odds["critical"] * 100 == 6
    battle = fight({"type": "galleon", "crew": "trained", "at": [1, 10]}, HULK | {"at": [29, 10]}, vault=True)
    assert "fire starboard-battery blue" in battle.legal_orders()


def test_a_claw_reaches_no_farther_up_in_a_ruling_than_in_a_battle():
    refused = shot(attacker=MONSTER | {"level": 40}, weapon=CLAW)
    assert [each.reason for each in refused.refusals] == ["elevation"]
    assert not shot(attacker=MONSTER | {"level": 1}, weapon=CLAW).refusals


def test_a_power_dive_is_a_move():
    battle = fight(DRAGON)
    order(battle, "dive 4", 20)
    assert piece(battle).speed == piece(battle).mv > 0


@pytest.mark.parametrize(("wind", "mv"), [((0, "n"), 6), ((5, "n"), 6), ((5, "s"), 9)])
def test_a_jinn_flies_by_the_better_of_its_own_wind_and_the_days(wind, mv):
    flier = {"mv": 4, "flight": "wind-rider", "own_wind": True}
    ruling = adjudge.rule(
        {"rule": "calidar.flight", "flier": flier, "wind": {"strength": wind[0], "from": wind[1]}}
    )
    assert ruling.facts["mv"] == mv
    orders = fight({"type": "djinni", "own_wind": True}, wind=wind).legal_orders()
    assert f"ahead {mv}" in orders and f"ahead {mv + 1}" not in orders


def test_marks_claim_just_what_the_author_wrote():
    assert mark(shot(), "fumbles") == mark(shot(attacker=MONSTER), "95+") == "published"
    assert mark(shot(), "95+") == "reading"
    assert mark(shot(method=2, attacker={"crew": "elite"}, distance=5), "a pip") == "published"
    assert mark(shot(method=2, attacker={"mv": 3}, distance=5), "a pip") == "reading"
    moving = {"ar": 10, "length": 40, "mv": 2}
    assert mark(shot(attacker={"mv": 3}, target=moving), "bearings") == "published"
    assert (
        mark(shot(attacker={"mv": 3}), "bearings")
        == mark(shot(attacker={"mv": 3}), "motionless")
        == "reading"
    )


@pytest.mark.parametrize(
    ("row", "figure", "instead"),
    [("galleon", "mv", "sails.beam"), ("longship", "mv", "drive"), ("galleon", "attack_bonus", "crew")],
)
def test_a_change_that_no_rule_would_read_is_refused_with_what_would(row, figure, instead):
    with pytest.raises(adjudge.BadInput, match=instead):
        fight({"type": row}).overrule(f"red.{figure}", 9)


def test_the_referee_can_allow_a_shot_to_a_ship_that_got_no_turn_to_shoot():
    battle = fight({"type": "galleon"}, HULK | {"at": [10, 14], "weapons": [CLAW | {"name": "Gun"}]})
    acting = battle.view()["acting"], battle.view()["phase"]
    assert acting[0]["piece"] == "red"
    with pytest.raises(adjudge.Refused, match="reaches 2 at most"):
        battle.order("call-shot blue gun red", seat="referee")
    told = battle.order("call-shot blue gun red", allow=True, dice=[99, 3])
    assert told[1]["text"] == "Blue fires Gun at Red: critical."
    assert (battle.view()["acting"], battle.view()["phase"]) == acting
    assert offer(battle, "end")
