"""Where the acting piece can go on the map in the movement phase."""

from collections.abc import Sequence
from functools import lru_cache

from adjudge.geometry.hexes import SIDES, Hex, Vector, ahead, moved, turned
from adjudge.kit import Order, Refusal, Waivable
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.helm import Choices, MoveSoFar, Step, handling_of, mv_left, prospects
from adjudge.systems.calidar.battle.routes import Route
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.terms import DEGREES, HEXSIDE, hexes

WINDED = Refusal("winded", "It is winded: land, or end the turn to glide with the wind.")
_OFF_THE_MAP = Refusal("map", "That would leave the map.")


@lru_cache(8192)
def _offset(way: Vector, side: int, odd: int) -> tuple[int, int]:
    """The change of column and row along a way, turned to a side, from an even column or an odd one."""
    column, row = moved((odd, 0), turned(way, side))
    return column - odd, row


STEPS = [[_offset(SIDES[0], side, odd) for odd in (0, 1)] for side in range(6)]


class Pilot:
    """Where the acting piece can go on the map.

    One piece at one moment, among the pieces that its side knows of. Make a new one after each order.
    """

    __slots__ = (
        "board",
        "choices",
        "handling",
        "headway",
        "helm",
        "mv_left",
        "piece",
        "side",
        "state",
        "taken",
    )

    def __init__(self, board: Board, state: Fight, piece: Craft) -> None:
        self.board, self.state, self.piece, self.side = board, state, piece, HEXSIDE[piece.facing]
        self.handling = handling_of(board, state, piece)
        self.helm, self.mv_left, self.choices = prospects(self.handling, piece)
        self.taken: dict[tuple[Hex, int], Craft] = {}
        """The other pieces, by hex and level."""
        for other in state.pieces.values():
            if not (other is piece or other.out or other.aboard or piece.side in other.hidden_from):
                self.taken[other.at, other.level] = other
        self.headway = 0
        """How many hexes it can go straight ahead."""
        if piece.winded:
            self.choices = Choices()
        elif self.mv_left > 0:
            self.headway = self._room(self.mv_left)

    def _room(self, most: int) -> int:
        (column, row), level, (width, height) = self.piece.at, self.piece.level, self.board.skies.size
        steps, free = STEPS[self.side], 0
        while free < most:
            across, down = steps[column % 2]
            column, row = column + across, row + down
            if not (0 <= column < width and 0 <= row < height) or ((column, row), level) in self.taken:
                break
            free += 1
        return free

    def obstacle(self, at: Hex, level: int) -> Refusal | None:
        skies = self.board.skies
        if not skies.holds(at):
            return _OFF_THE_MAP
        if not 0 <= level <= self._highest():
            return Refusal("level", f"Levels run from 0 to {skies.ceiling}.")
        other = self.taken.get((at, level))
        return Waivable("occupied", f"{other.name} is in the way.") if other else None

    def obstacles(self, step: Step) -> list[Refusal]:
        """Whatever a step would run into."""
        at, level, found = self.piece.at, self.piece.level, []
        if step.rise and (obstacle := self.obstacle(at, level + step.rise)):
            found.append(obstacle)
        for _ in range(step.forward):
            if obstacle := self.obstacle(at := ahead(at, self.side), level):
                found.append(obstacle)
                if obstacle is _OFF_THE_MAP:
                    break
        return found

    def shifts(self, verb: str, counts: Sequence[int], sign: int) -> list[Order]:
        """The orders to change level by each count that it has room for."""
        at, start, found = self.piece.at, self.piece.level, []
        highest = self._highest()
        for count in counts:
            if 0 <= (level := start + sign * count) <= highest and (at, level) not in self.taken:
                found.append((verb, count))
        return found

    def _highest(self) -> int:
        """The referee may have put it above the ceiling, and then it can still come down."""
        ceiling = self.board.skies.ceiling
        return ceiling if self.piece.level <= ceiling else self.piece.level

    def drift(self, side: int, most: int) -> int:
        """How far the wind can carry it. A hidden piece does not stop it, since that would give one away."""
        at, level, holds = self.piece.at, self.piece.level, self.board.skies.holds
        for free in range(most):
            other = self.taken.get((at := ahead(at, side), level))
            if (other and not other.hidden_from) or not holds(at):
                return free
        return max(most, 0)

    def blown_back(self) -> int:
        """The hexes that the wind will push it astern when it stops without having moved."""
        return 0 if self.helm.spent else self.drift((self.side + 3) % 6, -self.handling.speeds[0])

    def stopped_at(self) -> Hex:
        return ahead(self.piece.at, self.side, -self.blown_back())

    def downwind(self) -> int:
        """The hexside that it would glide across. Of two as near to the wind, it is the clockwise one."""
        return (DEGREES[self.state.wind_from] + 210) % 360 // 60

    def stalled(self, helm: MoveSoFar, at: Hex, level: int) -> bool:
        """Whether it can go no farther ahead."""
        side = (self.side + helm.turned) % 6
        return mv_left(self.handling, helm) < 1 or bool(self.obstacle(ahead(at, side), level))

    def least_way(self) -> int:
        """The hexes that it must fly if it can. Sails and wings cannot hover."""
        table, piece = self.board.numbers.moving, self.piece
        least = table.least_way if piece.drive in ("sails", "wings") else 0
        return slowed if (slowed := piece.speed - table.slowing) > least else least

    def must_go_on(self) -> bool:
        return self.headway > 0 and self.helm.flown < self.least_way()

    def stopping(self, helm: MoveSoFar, at: Hex, level: int) -> Sequence[Refusal]:
        short = self.least_way() - helm.flown
        if short > 0 and not self.stalled(helm, at, level):
            return [Waivable("slowing", f"It cannot stop so short: go ahead {hexes(short)} more.")]
        return ()

    def may_swing(self) -> bool:
        if self.helm.spent or self.piece.winded:
            return False
        return not self.headway or (self.piece.speed < 1 and not self.least_way())

    def deepest_dive(self) -> int:
        piece, numbers = self.piece, self.board.numbers
        innate = piece.mv * (numbers.flying.doubled if piece.doubled else 1)
        return min(numbers.moving.dive * innate, piece.level)

    def place(self, way: tuple[int, int]) -> Hex:
        """The hex that a point of a route lies in."""
        (column, row), (across, down) = self.piece.at, _offset(way, self.side, self.piece.at[0] % 2)
        return column + across, row + down

    def is_open(self, route: Route, rise: int = 0) -> bool:
        """Whether a route can be flown here, then change level by `rise`, and stop."""
        end, level, (width, height) = self.piece.at, self.piece.level, self.board.skies.size
        for way, up in route.path:
            end = column, row = self.place(way)
            on_the_map = 0 <= column < width and 0 <= row < height and level + up >= 0
            if not on_the_map or (end, level + up) in self.taken:
                return False
        return self.can_stop(route, end, rise)

    def can_stop(self, route: Route, end: Hex, rise: int) -> bool:
        """Check as `is_open` does, for a route that is known to get to its `end`."""
        level = self.piece.level + route.rise + rise
        return not ((rise and self.obstacle(end, level)) or self.stopping(route.helm, end, level))
