"""The game master at the table: beginning battles, inviting, and overruling."""

import pytest
from browser.table_hands import (
    ARK,
    DUELS,
    LURKING,
    ODIN,
    Battle,
    at_version,
    button,
    duel,
    middle,
    names_on_the_map,
    piece,
    ruling_in,
    take_turn,
    undone_lines,
)
from playwright.sync_api import expect


def test_a_scenario_card_begins_a_battle_against_a_bot(api, visit):
    api("POST", "/scenarios", {"data": DUELS["calidar"]})
    page = visit()
    page.get_by_role("article", name="Fish & <i>ships").get_by_role("button", name="Play").click()
    page.get_by_label("Who plays Red").select_option("random")
    button(page, "Begin the battle").click()
    expect(page.get_by_role("status", name="Status")).to_contain_text("Your turn · Blue")
    (begun,) = api("GET", "/battles")
    assert (begun["bots"], begun["plays"], begun["own_dice"]) == ({"Red": "random"}, ["Blue"], [])


def test_the_masters_token_leaves_the_address_bar(site, visit):
    page = visit(f"#/?token={site.token}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Choose a battle")
    assert site.token not in page.url


def test_a_record_downloads_and_uploads_as_the_same_battle(api, visit):
    battle = Battle(api, DUELS["eclipse"])
    battle.order("wait")
    page = visit()
    with page.expect_download() as download:
        button(page, "Download").click()
    page.locator("input[accept*=jsonl]").set_input_files(download.value.path())
    button(page, "Open the battle").click()
    at_version(page, 1)
    assert battle.id not in page.url
    page.get_by_role("link", name="All battles").click()
    expect(page.get_by_role("list", name="Stored battles").get_by_role("heading")).to_have_text(
        ["Fish & <i>ships uploaded", "Fish & <i>ships"]
    )


def test_a_master_who_plays_a_bot_sees_what_is_hidden_only_by_choice(api, visit):
    page = visit(Battle(api, LURKING, bots={"Red": "captain"}, plays=["Blue"]).address)
    expect(names_on_the_map(page)).to_have_text([ARK])
    assert ODIN not in page.locator("body").text_content()
    button(page, "Referee").click()
    page.get_by_label("Show in this tab").select_option("referee")
    expect(names_on_the_map(page)).to_have_text([ARK, ODIN])


def test_people_who_share_the_masters_screen_each_get_their_turn(api, visit):
    battle = Battle(api, DUELS["eclipse"])
    page = visit(battle.address)
    for version in range(2):
        at_version(page, version)
        expect(page.get_by_role("status", name="Status")).to_contain_text(f"Your turn · {battle.acting}")
        button(page, "End the turn").click()


def test_an_invitation_takes_a_side_from_its_bot_until_it_is_revoked(api, visit):
    battle = Battle(api, DUELS["calidar"], bots={"Red": "captain"}, plays=["Blue"])
    page = visit(battle.address)
    button(page, "Invite").click()
    expect(page.get_by_label("Seat").first).to_have_value("Red")
    page.get_by_label("Player's name").fill(ARK)
    button(page, "Make a link").click()
    expect(page.get_by_alt_text(f"QR code for {ARK}")).to_have_js_property("complete", True)
    assert battle.ask("GET")["bots"] == {}
    guest = visit(page.get_by_label(f"Link for {ARK}").input_value())
    expect(guest.get_by_role("group", name="This battle")).to_contain_text(f"{ARK} · Red")
    expect(button(guest, "Referee")).to_have_count(0)
    button(page, "Revoke").click()
    expect(guest.get_by_role("heading", level=1)).to_have_text("This seat is closed")
    expect(guest).to_have_title("This seat is closed · Adjudge")


def test_the_master_moves_a_piece_changes_a_value_and_undoes_it(api, visit):
    battle = Battle(api, DUELS["calidar"])
    page = visit(battle.address)
    page.get_by_role("region", name="Forces").get_by_role("button").filter(has_text=ARK).click()
    page.get_by_text("Overrule", exact=True).click()
    button(page, "Move it").click()
    (left, high), (right, low) = middle(piece(page, ARK)), middle(piece(page, ODIN))
    page.mouse.click(right, low)
    expect(page.get_by_role("status").filter(has_text=f"{ODIN} is there already")).to_be_visible()
    button(page, "Move it").click()
    page.mouse.click(left + (right - left) * 2 / 5, high)  # Two of the five columns between them.
    at_version(page, 1)
    assert battle.place_of(ARK) == [8, 6]
    button(page, "Change a value").click()
    page.get_by_label("What").select_option("sr")
    page.get_by_label("New value").fill("-3")
    button(page, "Overrule").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("The SR of")
    page.get_by_label("New value").fill("7")
    button(page, "Overrule").click()
    expect(page.get_by_role("region", name="Selected piece")).to_contain_text("7 /")
    button(page, "Undo").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"of {ARK} to 7")
    button(page, "Take back").click()
    expect(undone_lines(page).first).to_contain_text(f"of {ARK} to 7")
    expect(page.get_by_role("region", name="Selected piece")).not_to_contain_text("7 /")
    button(page, "Redo").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"of {ARK} to 7")
    button(page, "Restore").click()
    expect(page.get_by_role("region", name="Selected piece")).to_contain_text("7 /")


def test_the_master_allows_a_refused_shot_with_a_modifier(api, visit):
    far = duel(
        "eclipse", [2000, 200], {"type": "longbowman", "at": [5, 9]}, {"type": "longbowman", "at": [1990, 9]}
    )
    battle = Battle(api, far)
    refused = next(each for each in battle.view["orders"] if each["refusals"] and each["ruling"])
    page = visit(battle.address)
    page.get_by_text("Not possible now").click()
    page.get_by_role("button", name=refused["label"]).click()
    expect(page.get_by_role("group", name="Order in hand")).to_contain_text(refused["refusals"][0]["message"])
    page.get_by_text("Add a modifier").click()
    page.get_by_label("Reason").fill("A following wind")
    page.get_by_label("Modifier", exact=True).fill("5")
    button(page, "Allow it anyway").click()
    ruling = ruling_in(page.get_by_role("group", name="Order in hand"))
    expect(ruling.get_by_role("paragraph").first).to_contain_text("%")
    expect(ruling.get_by_role("list", name="Steps").first).to_contain_text("A following wind")
    assert battle.view["version"] == 0
    button(page, "Confirm").click()
    expect(page.get_by_role("log")).to_contain_text("The referee allows")
    expect(page.get_by_role("log")).to_contain_text("+5: A following wind")


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_nothing_serious(api, visit, axe, scheme, phone):
    battle = Battle(api, DUELS["calidar"])
    battle.link("Red" if battle.acting == "Blue" else "Blue")
    page = visit(phone=phone, color_scheme=scheme)
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    assert axe(page) == []
    page.get_by_role("link", name="Resume").click()
    page.get_by_role("button", name="Attack").first.click()
    assert axe(page) == []
    button(page, "Cancel").click()
    take_turn(page)
    page.get_by_role("log").locator("summary").first.click()
    assert axe(page) == []
    for tool in ("Invite", "Referee"):
        button(page, tool).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert axe(page) == []
        button(page, "Close").click()


def test_a_shot_that_only_the_battle_refuses_says_why(api, visit):
    battle = Battle(api, DUELS["calidar"])
    while battle.view["phase"] != "movement":
        battle.pass_turn()
    shot = next(each for each in battle.view["orders"] if each["ruling"] and not each["ruling"]["refusals"])
    (refusal,) = shot["refusals"]
    page = visit(battle.address)
    page.get_by_text("Not possible now").click()
    page.get_by_role("button", name=shot["label"]).click()
    expect(page.get_by_role("group", name="Order in hand")).to_contain_text(f"Refused{refusal['message']}")
