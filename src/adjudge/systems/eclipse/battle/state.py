"""The state of an Eclipse battle, which is also its saved form."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Literal

from adjudge.kit import Count, Listed, Many, Modifier, Piece, Place, Reaction, State, Whole, Word, about
from adjudge.systems.eclipse.battle.scenario import Encounter, Posting, Recruit
from adjudge.systems.eclipse.numbers import Actions, Movement, Part

_SHEET = ["wounds", *(each.name for each in fields(Posting))]


@dataclass(slots=True, frozen=True, kw_only=True)
class IncomingShot(Reaction):
    """A shot that waits for its target to dodge or not, with the referee's modifiers.

    `movement` is how the target moved as the shot was offered, before it ended the shooter's own move.
    """

    part: Word[Part] | None = None
    modifiers: Many[Modifier] = ()
    movement: Word[Movement] | None = None


@dataclass(kw_only=True)
class Figure(Posting, Piece):
    """One fighter in a battle. A hidden figure's Hide total is in the state's `secrets`, under its id."""

    initiative: Annotated[Whole, about("The highest acts first, from the next round")] = 0
    actions: Annotated[Actions, about("Left in this round")] = 0
    wounds: Annotated[Count, about("Wound points. It falls when they reach its endurance")] = 0
    to_load: Annotated[Actions, about("Actions still needed before it can shoot")] = 0
    gait: Annotated[Word[Literal["still", "walking", "running"]], about("How it last moved")] = "still"
    came_from: Annotated[Place | None, about("Where its last move began")] = None
    aiming_at: Annotated[str | None, about("The id of the figure that it is aiming at")] = None
    aimed_rounds: Annotated[Count, about("Rounds spent aiming at that figure")] = 0
    shots: Annotated[int, about("Loosed since it hid. Each helps the search")] = 0
    opponents: Annotated[list[str], about("Who has openly attacked it this round")] = field(
        default_factory=list
    )
    reaction: IncomingShot | None = None

    def lose_aim(self) -> None:
        self.aiming_at, self.aimed_rounds = None, 0

    def sees_coming(self, attacker: "Figure") -> bool:
        return self.alert and self.side not in attacker.hidden_from


@dataclass(slots=True, kw_only=True)
class Skirmish(State[Figure]):
    """The state of an Eclipse battle.

    `clues` holds, by side, roughly where its hidden figures last gave themselves away to everyone.
    """

    pieces: dict[str, Figure]
    clues: dict[str, Place] = field(default_factory=dict)

    def standing(self, side: str) -> list[Figure]:
        return [each for each in self.pieces.values() if each.side == side and not each.out]


def muster(encounter: Encounter, state: Skirmish, listed: Listed[Recruit]) -> None:
    key, name, side, recruit = listed
    sheet = {each: getattr(recruit, each) for each in _SHEET}
    unseen_by = [other.name for other in encounter.sides if recruit.hidden and other.name != side]
    state.pieces[key] = Figure(id=key, name=name, side=side, at=recruit.at, hidden_from=unseen_by, **sheet)
    if recruit.hide_check is not None:
        state.secrets[key] = recruit.hide_check
