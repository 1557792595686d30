"""The house tables."""

import pytest
from playwright.sync_api import expect

import adjudge

SHOT = {"rule": "eclipse.shot", "shooter": {"accuracy": 9}, "weapon": {"increment": 100}, "distance": 50}
SHOT |= {"target": {"toughness": 10, "movement": "walking-away"}}


def cell(page, path):
    return page.locator(f'.cell[data-path="{path}"]')


@pytest.mark.parametrize(
    ("game", "options"),
    [("calidar", {}), ("eclipse", {"phone": True}), ("intercept", {"phone": True, "color_scheme": "dark"})],
)
def test_every_value_is_shown_with_its_mark(visit, api, axe, game, options):
    page = visit(f"#/house?game={game}", **options)
    expect(page.get_by_text("Nothing is changed")).to_be_visible()
    shown = page.locator(".cell:has(.mark)").evaluate_all(
        "cells => cells.map(cell => [cell.dataset.path, cell.querySelector('.mark').textContent])"
    )
    tables = api("GET", f"/house/{game}")["tables"]
    assert dict(shown) == {
        f"{name}.{path}".rstrip("."): mark.replace("house", "stand-in")
        for name, table in tables.items()
        for path, mark in table["marks"].items()
        if path or table["values"] != {}
    }
    assert page.evaluate("document.documentElement.scrollWidth === innerWidth")
    assert axe(page) == []


def test_a_typed_value_is_yours_in_rulings_and_in_the_file_until_it_is_reset(visit, api):
    page = visit("#/house?game=eclipse")
    walking = cell(page, "target_numbers.1.walking-away")
    walking.locator("input").fill("19")
    expect(walking).to_contain_text("yours")
    assert api("POST", "/rulings", {"situation": SHOT})["facts"]["target_number"] == 19
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert adjudge.rule(SHOT, house=[download.value.path()]).facts["target_number"] == 19

    page.reload()
    walking.get_by_role("button", name="Reset").click()
    expect(walking).to_contain_text("published")
    expect(walking.locator("input")).to_have_value("14")
    assert api("GET", "/house/eclipse")["changes"] == {}

    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(walking.locator("input")).to_have_value("19")
    page.get_by_role("button", name="Reset all").click()
    page.get_by_role("button", name="Reset them").click()
    expect(walking.locator("input")).to_have_value("14")


def test_a_bad_value_is_told_in_its_cell_and_not_saved(visit, api):
    page = visit("#/house?game=calidar")
    cell(page, "weapons.ballista.damage").locator("input").fill("lots")
    expect(cell(page, "weapons.ballista.damage").locator(".objection")).to_be_visible()
    expect(page.get_by_text("Not saved")).to_be_visible()
    assert api("GET", "/house/calidar")["changes"] == {}


def test_a_spreadsheet_is_laid_over_its_table(visit, tmp_path):
    page, file = visit("#/house?game=eclipse"), tmp_path / "mine.csv"
    file.write_text("Increment;Still;Walking Away\n1;7;21\n")
    page.locator("input[type=file]").set_input_files(file)
    expect(cell(page, "target_numbers.1.walking-away").locator("input")).to_have_value("21")
    expect(page.get_by_text("2 values are yours")).to_be_visible()


def test_a_row_of_your_own_can_be_chosen_in_a_ruling(visit):
    page = visit("#/house?game=calidar")
    page.locator('[data-path="weapons"]').get_by_role("button", name="Add a row").click()
    page.keyboard.type("<b>Ark\n")
    expect(page.get_by_role("rowheader", name="<b>Ark")).to_be_visible()
    cell(page, "weapons.<b>Ark.damage").locator("input").fill("9d4")
    expect(page.get_by_text("are yours")).to_be_visible()
    page.get_by_role("link", name="Ruling").click()
    page.locator('[data-path="weapon.type"] select').select_option(label="<b>Ark")
    expect(page.get_by_role("region", name="The ruling")).to_contain_text("9d4")


def test_a_row_with_full_stops_in_its_name_is_shown_and_changed(visit, api):
    api("POST", "/house/eclipse/csv", {"text": "name,increment,accuracy\nMk. II crossbow,80,9\n"})
    page = visit("#/house?game=eclipse")
    cell(page, "weapons.Mk. II crossbow.loading").locator("input").fill("2")
    expect(page.get_by_text("3 values are yours")).to_be_visible()
    row = {"increment": 80, "accuracy": 9, "loading": 2}
    assert api("GET", "/house/eclipse")["changes"] == {"weapons": {"Mk. II crossbow": row}}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_in(page, path, value, then):
    cell(page, path).locator("input").fill(value)
    expect(page.get_by_role("status", name="Saving")).to_contain_text(then)


def test_two_tabs_keep_each_others_changes_and_ask_about_the_same_value(visit, api):
    one, other = visit("#/house?game=calidar"), visit("#/house?game=calidar")
    expect(other.get_by_text("Nothing is changed")).to_be_visible()
    type_in(one, "crew.elite", "33", "1 value")
    with other.expect_download():
        press(other, "Download")
    type_in(other, "damage.critical", "3", "2 values")
    expect(cell(other, "crew.elite").locator("input")).to_have_value("33")
    cell(one, "damage.critical").locator("input").fill("4")
    expect(one.get_by_role("dialog")).to_contain_text("set to 3")
    assert api("GET", "/house/calidar")["changes"] == {"crew": {"elite": 33}, "damage": {"critical": 3}}
    press(one, "Use what I typed here")
    expect(one.get_by_text("2 values are yours")).to_be_visible()
    assert api("GET", "/house/calidar")["changes"]["damage"] == {"critical": 4}


def test_a_bad_value_holds_up_no_other_and_waits_to_be_mended(visit, api):
    page = visit("#/house?game=calidar")
    type_in(page, "crew.elite", "abc", "Not saved")
    type_in(page, "weapons.ballista.medium", "11", "Not saved: 2")
    type_in(page, "weapons.ballista.long", "12", "Not saved: 1")
    assert api("GET", "/house/calidar")["changes"] == {"weapons": {"ballista": {"medium": 11, "long": 12}}}
    press(page, "Download")
    expect(page.get_by_role("dialog")).to_contain_text("Elite")
    press(page, "Cancel")
    page.get_by_role("link", name="Eclipse").click()
    expect(page.get_by_text("Nothing is changed")).to_be_visible()
    page.get_by_role("link", name="Calidar").click()
    expect(cell(page, "crew.elite").locator("input[aria-invalid]")).to_have_value("abc")


def test_a_ship_is_not_named_like_a_monster_nor_taken_from_a_scenario_unasked(visit, api):
    page = visit("#/house?game=calidar")
    page.locator('[data-path="ships"]').get_by_role("button", name="Add a row").click()
    page.keyboard.type("Red dragon\n")
    expect(page.get_by_role("dialog")).to_contain_text("among the monsters")
    page.get_by_label("Its name").fill("St. Elmo")
    press(page, "Add")
    expect(page.get_by_text("are yours")).to_be_visible()
    duel = api("GET", "/scenarios/calidar/duel")["data"] | {"title": "The raid"}
    duel["sides"][0]["pieces"][0]["type"] = "St. Elmo"
    route = "/scenarios/" + api("POST", "/scenarios", {"data": duel})["name"]
    press(page, "Remove St. Elmo")
    expect(page.get_by_role("dialog")).to_contain_text("The raid")
    press(page, "Remove it")
    expect(page.get_by_text("Nothing is changed")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_text("are yours")).to_be_visible()
    assert api("GET", route)["view"]


def test_an_upload_says_what_it_would_replace_or_why_it_is_refused(visit, api):
    def upload(name, content):
        page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})

    amend = {"calidar.attack": [{"label": "Luck", "total": "modifier", "add": 2}]}
    api("PUT", "/house/calidar", {"changes": {"crew": {"elite": 33}, "amend": amend}})
    page = visit("#/house?game=calidar")
    upload("theirs.yaml", b"eclipse: {}")
    expect(page.get_by_role("alert", name="Notices")).to_contain_text("theirs.yaml: is for Eclipse")
    upload("old.csv", "name,long\nArbalète,9".encode("cp1252"))
    expect(page.get_by_role("alert", name="Notices")).to_contain_text("old.csv: is not UTF-8")
    upload("new.yaml", b"damage: {critical: 3}")
    expect(page.get_by_role("dialog")).to_contain_text("1 value of yours would go: Crew")
    press(page, "Cancel")
    assert api("GET", "/house/calidar")["changes"] == {"crew": {"elite": 33}, "amend": amend}
    press(page, "Reset all")
    press(page, "Reset them")
    expect(page.get_by_text("Nothing is changed")).to_be_visible()
    assert api("GET", "/house/calidar")["changes"] == {"amend": amend}
