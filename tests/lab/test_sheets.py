import csv
import json

SHOT = {"rule": "eclipse.shot", "shooter": {"accuracy": 10}, "target": {"toughness": 10}, "distance": 2}


def test_with_decimal_commas_no_number_holds_a_point_and_each_is_the_same_number(run, tmp_path):
    def lines(*flags):
        file = tmp_path / "a.csv"
        run(
            "sweep",
            "-",
            "--vary",
            "weapon.increment=2.065,100",
            "--csv",
            file,
            *flags,
            typed=json.dumps(SHOT),
        )
        return file.read_text("utf-8-sig").splitlines()

    headings, *points = csv.reader(lines())
    same_headings, *commas = csv.reader(lines("--decimal-comma"), delimiter=";")
    assert headings == same_headings and [row[0] for row in commas] == ["2,065", "100"]
    for plain, other in zip(points, commas, strict=True):
        assert "." not in "".join(other[:-2])
        assert [cell.replace(",", ".") for cell in other[:-2]] == plain[:-2]


def test_the_command_writes_decimal_commas_on_request(run, tmp_path):
    flags = ["--vary", "weapon.increment=2.065", "--csv", tmp_path / "a.csv", "--decimal-comma"]
    run("sweep", "-", *flags, typed=json.dumps(SHOT))
    assert "\n2,065;" in (tmp_path / "a.csv").read_text("utf-8")
