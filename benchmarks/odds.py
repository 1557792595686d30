"""Exact odds beside icepool and dyce."""

import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial, reduce
from importlib import import_module
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from dyce import H, P, explode_n
from dyce.h import aggregate_weighted
from icepool import Die, coin, d6, d10

import adjudge
from adjudge.core.dice.language.scope import DEPTH
from adjudge.core.dice.odds import Odds
from adjudge.core.reading.documents import Document
from adjudge.core.rules.own.finding import examples
from adjudge.lab.rounds import DamageOdds, rounds_to_remove
from benchmarks.measuring import Row, against, agree, cold, duration

TESTS = Path(__file__).parent.parent / "tests"
POINTS, WEAPONS, ROUNDS = 120, 4, 30
VOLLEY = {**Document.read(examples()["own.volley"]).data, "shots": 40}
D = TypeVar("D")


def _fractions(die: Mapping[Any, int]) -> dict[Any, Fraction]:
    every = sum(die.values())
    return {value: Fraction(ways, every) for value, ways in die.items() if ways}


def _our_rounds() -> dict[int, Fraction]:
    hit = Fraction(35, 100)
    damage = {0: 1 - hit} | {total: hit * chance for total, chance in adjudge.odds("2d6").items()}
    return rounds_to_remove(POINTS, [DamageOdds(damage, WEAPONS)], ROUNDS).down_by


def _their_rounds() -> dict[int, Fraction]:
    volley, dealt, down = WEAPONS @ coin(7, 20).if_else(2 @ d6, 0), Die([0]), {}
    for number in range(1, ROUNDS + 1):
        dealt = (dealt + volley).clip(None, POINTS)
        down[number] = dealt.probability(POINTS)
    return down


def _dyce_rounds() -> dict[int, Fraction]:
    shot = aggregate_weighted([(2 @ H(6), 7), (H([0]), 13)])
    volley, dealt, down = WEAPONS @ shot, H([0]), {}
    for number in range(1, ROUNDS + 1):
        dealt = (dealt + volley).apply(partial(min, POINTS))
        down[number] = Fraction(dealt.get(POINTS, 0), dealt.total)
    return down


def _our_volley() -> dict[int, Fraction]:
    return adjudge.rule(VOLLEY).distribution("slain")


def _ten_again(kind: Callable[[dict[int, int]], D]) -> D:
    """The successes of one d10 that scores on 8 or more, and brings another on a 10."""
    ways = {0: 7, 1: 3}
    for _ in range(DEPTH):
        every, after = sum(ways.values()), {score + 1: each for score, each in ways.items()}
        ways = after | {0: 7 * every, 1: 2 * every + after[1]}
    return kind(ways)


def _exploding(sides: int) -> H[int]:
    return explode_n(H(sides), n=DEPTH)


def _rerolled(die: H[int], faces: tuple[int, ...]) -> H[int]:
    return aggregate_weighted((die if face in faces else face, ways) for face, ways in die.items())


class Question(NamedTuple):
    """`target` is how many times as fast as icepool we mean to be."""

    name: str
    target: int
    ours: Callable[[], object]
    icepool: Callable[[], object]
    dyce: Callable[[], object]


def _of_dice(text: str, target: int, icepool: Callable[[], Die[int]], dyce: Callable[[], H[int]]) -> Question:
    return Question(
        f"`{text}`",
        target,
        partial(adjudge.odds, text),
        lambda: _fractions(icepool()),
        lambda: _fractions(dyce()),
    )


QUESTIONS = [
    _of_dice("100d6", 10, lambda: 10 @ (10 @ d6), lambda: 10 @ (10 @ H(6))),
    _of_dice("10d10kh3", 10, lambda: d10.highest(10, 3), lambda: (10 @ P(10)).at(slice(-3, None))),
    Question(
        f"Rounds to remove {POINTS} points, four weapons at 35% for 2d6",
        10,
        _our_rounds,
        _their_rounds,
        _dyce_rounds,
    ),
    _of_dice(
        "20d6ro<=2",
        3,
        lambda: 4 @ (5 @ d6.reroll([1, 2], depth=1)),
        lambda: 4 @ (5 @ _rerolled(H(6), (1, 2))),
    ),
    _of_dice(
        "8d6rr1kh4",
        3,
        lambda: d6.reroll([1], depth="inf").highest(8, 4),
        lambda: (8 @ P(H(range(2, 7)))).at(slice(-4, None)),
    ),
    _of_dice("10d6!", 3, lambda: 10 @ d6.explode(depth=DEPTH), lambda: 10 @ _exploding(6)),
    _of_dice(
        "6d10!kh3",
        3,
        lambda: d10.explode(depth=DEPTH).highest(6, 3),
        lambda: (6 @ P(_exploding(10))).at(slice(-3, None)),
    ),
    _of_dice("30d10cs>=8", 3, lambda: 30 @ (d10 >= 8), lambda: 30 @ H(10).ge(8)),
    _of_dice("12d10!cs>=8", 3, lambda: 12 @ _ten_again(Die), lambda: 12 @ _ten_again(H)),
    Question(
        "A volley of 40 shots: hit, wound and save",
        5,
        _our_volley,
        lambda: _fractions(40 @ (d6 >= 3) @ (d6 >= 4) @ (d6 < 5)),
        lambda: _fractions(reduce(_each_rolls, [H(6).ge(4), H(6).lt(5)], 40 @ H(6).ge(3))),
    ),
]


def _each_rolls(counts: H[int], die: H[bool]) -> H[int]:
    sums = list(accumulate([die] * max(counts), initial=H([0])))
    return aggregate_weighted((sums[count], ways) for count, ways in counts.items())


def dice(quick: bool) -> Iterator[Row]:
    """Dice beside icepool and dyce.

    Median CPU time from cold caches, to reduced fractions that are checked to be equal. Adjudge's time
    includes reading the notation, and for the volley reading and checking its rule. The others
    have the quickest form found: `10 @ (10 @ d6)` beats `100 @ d6`, and adding and clipping round by round
    beats `time_to_sum`. All three work the volley out stage by stage, as its rule is written. The target is
    a number of times icepool's speed, and to be ahead of dyce.
    """
    warnings.filterwarnings("ignore", module="dyce|benchmarks")  # it calls some functions experimental
    for name, target, *works in QUESTIONS:
        for other in works[1:]:
            agree(name, works[0](), other())
        ours, icepools, dyces = cold(works, 3 if quick else 21)
        yield {
            "Question": name,
            "Adjudge": duration(ours),
            "icepool": duration(icepools),
            "Times as fast": f"{icepools / ours:.1f}",
            "dyce": duration(dyces),
            "Times as fast as dyce": f"{dyces / ours:.1f}",
            **against(str(target), icepools >= target * ours and dyces > ours),
        }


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
            partial(_our_odds, adjudge.rule(situation).to_roll, list(answer)),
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
