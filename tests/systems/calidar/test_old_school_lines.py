"""`adjudge import`, on figures that are typed loosely in a line."""

import pytest


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("AC 4, HD 1, #AT 1 bite, D 1-6\nAC 7, HD 2, #AT 1 claw, D 1-4", [{"Bite": "1d6"}, {"Claw": "1d4"}]),
        ("AC 4, HD 9, #AT 2 claws/2 heads + breath, D 1-3/1-3/2-8/3-12 + 3-18",
         [{"Claw": "1d3", "Head": "2d4", "Head 2": "3d4", "Breath": "3d6"}]),
        ("AC 4, HD 9, #AT 2 claws/1 bite, D 1d4/1d8 + 1d6", [{"Claw": "1d4", "Bite": "1d8"}]),
        ("ac 4, hd 1, #at 1 (bite), d 1-6", [{"Bite": "1d6"}]),
        ("AC 3; HD 7; #AT 2; Dmg 2d8 (bite), 1d6 + poison (sting)", [{"Bite": "2d8", "Sting": "1d6"}]),
        ("AC 4, HD 6, #AT 1 bite, D 1-8, SA breath 3d6", [{"Breath": "3d6", "Bite": "1d8"}]),
        ("Moth\nArmor Class\t2 [17]\nHit Dice\t7** (31hp)\nAttacks\t[2 × claw (1d4)]", [{"Claw": "1d4"}]),
        ("Ox\nAC 12\nHP 30\nSpeed 5 ft.\nHorn. Melee Weapon Attack: +4 to hit. Hit: 6 (1d8+2).",
         [{"Horn": "1d8+2"}]),
        ("| Name | AC | HP | Attack | Damage |\n|---|---|---|---|---|\n| Bran | 18 | 32/44 | Axe | 1d12 |",
         [{"Axe": "1d12"}]),
    ],
)  # fmt: skip
def test_loosely_typed_attacks(read, text, weapons):
    assert [{each["name"]: each["damage"] for each in piece["weapons"]} for piece in read(text)] == weapons


@pytest.mark.parametrize(
    ("attacks", "note"),
    [
        ("#AT 2 claws/2 heads, D 1-3/1-3/2-8", "Its 4 attacks take the 3 rolls of damage in order"),
        ("#AT 1 claw/1 bite, D 1-3/2-8/5-20", "Damage that goes with no attack: 5-20"),
    ],
)
def test_damage_that_does_not_fit_the_attacks_is_told_of(run_import, attacks, note):
    assert note in run_import(f"AC 4, HD 9, {attacks}")[2]


@pytest.mark.parametrize(
    ("told", "figures"),
    [
        ("", {"cone": 90, "uses": 3}),
        (", SA lightning in a 100' line, 2/day", {"line": 100, "uses": 2}),
        (", SA fire (cone 50' long, 1 per day)", {"cone": 50, "uses": 1}),
    ],
)
def test_an_old_school_breath_has_the_shape_and_uses_that_are_given(read, told, figures):
    [dragon] = read(f"AC 0, HD 9, hp 40, #AT 1 bite or breath, D 3-30{told}")
    assert dragon["weapons"][1] == {"name": "Breath", "damage": "40", "save": "breath"} | figures


def test_a_bare_line_from_standard_input_says_what_it_assumed(run):
    status, house, notes = run("import", "-", typed="AC 4, HD 6+1, hp 29, #AT 1 bite, D 2-12, THAC0 13")
    assert status == 0
    assert all(each in house for each in ("host: thac0", "ac: 4", "hp: 29", "thac0: 13", "damage: 2d6"))
    assert all(each in notes for each in ("has no name", "No speed is given", "No size is given"))
