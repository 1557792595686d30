import pytest
from web_client import YARD, fields, reasons


def by_role(battle):
    return battle.ask("GET", "?role=true")


@pytest.mark.parametrize(("plays", "viewpoint"), [(["blue"], "Blue"), ([], "referee")])
def test_the_game_masters_role_holds_whatever_is_handed_out(master, plays, viewpoint):
    battle = master.begin(data=YARD, seed=1, plays=plays)
    key = battle.ask("POST", "/seats", side="Red")["id"]
    for change in (
        lambda: battle.invite(pieces=["barge"]),
        lambda: battle.ask("DELETE", f"/seats/{key}"),
        lambda: battle.ask("PATCH", bots={"Blue": "captain"}, paused=True),
        lambda: battle.ask("PATCH", bots={"Red": "captain"}),
    ):
        change()
        assert by_role(battle)["view"]["seat"] == viewpoint


def test_at_one_screen_the_eyes_follow_the_turn_and_bring_their_own_log(master):
    battle = master.begin(data=YARD, seed=1, plays=["Red", "Blue"])
    battle.wait_for_turn_of("skiff")
    with battle.events("?role=true") as events:
        assert next(events)[1]["view"]["seat"] == "Red"
        battle.wait_for_turn_of("punt")
        first = next(now for _, now in events if now["view"]["seat"] == "Blue")
    assert first["since"] == 0


def test_a_game_master_who_plays_a_side_orders_no_other(master):
    battle = master.begin(data=YARD, seed=1, plays=["Blue"])
    battle.wait_for_turn_of("skiff")
    sent = battle.send_to("POST", "/orders?role=true", version=by_role(battle)["version"], command="wait")
    assert reasons(sent) == ["turn"]


def test_a_role_names_real_sides(battle):
    assert battle.now()["plays"] is None
    assert fields(battle.send_to("PATCH", "", plays=["Green"])) == [[]]


def test_giving_out_one_piece_leaves_the_rest_with_the_bot(master):
    battle = master.begin(data=YARD, seed=1)
    seat = battle.invite(pieces=["skiff"])
    battle.ask("PATCH", bots={"Red": "captain", "Blue": "captain"})
    for _ in range(2):
        assert seat.until(lambda now: now["you"]["may_act"])["view"]["acting"]["piece"] == "skiff"
        assert seat.order("wait").status_code == 200
    assert "b-ark" in {line["piece"] for line in seat.now()["log"]}


def test_a_players_name_stands_on_their_own_lines(battle):
    battle.wait_for_turn_of("skiff")
    log = battle.invite(side="Red", name="Left phone").order("step s").json()["log"]
    assert (log[0]["text"], log[0]["player"]) == ("Skiff steps to [1, 5].", "Left phone")


def test_after_a_hand_over_undo_takes_only_the_bots_order(master):
    battle = master.begin(data=YARD, seed=1, bots={"Blue": "captain"})
    battle.until(lambda now: now["you"]["may_act"])
    battle.order("wait")
    battle.until(lambda now: now["you"]["may_act"])
    battle.overrule("skiff.warmth", 30)
    handed = battle.ask("PATCH", bots={"Red": "random", "Blue": "captain"})
    assert "The random bot takes over Red." in [line["text"] for line in handed["log"]]
    over = battle.until(lambda now: now["view"]["outcome"])
    assert over["undo"]["count"] == 1
    after = battle.undo().json()
    assert {line["number"] for line in after["log"] if line["undone"]} == {over["version"]}
    assert after["redo"] == over["undo"]
    restored = battle.ask("POST", "/redo", version=after["version"])
    assert restored["view"] == over["view"] | {"version": restored["version"]}


def test_a_hand_over_makes_no_order_stale(battle):
    now = battle.now()
    other = next(side for side in ("Red", "Blue") if side != now["view"]["acting"]["side"])
    battle.ask("PATCH", bots={other: "captain"}, paused=True)
    assert battle.order("wait", version=now["version"]).status_code == 200


def test_undo_says_what_it_takes_back_as_far_as_the_visitor_may_know(battle):
    battle.overrule("skiff.hidden", True)
    battle.wait_for_turn_of("skiff")
    battle.order("step s")
    assert battle.now()["undo"] == {"count": 1, "text": "Skiff steps to [1, 5]."}
    assert battle.ask("GET", "?seat=Blue")["undo"] == {"count": 1, "text": "An order of Red."}


def test_the_referee_sees_an_overruled_orders_odds_before_giving_it(battle):
    battle.wait_for_turn_of("skiff")
    battle.overrule("punt.at", [7, 0])
    before = battle.now()
    refused = battle.ask("POST", "/offer", command="throw punt")
    allowed = battle.ask("POST", "/offer", command="throw punt", allow=True, modifiers={"A gust": 9})
    assert (refused["allowable"], refused["ruling"]["odds"], allowed["refusals"]) == (True, {}, [])
    assert battle.now() == before
    rolled = battle.order("throw punt", allow=True, modifiers={"A gust": 9}).json()["log"][2]["ruling"]
    assert rolled["odds"] == allowed["ruling"]["odds"] != {}


def test_pieces_come_and_go_over_http(battle):
    def names(snapshot):
        return [piece["name"] for piece in snapshot["view"]["pieces"]]

    piece = {"type": "pitcher", "name": "Late", "at": [6, 6]}
    assert names(battle.ask("POST", "/add", version=0, side="blue", piece=piece))[-1] == "Late"
    seat = battle.invite(pieces=["late"])
    assert reasons(battle.send_to("POST", "/remove", version=0, name="late")) == ["stale"]
    battle.ask("POST", "/remove", version=1, name="late")
    assert "Late" not in names(seat.now())


def test_a_slip_by_a_game_master_who_plays_names_no_hidden_piece(battle):
    battle.overrule("punt.hidden", True)
    battle.ask("PATCH", plays=["Red"])
    for route, body in ("/remove", {"name": "zzz"}), ("/overrule", {"path": "zzz.at", "value": [1, 1]}):
        answer = battle.send_to("POST", f"{route}?role=true", version=1, **body)
        assert answer.status_code == 422
        assert "punt" not in answer.text.lower()


def test_undo_does_not_count_hidden_pieces_orders(master):
    battle = master.begin(data=YARD, seed=1, bots={"Blue": "random"}, plays=["Red"])
    battle.ask("PATCH", paused=True)
    for key in ("barge", "punt"):
        battle.overrule(f"{key}.hidden", True)
    battle.ask("PATCH", paused=False)
    for _ in range(20):
        if battle.until(lambda now: now["you"]["may_act"])["undo"]["count"] > 1:
            break
        battle.order("wait")
    assert (battle.now()["undo"]["count"] > 1, by_role(battle)["undo"]["count"]) == (True, 1)
    assert battle.undo().json()["log"][-1]["text"] != "The referee takes back an order."
    assert by_role(battle)["log"][-1]["text"] == "The referee takes back an order."
