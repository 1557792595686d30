"""Our exports mean the same after LibreOffice has opened them and saved them again."""

import csv
import json
import shutil
import subprocess

import openpyxl
import pytest
from browser.conftest import missing
from command_line import tables

NAMES = [
    "+1 sword",
    "=1+1",
    "@home",
    "# 4",
    "2nd",
    "007",
    "1-2",
    "1e3",
    "TRUE",
    "50%",
    "Pistol .45",
    'Mk. II; "heavy"',
    "弩",
]
HOUSE = {
    "eclipse": {
        "weapons": {name: {"increment": 2.125, "accuracy": -3} for name in NAMES}
        | {"Dart": {"increment": 7.5}}
    },
    "calidar": {"weapons": {"sling": {"short": 1, "medium": 2, "long": 3, "damage": "-1d4+6"}}},
}
# The separator, the quote, UTF-8, the first line, no column formats, and the language.
ENGLISH, GERMAN = "44,34,76,1,,1033", "59,34,76,1,,1031"


@pytest.fixture(scope="module")
def resaved(tmp_path_factory):
    """`resaved(files, "ods")`: the same files, as LibreOffice saves them in that format."""
    program = shutil.which("soffice") or missing("these need LibreOffice's soffice on the PATH")
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def resave(files, kind, opened_as=ENGLISH):
        folder = tmp_path_factory.mktemp(kind)
        opening = [f"--infilter=CSV:{opened_as}"] if files[0].suffix == ".csv" else []
        saving = f"csv:Text - txt - csv (StarCalc):{ENGLISH}" if kind == "csv" else kind
        command = [program, profile, "--headless", *opening, "--convert-to", saving, "--outdir", folder]
        subprocess.run([*command, *files], check=True, capture_output=True, timeout=300)
        return [folder / file.with_suffix(f".{kind}").name for file in files]

    return resave


def test_exported_tables_come_back_the_same_in_each_format(resaved, run, tmp_path):
    (house := tmp_path / "mine.json").write_text(json.dumps(HOUSE))
    run("tables", "--house", house, "--export", tmp_path / "out")
    exported = sorted((tmp_path / "out").glob("*.csv"))
    as_ods = resaved(exported, "ods")
    files = [*as_ods, *resaved(exported, "xlsx"), *resaved(as_ods, "csv")]
    assert len(files) > 3 * len(HOUSE)
    for file in files:
        game, table, _ = file.name.split(".")
        assert tables(game, file)[table] == tables(game, house)[table], file


@pytest.mark.parametrize(("flags", "language"), [([], ENGLISH), (["--decimal-comma"], GERMAN)])
def test_a_sweeps_chances_are_numbers_and_its_names_are_text(resaved, run, tmp_path, flags, language):
    (house := tmp_path / "mine.json").write_text(json.dumps(HOUSE))
    shot = {"rule": "eclipse.shot", "shooter": {"agility": 9, "power": 9}, "weapon": "longbow", "distance": 2}
    (situation := tmp_path / "shot.json").write_text(json.dumps(shot | {"target": {"toughness": 9}}))
    vary = "weapon=" + ",".join(map(json.dumps, NAMES))
    for name, more in (("plain.csv", []), ("sweep.csv", flags)):
        ran = run("sweep", situation, "--house", house, "--vary", vary, "--csv", tmp_path / name, *more)
        assert ran.status == 0, ran.err
    _, *written = csv.reader((tmp_path / "plain.csv").read_text("utf-8-sig").splitlines())
    (book,) = resaved([tmp_path / "sweep.csv"], "xlsx", language)
    _, *rows = openpyxl.load_workbook(book).active.iter_rows()
    assert [(row[0].data_type, str(row[0].value).removeprefix("'")) for row in rows] == [
        ("s", name) for name in NAMES
    ]
    for row, cells in zip(rows, written, strict=True):
        assert [cell.value for cell in row[1:-2]] == pytest.approx([float(cell) for cell in cells[1:-2]])
