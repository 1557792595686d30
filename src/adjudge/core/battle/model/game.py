"""What a system supplies to have whole battles."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Any, ClassVar, Generic, Literal, TypeVar

from adjudge.core.battle.model.actions import Action, Station, Turn
from adjudge.core.battle.model.cards import Card, card_from
from adjudge.core.battle.model.copying import shallow
from adjudge.core.battle.model.orders import Order, Plan, Region, Verb
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.risks import Risk
from adjudge.core.battle.model.scenario import Goal, Listed, Member, Scenario
from adjudge.core.battle.model.scene import Look, Scene
from adjudge.core.battle.model.state import State
from adjudge.core.battle.model.styles import Style
from adjudge.core.dice.sources import Dice
from adjudge.core.errors import Refused
from adjudge.core.reading.forms import Form, Modifier
from adjudge.core.rules.ruling import Ruling
from adjudge.core.rules.tables import Tables

S = TypeVar("S", bound=State[Any])
C = TypeVar("C", bound=Scenario[Any])
T = TypeVar("T", bound=Form)


class Game(ABC, Generic[S, C, T]):
    """The rules of battle for one scenario. It keeps no battle's state, so it may serve many, and cache.

    The methods that take a `play` are given the true state, and may change it. So is `place_entrant`, and
    `can_act` reads it. The others get the state as one side knows it, so they cannot give a secret away.

    Where `verbs` come from `actions`, these answer `orders`, `attempts`, `check`, `ruling` and `apply`.
    """

    scenario_form: ClassVar[type[Scenario[Any]]]
    state_form: ClassVar[type[State[Any]]]
    verbs: ClassVar[Mapping[str, Verb]]
    grid: ClassVar[Literal["hexes", "squares", "none"]]
    unit: ClassVar[str]
    """What distances are counted in."""
    feats: ClassVar[Sequence[str]] = ()
    """What a scenario's goal may ask a piece to do."""
    feat_tasks: ClassVar[Mapping[str, str]] = {}
    """How a goal asks for a feat: `{"docked": "dock with a friend"}`."""
    roster_tables: ClassVar[Sequence[str]] = ()
    """The tables whose rows are pieces."""
    ground_fields: ClassVar[Sequence[str]] = ()
    """The scenario's fields that may change in a battle, such as clouds. A new `Game` then takes over."""
    value_names: ClassVar[Mapping[str, str]] = {}
    """What players call a key of the saved state, where that is not the key itself: `{"sr": "SR"}`."""
    reads_conditions: ClassVar[bool] = False
    """Its attacks' rulings, and its bots, add `State.condition_modifiers`."""
    lasting_fields: ClassVar[Sequence[str]] = ()
    """The entrant's fields that a piece takes to its next battle, or to the roster: not its place or stance.

    A game that lists any has a `Veteran` for its entrant. One that lists none cannot carry pieces over.
    """
    damage_fields: ClassVar[Sequence[str]] = ()
    """Those of the `lasting_fields` that hold damage, which a roster leaves out."""
    safe_fates: ClassVar[Sequence[str]] = ("withdrawn", "escaped", "fled", "off the map")
    """The ways of being `out` that are no loss: such a piece goes on to the next battle."""
    damage_units: ClassVar[tuple[str, str]] = ("damage", "damage")
    """What `Play.blow` counts, for one and for more: `("wound point", "wound points")`."""
    bot_styles: ClassVar[Mapping[str, Style]] = {}
    """The habits that players try besides the captain's, by the names of their bots."""
    state_version: ClassVar[int] = 1
    """Raise it when the saved form changes, and teach `migrate` the older ones."""
    rules_version: ClassVar[int] = 1
    """Raise it when the same orders and dice would give another result or log."""

    def __init__(self, scenario: C, tables: Tables[T]) -> None:
        self.scenario, self.tables = scenario, tables

    @abstractmethod
    def set_up(self) -> S:
        """The pieces as the scenario places them, in round 0 with an empty queue."""

    @abstractmethod
    def next_phase(self, state: S, play: Play) -> None:
        """Called until the queue holds a piece that can act: begin the next phase, and count the rounds."""

    def can_act(self, state: S, piece: Any) -> bool:
        """Whether the piece at the head of the queue gets its turn. This one is given the true state."""
        return not piece.out

    def turn(self, state: S) -> Turn[Any, Any, Any]:
        """What the game's actions are handed."""
        return Turn(self, state)

    def orders(self, state: S) -> Sequence[Order]:
        """The acting piece's legal orders: never none."""
        return self._listed(self.turn(state))

    def _listed(self, turn: Turn[Any, Any, Any]) -> Sequence[Order]:
        orders: list[Order] = []
        for listing in _listings_in(type(self), turn.state.phase):
            orders += listing(turn)
        return orders

    def attempts(self, state: S) -> Iterable[Order]:
        """Orders to show with their refusals when they are not legal, such as each weapon at each enemy."""
        found = _actions_in(type(self), state.phase)
        turn = self.turn(state) if found else None
        return [order for action in found for order in action.attempts(turn)]

    def check(self, state: S, order: Order) -> None:
        """Raise `Refused` for an order that is against the rules. Its verb, types and pieces are sound."""
        if isinstance(action := self.verbs[order[0]], Action):
            action._check(self.turn(state), order)

    def ruling(self, state: S, order: Order, modifiers: tuple[Modifier, ...] = ()) -> Ruling[Any] | None:
        """The ruling that a checked order calls for, if any. A referee may overrule its refusals."""
        if not isinstance(action := self.verbs[order[0]], Action) or not action._rules:
            return None
        turn = self.turn(state)
        return action.ruling(turn, modifiers, *action._words(turn, order))

    def apply(self, state: S, order: Order, play: Play) -> None:
        """Carry out a checked order, and take the piece off the queue once its turn is over."""
        if not isinstance(action := self.verbs[order[0]], Action):
            raise NotImplementedError(f"'{order[0]}' needs an Action, or the game its own `apply`")
        turn = self.turn(state)
        action.apply(turn, play, *action._words(turn, order))

    def crew_stations(self, piece: Any) -> Mapping[str, Station]:
        """How players can share a piece, by the keys that `Action.station` gives. The first commands it."""
        return {}

    def place_entrant(self, state: S, listed: Listed[Any]) -> None:
        """Put one piece in the state, or raise `BadInput`. Left as it is, `set_up` is asked to make it."""
        alone = copy(self.scenario)
        alone.sides = tuple(
            replace(side, pieces=(listed.entrant,) * (side.name == listed.side), wins=())
            for side in alone.sides
        )
        alone._take_cast([Member(listed.id, listed.name, {})])
        made = type(self)(alone, self.tables).set_up()
        state.pieces[listed.id] = made.pieces[listed.id]

    def lasting_values(self, saved: Mapping[str, Any]) -> dict[str, Any]:
        """A saved piece's `lasting_fields`, as a scenario would give them. None stands for "not given"."""
        return {name: saved.get(name) for name in self.lasting_fields}

    def roster_table_for(self, figures: Mapping[str, Any]) -> str:
        """Which of the `roster_tables` keeps a piece with these `lasting_values`."""
        return self.roster_tables[0]

    def after_arrival(self, state: S, piece: Any, play: Play) -> None:
        """A piece has been placed in mid-battle. It is not in the queue, so it acts from the next phase."""

    def after_removal(self, state: S, piece: Any, play: Play) -> None:
        """A piece has been taken off the map and the queue: forget whatever else refers to it."""

    def after_overrule(self, state: S, piece: Any, before: Any, play: Play) -> None:
        """The referee has changed a piece from `before`: let it take effect, as by falling or getting up."""

    def after_ground_change(self, state: S, play: Play) -> None:
        """This game has taken over on changed ground: let it take effect, as by showing what a cloud hid."""

    def take_damage(self, state: S, piece: Any, amount: int, cause: str, play: Play, by: Any = None) -> None:
        """Damage from an area, a condition or the referee, in this game's own measure. `by` is a piece."""
        raise _no_damage()

    def take_healing(self, state: S, piece: Any, amount: int, play: Play) -> None:
        """Mend as much, and bring back a piece that damage put out of the fight."""
        raise Refused("unsupported", "This game does not say what healing does: change a value instead.")

    def own_save(self, state: S, piece: Any) -> Ruling[Any]:
        """The game's own check against an area, whose outcome is `saved` or `success` if it holds."""
        raise Refused("unsupported", "This game has no save of its own: give one such as d20 >= 11.")

    def is_within(self, piece: Any, level: int | None, radius: float) -> bool:
        """Whether an area at some level reaches a piece that stands in it, as seen from above."""
        return True

    def area_reaches(self, start: tuple[int, int], end: tuple[int, int]) -> bool:
        """Whether an area that spreads from one place gets to another, with no wall between them."""
        return True

    def whose_turn(self, state: S) -> str:
        """The id of the piece whose turn it is, for conditions, even while another answers its order."""
        return state.queue[0]

    def _check_takes_damage(self) -> None:
        """Refuse before any die is rolled, rather than when the damage falls."""
        if type(self).take_damage is Game.take_damage:
            raise _no_damage()

    def guess_secrets(self, state: S, hidden: Sequence[Any], dice: Dice) -> None:
        """Make a guess likely and playable. `hidden` pieces stand fresh, at random; `secrets` is empty."""

    def plans(self, state: S) -> Iterable[Plan]:
        """The acting piece's whole moves, the better way first where several end in one place."""
        return ()

    def risk(self, state: S, orders: Sequence[Order]) -> Risk | None:
        """What these orders, given in a row, would let the acting piece in for.

        It is asked for each order on offer, each plan and each typed order, so all show the same risk.
        Their verbs, types and pieces are sound, but the rules may yet refuse those after the first.
        """
        return None

    def cannot_meet(self, state: S, piece: Any, goal: Goal) -> str | None:
        """Why a piece in the fight can never meet a goal, as in "Ark has crashed, and cannot take off".

        It is asked only of a side with no enemy, whose battle ends once it can meet none of its goals.
        """
        return None

    def region(self, state: S) -> Region | None:
        return None

    def label(self, state: S, order: Order) -> str:
        """An order or attempt in words, as on its button."""
        return self.verbs[order[0]].describe(order, state.pieces)

    def prompt(self, state: S) -> str:
        """What the acting piece's player is to do now."""
        return "Give an order."

    @abstractmethod
    def look(self, state: S, piece: Any) -> Look: ...

    def scene(self, state: S) -> Scene:
        return Scene()

    def brief_look(self, state: S, piece: Any) -> Look:
        """For the many pieces of a large battle: `look`, which may spare itself the `details`."""
        return self.look(state, piece)

    def focused_scene(self, state: S, piece: Any) -> Scene:
        """`scene` for a large battle, which need hold only what belongs to `piece`, if there is one."""
        return self.scene(state)

    def printed_card(self, state: S, piece: Any) -> Card:
        """A piece on paper. Left as it is, the card has the gauges and details of its `look`."""
        return card_from(self.look(state, piece))

    def printed_tables(self) -> Sequence[str]:
        """The tables on the sheet of modifiers, in order. Rosters and lists of weapons are left off."""
        return list(self.tables.data)

    def printed_reminders(self) -> Mapping[str, str]:
        """Sentences for that sheet on what no table holds, each with its mark."""
        return {}

    @abstractmethod
    def distance(self, start: tuple[int, int], end: tuple[int, int]) -> float: ...

    def captain(self, state: S, dice: Dice) -> Sequence[Order]:
        """The default bot's next order or plan. Left as it is, it plays at random."""
        return self.random(state, dice)

    def random(self, state: S, dice: Dice) -> Sequence[Order]:
        return (pick(self.orders(state), dice),)

    def known(self, state: S, side: str | None) -> S:
        """The state without what is hidden from a side, or with None from any side. It shares its pieces."""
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
        """A state saved under an older `state_version`, in today's form."""
        return saved


def pick(orders: Sequence[Order], dice: Dice) -> Order:
    return orders[dice.die(len(orders)) - 1]


def _no_damage() -> Refused:
    return Refused("unsupported", "This game does not say what damage does: change a value instead.")


@lru_cache(256)
def _actions_in(game: type[Game[Any, Any, Any]], phase: str) -> Sequence[Action[Any]]:
    found = [verb for verb in game.verbs.values() if isinstance(verb, Action) and not verb.referees]
    return [action for action in found if not action.phases or phase in action.phases]


@lru_cache(256)
def _listings_in(game: type[Game[Any, Any, Any]], phase: str) -> Sequence[Callable[[Any], Iterable[Order]]]:
    """Looking each method up afresh takes as long as most of them do."""
    return [action.orders for action in _actions_in(game, phase)]
