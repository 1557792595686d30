"""Games, rulings, scenarios and house tables."""

import os
from contextlib import closing
from pathlib import Path

import jsonschema
import pytest
from command_line import game_names, printed, scenario_names
from snowballs.game import Snowballs
from web_client import YARD, fields

import adjudge
from adjudge.web.storage import library
from adjudge.web.storage.database import Database

THROW = {"rule": "snowballs.throw", "distance": 2}
EASY = {"throwing": {"needs": -20}}


@pytest.mark.parametrize("game", game_names())
def test_each_starter_gets_the_ruling_that_python_gives(stranger, game):
    for rule in stranger.ask("GET", f"/systems/{game}")["rules"]:
        jsonschema.Draft202012Validator.check_schema(rule["schema"])
        assert not [key for key in rule["schema"]["properties"] if key.endswith("_")]
        ruling = stranger.ask("POST", "/rulings", situation=rule["starter"], seed=3)
        assert list(ruling.pop("figures")) == list(ruling["distributions"])
        assert ruling == adjudge.rule(rule["starter"], seed=3).to_dict() | {"seed": 3}


def test_a_roll_gives_the_seed_that_repeats_it(stranger):
    rolled = stranger.ask("POST", "/rulings", situation=THROW, roll=True)
    assert rolled["result"] and rolled == stranger.ask(
        "POST", "/rulings", situation=THROW, seed=rolled["seed"]
    )


def test_a_ruling_asks_for_the_real_dice_that_it_lacks(stranger):
    assert stranger.send_to("POST", "/rulings", situation=THROW, dice=[]).json()["dice"]["sides"] == 12
    assert stranger.ask("POST", "/rulings", situation=THROW, dice=[1])["result"]["outcome"] == "miss"


def test_bad_input_names_its_field(stranger):
    assert fields(stranger.send_to("POST", "/rulings", situation=THROW | {"arm": "mihgty"})) == [["arm"]]
    assert fields(stranger.send_to("POST", "/rulings", situation=THROW, rol=True)) == [["rol"]]


def test_answers_fit_the_openapi_description(stranger):
    described = stranger.ask("GET", "/openapi.json")
    responses = described["paths"]["/api/v1/rulings"]["post"]["responses"]
    assert set(responses) == {"200", "4XX"}
    for status, more in [("200", {"roll": True}), ("4XX", {"dice": []}), ("4XX", {"dice": [99]})]:
        schema = responses[status]["content"]["application/json"]["schema"]
        answer = stranger.send_to("POST", "/rulings", situation=THROW, **more).json()
        jsonschema.validate(answer, schema | {"components": described["components"]})


def test_odds_are_exact(stranger):
    assert stranger.ask("POST", "/odds", dice="2d6")["distribution"]["7"] == "1/6"


def test_nothing_sent_can_name_a_file(master, tmp_path):
    house, scenario = tmp_path / "house.yaml", str(tmp_path / "yard.yaml")
    Path(scenario).write_text(printed("new", "snowballs/yard"))
    house.write_text("throwing: {needs: 1}")
    for response in (
        master.send_to("POST", "/rulings", situation=THROW | {"house": str(house)}),
        master.send_to("POST", "/sweeps", situation=THROW | {"house": [str(house)]}, vary=["distance=1..2"]),
        master.send_to("POST", "/battles", data=YARD | {"house": str(house)}),
        master.send_to("PUT", "/house/snowballs", changes={"arms": str(tmp_path / "arms.csv")}),
    ):
        assert "cannot name a file" in response.json()["message"]
    assert master.send_to("POST", "/battles", scenario=scenario).status_code == 404


def test_house_tables_reach_rulings_and_new_battles_but_not_old_ones(master, stranger, battle):
    def certain(fight):
        return {
            each["ruling"]["odds"].get("splat") for each in fight.now()["view"]["orders"] if each["ruling"]
        }

    house = master.ask("PUT", "/house/snowballs", changes=EASY)
    assert house["tables"]["throwing"]["marks"]["needs"] == "yours"
    assert house["shipped"]["throwing"]["marks"]["needs"] != "yours"
    assert stranger.ask("POST", "/rulings", situation=THROW)["odds"] == {"splat": "1"}
    assert certain(master.begin(data=YARD, seed=1)) == {"1"} != certain(battle)
    own = THROW | {"house": {"throwing": {"needs": 50}}}
    assert stranger.ask("POST", "/rulings", situation=own)["odds"] == {"miss": "1"}


def test_a_house_file_comes_back_as_it_went_and_a_bad_one_is_not_kept(master):
    master.ask("PUT", "/house/snowballs", changes=EASY)
    text = master.get("/house/snowballs/yaml").text
    assert master.ask("PUT", "/house/snowballs", changes={})["changes"] == {}
    assert master.ask("PUT", "/house/snowballs", text=text)["changes"] == EASY
    assert fields(master.send_to("PUT", "/house/snowballs", changes={"throwing": {"reach": -1}})) == [
        ["throwing", "reach"]
    ]
    assert master.ask("GET", "/house/snowballs")["changes"] == EASY


def test_a_spreadsheet_adds_to_the_house_tables(master):
    master.ask("PUT", "/house/snowballs", changes=EASY)
    house = master.ask("POST", "/house/snowballs/csv", text="\ufeffname;arm;warmth\r\nscamp;mighty;9\r\n")
    assert house["changes"] == EASY | {"children": {"scamp": {"arm": "mighty", "warmth": 9}}}
    bad = master.send_to("POST", "/house/snowballs/csv", text="name,warmth\nscamp,0", table="children")
    assert bad.json()["problems"][0]["line"] == 2


def test_every_shipped_scenario_has_a_card_with_its_map(master):
    cards = master.ask("GET", "/scenarios")
    assert [card["name"] for card in cards if card["view"]] == list(scenario_names())


def test_a_scenario_that_cannot_be_shown_does_not_hide_the_rest(master, monkeypatch):
    monkeypatch.setattr(Snowballs, "set_up", lambda game: 1 / 0)
    problems = {card["name"]: card.get("problem") for card in master.ask("GET", "/scenarios")}
    assert "ZeroDivisionError" in problems.pop("snowballs/yard")
    assert not any(problems.values())


def test_a_scenario_is_saved_changed_downloaded_and_deleted(master):
    name = master.ask("POST", "/scenarios", data=YARD)["name"]
    assert name == "saved/odins-eye-co"
    master.ask("PUT", f"/scenarios/{name}", data=YARD | {"rounds": 5})
    copy = master.ask("POST", "/scenarios", text=master.get(f"/scenarios/{name}/yaml").text)
    assert (copy["name"], copy["data"]) == (f"{name}-2", YARD | {"rounds": 5})
    assert master.begin(scenario=name).now()["view"]["rounds"] == 5
    master.ask("DELETE", f"/scenarios/{name}")
    assert [card["name"] for card in master.ask("GET", "/scenarios") if card["saved"]] == [copy["name"]]


def test_a_draft_is_shown_or_faulted_but_not_saved(master):
    assert master.ask("POST", "/previews", data=YARD)["view"]["pieces"][3]["at"] == [4, 4]
    bad = master.send_to("POST", "/scenarios", text="system: snowballs\nsize: big\nsides: []")
    assert [(each["field"], each["line"]) for each in bad.json()["problems"]] == [(["size"], 2)]
    assert not any(card["saved"] for card in master.ask("GET", "/scenarios"))


def test_a_shipped_scenario_is_each_callers_own_and_follows_its_file(tmp_path, monkeypatch):
    (file := tmp_path / "yard.yaml").write_text("size: [4, 3]")
    monkeypatch.setattr(library, "shipped_scenarios", lambda: {"snowballs/yard": file})
    with closing(Database(tmp_path)) as database:
        shelf = library.Library(database)
        shelf.scenario("snowballs/yard").data["size"].clear()
        assert shelf.scenario("snowballs/yard").data == {"size": [4, 3]}
        file.write_text("size: [5, 3]")
        os.utime(file, (1, 1))
        assert shelf.scenario("snowballs/yard").data == {"size": [5, 3]}


def test_a_document_is_tidied_into_the_spelling_of_its_schema(master):
    typed = {"Rule": "Calidar.Defense", "AR": 10, "defence": 7}
    assert master.ask("POST", "/tidied", data=typed)["data"] == {
        "rule": "calidar.defense",
        "ar": 10,
        "defense": 7,
    }
    piece = {"Type": "Red Dragon", "At": "3, 4", "facing": "north", "weapons": "Ballista", "wings": 2}
    house = {"Ships": {"Skiff": {"Length": 20, "AR": 5, "Class": "b", "drive": "Magic", "mv": 4}}}
    tidy = master.ask(
        "POST", "/tidied", data={"System": "Calidar", "house": house, "Sides": {"Pieces": [piece]}}
    )
    assert tidy["data"]["sides"] == [
        {
            "pieces": [
                {
                    "type": "red-dragon",
                    "at": [3, 4],
                    "facing": "n",
                    "weapons": [{"type": "ballista"}],
                    "wings": 2,
                }
            ]
        }
    ]
    assert tidy["tables"]["ships"]["tidy"]["Skiff"] == {
        "length": 20,
        "ar": 5,
        "class": "B",
        "drive": "magic",
        "mv": 4,
    }


def test_a_lean_list_draws_many_saved_scenarios_only_when_each_is_asked_for(master):
    data = master.ask("GET", "/scenarios/snowballs/yard")["data"] | {"system": "Snowballs"}
    for _ in range(12):
        master.ask("POST", "/scenarios", data=data)
    assert master.ask("GET", "/scenarios?lean=true") == master.ask("GET", "/scenarios")
    master.ask("POST", "/scenarios", data=data)
    for lean, whole in zip(
        master.ask("GET", "/scenarios?lean=true"), master.ask("GET", "/scenarios"), strict=True
    ):
        assert lean == (whole | {"brief": True, "view": None, "sides": []} if whole["saved"] else whole)
