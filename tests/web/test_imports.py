"""Stat blocks through the server."""

from base64 import b64encode

HEN = "Crag Hen: AC 4, HD 6+1, hp 29, MV 6, Fl 24, #AT 1 bite, D 2-12, THAC0 13, SA stench"


def test_nothing_is_kept_until_it_is_asked_for(master):
    [hen] = master.ask("POST", "/imports/calidar", text=HEN)
    assert (hen["key"], hen["left_out"], hen["replaces"]) == ("crag-hen", ["Special attacks: stench"], False)
    assert hen["understood"]["Bite"] == "2d6 damage"
    assert master.ask("GET", "/house/calidar")["changes"] == {}
    master.ask("POST", "/imports/calidar", text=HEN, keep=True)
    assert master.ask("GET", "/house/calidar")["changes"]["monsters"]["crag-hen"]["hp"] == 29
    assert master.ask("POST", "/imports/calidar", text=HEN)[0]["replaces"]


def test_one_bad_block_keeps_the_others_out_too(master):
    answer = master.send_to("POST", "/imports/calidar", text=f"{HEN}\nChick: AC 9, #AT 1", keep=True)
    assert answer.status_code == 422
    assert "Chick has no hit points" in answer.json()["message"]
    assert master.ask("GET", "/house/calidar")["changes"] == {}


def test_a_file_may_be_larger_than_other_requests(master):
    file = {"name": "hen.txt", "base64": b64encode((HEN + "\n" * 600_000).encode()).decode()}
    assert [each["name"] for each in master.ask("POST", "/imports/calidar", file=file)] == ["Crag Hen"]


def test_it_is_for_the_game_master_and_a_game_that_offers_it(master, stranger):
    assert stranger.send_to("POST", "/imports/calidar", text=HEN).status_code == 401
    assert "cannot import" in master.send_to("POST", "/imports/eclipse", text=HEN).json()["message"]
    assert [game["name"] for game in master.ask("GET", "/systems") if game["imports"]] == ["calidar"]
