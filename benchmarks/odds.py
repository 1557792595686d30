"""Exact odds beside icepool."""

import sys
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from icepool import Die, coin, d6, d10

import adjudge
from adjudge.core.dice.odds import Odds
from adjudge.lab.rounds import Attack, rounds_to_remove
from benchmarks.measuring import Row, against, agree, cold, duration

TESTS = Path(__file__).parent.parent / "tests"
POINTS, WEAPONS, ROUNDS = 120, 4, 30


def _fractions(die: Die[Any]) -> dict[Any, Fraction]:
    every = die.denominator()
    return {value: Fraction(ways, every) for value, ways in die.items() if ways}


def _our_rounds() -> dict[int, Fraction]:
    hit = Fraction(35, 100)
    damage = {0: 1 - hit} | {total: hit * chance for total, chance in adjudge.odds("2d6").items()}
    return rounds_to_remove(POINTS, [Attack(damage, WEAPONS)], ROUNDS).down_by


def _their_rounds() -> dict[int, Fraction]:
    volley, dealt, down = WEAPONS @ coin(7, 20).if_else(2 @ d6, 0), Die([0]), {}
    for number in range(1, ROUNDS + 1):
        dealt = (dealt + volley).clip(None, POINTS)
        down[number] = dealt.probability(POINTS)
    return down


def dice(quick: bool) -> Iterator[Row]:
    """Dice beside icepool.

    Median CPU time from cold caches, to reduced fractions that are checked to be equal. Adjudge's time
    includes reading the notation. icepool has the quickest form that was found: `10 @ (10 @ d6)` beats
    `100 @ d6`, and adding and clipping round by round beats `time_to_sum`.
    """
    cases: dict[str, tuple[Callable[[], object], ...]] = {
        "`100d6`": (lambda: adjudge.odds("100d6"), lambda: _fractions(10 @ (10 @ d6))),
        "`10d10kh3`": (lambda: adjudge.odds("10d10kh3"), lambda: _fractions(d10.highest(10, 3))),
        f"Rounds to remove {POINTS} points, four weapons at 35% for 2d6": (_our_rounds, _their_rounds),
    }
    for name, works in cases.items():
        agree(name, *(work() for work in works))
        ours, theirs = cold(works, 3 if quick else 21)
        row = {"Question": name, "Adjudge": duration(ours), "icepool": duration(theirs)}
        yield row | {"Times as fast": f"{theirs / ours:.1f}"} | against("3", theirs >= 3 * ours)


def models() -> dict[str, tuple[Mapping[str, Any], Callable[[], Mapping[str, Die[Any]]]]]:
    """For each rule a situation, and the icepool model that the tests hold it to."""
    sys.path.insert(0, str(TESTS))
    oracles = [import_module(f"oracles.{file.stem}") for file in sorted(TESTS.glob("oracles/[a-z]*.py"))]
    return {name: case for oracle in oracles for name, case in oracle.BENCH.items()}


def _our_ruling(situation: Mapping[str, Any]) -> dict[str, Any]:
    ruling = adjudge.rule(situation)
    return {"outcome": ruling.odds, **ruling.distributions}


def _our_odds(roll: Any, fields: list[str]) -> object:
    odds = Odds(roll)
    return [odds.spread(field) for field in fields]


def _their_odds(model: Callable[[], Mapping[str, Die[Any]]]) -> dict[str, Any]:
    return {field: _fractions(die) for field, die in model().items()}


def rules(quick: bool) -> Iterator[Row]:
    """Rules beside icepool.

    Median CPU time from cold caches, for the odds of every outcome and distribution, checked to be equal.
    The icepool models are handed the situation's numbers, so the like-for-like column is Adjudge's odds
    alone. The whole ruling also checks the input, looks up the tables and writes the working.
    """
    for name, (situation, model) in models().items():
        answer = _our_ruling(situation)
        agree(name, answer, _their_odds(model))
        works: list[Callable[[], object]] = [
            partial(_our_odds, adjudge.rule(situation)._roll, list(answer)),
            partial(_our_ruling, situation),
            partial(_their_odds, model),
        ]
        odds, whole, theirs = cold(works, 9 if quick else 101)
        yield {
            "Rule": f"`{name}`",
            "icepool": duration(theirs),
            "Odds alone": duration(odds),
            "Times as fast": f"{theirs / odds:.1f}",
            **against("1", theirs >= odds),
            "Whole ruling": duration(whole),
            "Times as fast, whole": f"{theirs / whole:.2f}",
        }
