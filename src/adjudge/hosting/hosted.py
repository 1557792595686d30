"""A battle with its seats and its game master: each request is checked against who asks it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from adjudge.bots.hints import check_hint
from adjudge.bots.registry import bots_for
from adjudge.core.battle.engine.cast import set_up
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.record.commands import (
    AnswerRoll,
    GiveOrders,
    Redo,
    Request,
    Retract,
    Undo,
    hand_overs,
)
from adjudge.core.battle.record.giving_orders import as_modifiers, read_plan
from adjudge.core.battle.record.journal import Store
from adjudge.core.battle.record.order_dice import OwnDice
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.battle.referee.areas import preview
from adjudge.core.battle.referee.commands import Intervention
from adjudge.core.battle.referee.overruling import values_of
from adjudge.core.battle.remarks import Remark
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.views.printouts import printout_of
from adjudge.core.battle.views.view import close_up, known_to, offer
from adjudge.core.errors import BadInput, Refused
from adjudge.hosting.players import Controls, Players, berths
from adjudge.hosting.positions import Position
from adjudge.hosting.rights import Rights, passes
from adjudge.hosting.seats import Forbidden, Seat, Visitor
from adjudge.hosting.snapshots import Snapshot, ViewCache, snapshot


def with_exact_names(setup: Setup, controls: Controls) -> Controls:
    """Controls with each typed name of a side or a bot made exact."""
    plays = controls.plays and list(dict.fromkeys(map(setup.side, controls.plays)))
    own_dice = setup.rollers(controls.own_dice)
    return replace(controls, bots=bots_for(setup, controls.bots), plays=plays, own_dice=own_dice)


def begin(
    setup: Setup, seed: int, controls: Controls, store: Store, seats: Sequence[Seat] = ()
) -> RecordedBattle:
    """A new battle, which waits at the first opening roll that somebody is to make."""
    waits = _own_dice(
        Players(controls, seats, berths(Engine(setup.game, set_up(setup.game))) if seats else {})
    )
    return RecordedBattle.start(
        setup, seed, own_dice=waits, store=store, bots=controls.bots, real_dice=controls.own_dice
    )


def _own_dice(players: Players) -> OwnDice | None:
    return players.rolls_own if players.any_own_dice else None


class HostedBattle:
    """A battle with its seats: it checks each request against who asks it.

    `keep` stores the controls for good, or raises. With `bots_stalled`, people may act in their place.
    """

    def __init__(
        self,
        battle: RecordedBattle,
        controls: Controls,
        seats: Sequence[Seat],
        keep: Callable[[Controls], None],
    ) -> None:
        self.battle, self._keep = battle, keep
        # A hand-over is recorded before the controls are kept, so the record has the last word.
        self.players = Players(replace(controls, bots=battle.history.bots(controls.bots)))
        self._invited = seats
        self._follow_pieces()
        self.bots_stalled = False
        self._view_cache = ViewCache(-1)

    def snapshot(self, visitor: Visitor, since: int = 0, *, lean: bool = False) -> Snapshot:
        return snapshot(self._rights(visitor), self._views(), since, self.bot_due() is not None, lean)

    def version_for(self, visitor: Visitor) -> int:
        """The battle's version, as this visitor counts them."""
        return self._rights(visitor).timeline.version

    def view_at(self, visitor: Visitor, version: int | None, *, lean: bool = False) -> dict[str, Any]:
        rights = self._rights(visitor)
        return self.battle.view(rights.viewpoint, version, offers=False, lean=lean, timeline=rights.timeline)

    def piece_at(self, visitor: Visitor, version: int, piece: str) -> dict[str, Any]:
        rights = self._rights(visitor)
        return close_up(
            self.battle.engine_at(rights.timeline.last_entry_of(version)), rights.viewpoint, piece
        )

    def orders_at(self, visitor: Visitor, piece: str) -> dict[str, Any]:
        """Those on offer to this visitor that name a piece."""
        rights = self._rights(visitor)
        may_act = not self.bot_due() and passes(rights.check_turn)
        orders = self._views().lean_offers(rights).at(piece) if may_act else []
        return {"version": rights.timeline.version, "orders": orders}

    def lines_of(self, visitor: Visitor, number: int) -> list[dict[str, Any]]:
        """One version's lines of the log, with their rulings."""
        rights = self._rights(visitor)
        log = self.battle.history.log(rights.viewpoint, number, rights.timeline)
        return [line for line in log if line["number"] == number]

    def how_to_play(self) -> dict[str, Any]:
        game = self.battle.engine.game
        sections = [{"heading": heading, "text": text} for heading, text in game.how_to_play().items()]
        return {"game": self.battle.setup.system.title, "about": game.scenario.about, "sections": sections}

    def printout(self, visitor: Visitor) -> dict[str, Any]:
        return printout_of(self.battle.setup.system, self.battle.engine, self._rights(visitor).viewpoint)

    def values(self, master: Visitor) -> dict[str, Any]:
        """What may be overruled, and how each piece may be shared, of all that the game master sees."""
        engine, rights = self.battle.engine, self._rights(master)
        known = known_to(engine, rights.viewpoint)
        stations = {
            key: {name: station._asdict() for name, station in engine.game.crew_stations(piece).items()}
            for key, piece in known.pieces.items()
        }
        return {
            "version": rights.timeline.version,
            **values_of(engine, known, rights.viewpoint),
            "stations": stations,
        }

    def calls(self, master: Visitor) -> list[dict[str, Any]]:
        """The referee's own orders, on offer to a game master who sees everything."""
        battle = self.battle
        if self._rights(master).viewpoint != REFEREE or battle.pending or battle.engine.outcome:
            return []
        return [offer(battle.engine, order) for order in battle.engine.referee_orders()]

    def offer(
        self, master: Visitor, command: str, allow: bool, modifiers: Mapping[str, int]
    ) -> dict[str, Any]:
        """An order's odds as they would be with the referee's overruling. Nothing is done."""
        engine, viewpoint = self.battle.engine, self._rights(master).viewpoint
        if viewpoint not in (REFEREE, side := self.battle.awaiting_orders(viewpoint)):
            raise Refused("turn", f"It is the turn of {side}.")
        first, *then = read_plan(engine, command, viewpoint)
        return offer(engine, first, as_modifiers(modifiers), allow, then, viewpoint)

    def order(
        self,
        visitor: Visitor,
        version: int,
        command: str,
        allow: bool = False,
        modifiers: Mapping[str, int] | None = None,
    ) -> None:
        rights, overruling = self._rights(visitor), bool(allow or modifiers)
        if rights.seat and (rights.seat.side is None or overruling):
            raise Forbidden(
                "Only the game master can overrule." if rights.seat.side else "A spectator only watches."
            )
        rights.check_version(version, rights.stations() or ())
        if rights.takes_turns and not overruling:
            rights.check_turn()
        by = REFEREE if overruling or rights.viewpoint == REFEREE else self.battle.awaiting_orders()
        stations = [] if overruling else rights.stations() or []
        self._do(rights, Request(GiveOrders(command, allow, dict(modifiers or {})), by, stations=stations))

    def roll(self, visitor: Visitor, version: int, faces: list[int] | None = None) -> None:
        """The game master may give anybody's faces. With none, Adjudge rolls."""
        rights = self._answering(visitor, version)
        rights.check_roll()
        if faces is not None and rights.seat and not rights.seat.own_dice:
            raise Forbidden(_NO_REAL_DICE)
        stations = self.battle.history.waiting()[0].stations
        self._do(rights, Request(AnswerRoll(), rights.by, stations=stations, typed=faces))

    def referee(self, master: Visitor, version: int, command: Intervention) -> None:
        rights = self._answering(master, version)
        try:
            self._do(rights, Request(command))
        except BadInput as error:
            if rights.would_spoil(str(error)):
                raise BadInput("that is no piece or value that your side knows of") from None
            raise

    def area_odds(self, master: Visitor, area: object) -> dict[str, Any]:
        return preview(self.battle.setup, self.battle.engine, self._rights(master).viewpoint, area)

    def remark(self, visitor: Visitor, command: Remark, faces: list[int] | None = None) -> None:
        """Anybody may talk, point or make a free roll, at any time."""
        rights = self._rights(visitor)
        if faces is not None and rights.seat and not rights.seat.own_dice:
            raise Forbidden(_NO_REAL_DICE)
        self._do(rights, Request(command, rights.by, typed=faces))

    def retract(self, visitor: Visitor, number: int) -> None:
        """Strike out a remark, by the number that it has in this visitor's log."""
        rights = self._rights(visitor)
        self._do(rights, Request(Retract(rights.timeline.first_entry_of(number)), rights.by))

    def undo(self, visitor: Visitor, version: int, count: int | None = None) -> None:
        rights = self._answering(visitor, version)
        rights.undoable(count)
        self._do(rights, Request(Undo(rights.reach_of_undo(count)), rights.by))
        self.bots_stalled = False
        if self.bot_due():  # it would give the same order again at once
            self.control(paused=True)

    def redo(self, visitor: Visitor, version: int) -> None:
        rights = self._answering(visitor, version)
        rights.check_redo()
        self._do(rights, Request(Redo(), rights.by))

    def control(self, **changes: Any) -> None:
        setup, old = self.battle.setup, self.players.controls
        new = with_exact_names(setup, replace(old, **changes))
        benched = set(old.benched)
        for command in hand_overs(setup.sides, old.bots, new.bots):
            seats = [seat for seat in self.players.seats if seat.side == command.side and seat.pieces]
            benched -= {seat.id for seat in seats}
            if command.bot and seats and self._hold_every_piece(seats):
                benched |= {seat.id for seat in seats}
            elif command.bot and seats:
                command = replace(command, partial=True)
            self.battle.do(Request(command))
        new = replace(new, benched=sorted(benched))
        self._keep(new)
        self.players = replace(self.players, controls=new)
        self._roll_for_the_diceless()

    def _hold_every_piece(self, seats: Sequence[Seat]) -> bool:
        """Whether a bot would have nothing to move, if these seats kept their pieces."""
        held, pieces = {key for seat in seats for key in seat.pieces}, self.battle.engine.state.pieces
        held |= {pieces[key].aboard or key for key in held if key in pieces}
        return all(
            key in held or each.aboard or each.out
            for key, each in pieces.items()
            if each.side == seats[0].side
        )

    def reseat(self, seats: Sequence[Seat]) -> None:
        self.take_seats(seats)
        self._roll_for_the_diceless()

    def take_seats(self, seats: Sequence[Seat]) -> None:
        self._invited = seats
        self._follow_pieces()

    def bot_due(self) -> str | None:
        """The bot that is to move now, if any."""
        battle = self.battle
        if self.players.controls.paused or self.bots_stalled or battle.pending or battle.engine.outcome:
            return None
        piece = battle.engine.state.acting
        return self.players.bot_for(piece.side, piece.id)

    def is_hidden_turn(self) -> bool:
        return self.battle.keeps_waiting(SPECTATOR)

    def position(self) -> Position:
        battle = self.battle
        return Position(
            self._packed, battle.saved, battle.last.state_version, battle.seed, battle.history.orders
        )

    def position_to_advise(self, visitor: Visitor, version: int) -> Position:
        """For a hint, which only somebody who may give the order may have."""
        rights = self._rights(visitor)
        rights.check_version(version)
        rights.check_turn()
        check_hint(self.battle.engine, rights.viewpoint)
        # The number of orders seeds its dice, and must not count the hidden ones.
        return self.position()._replace(orders=self.battle.history.orders_seen_by(rights.viewpoint))

    def bot_order(self, bot: str, command: str) -> None:
        request = Request(GiveOrders(command), self.battle.awaiting_orders(), bot=bot)
        self.battle.do(request, _own_dice(self.players))
        self._follow_pieces()

    @cached_property
    def _packed(self) -> str:
        return json.dumps(self.battle.setup.save())

    def _follow_pieces(self) -> None:
        """A seat's side is worked out and never stored, so an undo takes the seat back with its piece."""
        engine = self.battle.engine
        seats = [seat.following(engine.state.pieces) for seat in self._invited]
        self.players = replace(self.players, seats=seats, passengers=berths(engine))

    def _views(self) -> ViewCache:
        if self._view_cache.version != self.battle.version:
            self._view_cache = ViewCache(self.battle.version)
        return self._view_cache

    def _rights(self, visitor: Visitor) -> Rights:
        if isinstance(visitor, Seat):
            visitor = visitor.following(self.battle.engine.state.pieces)
        return Rights(self.battle, self.players, visitor)

    def _answering(self, visitor: Visitor, version: int) -> Rights:
        rights = self._rights(visitor)
        rights.check_version(version)
        return rights

    def _do(self, rights: Rights, request: Request) -> None:
        if seat := rights.seat:
            is_order = isinstance(request.command, GiveOrders)
            request = replace(request, player=seat.player, seat=seat.id if is_order else None)
        self.battle.do(request, _own_dice(self.players))
        self._follow_pieces()
        self._roll_for_the_diceless()

    def _roll_for_the_diceless(self) -> None:
        """A roll does not wait for a bot, or for a seat without real dice. One with no seat waits."""
        players = self.players
        while (roll := self.battle.pending) and not players.rolls_own(roll):
            if roll.side != REFEREE and not (players.rollers(roll) or players.bot_for(roll.side, roll.piece)):
                return
            self.battle.do(Request(AnswerRoll()), _own_dice(players))
            self._follow_pieces()


_NO_REAL_DICE = "This seat does not roll real dice. The game master can change that."


def brief(battle: RecordedBattle) -> dict[str, Any]:
    """What a list of battles shows."""
    outcome = battle.engine.outcome
    return {
        "title": battle.setup.game.scenario.title,
        "system": battle.setup.system.name,
        "sides": battle.setup.sides,
        "round": battle.engine.rounds,
        "acting": None if battle.keeps_waiting(SPECTATOR) else battle.acting,
        "outcome": outcome and outcome._asdict(),
    }
