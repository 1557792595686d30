"""Nothing in the house tables is lost or misread, whoever changes them and however."""

from base64 import b64encode
from contextlib import closing, contextmanager

import pytest
from web_client import Client, fields, serving
from workbooks import ods, xlsx
from yaml_files import read_yaml

import adjudge
from adjudge import BadInput
from adjudge.core.battle.setup.setup import Setup
from adjudge.web.storage.database import Database

GUN = {"short": 1, "medium": 2, "long": 3, "damage": "9d4"}
ARK = {"class": "B", "drive": "oars", "mv": 3, "length": 77, "ar": 5, "weapons": [{"type": "Long Tom"}]}
FLEET = {"weapons": {"Long Tom": GUN, "Spare gun": GUN}, "ships": {"Ark": ARK}, "crew": {"elite": 33}}
RAID = {"system": "calidar", "title": "The raid", "size": [9, 9]}
RAID["sides"] = [
    {"name": "Us", "pieces": [{"type": "ark", "at": [1, 1]}]},
    {"name": "Them", "pieces": [{"type": "cutter", "at": [6, 6]}]},
]
SHOT = {"rule": "eclipse.shot", "shooter": {"accuracy": 9}, "distance": 5, "target": {"toughness": 9}}


def file(name, content):
    return {"name": name, "base64": b64encode(content).decode()}


def edit(master, path, value, query="", **more):
    edits = [{"path": path.split("/"), "value": value}]
    return master.send_to("PATCH", f"/house/calidar{query}", edits=edits, **more)


def stored(master):
    return master.ask("GET", "/house/calidar")["changes"]


@contextmanager
def served_from(folder, game, changes):
    """The game master of a server that starts with these changes stored, unchecked."""
    with closing(Database(folder)) as database:
        database.put_document("house", game, changes)
    with serving(folder) as site, Client(site.url, site.token) as master:
        yield master


def test_edits_from_two_pages_are_both_kept_unless_they_are_to_one_value(master):
    edit(master, "crew/elite", 33, was={})
    edit(master, "damage/critical", 3, was={})
    assert edit(master, "crew/elite", 44, was={}).status_code == 409
    assert master.send_to("PUT", "/house/calidar", changes={}, was={}).status_code == 409
    assert stored(master) == {"crew": {"elite": 33}, "damage": {"critical": 3}}


def test_an_edit_finds_a_value_however_its_file_spelt_it(master):
    master.ask("PUT", "/house/calidar", text="Weapons: {Heavy Ballista: {Long: 12}}")
    edit(master, "weapons/heavy-ballista/long", None)
    assert stored(master) == {}


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("PUT", "", {"text": "eclipse: {weapons: {sling: {accuracy: 4}}}"}),
        ("PUT", "", {"text": "Eclipse:"}),
        ("PUT", "", {"file": file("mine.yaml", b"weapons: {sling: {accuracy: 4}}")}),
        ("POST", "/csv", {"file": file("eclipse.weapons.csv", b",increment\nsling,9")}),
    ],
)
def test_another_games_file_is_refused_by_name(master, method, route, body):
    master.ask("PUT", "/house/calidar", changes=FLEET)
    assert "is for Eclipse, not Calidar" in master.send_to(method, f"/house/calidar{route}", **body).text
    assert stored(master) == FLEET


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mine.csv", "name,increment\nArbalète,80\n".encode("cp1252")),
        ("mine.yaml", "weapons: {Arbalète: {increment: 80}}".encode("cp1252")),
        ("mine.csv", b""),
        ("mine.yaml", b""),
    ],
)
def test_a_bad_upload_gets_the_message_that_the_file_gets_on_disk(
    master, tmp_path, monkeypatch, name, content
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput) as on_disk:
        adjudge.rule(SHOT | {"weapon": "sling"}, house=[name])
    method, route = ("POST", "/csv") if name.endswith("csv") else ("PUT", "")
    message = master.send_to(method, f"/house/eclipse{route}", file=file(name, content)).json()["message"]
    assert message == str(on_disk.value) and message.startswith(name)


def test_a_sheets_skipped_column_is_told(master):
    sheet = file("mine.csv", "\ufeffname,increment,price\nArbalète,80,5\n".encode())
    house = master.ask("POST", "/house/eclipse/csv", file=sheet)
    assert house["changes"] == {"weapons": {"Arbalète": {"increment": 80}}}
    assert "price" in house["remarks"][0]


def test_a_trial_keeps_nothing_and_names_what_would_be_lost_and_broken(master):
    master.ask("PUT", "/house/calidar", changes=FLEET)
    master.ask("POST", "/scenarios", data=RAID)
    assert edit(master, "ships/Ark", None, "?trial=true").json()["breaks"] == ["The raid"]
    trial = edit(master, "crew", None, "?trial=true").json()
    assert (trial["loses"], trial["breaks"]) == ([["crew", "elite"]], [])
    assert stored(master) == FLEET


def test_a_ship_cannot_be_given_a_monsters_name_but_a_file_that_does_is_only_warned_of(master):
    ship = ARK | {"weapons": []}
    assert fields(edit(master, "ships/Red dragon", ship)) == [["ships", "Red dragon"]]
    assert master.send_to("PUT", "/house/calidar", changes={"ships": {"RED-DRAGON": ship}}).status_code == 422
    house = master.ask("PUT", "/house/calidar", text=f"ships: {{Red dragon: {ship}}}")
    assert [each["field"] for each in house["warnings"]] == [["ships", "Red dragon"]]
    assert edit(master, "ships/Red dragon/ar", 6).status_code == 200


def test_a_stored_row_at_fault_is_set_aside_with_a_warning_and_is_not_lost(tmp_path):
    weapons = {"Mk. II crossbow": {"increment": 80}, "Bent": {"increment": -1}}
    with served_from(tmp_path, "eclipse", {"weapons": weapons}) as master:
        house = master.ask("PATCH", "/house/eclipse", edits=[{"path": ["increments", "most"], "value": 7}])
        assert [each["field"] for each in house["warnings"]] == [["weapons", "Bent"]]
        assert house["changes"]["weapons"] == weapons
        assert "Mk. II crossbow" in master.ask("GET", "/systems/eclipse")["tables"]["weapons"]["values"]
        assert master.ask("POST", "/rulings", situation=SHOT | {"weapon": "Mk. II crossbow"})["odds"]


def test_what_is_stored_beside_the_tables_outlasts_edits_sheets_and_files(tmp_path):
    beside = {"amend": {"calidar.attack": [{"label": "Luck", "total": "modifier", "add": 2}]}}
    beside["rules"] = {
        "own.coin": {"steps": {"toss": "d2"}, "outcomes": {"heads": "toss == 1", "tails": True}}
    }
    with served_from(tmp_path, "calidar", beside) as master:
        edit(master, "crew/elite", 33).raise_for_status()
        master.ask("POST", "/house/calidar/csv", text="name,damage\nballista,2d4", table="weapons")
        master.ask("PUT", "/house/calidar", text="crew: {elite: 44}")
        downloaded = master.get("/house/calidar/yaml").text
        master.ask("PUT", "/house/calidar", changes={})
        assert master.ask("PUT", "/house/calidar", text=downloaded)["changes"] == beside | {
            "crew": {"elite": 44}
        }


def test_a_scenarios_file_carries_the_house_values_that_it_needs_and_only_once(master):
    master.ask("PUT", "/house/calidar", changes=FLEET)
    name = master.ask("POST", "/scenarios", data=RAID)["name"]
    text = master.get(f"/scenarios/{name}/yaml").text
    assert text == master.ask("POST", "/previews", data=RAID)["yaml"]
    assert text == master.ask("POST", "/previews", text=text)["yaml"]
    assert read_yaml(text)["house"] == FLEET | {"weapons": {"Long Tom": GUN}}
    assert Setup.read(read_yaml(text)).game.scenario.sides[0].pieces[0].length == 77


def test_a_scenario_is_not_saved_over_a_newer_one(master):
    duel = master.ask("GET", "/scenarios/calidar/duel")["data"]
    route = "/scenarios/" + master.ask("POST", "/scenarios", data=duel)["name"]
    master.ask("PUT", route, data=duel | {"rounds": 5}, was=duel)
    assert master.send_to("PUT", route, data=duel | {"rounds": 6}, was=duel).status_code == 409
    assert master.ask("GET", route)["data"]["rounds"] == 5


def test_no_save_or_upload_loses_a_kept_effect(master):
    kept = {"Blessed": {"attacks": 10}, "Prone": {}}
    for label, effect in kept.items():
        edit(master, f"effects/{label}", effect)
    master.ask("PUT", "/house/calidar", changes=FLEET)
    master.ask("PUT", "/house/calidar", text="crew: {elite: 31}")
    assert stored(master) == {"crew": {"elite": 31}, "effects": kept}
    master.ask("PUT", "/house/calidar", text="calidar: {Effects: {blessed: {attacks: 5}, Web: {radius: 1}}}")
    after = {"effects": {"Blessed": {"attacks": 5}, "Web": {"radius": 1}, "Prone": {}}}
    assert stored(master) == after
    download = master.send_to("GET", "/house/calidar/yaml").text
    assert read_yaml(download) == {"calidar": after}


def test_an_effect_that_no_battle_would_take_is_not_kept(master):
    assert fields(edit(master, "effects/Web", {"radius": 1, "damage": "2d"})) == [
        ["effects", "Web", "damage"]
    ]
    assert master.send_to("PUT", "/house/calidar", text="effects: {Web: {rounds: 0}}").status_code == 422
    assert stored(master) == {}


LUCK = {"label": "Luck", "total": "modifier", "add": "2", "when": "true"}


def upload(master, name, content, query=""):
    return master.send_to("POST", f"/house/calidar/files{query}", file=file(name, content))


def test_a_file_adds_to_the_tables_and_amendments_that_are_there(master):
    master.ask("PUT", "/house/calidar", changes=FLEET)
    upload(master, "a.yaml", b"Amend: {attack: {label: Luck, total: modifier, add: 2}}").raise_for_status()
    second = b"""
        calidar:
          amend: {calidar.attack: [{label: Sun, total: modifier, add: -3}]}
          ships: {ark: {ar: 9}}
    """
    trial = upload(master, "b.yaml", second, "?trial=true").json()
    assert trial["sets"] == [["ships", "Ark", "ar"], ["amend", "calidar.attack", "Sun"]]
    assert trial["loses"] == [["ships", "Ark", "ar"]]
    house = upload(master, "b.yaml", second).json()
    assert house["amendments"] == {"calidar.attack": [LUCK, LUCK | {"label": "Sun", "add": "-3"}]}
    assert house["changes"] == FLEET | {"ships": {"Ark": ARK | {"ar": 9}}, "amend": house["amendments"]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("target-numbers.csv", b"Increment,Still,Walking away\n1,8,14\n2,11,17\n3,15,21\n"),
        ("Book1.xlsx", xlsx(Sheet1=[["Increment", "Still", "Walking away"], [1, 8, 14], [2, 11, 17]])),
        ("mine.yaml", b"amend: {eclipse.shot: [{label: Luck, total: accuracy_bonus, add: 1}]}"),
    ],
    ids=["csv", "xlsx", "amendment"],
)
def test_what_is_for_another_game_lands_nowhere_in_this_one(master, name, content):
    assert "is for Eclipse, not Calidar" in upload(master, name, content).json()["message"]
    assert stored(master) == {}


def test_each_sheet_of_a_workbook_is_laid_over_its_table(master):
    weapons = [["Name", *GUN], ["Long Tom", *GUN.values()]]
    master.ask("PUT", "/house/calidar", changes={"crew": {"elite": 33}})
    upload(master, "mine.ods", ods(Crew=[["elite", 31]], Weapons=weapons)).raise_for_status()
    assert stored(master) == {"crew": {"elite": 31}, "weapons": {"Long Tom": GUN}}


def test_an_amendment_is_written_changed_and_removed_but_never_from_a_stale_page(master):
    def amend(new, old=None):
        body = {"rule": "calidar.attack", "amendment": new, "replaces": old}
        return master.send_to("PUT", "/house/calidar/amendments", **body)

    assert "modifier" in master.ask("GET", "/house/calidar/amendments")[0]["totals"]
    assert amend(LUCK).json()["amendments"] == {"calidar.attack": [LUCK]}
    assert "already has an amendment called 'Luck'" in amend(LUCK | {"label": "luck"}).text
    assert fields(amend(LUCK | {"when": "distanse > 3"}, LUCK))[0][-1] == "when"
    more = LUCK | {"label": "More luck", "add": "1d4"}
    assert amend(more, LUCK).json()["amendments"] == {"calidar.attack": [more]}
    assert amend(None, LUCK).status_code == 409
    assert amend(None, more).json()["changes"] == {}


def test_a_trial_names_the_rules_and_amendments_that_read_a_row(master):
    reading = LUCK | {"add": "table(weapons, spare_gun, long)"}
    master.ask("PUT", "/house/calidar", changes=FLEET | {"amend": {"calidar.attack": [reading]}})
    rarely = {
        "facts": {"gun": ["ballista", "Spare gun"]},
        "steps": {"n": "table(calidar.weapons, gun, damage)"},
    }
    master.ask("PUT", "/own/own.salvo", define=rarely)
    master.ask("PUT", "/own/own.coin", define={"steps": {"toss": "d2"}})
    assert edit(master, "weapons/Spare gun", None, "?trial=true").json()["breaks_rules"] == [
        "own.salvo",
        "Luck",
    ]
    assert edit(master, "ships/Ark", None, "?trial=true").json()["breaks_rules"] == []
