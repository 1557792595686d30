"""Choosing the admiral as an opponent, and asking it for a hint."""

from playwright.sync_api import expect


def test_a_player_takes_a_hint_against_the_admiral(visit, api):
    page = visit("#/?scenario=calidar/duel", phone=True)
    page.get_by_label("Who plays Corsairs").select_option("admiral")
    expect(page.get_by_text("Looks ahead")).to_be_visible()
    page.get_by_role("button", name="Begin the battle").click()
    page.get_by_role("button", name="Ask for a hint").wait_for()
    page.get_by_role("button", name="Ask for a hint").click()
    in_hand = page.get_by_role("group", name="Order in hand")
    expect(in_hand).to_contain_text("Hint: ")
    (battle,) = api("GET", "/battles")
    version = api("GET", f"/battles/{battle['id']}")["version"]
    assert battle["bots"] == {"Corsairs": "admiral"}
    in_hand.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("main")).not_to_have_attribute("data-version", str(version))
