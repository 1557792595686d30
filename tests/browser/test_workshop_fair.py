"""The page that asks whether a scenario is fair."""

import re
import threading
from concurrent.futures import Future
from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

import adjudge
from adjudge.core.battle.setup.setup import Setup
from adjudge.kit import percent
from adjudge.lab.experiments import run_experiment
from adjudge.lab.tactics import Tactics
from adjudge.lab.verdicts import whole_percent
from adjudge.lab.workers.batches import Workers
from adjudge.web.jobs.simulations import SteppedSimulations

NAMES = ["<b>Ark", "Odin's Eye & Co"]
YARD = {
    "system": "snowballs",
    "size": [6, 4],
    "sides": [
        {"name": NAMES[0], "pieces": [{"type": "pitcher", "name": NAMES[1], "at": [1, 1]}]},
        {"name": NAMES[1], "pieces": [{"type": "scamp", "at": [4, 2]}]},
    ],
}


@pytest.fixture
def yard(api):
    return api("POST", "/scenarios", {"data": YARD})["name"]


@pytest.fixture
def stepped(site):
    """As on the static site. It also spares the test the workers' start."""
    site.services.simulations = SteppedSimulations()


def seed_shown(page):
    return int(page.get_by_text(re.compile(r"Seed \d")).inner_text().split("Seed ")[1].split(".")[0])


@pytest.mark.usefixtures("stepped")
@pytest.mark.parametrize(
    ("then", "saved"),
    [("Save it", "saved/untitled-battle-tuned"), ("Take it into the editor", "saved/untitled-battle-2")],
)
def test_the_answer_rests_on_tactics_and_a_tuning_is_kept(visit, axe, api, yard, then, saved):
    page = visit(f"#/fair?scenario={yard}", phone=True)
    page.get_by_role("button", name="Find out").tap()
    tactics = Tactics(Setup.read(YARD), 10, seed_shown(page), 12)
    run_experiment(tactics, 1, None)
    found = tactics.to_dict()
    expect(page.get_by_text(found["verdict"]["reason"])).to_be_visible()
    skilled = page.get_by_role("list", name="Wins with skill").get_by_role("listitem")
    expect(skilled).to_contain_text([whole_percent(won / 12) for won in found["admirals"]["wins"].values()])
    shares = [re.compile(f"^{whole_percent(share)}") for row in found["wins"] for share in row]
    expect(page.get_by_role("table").first.get_by_role("cell", name="%")).to_have_text(shares)

    page.get_by_role("button", name="Tune this fight").tap()
    page.get_by_label("Change").select_option("sides.0.pieces.0.warmth")
    page.get_by_label("From").fill("two")
    page.get_by_role("button", name="Tune", exact=True).tap()
    expect(page.get_by_text("each need a whole number")).to_be_visible()
    for end in ("From", "To"):
        page.get_by_label(end, exact=True).fill("1")
    page.get_by_role("button", name="Tune", exact=True).tap()
    page.get_by_role("button", name="Save it").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert axe(page) == []
    page.get_by_role("button", name=then).tap()
    if then == "Take it into the editor":
        page.get_by_role("button", name=NAMES[1]).last.wait_for()
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_text("among your scenarios")).to_be_visible()
    if then == "Save it":
        page.wait_for_url(re.compile("tuned"))
        with page.expect_request("**/tactics") as asked:
            page.get_by_role("button", name="Find out").tap()
        assert asked.value.post_data_json["scenario"] == saved
    assert api("GET", f"/scenarios/{saved}")["data"]["sides"][0]["pieces"][0]["warmth"] == 1
    assert api("GET", f"/scenarios/{yard}")["data"] == YARD


def test_leaving_the_page_or_closing_its_tab_stops_the_battles(visit, site, yard, monkeypatch):
    """The battles never come to an end, so nothing else can have stopped them."""
    monkeypatch.setattr(
        "adjudge.web.jobs.simulations.start_workers", lambda *_: nullcontext(Workers(lambda *_: Future()))
    )
    page = visit()
    for leave in (lambda: page.get_by_role("link", name="Dice").click(), page.close):
        page.goto(f"{site.url}/#/fair?scenario={yard}")
        with page.expect_response("**/simulations/*"):
            page.get_by_role("button", name="Find out").click()
        (working,) = [thread for thread in threading.enumerate() if thread.name == "simulation"]
        leave()
        working.join(20 if page.is_closed() else 4)
        assert not working.is_alive()


@pytest.mark.usefixtures("stepped")
def test_chosen_bots_each_have_their_share_of_wins_and_an_interval(visit, axe, yard):
    page = visit(f"#/fair?scenario={yard}", phone=True)
    page.get_by_text("Choose the bots yourself").tap()
    page.get_by_label("Battles").select_option("50")
    page.get_by_role("button", name="Fight it out").tap()
    result = adjudge.simulate(YARD, 50, seed=seed_shown(page))
    for row, side in zip(
        page.get_by_role("list", name="Wins").get_by_role("listitem").all(), NAMES, strict=False
    ):
        least, most = map(percent, result["intervals"][side])
        expect(row).to_have_text(f"{side}{percent(result['wins'][side] / 50)} ({least} to {most})")
    expect(page.get_by_role("rowheader", name=NAMES[1], exact=True)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert axe(page) == []


def test_a_draft_is_weighed_with_progress_and_can_be_stopped(visit, axe):
    page = visit("#/editor?scenario=eclipse/ambush", color_scheme="dark")
    page.get_by_role("button", name="Details").click()
    page.get_by_label("Rounds").fill("33")
    page.get_by_role("button", name="Is this fair?").click()
    expect(page.get_by_label("Scenario")).to_contain_text("in the editor")
    page.get_by_label("How closely").select_option(label="A thorough one (10 times)")
    page.get_by_role("button", name="Find out").click()
    expect(page.get_by_text("battles fought")).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Find out")).to_be_enabled()
    assert axe(page) == []
    page.get_by_role("link", name="Back to the editor").click()
    page.get_by_role("button", name="Details").click()
    expect(page.get_by_label("Rounds")).to_have_value("33")


def test_a_cards_buttons_share_a_line_and_a_tunings_axis_has_round_numbers(visit):
    page = visit()
    card = page.get_by_role("article").filter(has=page.get_by_role("link", name="Is this fair?")).first
    buttons = card.get_by_role("button").or_(card.get_by_role("link"))
    expect(buttons).to_have_count(4)
    assert len(set(buttons.evaluate_all("buttons => buttons.map((each) => each.offsetTop)"))) == 1
    point = {"values": {"sr": 120}, "share": 0.5, "interval": [0.4, 0.6]}
    found = point | {"axes": {"sr": list(range(40, 241))}, "names": {}, "tried": [point], "target": 0.5}
    ticks = """async (found) => {
        const { tuningChart } = await import("./fair/tuning-chart.js");
        return [...tuningChart(found).querySelectorAll("text[dy='20']")].map((each) => each.textContent);
    }"""
    assert page.evaluate(ticks, found) == ["50", "100", "150", "200"]


@pytest.mark.usefixtures("stepped")
def test_is_it_fair_now_asks_about_the_tuned_fight_at_once(visit, yard):
    page = visit(f"#/fair?scenario={yard}&ask=now")
    page.get_by_role("button", name="Tune this fight").click()
    page.get_by_label("Change").select_option("sides.0.pieces.0.warmth")
    for end in ("From", "To"):
        page.get_by_label(end, exact=True).fill("1")
    page.get_by_role("button", name="Tune", exact=True).click()
    page.get_by_role("button", name="Is it fair now?").wait_for()
    with page.expect_request("**/tactics") as asked:
        page.get_by_role("button", name="Is it fair now?").click()
    assert asked.value.post_data_json["data"]["sides"][0]["pieces"][0]["warmth"] == 1


def test_an_abbreviation_keeps_its_capitals_in_any_label(visit):
    keys = ["ac", "thac0", "hp_left", "effective_ar", "mv_by_feet", "arc", "walking-away"]
    ask = "keys => import('./ui/words.js').then(({ spoken }) => keys.map(spoken))"
    labels = ["AC", "THAC0", "HP left", "Effective AR", "MV by feet", "Arc", "Walking away"]
    assert visit("#/fair").evaluate(ask, keys) == labels
