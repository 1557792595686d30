"""The quick look-ups behind the list of shots and the captain, against the attack rule and plain geometry."""

from itertools import product

import pytest

from adjudge.bots.playout import play_out
from adjudge.core.battle.engine.cast import set_up
from adjudge.core.battle.setup.setup import Setup
from adjudge.geometry.hexes import moved, turned, within
from adjudge.systems.calidar.battle import gunnery
from adjudge.systems.calidar.battle.arms import arms_of, within_reach
from adjudge.systems.calidar.bot.courses import AXES, SWAY, spot_of, unpack
from adjudge.systems.calidar.rules.attack import ATTACK

WEAPONS = ["catapult", {"type": "scorpion", "arc": "port"}, {"type": "starfolk-lance", "long": 8}]
WAYS = [(0, 0), (0, -1), (1, -2), (0, -3), (-3, 0), (5, -2), (0, -8), (0, -9), (-12, 5), (0, -11), (0, -21)]


@pytest.mark.parametrize("setting", [{}, {"vault": True}, {"chapters": ["altitude"]}])
@pytest.mark.parametrize("attacker", [{"type": "galleon"}, {"type": "cutter"}, {"type": "wyvern"}])
def test_a_shot_is_listed_just_when_the_rule_does_not_refuse_it(setting, attacker):
    sides = [
        {"name": "Reds", "pieces": [attacker | {"at": [25, 25], "level": 6, "weapons": WEAPONS}]},
        {"name": "Blues", "pieces": [{"type": "longship", "at": [0, 0]}]},
    ]
    game = Setup.read({"system": "calidar", "size": [50, 50], "sides": sides, **setting}).game
    state = set_up(game)
    (piece, target), board, listed = state.pieces.values(), game.board, 0
    state.queue, arms = [piece.id], arms_of(board, piece)
    for way, level, heel in product(WAYS, (0, 4, 5, 6, 7, 12), ("even", *arms.heels)):
        target.at, target.level = moved(piece.at, way), level
        allowed = [
            ("fire", key, target.id)
            for key, mount in piece.weapons.items()
            if within_reach(piece.kind, mount.long, level - piece.level)
            and not gunnery.shot_at(board, state, state.acting, key, target, heel).refused
        ]
        assert gunnery.shots(board, state, state.acting, heel, arms) == allowed
        listed += len(allowed)
    assert listed > 20


@pytest.mark.parametrize("name", ["dragon-hunt", "great-vault", "powder-run", "storm-run"])
def test_a_shot_that_is_known_from_one_like_it_rolls_as_it_would_if_judged_afresh(name, monkeypatch):
    attack, known = gunnery.attack, []

    def compared(board, *facts):
        ruling = attack(board, *facts)
        if shot := getattr(ruling, "_situation", None):
            afresh = ATTACK(shot, board.tables)
            known.append((ruling.to_roll, ruling.refused) == (afresh.to_roll, afresh.refused))
        return ruling

    monkeypatch.setattr(gunnery, "attack", compared)
    setup = Setup.read(f"calidar/{name}")
    for seed in range(10):
        play_out(setup, seed, {})
    assert known and all(known)


def test_a_spot_gives_back_its_parts_as_seen_along_any_facing():
    ways = [*within(2), (9_999, -14_999), (-9_999, 14_999)]
    for (q, r), side, up, sway in product(ways, range(6), (-100, -1, 0, 100), SWAY):
        per_q, per_r = AXES[side]
        assert q * per_q + r * per_r == spot_of(turned((q, r), -side))
        assert unpack(q * per_q + r * per_r + up + SWAY[sway]) == (turned((q, r), -side), up, sway)
