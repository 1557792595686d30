import json
import os
import subprocess
import sys
from pathlib import Path

import jsonpatch
import pytest
from command_line import verified
from filelock import lock_descriptor
from snowballs.game import Snowballs

from adjudge import BadInput, Battle, Refused
from adjudge.core import limits
from adjudge.core.battle.record.entries import read_lines, to_line
from adjudge.core.battle.record.patches import digest


@pytest.fixture
def file(tmp_path):
    battle = Battle("snowballs/yard", seed=1, record=tmp_path / "yard.jsonl", house=[{"arms": {"mighty": 4}}])
    for _ in range(3):
        battle.bot()
    battle.undo()
    battle.overrule("toddler.at", [4, 4])
    while not battle.outcome:
        battle.bot()
    return tmp_path / "yard.jsonl"


def rewrite(file, change, checksum):
    """Change the first entry that has a ruling, and return its number."""
    record = read_lines(lines := file.read_text().splitlines())
    entry = next(entry for entry in record.entries if entry.events and entry.events[0].ruling)
    change(entry)
    check = {} if checksum else {"check": json.loads(lines[entry.number])["check"]}
    lines[entry.number] = json.dumps(json.loads(to_line(entry)) | check)
    file.write_text("\n".join(lines) + "\n")
    return entry.number


def test_a_record_opens_without_running_a_rule(file, monkeypatch):
    header, *entries = map(json.loads, file.read_text().splitlines())
    state = header["state"]
    for entry in (header["opening"], *entries):
        state = jsonpatch.apply_patch(state, entry["patch"])
    monkeypatch.setattr(Snowballs, "turn", None)
    monkeypatch.setattr(Snowballs, "next_phase", None)
    assert Battle.open(file).summary()["digest"] == digest(state)


def test_a_battle_cut_anywhere_resumes_to_the_same_end(file):
    whole = file.read_bytes()
    lines = whole.splitlines(keepends=True)
    for kept, extra in (7, 0), (9, 25), (9, len(lines[9]) - 1):
        file.write_bytes(b"".join(lines[:kept]) + lines[kept][:extra])
        if extra == 25:
            with pytest.warns(match="torn last line"):
                battle = Battle.open(file)
        else:
            battle = Battle.open(file)
        assert battle.version == kept - 1 + (extra > 25)
        while not battle.outcome:
            battle.bot()
        assert file.read_bytes() == whole


def test_a_record_saved_again_by_windows_opens(file):
    summary = Battle.open(file).summary()
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert Battle.open(file).summary() == summary


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: [*lines[:3], lines[3][:40], *lines[4:]], "line 4: the record is damaged"),
        (lambda lines: [*lines[:3], *lines[4:]], "order 3 should stand here"),
        (lambda lines: [lines[0].replace('"seed":1', '"seed":2'), *lines[1:]], "line 1: .*checksum"),
        (lambda lines: [lines[0].replace('"format":3', '"format":4'), *lines[1:]], "newer record format"),
        (lambda lines: lines[1:], "not a battle record"),
        (lambda lines: [], "is empty"),
    ],
)
def test_damage_is_an_error_that_leaves_the_file_alone(file, damage, message):
    file.write_text(text := "\n".join(damage(file.read_text().splitlines())) + "\n")
    with pytest.raises(BadInput, match=message):
        Battle.open(file)
    assert file.read_text() == text


def test_a_record_is_never_overwritten(file, run):
    before = file.read_bytes()
    ran = run("play", "snowballs/yard", "--bots", "--record", file)
    assert (ran.status, file.read_bytes()) == (2, before)


def test_a_failed_write_does_not_count(tmp_path, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    battle = Battle("snowballs/yard", seed=1, record=tmp_path / "a.jsonl")
    before = battle.summary()
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", full)
        battle.bot()
    assert battle.summary() == before == Battle.open(tmp_path / "a.jsonl").summary()
    battle.bot()
    assert battle.summary() == Battle.open(tmp_path / "a.jsonl").summary() != before


def test_two_programs_cannot_both_add_to_a_record(file):
    first, second = Battle.open(file), Battle.open(file)
    first.undo()
    with pytest.raises(OSError, match="another program"):
        second.undo(2)
    assert Battle.open(file).summary() == first.summary()


ENDLESS = """
import adjudge, sys
battle = adjudge.Battle("snowballs/yard", record=sys.argv[1])
while True:
    battle.undo(3) if battle.outcome else battle.bot()
    print(battle.version, flush=True)
"""


@pytest.mark.filterwarnings("ignore:.*torn")
def test_every_acknowledged_order_survives_a_kill(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS, tmp_path / "a.jsonl"], stdout=subprocess.PIPE
    ) as child:
        told = [child.stdout.readline() for _ in range(40)]
        child.kill()
        told += child.stdout.readlines()
    assert Battle.open(tmp_path / "a.jsonl").version >= max(map(int, told)) >= 40


def other_die(entry):
    entry.dice[0] = entry.dice[0] % 12 + 1


def other_result(entry):
    entry.events[0].ruling["result"]["chill"] = 40


@pytest.mark.parametrize("checksum", [False, True])
@pytest.mark.parametrize(("change", "what"), [(other_die, "the dice"), (other_result, "their results")])
def test_verifying_names_an_altered_order(file, run, change, what, checksum):
    assert run("replay", file, "--verify").status == 0
    number = rewrite(file, change, checksum)
    ran = run("replay", file, "--verify")
    assert ran.status == 1
    assert f"Order {number} (throw" in ran.out
    assert what in " ".join(ran.out.split())


def test_verifying_tells_newer_rules_from_tampering(file, run, monkeypatch):
    monkeypatch.setattr(Snowballs, "rules_version", 2)
    assert run("replay", file, "--verify").status == 0
    monkeypatch.setattr("snowballs.actions.apart", lambda *_: 1)
    assert json.loads(run("replay", file, "--verify", "--json").out)["status"] == "rules-changed"


def test_an_older_saved_form_is_migrated_and_play_goes_on(file, monkeypatch):
    def migrate(saved, version):
        saved["pieces"]["toddler"]["name"] = f"Toddler of version {version}"
        return saved

    monkeypatch.setattr(Snowballs, "state_version", 2)
    monkeypatch.setattr(Snowballs, "migrate", staticmethod(migrate))
    Battle.open(file).undo(2)
    assert Battle.open(file).view()["pieces"][1]["name"] == "Toddler of version 1"
    monkeypatch.undo()
    with pytest.raises(BadInput, match="newer version"):
        Battle.open(file)


RIVAL = """
import adjudge, sys, warnings
warnings.simplefilter("ignore")
print(flush=True)
sys.stdin.readline()
for _ in range(40):
    try:
        adjudge.Battle.open(sys.argv[1]).overrule("toddler.warmth", 9)
    except OSError:
        continue
    print("acknowledged")
"""


def test_of_several_programs_adding_to_one_record_none_loses_an_order(tmp_path):
    Battle("snowballs/yard", seed=1, record=(file := tmp_path / "a.jsonl"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    rivals = [subprocess.Popen([sys.executable, "-c", RIVAL, file], **pipes) for _ in range(4)]
    for rival in rivals:
        rival.stdout.readline()
    for rival in rivals:
        print(file=rival.stdin, flush=True)
    acknowledged = sum(rival.communicate()[0].count("acknowledged") for rival in rivals)
    assert Battle.open(file).version == acknowledged >= 40
    assert list(tmp_path.iterdir()) == [file]


def test_a_line_is_written_only_under_the_files_lock(file, monkeypatch):
    def try_to_lock(_):
        with file.open("rb") as stream:
            free.append(lock_descriptor(stream.fileno(), blocking=False))

    battle, free = Battle.open(file), []
    monkeypatch.setattr(os, "fsync", try_to_lock)
    battle.undo()
    try_to_lock(None)
    assert free == [False, True]


@pytest.mark.skipif(os.name != "posix", reason="only there can a folder be synced")
def test_a_new_records_folder_is_synced_too(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    Battle("snowballs/yard", record=tmp_path / "a.jsonl")
    assert synced == [(tmp_path / "a.jsonl").stat().st_ino, tmp_path.stat().st_ino]


def test_a_failed_start_leaves_no_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    with pytest.raises(BadInput, match="too few faces"):
        Battle("snowballs/yard", record=tmp_path / "a.jsonl", dice=[])
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        Battle("snowballs/yard", record=tmp_path / "a.jsonl")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("reopening", [False, True])
def test_a_record_never_grows_past_what_opens(tmp_path, monkeypatch, reopening):
    battle = Battle("snowballs/yard", seed=1, record=(file := tmp_path / "a.jsonl"))
    monkeypatch.setattr(limits, "RECORD_BYTES", file.stat().st_size + 3000)
    with pytest.raises(Refused, match="record is full"):
        for _ in range(100):
            battle = Battle.open(file) if reopening else battle
            battle.overrule("toddler.warmth", 9)
    assert Battle.open(file).version == battle.version > 3


def test_a_change_in_the_core_is_not_taken_for_tampering(run):
    verdict = json.loads(
        run(
            "replay", Path(__file__).parents[1] / "formats" / "record-1-sleet.jsonl", "--verify", "--json"
        ).out
    )
    assert (verdict["status"], verdict["order"]) == ("rules-changed", 6)
    assert "version 1 of Adjudge's core" in verdict["message"]


def test_an_older_plug_ins_record_is_sound_where_the_core_plays_it_alike():
    lines = (Path(__file__).parents[1] / "formats" / "record-1-sleet.jsonl").read_text().splitlines()
    assert verified(lines[:6]) == "sound"
