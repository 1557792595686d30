"""Heroes aboard ships and on mounts: their orders, their wounds, and deck fights."""

import pytest
from calidar_fights import next_round, offer, order, piece, refusal
from hero_fights import ARK, BRAN, GRIFFON, MIRA, RAIDER, TO_PORT, WREN, begin, life, scenario, shown

from adjudge import BadInput, Battle, simulate
from adjudge.core.battle.views.printouts import printout_of


def test_a_hero_at_a_weapon_shoots_with_their_own_bonus_and_that_is_their_turn():
    battle = begin()
    assert "Attack bonus +7" in [
        step["label"] for step in offer(battle, "fire port-battery ember")["ruling"]["steps"]
    ]
    told = order(battle, "fire port-battery ember", 10, *[1] * 6)
    assert told == [
        "Bran fires the port battery at Ember: hit.",
        "For Ember, 6 SR of damage comes to 39 hp.",
        "Ember takes 39 damage, and has 139 hp left.",
    ]
    assert refusal(battle, "attack bran sword ember") == "reloading"


def test_a_hero_who_attacks_leaves_their_weapon_idle():
    battle = begin()
    order(battle, "attack bran sword ember", 20, 3, 5)
    assert (life(battle, "ember"), refusal(battle, "fire port-battery ember")) == (178 - 12, "reloading")


def test_a_breath_catches_the_ship_and_each_hero_with_their_own_save():
    battle = begin()
    battle.order("end")
    assert offer(battle, "fire fire-breath ark")["warning"] == "It catches Ark, Bran, Mira."
    order(battle, "fire fire-breath ark", 6, 6, 6, 6, 1, 15, 11)
    assert [life(battle, key) for key in ("ark", "bran", "mira")] == [117, 20, 18]


def test_one_on_a_deck_is_singled_out_only_from_the_next_hex_and_a_rider_from_anywhere():
    archer = TO_PORT | {
        "at": [8, 10],
        "weapons": [{"name": "Spikes", "damage": 5, "range": 500}],
        "routines": [],
    }
    battle = begin([ARK, GRIFFON], [archer])
    while battle.view()["acting"]["piece"] != "ember":
        battle.order("end")
    assert refusal(battle, "fire spikes bran") == "singled-out"
    assert {"fire spikes wren", "fire spikes griffon"} <= set(battle.legal_orders())


def test_the_crew_takes_a_fallen_heros_station_and_healing_gives_it_back():
    battle = begin()
    battle.damage("Bran", 50)
    assert shown(battle)["bran"]["out"] == "down"
    assert "Attack bonus +0" in str(offer(battle, "fire port-battery ember")["ruling"]["steps"])
    battle.heal("Bran", 12)
    assert (life(battle, "bran"), shown(battle)["bran"]["station"]) == (12, "Port battery")


def test_a_hero_changes_stations_or_ships_in_place_of_attacking():
    battle = begin([ARK, GRIFFON | {"aboard": []}])
    assert refusal(battle, "take bran helm") == "station"
    battle.order("cross mira griffon")
    battle.order("take bran helm")
    assert [(piece(battle, key).aboard, piece(battle, key).station) for key in ("mira", "bran")] == [
        ("griffon", "helm"),
        ("ark", "helm"),
    ]
    assert refusal(battle, "attack bran sword ember") == "reloading"
    next_round(battle)
    assert "attack bran sword ember" in battle.legal_orders()


def test_those_aboard_move_hide_and_fall_with_their_carrier_unless_the_referee_saves_them():
    battle = begin([ARK, GRIFFON])
    battle.overrule("griffon.at", [3, 3])
    battle.overrule("griffon.hidden", True)
    assert shown(battle)["wren"]["at"] == [3, 3]
    assert set(shown(battle, "Foes")) == {"ark", "bran", "mira", "ember"}
    battle.damage("griffon", 59)
    assert shown(battle)["wren"]["out"] == "lost aboard"
    battle.overrule("wren.aboard", "Ark")
    assert [shown(battle)["wren"][key] for key in ("out", "aboard", "at")] == [None, "ark", [10, 10]]


def test_a_condition_called_advantage_rolls_two_dice_for_a_gunner():
    battle = begin()
    battle.condition("bran", "Advantage")
    assert order(battle, "fire port-battery ember", 1, 20)[0].endswith("critical.")


def test_a_hero_or_a_mount_with_its_rider_may_join_and_leave():
    battle = begin()
    battle.add("Party", WREN | {"name": "Ivo", "aboard": "Ark", "station": "bow catapult"})
    battle.add("Party", GRIFFON)
    assert [(shown(battle)[key]["aboard"], shown(battle)[key]["station"]) for key in ("ivo", "wren")] == [
        ("ark", "Bow catapult"),
        ("griffon", "Reins"),
    ]
    battle.remove("griffon")
    assert "wren" not in shown(battle)
    assert "| Wren | Party | made no roll | taken off the map |" in battle.report()


@pytest.mark.parametrize(
    ("aboard", "message"),
    [
        ([BRAN | {"station": "helm"}, MIRA | {"station": "Helm"}], r"aboard.1.station: is worked by Bran"),
        ([BRAN | {"station": "port-batery"}], "Did you mean 'port-battery'"),
        ([BRAN | {"aboard": [MIRA]}], r"aboard.0.aboard: is not for one who is aboard"),
        ([BRAN | {"at": [1, 1]}], r"aboard.0.at: is not for one who is aboard"),
        ([BRAN | {"routines": [{"axe": 2}]}], "'axe' is not a known weapon"),
        ([BRAN | {"hp": None}], r"aboard.0.hp: is needed"),
        (["man-at-arms"], "has the figures of a thac0 game"),
    ],
)
def test_a_party_that_makes_no_sense_is_refused(aboard, message):
    with pytest.raises(BadInput, match=message):
        Battle(scenario([ARK | {"aboard": aboard}]))
    battle = begin()
    with pytest.raises(BadInput, match=message):
        battle.add("Party", ARK | {"name": "Barque", "at": [2, 2], "aboard": aboard})
    assert battle.version == 0


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("mira.station", "port-battery", "is worked by Bran"),
        ("mira.aboard", "bran", "Bran is aboard another piece"),
        ("ember.aboard", "ark", "has a place of its own"),
        ("mira.at", [1, 1], "Mira is aboard Ark"),
        ("mira.level", 9, "is its carrier's"),
    ],
)
def test_the_referee_is_told_why_a_hero_cannot_be_put_there(path, value, message):
    battle = begin()
    before = battle.summary()
    with pytest.raises(BadInput, match=message):
        battle.overrule(path, value)
    assert battle.summary() == before


def boarding(party=ARK, foe=RAIDER):
    battle = begin([party], [foe, TO_PORT | {"at": [20, 20]}])
    while "board raider" not in battle.legal_orders():
        battle.order("end")
    battle.order("board raider")
    return battle


def test_a_deck_fight_is_won_by_felling_the_last_defender():
    battle = boarding(ARK | {"marines": 0})
    assert battle.view()["prompt"].startswith("Deck fight, Combat Action 1 of 4")
    assert offer(battle, "attack bran sword raider")["label"] == "Bran attacks a marine of Raider with Sword"
    told = order(battle, "attack bran sword raider", 20, 8, 8, 19, 4)
    assert told[1:3] == [
        "A marine of Raider falls, which leaves 1 marine.",
        "A marine of Raider attacks Mira: hit.",
    ]
    assert life(battle, "mira") == 25
    assert "Raider strikes her colors." in order(battle, "attack bran sword raider", 20, 8, 8)


FIREBALL = {"name": "Fireball", "damage": "4d6", "burst": 20, "range": 150, "save": "dex 15", "uses": 1}
MAGE = BRAN | {"weapons": [{"name": "Staff", "damage": "4d6+4"}, FIREBALL]}
CREWED = RAIDER | {"marines": 5, "aboard": [MIRA | {"name": "Skarn"}, WREN | {"name": "Mate"}]}


def test_an_area_in_a_deck_fight_catches_each_enemy_hero_and_three_marines_with_their_own_saves():
    battle = boarding(ARK | {"aboard": [MAGE, WREN]}, CREWED)
    assert (
        offer(battle, "attack bran fireball skarn")["warning"] == "It catches Skarn, Mate, up to 3 marines."
    )
    order(battle, "attack bran fireball skarn", 5, 5, 5, 5, 9, 14, 14, 14, 15)
    assert [life(battle, key) for key in ("skarn", "mate", "wren")] == [30 - 10, 28 - 20, 28]
    assert piece(battle, "raider").marines == 3
    assert refusal(battle, "attack bran fireball skarn") == "reloading"


@pytest.mark.parametrize("on_deck", [False, True])
def test_a_save_does_not_show_a_concealed_casters_figure(on_deck):
    party = ARK | {"aboard": [MAGE | {"concealed": True}]}
    battle = boarding(party, CREWED) if on_deck else begin([party], [CREWED])
    battle.order("attack bran fireball skarn")
    for seat, is_shown in (("Party", True), ("Foes", False)):
        assert "Skarn rolls against Fireball" in (log := str(battle.log(seat)))
        assert ("A dex save against 15" in log) == is_shown


def test_a_captain_uses_an_area_on_a_crowded_deck_and_not_on_one_foe():
    def first_attack(foe):
        return boarding(ARK | {"aboard": [MAGE]}, foe).bot()[0]["text"]

    assert first_attack(CREWED).startswith("Bran lets loose on the deck: Fireball")
    assert first_attack(CREWED | {"marines": 0, "aboard": [MIRA]}).startswith("Bran attacks Mira with Staff")


def test_the_story_keeps_hit_points_and_sr_apart():
    battle = begin()
    battle.order("end")
    order(battle, "fire fire-breath ark", 6, 6, 6, 6, 1, 15, 11)
    assert "dealt 3 SR and 36 hp of damage" in battle.report()


def test_a_simulation_keeps_hit_points_and_sr_apart():
    """Nobody saves, so each round takes 13 hit points from Bran and 2 SR from his ship."""
    breath = {"name": "Frost", "damage": 13, "cone": 30, "save": "dex 99"}
    ship = ARK | {"weapons": [], "defense": 0, "aboard": [BRAN | {"weapons": []}]}
    fought = scenario([ship], [TO_PORT | {"weapons": [breath], "routines": []}], rounds=1)
    data = simulate(fought, battles=1, seed=1, jobs=1)
    ark, bran, ember = data["pieces"]
    assert (ember["dealt"], ember["other_units"]) == (2, {"hp": {"dealt": 13, "taken": 0}})
    assert ember["in_words"] == {"dealt": "2.0 SR and 13.0 hp", "taken": "0"}
    assert [each["in_words"]["taken"] for each in (ark, bran)] == ["2.0 SR", "13.0 hp"]
    assert [(each["damage"], each["unit"]) for each in data["weapons"]] == [(2, None), (13, "hp")]


@pytest.mark.parametrize(
    "change", [("overrule", "bran.ac", 19), ("overrule", "ark.ar", 5), ("heal", "bran", 1)]
)
def test_a_change_to_a_figure_in_mid_move_shows_nothing_that_the_mover_is_only_passing(change):
    lurker = RAIDER | {"at": [10, 5], "drive": "magic", "mv": 1}
    clouds = [{"kind": "dense", "at": [10, 5], "radius": 1}]
    battle = begin([ARK | {"mv": 6}], [lurker, TO_PORT | {"at": [22, 22]}], clouds=clouds)
    while battle.view()["phase"] != "movement":
        battle.order("end")
    battle.order("ahead 4")
    getattr(battle, change[0])(*change[1:])
    assert "raider" not in shown(battle, "Party")
    battle.order("end")
    assert "raider" in shown(battle, "Party")


def test_a_deck_fight_lasts_four_combat_actions_in_a_round():
    battle = boarding()
    told = [line for _ in range(4) for line in order(battle, "end")]
    assert sum(line.startswith("A marine of Ark attacks") for line in told) == 4 * 5
    assert "Neither deck is won in this round, and the boarders fall back." in told
    assert piece(battle, "raider").out is None


@pytest.mark.parametrize(("choice", "fate"), [("Ark", "captured"), ("raider", None), ("neither", None)])
def test_the_referee_enters_the_result_of_a_deck_fight(choice, fate):
    battle = boarding()
    with pytest.raises(BadInput, match="hit points of Bran"):
        battle.result(choice, {"mira.hp": 5, "bran.hp": -1})
    battle.result(choice, {"bran.hp": 0, "ark.marines": 1})
    assert (piece(battle, "raider").out, battle.recorded.engine.state.deck) == (fate, None)
    assert (shown(battle)["bran"]["out"], life(battle, "mira"), piece(battle, "ark").marines) == (
        "down",
        30,
        1,
    )
    battle.undo()
    assert "attack bran sword raider" in battle.legal_orders()


@pytest.mark.parametrize("ship", ["ark", "raider"])
@pytest.mark.parametrize("change", ["remove", "sink", "hide"])
def test_a_deck_fight_breaks_off_when_the_referee_takes_a_ship_away(ship, change):
    battle = boarding()
    {
        "remove": lambda: battle.remove(ship),
        "sink": lambda: battle.damage(ship, 999),
        "hide": lambda: battle.overrule(f"{ship}.hidden", True),
    }[change]()
    assert battle.outcome or not battle.recorded.engine.state.deck


def test_wounds_and_conditions_carry_to_the_next_battle():
    first = begin([ARK, GRIFFON])
    first.damage("bran", 12)
    first.condition("mira", "Cursed")
    second = Battle(scenario([ARK, GRIFFON]), after=first)
    assert [life(second, key) for key in ("bran", "mira")] == [32, 30]
    assert shown(second)["mira"]["conditions"][0]["label"] == "Cursed"


def test_heroes_come_with_their_ship_to_a_scenario_that_does_not_list_them():
    first = begin()
    first.damage("bran", 12)
    first.damage("mira", 30)
    after = scenario([ARK | {"aboard": []}])
    assert [(each["id"], each["station"]) for each in Battle(after, after=first).view()["pieces"][1:-1]] == [
        ("bran", "Port battery")
    ]
    healed = Battle(after, after=first, repairs={"Mira": {"heal": 9}})
    assert [life(healed, key) for key in ("bran", "mira")] == [32, 10]


def test_a_rider_whose_mount_was_lost_goes_aboard_the_ship():
    first = begin([ARK, GRIFFON])
    first.damage("griffon", 59)
    second = Battle(scenario([ARK, GRIFFON]), after=first, repairs={"Wren": {"back": True}})
    assert ("griffon" in shown(second), shown(second)["wren"]["aboard"]) == (False, "ark")


def test_a_mount_that_arrives_later_brings_its_rider_and_their_wounds():
    late = scenario()
    late["sides"][0]["arrivals"] = [{"round": 1, "piece": GRIFFON}]
    first = Battle(late, seed=1)
    first.damage("wren", 5)
    assert life(Battle(late, seed=1, after=first), "wren") == 23


def test_the_story_gives_each_blow_of_a_deck_fight_its_own_result():
    battle = boarding(ARK | {"marines": 0, "aboard": [BRAN | {"hp": 5}]})
    order(battle, "end", 1, 20, 8, 8)
    turning_points = battle.report().split("## Turning points")[1]
    assert "critical. Bran takes 17 damage" in turning_points
    assert "miss. Bran takes" not in turning_points


def test_a_hero_loses_a_station_that_the_ship_which_carries_over_does_not_have():
    first = begin([ARK | {"weapons": ["ballista"], "aboard": [BRAN]}])
    assert [each["station"] for each in Battle(scenario(), after=first).view()["pieces"][1:3]] == [
        None,
        "Helm",
    ]


@pytest.mark.parametrize("save", ["dex 15", "DC 15 Dex", "Dexterity DC 15"])
def test_the_referees_area_with_a_named_save_is_in_hit_points(save):
    caught = begin().area_odds({"label": "Fireball", "at": [10, 10], "damage": 26, "save": save})["caught"]
    assert [(each["saves"], each["damage"]) for each in caught] == [
        ("1/2", 3),
        ("7/20", 21.45),
        ("3/5", 18.2),
    ]


def test_a_captain_breathes_on_a_crowded_deck_and_bites_a_lone_hero():
    def first_attack(aboard, breath):
        weapons = [*TO_PORT["weapons"][:2], TO_PORT["weapons"][2] | {"damage": breath}]
        battle = begin([ARK | {"aboard": aboard}], [TO_PORT | {"weapons": weapons}])
        battle.order("end")
        return battle.bot()[0]["text"]

    assert first_attack([BRAN, MIRA, WREN], "6d6").startswith("Ember lets loose at")
    assert first_attack([BRAN], "6d6").startswith("Ember attacks Bran with Bite")


def test_a_captain_has_heroes_fire_attack_and_take_an_idle_weapon():
    battle, told = (
        begin([ARK | {"aboard": [*ARK["aboard"], WREN, MIRA | {"name": "Odo"}]}], [TO_PORT | {"hp": 5000}]),
        "",
    )
    while battle.view()["acting"]["piece"] == "ark":
        told += " ".join(line["text"] for line in battle.bot())
    for deed in ("Bran fires the port battery", "Wren attacks Ember with Bow", "Odo takes the bow catapult"):
        assert deed in told


def test_a_hero_has_a_printed_card_with_their_wounds():
    battle = begin()
    battle.damage("bran", 12)
    printout = printout_of(battle.recorded.setup.system, battle.recorded.engine, "Party")
    card = printout["cards"]["bran"]
    assert (card["figures"], card["tracks"][0]["lost"], card["tracks"][0]["most"]) == ({"AC": 18}, 12, 44)
    assert card["weapons"] == [
        {"name": "Sword", "figures": {"Ranges": "1 hex", "Damage": "1d8+4", "Attack": "+7"}, "arc": None}
    ]
    assert "marines" in [table["name"] for table in printout["tables"]]


def test_the_prompt_offers_a_change_of_station_only_when_one_is_free():
    assert "take a free station" in begin().view()["prompt"]
    manned = ARK | {"weapons": [{"type": "battery", "arc": "port"}]}
    assert (
        begin([manned]).view()["prompt"]
        == "Each hero may fire from their station, or attack. Then end the turn."
    )
