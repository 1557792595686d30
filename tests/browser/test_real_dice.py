"""Typing the faces of real dice."""

import pytest
from browser.table_hands import DUELS, Battle, at_version, button, take_turn, type_faces
from playwright.sync_api import expect


def rolled(battle):
    return [line["ruling"]["result"]["dice"][0] for line in battle.ask("GET")["log"] if line["ruling"]]


def shooting(api, visit, **seat):
    """A seat that is asked for the percentile dice of its shot."""
    battle = Battle(api, DUELS["calidar"], plays=[])
    page = visit(battle.link(battle.acting, name="Mira", **seat))
    at_version(page, 0)
    take_turn(page)
    expect(page.get_by_role("status", name="Status").get_by_role("heading")).to_have_text("Roll 1d100")
    return battle, page


def test_dice_are_read_as_they_lie_on_the_table(visit):
    cases = {
        (100, "00", "0"): [100],
        (100, "00", "2"): [2],
        (100, "10", "0"): [10],
        (100, "7", "3"): [73],
        (100, "47", "1"): None,
        (100, "40", ""): None,
        (10, "0"): [10],
        (6, "0"): None,
        (6, "7"): None,
        (20, "1.5"): None,
        ("F", "-"): [-1],
        ("F", "+1"): [1],
        ("F", "0"): [0],
        ("F", "3"): None,
    }
    read = visit().evaluate(
        """async (cases) => {
            const { facesForm } = await import("./ui/faces.js");
            return cases.map(([die, ...texts]) => {
                let faces = null;
                const dice = die === "F" ? { sides: 3, shows: [-1, 0, 1] } : { sides: die };
                const take = (read) => (faces = read);
                const form = facesForm({ count: 1, ...dice }, take, null, { kept: texts });
                form.dispatchEvent(new Event("submit"));
                return faces;
            });
        }""",
        [list(case) for case in cases],
    )
    assert dict(zip(cases, read, strict=True)) == cases


def test_faces_outlast_a_redraw_a_reload_a_slip_and_a_failed_request(api, visit, axe):
    battle, page = shooting(api, visit, own_dice=True)
    page.keyboard.type("20")
    expect(page.get_by_label("Units")).to_be_focused()
    other = "Blue" if battle.acting == "Red" else "Red"
    battle.ask("PATCH", "", {"bots": {other: "captain"}, "paused": True})
    at_version(page, 2)
    page.reload()
    button(page, "Use these dice").click()
    expect(page.get_by_role("alert")).to_have_text("A units die shows 0 to 9.")
    assert axe(page) == []
    page.keyboard.type("3")
    page.route("**/roll?*", lambda route: route.abort())
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/roll?*")
    button(page, "Use these dice").click()
    at_version(page, 3)
    assert rolled(battle) == [23]


@pytest.mark.parametrize("way", ["Use these dice", "Let Adjudge roll"])
def test_the_game_master_rolls_for_somebody_who_has_left(api, visit, way):
    battle, _ = shooting(api, visit, own_dice=True)
    master = visit(battle.address)
    expect(master.get_by_role("status", name="Status").get_by_role("heading")).to_have_text("Mira: 1d100")
    master.get_by_text("Roll for them").click()
    type_faces(master, "20", "9")
    button(master, way).click()
    at_version(master, 2)
    assert battle.view["pending"] is None or battle.view["pending"]["sides"] != 100
    assert way == "Let Adjudge roll" or rolled(battle) == [29]
