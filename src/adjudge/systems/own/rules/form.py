"""What may be written under a game's `define:`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from adjudge.kit import (
    BadInput,
    Expressions,
    ExpressionText,
    Form,
    Many,
    Name,
    Number,
    Positive,
    Text,
    Whole,
    Word,
    between,
    check_uncut,
    limits,
    match,
    typed_as,
)
from adjudge.kit import about as help_text

Event = Literal[
    "wounded", "friend-out", "enemy-out", "enemy-moved", "turn-start", "turn-end", "round-start", "round-end"
]
Picture = Literal["wall", "wood", "bush", "reeds", "boulder", "rubble", "ditch", "hill", "water", "goal"]
_PerTurn = Annotated[Whole, between(1, limits.TURN_ORDERS)]
_Cost = Annotated[Whole, between(0, limits.TURN_ORDERS)]


def _effects(given: object) -> object:
    for each in given.values() if isinstance(given, Mapping) else ():
        check_uncut(each)
    return check_uncut(given)


@dataclass(slots=True, kw_only=True)
class RuleForm(Form):
    """What an action and a trigger have in common."""

    about: Text = ""
    units: Annotated[Many[Name], help_text("The units that have it; with none, all")] = ()
    when: Annotated[ExpressionText, help_text("It applies only if this holds")] = "true"
    steps: Annotated[Expressions, help_text("Worked out in order")] = field(default_factory=dict)
    outcomes: Annotated[Expressions, help_text("The first that holds is the result")] = field(
        default_factory=dict
    )
    effects: Annotated[dict[Name, Any], typed_as(_effects), help_text("New values, by outcome")] = field(
        default_factory=dict
    )


@dataclass(slots=True, kw_only=True)
class ActionForm(RuleForm):
    cost: Annotated[_Cost, help_text("How many of the turn's actions it takes")] = 1
    per_turn: Annotated[_PerTurn | None, help_text("The most times in one turn")] = None
    move: Annotated[ExpressionText | None, help_text("How far the piece may go")] = None
    target: Word[Literal["enemy", "friend"]] | None = None
    sight: Annotated[bool, help_text("The target must be in sight")] = True
    burst: Annotated[ExpressionText | None, help_text("It is rolled for each piece this near")] = None
    catches: Annotated[Word[Literal["all", "enemies", "friends"]] | None, help_text("For a burst")] = None

    @property
    def caught(self) -> str:
        """Whom its burst catches."""
        return self.catches or ("friends" if self.target == "friend" else "all")

    @property
    def aims_at(self) -> str | None:
        """Whether it is meant for an `enemy` or a `friend`, if it is for another piece at all."""
        if self.target or self.burst is None:
            return self.target
        return "friend" if self.catches == "friends" else "enemy"

    def check(self) -> None:
        if self.move is not None and (self.target or self.burst is not None):
            raise BadInput("does not go with a target or a burst: make them two actions", "move")
        if self.catches and self.burst is None:
            raise BadInput("goes only with a burst", "catches")


@dataclass(slots=True, kw_only=True)
class TriggerForm(RuleForm):
    after: Annotated[Word[Event], help_text("What sets it off")]


@dataclass(slots=True, kw_only=True)
class TerrainForm(Form):
    cost: Annotated[Whole, between(1, 100), help_text("Movement for each step into it")] = 1
    blocks: Many[Word[Literal["move", "sight"]]] = ()
    look: Annotated[Word[Picture] | None, help_text("How it is drawn")] = None


@dataclass(slots=True, kw_only=True)
class Victory(Form):
    points: Annotated[Positive, help_text("The first side with so many wins")]


_Rows = dict[Name, dict[Name, Any] | None]
_Ruled = Annotated[dict[Name, Any], help_text("Rules of your own, for steps to call")]


@dataclass(slots=True, kw_only=True)
class GameForm(Form):
    """What is written under a game's `define:`."""

    about: Text = ""
    grid: Word[Literal["squares", "hexes", "none"]] = "squares"
    diagonals: Annotated[Number, help_text("What a diagonal counts on squares: 1, 1.5 or 2")] = 1.5
    measure: Annotated[Name, help_text("What open ground is measured in")] = "paces"
    initiative: Annotated[ExpressionText | None, help_text("Rolled each round; highest first")] = None
    turns: Word[Literal["sides", "alternate"]] | None = None
    actions_per_turn: ExpressionText = "1"
    stats: Annotated[dict[Name, Any], help_text("Each with its default")]
    gauge: Annotated[Name, help_text("The stat that puts a piece out at 0")]
    lasting: Annotated[Many[Name], help_text("Changed stats that go on to the next battle")] = ()
    terrain: _Rows = field(default_factory=dict)
    units: _Rows = field(default_factory=dict)
    tables: Annotated[dict[Name, Any], help_text("For table(name, key, ...)")] = field(default_factory=dict)
    rules: _Ruled = field(default_factory=dict)
    actions: dict[Name, Annotated[ActionForm, typed_as(check_uncut)]]
    triggers: dict[Name, Annotated[TriggerForm, typed_as(check_uncut)]] = field(default_factory=dict)
    victory: Victory | None = None

    def check(self) -> None:
        for part in ("stats", "terrain", "units", "tables", "rules", "actions", "triggers"):
            names = list(getattr(self, part))
            if len(names) > limits.STEPS:
                raise BadInput(f"must list at most {limits.STEPS}", part)
            for at, name in enumerate(names):
                if match(name, names[:at]):
                    raise BadInput("is given twice", part, name)
                if not name[0].isalpha():
                    raise BadInput("needs a name that begins with a letter", part, name)
        if not self.actions:
            raise BadInput("needs at least one, such as `march: {move: 4}`", "actions")
        if self.initiative is not None and self.turns:
            raise BadInput("does not go with `initiative`: give one of the two", "turns")
        if self.diagonals not in (1, 1.5, 2):
            raise BadInput("must be 1, 1.5 or 2", "diagonals")
