"""Small battles, and what a player's hands do at the table."""

import re

from browser import drawing
from playwright.sync_api import expect

ARK, ODIN = "<b>Ark", "Odin's Eye & Co"


def duel(system, size, first, second, **setting):
    sides = [
        {"name": "Blue", "pieces": [{"name": ARK, **first}]},
        {"name": "Red", "pieces": [{"name": ODIN, **second}]},
    ]
    return {
        "system": system,
        "title": "Fish & <i>ships",
        "size": size,
        "rounds": 3,
        "sides": sides,
        **setting,
    }


DUELS = {
    "calidar": duel(
        "calidar",
        [18, 14],
        {"type": "galleon", "at": [6, 6], "facing": "se"},
        {"type": "galleon", "at": [11, 7], "facing": "sw"},
        wind={"strength": "moderate", "from": "n"},
    ),
    "eclipse": duel(
        "eclipse",
        [300, 200],
        {"type": "longbowman", "at": [80, 100]},
        {"type": "longbowman", "at": [220, 100]},
    ),
    "intercept": duel(
        "intercept",
        [24, 18],
        {"type": "frigate", "at": [10, 9], "facing": "e"},
        {"type": "corsair", "at": [13, 9], "facing": "w"},
    ),
}
LURKING = duel(
    "eclipse",
    [900, 200],
    {"type": "longbowman", "at": [20, 100]},
    {"type": "sniper", "at": [880, 100], "hidden": True, "hide_check": 90},
)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def the_map(page):
    return page.get_by_role("application", name="Map")


def piece(page, name):
    return page.locator(drawing.PIECE).filter(has_text=name).locator(drawing.COUNTER)


def names_on_the_map(page):
    return page.locator(drawing.PIECE).locator(drawing.NAME)


def advice(page):
    """The sentence under the headline of the turn."""
    return page.get_by_role("status", name="Status").get_by_role("paragraph").last


def seat_in_words(page):
    return page.get_by_role("group", name="This battle").get_by_role("paragraph").nth(1)


def undone_lines(page):
    mark = page.get_by_text("Undone:").filter(visible=True)
    return page.get_by_role("log").get_by_role("paragraph").filter(has=mark)


def ruling_in(part):
    return part.get_by_role("group", name="Ruling", exact=True)


def listed_pieces(page, side=""):
    """The buttons of the editor's list of pieces."""
    return page.get_by_role("list", name=f"Pieces of {side}").get_by_role("button")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def at_version(page, version):
    expect(page.get_by_role("main")).to_have_attribute("data-version", str(version))


NEAREST_MOVE = """(map, [toward, marks, pieces]) => {
    const centre = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const [x, y] = toward ?? centre(map);
    const clear = (under) => map.contains(under) && !under.closest(pieces);
    const far = (spot) => Math.hypot(spot[0] - x, spot[1] - y);
    return [...map.querySelectorAll(marks)].map(centre)
        .filter((spot) => clear(document.elementFromPoint(...spot)))
        .sort((one, other) => far(one) - far(other))[0];
}"""


def in_order(texts):
    return re.compile(".*".join(map(re.escape, texts)))


def nearest_move(page, toward=None):
    """Where on the screen the marked place is, clear of any piece, that lies nearest a spot or the middle."""
    return the_map(page).evaluate(NEAREST_MOVE, [toward, drawing.PLACE_IN_REACH, drawing.PIECE])


def take_turn(page, *, may_shoot=True):
    """Shoot if possible, or else move, by two clicks on the map. Returns what was done."""
    targets = page.locator(drawing.TARGET_WITH_A_CHANCE).locator(drawing.COUNTER)
    shot = middle(targets.first) if may_shoot and targets.count() else None
    if spot := shot or nearest_move(page):
        page.mouse.click(*spot)
        expect(button(page, "Confirm")).to_be_visible()
        page.mouse.click(*spot)
        return "shot" if shot else "move"
    page.get_by_role("group", name="Other orders").first.get_by_role("button").last.click()
    if button(page, "Confirm").count():
        button(page, "Confirm").click()
    return "other"


class Battle:
    """A battle on the server, which the test can look at and hurry along as the game master.

    Unless told otherwise, both sides of a duel share the game master's screen.
    """

    def __init__(self, api, data, **options):
        self.api = api
        fight = {"scenario": data} if isinstance(data, str) else {"data": data, "plays": ["Blue", "Red"]}
        self.id = api("POST", "/battles", {**fight, "seed": 1, **options})["id"]
        self.address = f"#/battle?id={self.id}"

    @classmethod
    def latest(cls, api):
        """The battle that a page has just begun."""
        battle = cls.__new__(cls)
        battle.api, battle.id = api, api("GET", "/battles")[0]["id"]
        return battle

    def ask(self, method, path="", body=None):
        return self.api(method, f"/battles/{self.id}{path}", body)

    @property
    def view(self):
        return self.ask("GET")["view"]

    @property
    def acting(self):
        return self.view["acting"]["side"]

    @property
    def shots(self):
        return [each for each in self.view["orders"] if each["target"] and not each["refusals"]]

    def link(self, side=None, **options):
        return self.ask("POST", "/seats", {"side": side, **options})["link"]

    def place_of(self, name):
        return next(each["at"] for each in self.view["pieces"] if each["name"] == name)

    def pass_turn(self):
        """In all three games, the last legal order ends the turn."""
        self.order([each for each in self.view["orders"] if not each["refusals"]][-1]["command"])

    def order(self, command):
        self.ask("POST", "/orders", {"version": self.view["version"], "command": command})


def type_faces(page, *texts):
    for box, text in zip(
        page.get_by_role("group", name="Faces", exact=True).get_by_role("textbox").all(), texts, strict=True
    ):
        box.fill(text)


def open_tab(page, address):
    """Another tab of the same browser, which shares its six connections."""
    tab = page.context.new_page()
    tab.goto(address)
    return tab
