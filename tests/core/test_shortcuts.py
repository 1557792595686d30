"""Buttons that stand for several orders, and the help that a game gives."""

import eclipse_battles as eclipse
import intercept_battles as intercept
import pytest
from calidar_fights import HULK, fight, offer

import adjudge


def shortcuts(battle):
    return {each["label"]: each for each in battle.view()["shortcuts"] if not each["is_last"]}


def test_a_volley_is_every_legal_shot_at_its_target_and_rolls_as_they_would_one_by_one():
    together, apart = (fight({"type": "galleon"}, HULK) for _ in range(2))
    commands = shortcuts(together)["Fire both that bear at Blue"]["commands"]
    assert sorted(commands) == sorted(each for each in apart.legal_orders() if each.startswith("fire"))
    together.order("; ".join(commands))
    for command in commands:
        apart.order(command)
    assert [line["text"] for line in together.log()] == [line["text"] for line in apart.log()]


def test_a_creatures_volley_is_one_of_its_routines():
    weapons = [{"name": name, "attack_bonus": 5, "damage": "1d6"} for name in ("Bite", "Claw", "Tail")]
    beast = {"kind": "monster", "size": "large", "feet": 80, "ac": 18, "hp": 90, "weapons": weapons}
    routines = [{"bite": 1, "claw": 2}, {"tail": 1}]
    battle = fight(beast | {"routines": routines}, HULK | {"at": [10, 9]}, method=2, host="d20")
    volleys = [each["commands"] for each in shortcuts(battle).values() if each["target"]]
    assert volleys == [["fire bite blue", "fire claw blue", "fire claw blue"], ["fire tail blue"]]
    told = battle.order("; ".join(volleys[0]))
    assert sum(line["piece"] == "red" and bool(line["ruling"]) for line in told) == 3


def test_an_aim_repeats_only_while_it_gains():
    battle, offered = eclipse.duel(eclipse.SNIPER), []
    for _ in range(5):
        eclipse.orders(battle, "aim mark", "wait")
        offered += [(label, each["repeats"]) for label, each in shortcuts(battle).items()]
    assert offered[0] == ("Keep aiming at Mark for 4 more rounds", "piece")
    assert offered[3:] == [("Keep aiming at Mark for 1 more round", "piece"), ("Hold the aim at Mark", None)]


def test_a_dodge_that_would_spoil_an_aim_says_so():
    battle = eclipse.orders(eclipse.duel(eclipse.SNIPER, eclipse.BOW), "aim mark", "shoot archer")
    assert [offer(battle, each)["warning"] for each in ("dodge", "stand")] == [
        "Archer will stop aiming.",
        None,
    ]


@pytest.mark.parametrize(("speed", "labels"), [(0, ["End the side's turn"]), (3, [])])
def test_no_shortcut_gives_an_order_that_runs_a_risk(speed, labels):
    ships = [intercept.ship(name, [25, row], velocity=[speed, 0]) for name, row in (("Ark", 5), ("Bark", 9))]
    assert list(shortcuts(intercept.start(ships, dice=intercept.FAIR * 2))) == labels


@pytest.mark.parametrize(
    "scenario", ["calidar/duel", "eclipse/ambush", "intercept/rendezvous", "snowballs/yard"]
)
def test_how_to_play_fits_one_screen(scenario):
    sections = adjudge.Battle(scenario, seed=1).recorded.engine.game.how_to_play()
    assert 0 < len(" ".join(sections.values()).split()) < 220


def test_a_bad_overruling_is_refused_in_the_games_own_words():
    with pytest.raises(adjudge.BadInput) as error:
        adjudge.Battle("calidar/duel", seed=1).overrule("black-gull.sr", 2.5)
    assert str(error.value) == "the SR of Black Gull: must be a whole number, not '2.5'"


def test_a_volley_of_one_names_its_weapon():
    battle = fight({"type": "galleon"}, HULK)
    first, last = shortcuts(battle)["Fire both that bear at Blue"]["commands"]
    battle.order(first)
    assert shortcuts(battle)["Fire the starboard scorpion at Blue now"]["commands"] == [last]
