from contextlib import ExitStack

from web_client import Client

from adjudge.web import settings
from adjudge.web.routes import play


def test_every_seat_hears_of_an_order(battle):
    seats = [battle.invite(side="Red"), battle.invite(side="Blue"), battle.invite()]
    with ExitStack() as stack:
        streams = [stack.enter_context(seat.events()) for seat in seats]
        assert [next(stream)[1]["version"] for stream in streams] == [0, 0, 0]
        assert all(seat["online"] for seat in battle.ask("GET", "/seats")["seats"])
        told = battle.order("step s").json()["log"]
        assert [next(stream)[1]["log"] for stream in streams] == [told] * 3


def test_a_phone_that_slept_is_sent_just_what_it_missed(battle):
    seat = battle.invite(side="Red")
    heard = battle.order("step s").json()["log"]
    missed = battle.order("step s").json()["log"] + battle.order("step s").json()["log"]
    phone = Client(seat.url, battle=seat.battle)
    with phone.events(f"?token={seat.token}", **{"Last-Event-ID": "1"}) as events:
        _, snapshot = next(events)
    assert (snapshot["since"], snapshot["log"]) == (2, missed)
    assert seat.now()["log"] == heard + missed


def test_after_an_undo_the_lines_that_it_changed_are_sent_again(battle):
    battle.ask("POST", "/talk", text="Hello")
    battle.order("step s")
    with battle.events() as events:
        next(events)
        battle.undo()
        _, snapshot = next(events)
    assert snapshot["since"] == 2
    assert [line["undone"] for line in snapshot["log"]] == [True, False]


def test_the_answers_alone_keep_a_log_whole_and_hold_no_old_line(battle):
    log = battle.now()["log"]
    for work in [
        lambda: battle.order("step s").json(),
        lambda: battle.ask("POST", "/talk", text="One"),
        lambda: battle.order("wait").json(),
        lambda: battle.undo().json(),
        lambda: battle.ask("POST", "/redo", version=battle.now()["version"]),
        lambda: battle.ask("POST", "/retract", number=2),
        lambda: battle.undo(count=2).json(),
        lambda: battle.ask("POST", "/talk", text="Two"),
    ]:
        answer = work()
        log = [line for line in log if line["number"] < answer["since"]] + answer["log"]
        assert log == battle.now()["log"]
    assert len(answer["log"]) == 1
    assert battle.ask("POST", "/talk?since=0", text="Three")["log"][:-1] == log


def test_a_seat_hears_that_it_now_rolls_real_dice(battle):
    seat = battle.invite(side="Red")
    with seat.events() as events:
        assert not next(events)[1]["you"]["own_dice"]
        battle.ask("PATCH", f"/seats/{battle.ask('GET', '/seats')['seats'][0]['id']}", own_dice=True)
        assert next(events)[1]["you"]["own_dice"]


def test_a_revoked_seat_is_cut_off_at_once(battle):
    seat = battle.invite(side="Red")
    with seat.events() as events:
        next(events)
        battle.ask("DELETE", f"/seats/{battle.ask('GET', '/seats')['seats'][0]['id']}")
        assert [name for name, _ in events] == ["gone"]
    assert seat.send_to("GET", "").status_code == 401


def test_deleting_a_battle_ends_its_streams_and_seats(battle, master):
    seat = battle.invite(side="Red")
    with battle.events() as events:
        next(events)
        battle.ask("DELETE")
        assert [name for name, _ in events] == ["gone"]
    assert (seat.send_to("GET", "").status_code, battle.send_to("GET", "").status_code) == (401, 404)
    assert master.ask("GET", "/battles") == []


def test_a_quiet_stream_is_kept_alive(battle, monkeypatch):
    monkeypatch.setattr(play, "QUIET", 0.01)
    with battle.events() as events:
        assert [next(events)[0] for _ in range(2)] == ["message", "ping"]


def test_a_seat_has_only_so_many_streams(battle, monkeypatch):
    monkeypatch.setattr(settings, "STREAMS", 1)
    with battle.events() as events:
        next(events)
        assert battle.send_to("GET", "/events").status_code == 429
