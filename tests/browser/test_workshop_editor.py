"""The scenario editor."""

import re
from dataclasses import asdict

import pytest
from browser import drawing
from browser.table_hands import DUELS, listed_pieces, names_on_the_map, the_map
from command_line import game_names, scenario_names
from playwright.sync_api import expect
from yaml_files import read_yaml

from adjudge.core.battle.setup.setup import Setup

NAMES = ["<b>Ark", "Odin's Eye & Co"]
WELL = """\
system: intercept
title: The well
size: [20, 14]
planets: [{at: [10, 7], size: small}]
sides:
  - name: Blue
    pieces:
      - {type: %(ship)s, name: Ark, at: "2, 3", Facing: NE}
      - {type: %(ship)s, name: Tender, at: [2, 10]}
  - name: Red
    pieces: [{type: %(ship)s, name: Raider, at: [17, 7]}]
    wins: [{defeat: ark}, {defeat: [Tender]}]
"""


@pytest.fixture
def well(api):
    """The editor's address for a saved scenario, typed as loosely as people type."""
    ship = next(iter(api("GET", "/systems/intercept")["tables"]["ships"]["values"]))
    return "#/editor?scenario=" + api("POST", "/scenarios", {"text": WELL % {"ship": ship}})["name"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download")
    return read_yaml(download.value.path())


def middle(page, selector):
    """Found and measured in one go, since the map may be drawn again in between."""
    page.wait_for_selector(selector, state="attached")
    box = page.evaluate("selector => document.querySelector(selector).getBoundingClientRect()", selector)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def counter(page, piece):
    return middle(page, f'[data-piece="{piece}"] {drawing.HALO}')


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def tap_map(page, across, down):
    box = the_map(page).bounding_box()
    page.mouse.click(box["x"] + box["width"] * across, box["y"] + box["height"] * down)


@pytest.mark.parametrize("game", ["calidar", "eclipse", "intercept"])
def test_a_scenario_is_built_from_nothing_and_played(visit, api, axe, game):
    page = visit("#/editor")
    page.get_by_role("link", name=f"New {game} map").click()
    for side, name, across in [("West", NAMES[0], 0.35), ("East", NAMES[1], 0.65)]:
        press(page, f"Add piece to {side}")
        page.get_by_role("group", name="Roster").get_by_role("button").nth(1).click()
        tap_map(page, across, 0.4)
        listed_pieces(page, side).last.click()
        page.locator('[data-path$="pieces.1.name"] input').fill(name)
        expect(names_on_the_map(page).filter(has_text=name)).to_have_text(name)
        press(page, "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK} All pieces")
    page.get_by_role("button", name=NAMES[0]).click()
    assert axe(page) == []
    assert {each.name for each in Setup.read(downloaded(page)).game.scenario.listed()} > set(NAMES)

    press(page, "Play")
    expect(page.get_by_role("dialog")).to_contain_text("New battle")
    (saved,) = [each for each in api("GET", "/scenarios") if each["saved"]]
    assert [piece["name"] for piece in saved["view"]["pieces"]][1::2] == NAMES


def test_every_shipped_scenario_comes_out_as_it_went_in(visit):
    page = visit("#/editor")
    for name in [each for game in game_names() for each in scenario_names(game)]:
        shipped = Setup.read(name).game.scenario
        page.evaluate("address => location.hash = address", f"#/editor?scenario={name}")
        expect(page.get_by_role("heading", level=1)).to_have_text(shipped.title)
        assert asdict(Setup.read(downloaded(page)).game.scenario) == asdict(shipped)


def test_pieces_and_planets_are_dragged_and_a_drag_is_one_step_to_undo(visit, well):
    page = visit(well)
    (left, top), (_, bottom) = counter(page, "ark"), counter(page, "tender")
    square = (bottom - top) / 7
    across, down = middle(page, "[data-handle]")
    drag(page, (across, down), (across, down - 3 * square))
    drag(page, (left, top), (left + 4 * square, top + 2 * square))
    scenario = downloaded(page)
    assert (scenario["sides"][0]["pieces"][0]["at"], scenario["planets"][0]["at"]) == ([6, 5], [10, 4])
    press(page, "Undo")
    scenario = downloaded(page)
    assert (scenario["sides"][0]["pieces"][0]["at"], scenario["planets"][0]["at"]) == ([2, 3], [10, 4])


def test_the_keyboard_moves_turns_and_places(visit, well):
    page = visit(well)
    page.get_by_role("button", name="Ark").press("Enter")
    for key in ["ArrowRight", "ArrowRight", "ArrowUp", "r", "r", "r", "Shift+R"]:
        page.keyboard.press(key)
    page.get_by_role("button", name="Setting").press("Enter")
    page.get_by_role("button", name="Add planet").press("Enter")
    expect(page.get_by_text("Tap the map to place the planet")).to_be_visible()
    for key in ["ArrowRight", "ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    scenario = downloaded(page)
    ark = scenario["sides"][0]["pieces"][0]
    assert (ark["at"], ark["facing"]) == ([4, 2], "se")
    assert scenario["planets"][1]["at"] == [7, 2]


def test_goals_follow_a_piece_that_is_renamed_and_let_go_of_one_removed(visit, well):
    page = visit(well)
    page.mouse.click(*counter(page, "ark"))
    page.locator('[data-path="sides.0.pieces.0.name"] input').fill(NAMES[1])
    page.mouse.click(*counter(page, "tender"))
    page.keyboard.press("Delete")
    assert downloaded(page)["sides"][1]["wins"] == [{"defeat": [NAMES[1]]}]


def test_sides_and_goals_are_added_on_a_phone(visit, axe, well):
    page = visit(well, phone=True, color_scheme="dark")
    page.get_by_role("button", name="Sides").tap()
    page.get_by_role("button", name="Add goal").first.tap()
    page.get_by_label("Goal 1 of Blue", exact=True).select_option("reach")
    page.locator('[data-path="sides.0.wins.0.piece"] select').select_option("Tender")
    page.get_by_role("button", name="Pick on the map").tap()
    page.touchscreen.tap(*counter(page, "raider"))
    page.get_by_role("button", name="Add side").tap()
    page.touchscreen.tap(*middle(page, "[role=application]"))
    page.get_by_label("Side's name").nth(2).fill(NAMES[0])
    sides = downloaded(page)["sides"]
    assert sides[0]["wins"] == [{"reach": [17, 7], "piece": "Tender"}]
    assert (sides[2]["name"], len(sides[2]["pieces"])) == (NAMES[0], 1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert axe(page) == []


def test_a_fault_is_named_and_stops_the_save(visit, api, well):
    page = visit(well)
    press(page, "Details")
    page.get_by_label("Size, across").fill("12")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Raider.*off the map"))
    press(page, "Save")
    expect(page.get_by_text("This needs mending first")).to_be_visible()
    assert api("GET", "/scenarios/saved/the-well")["data"]["size"] == [20, 14]
    press(page, "Show me")
    page.keyboard.press("Control+a")
    page.keyboard.type("11")
    press(page, "Save")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert api("GET", "/scenarios/saved/the-well")["view"]["pieces"][2]["at"] == [11, 7]


def test_a_draft_outlasts_a_reload_and_a_shipped_scenario_is_saved_as_one_copy(visit, api):
    page = visit("#/editor?scenario=eclipse/ambush")
    press(page, "Details")
    page.get_by_label("Title").fill(NAMES[0])
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text(NAMES[0])
    page.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert [each["saved"] for each in api("GET", "/scenarios") if each["title"] == NAMES[0]] == [True]

    page.get_by_role("link", name="Editor").click()
    press(page, f"Delete {NAMES[0]}")
    press(page, "Delete it")
    expect(page.get_by_role("link", name=NAMES[0])).to_have_count(0)


def test_an_uploaded_file_is_opened_or_its_fault_is_told(visit, api, axe, tmp_path):
    page, file = visit("#/editor"), tmp_path / "well.yaml"
    ship = next(iter(api("GET", "/systems/intercept")["tables"]["ships"]["values"]))
    file.write_text((WELL % {"ship": ship}).replace("small", "smal"))
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("line 4.*Did you mean 'small'"))
    assert axe(page) == []
    file.write_text(WELL % {"ship": ship})
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("group", name="Layout").locator("[data-piece]")).to_have_count(3)


@pytest.mark.parametrize(
    ("game", "weapon", "figure"), [("calidar", "weapons.0", "long"), ("eclipse", "weapon", "increment")]
)
def test_a_weapon_from_the_roster_keeps_its_other_figures_when_one_is_changed(visit, game, weapon, figure):
    def first_weapon():
        piece = Setup.read(downloaded(page)).game.scenario.sides[0].pieces[0]
        return asdict(piece.weapons[0] if game == "calidar" else piece.weapon)

    page = visit(f"#/editor?game={game}")
    listed_pieces(page).first.click()
    before = first_weapon()
    page.get_by_role("group", name="Panel", exact=True).locator("details").evaluate_all(
        "folds => folds.forEach(fold => fold.open = true)"
    )
    expect(page.locator(f'[data-path$="0.{weapon}.type"] select')).to_have_value(before["type"])
    page.locator(f'[data-path$="0.{weapon}.{figure}"] input').press("ArrowUp")
    assert first_weapon() == before | {figure: before[figure] + 1}


def test_a_piece_of_your_own_is_drawn_at_once_with_its_figures_open(visit):
    page = visit("#/editor?scenario=calidar/duel")
    press(page, "Add piece to Crown")
    page.get_by_role("button", name="Your own").click()
    tap_map(page, 0.5, 0.5)
    expect(page.get_by_role("group", name="Layout").locator("[data-piece]")).to_have_count(3)
    page.get_by_label("Length").fill("77")
    own = downloaded(page)["sides"][0]["pieces"][1]
    assert "type" not in own and own["length"] == 77


def retitle(page, title):
    press(page, "Details")
    page.get_by_label("Title").fill(title)


def open_first_piece(page):
    listed_pieces(page).first.click()
    unfold(page)


def unfold(page):
    page.get_by_role("group", name="Panel", exact=True).locator("details").evaluate_all(
        "folds => folds.forEach(fold => fold.open = true)"
    )


def test_each_draft_is_kept_even_when_two_tabs_carry_on_with_one(visit):
    page = visit("#/editor?game=calidar")
    retitle(page, "First")
    other = page.context.new_page()
    other.goto(page.url)
    retitle(other, "Second")
    retitle(page, "Third")
    page.evaluate("location.hash = '#/editor?scenario=eclipse/ambush'")
    expect(page.get_by_role("heading", level=1)).to_contain_text("mbush")
    retitle(page, "Fourth")
    page.get_by_role("link", name="Editor").click()
    expect(page.get_by_role("list", name="Drafts").locator("b")).to_have_text(["Fourth", "Third", "Second"])
    page.get_by_role("button", name="Discard").first.click()
    press(page, "Discard it")
    expect(page.get_by_role("list", name="Drafts").locator("b")).to_have_text(["Third", "Second"])
    page.get_by_role("link", name="Carry on").last.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Second")


def test_a_newer_scenario_is_not_saved_over_and_save_as_makes_another(visit, api, well):
    page, route = visit(well), "/scenarios/saved/the-well"
    retitle(page, "Mine")
    api("PUT", route, {"data": api("GET", route)["data"] | {"title": "Theirs"}})
    press(page, "Save")
    press(page, "Keep both")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    press(page, "Save as")
    expect(page.get_by_label("Its name")).to_be_focused()
    page.keyboard.type("Another\n")
    page.wait_for_url(re.compile("another"))
    assert {each["title"] for each in api("GET", "/scenarios") if each["saved"]} == {
        "Mine",
        "Theirs",
        "Another",
    }


def test_what_is_typed_over_a_row_outlasts_a_change_of_type(visit, api):
    page = visit("#/editor?game=eclipse")
    open_first_piece(page)
    page.locator('[data-path$="0.melee.speed"] input').fill("2")
    page.locator('[data-path$="pieces.0.type"] select').select_option(label="Your own figures")
    assert downloaded(page)["sides"][0]["pieces"][0]["melee"] == {"speed": 2, "power": 8, "defense": 6}
    page.locator('[data-path$="pieces.0.type"] select').select_option("scout")
    piece = downloaded(page)["sides"][0]["pieces"][0]
    assert piece["melee"] == {"speed": 2} and "accuracy" not in piece


def test_a_mount_keeps_its_arc_whatever_weapon_it_holds(visit):
    page = visit("#/editor?game=calidar")
    open_first_piece(page)
    for weapon in ["chill-touch", "", "scorpion"]:
        page.locator('[data-path$="0.weapons.1.type"] select').select_option(weapon)
        unfold(page)
    assert downloaded(page)["sides"][0]["pieces"][0]["weapons"][1] == {"type": "scorpion", "arc": "port"}


def test_a_goal_means_the_twin_that_the_map_shows_under_its_name(visit, api):
    scouts = [{"type": "scout", "at": [20, 20], "hidden": True}, {"type": "scout", "at": [80, 80]}]
    sides = [
        {"name": "Us", "pieces": [{"type": "noble", "at": [50, 50]}]},
        {"name": "Them", "pieces": scouts},
    ]
    saved = api("POST", "/scenarios", {"data": {"system": "eclipse", "size": [99, 99], "sides": sides}})
    page = visit(f"#/editor?scenario={saved['name']}")
    in_sight = saved["view"]["pieces"][2]
    page.mouse.click(*counter(page, in_sight["id"]))
    expect(page.get_by_role("heading", name="Scout 2")).to_be_visible()
    expect(page.get_by_text("A battle calls it Scout,")).to_be_visible()
    expect(names_on_the_map(page).filter(has_text="Scout 2")).to_have_count(1)
    press(page, "Sides")
    page.get_by_role("button", name="Add goal").first.click()
    page.get_by_label("Scout 2").check()
    page.get_by_label("Scout", exact=True).uncheck()
    assert Setup.read(downloaded(page)).game.scenario.sides[0].wins[0].defeat == (in_sight["id"],)


def test_a_scenario_that_the_tables_no_longer_fit_opens_to_be_mended(visit, api):
    cutter = api("GET", "/house/calidar")["tables"]["ships"]["values"]["cutter"]
    api("PUT", "/house/calidar", {"changes": {"ships": {"Ark": cutter}}})
    duel = api("GET", "/scenarios/calidar/duel")["data"]
    duel["sides"][0]["pieces"][0]["type"] = "Ark"
    name = api("POST", "/scenarios", {"data": duel})["name"]
    api("PUT", "/house/calidar", {"changes": {}})
    page = visit(f"#/editor?scenario={name}")
    expect(page.get_by_role("alert")).to_contain_text("'Ark' is not a known name")
    press(page, "Show me")
    page.locator('[data-path$="pieces.0.type"] select').select_option("cutter")
    expect(page.get_by_role("group", name="Layout").locator("[data-piece]")).to_have_count(2)


def test_goals_keep_their_pieces_through_changes_to_a_draft_that_is_not_sound(visit, api):
    ships = [{"type": "galleon", "at": [at, 9], "facing": "n"} for at in (3, 6, 9)]
    ships[2]["aboard"] = [{"type": "sellsword", "name": "Isolde"}]
    us = {
        "name": "Us",
        "pieces": [{"type": "cutter", "at": [5, 1]}],
        "wins": [{"defeat": ["galleon 2", "isolde"]}],
    }
    data = DUELS["calidar"] | {"sides": [us, {"name": "Them", "pieces": ships}]}
    page = visit(f"#/editor?scenario={api('POST', '/scenarios', {'data': data})['name']}")
    press(page, "Details")
    page.get_by_label("Rounds").fill("many")
    press(page, "Pieces")
    page.get_by_role("group", name="Panel", exact=True).get_by_role(
        "button", name="Galleon", exact=True
    ).click()
    press(page, "Remove")
    page.reload()
    press(page, "Sides")
    for name, wanted in {"Galleon": True, "Galleon 2": False, "Isolde": True}.items():
        expect(page.get_by_role("checkbox", name=name, exact=True)).to_be_checked(checked=wanted)
    press(page, "Details")
    page.get_by_label("Rounds").fill("9")
    assert downloaded(page)["sides"][0]["wins"] == [{"defeat": ["Galleon", "Isolde"]}]
    press(page, "Is this fair?")
    expect(page.get_by_label("Scenario")).to_contain_text("in the editor")
