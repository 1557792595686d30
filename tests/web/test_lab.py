from itertools import count

import pytest
from web_client import YARD, fields

import adjudge
from adjudge.core.battle.setup.setup import Setup
from adjudge.lab.experiments import run_experiment
from adjudge.lab.tactics import Tactics
from adjudge.web import settings
from adjudge.web.jobs.simulations import SteppedSimulations

THROW = {"rule": "snowballs.throw", "distance": 2}


def test_a_sweep_gives_each_rulings_odds_and_a_chart(stranger):
    swept = stranger.ask("POST", "/sweeps", situation=THROW, vary=["distance=0..3"])
    rulings = [adjudge.rule(THROW | {"distance": distance}).to_dict() for distance in range(4)]
    assert [row["odds"] for row in swept["rows"]] == [ruling["odds"] for ruling in rulings]
    assert "<svg" in swept["chart"]


def test_a_stranger_cannot_set_the_server_much_work(stranger, monkeypatch):
    assert fields(stranger.send_to("POST", "/sweeps", situation=YARD, vary=["rounds=1..3"])) == [["rule"]]
    assert fields(stranger.send_to("POST", "/sweeps", situation=THROW, vary=["distance=0..999"])) == [
        ["vary"]
    ]
    monkeypatch.setattr(settings, "SWEEP_SECONDS", -1)
    assert fields(stranger.send_to("POST", "/sweeps", situation=THROW, vary=["distance=0..3"])) == [["vary"]]


def test_a_new_simulation_stops_the_last_and_gives_what_the_lab_does(master):
    first = master.ask("POST", "/simulations", data=YARD, battles=settings.SIMULATED)
    job = finished(master, master.ask("POST", "/simulations", data=YARD, battles=20, seed=4))
    assert (job["state"], job["done"]) == ("finished", 20)
    assert job["result"] == adjudge.simulate(YARD, 20, seed=4)
    assert "<svg" in job["chart"]
    assert master.ask("GET", f"/simulations/{first['id']}")["state"] == "stopped"
    assert master.ask("DELETE", f"/simulations/{job['id']}")["state"] == "finished"


def finished(master, job):
    while job["state"] == "running":
        job = master.ask("GET", f"/simulations/{job['id']}?wait=0.2")
    return job


@pytest.fixture
def stepped(site):
    """As in a browser, with no thread and no worker."""
    site.services.simulations = SteppedSimulations()


@pytest.mark.usefixtures("stepped")
def test_tactics_fought_a_battle_at_a_time_give_what_the_lab_does(master):
    job = finished(master, master.ask("POST", "/tactics", data=YARD, battles=2, admirals=1, seed=4))
    tactics = Tactics(Setup.read(YARD), 2, 4, 1)
    run_experiment(tactics, 1, None)
    assert (job["state"], job["done"], job["result"]) == ("finished", tactics.total, tactics.to_dict())


@pytest.mark.usefixtures("stepped")
def test_a_tuning_uses_the_house_tables_and_keeps_them_out_of_its_scenario(master, site):
    site.services.library.set_house(Setup.read(YARD).system, {"throwing": {"needs": 99}})
    (dial, *_) = master.ask("POST", "/tunings/numbers", data=YARD)
    asked = {"data": YARD | {"rounds": 2}, "vary": [f"{dial['path']}=3..4"], "battles": 3}
    found = finished(master, master.ask("POST", "/tunings", **asked))["result"]
    assert found["confirmation"]["draws"] == 3
    assert "house" not in found["scenario"]
    assert master.ask("POST", "/scenarios", data=found["scenario"])["saved"]


@pytest.mark.usefixtures("stepped")
def test_tactics_that_are_stopped_keep_their_answer_so_far(master, monkeypatch):
    monkeypatch.setattr("adjudge.web.jobs.job._REPORT_SECONDS", 0)
    job = master.ask("POST", "/tactics", data=YARD | {"rounds": 1}, battles=1000)
    while not job["result"]:
        job = master.ask("GET", f"/simulations/{job['id']}?wait=0.02")
    assert master.ask("DELETE", f"/simulations/{job['id']}") == job | {"state": "stopped"}


@pytest.mark.usefixtures("stepped")
def test_a_lone_thread_answers_and_stops_in_the_middle_of_a_battle(master, monkeypatch):
    monkeypatch.setattr("adjudge.web.jobs.simulations.monotonic", count().__next__)  # a second a step
    job = master.ask("POST", "/simulations", scenario="calidar/duel", battles=1, seed=1)
    job = master.ask("GET", f"/simulations/{job['id']}?wait=3")
    assert (job["state"], job["done"]) == ("running", 0)
    assert master.ask("DELETE", f"/simulations/{job['id']}")["state"] == "stopped"


def test_only_the_game_master_sets_bots_fighting(stranger, master):
    for route in ("/tactics", "/tunings", "/tunings/numbers"):
        assert stranger.send_to("POST", route, data=YARD).status_code == 401
    assert fields(master.send_to("POST", "/tactics", data=YARD, battles=1001)) == [["battles"]]
    assert fields(master.send_to("POST", "/tunings", data=YARD, vary=["rounds"])) == [["vary"]]
