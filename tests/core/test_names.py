"""Names keep their spelling, and a typed word means the piece that has it."""

import pytest
from command_line import starter
from hypothesis import given
from hypothesis import strategies as st
from yaml_files import changed

from adjudge import Battle, Refused
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.reading.words import id_of

ALIKE = [
    ("Gull-", "Gull+"),
    ("Gull", "Gull-"),
    ("राम", "रीम"),
    ("ปืน", "ปูน"),
    ("🐉", "🦅"),
    ("Orc 1-2", "Orc 12"),
    ("Gull (old)", "Gull: old"),
    ("007", "7"),
]


def yard(*names, wins=(), sides=("Red", "Blue")):
    targets = [{"name": name, "at": [3, row]} for row, name in enumerate(names)]
    return {
        "system": "snowballs",
        "size": [8, 8],
        "sides": [
            {"name": sides[0], "pieces": [{"name": "Ann", "at": [1, 1]}], "wins": list(wins)},
            {"name": sides[1], "pieces": targets},
        ],
    }


def names_in(battle):
    return {piece["id"]: piece["name"] for piece in battle.view()["pieces"]}


def hit_by(word, *names):
    battle = Battle(yard(*names), seed=1)
    while battle.view()["acting"]["piece"] != "ann":
        battle.order("wait")
    battle.order(f"throw {word}")
    return next(name for name in sorted(names, key=len, reverse=True) if f"at {name}" in str(battle.log()))


@pytest.mark.parametrize("names", ALIKE)
def test_names_that_differ_keep_their_spelling_and_are_told_apart(names):
    assert list(names_in(Battle(yard(*names))).values()) == ["Ann", *names]
    assert tuple(hit_by(name, *names) for name in names) == names


@pytest.mark.parametrize("names", ALIKE[:5])
def test_a_goal_means_the_piece_that_is_spelt_so(names):
    for index, name in enumerate(names, 1):
        scenario = Setup.read(yard(*names, wins=[{"defeat": [name]}])).game.scenario
        assert scenario.sides[0].wins[0].defeat == (scenario.listed()[index].id,)


@given(st.text())
def test_an_id_is_its_own_id(name):
    assert id_of(id_of(name)) == id_of(name)


def test_twins_are_numbered_and_a_newcomer_keeps_its_name():
    battle = Battle(yard("Gull-", "gull-"))
    battle.add("Blue", {"name": "Gull+", "at": [5, 5]})
    assert names_in(battle) == {"ann": "Ann", "gull": "Gull-", "gull-2": "gull- 2", "gull-3": "Gull+"}


def test_a_name_is_found_however_the_keyboard_composed_it():
    assert hit_by("e\u0301lan", "Elan", "\xc9lan") == "\xc9lan"


@pytest.mark.parametrize("sides", ALIKE)
def test_sides_that_differ_are_told_apart(sides):
    battle = Battle(yard("Bob", sides=sides))
    assert tuple(battle.view(side)["seat"] for side in sides) == sides


@pytest.mark.parametrize(
    ("word", "names"),
    [
        ("orc 1", ["Orc 10", "Orc 2"]),
        ("orc1", ["Orc 10", "Orc 2"]),
        ("1", ["Orc 10", "Orc 2"]),
        ("orc 12", ["Orc 1-2", "Elf"]),
        ("orc I", ["Orc II", "Orc V"]),
        ("रीम", ["राम", "Elf"]),
    ],
)
def test_a_number_or_a_vowel_is_never_taken_for_another(word, names):
    with pytest.raises(Refused, match="not a known piece"):
        hit_by(word, *names)


@pytest.mark.parametrize("word", ["orc 10", "orc10", "ORC-10", "10", "orc 10 ch", "chief"])
def test_a_name_may_still_be_cut_short(word):
    assert hit_by(word, "Orc 10 Chief", "Orc 100") == "Orc 10 Chief"


@pytest.mark.parametrize("names", ALIKE)
def test_an_overruling_means_the_piece_that_is_spelt_so(names):
    battle = Battle(yard(*names))
    battle.overrule(f"{names[1]}.at", [7, 7])
    assert [piece["name"] for piece in battle.view()["pieces"] if list(piece["at"]) == [7, 7]] == [names[1]]


def test_a_weapon_keeps_its_vowels():
    arms = [{"type": "ballista", "name": name} for name in ("तोप", "ताप")]
    duel = changed(starter("calidar/duel"), "sides.0.pieces.0.weapons", arms)
    assert list(Setup.read(duel).game.set_up().pieces["ark"].weapons) == ["तोप", "ताप"]
