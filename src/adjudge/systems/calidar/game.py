"""Calidar as a `Game`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from adjudge.geometry import hexes
from adjudge.kit import (
    Blast,
    Card,
    Dice,
    Game,
    Listed,
    Look,
    OpenResult,
    Order,
    Plain,
    Plan,
    Play,
    Risk,
    Ruling,
    Scene,
    Shortcut,
    Station,
    Tables,
)
from adjudge.systems.calidar.battle import areas, gunnery, lookouts, refereeing, rounds
from adjudge.systems.calidar.battle.aboard import deck, deck_areas, heroes
from adjudge.systems.calidar.battle.actions import VERBS
from adjudge.systems.calidar.battle.actions.closing import prizes
from adjudge.systems.calidar.battle.actions.dousing import free_hands
from adjudge.systems.calidar.battle.actions.maneuvers import may_jink
from adjudge.systems.calidar.battle.board import Board
from adjudge.systems.calidar.battle.checks import defense_of, save_of
from adjudge.systems.calidar.battle.damage import harm
from adjudge.systems.calidar.battle.mustering import (
    DAMAGE_FIELDS,
    LASTING_FIELDS,
    check_damage,
    empty_sky,
    lasting_values,
    muster,
)
from adjudge.systems.calidar.battle.scenario import Skies
from adjudge.systems.calidar.battle.state import VALUE_NAMES, Craft, Fight
from adjudge.systems.calidar.battle.turn import Turn
from adjudge.systems.calidar.bot import captain, guessing, merits
from adjudge.systems.calidar.bot.styles import STYLES
from adjudge.systems.calidar.display import plans, printing, view
from adjudge.systems.calidar.display.figures import title
from adjudge.systems.calidar.display.how_to_play import how_to_play
from adjudge.systems.calidar.display.shortcuts import volleys
from adjudge.systems.calidar.numbers import Numbers
from adjudge.systems.calidar.rules.host import rate
from adjudge.systems.calidar.terms import HELM

_distance = lru_cache(4096)(hexes.distance)  # goals ask after every order
_WEIGHED = frozenset(["attack", "sweep", "douse", "aim", "tip", "roll", "jink", "board", "take", "cross"])
"""The orders of shooting and boarding that `can_act` takes into account. Any other gets a turn by
being legal.
"""


class Calidar(Game[Fight, Skies, Numbers]):
    scenario_form, state_form = Skies, Fight
    grid, unit = "hexes", "hexes"
    verbs, value_names = VERBS, VALUE_NAMES
    roster_tables, ground_fields = ("ships", "monsters", "heroes"), ("clouds",)
    lasting_fields, damage_fields = LASTING_FIELDS, DAMAGE_FIELDS
    reads_conditions, bot_styles, usual_unit = True, STYLES, "SR"
    carries, passenger_tables = True, ("heroes",)
    rules_version = 3

    def __init__(self, scenario: Skies, tables: Tables[Numbers]) -> None:
        super().__init__(scenario, tables)
        check_damage(scenario, tables.values)
        self.board = Board(scenario, tables)

    def set_up(self) -> Fight:
        state = empty_sky(self.scenario, self.tables.values)
        for listed in self.scenario.listed():
            self.place_entrant(state, listed)
        for piece in state.pieces.values():  # a later piece may be near enough to see an earlier one
            piece.hidden_from = lookouts.hidden_from(self.board, state, piece)
        self.embark_listed(state)
        return state

    def place_entrant(self, state: Fight, listed: Listed[Any]) -> None:
        piece = muster(listed, self.scenario, self.tables)
        if state.round:
            refereeing.check_free(refereeing.in_the_way(state, piece))
        piece.hidden_from = lookouts.hidden_from(self.board, state, piece)
        state.pieces[piece.id] = piece

    def ride_along(self, passenger: Craft, carrier: Craft) -> None:
        heroes.ride_along(passenger, carrier)

    def passenger_stations(self, carrier: Craft) -> Mapping[str, Station]:
        return self.crew_stations(carrier) or {HELM: Station("Reins")}

    def after_removal(self, state: Fight, piece: Craft, play: Play) -> None:
        if state.deck and piece.id in (state.deck.boarder, state.deck.defender):
            deck.break_off(state, play)

    def lasting_values(self, saved: Mapping[str, Any]) -> dict[str, Any]:
        return lasting_values(saved)

    def roster_table_for(self, figures: Mapping[str, Any]) -> str:
        return {"skyship": "ships", "monster": "monsters", "hero": "heroes"}[figures["kind"]]

    def after_arrival(self, state: Fight, piece: Craft, play: Play) -> None:
        lookouts.settle_newcomer(self.board, state, piece, play)
        rounds.join(self.board, state, piece, play)

    def after_overrule(self, state: Fight, piece: Craft, before: Craft, play: Play) -> None:
        refereeing.overrule(self.board, state, piece, before, play)

    def after_ground_change(self, state: Fight, play: Play) -> None:
        lookouts.reveal(self.board, state, play)

    def take_damage(
        self, state: Fight, piece: Craft, amount: int, cause: str, play: Play, by: Craft | None = None
    ) -> None:
        harm(self.board, play, by, cause, piece, amount)

    def take_area_damage(self, state: Fight, piece: Craft, amount: int, area: Blast, play: Play) -> None:
        by = state.pieces.get(area.by or "")
        harm(self.board, play, by, area.label, piece, amount, areas.scale_of_area(state, area))

    def area_damage_rate(self, state: Fight, piece: Craft, area: Blast) -> float:
        dealt = areas.scale_of_area(state, area) or piece.scale
        times, per = rate(dealt, piece.scale, self.scenario.host, self.tables.values)
        return times / per

    def take_healing(self, state: Fight, piece: Craft, amount: int, play: Play) -> None:
        refereeing.heal(self.board, state, piece, amount, play)

    def own_save(self, state: Fight, piece: Craft) -> Ruling[Plain]:
        return defense_of(self.board, piece)

    def named_save(self, state: Fight, piece: Craft, save: str) -> Ruling[Plain]:
        return save_of(self.board, piece, save)

    def open_result(self, state: Fight) -> OpenResult | None:
        return deck.open_result(state, state.deck) if state.deck else None

    def enter_result(self, state: Fight, choice: str, play: Play) -> None:
        deck.enter_result(state, choice, play)

    def is_within(self, piece: Craft, level: int | None, radius: float) -> bool:
        """An area reaches as many levels up and down as it does hexes."""
        return level is None or abs(piece.level - level) <= radius

    def guess_secrets(self, state: Fight, hidden: Sequence[Craft], dice: Dice) -> None:
        guessing.guess_secrets(self, self.board, state, hidden, dice)

    def known(self, state: Fight, side: str | None) -> Fight:
        """While a lookout may be hidden, nobody learns what another side has spotted."""
        known = super().known(state, side)
        if known is state:
            return state
        for piece in known.pieces.values():
            if piece.spotted_by and piece.spotted_by != [side]:
                own = [each for each in piece.spotted_by if each == side]
                known.pieces[piece.id] = replace(piece, spotted_by=own)
        return known

    def next_phase(self, state: Fight, play: Play) -> None:
        rounds.next_phase(self.board, state, play)

    def open_turn(self, state: Fight, piece: Craft, play: Play) -> bool:
        if state.deck:
            return deck.run_on(self.board, state, state.deck, play)
        return state.phase == "shooting" and heroes.recharge(state, piece, play)

    def part_of_turn(self, state: Fight) -> int:
        return len(state.deck.turns) if state.deck else 0

    def can_act(self, state: Fight, piece: Craft) -> bool:
        if piece.out or not piece.sr:
            return False
        if state.phase in ("sails", "movement"):
            return state.phase == "sails" or not piece.furled
        return self._has_a_fight(state, piece) or self.has_order_besides(state, _WEIGHED)

    def _has_a_fight(self, state: Fight, piece: Craft) -> bool:
        if state.phase == "shooting":
            if heroes.any_can_act(self.board, state, piece):
                return True
            return gunnery.has_a_shot(self.board, state, piece) or (
                bool(self.board.chapters)
                and bool(free_hands(self.board, state) or may_jink(self.board, state))
            )
        if state.phase == "boarding":
            return bool(state.deck or prizes(state, piece))
        return not piece.furled

    def turn(self, state: Fight) -> Turn:
        return Turn(self, state, self.board)

    def crew_stations(self, piece: Craft) -> Mapping[str, Station]:
        if piece.kind != "skyship":
            return {}
        skill = self.scenario.skill_of(has_hp=False)
        stations = {HELM: Station("Helm", "pilot")}
        for key, mount in piece.weapons.items():
            stations.setdefault(key, Station(title(key, mount), f"weapons.{key}.{skill}"))
        return stations

    def merits(self, state: Fight, orders: Sequence[Order], after: Fight) -> Iterable[str]:
        return merits.merits(self.turn(state), orders, after)

    def plans(self, state: Fight) -> Iterable[Plan]:
        return plans.plans(self.turn(state)) if state.phase == "movement" else ()

    def shortcuts(self, state: Fight) -> Iterable[Shortcut]:
        return volleys(self.turn(state)) if state.phase == "shooting" and not state.deck else ()

    def how_to_play(self) -> Mapping[str, str]:
        return how_to_play(self.board)

    def label(self, state: Fight, order: Order) -> str:
        armed = "weapon" in self.verbs[order[0]].parameters and order[0] != "call-shot"
        return view.weapon_label(state, order) if armed else super().label(state, order)

    def risk(self, state: Fight, orders: Sequence[Order]) -> Risk | None:
        verb, *words = orders[0]
        if verb not in ("fire", "sweep", "attack"):
            return None
        piece = state.pieces[words.pop(0)] if verb == "attack" else state.acting
        if state.deck:
            return deck_areas.risk_of(self.board, state, piece, *words) if verb == "attack" else None
        if verb == "sweep" or piece.weapons[words[0]].needs_no_hit:
            return areas.risk_of(Turn(self, state, self.board, piece), *words)
        return None

    def prompt(self, state: Fight) -> str:
        return view.prompt(self.board, state)

    def look(self, state: Fight, piece: Craft) -> Look:
        return view.look(self.board, state, piece)

    def brief_look(self, state: Fight, piece: Craft) -> Look:
        return view.brief_look(self.board, piece)

    def focused_scene(self, state: Fight, piece: Craft | None) -> Scene:
        return view.scene(self.board, state, [piece] if piece else [])

    def printed_card(self, state: Fight, piece: Craft) -> Card:
        return printing.card(self.board, state, piece)

    def printed_tables(self) -> Sequence[str]:
        return printing.tables(self.board)

    def printed_reminders(self) -> Mapping[str, str]:
        return printing.reminders(self.board)

    def scene(self, state: Fight) -> Scene:
        return view.scene(self.board, state, list(state.pieces.values()))

    def distance(self, start: hexes.Hex, end: hexes.Hex) -> int:
        return _distance(start, end)

    def captain(self, state: Fight, dice: Dice) -> Sequence[Order]:
        return captain.captain(self.turn(state))
