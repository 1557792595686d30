"""Dice that somebody asks about: what was understood, a roll of them, and their odds."""

from collections.abc import Iterable
from typing import NamedTuple

from adjudge.core.dice.fields import range_of
from adjudge.core.dice.language.hints import hints
from adjudge.core.dice.language.mistakes import placed
from adjudge.core.dice.language.nodes import is_question
from adjudge.core.dice.language.parsing import parse_dice
from adjudge.core.dice.language.rolling import Roller
from adjudge.core.dice.language.scope import DEPTH, Scope
from adjudge.core.dice.language.wording import Wording
from adjudge.core.dice.notation import notation
from adjudge.core.dice.pool import Totals, totals_of
from adjudge.core.dice.sampling import Estimate, sample
from adjudge.core.dice.sources import Dice, GivenDice, WatchedDice, dice_from


class Rolled(NamedTuple):
    total: int
    faces: list[int]


class TypedDice:
    """Dice notation that somebody typed, ready to be rolled or to have its odds worked out.

    `is_question` tells that the total is 1 for yes and 0 for no.
    """

    def __init__(self, text: str, depth: int = DEPTH) -> None:
        self.pool = notation(text, depth)
        self._text, self._node = text, parse_dice(text)
        self._roller = Roller(GivenDice(()), Scope(depth=depth))
        self.words = Wording(depth=depth).sentence(self._node)
        self.is_question = is_question(self._node)
        self.hints = hints(self._node)
        if meant := range_of(text):
            self.hints.append(f"This is a subtraction. For the range, as old books write it, roll {meant}.")

    def roll(self, faces: Iterable[int] | None = None, seed: int | None = None) -> Rolled:
        seen: list[int] = []
        with dice_from(faces, seed) as dice:
            return Rolled(self._roll(WatchedDice(dice, seen))[0], seen)

    def odds(self, rolls: int | None = None, seed: int | None = None) -> tuple[Totals, Estimate | None]:
        """Return the odds of each total: exact, or estimated from so many `rolls`."""
        if rolls is None:
            return totals_of(self.pool, remember=False), None
        found, estimate = sample(self._roll, rolls, seed)
        return sorted(found.items()), estimate

    def _roll(self, dice: Dice) -> tuple[int, int]:
        roller = self._roller.afresh(dice)
        with placed(self._text):
            return roller.value(self._node), roller.work
