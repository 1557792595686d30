"""The one way in which a battle moves on, for people, bots, verifying and simulation alike."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from adjudge.core.battle.game import Game
from adjudge.core.battle.goals import outcome_of
from adjudge.core.battle.orders import Order
from adjudge.core.battle.play import Blow, Play
from adjudge.core.battle.state import Outcome, State
from adjudge.core.dice.sources import SeededDice
from adjudge.core.errors import Refused


class Engine:
    """A game and a state, with no record and no way back."""

    def __init__(self, game: Game[Any, Any, Any], state: State[Any], outcome: Outcome | None = None) -> None:
        self.game, self.state, self.outcome = game, state, outcome
        self._known: State[Any] | None = None

    def known(self) -> State[Any]:
        """The state as the acting side knows it."""
        if self._known is None:
            self._known = self.game.known(self.state, self.state.acting.side)
        return self._known

    def apply(self, order: Order, play: Play, allow: bool = False) -> None:
        """Check an order, carry it out and move on. `allow` waives the refusals of its ruling."""
        self.admit(order, play, allow)
        self.carry_out(order, play)

    def admit(self, order: Order, play: Play, allow: bool) -> None:
        """The half of `apply` that may refuse. It changes no state, and leaves the ruling in `play`."""
        game, known = self.game, self.known()
        game.check(known, order)
        play.ruling = ruling = game.ruling(known, order, play.modifiers)
        if ruling and ruling.refused and not allow:
            first, *more = ruling.refusals
            raise Refused(*first, *more)

    def carry_out(self, order: Order, play: Play) -> None:
        self.game.apply(self.state, order, play)
        self.advance(play)

    def advance(self, play: Play) -> None:
        """Run on until a piece can act or the battle is over."""
        game, state, self._known = self.game, self.state, None
        while (outcome := outcome_of(game, state)) is None:
            while state.queue and not game.can_act(state, state.acting):
                del state.queue[0]
            if state.queue:
                break
            game.next_phase(state, play)
        self.outcome = outcome

    def choose(self, bot: str, seed: int, given: int) -> Sequence[Order]:
        """A bot's orders. Its dice are its own, and follow from the seed and the orders `given` so far."""
        think = self.game.random if bot == "random" else self.game.captain
        return think(self.known(), SeededDice(f"{seed}:bot:{given}"))

    @property
    def rounds(self) -> int:
        return min(self.state.round, self.game.scenario.rounds)


class Playout(NamedTuple):
    outcome: Outcome
    rounds: int
    orders: int
    state: State[Any]
    blows: list[Blow]


def play_out(game: Game[Any, Any, Any], seed: int, bots: Mapping[str, str]) -> Playout:
    """The battle that `Battle` would record with this seed and these bots, `captain` unless named."""
    engine, play, given = Engine(game, game.set_up()), Play(SeededDice(seed)), 0
    engine.advance(play)
    while engine.outcome is None:
        for order in engine.choose(bots.get(engine.state.acting.side, "captain"), seed, given):
            engine.apply(order, play)
            given += 1
            if engine.outcome:
                break
    return Playout(engine.outcome, engine.rounds, given, engine.state, play.blows)
