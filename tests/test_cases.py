"""Situations with their right rulings, the authors' own among them."""

import json
from functools import reduce
from pathlib import Path

import pytest
from ruamel.yaml import YAML

FILES = sorted(Path(__file__).with_name("cases").glob("*.yaml"))
CASES = [case for file in FILES for case in YAML(typ="safe").load(file)]


def test_every_game_has_cases():
    assert [file.stem for file in FILES] == ["calidar", "eclipse", "intercept"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, run):
    dice = ["--dice", ",".join(map(str, case["dice"]))] if "dice" in case else []
    ruling = json.loads(run("rule", "-", "--json", *dice, typed=json.dumps(case["situation"])).out)
    ruling["refusals"] = sorted({refusal["reason"] for refusal in ruling["refusals"]})
    assert {path: reduce(dict.get, path.split("."), ruling) for path in case["expect"]} == case["expect"]
    shown = run("rule", "-", *dice, typed=json.dumps(case["situation"])).out
    assert max(map(len, shown.splitlines())) <= 80
