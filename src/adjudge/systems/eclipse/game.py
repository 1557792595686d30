"""Eclipse as a `Game`."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from math import dist
from typing import Any

from adjudge.kit import (
    Card,
    Dice,
    Game,
    Listed,
    Look,
    Order,
    Plan,
    Play,
    Region,
    Risk,
    Ruling,
    Scene,
    Shortcut,
    Tables,
)
from adjudge.systems.eclipse.battle import refereeing, rounds
from adjudge.systems.eclipse.battle.actions import VERBS
from adjudge.systems.eclipse.battle.actions.attacking import Dodge
from adjudge.systems.eclipse.battle.actions.climbing import Fall
from adjudge.systems.eclipse.battle.board import Board, Spot
from adjudge.systems.eclipse.battle.scenario import Encounter, Recruit
from adjudge.systems.eclipse.battle.state import Figure, Skirmish, muster
from adjudge.systems.eclipse.battle.turn import Turn
from adjudge.systems.eclipse.bot import captain, guessing, merits
from adjudge.systems.eclipse.bot.styles import STYLES
from adjudge.systems.eclipse.display import printing, view
from adjudge.systems.eclipse.display.how_to_play import how_to_play
from adjudge.systems.eclipse.numbers import Numbers, Profile
from adjudge.systems.eclipse.rules.evade import Escape


class Eclipse(Game[Skirmish, Encounter, Numbers]):
    scenario_form, state_form = Encounter, Skirmish
    grid, unit = "none", "feet"
    verbs = VERBS
    roster_tables = ("roster",)
    ground_fields = ("cover", "hills", "perches", "walls", "woods", "rain", "light")
    lasting_fields, damage_fields = ("wounds", *(each.name for each in fields(Profile))), ("wounds",)
    value_names = {  # noqa: RUF012 - never changed
        "actions": "actions left",
        "aimed_rounds": "rounds of aiming",
        "aiming_at": "aim",
        "came_from": "last place",
        "hide": "Hide skill",
        "listen": "Listen skill",
        "perch": "height of perch",
        "run": "running pace",
        "secrets": "Hide totals",
        "shots": "shots from hiding",
        "sneak": "Sneak skill",
        "sniper": "Sniper skill",
        "spot": "Spot skill",
        "to_load": "actions to load",
        "walk": "walking pace",
    }
    reads_conditions, damage_units = True, ("wound point", "wound points")
    bot_styles = STYLES
    state_version, rules_version = 2, 3

    def __init__(self, scenario: Encounter, tables: Tables[Numbers]) -> None:
        super().__init__(scenario, tables)
        self.board = Board(scenario, tables)

    def set_up(self) -> Skirmish:
        state = Skirmish(pieces={})
        for listed in self.scenario.listed():
            self.place_entrant(state, listed)
        return state

    def place_entrant(self, state: Skirmish, listed: Listed[Recruit]) -> None:
        muster(self.scenario, state, listed)

    def next_phase(self, state: Skirmish, play: Play) -> None:
        rounds.next_phase(self.board, state, play)

    def can_act(self, state: Skirmish, piece: Figure) -> bool:
        return not piece.out and (piece.actions > 0 or piece.reaction is not None)

    def turn(self, state: Skirmish) -> Turn:
        return Turn(self, state, self.board)

    def after_arrival(self, state: Skirmish, piece: Figure, play: Play) -> None:
        refereeing.after_arrival(self.board, state, piece, play)

    def after_removal(self, state: Skirmish, piece: Figure, play: Play) -> None:
        refereeing.after_removal(state, piece, play)

    def after_overrule(self, state: Skirmish, piece: Figure, before: Figure, play: Play) -> None:
        refereeing.after_overrule(self.board, state, piece, before, play)

    def after_ground_change(self, state: Skirmish, play: Play) -> None:
        refereeing.after_ground_change(self.board, state, play)

    def take_damage(
        self, state: Skirmish, piece: Figure, amount: int, cause: str, play: Play, by: Figure | None = None
    ) -> None:
        refereeing.wound(state, piece, amount, cause, by, play)

    def take_healing(self, state: Skirmish, piece: Figure, amount: int, play: Play) -> None:
        refereeing.heal(piece, amount, play)

    def own_save(self, state: Skirmish, piece: Figure) -> Ruling[Escape]:
        return refereeing.evasion(self.board, piece)

    def is_within(self, piece: Figure, level: int | None, radius: float) -> bool:
        return level is None or abs(self.board.height(piece) - level) <= radius

    def area_reaches(self, start: Spot, end: Spot) -> bool:
        """An area that starts inside a barrier spreads to every side of it."""
        return not any(each.meets(start, end) and not each.holds(start) for each in self.board.barriers)

    @classmethod
    def migrate(cls, saved: dict[str, Any], version: int) -> dict[str, Any]:
        """Version 1 kept a shot that waits for its answer under `incoming`."""
        for figure in saved["pieces"].values():
            if shot := figure.pop("incoming", None):
                figure["reaction"] = {"to": shot.pop("shooter"), **shot}
        return saved

    def guess_secrets(self, state: Skirmish, hidden: Sequence[Figure], dice: Dice) -> None:
        guessing.guess_secrets(self.board, state, hidden, dice)

    def merits(self, state: Skirmish, orders: Sequence[Order], after: Skirmish) -> Iterable[str]:
        return merits.merits(self.board, state, orders, after)

    def plans(self, state: Skirmish) -> Iterable[Plan]:
        return view.plans(self.turn(state))

    def risk(self, state: Skirmish, orders: Sequence[Order]) -> Risk | None:
        first = VERBS[orders[0][0]]
        return first.risk(self.turn(state)) if isinstance(first, Fall | Dodge) else None

    def shortcuts(self, state: Skirmish) -> Iterable[Shortcut]:
        return view.shortcuts(self.turn(state))

    def how_to_play(self) -> dict[str, str]:
        return how_to_play(self.board)

    def region(self, state: Skirmish) -> Region | None:
        figure, feet = state.acting, self.turn(state).feet
        if figure.reaction or not feet:
            return None
        return Region("move", figure.at, feet, self.board.reach(figure.at, feet))

    def prompt(self, state: Skirmish) -> str:
        return view.prompt(self.turn(state))

    def look(self, state: Skirmish, piece: Figure) -> Look:
        return view.look(self.board, state, piece)

    def printed_card(self, state: Skirmish, piece: Figure) -> Card:
        return printing.card(piece)

    def printed_tables(self) -> list[str]:
        return list(dict.fromkeys([*printing.FIRST_TABLES, *self.tables.data]))

    def printed_reminders(self) -> dict[str, str]:
        return printing.REMINDERS

    def scene(self, state: Skirmish) -> Scene:
        return view.scene(self.board, state)

    distance = staticmethod(dist)  # type: ignore[assignment]  # goals ask after every order

    def captain(self, state: Skirmish, dice: Dice) -> Sequence[Order]:
        return captain.Captain.choose(self, state, dice)
