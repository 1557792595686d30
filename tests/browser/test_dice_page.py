"""The dice page: expressions side by side, and rules of one's own."""

from urllib.parse import urlencode

import pytest
from browser import drawing
from playwright.sync_api import expect

LUCK = """\
rule: own.luck
define:
  facts: {luck: 50}
  steps:
    throw: d100
  outcomes: {lucky: throw <= luck, unlucky: true}
"""
TOO_LARGE = "60d100kh30"


def dice(*rolls):
    return "#/dice?" + urlencode([("roll", each) for each in rolls])


def own(text):
    return "#/dice?" + urlencode({"own": "", "text": text})


def chart(page):
    return page.get_by_role("region", name="Chart", exact=True).get_by_role("img")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def visitor(visit, address, **options):
    """A browser that has never had the game master's token."""
    page = visit(f"{address}&token=", **options)
    assert page.evaluate("localStorage.getItem('adjudge.master')") is None
    return page


def shared(page):
    press(page, "Link to this")
    return page.get_by_label("Copy this link").input_value()


def throw(page, *faces):
    for number, face in enumerate(faces, 1):
        page.get_by_label(f"Die {number}" if faces[1:] else "Die", exact=True).fill(str(face))
    press(page, "Use these dice")


def row(page, total):
    return page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=total, exact=True))


def test_a_visitor_compares_dice_and_a_link_brings_it_all_back(visit, axe):
    page = visitor(visit, "#/dice?", phone=True)
    expect(page.get_by_role("group", name="What was understood")).to_contain_text(
        "From 2 to 12, 7 on average"
    )
    heights = (
        chart(page)
        .locator(drawing.CHART_BAR)
        .evaluate_all("bars => bars.map(bar => bar.height.baseVal.value)")
    )
    assert [round(height / heights[0], 2) for height in heights] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    press(page, "+ Compare with other dice")
    page.keyboard.type("d12")
    page.get_by_text("The figures", exact=True).click()
    expect(row(page, "7").locator("td")).to_have_text(["16.7%", "8.3%"])
    press(page, "At most")
    expect(row(page, "1 or less").locator("td")).to_have_text(["0%", "8.3%"])
    press(page, "At least")
    press(page, "Roll")
    rolled = page.get_by_role("group", name="Outcome").text_content()
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    other = visitor(visit, shared(page))
    expect(other.get_by_role("group", name="Outcome")).to_have_text(rolled)
    other.get_by_text("The figures", exact=True).click()
    expect(row(other, "10 or more").locator("td")).to_have_text(["16.7%", "25%"])


def test_many_totals_are_grouped_by_round_numbers(visit):
    page = visit(dice("d1000*2"))
    expect(page.get_by_role("region", name="Chart", exact=True)).to_contain_text(
        "Totals are in groups of 20."
    )
    chart(page).hover(position={"x": 48, "y": 100})
    expect(page.get_by_role("list", name="Key", exact=True).locator("b")).to_have_text(["1 to 20:", "1%"])
    press(page, "At least")
    chart(page).hover(position={"x": 56, "y": 100})
    expect(page.get_by_role("list", name="Key", exact=True).locator("b")).to_have_text(
        ["20 or more:", "99.1%"]
    )


def test_a_mistake_is_marked_at_its_place_and_leaves_the_last_chart(visit):
    page = visit(dice("3d6", "5d10>8"))
    expect(page.get_by_role("paragraph").filter(has_text="5d10cs>=8")).to_be_visible()
    expect(
        page.get_by_role("region", name="Chart", exact=True).get_by_role("list", name="Chance of yes")
    ).to_contain_text(">99.9%")
    expect(chart(page).locator(drawing.CHART_BAR)).to_have_count(16)
    page.get_by_label("Dice 1", exact=True).fill("2d6[🔥] + oops + 1")
    expect(page.get_by_role("mark", include_hidden=True)).to_have_text("oops")
    expect(page.get_by_text("The chart still shows 3d6.")).to_be_visible()
    expect(chart(page).locator(drawing.CHART_BAR)).to_have_count(16)


@pytest.mark.parametrize(("typed", "total"), [("00", "100"), ("77", "77"), ("07", "7")])
def test_a_percentile_roll_may_be_typed_whole(visit, typed, total):
    page = visit(dice("d100"))
    press(page, "Use real dice")
    page.get_by_label("Tens").fill(typed)
    press(page, "Use these dice")
    expect(page.get_by_role("group", name="Outcome").locator("strong")).to_have_text(total)


def test_real_dice_are_asked_for_in_turn_and_a_wrong_face_can_be_typed_again(visit):
    page = visit(dice("d6!+2dF"))
    press(page, "Use real dice")
    throw(page, 6)
    expect(page.get_by_role("group", name="Dice to roll")).to_contain_text("Now roll 1d6")
    throw(page, 2)
    expect(page.get_by_role("group", name="Dice to roll")).to_contain_text("2 dice (-1, 0, 1)")
    throw(page, -1, 3)
    expect(page.get_by_text("This die shows -1, 0, 1.")).to_be_visible()
    throw(page, -1, 0)
    expect(page.get_by_role("group", name="Outcome").locator("strong")).to_have_text("7")
    page.reload()
    expect(page.get_by_role("group", name="Outcome").locator("kbd")).to_have_text(["6", "2", "-1", "0"])


def test_dice_and_rules_too_large_for_exact_odds_are_sampled_and_say_so(visit):
    page = visit(dice(TOO_LARGE))
    press(page, "Estimate from a sample")
    expect(page.get_by_role("group", name="What was understood")).to_contain_text("An estimate from")
    expect(page.get_by_role("list", name="Key", exact=True)).to_contain_text("(estimate)")

    page.goto(page.url.split("#")[0] + own(LUCK.replace("d100", TOO_LARGE)))
    expect(page.get_by_role("region", name="The ruling").get_by_role("status")).to_have_text(
        "Too large for exact odds"
    )
    press(page, "Estimate from a sample")
    expect(page.get_by_role("region", name="The ruling").get_by_role("status")).to_contain_text("estimate")
    press(page, "Roll")
    expect(page.get_by_role("group", name="Outcome").locator("kbd")).to_have_count(60)
    expect(page.get_by_role("region", name="The ruling").get_by_role("list", name="Odds")).to_be_visible()


def test_a_rule_gets_a_form_a_sweep_and_a_link_and_its_mistakes_are_placed(visit, axe):
    page = visitor(visit, "#/dice?own", phone=True)
    text, verdict = (
        page.get_by_label("The rule, in YAML"),
        page.get_by_role("region", name="The ruling").get_by_role("status"),
    )
    text.fill(LUCK)
    page.get_by_label("Luck", exact=True).fill("30")
    expect(verdict).to_have_text("Lucky: 30%")
    # The first shows when the rule is read, and the second only when its odds are worked out.
    for step, place in [("d100 + lukc", "lukc"), ("'d100 / (d2 - 1)'", "/")]:
        text.fill(LUCK.replace("d100", step))
        expect(page.get_by_role("mark", include_hidden=True)).to_have_text(place)
        expect(page.get_by_role("button", name="Line 5")).to_be_visible()
    assert axe(page) == []
    text.fill(LUCK.replace("d100", "d50"))
    expect(verdict).to_have_text("Lucky: 60%")
    page.get_by_label("Vary").select_option("luck")
    expect(page.get_by_role("region", name="What if?").get_by_role("img")).to_be_visible()
    press(page, "Use real dice")
    throw(page, 31)
    expect(page.get_by_role("group", name="Outcome").locator("strong")).to_have_text("Unlucky")
    expect(page.get_by_role("button", name="Save to house tables")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    other = visitor(visit, shared(page))
    expect(other.get_by_role("region", name="The ruling").get_by_role("status")).to_have_text("Lucky: 60%")
    expect(other.get_by_role("group", name="Outcome").locator("kbd")).to_have_text(["31"])


def test_a_typed_rule_outlasts_a_reload_a_second_tab_and_another_example(visit):
    page = visit("#/dice?own")
    page.get_by_label("The rule, in YAML").fill("rule: own.first\ndefine: [")
    page.reload()
    expect(page.get_by_label("The rule, in YAML")).to_have_value("rule: own.first\ndefine: [")
    second = page.context.new_page()
    second.goto(page.url)
    second.get_by_label("The rule, in YAML").fill("rule: own.second")
    page.get_by_label("The rule, in YAML").fill("rule: own.third")
    page.get_by_role("link", name="Volley").click()
    expect(page.get_by_label("Shots", exact=True)).to_have_value("12")
    for name in ("second", "third"):
        page.get_by_role("link", name=name).click()
        expect(page.get_by_label("The rule, in YAML")).to_have_value(f"rule: own.{name}")


def test_a_saved_rule_is_on_the_ruling_page_and_is_replaced_only_on_request(visit, api):
    def kept():
        return [rule["define"]["steps"] for rule in api("GET", "/own")["house"]]

    page = visit(own(LUCK))
    press(page, "Save to house tables")
    expect(page.get_by_role("link", name="Luck", exact=True)).to_be_visible()
    page.get_by_label("The rule, in YAML").fill(typed := f"# Mine\n{LUCK.replace('d100', 'd200')}")
    api("PUT", "/own/own.luck", {"text": LUCK.replace("d100", "d8"), "replaces": LUCK})
    page.reload()
    press(page, "Save to house tables")
    expect(page.get_by_role("dialog")).to_contain_text("has been changed since you opened it")
    press(page, "Cancel")
    assert kept() == [{"throw": "d8"}]
    press(page, "Save to house tables")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        press(page, "Replace it")
    assert kept() == [{"throw": "d200"}]

    other = visitor(visit, "#/dice?own&house=own.luck")
    expect(other.get_by_label("The rule, in YAML")).to_have_value(typed)
    other.get_by_role("link", name="Ruling").click()
    other.get_by_role("link", name="House rules").click()
    expect(other.get_by_role("region", name="The ruling").get_by_role("status")).to_have_text("Lucky: 25%")

    press(page, "Remove Luck")
    press(page, "Remove it")
    expect(page.get_by_role("link", name="Luck", exact=True)).to_have_count(0)
    assert kept() == []
