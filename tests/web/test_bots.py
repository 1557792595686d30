import subprocess
import sys
from functools import partial
from threading import Event
from time import sleep

import pytest
from web_client import YARD, reasons

from adjudge import Battle
from adjudge.hosting.hosted import HostedBattle
from adjudge.hosting.players import Controls
from adjudge.hosting.positions import Position
from adjudge.web import live, settings
from adjudge.web.jobs import bot_worker

CAPTAIN = partial(Position.choice, bot="captain")
BOTH = {"Red": "captain", "Blue": "random"}


def test_bots_fight_the_battle_that_they_would_in_python(master):
    local = Battle(YARD, seed=5, bots=BOTH)
    while not local.outcome:
        local.bot()
    battle = master.begin(data=YARD, seed=5, bots=BOTH)
    battle.until(lambda now: now["view"]["outcome"])
    assert battle.now()["log"] == local.log()


def test_a_hint_is_for_whoever_may_give_the_order_and_is_worked_out_once(battle, monkeypatch):
    battle.wait_for_turn_of("skiff")
    red, blue, watcher = battle.invite(side="Red"), battle.invite(side="Blue"), battle.invite()
    before = red.now()
    path = f"/hint?version={before['version']}"
    hint = red.ask("GET", path)
    monkeypatch.setattr(live, "think", None)
    assert red.ask("GET", path) == hint and hint["reason"] and red.now() == before
    for seat in (blue, watcher):
        assert reasons(seat.send_to("GET", path)) == ["turn"]
    assert red.order(hint["command"]).status_code == 200
    assert reasons(red.send_to("GET", path)) == ["stale"]


def test_a_side_passes_between_a_person_and_a_bot(battle):
    battle.wait_for_turn_of("skiff")
    seat = battle.invite(side="Red")
    battle.ask("PATCH", bots={"red": "Captain"}, paused=True)
    assert reasons(seat.order("wait")) == ["bot"]
    battle.ask("PATCH", paused=False)
    battle.until(lambda now: now["view"]["acting"]["side"] == "Blue")
    battle.ask("PATCH", bots={})
    battle.wait_for_turn_of("skiff")
    assert seat.order("wait").status_code == 200


def test_a_thinking_bot_holds_up_nobody_and_yields_to_the_game_master(battle, monkeypatch):
    begun, done, answered = Event(), Event(), Event()

    def ponder(bot, position):
        if begun.is_set():
            answered.set()
            return "wait"
        begun.set()
        done.wait(30)
        return "step s"

    monkeypatch.setattr(live, "think", ponder)
    battle.ask("PATCH", bots={"Red": "captain", "Blue": "captain"})
    assert begun.wait(30)
    assert battle.overrule("skiff.warmth", 9).status_code == 200
    done.set()
    assert answered.wait(30)
    assert not any("steps" in line["text"] for line in battle.now()["log"])


def test_undo_goes_back_through_the_bots_orders_to_a_persons(battle):
    battle.wait_for_turn_of("skiff")
    battle.ask("PATCH", bots={"Blue": "captain"})
    while True:
        before = battle.until(lambda now: now["you"]["may_act"])
        battle.order("wait")
        if battle.until(lambda now: now["you"]["may_act"])["version"] > before["version"] + 1:
            break
    after = battle.undo().json()
    assert after["view"] == before["view"] | {"version": after["version"]}
    assert not after["paused"]


def test_undoing_a_bots_order_pauses_the_bots(master):
    battle = master.begin(data=YARD, seed=5, bots=BOTH)
    battle.until(lambda now: now["view"]["outcome"])
    after = battle.undo(count=1).json()
    assert after["paused"] and after["you"]["may_act"]


def test_a_failing_bot_stops_and_tells_players_nothing_of_why(battle, monkeypatch, caplog):
    def fail(bot, position):
        raise RuntimeError("the sniper is at [3, 4]")

    monkeypatch.setattr(live, "think", fail)
    battle.ask("PATCH", bots={"Red": "captain", "Blue": "captain"})
    assert "sniper" not in battle.invite().until(lambda now: now["trouble"])["trouble"]
    assert "sniper" in caplog.text
    assert battle.ask("PATCH", bots={})["trouble"] is None


def test_a_bot_that_takes_too_long_does_not_hold_up_the_next(monkeypatch):
    battle = Battle(YARD, seed=1)
    position = HostedBattle(battle.recorded, Controls(pace=0), [], print).position()
    with monkeypatch.context() as patch, pytest.raises(TimeoutError):
        bot_worker._submitter()(sleep, 600)
        patch.setattr(settings, "BOT_SECONDS", 0.5)
        bot_worker.think(CAPTAIN, position)
    assert battle.order(bot_worker.think(CAPTAIN, position)) == Battle(YARD, seed=1).bot()


def test_a_worker_ends_with_a_server_that_is_killed():
    code = (
        "import os, time; from adjudge.web.jobs.bot_worker import _submitter as start;"
        "print(start()(os.getpid).result(), flush=True); start()(time.sleep, 600).result()"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as server:
        assert int(server.stdout.readline()) != server.pid
        server.kill()
        # The worker holds the same pipe, so it ends only when both have gone.
        assert server.communicate(timeout=60)[0] == b""


def test_a_bot_takes_over_a_side_whose_every_piece_has_a_player(battle):
    seat = battle.invite(pieces=["b-ark", "skiff"])
    battle.wait_for_turn_of("skiff")
    assert (
        battle.ask("PATCH", bots={"Red": "captain"})["log"][-1]["text"] == "The captain bot takes over Red."
    )
    battle.until(lambda now: now["view"]["acting"]["side"] == "Blue")
    battle.ask("PATCH", bots={})
    battle.wait_for_turn_of("skiff")
    assert seat.now()["you"]["may_act"]


def test_the_log_says_so_when_a_bot_leaves_a_player_their_piece(battle):
    seat = battle.invite(pieces=["skiff"])
    battle.wait_for_turn_of("skiff")
    told = battle.ask("PATCH", bots={"Red": "captain"})["log"][-1]["text"]
    assert told == "The captain bot takes over those of Red that no player holds."
    assert seat.now()["you"]["may_act"]


def test_a_bot_moves_in_a_server_that_gives_way_to_everything():
    """Only root may lower a niceness, so the worker must add to the one that it is given."""
    code = (
        "import os; os.nice(15); from adjudge.web.jobs import bot_worker;"
        "print(bot_worker._submitter()(os.nice, 0).result())"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert int(ran.stdout) == 19
