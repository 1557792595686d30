"""A verb in one place: its legal orders, its refusals, its ruling and its effect."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from adjudge.core.battle.model.orders import Order, Verb
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.state import Piece, State
from adjudge.core.errors import Refusal, Refused, Waivable
from adjudge.core.reading.forms import Modifier
from adjudge.core.rules.ruling import Ruling

G = TypeVar("G")
S = TypeVar("S", bound=State[Any])
P = TypeVar("P", bound=Piece)


class Turn(Generic[G, S, P]):
    """The acting piece at one moment. A game's subclass keeps whatever its actions work out in common.

    `apply` may be handed the turn that its order was checked with, so what it keeps is from before the order.
    """

    def __init__(self, game: G, state: S) -> None:
        self.game, self.state = game, state
        self.piece: P = state.acting


class Station(NamedTuple):
    """A part of a piece that one player can work. `skill` is the path of its crew's skill in the piece."""

    label: str
    skill: str | None = None


T = TypeVar("T", bound=Turn[Any, Any, Any])


class Action(Verb, Generic[T]):
    """One kind of order, whole. A subclass sets `name`, `label` and `parameters`, as a `Verb` has them.

    After the turn, most methods take the order's words, with each piece looked up:
    `def apply(self, turn, play, weapon, target)`. Only `apply` is given the true state.
    """

    name: ClassVar[str]
    parameters: dict[str, type] = {}  # noqa: RUF012 - never changed
    phases: ClassVar[tuple[str, ...]] = ()
    """It is listed in these and refused in all others. With none, it belongs to every phase."""
    referees: ClassVar[bool] = False
    """Only the referee gives it, in anybody's turn, and all its methods are given the true state."""
    perilous: ClassVar[bool] = False
    """The chance in its ruling's verdict is that of harm to the piece, as in a crash."""

    def __init__(self) -> None:
        self._pieces = [at for at, kind in enumerate(self.parameters.values()) if kind is Piece]
        self._rules = type(self).ruling is not Action.ruling

    def orders(self, turn: T) -> Iterable[Order]:
        """Its legal orders, name included. Left as it is: each of `attempts` that nothing refuses."""
        return [order for order in self.attempts(turn) if self._is_legal(turn, order)]

    def attempts(self, turn: T) -> Iterable[Order]:
        """Orders to show, with their refusals when they are not legal."""
        return () if self.parameters else [(self.name,)]

    def refusals(self, turn: T, *words: Any, **_: Any) -> Iterable[Refusal]:
        """Each rule in the way. Nothing is asked for after one that is not `Waivable`."""
        return ()

    def ruling(self, turn: T, modifiers: tuple[Modifier, ...], *words: Any, **_: Any) -> Ruling[Any] | None:
        """The ruling that it calls for, which `apply` then finds in `play.ruling`."""
        return None

    def apply(self, turn: T, play: Play, *words: Any, **_: Any) -> None:
        """Carry it out, and take the piece off the queue once its turn is over."""
        raise NotImplementedError

    def station(self, turn: T, *words: Any, **_: Any) -> str | None:
        """Whose order it is on a shared piece. With None, it is how each player says that they are done."""
        return None

    def _words(self, turn: T, order: Order) -> Iterable[Any]:
        if not self._pieces:
            return order[1:]
        words = list(order[1:])
        for at in self._pieces:
            words[at] = turn.state.pieces[words[at]]
        return words

    def _check(self, turn: T, order: Order) -> None:
        phase, found = turn.state.phase, []
        if self.phases and phase not in self.phases:
            own = " or ".join(self.phases)
            raise Refused("phase", f"That order is for the {own} phase, and this is the {phase} phase.")
        for refusal in self.refusals(turn, *(self._words(turn, order) if self._pieces else order[1:])):
            if not isinstance(refusal, Waivable):
                raise Refused(*refusal)
            found.append(refusal)
        if found:
            raise Refused.of(found)

    def _is_legal(self, turn: T, order: Order) -> bool:
        words = self._words(turn, order)
        if any(self.refusals(turn, *words)):
            return False
        ruling = self.ruling(turn, (), *words)
        return not (ruling and ruling.refused)


def actions(*kinds: type[Action[Any]]) -> Mapping[str, Verb]:
    """A game's `verbs`. Their orders are listed in this order."""
    return {kind.name: kind() for kind in kinds}
