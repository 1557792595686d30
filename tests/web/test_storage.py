import re
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, contextmanager
from time import sleep

import pytest
from web_client import YARD, Client

from adjudge import BadInput, Battle
from adjudge.web.server import running
from adjudge.web.storage import database


@contextmanager
def served(folder):
    """The real command, which is killed without warning if it is still running at the end."""
    command = [sys.executable, "-m", "adjudge", "serve", "--port", "0", "--data", folder, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            link = next(
                found for line in process.stdout if (found := re.search(r"(http\S+)/#/\?token=(\S+)", line))
            )
            yield Client(*link.groups()), process
        finally:
            process.kill()


def test_after_a_kill_every_battle_and_seat_is_as_it_was(tmp_path):
    with served(tmp_path) as (master, _):
        battle = master.begin(data=YARD, seed=1)
        bots = master.begin(data=YARD, bots={"Red": "captain", "Blue": "captain"}, pace=0.05)
        battle.wait_for_turn_of("skiff")
        seat = battle.invite(pieces=["skiff"])
        seat.order("throw punt").raise_for_status()
        before = seat.now()
    with served(tmp_path) as (again, _):
        assert again.token == master.token
        assert Client(again.url, seat.token, seat.battle).now() == before
        # The bots go on though nobody has opened their battle.
        while not next(each for each in again.ask("GET", "/battles") if each["id"] == bots.battle)["outcome"]:
            sleep(0.05)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot ask a process to stop")
def test_asked_to_stop_while_busy_the_server_ends_quietly(tmp_path):
    with served(tmp_path) as (master, process):
        job = master.ask("POST", "/simulations", data=YARD, battles=10_000)
        while not master.ask("GET", f"/simulations/{job['id']}")["done"]:
            sleep(0.05)
        with master.begin(data=YARD).events() as events:
            next(events)
            process.terminate()
            assert list(events) == []  # not `gone`: the page is to reconnect
        assert (process.communicate()[1], process.returncode) == ("", 0)


def test_an_order_that_cannot_be_stored_does_not_count(battle, site):
    before = battle.now()
    site.services.database._connection.execute("PRAGMA query_only = ON")
    assert battle.order("step s").status_code == 503
    assert battle.now() == before
    site.services.database._connection.execute("PRAGMA query_only = OFF")
    assert battle.order("step s").json()["version"] == 1


def test_a_record_downloads_opens_in_python_and_uploads(battle, master, tmp_path):
    battle.order("step s")
    record = battle.send_to("GET", "/record").text
    (tmp_path / "battle.jsonl").write_text(record)
    assert Battle.open(tmp_path / "battle.jsonl").log() == battle.now()["log"]
    uploaded = master.ask("POST", "/records", text="\ufeff" + record.replace("\n", "\r\n"))
    copy = Client(master.url, master.token, uploaded["id"])
    assert copy.order("step s").json()["view"] == battle.order("step s").json()["view"]
    assert copy.send_to("GET", "/record").text == battle.send_to("GET", "/record").text


def test_a_damaged_record_is_refused_with_its_line(battle, master):
    battle.order("step s")
    damaged = battle.send_to("GET", "/record").text.replace("step s", "step n")
    assert master.send_to("POST", "/records", text=damaged).json()["problems"][0]["line"] == 2
    assert len(master.ask("GET", "/battles")) == 1


def test_a_battle_that_no_longer_opens_can_be_downloaded_and_deleted(tmp_path):
    with running(tmp_path, pace=10) as site:
        key = Client(site.url, site.token).begin(data=YARD, bots={"Red": "random", "Blue": "random"}).battle
    with closing(sqlite3.connect(tmp_path / database.FILE)) as connection, connection:
        connection.execute("UPDATE lines SET line = replace(line, 'Skiff', 'Yacht')")
    with running(tmp_path) as site:
        battle = Client(site.url, site.token, key)
        assert "damaged" in battle.send_to("GET", "").json()["message"]
        assert "Yacht" in battle.send_to("GET", "/record").text
        assert battle.ask("DELETE") == {}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_data(battle, site):
    folder = site.services.settings.folder
    assert {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {0o600}
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / database.FILE)) as connection:
        connection.execute(f"PRAGMA user_version = {database.VERSION + 1}")
    before = (tmp_path / database.FILE).read_bytes()
    with pytest.raises(BadInput, match="newer version"):
        database.Database(tmp_path)
    assert (tmp_path / database.FILE).read_bytes() == before


def test_a_record_with_a_cut_last_line_uploads_as_it_opens(battle, master):
    for _ in range(3):
        battle.order("wait")
    uploaded = master.ask("POST", "/records", text=battle.send_to("GET", "/record").text[:-25])
    assert Client(master.url, master.token, uploaded["id"]).now()["version"] == 2


def fail_on(site, statement):
    """As a full disk would, at one kind of write. Gives a function that makes room again."""
    run = site.services.database._run
    run(f"CREATE TEMP TRIGGER full BEFORE {statement} BEGIN SELECT raise(ABORT, 'disk full'); END")
    return lambda: run("DROP TRIGGER full")


def test_a_next_battle_that_cannot_be_stored_whole_leaves_nothing_behind(battle, master, site):
    first, last = battle.invite(side="Red"), battle.invite(side="Blue")
    before = master.ask("GET", "/battles"), first.now()
    make_room = fail_on(site, f"UPDATE ON seats WHEN new.token = '{last.token}'")
    assert battle.send_to("POST", "/next").status_code == 503
    assert (master.ask("GET", "/battles"), first.now()) == before
    make_room()
    assert battle.ask("POST", "/next")["id"] == last.send_to("GET", "").json()["battle"]


def test_a_hand_over_that_cannot_be_stored_whole_is_not_logged(battle, site):
    before = battle.now()
    fail_on(site, "UPDATE OF controls ON battles")
    assert battle.send_to("PATCH", "", bots={"Red": "captain"}).status_code == 503
    assert battle.now() == before


def test_bots_go_on_once_the_disk_has_room(master, site, monkeypatch):
    monkeypatch.setattr("adjudge.web.live._RETRY_SECONDS", 0.05)
    make_room = fail_on(site, "INSERT ON lines WHEN new.number > 0")
    battle = master.begin(data=YARD, bots={"Red": "captain", "Blue": "captain"})
    assert "data folder" in battle.until(lambda now: now["trouble"])["trouble"]
    make_room()
    assert battle.until(lambda now: now["view"]["outcome"])["trouble"] is None


def test_one_large_write_does_not_leave_a_large_log(tmp_path):
    with closing(database.Database(tmp_path)) as stored:
        stored.put_document("scenario", "large", {"about": "x" * 3 * database.LOG_BYTES})
        stored.put_document("scenario", "small", {})
        assert (tmp_path / f"{database.FILE}-wal").stat().st_size <= database.LOG_BYTES
