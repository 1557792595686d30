import sqlite3
from contextlib import closing
from pathlib import Path

from web_client import Client, serving

from adjudge.web.storage import database

FIXTURE = Path(__file__).parents[1] / "formats" / "server-1.sql"


def test_a_version_1_database_keeps_its_battles_seats_scenarios_and_house_tables(tmp_path):
    with closing(sqlite3.connect(tmp_path / database.FILE)) as connection:
        connection.executescript(FIXTURE.read_text("utf-8"))
    with serving(tmp_path) as site:
        master = Client(site.url, "master-token")
        battles = master.ask("GET", "/battles")
        assert {each["system"] for each in battles} == {"calidar", "eclipse", "intercept"}
        for listed in battles:
            battle = Client(site.url, master.token, listed["id"])
            helm, television = (
                Client(site.url, seat["token"], listed["id"]) for seat in battle.ask("GET", "/seats")["seats"]
            )
            now = helm.now()
            assert (now["version"], now["paused"], now["pace"]) == (4, True, 2)
            assert now["you"]["name"] == "Helm" and now["you"]["own_dice"] and now["you"]["may_act"]
            command = next(each["command"] for each in now["view"]["orders"] if not each["refusals"])
            assert battle.order(command).status_code == 200
            assert television.now()["version"] == 5
        assert master.ask("GET", "/scenarios/saved/our-duel")["view"]["title"] == "Our duel"
        assert any(
            "yours" in each["marks"].values()
            for each in master.ask("GET", "/house/calidar")["tables"].values()
        )


def test_a_version_2_database_keeps_its_roles_stations_awaited_roll_and_own_rules(tmp_path):
    with closing(sqlite3.connect(tmp_path / database.FILE)) as connection:
        connection.executescript(FIXTURE.with_name("server-2.sql").read_text("utf-8"))
    with serving(tmp_path) as site:
        master = Client(site.url, "master-token")
        (listed,) = master.ask("GET", "/battles")
        helm = Client(site.url, "seat-token", listed["id"])
        now = helm.now()
        assert (now["plays"], now["bots"]) == (["Corsairs"], {"Corsairs": "captain"})
        assert (now["you"]["stations"], now["you"]["to_roll"]) == ({"helm": "Helm"}, True)
        assert helm.ask("POST", "/roll", version=now["version"], faces=[3])["view"]["pending"] is None
        assert "Blessed" in master.ask("GET", "/house/calidar")["changes"]["effects"]
        assert [rule["name"] for rule in master.ask("GET", "/own")["house"]] == ["own.dare"]


def test_old_spellings_and_real_dice_are_migrated_to_say_what_they_did(tmp_path):
    with closing(sqlite3.connect(tmp_path / database.FILE)) as connection:
        connection.executescript(FIXTURE.with_name("server-2-spellings.sql").read_text("utf-8"))
    with serving(tmp_path) as site:
        master = Client(site.url, "master-token")
        (listed,) = master.ask("GET", "/battles")
        assert listed["own_dice"] == ["Crown", "referee"]
        assert Client(site.url, "seat-token", listed["id"]).now()["you"]["own_dice"]
        house = master.ask("GET", "/house/calidar")
        assert (house["changes"], house["warnings"]) == ({"weapons": {"ballista": {"damage": "2d6!2"}}}, [])
        assert master.ask("GET", "/own")["house"][0]["define"]["steps"] == {"lost": "(wounds)d6cs<(save)+ap"}
        saved = master.ask("GET", "/scenarios/saved/2d6-x-2")
        guns = [gun["damage"] for gun in saved["data"]["sides"][0]["pieces"][0]["weapons"]]
        assert saved["view"] and guns == ["1d10!10", "1d100!10", "0*4d6", "2d6ro1min2", "(46061)"]
