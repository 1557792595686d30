"""Points on which a ruling and a battle must both follow the author, and mark what is not his."""

import pytest
from eclipse_battles import SNIPER, duel, facts, offer, orders

import adjudge

STILL, TOWARD, AWAY, RUNNING_AWAY = 10, 12, 14, 18


@pytest.mark.parametrize(
    ("archer", "mark", "number"),
    [
        ("move 120 100", "move 170 100", STILL),
        ("wait", "move 170 100", AWAY),
        ("move 120 100", "wait", TOWARD),
        ("move 80 100", "move 220 100", RUNNING_AWAY + 4),
    ],
)
def test_a_target_moves_as_the_shooter_sees_it(archer, mark, number):
    fight = duel()
    for name, command in (("archer", archer), ("mark", mark)):
        fight.order(command)
        if fight.view()["acting"]["piece"] == name:
            fight.order("wait")
    assert facts(fight, "shoot mark")["target_number"] == number
    assert facts(orders(fight, "shoot mark"), "stand")["target_number"] == number


def test_aiming_has_the_same_limit_in_a_ruling_and_a_battle_and_a_step_shows_it():
    shooter = {"accuracy": 20, "abilities": ["patient-sniper"], "aimed_rounds": 10}
    situation = {
        "shooter": shooter,
        "weapon": {"increment": 100},
        "target": {"toughness": 60},
        "distance": 50,
    }
    ruled = adjudge.rule({"rule": "eclipse.shot", **situation}).to_dict()["steps"]
    fought = offer(orders(duel(SNIPER), *["aim mark", "wait"] * 10), "shoot mark")["ruling"]["steps"]
    for steps in (ruled, fought):
        marks = {step["label"]: (step["value"], step["provenance"]) for step in steps}
        assert marks["Patient Sniper, 10 rounds, of which 5 count"] == (10, "house")
        assert marks["By 11 is fatal"] == (0, "reading")


def test_overruled_agility_counts_beside_a_sheets_total():
    fight = duel()
    before = fight.recorded.engine.state.pieces["archer"]
    fight.overrule("archer.agility", before.agility + 3)
    assert facts(fight, "shoot mark")["accuracy_bonus"] == 23
    assert fight.recorded.engine.state.pieces["archer"].initiative == before.initiative + 3
