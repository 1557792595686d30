"""What all of Calidar's actions share."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from adjudge import kit
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.pilot import Pilot
from adjudge.systems.calidar.battle.scenario import Skies
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.terms import HELM, Chapter

Game = kit.Game[Fight, Skies, Numbers]
END = ("end",)


class Turn(kit.Turn[Game, Fight, Craft]):
    pilot: Pilot
    """Only in the movement phase."""
    shots: list[kit.Order] | None = None
    """The legal shots, once they have been listed."""

    def __init__(self, game: Game, state: Fight, board: Board, piece: Craft | None = None) -> None:
        """With `piece`, it is the part that another than the acting piece has in the turn."""
        self.game, self.board, self.state = game, board, state
        self.piece = piece or state.pieces[state.queue[0]]
        if state.phase == "movement" and piece is None:
            self.pilot = Pilot(self.board, state, self.piece)

    _heroes: list[Craft] | None = None

    def heroes(self) -> list[Craft]:
        """Those aboard the piece who are still in the fight."""
        if self._heroes is None:
            self._heroes = self.state.heroes(self.piece)
        return self._heroes

    def helm(self) -> str | None:
        """The station that commands the piece, if players can share it."""
        return HELM if self.piece.kind == "skyship" or self.state.passengers(self.piece) else None

    def part_of(self, hero: Craft) -> "Turn":
        """The part that one who is aboard has in this turn."""
        return Turn(self.game, self.state, self.board, hero)

    def finish(self) -> None:
        del self.state.queue[0]


class Action(kit.Action[Turn]):
    """An order of Calidar's.

    Unless it says otherwise, it is the helm's order, and is shown only while it is legal.
    """

    def attempts(self, turn: Turn) -> Iterable[kit.Order]:
        return ()

    def station(self, turn: Turn, *words: Any, **_: Any) -> str | None:
        return turn.helm()

    def allows(self, turn: Turn, *words: Any) -> bool:
        return not any(self.refusals(turn, *words))


class ChapterAction(Action):
    """An order of an optional chapter. It is worked out only where the scenario has that in play."""

    chapter: ClassVar[Chapter]

    def orders(self, turn: Turn) -> Iterable[kit.Order]:
        return self.choices(turn) if self.chapter in turn.board.chapters else ()

    def choices(self, turn: Turn) -> Iterable[kit.Order]:
        raise NotImplementedError

    def refusals(self, turn: Turn, *words: Any, **_: Any) -> Iterator[kit.Refusal]:
        if self.chapter not in turn.board.chapters:
            yield kit.Refusal("chapter", f"That order needs `chapters: [{self.chapter}]` in the scenario.")
        yield from self.obstacles(turn, *words)

    def obstacles(self, turn: Turn, *words: Any, **_: Any) -> Iterable[kit.Refusal]:
        raise NotImplementedError
