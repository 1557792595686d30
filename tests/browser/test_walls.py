"""Drawing walls in the editor and in a battle, and walking among them."""

from browser import drawing
from browser.table_hands import DUELS, Battle, at_version, button
from browser.test_improvising import take_up, tap
from playwright.sync_api import expect

FARM = DUELS["eclipse"]
SCENE = {"grid": "none", "size": FARM["size"]}


def ends(walls):
    return [(each["at"], each["to"]) for each in walls]


def test_walls_are_drawn_in_the_editor_by_two_taps_and_join_where_they_nearly_meet(api, visit):
    name = api("POST", "/scenarios", {"data": FARM})["name"]
    page = visit(f"#/editor?scenario={name}")
    button(page, "Setting").click()
    for first, second in ([150, 40], [150, 120]), ([152, 118], [200, 160]):
        button(page, "+ Add wall").click()
        tap(page, first, SCENE)
        expect(page.get_by_role("status", name="Next tap")).to_contain_text("the other end of the wall")
        tap(page, second, SCENE)
    expect(page.locator(drawing.WALL)).to_have_count(2)
    button(page, "Save").click()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    walls = api("GET", f"/scenarios/{name}")["data"]["walls"]
    assert ends(walls) == [([150, 40], [150, 120]), ([150, 120], [200, 160])]


def test_a_player_is_shown_the_referees_new_wall_and_told_why_a_move_behind_it_fails(api, visit):
    battle = Battle(api, FARM, plays=[])
    mover = battle.view["pieces"][["Blue", "Red"].index(battle.acting)]["at"]
    page, player = visit(battle.address), visit(battle.link(battle.acting))
    button(take_up(page, "Ground"), "+ Wall").click()
    for place in [mover[0] + 20, 60], [mover[0] + 20, 140]:
        tap(page, place, SCENE)
    at_version(page, 1)
    at_version(player, 1)
    expect(player.locator(drawing.REACH_CUT_BY_A_WALL)).to_have_count(1)
    tap(player, [mover[0] + 40, 110], SCENE)
    expect(player.get_by_role("group", name="Order in hand")).to_contain_text("the ground in the way")
    expect(button(player, "Confirm")).to_have_count(0)

    for place in [mover[0] + 20, 140], [mover[0] + 20, 90]:
        tap(page, place, SCENE)
    at_version(player, 2)
    assert ends(battle.ask("GET", "/values")["ground"]["walls"]) == [
        ([mover[0] + 20, 60], [mover[0] + 20, 90])
    ]
    tap(player, [mover[0] + 40, 110], SCENE)
    button(player, "Confirm").click()
    at_version(page, 3)
