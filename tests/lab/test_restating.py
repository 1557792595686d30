""" "What if?" varies a field that belongs to the other way of giving the facts."""

import pytest

import adjudge
from adjudge.core.reading.documents import Document
from adjudge.lab.sweeps.sweep import sweep

STATED = {
    "rule": "calidar.attack",
    "attacker": {"mv": 5},
    "weapon": "ballista",
    "target": {"ar": 20, "length": 120, "mv": 3},
    "distance": 5,
}
MAPPED = STATED | {
    "attacker": {"mv": 5, "at": [4, 9], "facing": "n"},
    "target": STATED["target"] | {"at": [4, 4], "facing": "s"},
    "distance": None,
}
BOW = {"rule": "eclipse.shot", "weapon": "longbow", "target": {"toughness": 14}, "distance": 150}


def odds_by(situation, vary):
    swept = sweep(Document.of(situation), [vary], allowed_only=True)
    return [each.ruling.odds for each in swept.points], swept.method


@pytest.mark.parametrize("arc", ["bow", "port", "rear"])
@pytest.mark.parametrize("sun", [False, True])
def test_a_shot_that_is_laid_out_on_a_map_keeps_its_odds(arc, sun):
    stated = STATED | {"weapon": {"type": "ballista", "arc": arc}, "sky": {"sun_in_arc": sun}}
    (ahead, astern), said = odds_by(stated, "attacker.facing=n,s")
    assert ahead == adjudge.rule(stated).odds != astern
    assert "laid out on a map" in said


def test_the_targets_facing_and_the_sun_give_what_would_be_stated():
    def stated(**more):
        return adjudge.rule(STATED | more).odds

    bearings = [stated(bearings=each) for each in ("pursuit", "different", "head-on")]
    assert odds_by(STATED, "target.facing=n,se,s")[0] == bearings
    assert odds_by(STATED, "sky.sun=n,s")[0] == [stated(sky={"sun_in_arc": True}), stated()]


def test_a_shot_on_a_map_can_be_varied_by_distance():
    nearer = MAPPED | {"target": MAPPED["target"] | {"at": [4, 7]}}
    assert odds_by(MAPPED, "distance=2,5")[0] == [adjudge.rule(each).odds for each in (nearer, MAPPED)]


@pytest.mark.parametrize(("given", "varied"), [("agility", "accuracy"), ("accuracy", "agility")])
def test_accuracy_and_its_parts_take_each_others_place(given, varied):
    found, _ = odds_by(BOW | {"shooter": {given: 4}}, f"shooter.{varied}=1,9")
    assert found == [adjudge.rule(BOW | {"shooter": {varied: each}}).odds for each in (1, 9)]
