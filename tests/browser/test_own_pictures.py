"""A group's own map and tokens, and a backup, as the game master and a player meet them."""

from io import BytesIO

import pytest
from browser import drawing
from browser.table_hands import ARK, DUELS, at_version, button
from PIL import Image
from playwright.sync_api import expect

LININGS = {
    # What is typed, where Ark then stands as a share of the picture, and a nudge as a share of its width.
    # In radii, 20 hexes are 30.5 wide; 10 are 10.5 high, since the even columns lie half a hex lower.
    "calidar": ({"Its columns": "20", "Its rows": "10"}, [(1 + 6 * 1.5) / 30.5, 7 / 10.5], 0.05 * 1.5 / 30.5),
    "intercept": ({"Its columns": "30", "Its rows": "20"}, [10.5 / 30, 9.5 / 20], 0.05 / 30),
    "eclipse": ({"Its width (feet)": "450"}, [80.5 / 450, 100.5 / 300], 1 / 450),
}


def png(size):
    Image.new("RGB", size, "teal").save(out := BytesIO(), "PNG")
    return {"name": "ours.png", "mimeType": "image/png", "buffer": out.getvalue()}


def choose(page, words, file):
    with page.expect_file_chooser() as chooser:
        button(page, words).click()
    chooser.value.set_files(file)


def ark_on_the_picture(page):
    page.wait_for_selector(drawing.LOADED_MAP_PICTURE)
    return page.evaluate(
        """([image, halo]) => {
        const picture = document.querySelector(image).getBoundingClientRect();
        const { e: x, f: y } = document.querySelector(halo).getScreenCTM();
        return [(x - picture.x) / picture.width, (y - picture.y) / picture.height];
    }""",
        [drawing.MAP_PICTURE, drawing.HALO],
    )


def test_a_picture_is_lined_up_and_stays_put_when_the_map_is_resized(visit, api):
    page = visit()
    for game, (typed, (across, down), nudge) in LININGS.items():
        name = api("POST", "/scenarios", {"data": DUELS[game]})["name"]
        page.evaluate("name => location.hash = `#/editor?scenario=${name}`", name)
        expect(page.locator(drawing.MAP_PICTURE)).to_have_count(0)
        page.get_by_role("group", name="Layout").locator(drawing.PIECE).first.wait_for()
        button(page, "Picture").click()
        choose(page, "Upload a map picture", png((90, 60)))
        for label, value in typed.items():
            page.get_by_label(label).fill(value)
        button(page, "Nudge right").click()
        lined_up = pytest.approx([across - nudge, down], abs=2e-4)
        assert ark_on_the_picture(page) == lined_up

        rim = page.locator(drawing.MAP_RIM).get_attribute("d")
        button(page, "Make the map this size").click()
        expect(page.locator(drawing.MAP_RIM)).not_to_have_attribute("d", rim)
        assert ark_on_the_picture(page) == lined_up
        with page.expect_download() as download:
            button(page, "Download").click()
        assert "picture_files:" in download.value.path().read_text()


def test_a_token_given_in_battle_reaches_a_phone_and_a_restore_takes_it_back(visit, api, tmp_path):
    battle = api("POST", "/battles", {"data": DUELS["intercept"], "seed": 1, "plays": []})["id"]
    seat = api("POST", f"/battles/{battle}/seats", {"side": "Red"})["token"]
    page, phone = visit(), visit(f"#/battle?id={battle}&token={seat}", phone=True)
    with page.expect_download() as download:
        button(page, "Back up").click()
    download.value.save_as(backup := tmp_path / "backup.zip")

    page.get_by_role("link", name="Resume").click()
    page.get_by_role("region", name="Forces").get_by_role("button").filter(has_text=ARK).click()
    page.get_by_role("region", name="Selected piece").locator("summary").filter(has_text="Overrule").click()
    choose(page, "Upload a token", {"name": "ark.svg", "mimeType": "image/svg+xml", "buffer": b"<svg/>"})
    expect(page.get_by_role("alert").filter(has_text="ark.svg is an SVG drawing")).to_be_visible()
    choose(page, "Upload a token", png((40, 40)))
    expect(phone.locator(drawing.PIECE_WITH_A_PICTURE)).to_contain_text(ARK)

    page.get_by_role("link", name="All battles").click()
    choose(page, "Restore a backup", backup)
    expect(page.get_by_role("dialog")).to_contain_text("This table has 1 battle and 1 picture.")
    button(page, "Cancel").click()
    assert api("GET", f"/battles/{battle}")["version"] == 1
    choose(page, "Restore a backup", backup)
    button(page, "Replace it all").click()
    expect(page.get_by_role("dialog")).to_contain_text("Restored 1 battle.")
    at_version(phone, 0)
    expect(phone.locator(drawing.TOKEN_PICTURE)).to_have_count(0)
