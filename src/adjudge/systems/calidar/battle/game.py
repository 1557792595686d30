"""Calidar as a `Game`."""

from collections.abc import Iterable, Sequence
from typing import Any

from adjudge.geometry import hexes
from adjudge.kit import Dice, Game, Look, Modifier, Order, Plan, Play, Refused, Ruling, Scene, Tables
from adjudge.systems.calidar.battle import bot, lookouts, orders, plans, rounds, view
from adjudge.systems.calidar.battle.arena import Arena
from adjudge.systems.calidar.battle.pilot import Pilot
from adjudge.systems.calidar.battle.scenario import Skies
from adjudge.systems.calidar.battle.state import Craft, Fight, muster
from adjudge.systems.calidar.numbers import Numbers


class Calidar(Game[Fight, Skies, Numbers]):
    scenario_form, state_form = Skies, Fight
    grid, unit = "hexes", "hexes"
    verbs = orders.VERBS

    def __init__(self, scenario: Skies, tables: Tables[Numbers]) -> None:
        super().__init__(scenario, tables)
        self.arena = Arena(scenario, tables)

    def set_up(self) -> Fight:
        state = muster(self.scenario, self.tables.values)
        for piece in state.pieces.values():
            piece.hidden_from = lookouts.hidden_from(self.arena, state, piece)
        return state

    def next_phase(self, state: Fight, play: Play) -> None:
        rounds.next_phase(self.arena, state, play)

    def can_act(self, state: Fight, piece: Craft) -> bool:
        return not piece.out and piece.sr > 0 and orders.has_a_choice(self.arena, state)

    def orders(self, state: Fight) -> Sequence[Order]:
        return orders.legal(self.arena, state)

    def attempts(self, state: Fight) -> Iterable[Order]:
        return orders.attempts(state)

    def check(self, state: Fight, order: Order) -> None:
        if bar := orders.bar(self.arena, state, order):
            raise Refused(*bar)

    def ruling(self, state: Fight, order: Order, modifiers: tuple[Modifier, ...] = ()) -> Ruling[Any] | None:
        return orders.ruling(self.arena, state, order, modifiers)

    def apply(self, state: Fight, order: Order, play: Play) -> None:
        orders.carry_out(self.arena, state, order, play)

    def plans(self, state: Fight) -> Iterable[Plan]:
        return plans.plans(Pilot(self.arena, state, state.acting)) if state.phase == "movement" else ()

    def label(self, state: Fight, order: Order) -> str:
        return view.shot_label(state, *order[1:]) if order[0] == "fire" else super().label(state, order)

    def prompt(self, state: Fight) -> str:
        return view.prompt(self.arena, state)

    def look(self, state: Fight, piece: Craft) -> Look:
        return view.look(self.arena, state, piece)

    def scene(self, state: Fight) -> Scene:
        return view.scene(self.arena, state)

    def distance(self, start: hexes.Hex, end: hexes.Hex) -> int:
        return hexes.distance(start, end)

    def captain(self, state: Fight, dice: Dice) -> Sequence[Order]:
        return bot.captain(self.arena, state)
