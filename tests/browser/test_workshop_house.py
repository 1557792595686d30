"""The house tables."""

import re

import pytest
from playwright.sync_api import expect
from workbooks import xlsx

import adjudge

SHOT = {"rule": "eclipse.shot", "shooter": {"accuracy": 9}, "weapon": {"increment": 100}, "distance": 50}
SHOT |= {"target": {"toughness": 10, "movement": "walking-away"}}


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_status(page, words):
    expect(page.get_by_role("status", name="Saving")).to_contain_text(words)


def type_in(page, name, value, then):
    box(page, name).fill(value)
    expect_status(page, then)


def upload(page, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Upload")
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})


def add_row(page, table, name):
    page.get_by_role("region", name=table, exact=True).get_by_role("button", name="Add a row").click()
    page.keyboard.type(f"{name}\n")


@pytest.mark.parametrize(
    ("game", "options"),
    [("calidar", {}), ("eclipse", {"phone": True}), ("intercept", {"phone": True, "color_scheme": "dark"})],
)
def test_every_value_is_shown_with_its_mark(visit, api, axe, game, options):
    page = visit(f"#/house?game={game}", **options)
    expect(page.get_by_text("Nothing is changed")).to_be_visible()
    shown = page.locator("[data-mark]:not([data-mark=''])[data-path]").evaluate_all(
        "cells => cells.map(cell => [cell.dataset.path, cell.lastElementChild.textContent])"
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
    walking = box(page, "Target numbers, 1, Walking away")
    reset = page.get_by_role("button", name="Yours. Reset Target numbers, 1, Walking away")
    walking.fill("19")
    expect(reset).to_be_visible()
    assert api("POST", "/rulings", {"situation": SHOT})["facts"]["target_number"] == 19
    with page.expect_download() as download:
        press(page, "Download")
    assert adjudge.rule(SHOT, house=[download.value.path()]).facts["target_number"] == 19

    page.reload()
    reset.click()
    expect_status(page, "Nothing is changed")
    expect(walking).to_have_value("14")
    assert api("GET", "/house/eclipse")["changes"] == {}

    upload(page, "mine.yaml", download.value.path().read_bytes())
    press(page, "Use the file")
    expect(walking).to_have_value("19")
    press(page, "Reset all")
    press(page, "Reset them")
    expect(walking).to_have_value("14")
    press(page, "Undo")
    expect(walking).to_have_value("19")


def test_a_bad_value_is_told_in_its_cell_and_not_saved(visit, api):
    page = visit("#/house?game=calidar")
    box(page, "Weapons, Ballista, Damage").fill("lots")
    expect(box(page, "Weapons, Ballista, Damage")).to_have_accessible_description(re.compile("dice"))
    expect(page.get_by_text("Not saved")).to_be_visible()
    assert api("GET", "/house/calidar")["changes"] == {}


def test_a_spreadsheet_has_a_preview_that_names_its_table_and_an_undo(visit, api):
    page = visit("#/house?game=eclipse")
    type_in(page, "Target numbers, 1, Still", "5", "1 value")
    upload(page, "mine.xlsx", xlsx(Sheet1=[["Increment", "Still", "Walking Away"], [1, 7, 21]]))
    expect(page.get_by_role("dialog")).to_contain_text("It sets 2 values in Target numbers.")
    press(page, "Use the file")
    expect(box(page, "Target numbers, 1, Walking away")).to_have_value("21")
    expect_status(page, "2 values are yours")
    press(page, "Undo")
    expect_status(page, "1 value is yours")
    assert api("GET", "/house/eclipse")["changes"] == {"target_numbers": {"1": {"still": 5}}}
    press(page, "Undo")
    expect_status(page, "Nothing is changed")


def test_a_row_of_your_own_can_be_chosen_in_a_ruling(visit):
    page = visit("#/house?game=calidar")
    add_row(page, "Weapons", "<b>Ark")
    expect(page.get_by_role("rowheader", name="<b>Ark")).to_be_visible()
    box(page, "Weapons, <b>Ark, Damage").fill("9d4")
    expect(page.get_by_text("are yours")).to_be_visible()
    page.get_by_role("link", name="Ruling").click()
    page.locator('[data-path="weapon.type"]').get_by_role("combobox").select_option(label="<b>Ark")
    expect(page.get_by_role("region", name="The ruling")).to_contain_text("9d4")


def test_a_row_with_full_stops_in_its_name_is_shown_and_changed(visit, api):
    api("POST", "/house/eclipse/csv", {"text": "name,increment,accuracy\nMk. II crossbow,80,9\n"})
    page = visit("#/house?game=eclipse")
    box(page, "Weapons, Mk. II crossbow, Loading").fill("2")
    expect(page.get_by_text("3 values are yours")).to_be_visible()
    row = {"increment": 80, "accuracy": 9, "loading": 2}
    assert api("GET", "/house/eclipse")["changes"] == {"weapons": {"Mk. II crossbow": row}}


def test_two_tabs_keep_each_others_changes_and_ask_about_the_same_value(visit, api):
    one, other = visit("#/house?game=calidar"), visit("#/house?game=calidar")
    expect(other.get_by_text("Nothing is changed")).to_be_visible()
    type_in(one, "Crew, Elite", "33", "1 value")
    with other.expect_download():
        press(other, "Download")
    type_in(other, "Damage, Critical", "3", "2 values")
    expect(box(other, "Crew, Elite")).to_have_value("33")
    box(one, "Damage, Critical").fill("4")
    expect(one.get_by_role("dialog")).to_contain_text("set to 3 in another tab. Here you typed 4.")
    assert api("GET", "/house/calidar")["changes"] == {"crew": {"elite": 33}, "damage": {"critical": 3}}
    press(one, "Use 4")
    expect(one.get_by_text("2 values are yours")).to_be_visible()
    assert api("GET", "/house/calidar")["changes"]["damage"] == {"critical": 4}


def test_a_bad_value_holds_up_no_other_and_waits_to_be_mended(visit, api):
    page = visit("#/house?game=calidar")
    type_in(page, "Crew, Elite", "abc", "Not saved")
    type_in(page, "Weapons, Ballista, Medium", "11", "Not saved: 2")
    type_in(page, "Weapons, Ballista, Long", "12", "Not saved: 1")
    assert api("GET", "/house/calidar")["changes"] == {"weapons": {"ballista": {"medium": 11, "long": 12}}}
    press(page, "Download")
    expect(page.get_by_role("dialog")).to_contain_text("Elite")
    press(page, "Cancel")
    page.get_by_role("link", name="Eclipse").click()
    expect(page.get_by_text("Nothing is changed")).to_be_visible()
    page.get_by_role("link", name="Calidar").click()
    expect(box(page, "Crew, Elite")).to_have_value("abc")


def test_a_ship_is_not_named_like_a_monster_nor_taken_from_a_scenario_unasked(visit, api):
    page = visit("#/house?game=calidar")
    add_row(page, "Ships", "Red dragon")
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
    api("PUT", "/house/calidar", {"changes": {"crew": {"elite": 33}}})
    page = visit("#/house?game=calidar")
    upload(page, "target-numbers.csv", b"Increment,Still,Walking away\n1,8,14\n2,11,17\n")
    expect(page.get_by_role("alert", name="Notices")).to_contain_text("target-numbers.csv: is for Eclipse")
    upload(page, "old.csv", "name,long\nArbalète,9".encode("cp1252"))
    expect(page.get_by_role("alert", name="Notices")).to_contain_text("old.csv: is not UTF-8")
    upload(page, "new.yaml", b"crew: {elite: 3}")
    expect(page.get_by_role("dialog")).to_contain_text("would go: 1 value in Crew")
    press(page, "Cancel")
    assert api("GET", "/house/calidar")["changes"] == {"crew": {"elite": 33}}


def test_amendments_are_listed_written_changed_and_removed(visit, api, axe):
    def labels():
        return [
            each["label"] for each in api("GET", "/house/calidar")["amendments"].get("calidar.attack", [])
        ]

    page = visit("#/house?game=calidar", phone=True)
    upload(page, "luck.yaml", b"amend: {calidar.attack: [{label: Luck, total: modifier, add: 2}]}")
    expect(page.get_by_role("dialog")).to_contain_text("It sets the amendment “Luck”.")
    press(page, "Use the file")
    expect_status(page, "1 amendment is yours")
    press(page, "+ Add an amendment")
    page.get_by_label("Its words in a ruling").fill("<b>Far")
    page.get_by_label("How much").fill("-5")
    page.get_by_label("Only when").fill("distanse > 3")
    press(page, "Save")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Did you mean 'distance'")
    assert axe(page) == []
    page.get_by_label("Only when").fill("distance > 3")
    press(page, "Save")
    press(page, "Edit Luck")
    page.get_by_label("How much").fill("1d4")
    press(page, "Save")
    expect(page.get_by_role("region", name="Amendments")).to_contain_text("Attack: adds 1d4 to the modifier.")
    press(page, "Remove <b>Far")
    expect_status(page, "1 amendment")
    press(page, "Undo")
    expect_status(page, "2 amendments")
    assert labels() == ["Luck", "<b>Far"]
    press(page, "Reset all")
    expect(page.get_by_role("dialog")).to_contain_text("the amendment “Luck”")
    press(page, "Reset them")
    expect_status(page, "Nothing is changed")
    assert labels() == []


def test_the_question_about_another_tabs_value_swallows_no_key(visit, api):
    page = visit("#/house?game=calidar")
    box(page, "Crew, Elite").select_text()
    api("PATCH", "/house/calidar", {"edits": [{"path": ["crew", "elite"], "value": 40}]})
    page.keyboard.type("3")
    expect(page.get_by_role("dialog")).to_contain_text("Here you typed 3.")
    page.keyboard.type("5")
    expect(page.get_by_role("dialog")).to_contain_text("set to 40 in another tab. Here you typed 35.")
    assert api("GET", "/house/calidar")["changes"] == {"crew": {"elite": 40}}
    press(page, "Keep 40")
    expect(box(page, "Crew, Elite")).to_have_value("40")
    expect_status(page, "1 value is yours")


def test_a_value_typed_with_no_network_is_saved_later_from_any_screen(visit, api):
    page = visit("#/house?game=calidar")
    box(page, "Crew, Elite").wait_for()
    page.route("**/api/v1/house/**", lambda route: route.abort())
    box(page, "Crew, Elite").fill("35")
    page.get_by_role("link", name="Dice").click()
    expect(page.get_by_role("status", name="Messages")).to_contain_text("is not saved")
    with page.expect_event("dialog") as leaving:
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
    assert leaving.value.type == "beforeunload"
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.unroute("**/api/v1/house/**")
    assert api("GET", "/house/calidar")["changes"] == {"crew": {"elite": 35}}


def test_a_weapon_that_a_rule_reads_is_not_removed_unasked(visit, api):
    api("PUT", "/house/eclipse", {"changes": {"weapons": {"Long Tom": {"increment": 80}}}})
    api("PUT", "/own/own.reach", {"define": {"steps": {"n": "table(eclipse.weapons, long_tom, increment)"}}})
    page = visit("#/house?game=eclipse")
    press(page, "Remove Long Tom")
    expect(page.get_by_role("dialog")).to_contain_text("own.reach would read a row that is gone")


@pytest.mark.parametrize("phone", [False, True])
def test_column_headings_stay_in_view_on_a_long_table(visit, api, phone):
    weapons = {f"Bow {number}": {"increment": 80} for number in range(40)}
    api("PUT", "/house/eclipse", {"changes": {"weapons": weapons}})
    page = visit("#/house?game=eclipse", phone=phone)
    page.get_by_role("rowheader", name="Bow 39").scroll_into_view_if_needed()
    heading = page.get_by_role("group", name="Weapons table").get_by_role("columnheader", name="Increment")
    expect(heading).to_be_in_viewport()
    corner = heading.bounding_box()
    assert (
        page.evaluate("({x, y}) => document.elementFromPoint(x + 9, y + 9).textContent", corner)
        == "Increment"
    )
