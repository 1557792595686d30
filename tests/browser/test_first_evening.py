"""A newcomer's first minutes, and a screen that says what matters."""

import pytest
from browser import drawing
from browser.newcomer import follow_the_guide
from browser.table_hands import DUELS, Battle, at_version, button, middle
from playwright.sync_api import expect


def test_the_guide_teaches_moving_odds_and_marks_as_they_come_up(visit, axe):
    page = visit()
    expect(page.get_by_role("heading", level=2).first).to_have_text("Start here")
    assert axe(page) == []
    taught = [each for each in follow_the_guide(page) if each not in ("Get in range", "Finish it")]
    assert taught == ["Move", "Confirm", "Attack", "Read the odds", "Marks", "What next"]
    assert axe(page) == []


def test_both_start_here_and_its_guide_can_be_skipped_for_good(visit):
    page = visit()
    guide = page.get_by_role("complementary", name="Guide")
    button(page, "Skip").click()
    page.reload()
    expect(button(page, "Start here")).to_be_visible()
    expect(page.get_by_role("region", name="Start here")).to_be_hidden()
    button(page, "Start here").click()
    expect(guide).to_be_visible()
    page.reload()
    button(page, "Skip the guide").click()
    page.reload()
    expect(button(page, "Ask for a hint")).to_be_visible()
    expect(guide).to_be_hidden()


@pytest.mark.parametrize("scenario", ["calidar/duel", "eclipse/ambush", "intercept/forced-landing"])
def test_how_to_play_fits_a_small_laptop_and_any_seat_may_read_it(api, visit, axe, scenario):
    battle = Battle(api, scenario)
    page = visit(battle.link(), viewport={"width": 1280, "height": 720})
    button(page, "How to play").click()
    dialog = page.get_by_role("dialog", name="How to play")
    for section in battle.ask("GET", "/how-to-play")["sections"]:
        expect(dialog.get_by_text(section["text"])).to_be_in_viewport(ratio=1)
    expect(dialog.get_by_role("list", name="Marks")).to_be_in_viewport(ratio=1)
    assert axe(page) == []


def test_a_mark_explains_itself_without_giving_the_order(api, visit):
    battle = Battle(api, DUELS["calidar"])
    page = visit(battle.address, phone=True)
    page.get_by_role("button", name="Attack").first.tap()
    button(page, "stand-in").first.tap()
    note = page.get_by_role("status", name="About this mark")
    expect(note).to_contain_text("stand-in: we chose it")
    expect(note).to_be_in_viewport(ratio=1)
    page.get_by_role("heading", level=1).tap()
    expect(note).to_be_hidden()
    assert battle.view["version"] == 0


def test_the_drift_in_hand_replaces_the_old_one_and_a_failed_landing_is_a_defeat(api, visit):
    battle = Battle(api, "intercept/forced-landing", seed=2, plays=["Crew"])
    page = visit(battle.address)
    old = page.get_by_role("application").get_by_text("Next drift of Kestrel")
    expect(old).to_have_count(1)
    page.get_by_label("Or pick a move").select_option(battle.view["plans"][-1]["command"])
    expect(old).to_have_count(0)
    expect(page.locator(drawing.PLANNED_COURSE)).to_have_count(1)
    page.evaluate(
        "cry => new MutationObserver(() => (window.cried ||= !!document.querySelector(cry)))"
        ".observe(document.body, {childList: true, subtree: true})",
        drawing.OUTCOME_OF_A_SHOT,
    )
    while not battle.view["outcome"]:
        battle.pass_turn()
        at_version(page, battle.view["version"])
    expect(page.get_by_role("status", name="Status").get_by_role("heading")).to_have_text("Defeat for Crew")
    page.wait_for_timeout(400)
    assert page.evaluate("cried") is False, "a Pilot task is no shot"


def test_the_loser_is_told_so(api, visit):
    battle = Battle(api, "calidar/duel")
    battle.ask("POST", "/overrule", {"version": 0, "path": "ark.out", "value": "sunk"})
    status = visit(battle.link("Crown")).get_by_role("status", name="Status")
    expect(status.get_by_role("paragraph")).to_have_text(
        ["You have lost", "No piece of Crown is left in the fight."]
    )


def test_a_game_master_who_plays_learns_that_a_hidden_enemy_was_added(api, visit):
    battle = Battle(api, DUELS["eclipse"], plays=["Blue"])
    page = visit(battle.address)
    button(page, "Improvise").click()
    button(page, "Add a piece").click()
    page.get_by_label("Hidden", exact=True).check()
    x, y = middle(page.get_by_role("application"))
    page.mouse.click(x, y - 150)
    expect(page.get_by_role("status", name="Messages")).to_contain_text("It is hidden from Blue")


def test_a_bad_value_is_refused_in_the_players_words(api, visit):
    page = visit(Battle(api, "calidar/duel", plays=[]).address)
    button(page, "Referee").click()
    button(page, "Change a value").last.click()
    page.get_by_label("Whose").select_option("Black Gull")
    page.get_by_label("What").select_option("sr")
    page.get_by_label("New value").fill("2.5")
    button(page, "Overrule").click()
    expect(page.get_by_role("dialog")).to_contain_text("The SR of Black Gull: must be a whole number")
