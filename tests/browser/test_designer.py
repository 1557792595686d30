"""The designer's loop: write a game, see its odds, lay out its map, try it, and change it."""

import re

import pytest
from brawl import GAME
from browser.table_hands import Battle, at_version, button, take_turn
from playwright.sync_api import expect
from yaml_files import read_yaml

import adjudge
from adjudge.web.jobs.simulations import SteppedSimulations

IDLE = GAME.replace("    punch:\n", "    dance: {when: me.skill > 9, effects: {me.skill: 1}}\n    punch:\n")
# The brute cannot hit, and cannot run away to a draw.
HELPLESS = IDLE.replace("skill: 3", "skill: 7").replace("    step: {move: 3}\n", "")


def text_box(page):
    return page.get_by_label("The game, in YAML")


def odds(page):
    return page.get_by_role("region", name="The odds")


@pytest.fixture
def page(visit, site):
    site.services.simulations = SteppedSimulations()
    page = visit()
    page.get_by_role("link", name="Design a game").click()
    expect(odds(page).get_by_role("table")).to_be_visible()
    return page


def test_a_game_is_written_mended_tried_and_changed(page, axe):
    text_box(page).fill(IDLE.replace("d6 >= me.skill", "d6 >= me.skil"))
    expect(page.get_by_role("mark", include_hidden=True)).to_have_text("me.skil")
    expect(page.get_by_role("button", name="Line 17")).to_be_visible()
    expect(page.get_by_text("out of date until the game is mended")).to_be_visible()
    text_box(page).fill(IDLE)
    brute = odds(page).get_by_role("row", name=re.compile("^Brute"))
    expect(brute).to_contain_text("Hit 66.7%")

    button(page, "Dance").click()
    expect(odds(page)).to_contain_text("Only when me.skill > 9")
    button(page, "Punch").click()
    expect(brute).to_contain_text("Hit 66.7%")

    button(page, "Is this fair?").click()
    trial = page.get_by_role("region", name="Is this fair?")
    expect(trial.get_by_role("heading", level=2)).to_have_text("Left is the clear favourite")
    expect(trial.get_by_role("list", name="What the battles showed")).to_contain_text(
        "never took the action dance"
    )
    text_box(page).fill(HELPLESS)
    expect(brute).to_contain_text("Miss 100%")
    expect(trial.get_by_text("Ask again")).to_be_visible()
    button(page, "Is this fair?").click()
    expect(trial.get_by_role("heading", level=2)).to_have_text("Right is the clear favourite")
    expect(trial).to_contain_text("Last time: Left")
    assert axe(page) == []

    button(page, "Try every tactic, or tune it").click()
    expect(page.get_by_label("Scenario")).to_contain_text("Brawl")
    page.get_by_role("link", name="Back to the game").click()
    expect(text_box(page)).to_have_value(HELPLESS)


@pytest.mark.parametrize("leaving", ["button", "back"])
def test_a_map_from_the_editor_goes_into_the_text(page, leaving):
    text_box(page).fill(GAME)
    button(page, "Lay out the map").click()
    button(page, "Add piece to Right").click()
    page.get_by_role("group", name="Roster").get_by_role("button", name="Brute").click()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Brute 2").first).to_be_visible()
    button(page, "Back to the game").click() if leaving == "button" else page.go_back()
    expect(text_box(page)).to_have_value(re.compile(r"# hits more often.*type: runt.*type: brute", re.DOTALL))
    page.get_by_role("link", name="Editor").click()
    expect(page.get_by_role("heading", name="Games of your own")).to_be_visible()
    expect(page.get_by_role("list", name="Drafts")).to_have_count(0)


def test_a_game_is_saved_downloaded_opened_again_and_played(page, api, tmp_path):
    text_box(page).fill(GAME)
    button(page, "Save to house tables").click()
    expect(page.get_by_role("link", name="Brawl", exact=True)).to_be_visible()
    with page.expect_download() as download:
        button(page, "Download").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert (file.name, adjudge.Battle(file).sides) == ("brawl.yaml", ["Left", "Right"])
    file.write_text(GAME.replace("title: Brawl", "title: <b>Rumble"))
    with page.expect_file_chooser() as chooser:
        button(page, "Open a file").click()
    chooser.value.set_files(file)
    expect(page.get_by_role("heading", name="<b>Rumble")).to_be_visible()
    button(page, "Play").click()
    button(page, "Begin the battle").click()
    at_version(page, 0)
    assert take_turn(page) == "shot"
    assert Battle.latest(api).view["title"] == "<b>Rumble"

    page.evaluate("location.hash = '#/'")
    page.get_by_role("article", name="Brawl").get_by_role("link", name="Edit").click()
    expect(text_box(page)).to_have_value(GAME)


def test_a_tuned_game_comes_back_with_its_comments(visit, api):
    api("PUT", "/designs/own.brawl", {"text": GAME})
    data = read_yaml(GAME.replace("skill: 3", "skill: 5"))
    page = visit(f"#/editor?scenario={api('POST', '/scenarios', {'data': data})['name']}")
    button(page, "The game's rules").click()
    expect(text_box(page)).to_have_value(GAME.replace("skill: 3", "skill: 5"))


def test_a_phone_shows_the_text_or_what_it_gives(visit, axe):
    page = visit("#/design?example=own.barrow-raid", phone=True, color_scheme="dark")
    for half, shown in (("Map and odds", odds(page).get_by_role("table")), ("The text", text_box(page))):
        button(page, half).tap()
        expect(shown).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert axe(page) == []
