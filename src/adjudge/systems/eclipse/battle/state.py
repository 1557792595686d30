"""The state of an Eclipse battle, which is also its saved form."""

from dataclasses import dataclass, field
from typing import Literal

from adjudge.kit import Count, Form, Many, Modifier, Piece, Place, State, Whole, Word
from adjudge.systems.eclipse.battle.scenario import Posting
from adjudge.systems.eclipse.numbers import Actions


@dataclass(slots=True, kw_only=True)
class Incoming(Form):
    """A shot that waits for its target to dodge or not, with the referee's modifiers."""

    shooter: str
    modifiers: Many[Modifier] = ()


@dataclass(kw_only=True)
class Figure(Posting, Piece):
    """A hidden figure's Hide total is in the state's `secrets`, under its id."""

    initiative: Whole = 0
    actions: Actions = 0
    wounds: Count = 0
    to_load: Actions = 0  # actions still needed before it can shoot
    gait: Word[Literal["still", "walking", "running"]] = "still"
    came_from: Place | None = None
    aiming_at: str | None = None
    aimed_rounds: Count = 0
    shots: int = 0  # since it hid
    opponents: list[str] = field(default_factory=list)  # who has openly attacked it this round
    incoming: Incoming | None = None

    def lose_aim(self) -> None:
        self.aiming_at, self.aimed_rounds = None, 0

    def sees_coming(self, attacker: "Figure") -> bool:
        return self.alert and self.side not in attacker.hidden_from


@dataclass(slots=True, kw_only=True)
class Skirmish(State[Figure]):
    """`clues` holds, by side, roughly where its hidden figures last gave themselves away to everyone."""

    pieces: dict[str, Figure]
    clues: dict[str, Place] = field(default_factory=dict)

    def foes(self, figure: Figure) -> list[Figure]:
        side = figure.side
        return [each for each in self.pieces.values() if each.side != side and not each.out]

    def standing(self, side: str) -> list[Figure]:
        return [each for each in self.pieces.values() if each.side == side and not each.out]
