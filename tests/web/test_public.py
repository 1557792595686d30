"""A table that anybody can reach, asked directly, as its proxy would ask."""

import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import count
from threading import Event
from types import SimpleNamespace

import pytest
from web_client import YARD, Client

from adjudge import BadInput
from adjudge.web import settings
from adjudge.web.routes import games
from adjudge.web.security import guard, quotas
from adjudge.web.security.public import PAGE, PublicFront, public_url
from adjudge.web.server import running

URL = "https://table.example/fight"


@pytest.fixture
def site(tmp_path):
    with running(tmp_path / "data", pace=0.0, public_url=f"{URL}/") as site:
        yield site


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        (" HTTPS://Table.Example:443//Fight// ", "https://table.example/Fight"),
        ("https://table.example", "https://table.example"),
        ("http://[2001:db8::1]:8080/a/b/", "http://[2001:db8::1]:8080/a/b"),
        ("https://würfel.example/my café", "https://xn--wrfel-kva.example/my%20caf%C3%A9"),
    ],
)
def test_the_address_is_spelt_as_a_browser_spells_it(typed, spelt):
    assert public_url(typed) == public_url(spelt) == spelt


@pytest.mark.parametrize(
    "typed",
    ["", "table.example", "ftp://t.example", "https://", "https://a b", "https://t.example:x", "https://a..b"]
    + [f"https://{rest}" for rest in ("me@t.example", "t.example/?a", "t.example/#/", "t/../a", "t/api/v1")],
)
def test_an_address_that_cannot_work_is_refused(typed):
    with pytest.raises(BadInput, match="--public-url: must"):
        public_url(typed)


@pytest.mark.parametrize("prefix", ["", "/fight", "/a/b", "/api", "/dice", "/battle", "/styles", "/workshop"])
def test_each_path_is_found_whether_or_not_the_prefix_was_stripped(prefix):
    front = PublicFront(f"https://table.example{prefix}")
    files = [f"/{file.relative_to(PAGE).as_posix()}" for file in PAGE.rglob("*.*")]
    for path in ("/", "/api/v1/dice/odds", *files):
        assert front.own_path(path) == front.own_path(prefix + path) == front.own_path(f"/{path}") == path


def test_no_route_is_open_without_a_token_even_from_this_machine(master, stranger, site):
    described = master.ask("GET", "/openapi.json")
    assert described["servers"] == [{"url": URL}]
    routes = [(method, path) for path, methods in described["paths"].items() for method in methods]
    assert ("post", "/api/v1/rulings") in routes
    routes += [("get", "/api/v1/openapi.json"), ("get", "/a-route-to-come"), ("post", "/app.js")]
    for method, path in routes:
        response = stranger.request(method, site.url + re.sub(r"{\w+}", "x", path))
        assert response.status_code == 401, path
    assert Client(site.url, "guessed").get("/systems").status_code == 401


def test_the_page_is_open_and_is_sent_again_only_if_it_changed(stranger, site):
    script = stranger.get(f"{site.url}/app.js")
    assert script.content == (PAGE / "app.js").read_bytes()
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert script.headers["Referrer-Policy"] == "same-origin"
    unchanged = {"If-None-Match": script.headers["ETag"]}
    statuses = [stranger.get(f"{site.url}/{each}", headers=unchanged).status_code for each in ("app.js", "")]
    assert statuses == [304, 200]
    assert stranger.get(f"{site.url}/fight").headers["Location"] == f"{URL}/"


def test_a_seat_has_dice_and_rulings_but_nothing_of_the_game_masters(battle, site):
    seat = Client(site.url, battle.invite().token)
    assert seat.ask("POST", "/dice/odds", expression="2d6")["mean"] == 7
    assert seat.ask("POST", "/rulings", situation={"rule": "calidar.commander"})["verdict"]
    for method, path in [("GET", "/battles"), ("GET", "/server"), ("POST", "/server/token")]:
        assert seat.send_to(method, path).status_code == 403


def test_other_names_and_other_sites_are_still_refused(master):
    for host in ("table.example", "adjudge", "host.docker.internal:8000", "192.0.2.1:8000", "[::1]:8000"):
        headers = {"Host": host, "Origin": "https://table.example"}
        assert master.get("/server", headers=headers).status_code == 200
    assert master.get("/server", headers={"Host": "rebound.example"}).status_code == 403
    for origin in ("http://table.example", "https://table.example:8443", "https://other.example", "null"):
        assert master.get("/server", headers={"Host": "table.example", "Origin": origin}).status_code == 403


def test_a_token_is_not_taken_in_an_address(battle, stranger):
    response = stranger.get(f"/battles/{battle.battle}/events?token={battle.token}")
    assert response.status_code == 401 and "Authorization header" in response.json()["message"]


def test_nobody_can_use_up_anothers_rate(tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "monotonic", lambda: 0)
    with running(tmp_path, public_url=URL, rate=2) as site:
        battle = Client(site.url, site.token).begin(data=YARD)
        greedy, other, stranger = battle.invite(), battle.invite(), Client(site.url)
        forged = [{"X-Forwarded-For": f"192.0.2.{each}"} for each in range(8)]
        assert [greedy.get("/systems", headers=each).status_code for each in forged] == [200] * 6 + [429] * 2
        assert {stranger.get("/systems").status_code for _ in range(8)} == {401}
        assert {stranger.get(site.url).status_code for _ in range(8)} == {200}
        assert other.now() and battle.now()


def test_a_seat_that_has_had_its_share_of_the_processor_waits_and_nobody_else_does(battle, monkeypatch):
    greedy, other = battle.invite(side="Red"), battle.invite(side="Blue")
    clock, weigh = {"processor": time.process_time(), "wall": time.monotonic()}, games.totals_of

    def costly(*asked, **options):
        clock["processor"] += settings.SEAT_SECONDS * 0.6
        return weigh(*asked, **options)

    def statuses(client, many):
        return [client.post("/odds", json={"dice": "2d6"}).status_code for _ in range(many)]

    monkeypatch.setattr(games, "totals_of", costly)
    clocks = SimpleNamespace(process_time=lambda: clock["processor"], monotonic=lambda: clock["wall"])
    monkeypatch.setattr(quotas, "time", clocks)
    assert statuses(greedy, 3) == [200, 200, 429]
    assert statuses(other, 1) + statuses(battle, 3) == [200] * 4
    assert greedy.now()["you"]["side"] == "Red"
    clock["wall"] += settings.SEAT_SECONDS * 0.3 / settings.SEAT_SHARE
    assert statuses(greedy, 2) == [200, 429]


def test_a_seats_requests_queue_behind_its_own_and_not_in_front_of_others(battle, monkeypatch):
    greedy, other = battle.invite(), battle.invite()
    finish, begun, notation = Event(), [], games.notation

    def slow(text):
        begun.append(text)
        assert text == "d6" or finish.wait(20)
        return notation(text)

    monkeypatch.setattr(games, "notation", slow)
    monkeypatch.setattr(settings, "SEAT_QUEUE", 3)
    with ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(greedy.post, "/odds", json={"dice": "2d6"}) for _ in range(4)]
        assert next(as_completed(asked)).result().status_code == 429
        assert other.post("/odds", json={"dice": "d6"}).status_code == 200
        assert begun.count("2d6") <= 1
        finish.set()
    assert sorted(each.result().status_code for each in asked) == [200, 200, 200, 429]


def test_a_seats_streams_rest_in_proportion_to_their_cost_and_number(battle, monkeypatch):
    seat, rests, sleep = battle.invite(), [], quotas.asyncio.sleep

    def noted(seconds):
        rests.extend([seconds] if seconds else [])
        return sleep(0)

    monkeypatch.setattr(time, "thread_time", count().__next__)  # so each event costs a second
    monkeypatch.setattr(quotas, "asyncio", SimpleNamespace(Lock=quotas.asyncio.Lock, sleep=noted))
    with battle.events() as masters, seat.events() as first:
        next(masters), next(first), seat.now()
        with seat.events() as second:
            next(second), seat.now()
    assert rests == [1 / settings.SEAT_SHARE, 2 / settings.SEAT_SHARE]


def test_the_command_prints_the_public_link_and_can_replace_every_token(tmp_path):
    with running(tmp_path) as site:
        seat = Client(site.url, site.token).begin(data=YARD).invite()
    flags = ["--data", tmp_path, "--port", "0", "--no-browser", "--public-url", URL, "--new-tokens"]
    serve = [sys.executable, "-m", "adjudge", "serve", *flags]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            said = ""
            while "Battles are kept" not in said:
                said += next(server.stdout)
            token, local = (
                re.search(rf"{URL}/#/\?token=(\S+)", said)[1],
                re.search(r"http://[\d.]+:\d+", said)[0],
            )
            statuses = [
                Client(local, each).get("/systems").status_code for each in (token, site.token, seat.token)
            ]
        finally:
            server.terminate()
    assert statuses == [200, 401, 401]
