"""A large battle, in which the page asks for what it has not been sent."""

from browser import drawing
from playwright.sync_api import expect


def fleets():
    def ships(letter, column, facing):
        places = [[column + each // 7, 2 + 2 * (each % 7)] for each in range(14)]
        return [
            {"type": "galleon", "name": f"{letter}{each}", "at": at, "facing": facing, "level": 4 + each % 3}
            for each, at in enumerate(places)
        ]

    sides = [{"name": "Red", "pieces": ships("R", 2, "n")}, {"name": "Blue", "pieces": ships("B", 9, "s")}]
    return {"system": "calidar", "size": [16, 18], "sides": sides}


def test_the_rest_is_asked_for_when_it_is_wanted(visit, api):
    battle = api("POST", "/battles", {"data": fleets(), "seed": 1, "plays": []})["id"]
    root = f"/battles/{battle}"
    while not any((view := api("GET", f"{root}?lean=true")["view"])["more_orders"].values()):
        api("POST", f"{root}/orders", {"version": view["version"], "command": "end"})
    target = next(key for key, legal in view["more_orders"].items() if legal)
    seat = api("POST", f"{root}/seats", {"side": view["acting"]["side"]})
    page = visit(seat["link"])

    page.get_by_label("Other targets in reach").select_option(target)
    in_hand = page.get_by_role("group", name="Order in hand")
    expect(in_hand).to_contain_text(f"Attack {target.upper()} with")
    expect(in_hand).to_contain_text("Base score")
    # The order outlasts a change by somebody else, and gets its new odds.
    blessing = {"name": view["acting"]["piece"], "condition": {"label": "Blessed", "attacks": 10}}
    api("POST", f"{root}/condition", {"version": view["version"], **blessing})
    expect(in_hand).to_contain_text("Blessed")
    page.locator(f"[data-piece={target}]").locator(drawing.COUNTER).click()
    log = page.get_by_role("log")
    expect(log).to_contain_text(f"at {target.upper()}")

    page.get_by_role("region", name="Forces").get_by_role("button").filter(
        has=page.get_by_text(target.upper(), exact=True)
    ).click()
    expect(page.get_by_role("region", name="Selected piece")).to_contain_text("Port battery: 6d6 at 3/6/9")

    for number in range(10):
        api("POST", f"{root}/talk", {"text": f"Line {number}"})
    page.reload()
    log.locator("summary", has_text=f"at {target.upper()}").click()
    expect(log).to_contain_text("Base score")

    page.get_by_role("link", name="Print kit").click()
    expect(page.get_by_label("Whose copy")).to_have_text(f"Copy for {seat['side']}")
    expect(page.get_by_role("article")).to_have_count(28)
