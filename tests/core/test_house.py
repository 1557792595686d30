import json
from itertools import product

import pytest
from command_line import game_names, tables

import adjudge
from adjudge import BadInput
from adjudge.core.reading.cells import value_of
from adjudge.core.rules.house import tables_for
from adjudge.core.rules.system import find_system

THROW = {"rule": "snowballs.throw", "distance": 2, "arm": "mighty", "fort": True}
FAR_SHOT = {
    "rule": "eclipse.shot",
    "shooter": {"accuracy": 10},
    "weapon": {"increment": 100},
    "target": {"toughness": 10, "movement": "walking-away"},
    "distance": 150,
}


def marks(ruling):
    return [(step.value, step.provenance) for step in ruling.steps if step.total]


def test_a_house_value_replaces_ours_and_is_marked_as_the_users():
    assert marks(adjudge.rule(THROW)) == [(2, "published"), (-2, "published"), (-3, "house")]
    house = {"Snowballs": {"Arms": {"MIGHTY": "+5"}, "throwing": {"per square": -1, "fort": -3}}}
    assert marks(adjudge.rule(THROW, house=[house])) == [(5, "yours"), (-2, "published"), (-3, "yours")]


def test_a_house_key_finds_its_file_beside_the_situation_and_flags_come_last(run, tmp_path):
    (tmp_path / "ours.yaml").write_text("arms: {mighty: 4}\nthrowing: {fort: 0}")
    (tmp_path / "mine.yaml").write_text("arms: {mighty: 9}")
    (tmp_path / "throw.json").write_text(json.dumps(THROW | {"house": "ours.yaml"}))
    ran = run("rule", tmp_path / "throw.json", "--house", tmp_path / "mine.yaml", "--json")
    assert json.loads(ran.out)["facts"]["bonus"] == 9 - 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("snowballs:\n  arms:\n    mity: 3\n", "line 3: snowballs.arms.mity: 'mity' is not a known choice"),
        ("snowballs:\n  arm: {mighty: 3}\n", "line 2: snowballs.arm: 'arm' is not a known table"),
        ("eclipse:\n  nonsense: 3\n", "line 2: eclipse.nonsense"),
        ("throwing:\n  reach: far\n", "line 2: throwing.reach: must be a plain number"),
    ],
)
def test_a_mistake_in_a_house_file_is_named(text, message, run, tmp_path):
    (tmp_path / "house.yaml").write_text(text)
    assert message in run("rule", "-", "--house", tmp_path / "house.yaml", typed=json.dumps(THROW)).err


@pytest.mark.parametrize(
    "text",
    [
        "increment,still,walking-away\n1,10,14\n2,15,21\n",
        "\ufeffMy table;;\r\n;;\r\nIncrement;Still;Walking Away\r\n1st;10;14\r\n\r\n2nd;15;+21\r\n;;\r\n",
        'sep=,\n"Range, in increments","still","walking_away",\n1,10,14,\n2,15,21.0,\n',
        "still,walking-away,increment\n10,14,1\n15,21,2\n",
        "# Mine\n#,still,walking-away\n1,10,14\n2,15,21\n",
        "\tstill\twalking away\n1\t10\t14\n2\t15\t21\n",
        "Target numbers\nmovement,1,2\nstill,10,15\nwalking away,14,21\n",
        ",,,\n,,still,walking-away\n,1,10,14\n,2,15,21\n",
    ],
)
def test_a_grid_comes_from_a_spreadsheet(text, tmp_path):
    (tmp_path / "Sheet1.csv").write_bytes(text.encode())
    for house in (tmp_path / "Sheet1.csv", {"eclipse": {"target numbers": str(tmp_path / "Sheet1.csv")}}):
        assert adjudge.rule(FAR_SHOT, house=[house]).facts["target_number"] == 21


@pytest.mark.parametrize(
    "text",
    [
        "arm,bonus\nfeeble,−4\nmighty,7\n",
        "Arms\nfeeble;mighty\n-4;7\n",
        "mighty,7\nfeeble,-4",
        "bonus,arm\n7,mighty\n-4,feeble\n",
        "```csv\n\uff4dighty,\uff17\nfeeble,\uff0d\uff14\n```\n",
    ],
)
def test_a_list_comes_from_a_spreadsheet(text, tmp_path):
    (tmp_path / "a.csv").write_bytes(text.encode())
    arms = tables("snowballs", tmp_path / "a.csv")["arms"]
    assert arms == {"feeble": -4, "steady": 0, "mighty": 7}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",still\n1,10\n2,lots\n", "line 3: .*must be a plain number"),
        (",still,walkin-away\n1,10,12\n", "Did you mean 'walking-away'"),
        (",still\n1,10\n#REF!,12\n", "line 3: .*must be a plain number"),
        (",still\n1,10\n1,12\n", "line 3: .*given twice"),
        (",still\n1,10,12\n", "line 2: '12' is under no heading"),
        (",still,walking-away\n1,10\n2,12,14\n", "line 2: has 2 cells"),
        ("a,b\nc,d\n", "none of the headings"),
    ],
)
def test_a_mistake_in_a_spreadsheet_is_named(text, message, tmp_path):
    (tmp_path / "target-numbers.csv").write_text(text)
    with pytest.raises(adjudge.BadInput, match=message):
        adjudge.rule(FAR_SHOT, house=[tmp_path / "target-numbers.csv"])


@pytest.mark.parametrize("name", game_names())
def test_every_exported_file_loads_and_changes_no_value(name, run, tmp_path):
    shipped = json.dumps(tables(name))
    for file in run("tables", name, "--export", tmp_path).out.splitlines():
        assert json.dumps(tables(name, file)) == shipped, file


def test_an_export_never_overwrites_changes(run, tmp_path):
    (tmp_path / "snowballs.yaml").write_text("mine")
    assert run("tables", "snowballs", "--export", tmp_path).status == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_names_stay_text_in_an_exported_spreadsheet(run, tmp_path):
    (tmp_path / "h.yaml").write_text("children: {'=1+1': {arm: steady, warmth: 2}}")
    run("tables", "snowballs", "--house", tmp_path / "h.yaml", "--export", tmp_path)
    assert "\n'=1+1,steady,2" in (tmp_path / "snowballs.children.csv").read_text("utf-8")


def weapons(text, tmp_path):
    (tmp_path / "weapons.csv").write_text(text, "utf-8")
    return tables("eclipse", tmp_path / "weapons.csv")["weapons"]


@pytest.mark.filterwarnings("error")
def test_a_column_of_notes_is_skipped_in_silence(tmp_path):
    sheet = 'Weapon,Increment,Notes,Accuracy\nLongbow,110,"slow, strong",8\n,,to be tried,\n'
    assert weapons(sheet, tmp_path)["longbow"]["increment"] == 110


@pytest.mark.parametrize(
    "text",
    [
        "Weapon,Increment,Price,Accuracy\nLongbow,110,75,9\nDart,20,,1\n",
        "Price,Name,Increment,Accuracy\n75,Longbow,110,9\n2,Dart,20,1\n",
        "Increment,Price,Accuracy,Item\n110,75 gp,9,Longbow\n20,2 gp,1,Dart\n",
        "Weapon,Increment,Accuracy,Price\nLongbow,110,9,75\nDart,20,1\n",
        ",Longbow,Dart\nIncrement,110,20\nPrice,75,2\nAccuracy,9,1\n",
    ],
)
def test_a_column_that_we_do_not_know_is_skipped_with_a_word(text, tmp_path):
    with pytest.warns(UserWarning, match="weapons.csv, line .: skipped 'Price'"):
        found = weapons(text, tmp_path)
    assert (found["longbow"]["increment"], found["longbow"]["accuracy"], found["Dart"]["increment"]) == (
        110,
        9,
        20,
    )


def test_a_number_may_have_leading_zeros_and_a_date_is_no_number():
    assert [value_of(cell, ".") for cell in ("07", "-07", "02.08", "2-8")] == [7, -7, "02.08", "2-8"]


def test_a_total_under_the_rows_is_no_weapon_and_a_wrapped_name_is_one_line(tmp_path):
    with pytest.warns(UserWarning, match="line 4: skipped 'Total'"):
        found = weapons('Weapon,Increment\n"Great\nsling",40\nTotal,40\n', tmp_path)
    assert "Great sling" in found and "Total" not in found


def test_a_list_skips_its_further_columns(run, tmp_path):
    (tmp_path / "arms.csv").write_text("Arm,Bonus,Price\nmighty,7,30\n")
    ran = run("rule", "-", "--json", "--house", tmp_path / "arms.csv", typed=json.dumps(THROW))
    assert json.loads(ran.out)["facts"]["bonus"] == 7 - 2 - 3
    assert "warning: " in ran.err and "skipped 'Price'" in ran.err


@pytest.mark.parametrize("heading", ["Acuracy", "Acc.", "Accuracy bonus", "Accuracy (+)"])
def test_a_heading_that_looks_misspelt_is_not_skipped(heading, tmp_path):
    with pytest.raises(adjudge.BadInput, match=r"line 2: .* is not a known key"):
        weapons(f"Weapon,Increment,{heading}\nLongbow,110,9\n", tmp_path)


def test_a_new_rows_figures_stand_in_the_shipped_columns_however_they_are_spelt():
    found = tables("eclipse", {"weapons": {"Dart": {"Increment": 20, "ACCURACY": 1}}})["weapons"]
    assert found["Dart"] == {"increment": 20, "accuracy": 1}


def test_a_column_that_no_shipped_row_has_is_still_read(tmp_path):
    (tmp_path / "roster.csv").write_text("Name,Toughness,Endurance,Size\nOgre,14,9,large\n")
    ogre = tables("eclipse", tmp_path / "roster.csv")["roster"]["Ogre"]
    assert (ogre["Endurance"], ogre["Size"]) == (9, "large")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "Weapon;Increment\nLongbow;1.000\nDart;7,5\n",
        'Weapon,Increment\nLongbow,1.000\nDart,"7,5"\n',
        "Weapon;Increment\nLongbow;1\u202f000,00\nDart;7,50\n",
        "Weapon;Increment\nLongbow;1'000\nDart;7.5\n",
        'Weapon,Increment\nLongbow,"1,000"\nDart,7.500\nSling,2.5\n',
    ],
)
def test_a_sheets_own_numbers_show_its_decimal_mark(text, tmp_path):
    found = weapons(text, tmp_path)
    assert (found["longbow"]["increment"], found["Dart"]["increment"]) == (1000, 7.5)


@pytest.mark.parametrize("separator", ";,")
def test_a_number_that_could_be_either_is_refused(separator, tmp_path):
    with pytest.raises(BadInput, match=r"line 2.*'1\.000' could be 1 or 1000.*decimals or for thousands"):
        weapons(f"Weapon{separator}Increment\nLongbow{separator}1.000\n", tmp_path)


ODD_NAMES = ["+1 sword", "=1+1", "# 4", "2nd", "007", 'Mk. II; long, "heavy"', "弩", "Notes", "'Tis"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("game", "house"),
    [
        ("intercept", {"modifiers": {"beam": {"Steady hands": 1}}}),
        ("intercept", {"modifiers": {"beam": {"Notes": 1, "dock": 2}, "ram": {"-1 crew": -1, "Dock": 3}}}),
        ("intercept", {"hurt_gunnery": {"hull": {"lost": -9}}, "breakdowns": {"out": {"power": "lost"}}}),
        ("eclipse", {"weapons": {name: {"Increment": 2.125, "loading": None} for name in ODD_NAMES}}),
        ("eclipse", {"target_numbers": {2: {"still": 15}}}),
        ("calidar", {"weapons": {"sling": {"short": 1, "medium": 2, "long": 3, "damage": "-1d4+6"}}}),
    ],
)
def test_whatever_is_exported_reads_back(game, house, run, tmp_path):
    system = find_system(game)
    (tmp_path / "h.json").write_text(json.dumps(house))
    wanted = tables_for(system, houses=[house]).values
    files = run("tables", game, "--house", tmp_path / "h.json", "--export", tmp_path / "out").out.splitlines()
    for file, table in product(files, house):
        if file.endswith((".yaml", f".{table}.csv")):
            for before in ([], [house]):
                found = tables_for(system, houses=[*before, file]).values
                assert repr(getattr(found, table)) == repr(getattr(wanted, table)), file


def test_modifiers_may_run_down_the_sheet(tmp_path):
    (tmp_path / "modifiers.csv").write_text("Modifier,beam,dock\nSteady hands,1,\nTired,-1,-2\n")
    found = tables("intercept", tmp_path / "modifiers.csv")["modifiers"]
    assert (found["beam"], found["dock"]) == ({"Steady hands": 1, "Tired": -1}, {"Tired": -2})
