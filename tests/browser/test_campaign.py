"""From one battle to the next: survivors, their players, their cards and their story."""

from io import BytesIO

from browser import drawing
from browser.table_hands import (
    ARK,
    DUELS,
    ODIN,
    Battle,
    button,
    listed_pieces,
    seat_in_words,
    take_turn,
    the_map,
)
from PIL import Image
from playwright.sync_api import expect


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def fleets():
    """Odin's Eye is one hit from falling, and Ark has a consort."""
    duel = DUELS["calidar"]
    (ark,), (odin,) = (side["pieces"] for side in duel["sides"])
    skiff = {"type": "cutter", "name": "Skiff", "at": [1, 1]}
    blue = {"name": "Blue", "pieces": [ark, skiff], "wins": [{"defeat": ODIN}]}
    red = {
        "name": "Red",
        "pieces": [odin | {"type": "manticore", "sr_left": 1}, skiff | {"name": "Punt", "at": [17, 13]}],
    }
    return duel | {"rounds": 30, "sides": [blue, red]}


def test_a_battle_on_our_map_is_carried_into_a_second_and_its_cards_show_the_damage(visit, api, axe):
    page = visit(f"#/editor?scenario={api('POST', '/scenarios', {'data': fleets()})['name']}")
    Image.new("RGB", (180, 140), "teal").save(ours := BytesIO(), "PNG")
    button(page, "Picture").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Upload a map picture").click()
    chooser.value.set_files({"name": "ours.png", "mimeType": "image/png", "buffer": ours.getvalue()})
    page.wait_for_selector(drawing.LOADED_MAP_PICTURE)
    with page.expect_response(lambda response: response.request.method == "PUT") as saved:
        button(page, "Save").click()

    first = Battle(api, saved.value.json()["name"], plays=["Blue", "Red"])
    first.ask("POST", "/damage", {"version": 0, "name": ARK, "amount": 20})
    first.ask("POST", "/condition", {"version": 1, "name": ARK, "condition": {"label": "Cursed"}})
    page.evaluate("address => location.hash = address", first.address)
    seat_in_words(page).wait_for()
    page.wait_for_selector(drawing.LOADED_MAP_PICTURE)
    take_turn(page)
    expect(page.get_by_role("main")).not_to_have_attribute("data-version", "2")
    while not (view := first.view)["outcome"]:
        if shots := [each["command"] for each in first.shots if each["target"] == view["pieces"][2]["id"]]:
            first.ask(
                "POST",
                "/orders",
                {"version": view["version"], "command": shots[0], "modifiers": {"Fate": 99}},
            )
        else:
            first.pass_turn()
    left = view["pieces"][0]["gauges"][0]["value"]
    assert (view["outcome"]["winner"], left <= 100) == ("Blue", True)
    phone = visit(old_link := first.link(name="Mira", pieces=["b-ark"]), phone=True)
    the_map(phone).wait_for()

    reader = visit(first.link(name="Tom", side="Red"), phone=True)
    link(reader, "The story").click()
    reader.get_by_role("heading", name="Who did what").wait_for()

    link(page, "Next battle").click()
    ark = page.get_by_role("article", name=ARK)
    expect(ark).to_contain_text(f"SR {left} of 120")
    expect(page.get_by_role("article", name=ODIN)).to_contain_text("fallen")
    assert axe(page) == []
    assert sum(each.endswith("(yours)") for each in page.locator("option").all_inner_texts()) == 1
    ark.get_by_label("Repair or heal by").fill("5o")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert").filter(has_text=f"heal {ARK} by must be a whole number")).to_be_visible()
    ark.get_by_label("Repair or heal by").fill("5")
    page.keyboard.press("Tab")
    button(page, "Begin the next battle").click()
    seat_in_words(page).wait_for()
    page.wait_for_selector(drawing.LOADED_MAP_PICTURE)
    second = Battle.latest(api)
    assert [each["name"] for each in second.view["pieces"]] == [ARK, "Skiff", "Punt"]

    phone.wait_for_url(f"**id={second.id}**")
    phone.goto(old_link)
    phone.wait_for_url(f"**id={second.id}**")
    expect(seat_in_words(phone)).to_have_text(f"Mira · {ARK}")

    expect(reader.get_by_text("The next battle has begun.")).to_be_visible()
    with reader.expect_download() as download:
        button(reader, "Download as Markdown").click()
    assert "As Red knew it" in download.value.path().read_text()
    button(reader, "Go to it").click()
    reader.wait_for_url(f"**/battle?id={second.id}**")

    page.evaluate("id => location.hash = `#/print?id=${id}&parts=cards`", second.id)
    card, lost = page.get_by_role("article", name=ARK), 120 - left - 5
    expect(card.get_by_role("img", name=f"SR: {lost} of 120 crossed off")).to_be_visible()
    expect(card).to_contain_text("Cursed")
    expect(card.locator(drawing.CROSSED_BOX)).to_have_count(lost)
    expect(page.get_by_role("article", name=ODIN)).to_have_count(0)
    assert page.pdf(prefer_css_page_size=True).startswith(b"%PDF")


def test_a_piece_is_kept_a_wiped_out_side_starts_fresh_and_the_story_is_downloaded(visit, api):
    battle = Battle(api, DUELS["eclipse"])
    page = visit(battle.address)
    page.get_by_role("region", name="Forces").get_by_role("button").filter(has_text=ARK).click()
    page.get_by_role("region", name="Selected piece").locator("summary").filter(has_text="Overrule").click()
    button(page, "Keep it in the roster").click()
    button(page, "Keep it").click()
    expect(page.get_by_role("status", name="Messages").get_by_role("paragraph")).to_have_text(
        f"{ARK} is in the roster."
    )
    battle.ask("POST", "/damage", {"version": battle.view["version"], "name": ODIN, "amount": 99})

    link(page, "The story").click()
    expect(page.get_by_role("article")).to_contain_text(f"{ODIN} of Red: fallen in round 1.")
    expect(page.get_by_role("img", name="Map of").get_by_text(ARK)).to_be_visible()
    with page.expect_download() as download:
        button(page, "Download as Markdown").click()
    assert "## Losses" in download.value.path().read_text()
    link(page, "Back to the battle").click()
    link(page, "Next battle").click()
    expect(button(page, "Begin the next battle")).to_be_disabled()
    button(page, "Fresh pieces for Red").click()
    button(page, "Begin the next battle").click()
    expect(page.locator(drawing.PIECE)).to_have_count(2)

    page.evaluate("location.hash = '#/editor?scenario=eclipse/hill'")
    listed_pieces(page).first.click()
    button(page, "Keep").click()
    page.get_by_label("Name in the roster").fill(ARK)
    button(page, "Keep it").click()
    button(page, "Replace it").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("button", name="All pieces").click()
    page.get_by_role("button", name="Add piece to").first.click()
    expect(
        page.get_by_role("group", name="Roster").get_by_role("button").filter(has_text="b ark")
    ).to_have_count(1)
