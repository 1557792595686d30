"""Somebody who has read nothing, and does just what the guide says."""

from browser.table_hands import button, middle, nearest_move, piece
from playwright.sync_api import expect


def follow_the_guide(page):
    """Plays the guided battle to its end, and gives the lessons that came up."""
    guide, taught = page.get_by_role("complementary", name="Guide"), []

    def read(lesson):
        expect(guide).to_contain_text(f"{lesson}.")
        taught.append(lesson)

    button(page, "Begin the guided battle").click()
    while True:
        button(page, "Ask for a hint").or_(button(page, "Watch it again")).wait_for()
        if button(page, "Watch it again").count():
            read("What next")
            return list(dict.fromkeys(taught))
        version = page.get_by_role("main").get_attribute("data-version")
        taught.append(lesson := guide.get_by_role("paragraph").inner_text().partition(".")[0])
        volley = page.get_by_role("button", name="Fire ")
        if lesson == "Attack":
            piece(page, "Magpie").click()
            read("Read the odds")
            button(page, "published").first.click()
            expect(page.get_by_role("status", name="About this mark")).to_contain_text("author")
            read("Marks")
            button(page, "Confirm").click()
        elif volley.count():
            volley.click()
        elif spot := nearest_move(page, middle(piece(page, "Magpie"))):
            page.mouse.click(*spot)
            if lesson == "Move":
                read("Confirm")
            button(page, "Confirm").click()
        else:
            button(page, "End the turn").click()
        expect(page.get_by_role("main")).not_to_have_attribute("data-version", version)
