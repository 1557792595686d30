"""Three players crew a ship that has spare guns, and a hidden figure is played against a watching enemy."""

from browser.table_hands import LURKING, Battle, at_version, button, type_faces
from playwright.sync_api import expect

GUNS = [
    {"type": "ballista", "name": name, "arc": "starboard"} for name in ("Fore gun", "Aft gun", "Spare gun")
]
SHIPS = {
    "system": "calidar",
    "size": [16, 12],
    "sides": [
        {"name": "Crown", "pieces": [{"type": "galleon", "name": "Ark", "at": [5, 5], "weapons": GUNS}]},
        {"name": "Corsairs", "pieces": [{"type": "galleon", "name": "Gull", "at": [9, 5], "weapons": []}]},
    ],
}


def test_of_three_players_only_the_one_who_fires_a_spare_gun_rolls(api, visit):
    battle = Battle(api, SHIPS, plays=[])
    crew = {
        name: visit(battle.link(name=name, pieces=["ark"], stations=[station], own_dice=True), phone=True)
        for name, station in (("Hal", "helm"), ("Ida", "fore-gun"), ("Jo", "aft-gun"))
    }
    ida = crew.pop("Ida")
    ida.get_by_role("button", name="Spare gun").click()
    button(ida, "Confirm").click()
    expect(ida.get_by_role("heading", name="Roll 1d100")).to_be_visible()
    for page in crew.values():
        expect(page.get_by_role("heading", name="Ida: 1d100")).to_be_visible()
        expect(button(page, "Use these dice")).to_have_count(0)
    type_faces(ida, "10", "2")
    button(ida, "Use these dice").click()
    for page in (ida, *crew.values()):
        expect(page.get_by_role("log", include_hidden=True)).to_contain_text(
            "Spare gun at Gull: miss. Ida (real dice)"
        )


def test_an_enemy_who_watches_learns_nothing_of_a_hidden_figures_turns(api, visit):
    battle = Battle(api, LURKING | {"rounds": 9}, plays=[])
    while battle.acting != "Blue":
        battle.pass_turn()
    blue, red = visit(battle.link("Blue")), visit(battle.link("Red"), phone=True)
    status = blue.get_by_role("region", name="Turn").get_by_role("status")
    seen = int(blue.locator("main[data-version]").get_attribute("data-version"))
    for rounds in (1, 2):
        expect(status).to_contain_text("Your turn")
        battle.order("wait")
        expect(status.get_by_role("heading")).to_have_text("Waiting")
        expect(status).not_to_contain_text("Red")
        battle.order(f"move {880 - 10 * rounds} 100")
        expect(red.get_by_role("log", include_hidden=True)).to_contain_text("sneaks 10 ft")
        red.get_by_role("button", name="End the turn").click()
        expect(status).to_contain_text("Your turn")
        at_version(blue, seen + rounds)
    assert "Odin" not in blue.content()
