"""The game master's part, secrets, and overruling with plain controls."""

from browser.table_hands import (
    ARK,
    DUELS,
    LURKING,
    ODIN,
    Battle,
    advice,
    at_version,
    button,
    duel,
    open_tab,
    ruling_in,
)
from playwright.sync_api import expect


def expect_forces(page, *names):
    forces = page.get_by_role("group", name="Pieces of").get_by_role("button")
    expect(forces).to_contain_text(names)
    expect(forces).to_have_count(len(names))


def test_a_battle_with_no_stored_part_asks_once_before_it_shows_anything(api, visit):
    page = visit(Battle(api, LURKING, plays=None).address)
    expect(page.get_by_label("Your part")).to_be_visible()
    assert ODIN not in page.locator("body").text_content()
    button(page, "Open the battle").click()
    expect_forces(page, ARK)
    expect_forces(open_tab(page, page.url), ARK)


def test_the_part_changes_only_when_the_game_master_says_so_and_then_in_every_tab(api, visit):
    battle = Battle(api, LURKING, plays=["Blue"])
    page = visit(battle.address)
    second = open_tab(page, page.url)
    battle.link("Blue")
    battle.ask("PATCH", "", {"bots": {"Blue": "captain"}, "paused": True})
    at_version(page, 1)
    expect_forces(page, ARK)
    button(page, "Referee").click()
    page.get_by_label("Your part").select_option(label="I referee, and see everything")
    for tab in (page, second):
        expect_forces(tab, ARK, ODIN)


def test_a_side_that_nobody_plays_says_so(api, visit):
    battle = Battle(api, DUELS["eclipse"])
    idle = "Blue" if battle.acting == "Red" else "Red"
    battle.ask("PATCH", "", {"plays": [idle]})
    page = visit(battle.address)
    button(page, "Invite a player").click()
    expect(page.get_by_label("Seat").first).to_have_value(battle.acting)
    page.get_by_label("Player's name").fill("Mira")
    button(page, "Make a link").click()
    expect(advice(page)).to_have_text("Waiting for Mira.")


def test_giving_out_a_station_leaves_the_bot_and_clears_the_form(api, visit):
    battle = Battle(api, DUELS["calidar"], plays=["Blue"], bots={"Red": "captain"})
    battle.ask("PATCH", "", {"paused": True})
    page = visit(battle.address)
    button(page, "Invite").click()
    page.get_by_label("Seat").first.select_option("Red")
    page.get_by_label("Player's name").fill("Zed")
    page.get_by_text("Only some pieces").click()
    page.get_by_label(ODIN).check()
    page.get_by_label("Bow catapult").check()
    button(page, "Make a link").click()
    expect(page.get_by_role("list", name="Given out").locator("summary")).to_have_text(
        f"Zed · {ODIN}: Bow catapult"
    )
    expect(page.locator("form :checked:is(input)")).to_have_count(0)
    assert battle.ask("GET")["bots"] == {"Red": "captain"}
    button(page, "Skill at Bow catapult").click()
    page.get_by_label("New value").select_option("elite")
    button(page, "Overrule").click()
    expect(page.get_by_role("log")).to_contain_text(f"bow catapult crew of {ODIN} to elite")


def test_an_order_in_hand_outlasts_a_shipmates_order(api, visit):
    ship = {"type": "galleon", "weapons": [{"type": "ballista", "name": name} for name in ("Left", "Right")]}
    battle = Battle(api, duel("calidar", [9, 9], ship | {"at": [4, 6]}, ship | {"at": [4, 2], "facing": "s"}))
    aboard = {"pieces": [battle.view["acting"]["piece"]]}
    mira, zed = (
        visit(battle.link(name=name, stations=[station], **aboard), phone=True)
        for name, station in (("Mira", "left"), ("Zed", "right"))
    )
    expect(advice(mira)).to_contain_text("Also to act: Zed.")
    mira.get_by_role("button", name="Attack").first.click()
    button(zed, "I am done").click()
    expect(advice(zed)).to_have_text("Waiting for Mira.")
    at_version(mira, 1)
    button(mira, "Confirm").click()
    expect(zed.get_by_role("log").locator("summary").get_by_text("Mira", exact=True)).to_have_count(1)


def test_a_piece_is_hidden_felled_brought_back_and_removed_by_buttons(api, visit):
    sides = [
        side | {"pieces": [*side["pieces"], {"type": "longbowman", "at": [150, 20]}]}
        for side in LURKING["sides"]
    ]
    page = visit(Battle(api, LURKING | {"sides": sides}, plays=[]).address)
    page.get_by_role("region", name="Forces").get_by_role("button").filter(has_text=ODIN).click()
    page.get_by_text("Overrule", exact=True).click()
    for tool, told in {
        "Reveal it": f"reveals {ODIN}.",
        "Hide it": f"hides {ODIN} from Blue.",
        "Out of the fight": f"takes {ODIN} out of the fight",
        "Back into the fight": f"brings {ODIN} back into the fight.",
        "Take it off the map": f"takes {ODIN} off the map.",
    }.items():
        if (
            not page.get_by_role("region", name="Selected piece")
            .get_by_role("heading")
            .filter(has_text=ODIN)
            .count()
        ):
            page.get_by_role("region", name="Forces").get_by_role("button").filter(has_text=ODIN).click()
        button(page, tool).click()
        expect(page.get_by_role("log")).to_contain_text(told)


def test_every_value_of_each_game_has_a_plain_control(api, visit):
    page = visit()
    for scenario in ("calidar/dragon-hunt", "eclipse/ambush", "intercept/gravity-well"):
        battle = Battle(api, scenario, plays=[])
        page.evaluate("address => location.hash = address", battle.address)
        expect(page.get_by_role("heading", level=1)).to_have_text(battle.view["title"])
        button(page, "Referee").click()
        button(page, "Change a value").click()
        page.get_by_label("Whose").wait_for()
        shown = page.evaluate("""() => {
            const [whose, what] = document.querySelectorAll("form select");
            const each = (list, look) => [...list.options].flatMap((_, at) => {
                list.selectedIndex = at;
                list.dispatchEvent(new Event("change"));
                return look();
            });
            const boxes = () => [...document.querySelectorAll("form input")].map(({ value }) => value);
            return each(whose, () => each(what, boxes));
        }""")
        assert len(shown) > 20
        assert [text for text in shown if set(text) & set('[{"') or text in ("null", "undefined")] == []


def test_the_referee_calls_for_a_check_with_a_modifier(api, visit):
    battle = Battle(api, LURKING, plays=[])
    call = next(each for each in battle.ask("GET", "/calls") if each["ruling"])
    page = visit(battle.address)
    button(page, "Referee").click()
    page.get_by_label("Call for a roll").select_option(call["command"])
    page.get_by_text("Add a modifier").click()
    page.get_by_label("Reason").fill("A glint")
    page.get_by_label("Modifier", exact=True).fill("4")
    expect(ruling_in(page.get_by_role("group", name="Order in hand"))).to_contain_text("A glint")
    button(page, "Confirm").click()
    expect(page.get_by_role("log")).to_contain_text("+4: A glint")


def test_a_roll_that_is_hidden_from_the_game_master_can_be_left_to_adjudge(api, visit):
    battle = Battle(api, LURKING, plays=["Blue"], own_dice=["Red"])
    while battle.acting != "Red":
        battle.pass_turn()
    battle.ask(
        "POST", "/overrule", {"version": battle.view["version"], "path": "odin.at", "value": [400, 100]}
    )
    battle.order(next(each["command"] for each in battle.shots if each["command"].startswith("shoot")))
    assert battle.view["pending"]["side"] == "Red"
    page = visit(battle.address)
    button(page, "Referee").click()
    assert ODIN not in page.locator("body").text_content()
    page.get_by_text("Real dice", exact=True).click()
    button(page, "Have Adjudge make the awaited roll").click()
    expect(page.get_by_text("It is rolled.")).to_be_visible()
    assert any(line["ruling"] and line["target"] == "b-ark" for line in battle.ask("GET")["log"])
