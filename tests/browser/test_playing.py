"""Players at the table: whole battles, phones, keyboards and lost connections."""

import re
from urllib.parse import urlsplit

import pytest
from browser import drawing
from browser.table_hands import (
    ARK,
    DUELS,
    ODIN,
    Battle,
    at_version,
    button,
    in_order,
    middle,
    names_on_the_map,
    nearest_move,
    piece,
    take_turn,
)
from playwright.sync_api import expect
from web_client import serving


def forces(page):
    return page.get_by_role("region", name="Forces").get_by_role("button")


@pytest.mark.parametrize("game", DUELS)
def test_two_seats_play_a_battle_to_its_end_by_clicking(api, visit, game):
    battle = Battle(api, DUELS[game])
    pages = {side: visit(battle.link(side)) for side in ("Blue", "Red")}
    done = []
    while not (view := battle.view)["outcome"]:
        for side, page in pages.items():
            at_version(page, view["version"])
            turn = "yours" if side == view["acting"]["side"] else "theirs"
            expect(page.get_by_role("region", name="Turn", exact=True)).to_have_attribute("data-mood", turn)
        page = pages[view["acting"]["side"]]
        done.append(take_turn(page, may_shoot="move" in done))
        at_version(page, view["version"] + 1)
    assert {"move", "shot"} <= set(done)
    winner, reason = view["outcome"]["winner"], view["outcome"]["reason"]
    for page in pages.values():
        expect(page.get_by_role("status", name="Status").get_by_role("heading")).to_have_text(
            f"Victory for {winner}" if winner else "Nobody wins"
        )
        expect(page.get_by_role("status", name="Status")).to_contain_text(
            reason.split(": ", 1)[-1], ignore_case=True
        )


def test_names_show_exactly_as_typed(api, visit):
    battle = Battle(api, DUELS["calidar"])
    page = visit(battle.link(battle.acting))
    expect(page.get_by_role("heading", level=1)).to_have_text("Fish & <i>ships")
    expect(names_on_the_map(page)).to_have_text([ARK, ODIN])
    expect(forces(page)).to_contain_text([ARK, ODIN])
    take_turn(page)
    for name in (ARK, ODIN):
        expect(page.get_by_role("log")).to_contain_text(name)
    assert page.locator("b, i").count() == 0


def test_pointing_at_a_target_shows_each_step_and_the_log_opens_into_the_roll(api, visit):
    battle = Battle(api, DUELS["calidar"])
    shots = battle.shots
    page = visit(battle.link(battle.acting))
    page.locator(drawing.TARGET).locator(drawing.COUNTER).hover()
    label = page.get_by_role("tooltip").get_by_role("strong").first.inner_text()
    shot = next(each for each in shots if each["label"] == label)
    for step in shot["ruling"]["steps"]:
        expect(page.get_by_role("tooltip")).to_contain_text(step["label"])
    take_turn(page)
    page.get_by_role("log").locator("summary").first.click()
    rolled = next(line["ruling"] for line in battle.ask("GET")["log"] if line["ruling"])
    expect(page.get_by_role("log").locator("kbd")).to_have_text(
        [str(face) for face in rolled["result"]["dice"]]
    )


@pytest.mark.parametrize("game", ["calidar", "intercept"])
def test_a_tap_lands_on_the_place_that_is_drawn_there(api, visit, game):
    battle = Battle(api, DUELS[game])
    page = visit(battle.address)
    at_version(page, 0)
    misses = page.evaluate(
        """async (scene) => {
            const layout = new (await import("./map/layout.js")).Layout(scene);
            const places = Array.from({ length: 36 }, (_, at) => [at % 6, Math.floor(at / 6)]);
            return places.filter((place) => layout.corners(place).some((corner) => {
                const inside = layout.pointOf(place).map((at, axis) => 0.05 * at + 0.95 * corner[axis]);
                return String(layout.placeAt(inside)) !== String(place);
            }));
        }""",
        battle.view["map"],
    )
    assert misses == []


def test_even_columns_of_hexes_sit_half_a_hex_lower(api, visit):
    battle = Battle(api, DUELS["calidar"])
    for version, (each, at) in enumerate(zip(battle.view["pieces"], ([4, 3], [9, 3]), strict=True)):
        battle.ask("POST", "/overrule", {"version": version, "path": f"{each['id']}.at", "value": at})
    page = visit(battle.link())
    (even_x, even_y), (odd_x, odd_y) = (
        middle(piece(page, name).locator(drawing.PLATE)) for name in (ARK, ODIN)
    )
    a_hex = (odd_x - even_x) / 5 / (3**0.5 / 2)
    assert even_y - odd_y == pytest.approx(a_hex / 2, abs=1)


def test_a_phone_plots_with_one_tap_and_confirms_without_scrolling(api, visit):
    battle = Battle(api, DUELS["intercept"])
    before = battle.view
    page = visit(battle.link(battle.acting), phone=True)
    at_version(page, 0)
    page.touchscreen.tap(*nearest_move(page))
    expect(button(page, "Confirm")).to_be_in_viewport(ratio=1)
    assert battle.view == before
    page.get_by_role("group", name="Facing").get_by_role("button", pressed=False).first.tap()
    label = page.get_by_role("group", name="Order in hand").get_by_role("strong").first.inner_text()
    button(page, "Confirm").tap()
    at_version(page, 1)
    plan = next(each for each in before["plans"] if each["label"] == label)
    moved = next(each for each in battle.view["pieces"] if each["id"] == before["acting"]["piece"])
    assert (moved["at"], moved["facing"]) == (plan["at"], plan["facing"])
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_two_fingers_zoom_and_one_pans(api, visit):
    page = visit(Battle(api, DUELS["calidar"]).link(), phone=True)
    at_version(page, 0)
    screen = page.context.new_cdp_session(page)

    def swipe(*moments):
        for at, places in enumerate([*moments, []]):
            kind = "touchStart" if at == 0 else "touchMove" if places else "touchEnd"
            points = [{"id": finger, "x": x, "y": 230} for finger, x in enumerate(places)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return [float(each) for each in page.get_by_role("application").get_attribute("viewBox").split()]

    whole = swipe([100], [150])
    near = swipe([170, 220], [145, 245], [120, 270])
    assert near[2] == pytest.approx(whole[2] / 3, rel=0.05)
    assert swipe([200], [150], [100])[0] > near[0]


def test_the_keyboard_alone_moves_on_open_ground(api, visit):
    battle = Battle(api, DUELS["eclipse"])
    name = ARK if battle.acting == "Blue" else ODIN
    x, y = battle.place_of(name)
    page = visit(battle.link(battle.acting))
    page.get_by_role("application").focus()
    for key in [*["Shift+ArrowUp"] * 9, "Enter", "Enter"]:
        page.keyboard.press(key)
    at_version(page, 1)
    assert battle.place_of(name) == [x, y - 9]


def test_a_crash_is_shown_with_its_odds_before_the_move_is_confirmed(api, visit):
    battle = Battle(
        api, DUELS["intercept"] | {"planets": [{"name": "Rock", "at": [11, 12], "size": "large"}]}
    )
    plans = battle.view["plans"]
    risky = next(each for each in plans if each["risk"])
    page = visit(battle.link(battle.acting))
    page.get_by_label("Or pick a move").select_option(risky["command"])
    expect(
        page.get_by_role("group", name="Order in hand")
        .get_by_role("list", name="Odds")
        .get_by_role("listitem")
    ).to_have_count(len(risky["risk"]["odds"]))
    assert battle.view["version"] == 0


def test_a_seat_catches_up_after_the_server_restarts(tmp_path, visit, client):
    with serving(tmp_path / "restarted") as site:
        battle = Battle(client(site), DUELS["calidar"])
        page = visit(battle.link("Blue"))
        at_version(page, 0)
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    # On another port the page cannot see these orders given.
    with serving(tmp_path / "restarted") as elsewhere:
        battle.api = client(elsewhere)
        battle.order(battle.shots[0]["command"])
        told = [line["text"] for line in battle.ask("GET", "?seat=Blue")["log"]]
    with serving(tmp_path / "restarted", port=urlsplit(site.url).port):
        at_version(page, 1)
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        expect(page.get_by_role("log")).to_have_text(in_order(told))


def test_an_order_from_a_screen_that_fell_behind_is_refused_and_the_screen_catches_up(api, visit):
    battle = Battle(api, DUELS["eclipse"])
    page = visit("#/rule")
    page.route(
        lambda url: url.endswith("since=1") and "orders" not in url, lambda route: route.abort()
    )  # no stream, and no poll
    page.goto(battle.link(battle.acting))
    at_version(page, 0)
    battle.order("wait")
    button(page, "End the turn").click()
    expect(page.get_by_role("status", name="Messages").get_by_role("paragraph")).to_contain_text("moved on")
    at_version(page, 1)
    assert battle.view["version"] == 1


def test_the_slider_replays_and_returns_to_the_present(api, visit):
    battle = Battle(api, DUELS["intercept"])
    page = visit(battle.address)
    at_version(page, 0)

    def places():
        return forces(page).all_text_contents()

    start = places()
    take_turn(page)
    at_version(page, 1)
    now = places()
    page.get_by_role("slider", name="Replay").fill("0")
    at_version(page, 0)
    assert places() == start != now
    expect(page.locator(drawing.PLACE_IN_REACH)).to_have_count(0)
    button(page, "Back to the present").click()
    assert places() == now


def test_a_shot_is_animated_for_a_spectator(api, visit):
    battle = Battle(api, DUELS["calidar"])
    page = visit(battle.link(), reduced_motion="no-preference")
    at_version(page, 0)
    page.evaluate("addEventListener('animationstart', (event) => (window[event.animationName] = true))")
    battle.order(battle.shots[0]["command"])
    page.wait_for_function("() => window.fly")
    expect(page.get_by_role("group", name="Orders on offer").get_by_role("button")).to_have_count(0)


def test_each_button_says_what_its_chance_is_of_and_shows_its_risk_first(api, visit):
    battle = Battle(api, "intercept/forced-landing")
    while not (risky := [each for each in battle.view["orders"] if each["warning"]]):
        battle.pass_turn()
    version = battle.view["version"]
    page = visit(battle.link(battle.acting), phone=True)
    page.get_by_text("Move one step at a time").click()
    for offer in risky[-3:]:
        page.get_by_role("button", name=offer["label"]).first.click()
        expect(page.get_by_role("group", name="Risk")).to_contain_text(offer["warning"])
        button(page, "Cancel").click()
    assert battle.view["version"] == version
    battle = Battle(api, DUELS["calidar"])
    shot = visit(battle.address).get_by_role("button", name="Attack").first
    expect(shot).to_have_text(re.compile(r"\d% to hit$"))
