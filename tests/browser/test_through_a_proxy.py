"""The page at a path of a public address, behind nginx with TLS."""

import re

import pytest
from browser.table_hands import DUELS, Battle, at_version, button
from nginx_proxy import HOLD_BACK, proxied
from playwright.sync_api import expect

SECURE = {"ignore_https_errors": True}
# On a busy machine, a slow stream must not pass for one that is held back.
PATIENT = """() => {
    const soon = setTimeout;
    setTimeout = (next, wait) => soon(next, wait > 2000 ? 10 * wait : wait);
}"""


@pytest.fixture
def proxy(tmp_path, request):
    with proxied(tmp_path, **request.param) as proxy:
        yield proxy


@pytest.fixture
def site(proxy):
    return proxy.site


def asked_for(proxy):
    return re.findall(r'"(?:GET|POST) (\S+) HTTP/[\d.]+" (\d+)', proxy.logs())


@pytest.mark.parametrize("proxy", [{}], indirect=True)
def test_a_group_plays_with_live_events_and_no_token_is_logged(proxy, api, visit):
    battle = Battle(api, DUELS["eclipse"])
    master = visit(proxy.site.services.master_link, **SECURE)
    master.wait_for_url(f"{proxy.url}/#/")
    master.evaluate(PATIENT)
    master.goto(f"{proxy.url}/{battle.address}")
    button(master, "Invite").click()
    master.get_by_label("Seat").select_option(battle.acting)
    button(master, "Make a link").click()
    master.route(re.compile(r"/battles/\w+\?"), lambda route: route.abort())  # so only a stream brings news
    link = master.get_by_label("Link for").input_value()
    player = visit(link, phone=True, **SECURE)
    button(player, "End the turn").click()
    at_version(master, 1)
    player.goto(f"{proxy.url}/#/dice?roll=3d6")
    expect(player.get_by_text("10.5").first).to_be_visible()

    requests = asked_for(proxy)
    assert [each for each in requests if not each[0].startswith("/fight/") or each[1] >= "400"] == []
    assert "/events?" in proxy.logs()
    assert proxy.site.token not in proxy.logs() and link.rpartition("=")[2] not in proxy.logs()


@pytest.mark.parametrize("proxy", [{"strips": False, "more": HOLD_BACK}], indirect=True)
def test_where_events_are_held_back_the_page_polls(proxy, api, visit):
    battle = Battle(api, DUELS["eclipse"])
    page = visit(battle.link(), **SECURE)
    at_version(page, 0)
    battle.order("wait")
    at_version(page, 1)
    assert any(re.search(r"/battles/\w+\?.*since=1", path) for path, _ in asked_for(proxy))
    battle.ask("DELETE", f"/seats/{battle.ask('GET', '/seats')['seats'][0]['id']}")
    expect(page.get_by_role("heading", name="This seat is closed")).to_be_visible()
    page.goto(f"{proxy.url}/#/rule")
    expect(page.get_by_role("main")).to_contain_text("Ask the game master for a new one")
