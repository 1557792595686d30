from fractions import Fraction
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import eclipse as oracle

import adjudge

seeded = settings(derandomize=True, max_examples=60, deadline=None)
small = st.integers(-5, 30)
FIRST_INCREMENT = {
    "still": 10, "walking-toward": 12, "walking-away": 14, "walking-across": 16,
    "running-toward": 16, "running-away": 18, "running-across": 22,
}  # fmt: skip
SIZES = ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]


def shot(**changes):
    plain = {"shooter": {"accuracy": 20}, "weapon": {"increment": 100}, "target": {"toughness": 10}}
    return adjudge.rule({"rule": "eclipse.shot", **plain, **changes})


def labels(ruling):
    return [step.label for step in ruling.steps]


def assert_agrees(ruling, dice):
    assert sum(ruling.odds.values()) == 1
    assert {"outcome": ruling.odds, **ruling.distributions} == {
        name: {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}
        for name, die in dice.items()
    }


@seeded
@given(
    parts=st.tuples(small, small, small, small),
    abilities=st.lists(st.sampled_from(["marksman", "patient-sniper", "point-blank-shot"]), unique=True),
    aimed=st.integers(0, 6),
    flags=st.tuples(*[st.booleans()] * 5),
    dodge=st.none() | small,
    toughness=small,
    movement=st.sampled_from(list(FIRST_INCREMENT)),
    size=st.sampled_from(SIZES),
    place=st.tuples(st.integers(0, 400), st.integers(-200, 200)),
)
def test_a_shot_has_the_odds_that_icepool_finds(
    parts, abilities, aimed, flags, dodge, toughness, movement, size, place
):
    (agility, power, sniper, weapon), (distance, height) = parts, place
    from_cover, into_cover, aware, split, mechanical = flags
    shooter = {"agility": agility, "power": power, "sniper": sniper, "cover": from_cover}
    target = {"toughness": toughness, "movement": movement, "size": size, "cover": into_cover}
    ruling = shot(
        shooter=shooter | {"abilities": abilities, "aimed_rounds": aimed},
        weapon={"increment": 50, "accuracy": weapon, "mechanical": mechanical},
        target=target | {"dodge": dodge, "aware": aware},
        distance=distance,
        height=height,
        variant="split" if split else "single",
    )
    increment = next(n for n in count(1) if (50 * n) ** 2 >= distance**2 + height**2)
    bonus = weapon + (0 if split and mechanical else agility + power) + sniper * ("marksman" in abilities)
    bonus += 2 * min(aimed, 5) * ("patient-sniper" in abilities)
    bonus += 6 * ("point-blank-shot" in abilities and increment == 1)
    number = FIRST_INCREMENT[movement] + 4 * (increment - 1) + 4 * (4 - SIZES.index(size))
    assert (ruling.facts["accuracy_bonus"], ruling.facts["target_number"]) == (bonus, number)
    cover = {"from_cover": from_cover, "into_cover": into_cover}
    assert_agrees(
        ruling, oracle.shot(bonus, toughness, target_number=number, dodge=dodge if aware else None, **cover)
    )


@seeded
@given(skill=small, other=small, earlier=st.booleans(), shots=st.integers(0, 4), feet=st.integers(0, 300))
def test_a_notice_check_has_the_odds_that_icepool_finds(skill, other, earlier, shots, feet):
    hider = {"total" if earlier else "skill": other, "shots": shots}
    ruling = adjudge.rule(
        {"rule": "eclipse.notice", "observer": {"skill": skill}, "hider": hider, "distance": feet}
    )
    against = {"total" if earlier else "hider": other}
    assert_agrees(ruling, oracle.notice(skill + 3 * shots - feet // 30 * (feet > 100), **against))


@seeded
@given(figures=st.tuples(small, small, small, small), aware=st.booleans(), opponents=st.integers(1, 4))
def test_a_blow_has_the_odds_that_icepool_finds(figures, aware, opponents):
    speed, power, defense, toughness = figures
    attacker = {"speed": speed, "power": power, "wounds": 2}
    defender = {"toughness": toughness, "defense": defense, "aware": aware, "opponents": opponents}
    ruling = adjudge.rule({"rule": "eclipse.melee", "attacker": attacker, "defender": defender})
    assert_agrees(
        ruling, oracle.melee(speed - 2, power, defense - 2 * (opponents - 1), toughness, aware=aware)
    )


@seeded
@given(dodge=small, wounds=st.integers(0, 4))
def test_an_evasion_has_the_odds_that_icepool_finds(dodge, wounds):
    ruling = adjudge.rule({"rule": "eclipse.evade", "dodge": dodge, "wounds": wounds})
    assert_agrees(ruling, oracle.evade(dodge - wounds))


@pytest.mark.parametrize("rule", oracle.BENCH)
def test_each_benchmark_asks_both_tools_the_same_question(rule):
    situation, model = oracle.BENCH[rule]
    assert_agrees(adjudge.rule(situation), model())


def test_one_d20_gives_a_blow_both_its_speed_and_its_power():
    result = adjudge.rule(oracle.BENCH["eclipse.melee"][0], dice=[9, 10]).result
    assert [result[key] for key in ("speed", "defense", "power", "outcome")] == [16, 15, 21, "serious"]


@pytest.mark.parametrize(
    ("distance", "height", "each", "increment"),
    [(0, 0, 100, 1), (80, 60, 100, 1), (80.001, 60, 100, 2), (2.1, 0, 0.3, 7), (600, -800, 100, 10)],
)
def test_the_edge_of_an_increment_belongs_to_it(distance, height, each, increment):
    ruling = shot(weapon={"increment": each}, distance=distance, height=height)
    assert (ruling.facts["increment"], ruling.refused) == (increment, False)


def test_a_refusal_names_every_rule_in_the_way():
    ruling = shot(shooter={"accuracy": 20, "loaded": False, "engaged": True}, distance=1001)
    assert [refusal.reason for refusal in ruling.refusals] == ["range", "unloaded", "engaged"]


@pytest.mark.parametrize(
    ("accuracy", "verdict"),
    [
        (8, "needs 13 or more: 40% to wound"),
        (20, "any roll will do: 100% to wound"),
        (0, "even a 20 falls short: 0% to wound"),
    ],
)
def test_the_verdict_says_what_the_d20_must_show(accuracy, verdict):
    assert shot(shooter={"accuracy": accuracy}).verdict == verdict


def test_a_step_warns_of_a_dodge_that_is_worse_than_the_target_number():
    warning = "Dodging averages 14.5, worse than taking 18"
    assert warning in labels(shot(target={"toughness": 10, "dodge": 4}, distance=250))
    assert not any("worse" in label for label in labels(shot(target={"toughness": 10, "dodge": 4})))


def test_a_step_says_why_a_target_cannot_dodge():
    ruling = shot(target={"toughness": 10, "dodge": 4, "sees_shooter": False})
    assert "No dodge: the target cannot see the shooter" in labels(ruling)


def test_a_named_weapon_is_ours_until_its_figure_is_changed():
    def mark(weapon):
        steps = shot(shooter={"agility": 1}, weapon=weapon).steps
        return next((step.value, step.provenance) for step in steps if step.label == "Weapon accuracy")

    assert mark("Throwing Axe") == (2, "house")
    assert mark({"type": "throwing axe", "accuracy": 3}) == (3, "yours")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"shooter": {"accuracy": 20, "sniper": 0}}, "shooter.accuracy: give either"),
        ({"variant": "split", "weapon": "musket"}, "shooter.accuracy: the split variant needs its parts"),
        ({"weapon": {"increment": 0}}, "weapon.increment: must be from"),
        ({"weapon": "longbwo"}, "Did you mean 'longbow'"),
        ({"distance": -5}, "distance: must be from"),
    ],
)
def test_a_shot_that_makes_no_sense_names_its_field(changes, message):
    with pytest.raises(adjudge.BadInput, match=message):
        shot(**changes)


def test_a_hider_needs_a_skill_or_a_total():
    with pytest.raises(adjudge.BadInput, match="hider: needs a skill"):
        adjudge.rule({"rule": "eclipse.notice", "observer": {"skill": 1}, "hider": {}})


@seeded
@given(skill=small, other=small, rain=st.booleans(), light=st.sampled_from(["day", "dim", "dark"]))
def test_weather_gives_the_hider_a_lead_and_changes_neither_total(skill, other, rain, light):
    check = {"rule": "eclipse.notice", "observer": {"skill": skill}, "hider": {"skill": other}}
    check |= {"rain": rain, "light": light}
    lead = 2 * rain + {"day": 0, "dim": 2, "dark": 6}[light]
    assert_agrees(adjudge.rule(check), oracle.notice(skill, hider=other, lead=lead))
    result = adjudge.rule(check, dice=[5, 6]).result
    assert (result["observer"], result["hider"]) == (5 + skill, 6 + other)


def test_a_hit_on_a_limb_is_serious_at_worst():
    plain, arm = (shot(target={"toughness": 10, "part": part}).odds for part in (None, "arm"))
    assert arm == {"light": plain["light"], "serious": 1 - plain["light"]}
