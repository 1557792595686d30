"""The one way in which a battle moves on, for people, bots, verifying and simulation alike."""

from collections.abc import Sequence
from typing import Any

from adjudge.core.battle.engine.arrivals import bring_arrivals
from adjudge.core.battle.engine.conditions import run_conditions
from adjudge.core.battle.engine.goals import outcome_of
from adjudge.core.battle.model.actions import Action, Turn, arguments_of
from adjudge.core.battle.model.game import AnyGame
from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.state import Outcome, State
from adjudge.core.errors import Refusal, Refused, Waivable
from adjudge.core.reading.forms import Modifier
from adjudge.core.rules.ruling import Ruling


class Engine:
    """A game and its state, with no record and no way back."""

    def __init__(self, game: AnyGame, state: State[Any], outcome: Outcome | None = None) -> None:
        self.game, self.state, self.outcome = game, state, outcome
        self._known: State[Any] | None = None
        self._turn: Turn[Any, Any, Any] | None = None
        self._has_arrivals = any(side.arrivals for side in game.scenario.sides)
        self.referee_actions = {name: action for name, action in game.verbs.items() if action.referees}

    def known(self) -> State[Any]:
        """The state as the acting side knows it."""
        if self._known is None:
            state = self.state
            self._known = self.game.known(state, state.pieces[state.queue[0]].side)
        return self._known

    def turn(self) -> Turn[Any, Any, Any]:
        """The turn as the acting side knows it. It is kept until the battle moves on."""
        if self._turn is None:
            self._turn = self.game.turn(self.known())
        return self._turn

    def turn_for(self, order: Order) -> Turn[Any, Any, Any]:
        """The turn by which an order is judged. The referee's own orders see what is hidden."""
        return self.game.turn(self.state) if order[0] in self.referee_actions else self.turn()

    def orders(self) -> Sequence[Order]:
        """The acting piece's legal orders."""
        return self.game.legal_orders(self.turn())

    def attempts(self) -> Sequence[Order]:
        """The orders to show even where they are refused, such as each weapon at each enemy."""
        turn = self.turn()
        return [order for action in self.game.open_actions(turn) for order in action.attempts(turn)]

    def referee_orders(self) -> list[Order]:
        """The referee's own orders that are worth offering."""
        turn = self.game.turn(self.state)
        return [order for action in self.referee_actions.values() for order in action.attempts(turn)]

    def station_of(self, order: Order) -> str | None:
        """Which of a crew gives an order."""
        action, turn = self.game.verbs[order[0]], self.turn_for(order)
        return action.station(turn, *arguments_of(action, turn, order))

    def apply(self, order: Order, play: Play, *, is_listed: bool = False) -> None:
        """Check an order, carry it out, and run on to the next turn."""
        self.check(order, play, is_listed=is_listed)
        self.carry_out(order, play)

    def check(
        self, order: Order, play: Play, allow: bool = False, is_listed: bool = False
    ) -> Sequence[Refusal]:
        """Raise `Refused`, or put the order's ruling in `play` and return what `allow` waived."""
        play.ruling, refusals = self.judge(order, play.modifiers, is_listed)
        if refusals and not allow:
            raise Refused.of(refusals)
        return refusals

    def judge(
        self, order: Order, modifiers: tuple[Modifier, ...] = (), is_listed: bool = False
    ) -> tuple[Ruling[Any] | None, Sequence[Refusal]]:
        """Return an order's ruling, and the refusals that a referee could waive. Any other is raised.

        An order that `is_listed` has just come from `orders`, so nothing can refuse it.
        """
        action, turn = self.game.verbs[order[0]], self.turn_for(order)
        words = arguments_of(action, turn, order)
        refusals = () if is_listed else _waivable_refusals(action, turn, words)
        ruling = action.ruling(turn, modifiers, *words)
        return ruling, [*refusals, *ruling.refusals] if ruling and ruling.refused else refusals

    def carry_out(self, order: Order, play: Play) -> None:
        """Apply an order that `check` has passed, and run on to the next turn."""
        self.perform(order, play)
        self.advance(play)

    def perform(self, order: Order, play: Play) -> None:
        """Apply an order that `check` has passed to the true state, and go no further."""
        action, turn = self.game.verbs[order[0]], self._turn
        if turn is None or turn.state is not self.state:
            turn = self.game.turn(self.state)
        action.apply(turn, play, *arguments_of(action, turn, order))
        self._known = self._turn = None

    def advance(self, play: Play) -> None:
        """Run on until a piece can act or the battle is over."""
        game, state = self.game, self.state
        self._known = self._turn = None
        play.moving_on()
        while True:
            if game.carries:
                game.carry_along(state, play)
            if outcome := outcome_of(game, state):
                break
            if self._seek_turn(play):
                continue
            if state.piece_conditions and run_conditions(game, state, play):
                continue
            if state.queue:
                break
            play.between_steps(state)
            game.next_phase(state, play)
            if self._has_arrivals:
                bring_arrivals(game, state, play)
        self.outcome = outcome

    def _seek_turn(self, play: Play) -> bool:
        """Pass over the pieces that cannot act. Say whether the opening of a turn has changed the battle."""
        game, state = self.game, self.state
        while state.queue:
            piece = state.pieces[state.queue[0]]
            if game.open_turn(state, piece, play):
                return True
            if game.can_act(state, piece):
                break
            del state.queue[0]
            piece.reaction = None
        return False

    @property
    def rounds(self) -> int:
        return min(self.state.round, self.game.scenario.rounds)


def _waivable_refusals(action: Action[Any], turn: Turn[Any, Any, Any], words: Sequence[Any]) -> list[Refusal]:
    phase, piece = turn.state.phase, turn.piece
    if action.phases and phase not in action.phases:
        own = " or ".join(action.phases)
        raise Refused("phase", f"That order is for the {own} phase, and this is the {phase} phase.")
    if action.reacts and not piece.reaction:
        raise Refused(action.name, f"{piece.name} has nothing to answer.")
    if piece.reaction and not (action.reacts or action.referees):
        answers = " or ".join(each.name for each in turn.game.open_actions(turn))
        raise Refused(action.name, f"{piece.name} must first answer: {answers}.")
    found: list[Refusal] = []
    for refusal in action.refusals(turn, *words):
        if not isinstance(refusal, Waivable):
            raise Refused(*refusal)
        found.append(refusal)
    return found
