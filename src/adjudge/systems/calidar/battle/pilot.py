"""What the acting piece may do on the map in the movement phase."""

from collections.abc import Iterator

from adjudge.geometry.hexes import Hex, ahead, moved, turned
from adjudge.kit import Order
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.helm import (
    WAYS,
    Bar,
    Helm,
    Step,
    attempt,
    handling_of,
    helm_of,
    mv_left,
    steps,
)
from adjudge.systems.calidar.battle.routes import Route
from adjudge.systems.calidar.battle.state import Craft, Fight
from adjudge.systems.calidar.terms import HEXSIDE, hexes

END = ("end",)
_OFF_THE_MAP = Bar("map", "That would leave the map.")


class Pilot:
    """One piece at one moment, among the pieces that its side knows of. Make a new one after each order."""

    __slots__ = ("arena", "handling", "helm", "piece", "side", "state", "taken")

    def __init__(self, arena: Arena, state: Fight, piece: Craft) -> None:
        self.arena, self.state, self.piece = arena, state, piece
        self.handling, self.helm, self.side = (
            handling_of(arena, state, piece),
            helm_of(piece),
            HEXSIDE[piece.facing],
        )
        self.taken = {
            (other.at, other.level): other
            for other in state.pieces.values()
            if not (other.out or other is piece or piece.side in other.hidden_from)
        }

    def orders(self) -> list[Order]:
        piece, allowed = self.piece, steps(self.handling, self.helm)
        room = self.room(self.side, mv_left(self.handling, self.helm))
        orders = [
            order
            for order, step in allowed.items()
            if step.forward <= room and not (step.rise and self.obstacle(piece.at, piece.level + step.rise))
        ]
        return orders + [order for order in self._others() if not self.bar(order)]

    def _others(self) -> Iterator[Order]:
        piece = self.piece
        if self.handling.winged:
            yield ("power",)
            depths = {self.deepest_dive(), *[piece.level - other.level for other in self.taken.values()]}
            yield from (("dive", depth) for depth in sorted(depths) if depth > 1)
        elif other := self.taken.get((ahead(piece.at, self.side), piece.level)):
            yield ("ram", other.id)
        if not self.helm.spent:
            yield from (("swing", way) for way in WAYS)
        yield END

    def bar(self, order: Order) -> Bar | None:
        """Why an order of the movement phase is refused, if it is."""
        piece, verb = self.piece, order[0]
        if verb == "end":
            return self.stopping(self.helm, piece.at, piece.level)
        if verb == "power":
            return self._power()
        if verb == "swing":
            return self._swing(order[1])
        if verb == "dive":
            return self._dive(order[1])
        if verb == "ram":
            return self.ramming(self.helm, piece.at, piece.level, self.state.pieces[order[1]])
        step = self.step(order)
        if isinstance(step, Bar):
            return step
        if step.rise:
            return self.obstacle(piece.at, piece.level + step.rise)
        room = self.room(self.side, step.forward)
        return (
            self.obstacle(ahead(piece.at, self.side, room + 1), piece.level) if room < step.forward else None
        )

    def step(self, order: Order) -> Step | Bar:
        return steps(self.handling, self.helm).get(order) or attempt(self.handling, self.helm, order)

    def obstacle(self, at: Hex, level: int) -> Bar | None:
        if not self.arena.skies.holds(at):
            return _OFF_THE_MAP
        if not 0 <= level <= max(self.arena.skies.ceiling, self.piece.level):
            return Bar("level", f"Levels run from 0 to {self.arena.skies.ceiling}.")
        other = self.taken.get((at, level))
        return Bar("occupied", f"{other.name} is in the way.") if other else None

    def room(self, side: int, most: int) -> int:
        """How many hexes are free in a straight line, up to `most`."""
        at, level, holds = self.piece.at, self.piece.level, self.arena.skies.holds
        for free in range(most):
            at = ahead(at, side)
            if (at, level) in self.taken or not holds(at):
                return free
        return max(most, 0)

    def blown_back(self) -> int:
        """The hexes that the wind will push it astern when it stops without having moved."""
        return 0 if self.helm.spent else self.room((self.side + 3) % 6, -self.handling.speeds[0])

    def stopped_at(self) -> Hex:
        return ahead(self.piece.at, self.side, -self.blown_back())

    def stalled(self, helm: Helm, at: Hex, level: int) -> bool:
        """Whether it can go no farther ahead."""
        side = (self.side + helm.turned) % 6
        return mv_left(self.handling, helm) < 1 or bool(self.obstacle(ahead(at, side), level))

    def stopping(self, helm: Helm, at: Hex, level: int) -> Bar | None:
        least = self.piece.speed - self.arena.numbers.moving.slowing
        if helm.flown < least and not self.stalled(helm, at, level):
            return Bar("slowing", f"It has too much way on to stop: fly {hexes(least - helm.flown)} more.")
        return None

    def ramming(self, helm: Helm, at: Hex, level: int, target: Craft) -> Bar | None:
        run = self.arena.numbers.fighting.ram_run
        if self.piece.kind != "skyship" or target.out or target.side == self.piece.side:
            return Bar("ram", "Only a skyship can ram, and only an enemy that is still in the fight.")
        if (target.at, target.level) != (ahead(at, (self.side + helm.turned) % 6), level):
            return Bar("ram", "The target must be in the hex straight ahead, at the same level.")
        if min(helm.run, helm.flown) < run or mv_left(self.handling, helm) < 1:
            return Bar("ram", f"Ramming takes a straight run of {hexes(run)} in this move, and 1 MV more.")
        return None

    def _power(self) -> Bar | None:
        if not self.handling.winged or self.piece.winded:
            return Bar("power", "Only a winged monster that is not winded can power through.")
        if self.piece.powering or self.helm.spent or self.helm.shifted:
            return Bar("power", "Powering through is declared once, before moving.")
        return None

    def _swing(self, way: str) -> Bar | None:
        piece = self.piece
        if way not in WAYS:
            return Bar("way", "Swing to port or to starboard.")
        if self.helm.spent or (piece.speed > 0 and not self.stalled(self.helm, piece.at, piece.level)):
            return Bar("swing", "Swinging is a whole move, for a piece that lies still or cannot go ahead.")
        return None

    def deepest_dive(self) -> int:
        return min(self.arena.numbers.moving.dive * self.piece.mv, self.piece.level)

    def _dive(self, levels: int) -> Bar | None:
        if not self.handling.winged:
            return Bar("dive", "Only a winged monster can make a power dive.")
        if not 1 <= levels <= self.deepest_dive():
            return Bar("dive", f"It can dive {self.deepest_dive()} levels at most.")
        if mv_left(self.handling, self.helm) < 1:
            return Bar("mv", "A dive takes 1 MV, and none is left.")
        return self.obstacle(ahead(self.piece.at, self.side), self.piece.level - levels)

    def place(self, way: tuple[int, int]) -> Hex:
        """The hex that a point of a route lies in."""
        return moved(self.piece.at, turned(way, self.side))

    def is_open(self, route: Route, rise: int = 0) -> bool:
        """Whether a route can be flown here, then change level by `rise`, and stop."""
        level, end = self.piece.level, self.place(route.end)
        if any(self.obstacle(self.place(way), level + up) for way, up in route.path):
            return False
        level += route.rise + rise
        return not ((rise and self.obstacle(end, level)) or self.stopping(route.helm, end, level))
