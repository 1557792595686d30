"""Getting up to a perch, and down again."""

from collections.abc import Iterator, Sequence

from adjudge.kit import Order, Play, Refusal, Risk, Waivable
from adjudge.systems.eclipse.battle import hiding, movement, wounds
from adjudge.systems.eclipse.battle.turn import Occasional, Turn


class Climb(Occasional):
    name, label = "climb", "Climb up"
    told = "{} climbs to {} ft."

    def rise(self, turn: Turn) -> int:
        return turn.board.numbers.heights.ascent

    def orders(self, turn: Turn) -> Sequence[Order]:
        return self.if_legal(turn) if turn.board.scenario.perches and turn.board.way_up(turn.piece) else ()

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        if not turn.board.way_up(turn.piece):
            yield Waivable(self.name, f"There is no higher perch where {turn.piece.name} is.")

    def apply(self, turn: Turn, play: Play) -> None:
        figure, perch = turn.piece, turn.board.way_up(turn.piece)
        turn.spend()
        reached = figure.perch + self.rise(turn)
        figure.perch = min(reached, perch.height) if perch else reached
        movement.after_moving(turn.state, figure)
        play.tell(self.told, figure, figure.perch)


class Jump(Climb):
    name, label = "jump", "Jump up"
    told = "{} jumps up to {} ft."

    def rise(self, turn: Turn) -> int:
        return turn.board.numbers.heights.jump * turn.piece.stature

    def orders(self, turn: Turn) -> Sequence[Order]:
        return self.if_legal(turn) if turn.piece.elyrial else ()

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        if not turn.piece.elyrial:
            yield Waivable("jump", "Only an elyrial jumps so high: climb instead.")
        yield from super().refusals(turn)


class _Down(Occasional):
    def orders(self, turn: Turn) -> Sequence[Order]:
        return self.if_legal(turn) if turn.piece.perch else ()

    def refusals(self, turn: Turn) -> Iterator[Refusal]:
        if not turn.piece.perch:
            yield Refusal(self.name, f"{turn.piece.name} is on the ground already.")


class Descend(_Down):
    name, label = "descend", "Climb down"

    def apply(self, turn: Turn, play: Play) -> None:
        figure = turn.piece
        turn.spend()
        figure.perch = max(figure.perch - turn.board.numbers.turns.descent, 0)
        movement.after_moving(turn.state, figure)
        play.tell("{} climbs down to {}.", figure, f"{figure.perch} ft" if figure.perch else "the ground")


class Fall(_Down):
    """It is offered only where it is harmless, so that no tap is a trap. Typed, it may hurt."""

    name, label = "fall", "Drop to the ground"

    def orders(self, turn: Turn) -> Sequence[Order]:
        return self.if_legal(turn) if turn.piece.perch and not wounds.of_fall(turn.board, turn.piece) else ()

    def risk(self, turn: Turn) -> Risk | None:
        figure, points = turn.piece, wounds.of_fall(turn.board, turn.piece)
        if not points:
            return None
        cost = f"A drop of {figure.perch} ft costs {wounds.in_words(points)}"
        return Risk(warning=f"{cost}, and {figure.name} can take {wounds.left(figure) - 1}.")

    def apply(self, turn: Turn, play: Play) -> None:
        figure, feet, points = turn.piece, turn.piece.perch, wounds.of_fall(turn.board, turn.piece)
        turn.spend()
        figure.perch = 0
        movement.after_moving(turn.state, figure)
        if not points:
            play.tell("{} drops {} ft to the ground, unharmed.", figure, feet)
            return
        hiding.break_out(turn.state, figure, play)
        play.tell("{} drops {} ft to the ground. Wound points: {}.", figure, feet, points)
        play.blow(None, "fall", figure, min(points, wounds.left(figure)))
        wounds.hurt(figure, points, play)
