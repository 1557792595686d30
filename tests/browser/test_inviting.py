"""Links: their address, replacing them, and a piece that the game master cannot see."""

import pytest
import segno
from browser.table_hands import LURKING, ODIN, Battle, button, seat_in_words
from playwright.sync_api import expect

from adjudge.web.server import running

NETWORKS = {"10.8.0.2": "Office", "10.0.0.7": "Wi-Fi"}


@pytest.fixture
def site(tmp_path):
    """On loopback, though it takes itself for a machine on two networks."""
    with running(tmp_path / "data", pace=0.0) as site:
        vars(site.services.settings).update(lan=tuple(NETWORKS), networks=NETWORKS)
        yield site


def on_loopback(site, link):
    return f"{site.url}/#{link.partition('#')[2]}"


def test_the_game_master_chooses_the_address_gives_out_a_piece_unseen_and_replaces_links(api, visit, site):
    battle = Battle(api, LURKING, plays=["Blue"], bots={"Red": "captain"}, pace=10)
    page = visit(battle.address, phone=True)
    button(page, "Invite").click()
    page.get_by_label("Seat").select_option("Red")
    page.get_by_text("Only some pieces").click()
    page.get_by_label("One piece, which the player picks").check()
    button(page, "Make a link").click()
    box = page.get_by_label("Link for One of Red")
    assert box.input_value().startswith("http://10.8.0.2:")
    page.get_by_label("Address in the links").select_option(label="10.0.0.7 (Wi-Fi)")
    expect(box).to_have_value(
        link := battle.ask("GET", "/seats")["seats"][0]["link"].replace("10.8.0.2", "10.0.0.7")
    )
    code = segno.make_qr(link, mask=2).svg_data_uri(scale=5, light="white")
    expect(page.get_by_alt_text("QR code")).to_have_attribute("src", code)

    player = visit(on_loopback(site, link), phone=True)
    player.get_by_label(ODIN).check()
    button(player, "Play it").click()
    expect(seat_in_words(player)).to_contain_text(ODIN)
    assert battle.ask("GET")["bots"] == {"Red": "captain"}
    button(page, "Close").click()
    button(page, "Invite").click()
    expect(page.get_by_role("list", name="Given out")).to_contain_text("a piece out of sight")
    assert "odin" not in page.content().lower()

    page.get_by_role("list", name="Given out").locator("summary").click()
    button(page, "Replace").click()
    button(page, "Replace it").click()
    expect(player.get_by_role("heading", name="This seat is closed")).to_be_visible()

    page.get_by_text("Your own link").click()
    button(page, "Replace my link").click()
    button(page, "Replace only mine").click()
    expect(page.get_by_role("status", name="Messages").get_by_role("paragraph")).to_have_text(
        "Your link is new."
    )
    assert site.services.database.master_token != site.token
    button(page, "Invite").click()
    expect(page.get_by_role("list", name="Given out").get_by_role("listitem")).to_have_count(1)
