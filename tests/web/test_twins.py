"""Battles that differ only in what is hidden send a seat the very same things, by every route and event."""

import json
from contextlib import ExitStack
from itertools import count

import pytest
from web.test_secrets import FOR_SEATS
from web_client import Client, serving

SHIPS = {
    "system": "calidar",
    "size": [60, 60],
    "wind": {"strength": 2, "from": "w"},
    "sides": [
        {"name": "Crown", "pieces": [{"type": "galleon", "name": "Ark", "at": [5, 20], "facing": "n"}]},
        {"name": "Corsairs", "pieces": [{"type": "galleon", "name": "Gull", "at": [9, 20], "facing": "n"}]},
    ],
}
FIREBALL = {"label": "Fireball", "at": [50, 50], "radius": 9, "damage": "1d4", "save": "d20 >= 11"}


class Twin:
    """Everybody rolls real dice, always the same, so that what is seen can differ only by the secrets."""

    def __init__(self, master, wyverns, by_bot):
        bots = {"Corsairs": "captain"} if by_bot else {}
        self.master = master.begin(data=SHIPS, seed=1, own_dice=["Crown", "Corsairs", "referee"], pace=5)
        self.crown = self.master.invite(side="Crown", own_dice=True)
        self.gull = self.master.invite(pieces=["gull"], own_dice=True)
        self.watchers = [self.crown, self.master.invite()]
        self.wyverns, self.bots, self.sent, self.keep_waits = wyverns, bots, [], by_bot

    def referee(self, route, /, **body):
        self.master.send_to("POST", route, version=self.master.now()["version"], **body).raise_for_status()
        self.settle()

    def settle(self):
        """Make every roll and every hidden move."""
        while view := self.master.now()["view"]:
            if roll := view["pending"]:
                faces = [roll["sides"] * 3 // (4 if roll["piece"] == "ark" else 5)] * roll["count"]
                self.master.ask("POST", "/roll", version=view["version"], faces=faces)
            elif view["acting"]["piece"].startswith("wyvern-"):
                assert not self.bots, "a bot's hidden piece kept the table waiting"
                for seat in self.watchers:
                    assert seat.now()["view"]["acting"] == {"side": None, "piece": None}
                assert "Corsairs" not in self.crown.order("end").text
                self.master.order(view["plans"][-1]["command"]).raise_for_status()
            else:
                return

    def turn(self):
        view = self.master.now()["view"]
        shots = [each for each in view["orders"] if each["target"] and not each["refusals"]]
        command = (shots or view["plans"] or [{"command": "end"}])[0]["command"]
        seat = self.crown if view["acting"]["side"] == "Crown" else self.gull
        seat.order(command).raise_for_status()
        self.settle()

    def look(self, tried):
        for seat in self.watchers:
            version = seat.now()["version"]
            asked = ["", f"?since={version}", "?lean=true", "/story", "/report", "/printout", "/how-to-play"]
            asked += [f"/hint?version={version}", "/offers?target=gull", "/pictures/none", "/game"]
            for at in range(version + 2):
                asked += [f"/views/{at}", f"/log/{at}"] if tried else []
            asked += [f"/views/{version}/piece?id={key}" for key in ("gull", "wyvern")]
            self.sent += [(path, seat.send_to("GET", path).text) for path in asked]

    def play(self):
        self.settle()
        for number in range(self.wyverns):
            wyvern = {"type": "wyvern", "at": [50 + number, 50], "weapons": [], "hidden": True}
            self.referee("/add", side="Corsairs", piece=wyvern)
        self.master.ask("PATCH", bots=self.bots)
        for step in range(9):
            self.turn()
            self.look(tried=False)
            if step == 3:
                self.referee("/area", area=FIREBALL)
                self.crown.ask("POST", "/talk", text="Who goes there?")
            if step == 5:
                self.master.ask("POST", "/undo?seat=Crown", version=self.crown.now()["version"], count=1)
                self.master.ask("PATCH", paused=False)
                self.settle()
        self.referee("/add", side="Corsairs", piece={"type": "wyvern", "at": [30, 5]})
        self.look(tried=True)
        return [(path, text.replace(self.master.battle, "")) for path, text in self.sent]


def first_difference(one, other):
    """The route, and a little of each answer from where they part."""
    for (path, first), (_, second) in zip(one, other, strict=True):
        if first != second:
            at = max(next(at for at in count() if first[at : at + 1] != second[at : at + 1]) - 60, 0)
            return path, first[at : at + 200], second[at : at + 200]
    return None


def test_hidden_pieces_leave_no_trace_on_any_route(master):
    alone, *others = (Twin(master, wyverns, by_bot=False).play() for wyverns in (0, 1, 3))
    assert [first_difference(alone, each) for each in others] == [None, None]
    read = {path.partition("?")[0].strip("/").partition("/")[0] for path, _ in alone}
    routes = {path.split("/")[3] for method, path in FOR_SEATS if method == "get" and path.count("/") > 2}
    assert routes - read == {"events"}


def test_a_bots_hidden_pieces_leave_no_trace_in_the_stream(master):
    """A line of talk marks each step, so that the reader has caught up before the next."""
    streams = []
    for wyverns in (1, 3):
        twin = Twin(master, wyverns, by_bot=True)
        twin.settle()
        events = []
        with twin.crown.events() as stream:
            events.append(next(stream))
            for number in range(wyverns):
                wyvern = {"type": "wyvern", "at": [50 + number, 50], "weapons": [], "hidden": True}
                twin.referee("/add", side="Corsairs", piece=wyvern)
            twin.master.ask("PATCH", bots=twin.bots)
            events.append(next(stream))
            for _ in range(14):
                view = twin.master.now()["view"]
                if roll := view["pending"]:
                    twin.master.ask("POST", "/roll", version=view["version"], faces=[2] * roll["count"])
                else:
                    twin.master.order(
                        view["plans"][0]["command"] if view["plans"] else "end"
                    ).raise_for_status()
                events.append(next(stream))
        assert all(data["view"]["acting"]["side"] for _, data in events)
        assert any("Wyvern" in line["text"] and "flies" in line["text"] for line in twin.master.now()["log"])
        streams.append(json.dumps(events).replace(twin.master.battle, ""))
    assert streams[0] == streams[1]


def test_lines_that_end_a_wait_reach_a_stream_and_a_reader_who_connects_again(battle):
    battle.overrule("punt.hidden", True)
    red = battle.invite(side="Red")
    battle.wait_for_turn_of("punt")
    with red.events() as events:
        waiting = next(events)[1]
        assert (waiting["view"]["acting"], waiting["awaited"]) == ({"side": None, "piece": None}, [])
        battle.order("step s").raise_for_status()
        after = next(events)[1]
    assert after["version"] == waiting["version"] and after["view"]["acting"]["side"]
    kept = [line for line in waiting["log"] if line["number"] < after["since"]]
    assert kept + after["log"] == red.now()["log"]


def test_hidden_moves_and_secret_changes_take_no_undo_away(master):
    twin = Twin(master, 1, by_bot=False)
    twin.settle()
    twin.referee(
        "/add", side="Corsairs", piece={"type": "wyvern", "at": [50, 50], "weapons": [], "hidden": True}
    )
    while twin.master.now()["view"]["phase"] != "movement" or not twin.crown.now()["you"]["may_act"]:
        twin.turn()
    twin.crown.order("ahead 1").raise_for_status()
    before = twin.crown.now()
    twin.referee("/overrule", path="wyvern.at", value=[40, 40])
    assert twin.crown.now() == before and before["you"]["may_undo"]
    assert twin.crown.undo().json()["log"][-1]["text"] == "Crown takes back an order."
    assert [piece["at"] for piece in twin.master.now()["view"]["pieces"]][::2] == [[5, 20], [40, 40]]


@pytest.mark.parametrize("is_taken_back", [False, True])
def test_secret_changes_take_no_redo_away(master, is_taken_back):
    def moves_and_thinks_again(has_secrets):
        twin = Twin(master, 1, by_bot=False)
        twin.settle()
        while twin.master.now()["view"]["phase"] != "movement" or not twin.crown.now()["you"]["may_act"]:
            twin.turn()
        secretly = twin.referee if has_secrets else lambda route, **body: None
        twin.crown.order("ahead 1").raise_for_status()
        secretly("/add", side="Corsairs", piece={"type": "wyvern", "at": [50, 50], "hidden": True})
        twin.crown.order("ahead 1").raise_for_status()
        seen = [twin.crown.undo().json(), twin.crown.undo().json()]
        secretly("/overrule", path="wyvern.at", value=[40, 40])
        if is_taken_back:
            secretly("/undo", count=1)
        seen.append(twin.crown.now())
        for _ in range(2):
            seen.append(twin.crown.ask("POST", "/redo", version=twin.crown.now()["version"]))
        places = [piece["at"] for piece in twin.master.now()["view"]["pieces"]]
        return [(each["you"], each["redo"], each["view"], each["log"]) for each in seen], places

    (plain, _), (seen, places) = moves_and_thinks_again(False), moves_and_thinks_again(True)
    assert seen == plain
    assert places[::2] == [[5, 18], [50, 50] if is_taken_back else [40, 40]] and len(places) == 3


def test_undoing_a_hidden_move_tells_nobody(battle):
    battle.overrule("punt.hidden", True)
    battle.overrule("punt.at", [7, 7])
    red = battle.invite(side="Red")
    before = red.now()
    battle.undo().raise_for_status()
    battle.ask("POST", "/redo", version=battle.now()["version"])
    assert red.now() == before


def test_the_game_masters_own_pieces_are_in_no_answer_to_anybody_else(tmp_path):
    fang = {"short": 1, "medium": 1, "long": 1, "damage": "7d13"}
    horror = {"kind": "monster", "class": "C", "drive": "wings", "mv": 3, "ar": 61, "sr": 4321}
    changes = {
        "weapons": {"horrid-fang": fang, "bombard": fang | {"damage": "5d6"}},
        "monsters": {"horror": horror | {"weapons": ["horrid-fang"]}, "wyvern": {"sr": 4321}},
        "effects": {"Horrid gaze": {"rounds": 1}},
    }
    shot = {"rule": "calidar.attack", "target": {"ar": 0, "length": 40}, "distance": 1}
    peek = {"rule": "own.peek", "define": {"steps": {"seen": "table(calidar.monsters, wyvern, sr)"}}}
    with serving(tmp_path) as site, ExitStack() as clients:
        master, stranger = (clients.enter_context(Client(site.url, token)) for token in (site.token, None))
        master.ask("PUT", "/house/calidar", changes=changes)
        seat = master.begin(data=SHIPS).invite(side="Crown")

        def answers(client):
            client = Client(site.url, client.token)
            asked = [client.get("/systems/calidar"), client.post("/rulings", json={"situation": peek})]
            asked += [client.post("/rulings", json={"situation": shot | {"weapon": "nothing"}})]
            sweep = {"situation": shot | {"weapon": "nothing"}, "vary": ["distance=1..2"]}
            return [each.text for each in (*asked, client.post("/sweeps", json=sweep))]

        assert [text for text in answers(master) if "4321" not in text and "horrid" not in text] == []
        free = seat.send_to("POST", "/free-roll", roll=shot | {"weapon": "nothing"}).text
        for text in (*answers(stranger), *answers(seat), free):
            assert not [secret for secret in ("4321", "horr", "7d13") if secret in text.lower()]
        assert "bombard" in free and "bombard" in answers(stranger)[0]
