import json

import pytest
from command_line import scenario_names
from web_client import YARD, Client

SEED = 7_777_777_777_771
OPEN = {"/tidied", "/dice/odds", "/dice/rolls", "/own", "/own/forms"} | {
    "/systems",
    "/systems/{game}",
    "/rulings",
    "/odds",
    "/sweeps",
}
SEATS_READ = ("events", "offers", "hint", "story", "report", "printout", "log/{number}", "pictures/{name}")
FOR_SEATS = {
    ("get", "/battles/{battle}"),
    *(
        ("get", f"/battles/{{battle}}/{part}")
        for part in (*SEATS_READ, "game", "how-to-play", "views/{version}", "views/{version}/piece")
    ),
    ("post", "/battles/{battle}/pick"),
    ("post", "/battles/{battle}/orders"),
    ("post", "/battles/{battle}/undo"),
    ("post", "/battles/{battle}/redo"),
    ("post", "/battles/{battle}/roll"),
    *(("post", f"/battles/{{battle}}/{aside}") for aside in ("talk", "point", "free-roll", "retract")),
}


def test_every_other_route_is_the_game_masters_alone(battle, master, stranger):
    seat = battle.invite(side="Red")
    elsewhere = master.begin(data=YARD).invite(side="Red")
    names = {"battle": battle.battle, "game": "snowballs", "group": "snowballs", "name": "yard"}
    tried = 0
    for path, methods in stranger.ask("GET", "/openapi.json")["paths"].items():
        path = path.removeprefix("/api/v1")
        url = path.format(**names, version=0, number=0, key="k", job="j")
        for method in methods if path not in OPEN else ():
            assert stranger.request(method, url, json={}).status_code == 401, url
            assert elsewhere.request(method, url, json={}).status_code == 403, url
            if (method, path) not in FOR_SEATS:
                assert seat.request(method, url, json={}).status_code == 403, url
            tried += 1
    assert tried > 25


def test_no_seat_is_sent_a_hidden_piece_the_seed_or_another_token(master):
    battle = master.begin(data=YARD, seed=SEED)
    battle.overrule("punt.hidden_from", ["Red"])
    battle.overrule("secrets", {"ambush": 987_654})
    blue, red, television = battle.invite(side="Blue"), battle.invite(side="Red"), battle.invite()
    battle.wait_for_turn_of("punt")
    blue.order("step s")
    battle.wait_for_turn_of("skiff")
    assert "punt" in json.dumps(blue.now())
    for seat in (red, television):
        version = seat.now()["version"]
        with seat.events("?seat=referee") as events:
            sent = [next(events), seat.ask("GET", "?seat=referee"), seat.undo().json()]
        sent += [seat.ask("GET", f"/views/{each}?seat=Blue") for each in range(1, version + 1)]
        sent += [seat.order(command).json() for command in ("throw p", "throw", "throw nobody")]
        for secret in ("punt", "987654", str(SEED), blue.token.lower(), master.token.lower()):
            assert secret not in json.dumps(sent).lower()


@pytest.mark.parametrize("scenario", scenario_names())
def test_each_seat_is_shown_only_the_pieces_not_hidden_from_it(master, scenario):
    battle = master.begin(scenario=scenario, seed=SEED)
    pieces = battle.ask("GET", "/values")["pieces"]
    for side in [None, *(each["name"] for each in battle.now()["view"]["sides"])]:
        seen = battle.invite(side=side).now()
        hidden = {
            key
            for key, each in pieces.items()
            if (sides := pieces[each.get("aboard") or key]["hidden_from"]) and side in (*sides, None)
        }
        assert {each["id"] for each in seen["view"]["pieces"]} == set(pieces) - hidden
        for piece in seen["view"]["pieces"]:
            del piece["symbol"]  # such as "archer", which may be a hidden piece's id too
        assert not [key for key in hidden if json.dumps(key) in json.dumps(seen)]


def test_the_game_master_can_play_with_one_sides_eyes(battle):
    battle.overrule("punt.hidden_from", ["Red"])
    battle.wait_for_turn_of("skiff")
    version = battle.ask("GET", "?seat=Red")["version"]
    answer = battle.ask("POST", "/orders?seat=Red", version=version, command="step s")
    assert answer["you"]["master"] and answer["you"]["side"] == "Red"
    assert "punt" not in json.dumps(answer).lower()


def test_a_token_in_the_address_serves_only_the_stream(battle, site):
    assert Client(site.url).get(f"/battles?token={site.token}").status_code == 401
