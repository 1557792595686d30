"""A battle's story."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from snowball_fights import scenario

from adjudge import Battle
from adjudge.core.battle.campaign.story import story_of

FORMATS = Path(__file__).parents[1] / "formats"


def test_a_duel_is_told_from_its_rolls():
    battle = Battle("calidar/duel", seed=2)
    while not battle.outcome:
        battle.bot()
    story, log = story_of(battle.recorded, "referee"), battle.log()
    winner, loser = sorted(story["pieces"], key=lambda piece: piece["side"] != battle.outcome.winner)
    taken = [re.match(rf"{loser['name']} takes (\d+) damage", line["text"]) for line in log]
    shots = [line for line in log if line["text"].startswith(f"{winner['name']} fires")]
    (attacks,) = [deed for deed in winner["deeds"] if "attack" in deed]
    assert attacks.startswith(f"{len(shots)} attack rolls")
    assert f"dealt {sum(int(each[1]) for each in taken if each)} damage" in winner["deeds"]
    assert [(each["name"], each["round"]) for each in story["losses"]] == [(loser["name"], story["rounds"])]
    last = story["turning_points"][-1]
    assert last["text"].startswith(shots[-1]["text"])
    assert Fraction(last["chance"]) == Fraction(
        shots[-1]["ruling"]["odds"][shots[-1]["ruling"]["result"]["outcome"]]
    )


def test_what_was_undone_is_left_out_and_a_removed_piece_is_a_loss():
    battle = Battle(scenario(), seed=3, dice=[20, 10, 1])
    battle.order("throw scamp")
    battle.damage("Scamp 2", 99)
    battle.undo(2)
    battle.remove("Scamp")
    story = story_of(battle.recorded, "Red")
    assert [piece["deeds"] for piece in story["pieces"]] == [[], [], []]
    assert [(each["name"], each["fate"]) for each in story["losses"]] == [("Scamp", "taken off the map")]


def test_a_seats_report_is_the_same_whatever_is_kept_from_it():
    def report(seat, name, at, warmth):
        data = scenario(map_notes=[{"at": [1, 1], "text": name, "secret": True}])
        data["sides"][1]["concealed"] = True
        data["sides"][1]["pieces"][0]["warmth"] = warmth
        battle = Battle(data, seed=3, dice=[20, 10, 1])
        for each in (name, f"{name} too", f"{name} three"):
            battle.add("Blue", {"name": each, "at": [at + len(each), 2], "hidden": True})
        battle.order("throw scamp", dice=[12, 2])
        battle.overrule(f"{name}-too.out", "asleep") if at else battle.damage(name, 1)
        battle.remove(f"{name} three")
        return battle.report(seat).replace("asleep", "")

    one, other = ("Ghost", 0, 99), ("Imp", 3, 80)
    assert report("Red", *one) == report("Red", *other)
    assert report("spectator", *one) == report("spectator", *other)
    assert "Ghost" in report("Blue", *one)


def test_names_stay_text():
    name = "<b>*A*|[x](y)` www.a.bc &amp; ```"
    data = scenario(title=name, map_notes=[{"at": [1, 1], "text": "```"}])
    data["sides"][0]["name"] = data["sides"][0]["pieces"][0]["name"] = name
    battle = Battle(data, seed=3, dice=[20, 10, 1])
    battle.damage(name, 999)
    parsed = MarkdownIt().enable("table").parse(battle.report())
    inline = [part for each in parsed for part in each.children or ()]
    assert {part.type for part in inline} == {"text", "strong_open", "strong_close", "code_inline"}
    assert [part.content for part in inline].count(name) == 4  # the title, two cells and the loss
    assert [each.type for each in parsed].count("fence") == 1


@pytest.mark.parametrize("record", sorted(FORMATS.glob("record-1-*.jsonl")), ids=lambda file: file.stem)
def test_a_record_of_format_1_has_a_report(record):
    battle = Battle.open(record)
    losses = battle.report().partition("## Losses")[2].partition("##")[0]
    for each in battle.view()["pieces"]:
        assert (f"**{each['name']}**" in losses) == (each["out"] not in (None, "off the map"))


def test_the_story_counts_what_areas_do():
    battle = Battle("calidar/fire-drake", seed=13)
    while not battle.outcome:
        battle.bot()
    story, lines = story_of(battle.recorded, "referee"), [line["text"] for line in battle.log()]
    (dragon,) = [piece for piece in story["pieces"] if piece["name"] == "Old Cinder"]
    taken = [re.match(r"(?!Old Cinder).* takes (\d+) damage", text) for text in lines]
    burns = sum(
        int(hit[1]) for hit, before in zip(taken[1:], lines, strict=False) if hit and "suffers" in before
    )
    assert f"dealt {sum(int(hit[1]) for hit in taken if hit) - burns} damage" in dragon["deeds"]
    assert dragon["deeds"][-1].count(",") + 1 == len(story["losses"]) == 5
