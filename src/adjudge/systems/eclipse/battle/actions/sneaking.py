"""Getting out of sight, and searching for those who have."""

from collections.abc import Iterator, Sequence

from adjudge.kit import Action, Order, Play, Refusal, Waivable
from adjudge.systems.eclipse.battle import hiding
from adjudge.systems.eclipse.battle.turn import Occasional, Turn


class Hide(Occasional):
    name, label = "hide", "Hide"

    def orders(self, turn: Turn) -> Sequence[Order]:
        is_seen = len(turn.piece.hidden_from) < len(turn.board.scenario.sides) - 1
        return [("hide",)] if turn.whole and is_seen and not turn.near and self._screened(turn) else ()

    def _screened(self, turn: Turn) -> bool:
        """In cover, or behind a barrier from every enemy that is known."""
        return bool(turn.board.covers(turn.piece.at)) or turn.screened

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        if not turn.whole:
            yield Waivable("hide", "Hiding takes a whole turn.")
        if len(turn.piece.hidden_from) >= len(turn.board.scenario.sides) - 1:
            yield Refusal("hide", "No enemy can see this figure as it is.")
        if turn.near:
            yield Waivable("hide", "Nobody can hide with an enemy in reach.")
        if not self._screened(turn):
            yield Waivable("hide", "Hiding needs cover.")

    def apply(self, turn: Turn, play: Play) -> None:
        turn.spend(everything=True)
        hiding.hide(turn.board, turn.state, turn.piece, play)


class Camouflage(Occasional):
    """An elyrial's way to hide, which needs no cover. It serves once in each place."""

    name, label = "camouflage", "Camouflage"

    def orders(self, turn: Turn) -> Sequence[Order]:
        return self.if_legal(turn) if turn.piece.elyrial else ()

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        figure = turn.piece
        if not figure.elyrial:
            yield Waivable("camouflage", "Only an elyrial can change color.")
        if figure.camouflaged:
            yield Waivable("camouflage", f"{figure.name} already has the colors of this place.")
        if not turn.whole:
            yield Waivable("camouflage", "Camouflage takes a whole turn.")
        if turn.near:
            yield Waivable("camouflage", "Nobody can hide with an enemy in reach.")

    def apply(self, turn: Turn, play: Play) -> None:
        turn.spend(everything=True)
        turn.piece.camouflaged = True
        play.tell("{} takes on the colors of the place.", turn.piece)
        hiding.hide(turn.board, turn.state, turn.piece, play)


class Search(Action[Turn]):
    name, label = "search", "Search"

    def orders(self, turn: Turn) -> list[Order]:
        return [("search",)]

    def apply(self, turn: Turn, play: Play) -> None:
        figure = turn.piece
        turn.spend(everything=True)
        play.could_find()
        hidden = [foe for foe in turn.foes if figure.side in foe.hidden_from]
        found = [
            foe for foe in hidden if hiding.sees(turn.board, turn.state, figure, foe, play, searching=True)
        ]
        for foe in found:
            hiding.find(turn.state, figure, foe, play)
        if not found:
            play.tell("{} searches, and finds nobody.", figure)
