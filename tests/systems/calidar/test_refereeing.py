import pytest
from calidar_fights import HULK, fight, next_round, offer, order, piece, refusal, steps, texts

from adjudge import BadInput, Battle, Refused

GALLEON = {"type": "galleon"}
DRAGON = {"type": "red-dragon"}
SECOND = HULK | {"name": "Green", "at": [20, 20]}
BROADSIDE = "fire starboard-battery blue"


def test_a_piece_falls_at_once_when_the_referee_takes_its_last_point():
    battle = fight(GALLEON)
    assert "Red falls from the sky." in texts(battle.overrule("red.sr", 0))
    assert battle.outcome.winner == "Blues"


def test_mending_a_fallen_piece_brings_it_back():
    battle = fight(GALLEON, HULK)
    battle.overrule("blue.sr", 0)
    assert texts(battle.overrule("blue.sr", 60))[1:] == ["Blue is back in the fight."]
    assert (battle.outcome, BROADSIDE in battle.legal_orders()) == (None, True)


def test_mending_a_captured_ship_does_not_free_her():
    battle = fight(GALLEON, HULK, more=[SECOND])
    battle.overrule("blue.out", "captured")
    battle.overrule("blue.sr", 100)
    assert piece(battle, "blue").out == "captured"


@pytest.mark.parametrize(("design", "sr"), [(HULK, 37), (DRAGON | {"at": [20, 10]}, 1)])
def test_a_piece_that_is_brought_back_neither_falls_nor_sinks(design, sr):
    battle = fight(GALLEON, design | {"level": 0}, more=[SECOND])
    battle.overrule("blue.sr", 0)
    battle.overrule("blue.out", None)
    next_round(battle)
    assert (piece(battle, "blue").sr, piece(battle, "blue").out) == (sr, None)


@pytest.mark.parametrize(
    ("red", "before", "command", "reason"),
    [
        (GALLEON, BROADSIDE, BROADSIDE, "reloading"),
        (GALLEON, BROADSIDE, "tip", "tip"),
        (DRAGON | {"at": [14, 11], "level": 8}, None, "fire talons blue", "elevation"),
        (GALLEON, "end", BROADSIDE, "phase"),
        (GALLEON, "end", "ahead 6", "mv"),
        (GALLEON, "end", "climb 3", "levels"),
        (GALLEON, "end", "end", "slowing"),
        (GALLEON, "end", "swing port", "swing"),
        (GALLEON, "end", "ram blue", "ram"),
        (GALLEON, "end; turn starboard", "turn starboard", "run"),
        (GALLEON, "end; ahead 1", "furl", "phase"),
    ],
)
def test_the_referee_can_allow_what_could_be_done_all_the_same(red, before, command, reason):
    battle = fight(red, HULK)
    if before:
        order(battle, before, *[6] * ("fire" in before))
    assert refusal(battle, command) == reason
    assert reason in battle.order(command, allow=True)[0]["text"].partition("refuse (")[2]


@pytest.mark.parametrize("command", ["ahead 11", "sink 6", "dive 2", "turn north", "fire oars blue", "land"])
def test_the_referee_cannot_allow_what_could_not_be_done(command):
    with pytest.raises(Refused):
        fight(GALLEON).order(command, allow=True)


@pytest.mark.parametrize(("face", "order_of_play"), [(2, ["green", "blue"]), (20, ["blue", "green"])])
def test_a_newcomer_rolls_initiative_and_acts_once_in_its_place(face, order_of_play):
    battle = fight({"type": "airship"})
    battle.real_dice = ["Blues"]
    battle.add("Blues", SECOND | {"type": "airship"})
    assert battle.pending["purpose"] == "Initiative for Green"
    battle.roll([face])
    acted = []
    for _ in range(3):
        acted.append(battle.view()["acting"]["piece"])
        battle.order("end")
    assert (acted, battle.view()["round"]) == (["red", *order_of_play], 2)


def test_a_newcomer_cannot_share_a_hex_and_level():
    battle = fight(GALLEON)
    with pytest.raises(BadInput, match=r"at: Red.* is there already"):
        battle.add("Blues", GALLEON | {"at": [10, 10]})
    assert "joins" in battle.add("Blues", GALLEON | {"at": [10, 10], "level": 6})[0]["text"]


def test_a_newcomer_in_dense_cloud_arrives_unseen():
    battle = fight(GALLEON, clouds=[{"kind": "dense", "at": [20, 20]}])
    battle.add("Blues", SECOND)
    assert battle.log("Reds", since=battle.version) == []


@pytest.mark.parametrize(("blue", "mark"), [(HULK, "house"), (HULK | {"ar": 30}, "yours")])
def test_a_targets_ar_is_the_rosters_unless_it_was_typed(blue, mark):
    assert steps(fight(GALLEON, blue), BROADSIDE)["Target's AR"] == mark


def test_an_overruled_figure_becomes_yours_but_damage_changes_no_mark():
    battle, breath = fight(DRAGON | {"at": [14, 12]}, HULK), "fire fire-breath blue"
    battle.overrule("red.sr", 30)
    assert steps(battle, breath)["The monster's undamaged SR"] == "reading"
    battle.overrule("red.full_sr", 50)
    battle.overrule("red.weapons.fire-breath.long", 5)
    marks = steps(battle, breath)
    assert marks["The monster's undamaged SR"] == marks["Weapon: ranges 2/3/5, damage 8d6"] == "yours"


def test_each_roll_goes_to_its_owner_and_says_what_it_is_for():
    battle, asked = Battle("calidar/duel", seed=1, real_dice=["Crown", "Corsairs", "referee"]), set()
    while len(asked) < 5:
        if roll := battle.pending:
            asked.add((roll["side"], roll["purpose"], roll["count"], roll["sides"]))
            battle.roll([80] if roll["sides"] == 100 else None)
        elif battle.acting == "Corsairs" and battle.view()["phase"] == "shooting":
            battle.order("end")
        else:
            battle.bot()
    assert asked == {
        ("Crown", "Initiative for Ark", 1, 20),
        ("Corsairs", "Initiative for Black Gull", 1, 20),
        ("referee", "The wind-shift check", 1, 12),
        ("Crown", "Ark fires her port battery at Black Gull: to hit", 1, 100),
        ("Crown", "Ark fires her port battery at Black Gull: damage", 6, 6),
    }


@pytest.mark.parametrize(
    ("setting", "skill", "value", "gain"),
    [
        ({}, "crew", "elite", 10),
        ({"method": 1}, "attack_bonus", 3, 15),
        ({"method": 2, "host": "thac0"}, "thac0", 17, 15),
    ],
)
def test_a_gunners_own_skill_counts_for_their_weapon_alone(setting, skill, value, gain):
    battle, other = fight(GALLEON, HULK, **setting), "fire starboard-scorpion blue"

    def chances():
        verdicts = [offer(battle, command)["ruling"]["verdict"] for command in (BROADSIDE, other)]
        return [int(verdict.partition(": ")[2].partition("%")[0]) for verdict in verdicts]

    stations, before = battle.recorded.engine.game.crew_stations(piece(battle)), chances()
    assert list(stations) == ["helm", *piece(battle).weapons]
    assert stations["starboard-battery"] == ("Starboard battery", f"weapons.starboard-battery.{skill}")
    battle.overrule(f"red.{stations['starboard-battery'].skill}", value)
    assert chances() == [before[0] + gain, before[1]]


def test_a_pilots_own_skill_counts_at_the_helm_alone():
    battle = fight(GALLEON | {"pilot": "unfamiliar"}, HULK)
    assert "Crew is unfamiliar" in steps(battle, "tip")
    assert "Crew is trained" in steps(battle, BROADSIDE)


def test_a_shot_is_its_weapons_order_and_all_else_the_helms():
    battle = fight(GALLEON, HULK)
    stations = [offer(battle, command)["station"] for command in (BROADSIDE, "tip", "end")]
    battle.order("end")
    assert [*stations, offer(battle, "end")["station"]] == ["starboard-battery", "helm", None, "helm"]


def test_like_weapons_are_one_object_in_every_piece_fork_and_reopened_battle(tmp_path):
    battle = Battle("calidar/duel", seed=1, record=tmp_path / "duel.jsonl")
    battles = battle, battle.fork(), Battle.open(tmp_path / "duel.jsonl")
    catapults = [
        piece(each, key).weapons["bow-catapult"] for each in battles for key in ("ark", "black-gull")
    ]
    assert len(set(catapults)) == 1
