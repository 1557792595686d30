"""A short pass through each screen in Firefox, on a server and on the static site."""

import shutil
from functools import partial

import pytest
from browser import drawing
from browser.conftest import ask, missing
from browser.table_hands import DUELS, NEAREST_MOVE, ODIN, Battle
from other_programs.firefox import eventually, launched
from static_site.visiting import build, hosting
from workbooks import ods

import adjudge
from adjudge.web.jobs.simulations import SteppedSimulations
from adjudge.web.server import running


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = (
        shutil.which("firefox-esr") or shutil.which("firefox") or missing("these need firefox on the PATH")
    )
    with launched(program, tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running(tmp_path_factory.mktemp("data"), pace=0.0) as site:
        site.services.simulations = SteppedSimulations()
        yield site


@pytest.fixture
def api(site):
    return partial(ask, site)


@pytest.fixture
def page(firefox, site):
    """The game master's first screen. A script error fails the test."""
    firefox.open(f"{site.url}/#/?token={site.token}")
    firefox.shows("Dragon hunt")
    yield firefox
    assert firefox.faults == []


def at_version(page, version):
    eventually(
        lambda: page.run("return document.querySelector('main').dataset.version") == str(version), version
    )


@pytest.mark.parametrize("game", ["calidar", "intercept"])
def test_a_piece_is_moved_by_taps_on_the_map_and_another_seats_order_arrives(page, api, game):
    battle = Battle(api, DUELS[game])
    while battle.view["phase"].lower() == "shooting":
        battle.pass_turn()
    version = battle.view["version"]
    page.go(battle.address)
    at_version(page, version)
    find = f"return ({NEAREST_MOVE})(document.querySelector('[role=application]'), arguments)"
    page.tap(*eventually(lambda: page.run(find, None, drawing.PLACE_IN_REACH, drawing.PIECE), "a place"))
    page.press("Confirm")
    eventually(lambda: battle.view["version"] > version, "the move")
    battle.pass_turn()
    at_version(page, battle.view["version"])


def test_a_battle_has_its_story_its_next_battle_and_its_print_kit(page, api):
    battle = Battle(api, DUELS["eclipse"])
    while not battle.view["outcome"]:
        battle.pass_turn()
    for screen in ("battle", "story", "next", "print"):
        page.go(f"#/{screen}?id={battle.id}")
        eventually(lambda: page.run("return document.body.dataset.screen") == screen, screen)  # noqa: B023
        page.shows(ODIN)


def test_dice_and_a_rule_of_ones_own_have_their_odds(page):
    page.go("#/dice?roll=4d6kh3")
    page.shows("12.2")
    page.press("Your own rule", "link")
    page.type(
        "The rule, in YAML", "rule: own.luck\ndefine: {steps: {throw: d4}, outcomes: {lucky: throw == 1}}"
    )
    page.shows("Lucky: 25%", "region", "The ruling")


def test_a_ruling_follows_its_form_and_is_charted(page, api):
    (shot,) = [each for each in api("GET", "/systems/eclipse")["rules"] if each["name"] == "eclipse.shot"]
    page.go("#/rule?rule=eclipse.shot")
    page.type("Distance", "450")
    page.shows(adjudge.rule(shot["starter"] | {"distance": 450}).verdict[1:], "region", "The ruling")
    page.choose("Vary", "distance")
    panel = page.find("region", "What if?")
    eventually(lambda: panel.find_element("tag name", "img").get_property("naturalWidth"), "a chart")


def test_a_scenario_is_edited_saved_and_weighed(page, api):
    page.go(f"#/editor?scenario={api('POST', '/scenarios', {'data': DUELS['eclipse']})['name']}")
    page.press("Details")
    page.type("Title", "Crossfire")
    page.press("Save")
    page.shows("Saved.", "status", "Messages")
    page.press("Is this fair?")
    page.shows("Crossfire", "combobox", "Scenario")
    page.press("Choose the bots yourself", None)
    page.choose("Battles", 50)
    page.press("Fight it out")
    page.shows("Blue", "list", "Wins")


def test_a_game_is_designed(page):
    page.go("#/design?example=own.pike-and-shot")
    page.shows("Wound", "region", "The odds")
    page.press("Lay out the map")
    page.press("Back to the game")
    page.press("Play")
    page.press("Begin the battle")
    page.shows("Musketeer")


def test_the_manual_opens_at_the_screen_that_it_explains(page):
    page.press("Tables", "link")
    page.shows("Amendments")
    page.press("Help", "link")
    page.shows("Changes are saved as you type")


def change_the_house_tables(page, folder):
    page.go("#/house?game=calidar")
    page.type("Damage, Critical", "3")
    page.shows("1 value is yours", "status", "Saving")
    (folder / "mine.ods").write_bytes(ods(Crew=[["Elite", 33]]))
    page.find("button", "Upload").find_element("xpath", "../input").send_keys(str(folder / "mine.ods"))
    page.press("Use the file")
    page.shows("2 values are yours", "status", "Saving")


def test_house_tables_are_typed_over_and_uploaded(page, tmp_path):
    change_the_house_tables(page, tmp_path)


def test_the_static_site_starts_reads_a_workbook_and_keeps_it(firefox, tmp_path):
    build(tmp_path / "built")
    with hosting(tmp_path / "built") as host:
        firefox.open(host.url)
        change_the_house_tables(firefox, tmp_path)
        assert firefox.faults == []
        firefox.open(f"{host.url}#/house?game=calidar")
        assert firefox.find("textbox", "Crew, Elite").get_property("value") == "33"
