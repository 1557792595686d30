from concurrent.futures import ThreadPoolExecutor

import pytest
from web_client import YARD, fields, reasons

from adjudge import Battle


def test_a_battle_over_http_is_the_battle_that_python_fights(battle):
    local, seats = Battle(YARD, seed=1), {side: battle.invite(side=side) for side in ("Red", "Blue")}
    while not local.outcome:
        seat, command = seats[local.acting], local.legal_orders()[0]
        local.order(command)
        assert seat.order(command).status_code == 200
    assert battle.now()["log"] == local.log()
    assert battle.now()["view"]["outcome"] == local.outcome._asdict()
    assert reasons(seats["Red"].order("wait")) == ["over"]


def test_of_many_orders_for_one_version_just_one_applies(battle):
    side = battle.now()["view"]["acting"]["side"]
    seats = [battle.invite(side=side) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda seat: seat.order("wait", version=0), seats))
    assert [reasons(each) for each in answers if each.status_code != 200] == [["stale"]] * 7
    assert battle.now()["version"] == 1


def test_only_the_seat_whose_turn_it_is_may_act_or_is_offered_orders(battle):
    battle.wait_for_turn_of("skiff")
    mine = [battle.invite(side="red"), battle.invite(pieces=["skiff"]), battle.invite(pieces=["Skiff"])]
    others = [battle.invite(side="Blue"), battle.invite(pieces=["b-ark"])]
    for seat in mine:
        assert seat.now()["you"]["may_act"] and seat.now()["view"]["orders"]
    for seat in others:
        assert not (seat.now()["you"]["may_act"] or seat.now()["view"]["orders"])
        assert reasons(seat.order("wait")) == ["turn"]
    assert battle.invite().order("wait").status_code == 403
    assert mine[2].order("wait").status_code == 200


def test_a_refused_or_unreadable_order_changes_nothing(battle):
    before = battle.now()
    assert reasons(battle.order("step up")) == ["step"]
    assert "Did you mean 'throw'" in battle.order("thorw barge").json()["message"]
    assert battle.now() == before


def test_only_the_game_master_adds_modifiers_or_allows(battle):
    battle.wait_for_turn_of("skiff")
    seat = battle.invite(side="Red")
    assert seat.order("throw punt", modifiers={"Luck": 9}).status_code == 403
    assert seat.order("throw punt", allow=True).status_code == 403
    log = battle.order("throw punt", modifiers={"Luck": 9}).json()["log"]
    assert ("Luck", 9) in [(step["label"], step["value"]) for step in log[1]["ruling"]["steps"]]


def test_each_listed_value_can_be_overruled(battle):
    values = battle.ask("GET", "/values")
    assert "id" not in values["pieces"]["skiff"]
    for key, value in values["pieces"]["skiff"].items():
        assert battle.overrule(f"skiff.{key}", value).status_code == 200
    assert battle.overrule("skiff.at", [2, 2]).json()["view"]["pieces"][1]["at"] == [2, 2]
    assert "off the map" in battle.overrule("skiff.at", [50, 2]).json()["message"]


def test_a_seat_undoes_only_its_own_pieces_orders(battle):
    acting = battle.now()["view"]["acting"]
    mate = next(
        each["id"]
        for each in battle.now()["view"]["pieces"]
        if each["side"] == acting["side"] and each["id"] != acting["piece"]
    )
    seat, other = battle.invite(pieces=[acting["piece"]]), battle.invite(pieces=[mate])
    assert not seat.now()["you"]["may_undo"]
    assert seat.order("step s").json()["you"]["may_undo"]
    assert not other.now()["you"]["may_undo"]
    assert reasons(other.undo()) == reasons(battle.invite().undo()) == ["referee"]
    assert seat.undo().json()["view"]["pieces"] == battle.ask("GET", "/views/0")["pieces"]


def test_an_earlier_view_is_the_map_as_it_was(battle):
    then = battle.now()["view"]["pieces"]
    assert battle.order("step s").json()["view"]["pieces"] != then
    assert battle.ask("GET", "/views/0")["pieces"] == then
    assert fields(battle.send_to("GET", "/views/2")) == [["version"]]


def test_names_come_back_exactly(battle, master):
    assert battle.now()["view"]["pieces"][0]["name"] == "<b>Ark"
    assert master.ask("GET", "/battles")[0]["title"] == "Odin's Eye & Co"
    assert battle.invite(pieces=["b-ark"]).now()["you"]["name"] == "<b>Ark"


@pytest.mark.parametrize("wanted", [{"side": "Green"}, {"pieces": ["yacht"]}, {"pieces": ["skiff", "punt"]}])
def test_a_seat_is_for_pieces_of_one_real_side(battle, wanted):
    assert battle.send_to("POST", "/seats", **wanted).status_code == 422
    assert battle.ask("GET", "/seats")["seats"] == []


def test_an_order_cannot_bring_its_faces_with_it(battle):
    """It was answered with 422s that no record held, from which a seat could work out a concealed score."""
    seat = battle.invite(side=battle.now()["view"]["acting"]["side"], own_dice=True)
    assert fields(seat.order("wait", dice=[12])) == fields(battle.order("wait", dice=[12])) == [["dice"]]
    assert fields(battle.send_to("POST", "/seats", side="Red", real_dice=True)) == [["real_dice"]]
