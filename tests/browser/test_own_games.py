"""A game of one's own at the table and on paper."""

from browser.table_hands import Battle, button, piece
from playwright.sync_api import expect


def test_a_player_fires_with_the_odds_shown(visit, api):
    data = api("GET", "/scenarios/own/crossroads")["data"]
    sides = [
        {"name": "Blue", "pieces": [{"type": "heavy", "at": [1, 1], "speed": 20}]},
        {"name": "Red", "pieces": [{"type": "scout", "at": [3, 1]}]},
    ]
    page = visit(Battle(api, {**data, "sides": sides}).address)
    piece(page, "Scout").click()
    # It needs 5 on 2d6, and its gun always beats that armor.
    expect(page.get_by_role("group", name="Order in hand").get_by_text("Pierces: 83.3%")).to_be_visible()
    button(page, "Confirm").click()
    expect(page.get_by_text("Heavy uses fire on Scout").filter(visible=True).first).to_be_visible()


def test_the_rules_fit_one_sheet(visit):
    page = visit("#/print?scenario=own/pike-and-shot&paper=letter&parts=rules")
    expect(button(page, "Print")).to_be_enabled()
    expect(page.get_by_text("Pike and shot: rules")).to_have_count(1)
    expect(page.get_by_text("On breaks: me.shaken becomes true.")).to_be_visible()
