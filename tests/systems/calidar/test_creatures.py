"""Creatures in their host game's figures, in one ruling and in a battle."""

from fractions import Fraction

import pytest
from calidar_fights import HULK, fight, next_round, order, piece, refusal
from icepool import Die, d6, d10, d20

import adjudge
from adjudge import BadInput

BITE = {"name": "Bite", "attack_bonus": 10, "damage": "2d10+6"}
CLAW = {"name": "Claw", "attack_bonus": 10, "damage": "2d6+6"}
BREATH = {"name": "Fire breath", "damage": "16d6", "cone": 30, "save": "dex 17", "recharge": 5}
EMBER = {
    "kind": "monster", "size": "large", "feet": 80, "ac": 18, "hp": 178, "weapons": [BITE, CLAW, BREATH],
    "routines": [{"bite": 1, "claw": 2}, {"Fire Breath": 1}],
}  # fmt: skip
AHEAD = HULK | {"at": [10, 9]}


def attack(weapon, target, **more):
    situation = {"rule": "calidar.attack", "method": 2, "weapon": weapon, "target": target, "distance": 1}
    return adjudge.rule(situation | more)


def exact(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items()}


@pytest.mark.parametrize(
    ("edge", "die"),
    [
        ({}, d20),
        ({"advantage": True}, d20.highest(2)),
        ({"disadvantage": True}, d20.lowest(2)),
        ({"advantage": True, "disadvantage": True}, d20),
    ],
)
def test_a_d20_attack_has_the_odds_of_its_own_game(edge, die):
    damage = die.map(lambda face: 4 @ d10 + 6 if face == 20 else 2 @ d10 + 6 if face + 10 >= 18 else 0)
    ruling = attack(BITE, {"ac": 18, "hp": 44}, **edge)
    assert ruling.distributions["damage"] == exact(damage)
    assert "fumble" not in ruling.odds


def test_a_thac0_attack_has_no_critical():
    ruling = attack({"thac0": 13, "damage": "2-12"}, {"ac": 4, "hp": 29}, host="thac0")
    assert ruling.distributions["damage"] == exact(d20.map(lambda face: 2 @ d6 if face >= 9 else 0))
    assert set(ruling.odds) == {"hit", "miss"}


def test_a_breath_is_saved_against_for_half():
    ruling = attack(BREATH, {"ac": 18, "hp": 44, "saves": {"Dexterity": 1}})
    assert ruling.distributions["damage"] == exact(Die({16 @ d6: 15, (16 @ d6) // 2: 5}))


@pytest.mark.parametrize(
    ("facts", "chance"),
    [
        ({"save": "DC 17 Dexterity", "saves": {"dex": 3}}, 7),
        ({"save": "con 11"}, 10),
        ({"save": "breath", "saves": {"breath": 13}, "host": "thac0"}, 8),
        ({"save": "poison", "saves": {"all": 11}, "host": "thac0"}, 10),
    ],
)
def test_a_save_is_the_creatures_own(facts, chance):
    assert adjudge.rule({"rule": "calidar.save", **facts}).odds["saved"] == Fraction(chance, 20)


@pytest.mark.parametrize(("hp", "ac", "score"), [(133, 17, 50 - 20 + 35), (256, 19, 50 - 39 + 45)])
def test_the_percentile_method_converts_hit_points_and_armor_in_marked_steps(hp, ac, score):
    ruling = attack(BITE, {"ac": ac, "length": 30}, method=3, attacker={"hp": hp})
    assert ruling.facts["hit_score"] == score
    marks = {step.label: step.provenance for step in ruling.steps}
    assert marks["Damage in hp becomes SR, at 650 hp to 100 SR"] == "house"


def test_siege_damage_becomes_hit_points_only_on_a_creature():
    assert attack("ballista", {"ac": 18, "hp": 178}).roll(dice=[19, 3, 3, 3]).result["damage"] == 58
    assert attack("ballista", {"ac": 18, "length": 50}).roll(dice=[19, 3, 3, 3]).result["damage"] == 9


def test_a_bow_is_at_a_disadvantage_past_its_range_and_stops_at_its_long_range():
    bow, target = {"damage": "1d8", "range": 150, "long_range": 600}, {"ac": 11, "hp": 9}
    chances = [attack(bow, target, distance=hexes).chance() for hexes in (2, 3, 6, 7)]
    assert chances == [0.5, 0.25, 0.25, 0]


def test_a_creature_shows_its_hit_points_and_gets_its_class_and_speed():
    battle = fight(EMBER, method=2)
    shown = battle.view()["pieces"][0]
    assert shown["gauges"] == [{"label": "HP", "value": 178, "most": 178}]
    assert (piece(battle).class_, piece(battle).mv, piece(battle).ar) == ("B", 4, 40)
    assert piece(fight(EMBER | {"hover": True, "size": "huge"})).class_ == "A"


def test_one_routine_in_a_turn_and_small_blows_add_up():
    battle = fight(EMBER, AHEAD, method=2)
    order(battle, "fire claw blue", 15, 2, 2)  # 10 hp is 1.54 SR
    assert (piece(battle, "blue").sr, refusal(battle, "fire fire-breath blue")) == (119, "reloading")
    order(battle, "fire claw blue", 15, 2, 2)
    assert (piece(battle, "blue").sr, battle.legal_orders()) == (117, ["fire bite blue", "end"])


def test_with_no_routine_it_uses_any_one_weapon():
    battle = fight(EMBER | {"routines": []}, AHEAD, method=2)
    order(battle, "fire claw blue")
    assert battle.view()["phase"] == "movement"


@pytest.mark.parametrize(("face", "is_back"), [(4, False), (5, True)])
def test_a_breath_recharges_as_its_owners_turn_begins(face, is_back):
    battle = fight(EMBER | {"hover": True}, AHEAD | {"drive": "magic"}, method=2)
    order(battle, "fire fire-breath blue", *[6] * 16, 1)
    assert piece(battle, "blue").sr == 120 - 96 * 100 // 650
    next_round(battle, 1, 1, face)
    assert ("fire fire-breath blue" in battle.legal_orders()) == is_back


def test_a_weapon_with_few_uses_runs_out():
    breath = {"name": "Breath", "damage": "1d6", "cone": 90, "save": "breath", "uses": 1}
    drake = EMBER | {"hover": True, "weapons": [breath, CLAW | {"thac0": 12}], "routines": []}
    battle = fight(drake, AHEAD | {"drive": "magic"}, method=2, host="thac0")
    order(battle, "fire breath blue")
    next_round(battle)
    assert battle.legal_orders() == ["fire claw blue", "end"]


def test_the_referee_deals_heals_and_sets_hit_points():
    battle = fight(EMBER, method=2)
    battle.damage("red", 100)
    battle.heal("red", 7)
    battle.overrule("red.ac", 20)
    assert (piece(battle).hp, piece(battle).sr, piece(battle).ar) == (85, 13, 50)
    with pytest.raises(BadInput, match="change its hp"):
        battle.overrule("red.sr", 3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"routines": [{"bight": 1}]}, r"routines.*'bight' is not a known weapon. Did you mean 'bite'"),
        ({"weapons": [BREATH | {"save": "dex"}], "routines": []}, "needs a number to reach"),
        ({"weapons": [BREATH | {"save": None}], "routines": []}, r"save.*is needed"),
        ({"host": "thac0"}, "has the figures of a thac0 game"),
        ({"thac0": 13}, "thac0: does not count in a d20 game: set `host: thac0`"),
        (
            {"weapons": [{"name": "Bite", "thac0": 13, "damage": 4}], "routines": []},
            r"0.thac0: does not count",
        ),
        ({"size": None}, "or else its `size`"),
        ({"hp_left": 200}, "at most its `hp`, 178"),
    ],
)
def test_a_creature_that_makes_no_sense_is_refused(change, message):
    with pytest.raises(BadInput, match=message):
        fight(EMBER | change)


def test_a_sting_is_followed_by_a_save_against_its_poison():
    sting = {"attack_bonus": 7, "damage": "1d6", "extra": "2d6", "save": "con 15"}
    poison = Die({2 @ d6: 12, (2 @ d6) // 2: 8})
    damage = d20.map(lambda face: 2 @ d6 + poison if face == 20 else d6 + poison if face >= 11 else 0)
    assert attack(sting, {"ac": 18, "hp": 44, "saves": {"con": 2}}).distributions["damage"] == exact(damage)


def test_figures_may_be_typed_as_a_stat_block_prints_them():
    weapons = [BITE | {"damage": "17 (2d10 + 6)"}, CLAW, BREATH | {"cone": "30 ft.", "recharge": "5–6"}]
    printed = {"ac": "18 (natural armor)", "hp": "178 (17d10 + 85)", "feet": "80 ft", "size": "Large"}
    typed, plain = (piece(fight(each)) for each in (EMBER | printed | {"weapons": weapons}, EMBER))
    assert (typed.ac, typed.hp, typed.mv) == (plain.ac, plain.hp, plain.mv)
    assert [(each.damage.odds(), each.cone, each.recharge) for each in typed.weapons.values()] == [
        (each.damage.odds(), each.cone, each.recharge) for each in plain.weapons.values()
    ]


@pytest.mark.parametrize(
    ("weapon", "more", "message"),
    [
        ({"thac0": 13}, {}, "weapon.thac0: does not count in a d20 game"),
        ({}, {"attacker": {"thac0": 13}}, "attacker.thac0: does not count in a d20 game"),
        ({"attack_bonus": 7}, {"host": "thac0", "attacker": {"thac0": 13}}, "does not count in a THAC0 game"),
    ],
)
def test_a_ruling_refuses_a_skill_of_the_other_kind_of_game(weapon, more, message):
    with pytest.raises(BadInput, match=message):
        attack({"damage": "2d6"} | weapon, {"ac": 4, "hp": 9}, **more)


@pytest.mark.parametrize(("save", "listed"), [("breath", "Dragon Breath"), ("Spell", "spells")])
def test_an_old_school_save_goes_by_any_of_its_usual_names(save, listed):
    ruling = adjudge.rule({"rule": "calidar.save", "host": "thac0", "save": save, "saves": {listed: 11}})
    assert ruling.odds["saved"] == Fraction(1, 2)


@pytest.mark.parametrize(("ship_at", "powers"), [([12, 1], True), ([13, 3], False), ([2, 2], False)])
def test_a_captain_powers_through_only_when_that_brings_a_blow(ship_at, powers):
    """Into the wind it has MV 2. The first ship is three hexes off, but a turn away."""
    drake = EMBER | {"at": [13, 4], "facing": "nw", "size": "huge"}
    battle = fight(drake, HULK | {"at": ship_at}, wind=(2, "nw"), method=2)
    battle.overrule("blue.furled", True)
    while battle.view()["phase"] != "movement":
        battle.order("end")
    battle.bot()
    assert piece(battle).powering == powers
