"""The acting figure at one moment, and what Eclipse's orders have in common."""

from collections.abc import Iterable, Sequence
from math import dist, inf

from adjudge import kit
from adjudge.geometry.barriers import in_the_clear
from adjudge.kit import Action, Order, Waivable
from adjudge.systems.eclipse.battle.board import Board, Spot
from adjudge.systems.eclipse.battle.state import Figure, Skirmish


class Turn(kit.Turn[object, Skirmish, Figure]):
    """The acting figure at one moment. `whole` is whether the figure has all its actions left."""

    def __init__(self, game: object, state: Skirmish, board: Board) -> None:
        self.game, self.state, self.board = game, state, board
        self.piece = state.pieces[state.queue[0]]
        self.whole = self.piece.actions >= self.board.numbers.turns.actions
        self._foes: list[Figure] | None = None
        self._near: list[Figure] | None = None
        self._in_sight: list[Figure] | None = None

    @property
    def foes(self) -> list[Figure]:
        if self._foes is None:
            self._foes = self.state.enemies(self.piece)
        return self._foes

    @property
    def near(self) -> list[Figure]:
        """The foes in reach."""
        if self._near is None:
            self._near = self.board.in_reach(self.piece, self.foes)
        return self._near

    def nearest_first(self) -> list[Figure]:
        at = self.piece.at
        foes = sorted(self.foes, key=lambda foe: dist(at, foe.at))
        if not foes or dist(at, foes[0].at) >= self.board.numbers.fighting.reach + 1:
            self._near = []
        return foes

    @property
    def in_sight(self) -> list[Figure]:
        """The foes that no barrier screens."""
        if not self.board.barriers:
            return self.foes
        if self._in_sight is None:
            clear = in_the_clear(self.board.barriers, self.piece.at, [foe.at for foe in self.foes], inf)
            self._in_sight = [foe for foe in self.foes if foe.at in clear]
        return self._in_sight

    @property
    def screened(self) -> bool:
        """Whether barriers screen it from every foe. One foe in sight settles that."""
        if self._in_sight or not self.board.barriers or not self.foes:
            return False
        return all(self.board.barrier(self.piece.at, foe.at) for foe in self.foes)

    @property
    def feet(self) -> int:
        """How far the next move may go. Nobody runs with an enemy in reach."""
        figure = self.piece
        if figure.perch:
            return 0
        return figure.run if figure.run > figure.walk and self.whole and not self.near else figure.walk

    def spend(self, *, everything: bool = False) -> None:
        """Use one action, or all. A figure leaves the queue by running out of them."""
        figure = self.piece
        if self.whole:
            figure.gait = "still"  # last turn's move has counted until now
        figure.actions = 0 if everything else figure.actions - 1


def blocked(verb: str, board: Board, start: Spot, end: Spot) -> Iterable[Waivable]:
    barrier = board.barrier(start, end)
    return [Waivable(verb, f"{barrier.name} is in the way (a stand-in rule).")] if barrier else ()


class Occasional(Action[Turn]):
    """An order of one word, which is shown only while it is legal: a phone has no room for the rest."""

    def attempts(self, turn: Turn) -> Iterable[Order]:
        return ()

    def if_legal(self, turn: Turn) -> Sequence[Order]:
        """For `orders`, after a quick test that spares most figures the wording of their refusals."""
        return () if any(self.refusals(turn)) else [(self.name,)]
