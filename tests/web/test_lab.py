from time import sleep

from web_client import YARD, fields

import adjudge
from adjudge.core.battle.setups import Setup
from adjudge.lab.simulation import simulate
from adjudge.web import settings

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
    job = master.ask("POST", "/simulations", data=YARD, battles=20, seed=4)
    while job["state"] == "running":
        sleep(0.05)
        job = master.ask("GET", f"/simulations/{job['id']}")
    assert (job["state"], job["done"]) == ("finished", 20)
    assert job["result"] == simulate(Setup.read(YARD), 20, 4, jobs=1).to_dict()
    assert "<svg" in job["chart"]
    assert master.ask("GET", f"/simulations/{first['id']}")["state"] == "stopped"
    assert master.ask("DELETE", f"/simulations/{job['id']}")["state"] == "finished"
