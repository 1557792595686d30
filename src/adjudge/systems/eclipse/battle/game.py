"""Eclipse as a `Game`."""

from collections.abc import Iterable, Sequence
from math import dist
from typing import Any

from adjudge.kit import Dice, Game, Look, Modifier, Order, Plan, Play, Region, Ruling, Scene, Tables
from adjudge.systems.eclipse.battle import bot, movement, orders, rounds, view
from adjudge.systems.eclipse.battle.field import Field, Spot
from adjudge.systems.eclipse.battle.scenario import Encounter
from adjudge.systems.eclipse.battle.state import Figure, Skirmish, muster
from adjudge.systems.eclipse.numbers import Numbers


class Eclipse(Game[Skirmish, Encounter, Numbers]):
    scenario_form, state_form = Encounter, Skirmish
    grid, unit = "none", "feet"
    verbs = orders.VERBS

    def __init__(self, scenario: Encounter, tables: Tables[Numbers]) -> None:
        super().__init__(scenario, tables)
        self.field = Field(scenario, tables)

    def set_up(self) -> Skirmish:
        return muster(self.scenario)

    def next_phase(self, state: Skirmish, play: Play) -> None:
        rounds.next_phase(self.field, state, play)

    def can_act(self, state: Skirmish, piece: Figure) -> bool:
        return not piece.out and bool(piece.actions or piece.incoming)

    def orders(self, state: Skirmish) -> Sequence[Order]:
        return orders.legal(self.field, state)

    def attempts(self, state: Skirmish) -> Iterable[Order]:
        return orders.attempts(state)

    def check(self, state: Skirmish, order: Order) -> None:
        orders.check(self.field, state, order)

    def ruling(
        self, state: Skirmish, order: Order, modifiers: tuple[Modifier, ...] = ()
    ) -> Ruling[Any] | None:
        return orders.ruling(self.field, state, order, modifiers)

    def apply(self, state: Skirmish, order: Order, play: Play) -> None:
        orders.carry_out(self.field, state, order, play)

    def plans(self, state: Skirmish) -> Iterable[Plan]:
        return view.plans(self.field, state)

    def region(self, state: Skirmish) -> Region | None:
        figure = state.acting
        feet = movement.allowance(self.field, figure, self.field.engaged(state))
        return Region("move", figure.at, feet) if feet and not figure.incoming else None

    def prompt(self, state: Skirmish) -> str:
        return view.prompt(self.field, state)

    def look(self, state: Skirmish, piece: Figure) -> Look:
        return view.look(self.field, state, piece)

    def scene(self, state: Skirmish) -> Scene:
        return view.scene(self.field, state)

    def distance(self, start: Spot, end: Spot) -> float:
        return dist(start, end)

    def captain(self, state: Skirmish, dice: Dice) -> Sequence[Order]:
        return [bot.captain(self.field, state, dice)]
