import pytest
from snowball_fights import digest, scenario, start

from adjudge import BadInput, Battle, Refused

BLESSED = {"label": "Blessed", "rounds": 3, "attacks": 10}


def piece(battle, key, seat="referee"):
    return next(each for each in battle.view(seat)["pieces"] if each["id"] == key)


def labels(battle, key):
    return [each["label"] for each in piece(battle, key)["conditions"]]


def chill(battle, key):
    gauge = piece(battle, key)["gauges"][0]
    return gauge["most"] - gauge["value"]


def turns(battle, count):
    """Pass so many turns, in the same order every round, and give each as it begins."""
    for _ in range(count):
        last = battle.view()["acting"]["piece"] == "scamp-2"
        battle.order("wait", dice=[20, 10, 1] if last else None)
        yield battle.view()["round"], battle.view()["acting"]["piece"]


def test_conditions_are_steps_in_the_attacks_that_a_piece_makes_and_suffers():
    battle = start()
    told = battle.condition("Odin's Eye", BLESSED)
    assert told[0]["text"] == "Odin's Eye: Blessed (+10 to its attacks), for 3 rounds."
    battle.condition("scamp", {"label": "Blurred", "attacked": -4, "attacks": 99})
    steps = battle.view("Red")["orders"][0]["ruling"]["steps"]
    own = [(step["label"], step["value"]) for step in steps if step["provenance"] == "yours"]
    assert own == [("Blessed", 10), ("Target: Blurred", -4)]


def test_rounds_are_counted_from_the_turn_in_which_it_began():
    battle = start()
    battle.order("wait")
    battle.condition("odin", BLESSED | {"rounds": 2})
    held = [turn for turn in turns(battle, 8) if labels(battle, "odins-eye")]
    assert held == [(1, "scamp-2"), (2, "odins-eye"), (2, "scamp"), (2, "scamp-2"), (3, "odins-eye")]


def test_rounds_are_counted_though_that_turn_never_comes_again():
    battle = start()
    battle.condition("scamp", BLESSED | {"rounds": 1})
    battle.add("Red", {"type": "toddler", "at": [0, 3]})
    battle.remove("odin")
    while battle.view()["round"] == 1:
        assert labels(battle, "scamp")
        battle.order("wait")
    assert not labels(battle, "scamp")


def test_a_fire_of_two_rounds_burns_twice():
    battle = start()
    battle.condition("scamp", {"label": "On fire", "each_round": 5, "rounds": 2})
    assert [chill(battle, "scamp") for _ in turns(battle, 10)] == [0, 0, 5, 5, 5, 10, 10, 10, 10, 10]
    assert "On fire ends for Scamp." in [line["text"] for line in battle.log()]


def test_the_owner_rolls_what_a_condition_does():
    battle = Battle(scenario(), dice=[20, 10, 1], real_dice=["Blue"])
    battle.condition("scamp", {"label": "On fire", "each_round": "1d6"})
    while "On fire" not in (battle.pending or {}).get("purpose", ""):
        battle.roll() if battle.pending else battle.order("wait")
    assert (battle.pending["side"], battle.pending["purpose"]) == ("Blue", "Scamp: damage from On fire")
    battle.roll([6])
    assert chill(battle, "scamp") == 6


@pytest.mark.parametrize(("until", "last"), [("Scamp 2", (1, "scamp")), ("Odin's Eye", (1, "scamp-2"))])
def test_a_condition_may_last_until_somebodys_next_turn(until, last):
    battle = start()
    battle.condition("scamp", {"label": "Dazzled", "until": until})
    assert [turn for turn in turns(battle, 6) if labels(battle, "scamp")][-1] == last


def test_one_with_no_end_lasts_until_it_is_lifted_and_the_same_label_replaces_it():
    battle = start()
    battle.condition("scamp", {"label": "Prone", "rounds": 1})
    battle.condition("scamp", "prone")
    list(turns(battle, 9))
    assert labels(battle, "scamp") == ["prone"]
    battle.lift("scamp", "PRONE")
    assert [each["conditions"] for each in battle.view()["pieces"] if each["conditions"]] == []


def test_a_hidden_pieces_conditions_and_turn_stay_hidden():
    battle = start()
    battle.overrule("scamp-2.hidden", True)
    battle.condition("scamp-2", "Cursed")
    battle.condition("odin", {"label": "Frozen", "until": "scamp-2"})
    seen = str([battle.view("Red"), battle.log("Red", since=1)])
    assert "Cursed" not in seen
    assert "Scamp 2" not in seen


@pytest.mark.parametrize(
    ("name", "condition", "message"),
    [
        ("ghost", BLESSED, "not a known piece"),
        ("scamp", {"rounds": 2}, "label: is needed"),
        ("scamp", BLESSED | {"rounds": 0}, "rounds: must be from 1"),
        ("scamp", BLESSED | {"until": "scamp"}, "one or the other"),
        ("scamp", {"label": "On fire", "each_round": "1d"}, "each_round: "),
        ("scamp", {"label": "Held", "until": "ghost"}, "not a known piece"),
    ],
)
def test_a_condition_that_cannot_be_changes_nothing(name, condition, message):
    battle = start()
    with pytest.raises(BadInput, match=message):
        battle.condition(name, condition)
    assert (battle.version, digest(battle)) == (0, digest(start()))


def test_an_older_plug_in_takes_a_label_and_refuses_the_rest_clearly():
    battle = start(system="sleet")
    battle.condition("scamp", {"label": "Soaked", "rounds": 1})
    for ask, message in (
        (lambda: battle.condition("scamp", BLESSED), "how a condition changes its rulings"),
        (lambda: battle.condition("scamp", {"label": "Cold", "each_round": 1}), "what damage does"),
        (lambda: battle.area({"label": "Hail", "at": [9, 0], "damage": 1}), "what damage does"),
        (lambda: battle.area({"label": "Hail", "at": [9, 0], "save": "own"}), "no save of its own"),
        (lambda: battle.heal("scamp", 1), "what (damage|healing) does"),
    ):
        with pytest.raises(Refused, match=message):
            ask()
    assert battle.version == 1


def test_the_referee_damages_and_heals_by_a_number_or_by_dice():
    battle = Battle(scenario(), dice=[20, 10, 1], real_dice=["referee"])
    battle.damage("scamp", "2d6+1")
    faces, dealt, *_ = battle.roll([6, 5])
    assert (faces["text"], faces["real_dice"]) == ("The referee's damage: 6, 5.", True)
    assert dealt["text"] == "The referee deals 12 (2d6+1) to Scamp."
    battle.heal("scamp", 2)
    assert chill(battle, "scamp") == 10
    with pytest.raises(BadInput, match="from 1 up"):
        battle.damage("scamp", 0)


def test_a_house_keeps_conditions_and_areas_by_label_and_they_travel_in_the_record(tmp_path):
    effects = {"Blessed": {"rounds": 3, "attacks": 10}, "Hail": {"radius": 1, "damage": 2}}
    Battle(scenario(), house=[{"snowballs": {"effects": effects}}], record=tmp_path / "a")
    battle = Battle.open(tmp_path / "a")
    battle.condition("scamp", "blessed")
    battle.area({"label": "hail", "at": [3, 1]})
    assert piece(battle, "scamp")["conditions"][0]["text"] == "Blessed (+10 to its attacks), for 3 rounds"
    assert chill(battle, "scamp") == 2
    with pytest.raises(BadInput, match=r"effects\.Hail\.damage: "):
        Battle(scenario(), house=[{"effects": {"Hail": {"damage": "lots"}}}])


def test_a_condition_that_waits_for_a_turn_deals_its_damage_in_its_last_round_too():
    battle = start()
    battle.condition("scamp", {"label": "Frost", "each_round": 2, "until": "odin"})
    for _ in range(6):
        battle.order("wait")
    assert chill(battle, "scamp") == 2
