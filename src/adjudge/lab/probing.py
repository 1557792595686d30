"""Which of a scenario's numbers do nothing, found by changing them and fighting the same battles again.

No game has to say which of its figures count, so this serves every game.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from adjudge.bots.playout import play_out
from adjudge.bots.registry import styles_of
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.rules.ruling import R, Ruling
from adjudge.lab.sweeps.variants import Variants

Change = Mapping[str, int]
"""New values by their paths, which stand or fall together."""

_BATTLES = 6
_MOST_PIECES = 30
_MOST_ORDERS = 60_000  # a few seconds' worth. A change that they do not reach is taken to count


class Probe:
    """A few seeded battles between the styles, to hold changes against."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._styles = setup, list(styles_of(setup.system))
        self._variants = Variants(setup.system, Document.of(setup.data), {}, setup.game.tables)
        self._orders_left = _MOST_ORDERS if len(setup.game.scenario.listed()) <= _MOST_PIECES else 0
        self._unchanged: dict[int, object] = {}

    def idle(self, changes: Sequence[Change]) -> list[Change]:
        """The changes that alter no roll and no result."""
        idle = [each for each in changes if self._is_idle(each, 0)]
        for battle in range(1, _BATTLES):
            idle = self._sifted(idle, battle)
        return idle

    def farthest(self, paths: Sequence[str], start: int, end: int) -> Change:
        """A change from one value toward another, as far as the game readily allows."""
        while self._orders_left > 0 and end != start and not self._changed([dict.fromkeys(paths, end)]):
            end = start + int((end - start) / 2)
        return dict.fromkeys(paths, end) if end != start else {}

    def _is_idle(self, change: Change, battle: int) -> bool:
        return not change or self._goes_alike([change], battle)

    def _sifted(self, changes: list[Change], battle: int) -> list[Change]:
        """Most of what did nothing in one battle does nothing in the next, so they are tried together."""
        if len(changes) < 2:
            return [each for each in changes if self._is_idle(each, battle)]
        if self._goes_alike(changes, battle):
            return changes
        half = len(changes) // 2
        return self._sifted(changes[:half], battle) + self._sifted(changes[half:], battle)

    def _changed(self, changes: Sequence[Change]) -> Setup | None:
        try:
            return self._variants.setup({path: value for each in changes for path, value in each.items()})
        except BadInput:
            return None

    def _goes_alike(self, changes: Sequence[Change], battle: int) -> bool:
        if self._orders_left <= 0 or not (changed := self._changed(changes)):
            return False
        if battle not in self._unchanged:
            self._unchanged[battle] = self._course(self._setup, battle)
        return self._course(changed, battle) == self._unchanged[battle]

    def _course(self, setup: Setup, battle: int) -> object:
        """All that happened in one battle, with the numbers that each of its rolls met."""
        rolls: list[Any] = []

        class Noting(Play):
            def roll(
                self, ruling: Ruling[R], text: str, *words: object, secret: bool = False, called: str = ""
            ) -> R:
                rolls.append(ruling.to_roll)
                return super().roll(ruling, text, *words)

        bots = dict.fromkeys(setup.sides, self._styles[battle % len(self._styles)])
        fought = play_out(setup, battle, bots, Noting)
        self._orders_left -= fought.orders
        ends = [(piece.at, piece.out) for piece in fought.state.pieces.values()]
        return fought.outcome, fought.rounds, fought.orders, fought.blows, ends, rolls
