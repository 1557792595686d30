"""All of a turn can be seen and tapped on a phone."""

import pytest
from browser import drawing
from browser.table_hands import DUELS, Battle, advice, at_version, button, duel, in_order, piece, the_map
from playwright.sync_api import expect

# Whatever a finger cannot reach without scrolling or panning.
OUT_OF_REACH = """(map, [words, places, actingHalo, openGround]) => {
    const middle = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const under = (element) => document.elementFromPoint(...middle(element));
    const marks = map.querySelectorAll(places);
    const own = map.querySelector(actingHalo).parentNode;
    const isOpenGround = map.querySelector(openGround);
    const walks = [...marks].filter((mark) => isOpenGround && own.contains(under(mark)));
    return [
        ...words.filter((each) => !each.contains(under(each))).map((each) => each.textContent),
        ...[...marks].filter((mark) => !map.contains(under(mark))).map((mark) => `at ${middle(mark)}`),
        ...(walks.length > 0 ? [`${walks.length} marks under the piece's own counter`] : []),
    ];
}"""
OUTSIDE = """(map, texts) => {
    const frame = map.getBoundingClientRect();
    return [...map.querySelectorAll(texts)].flatMap((words) => {
        const { left, right, width } = words.getBoundingClientRect();
        return width ? [[words.textContent, left < frame.left || right > frame.right]] : [];
    });
}"""


def out_of_reach(page):
    buttons = page.get_by_role("group", name="Other orders").first.get_by_role("button")
    words = [*advice(page).element_handles(), *buttons.element_handles()]
    halo = f"{drawing.ACTING_PIECE} {drawing.HALO}"
    return the_map(page).evaluate(
        OUT_OF_REACH, [words, drawing.PLACE_IN_REACH, halo, drawing.OPEN_GROUND_IN_REACH]
    )


@pytest.mark.parametrize(
    ("scenario", "side", "enemy"),
    [
        ("eclipse/ambush", "Ambush", "Escort"),
        ("calidar/duel", "Crown", "Corsairs"),
        ("intercept/rendezvous", "Patrol", "Raider"),
    ],
)
def test_the_prompt_the_end_of_the_turn_and_each_mark_are_in_reach_on_every_turn(
    api, visit, scenario, side, enemy
):
    data = api("GET", f"/scenarios/{scenario}")["data"]
    data |= {"rounds": 5, "sides": [each | {"wins": []} for each in data["sides"]]}
    battle = Battle(api, data, plays=[side], bots={enemy: "captain"})
    page = visit(battle.link(side), phone=True)
    marks = 0
    while True:
        button(page, "Ask for a hint").or_(button(page, "Watch it again")).wait_for()
        if (view := battle.view)["outcome"]:
            break
        assert out_of_reach(page) == []
        marks += page.locator(drawing.PLACE_IN_REACH).count()
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        if button(page, "Climb down").count():
            button(page, "Climb down").dispatch_event("click")
        elif view["plans"]:
            safest = min(view["plans"], key=lambda plan: bool(plan["warning"] or plan["risk"]))
            page.get_by_label("Or pick a move").select_option(safest["command"])
        else:
            page.get_by_role("group", name="Other orders").first.get_by_role("button").last.dispatch_event(
                "click"
            )
        if button(page, "Confirm").count():
            expect(button(page, "Confirm")).to_be_in_viewport(ratio=1)
            button(page, "Confirm").dispatch_event("click")
        expect(page.get_by_role("main")).not_to_have_attribute("data-version", str(view["version"]))
    assert marks > 0


def test_a_shots_result_stays_in_sight_while_the_battle_goes_on(api, visit):
    battle = Battle(api, DUELS["calidar"])
    page = visit(battle.link(battle.acting), phone=True)
    page.get_by_role("button", name="Attack").first.tap()
    button(page, "Confirm").tap()
    at_version(page, 1)
    shot = next(line["text"] for line in battle.ask("GET")["log"] if line["ruling"])
    for version in (2, 3):
        battle.pass_turn()
        at_version(page, version)
    expect(page.get_by_role("region", name="Turn", exact=True).get_by_text(shot)).to_be_in_viewport(ratio=1)


def test_a_phone_that_slept_catches_up_and_plays_on(api, visit):
    battle = Battle(api, DUELS["eclipse"])
    page = visit(battle.link(battle.acting), phone=True)
    at_version(page, 0)
    phone = page.context.new_cdp_session(page)
    page.context.set_offline(True)
    phone.send("Page.setWebLifecycleState", {"state": "frozen"})
    for _ in range(2):
        battle.order("wait")
    phone.send("Page.setWebLifecycleState", {"state": "active"})
    page.context.set_offline(False)
    at_version(page, 2)
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect(page.get_by_role("log")).to_have_text(in_order(each["text"] for each in battle.ask("GET")["log"]))
    button(page, "End the turn").tap()
    at_version(page, 3)


def test_words_at_the_edge_stay_on_the_screen_and_a_chance_says_what_it_is_of(api, visit):
    fight = duel(
        "eclipse",
        [300, 200],
        {"type": "longbowman", "at": [2, 30], "name": "Longbowman of the west"},
        {"type": "longbowman", "at": [150, 100]},
        map_notes=[{"at": [1, 180], "text": "The ford is waist deep"}],
    )
    fight["sides"][0]["wins"] = [{"reach": [295, 150], "within": 5}]
    page = visit(Battle(api, fight).address, phone=True)
    at_version(page, 0)
    page.get_by_role("application").press("0")
    clipped = dict(page.get_by_role("application").evaluate(OUTSIDE, drawing.WORDS_ON_THE_MAP))
    assert {"Goal of Blue", "Longbowman of the west", "The ford is waist deep"} <= set(clipped)
    assert not any(clipped.values()), clipped
    figure, of = page.locator(drawing.CHANCE_TAG).text_content().split("% ")
    assert 0 < float(figure) <= 100 and of.startswith("to ")


SIDEWAYS = {"viewport": {"width": 844, "height": 390}}
IS_ON_TOP = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.mark.parametrize("held", [{}, SIDEWAYS], ids=["upright", "sideways"])
def test_the_lady_is_in_plain_sight_and_her_death_is_news(api, visit, held):
    battle = Battle(api, "eclipse/ambush", plays=[])
    for _ in range(8):
        battle.order("aim lady")
    page = visit(battle.link("Ambush"), phone=True, **held)
    shot = page.get_by_role("button", name="Shoot at Lady")
    expect(shot).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("application").get_by_text("Lady", exact=True)).to_be_visible()
    assert shot.evaluate(IS_ON_TOP) and piece(page, "Lady").evaluate(IS_ON_TOP)
    for command in (*["aim lady"] * 3, "snipe lady head", "wait", "wait", "search", "search"):
        battle.order(command)
    page = visit(battle.link("Escort"), phone=True, **held)
    expect(
        page.get_by_role("region", name="Turn", exact=True).get_by_text("Lady is slain")
    ).to_be_in_viewport()


def test_a_finger_leaves_no_button_looking_chosen(visit):
    page = visit("#/rule", phone=True)
    link = button(page, "Link to this")
    look = "button => getComputedStyle(button).backgroundColor"
    before = link.evaluate(look)
    link.tap()
    assert link.evaluate(look) == before
