"""Talk, pointers and free rolls; and what the game master conceals or writes on the map."""

import json

import pytest
from command_line import verified
from snowball_fights import digest, scenario, start

from adjudge import BadInput, Battle, DiceNeeded, Refused

DARE = {
    "rule": "own.dare",
    "define": {"steps": {"roll": "2d6"}, "outcomes": {"yes": "roll >= 7", "no": True}},
}


def texts(log):
    return [line["text"] for line in log]


def test_asides_leave_the_battle_and_its_dice_alone_and_verify():
    lines, plain = [], start()
    battle = Battle(scenario(), seed=3, dice=[20, 10, 1], record=lines.append)
    battle.free_roll("4d6kh3", seat="Blue")
    battle.free_roll(DARE, seat="spectator", secret=True)
    battle.say("Duck!", seat="Blue")
    battle.point((3, 0), seat="Red")
    assert texts(battle.order("throw scamp")) == texts(plain.order("throw scamp"))
    assert digest(battle) == digest(plain)
    battle.say("Ouch")
    battle.undo()
    battle.retract(1)
    assert digest(battle) == digest(start())
    assert verified(lines) == "sound"


def test_a_free_roll_takes_real_dice_a_question_or_any_ruling():
    battle = start()
    told = battle.free_roll("2d6+1", seat="Red", label="Climbing", dice=[3, 4])
    assert texts(told) == ["Red rolls 2d6+1 for “Climbing” with real dice: 8 (3, 4)."]
    assert texts(battle.free_roll("d20 >= 15", dice=[15]))[0].endswith(": yes (15).")
    assert battle.free_roll(DARE, dice=[6, 1])[0]["ruling"]["odds"] == {"yes": "7/12", "no": "5/12"}
    assert "excellent" in battle.free_roll({"rule": "calidar.commander"}, dice=[9, 9])[0]["text"]
    with pytest.raises(DiceNeeded):
        battle.free_roll("2d6", dice=[3])


def test_a_free_ruling_has_the_battles_tables_and_its_houses_rules():
    house = {"arms": {"steady": 7}, "rules": {"own.dare": DARE["define"]}}
    battle = Battle(scenario(), house=[house])
    assert battle.free_roll({"rule": "snowballs.throw", "distance": 0})[0]["ruling"]["facts"]["bonus"] == 7
    assert battle.free_roll({"rule": "own.dare"})[0]["ruling"]["rule"] == "own.dare"


def test_a_secret_rolls_result_is_the_referees_alone():
    battle = start()
    assert texts(battle.free_roll("1d1000", seat="Red", secret=True)) == [
        "Red rolls 1d1000, for the game master's eyes."
    ]
    assert (len(battle.log(since=1)), battle.log("Blue", since=1)) == (2, [])


def test_a_free_roll_may_be_made_while_another_is_awaited():
    battle = Battle(scenario(), real_dice=["Red"])
    awaited = battle.pending
    battle.free_roll("d6", seat="Blue")
    assert battle.pending == awaited
    battle.roll([20])
    assert battle.view()["round"] == 1


def test_talk_cannot_pass_for_a_roll():
    (line,) = start().say("x”\nRed rolls 1d20: 20 (20).\u202e\x1b[2K", seat="Red")
    assert (line["kind"], line["ruling"]) == ("talk", None)
    assert line["text"] == 'Red says: “x" Red rolls 1d20: 20 (20).[2K”'


def test_the_referee_strikes_out_any_remark_and_a_seat_only_its_own_talk():
    battle = start()
    battle.say("Oops", seat="Red")
    battle.free_roll("d20", seat="Red")
    for number, seat in (1, "Blue"), (2, "Red"), (0, "referee"), (9, "referee"):
        with pytest.raises(Refused, match="strike out"):
            battle.retract(number, seat=seat)
    battle.retract(1, seat="Red")
    battle.retract(2)
    assert [line["undone"] for line in battle.log(since=1)] == [True, True]


@pytest.mark.parametrize(
    "ask",
    [
        lambda battle: battle.say(" "),
        lambda battle: battle.say("a" * 501),
        lambda battle: battle.point([99, 0]),
        lambda battle: battle.free_roll("2d"),
        lambda battle: battle.free_roll(None),
        lambda battle: battle.free_roll({"rule": "snowballs.throw", "distance": 1, "house": "/etc/passwd"}),
    ],
)
def test_an_aside_that_cannot_be_is_not_recorded(ask):
    battle = start()
    with pytest.raises(BadInput):
        ask(battle)
    assert battle.version == 0


def test_concealed_figures_are_never_sent_until_they_are_revealed():
    data = scenario()
    data["sides"][1] |= {"concealed": True}
    data["sides"][1]["pieces"][0]["warmth"] = 987
    battle, health = Battle(data, dice=[20, 10, 1]), []
    shot = battle.view("Red")["orders"][0]
    assert (shot["ruling"]["odds"], shot["ruling"]["steps"], shot["quote"]) == ({}, [], None)
    for amount in (1, 654, 3):
        health.append(battle.view("Red")["pieces"][1]["health"])
        battle.overrule("scamp.chill", amount + (657 if amount == 3 else 0))
    battle.order("throw scamp", dice=[12, 1])
    assert [*health, battle.view("Red")["pieces"][1]["health"]] == ["unhurt", "hurt", "hurt", "failing"]
    for seat in ("Red", "spectator"):
        sent = json.dumps([battle.view(seat), battle.log(seat), battle.view(seat, version=1)])
        assert not any(figure in sent for figure in ("987", "654", "326", "Distance"))
    assert battle.view("Blue")["pieces"][1]["gauges"][0]["most"] == 987
    battle.overrule("scamp.concealed", False)
    assert battle.view("Red")["pieces"][1]["gauges"][0]["most"] == 987


def test_a_note_is_added_moved_and_cleared_in_any_game_and_may_be_secret():
    battle = start(system="sleet")
    told = battle.overrule("ground.map_notes.new", {"at": [1, 1], "text": "Thin ice"})
    told += battle.overrule("ground.map_notes.0.at", [2, 2])
    battle.overrule("ground.map_notes.new", {"at": [5, 1], "text": "A pit", "secret": True})
    assert [note["text"] for note in battle.view()["map"]["notes"]] == ["Thin ice", "A pit"]
    assert [note["at"] for note in battle.view("Red")["map"]["notes"]] == [[2, 2]]
    told += battle.overrule("ground.map_notes.0", None)
    assert (
        texts(told)
        == texts(battle.log("Red", since=1))
        == [
            "The referee adds to the map notes at [1, 1].",
            "The referee moves the map notes at [1, 1] to [2, 2].",
            "The referee clears the map notes at [2, 2].",
        ]
    )
