"""An action is one kind of order, in one class: when it is legal, its ruling and its effect."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.errors import Refusal
from adjudge.core.reading.forms import Modifier
from adjudge.core.reading.words import COMPASS, spoken
from adjudge.core.rules.ruling import Ruling

G = TypeVar("G")
S = TypeVar("S", bound=State[Any])
P = TypeVar("P", bound=Piece)


class Turn(Generic[G, S, P]):
    """The acting piece at one moment. A game's subclass keeps whatever its actions work out in common.

    One turn serves to list, check and apply an order, so what it keeps is from before that order.
    """

    def __init__(self, game: G, state: S) -> None:
        self.game, self.state = game, state
        self.piece: P = state.acting


class Station(NamedTuple):
    """A part of a piece that one player can work. `skill` is the path of its crew's skill in the piece."""

    label: str
    skill: str | None = None


T = TypeVar("T", bound=Turn[Any, Any, Any])


class Action(Generic[T]):
    """One kind of order. A subclass sets `name`, `label` and `parameters`, and writes `apply`.

        class Fire(Action):
            name, label = "fire", "Fire {weapon} at {target}"
            parameters = {"weapon": str, "target": Piece}

    After the turn, most methods take the order's parameters, with each piece looked up:
    `def apply(self, turn, play, weapon, target)`. Only `apply` sees what is hidden from the acting side.
    """

    name: ClassVar[str]
    label: ClassVar[str]
    parameters: ClassVar[dict[str, type]] = {}
    """Each is a `str`, an `int` or a `Piece`, which an order gives by id."""
    phases: ClassVar[tuple[str, ...]] = ()
    """It is listed in these and refused in all others. With none, it belongs to every phase."""
    reacts: ClassVar[bool] = False
    """It answers another piece's order, as a dodge does. See `State.ask_to_react`."""
    passes: ClassVar[bool] = False
    """It has no parameters and just ends the piece's turn, so one button may give it to a whole side."""
    referees: ClassVar[bool] = False
    """Only the referee gives it, in anybody's turn, and all its methods see what is hidden."""
    perilous: ClassVar[bool] = False
    """The chance in its ruling's verdict is that of harm to the piece, as in a crash."""

    def __init__(self) -> None:
        self.piece_indexes = [at for at, kind in enumerate(self.parameters.values()) if kind is Piece]

    def orders(self, turn: T) -> Iterable[Order]:
        """List its legal orders, name included. By default they are the `attempts` that nothing refuses."""
        return [order for order in self.attempts(turn) if self._is_legal(turn, order)]

    def attempts(self, turn: T) -> Iterable[Order]:
        """List the orders to show. Those that are not legal are shown with their refusals."""
        return () if self.parameters else [(self.name,)]

    def refusals(self, turn: T, *words: Any, **_: Any) -> Iterable[Refusal]:
        """Give each rule that is in the way. Nothing is asked for after one that is not `Waivable`."""
        return ()

    def ruling(self, turn: T, modifiers: tuple[Modifier, ...], *words: Any, **_: Any) -> Ruling[Any] | None:
        """Give the ruling that the order calls for, which `apply` then finds in `play.ruling`."""
        return None

    def apply(self, turn: T, play: Play, *words: Any, **_: Any) -> None:
        """Carry the order out, and take the piece off the queue once its turn is over."""
        raise NotImplementedError

    def station(self, turn: T, *words: Any, **_: Any) -> str | None:
        """Name the station that gives this order, where a crew of players shares the piece.

        On a shared piece, the one order with no station is what a player gives to say that they are done.
        """
        return None

    def usage(self) -> str:
        """How it is typed: `fire WEAPON TARGET`."""
        return " ".join([self.name, *map(str.upper, self.parameters)])

    def summary(self) -> str:
        """Its label for a list of commands: "Fire WEAPON at TARGET"."""
        return self.label.format(**{name: name.upper() for name in self.parameters})

    def describe(self, order: Order, pieces: Mapping[str, Piece]) -> str:
        """Its label for one order: "Fire ballista at Dragon"."""
        words = {
            name: pieces[word].name if kind is Piece else word.upper() if word in COMPASS else spoken(word)
            for (name, kind), word in zip(self.parameters.items(), order[1:], strict=True)
        }
        return self.label.format(**words)

    def target(self, order: Order) -> str | None:
        """The id of the first piece that an order names."""
        return order[1 + self.piece_indexes[0]] if self.piece_indexes else None

    def _is_legal(self, turn: T, order: Order) -> bool:
        words = arguments_of(self, turn, order)
        if any(self.refusals(turn, *words)):
            return False
        ruling = self.ruling(turn, (), *words)
        return not (ruling and ruling.refused)


def actions(*kinds: type[Action[Any]]) -> Mapping[str, Action[Any]]:
    """Make a game's `verbs`. Orders are listed in the order of their actions here."""
    return {kind.name: kind() for kind in kinds}


def arguments_of(action: Action[Any], turn: Turn[Any, Any, Any], order: Order) -> Sequence[Any]:
    """An order's parameters as an action's methods take them, with each piece looked up."""
    if not action.piece_indexes:
        return order[1:]
    words = list(order[1:])
    for at in action.piece_indexes:
        words[at] = turn.state.pieces[words[at]]
    return words
