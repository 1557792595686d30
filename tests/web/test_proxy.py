"""Through nginx, in each way that it may be set up."""

import pytest
import segno
from nginx_proxy import NAME, proxied
from web_client import YARD, Client


def through(proxy, token=None, battle=None):
    """It asks as a page at the public address would."""
    client = Client(proxy.url.replace(NAME, "127.0.0.1"), token, battle)
    client.headers.update({"Host": f"{NAME}:{proxy.port}", "Origin": f"https://{NAME}:{proxy.port}"})
    return client


@pytest.mark.parametrize("more", ["", "proxy_set_header Host $http_host;"], ids=["our host", "its host"])
@pytest.mark.parametrize(("path", "strips"), [("/fight", True), ("/my/dice", False), ("", True)])
def test_a_player_is_invited_follows_the_battle_and_plays(tmp_path, path, strips, more):
    with proxied(tmp_path, path, strips=strips, more=more) as proxy:
        stranger, master = through(proxy), through(proxy, proxy.site.token)
        assert "<title>Adjudge" in stranger.get(f"{stranger.url}/").text
        assert stranger.get("/systems").status_code == 401
        battle = through(proxy, master.token, master.ask("POST", "/battles", data=YARD, seed=1)["id"])
        invited = battle.ask("POST", "/seats", side=battle.now()["view"]["acting"]["side"])
        assert invited["link"] == f"{proxy.url}/#/battle?id={battle.battle}&token={invited['token']}"
        assert invited["qr"] == segno.make_qr(invited["link"], mask=2).svg_data_uri(scale=5, light="white")
        assert battle.ask("GET", "/seats")["lan"]
        seat = through(proxy, invited["token"], battle.battle)
        with seat.events() as events:
            assert next(events)[1]["version"] == 0
            seat.order("wait").raise_for_status()
            assert next(events)[1]["version"] == 1


def test_a_large_upload_is_judged_by_adjudge(tmp_path):
    with proxied(tmp_path) as proxy:
        response = through(proxy, proxy.site.token).send_to("POST", "/records", text="x" * 2_000_000)
    assert "not a battle record" in response.json()["message"]


def test_an_early_refusal_reaches_the_player_as_it_was_given(tmp_path):
    with proxied(tmp_path) as proxy:
        statuses = {through(proxy).post("/pictures", content=bytes(8_000_000)).status_code for _ in range(5)}
    assert statuses == {401}
