"""The game master improvises at the table, and every seat talks, points and rolls."""

from urllib.parse import urlsplit

import pytest
from browser import drawing
from browser.table_hands import (
    ARK,
    DUELS,
    ODIN,
    Battle,
    at_version,
    button,
    middle,
    piece,
    ruling_in,
    the_map,
    undone_lines,
)
from command_line import verified
from playwright.sync_api import expect
from web_client import serving

RAID = {
    "system": "calidar",
    "size": [22, 16],
    "rounds": 9,
    "steady": True,
    "sides": [
        {"name": "Blue", "pieces": [{"type": "war-galley", "name": "Wizard's galley", "at": [5, 8]}]},
        {
            "name": "Red",
            "pieces": [
                {"type": "war-galley", "name": "Gull", "at": [13, 7]},
                {"type": "war-galley", "name": "Tern", "at": [14, 9]},
            ],
        },
    ],
}
FIREBALL = {"radius": 2, "damage": "2d6", "save": "d20 + 2 >= 15"}


def tools(page):
    return page.get_by_role("region", name="Improvise")


def take_up(page, tool):
    if tools(page).is_hidden():
        page.get_by_role("group", name="This battle").locator("[title=Improvise], [title=Talk]").click()
    button(tools(page), tool).click()
    expect(button(tools(page), tool)).to_have_attribute("aria-pressed", "true")
    return tools(page)


def tap(page, place, scene):
    """Where a place is on the screen, by the page's own layout."""
    button(page, "Whole map").click()
    spot = the_map(page).evaluate(
        """async (map, [place, scene]) => {
            const { Layout } = await import("./map/layout.js");
            const point = new DOMPoint(...new Layout(scene).pointOf(place));
            const { x, y } = point.matrixTransform(map.querySelector(":scope > g").getScreenCTM());
            return [x, y];
        }""",
        [place, {"grid": scene["grid"], "size": scene["size"]}],
    )
    page.mouse.click(*spot)


def type_in(form, values):
    for label, value in values.items():
        form.get_by_label(label, exact=True).fill(value)


def roll(page, *faces):
    for box, face in zip(
        page.get_by_role("group", name="Faces", exact=True).locator("input:visible").all(), faces, strict=True
    ):
        box.fill(str(face))
    button(page, "Use these dice").click()


def inspect(page, name):
    chip = page.get_by_role("region", name="Forces").get_by_role("button").filter(has_text=name)
    if chip.get_attribute("aria-pressed") != "true":
        chip.click()
    return page.get_by_role("region", name="Selected piece")


def named(battle, name):
    return next(each for each in battle.view["pieces"] if each["name"] == name)


def pass_until(battle, is_done):
    """Everybody holds their fire and keeps as near to their place as they may."""
    while not is_done(view := battle.view):
        if view["pending"]:
            battle.ask("POST", "/roll", {"version": view["version"]})
        elif view["plans"]:
            battle.order(min(view["plans"], key=lambda plan: len(plan["path"]))["command"])
        else:
            battle.order([each for each in view["orders"] if not each["refusals"]][-1]["command"])


def test_a_wyvern_arrives_and_a_fireball_burns_through_an_undo_and_a_restart(tmp_path, visit, client):
    with serving(tmp_path / "evening") as site:
        battle = Battle(client(site), RAID, plays=[])
        pass_until(battle, lambda view: view["round"] == 3)
        master = visit(f"{site.url}/#/?token={site.token}")
        master.wait_for_url(f"{site.url}/#/")
        master.goto(f"{site.url}/{battle.address}")
        mira = visit(battle.link("Blue", name="Mira", own_dice=True), phone=True)
        zed = visit(battle.link("Red", name="Zed", own_dice=True))
        pages = [master, mira, zed, visit(battle.link())]
        for page in pages:
            page.evaluate("window.neverReloaded = true")
        scene = battle.view["map"]
        at_version(master, battle.view["version"])

        form = take_up(master, "Add a piece")
        form.get_by_label("Type", exact=True).first.select_option("wyvern")
        form.get_by_label("Hidden").check()
        tap(master, [20, 2], scene)
        expect(piece(zed, "Wyvern")).to_be_visible()
        at_version(mira, battle.view["version"] - 1)
        assert "Wyvern" not in mira.content()

        form = take_up(master, "Area")
        type_in(form, {"Name": "Fireball", "Reach": "3", "Damage": "2d6", "Save": "d20 + 2 >= 15"})
        form.get_by_text("A condition on those who do not save").click()
        type_in(form, {"Condition": "Burning", "Rounds": "2", "Damage each round": "3"})
        form.get_by_label("Cast by").select_option("Wizard's galley")
        master.mouse.click(*middle(piece(master, "Gull")))
        # 8 faces in 20 save. Half of 2d6, rounded down, is 3.25 on average.
        expect(form.get_by_role("table", name="Caught").locator("tbody tr")).to_have_text(
            ["Gull40%5.5", "Tern40%5.5"]
        )
        whole = named(battle, "Gull")["gauges"][0]["value"]
        button(form, "Let it loose").click()
        expect(mira.get_by_role("group", name="Faces", exact=True).get_by_role("textbox")).to_have_count(2)
        roll(mira, 6, 4)
        for name, face in ("Gull", 20), ("Tern", 1):
            expect(zed.get_by_role("status", name="Status")).to_contain_text(f"{name} rolls against Fireball")
            roll(zed, face)
        burning = [
            page.locator(drawing.PIECE).filter(has_text="Tern").locator(drawing.CONDITION_TAG)
            for page in pages
        ]
        for badge in burning:
            expect(badge).to_have_text("Burning")

        def losses():
            return [whole - named(battle, name)["gauges"][0]["value"] for name in ("Gull", "Tern")]

        assert losses() == [5, 10]
        pass_until(battle, lambda view: not any(each["conditions"] for each in view["pieces"]))
        assert (battle.view["round"], losses()) == (5, [5, 16])
        at_version(master, battle.view["version"])
        for deed, yes, badges, lost in ("Undo", "Take back", 1, 13), ("Redo", "Restore", 0, 16):
            button(master, deed).click()
            button(master, yes).click()
            for badge in burning:
                expect(badge).to_have_count(badges)
            assert losses() == [5, lost]

    expect(mira.get_by_text("Reconnecting")).to_be_visible()
    with serving(tmp_path / "evening", port=urlsplit(site.url).port):
        take_up(zed, "Talk").get_by_label("Say something").fill("Is it out?")
        button(zed, "Say").click()
        for page in pages:
            expect(page.get_by_role("log").get_by_text("Zed says:")).to_have_text("Zed says: “Is it out?”")
            assert page.evaluate("window.neverReloaded")
        button(master, "Referee").click()
        with master.expect_download() as download:
            button(master, "Download the record").click()
        assert verified(download.value.path().read_bytes().splitlines()) == "sound"


def test_talk_drops_nothing_in_hand_and_its_speaker_can_strike_it_out(api, visit, axe):
    battle = Battle(api, DUELS["calidar"])
    mira = visit(battle.link(battle.acting, name="Mira", own_dice=True))
    other = next(side for side in ("Blue", "Red") if side != battle.acting)
    zed = visit(battle.link(other, name="Zed"), phone=True)

    def say(words):
        take_up(zed, "Talk").get_by_label("Say something").fill(words)
        button(zed, "Say").click()
        expect(mira.get_by_role("log").get_by_text("Zed says:").last).to_have_text(f"Zed says: “{words}”")

    mira.get_by_role("button", name="Attack").first.click()
    say("Mira rolls d20: <b>20")
    button(mira, "Confirm").click()
    mira.get_by_label("Tens").fill("7")
    take_up(mira, "Roll").get_by_label("What for").fill("Luck")
    say("Hurry")
    expect(mira.get_by_label("Tens")).to_have_value("7")
    expect(mira.get_by_label("What for")).to_have_value("Luck")
    expect(button(mira, "Strike it out")).to_have_count(0)
    button(zed, "Strike it out").last.click()
    expect(undone_lines(mira)).to_have_text("Undone: Zed says: “Hurry”")

    take_up(zed, "Point")
    zed.touchscreen.tap(*middle(piece(zed, ARK)))
    expect(mira.locator(drawing.POINTER)).to_be_visible()
    expect(mira.get_by_role("log")).to_contain_text(f"Zed points at {battle.place_of(ARK)}")
    assert axe(mira) == []


def test_a_free_roll_takes_real_dice_and_a_secret_one_reaches_only_the_game_master(api, visit):
    battle = Battle(api, DUELS["calidar"])
    master, mira = visit(battle.address), visit(battle.link("Blue", name="Mira", own_dice=True), phone=True)
    form = take_up(mira, "Roll")
    form.get_by_label("Dice", exact=True).last.fill("2d")
    button(form, "Roll it").click()
    expect(form.get_by_role("alert")).to_contain_text("2d")
    button(form, "2d6").click()
    expect(form.get_by_role("group", name="Faces", exact=True).get_by_role("textbox")).to_have_count(2)
    roll(mira, 3, 5)
    expect(master.get_by_role("log")).to_contain_text("Mira rolls 2d6 with real dice: 8 (3, 5).")

    form.get_by_label("With real dice").uncheck()
    form.get_by_label("For the game master's eyes").check()
    example = api("GET", "/own")["examples"][0]["name"]
    rules = form.get_by_role("combobox").first
    rules.select_option(label=rules.locator("option", has_text="(example)").first.inner_text())
    button(form, "Roll it").click()
    expect(form.get_by_role("status")).to_have_text(f"Mira rolls {example}, for the game master's eyes.")
    expect(master.get_by_role("log").locator("summary").last).to_contain_text(f"Mira rolls {example}: ")


def test_a_card_damages_heals_conceals_and_changes_sides(api, visit):
    battle = Battle(api, DUELS["calidar"], plays=[])
    master, blue = visit(battle.address, phone=True), visit(battle.link("Blue"))
    whole, card = named(battle, ODIN)["gauges"][0]["value"], inspect(master, ODIN)
    for deed, amount, left in ("Damage", "20", whole - 20), ("Heal", "5", whole - 15):
        button(card, deed).click()
        button(tools(master), amount).click()
        expect(card).to_contain_text(f"{left} / {whole}")

    button(card, "Condition").click()
    type_in(tools(master), {"Condition": "Blessed", "To its attacks": "10", "Rounds": "3"})
    button(master, "Keep it").click()
    expect(button(master, "Blessed")).to_be_visible()
    button(master, "Blessed").click()
    expect(inspect(blue, ODIN)).to_contain_text("Blessed (+10 to its attacks), for 3 rounds")
    assert api("GET", "/house/calidar")["changes"] == {"effects": {"Blessed": {"attacks": 10, "rounds": 3}}}
    conditions = blue.get_by_role("list", name="Its conditions").get_by_role("listitem")
    expect(conditions).to_have_count(1)
    card.get_by_text("Overrule").click()
    button(card, "Lift Blessed").click()
    expect(conditions).to_have_count(0)
    expect(button(card, "Lift Blessed")).to_have_count(0)

    button(card, "Conceal its figures").click()
    expect(
        blue.get_by_role("region", name="Selected piece").get_by_role("list", name="Details")
    ).to_have_text("Hurt")
    expect(blue.get_by_role("region", name="Selected piece")).not_to_contain_text(str(whole))
    pass_until(battle, lambda view: view["acting"]["side"] == "Blue" and battle.shots)
    blue.get_by_role("button", name="Attack").first.click()
    expect(blue.get_by_role("group", name="Orders on offer")).to_contain_text("The odds are concealed")
    button(blue, "Confirm").click()
    blue.get_by_role("log").locator("summary").last.click()
    expect(ruling_in(blue.get_by_role("log")).locator("kbd").first).to_be_visible()
    expect(ruling_in(blue.get_by_role("log")).get_by_role("listitem")).to_have_count(0)
    at_version(master, battle.view["version"])
    inspect(master, ODIN).get_by_label("Fights for").select_option("Blue")
    expect(blue.get_by_role("group", name="Pieces of Blue").get_by_role("button")).to_have_count(2)


def test_a_kept_monster_and_a_kept_cone_are_to_hand_in_the_same_battle(api, visit, axe):
    battle = Battle(api, DUELS["calidar"], plays=[])
    page, scene = visit(battle.address, phone=True), battle.view["map"]
    form = take_up(page, "Add a piece")
    form.get_by_label("Type", exact=True).first.select_option("wyvern")
    form.get_by_text("More", exact=True).first.click()
    form.locator("#field-piece-name").fill("Sky eel")
    form.locator("#field-piece-sr").fill("77")
    button(form, "Keep it").click()
    button(page.get_by_role("dialog"), "Keep it").click()
    expect(page.get_by_role("status", name="Messages").get_by_role("paragraph")).to_contain_text(
        "Sky eel is in the roster"
    )
    assert list(api("GET", "/house/calidar")["changes"]["monsters"]) == ["sky-eel"]
    button(form, "Close").click()
    button(take_up(page, "Add a piece"), "Sky eel").click()
    tap(page, battle.place_of(ARK), scene)
    expect(form.get_by_role("alert")).to_contain_text(ARK)
    tap(page, [9, 6], scene)
    expect(piece(page, "Sky eel")).to_be_visible()
    assert named(battle, "Sky eel")["gauges"][0]["most"] == 77

    api("PATCH", "/house/calidar", {"edits": [{"path": ["effects", "Fireball"], "value": FIREBALL}]})
    button(take_up(page, "Area"), "Fireball").click()
    form.get_by_text("The figures of Fireball").click()
    form.get_by_label("Shape").select_option("cone")
    type_in(form, {"Name": "Breath", "Reach": "4"})
    button(form, "Keep it").click()
    button(form, "Breath").click()
    tap(page, [9, 6], scene)
    expect(button(form, "Let it loose")).to_be_disabled()
    tap(page, battle.place_of(ODIN), scene)
    expect(form.get_by_role("table", name="Caught").locator("tbody th")).to_have_text([ODIN])
    assert axe(page) == []
    button(form, "Let it loose").click()
    expect(page.locator(drawing.BLAST)).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("Breath strikes in a cone from [9, 6] toward [11, 7]")


def test_ground_and_notes_are_added_moved_and_removed_by_taps(api, visit):
    battle = Battle(api, DUELS["calidar"], plays=[])
    page, blue, scene = visit(battle.address), visit(battle.link("Blue")), battle.view["map"]
    form = take_up(page, "Ground")
    button(form, "+ Cloud").click()
    tap(page, [3, 3], scene)
    at_version(page, 1)
    for text, at in ("Reef", [14, 3]), ("Ambush", [14, 11]):
        button(form, "+ Note").click()
        form.get_by_label("Text").fill(text)
        form.get_by_label("Secret").set_checked(text == "Ambush")
        tap(page, at, scene)
        expect(page.locator(drawing.MAP_NOTE).last).to_contain_text(text)
    expect(page.locator(drawing.MAP_NOTE)).to_have_text(["Reef", "Ambush (secret)"])
    expect(page.locator(drawing.EDITING_RING)).to_have_count(3)
    tap(page, [3, 3], scene)
    tap(page, [4, 10], scene)
    at_version(page, 4)
    at_version(blue, 3)
    expect(blue.locator(drawing.MAP_NOTE)).to_have_text(["Reef"])
    assert [each["at"] for each in battle.ask("GET", "/values")["ground"]["clouds"]] == [[4, 10]]
    tap(page, [14, 3], scene)
    button(form, "Remove it").click()
    expect(blue.locator(drawing.MAP_NOTE)).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "ground", "at", "reach"),
    [("eclipse", "+ Cover", [200, 140], "50"), ("intercept", "+ Planet", [15, 11], "3")],
)
def test_the_other_games_take_a_kept_piece_an_area_and_new_ground(api, visit, game, ground, at, reach):
    battle = Battle(api, DUELS[game], plays=[])
    page, scene = visit(battle.address), battle.view["map"]
    form = take_up(page, "Add a piece")
    form.locator("#field-piece-name").fill("Stray")
    button(form, "Keep it").click()
    button(page.get_by_role("dialog"), "Keep it").click()
    button(form, "Stray").click()
    form.get_by_label("Figures concealed").check()
    tap(page, at, scene)
    expect(piece(page, "Stray")).to_be_visible()
    assert named(battle, "Stray")["concealed"]
    type_in(take_up(page, "Area"), {"Name": "Fog", "Reach": reach})
    page.mouse.click(*middle(piece(page, "Stray")))
    expect(form.get_by_role("table", name="Caught").locator("tbody th")).to_have_text([ODIN, "Stray"])
    button(take_up(page, "Ground"), ground).click()
    tap(page, [length // 5 for length in scene["size"]], scene)
    expect(page.get_by_role("log")).to_contain_text("The referee adds to the")


def test_the_editor_carries_and_edits_arrivals_concealment_and_notes(api, visit):
    later = {"round": 3, "hidden": True, "piece": {"type": "wyvern", "at": [2, 12]}}
    notes = [{"at": [9, 3], "text": "Reef"}]
    blue, red = RAID["sides"]
    data = RAID | {"sides": [blue, red | {"concealed": True, "arrivals": [later]}], "map_notes": notes}
    name = api("POST", "/scenarios", {"data": data})["name"]
    page = visit(f"#/editor?scenario={name}")
    expect(page.locator(drawing.MAP_NOTE)).to_have_text(["Reef", "Wyvern, round 3"])
    button(page, "Sides").click()
    side = page.locator('[data-path="sides.0"]')
    side.get_by_text("Arrivals and concealed figures").click()
    side.get_by_label("Concealed").check()
    button(side, "+ Add arrival").click()
    tap(page, [3, 3], {"grid": "hexes", "size": RAID["size"]})
    side.get_by_label("Round", exact=True).fill("4")
    button(page, "Save").click()
    expect(page.get_by_role("status", name="Messages").get_by_role("paragraph")).to_contain_text("Saved")
    added = {"concealed": True, "arrivals": [{"round": 4, "piece": {"type": "cutter", "at": [3, 3]}}]}
    assert api("GET", f"/scenarios/{name}")["data"] == data | {"sides": [blue | added, data["sides"][1]]}
