"""What is stored outlasts tabs, a full disk and a new release."""

import re
import shutil
import subprocess
import sys
from functools import partial
from urllib.parse import urlsplit

import pytest
from browser.table_hands import DUELS, Battle, at_version, button, open_tab
from playwright.sync_api import expect
from static_site.visiting import BUILD, PATH, Failed, ask, go, hosting, saved_for_offline, started

QUOTA = 30_000_000
# Chromium trusts its last look at the quota for half a minute, unless it is asked for more than that allowed.
OVERFILL = """size => new Promise((resolve) => {
    const [ballast, opening] = [new Blob([new Uint8Array(size)]), indexedDB.open("ballast")];
    opening.onupgradeneeded = () => opening.result.createObjectStore("all").put(ballast, 1);
    opening.onerror = opening.onsuccess = resolve;
})"""


def allow(page, host, size):
    quota = {"origin": f"http://127.0.0.1:{host.server_port}", "quotaSize": size}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)


@pytest.fixture(scope="module")
def copy(built, tmp_path_factory):
    return shutil.copytree(built, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True)


@pytest.fixture(scope="module")
def host(copy):
    with hosting(copy) as host:
        yield host


@pytest.fixture(scope="module")
def context(host, visiting):
    with visiting(host) as page:
        allow(page, host, QUOTA)
        saved_for_offline(started(page))
        yield page.context


@pytest.fixture
def page(context):
    """The one tab that the last test left, which has the engine."""
    (page,) = context.pages
    return page


def begin(page):
    battle = Battle(partial(ask, page), DUELS["intercept"])
    go(page, battle.address)
    at_version(page, 0)
    return battle


def test_a_first_visit_fetches_the_engine_once(host, page):
    packs = [urlsplit(path).path for path in host.asked if ".bin" in path]
    assert len(packs) == len(set(packs)) == 4


def test_a_later_visit_shows_the_cards_before_the_engine_has_started(built, visiting):
    with hosting(built) as host, visiting(host) as page:
        card = page.get_by_role("article").first.get_by_role("img", name="Map of")
        card.wait_for()
        saved_for_offline(page)
        page.add_init_script("window.Worker = class { terminate() {} }")
        page.reload()
        expect(card).to_be_visible()
        expect(page.get_by_label("Adjudge in this browser")).to_contain_text("Starting")


def test_a_later_visit_opens_a_ruling_with_no_engine_until_the_house_tables_change(built, visiting):
    def without_an_engine(page):
        other = page.context.new_page()
        other.add_init_script("window.Worker = class { terminate() {} }")
        address = page.url.split("#")[0]
        page.close()
        other.goto(f"{address}#/rule")
        expect(other.get_by_label("Adjudge in this browser")).to_contain_text("Starting")
        return other

    def ruling_on(page):
        return page.get_by_role("region", name="The ruling")

    with hosting(built) as host, visiting(host) as page:
        saved_for_offline(page)
        go(page, "/rule")
        expect(ruling_on(page)).to_contain_text("%")
        words = ruling_on(page).inner_text()
        begin(page).pass_turn()

        page = without_an_engine(page)
        expect(ruling_on(page)).to_have_text(words, use_inner_text=True)
        page.get_by_role("textbox", name="Distance").fill("2")
        expect(ruling_on(page).get_by_role("status").first).to_have_css("opacity", "0.3")

        other = page.context.new_page()
        page.close()
        other.goto(host.url)
        ask(
            started(other),
            "PATCH",
            "/house/calidar",
            {"edits": [{"path": ["weapons", "ballista", "damage"], "value": "9d6"}]},
        )
        page = without_an_engine(other)
        page.wait_for_timeout(1000)
        expect(ruling_on(page)).to_have_count(0)


def test_a_full_disk_is_reported_and_loses_nothing(host, page):
    battle = begin(page)
    battle.pass_turn()
    before = battle.view
    allow(page, host, 1)
    page.evaluate(OVERFILL, QUOTA)
    with pytest.raises(Failed, match=r"507 .*full"):
        battle.pass_turn()
    expect(page.get_by_role("alert").filter(has_text="storage is full")).to_be_visible()
    assert battle.view == before
    allow(page, host, QUOTA)
    battle.pass_turn()
    at_version(page, 2)
    expect(page.locator("#engine")).to_be_hidden()


def test_two_tabs_share_one_battle_and_either_may_close(page):
    battle = begin(page)
    other = started(open_tab(page, page.url))
    at_version(other, 0)
    order = {"version": 0, "command": battle.view["orders"][-1]["command"]}
    ask(other, "POST", f"/battles/{battle.id}/orders", order)
    with pytest.raises(Failed, match="409"):
        battle.ask("POST", "/orders", order)
    at_version(page, 1)
    with other.expect_worker():
        page.close()
    battle.api = partial(ask, other)
    battle.pass_turn()
    at_version(other, 2)


def freeze(page):
    """Stops a tab and its worker, as a phone does. The tab wakes when the debugger is detached."""
    page.workers[0].evaluate(
        """() => {
            const { buffer } = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
            setTimeout(() => Atomics.wait(new Int32Array(buffer), 0, 0), 50);
        }"""
    )
    debugger = page.context.new_cdp_session(page)
    debugger.send("Debugger.enable")
    page.evaluate("() => { setTimeout(() => { debugger }, 50) }")
    page.wait_for_timeout(200)
    return debugger


def test_a_tab_takes_over_from_a_frozen_one_and_carries_out_the_order_given_meanwhile(page):
    battle = begin(page)
    order = {"version": 0, "command": battle.view["orders"][-1]["command"]}
    other = started(open_tab(page, page.url))
    debugger = freeze(page)
    with other.expect_worker():
        ask(other, "POST", f"/battles/{battle.id}/orders", order)
    with page.workers[0].expect_event("close"):
        debugger.detach()
    at_version(page, 1)
    battle.api = partial(ask, page)
    battle.pass_turn()
    at_version(other, 2)
    assert page.workers == []
    page.close()


def test_a_new_release_replaces_the_old_and_keeps_the_battles(copy, host, page):
    battle = begin(page)
    battle.pass_turn()
    before = battle.view
    go(page, "#/")
    publish_another(copy / PATH)
    host.asked.clear()
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update())")
    expect(page.get_by_role("heading", name="Choose a battle")).to_be_visible()
    with page.expect_navigation():
        button(page, "Update").click()
    expect(started(page).get_by_role("heading", name="Pick a fight")).to_be_visible()
    assert battle.view == before
    fetched = {urlsplit(path).path.rpartition("/")[2] for path in host.asked}
    assert fetched == {"offline.js", "screen.js", ""}


def publish_another(site):
    home = site / "home" / "screen.js"
    home.write_text(home.read_text("utf-8").replace("Choose a battle", "Pick a fight"), "utf-8")
    shutil.copy(BUILD[1].parent / "page" / "offline.js", site)
    listing = "import build, pathlib, sys; build.write_service_worker(pathlib.Path(sys.argv[1]))"
    subprocess.run([sys.executable, "-c", listing, site], cwd=BUILD[1].parent, check=True)


def test_a_broken_download_says_so(built, visiting, tmp_path):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    (tmp_path / PATH / "engine" / "stdlib.bin").unlink()
    with hosting(tmp_path) as host, visiting(host) as page:
        expect(page.locator("#engine")).to_contain_text("The download broke off.")


def test_the_build_replaces_no_folder_but_its_own(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    ran = subprocess.run([*BUILD, "--out", tmp_path], capture_output=True, text=True)
    assert "not replaced" in ran.stderr and (tmp_path / "notes.txt").exists()


def test_each_pinned_library_has_its_licence(built):
    pinned = re.findall(r"^\S+==(\S+)", (BUILD[1].parent / "requirements.txt").read_text(), re.M)
    licences = (built / PATH / "licences.txt").read_text("utf-8")
    assert pinned and all(re.search(rf" {version}\n=+\n\n.{{300}}", licences, re.S) for version in pinned)
    assert "Mozilla Public License Version 2.0" in licences
    assert re.search(r"^pyo3 [\d.]+ \(MIT\), by ", licences, re.M) and "Unicode License v3" in licences
    assert "<year>" not in licences
