"""The orders of the helm: going ahead, turning and changing level."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from adjudge.kit import Order, Play, Refusal, Waivable
from adjudge.systems.calidar.battle import helm, movement
from adjudge.systems.calidar.battle.actions.maneuvers import swerve
from adjudge.systems.calidar.battle.helm import WAYS, Step
from adjudge.systems.calidar.battle.pilot import WINDED, Pilot
from adjudge.systems.calidar.battle.turn import Action, Turn


class Steering(Action):
    """An order that is one `Step` of a move."""

    phases = ("movement",)

    def step(self, pilot: Pilot, word: Any) -> Step:
        raise NotImplementedError

    def refusals(self, turn: Turn, word: Any) -> Sequence[Refusal]:
        if turn.piece.winded:
            return [WINDED]
        step = self.step(turn.pilot, word)
        if not (step.rise or step.forward):
            return step.refusals
        found = [*step.refusals, *turn.pilot.obstacles(step)]
        if found and not all(isinstance(each, Waivable) for each in found):
            # It cannot be allowed, and the first rule in the way is still the one to tell.
            return [Refusal(*found[0])]
        return found

    def apply(self, turn: Turn, play: Play, word: Any) -> None:
        movement.take(turn.piece, self.step(turn.pilot, word))


@cache
def _aheads(most: int) -> Sequence[Order]:
    return tuple(("ahead", count) for count in range(1, most + 1))


class Ahead(Steering):
    name, label, parameters = "ahead", "Go ahead {hexes}", {"hexes": int}

    def orders(self, turn: Turn) -> Sequence[Order]:
        return _aheads(turn.pilot.headway)

    def attempts(self, turn: Turn) -> list[Order]:
        return [("ahead", 1)]

    def refusals(self, turn: Turn, word: int) -> Sequence[Refusal]:
        return () if 0 < word <= turn.pilot.headway else super().refusals(turn, word)

    def step(self, pilot: Pilot, count: int) -> Step:
        return helm.go_ahead(pilot.handling, pilot.helm, count)


class Veer(Steering):
    name, label, parameters = "turn", "Turn to {side}", {"side": str}

    def orders(self, turn: Turn) -> Sequence[Order]:
        return turn.pilot.choices.turns

    def attempts(self, turn: Turn) -> list[Order]:
        return [("turn", way) for way in WAYS]

    def step(self, pilot: Pilot, way: str) -> Step:
        return helm.turn(pilot.handling, pilot.helm, way, False)


class Bank(Steering):
    name, label, parameters = "bank", "Bank to {side}, dropping a level", {"side": str}

    def orders(self, turn: Turn) -> Sequence[Order]:
        pilot, banks = turn.pilot, turn.pilot.choices.banks
        return banks if banks and not pilot.obstacle(turn.piece.at, turn.piece.level - 1) else ()

    def step(self, pilot: Pilot, way: str) -> Step:
        return helm.turn(pilot.handling, pilot.helm, way, True)


class Climb(Steering):
    name, label, parameters = "climb", "Climb {levels}", {"levels": int}

    def orders(self, turn: Turn) -> list[Order]:
        climbs = turn.pilot.choices.climbs
        return turn.pilot.shifts("climb", climbs, 1) if climbs else []

    def step(self, pilot: Pilot, levels: int) -> Step:
        return helm.shift(pilot.handling, pilot.helm, levels, 1)


class Sink(Steering):
    name, label, parameters = "sink", "Sink {levels}", {"levels": int}

    def orders(self, turn: Turn) -> list[Order]:
        sinks = turn.pilot.choices.sinks
        return turn.pilot.shifts("sink", sinks, -1) if sinks else []

    def step(self, pilot: Pilot, levels: int) -> Step:
        return helm.shift(pilot.handling, pilot.helm, levels, -1)


class Swing(Action):
    name, label, parameters = "swing", "Swing to {side} on the spot", {"side": str}
    phases = ("movement",)

    def orders(self, turn: Turn) -> Sequence[Order]:
        return [("swing", way) for way in WAYS] if turn.pilot.may_swing() else ()

    def refusals(self, turn: Turn, way: str) -> Iterator[Refusal]:
        if way not in WAYS:
            yield Refusal("way", "Swing to port or to starboard.")
        if turn.piece.winded:
            yield WINDED
        if not turn.pilot.may_swing():
            yield Waivable(
                "swing", "Swinging is a whole move, for a piece that is hovering or cannot go ahead."
            )

    def apply(self, turn: Turn, play: Play, way: str) -> None:
        piece, blown = turn.piece, movement.drift_back(turn, play)
        swerve(piece, way)
        if blown:
            play.tell("{} swings round to face {}.", piece, piece.facing.upper())
        else:
            piece.move.turns += 1
            movement.finish(turn, play)
