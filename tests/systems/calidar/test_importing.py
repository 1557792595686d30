"""`adjudge import`, on creatures of our own in the layouts that people paste."""

import json
import re
import textwrap
from pathlib import Path

import pytest
from workbooks import ods, xlsx

import adjudge

BLOCKS = Path(__file__).parent / "stat_blocks"
DRAKE, HERON, OLD, PARTY = (
    (BLOCKS / name).read_text("utf-8") for name in ("2014.txt", "2024.txt", "old.txt", "party.csv")
)
DRAKE_WEAPONS = [
    {"name": "Bite", "attack_bonus": 8, "damage": "2d10+5+1d6"},
    {"name": "Claw", "attack_bonus": 8, "damage": "2d6+5"},
    {"name": "Flung Slag", "attack_bonus": 4, "damage": "2d6+1", "range": 60, "long_range": 240},
    {"name": "Cinder Breath", "damage": "10d6", "cone": 30, "save": "dex 14", "recharge": 5},
]
DRAKE_ROUTINES = [{"bite": 1, "claw": 2}, {"flung-slag": 1}, {"cinder-breath": 1}]


def with_actions(*actions):
    return DRAKE.partition("Multiattack")[0] + "\n".join(actions)


def test_a_block_of_2014(read):
    assert read(DRAKE) == [
        {
            "name": "Cinder Drake",
            "ac": 17,
            "hp": 119,
            "feet": 80,
            "weapons": DRAKE_WEAPONS,
            "routines": DRAKE_ROUTINES,
            "left_out": [
                "Damage immunities: fire",
                "Claw, in part: and the target is knocked prone",
                "Dreadful Shriek",
                "Multiattack, in part: The drake can use its Dreadful Shriek",
                "Traits: Smoky Hide",
                "Reactions: Tail Flick",
            ],
        }
    ]


def test_a_block_of_2024(read, run_import):
    [heron] = read(HERON)
    assert (heron["name"], heron["ac"], heron["hp"], heron["feet"]) == ("Storm Heron", 15, 95, 90)
    assert heron["weapons"] == [
        {"name": "Beak", "attack_bonus": 7, "damage": "2d8+4+1d4"},
        {"name": "Quill", "attack_bonus": 6, "damage": "2d6+3", "range": 120},
        {"name": "Thunderbolt", "damage": "6d8", "line": 120, "save": "dex 14", "recharge": 6},
    ]
    assert heron["routines"] == [{"beak": 2}, {"quill": 2}, {"beak": 1, "quill": 1}, {"thunderbolt": 1}]
    assert "Spellcasting" in heron["left_out"]
    house = run_import(HERON)[1]
    assert "hover: true" in house
    assert "{str: 4, dex: 6, con: 3, int: -4, wis: 5, cha: -2}" in house


def from_a_pdf(text, width):
    text = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
    text = re.sub(r"\n(pier|slash|sav|bludg|dam)", r" \1-\n", text)
    return text.replace("fi", "ﬁ").replace("fl", "ﬂ").replace("Actions", "A ctions").replace("(1d", "(ld")


def as_markdown(text):
    text = re.sub(
        r"(?m)^(Armor Class|Hit Points|Speed|Saving Throws|Challenge|AC|HP|CR) ", r"- **\1** ", text
    )
    text = re.sub(r"(?m)^([A-Z][\w ()–]+\.) ", r"***\1*** ", text)
    text = re.sub(r"(Melee [\w ]+:|Hit:)", r"_\1_", text).replace("Cone", "[Cone](rules/cone.md)")
    text = text.replace("STR DEX CON INT WIS CHA", "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|:-:|:-:|:-:|:-:|")
    return "".join(
        f"> {line}\n>\n" for line in f"## {text}".replace("\nActions", "\n### Actions").splitlines()
    )


@pytest.mark.parametrize("block", [DRAKE, HERON], ids=["2014", "2024"])
@pytest.mark.parametrize(
    "copied",
    [
        *(lambda text, width=width: from_a_pdf(text, width) for width in (34, 41, 48, 55, 62)),
        as_markdown,
        lambda text: from_a_pdf(text, 50).replace("\n", "\\\n").replace("-\\\n", "-\n"),
        lambda text: " ".join(text.split()),
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n").replace(" ft", "\xa0ft"),
        lambda text: re.sub(r"(?m)^(Armor Class|Hit Points|Speed|AC|HP) ", r"\1:\n", text),
        lambda text: text.replace("Cinder Drake", "CINDER DRAKE").replace("\nActions", "\nACTIONS"),
    ],
)
def test_however_it_was_copied_the_row_is_the_same(run_import, block, copied):
    assert run_import(copied(block))[:2] == run_import(block)[:2]


def test_several_blocks_of_any_edition_in_one_text(read):
    assert read("\n".join([DRAKE, OLD, HERON, DRAKE])) == [
        *read(DRAKE),
        *read(OLD),
        *read(HERON),
        *read(DRAKE),
    ]


def test_an_objects_armor_class_in_prose_begins_no_block(read):
    net = "Net. Ranged Weapon Attack: +4 to hit, range 30 ft. Hit: It is caught in a net (\nAC 10; hp 5)."
    [drake] = read(with_actions(net))
    assert (drake["ac"], drake["weapons"], "Net" in drake["left_out"]) == (17, [], True)


@pytest.mark.parametrize(
    ("prose", "routines"),
    [
        ("makes two bite attacks.", [{"bite": 2}]),
        ("makes three claw attacks and one bite attack.", [{"claw": 3, "bite": 1}]),
        ("makes two attacks: one with its bite and one with its claws or bow.", ["bite claw", "bite bow"]),
        ("attacks: one with its bite and one with its claws or three with its bow.",
         ["bite claw", {"bow": 3}]),
        ("makes two melee attacks or three ranged attacks.", [{"bite": 2}, {"claw": 2}, {"bow": 3}]),
        ("makes two claw attacks or uses its Bow twice.", [{"claw": 2}, {"bow": 2}]),
        ("makes two Claw attacks and uses Bite.", [{"claw": 2, "bite": 1}]),
        ("makes two claw attacks. It can replace one of them with a bite.", [{"claw": 2}, "claw bite"]),
        ("makes two melee attacks, only one of which can be a bite.", [{"claw": 2}, "claw bite"]),
        ("makes 1d4 claw attacks.", []),
    ],
)  # fmt: skip
def test_multiattacks(read, prose, routines):
    hit = "+5 to hit, {} ft., one target. Hit: 5 (1d6 + 2) piercing damage."
    [drake] = read(
        with_actions(
            f"Multiattack. The drake {prose}",
            *(f"{name}. Melee Weapon Attack: {hit.format('reach 5')}" for name in ("Bite", "Claw")),
            f"Bow. Ranged Weapon Attack: {hit.format('range 80/320')}",
        )
    )
    wanted = [dict.fromkeys(each.split(), 1) if isinstance(each, str) else each for each in routines]
    assert [each for each in drake["routines"] if sum(each.values()) > 1] == wanted
    assert any(each.startswith("Multiattack") for each in drake["left_out"]) == (not routines)


@pytest.mark.parametrize(
    ("effect", "damage", "is_whole"),
    [
        ("1 piercing damage.", "1", True),
        ("2 (1d6 − 1) piercing damage plus 3 (1d6) cold or fire damage.", "1d6-1+1d6", True),
        ("5 (1d8 + 1) slashing damage, or 6 (1d10 + 1) slashing damage with two hands, "
         "plus 2 (1d4) acid damage.", "1d8+1+1d4", False),
        ("5 (1d8 + 1) Slashing damage, plus 2 (1d4) Slashing damage if the attack roll had Advantage.",
         "1d8+1", False),
        ("5 (1d8 + 1) fire damage. It burns, and takes 3 (1d6) fire damage at the start of each turn.",
         "1d8+1", False),
    ],
)  # fmt: skip
def test_damage_is_what_every_hit_does(read, effect, damage, is_whole):
    [drake] = read(
        with_actions(f"Bite. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: {effect}")
    )
    assert drake["weapons"] == [{"name": "Bite", "attack_bonus": 3, "damage": damage}]
    assert any(each.startswith("Bite, in part") for each in drake["left_out"]) != is_whole


@pytest.mark.parametrize(
    ("rider", "more"),
    [
        (", and the target must make a DC 13 Constitution saving throw, taking 14 (4d6) poison damage on a "
         "failed save, or half as much damage on a successful one.", {}),
        (". The target must succeed on a DC 13 Constitution saving throw or take 14 (4d6) poison damage.",
         {"saved": "none"}),
    ],
)  # fmt: skip
def test_a_poison_follows_the_hit(read, rider, more):
    sting = "Sting. Melee Weapon Attack: +3 to hit, reach 5 ft. Hit: 4 (1d6 + 1) piercing damage"
    [drake] = read(with_actions(sting + rider))
    hit = {"name": "Sting", "attack_bonus": 3, "damage": "1d6+1"}
    assert drake["weapons"] == [hit | {"extra": "4d6", "save": "con 13"} | more]
    assert not any(each.startswith("Sting") for each in drake["left_out"])


def test_a_choice_of_breaths_keeps_the_one_that_harms(read):
    [drake] = read(
        with_actions(
            "Breath Weapons (Recharge 6). The drake uses one of the following breath weapons.",
            "Drowsy Breath. Each creature in a 30-foot cone must make a DC 12 Wisdom saving throw or doze.",
            "Sleet Breath. It spits a line of sleet that is 40 ft. long. Each creature must make a "
            "DC 13 Dexterity saving throw or take 14 (4d6) cold damage.",
        )
    )
    assert drake["weapons"] == [
        {
            "name": "Sleet Breath",
            "damage": "4d6",
            "line": 40,
            "save": "dex 13",
            "saved": "none",
            "recharge": 6,
        }
    ]
    assert "Drowsy Breath" in drake["left_out"]


def test_old_school_spellings(read):
    def gist(piece):
        return (
            piece["name"],
            piece["ac"],
            piece["hp"],
            piece["feet"],
            [each["damage"] for each in piece["weapons"]],
        )

    pieces = read(OLD)
    assert list(map(gist, pieces)) == [
        ("Crag Hen", 4, 29, 80, ["2d6"]),
        ("Gutter Imps", 6, 9, 50, ["1d3", "1d6+1"]),
        ("Ember Wyrm", 0, 40, 80, ["1d6+1", "3d8", "40"]),
        ("Moor Skate", 5, 18, 60, ["1d4", "3d4"]),
        ("Tower Kite", 16, 22, 120, ["1d4", "1d10"]),
        ("Dusk Owl", 6, 13, 60, ["1d4", "1d6"]),
    ]
    assert pieces[2]["routines"] == [{"claw": 2, "bite": 1}, {"breath": 1}]
    assert pieces[4]["routines"] == [{"claw": 2, "bite": 1}]


@pytest.mark.parametrize(
    ("low", "high"), [(1, 2), (1, 8), (2, 5), (2, 8), (2, 12), (3, 12), (3, 30), (4, 14), (5, 30), (7, 12)]
)
def test_a_range_becomes_dice_with_the_same_ends(read, low, high):
    [piece] = read(f"AC 4, HD 1, #AT 1, D {low}–{high}")
    totals = adjudge.odds(piece["weapons"][0]["damage"])
    assert (min(totals), max(totals)) == (low, high)


def test_json_reads_as_the_text_does(read):
    actions = [
        {"name": name, "desc": desc}
        for name, desc in (line.split(". ", 1) for line in DRAKE.partition("Actions\n")[2].splitlines()[:6])
    ]
    actions[-1] |= {"name": "Cinder Breath", "usage": {"type": "recharge on roll", "min_value": 5}}
    monster = {
        "name": "Cinder Drake",
        "armor_class": [{"type": "natural", "value": 17}],
        "hit_points": 119,
        "actions": actions,
    }
    flier, walker = read(json.dumps([monster | {"speed": {key: "80 ft."}} for key in ("fly", "walk")]))
    assert (flier["weapons"], flier["routines"]) == (DRAKE_WEAPONS, DRAKE_ROUTINES)
    assert (flier["ac"], flier["hp"], flier["feet"], walker["feet"]) == (17, 119, 80, None)


def test_a_party(read):
    bran, isolde, _ = read(PARTY, "party.csv")
    assert (bran["name"], bran["ac"], bran["hp"], isolde["hp"]) == ("Bran", 18, 44, 27)
    assert bran["weapons"] == [
        {"name": "Longsword", "attack_bonus": 7, "damage": "1d8+4"},
        {"name": "Longbow", "attack_bonus": 4, "damage": "1d8+1", "range": 150, "long_range": 600},
    ]
    assert bran["routines"] == [{"longsword": 2}, {"longbow": 1}]
    assert bran["left_out"] == ["Columns: 'Player', 'Class'"]


CELLS = [line.split(",") for line in PARTY.splitlines()]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pasted", PARTY.replace(",", "\t")),
        ("party.csv", "Our party;\n\n" + PARTY.replace(",", ";").replace("Armor Class", "AC")),
        ("party.csv", "\n".join(",".join(column) for column in list(zip(*CELLS, strict=True))[1:])),
        ("party.xlsx", xlsx(Notes=[["Buy rope"]], Party=CELLS)),
        ("party.ods", ods(Party=CELLS)),
    ],
    ids=["tabs", "titled", "on its side", "xlsx", "ods"],
)
def test_a_party_however_it_was_saved(run_import, name, content):
    assert run_import(content, name=name)[:2] == run_import(PARTY, name="party.csv")[:2]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", re.sub("Armor Class.*\n", "", DRAKE), "line 1: Cinder Drake has no armor class: it needs"),
        ("a.txt", HERON + re.sub("Hit Points.*\n", "", DRAKE), "24: Cinder Drake has no hit points"),
        ("a.txt", "A large and angry bird.", "has no armor class and no hit points"),
        ("a.txt", "Hen: HD 2, #AT 1, D 1-6", "Hen has no armor class:"),
        ("a.txt", "Hen: AC 7, #AT 1, D 1-6", "Hen has no hit points:"),
        ("a.txt", "Hen\nAC 18, touch 10, flat-footed 17\nhp 59", "third edition or of Pathfinder"),
        ("a.txt", " \n", "is empty"),
        ("a.txt", DRAKE.encode("utf-16"), "is not UTF-8"),
        ("a.txt", "x" * 3_000_001, "is larger than the limit"),
        ("a.txt", DRAKE.replace("Hit Points 119", "Hit Points 0"), "Cinder Drake.hp: must be"),
        ("a.json", '[{"name": "Hen", "hit_points": "many"}]', "0.hit_points"),
        ("a.json", '[{"name": "Hen"', "is not valid JSON"),
        ("a.json", "[]", "has no stat block"),
        ("a.csv", PARTY.replace(",27,", ",,"), "line 3: Isolde has no hit points"),
        ("a.csv", PARTY.replace("1d4+2", "lots"), "line 3: Isolde.damage: must be dice"),
        ("a.csv", "Item,Price\nRope,2", "has no list of heroes"),
    ],
    ids=lambda each: each[:12] if isinstance(each, str) else "",
)  # fmt: skip
def test_what_cannot_be_read_is_named_and_nothing_is_printed(run_import, name, content, message):
    status, out, errors = run_import(content, name=name)
    assert (status, out) == (2, "")
    assert message in errors


def test_a_namesake_of_the_games_own_row_gets_another_type(run_import):
    _, house, notes = run_import(DRAKE.replace("Cinder Drake", "Wyvern") * 2)
    assert re.findall(r"(?m)^    (\S+):$", house) == ["my-wyvern", "my-wyvern-2"]
    assert "Its type is my-wyvern" in notes


@pytest.mark.parametrize(
    ("text", "host", "monster"),
    [(DRAKE, "d20", "cinder-drake"), (OLD, "thac0", "ember-wyrm")],
    ids=["d20", "thac0"],
)
def test_what_is_imported_fights_a_battle(run_import, tmp_path, text, host, monster):
    (house := tmp_path / "house.yaml").write_text(run_import(text)[1], "utf-8")
    sides = [
        {"name": "Crew", "pieces": [{"type": "galleon", "at": [4, 5], "weapons": []}]},
        {"name": "Brood", "pieces": [{"type": monster, "name": "Ember", "at": [9, 5]}]},
    ]
    scenario = {"system": "calidar", "method": 2, "host": host, "size": [16, 12], "sides": sides}
    battle = adjudge.Battle(scenario, seed=1, house=[house])
    while not battle.outcome:
        battle.bot()
    assert any(re.search("Ember .*(Bite|Breath)", line["text"]) for line in battle.log())


def test_a_bonus_to_hit_on_an_old_school_sheet_comes_off_the_weapons_thac0(run_import):
    _, house, notes = run_import(
        "Name,AC,HP,THAC0,Weapon,To hit,Damage\nAldo,2,31,15,Sword,+2,1-8", name="a.csv"
    )
    assert "{name: Sword, thac0: 13, damage: 1d8}" in house
    assert "attack_bonus" not in house
    assert "Sword: +2 to hit makes its THAC0 13" in notes
