"""Pasting a stat block, in the editor and in a battle."""

from pathlib import Path

from browser.table_hands import button, middle
from playwright.sync_api import expect

BLOCKS = Path(__file__).parents[1] / "systems" / "calidar" / "stat_blocks"
DRAKE = (BLOCKS / "2014.txt").read_text("utf-8")


def paste(page, text):
    button(page, "Paste a stat block").click()
    page.get_by_label("Stat block", exact=True).fill(text)


def tap_map(page):
    page.mouse.click(*middle(page.get_by_role("application")))


def test_the_editor_shows_what_it_understood_before_anything_is_kept(visit, api, axe):
    page = visit("#/editor?scenario=calidar/duel")
    button(page, "Add piece to Corsairs").click()
    paste(page, DRAKE.replace("Hit Points", "Mood"))
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Cinder Drake has no hit points")
    page.get_by_label("Stat block", exact=True).fill(DRAKE.replace("Cinder Drake", "Drake & Co"))
    card = page.get_by_role("region", name="Drake & Co")
    expect(card).to_contain_text("AC 17, 119 hit points, flies 80 ft")
    expect(card).to_contain_text("Dreadful Shriek")
    assert axe(page) == []
    button(page, "Place it").click()
    tap_map(page)
    expect(page.get_by_role("heading", name="Drake & Co")).to_be_visible()
    button(page, "Save").click()
    expect(page.get_by_text("Saved. It is now")).to_be_visible()
    [saved] = [each for each in api("GET", "/scenarios") if each["saved"]]
    assert saved["view"]["pieces"][-1]["gauges"][0]["most"] == 119
    assert api("GET", "/house/calidar")["changes"] == {}


def test_an_old_school_line_brings_its_host_game_with_it(visit):
    page = visit("#/editor?scenario=calidar/duel")
    button(page, "Add piece to Corsairs").click()
    paste(page, "AC 4, HD 6+1, hp 29, #AT 1 bite, D 2-12, THAC0 13")
    expect(page.get_by_role("region", name="Creature")).to_contain_text("No speed is given")
    button(page, "Place it").click()
    tap_map(page)
    button(page, "Save").click()
    expect(page.get_by_text("Saved. It is now")).to_be_visible()


def test_a_pasted_monster_joins_a_battle_and_the_roster(visit, api):
    battle = api("POST", "/battles", {"scenario": "calidar/duel", "plays": ["Crown", "Corsairs"]})["id"]
    page = visit(f"#/battle?id={battle}")
    button(page, "Improvise").click()
    button(page, "Add a piece").click()
    paste(page, DRAKE)
    button(page, "Keep in the roster").click()
    expect(page.get_by_text("Cinder Drake is in the roster.")).to_be_visible()
    button(page, "Place it").click()
    tap_map(page)
    expect(page.get_by_role("region", name="Forces")).to_contain_text("119 of 119")
    assert list(api("GET", "/house/calidar")["changes"]["monsters"]) == ["cinder-drake"]
