"""Goals and results read as sentences, and a quoted chance says what it is of, in any game."""

from fractions import Fraction

import pytest

from adjudge import Battle
from adjudge.kit import percent


def station(name, row):
    return {"name": name, "at": [2, row]}


def race(wins, *enemies):
    own = [station("Ark", 1) | {"thrust": 1}, station("Cub", 2) | {"thrust": 1}]
    sides = [{"name": "A", "pieces": own, "wins": [wins]}, {"name": "B", "pieces": list(enemies)}]
    return Battle({"system": "intercept", "size": [9, 9], "sides": sides[: 1 + bool(enemies)]}, seed=1)


@pytest.mark.parametrize(
    ("wins", "sentence"),
    [
        ({"defeat": "all"}, "Defeat every enemy"),
        ({"defeat": ["Bat", "Elk"]}, "Defeat Bat and Elk"),
        ({"feat": "docked"}, "Dock with a friend"),
        ({"survive": 1}, "Hold out for 1 round"),
        ({"reach": [8, 8], "piece": "Ark"}, "Ark must get to [8, 8]"),
    ],
)
def test_a_goal_is_a_sentence(wins, sentence):
    assert race(wins, station("Bat", 5), station("Elk", 6)).view()["sides"][0]["goals"] == [sentence]


@pytest.mark.parametrize(("hidden", "who"), [(False, "Ark"), (True, "one of its pieces")])
def test_a_result_names_the_piece_unless_it_is_hidden(hidden, who):
    battle = race({"reach": [8, 8]}, station("Bat", 5))
    battle.overrule("ark.hidden", hidden)
    battle.overrule("ark.at", [8, 8])
    assert battle.outcome.reason == f"Victory for A: {who} has reached the goal."


def test_a_lone_side_loses_with_the_piece_that_its_goal_names():
    battle = race({"reach": [8, 8], "piece": "Ark"})
    battle.overrule("ark.out", "captured")
    assert battle.outcome == (None, "Defeat for A: Ark is captured.")


def test_a_side_with_an_enemy_fights_on_without_it():
    battle = race({"reach": [8, 8], "piece": "Ark"}, station("Bat", 5))
    battle.overrule("ark.out", "captured")
    assert battle.outcome is None


def first_offer(scenario, verb):
    battle = Battle(scenario, seed=1)
    while not any(order.split()[0] == verb for order in battle.legal_orders()):
        battle.bot()
    return next(
        each for each in battle.view()["orders"] if each["command"].split()[0] == verb and each["quote"]
    )


@pytest.mark.parametrize(
    ("scenario", "verb", "good"),
    [
        ("calidar/duel", "fire", True),
        ("eclipse/powder-and-string", "shoot", True),
        ("eclipse/powder-and-string", "dodge", False),
        ("snowballs/yard", "throw", True),
    ],
)
def test_a_quote_is_the_verdicts_chance_with_its_words_and_whose_luck_it_is(scenario, verb, good):
    offer = first_offer(scenario, verb)
    quote = offer["quote"]
    assert f"{percent(Fraction(quote['chance']))} {quote['of']}" in offer["ruling"]["verdict"]
    assert quote["good"] is good
