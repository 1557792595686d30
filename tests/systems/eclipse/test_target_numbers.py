from pathlib import Path

import pytest

import adjudge

EXAMPLE = Path(__file__).parents[3] / "examples/eclipse/target-numbers.csv"


def steps(house, movement, increment):
    situation = {
        "rule": "eclipse.shot",
        "weapon": {"increment": 10},
        "target": {"toughness": 10, "movement": movement},
        "distance": 10 * increment,
    }
    ruling = adjudge.rule(situation, house=house)
    return [(step.value, step.provenance) for step in ruling.steps if step.total == "target_number"]


def sheet(folder, text):
    file = folder / "mine.csv"
    file.write_bytes(text.encode())
    return [file]


def test_only_one_target_number_is_the_authors():
    assert steps([], "walking-away", 1) == [(14, "published")]
    assert steps([], "still", 3) == [(10, "house"), (8, "house")]


def test_the_example_sheet_gives_its_own_rows_and_steps_on_past_the_last():
    assert steps([EXAMPLE], "running-across", 3) == [(32, "yours")]
    assert steps([EXAMPLE], "still", 6) == [(20, "yours"), (8, "house")]
    assert steps([EXAMPLE], "walking-away", 1) == [(14, "published")]


@pytest.mark.parametrize(
    "text",
    [
        "Increment,Still,Running Away\n2,13,25\n4,,40\n",
        "\ufeffIncrement;still;running_away\r\n4th;;40\r\n2nd;13;25\r\n",
        'Movement,2,4\nStill,13,\n"Running away",25,40\n',
    ],
    ids=["plain", "from Windows, out of order", "on its side"],
)
def test_a_missing_cell_steps_on_from_the_nearest_earlier_row_that_has_it(tmp_path, text):
    house = sheet(tmp_path, text)
    assert steps(house, "running-away", 3) == [(25, "yours"), (4, "house")]
    assert steps(house, "running-away", 4) == [(40, "yours")]
    assert steps(house, "still", 4) == [(13, "yours"), (8, "house")]
    assert steps(house, "walking-away", 4) == [(14, "published"), (12, "house")]


def test_the_step_for_further_increments_can_be_replaced():
    assert steps([{"increments": {"step": 6}}], "still", 3) == [(10, "house"), (12, "yours")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Range,Still,Runing away\n2,13,25\n", "line 2.*Did you mean 'running-away'"),
        ("Increment,Still,Running away\n0,13,25\n", "line 2.*must be from 1"),
        ("Increment,Still,Running away\n1,9,9\n2,hard,25\n", "line 3.*2.still: must be a plain number"),
    ],
)
def test_a_faulty_sheet_is_blamed_by_line(tmp_path, text, message):
    with pytest.raises(adjudge.BadInput, match=message):
        steps(sheet(tmp_path, text), "still", 1)
