"""The rules of battle: the part of a `Game` that every other part builds on."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic, Literal, TypeVar, final

from adjudge.core.battle.model.actions import Action, Station, Turn, arguments_of
from adjudge.core.battle.model.copying import shallow
from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.scenario import Goal, Listed, Scenario
from adjudge.core.battle.model.state import Outcome, State
from adjudge.core.reading.forms import Form
from adjudge.core.rules.ruling import Ruling
from adjudge.core.rules.tables import Tables

S = TypeVar("S", bound=State[Any])
C = TypeVar("C", bound=Scenario[Any])
T = TypeVar("T", bound=Form)


class BattleRules(ABC, Generic[S, C, T]):
    """Who is where at the start, whose turn it is, and what a piece may do in it."""

    scenario_form: ClassVar[type[Scenario[Any]]]
    state_form: ClassVar[type[State[Any]]]
    verbs: ClassVar[Mapping[str, Action[Any]]]
    """Every kind of order, from `actions(...)`."""
    grid: ClassVar[Literal["hexes", "squares", "none"]]
    unit: ClassVar[str]
    """What distances are counted in."""
    feats: ClassVar[Sequence[str]] = ()
    """What a scenario's goal may ask a piece to do."""
    roster_tables: ClassVar[Sequence[str]] = ()
    """The tables whose rows are pieces."""
    state_version: ClassVar[int] = 1
    """Raise it when the saved form changes, and teach `migrate` the older ones."""
    rules_version: ClassVar[int] = 1
    """Raise it when the same orders and dice would give another result or log."""

    def __init__(self, scenario: C, tables: Tables[T]) -> None:
        self.scenario, self.tables = scenario, tables

    @abstractmethod
    def set_up(self) -> S:
        """Return the pieces as the scenario places them, in round 0 with an empty queue."""

    @abstractmethod
    def place_entrant(self, state: S, listed: Listed[Any]) -> None:
        """Put one piece in the true state, at set-up or later, or raise `BadInput`."""

    @abstractmethod
    def next_phase(self, state: S, play: Play) -> None:
        """Begin the next phase: fill the queue, and count the rounds. It is called until a piece can act."""

    @abstractmethod
    def distance(self, start: tuple[int, int], end: tuple[int, int]) -> float:
        """Measure between two places, in the game's `unit`."""

    def open_turn(self, state: S, piece: Any, play: Play) -> bool:
        """Do whatever is due before the piece at the head of the queue acts, and say whether anything was.

        It is asked before every order, so the state must show that a thing has been done.
        """
        return False

    def can_act(self, state: S, piece: Any) -> bool:
        """Say whether the piece at the head of the true state's queue gets its turn."""
        return not piece.out

    def check(self) -> None:
        """Raise `BadInput` for a fault that the scenario's form cannot see. A record is not checked again."""

    def own_outcome(self, state: S) -> Outcome | None:
        """Say who has won in a way of the game's own, such as by points. Only goals come before it."""
        return None

    def own_goals(self, state: S, side: str) -> Mapping[str, float]:
        """Put each such way into words, with the part of it that the side has still to go."""
        return {}

    def turn(self, state: S) -> Any:
        """Make the `Turn` that the game's actions are handed."""
        return Turn(self, state)

    def whose_turn(self, state: S) -> str:
        """Give the id of the piece whose turn it is, even while another reacts to its order."""
        reaction = state.acting.reaction
        return reaction.to if reaction else state.queue[0]

    def part_of_turn(self, state: S) -> int:
        """Tell apart two turns that one piece has in a row. A crew says that it is done with each."""
        return 0

    def crew_stations(self, piece: Any) -> Mapping[str, Station]:
        """Say how players can share a piece, by the keys that `Action.station` gives. The first
        commands it.
        """
        return {}

    def cannot_meet(self, state: S, piece: Any, goal: Goal) -> str | None:
        """Say why a piece in the fight can never meet a goal: "Ark has crashed, and cannot take off".

        It is asked only of a side with no enemy, whose battle ends once it can meet none of its goals.
        """
        return None

    def known(self, state: S, side: str | None) -> S:
        """Return the state without what is hidden from a side, or with None from any. It shares its
        pieces.
        """
        pieces, hidden = state.pieces, []
        for each in pieces.values():
            if each.hidden_from and (side is None or side in each.hidden_from):
                hidden.append(each.id)
        if not hidden and not state.secrets:
            return state
        known = shallow(state)
        known.pieces, known.queue, known.secrets = dict(pieces), list(state.queue), {}
        known.piece_conditions = dict(state.piece_conditions)
        known.concealed_pieces = list(state.concealed_pieces)
        for key in hidden:
            del known.pieces[key]
            known.piece_conditions.pop(key, None)
            for listed in (known.queue, known.concealed_pieces):
                while key in listed:
                    listed.remove(key)
        return known

    @classmethod
    def migrate(cls, saved: dict[str, Any], version: int) -> dict[str, Any]:
        """Bring a state that was saved under an older `state_version` to today's form."""
        return saved

    @final
    def open_actions(self, turn: Turn[Any, Any, Any]) -> Sequence[Action[Any]]:
        """The actions that belong to this phase or, for a piece that must react, the reactions."""
        return _open_actions(type(self), turn.state.phase, turn.piece.reaction is not None)

    @final
    def legal_orders(self, turn: Turn[Any, Any, Any]) -> Sequence[Order]:
        """The acting piece's legal orders. A game must always leave it one."""
        orders: list[Order] = []
        for action in self.open_actions(turn):
            orders += action.orders(turn)
        return orders

    @final
    def has_order_besides(self, state: S, verbs: frozenset[str]) -> bool:
        """For `can_act`: whether an action that names this phase, and is none of these, has a legal order."""
        if not (others := _actions_naming(type(self), state.phase, verbs)):
            return False
        turn = self.turn(self.known(state, state.acting.side))
        return any(order for action in others for order in action.orders(turn))

    @final
    def ruling_for(self, turn: Turn[Any, Any, Any], order: Order) -> Ruling[Any] | None:
        """The ruling that a legal order calls for, so that a bot can weigh its odds."""
        action = self.verbs[order[0]]
        return action.ruling(turn, (), *arguments_of(action, turn, order))


@lru_cache(256)
def _open_actions(game: type[BattleRules[Any, Any, Any]], phase: str, reacting: bool) -> list[Action[Any]]:
    own = [action for action in game.verbs.values() if not action.referees and action.reacts == reacting]
    return [action for action in own if not action.phases or phase in action.phases]


@lru_cache(256)
def _actions_naming(
    game: type[BattleRules[Any, Any, Any]], phase: str, besides: frozenset[str]
) -> list[Action[Any]]:
    return [each for each in _open_actions(game, phase, False) if each.phases and each.name not in besides]
