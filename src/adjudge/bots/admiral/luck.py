"""Dice for playing options out, so arranged that luck tells them apart as little as it can.

Every option meets the same dice, roll for roll. And over a batch of trials each die falls evenly across its
faces, so that a shot at 25% hits in just one trial of four.
"""

from collections import Counter
from random import Random

from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.dice.sources import Dice
from adjudge.core.rules.ruling import R, Ruling

Roll = tuple[int, str, str, int]
"""The round, the purpose, the piece, and how many such rolls came before."""


class SharedLuck:
    """The dice of some trials. Each die is a fraction for each trial, drawn when it is first wanted."""

    def __init__(self, trials: int, seed: int) -> None:
        self.trials, self.draw = trials, Random(seed).random
        self._rolls: dict[Roll, list[list[float]]] = {}

    def dice_of(self, roll: Roll) -> list[list[float]]:
        return self._rolls.setdefault(roll, [])

    def new_die(self) -> list[float]:
        draw = self.draw
        return sorted([(part + draw()) / self.trials for part in range(self.trials)], key=lambda _: draw())


class TrialDice(Dice):
    def __init__(self, batch: SharedLuck, trial: int, roll: Roll) -> None:
        self._batch, self._trial, self._dice, self._used = batch, trial, batch.dice_of(roll), 0

    def faces(self, count: int, sides: int) -> list[int]:
        return [self.die(sides) for _ in range(count)]

    def die(self, sides: int) -> int:
        if self._used == len(self._dice):
            self._dice.append(self._batch.new_die())
        self._used += 1
        return min(int(self._dice[self._used - 1][self._trial] * sides), sides - 1) + 1


class TrialPlay(Play):
    """Gives each roll its own dice, so that one shot more or less does not shift all that follow."""

    def __init__(self, batch: SharedLuck, trial: int, state: State[Piece]) -> None:
        super().__init__(TrialDice(batch, trial, (0, "", "", 0)))
        self._batch, self._trial, self._state = batch, trial, state
        self._made: Counter[tuple[int, str, str]] = Counter()

    def dice(self, purpose: str, *words: object, secret: bool = False) -> Dice:
        piece = next((word.id for word in words if isinstance(word, Piece)), "")
        kind = self._state.round, purpose, piece
        self._made[kind] += 1
        return TrialDice(self._batch, self._trial, (*kind, self._made[kind]))

    def roll(self, ruling: Ruling[R], text: str, *words: object, secret: bool = False, called: str = "") -> R:
        return ruling.to_roll.roll(self.dice(text, *words))
