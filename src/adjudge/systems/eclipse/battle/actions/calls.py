"""The referee calls for a Listen or Spot check: in anybody's turn, at no cost, and hopeless or not."""

from collections.abc import Iterator
from typing import ClassVar

from adjudge.kit import Action, Modifier, Order, Piece, Play, Refusal, Ruling
from adjudge.systems.eclipse.battle import hiding
from adjudge.systems.eclipse.battle.state import Figure
from adjudge.systems.eclipse.battle.turn import Turn, blocked
from adjudge.systems.eclipse.rules.notice import Checks

OFFERED = 5  # of a side's watchers, for each figure that is hidden from it


class Call(Action[Turn]):
    """A check that the referee calls for.

    A hider in plain sight makes it a bluff, which the watcher's player cannot tell from a failure.
    """

    parameters: ClassVar = {"watcher": Piece, "hider": Piece}
    referees = True
    verb: ClassVar[str]

    def attempts(self, turn: Turn) -> Iterator[Order]:
        for hider in turn.state.pieces.values():
            for side in () if hider.out else hider.hidden_from:
                keenness = hiding.keenness(turn.board, hider, self.name)
                for watcher in sorted(turn.state.standing(side), key=keenness, reverse=True)[:OFFERED]:
                    yield self.name, watcher.id, hider.id

    def refusals(self, turn: Turn, watcher: Figure, hider: Figure) -> Iterator[Refusal]:
        if watcher.out:
            yield Refusal(self.name, f"{watcher.name} is out of the fight.")
        if hider.out or hider.side == watcher.side:
            yield Refusal(self.name, f"{hider.name} is not an enemy of {watcher.name} in the fight.")

    def roll(self, play: Play, watcher: Figure, hider: Figure) -> Checks:
        """The watcher's player is told a total without the terms that would give the hider away."""
        play.could_find()
        text, called = f"{{}} {self.verb} for {{}}", f"{{}} {self.verb}"
        checks: Checks = play.roll(play.ruling, text, watcher, hider, secret=True, called=called)
        face = checks.observer - play.ruling.facts["observer_bonus"]
        bonus = getattr(watcher, self.name) + sum(modifier.value for modifier in play.modifiers)
        skill = self.name.capitalize()
        told = "{} rolls {} on a {} check"
        play.tell(told + ", for a total of {}.", watcher, face, skill, face + bonus, veiled=told + ".")
        return checks


class Listen(Call):
    name, label, verb = "listen", "{watcher} listens for {hider}", "listens"

    def ruling(
        self, turn: Turn, modifiers: tuple[Modifier, ...], watcher: Figure, hider: Figure
    ) -> Ruling[Checks]:
        return hiding.listening(turn.board, watcher, hider, modifiers)

    def apply(self, turn: Turn, play: Play, watcher: Figure, hider: Figure) -> None:
        if self.roll(play, watcher, hider).outcome == "noticed" and watcher.side in hider.hidden_from:
            hiding.hear(turn.board, turn.state, watcher, hider, play)


class Spot(Call):
    name, label, verb = "spot", "{watcher} looks for {hider}", "looks"

    def refusals(self, turn: Turn, watcher: Figure, hider: Figure) -> Iterator[Refusal]:
        yield from super().refusals(turn, watcher, hider)
        yield from blocked("spot", turn.board, watcher.at, hider.at)

    def ruling(
        self, turn: Turn, modifiers: tuple[Modifier, ...], watcher: Figure, hider: Figure
    ) -> Ruling[Checks]:
        return hiding.looking(turn.board, turn.state, watcher, hider, modifiers)

    def apply(self, turn: Turn, play: Play, watcher: Figure, hider: Figure) -> None:
        checks = self.roll(play, watcher, hider)
        if watcher.side not in hider.hidden_from:
            return
        turn.state.secrets[hider.id] = checks.hider
        if checks.outcome == "noticed":
            hiding.find(turn.state, watcher, hider, play)
            hiding.raise_alarm(turn.state, watcher.side, play)
