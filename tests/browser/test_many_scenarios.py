"""Of many saved scenarios, the page draws those that come into sight."""

from playwright.sync_api import expect


def test_a_card_gets_its_map_as_it_comes_into_sight_and_can_be_played(visit, api):
    data = api("GET", "/scenarios/snowballs/yard")["data"]
    for number in range(40):
        api("POST", "/scenarios", {"data": data | {"title": f"Yard {number:02}"}})
    page = visit(phone=True)
    last = page.get_by_role("article", name="Yard 39")
    expect(last.get_by_role("button", name="Play")).to_be_attached()
    expect(last.get_by_role("img", name="Map of")).to_have_count(0)
    last.scroll_into_view_if_needed()
    expect(last.get_by_role("img", name="Map of")).to_be_visible()
    last.get_by_role("button", name="Play").tap()
    expect(page.get_by_role("button", name="Begin the battle")).to_be_visible()

    page = visit("#/fair?scenario=saved/yard-39")
    expect(page.get_by_role("img", name="Map of Yard 39")).to_be_visible()
