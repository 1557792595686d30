"""Intercept as a `Game`."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

from adjudge.geometry import squares
from adjudge.geometry.squares import Vector
from adjudge.kit import Dice, Game, Look, Modifier, Order, Plan, Play, Ruling, Scene, Tables
from adjudge.systems.intercept.battle import bot, orders, rounds, view
from adjudge.systems.intercept.battle.scenario import Scenario
from adjudge.systems.intercept.battle.space import Space
from adjudge.systems.intercept.battle.state import Feat, Ship, State, muster
from adjudge.systems.intercept.numbers import Numbers


class Intercept(Game[State, Scenario, Numbers]):
    scenario_form, state_form = Scenario, State
    grid, unit = "squares", "squares"
    verbs = orders.VERBS
    feats = get_args(Feat)

    def __init__(self, scenario: Scenario, tables: Tables[Numbers]) -> None:
        super().__init__(scenario, tables)
        self.space = Space(scenario, tables)

    def set_up(self) -> State:
        return muster(self.scenario)

    def next_phase(self, state: State, play: Play) -> None:
        rounds.next_phase(self.space, state, play)

    def can_act(self, state: State, piece: Ship) -> bool:
        return rounds.can_act(self.space, state, piece)

    def orders(self, state: State) -> Sequence[Order]:
        return orders.legal(self.space, state)

    def check(self, state: State, order: Order) -> None:
        orders.check(self.space, state, order)

    def ruling(self, state: State, order: Order, modifiers: tuple[Modifier, ...] = ()) -> Ruling[Any] | None:
        return orders.ruling(self.space, state, order, modifiers)

    def apply(self, state: State, order: Order, play: Play) -> None:
        orders.carry_out(self.space, state, order, play)

    def attempts(self, state: State) -> Iterable[Order]:
        return orders.attempts(self.space, state)

    def plans(self, state: State) -> Iterable[Plan]:
        return view.plans(self.space, state)

    def prompt(self, state: State) -> str:
        return view.prompt(self.space, state)

    def look(self, state: State, piece: Ship) -> Look:
        return view.look(self.space, state, piece)

    def scene(self, state: State) -> Scene:
        return view.scene(self.space, state)

    def distance(self, start: Vector, end: Vector) -> int:
        return squares.distance(start, end)

    def captain(self, state: State, dice: Dice) -> Sequence[Order]:
        return bot.captain(self.space, state)
