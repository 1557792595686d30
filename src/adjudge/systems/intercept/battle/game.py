"""Intercept as the battle engine sees it."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import fields
from typing import Any, get_args

from adjudge import kit
from adjudge.geometry import squares
from adjudge.geometry.squares import Vector
from adjudge.kit import Modifier, Order, Play, Ruling
from adjudge.systems.intercept.battle import bot, condition, orders, phases, view
from adjudge.systems.intercept.battle.scenario import Craft, Scenario
from adjudge.systems.intercept.battle.space import Space
from adjudge.systems.intercept.battle.state import Feat, Ship, State
from adjudge.systems.intercept.numbers import Numbers


class Intercept(kit.Game[State, Scenario, Numbers]):
    scenario_form, state_form = Scenario, State
    grid, unit = "squares", "squares"
    verbs = orders.VERBS
    feats = get_args(Feat)

    def __init__(self, scenario: Scenario, tables: kit.Tables[Numbers]) -> None:
        super().__init__(scenario, tables)
        self.space = Space(scenario, tables)

    def set_up(self) -> State:
        ships = {}
        for key, name, side, entrant in self.scenario.listed():
            figures = {each.name: copy(getattr(entrant, each.name)) for each in fields(Craft)}
            ships[key] = Ship(id=key, name=name, side=side, at=entrant.at, **figures)
        return State(pieces=ships)

    def next_phase(self, state: State, play: Play) -> None:
        phases.begin_next(self.space, state, play)

    def can_act(self, state: State, piece: Ship) -> bool:
        return phases.can_act(self.space, state, piece)

    def orders(self, state: State) -> Sequence[Order]:
        return orders.legal(self.space, state)

    def check(self, state: State, order: Order) -> None:
        orders.check(self.space, state, order)

    def ruling(self, state: State, order: Order, modifiers: tuple[Modifier, ...] = ()) -> Ruling[Any] | None:
        return orders.ruling(self.space, state, order, modifiers)

    def apply(self, state: State, order: Order, play: Play) -> None:
        orders.apply(self.space, state, order, play)

    def attempts(self, state: State) -> Iterable[Order]:
        if state.phase != "attacks" or not condition.armed(state.acting, self.space.numbers):
            return ()
        return [("fire", enemy.id) for enemy in state.enemies(state.acting)]

    def plans(self, state: State) -> Iterable[kit.Plan]:
        return view.plans(self.space, state)

    def prompt(self, state: State) -> str:
        return view.prompt(self.space, state)

    def look(self, state: State, piece: Ship) -> kit.Look:
        return view.look(self.space, state, piece)

    def scene(self, state: State) -> kit.Scene:
        return view.scene(self.space, state)

    def distance(self, start: Vector, end: Vector) -> int:
        return squares.distance(start, end)

    def captain(self, state: State, dice: kit.Dice) -> Sequence[Order]:
        return bot.captain(self.space, state)
