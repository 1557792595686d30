from pathlib import Path

import pytest

import adjudge
from adjudge.core.reading.paths import leaves
from adjudge.systems.intercept import SYSTEM

HOUSE = Path(__file__).parents[3] / "examples/intercept/house.yaml"


def crash(speed, atmosphere="none", dice=None, house=(), **ship):
    situation = {
        "rule": "intercept.crash",
        "ship": {"velocity": [speed, 0], "facing": "e", **ship},
        "planet": {"size": "large", "atmosphere": atmosphere},
    }
    return adjudge.rule(situation, dice=dice, house=house)


def ram(dice=None, house=(), other=None, **ship):
    situation = {
        "rule": "intercept.contact",
        "intent": "ram",
        "ship": {"velocity": [1, 0], "facing": "e", "pilot": "very-good", **ship},
        "other": {"velocity": [0, 0], "facing": "n", **(other or {})},
    }
    return adjudge.rule(situation, dice=dice, house=house)


def test_the_pulls_of_two_planets_add_up():
    planets = [
        {"at": [2, 0], "size": "small"},
        {"at": [3, 3], "size": "large"},
        {"at": [-3, 0], "size": "small"},
    ]
    ship = {"at": [0, 0], "velocity": [0, -1]}
    facts = adjudge.rule({"rule": "intercept.drift", "ship": ship, "planets": planets}).facts
    assert (facts["gravity"], facts["drift"]) == ((2, 1), (2, 0))


@pytest.mark.parametrize(
    ("atmosphere", "brake", "reasons"),
    [
        ("none", 9, ["no-atmosphere"]),
        ("dense", 2, ["atmos-drag"]),
        ("dense", 3, []),
        ("dense", 4, ["wing-drag"]),
    ],
)
def test_a_brake_must_fit_the_air_and_the_wings(atmosphere, brake, reasons):
    assert [each.reason for each in crash(5, atmosphere, brake=brake, wing_drag=2).refusals] == reasons


def test_drag_never_exceeds_the_speed():
    facts = crash(2, "dense").facts
    assert (facts["drag"], facts["speed_left"], facts["landing_modifier"]) == (2, 0, None)


def test_a_ship_lost_in_the_air_rolls_no_landing():
    result = crash(12, "thin", dice=[3]).result
    assert (result["outcome"], result["location"]) == ("lost", "none")


def test_a_hit_on_a_destroyed_location_is_rolled_against_the_hull():
    result = crash(2, dice=[6, 1, 4], damage={"crew": "destroyed"}).result
    assert (result["location"], result["location_damage"], result["hull_damage"]) == (
        "crew",
        "none",
        "severe",
    )


def test_contact_rolls_both_locations_and_then_each_ships_damage():
    result = ram([1, 5, 2, 1, 6], pilot="fair", velocity=[2, 0]).result
    assert (result["location"], result["other_location"]) == ("core", "power")
    assert (result["damage"], result["other_damage"]) == ("light", "severe")


def test_arm_by_location_needs_all_six():
    with pytest.raises(adjudge.BadInput, match=r"ship\.arm: .* lacks thrust, power, surface, core, crew"):
        ram(arm={"hull": 3})


def test_a_beam_is_refused_astern_and_out_of_range():
    attack = {"rule": "intercept.beam", "beam": "Mining Laser", "distance": 5, "astern": True}
    ruling = adjudge.rule(attack | {"target": {"size": 7}})
    assert [each.reason for each in ruling.refusals] == ["range", "astern"]


def test_damage_hinders_the_pilot():
    task = {
        "rule": "intercept.pilot",
        "size": 7,
        "damage": {"crew": "severe", "core": "severe", "hull": "light"},
    }
    assert adjudge.rule(task).facts["needs"] == 10


@pytest.mark.parametrize(("speed", "modifier"), [(1, 0), (2, 3), (3, 10), (4, 15), (6, 25)])
def test_a_look_up_goes_on_past_its_last_row_by_its_step(speed, modifier):
    house = {"impact": {2: 3, "+3": 10, "Step": 5}}
    assert crash(speed, house=[house]).facts["landing_modifier"] == modifier


def test_a_look_up_by_difference_takes_rows_on_both_sides():
    house = [{"relative_arm": {-2: -5, 2: 9}}]
    result = ram([1], house, {"arm": 10}, arm=14).result
    assert (result["damage"], result["other_damage"]) == ("none", "critical")


def test_a_row_must_be_a_number():
    with pytest.raises(adjudge.BadInput, match=r"impact\.fast: must be a whole number"):
        crash(1, house=[{"impact": {"fast": 3}}])


def test_a_house_file_adds_labelled_modifiers_marked_as_its_own():
    ruling = crash(2, house=[{"modifiers": {"landing": {"Rough {ground}": 2}}}])
    assert ruling.facts["landing_modifier"] == 5
    assert ("Rough {ground}", 2, "yours") in [step[:3] for step in ruling.steps]


def test_the_example_house_file_replaces_our_drag():
    ruling = crash(6, "standard", house=[HOUSE])
    assert (ruling.facts["drag"], ruling.steps[0].provenance) == (3, "yours")


def test_every_value_in_the_tables_can_be_typed_over():
    tables = SYSTEM.tables
    typed = tables.replacing(tables.data)
    paths = [".".join(path) for path, _ in leaves(tables.data)]
    assert {typed.mark(path) for path in paths if tables.mark(path) != "published"} == {"yours"}


def test_a_crash_says_that_it_takes_damaged_wings_as_given():
    def remarks(**damage):
        return [
            step.label for step in crash(4, "thin", wing_drag=4, damage=damage).steps if "left" in step.label
        ]

    assert remarks(surface="severe") == ["Wing drag 4 is taken as what its damage has left"]
    assert remarks(crew="severe") == []


@pytest.mark.parametrize(("dam", "hurt"), [(1, {"none"}), (15, {"none", "scratch", "light"})])
def test_a_damage_total_under_one_has_no_effect_whatever_shifts_follow(dam, hurt):
    attack = {"rule": "intercept.beam", "beam": {"pen": 30, "dam": dam, "range": 5}, "distance": 1}
    assert set(adjudge.rule(attack | {"target": {"size": 7, "dab": 20}}).distributions["damage"]) == hurt


def test_the_damage_thresholds_are_marked_as_ours():
    assert [step.provenance for step in crash(2).steps if step.label.startswith("Scratch 1")] == ["house"]


def test_a_skill_that_nobody_gave_is_not_marked_as_the_users():
    steps = [
        adjudge.rule({"rule": "intercept.pilot", "size": 7} | skill).steps[0] for skill in ({}, {"skill": 1})
    ]
    assert [step.provenance for step in steps] == ["house", "yours"]


def test_a_flyby_rolls_for_the_air_alone_and_needs_some():
    flyby = {"rule": "intercept.crash", "ship": {"velocity": [5, 0], "facing": "e"}, "flyby": True}
    ruling = adjudge.rule(flyby | {"planet": {"size": "large", "atmosphere": "thin"}})
    assert ruling.verdict == "brakes to speed 4: 50% for severe damage or worse"
    assert list(ruling.distributions["location"]) == ["none"]
    assert adjudge.rule(flyby | {"planet": {"size": "large"}}).verdict == "refused: no-atmosphere"


def test_a_beam_that_destroys_a_location_passes_on_a_critical_and_rolls_no_more():
    beam = {"rule": "intercept.beam", "beam": {"pen": 30, "dam": 10, "range": 9}, "distance": 2}
    result = adjudge.rule(beam | {"target": {"size": 7}}, dice=[6, 5, 2, 4]).result
    assert (result["location_damage"], result["hull_damage"]) == ("destroyed", "critical")


def test_the_location_dice_and_a_planets_lack_of_gravity_are_the_authors():
    crash = {
        "rule": "intercept.crash",
        "ship": {"velocity": [0, -2], "facing": "n"},
        "planet": {"size": "small"},
    }
    ship, planets = {"at": [1, 1], "velocity": [0, 0]}, [{"at": [1, 1], "size": "small"}]
    steps = [
        *adjudge.rule(crash).steps,
        *adjudge.rule({"rule": "intercept.drift", "ship": ship, "planets": planets}).steps,
    ]
    marks = [step.provenance for step in steps if "location by" in step.label or "No gravity" in step.label]
    assert marks == ["published", "published"]
