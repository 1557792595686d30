"""A game of one's own, with no server."""

from static_site.visiting import ask

import adjudge


def test_it_is_simulated_and_played_as_it_is_in_python(offline):
    job = ask(offline, "POST", "/simulations", {"scenario": "own/crossroads", "battles": 2, "seed": 3})
    while job["state"] == "running":
        job = ask(offline, "GET", f"/simulations/{job['id']}?wait=0.2")
    assert (job["result"]["battles"], job["result"]["failed"]) == (2, 0)
    battle = ask(offline, "POST", "/battles", {"scenario": "own/barrow-raid", "seed": 3})
    view = ask(offline, "GET", f"/battles/{battle['id']}")["view"]
    assert view["plans"] == adjudge.Battle("own/barrow-raid", seed=3).view()["plans"]
