"""An .xlsx or .ods is read wherever a CSV is."""

import json
import os
import random
from contextlib import suppress
from datetime import date
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from command_line import tables
from odf import opendocument, table
from workbooks import ods, ods_cell, saved, xlsx

from adjudge import BadInput

EXAMPLE = Path(__file__).parents[2] / "examples" / "eclipse" / "target-numbers.csv"
BOWS = [["My bows"], [], [None, "Weapon", "Increment"], [None, "Longbow", 2.125], [None, "Dart", 0.1 + 0.2]]
TARGETS = [["Increment", "Still", "Walking away"], [1, 10, 14], [2, 15, 21]]
each_format = pytest.mark.parametrize("write", [xlsx, ods])


@pytest.fixture
def read(tmp_path):
    def read(name, content, game="eclipse", table=None):
        (file := tmp_path / name).write_bytes(content)
        return tables(game, {table: str(file)} if table else file)

    return read


@pytest.mark.filterwarnings("error")
@each_format
def test_a_workbooks_numbers_are_read_as_it_shows_them(write, read):
    for named in (None, "weapons"):
        weapons = read(f"Weapons.{write.__name__.upper()}", write(Sheet1=BOWS), table=named)["weapons"]
        assert (weapons["longbow"]["increment"], weapons["Dart"]["increment"]) == (2.125, 0.3)


@each_format
def test_each_sheet_goes_to_its_table_and_one_of_notes_is_skipped(write, read):
    book = write(Notes=[["Ask Sam about bows", 1]], Sheet2=TARGETS, Weapons=BOWS, Empty=[])
    with pytest.warns(UserWarning, match="sheet 'Notes': skipped"):
        found = read(f"mine.{write.__name__}", book)
    assert (found["target_numbers"]["2"]["still"], found["weapons"]["Dart"]["increment"]) == (15, 0.3)
    only = read(f"mine.{write.__name__}", book, table="target_numbers")
    assert only["target_numbers"]["2"]["still"] == 15 and "Dart" not in only["weapons"]


@each_format
@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"Mine": [[], *TARGETS, [3, "lots", 9]]}, "sheet 'Mine', line 5: .*must be a plain number"),
        ({"Old": TARGETS, "New": TARGETS}, "'New': is for target numbers, and so is .*'Old'"),
        ({"Weapons": [*BOWS, [None, "Sling", "1.000"]]}, "line 6: .*could be 1 or 1000"),
        ({"A": [["a", "b"]], "B": [["c", "d"]]}, "has no sheet for any table"),
        ({"A": []}, "is empty"),
    ],
)
def test_a_mistake_is_named_with_its_sheet_and_row(write, sheets, message, read):
    with pytest.raises(BadInput, match=message):
        read(f"mine.{write.__name__}", write(**sheets))


@pytest.mark.parametrize("cell", ["#DIV/0!", date(2027, 2, 8)])
def test_an_error_or_a_date_is_no_number(cell, read):
    with pytest.raises(BadInput, match=r"line 4: .*must be a plain number"):
        read("mine.xlsx", xlsx(Mine=[*TARGETS, [3, cell, 9]]))


@pytest.mark.filterwarnings("error")
def test_a_hidden_sheet_and_far_cells_that_are_only_coloured_do_not_count(read):
    book = openpyxl.load_workbook(BytesIO(xlsx(Old=[TARGETS[0], [2, 99, 99]], New=TARGETS)))
    book["Old"].sheet_state = "hidden"
    book["New"]["XFD1048576"].number_format = "0.00"
    assert read("mine.xlsx", saved(book))["target_numbers"]["2"]["still"] == 15


def test_a_workbook_past_a_limit_is_refused_before_it_is_loaded(read):
    book = openpyxl.load_workbook(BytesIO(xlsx(Mine=TARGETS)))
    book["Mine"]["XFD1048576"] = "oops"
    with pytest.raises(BadInput, match="200,000 cells: a sheet reaches to row 1,048,576 and column 16,384"):
        read("mine.xlsx", saved(book))
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet := table.Table(name="Mine"))
    sheet.addElement(row := table.TableRow(numberrowsrepeated=90_000))
    row.addElement(ods_cell(1, numbercolumnsrepeated=1_000))
    with pytest.raises(BadInput, match="row 90,000 and column 1,000"):
        read("mine.ods", saved(book))
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 10_000_001)
    with pytest.raises(BadInput, match="unpacks to more than the limit"):
        read("mine.ods", packed.getvalue())


@each_format
def test_a_damaged_workbook_gives_a_result_or_a_clear_error(write, read):
    chance, whole, name = random.Random(1), write(Mine=TARGETS), f"target-numbers.{write.__name__}"
    for content in (b"", b"Increment,Still\n1,10\n", whole[:-30]):
        with pytest.raises(BadInput, match="cannot be opened as a workbook"):
            read(name, content)
    with ZipFile(BytesIO(whole)) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    for _ in range(60 * int(os.environ.get("ADJUDGE_FUZZ", "1"))):
        spoilt = chance.choice(
            [each for each in parts if "sheet" in each or "book" in each or "content." in each]
        )
        with ZipFile(packed := BytesIO(), "w") as archive:
            for each, part in parts.items():
                archive.writestr(each, changed(part, chance) if each == spoilt else part)
        for content in (packed.getvalue(), changed(whole, chance)):
            with suppress(BadInput):
                read(name, content)


def changed(content, chance):
    at = chance.choice([at for at, byte in enumerate(content) if chr(byte).isalnum()])
    return content[:at] + chance.choice([b"0", b"9", b"Z", b"-", b"\xff"]) + content[at + 1 :]


@pytest.mark.parametrize("name", ["target-numbers.csv", "Sheet1.csv"])
def test_another_games_sheet_changes_no_table_of_this_one(name, read):
    with pytest.warns(UserWarning, match="is for Eclipse, and changes nothing in Calidar"):
        assert read(name, EXAMPLE.read_bytes(), "calidar") == tables("calidar")


@pytest.mark.parametrize(
    "text", [",still,walking-away\n1E+00,5E+00,1.4e1\n", ";still;walking-away\n1,00E+00;5,000E+00;1,40E+01\n"]
)
def test_a_number_may_be_in_scientific_notation(text, read):
    row = read("target-numbers.csv", text.encode())["target_numbers"]["1"]
    assert (row["still"], row["walking-away"]) == (5, 14)


def test_simulate_takes_set(run):
    ran = run("simulate", "calidar/duel", "-n", 2, "--jobs", 1, "--set", "rounds=1", "--json")
    assert json.loads(ran.out)["rounds"]["longest"] == 1
