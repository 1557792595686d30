"""Eclipse as the battle core sees it."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import fields
from math import dist
from typing import Any

from adjudge.kit import Dice, Game, Look, Modifier, Order, Plan, Play, Region, Ruling, Scene, Tables
from adjudge.systems.eclipse.battle import attacks, bot, hiding, movement, orders, view
from adjudge.systems.eclipse.battle.field import Field, Spot
from adjudge.systems.eclipse.battle.scenario import Encounter, Posting
from adjudge.systems.eclipse.battle.state import Figure, Skirmish
from adjudge.systems.eclipse.numbers import Numbers


class Eclipse(Game[Skirmish, Encounter, Numbers]):
    scenario_form, state_form = Encounter, Skirmish
    grid, unit = "none", "feet"
    verbs = orders.VERBS

    def __init__(self, scenario: Encounter, tables: Tables[Numbers]) -> None:
        super().__init__(scenario, tables)
        self.field = Field(scenario, tables)
        self._sides = [side.name for side in scenario.sides]
        self._listed = scenario.listed()

    def set_up(self) -> Skirmish:
        state = Skirmish(pieces={})
        for key, name, side, recruit in self._listed:
            sheet = {each.name: copy(getattr(recruit, each.name)) for each in fields(Posting)}
            unseen_by = [other for other in self._sides if recruit.hidden and other != side]
            state.pieces[key] = Figure(
                id=key, name=name, side=side, at=recruit.at, hidden_from=unseen_by, **sheet
            )
            if recruit.hide_check is not None:
                state.secrets[key] = recruit.hide_check
        return state

    def next_phase(self, state: Skirmish, play: Play) -> None:
        """A round: each side keeps watch, the unwary march, and the rest act in order of initiative."""
        first = state.phase == "set-up"
        state.round, state.phase = state.round + 1, "actions"
        if state.round > self.scenario.rounds:
            return
        figures = [figure for figure in state.pieces.values() if not figure.out]
        for figure in figures if first else ():
            figure.initiative = play.dice("Initiative for {}", figure).die(20) + figure.agility
        if any(figure.hidden_from or not figure.alert for figure in figures):
            for side in self._sides:
                hiding.keep_watch(self.field, state, side, play)
                movement.march(self.field, state, side, play)
        for figure in state.pieces.values():
            figure.actions = self.field.numbers.turns.actions if figure.alert else 0
            figure.opponents, figure.incoming = [], None
        state.queue = [figure.id for figure in sorted(figures, key=lambda figure: -figure.initiative)]

    def can_act(self, state: Skirmish, piece: Figure) -> bool:
        return not piece.out and bool(piece.actions or piece.incoming)

    def orders(self, state: Skirmish) -> Sequence[Order]:
        return orders.legal(self.field, state)

    def attempts(self, state: Skirmish) -> Iterable[Order]:
        figure = state.acting
        verb = "shoot" if figure.weapon else "strike"
        return [] if figure.incoming else [(verb, foe.id) for foe in state.foes(figure)]

    def check(self, state: Skirmish, order: Order) -> None:
        orders.check(self.field, state, order)

    def ruling(
        self, state: Skirmish, order: Order, modifiers: tuple[Modifier, ...] = ()
    ) -> Ruling[Any] | None:
        figure, verb = state.acting, order[0]
        if verb == "shoot":
            engaged = self.field.engaged(state)
            return attacks.shot(self.field, figure, state.pieces[order[1]], modifiers, engaged=engaged)
        if verb == "strike":
            return attacks.blow(self.field, figure, state.pieces[order[1]], modifiers)
        if figure.incoming:
            ruling = attacks.answered(self.field, state, verb == "dodge", modifiers)
            # A refused shot got this far because the referee allowed it, so the answer must stay legal.
            return None if ruling and ruling.refused else ruling
        return None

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
        return [bot.choose(self.field, state, dice)]
