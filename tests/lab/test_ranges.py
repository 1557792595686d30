import pytest

from adjudge import BadInput
from adjudge.lab.sweeps.ranges import read_values


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("0..3", [0, 1, 2, 3]),
        ("−2..+1", [-2, -1, 0, 1]),
        ("4..4", [4]),
        ("0..100:40", [0, 40, 80]),
        ("0 .. 10 by 5", [0, 5, 10]),
        ("0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("1, 10..20:5, 1", [1, 10, 15, 20]),
        ("single,split", ["single", "split"]),
        ("true,false", [True, False]),
        ("2d6,d%,3d6!", ["2d6", "d%", "3d6!"]),
        ("[0, 1],[0, 2]", [[0, 1], [0, 2]]),
        (["0..1", 5], [0, 1, 5]),
    ],
)
def test_values_are_read_as_typed(typed, values):
    assert read_values(typed) == values


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("", "lacks a value"),
        ("null", "lacks a value"),
        ("5..1", "is empty"),
        ("0..9:0", "more than 0"),
        ("0..", "not a range"),
        ("poor..good", "not a range"),
        ("0..999999999", "past the limit"),
        ("0..4000,5000..9000", "more than the limit"),
        ("[1, 2", "cannot be read"),
    ],
)
def test_bad_values_say_what_is_wrong(typed, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_values(typed)
