"""The one way in which a battle moves on, for people, bots, verifying and simulation alike."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from adjudge.core.battle.engine.arrivals import bring_arrivals
from adjudge.core.battle.engine.conditions import run_conditions
from adjudge.core.battle.engine.goals import outcome_of
from adjudge.core.battle.model.actions import Action, Turn
from adjudge.core.battle.model.game import Game
from adjudge.core.battle.model.orders import Order
from adjudge.core.battle.model.play import Play
from adjudge.core.battle.model.state import Outcome, State
from adjudge.core.errors import Refusal, Refused
from adjudge.core.reading.forms import Modifier
from adjudge.core.rules.ruling import Ruling


class Engine:
    """A game and a state, with no record and no way back."""

    def __init__(self, game: Game[Any, Any, Any], state: State[Any], outcome: Outcome | None = None) -> None:
        self.game, self.state, self.outcome = game, state, outcome
        self._known: State[Any] | None = None
        self._turn: Turn[Any, Any, Any] | None = None
        self._actions = _left_to_actions(type(game))
        self._has_arrivals = any(side.arrivals for side in game.scenario.sides)
        self.call_verbs = {
            name: verb for name, verb in game.verbs.items() if isinstance(verb, Action) and verb.referees
        }

    def known(self) -> State[Any]:
        """The state as the acting side knows it."""
        if self._known is None:
            state = self.state
            self._known = self.game.known(state, state.pieces[state.queue[0]].side)
        return self._known

    def turn(self) -> Turn[Any, Any, Any]:
        """The turn in the known state. What it works out serves to list, check and apply an order."""
        if self._turn is None:
            self._turn = self.game.turn(self.known())
        return self._turn

    def orders(self) -> Sequence[Order]:
        game = self.game
        return game._listed(self.turn()) if type(game).orders is Game.orders else game.orders(self.known())

    def seen_by(self, order: Order) -> State[Any]:
        """The state that an order is judged by."""
        return self.state if order[0] in self.call_verbs else self.known()

    def calls(self) -> list[Order]:
        """The referee's own orders that are worth offering."""
        turn = self.game.turn(self.state)
        return [order for action in self.call_verbs.values() for order in action.attempts(turn)]

    def apply(self, order: Order, play: Play, allow: bool = False) -> None:
        """Check an order, carry it out and move on."""
        action = self._actions.get(order[0])
        if action and self._passes(action, order):
            self._act(action, order, play, allow)
        else:
            self.admit(order, play, allow)
            self.carry_out(order, play)

    def apply_listed(self, order: Order, play: Play) -> None:
        """`apply` for an order that the game has just listed as legal, and so need not check again."""
        if action := self._actions.get(order[0]):
            self._act(action, order, play, True)
        else:
            play.ruling = self.game.ruling(self.known(), order, play.modifiers)
            self.carry_out(order, play)

    def _passes(self, action: Action[Any], order: Order) -> bool:
        try:
            if type(self.game).check is Game.check:
                action._check(self._turn or self.turn(), order)
            else:
                self.game.check(self.known(), order)
        except Refused:
            return False
        return True

    def _act(self, action: Action[Any], order: Order, play: Play, allow: bool) -> None:
        """`Game.ruling` and `Game.apply`, on one turn unless something is hidden."""
        turn = self._turn or self.turn()
        words = action._words(turn, order) if action._pieces else order[1:]
        play.ruling = ruling = action.ruling(turn, play.modifiers, *words) if action._rules else None
        if ruling and ruling.refused and not allow:
            raise Refused.of(ruling.refusals)
        if turn.state is not self.state:
            turn = self.game.turn(self.state)
            words = action._words(turn, order)
        action.apply(turn, play, *words)
        self.advance(play)

    def weigh(
        self, order: Order, modifiers: tuple[Modifier, ...] = ()
    ) -> tuple[Ruling[Any] | None, Sequence[Refusal]]:
        """An order's ruling, and the refusals that a referee could waive. Any other is raised."""
        game, known = self.game, self.seen_by(order)
        refusals: Sequence[Refusal] = ()
        try:
            game.check(known, order)
        except Refused as refused:
            if not refused.waivable:
                raise
            refusals = refused.refusals
        ruling = game.ruling(known, order, modifiers)
        return ruling, [*refusals, *ruling.refusals] if ruling and ruling.refused else refusals

    def admit(self, order: Order, play: Play, allow: bool) -> Sequence[Refusal]:
        """The half of `apply` that may refuse. It leaves the ruling in `play`, and gives what it waived."""
        play.ruling, refusals = self.weigh(order, play.modifiers)
        if refusals and not allow:
            raise Refused.of(refusals)
        return refusals

    def carry_out(self, order: Order, play: Play) -> None:
        self.game.apply(self.state, order, play)
        self.advance(play)

    def advance(self, play: Play) -> None:
        """Run on until a piece can act or the battle is over."""
        game, state = self.game, self.state
        self._known = self._turn = None
        play._moving_on()
        while (outcome := outcome_of(game, state)) is None:
            while state.queue and not game.can_act(state, state.pieces[state.queue[0]]):
                del state.queue[0]
            if state.piece_conditions and run_conditions(game, state, play):
                continue
            if state.queue:
                break
            play._between_steps(state)
            game.next_phase(state, play)
            if self._has_arrivals:
                bring_arrivals(game, state, play)
        self.outcome = outcome

    @property
    def rounds(self) -> int:
        return min(self.state.round, self.game.scenario.rounds)


@cache
def _left_to_actions(game: type[Game[Any, Any, Any]]) -> Mapping[str, Action[Any]]:
    """The players' verbs that the game's own `ruling` and `apply` would only hand on."""
    if game.ruling is not Game.ruling or game.apply is not Game.apply:
        return {}
    return {name: verb for name, verb in game.verbs.items() if isinstance(verb, Action) and not verb.referees}
