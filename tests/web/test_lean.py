"""A lean view, with what can be asked for, is the whole view."""

import json

import pytest
from web_client import reasons

KINDS = {
    "calidar": ([30, 12], 1, {"type": "galleon"}),
    "eclipse": ([400, 200], 12, {"type": "longbowman"}),
    "intercept": ([30, 12], 1, {"type": "cutter"}),
    "sleet": ([30, 12], 1, {}),
}


def crowd(game, count=14):
    size, gap, piece = KINDS[game]

    def pieces(side):
        places = [[gap * (3 + 4 * side + each // 7), gap * (2 + each % 7)] for each in range(count)]
        return [piece | {"name": f"{'RB'[side]}{each}", "at": at} for each, at in enumerate(places)]

    sides = [{"name": "Red", "pieces": pieces(0)}, {"name": "Blue", "pieces": pieces(1)}]
    return {"system": game, "size": size, "sides": sides}


def unordered(things):
    return sorted(map(json.dumps, things))


def assert_adds_up(client):
    whole, lean = client.now(), client.ask("GET", "?lean=true")
    view = lean["view"]
    assert view.pop("lean")
    for piece in view["pieces"]:
        if piece["details"] is None:
            rest = client.ask("GET", f"/views/{view['version']}/piece?id={piece['id']}")
            piece["details"] = rest["details"]
            view["map"]["areas"] += rest["areas"]
            view["map"]["lines"] += rest["lines"]
    more = view.pop("more_orders", {})
    for target, legal in more.items():
        orders = client.ask("GET", f"/offers?target={target}")["orders"]
        assert sum(not each["refusals"] for each in orders) == legal
        view["orders"] += orders
    whole["view"]["shortcuts"] = [each for each in whole["view"]["shortcuts"] if each["target"] not in more]
    entries = {line["number"] for line in lean["log"]}
    lean["log"] = [line for number in sorted(entries) for line in client.ask("GET", f"/log/{number}")]
    for each in (view, whole["view"]):
        each["orders"] = unordered(each["orders"])
        each["map"] |= {part: unordered(each["map"][part]) for part in ("areas", "lines")}
    assert lean == whole
    return more


@pytest.mark.parametrize("game", KINDS)
def test_it_adds_up_in_every_game(master, game):
    assert_adds_up(master.begin(data=crowd(game), seed=1))


def test_it_adds_up_for_one_of_a_crew_and_keeps_secrets(master):
    battle = master.begin(data=crowd("calidar"), seed=1)
    acting = battle.now()["view"]["acting"]
    foe = "b" if acting["side"] == "Red" else "r"
    battle.overrule(f"{foe}1.hidden", True).raise_for_status()
    battle.overrule(f"{foe}2.concealed", True).raise_for_status()
    stations = list(battle.ask("GET", "/values")["stations"][acting["piece"]])
    seat = battle.invite(side=acting["side"], pieces=[acting["piece"]], stations=stations[2:])
    assert assert_adds_up(seat)

    version = seat.now()["version"]
    hidden, absent = (
        seat.send_to("GET", f"/views/{version}/piece?id={key}") for key in (f"{foe}1", "nobody")
    )
    assert reasons(hidden) == ["piece"]
    assert hidden.text == absent.text
    assert seat.ask("GET", f"/offers?target={foe}1")["orders"] == []
    assert battle.invite().ask("GET", f"/offers?target={foe}3")["orders"] == []


def test_the_stream_and_an_orders_answer_are_lean_too(master):
    battle = master.begin(data=crowd("intercept"), seed=1)
    with battle.events("?lean=true") as events:
        _, first = next(events)
    assert (first["log"][0]["abridged"], list(first["log"][0]["ruling"])) == (True, ["result"])
    assert battle.ask("POST", "/orders?lean=true", version=0, command="end")["view"]["lean"]
    assert battle.ask("GET", "/views/0?lean=true")["lean"]


def test_a_small_battle_is_sent_whole(battle):
    assert battle.ask("GET", "?lean=true") == battle.now()
