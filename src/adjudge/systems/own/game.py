"""The one `Game` that plays every definition."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from adjudge.kit import (
    Card,
    Dice,
    Finding,
    Game,
    Interpreted,
    Listed,
    Look,
    Order,
    Outcome,
    Plan,
    Play,
    Region,
    Scene,
    Showing,
    Tables,
    fill,
    id_of,
    spoken,
    under,
)
from adjudge.systems.own.battle import refereeing, rounds, trial
from adjudge.systems.own.battle.actions import Move, OwnAction, Turn, verbs_of
from adjudge.systems.own.battle.field import Field
from adjudge.systems.own.battle.state import (
    UNITS,
    Battlefield,
    Fight,
    Fighter,
    Forms,
    Spot,
    forms_of,
    lost_field,
)
from adjudge.systems.own.bot.captain import STYLES, Captain
from adjudge.systems.own.bot.footing import Habits
from adjudge.systems.own.display import findings, printing, view
from adjudge.systems.own.rules.rulebook import LineOf, Rulebook

_USUAL = Habits()


class OwnGame(Game[Fight, Battlefield, Any]):
    """`interpret` makes a subclass of it for each definition."""

    rules: ClassVar[Rulebook]
    forms: ClassVar[Forms]
    roster_tables, ground_fields = (UNITS,), ("terrain",)
    reads_conditions, bot_styles, order_cost = True, STYLES, 2

    def __init__(self, scenario: Battlefield, tables: Tables[Any]) -> None:
        super().__init__(scenario, tables)
        self.field = Field(scenario, self.rules)
        self._moves = [each for each in self.verbs.values() if isinstance(each, Move)]

    def check(self) -> None:
        self.field.board  # noqa: B018 - lays the terrain out
        state, placed = self.forms.state(pieces={}), iter(self._cast().values())
        for index, side in enumerate(self.scenario.sides):
            for number, piece in zip(range(len(side.pieces)), placed, strict=False):
                with under("sides", index, "pieces", number):
                    refereeing.check_room(self.field, state, piece)
                state.pieces[piece.id] = piece
        with under("define"):
            trial.try_out(
                self.field, self.forms.state(pieces={}), [*state.pieces.values(), *self._units().values()]
            )

    def set_up(self) -> Fight:
        points = {side.name: 0 for side in self.scenario.sides if self.rules.has_points}
        return self.forms.state(pieces=self._cast(), points=points)

    def place_entrant(self, state: Fight, listed: Listed[Any]) -> None:
        piece = refereeing.fighter_from(self.field, self.forms.piece, listed)
        if state.round:
            refereeing.check_room(self.field, state, piece)
        state.pieces[piece.id] = piece

    def next_phase(self, state: Fight, play: Play) -> None:
        rounds.next_phase(self.field, state, play)

    def open_turn(self, state: Fight, piece: Fighter, play: Play) -> bool:
        if piece.actions_left or piece.out:
            return False
        if piece.used:  # a trigger has taken its last actions
            rounds.end_turn(self.field, state, play)
        else:
            rounds.begin_turn(self.field, state, play)
        return True

    def own_outcome(self, state: Fight) -> Outcome | None:
        return rounds.outcome(self.field, state) if self.rules.has_points else None

    def own_goals(self, state: Fight, side: str) -> Mapping[str, float]:
        return rounds.goals(self.field, state, side) if self.rules.has_points else {}

    def distance(self, start: Spot, end: Spot) -> int:
        return self.field.board.distance(start, end)

    def turn(self, state: Fight) -> Turn:
        return Turn(self, state)

    def after_arrival(self, state: Fight, piece: Fighter, play: Play) -> None:
        if not state.queue and state.phase == rounds.TURNS and state.round <= self.scenario.rounds:
            state.queue.append(piece.id)

    def after_overrule(self, state: Fight, piece: Fighter, before: Fighter, play: Play) -> None:
        refereeing.after_overrule(self.field, state, piece, before, play)

    def after_ground_change(self, state: Fight, play: Play) -> None:
        self.field.board  # noqa: B018 - refuses terrain that is past the limit

    def take_damage(
        self, state: Fight, piece: Fighter, amount: int, cause: str, play: Play, by: Fighter | None = None
    ) -> None:
        refereeing.damage(self.field, state, piece, amount, cause, play, by)

    def take_healing(self, state: Fight, piece: Fighter, amount: int, play: Play) -> None:
        refereeing.heal(self.field, state, piece, amount, play)

    def area_reaches(self, start: Spot, end: Spot) -> bool:
        return self.field.board.sees(start, end)

    def lasting_values(self, saved: Mapping[str, Any]) -> dict[str, Any]:
        gauge, full = self.rules.gauge, saved[self.rules.full]
        own = {
            gauge.field: full,
            lost_field(gauge.name): full - saved[gauge.field],
            "unit": saved["unit"] or None,
        }
        return super().lasting_values(saved) | own

    def look(self, state: Fight, piece: Fighter) -> Look:
        return view.look(self.rules, piece)

    def scene(self, state: Fight) -> Scene:
        return view.scene(self.field, state)

    def how_to_play(self) -> Mapping[str, str]:
        return {
            heading: " ".join(lines) for heading, lines in printing.sheet(self.rules, in_full=False).items()
        }

    def prompt(self, state: Fight) -> str:
        return view.prompt(self.turn(state))

    def plans(self, state: Fight) -> Iterable[Plan]:
        return view.plans(self.turn(state), self._moves)

    def region(self, state: Fight) -> Region | None:
        return view.region(self.turn(state), self._moves)

    def printed_card(self, state: Fight, piece: Fighter) -> Card:
        return printing.card(self.rules, piece)

    def printed_rules(self) -> Mapping[str, Sequence[str]]:
        return printing.sheet(self.rules)

    def matchups(self, distance: int | None = None) -> list[dict[str, Any]]:
        units = self._units() or {piece.name: piece for piece in list(self._cast().values())[:12]}
        return findings.matchups(self.field, units, distance)

    def findings(self, showing: Showing) -> Iterable[Finding]:
        return findings.findings(self.field, self._cast(), showing)

    @lru_cache(8)  # noqa: B019 - a captain's memory is large, so a sweep's many games cannot each keep one
    def bot(self) -> Captain:
        verbs = [each for each in self.verbs.values() if isinstance(each, OwnAction)]
        later = [Listed("", "", side, each.piece) for side, each in self.scenario.arrivals_in_order()]
        cast = [
            *self._cast().values(),
            *(refereeing.fighter_from(self.field, self.forms.piece, each) for each in later),
        ]
        return Captain(self.field, cast, verbs, self.turn)

    def captain(self, state: Fight, dice: Dice) -> Sequence[Order]:
        return self.bot().choose(state, _USUAL)

    def _cast(self) -> dict[str, Fighter]:
        return {each.id: refereeing.fighter_from(self.field, self.forms.piece, each) for each in self._listed}

    @cached_property
    def _listed(self) -> list[Listed[Any]]:
        return self.scenario.listed()

    def _units(self) -> dict[str, Fighter]:
        """One piece of each of the game's own units, as the tables in force have it."""
        rows = self.tables.data[UNITS]
        entrants = {
            name: fill(self.forms.entrant, {**rows[name], "type": name, "at": (0, 0)})
            for name in self.rules.units
        }
        return {
            name: refereeing.fighter_from(
                self.field, self.forms.piece, Listed(id_of(name), name, "", entrant)
            )
            for name, entrant in entrants.items()
        }


def interpret(definition: Any, line_of: LineOf) -> Interpreted:
    """Make a game from its definition, or raise `BadInput`."""
    rules = Rulebook(definition, line_of)
    forms, form, gauge = forms_of(rules), rules.form, spoken(rules.gauge.name)
    lost = lost_field(rules.gauge.name)
    own = {
        "rules": rules,
        "forms": forms,
        "scenario_form": forms.scenario,
        "state_form": forms.state,
        "verbs": verbs_of(rules),
        "grid": form.grid,
        "unit": form.measure if form.grid == "none" else form.grid,
        "lasting_fields": (*(stat.field for stat in rules.lasting), lost, "unit", "symbol"),
        "fresh_fields": tuple(stat.field for stat in rules.stats if stat not in rules.lasting),
        "damage_fields": (lost,),
        "damage_units": (gauge, gauge),
    }
    return Interpreted(type("OwnGame", (OwnGame,), own), forms.tables, rules.units)
