"""Rules that go round, and rules that call others, held to icepool and to known results."""

import random
from fractions import Fraction

import icepool
import pytest
from command_line import rule_names, starter
from icepool import d4, d6, d8, d20

import adjudge
from adjudge import BadInput, DiceNeeded

SHIPPED = {name: starter(name)["define"] for name in rule_names("own")}


def own(rules=SHIPPED, **define):
    return {"rule": "own.test", "define": define, "house": {"rules": rules}}


def repeating(until, facts, steps=None, **changes):
    return own(facts=facts, repeat={"until": until, "steps": steps, "next": changes})


def odds_of(die):
    return {value: die.probability(value) for value, ways in die.items() if ways}


def invasion(attackers, defenders):
    def clash(ours, theirs):
        if not (ours and theirs):
            return ours, theirs
        pairs, red, blue = min(2, ours, theirs), d6.pool(min(3, ours)), d6.pool(min(2, theirs))
        won = icepool.map(
            lambda a, b: sum(x > y for x, y in zip(a[::-1], b[::-1], strict=False)),
            red.expand(),
            blue.expand(),
        )
        return won.map(lambda count: (ours - pairs + count, theirs - count))

    return icepool.Die([(attackers, defenders)]).map(clash, repeat=attackers + defenders)


def test_an_invasion_equals_icepools():
    ruling = adjudge.rule(own(**SHIPPED["own.invasion"]) | {"attackers": 5, "defenders": 4})
    assert ruling.distributions["attackers"] == odds_of(invasion(5, 4).marginals[0])
    assert round(float(adjudge.rule(own(**SHIPPED["own.invasion"])).odds["taken"]), 4) == 0.5676


def test_a_gamblers_ruin_has_its_known_odds_though_rounds_lead_back_or_change_nothing():
    rule = repeating("purse == 0 or purse == 10", {"purse": 3}, purse="purse + d{-1,-1,0,1,1,1}")
    ratio = Fraction(2, 3)
    assert adjudge.rule(rule).distributions["purse"][10] == (1 - ratio**3) / (1 - ratio**10)


@pytest.mark.parametrize("seed", range(12))
def test_any_chain_equals_icepools(seed):
    chance = random.Random(seed)
    rows = [[chance.randint(1, 8), chance.randint(1, 8), at + 1] for at in range(1, 7)]
    rule = repeating("at > 6", {"at": 1}, at="table(moves, at, d3)")
    rule["define"]["tables"] = {"moves": rows}
    chain = icepool.Die([1]).map(lambda at: at if at > 6 else icepool.Die(rows[at - 1]), repeat="inf")
    assert adjudge.rule(rule).distributions["at"] == odds_of(chain)


def test_the_end_may_be_rolled_for_and_all_new_values_come_from_the_old():
    rule = repeating("d2 == 1", {"a": 0, "b": 1}, a="b", b="a")
    assert adjudge.rule(rule).distributions["a"] == {0: Fraction(2, 3), 1: Fraction(1, 3)}
    assert adjudge.rule(rule, dice=[2, 1]).result == {"outcome": "done", "dice": [2, 1], "a": 1, "b": 0}


def test_a_repeat_that_has_ended_rolls_nothing_and_real_dice_are_asked_for_by_round():
    rule = own(**SHIPPED["own.invasion"])
    assert adjudge.rule(rule | {"defenders": 0}).odds == {"taken": 1}
    with pytest.raises(DiceNeeded, match="round 2, won"):
        adjudge.rule(rule, dice=[6, 6, 6, 1, 1])


def test_a_sample_starts_each_roll_from_the_facts():
    sampled = adjudge.rule(own(**SHIPPED["own.invasion"]), sample=1500, seed=1)
    assert float(sampled.odds["taken"]) == pytest.approx(0.5676, abs=0.04)


def test_a_repeat_that_can_never_end_says_from_where():
    with pytest.raises(BadInput, match=r"repeat.until: .*never come to hold once hp is [12]"):
        adjudge.rule(repeating("hp == 0", {"hp": 3}, hp="if(hp == 3, d2 - 1, 3 - hp)")).to_dict()
    rising = repeating("hp <= 0", {"hp": 3}, hp="hp + 1")
    with pytest.raises(BadInput, match=r"repeat.until: .*give it an end"):
        adjudge.rule(rising).to_dict()
    with pytest.raises(BadInput, match=r"repeat.until: .*1,000 rounds"):
        adjudge.rule(rising, seed=1)


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        (repeating("hp < 1", {"hp": 3}, hq="0"), "repeat.next.hq: .*Did you mean|Choose from: hp"),
        (repeating("blow", {"hp": 3}, {"blow": "d6"}, hp="0"), "repeat.until: .*'blow' is not a known name"),
        (repeating("a < 0", {"a": 1, "b": 1}, a="a - 1", b="1 / a"), "repeat.next.b: .*divide by zero"),
        (own(steps={"a": "own.test()"}, outcomes={"x": True}), "steps.a: .*cannot call itself"),
        (own({"own.b": {"steps": {"a": "own.test", "b": 1}}}, steps={"a": "own.b", "b": 1}), "itself.*own.b"),
        (own(steps={"a": "own.atack()", "b": 1}), "Did you mean 'own.attack'"),
        (own(steps={"a": "own.attack(bonsu = 1)", "b": 1}), "Did you mean 'bonus'"),
        (own(steps={"a": "own.attack(roll = lucky)", "b": 1}), "Choose from: straight"),
        (own(steps={"a": "own.attack(5)", "b": 1}), "by its name"),
        (own(steps={"a": "own.push(push = 1 < 4)", "b": 1}), "in brackets"),
        (
            repeating("hp < 1", {"hp": 3, "mood": ["calm", "wild"]}, mood="1"),
            "only a fact that holds a number",
        ),
        (own(steps={"a": "1 + own.attack()"}), "the whole step"),
        (own(steps={"a": "own.attack", "b": "a.outcome == hot"}), "Did you mean 'hit'"),
        (own(steps={"a": "own.attack", "b": "a + 1"}), "a.damage"),
        (
            own(steps={"a": "own.sets(sides = 0)", "b": "a.width"}),
            "steps.a: in own.sets, steps.roll: .*sides",
        ),
    ],
)
def test_a_mistake_names_its_place_and_cause(rule, said):
    with pytest.raises(BadInput, match=said):
        adjudge.rule(rule).to_dict()


def blow(bonus, weapon, natural=d20):
    return natural.map(
        lambda n: 2 @ weapon + 3 if n == 20 else weapon + 3 if n > 1 and n + bonus >= 15 else 0
    )


def test_a_rule_reads_the_steps_and_outcome_of_those_it_calls():
    steps = {
        "hit": "own.attack(bonus = 2 + skill)",
        "again": "own.attack(weapon = 2d4, roll = advantage, bonus = if(hit.outcome == miss, 0, 9))",
        "damage": "hit.damage + again.damage",
    }
    rule = own(facts={"skill": 1, "advantage": 7}, steps=steps, outcomes={"plain": "hit.outcome == hit"})
    after = {bonus: blow(bonus, 2 @ d4, d20.highest(2)) for bonus in (0, 9)}
    ruling = adjudge.rule(rule)
    assert ruling.distributions == {
        "damage": odds_of(blow(3, d8).map(lambda one: one + after[9 * bool(one)]))
    }
    assert ruling.odds["plain"] == Fraction(8, 20)
    assert adjudge.rule(rule, dice=[20, 8, 8, 1, 6, 2, 3]).result["damage"] == 27


def test_a_repeat_may_call_a_rule_and_a_called_rule_may_repeat():
    fight = repeating(
        "hp <= 0 or rounds == 4",
        {"hp": 12, "rounds": 0},
        {"blow": "own.attack"},
        hp="hp - blow.damage",
        rounds="rounds + 1",
    )
    fight["define"]["outcomes"] = {"down": "hp <= 0"}
    assert adjudge.rule(fight).odds["down"] == (4 @ blow(5, d8)).probability(">=", 12)
    steps = {
        "first": "own.invasion(attackers = 3 + d2, defenders = 2)",
        "second": "own.invasion(attackers = first.attackers, defenders = 1)",
        "left": "second.attackers",
    }
    first = (3 + icepool.d(2)).map(lambda count: invasion(count, 2).marginals[0])
    left = first.map(lambda count: invasion(count, 1).marginals[0])
    assert adjudge.rule(own(steps=steps)).distributions["left"] == odds_of(left)


def test_a_called_rule_keeps_its_own_tables_words_and_pools():
    inner = {
        "tables": {"t": {"soft": 1, "hard": 5}},
        "steps": {"roll": "pool(2d6)", "harm": "table(t, hard)"},
    }
    rules = {"own.inner": inner, "own.middle": {"steps": {"deep": "own.inner", "twice": "deep.harm * 2"}}}
    steps = {"a": "own.middle", "it": "a.twice + table(t, 1) + highest(a.deep.roll)"}
    rule = own(rules, facts={"hard": 0}, tables={"t": [100]}, steps=steps)
    assert adjudge.rule(rule).distributions["it"] == odds_of(d6.highest(2) + 110)


def test_calls_that_multiply_are_refused():
    rules = {"own.r0": {"steps": {"a": "d6"}}}
    for level in range(1, 9):
        rules[f"own.r{level}"] = {"steps": {f"s{n}": f"own.r{level - 1}" for n in range(8)} | {"a": 1}}
    with pytest.raises(BadInput, match="limit of 500 steps"):
        adjudge.rule(own(rules, steps={"a": "own.r8", "b": 1}))


def test_a_pool_that_is_passed_on_is_the_same_throw_in_every_round():
    again = {
        "until": "left == 0",
        "steps": {"mark": "d4"},
        "next": {"left": "left - 1", "hits": "hits + (hand cs>= mark)"},
    }
    rules = {"own.again": {"facts": {"hand": "1d4", "left": 2, "hits": 0}, "repeat": again}}
    rule = own(rules, steps={"roll": "pool(d4)", "twice": "own.again(hand = roll)", "hits": "twice.hits"})
    assert adjudge.rule(rule).distributions["hits"] == odds_of(d4.map(lambda face: 2 @ (d4 <= face)))


def test_a_repeat_that_steps_past_its_end_says_where_it_had_got_to():
    repeat = {"until": "hp == 0", "steps": {"hit": "d6"}, "next": {"hp": "hp - hit"}}
    ruling = adjudge.rule({"rule": "own.fall", "define": {"facts": {"hp": 5}, "repeat": repeat}})
    with pytest.raises(adjudge.BadInput, match=r"still going on when hp is -\d+"):
        ruling.to_dict()
