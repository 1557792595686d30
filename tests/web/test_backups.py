import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from io import BytesIO
from pathlib import Path
from time import monotonic, sleep
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from PIL import Image
from web_client import YARD, Client, reasons

from adjudge.cli.main import main
from adjudge.web import settings
from adjudge.web.server import running
from adjudge.web.storage.backups import in_words
from adjudge.web.storage.database import _TRAVELLING, FILE, Database

VERSION_1 = (Path(__file__).parents[1] / "formats" / "server-1.sql").read_text("utf-8")


def zipped(files):
    with ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def database_of(script):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script)
        return connection.serialize()


def files_in(folder):
    found = (file for file in folder.rglob("*") if file.is_file() and not file.name.startswith(FILE))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def battles_in(folder):
    with closing(Database(folder)) as database:
        return len(database.battles())


def link(name):
    member = ZipInfo(name)
    member.external_attr = 0o120777 << 16
    return member


OLD = database_of(VERSION_1)


def test_a_backup_moves_the_whole_table_to_another_machine(master, site, battle, tmp_path):
    Image.new("RGB", (8, 8), "red").save(upload := BytesIO(), "PNG")
    token = master.post("/pictures", content=upload.getvalue()).json()["name"]
    battle.overrule("skiff.token_picture", token).raise_for_status()
    seat, scenario = battle.invite(side="Red"), master.ask("POST", "/scenarios", data=YARD)
    master.ask("PUT", "/house/snowballs", changes={"effects": {"Cold": {"attacks": -1}}})
    (tmp_path / "data" / "records").mkdir()
    (tmp_path / "data" / "records" / "Æsir.jsonl").write_bytes(b"a record")
    (tmp_path / "private").write_text("not in the folder")
    (tmp_path / "data" / "link").symlink_to(tmp_path / "private")
    backup = master.get("/backup").content
    assert site.token.encode() not in ZipFile(BytesIO(backup)).read(FILE)

    with running(tmp_path / "other") as other:
        there = Client(other.url, other.token)
        message = there.post("/restore", content=backup).json()["message"]
        assert message == "Restored 1 battle, 1 saved scenario, 1 house file, 1 picture and 1 other file."
        assert there.ask("GET", f"/scenarios/{scenario['name']}")["data"] == YARD
        assert there.ask("GET", "/house/snowballs") == master.ask("GET", "/house/snowballs")
        moved = Client(other.url, seat.token, seat.battle)
        assert moved.now()["view"] == seat.now()["view"]
        assert moved.send_to("GET", f"/pictures/{token}").content == master.get(f"/pictures/{token}").content
        assert Client(other.url, site.token).get("/battles").status_code == 401
    assert files_in(tmp_path / "other") == {"records/Æsir.jsonl": b"a record"}


def test_only_the_game_master_backs_up_or_restores(battle, stranger):
    for client, status in ((stranger, 401), (battle.invite(side="Red"), 403)):
        assert client.get("/backup").status_code == status
        assert client.post("/restore?replace=true", content=zipped({FILE: OLD})).status_code == status


def test_a_restore_asks_first_and_keeps_what_it_replaces(master, battle):
    backup = zipped({FILE: OLD})
    asking = master.post("/restore", content=backup)
    assert reasons(asking) == ["replace"] and "has 1 battle." in asking.json()["message"]
    before = battle.order("wait").json()["view"]
    kept = master.post("/restore?replace=true", content=backup).json()["kept"]
    assert len(master.ask("GET", "/battles")) == 3 and battle.send_to("GET", "").status_code == 404
    master.post("/restore?replace=true", content=Path(kept).read_bytes()).raise_for_status()
    assert battle.now()["view"] == before
    assert ZipFile(BytesIO(master.get("/backup").content)).namelist() == [FILE]


def test_an_open_battle_goes_back_with_its_seats_and_can_be_played_on(master, battle):
    early, backup = battle.invite(side="Red"), master.get("/backup").content
    late = battle.invite(side="Blue")
    battle.order("wait").raise_for_status()
    with early.events() as events:
        assert "restored" not in next(events)[1]
        master.post("/restore?replace=true", content=backup).raise_for_status()
        assert list(events) == []  # it ends without saying that the battle is gone
    assert early.now()["version"] == 0 and early.now()["restored"]
    assert late.send_to("GET", "").status_code == 401
    assert battle.order("wait").json()["version"] == 1


def test_a_bot_that_was_to_move_goes_on_unwatched(master, site):
    battle, database = (
        master.begin(data=YARD | {"rounds": 1}, bots={"Red": "random", "Blue": "random"}, pace=10),
        site.services.database,
    )
    database.set_controls(battle.battle, database.controls(battle.battle) | {"pace": 0})
    master.post("/restore?replace=true", content=master.get("/backup").content).raise_for_status()
    deadline = monotonic() + 60
    while not master.ask("GET", "/battles")[0]["outcome"]:
        assert monotonic() < deadline
        sleep(0.1)


def test_every_table_travels_but_the_game_masters_token(site):
    tables = site.services.database._run("SELECT name FROM sqlite_master WHERE type = 'table'")
    assert {name for (name,) in tables} == {"master", *_TRAVELLING}


BAD = [
    (b"", "is not a backup"),
    (zipped({FILE: OLD})[:-100], "damaged or cut short"),
    (zipped({"notes.txt": "x"}), f"holds no {FILE}"),
    *(
        (zipped({FILE: OLD, "a.txt": "x", name: "x"}), "leads out of the data folder")
        for name in ("../out", "records/../../out", "..\\out", "/out", "C:out", link("records"))
    ),
    (zipped({FILE: OLD, "zeros": bytes(2_000_000)}), "limit of 1,000,000 bytes"),
    (zipped({FILE: OLD} | dict.fromkeys("abcdefghij", "")), "limit of 10 files"),
    (zipped({FILE: b""}), "is not Adjudge's"),
    (zipped({FILE: b"not a database" * 100}), "is damaged"),
    (zipped({FILE: OLD[: len(OLD) // 2]}), "is damaged"),
    (zipped({FILE: database_of(VERSION_1 + "CREATE VIEW more AS SELECT 1;")}), "is not Adjudge's"),
    (zipped({FILE: database_of(VERSION_1 + "UPDATE battles SET brief = '{';")}), "is damaged"),
    (zipped({FILE: database_of(VERSION_1 + "DELETE FROM master;")}), "is damaged"),
    (zipped({FILE: database_of(VERSION_1 + "PRAGMA user_version = 99;")}), "newer version"),
]


def test_a_bad_archive_is_refused_and_changes_nothing(master, battle, tmp_path, monkeypatch):
    monkeypatch.setattr(settings, "BACKUP_BYTES", 1_000_000)
    monkeypatch.setattr(settings, "BACKUP_FILES", 10)
    for backup, why in BAD:
        response = master.post("/restore?replace=true", content=backup)
        assert response.status_code == 422 and why in response.json()["message"]
    assert files_in(tmp_path) == {} and battle.order("wait").status_code == 200


def test_a_restore_does_not_follow_a_link_out_of_the_folder(master, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "data" / "records").symlink_to(tmp_path / "outside")
    response = master.post("/restore", content=zipped({FILE: OLD, "a.txt": "x", "records/b.jsonl": "x"}))
    assert "outside the data folder" in response.json()["message"] and files_in(tmp_path) == {}


def test_a_restore_that_fills_the_disk_loses_nothing(master, site, battle, tmp_path):
    database, before = site.services.database, battle.send_to("GET", "/record").text
    database._run(f"PRAGMA max_page_count = {database._run('PRAGMA page_count')[0][0] + 2}")
    response = master.post("/restore?replace=true", content=zipped({FILE: OLD, "records/a.jsonl": "x"}))
    assert response.status_code == 503 and files_in(tmp_path) == {}
    assert battle.send_to("GET", "/record").text == before and "restored" not in battle.now()
    database._run("PRAGMA max_page_count = 100000")
    assert battle.order("wait").status_code == 200
    assert master.post("/restore?replace=true", content=zipped({FILE: OLD})).status_code == 200


def test_the_commands_move_a_folder_of_version_1_and_leave_it_at_that(tmp_path, capsys):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    (old / FILE).write_bytes(OLD)
    (old / "ours.yaml").write_text("first")
    backup = str(old / "backup.zip")
    assert main(["backup", backup, "--data", str(old)]) == 0
    assert main(["backup", backup, "--data", str(old)]) == 2
    with closing(sqlite3.connect(old / FILE)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)
    assert main(["restore", backup, "--data", str(new)]) == 0
    assert files_in(new) == {"ours.yaml": b"first"}

    (new / "ours.yaml").write_text("second")
    assert main(["restore", backup, "--data", str(new)]) == 2 and "--replace" in capsys.readouterr().err
    for _ in range(2):
        assert main(["restore", backup, "--data", str(new), "--replace"]) == 0
    assert [file.read_text() for file in sorted(new.glob("*.yaml"))] == ["first", "second"]
    assert len(list(new.glob("replaced/*.zip"))) == 2
    with running(new) as site:
        battle = Client(site.url, site.token, Client(site.url, site.token).ask("GET", "/battles")[0]["id"])
        assert (
            Client(site.url, battle.ask("GET", "/seats")["seats"][0]["token"], battle.battle).now()["version"]
            == 4
        )


def test_a_folder_zipped_by_hand_restores_with_what_its_log_holds(battle, tmp_path):
    folder = {f"adjudge\\{file.name}": file.read_bytes() for file in (tmp_path / "data").iterdir()}
    assert f"adjudge\\{FILE}-wal" in folder
    (tmp_path / "hand.zip").write_bytes(zipped(folder | {"__MACOSX/adjudge/._x": "x"}))
    assert main(["restore", str(tmp_path / "hand.zip"), "--data", str(tmp_path / "new")]) == 0
    assert battles_in(tmp_path / "new") == 1 and files_in(tmp_path / "new") == {}


def test_a_damaged_database_is_set_aside_when_asked(tmp_path):
    (folder := tmp_path / "data").mkdir()
    (folder / FILE).write_bytes(damaged := b"x" * 5000)
    (tmp_path / "old.zip").write_bytes(zipped({FILE: OLD}))
    command = ["restore", str(tmp_path / "old.zip"), "--data", str(folder)]
    assert main(command) == 2 and (folder / FILE).read_bytes() == damaged
    assert main([*command, "--replace"]) == 0 and battles_in(folder) == 3
    assert next(folder.glob(f"replaced/*/{FILE}")).read_bytes() == damaged


def test_the_commands_point_to_the_page_while_a_server_runs(site, tmp_path, capsys):
    assert main(["backup", str(tmp_path / "b.zip"), "--data", str(tmp_path / "data")]) == 2
    assert "press Back up" in " ".join(capsys.readouterr().err.split()) and not (tmp_path / "b.zip").exists()


def test_files_are_other_only_beside_something_else():
    assert in_words({"battles": 0, "other files": 2}) == "2 files"


@pytest.mark.parametrize("step", ["check_copy", "pack"])
def test_a_killed_restore_leaves_no_broken_archive_or_copy_behind(step, tmp_path):
    backup, folder, elsewhere = (
        Path(__file__).parents[1] / "formats" / "backup-2.zip",
        tmp_path / "data",
        tmp_path / "tmp",
    )
    elsewhere.mkdir()
    words = ["restore", str(backup), "--data", str(folder), "--replace"]
    assert main(words) == 0
    code = (
        "import os, sys; from adjudge.web.storage import backups; from adjudge.cli.main import main;"
        f"step = backups.{step}; backups.{step} = lambda *given: (step(*given), os._exit(9));"
        "main(sys.argv[1:])"
    )
    killed = subprocess.run([sys.executable, "-c", code, *words], env=os.environ | {"TMPDIR": str(elsewhere)})
    assert killed.returncode == 9
    assert [*elsewhere.iterdir(), *folder.rglob("*.zip")] == []
    with running(folder) as site:
        assert len(site.services.database.battles()) == 1
    assert [each.name for each in folder.rglob("*")] == ["adjudge.sqlite"]
