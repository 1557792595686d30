"""What every battle's state has. A game's subclasses of these are also its saved form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import Field

from adjudge.core import limits
from adjudge.core.dice.fields import Damage
from adjudge.core.errors import BadInput
from adjudge.core.reading.forms import Count, Form, Modifier, Name, Place, Whole, about, between
from adjudge.core.reading.pictures import PictureName

_IfSet = Annotated[str | None, Field(exclude_if=lambda value: value is None)]


@dataclass(slots=True, frozen=True, kw_only=True)
class Reaction(Form):
    """An order that waits for another piece's answer, as a shot waits for a dodge.

    `to` is the id of the piece that gave it. A game's subclass adds what it needs to finish the order.
    """

    to: str


@dataclass(slots=True, kw_only=True)
class Piece(Form):
    """One ship, monster or figure in a battle. A game's subclass adds its figures.

    `out` says how it left the fight, such as "fallen". `feats` serve goals, such as "landed".

    `reaction` is set while it has another piece's order to answer.
    Adjudge keeps `figures_from`, which `Ruling.citing` reads, for a game that names its `roster_tables`.

    One that is `aboard` another, by its id, has no place of its own, and may work a `station` of its carrier.
    """

    id: str
    name: Name
    side: Name
    at: Place
    out: Name | None = None
    hidden_from: list[str] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)
    figures_from: dict[str, str] = field(default_factory=dict)
    token_picture: PictureName | None = None
    reaction: Reaction | None = None
    aboard: _IfSet = None
    station: _IfSet = None


@dataclass(slots=True, frozen=True, kw_only=True)
class Effects(Form):
    """What a condition does."""

    label: Name
    attacks: Annotated[Whole, about("Added to the attacks that the piece makes")] = 0
    attacked: Annotated[Whole, about("Added to the attacks on it")] = 0
    each_round: Annotated[Damage | None, about("Damage that it takes each round")] = None


@dataclass(slots=True, frozen=True, kw_only=True)
class HeldCondition(Effects):
    """A condition that is on a piece. Its `rounds` left were last counted in this `round`, `phase` and
    `turn`.

    `had_acted` says whether the piece had had its turn in that phase when the condition began.
    """

    rounds: Count | None = None
    until: str | None = None
    round: Count
    phase: str
    turn: str | None = None
    had_acted: bool | None = None


P = TypeVar("P", bound=Piece)


@dataclass(slots=True, kw_only=True)
class State(Form, Generic[P]):
    """A battle at one moment.

    `queue` lists the pieces still to act in this phase, the acting one first. No side sees `secrets`.

    A game's subclass declares `pieces` with its own piece. Adjudge keeps the fields after `secrets`;
    `changed_ground` holds those of the game's `ground_fields` that are no longer as the scenario has them.
    """

    round: Annotated[Whole, between(0, limits.ROUNDS + 1)] = 0
    phase: str = "set-up"
    queue: list[str] = field(default_factory=list)
    pieces: dict[str, P]
    secrets: dict[str, Whole] = field(default_factory=dict)
    changed_ground: dict[str, Any] = field(default_factory=dict)
    piece_conditions: dict[str, list[HeldCondition]] = field(default_factory=dict)
    concealed_pieces: list[str] = field(default_factory=list)
    arrivals_come: Count = 0

    @property
    def acting(self) -> P:
        return self.pieces[self.queue[0]]

    def ask_to_react(self, piece: P, reaction: Reaction) -> None:
        """Let a piece act out of turn. Until `end_reaction`, only the actions that `reacts` are legal."""
        piece.reaction = reaction
        self.queue.insert(0, piece.id)

    def end_reaction(self) -> None:
        """Hand the turn back from the piece that was asked to react."""
        self.pieces[self.queue.pop(0)].reaction = None

    def enemies(self, piece: P) -> list[P]:
        """The other sides' pieces that are still in the fight."""
        side = piece.side
        return [other for other in self.pieces.values() if other.side != side and not other.out]

    def passengers(self, carrier: Piece) -> list[P]:
        """Those aboard a piece, in the fight or not."""
        key = carrier.id
        return [piece for piece in self.pieces.values() if piece.aboard == key]

    def conditions_of(self, piece: Piece) -> Sequence[HeldCondition]:
        return self.piece_conditions.get(piece.id, ())

    def condition_modifiers(self, attacker: Piece, target: Piece) -> tuple[Modifier, ...]:
        """What the two pieces' conditions add to an attack by one on the other."""
        if not self.piece_conditions:
            return ()
        own = [Modifier(each.label, each.attacks) for each in self.conditions_of(attacker) if each.attacks]
        theirs = [each for each in self.conditions_of(target) if each.attacked]
        return (*own, *(Modifier(f"Target: {each.label}", each.attacked) for each in theirs))

    def check(self) -> None:
        named = {*self.queue, *self.piece_conditions}
        if any(key != piece.id for key, piece in self.pieces.items()) or named - set(self.pieces):
            raise BadInput("names a piece that is not in the battle", "queue")


class Outcome(NamedTuple):
    """How a battle ended. With no winner it is a draw or, for a lone side, a failure."""

    winner: str | None
    reason: str

    def in_two_parts(self, sides: Iterable[str]) -> tuple[str, str]:
        """Its verdict, such as "Victory for Crown", and the sentence after the colon. A name may hold one."""
        ends = [
            self.reason.find(mark) + len(mark) for side in sides if (mark := f"for {side}: ") in self.reason
        ]
        cut = max(ends, default=self.reason.find(": ") + 2)
        verdict, rest = (self.reason[: cut - 2], self.reason[cut:]) if cut > 1 else (self.reason, "")
        return verdict, rest[:1].upper() + rest[1:]
