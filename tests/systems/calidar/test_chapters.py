"""Calidar's optional chapters."""

from fractions import Fraction
from itertools import combinations

import pytest
from calidar_fights import HULK, fight, next_round, offer, order, piece, refusal, steps, texts

import adjudge
from adjudge import BadInput
from adjudge.core.battle.model.orders import as_text
from adjudge.geometry.hexes import distance
from adjudge.systems.calidar.bot import captain
from adjudge.systems.calidar.bot.goals import Habits

GALLEON, GALLEY = {"type": "galleon"}, {"type": "war-galley", "weapons": []}
DRAGON = {"type": "red-dragon"}
FIRE = {"label": "On fire", "each_round": "2d6"}
SHOT = {"rule": "calidar.attack", "weapon": "ballista", "target": {"ar": 20, "length": 120}, "distance": 5}
BROADSIDE = "starboard-battery blue"


def details(battle, key):
    return " ".join(next(each for each in battle.view()["pieces"] if each["id"] == key)["details"])


def labels(battle, key):
    return [c["label"] for each in battle.view()["pieces"] if each["id"] == key for c in each["conditions"]]


@pytest.mark.parametrize(
    "command", [f"aim helm {BROADSIDE}", f"sweep {BROADSIDE}", "douse helm", "jink port"]
)
def test_a_chapters_order_is_refused_unless_the_scenario_names_it(command):
    assert refusal(fight(GALLEON, HULK), command) == "chapter"


def test_an_unknown_chapter_is_refused_with_the_nearest_name():
    with pytest.raises(BadInput, match="damage-location"):
        fight(GALLEON, chapters=["damage-locaton"])


def test_a_hit_strikes_each_place_as_often_as_the_table_has_faces_for_it():
    faces = {"hull": 13, "rigging": 2, "helm": 1, "crew": 2, "weapon": 2}
    assert adjudge.rule({"rule": "calidar.location"}).odds == {k: Fraction(n, 20) for k, n in faces.items()}


def test_aiming_costs_chance_and_half_the_damage_and_is_marked_house():
    plain, aimed = adjudge.rule(SHOT), adjudge.rule(SHOT | {"aim": "rigging"})
    assert plain.odds["hit"] - aimed.odds["hit"] == Fraction(1, 10)
    assert max(aimed.distributions["damage"]) == 18
    assert {step.provenance for step in aimed.steps if "aim" in step.label.lower()} == {"house"}


def test_torn_rigging_slows_a_ship_until_she_is_made_whole():
    battle = fight(GALLEON, HULK, chapters=["damage-location"])
    assert offer(battle, f"aim rigging {BROADSIDE}")["station"] == "starboard-battery"
    assert "MV 4" in details(battle, "blue")
    assert order(battle, f"aim rigging {BROADSIDE}", 90)[1:] == [
        "Blue takes 3 damage, and has 117 SR left.",
        "The rigging of Blue is torn, which slows her.",
    ]
    assert "MV 3" in details(battle, "blue")
    battle.heal("blue", 3)
    assert "MV 4" in details(battle, "blue")


def test_a_shot_that_is_not_aimed_rolls_for_its_place():
    battle = fight(GALLEON, HULK | {"weapons": ["scorpion", "battery"]}, chapters=["damage-location"])
    told = order(battle, f"fire {BROADSIDE}", 90, *[1] * 6, 20)
    assert told[-1] == "Blue loses the use of the bow battery for 2 rounds."
    assert piece(battle, "blue").reloading == {"bow-battery": 3}


def test_a_decimated_crew_shoots_worse_and_handles_sail_badly():
    battle = fight(GALLEON, HULK, chapters=["damage-location"])
    before = offer(battle, f"fire {BROADSIDE}")["ruling"]["facts"]["modifier"]
    battle.overrule("red.hits.crew", 2)
    assert offer(battle, f"fire {BROADSIDE}")["ruling"]["facts"]["modifier"] == before - 10
    assert steps(battle, f"fire {BROADSIDE}")["Hits on the crew: 2"] == "house"
    assert "MV 3" in details(battle, "red")


def test_a_damaged_helm_lengthens_the_run_before_a_turn():
    battle = fight(GALLEON, chapters=["damage-location"])
    battle.overrule("red.hits.helm", 1)
    assert "A normal turn needs 1 hex more" in battle.view()["prompt"]


@pytest.mark.parametrize(
    ("given", "chance"), [({}, "1/2"), ({"ar": 45, "method": 1}, "3/5"), ({"defense": 7}, "7/100")]
)
def test_a_defense_rating_is_a_percentage_of_the_die(given, chance):
    assert adjudge.rule({"rule": "calidar.defense", "ar": 20} | given).odds["saved"] == Fraction(chance)


def breath(*chapters):
    more = [HULK | {"name": "Near", "at": [11, 7]}, HULK | {"name": "Astern", "at": [10, 12]}]
    return fight(DRAGON, HULK | {"at": [10, 8]}, more=more, chapters=["area-attacks", *chapters])


def test_a_breath_covers_its_cone_and_a_save_halves_it():
    battle = breath()
    offered = offer(battle, "sweep fire-breath blue")
    assert (offered["warning"], offered["risk"]["odds"]["saved"]) == ("It catches Blue, Near.", "1/2")
    order(battle, "sweep fire-breath blue", *[3] * 8, 51, 50)
    assert [piece(battle, key).sr for key in ("blue", "near", "astern")] == [108, 96, 120]
    assert not labels(battle, "near")


def test_those_that_fail_against_a_fiery_breath_burn_each_round():
    battle = breath("fire")
    order(battle, "sweep fire-breath blue", *[3] * 8, 51, 50)
    assert (labels(battle, "blue"), labels(battle, "near")) == ([], ["On fire"])
    battle.remove("astern")
    while "Near suffers from On fire." not in texts(battle.log()):
        order(battle, "end" if "end" in battle.legal_orders() else "ahead 1")
    assert (battle.view()["round"], piece(battle, "near").sr) == (2, 93)


def test_the_captain_sweeps_two_ships_rather_than_shoot_at_one():
    assert "lets loose" in breath().bot()[0]["text"]


def test_a_concealed_dragons_breath_does_not_tell_its_dice():
    battle = breath()
    battle.overrule("red.concealed", True)
    order(battle, "sweep fire-breath blue")
    assert "Fire breath does 8 damage." in texts(battle.log("Blues"))


@pytest.mark.parametrize(("save", "left"), [(50, ["On fire"]), (51, [])])
def test_an_incendiary_hit_starts_a_fire_unless_the_target_saves(save, left):
    battle = fight(GALLEON | {"weapons": ["fire-pot"]}, HULK | {"at": [10, 7]}, chapters=["fire"])
    order(battle, "fire bow-fire-pot blue", 90, 1, 1, 1, save)
    assert labels(battle, "blue") == left


def test_hands_that_fight_a_fire_leave_their_weapon_for_this_round_and_the_next():
    battle = fight(GALLEON, HULK, chapters=["fire"])
    battle.condition("red", FIRE)
    assert offer(battle, "douse port-battery")["station"] == "port-battery"
    order(battle, "douse starboard-battery", 8)
    assert (labels(battle, "red"), refusal(battle, f"fire {BROADSIDE}")) == (["On fire"], "reloading")
    order(battle, "douse port-battery", 9)
    assert not labels(battle, "red")
    next_round(battle)
    assert piece(battle).reloading == {"starboard-battery": 1, "port-battery": 1}


def test_a_burning_ship_with_no_weapons_still_gets_a_turn_to_fight_the_fire():
    battle = fight(GALLEON, HULK, chapters=["fire"])
    battle.condition("blue", FIRE)
    order(battle, "end")
    assert "douse helm" in battle.legal_orders()


@pytest.mark.parametrize(("roll", "mv"), [(6, 5), (5, 3)])
def test_ramming_speed_is_a_burst_for_a_check_and_a_slow_round_either_way(roll, mv):
    battle = fight(GALLEY, chapters=["ramming-speed"])
    order(battle, "hasten", roll)
    assert f"MV {mv}" in details(battle, "red")
    next_round(battle)
    assert "MV 2" in details(battle, "red")
    assert refusal(battle, "hasten") == "rowers"
    next_round(battle)
    assert "hasten" in battle.legal_orders()


@pytest.mark.parametrize(("roll", "facing"), [(9, "ne"), (8, "n")])
def test_an_emergency_turn_comes_before_shooting_and_strains_the_hull_either_way(roll, facing):
    battle = fight(
        GALLEON | {"weapons": ["ballista"]}, HULK | {"at": [14, 8]}, chapters=["emergency-maneuver"]
    )
    order(battle, "jink starboard", roll, 4)
    assert (piece(battle).facing, piece(battle).sr) == (facing, 116)
    assert ("fire bow-ballista blue" in battle.legal_orders()) == (facing == "ne")
    assert battle.acting == "Blues" or refusal(battle, "jink port") == "jink"


@pytest.mark.parametrize(("level", "band"), [(9, "long"), (6, "medium"), (5, "medium"), (0, "short")])
def test_height_gains_or_loses_range(level, band):
    shot = SHOT | {"weapon": "catapult", "distance": 6, "attacker": {"level": 5}, "altitude": True}
    assert adjudge.rule(shot | {"target": SHOT["target"] | {"level": level}}).facts["range"] == band


def test_height_brings_a_target_into_range_in_a_battle():
    lobber, far = GALLEON | {"crew": "basic", "level": 9}, HULK | {"at": [10, 22], "level": 3}
    for chapters in ([], ["altitude"]):
        battle = fight(lobber | {"facing": "s"}, far, chapters=chapters)
        assert ("fire bow-catapult blue" in battle.legal_orders()) == bool(chapters)


def test_the_authors_large_dragon_has_mv_4():
    assert adjudge.rule({"rule": "calidar.speed", "feet": 120, "host": "thac0"}).facts["mv"] == 4


def test_a_roster_row_may_give_its_speed_in_feet():
    house = {
        "monsters": {
            "roc": {"kind": "monster", "class": "D", "drive": "wings", "sr": 50, "ar": 25, "feet": 120}
        }
    }
    assert piece(fight({"type": "roc"}, chapters=["speed-in-feet"], house=house)).mv == 7
    assert piece(fight({"type": "roc"}, house=house)).mv == 7
    assert piece(fight({"type": "roc", "mv": 2}, house=house)).mv == 2


def captains_orders(scenario, habits, rounds=6):
    """The opening of a battle between captains with these habits, and the battle as it then stands."""
    battle, given = adjudge.Battle(scenario, seed=2), []
    while battle.recorded.engine.state.round <= rounds and not battle.outcome:
        engine = battle.recorded.engine
        given.append(as_text(captain.captain(engine.game.turn(engine.known()), habits)))
        battle.order(given[-1])
    return " ".join(given), battle


@pytest.mark.parametrize("aims", [True, False])
def test_the_captain_aims_for_a_runners_rigging_by_habit(aims):
    assert ("aim rigging" in captains_orders("calidar/powder-run", Habits(aims=aims), 3)[0]) == aims


def test_the_captain_fights_a_fire_with_hands_that_have_no_shot():
    battle = fight(
        GALLEON | {"weapons": [{"type": "scorpion", "arc": "starboard"}, "battery"]}, HULK, chapters=["fire"]
    )
    battle.condition("red", FIRE)
    assert battle.bot()[0]["text"].startswith("Red leaves the bow battery to fight the fire")


def test_the_captain_spreads_out_against_a_breath_by_habit():
    def gaps(habits):
        state = captains_orders("calidar/fire-drake", habits, 1)[1].recorded.engine.state
        ships = [each.at for each in state.pieces.values() if each.side == "Patrol"]
        return sum(distance(*pair) for pair in combinations(ships, 2))

    assert gaps(Habits()) > 1.5 * gaps(Habits(spreads_out=False))
