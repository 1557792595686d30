"""Walking, running and staying put."""

from collections.abc import Iterator

from adjudge.kit import Action, Order, Play, Refusal, Waivable
from adjudge.systems.eclipse.battle import hiding, movement
from adjudge.systems.eclipse.battle.turn import Turn, blocked


class Move(Action[Turn]):
    """A walk takes one action. Anything longer is a run, which takes the turn and breaks hiding."""

    name, label, parameters = "move", "Move to {x}, {y}", {"x": int, "y": int}

    def orders(self, turn: Turn) -> list[Order]:
        return [("move", x, y) for x, y in movement.samples(turn.board, turn.piece, turn.feet)]

    def refusals(self, turn: Turn, x: int, y: int) -> Iterator[Refusal]:
        figure, board, end = turn.piece, turn.board, (x, y)
        if figure.perch:
            yield Refusal("move", f"{figure.name} is {figure.perch} ft up: descend first.")
        elif not board.scenario.holds(end):
            yield Refusal("move", f"{list(end)} is off the map.")
        elif end == figure.at:
            yield Refusal("move", f"{figure.name} is there already.")
        elif board.barriers and (barrier := board.barrier(end, end)):
            yield Refusal(
                "move", f"{list(end)} is inside {barrier.name}, where nobody can stand (a stand-in rule)."
            )
        else:
            yield from self._too_far(turn, end)
            yield from blocked("move", board, figure.at, end)

    def _too_far(self, turn: Turn, end: tuple[int, int]) -> Iterator[Refusal]:
        figure = turn.piece
        if (effort := turn.board.effort(figure.at, end)) > figure.walk and effort > turn.feet:
            takes = (
                f"That takes {effort} ft of movement, climbing included, and {figure.name} has {turn.feet}."
            )
            why = " A run takes a whole turn, with no enemy in reach." if turn.feet < figure.run else ""
            yield Waivable("move", takes + why)

    def apply(self, turn: Turn, play: Play, x: int, y: int) -> None:
        figure, board, start, end = turn.piece, turn.board, turn.piece.at, (x, y)
        running = board.effort(start, end) > figure.walk
        turn.spend(everything=running)
        if running:
            hiding.break_out(turn.state, figure, play)
        movement.go(board, turn.state, figure, end, running)
        verb = "runs" if running else "sneaks" if figure.hidden_from else "walks"
        play.tell("{} {} {}.", figure, verb, movement.Way(board, start, end))


class Wait(Action[Turn]):
    name, label, passes = "wait", "End the turn", True

    def orders(self, turn: Turn) -> list[Order]:
        return [("wait",)]

    def apply(self, turn: Turn, play: Play) -> None:
        turn.spend(everything=True)
        if turn.whole:
            play.tell("{} waits.", turn.piece)
