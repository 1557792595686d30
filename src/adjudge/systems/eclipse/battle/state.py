"""The state of an Eclipse battle, which is also its saved form."""

from copy import copy
from dataclasses import dataclass, field, fields
from typing import Literal

from adjudge.kit import Count, Form, Many, Modifier, Piece, Place, State, Whole, Word
from adjudge.systems.eclipse.battle.scenario import Encounter, Posting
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

    def standing(self, side: str) -> list[Figure]:
        return [each for each in self.pieces.values() if each.side == side and not each.out]


def muster(encounter: Encounter) -> Skirmish:
    state = Skirmish(pieces={})
    for key, name, side, recruit in encounter.listed():
        sheet = {each.name: copy(getattr(recruit, each.name)) for each in fields(Posting)}
        unseen_by = [other.name for other in encounter.sides if recruit.hidden and other.name != side]
        state.pieces[key] = Figure(
            id=key, name=name, side=side, at=recruit.at, hidden_from=unseen_by, **sheet
        )
        if recruit.hide_check is not None:
            state.secrets[key] = recruit.hide_check
    return state
