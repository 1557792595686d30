"""A game of one's own on the server."""

import pytest
from command_line import printed


@pytest.mark.parametrize("name", ["own/pike-and-shot", "own/barrow-raid", "own/crossroads"])
def test_a_seat_plays_a_bot_and_is_not_shown_the_units(master, name):
    first, second = master.ask("GET", f"/scenarios/{name}")["sides"]
    battle = master.begin(scenario=name, seed=1, bots={second: "captain"})
    seat = battle.invite(side=first)
    view = seat.until(lambda snapshot: snapshot["view"]["plans"])["view"]
    plan = view["plans"][0]
    moved = seat.order(plan["command"]).json()["view"]
    assert [each["at"] for each in moved["pieces"] if each["id"] == view["acting"]["piece"]] == [plan["at"]]
    assert battle.ask("GET", "/game")["tables"]["units"]["values"]
    assert seat.ask("GET", "/game")["tables"] == {}
    assert battle.ask("GET", "/kit")["tables"]["units"]
    assert "The game" in [each["heading"] for each in seat.ask("GET", "/printout")["rules"]]


def test_a_mistake_is_sent_with_its_line_and_column(master):
    text = printed("new", "own/pike-and-shot").replace("needs: me.aim", "needs: 1 + me.aym")
    [problem] = master.send_to("POST", "/previews", text=text).json()["problems"]
    assert text.splitlines()[problem["line"] - 1][problem["column"] - 1 :].startswith("me.aym")
    assert "Did you mean 'aim'?" in problem["message"]
