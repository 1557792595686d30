"""An order that is added to a game needs nothing else to get its piece a turn."""

from typing import ClassVar

import pytest

from adjudge import Battle, kit
from adjudge.core.battle.model.roles import rules
from adjudge.core.rules.system import find_system


@pytest.mark.parametrize(
    ("scenario", "phase"), [("calidar/storm-run", "shooting"), ("intercept/rendezvous", "attacks")]
)
def test_a_piece_with_no_shot_gets_a_turn_for_a_new_order(monkeypatch, request, scenario, phase):
    class Taunt(kit.Action):
        name, label, phases = "taunt", "Taunt", (phase,)
        parameters: ClassVar = {}

        def apply(self, turn, play):
            del turn.state.queue[0]

    def pieces_asked():
        battle, asked = Battle(scenario, seed=1), set()
        while battle.view()["round"] == 1:
            if battle.view()["phase"] == phase:
                asked.add(battle.view()["acting"]["piece"])
                battle.order("taunt" if "taunt" in battle.legal_orders() else battle.legal_orders()[-1])
            else:
                battle.bot()
        return asked

    def forget():
        rules._open_actions.cache_clear()
        rules._actions_naming.cache_clear()

    before, game = pieces_asked(), find_system(scenario.partition("/")[0]).game_class
    request.addfinalizer(forget)
    monkeypatch.setattr(game, "verbs", {**game.verbs, "taunt": Taunt()})
    forget()
    assert pieces_asked() > before
