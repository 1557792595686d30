import asyncio
import re
from contextlib import closing

import httpx
import pytest
from web_client import Client

from adjudge.web import settings
from adjudge.web.app import create_app
from adjudge.web.security import guard
from adjudge.web.server import running
from adjudge.web.services import Services


def test_a_foreign_host_or_origin_is_refused(master, site):
    assert master.get("/systems", headers={"Host": "rebound.example"}).status_code == 403
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        assert master.get("/systems", headers={"Origin": origin}).status_code == 403
    assert master.get("/systems", headers={"Origin": site.url}).status_code == 200


def test_every_response_carries_the_content_security_policy(stranger, site):
    page = stranger.get(site.url)
    assert "<title>" in page.text
    for response in (page, stranger.get("/battles"), stranger.get("/systems", headers={"Host": "x.example"})):
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    ("peer", "host"), [("192.0.2.9", "192.0.2.1"), ("192.0.2.9", "localhost"), ("127.0.0.1", "192.0.2.1")]
)
def test_any_machine_may_ask_for_rulings_but_not_for_the_battles(tmp_path, peer, host):
    async def statuses(app):
        # The app is called directly: no socket is opened.
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app, client=(peer, 1))) as client:
            return [
                (await client.get(f"http://{host}/api/v1/{p}")).status_code for p in ("systems", "battles")
            ]

    services = Services(settings.Settings(folder=tmp_path, lan=("192.0.2.1",)))
    with closing(services.database):
        assert asyncio.run(statuses(create_app(services))) == [200, 401]


def test_a_large_body_is_refused_unless_it_is_the_game_masters_record(master, stranger):
    text = "x" * settings.BODY_BYTES
    assert master.send_to("POST", "/scenarios", text=text).status_code == 413
    assert stranger.send_to("POST", "/records", text=text).status_code == 413
    assert stranger.post("/odds", content=iter([text.encode()] * 2)).status_code == 413
    assert "not a battle record" in master.send_to("POST", "/records", text=text).json()["message"]


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b'{"dice": NaN}', b'{"dice": "\\ud800"}', b"[" * 5000, b"[]", b""]
)
def test_a_body_that_is_no_json_object_gets_a_message(stranger, body):
    response = stranger.post("/odds", content=body)
    assert response.status_code == 422 and response.json()["message"]


def test_json_is_read_whatever_curl_calls_it(stranger):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert stranger.post("/odds", content=b'{"dice": "2d6"}', headers=headers).json()["mean"] == "7"


def test_a_flood_is_refused_until_it_eases(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "monotonic", lambda: 0)
    with running(tmp_path, rate=2) as site, Client(site.url) as client:
        assert [client.get("/systems").status_code for _ in range(8)] == [200] * 6 + [429] * 2
        monkeypatch.setattr(guard, "monotonic", lambda: 0.5)
        assert [client.get("/systems").status_code for _ in range(2)] == [200, 429]


def test_a_wrong_method_gets_405_with_the_right_ones(master, battle, site):
    for method, path, allowed in [
        ("GET", "/odds", "POST"),
        ("PUT", f"/battles/{battle.battle}", "GET, PATCH, DELETE"),
        ("POST", f"{site.url}/app.js", "GET, HEAD"),
    ]:
        response = master.request(method, path)
        assert (response.status_code, response.headers["Allow"]) == (405, allowed)


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE"])
def test_an_unknown_route_gets_404_by_any_method(master, site, method):
    for path in ("/nothing", "/odds/", f"{site.url}/nothing"):
        response = master.request(method, path)
        assert response.status_code == 404 and response.json()["message"]


@pytest.mark.parametrize(
    ("method", "path"), [("POST", "/records"), ("POST", "/scenarios"), ("PUT", "/house/eclipse")]
)
def test_an_uploads_error_has_a_subject(master, method, path):
    assert re.match(r"the [\w ]+: (is|needs) ", master.send_to(method, path, text="").json()["message"])
