"""A row of the user's own may have any name, though its values are cited by dotted path."""

import json

import pytest

import adjudge
from adjudge.core.battle.setup.setup import Setup, find_scenario
from adjudge.core.rules.house import tables_for
from adjudge.core.rules.system import find_system

NAMES = ["Mk. II crossbow", "Pistol .45", "pistol.45", ".303", "Etc.", "...", "1.5", "A+B {0}", "弩.改"]
SHOT = {"rule": "eclipse.shot", "shooter": {"agility": 1, "power": 1}, "distance": 50}
SHOT |= {"target": {"toughness": 10}}


def eclipse(weapons):
    return tables_for(find_system("eclipse"), houses=[{"weapons": weapons}])


@pytest.mark.parametrize("name", NAMES)
def test_a_row_of_any_name_is_yours_and_no_other_row_is(name):
    tables = eclipse({name: {"increment": 80, "accuracy": 9}})
    marks = tables.to_dict()["weapons"]["marks"]
    assert {path for path in marks if marks[path] == "yours"} == {f"{name}.increment", f"{name}.accuracy"}
    assert tables.mark(f"weapons.{name}") == tables.mark(f"weapons.{name}.accuracy") == "yours"
    assert tables.mark("weapons.pistol") == tables.mark("weapons.pistol.accuracy") == "house"


@pytest.mark.parametrize("name", NAMES)
def test_a_ruling_cites_a_row_of_any_name(name):
    house = {"weapons": {name: {"increment": 80, "accuracy": 9}}}
    steps = adjudge.rule(SHOT | {"weapon": name}, house=[house]).steps
    assert {step.provenance for step in steps if f"weapons.{name}.accuracy" in step.tables} == {"yours"}


@pytest.mark.parametrize("name", NAMES)
def test_a_record_keeps_whose_a_row_of_any_name_is(name):
    house = {"weapons": {name: {"increment": 80, "accuracy": 9}}}
    setup = Setup.read(find_scenario("eclipse/ambush"), [house])
    assert Setup.restore(setup.save()).game.tables.to_dict() == setup.game.tables.to_dict()


def test_what_a_row_of_your_own_leaves_blank_or_out_does_not_hide_the_tables():
    tables = eclipse({"dart": {"increment": 10, "accuracy": 1, "loading": None}})
    assert tables.to_dict()["weapons"]["marks"]["dart.loading"] == "yours"
    assert tables.mark("weapons.dart.mechanical") == "yours"


@pytest.mark.parametrize("name", ["Pistol .45", "Mr. X"])
def test_the_tables_command_keeps_a_full_stop_out_of_a_rows_figures(name, run, tmp_path):
    (tmp_path / "mine.json").write_text(json.dumps({"roster": {name: {"accuracy": 2, "toughness": 3}}}))
    shown = run("tables", "eclipse", "roster", "--house", tmp_path / "mine.json").out
    assert f"{name} accuracy 2, toughness 3: Y" in " ".join(shown.split())
