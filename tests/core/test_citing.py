"""A step reads the value that it cites, and a piece's figure keeps its mark in a battle."""

from dataclasses import dataclass, replace

import pytest
from snowball_fights import start
from snowballs.rules import THROW, Throw

from adjudge import Battle, kit
from adjudge.core.reading.documents import Document
from adjudge.core.rules.system import find_system

SYSTEM = find_system("snowballs")


@dataclass
class Warming(kit.Form):
    warmth: int


def judge(warming, numbers, working):
    working.step("warmth", working.fact("warmth"), "Warmth")
    return kit.Certain("warm")


WARM = kit.Rule("snowballs.warm", "", Warming, judge, ("warm",))


def step_for(battle, key):
    piece = battle.recorded.engine.state.pieces[key]
    ruling = WARM(Warming(piece.warmth), battle.recorded.setup.game.tables)
    (step,) = ruling.citing({"warmth": (piece, "warmth")}).steps
    return step.value, step.provenance, step.tables


def test_a_figure_is_the_rosters_the_scenarios_or_the_referees():
    battle, roster = start(), SYSTEM.tables.mark("children.scamp.warmth")
    listed = (SYSTEM.tables.data["children"]["scamp"]["warmth"], roster, ("children.scamp.warmth",))
    assert step_for(battle, "scamp-2") == listed
    assert step_for(battle, "scamp") == (99, "yours", ())
    battle.overrule("scamp-2.Warmth", 3)
    assert step_for(battle, "scamp-2") == (3, "yours", ())
    battle.undo()
    assert step_for(battle, "scamp-2") == listed


def test_a_shipped_scenarios_figure_is_ours_until_it_is_changed(tmp_path):
    Battle("snowballs/yard", record=tmp_path / "a.jsonl")
    assert step_for(Battle.open(tmp_path / "a.jsonl"), "little-scamp") == (4, "house", ())
    changed = Document.read(SYSTEM.scenarios["snowballs/yard"]).set("sides.1.pieces.1.warmth", 5)
    assert step_for(Battle(changed), "little-scamp") == (5, "yours", ())


def test_a_roster_row_of_ones_own_is_yours():
    battle = Battle("snowballs/yard", house=[{"children": {"toddler": {"warmth": 9}}}])
    assert step_for(battle, "toddler") == (9, "yours", ("children.toddler.warmth",))


def test_a_figure_of_a_single_ruling_is_the_users():
    assert WARM(Warming(2), SYSTEM.tables).steps[0].provenance == "yours"


def test_a_wrong_path_fails_at_once():
    rule = replace(THROW, judge=lambda _, __, working: working.read("throwing", "forts"))
    with pytest.raises(AttributeError, match="forts"):
        rule(Throw(1), SYSTEM.tables)


def test_an_allowed_ruling_has_odds_and_says_that_it_was_allowed():
    refused = THROW(Throw(9), SYSTEM.tables)
    allowed = refused.allowed()
    assert (refused.odds, sum(allowed.odds.values()), allowed.refusals) == ({}, 1, [])
    assert allowed.steps[-1].label == "The referee allows it (range)"
    assert refused.refusals
