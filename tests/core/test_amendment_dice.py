"""Amendments that roll dice, held to the average of the rulings for each face."""

import pytest

import adjudge
from adjudge import BadInput, DiceNeeded

SHOT = {
    "rule": "eclipse.shot",
    "shooter": {"accuracy": 6},
    "weapon": "longbow",
    "target": {"toughness": 8},
    "distance": 150,
}


def blessed(add):
    amendment = {"label": "Blessing", "total": "accuracy_bonus", "add": add}
    return SHOT | {"house": {"eclipse": {"amend": {"eclipse.shot": [amendment]}}}}


@pytest.mark.parametrize("add", ["1d4", "if(distance > 100, (shooter.accuracy - 5)d4, 1 / 0)"])
def test_an_amendment_may_roll_dice(add):
    each = [adjudge.rule(SHOT | {"shooter": {"accuracy": 6 + face}}).odds for face in range(1, 5)]
    ruling = adjudge.rule(blessed(add))
    assert ruling.odds == {name: sum(odds.get(name, 0) for odds in each) / 4 for name in set().union(*each)}
    assert ruling.verdict.endswith("with 1d4 for Blessing on top")
    assert adjudge.rule(blessed(add), dice=[3, 10]).result["accuracy"] == 19
    with pytest.raises(DiceNeeded, match="Blessing"):
        adjudge.rule(blessed(add), dice=[])


def test_an_amendments_dice_have_a_limit():
    with pytest.raises(BadInput, match="limited to 100 results"):
        adjudge.rule(blessed("d1000"))


def test_dice_that_could_change_nothing_are_not_asked_for_and_the_ruling_says_so():
    amendment = {"label": "Gust", "total": "mv", "add": "d4"}
    house = {"calidar": {"amend": {"calidar.speed": [amendment]}}}
    ruling = adjudge.rule({"rule": "calidar.speed", "feet": 90, "house": house}, dice=[])
    assert ruling.steps[-1].label.startswith("Gust is left out")
