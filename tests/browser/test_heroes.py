"""A party's evening: a pasted monster, three heroes on phones, a breath, a boarding and a second battle."""

from pathlib import Path

from browser import drawing
from browser.table_hands import Battle, at_version, button, middle, type_faces
from hero_fights import ARK, BRAN, GRIFFON, MIRA, RAIDER, WREN, scenario
from playwright.sync_api import expect

DRAKE = (Path(__file__).parents[1] / "systems" / "calidar" / "stat_blocks" / "2014.txt").read_text("utf-8")
HARDY = {"hp": 80}
PARTY = [
    ARK
    | {
        "at": [4, 4],
        "aboard": [MIRA | HARDY | {"station": "helm"}, BRAN | HARDY | {"station": "port-battery"}],
    },
    GRIFFON | HARDY | {"at": [4, 4], "level": 6, "aboard": [WREN | HARDY]},
]
FOES = [RAIDER | {"at": [5, 4], "marines": 6}, RAIDER | {"name": "Gull", "at": [22, 22]}]


def hurry_to(battle, piece, phase):
    """Pass every turn, and have Adjudge make every roll, until a piece is to act."""
    while ((view := battle.view)["acting"]["piece"], view["phase"], view["pending"]) != (piece, phase, None):
        if view["pending"]:
            battle.ask("POST", "/roll", {"version": view["version"]})
        else:
            battle.order("end")


def give(page, label):
    page.get_by_role("group", name="Orders on offer").get_by_role("button", name=label).first.click()
    button(page, "Confirm").click()


def roll(page, purpose, *faces):
    expect(page.get_by_role("status", name="Status")).to_contain_text(purpose)
    type_faces(page, *map(str, faces))
    button(page, "Use these dice").click()


def hit_points(battle):
    return {each["name"]: each["gauges"][0]["value"] for each in battle.view["pieces"] if each["aboard"]}


def test_a_party_meets_a_pasted_monster_boards_a_raider_and_carries_its_wounds_on(visit, api, axe):
    saved = api("POST", "/scenarios", {"data": scenario(PARTY, FOES, title="Toll of the drake")})["name"]
    battle = Battle(api, saved, plays=[])
    master = visit(battle.address)
    button(master, "Improvise").click()
    button(master, "Add a piece").click()
    master.get_by_label("Side").first.select_option("Foes")
    button(master, "Paste a stat block").click()
    master.get_by_label("Stat block", exact=True).fill(DRAKE)
    button(master, "Place it").click()
    master.mouse.click(*middle(master.get_by_role("application")))
    expect(master.get_by_role("region", name="Forces")).to_contain_text("119 of 119")
    master.keyboard.press("Escape")
    for path, value in [("cinder-drake.at", [3, 4]), ("cinder-drake.facing", "se")]:
        battle.ask("POST", "/overrule", {"version": battle.view["version"], "path": path, "value": value})
    mira, bran, wren = (
        visit(battle.link(name=f"{name}'s player", pieces=[name], own_dice=True), phone=True)
        for name in ("Mira", "Bran", "Wren")
    )

    hurry_to(battle, "ark", "shooting")
    give(bran, "Attack Cinder Drake with port battery")
    roll(bran, "Bran fires the port battery at Cinder Drake", 2)
    expect(master.get_by_role("log")).to_contain_text("Bran fires the port battery at Cinder Drake: miss")

    hurry_to(battle, "cinder-drake", "shooting")
    battle.order("fire cinder-breath ark")
    roll(mira, "Ark rolls against Cinder Breath", 20)
    roll(mira, "Mira rolls against Cinder Breath", 8)
    roll(bran, "Bran rolls against Cinder Breath", 12)
    roll(wren, "Griffon rolls against Cinder Breath", 20)
    roll(wren, "Wren rolls against Cinder Breath", 14)
    expect(master.get_by_role("log")).to_contain_text("Wren rolls against Cinder Breath: saved")
    burn = 80 - hit_points(battle)["Bran"]
    assert burn >= 10
    assert hit_points(battle) == {"Mira": 80 - burn // 2, "Bran": 80 - burn, "Wren": 80 - burn // 2}

    hurry_to(battle, "ark", "boarding")
    mira.get_by_role("button", name="Board Raider").click()
    button(mira, "Confirm").click()
    give(bran, "Bran attacks a marine of Raider with Sword")
    roll(bran, "to hit", 20)
    roll(bran, "damage", 8, 8)
    expect(master.get_by_role("log")).to_contain_text("A marine of Raider falls")
    assert axe(bran) == []
    hurry_to(battle, "ark", "boarding")
    at_version(master, battle.view["version"])
    master.get_by_role("button", name="Enter the result of the deck fight").click()
    master.get_by_label("How it ended").select_option(label="Ark takes Raider")
    master.get_by_label("Hit points of Mira").fill("7")
    expect(master.get_by_label("Hit points of Bran")).to_have_value(str(left := hit_points(battle)["Bran"]))
    assert axe(master) == []
    button(master, "Enter the result").click()
    expect(master.get_by_role("log")).to_contain_text("Raider strikes her colors.")

    button(master, "Referee").click()
    master.get_by_role("link", name="Next battle").click()
    expect(master.get_by_role("article", name="Mira")).to_contain_text("HP 7 of 80")
    button(master, "Begin the next battle").click()
    expect(master.get_by_role("region", name="Forces")).to_contain_text("7 of 80")
    second = Battle.latest(api)
    assert second.id != battle.id
    assert hit_points(second) == {"Mira": 7, "Bran": left, "Wren": 80 - burn // 2}
    bran.wait_for_url(f"**id={second.id}**")
    expect(bran.get_by_role("main")).to_contain_text(f"{left} of 80")


def test_heroes_keep_off_an_enemy_that_lies_below_their_ship(api, visit):
    battle = Battle(api, scenario(foes=[RAIDER | {"at": [10, 11]}]), plays=["Party", "Foes"])
    page = visit(battle.address, phone=True)
    at_version(page, 0)

    def height_of(name):
        return middle(page.locator(drawing.PIECE).filter(has_text=name).locator(drawing.PLATE))[1]

    assert height_of("Mira") < height_of("Ark") < height_of(RAIDER["name"])
