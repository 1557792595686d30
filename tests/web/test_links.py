"""Replacing a token that got out."""

import pytest
from web_client import YARD, Client, serving


def test_a_seats_new_link_is_the_same_seat_and_the_old_one_ends_at_once(battle):
    old = battle.ask("POST", "/seats", pieces=["skiff"], name="Helm", own_dice=True)
    leaked = Client(battle.url, old["token"], battle.battle)
    assert leaked.send_to("POST", f"/seats/{old['id']}/token").status_code == 403
    with leaked.events() as events:
        next(events)
        new = battle.ask("POST", f"/seats/{old['id']}/token")
        assert next(events)[0] == "gone"
    assert {key for key in old if old[key] != new[key]} - {"online"} == {"token", "link", "qr"}
    assert leaked.send_to("GET", "").status_code == 401
    assert Client(battle.url, new["token"], battle.battle).now()["you"]["name"] == "Helm"


@pytest.mark.parametrize(("body", "seats_status"), [({}, 401), ({"seats": False}, 200)])
def test_the_game_masters_old_token_ends_at_once_and_for_good(tmp_path, body, seats_status):
    with serving(tmp_path) as site:
        master = Client(site.url, site.token)
        battle = master.begin(data=YARD)
        seat = battle.invite(side="Red")
        with battle.events() as events:
            next(events)
            new = master.ask("POST", "/server/token", **body)
            assert next(events)[0] == "gone"
        assert new["link"] == f"{site.url}/#/?token={new['token']}"
        assert [each.send_to("GET", "").status_code for each in (battle, seat)] == [401, seats_status]
        (kept,) = Client(site.url, new["token"], battle.battle).ask("GET", "/seats")["seats"]
        assert Client(site.url, kept["token"], battle.battle).now()["you"]["side"] == "Red"
    with serving(tmp_path) as restarted:
        assert restarted.token == new["token"] != site.token
