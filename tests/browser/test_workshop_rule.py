"""The quick-ruling page."""

import csv
import json
import re
from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect

import adjudge
from adjudge.kit import percent

SHOT = {
    "shooter": {"accuracy": 26},
    "weapon": {"increment": 100},
    "target": {"toughness": 28, "movement": "walking-away"},
    "distance": 60,
}


def link(rule, situation):
    return "#/rule?" + urlencode({"rule": rule, "situation": json.dumps(situation)})


def entry(page, path):
    return page.locator(f'[data-path="{path}"]')


def expect_verdict(page, situation):
    verdict = adjudge.rule(situation).verdict
    expect(page.get_by_role("region", name="The ruling").get_by_role("status")).to_have_text(
        verdict, ignore_case=True
    )


def test_every_rule_opens_on_its_starter_with_each_given_value_in_sight(visit, api):
    page = visit("#/rule")
    for system in api("GET", "/systems"):
        for rule in api("GET", f"/systems/{system['name']}")["rules"]:
            page.evaluate("address => location.hash = address", f"#/rule?rule={rule['name']}")
            expect(page.get_by_role("heading", name=rule["about"])).to_be_visible()
            expect_verdict(page, rule["starter"])
            for key, value in rule["starter"].items():
                for inner, figure in value.items() if isinstance(value, dict) else []:
                    if type(figure) is int:
                        box = entry(page, f"{key}.{inner}").locator("input:visible, select:visible")
                        assert str(figure) in box.evaluate_all("boxes => boxes.map(box => box.value)")


def test_the_ruling_follows_the_form_and_only_what_was_set_is_sent(visit):
    page = visit(link("eclipse.shot", SHOT))
    expect_verdict(page, {"rule": "eclipse.shot", **SHOT})
    with page.expect_request(lambda request: "250" in (request.post_data or "")) as sent:
        entry(page, "target.movement").locator("select").select_option("still")
        page.get_by_label("Distance", exact=True).fill("250")
    wanted = {"rule": "eclipse.shot", **SHOT, "target": {"toughness": 28}, "distance": 250}
    assert sent.value.post_data_json == {"situation": wanted}
    expect_verdict(page, wanted)


def test_a_named_weapon_replaces_the_typed_figures(visit):
    page = visit(link("eclipse.shot", SHOT))
    with page.expect_request(lambda request: "longbow" in (request.post_data or "")) as sent:
        entry(page, "weapon.type").locator("select").select_option("longbow")
    assert sent.value.post_data_json["situation"]["weapon"] == {"type": "longbow"}


def test_an_error_is_shown_beside_its_field_until_it_is_mended(visit, axe):
    page = visit(link("eclipse.shot", SHOT))
    box = entry(page, "target.toughness").locator("input")
    box.fill("tough")
    expect(entry(page, "target.toughness")).to_contain_text("Must be a plain number")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("button", name="Roll", exact=True)).to_be_disabled()
    assert axe(page) == []
    box.fill("\N{MINUS SIGN}2")
    expect(page.get_by_text("Must be a plain number")).to_have_count(0)
    expect(box).not_to_have_attribute("aria-invalid", "true")
    expect_verdict(page, {"rule": "eclipse.shot", **SHOT, "target": {**SHOT["target"], "toughness": -2}})


def test_a_link_reproduces_the_situation_and_the_roll(visit):
    page = visit("#/rule?rule=calidar.attack")
    page.get_by_role("button", name="Add modifier").click()
    entry(page, "modifiers.0.label").locator("input").fill("<b>Ark and Odin's Eye & Co")
    entry(page, "modifiers.0.value").locator("input").press("ArrowUp")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.get_by_role("region", name="The ruling").get_by_role("group", name="Outcome")).to_be_visible()
    page.get_by_role("button", name="Link to this").click()
    other = visit(page.get_by_label("Copy this link").input_value())
    expect(other.get_by_role("region", name="The ruling")).to_have_text(
        page.get_by_role("region", name="The ruling").text_content()
    )
    expect(other.get_by_role("region", name="The ruling")).to_contain_text("<b>Ark and Odin's Eye & Co")


def test_a_link_that_was_cut_short_opens_the_starter(visit):
    page = visit(link("eclipse.shot", SHOT)[:-20])
    expect(page.get_by_text("That link is not whole")).to_be_visible()
    expect(page.get_by_role("button", name="Roll", exact=True)).to_be_enabled()


def test_real_dice_are_asked_for_in_turn(visit):
    situation = {**SHOT, "target": {**SHOT["target"], "cover": True}}
    page = visit(link("eclipse.shot", situation))
    page.get_by_role("button", name="Use real dice").click()
    expect(page.get_by_role("group", name="Dice to roll")).to_contain_text("Roll 1d20")
    page.keyboard.type("17\n")
    expect(page.get_by_role("group", name="Dice to roll")).to_contain_text("Now roll 2d6")
    for key in ["2", "5", "Enter"]:
        page.keyboard.press(key)
    expect(
        page.get_by_role("region", name="The ruling").get_by_role("group", name="Outcome").locator("kbd")
    ).to_have_text(["17", "2", "5"])
    outcome = adjudge.rule({"rule": "eclipse.shot", **situation}, dice=[17, 2, 5]).result["outcome"]
    expect(
        page.get_by_role("region", name="The ruling").get_by_role("group", name="Outcome").locator("strong")
    ).to_have_text(outcome.capitalize())


def test_a_sweep_charts_the_odds_for_each_value(visit, axe):
    page = visit(link("eclipse.shot", SHOT))
    page.get_by_label("Vary").select_option("target.toughness")
    page.get_by_label("From", exact=True).fill("20")
    page.get_by_label("To", exact=True).fill("23")
    page.get_by_text("The figures", exact=True).wait_for()
    expect(page.get_by_role("region", name="What if?").locator("tbody th")).to_have_text(
        ["20", "21", "22", "23"]
    )
    chart = page.get_by_role("img", name="The odds for each value")
    assert chart.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_bytes().startswith(b"\xef\xbb\xbftarget")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["target.toughness"] for row in rows] == ["20", "21", "22", "23"]
    assert axe(page) == []


@pytest.mark.parametrize(("rule", "scheme"), [("calidar.attack", "dark"), ("intercept.contact", "light")])
def test_on_a_phone_the_answer_stays_in_sight(visit, axe, rule, scheme):
    page = visit(f"#/rule?rule={rule}", phone=True, color_scheme=scheme)
    page.get_by_role("button", name="Add modifier").tap()
    expect(page).to_have_url(re.compile("modifiers"))
    expect(page.get_by_role("region", name="The ruling")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("scrollY") > 500
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert axe(page) == []


def test_a_sweep_of_two_fields_gives_the_allowed_values_and_the_combined_chance(visit):
    attack = {"weapon": "ballista", "target": {"ar": 15, "length": 90}, "distance": 5}
    page = visit(link("calidar.attack", attack))
    page.get_by_label("Vary").select_option("weapon.long")
    page.get_by_label("To", exact=True).fill("7")
    page.get_by_label("And also").select_option("bearings")
    expect(page.get_by_role("region", name="What if?").locator("thead th").nth(2)).to_have_text(
        "Critical or hit"
    )
    assert set(page.get_by_role("region", name="What if?").locator("tbody th").all_text_contents()) == {
        "6",
        "7",
    }
    first_row = page.get_by_role("region", name="What if?").locator("tbody tr").first
    _, bearings, combined, *_ = first_row.locator("th, td").all_text_contents()
    odds = adjudge.rule(attack | {"rule": "calidar.attack", "bearings": bearings}).odds
    assert combined == f"{float(odds['critical'] + odds['hit']):.0%}"


def test_starting_again_can_be_undone(visit):
    page = visit(link("eclipse.shot", SHOT))
    page.get_by_role("button", name="Start again").click()
    page.get_by_role("button", name="Undo").click()
    expect(entry(page, "target.toughness").locator("input")).to_have_value("28")


def test_a_sweeps_csv_has_decimal_commas_where_the_browser_does(visit):
    page = visit(link("eclipse.shot", SHOT), locale="de-DE")
    page.get_by_label("Vary").select_option("target.cover")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    _, first, _ = csv.reader(download.value.path().read_text("utf-8-sig").splitlines(), delimiter=";")
    assert re.fullmatch(r"0,\d+", first[1])


def test_a_link_may_spell_a_fact_in_another_way(visit):
    situation = quote(json.dumps({"AR": 10, "defence": 7}))
    page = visit(f"#/rule?rule=calidar.defense&situation={situation}")
    defense = page.get_by_label("Defense", exact=True)
    expect(defense).to_have_value("7")
    defense.fill("9")
    expect(page.get_by_role("list", name="Odds")).to_contain_text("Saved9%")


def test_a_chart_rounds_a_chance_as_a_ruling_does(visit):
    shares = [ways / 1600 for ways in range(1601)]
    ask = "async shares => shares.map((await import('./ui/ruling.js')).percent)"
    assert visit("#/rule").evaluate(ask, shares) == [percent(share) for share in shares]


def test_a_ruling_and_its_what_if_are_still_there_after_another_screen_or_rule(visit):
    page = visit("#/rule?rule=eclipse.shot")
    page.get_by_label("Distance", exact=True).fill("123")
    page.get_by_label("Vary").select_option("distance")
    page.get_by_label("To", exact=True).fill("77")
    for away, back in [("Dice", "Ruling"), ("Melee", "Shot")]:
        page.get_by_role("link", name=away, exact=True).click()
        expect(page.get_by_label("To", exact=True)).to_have_count(0)
        page.get_by_role("link", name=back, exact=True).click()
        expect(page.get_by_label("Distance", exact=True)).to_have_value("123")
        expect(page.get_by_label("To", exact=True)).to_have_value("77")
        expect(page.get_by_role("region", name="What if?").get_by_role("img")).to_be_visible()
