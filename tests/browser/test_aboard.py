"""Heroes in the page: on the map, in seats, in the editor, in the lab, and between battles."""

from pathlib import Path

from browser import drawing
from browser.table_hands import Battle, button, middle
from hero_fights import ARK, BITE, GRIFFON, TO_PORT, scenario
from playwright.sync_api import expect

PARTY = Path(__file__).parents[1] / "systems" / "calidar" / "stat_blocks" / "party.csv"
EMBER = TO_PORT | {"at": [5, 6], "weapons": [BITE], "routines": []}
FIGHT = scenario([ARK | {"at": [6, 6]}, GRIFFON | {"at": [8, 8]}], [EMBER], size=[14, 12], rounds=3)


def tap_token(page, key):
    page.mouse.click(*middle(page.locator(f'[data-piece="{key}"]').locator(drawing.PLATE)))


def test_a_monster_singles_out_a_hero_by_their_token(visit, api, axe):
    battle = Battle(api, FIGHT, plays=["Party", "Foes"])
    while not any(each["target"] == "mira" for each in battle.shots):
        battle.pass_turn()
    page = visit(battle.address)
    aboard = page.get_by_role("group", name="Aboard Ark").get_by_role("button")
    expect(aboard).to_contain_text(["Bran 44/44", "Mira 30/30"])
    assert axe(page) == []
    tap_token(page, "mira")
    expect(page.get_by_role("region", name="Selected piece")).to_contain_text("Aboard Ark, at the helm")
    button(page, "Confirm").click()
    expect(page.get_by_role("region", name="Log and replay")).to_contain_text("Ember attacks Mira with Bite")


def test_each_link_goes_to_the_next_hero_who_sees_themselves_first(visit, api, axe):
    battle = Battle(api, FIGHT, plays=["Foes"])
    master = visit(battle.address)
    button(master, "Invite").click()
    for name in ("Bran", "Mira"):
        button(master, "Make a link").click()
        expect(master.get_by_label(f"Link for {name}")).to_be_visible()
    seats = battle.ask("GET", "/seats")["seats"]
    assert [each["pieces"] for each in seats] == [["bran"], ["mira"]]
    phone = visit(seats[1]["link"], phone=True)
    own = phone.get_by_role("region", name="Your hero")
    expect(own).to_contain_text("Aboard Ark, at the helm")
    expect(own).to_be_in_viewport()
    battle.ask("POST", "/damage", {"version": battle.view["version"], "name": "mira", "amount": 12})
    expect(own).to_contain_text("HP 18 / 30")
    while battle.view["acting"]["piece"] != "ark":
        battle.pass_turn()
    expect(phone.get_by_role("region", name="Selected piece").get_by_role("heading")).to_have_text("Mira")
    expect(own).to_be_in_viewport()
    assert axe(phone) == []


def test_a_party_from_a_spreadsheet_goes_aboard_and_takes_stations(visit, api, axe):
    page = visit("#/editor?scenario=calidar/duel")
    page.get_by_role("button", name="Ark").click()
    button(page, "+ Add hero").click()
    button(page, "Paste a stat block").click()
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(PARTY)
    button(page, "Put all 3 aboard").click()
    page.get_by_role("group", name="Bran").get_by_label("Station").select_option("helm")
    page.get_by_role("group", name="Pell").get_by_label("Station").select_option("helm")
    expect(page.get_by_role("alert").first).to_contain_text("is worked by Bran")
    button(page, "Remove Pell").click()
    assert axe(page) == []
    page.get_by_role("button", name="All pieces").click()
    tap_token(page, "black-gull")
    expect(page.get_by_role("heading", name="Black Gull")).to_be_visible()
    button(page, "Save").click()
    expect(page.get_by_text("Saved. It is now")).to_be_visible()
    [saved] = [each for each in api("GET", "/scenarios") if each["saved"]]
    aboard = [(each["name"], each["station"]) for each in saved["view"]["pieces"] if each["aboard"] == "ark"]
    assert aboard == [("Bran", "Helm"), ("Isolde", None)]


def test_a_pasted_hero_comes_aboard_in_a_battle(visit, api):
    battle = Battle(api, FIGHT, plays=["Party", "Foes"])
    page = visit(battle.address)
    button(page, "Improvise").click()
    button(page, "Add a piece").click()
    page.get_by_role("combobox", name="Side").select_option("Party")
    button(page, "Paste a stat block").click()
    page.get_by_label("Stat block", exact=True).fill(PARTY.read_text("utf-8").replace(",", "\t"))
    page.get_by_role("combobox", name="Aboard").select_option(label="Griffon")
    button(page.get_by_role("region", name="Pell"), "Put aboard").click()
    expect(page.get_by_role("group", name="Aboard Griffon")).to_contain_text("Pell 33/33")


def test_is_this_too_deadly_leads_to_how_many_foes(visit, api, axe):
    name = api("POST", "/scenarios", {"data": FIGHT | {"rounds": 1}})["name"]
    page = visit(f"#/fair?scenario={name}")
    button(page, "Is this too deadly?").click()
    risks = page.get_by_role("list", name="Who goes down of Party").get_by_role("listitem")
    expect(risks).to_contain_text(["Bran", "Mira", "Wren", "Any hero", "Every hero"])
    assert axe(page) == []
    button(page, "Tune the risk…").click()
    expect(page.get_by_role("combobox", name="Change")).to_have_value("sides.1.pieces.0.count")
    button(page, "Tune").click()
    expect(page.get_by_text("a hero goes down").first).to_be_visible()


def test_the_next_battle_shows_where_a_wounded_hero_was(visit, api):
    battle = Battle(api, FIGHT, plays=["Party", "Foes"])
    battle.ask("POST", "/damage", {"version": battle.view["version"], "name": "bran", "amount": 14})
    page = visit(f"#/next?id={battle.id}")
    page.get_by_role("combobox", name="Scenario").select_option("calidar/duel")
    card = page.get_by_role("article", name="Bran")
    expect(card).to_contain_text("Was aboard Ark")
    expect(card).to_contain_text("HP 30 of 44")
    expect(card.get_by_role("combobox").get_by_role("option", selected=True)).to_have_text(
        "Starts as they ended"
    )
