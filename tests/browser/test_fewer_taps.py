"""The same battle, played with and without its shortcuts, and each click counted."""

import re

import pytest
from browser.table_hands import LURKING, Battle, at_version, button, duel
from playwright.sync_api import expect

COUNT = "window.clicks = 0; addEventListener('pointerdown', () => clicks++, true)"
WHERE = """async ([scene, at]) => {
    const [x, y] = new (await import("./map/layout.js")).Layout(scene).pointOf(at);
    const map = document.querySelector("[role=application]");
    const point = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
    return [point.x, point.y];
}"""


def turn_region(page):
    return page.get_by_role("region", name="Turn", exact=True)


def your_turn(page, battle, side):
    """Waits until the side's player has something to choose, or the battle is over, and gives their view."""
    choice = turn_region(page).get_by_role("button", name="Ask for a hint")
    choice.or_(turn_region(page).get_by_role("link", name="The story")).wait_for()
    view = battle.ask("GET", f"?seat={side}")["view"]
    at_version(page, view["version"])
    return view


def offered(page, words):
    return page.get_by_role("group", name="Orders on offer").get_by_role("button", name=re.compile(words))


def play(api, visit, scenario, side, enemy, seed, take_turn):
    """Gives the clicks that the battle took, and its log."""
    battle = Battle(api, scenario, plays=[side], bots={enemy: "captain"}, seed=seed)
    page = visit(battle.link(side))
    page.evaluate(COUNT)
    while not (view := your_turn(page, battle, side))["outcome"]:
        take_turn(page, view)
        expect(page.get_by_role("main")).not_to_have_attribute("data-version", str(view["version"]))
    return page.evaluate("clicks"), [line["text"] for line in battle.ask("GET")["log"]]


def give(page, view, command):
    """As before there were shortcuts: pick the order, and confirm it if that is asked."""
    label = next(each["label"] for each in view["orders"] if each["command"] == command)
    offered(page, f"^{re.escape(label)}").first.click()
    if button(page, "Confirm").count():
        button(page, "Confirm").click()


def dodge_slowly(page):
    """By way of its ruling. Opening the fold is no click, since there was no fold before."""
    if offered(page, "^Dodge").count() == 1:
        page.get_by_text("How the odds are worked out").dispatch_event("click")
    offered(page, "^Dodge").last.click()
    button(page, "Confirm").click()


def sail(page, view):
    """To three hexes' distance from the enemy, as near as may be, and clear of any counter."""
    places = [each["at"] for each in view["pieces"]]
    enemy = complex(*places[1])
    plans = [each for each in view["plans"] if each["at"] not in places[1:]]
    at = min(plans, key=lambda each: abs(abs(complex(*each["at"]) - enemy) - 3))["at"]
    page.mouse.click(*page.evaluate(WHERE, [view["map"], at]))
    button(page, "Confirm").click()


def test_a_duel_takes_a_third_fewer_clicks(api, visit, record_property):
    def turn(is_quick):
        def take(page, view):
            volley = next((each for each in view["shortcuts"] if each["target"]), None)
            if volley and is_quick:
                expect(offered(page, "^Fire")).to_contain_text("% to hit")
                offered(page, "^Fire").click()
            elif volley or not view["plans"]:
                give(page, view, volley["commands"][0] if volley else "end")
            else:
                sail(page, view)

        return play(api, visit, "calidar/duel", "Crown", "Corsairs", 3, take)

    (before, slow), (after, quick) = turn(False), turn(True)
    record_property("clicks", (before, after))
    assert quick == slow and after <= before * 2 / 3


def test_an_ambush_takes_a_third_fewer_clicks(api, visit, record_property):
    def turn(is_quick):
        def take(page, view):
            legal = {each["command"]: each for each in view["orders"] if not each["refusals"]}
            if "aim lady" in legal and view["round"] < 10:
                if is_quick and view["round"] > 1:
                    return offered(page, "^(Keep aiming|Hold the aim)").click()
                return give(page, view, "aim lady")
            if "dodge" in legal and not is_quick:
                return dodge_slowly(page)
            wanted = ("dodge", "snipe lady head", "shoot lady", "nock", "wait")
            return give(page, view, next(each for each in wanted if each in legal))

        return play(api, visit, "eclipse/ambush", "Ambush", "Escort", 2, take)

    (before, slow), (after, quick) = turn(False), turn(True)
    record_property("clicks", (before, after))
    assert quick == slow and after <= before * 2 / 3


def patrol(lurker):
    """Three of Blue's, who act before a hidden enemy does."""
    scouts = [
        {"type": "longbowman", "name": name, "at": [20, row], "agility": agility}
        for name, row, agility in (("Ann", 40, 900), ("Ben", 100, 600), ("Cy", 160, 300))
    ]
    blue, red = LURKING["sides"]
    return LURKING | {"sides": [blue | {"pieces": scouts}, red | {"pieces": [red["pieces"][0] | lurker]}]}


@pytest.mark.parametrize(
    ("label", "deed"), [("Search with everybody", "searches"), ("End the side's turn", "waits")]
)
def test_one_tap_gives_an_order_to_the_whole_side_for_one_round(api, visit, label, deed):
    battle = Battle(api, patrol({}))
    page = visit(battle.link("Blue"))
    button(page, label).click()
    expect(page.get_by_role("log").get_by_text(deed)).to_have_count(3)
    battle.order("wait")
    assert your_turn(page, battle, "Blue")["round"] == 2
    expect(turn_region(page).get_by_role("heading")).to_have_text("Ann")


def test_a_standing_order_stops_when_an_enemy_is_found(api, visit):
    battle = Battle(api, patrol({"agility": 750}), plays=[])
    page = visit(battle.link("Blue"))
    button(page, "End the side's turn").click()
    expect(page.get_by_role("group", name="Standing order")).to_be_visible()
    lurker = battle.view["pieces"][-1]["id"]
    battle.ask(
        "POST", "/overrule", {"version": battle.view["version"], "path": f"{lurker}.hidden", "value": False}
    )
    battle.order("wait")
    expect(page.get_by_role("status", name="Messages")).to_contain_text("has stopped")
    expect(offered(page, "^End the turn")).to_be_visible()
    assert battle.view["acting"]["piece"] == "ben"


def test_a_dodge_is_one_tap_with_its_odds_on_the_button(api, visit):
    archers = [{"type": "longbowman", "at": [x, 100]} for x in (80, 180)]
    battle = Battle(api, duel("eclipse", [300, 200], *archers))
    battle.order(battle.shots[0]["command"])
    page, version = visit(battle.link(battle.acting), phone=True), battle.view["version"]
    expect(offered(page, "^Dodge").first).to_contain_text("% that the shot wounds")
    offered(page, "^Dodge").first.tap()
    at_version(page, version + 1)
