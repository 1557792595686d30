"""The print kit, rendered to PDF and measured there."""

import re
import shutil
import subprocess
from itertools import groupby, pairwise, product
from xml.etree import ElementTree

import pytest
from browser import drawing
from PIL import Image
from playwright.sync_api import expect

POINT = 25.4 / 72
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


def sheets(page):
    return page.get_by_role("group", name="Sheets")


class Pdf:
    """The page as the browser prints it. Lengths are in millimetres."""

    def __init__(self, page, folder):
        assert shutil.which("pdftotext"), "the tests of printing need poppler-utils"
        expect(page.get_by_role("button", name="Print", exact=True)).to_be_enabled()
        self.file = folder / "kit.pdf"
        page.pdf(path=self.file, prefer_css_page_size=True)
        boxes = subprocess.check_output(["pdftotext", "-bbox", self.file, "-"], text=True)
        self.pages = ElementTree.fromstring(boxes).findall(".//{*}page")
        self.texts = [" ".join(word.text for word in each) for each in self.pages]
        assert len(self.pages) == sheets(page).get_by_role("region").count()

    def is_on(self, paper):
        sizes = [[float(each.get(side)) * POINT for side in ("width", "height")] for each in self.pages]
        return all(size == pytest.approx(PAPERS[paper], abs=0.3) for size in sizes)

    def centres(self, number):
        """Where each numbered place is on a page."""
        return {
            tuple(map(int, word.text.split(","))): complex(
                *[
                    (float(word.get(f"{axis}Min")) + float(word.get(f"{axis}Max"))) / 2 * POINT
                    for axis in "xy"
                ]
            )
            for word in self.pages[number]
            if re.fullmatch(r"\d+,\d+", word.text)
        }

    def lines_across(self, number, down):
        """Where ink crosses a line so far down a page."""
        wanted = ["-f", str(number + 1), "-l", str(number + 1), "-y", str(10 * down), "-H", "1"]
        strip = self.file.with_name("strip")
        subprocess.run(
            ["pdftoppm", "-gray", "-r", "254", "-singlefile", *wanted, self.file, strip], check=True
        )
        pixels = Image.open(strip.with_suffix(".pgm")).tobytes()
        runs = [list(run) for inked, run in groupby(range(len(pixels)), lambda at: pixels[at] < 200) if inked]
        return [sum(run) / len(run) / 10 for run in runs]


def test_hexes_come_out_at_their_true_size_and_none_is_lost(visit, api, tmp_path):
    page = visit("#/print?scenario=calidar/duel&paper=letter&size=1&unit=in&parts=map")
    pdf, length = Pdf(page, tmp_path), 25.4
    assert pdf.is_on("letter")
    tiles = [pdf.centres(number) for number in range(len(pdf.pages))]
    for tile in tiles[:2]:
        column, row = sorted(tile)[len(tile) // 2]
        column, row = column, min(row for each, row in tile if each == column) + 1
        assert abs(tile[column, row + 3] - tile[column, row]) == pytest.approx(3 * length, abs=0.2)
        assert abs(tile[column + 1, row] - tile[column, row]) == pytest.approx(length, abs=0.2)
    places = set(product(*map(range, api("GET", "/scenarios/calidar/duel")["view"]["map"]["size"])))
    assert places <= {place for tile in tiles for place in tile}
    assert "Under B1" in pdf.texts[0]
    assert "lay over A1" in pdf.texts[1]


@pytest.mark.parametrize(
    ("query", "length"),
    [
        ("scenario=intercept/gravity-well&size=12&unit=mm", 12),
        ("scenario=eclipse/ambush&size=50&unit=in", 25.4),
    ],
)
def test_ruled_lines_are_their_true_distance_apart_across_a_join(visit, tmp_path, query, length):
    page = visit(f"#/print?{query}&paper=a4&parts=map")
    pdf = Pdf(page, tmp_path)
    assert pdf.is_on("a4")
    assert page.locator(drawing.SIDEWAYS_SHEET).count() == 0
    first, second = pdf.lines_across(0, 26), pdf.lines_across(1, 26)
    assert len(first) > 5
    assert [right - left for left, right in pairwise(first)] == pytest.approx(
        [length] * (len(first) - 1), abs=0.2
    )
    # The top crosses stand out into the border. The second sheet's first goes on the first's last.
    shift = pdf.lines_across(0, 19)[-1] - pdf.lines_across(1, 19)[0]
    assert min(abs(second[1] + shift - first[-1] - steps * length) for steps in (0, 1)) < 0.2


def test_a_battles_kit_has_its_damage_and_keeps_its_secrets(visit, api, axe, tmp_path):
    battle = api("POST", "/battles", {"scenario": "calidar/dragon-hunt", "plays": [], "seed": 1})["id"]

    def do(route, **body):
        api(
            "POST",
            f"/battles/{battle}/{route}",
            {"version": api("GET", f"/battles/{battle}")["version"], **body},
        )

    do("damage", name="Ark", amount=58)
    do("condition", name="Ark", condition={"label": "<b>Blessed", "attacks": 10})
    do("overrule", path="ground.map_notes.new", value={"at": [3, 3], "text": "Hoard", "secret": True})
    pieces = api("GET", f"/battles/{battle}")["view"]["pieces"]
    (hidden,) = [each["name"] for each in pieces if each["hidden"]]

    page = visit(f"#/battle?id={battle}", phone=True, color_scheme="dark")
    page.get_by_role("button", name="Referee").click()
    page.get_by_role("link", name="Print kit").click()
    page.get_by_label("Map", exact=True).uncheck()
    page.get_by_label("Paper").select_option("a4")
    pdf = Pdf(page, tmp_path)
    assert pdf.is_on("a4")
    expect(page.get_by_role("article", name="Ark").locator(drawing.CROSSED_BOX)).to_have_count(58)
    assert "62 of 120 left" in pdf.texts[0]
    assert "<b>Blessed (+10 to its attacks)" in pdf.texts[0]
    assert not re.search(f"{hidden}|Hoard", " ".join(pdf.texts))
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_label("Whose copy").select_option("Game master's copy")
    assert re.search(f"{hidden}.*Hoard", " ".join(Pdf(page, tmp_path).texts))
    for part in ("Modifiers", "Positions"):
        page.get_by_role("checkbox", name=part).uncheck()
    expect(sheets(page).get_by_role("heading", level=2).last).to_have_text("Counters")
    assert axe(page) == []

    page.get_by_label("Map", exact=True).check()
    page.get_by_label("Size of a hex").fill("500")
    expect(page.get_by_role("alert")).to_contain_text("from 5 to 100 mm")
    expect(page.get_by_role("button", name="Print", exact=True)).to_be_disabled()


def test_each_games_modifiers_fit_one_sheet(visit, api, site, tmp_path):
    api("PUT", "/house/eclipse", {"changes": {"shooting": {"per_size": 17}}})
    page = visit()
    for name in ("calidar/fire-drake", "intercept/rendezvous", "sleet/yard", "eclipse/hill"):
        page.goto(f"{site.url}/#/print?scenario={name}&paper=letter&parts=rules")
        expect(page.get_by_role("status").filter(has_text="Print on")).to_contain_text("1 sheet.")
        expect(sheets(page).get_by_role("heading", level=2)).to_contain_text(name.partition("/")[0][1:])
    expect(sheets(page).get_by_role("definition").filter(has_text="17")).to_have_text("17Y")
    assert Pdf(page, tmp_path).is_on("letter")


def test_the_editors_draft_is_printed_unsaved(visit):
    page = visit("#/editor?scenario=calidar/duel")
    page.get_by_title("Rename").click()
    page.get_by_label("Title").fill("Our own duel")
    page.get_by_role("button", name="Print").click()
    expect(page.get_by_role("heading", name="Print Our own duel")).to_be_visible()
    expect(page.get_by_role("article")).to_have_count(2)


BROKEN_WORDS = """(kit, block) => {
    const walker = document.createTreeWalker(kit, NodeFilter.SHOW_TEXT);
    const [range, broken] = [new Range(), []];
    while (walker.nextNode())
        for (const { 0: word, index } of walker.currentNode.data.matchAll(/[a-z]+/gi)) {
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + word.length);
            if (range.getClientRects().length > 1) broken.push(word);
        }
    const blocks = [...kit.querySelectorAll(block)];
    const wide = blocks.filter((each) => each.scrollWidth > each.clientWidth + 2);
    return [...broken, ...wide.map((each) => each.firstChild.textContent)];
}"""


@pytest.mark.parametrize(
    "scenario", ["calidar/fire-drake", "calidar/duel", "eclipse/ambush", "intercept/rendezvous"]
)
def test_paper_has_whole_words_and_none_of_our_keys(visit, scenario):
    page = visit(f"#/print?scenario={scenario}")
    expect(page.get_by_role("button", name="Print", exact=True)).to_be_enabled()
    expect(page.get_by_role("heading", name="Whose numbers")).to_be_visible()
    assert sheets(page).evaluate(BROKEN_WORDS, drawing.REFERENCE_BLOCK) == []
    assert re.findall(r"\w+_\w+|`|\bhouse\b", page.get_by_role("main").inner_text()) == []
