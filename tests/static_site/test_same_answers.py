"""The site answers as the server does, though its Python is another and has 32 bits and a short stack."""

import json
from functools import partial
from urllib.error import HTTPError

import pytest
from browser.conftest import ask as ask_server
from browser.table_hands import DUELS, Battle
from static_site.visiting import Failed, ask
from web_client import serving

FIGHT = {"data": DUELS["intercept"], "seed": 3}
QUESTIONS = [
    ("GET", "/systems/calidar", None),
    ("GET", "/house/eclipse", None),
    ("GET", "/own", None),
    ("POST", "/dice/odds", {"expression": "6d10!cs>=8"}),
    ("POST", "/dice/odds", {"expression": "d6 * 1000000 * 1000000"}),
    ("POST", "/dice/odds", {"expression": "d1000 * 1000000 + d2 * 1000000 * 10000"}),
    ("POST", "/dice/odds", {"expression": "(" * 39 + "d6" + ")" * 39}),
    ("POST", "/dice/odds", {"expression": "-" * 190 + "d6"}),
    ("POST", "/dice/rolls", {"expression": "100d1000", "seed": 2**40}),
    ("POST", "/previews", {"text": "[" * 5000}),
    ("POST", "/previews", {"data": DUELS["calidar"]}),
    ("POST", "/imports/calidar", {"text": "Hen: AC 4, HD 6+1, MV 6, Fl 24, #AT 1 bite, D 2-12"}),
    ("POST", "/printouts", {"scenario": "calidar/duel"}),
    ("POST", "/records", {"text": "[" * 100_000}),
    ("GET", "/battles/n%C3%A9e", None),
]


@pytest.fixture(scope="module")
def both(offline, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), charts=False) as server:
        yield partial(ask, offline), partial(ask_server, server)


def outcome(api, *question):
    try:
        return api(*question)
    except Failed as failure:
        return str(failure)
    except HTTPError as failure:
        return f"{failure.code} {json.load(failure)['message']}"


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda each: f"{each[1]} {str(each[2])[:30]}")
def test_a_question(both, question):
    site, server = (outcome(api, *question) for api in both)
    assert site == server


def test_a_hint_and_a_story(both):
    site, server = battles = [Battle(api, DUELS["intercept"]) for api in both]
    hint = site.ask("GET", "/hint?version=0")
    assert hint == server.ask("GET", "/hint?version=0")
    for battle in battles:
        battle.order(hint["command"])
    assert site.ask("GET", "/story") == server.ask("GET", "/story")


@pytest.mark.parametrize(
    ("path", "size"), [("/simulations", {"battles": 4}), ("/tactics", {"battles": 1, "admirals": 0})]
)
def test_a_job(both, path, size):
    def result(api):
        job = api("POST", path, {**FIGHT, **size})
        while job["state"] == "running":
            job = api("GET", f"/simulations/{job['id']}?wait=0.2")
        assert job["state"] == "finished"
        return job["result"]

    site, server = map(result, both)
    assert site == server
