import pytest
from command_line import scenario_names
from eclipse_battles import duel

import adjudge
from adjudge.conformance.improvising import check_effects
from adjudge.kit import SeededDice, State


def test_a_battle_of_each_scenario_passes_the_strict_checks():
    adjudge.conformance.check("eclipse", battles=len(scenario_names("eclipse")), strict=True)


@pytest.mark.parametrize(("times", "fault"), [(0, "leaves conditions out"), (2, "counts a condition twice")])
def test_a_game_that_miscounts_conditions_does_not_conform(monkeypatch, times, fault):
    modifiers = State.condition_modifiers
    monkeypatch.setattr(State, "condition_modifiers", lambda *pieces: modifiers(*pieces) * times)
    with pytest.raises(AssertionError, match=fault):
        check_effects(duel(), SeededDice(1))
