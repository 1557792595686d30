"""Intercept as a `Game`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from functools import partial
from typing import get_args

from adjudge import kit
from adjudge.geometry import squares
from adjudge.geometry.squares import Vector
from adjudge.kit import (
    Card,
    Dice,
    Goal,
    Listed,
    Look,
    Order,
    Plan,
    Play,
    Risk,
    Ruling,
    Scene,
    Station,
    Tables,
)
from adjudge.systems.intercept.battle import condition, refereeing, rounds
from adjudge.systems.intercept.battle.actions import VERBS
from adjudge.systems.intercept.battle.actions.collisions import cast_off
from adjudge.systems.intercept.battle.board import Board
from adjudge.systems.intercept.battle.scenario import Entrant, Scenario
from adjudge.systems.intercept.battle.state import FEAT_TASKS, VALUE_NAMES, Feat, Ship, State, new_ship
from adjudge.systems.intercept.battle.turn import STATIONS, Turn
from adjudge.systems.intercept.bot import merits, styles
from adjudge.systems.intercept.bot.captain import Habits, best_move, best_order
from adjudge.systems.intercept.display import printing, risks, view
from adjudge.systems.intercept.display.how_to_play import HOW_TO_PLAY
from adjudge.systems.intercept.numbers import Design, Numbers
from adjudge.systems.intercept.rules.hazard import Escape


class Intercept(kit.Game[State, Scenario, Numbers]):
    scenario_form, state_form = Scenario, State
    grid, unit = "squares", "squares"
    verbs = VERBS
    feats, feat_tasks = get_args(Feat), FEAT_TASKS
    roster_tables, ground_fields = ("ships",), ("planets",)
    lasting_fields, damage_fields = ("damage", *(each.name for each in fields(Design))), ("damage",)
    value_names = VALUE_NAMES
    bot_styles = styles.STYLES
    reads_conditions = True
    damage_units = ("level of damage", "levels of damage")
    rules_version = 3

    def __init__(self, scenario: Scenario, tables: Tables[Numbers]) -> None:
        super().__init__(scenario, tables)
        self.board = Board(scenario, tables)

    def set_up(self) -> State:
        state = State(pieces={})
        for listed in self.scenario.listed():
            self.place_entrant(state, listed)
        return state

    def place_entrant(self, state: State, listed: Listed[Entrant]) -> None:
        state.pieces[listed.id] = new_ship(listed)

    def next_phase(self, state: State, play: Play) -> None:
        rounds.next_phase(self.board, state, play)

    def can_act(self, state: State, piece: Ship) -> bool:
        if rounds.can_act(self.board, state, piece):
            return True
        return not piece.out and state.phase != "movement" and self.has_order_besides(state, rounds.WEIGHED)

    def turn(self, state: State) -> Turn:
        return Turn(self, state, self.board)

    def crew_stations(self, piece: Ship) -> Mapping[str, Station]:
        return STATIONS if piece.beam else {}

    def after_arrival(self, state: State, piece: Ship, play: Play) -> None:
        refereeing.arrive(self.board, state, piece, play)

    def queues_arrivals(self, state: State) -> bool:
        """A newcomer's square is its Drift, so it does not come down with the ships that are braking."""
        return state.phase != "drift"

    def after_removal(self, state: State, piece: Ship, play: Play) -> None:
        cast_off(state)

    def after_overrule(self, state: State, piece: Ship, before: Ship, play: Play) -> None:
        refereeing.take_effect(self.board, piece, before, play)

    def take_damage(
        self, state: State, piece: Ship, amount: int, cause: str, play: Play, by: Ship | None = None
    ) -> None:
        refereeing.strike(self.board, piece, amount, cause, by, play)

    def take_healing(self, state: State, piece: Ship, amount: int, play: Play) -> None:
        refereeing.repair(self.board, piece, amount, play)

    def own_save(self, state: State, piece: Ship) -> Ruling[Escape]:
        return refereeing.evasion(self.board, piece)

    def guess_secrets(self, state: State, hidden: Sequence[Ship], dice: Dice) -> None:
        refereeing.guess_courses(self.board, state, hidden)

    def fitness(self, state: State, piece: Ship) -> float:
        return condition.fitness(piece, self.board.numbers)

    def merits(self, state: State, orders: Sequence[Order], after: State) -> Iterable[str]:
        return merits.merits(self.board, state, orders, after)

    def risk(self, state: State, orders: Sequence[Order]) -> Risk | None:
        return risks.risk(self.turn(state), self.verbs, orders)

    def cannot_meet(self, state: State, piece: Ship, goal: Goal) -> str | None:
        return risks.stranded(self.board, state, piece, goal)

    def plans(self, state: State) -> Iterable[Plan]:
        return view.plans(self.board, state)

    def how_to_play(self) -> Mapping[str, str]:
        return HOW_TO_PLAY

    def prompt(self, state: State) -> str:
        return view.prompt(self.board, state)

    def look(self, state: State, piece: Ship) -> Look:
        return view.look(self.board, state, piece)

    def printed_card(self, state: State, piece: Ship) -> Card:
        return printing.card(piece)

    def scene(self, state: State) -> Scene:
        return view.scene(self.board, state)

    def distance(self, start: Vector, end: Vector) -> int:
        return squares.distance(start, end)

    def captain(self, state: State, dice: Dice) -> Sequence[Order]:
        return self.play_by(styles.CAPTAIN, state)

    def play_by(self, habits: Habits, state: State) -> Sequence[Order]:
        if state.phase == "movement":
            return best_move(self.board, state, habits)
        turn = self.turn(state)
        return [
            best_order(self.board, state, habits, self.legal_orders(turn), partial(self.ruling_for, turn))
        ]
