"""What is remembered of one ruling must hold for every other that is taken to be like it."""

import pytest

from adjudge.bots.playout import play_out
from adjudge.core.battle.setup.setup import Setup, find_scenario
from adjudge.core.rules.ruling import Rule
from adjudge.systems.eclipse import SYSTEM
from adjudge.systems.eclipse.battle import attacks
from adjudge.systems.eclipse.bot import attack_odds, captain
from adjudge.systems.eclipse.rules.shot import SHOT

FAR = {"amend": {"eclipse.shot": [{"label": "Far", "total": "accuracy_bonus", "add": "0 - distance / 7"}]}}


@pytest.mark.parametrize("name", SYSTEM.scenarios)
def test_a_recalled_ruling_is_the_one_that_judging_afresh_gives(name, monkeypatch):
    call, recalled = Rule.__call__, []

    def checked(rule, situation, tables, *, alike=None):
        ruling, fresh = call(rule, situation, tables, alike=alike), call(rule, situation, tables)
        assert (ruling.to_roll, ruling.refused) == (fresh.to_roll, fresh.refused)
        if type(ruling) is not type(fresh):
            recalled.append((ruling, fresh))
        return ruling

    monkeypatch.setattr(Rule, "__call__", checked)
    for setup in Setup.read(name), Setup.read(find_scenario(name).set("variant", "split")):
        for seed in range(12):
            play_out(setup, seed, dict.fromkeys(setup.sides, "captain" if seed % 6 else "random"))
    monkeypatch.undo()
    assert len(recalled) > 100
    assert all(ruling.to_dict() == fresh.to_dict() for ruling, fresh in recalled[:: len(recalled) // 20])


@pytest.mark.parametrize("houses", [[], [FAR]])
def test_a_captain_weighs_each_shot_at_its_exact_odds(houses, monkeypatch):
    weighed = []

    def checked(board, state, shooter, target, part=None, modifiers=(), enough=0):
        answers = [
            attacks.situation(board, state, shooter, target, part, dodging=each) for each in (False, True)
        ]
        stood, dodged = (attack_odds.harm(board, SHOT(shot, board.tables), target) for shot in answers)
        weighed.append(attack_odds.shot_harm(board, state, shooter, target, part, modifiers))
        assert weighed[-1][0] == pytest.approx(min(stood, dodged))
        assert weighed[-1][1] == (dodged < stood) or dodged == pytest.approx(stood)
        return weighed[-1]

    monkeypatch.setattr(captain, "shot_harm", checked)
    for name in SYSTEM.scenarios:
        setup = Setup.read(name, houses)
        for seed in range(3):
            play_out(setup, seed, {})
    assert len(weighed) > 300
