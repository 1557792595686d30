"""Checks on rulings: their odds and their citations."""

import json
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from adjudge.bots.playout import play_out
from adjudge.conformance.expecting import expect, some
from adjudge.core import limits
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.exhaustive import ExhaustiveDice, explore
from adjudge.core.dice.sources import Dice
from adjudge.core.errors import BadInput, Refused
from adjudge.core.reading.documents import Document
from adjudge.core.rules.own.definition import is_own
from adjudge.core.rules.own.roll import OwnRoll
from adjudge.core.rules.ruling import R, RecalledRuling, Ruling
from adjudge.core.rules.situations import rule_on
from adjudge.core.rules.system import System
from adjudge.core.rules.tables import MARKS

_BATTLES_FOR_KEYS = 8
_OWN_BRANCHES = 2_000


class _PlainDice(ExhaustiveDice):
    """They take every face and every pair of totals, whatever a rule says that it needs."""

    against, opposed, part = Dice.against, Dice.opposed, Dice.part


def check_rules(system: System, strict: bool) -> None:
    system.tables.to_dict()
    for rule in system.rules:
        ruling = rule_on(Document.parse(system.starter(rule), f"the starter of {rule.name}"))
        expect(ruling.rule == rule.name, f"the starter of {rule.name} is for {ruling.rule}")
        for odds in (ruling.odds, *ruling.distributions.values()):
            expect(sum(odds.values()) == 1, f"the odds of {rule.name} do not sum to 1")
        result = json.loads(json.dumps(ruling.roll(seed=1).to_dict()))["result"]
        expect(result["outcome"] in ruling.odds, f"{rule.name} rolled an outcome that has no odds")
        if strict:
            check_ruling(ruling)


def check_ruling(ruling: Ruling[Any]) -> None:
    for _, _, label, written, _ in ruling.working.lines:
        by_hand = [each for each in written.split("+") if each and each not in MARKS]
        expect(not by_hand, f"the step '{label}' of {ruling.rule} cites {written}, and does not read it")
    if not ruling.refused:
        claimed = {"outcome": ruling.odds, **ruling.distributions}
        for field, spread in _plain_odds(ruling.to_roll, tuple(claimed)).items():
            expect(
                spread == claimed[field],
                f"the odds of the {field} in {ruling.rule} differ from those of every face in turn: "
                "it uses a die for more than it told `against` or `opposed`",
            )


@lru_cache(4096, typed=True)
def _plain_odds(roll: Any, fields: tuple[str, ...]) -> dict[str, dict[Any, Fraction]]:
    # The language's dice are slow to go through one by one, and have their own tests.
    left = iter(range(_OWN_BRANCHES if isinstance(roll, OwnRoll) else limits.BRANCHES))

    def counted(dice: Dice) -> Any:
        if next(left, None) is None:
            raise BadInput("has too many branches")
        return roll.roll(dice)

    try:
        branches, every = explore(counted, kind=_PlainDice)
    except BadInput:  # too many to go through
        return {}
    spreads: dict[str, dict[Any, Fraction]] = {field: {} for field in fields}
    for result, ways in branches:
        for field, spread in spreads.items():
            value = result._asdict()[field] if field != "outcome" else result.outcome
            spread[value] = spread.get(value, 0) + Fraction(ways, every)
    return spreads


def check_marks(battle: RecordedBattle, picks: Dice) -> None:
    """Nothing is typed in a shipped scenario, so none of its steps is the user's."""
    engine = battle.engine
    orders = [*engine.orders(), *engine.attempts()]
    rulings = []
    for order in orders:
        with suppress(Refused):
            rulings.append(engine.judge(order)[0])
    risks = [plan.risk for plan in engine.game.plans(engine.known())]
    for ruling in some([each for each in (*rulings, *risks) if each], picks, 3):
        check_ruling(ruling)
        check_not_yours(ruling.to_brief_dict())


def check_not_yours(ruling: Mapping[str, Any]) -> None:
    """A rule of one's own is all the user's."""
    for step in () if is_own(ruling["rule"]) else ruling["steps"]:
        fault = f"'{step['label']}' in {ruling['rule']} is marked yours, though nothing was typed"
        expect(step["provenance"] != "yours", fault)


class _SuspiciousPlay(Play):
    """It judges each recalled ruling again before it is rolled."""

    def roll(self, ruling: Ruling[R], text: str, *words: object, secret: bool = False, called: str = "") -> R:
        if isinstance(ruling, RecalledRuling):
            fresh = ruling.judged_afresh()
            expect(
                (ruling.to_roll, ruling.refused) == (fresh.to_roll, fresh.refused),
                f"the `alike` key of {ruling.rule} leaves out a fact: it recalled {ruling.to_roll} "
                f"where the rule gives {fresh.to_roll}",
            )
        return super().roll(ruling, text, *words, secret=secret, called=called)


def check_recalled_rolls(setup: Setup, seed: int) -> None:
    """A key that forgets a fact shows only when two situations share it, so many battles are fought."""
    for number in range(_BATTLES_FOR_KEYS):
        bots = dict.fromkeys(setup.sides, "captain" if number % 4 else "random")
        play_out(setup, seed + number, bots, _SuspiciousPlay)
