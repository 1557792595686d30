"""Many tabs, lost answers, hasty fingers, and a page that is redrawn under them."""

import re

import pytest
from browser import drawing
from browser.table_hands import DUELS, Battle, at_version, button, middle, open_tab, ruling_in, the_map
from playwright.sync_api import expect

LONG = DUELS["eclipse"] | {"rounds": 30}
HASTY = """() => {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (milliseconds) => timeout(milliseconds / 3);
}"""


def test_seven_tabs_all_follow_the_battle_and_any_can_give_an_order(api, visit):
    battle = Battle(api, DUELS["eclipse"])
    first = visit(battle.address)
    tabs = [first]
    for _ in range(6):
        tabs.append(open_tab(first, first.url))
        at_version(tabs[-1], 0)
    button(first, "End the turn").click()
    for tab in tabs:
        at_version(tab, 1)


@pytest.mark.parametrize("arrived", [False, True])
def test_an_order_with_no_answer_is_shown_sent_again_and_given_once(api, visit, arrived):
    battle = Battle(api, DUELS["eclipse"])
    page = visit("#/rule")
    page.route(
        lambda url: url.endswith("since=1") and "orders" not in url, lambda route: route.abort()
    )  # no stream, and no poll
    page.evaluate(HASTY)
    page.evaluate("address => location.hash = address", battle.address)
    page.route("**/orders?*", lambda route: arrived and route.fetch(), times=1)
    button(page, "End the turn").click()
    expect(page.get_by_text("Sending…")).to_be_visible()
    at_version(page, 1)
    expect(page.get_by_text(re.compile(r"Sending…|No answer yet"))).to_be_hidden()
    assert battle.view["version"] == 1
    if arrived:
        expect(page.get_by_role("status", name="Messages").get_by_role("paragraph")).to_contain_text(
            "The log shows what was done"
        )


def test_a_double_click_or_a_held_key_does_one_thing(api, visit):
    battle = Battle(api, LONG)
    page = visit(battle.address)
    page.locator(drawing.TARGET).locator(drawing.COUNTER).dblclick(delay=100)
    expect(page.get_by_role("region", name="Selected piece").get_by_role("heading")).to_have_text(
        page.locator(drawing.TARGET).locator(drawing.NAME).text_content()
    )
    button(page, "Cancel").click()
    button(page, "End the turn").dblclick(delay=150)
    at_version(page, 1)
    page.get_by_role("button", name="Shoot at").first.focus()
    for _ in range(4):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(button(page, "Confirm")).to_be_focused()
    button(page, "Invite").dblclick()
    button(page, "Make a link").dblclick(delay=150)
    expect(page.get_by_role("list", name="Given out").get_by_role("listitem")).to_have_count(1)
    assert page.get_by_role("dialog").count() == len(battle.ask("GET", "/seats")["seats"]) == 1
    assert battle.view["version"] == 1


def test_a_press_counts_though_an_order_comes_before_its_release(api, visit):
    battle = Battle(api, LONG)
    page = visit(battle.address)

    def press(target):
        page.mouse.move(*middle(target))
        page.mouse.down()
        battle.order("wait")
        page.wait_for_timeout(200)
        page.mouse.up()

    press(page.get_by_text("Overrule", exact=True))
    at_version(page, 1)
    expect(button(page, "Move it")).to_be_visible()
    press(button(page, "Referee"))
    expect(page.get_by_role("dialog", name="Referee")).to_be_visible()


def test_the_log_goes_on_following_after_a_roll_is_opened(api, visit):
    battle = Battle(api, DUELS["calidar"])

    def fill_the_log():
        for level in range(12):
            overruling = {"version": battle.view["version"], "path": "b-ark.marines", "value": level}
            battle.ask("POST", "/overrule", overruling)

    fill_the_log()
    battle.order(battle.shots[0]["command"])
    page = visit(battle.address)
    page.get_by_role("log").locator("summary").last.click()
    expect(ruling_in(page.get_by_role("log")).get_by_role("paragraph").first).to_be_in_viewport()
    fill_the_log()
    at_version(page, 25)
    expect(page.get_by_role("log").get_by_role("paragraph").last).to_be_in_viewport()


@pytest.mark.parametrize("phone", [False, True])
def test_the_slider_stays_under_the_finger_and_undo_leaves_the_present_alone(api, visit, phone):
    battle = Battle(api, LONG)
    for _ in range(6):
        battle.order("wait")
    page = visit(battle.address, phone=phone)
    slider = page.get_by_role("slider", name="Replay")
    slider.scroll_into_view_if_needed()
    before = slider.bounding_box()
    slider.fill("1")
    at_version(page, 1)
    assert slider.bounding_box() == pytest.approx(before, abs=1)
    expect(button(page, "Undo")).to_be_disabled()


def test_focus_stays_in_the_panel_and_the_cursor_starts_at_the_acting_piece(api, visit):
    battle = Battle(api, DUELS["eclipse"])
    page = visit(battle.link(battle.acting))
    the_map(page).focus()
    page.keyboard.press("ArrowUp")
    button(page, "End the turn").press("Enter")
    at_version(page, 1)
    expect(page.get_by_role("region", name="Turn")).to_be_focused()
    ring, acting = (
        page.locator(drawing.KEYBOARD_CURSOR),
        page.locator(drawing.ACTING_PIECE).locator(drawing.PLATE),
    )
    assert middle(ring) == pytest.approx(middle(acting), abs=2)


def test_the_conditions_cover_no_part_of_the_map(api, visit):
    page = visit(Battle(api, DUELS["calidar"]).address)
    strip = page.get_by_role("list", name="Conditions").bounding_box()
    assert strip["y"] + strip["height"] <= the_map(page).bounding_box()["y"]
