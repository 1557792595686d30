from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

import adjudge
from adjudge.core.battle.setup.setup import Setup, find_scenario
from adjudge.core.reading.documents import Document
from adjudge.core.rules.system import find_rule, find_system
from adjudge.lab.charts import simulation_chart, sweep_chart
from adjudge.lab.simulation import simulate
from adjudge.lab.sweeps.sweep import sweep

THROW = Document.of({"rule": "snowballs.throw", "distance": 2})
NAME = r"_<b>$\frac$ & Co"


def texts(svg):
    return ["".join(each.itertext()) for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        (["distance=0..9"], ["splat", "miss", "distance", "Chance", "mean chill"]),
        (["arm=feeble,mighty", "fort=true,false"], ["feeble", "true", "fort"]),
        (["distance=0..9", "house.throwing.needs=1..9"], ["throwing needs", "100%"]),
        (["distance=20"], ["refused"]),
    ],
    ids=["lines", "bars", "heat map", "all refused"],
)
def test_a_sweeps_chart_is_titled_and_labelled(vary, words):
    result = sweep(THROW, vary)
    found = texts(sweep_chart(result))
    assert set(words) <= set(found)
    assert result.heading in " ".join(found)


def starter(rule):
    system, found = find_rule(rule)
    return Document.parse(system.starter(found))


def test_a_ram_charts_the_damage_to_each_ship_in_plain_words():
    ram = starter("intercept.contact").set("intent", "ram")
    result = sweep(ram, ["ship.velocity.0=0..6"])
    found = texts(sweep_chart(result))
    assert {"ship velocity across", "any damage to the ship", "severe or worse to the other"} <= set(found)
    assert "collided" not in found and "velocity.0" not in " ".join(found)
    spread = adjudge.rule(ram.set("ship.velocity.0", 6).data).distributions["other_damage"]
    assert result.points[-1].chances["any damage to the other"] == 1 - spread.get("none", 0)


@pytest.mark.parametrize("more", [[], ["bearings=parallel,different"], ["distance=1..12"]])
def test_every_weapon_has_its_name_on_the_chart(more):
    weapons = list(find_system("calidar").tables.data["weapons"])
    shot = Document.of({"rule": "calidar.attack", "target": {"ar": 10, "length": 50}, "distance": 3})
    found = texts(sweep_chart(sweep(shot, [f"weapon={','.join(weapons)}", *more])))
    assert len(weapons) > 12 and set(weapons) <= set(found)


def test_names_are_drawn_as_they_are_typed():
    scenario = find_scenario("snowballs/yard").set("title", NAME).set("sides.0.name", NAME)
    assert f"{NAME}: 3 battles" in texts(simulation_chart(simulate(Setup.read(scenario), 3, 1, 1)))
    assert f"{NAME} wins" in texts(sweep_chart(sweep(scenario, ["rounds=5,9"], battles=3, seed=1, jobs=1)))


def test_threads_draw_the_same_chart():
    result = sweep(THROW, ["distance=0..3"])
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(sweep_chart, [result] * 2)
    assert first == second


def test_the_files_name_chooses_its_format(run, tmp_path):
    run("simulate", "snowballs/yard", "-n", 3, "--jobs", 1, "--chart", tmp_path / "wins.PNG")
    assert (tmp_path / "wins.PNG").read_bytes().startswith(b"\x89PNG")


def install_font(monkeypatch, file, letters):
    """A font of our own making is all that is installed. Each of its letters is a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((400, 800)), pen.lineTo((800, 0)), pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "triangle"])
    font.setupCharacterMap(dict.fromkeys(map(ord, letters), "triangle"))
    font.setupGlyf({"triangle": pen.glyph(), ".notdef": TTGlyphPen(None).glyph()})
    font.setupHorizontalMetrics(dict.fromkeys([".notdef", "triangle"], (900, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": file.stem, "styleName": "Regular", "psName": file.stem})
    font.setupOS2(), font.setupPost(), font.save(file)
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", lambda: [str(file)])


@pytest.mark.filterwarnings("error")
def test_a_png_takes_an_installed_font_that_has_the_letters_or_says_that_none_has(monkeypatch, tmp_path):
    battles = simulate(Setup.read(find_scenario("snowballs/yard").set("sides.0.name", "红龙")), 3, 1, 1)
    install_font(monkeypatch, tmp_path / "Other.ttf", "ก")
    with pytest.warns(UserWarning) as warned:
        boxes = simulation_chart(battles, "png")
    assert [str(each.message).partition(",")[0] for each in warned] == ["no installed font can draw '红龙'"]
    assert "红龙" in "".join(texts(simulation_chart(battles, "svg")))
    install_font(monkeypatch, tmp_path / "Chinese.ttf", "红龙")
    assert simulation_chart(battles, "png") != boxes
