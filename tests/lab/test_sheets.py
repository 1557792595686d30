import csv
import json

from adjudge.core.reading.documents import Document
from adjudge.lab.sweeps.spreadsheet import as_csv
from adjudge.lab.sweeps.sweep import sweep

SHOT = {"rule": "eclipse.shot", "shooter": {"accuracy": 10}, "target": {"toughness": 10}, "distance": 2}


def test_with_decimal_commas_no_number_holds_a_point_and_each_is_the_same_number():
    swept = sweep(Document.of(SHOT), ["weapon.increment=2.065,100"])
    headings, *points = csv.reader(as_csv(swept).splitlines())
    same_headings, *commas = csv.reader(as_csv(swept, decimal_comma=True).splitlines(), delimiter=";")
    assert headings == same_headings and [row[0] for row in commas] == ["2,065", "100"]
    for plain, other in zip(points, commas, strict=True):
        assert "." not in "".join(other[:-2])
        assert [cell.replace(",", ".") for cell in other[:-2]] == plain[:-2]


def test_the_command_writes_decimal_commas_on_request(run, tmp_path):
    flags = ["--vary", "weapon.increment=2.065", "--csv", tmp_path / "a.csv", "--decimal-comma"]
    run("sweep", "-", *flags, typed=json.dumps(SHOT))
    assert "\n2,065;" in (tmp_path / "a.csv").read_text("utf-8")
