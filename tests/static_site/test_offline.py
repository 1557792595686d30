"""What the site does after one visit, with no network."""

from base64 import b64encode
from functools import partial
from io import BytesIO
from zipfile import is_zipfile

import httpx
import pytest
from brawl import GAME
from browser.conftest import ask as ask_server
from browser.newcomer import follow_the_guide
from browser.table_hands import DUELS, Battle, at_version, button
from command_line import verified
from PIL import Image
from playwright.sync_api import expect
from static_site.visiting import PATIENCE, Failed, ask, go
from workbooks import xlsx

import adjudge
from adjudge.web.server import running

SHOT = {
    "rule": "eclipse.shot",
    "shooter": {"accuracy": 26},
    "weapon": {"increment": 100},
    "target": {"toughness": 28},
    "distance": 150,
}


@pytest.fixture
def api(offline):
    return partial(ask, offline)


@pytest.mark.parametrize("scenario", ["calidar/duel", "eclipse/ambush", "intercept/ramming-chase"])
def test_a_seeded_battle_ends_with_pythons_digest(offline, api, scenario, tmp_path):
    here = adjudge.Battle(scenario, seed=7)
    while not here.outcome:
        here.bot()
    there = Battle(api, scenario, seed=7, pace=0, plays=[], bots=dict.fromkeys(here.sides, "captain"))
    go(offline, there.address)
    expect(offline.get_by_role("main")).to_have_attribute("data-version", str(here.version), timeout=PATIENCE)
    (record := tmp_path / "record.jsonl").write_bytes(there.ask("GET", "/record"))
    assert adjudge.Battle.open(record).summary()["digest"] == here.summary()["digest"]
    assert there.ask("GET")["log"] == here.log()


def test_a_record_passes_to_a_server_and_back(api, tmp_path):
    begun = Battle(api, DUELS["calidar"])
    begun.pass_turn()
    with running(tmp_path, pace=0.0) as server:
        server_api = partial(ask_server, server)
        server_api("POST", "/records", {"text": begun.ask("GET", "/record").decode()})
        served = Battle.latest(server_api)
        served.pass_turn()
        lines = server.services.database.lines(served.id)
        api("POST", "/records", {"text": "\n".join(lines)})
        returned = Battle.latest(api)
        assert returned.view == served.view
    returned.pass_turn()
    assert verified(returned.ask("GET", "/record").decode().splitlines()) == "sound"


def test_inviting_says_how_to_get_a_server(offline, api, axe, built):
    go(offline, Battle(api, DUELS["eclipse"]).address)
    at_version(offline, 0)
    button(offline, "Invite").click()
    (wheel,) = built.rglob("*.whl")
    expect(offline.locator("dialog code")).to_contain_text(f"/adjudge/{wheel.name} adjudge serve --lan")
    with offline.expect_download() as download:
        button(offline, "Download this battle").click()
    assert adjudge.Battle.open(download.value.path()).sides == ["Blue", "Red"]
    assert axe(offline) == []


def test_a_ruling_and_its_chart_need_no_library(offline, api):
    assert api("POST", "/rulings", {"situation": SHOT})["odds"] == adjudge.rule(SHOT).to_dict()["odds"]
    go(offline, "#/rule?rule=eclipse.shot")
    offline.get_by_label("Vary").select_option("target.toughness")
    offline.get_by_label("From", exact=True).fill("20")
    offline.get_by_label("To", exact=True).fill("23")
    expect(offline.get_by_role("region", name="What if?").locator("tbody th")).to_have_text(
        ["20", "21", "22", "23"]
    )
    chart = offline.get_by_role("img", name="The odds for each value")
    assert chart.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    with offline.expect_download() as download:
        button(offline, "Download chart").click()
    outcomes = offline.get_by_role("region", name="What if?").locator("thead th").count() - 1
    assert download.value.path().read_text("utf-8").count("<circle") >= 4 * outcomes > 0


def test_the_browser_redraws_a_picture_and_refuses_a_broken_one(api):
    Image.new("RGB", (3000, 1000), "red").save(upload := BytesIO(), "PNG")
    kept = api("POST", "/pictures?use=token", upload.getvalue())
    picture = Image.open(BytesIO(api("GET", f"/pictures/{kept['name']}"))).convert("RGB")
    assert picture.size == (kept["width"], kept["height"]) and picture.width < 1000
    assert picture.width / picture.height == pytest.approx(3, abs=0.05)
    assert picture.getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=5)
    with pytest.raises(Failed, match=r"422 .*damaged"):
        api("POST", "/pictures", upload.getvalue()[:40])


def test_a_backup_passes_to_a_server_and_back(offline, api, tmp_path):
    battle = Battle(api, DUELS["eclipse"])
    go(offline, "#/")
    with offline.expect_download() as download:
        button(offline, "Download a backup").click()
    with running(tmp_path / "data", pace=0.0) as server:
        table = {"base_url": f"{server.url}/api/v1", "headers": {"Authorization": f"Bearer {server.token}"}}
        with httpx.Client(**table, timeout=60) as client:
            client.post("/restore", content=download.value.path().read_bytes()).raise_for_status()
            battle.api = partial(ask_server, server)
            battle.pass_turn()
            moved_on = battle.view
            (backup := tmp_path / "backup.zip").write_bytes(client.get("/backup").content)
    offline.locator("input[accept='.zip']").set_input_files(backup)
    with offline.expect_download() as replaced:
        button(offline, "Replace it all").click()
    button(offline, "Done").click()
    battle.api = api
    assert battle.view == moved_on and is_zipfile(replaced.value.path())


def test_it_can_be_installed(offline):
    cdp = offline.context.new_cdp_session(offline)
    assert cdp.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_the_manual_is_there(offline):
    go(offline, "#/dice")
    offline.get_by_role("link", name="Help", exact=True).click()
    expect(offline.get_by_role("article").get_by_role("heading", name="Notation")).to_be_visible()


def test_a_newcomer_finishes_the_guided_battle(offline):
    go(offline, "#/")
    assert {"Move", "Read the odds", "Marks", "What next"} <= set(follow_the_guide(offline))
    button(offline, "How to play").click()
    expect(offline.get_by_role("dialog", name="How to play Calidar")).to_contain_text("A round")


def test_a_game_is_designed_tried_and_saved(offline, api):
    go(offline, "#/design")
    offline.get_by_label("The game, in YAML").fill(GAME)
    button(offline, "Map and odds").click()
    expect(offline.get_by_role("region", name="The odds")).to_contain_text("Hit 66.7%", timeout=PATIENCE)
    button(offline, "Is this fair?").click()
    expect(offline.get_by_role("list", name="Wins")).to_contain_text("Left", timeout=PATIENCE)
    button(offline, "Lay out the map").click()
    button(offline, "Details").click()
    offline.get_by_label("Rounds").fill("7")
    button(offline, "Back to the game").click()
    button(offline, "Save to house tables").click()
    offline.get_by_role("link", name="Brawl", exact=True).wait_for()
    assert api("GET", "/designs")["house"] == [{"name": "own.brawl", "text": f"{GAME}rounds: 7\n"}]
    assert Battle(api, "games/own.brawl").view["rounds"] == 7


def test_a_workbook_is_read(api):
    file = {"name": "mine.xlsx", "base64": b64encode(xlsx(Crew=[["Elite", 33]])).decode()}
    assert api("POST", "/house/calidar/files?trial=true", {"file": file})["sets"] == [["crew", "Elite"]]
