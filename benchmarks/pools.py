"""Rules of one's own with pools and repeats, beside icepool."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

import icepool
from icepool import Die, Vector, d, d6

import adjudge
from adjudge.core.dice.language.scope import DEPTH
from adjudge.core.reading.documents import Document
from adjudge.core.rules.own.finding import examples
from benchmarks.measuring import Row, against, agree, cold, duration

TARGET = 2
Model = Callable[..., Mapping[str, Die[Any]]]


def _best(dice: int) -> dict[str, Die[Any]]:
    def outcome(second: int, best: int) -> str:
        return (
            "critical" if second == 6 else "success" if best == 6 else "partial" if best >= 4 else "failure"
        )

    top = d6.pool(dice)[-2:].expand()
    return {"outcome": top.map(outcome), "roll": dice @ d6, "best": top.marginals[1]}


def _push(dice: int, needed: int) -> dict[str, Die[Any]]:
    one = d6.map(lambda face: Vector((int(face == 6), int(face == 1))))
    rolled = cache(lambda count: count @ one if count else Die([Vector((0, 0))]))
    first = rolled(dice)
    again = first.map(lambda sixes, ones: (dice - sixes - ones) * (sixes < needed))
    last = first.map(
        lambda sixes, ones: (
            rolled(dice - sixes - ones) + Vector((sixes, ones)) if sixes < needed else Vector((sixes, 0))
        )
    )
    sixes = last.marginals[0]
    return {
        "outcome": (sixes >= needed).if_else("success", "failure"),
        "first": dice @ d6,
        "pushed": first.marginals[0] < needed,
        "second": again @ d6,
        "sixes": sixes,
        "harm": last.marginals[1],
    }


def _sets(dice: int) -> dict[str, Die[Any]]:
    width = d(10).pool(dice).largest_count()
    outcome = width.map(lambda most: "three or more" if most >= 3 else "a pair" if most == 2 else "no match")
    return {"outcome": outcome, "roll": dice @ d(10), "width": width}


def _wild(trait: int) -> dict[str, Die[Any]]:
    dice = d(trait).explode(depth=DEPTH), d6.explode(depth=DEPTH)
    total = icepool.highest(*dice)
    outcome = total.map(
        lambda n: "fumble" if n == 1 else "raise" if n >= 8 else "success" if n >= 4 else "failure"
    )
    return {
        "outcome": outcome,
        "roll": dice[0] + dice[1],
        "total": total,
        "raises": total.map(lambda n: max((n - 4) // 4, 0)),
    }


def _scores(wanted: int) -> dict[str, Die[Any]]:
    score = d6.highest(4, 3)
    top = score.pool(6)[-2:].expand()
    outcome = top.map(
        lambda second, best: "two good scores" if second >= wanted else "one" if best >= wanted else "none"
    )
    return {"outcome": outcome, "scores": 6 @ score, "best": top.marginals[1], "second": top.marginals[0]}


def _invasion(attackers: int, defenders: int) -> dict[str, Die[Any]]:
    @cache
    def losses(red: int, blue: int) -> Die[Any]:
        won = (
            d6.pool(red).highest(min(red, blue)).sort_pair(">", d6.pool(blue).highest(min(red, blue))).size()
        )
        return won.map(lambda count: Vector((count - min(red, blue), -count)))

    def clash(state: Vector[int]) -> Any:
        ours, theirs = state
        return state + losses(min(3, ours), min(2, theirs)) if ours and theirs else state

    last = Die([Vector((attackers, defenders))]).map(clash, star=False, repeat=attackers + defenders)
    outcome = (last.marginals[1] == 0).if_else("taken", "held")
    return {"outcome": outcome, "attackers": last.marginals[0], "defenders": last.marginals[1]}


QUESTIONS: list[tuple[str, Model, dict[str, int]]] = [
    ("own.best", _best, {"dice": 3}),
    ("own.push", _push, {"dice": 6, "needed": 1}),
    ("own.sets", _sets, {"dice": 6}),
    ("own.wild", _wild, {"trait": 8}),
    ("own.scores", _scores, {"wanted": 15}),
    ("own.invasion", _invasion, {"attackers": 10, "defenders": 10}),
    ("own.push", _push, {"dice": 15, "needed": 4}),
    ("own.sets", _sets, {"dice": 20}),
    ("own.invasion", _invasion, {"attackers": 30, "defenders": 30}),
]


def _ours(situation: Mapping[str, Any]) -> dict[str, Any]:
    ruling = adjudge.rule(situation)
    return {"outcome": ruling.odds, **ruling.distributions}


def _our_odds(roll: Any, fields: list[str]) -> object:
    odds = replace(roll).odds  # a copy has none worked out yet
    return [odds.spread(field) for field in fields]


def _theirs(model: Model, facts: Mapping[str, int]) -> dict[str, Any]:
    return {
        field: {
            value: Fraction(ways, every)
            for every in [die.denominator()]
            for value, ways in die.items()
            if ways
        }
        for field, die in model(**facts).items()
    }


def pools(quick: bool) -> Iterator[Row]:
    """Pools and repeats beside icepool.

    Median CPU time from cold caches, for the odds of the outcome and of every step of a starter, checked to
    be equal. The icepool models are Python that is already compiled, so the like-for-like column is
    Adjudge's odds alone. The whole ruling also reads and checks the rule's text.
    """
    for name, model, facts in QUESTIONS:
        situation = {**Document.read(examples()[name]).data, **facts}
        answer = _ours(situation)
        agree(name, answer, _theirs(model, facts))
        works: list[Callable[[], object]] = [
            partial(_our_odds, adjudge.rule(situation).to_roll, list(answer)),
            partial(_ours, situation),
            partial(_theirs, model, facts),
        ]
        odds, whole, theirs = cold(works, 3 if quick else 11)
        yield {
            "Rule": f"`{name}`, {', '.join(f'{fact} {value}' for fact, value in facts.items())}",
            "icepool": duration(theirs),
            "Odds alone": duration(odds),
            "Times as fast": f"{theirs / odds:.1f}",
            **against(str(TARGET), theirs >= TARGET * odds),
            "Times as fast, whole ruling": f"{theirs / whole:.1f}",
        }
