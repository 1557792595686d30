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


def test_after_an_undo_the_whole_log_is_sent_again(battle):
    battle.order("step s")
    with battle.events() as events:
        next(events)
        battle.undo()
        _, snapshot = next(events)
    assert snapshot["since"] == 0
    assert [line["undone"] for line in snapshot["log"]] == [True, False]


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
