"""The next battle, kept pieces and the story, over HTTP."""

import io

import pytest
from PIL import Image
from web_client import YARD, Client, fields, reasons


def go_on(battle, **body):
    return Client(battle.url, battle.token, battle.ask("POST", "/next", **body)["id"])


def pieces(client):
    return {piece["name"]: piece for piece in client.now()["view"]["pieces"]}


def now_in(seat):
    """Where its link now leads."""
    refused = seat.send_to("GET", "")
    assert refused.status_code == 403
    return Client(seat.url, seat.token, refused.json()["battle"])


def test_a_trial_says_what_will_carry_and_changes_nothing(master, battle):
    seat = battle.invite(name="Mira", pieces=["skiff"])
    for path, value in {"skiff.chill": 3, "skiff.arm": "mighty", "barge.chill": 6}.items():
        battle.overrule(path, value).raise_for_status()
    preview = battle.ask("POST", "/next?trial=true", repairs={"Skiff": {"heal": 1}})
    skiff, barge = preview["pieces"][1:3]
    assert (skiff["gauges"][0]["value"], skiff["damage"]) == (4, ["chill: 2"])
    assert skiff["differences"] == [{"key": "arm", "name": "arm", "ended": "mighty", "listed": "steady"}]
    assert (barge["status"], barge["fate"]) == ("lost", "indoors")
    assert [(each["name"], each["side"], each["pieces"]) for each in preview["seats"]] == [
        ("Mira", "Red", ["Skiff"])
    ]
    assert len(master.ask("GET", "/battles")) == 1
    assert seat.now()["id"] == battle.battle


def test_seats_go_on_with_their_links_and_back_if_that_was_a_slip(master, battle):
    skiff, blue = battle.invite(pieces=["skiff"], own_dice=True), battle.invite(side="Blue")
    with blue.events() as events:
        next(events)
        second = go_on(battle)
        assert dict(events)["gone"]["battle"] == second.battle
    moved = now_in(skiff)
    assert (moved.now()["you"]["pieces"], moved.now()["you"]["to_roll"]) == (["skiff"], True)
    assert (battle.ask("GET", "/seats")["seats"], battle.now()["paused"]) == ([], True)
    with moved.events() as events:
        next(events)
        second.ask("DELETE")
        assert dict(events)["gone"]["battle"] == battle.battle
    assert [each.now()["you"]["side"] for each in (skiff, blue)] == ["Red", "Blue"]


def test_a_second_next_battle_warns_that_the_players_are_in_the_first(battle):
    battle.invite(side="Blue")
    second = go_on(battle)
    warning, *usual = battle.ask("POST", "/next?trial=true")["notes"]
    assert f"already gone on to “{second.now()['view']['title']}”" in warning
    assert warning not in second.ask("POST", "/next?trial=true")["notes"]
    second.ask("DELETE")
    assert battle.ask("POST", "/next?trial=true")["notes"] == usual


def test_a_seat_whose_piece_is_absent_watches_until_it_is_back(battle):
    seat = battle.invite(pieces=["skiff"])
    battle.overrule("skiff.chill", 6)
    second = go_on(battle)
    assert "Skiff" not in pieces(second)
    assert now_in(seat).now()["you"]["side"] is None
    third = go_on(second, repairs={"Skiff": {"fresh": True}})
    assert (now_in(seat).battle, now_in(seat).now()["you"]["pieces"]) == (third.battle, ["skiff"])


def test_a_seat_that_was_set_to_watch_goes_on_watching(battle):
    invited = battle.ask("POST", "/seats", side="Blue")
    third = go_on(go_on(battle, seats={invited["id"]: None}))
    assert [seat["side"] for seat in third.ask("GET", "/seats")["seats"]] == [None]


def test_a_condition_that_was_lifted_stays_lifted_in_the_same_set_up(battle):
    battle.ask("POST", "/condition", version=0, name="Skiff", condition={"label": "Soaked"})
    second = go_on(battle)
    assert len(pieces(second)["Skiff"]["conditions"]) == 1
    assert pieces(go_on(second, repairs={"Skiff": {"lift": "Soaked"}}))["Skiff"]["conditions"] == []


def test_players_follow_their_ship_to_a_side_of_another_name(master):
    duel = master.begin(scenario="calidar/duel", seed=1, plays=["Crown"])
    helm, crown = duel.invite(pieces=["ark"], stations=["helm"]), duel.invite(side="Crown")
    enemy, chosen = duel.invite(side="Corsairs"), duel.ask("POST", "/seats", side="Corsairs")
    duel.ask("PATCH", paused=True, bots={"Corsairs": "random"})
    hunt = go_on(duel, scenario="calidar/dragon-hunt", seats={chosen["id"]: "hunters"}, pace=10.0)
    assert (hunt.now()["plays"], hunt.now()["bots"]) == (["Hunters"], {"Brood": "random"})
    seats = [helm, crown, enemy, Client(duel.url, chosen["token"], duel.battle)]
    assert [now_in(seat).now()["you"]["side"] for seat in seats] == ["Hunters", "Hunters", None, "Hunters"]
    assert now_in(helm).now()["you"]["stations"] == {"helm": "Helm"}


def test_a_next_battle_that_cannot_begin_moves_nobody(master, battle):
    seat = battle.invite(side="Red")
    assert "was of Snowballs" in battle.send_to("POST", "/next", scenario="calidar/duel").json()["message"]
    assert fields(battle.send_to("POST", "/next", seats={"nobody": None})) == [["seats", "nobody"]]
    assert fields(battle.send_to("POST", "/next", repairs={"Skiff": {"heal": -1}})) == [
        ["repairs", "Skiff", "heal"]
    ]
    for name in ("barge", "punt"):
        battle.overrule(f"{name}.chill", 6)
    assert "nobody left" in battle.ask("POST", "/next?trial=true")["problem"]
    assert battle.send_to("POST", "/next").status_code == 422
    assert seat.send_to("POST", "/next").status_code == 403
    assert (seat.now()["id"], len(master.ask("GET", "/battles"))) == (battle.battle, 1)


@pytest.mark.parametrize(
    ("scenario", "piece", "path", "value", "table"),
    [
        ("calidar/dragon-hunt", "ark", "ar", 35, "ships"),
        ("calidar/dragon-hunt", "manticore", "ar", 35, "monsters"),
        ("eclipse/ambush", "archer", "dodge", 11, "roster"),
        ("intercept/ramming-chase", "swift", "pilot", 4, "ships"),
        ("snowballs/yard", "toddler", "warmth", 9, "children"),
    ],
)
def test_a_kept_piece_is_the_same_piece_but_whole(master, scenario, piece, path, value, table):
    battle = master.begin(scenario=scenario, seed=1)
    battle.overrule(f"{piece}.{path}", value).raise_for_status()
    whole = battle.ask("GET", "/values")["pieces"][piece]
    battle.ask("POST", "/damage", version=battle.now()["version"], name=piece, amount=2)
    kept = master.ask("POST", "/roster", battle=battle.battle, piece=piece, name="Old Friend")
    assert (kept["table"], kept["name"]) == (table, "old-friend")
    side = {"name": "Red", "pieces": [{"type": "Old Friend", "at": [1, 1]}]}
    later = master.begin(
        data={"system": scenario.partition("/")[0], "size": [9, 9], "sides": [side, side | {"name": "Blue"}]}
    )
    again = later.ask("GET", "/values")["pieces"]["old-friend"]
    assert again["name"] == "Old Friend"
    for key in whole.keys() & {*kept["row"], "sr", "wounds", "damage", "chill"} - {"commander", "name"}:
        assert again[key] == whole[key], key


@pytest.mark.parametrize(
    ("scenario", "row", "figure"),
    [
        ("calidar/duel", "wyvern", "ar"),
        ("eclipse/ambush", "sniper", "dodge"),
        ("snowballs/yard", "scamp", "warmth"),
    ],
)
def test_a_typed_piece_is_kept_and_joins_the_battle_under_its_name(master, scenario, row, figure):
    battle = master.begin(scenario=scenario, seed=1)
    kept = master.ask(
        "POST", "/roster", battle=battle.battle, piece={"type": row, figure: 9}, name="Old soak"
    )
    assert (kept["name"], kept["row"][figure]) == ("old-soak", 9)
    assert battle.ask("GET", "/kit")["newer_rows"][kept["table"]]["old-soak"]["name"] == "Old soak"
    spoilt = master.send_to("POST", "/roster", battle=battle.battle, piece={"type": row, figure: "many"})
    assert fields(spoilt) == [[figure]]


def test_a_newer_row_joins_a_battle_with_the_newer_weapon_that_it_carries(master):
    battle, gun = master.begin(scenario="calidar/duel"), {"short": 1, "medium": 2, "long": 3, "damage": "9d4"}
    ship = {"class": "B", "drive": "oars", "mv": 3, "length": 77, "ar": 5, "weapons": ["zapper"]}
    edits = [{"path": ["weapons", "zapper"], "value": gun}, {"path": ["ships", "gunboat"], "value": ship}]
    master.ask("PATCH", "/house/calidar", edits=edits)
    row = battle.ask("GET", "/kit")["newer_rows"]["ships"]["gunboat"]
    battle.ask("POST", "/add", version=0, side="Crown", piece=row | {"at": [1, 1]})
    assert "9d4" in str(pieces(battle)["Gunboat"]["details"])


@pytest.mark.parametrize(
    ("scenario", "side", "weapon", "carrier"),
    [
        ("eclipse/hill", "Assault", ("weapons", {"increment": 123}), ("roster", {"weapon": "zapper"})),
        (
            "intercept/gravity-well",
            "Navy",
            ("beams", {"pen": 10, "dam": 5, "range": 8}),
            ("ships", {"size": 4, "thrust": 2, "beam": "zapper"}),
        ),
    ],
)
def test_a_newer_weapon_that_has_no_name_joins_too(master, scenario, side, weapon, carrier):
    battle = master.begin(scenario=scenario, seed=1)
    edits = [
        {"path": [weapon[0], "zapper"], "value": weapon[1]},
        {"path": [carrier[0], "zed"], "value": carrier[1]},
    ]
    master.ask("PATCH", f"/house/{scenario.partition('/')[0]}", edits=edits)
    row = battle.ask("GET", "/kit")["newer_rows"][carrier[0]]["zed"]
    battle.ask("POST", "/add", version=battle.now()["version"], side=side, piece=row | {"at": [1, 1]})
    assert "Zed" in pieces(battle)


def test_a_kept_piece_has_the_spells_that_it_began_with(master):
    battle = master.begin(scenario="own/barrow-raid")
    battle.overrule("healer.spells", 1).raise_for_status()
    assert (
        master.ask("POST", "/roster", battle=battle.battle, piece="healer", name="Ann")["row"]["spells"] == 3
    )


def test_an_edit_says_what_it_replaced_and_may_ask_for_a_new_name(master):
    def edit(**edit):
        return master.send_to("PATCH", "/house/calidar", edits=[edit])

    assert edit(path=["effects", "Mage armour"], value={"rounds": 2}).json()["loses"] == []
    again = edit(path=["effects", "mage-armor"], value={"rounds": 3})
    assert again.json()["loses"] == [["effects", "Mage armour"]]
    assert fields(edit(path=["ships", "GALLEON"], value={"ar": 5}, new=True)) == [["ships", "GALLEON"]]


def test_keeping_asks_before_it_writes_over_a_row(master):
    master.ask("POST", "/roster", data=YARD, piece="Skiff")
    assert reasons(master.send_to("POST", "/roster", data=YARD, piece="Barge", name="skiff")) == ["taken"]
    master.ask("POST", "/roster", data=YARD, piece="Barge", name="skiff", replace=True)
    assert fields(master.send_to("POST", "/roster", data=YARD, piece="Barge", name="Scamp")) == [["name"]]
    assert list(master.ask("GET", "/house/snowballs")["changes"]["children"]) == ["skiff"]


def test_a_token_carries_over_and_is_kept(master, battle):
    Image.new("RGB", (8, 8), "red").save(file := io.BytesIO(), "PNG")
    token = master.post("/pictures?use=token", content=file.getvalue()).json()["name"]
    battle.overrule("skiff.token_picture", token).raise_for_status()
    second = go_on(battle)
    master.ask("POST", "/roster", battle=second.battle, piece="Skiff", name="Dinghy")
    third = master.begin(data=YARD)
    third.ask("POST", "/add", version=0, side="Red", piece={"type": "dinghy", "at": [7, 7]})
    assert pieces(second)["Skiff"]["token_picture"] == pieces(third)["Dinghy"]["token_picture"] == token


def test_the_story_is_told_as_the_asker_knows_it(battle, stranger):
    battle.overrule("punt.hidden", True)
    red = battle.invite(side="Red")
    report = red.send_to("GET", "/report?seat=referee")
    assert report.headers["content-type"].startswith("text/markdown")
    assert "Barge" in report.text
    assert "punt" not in (report.text + red.send_to("GET", "/story").text).lower()
    assert "Punt" in battle.send_to("GET", "/report").text
    assert battle.send_to("GET", "/report?seat=Red").text == report.text
    assert stranger.get(f"/battles/{battle.battle}/report").status_code == 401


def test_a_kept_piece_keeps_its_name_as_it_was_written(master):
    name, battle = "HMS Queen Anne's Revenge II", master.begin(scenario="calidar/duel")
    kept = master.ask("POST", "/roster", battle=battle.battle, piece="ark", name=name)
    sides = [{"name": "Navy", "pieces": [{"type": kept["name"], "at": [1, 1]}]}]
    sides.append({"name": "Pirates", "pieces": [{"type": "cutter", "at": [8, 8]}]})
    later = master.begin(data={"system": "calidar", "size": [9, 9], "sides": sides})
    assert later.now()["view"]["pieces"][0]["name"] == name


@pytest.mark.parametrize("scenario", [None, "eclipse/night-raid"])
def test_a_game_master_who_plays_is_shown_no_hidden_enemy_under_next_battle(master, scenario):
    battle = master.begin(scenario="eclipse/ambush", plays=["Ambush"], seed=1)
    plays = {"plays": ["Watch"]} if scenario else {}
    secrets = ["Scout"] + ["Torchbearer", "Cutpurse"] * bool(scenario)
    playing = battle.send_to("POST", "/next?trial=true", scenario=scenario, **plays).text
    refereeing = battle.send_to("POST", "/next?trial=true", scenario=scenario, plays=[]).text
    assert [(name in playing, name in refereeing) for name in secrets] == [(False, True)] * len(secrets)
    assert "Archer" in playing and "Lady" in playing


def test_a_player_who_is_given_a_bots_side_plays_it(master):
    battle = master.begin(scenario="calidar/duel", bots={"Corsairs": "captain"}, pace=5)
    seat = battle.ask("POST", "/seats", side="Crown")
    assert battle.ask("POST", "/next", seats={seat["id"]: "Corsairs"})["bots"] == {}


def test_a_concealed_piece_stays_concealed(master):
    battle = master.begin(scenario="calidar/duel", seed=1)
    enemy, seat = battle.now()["view"]["pieces"][1], battle.invite(side="Crown")
    battle.overrule(f"{enemy['id']}.concealed", True)
    go_on(battle)
    assert [(each["concealed"], each["gauges"]) for each in now_in(seat).now()["view"]["pieces"][1:]] == [
        (True, [])
    ]


def test_a_bot_that_took_a_players_ship_keeps_it_in_the_next_battle(master):
    battle = master.begin(scenario="calidar/duel", seed=1, bots={"Crown": "captain"}, pace=0)
    battle.invite(pieces=[battle.now()["view"]["pieces"][1]["id"]], name="Zed")
    battle.ask("PATCH", paused=True, bots={"Crown": "captain", "Corsairs": "captain"})
    assert go_on(battle, seed=1).until(lambda now: now["view"]["round"] > 1)["awaited"] == []


def test_no_piece_can_be_given_anothers_name(battle):
    first, second = battle.now()["view"]["pieces"][:2]
    answer = battle.send_to("POST", "/overrule", version=0, path=f"{first['id']}.name", value=second["name"])
    assert "another piece is called" in answer.json()["message"]
