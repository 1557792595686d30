import json
import socket
import time
from threading import Thread

import dask
import pytest
from distributed import LocalCluster

WORDS = ("simulate", "snowballs/yard", "-n", 60, "--seed", 7, "--json")
SHORT_FIGHT = ("snowballs/yard", "--set", "rounds=2")  # since admirals think long
TACTICS = ("tactics", *SHORT_FIGHT, "-n", 1, "--admirals", 2, "--seed", 7, "--json")
TUNE = ("tune", "snowballs/yard", "--vary", "sides.0.pieces.0.warmth=1..4", "-n", 8, "--seed", 7, "--json")


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


def test_a_cluster_gives_the_same_result(run):
    with local_cluster(2) as cluster:
        ran = run(*WORDS, "--cluster", cluster.scheduler_address)
        tactics = run(*TACTICS, "--cluster", cluster.scheduler_address)
        tuning = run(*TUNE, "--cluster", cluster.scheduler_address)
        fought = [event for event in cluster.scheduler.transition_log if event[2] == "memory"]
    assert json.loads(ran.out) == json.loads(run(*WORDS, "--jobs", 1).out)
    assert tactics == run(*TACTICS, "--jobs", 1)
    assert json.loads(tactics.out)["admirals"]["battles"] == 2
    assert tuning == run(*TUNE, "--jobs", 1)
    assert json.loads(tuning.out)["confirmation"]["battles"] == 8
    assert len(fought) >= 60


def test_a_cluster_without_workers_is_an_error(run):
    with local_cluster(0) as cluster:
        ran = run(*WORDS, "--cluster", cluster.scheduler_address)
    assert (ran.status, ran.out) == (2, "")
    assert "has no workers" in ran.err


@pytest.mark.parametrize(
    ("address", "complaint"),
    [
        ("tcp://127.0.0.1:{}", "no Dask scheduler answers"),
        ("carrier-pigeon://127.0.0.1:{}", "not an address"),
    ],
)
def test_an_unreachable_cluster_is_an_error(run, monkeypatch, address, complaint):
    monkeypatch.setattr("adjudge.lab.limits.CLUSTER_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        ran = run(*WORDS, "--cluster", address.format(reserved.getsockname()[1]))
    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err


@pytest.mark.parametrize(
    ("dies", "complaint"), [("worker", "no workers left"), ("scheduler", "stopped answering")]
)
def test_a_cluster_that_dies_in_mid_run_is_an_error(run, monkeypatch, dies, complaint):
    monkeypatch.setattr("adjudge.lab.limits.CLUSTER_SECONDS", 1)
    # In closing, Dask would look for its lost scheduler for half a minute.
    with dask.config.set({"distributed.comm.timeouts.connect": "5s"}), local_cluster(1) as cluster:

        def end_it():
            deadline = time.monotonic() + 30
            while not cluster.scheduler.tasks and time.monotonic() < deadline:
                time.sleep(0.05)
            cluster.scale(0) if dies == "worker" else cluster.sync(cluster.scheduler.close)

        (killer := Thread(target=end_it)).start()
        ran = run("simulate", "calidar/duel", "-n", 100_000, "--cluster", cluster.scheduler_address)
        killer.join()
    assert ran.status == 2 and complaint in ran.err
