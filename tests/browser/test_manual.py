"""The manual in the page."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("screen", "heading"),
    [
        ("#/", "The manual"),
        ("#/dice", "Dice"),
        ("#/rule", "Quick ruling"),
        ("#/editor", "Scenario editor"),
        ("#/house", "House tables"),
        ("#/fair?scenario=calidar/duel", "Is this fair?"),
    ],
)
def test_help_opens_at_the_part_that_explains_the_screen(visit, screen, heading):
    page = visit(screen)
    expect(page.get_by_role("main")).not_to_be_empty()
    page.get_by_role("link", name="Help", exact=True).click()
    expect(page.get_by_role("article").get_by_role("heading", name=heading, exact=True)).to_be_in_viewport()


def test_a_reader_on_a_phone_follows_links_and_searches(visit, axe):
    page = visit("#/manual", phone=True)
    page.get_by_role("link", name="Get a ruling").click()
    page.get_by_role("link", name="your own rules").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your own rules")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe(page) == []

    page.get_by_label("Search the manual").fill("<b>no such words")
    expect(page.get_by_text("Nothing in the manual has those words.")).to_be_visible()
    page.get_by_label("Search the manual").fill("PERCENTILE tens")
    page.get_by_role("link", name="The table: Real dice").click()
    expect(page.get_by_role("heading", name="Real dice")).to_be_in_viewport()
    page.get_by_role("link", name="Contents").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The manual")
