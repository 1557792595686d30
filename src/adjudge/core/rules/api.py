"""The functions at the top of the package."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from adjudge.core.dice.language.scope import DEPTH
from adjudge.core.dice.notation import notation
from adjudge.core.reading.documents import Document
from adjudge.core.rules.house import House
from adjudge.core.rules.ruling import Ruling
from adjudge.core.rules.situations import rule_on


def rule(
    situation: Mapping[str, Any],
    *,
    dice: Iterable[int] | None = None,
    seed: int | None = None,
    house: Iterable[House] = (),
    sample: int | None = None,
) -> Ruling[Any]:
    """Rule on a situation. With real `dice` or a `seed`, the ruling has a result too.

    With `sample`, the odds of a rule of one's own are estimated from so many rolls.

    >>> rule({"rule": "calidar.commander"}, dice=[9, 9]).result["outcome"]
    'excellent'
    """
    ruling = rule_on(Document.of(situation, folder=Path()), house, sample, seed)
    return ruling if dice is None and seed is None else ruling.roll(dice=dice, seed=seed)


def odds(expression: str, *, depth: int = DEPTH) -> dict[int, Fraction]:
    """The exact chance of each total of some dice. An exploding die is rolled again at most `depth` times.

    >>> odds("2d6")[7]
    Fraction(1, 6)
    """
    return notation(expression, depth).odds()
