"""Pieces start a battle as the last one left them."""

from pathlib import Path

import pytest
from command_line import verified

from adjudge import BadInput, Battle
from adjudge.core.battle.record.patches import save

FORMATS = Path(__file__).parents[1] / "formats"
ROWS = {"calidar": "galleon", "eclipse": "raider", "intercept": "courier", "snowballs": "scamp"}


def fight(system="calidar", red=("Ark", "Skiff"), blue=("Gull", "Punt"), wins=(), **more):
    def side(name, names, column):
        pieces = [{"type": ROWS[system], "name": each, "at": [column, 2 * n]} for n, each in enumerate(names)]
        return {"name": name, "pieces": pieces}

    sides = [side("Red", red, 1) | {"wins": list(wins)}, side("Blue", blue, 9)]
    return {"system": system, "size": [12, 12], "sides": sides} | more


def pieces(battle):
    return {piece["name"]: piece for piece in battle.view()["pieces"]}


def left(battle, name):
    return pieces(battle)[name]["gauges"][0]["value"]


def saved(battle, key):
    engine = battle.recorded.engine
    return save(engine.game, engine.state)["pieces"][key]


def after_losing(*names, scenario=None):
    battle = Battle(scenario or fight(), seed=1)
    for name in names:
        battle.overrule(f"{name}.out", "fallen")
    return battle


@pytest.mark.parametrize(
    ("system", "path", "value"),
    [
        ("calidar", "sr", 100),
        ("eclipse", "wounds", 2),
        ("intercept", "damage", {"crew": "severe", "hull": "light"}),
        ("snowballs", "chill", 2),
    ],
)
def test_damage_and_lasting_conditions_carry_and_the_lost_are_absent(system, path, value, tmp_path):
    first = Battle(fight(system), seed=1, record=tmp_path / "first.jsonl")
    first.overrule(f"ark.{path}", value)
    first.condition("Ark", {"label": "Cursed", "attacks": -1})
    first.condition("Ark", {"label": "Blessed", "rounds": 9})
    first.overrule("gull.out", "fallen")
    second = Battle(fight(system), seed=2, after=tmp_path / "first.jsonl", record=tmp_path / "second.jsonl")
    assert list(pieces(second)) == ["Ark", "Skiff", "Punt"]
    assert saved(second, "ark")[path] == value
    assert pieces(second)["Ark"]["gauges"] == pieces(first)["Ark"]["gauges"]
    assert [each["text"] for each in pieces(second)["Ark"]["conditions"]] == ["Cursed (-1 to its attacks)"]
    second.bot("random")
    (tmp_path / "first.jsonl").unlink()
    assert verified((tmp_path / "second.jsonl").read_bytes().splitlines()) == "sound"


@pytest.mark.parametrize(
    "scenario", ["calidar/powder-run", "eclipse/night-raid", "intercept/ramming-chase", "snowballs/yard"]
)
def test_a_battle_that_bots_played_carries_every_figure(scenario):
    first = Battle(scenario, seed=3)
    while not first.outcome and first.version < 40:
        first.bot()
    lost = {name: {"fresh": True} for name, piece in pieces(first).items() if piece["out"]}
    second = Battle(scenario, seed=1, after=first, repairs=lost)
    game, start = second.recorded.setup.game, second.recorded.header.state["pieces"]
    survivors = [piece["id"] for piece in pieces(first).values() if not piece["out"]]
    assert survivors
    for key in survivors:
        assert game.lasting_values(start[key]) == game.lasting_values(saved(first, key))
        assert start[key]["figures_from"] == saved(first, key)["figures_from"]


def test_crew_and_figures_carry_but_the_scenario_places_the_piece():
    first = Battle(fight(chapters=["damage-location"]), seed=1)
    changes = {"crew": "elite", "marines": 1, "ar": 35, "hits": {"rigging": 1, "helm": 0, "crew": 2}}
    for path, value in (changes | {"at": [5, 5], "level": 9}).items():
        first.overrule(f"ark.{path}", value)
    scenario = fight(chapters=["damage-location"])
    scenario["sides"][0]["pieces"][0] |= {"Type": "cutter", "CREW": "basic", "level": 3}
    del scenario["sides"][0]["pieces"][0]["type"]
    ark = saved(Battle(scenario, seed=1, after=first), "ark")
    assert {key: ark[key] for key in changes} == changes
    assert (ark["at"], ark["level"], ark["full_sr"]) == ([1, 0], 3, 120)
    assert ark["weapons"] == saved(first, "ark")["weapons"]


def test_a_weapon_that_was_taken_away_does_not_come_back_from_the_roster():
    scenario = fight("eclipse")
    scenario["sides"][0]["pieces"][0]["type"] = "longbowman"
    first = Battle(scenario, seed=1)
    first.overrule("ark.weapon", None)
    assert saved(Battle(scenario, seed=1, after=first), "ark")["weapon"] is None


def test_losses_and_damage_outlast_a_battle_that_a_piece_sits_out(tmp_path):
    first = after_losing("gull")
    first.damage("Ark", 20)
    Battle(fight(red=["Skiff"]), seed=1, after=first, record=tmp_path / "second.jsonl")
    third = Battle(fight(), seed=1, after=tmp_path / "second.jsonl")
    assert (list(pieces(third)), left(third, "Ark")) == (["Ark", "Skiff", "Punt"], 100)


def test_twins_keep_their_numbers_and_lost_extras_are_forgotten_once_unlisted():
    twins = fight(blue=[None, None])
    first = after_losing("galleon", scenario=twins)
    first.damage("Galleon 2", 5)
    second = Battle(twins, seed=1, after=first)
    third = Battle(twins, seed=1, after=second)
    assert (list(pieces(third))[2:], left(third, "Galleon 2")) == (["Galleon 2"], 115)
    later = Battle(twins, seed=1, after=Battle(fight(), seed=1, after=third))
    assert [left(later, name) for name in ("Galleon", "Galleon 2")] == [120, 120]


def test_hidden_twins_and_renamed_pieces_are_found_again():
    scenario = fight("eclipse", blue=["Gull", "Gull"])
    for piece in scenario["sides"][1]["pieces"]:
        piece["hidden"] = True
    first = Battle(scenario, seed=1)
    twin = list(pieces(first))[-1]
    first.damage(twin, 1)
    first.overrule("ark.name", "Argo")
    second = Battle(scenario | {"title": "Another"}, seed=1, after=first)
    assert list(pieces(second)) == list(pieces(first))
    assert left(second, twin) == left(first, twin)


def test_goals_lose_the_pieces_that_are_absent():
    wins = [
        {"defeat": ["Gull"]},
        {"defeat": ["Gull", "Punt"]},
        {"survive": 5, "piece": "Skiff"},
        {"defeat": "all"},
    ]
    second = Battle(fight(wins=wins), seed=1, after=after_losing("gull", "skiff"))
    assert second.view()["sides"][0]["goals"] == ["Defeat Punt", "Defeat every enemy"]
    assert second.outcome is None


def test_a_side_with_nobody_left_drops_out_unless_that_leaves_no_fight():
    first = after_losing("gull", "punt")
    with pytest.raises(BadInput, match="nobody left to fight for Blue"):
        Battle(fight(), after=first)
    three = fight()
    three["sides"].append({"name": "Green", "pieces": [{"type": "cutter", "at": [5, 9]}]})
    assert Battle(three, after=first).sides == ["Red", "Green"]


def test_added_and_removed_pieces_count():
    first = Battle(fight(), seed=1)
    first.add("Red", {"type": "cutter", "name": "Prize", "at": [4, 4], "sr_left": 41})
    first.remove("Gull")
    first.remove("Punt")
    first.undo()
    second = Battle(fight(red=["Ark", "Prize"]), seed=1, after=first)
    assert (list(pieces(second)), left(second, "Prize")) == (["Ark", "Prize", "Punt"], 41)


def test_arrivals_come_as_they_ended_or_not_at_all():
    scenario = fight("snowballs")
    scenario["sides"][1]["arrivals"] = [
        {"round": 1, "piece": {"type": "scamp", "at": [5, n]}} for n in (5, 7)
    ]
    first = Battle(scenario, seed=1)
    first.damage("Scamp", 99)
    first.damage("Scamp 2", 1)
    second = Battle(scenario, seed=1, after=first)
    assert (list(pieces(second))[4:], left(second, "Scamp")) == (["Scamp"], 5)
    third = Battle(scenario, seed=1, after=second)
    assert (list(pieces(third))[4:], left(third, "Scamp")) == (["Scamp"], 5)


def test_the_game_master_repairs_first():
    first = Battle(fight(red=["Ark", "Skiff", "Yawl"]), seed=1)
    for name, amount in {"Ark": 50, "Skiff": 50, "Yawl": 500, "Gull": 500, "Punt": 500}.items():
        first.damage(name, amount)
    first.condition("Ark", {"label": "On fire"})
    first.overrule("ark.marines", 0)
    repairs = {
        "ark": {"heal": 20, "lift": "on fire", "reset": ["marines"]},
        "Skiff": {"heal": "all"},
        "Gull": {"fresh": True},
        "Punt": {"back": True},
    }
    second = Battle(fight(red=["Ark", "Skiff", "Yawl"]), seed=1, after=first, repairs=repairs)
    assert [left(second, name) for name in ("Ark", "Skiff", "Gull")] == [90, 120, 120]
    assert 0 < left(second, "Punt") < 120
    assert "Yawl" not in pieces(second)
    assert (pieces(second)["Ark"]["conditions"], saved(second, "ark")["marines"]) == ([], 5)


def test_a_survivor_joins_a_side_or_takes_a_newcomers_place():
    first = Battle(fight(), seed=1)
    first.damage("Gull", 7)
    scenario = fight(red=["Hero"], blue=["Foe"], wins=[{"survive": 3, "piece": "Hero"}])
    second = Battle(
        scenario, seed=1, after=first, repairs={"Ark": {"replaces": "Hero"}, "Gull": {"joins": "Red"}}
    )
    found = pieces(second)
    assert {name: each["side"] for name, each in found.items()} == {
        "Ark": "Red",
        "Gull": "Red",
        "Foe": "Blue",
    }
    assert (found["Ark"]["at"], left(second, "Gull")) == ([1, 0], 113)
    assert found["Gull"]["at"] != found["Ark"]["at"]
    assert second.view()["sides"][0]["goals"] == ["Ark must hold out for 3 rounds"]


@pytest.mark.parametrize(
    ("repairs", "said"),
    [
        ({"Arc": {"heal": 1}}, "Did you mean 'Ark'"),
        ({"Ark": {"heal": "lots"}}, "must be a plain number"),
        ({"Ark": {"lift": "Cursed"}}, "not a known condition"),
        ({"Ark": {"joins": "Blue", "fresh": True}}, "only one of"),
        ({"Skiff": {"heal": 1}}, "say which side it joins"),
        ({"Skiff": {"replaces": "Gull"}}, "not a known newcomer"),
    ],
)
def test_a_repair_that_makes_no_sense_is_refused(repairs, said):
    with pytest.raises(BadInput, match=said):
        Battle(fight(red=["Ark"]), after=Battle(fight(), seed=1), repairs=repairs)


def test_a_stance_that_does_not_suit_the_survivor_is_dropped():
    scenario = fight("eclipse")
    scenario["sides"][0]["pieces"][0] |= {"elyrial": True, "camouflaged": True, "perch": 10}
    ark = saved(Battle(scenario, seed=1, after=Battle(fight("eclipse"), seed=1)), "ark")
    assert (ark["elyrial"], ark["camouflaged"], ark["perch"]) == (False, False, 10)


def test_a_captured_ship_sails_for_her_captors():
    second = Battle(fight(), seed=1, after=after_losing("gull"), repairs={"Gull": {"joins": "Red"}})
    assert [(name, each["side"]) for name, each in pieces(second).items()][2:] == [
        ("Gull", "Red"),
        ("Punt", "Blue"),
    ]


def test_a_piece_brings_its_own_roster_row_and_weapon():
    house = {
        "weapons": {"zap": {"short": 1, "medium": 2, "long": 3, "damage": "9d6"}},
        "ships": {"raft": {"class": "a", "drive": "oars", "length": 20, "ar": 5, "weapons": ["zap"]}},
    }
    scenario = fight(house=house)
    scenario["sides"][0]["pieces"][0]["type"] = "raft"
    first = Battle(scenario, seed=1)
    assert saved(Battle(fight(), after=first), "ark")["weapons"] == saved(first, "ark")["weapons"]


@pytest.mark.parametrize("game", ["calidar", "eclipse", "intercept"])
def test_a_record_of_format_1_carries_over(game):
    record = FORMATS / f"record-1-{game}.jsonl"
    first = Battle.open(record)
    scenario = {"system": game, **first.recorded.setup.data}
    back = {name: {"back": True} for name, piece in pieces(first).items() if piece["out"]}
    second = Battle(scenario, seed=1, after=record, repairs=back)
    opening = second.recorded.header.state["pieces"]
    for piece, carried in zip(pieces(first).values(), opening.values(), strict=True):
        assert carried["name"].startswith(piece["name"])  # a hidden one gains a letter
        lasting = second.recorded.setup.game.lasting_values
        assert piece["out"] or lasting(carried) == lasting(saved(first, piece["id"]))


def test_another_game_and_a_plug_in_without_the_hooks_are_refused(tmp_path):
    with pytest.raises(BadInput, match="was of Eclipse, and this scenario is for Calidar"):
        Battle(fight(), after=Battle(fight("eclipse")), record=tmp_path / "new.jsonl")
    assert not (tmp_path / "new.jsonl").exists()
    with pytest.raises(BadInput, match="does not say what a piece keeps"):
        Battle("sleet/yard", after=FORMATS / "record-1-sleet.jsonl")


def listing(system, **sides):
    listed = [
        {"name": name, "pieces": [{"at": [1 + 8 * at, 2 * row]} | piece for row, piece in enumerate(own)]}
        for at, (name, own) in enumerate(sides.items())
    ]
    return {"system": system, "size": [12, 12], "sides": listed}


@pytest.mark.parametrize(
    ("system", "piece", "name"),
    [
        ("eclipse", {"type": "scout", "name": "Scout Miller"}, "Scout Miller"),
        ("eclipse", {"type": "scout", "name": "Scout"}, "Scout"),
        ("calidar", {"type": "HMS Victory"}, "HMS Victory"),
    ],
)
@pytest.mark.parametrize("damage", [1, 999])
def test_a_piece_that_sits_a_battle_out_returns_as_it_was(system, piece, name, damage):
    house = {"calidar": {"ships": {"HMS Victory": {"class": "B", "drive": "magic", "length": 90, "ar": 10}}}}
    extra = {"type": ROWS[system]}
    with_it, without = (listing(system, Red=[extra, *more], Blue=[extra]) for more in ([piece], []))
    first = Battle(with_it, house=[house], seed=1)
    first.damage(name, damage)
    third = Battle(with_it, house=[house], after=Battle(without, after=first))
    assert name not in pieces(third) if pieces(first)[name]["out"] else left(third, name) == left(first, name)


def test_nameless_pieces_carry_only_on_their_own_side():
    cutter = {"type": "cutter"}
    first = Battle(listing("calidar", Pirates=[cutter, cutter], Navy=[cutter]), seed=1)
    whole = left(first, "Cutter")
    first.damage("Cutter", 7)
    first.damage("Cutter 3", 2)
    second = Battle(listing("calidar", Navy=[cutter, cutter], Pirates=[cutter]), after=first)
    assert [whole - left(second, name) for name in pieces(second)] == [2, 0, 7]
    third = Battle(listing("calidar", Crown=[cutter], Corsairs=[cutter]), after=first)
    assert [left(third, name) for name in pieces(third)] == [whole, whole]


@pytest.mark.parametrize(("system", "fate"), [("intercept", "off the map"), ("calidar", "withdrawn")])
def test_a_piece_that_got_away_is_not_lost(system, fate):
    first = Battle(fight(system), seed=1)
    first.damage("Ark", 3)
    first.overrule("ark.out", fate)
    assert left(Battle(fight(system), after=first), "Ark") == left(first, "Ark")
    assert first.report().partition("## Losses")[2].strip().startswith("None.")


def test_a_guess_knows_each_hidden_arrival_for_what_it_is():
    scenario = listing("eclipse", Red=[{"type": "raider"}], Blue=[{"type": "raider"}])
    scenario["sides"][1]["arrivals"] = [
        {"round": 1, "piece": {"type": row, "name": name, "at": [9, 9], "hidden": True, "hide_check": 99}}
        for row, name in (("scout", "Orc"), ("noble", "Orc chief"))
    ]
    guess = Battle(scenario, seed=1).fork("Red", seed=1)
    assert [saved(guess, key)["figures_from"][""] for key in ("orc", "orc-chief")] == [
        "roster.scout",
        "roster.noble",
    ]
