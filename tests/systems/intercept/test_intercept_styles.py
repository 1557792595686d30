"""The captain's quick estimates beside the rules, and what each style does."""

from dataclasses import replace
from itertools import product

import pytest
from intercept_battles import piece, ship, start

from adjudge import Battle
from adjudge.geometry.squares import FACINGS, STILL, direction, distance, minus, turned
from adjudge.systems.intercept.battle import movement
from adjudge.systems.intercept.battle.actions import beams, collisions
from adjudge.systems.intercept.bot import navigation
from adjudge.systems.intercept.bot.threats import Threats

ARMED = {"type": "cutter", "beam": "pulse-laser"}


def test_the_estimates_of_shots_and_rams_are_the_rules_own():
    moon = {"name": "Luna", "at": [12, 9], "size": "small"}
    ark = ship("Ark", [10, 10], velocity=[1, 0], damage={"crew": "severe"}, **ARMED)
    battle = start([ark], [ship("Foe", [14, 9], type="frigate")], planets=[moon], dice=None)
    engine, ark, foe = battle.recorded.engine, piece(battle), piece(battle, "foe")
    board, state = engine.game.board, engine.state
    state.queue, rams = ["ark"], 0
    threats = Threats(board, state, ark, [foe], [])
    for burn, facing in product(product(range(-4, 6), range(-3, 3)), FACINGS[::3]):
        moved = movement.after(ark, burn, facing)

        def shot(one, other):
            fires = beams.can_fire(board, one, other)
            return beams.shot(board, state, one, one.beam, other).mean("severity") if fires else 0

        def ram(one, other):
            if not collisions.can_ram(board, one, other):
                return 0
            heading = direction(minus(one.velocity, other.velocity))
            nose_first, side_on = replace(one, facing=heading), replace(other, facing=turned(heading, 2))
            return collisions.contact(board, state, "ram", nose_first, side_on).mean("advantage")

        rams += moved.at == foe.at
        expected = max(shot(moved, foe), ram(moved, foe)), max(shot(foe, moved) / 2, ram(foe, moved))
        assert threats.at(moved.at, moved.velocity, moved.drifting, facing) == pytest.approx(expected)
    assert rams


def test_a_chase_takes_as_long_as_a_meeting_worked_out_in_full():
    board = start([ship("Ark", [0, 0])]).recorded.engine.game.board
    for gap, closing in product([(5, -2), (-1, 7), (-3, -3), (0, 1)], [(0, 0), (2, -1), (-3, 1)]):
        in_full = navigation.turns_to_meet(
            navigation.coast(board, gap, closing), navigation.moored(STILL), 2, True
        )
        assert navigation._chase(*gap, *closing, 2) == pytest.approx(in_full)


def fly(style, rounds=4, seed=3):
    """The Syndicate's ships at the end of each of their moves."""
    battle, seen = Battle("intercept/gravity-well", seed=seed, bots={"Syndicate": style}), []
    state = battle.recorded.engine.state
    while not battle.outcome and state.round <= rounds:
        mover = state.acting if state.phase == "movement" and battle.acting == "Syndicate" else None
        battle.bot()
        state = battle.recorded.engine.state
        if mover:
            gaps = [distance(mover.at, enemy.at) for enemy in state.enemies(mover)]
            seen.append((mover.drifting, min(gaps, default=0)))
    return seen


def test_each_style_keeps_its_habit():
    def drifts(style):
        return sum(drifting for seed in range(5) for drifting, _ in fly(style, 7, seed))

    assert drifts("jink") < drifts("captain") < drifts("never-thrust")
    assert min(gap for _, gap in fly("rush", 7)) == 0
    assert sum(gap for _, gap in fly("stand-off", 7)[-6:]) > sum(gap for _, gap in fly("captain", 7)[-6:])


def test_a_ship_with_no_power_counts_for_little_with_the_admiral():
    battle = Battle("intercept/gravity-well", seed=1)
    engine = battle.recorded.engine
    assert engine.game.fitness(engine.state, engine.state.pieces["terrier"]) == 1
    battle.overrule("terrier.damage.power", "destroyed")
    engine = battle.recorded.engine
    assert engine.game.fitness(engine.state, engine.state.pieces["terrier"]) < 0.2
