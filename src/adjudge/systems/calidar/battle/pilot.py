"""What the acting piece may do on the map in the movement phase."""

from adjudge.geometry.hexes import Hex, ahead, moved, turned
from adjudge.kit import Order
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.helm import (
    WAYS,
    Bar,
    Helm,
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
        piece, level = self.piece, self.piece.level
        room = self.room(self.side, mv_left(self.handling, self.helm))
        orders = [
            order
            for order, (_, forward, rise) in steps(self.handling, self.helm).items()
            if forward <= room and not (rise and self.obstacle(piece.at, level + rise))
        ]
        if self.handling.winged:
            depths = {self.deepest_dive(), *[level - other.level for other in self.taken.values()]}
            orders += [("dive", depth) for depth in sorted(depths) if depth > 1 and not self._dive(depth)]
            orders += [] if self._power() else [("power",)]
        elif not room and (other := self.taken.get((ahead(piece.at, self.side), level))):
            orders += [] if self.ramming(self.helm, piece.at, level, other) else [("ram", other.id)]
        if self.may_swing():
            orders += [("swing", way) for way in WAYS]
        return orders if room and self.helm.flown < self.least_way() else [*orders, END]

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
        step = steps(self.handling, self.helm).get(order) or attempt(self.handling, self.helm, order)
        if isinstance(step, Bar):
            return step
        if step.rise:
            return self.obstacle(piece.at, piece.level + step.rise)
        room = self.room(self.side, step.forward)
        return (
            self.obstacle(ahead(piece.at, self.side, room + 1), piece.level) if room < step.forward else None
        )

    def obstacle(self, at: Hex, level: int) -> Bar | None:
        skies = self.arena.skies
        if not skies.holds(at):
            return _OFF_THE_MAP
        if level < 0 or (level > skies.ceiling and level > self.piece.level):
            return Bar("level", f"Levels run from 0 to {skies.ceiling}.")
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

    def least_way(self) -> int:
        """The hexes that it must fly if it can. Sails and wings cannot hover."""
        table = self.arena.numbers.moving
        return max(
            self.piece.speed - table.slowing, table.least_way * (self.piece.drive in ("sails", "wings"))
        )

    def stopping(self, helm: Helm, at: Hex, level: int) -> Bar | None:
        short = self.least_way() - helm.flown
        if short > 0 and not self.stalled(helm, at, level):
            return Bar("slowing", f"It cannot stop so short: go ahead {hexes(short)} more.")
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

    def may_swing(self) -> bool:
        piece = self.piece
        if self.helm.spent:
            return False
        return (piece.speed < 1 and not self.least_way()) or self.stalled(self.helm, piece.at, piece.level)

    def _swing(self, way: str) -> Bar | None:
        if way not in WAYS:
            return Bar("way", "Swing to port or to starboard.")
        if not self.may_swing():
            return Bar("swing", "Swinging is a whole move, for a piece that is hovering or cannot go ahead.")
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
