"""What the page must be told in fields: doubts about a file, and that odds are too large."""

import warnings
from base64 import b64encode

import pytest
from web_client import YARD
from yaml_files import to_yaml

SCENARIO = to_yaml(YARD).replace("name: Skiff", "name: Skiff #2")
RULE = "rule: own.x\ndefine:\n  about: Table #2\n  steps: {hits: d6}\n"


@pytest.fixture(autouse=True)
def nothing_goes_to_the_terminal():
    with warnings.catch_warnings(record=True, action="always") as printed:
        yield
    assert [str(each.message) for each in printed if "line " in str(each.message)] == []


def as_file(text):
    return {"name": "mine.yaml", "base64": b64encode(text.encode()).decode()}


def test_doubts_about_a_scenario_come_back_with_it(master):
    saved = master.ask("POST", "/scenarios", data=YARD)["name"]
    for method, path in [("POST", "/previews"), ("POST", "/scenarios"), ("PUT", f"/scenarios/{saved}")]:
        (remark,) = master.ask(method, path, file=as_file(SCENARIO))["remarks"]
        assert remark.startswith("mine.yaml, line ") and "'#2' starts a comment" in remark
    assert master.ask("POST", "/previews", data=YARD)["remarks"] == []


def test_so_do_those_about_a_house_file_and_its_damage(master):
    house = "weapons:\n  ballista: {<<: {long: 12}, long: 10, long: 11, damage: d4-9}\n"
    twice, harmless = master.ask("PUT", "/house/calidar?trial=true", file=as_file(house))["remarks"]
    assert "line 2: 'long' is given twice" in twice and "can only be negative" in harmless


def test_and_those_about_a_rule_of_ones_own(stranger):
    (remark,) = stranger.ask("POST", "/own/forms", text=RULE)["remarks"]
    assert "line 3: '#2' starts a comment" in remark


def test_too_large_is_a_field_and_no_words_can_pass_for_it(stranger):
    def problem(path, **body):
        return stranger.send_to("POST", path, **body).json()["problems"][0]

    large = {"rule": "own.x", "define": {"steps": {"all": "d1000*d1000"}}}
    assert problem("/dice/odds", expression="d1000*d1000")["too_large"]
    assert problem("/rulings", situation=large)["too_large"]
    assert stranger.ask("POST", "/rulings", situation=large, roll=True)["too_large"]
    assert "too_large" not in stranger.ask("POST", "/rulings", situation=large, sample=10)
    assert "too_large" not in problem("/dice/odds", expression="ask for a sample")
