import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from command_line import game_names, rule_names, scenario_names
from yaml_files import read_yaml

import adjudge

COMMAND = [sys.executable, "-m", "adjudge"]
RULES = [rule for game in game_names() for rule in rule_names(game)]
MARKED = {"rule": "snowballs.throw", "distance": 1, "modifiers": [{"label": "[red]<b>{0} :cat:", "value": 1}]}


def test_roll_and_odds(run):
    assert json.loads(run("roll", "4d6kh3", "+", "2", "--dice", "1,6,3,4", "--json").out)["total"] == 15
    assert (
        run("roll", "9d6", "--seed", 4) == run("roll", "9d6", "--seed", 4) != run("roll", "9d6", "--seed", 5)
    )
    odds = json.loads(run("odds", "-1d2+3", "--json").out)
    assert (odds["distribution"], odds["mean"]) == ({"1": "1/2", "2": "1/2"}, "3/2")
    assert len(run("odds", "100d6").out.splitlines()) < 50


@pytest.mark.parametrize("rule", RULES)
def test_each_starter_is_ruled_on_and_fits_its_schema(rule, run):
    starter = run("new", rule).out
    assert run("rule", "-", "--roll", typed=starter).status == 0
    jsonschema.validate(read_yaml(starter), json.loads(run("schema", "situation").out))


def test_scenarios_and_house_files_fit_their_schemas_and_mistakes_do_not(run, tmp_path):
    schema = json.loads(run("schema", "scenario").out)
    for name in scenario_names():
        jsonschema.validate(data := read_yaml(run("new", name).out), schema)
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({**data, "sise": 3}, schema)
    run("tables", "--export", tmp_path)
    schema = json.loads(run("schema", "house").out)
    for game in game_names():
        jsonschema.validate(read_yaml(tmp_path / f"{game}.yaml"), schema)


@pytest.mark.parametrize("words", [["tables"], ["scenarios"], ["new"], ["odds", "d6!"]])
def test_output_fits_eighty_columns(words, run):
    assert 20 < max(map(len, run(*words).out.splitlines())) <= 80


def test_users_text_stays_text(run):
    assert "[red]<b>{0} :cat:" in run("rule", "-", typed=json.dumps(MARKED)).out
    page = adjudge.rule(MARKED, seed=1)._repr_html_()
    assert "[red]&lt;b&gt;{0}" in page
    assert "<meter" in page


def test_no_color_is_honoured(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[32m" in run("rule", "-", typed=json.dumps(MARKED)).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("rule", "-", typed=json.dumps(MARKED)).out


def test_version_and_completion(run):
    assert run("--version").out.startswith("adjudge 0.")
    assert "--verify" in run("completion", "bash").out


NO_GAME = """
from dataclasses import replace
from adjudge.systems.eclipse import SYSTEM
SYSTEM = replace(SYSTEM, name="conkers", game="conkers:Missing")
"""


@pytest.mark.parametrize(("code", "error"), [("1 / 0", "ZeroDivisionError"), (NO_GAME, "AttributeError")])
def test_a_broken_plugin_is_named_and_takes_nothing_down(tmp_path, code, error):
    (info := Path(tmp_path, "broken-1.dist-info")).mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[adjudge.systems]\nconkers = conkers:SYSTEM\n")
    (tmp_path / "conkers.py").write_text(code)
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    listed, played = (
        subprocess.run(
            [*COMMAND, *words],
            env=env,
            input="system: conkers",
            capture_output=True,
            text=True,
        )
        for words in (["scenarios"], ["play", "-", "--bots"])
    )
    named = f"the plug-in 'conkers' (conkers:SYSTEM) is broken: {error}"
    assert (listed.returncode, played.returncode) == (0, 2)
    assert listed.stderr.startswith(f"warning: {named}") and named in played.stderr
    assert "calidar/duel" in listed.stdout


def status_with_no_reader(*words):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        ran = subprocess.run([*COMMAND, *map(str, words)], stdout=pipe, stderr=subprocess.PIPE, timeout=60)
    assert not ran.stderr
    return ran.returncode


@pytest.mark.parametrize("words", [["tables"], ["tables", "--json"], ["--help"]])
def test_a_closed_pipe_is_no_failure(words):
    assert status_with_no_reader(*words) == 0


def test_a_closed_pipe_does_not_change_the_verdict_on_a_record(run, tmp_path):
    record = tmp_path / "a.jsonl"
    run("play", "snowballs/yard", "--bots", "--seed", 1, "--record", record)
    assert status_with_no_reader("replay", record, "--verify") == 0
    record.write_bytes(record.read_bytes().replace(b'"throw ', b'"Throw ', 1))
    assert status_with_no_reader("replay", record, "--verify") == 1


@pytest.mark.skipif(os.name != "posix", reason="needs a shell that can close a stream")
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("rule - <&-", 2, "error: standard input: needs lines of `key: value`, but is empty\n"),
        ("play snowballs/yard --record a.jsonl <&-", 0, ""),
        ("roll d6 >&-", 0, ""),
        ("roll nonsense 2>&-", 2, ""),
    ],
)
def test_a_closed_stream_is_an_empty_one(line, status, message, tmp_path):
    ran = subprocess.run(
        f"{shlex.join(COMMAND)} {line}", shell=True, capture_output=True, text=True, cwd=tmp_path
    )
    assert (ran.returncode, ran.stderr) == (status, message)
