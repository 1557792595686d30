"""Names keep their spelling, and a typed word means the piece that has it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudge import BadInput, Battle, Refused
from adjudge.core.battle.model.orders import complete
from adjudge.core.battle.setup.setup import Setup, find_scenario
from adjudge.core.reading.words import slug, stem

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


def test_a_format_1_record_keeps_its_ids_names_and_goals():
    saved = Setup.read(yard("Gull", "Gull-", "राम", wins=[{"defeat": ["Gull-"]}])).save()
    scenario = Setup.restore(saved | {"cast": []}).game.scenario
    assert [each[:2] for each in scenario.listed()[1:]] == [
        ("gull", "Gull"),
        ("gull-2", "Gull- 2"),
        ("र-म", "राम"),
    ]
    assert scenario.sides[0].wins[0].defeat == ("gull",)


@pytest.mark.parametrize(
    ("names", "ids"),
    [(ALIKE[0], ("gull", "gull-2")), (ALIKE[2], ("र-म", "र-म-2")), (ALIKE[4], ("piece-1", "2"))],
)
def test_the_ids_of_the_first_release_still_work(names, ids):
    assert tuple(hit_by(key, *names) for key in ids) == names


@given(st.text())
def test_an_id_differs_from_the_first_releases_only_by_its_marks(name):
    assert slug(stem(name)) == slug(name)


def test_twins_are_numbered_and_a_newcomer_keeps_its_name():
    battle = Battle(yard("Gull-", "gull-"))
    battle.add("Blue", {"name": "Gull+", "at": [5, 5]})
    assert names_in(battle) == {"ann": "Ann", "gull": "Gull-", "gull-2": "gull- 2", "gull-3": "Gull+"}


def test_a_name_is_found_however_the_keyboard_composed_it():
    assert hit_by("e\u0301lan", "Elan", "\xc9lan") == "\xc9lan"


@pytest.mark.parametrize("sides", ALIKE)
def test_sides_that_differ_are_told_apart(sides):
    setup = Setup.read(yard("Bob", sides=sides))
    assert tuple(map(setup.side, sides)) == sides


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


@pytest.mark.parametrize(("word", "keys"), [("ताप", ["त-प", "त-प-2"]), ("Bolt-", ["bolt", "bolt-2"])])
def test_a_weapon_whose_key_has_lost_what_tells_it_apart_is_not_guessed(word, keys):
    assert complete(word, keys[:1]) == keys[0]
    with pytest.raises(BadInput, match="could be"):
        complete(word, keys)


@pytest.mark.parametrize("names", ALIKE)
def test_an_overruling_means_the_piece_that_is_spelt_so(names):
    battle = Battle(yard(*names))
    battle.overrule(f"{names[1]}.at", [7, 7])
    assert [piece["name"] for piece in battle.view()["pieces"] if list(piece["at"]) == [7, 7]] == [names[1]]


@pytest.mark.parametrize(("word", "key"), [("तोप", "तोप"), ("ताप", "ताप-2"), ("त-प-2", "ताप-2")])
def test_a_weapon_keeps_its_vowels_and_the_key_of_the_first_release_still_works(word, key):
    arms = [{"type": "ballista", "name": name} for name in ("तोप", "ताप")]
    duel = find_scenario("calidar/duel").set("sides.0.pieces.0.weapons", arms)
    assert complete(word, Setup.read(duel).game.set_up().pieces["ark"].weapons) == key
