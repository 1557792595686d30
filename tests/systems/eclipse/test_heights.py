import pytest
from eclipse_battles import battle, duel, offer, orders, values

from adjudge import Refused

TREE = [{"at": [100, 105], "height": 30}]
ELYRIAL = {"elyrial": True}


def perch(fight):
    return values(fight, "archer")["perch"]


def test_a_figure_climbs_a_perch_at_hand_and_out_of_reach():
    fight = orders(duel(mark={"at": [105, 100]}, perches=TREE), "climb", "climb")
    assert perch(fight) == 10
    assert "strike archer" not in fight.legal_orders()


def test_an_elyrial_jumps_twice_her_height_and_no_higher_than_the_perch():
    fight, heights = duel(ELYRIAL | {"stature": 7}, perches=TREE), []
    for order in ("jump", "jump", "wait", "jump"):
        heights.append(perch(orders(fight, order)))
    assert heights == [14, 28, 28, 30]
    assert not {"jump", "climb"} & set(fight.legal_orders())


@pytest.mark.parametrize(
    ("order", "perches", "why"), [("jump", TREE, "Only an elyrial"), ("climb", [], "no higher perch")]
)
def test_the_referee_can_allow_a_way_up_that_the_rules_refuse(order, perches, why):
    fight = duel(perches=perches)
    assert order not in fight.legal_orders()
    with pytest.raises(Refused, match=why):
        fight.order(order)
    fight.order(order, allow=True)
    assert perch(fight) == {"jump": 12, "climb": 5}[order]


@pytest.mark.parametrize(
    ("archer", "wounds", "out"),
    [
        ({"perch": 10}, 0, None),
        ({"perch": 11}, 1, None),
        ({"perch": 40}, 3, None),
        ({"perch": 60}, 4, "fallen"),
        (ELYRIAL | {"perch": 60}, 0, None),
        (ELYRIAL | {"perch": 30, "walk": 0}, 2, None),
    ],
)
def test_a_fall_hurts_all_but_an_elyrial_who_can_move_and_is_offered_only_when_harmless(archer, wounds, out):
    fight = duel(archer)
    assert ("fall" in fight.legal_orders()) == (wounds == 0)
    after = values(orders(fight, "fall"), "archer")
    assert (after["perch"], after["wounds"], after["out"]) == (0, wounds, out)


def test_a_harmful_fall_that_is_typed_carries_a_warning():
    engine = duel({"perch": 60}).recorded.engine
    warning = engine.game.risk(engine.state, [("fall",)]).warning
    assert warning == "A drop of 60 ft costs 5 wound points, and Archer can take 3."


def test_the_map_shows_a_perch():
    assert duel(perches=TREE).view()["map"]["areas"][0]["label"] == "Tree, 30 ft"


def test_the_captain_holds_out_above_the_reach_of_swords():
    fight = duel(perches=TREE)
    sides = fight.recorded.setup.data["sides"]
    sides[0]["wins"] = [{"survive": 5}]
    fight = battle({}, {}, sides=sides, perches=TREE)
    for _ in range(8):
        fight.bot()
    assert perch(fight) == 15


@pytest.mark.parametrize(("archer", "first"), [({}, "climbs down to 30 ft"), (ELYRIAL, "drops 60 ft")])
def test_the_captain_gets_down_the_quickest_safe_way(archer, first):
    assert first in duel(archer | {"perch": 60, "weapon": None}).bot()[0]["text"]


def test_a_foe_on_a_perch_can_be_out_of_range():
    fight = duel(mark={"at": [1095, 100], "perch": 200})
    assert "shoot mark" not in fight.legal_orders()
    assert offer(fight, "shoot mark")["refusals"][0]["reason"] == "range"
