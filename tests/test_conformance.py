import os
import subprocess
import sys

import pytest
from snowballs.actions import Step
from snowballs.game import Snowballs
from snowballs.rules import THROW, Splat

from adjudge import conformance, kit
from adjudge.conformance import rules
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.odds import odds_of


def test_a_plug_in_without_the_optional_parts_conforms():
    conformance.check("sleet", battles=3)


def test_the_example_game_conforms_strictly():
    conformance.check("snowballs", battles=3, strict=True)


def refuse_after_changing(self, turn, way, refusals=Step.refusals):
    if way == "nonsense":
        turn.piece.chill += 1
    return refusals(self, turn, way)


def hide_a_child(self, set_up=Snowballs.set_up):
    state = set_up(self)
    toddler = list(state.pieces.values())[1]
    toddler.name, toddler.hidden_from = "Toddler", ["Scarves"]
    return state


@pytest.mark.parametrize(
    ("faults", "found"),
    [
        ({"legal_orders": lambda *_: [("wait",), ("step", "up")]}, "Refused"),
        ({"legal_orders": lambda *_: []}, "no legal order"),
        ({"refusals": refuse_after_changing}, r"the refused order \('step', 'nonsense'\) changed the battle"),
        ({"set_up": hide_a_child, "known": lambda _, state, side: state}, "shows the hidden Toddler"),
        (
            {
                "set_up": hide_a_child,
                "scene": lambda *_: kit.Scene(pointers=[kit.Pointer("note", "Toddler")]),
            },
            "names the hidden Toddler",
        ),
    ],
)
def test_the_suite_finds_a_faulty_game(monkeypatch, faults, found):
    for name, fault in faults.items():
        monkeypatch.setattr(Step if name == "refusals" else Snowballs, name, fault)
    with pytest.raises(AssertionError, match=found):
        conformance.check("snowballs", battles=3)


def lurkers(turn):
    """The hidden rivals in one half of the yard."""
    return [each for each in turn.state.enemies(turn.piece) if each.hidden_from and each.at[0] % 2]


def waiting(also):
    def apply(self, turn, play):
        also(turn, play)
        del turn.state.queue[0]

    return {"snowballs.actions.Wait.apply": apply}


def feel_watched(turn, play):
    if lurkers(turn):
        play.tell("{} feels watched.", turn.piece)


def search_if_watched(turn, play):
    if lurkers(turn):
        play.could_find()


def flinch_if_watched(turn, play):
    if lurkers(turn):
        play.dice("{} keeps calm", turn.piece).die(6)


def shiver_if_watched(turn, play):
    turn.piece.warmth += len(lurkers(turn))


def chill_by_the_face(self, dice):
    face = dice.against(12, self.needs)
    return Splat("splat", 1 + face // 6) if face >= self.needs else Splat("miss", 0)


def roll_unnamed(self, dice):
    return Splat("splat", dice.total(self.chill)) if dice.die(12) >= self.needs else Splat("miss", 0)


def cite_by_hand(self, total, modifiers):
    self.step(total, 0, "A fort", mark="throwing.fort")


def keep_the_real_place(self, state, hidden, dice):
    for child in hidden:
        child.at = TRUTH[-1].pieces[child.id].at


TRUTH = []


def known_and_noted(self, state, side):
    TRUTH[:] = [state]
    return kit.Game.known(self, state, side)


@pytest.fixture
def fresh_odds():
    """Odds are remembered by a roll's numbers, whatever its `roll` has been replaced with."""
    caches = odds_of, rules._plain_odds
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


@pytest.mark.usefixtures("fresh_odds")
@pytest.mark.parametrize(
    ("faults", "found"),
    [
        ({"snowballs.rules.Toss.roll": chill_by_the_face}, "odds of the chill .* differ"),
        ({"snowballs.rules.Toss.roll": roll_unnamed}, "two different rolls both read"),
        ({"adjudge.kit.Working.add_own": cite_by_hand}, "cites throwing.fort, and does not read it"),
        (waiting(feel_watched), "the log of .* depends on a secret"),
        (waiting(search_if_watched), "to undo 'wait' depends on a secret"),
        (
            waiting(flinch_if_watched),
            "the (pending|acting|orders|plans|prompt) in the view of .* on a secret",
        ),
        (waiting(shiver_if_watched), "the pieces in the view of .* depends on a secret"),
        (
            {
                "snowballs.game.Snowballs.known": known_and_noted,
                "snowballs.game.Snowballs.guess_secrets": keep_the_real_place,
            },
            "a guess by .* depends on a secret",
        ),
        (
            {
                "snowballs.game.Snowballs.after_arrival": lambda _, state, new, play: state.queue.insert(
                    0, new.id
                )
            },
            "an arrival took the turn in hand",
        ),
    ],
)
def test_only_the_strict_suite_finds_the_subtler_faults(monkeypatch, faults, found):
    for name, fault in faults.items():
        monkeypatch.setattr(name, fault)
    conformance.check("snowballs", battles=1)
    with pytest.raises(AssertionError, match=found):
        conformance.check("snowballs", battles=6, strict=True)


def test_the_strict_suite_finds_a_key_that_forgets_a_fact(monkeypatch):
    def forgetful(situation, tables):
        return THROW(situation, tables, alike=(situation.distance, situation.fort, situation.modifiers))

    monkeypatch.setattr("snowballs.actions.THROW", forgetful)
    with pytest.raises(AssertionError, match=r"`alike` key of snowballs\.throw leaves out a fact"):
        rules.check_recalled_rolls(Setup.read("snowballs/yard"), 0)


SAME_EVERYWHERE = """
import adjudge, json
from adjudge.core.battle.setup.setup import shipped_scenarios
from adjudge.core.reading.documents import Document
from adjudge.core.rules.system import systems
for system in systems():
    for rule in system.rules:
        print(json.dumps(adjudge.rule(Document.parse(system.starter(rule)).data, seed=5).to_dict()))
for name in shipped_scenarios():
    battle = adjudge.Battle(name, seed=5, record=print)
    while not battle.outcome and battle.version < 60:
        battle.bot()
"""


def test_rulings_and_records_are_the_same_under_any_hash_seed():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", SAME_EVERYWHERE], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    )
    assert first == second
    assert first.count(b'"format"') >= 9
