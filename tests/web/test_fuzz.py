"""Sound requests with one part spoilt: each gets an answer or a message, never a server error."""

import os

import numpy  # noqa: F401 - or hypothesis may look into it while a server thread is loading it
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

WORDS = ["", "all", "referee", "spectator", "captain", "../x", "a.b", "0..3", "2d6", "{0}", "\0", "é" * 90]
ATOMS = st.one_of(
    st.sampled_from([None, True, -1, 0, 1, 7, 0.5, 1e300, 10**6, 2**63, 10**400, *WORDS]), st.text(max_size=8)
)
VALUES = st.recursive(
    ATOMS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=2),
    max_leaves=4,
)


def spoilt(draw, sound):
    if not (isinstance(sound, dict | list) and sound) or draw(st.integers(0, 9)) == 9:
        if isinstance(sound, str) and draw(st.booleans()):
            at = draw(st.integers(0, len(sound)))
            return sound[:at] + draw(st.text(" ;:.,-[]{}&*!\\\"'\n019x", max_size=3)) + sound[at + 1 :]
        return draw(VALUES)
    copy = sound.copy()
    key = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if draw(st.integers(0, 7)) == 7:
        del copy[key]
    else:
        copy[key] = spoilt(draw, copy[key])
    return copy


def sound_requests(master):
    """For each game, a request to each route that takes a body, apart from the lab's slow ones."""
    for game, card in {card["system"]: card for card in master.ask("GET", "/scenarios")}.items():
        side = card["sides"][0]
        data, battle = (
            master.ask("GET", f"/scenarios/{card['name']}")["data"],
            master.begin(scenario=card["name"], seed=1),
        )
        path, values = f"/battles/{battle.battle}", battle.ask("GET", "/values")
        about = battle.ask("GET", "/game")
        piece, saved = next(iter(values["pieces"].items()))
        command = battle.now()["view"]["orders"][0]["command"]
        for rule in about["rules"]:
            yield "POST", "/rulings", {"situation": rule["starter"], "seed": 1}
        yield (
            "PUT",
            f"/house/{game}",
            {"changes": {key: each["values"] for key, each in about["tables"].items()}},
        )
        yield "POST", f"/house/{game}/csv", {"text": "name,value\nx,1"}
        yield "POST", "/previews", {"data": data}
        yield "POST", "/previews", {"text": master.get(f"/scenarios/{card['name']}/yaml").text}
        yield "POST", "/battles", {"data": data, "bots": {side: "random"}, "seed": 1, "pace": 10}
        yield "POST", "/records", {"text": battle.send_to("GET", "/record").text}
        yield "PATCH", path, {"bots": {}, "paused": True, "pace": 10}
        yield "POST", f"{path}/seats", {"side": side, "pieces": [piece], "name": "Helm", "own_dice": True}
        yield "POST", f"{path}/orders", {"version": 0, "command": command, "dice": [], "modifiers": {}}
        yield "POST", f"{path}/undo", {"version": 0, "count": 1}
        for key, value in saved.items():
            yield "POST", f"{path}/overrule", {"version": 0, "path": f"{piece}.{key}", "value": value}
    yield "POST", "/odds", {"dice": "4d6kh3+1"}
    yield (
        "POST",
        "/tidied",
        {"data": {"system": "calidar", "sides": [{"pieces": [{"type": "galleon", "at": "1, 2"}]}]}},
    )


def test_no_request_gets_a_server_error(master):
    requests, statuses = list(sound_requests(master)), set()

    @settings(
        max_examples=250 * int(os.environ.get("ADJUDGE_FUZZ", "1")), suppress_health_check=list(HealthCheck)
    )
    @given(st.data())
    def fuzz(data):
        method, path, sound = requests[data.draw(st.integers(0, len(requests) - 1))]
        if "version" in sound:
            sound = sound | {"version": master.ask("GET", path.rpartition("/")[0])["version"]}
        response = master.request(method, path, json=spoilt(data.draw, sound))
        assert response.status_code == 200 or (response.status_code < 500 and response.json()["message"])
        statuses.add(response.status_code)

    fuzz()
    assert statuses >= {200, 422}
