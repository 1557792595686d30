"""A group's evening in each game: a game master who plays Blue, and two phones with real dice on Red."""

import json
import re

import pytest
from browser.table_hands import ARK, DUELS, ODIN, Battle, at_version, button, type_faces
from playwright.sync_api import expect

SCOUT = {"name": "Scout", "type": "longbowman", "at": [220, 130]}
LURKER = {"name": "Lurker", "type": "sniper", "at": [290, 190], "hidden": True, "hide_check": 90}
# What Mira and Zed are each given, and a word of a roll that is theirs alone.
SHARES = {
    "calidar": {"Mira": ([ODIN, "Helm"], "initiative"), "Zed": ([ODIN, "Starboard scorpion"], "to hit")},
    "intercept": {"Mira": ([ODIN, "Helm"], "pilot"), "Zed": ([ODIN, "Beam"], "to hit")},
    "eclipse": {"Mira": ([ODIN], ODIN), "Zed": (["Scout"], "Scout")},
}


def evening(game):
    blue, red = DUELS[game]["sides"]
    more = [SCOUT, LURKER] if game == "eclipse" else []
    return DUELS[game] | {"rounds": 1, "sides": [blue, red | {"pieces": red["pieces"] + more}]}


def begin(page):
    page.get_by_role("article", name="Fish & <i>ships").get_by_role("button", name="Play").click()
    page.get_by_label("Who plays Red").select_option("")
    expect(page.get_by_label("Your part").locator(":checked")).to_have_text("I play Blue")
    page.get_by_label("We roll real dice").check()
    button(page, "Begin the battle").click()
    expect(page.get_by_role("status", name="Status")).to_be_visible()


def invite(page, name, shares):
    form = page.get_by_role("dialog").locator("form")
    form.get_by_label("Player's name").fill(name)
    form.get_by_text("Only some pieces").click()
    expect(form).not_to_contain_text("Lurker")
    for share in shares:
        form.get_by_label(share, exact=True).check()
    button(page, "Make a link").click()
    return page.get_by_label(f"Link for {name}").input_value()


def roll(page, pending):
    """Middling faces. Returns them as the record should have them."""
    count, sides = pending["count"], pending["sides"]
    expect(page.get_by_role("status", name="Status")).to_contain_text(pending["purpose"])
    face = 84 if sides == 100 else sides - 1
    type_faces(page, *(["80", "4"] if sides == 100 else [str(face)]) * count)
    button(page, "Use these dice").click()
    return [face] * count


def act(page):
    """Attack if there is a chance, or else end the turn, or else make the first move in the list."""
    attacks = page.get_by_role("group", name="Aimed orders").get_by_role("button", name="%")
    others = page.get_by_role("group", name="Other orders").first.get_by_role("button")
    if attacks.count():
        attacks.first.click()
    elif page.get_by_label("Or pick a move").count() and not button(page, "End the turn").count():
        page.get_by_label("Or pick a move").select_option(index=1)
    else:
        others.last.click()
    if button(page, "Confirm").count():
        button(page, "Confirm").click()


@pytest.mark.parametrize("game", SHARES)
def test_a_group_plays_with_each_person_rolling_their_own_dice(api, visit, game):
    api("POST", "/scenarios", {"data": evening(game)})
    master = visit()
    begin(master)
    battle = Battle.latest(api)
    button(master, "Invite").click()
    links = {name: invite(master, name, shares) for name, (shares, _) in SHARES[game].items()}
    button(master, "Close").click()
    pages = {"Master": master} | {name: visit(link, phone=True) for name, link in links.items()}
    asked, typed = {name: [] for name in pages}, []

    while not (view := battle.view)["outcome"]:
        seen = battle.ask("GET", "?role=true")["view"]["version"]  # Blue's count leaves out the Lurker
        for page in pages.values():
            at_version(page, seen if page is master else view["version"])
        moods = {
            name: page.get_by_role("region", name="Turn", exact=True).get_attribute("data-mood")
            for name, page in pages.items()
        }
        called = [name for name, mood in moods.items() if mood == "yours"]
        assert "Lurker" not in master.get_by_role("main").text_content()
        if not called:  # the game master could not see the Lurker, to give it to anybody
            assert view["acting"]["piece"] == "lurker"
            expect(button(master, "Invite a player")).to_be_visible()
            path, answer = ("/roll", {}) if view["pending"] else ("/orders", {"command": "wait"})
            battle.ask("POST", path, {"version": view["version"], **answer})
            continue
        assert (called == ["Master"]) == (view["acting"]["side"] != "Red")
        if pending := view["pending"]:
            (name,) = called
            asked[name].append(pending["purpose"])
            typed.append((view["version"] + 1, roll(pages[name], pending)))
        else:
            act(pages[called[-1]])
        at_version(master, seen + 1)

    button(master, "Referee").click()
    with master.expect_download() as download:
        button(master, "Download the record").click()
    record = [json.loads(line) for line in download.value.path().read_text("utf-8").splitlines()]
    assert [(number, record[number]["typed"]) for number, _ in typed] == typed
    assert any(ARK in purpose for purpose in asked["Master"])
    for name, other in (("Mira", "Zed"), ("Zed", "Mira")):
        word = SHARES[game][name][1].lower()
        assert any(word in purpose.lower() for purpose in asked[name]), asked
        assert not any(word in purpose.lower() for purpose in asked[other]), asked
        expect(pages[name].get_by_role("group", name="This battle")).to_contain_text(
            f"{name} · {SHARES[game][name][0][0]}"
        )
        expect(button(pages[name], "Watch it again")).to_be_visible()
    named = [line["player"] for line in battle.ask("GET", "?role=true")["log"] if line["player"]]
    assert named
    expect(master.get_by_role("log").get_by_text(re.compile(r"^(Mira|Zed)$"))).to_have_text(named)
