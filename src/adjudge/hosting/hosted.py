"""A battle with its seats and its game master: each request is checked against who asks it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from adjudge.bots.hints import check_hint
from adjudge.bots.registry import bots_for
from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.record.entries import UNSEATED, Request, as_modifiers, hand_overs
from adjudge.core.battle.record.giving_orders import read_plan
from adjudge.core.battle.record.journal import Store
from adjudge.core.battle.record.order_dice import OwnDice
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.battle.referee.areas import preview
from adjudge.core.battle.referee.overruling import values_of
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.views.printouts import printout_of
from adjudge.core.battle.views.view import close_up, known_to, offer
from adjudge.core.errors import BadInput, Refused
from adjudge.hosting.players import Controls, Players
from adjudge.hosting.positions import Position
from adjudge.hosting.rights import Rights, passes
from adjudge.hosting.seats import Forbidden, Seat, Visitor
from adjudge.hosting.snapshots import Drawings, Snapshot, snapshot


def checked(setup: Setup, controls: Controls) -> Controls:
    """Controls with each typed name of a side or a bot made exact."""
    plays = controls.plays and list(dict.fromkeys(map(setup.side, controls.plays)))
    own_dice = setup.rollers(controls.own_dice)
    return replace(controls, bots=bots_for(setup, controls.bots), plays=plays, own_dice=own_dice)


def begin(
    setup: Setup, seed: int, controls: Controls, store: Store, seats: Sequence[Seat] = ()
) -> RecordedBattle:
    """A new battle, which waits at the first opening roll that somebody is to make."""
    waits = _own_dice(Players(controls, seats))
    return RecordedBattle.start(
        setup, seed, own_dice=waits, store=store, bots=controls.bots, real_dice=controls.own_dice
    )


def _own_dice(players: Players) -> OwnDice | None:
    return players.rolls_own if players.any_own_dice else None


class HostedBattle:
    """`keep` stores the controls for good, or raises. With `bots_stalled`, people may act in their place."""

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
        self._drawings = Drawings(-1)

    def snapshot(self, visitor: Visitor, since: int = 0, *, lean: bool = False) -> Snapshot:
        return snapshot(self._rights(visitor), self._drawn(), since, self.bot_due() is not None, lean)

    def view_at(self, visitor: Visitor, version: int | None, *, lean: bool = False) -> dict[str, Any]:
        rights = self._rights(visitor)
        return self.battle.view(rights.eyes, version, offers=False, lean=lean, timeline=rights.timeline)

    def piece_at(self, visitor: Visitor, version: int, piece: str) -> dict[str, Any]:
        rights = self._rights(visitor)
        return close_up(self.battle.engine_at(rights.timeline.last_entry_of(version)), rights.eyes, piece)

    def orders_at(self, visitor: Visitor, piece: str) -> dict[str, Any]:
        """Those on offer to this visitor that name a piece."""
        rights = self._rights(visitor)
        may_act = not self.bot_due() and passes(rights.check_turn)
        orders = self._drawn().lean_offers(rights).at(piece) if may_act else []
        return {"version": rights.timeline.version, "orders": orders}

    def lines_of(self, visitor: Visitor, number: int) -> list[dict[str, Any]]:
        """One version's lines of the log, with their rulings."""
        rights = self._rights(visitor)
        log = self.battle.history.log(rights.eyes, number, rights.timeline)
        return [line for line in log if line["number"] == number]

    def printout(self, visitor: Visitor) -> dict[str, Any]:
        return printout_of(self.battle.setup.system, self.battle.engine, self._rights(visitor).eyes)

    def values(self, master: Visitor) -> dict[str, Any]:
        """What may be overruled, and how each piece may be shared, of all that the game master sees."""
        engine, rights = self.battle.engine, self._rights(master)
        known = known_to(engine, rights.eyes)
        stations = {
            key: {name: station._asdict() for name, station in engine.game.crew_stations(piece).items()}
            for key, piece in known.pieces.items()
        }
        return {
            "version": rights.timeline.version,
            **values_of(engine, known, rights.eyes),
            "stations": stations,
        }

    def calls(self, master: Visitor) -> list[dict[str, Any]]:
        """The referee's own orders, on offer to a game master who sees everything."""
        battle = self.battle
        if self._rights(master).eyes != REFEREE or battle.pending or battle.engine.outcome:
            return []
        return [offer(battle.engine, order) for order in battle.engine.calls()]

    def offer(
        self, master: Visitor, command: str, allow: bool, modifiers: Mapping[str, int]
    ) -> dict[str, Any]:
        """An order's odds as they would be with the referee's overruling. Nothing is done."""
        engine, eyes = self.battle.engine, self._rights(master).eyes
        if eyes not in (REFEREE, side := self.battle.awaiting_orders(eyes)):
            raise Refused("turn", f"It is the turn of {side}.")
        first, *then = read_plan(engine, command, eyes)
        return offer(engine, first, tuple(as_modifiers(modifiers)), allow, then, eyes)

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
        if rights.seat:
            rights.check_turn()
        by = REFEREE if overruling or rights.eyes == REFEREE else self.battle.awaiting_orders()
        stations = [] if overruling else rights.stations() or []
        request = Request(
            kind="order",
            by=by,
            stations=stations,
            orders=[command],
            allow=allow,
            modifiers=as_modifiers(modifiers or {}),
        )
        self._do(rights, request)

    def roll(self, visitor: Visitor, version: int, faces: list[int] | None = None) -> None:
        """The game master may give anybody's faces. With none, Adjudge rolls."""
        rights = self._answering(visitor, version)
        rights.check_roll()
        if faces is not None and rights.seat and not rights.seat.own_dice:
            raise Forbidden(_NO_REAL_DICE)
        stations = self.battle.history.waiting()[0].stations
        self._do(rights, Request(kind="roll", by=rights.by, stations=stations, typed=faces))

    def referee(self, master: Visitor, version: int, request: Request) -> None:
        """Anything that the referee does to the battle, other than an order."""
        rights = self._answering(master, version)
        try:
            self._do(rights, request)
        except BadInput as error:
            if rights.would_spoil(str(error)):
                raise BadInput("that is no piece or value that your side knows of") from None
            raise

    def area_odds(self, master: Visitor, area: object) -> dict[str, Any]:
        return preview(self.battle.setup, self.battle.engine, self._rights(master).eyes, area)

    def remark(self, visitor: Visitor, request: Request) -> None:
        """Talk, a pointer or a free roll, or striking one out. Anybody may, at any time."""
        rights = self._rights(visitor)
        if request.typed is not None and rights.seat and not rights.seat.own_dice:
            raise Forbidden(_NO_REAL_DICE)
        if request.kind == "retract":
            request = replace(request, count=rights.timeline.first_entry_of(request.count))
        self._do(rights, replace(request, by=rights.by))

    def undo(self, visitor: Visitor, version: int, count: int | None = None) -> None:
        rights = self._answering(visitor, version)
        rights.undoable(count)
        self._do(rights, Request(kind="undo", by=rights.by, count=rights.reach_of_undo(count)))
        self.bots_stalled = False
        if self.bot_due():  # it would give the same order again at once
            self.control(paused=True)

    def redo(self, visitor: Visitor, version: int) -> None:
        rights = self._answering(visitor, version)
        rights.check_redo()
        self._do(rights, Request(kind="redo", by=rights.by))

    def control(self, **changes: Any) -> None:
        setup, old = self.battle.setup, self.players.controls
        new = checked(setup, replace(old, **changes))
        benched = set(old.benched)
        for request in hand_overs(setup.sides, old.bots, new.bots):
            seats = [seat for seat in self.players.seats if seat.side == request.side and seat.pieces]
            benched -= {seat.id for seat in seats}
            if request.value and seats and self._hold_every_piece(seats):
                benched |= {seat.id for seat in seats}
            elif request.value and seats:
                request.path = UNSEATED
            self.battle.do(request)
        new = replace(new, benched=sorted(benched))
        self._keep(new)
        self.players = replace(self.players, controls=new)
        self._roll_for_the_diceless()

    def _hold_every_piece(self, seats: Sequence[Seat]) -> bool:
        """Whether a bot would have nothing to move, if these seats kept their pieces."""
        held, pieces = {key for seat in seats for key in seat.pieces}, self.battle.engine.state.pieces
        return all(key in held or each.out for key, each in pieces.items() if each.side == seats[0].side)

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
        check_hint(self.battle.engine, rights.eyes)
        # The number of orders seeds its dice, and must not count the hidden ones.
        return self.position()._replace(orders=self.battle.history.orders_seen_by(rights.eyes))

    def bot_order(self, bot: str, command: str) -> None:
        request = Request(kind="order", by=self.battle.awaiting_orders(), bot=bot, orders=[command])
        self.battle.do(request, _own_dice(self.players))
        self._follow_pieces()

    @cached_property
    def _packed(self) -> str:
        return json.dumps(self.battle.setup.save())

    def _follow_pieces(self) -> None:
        """A seat's side is worked out and never stored, so an undo takes the seat back with its piece."""
        cast = self.battle.engine.state.pieces
        self.players = replace(self.players, seats=[seat.following(cast) for seat in self._invited])

    def _drawn(self) -> Drawings:
        if self._drawings.version != self.battle.version:
            self._drawings = Drawings(self.battle.version)
        return self._drawings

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
            request = replace(request, player=seat.player, seat=seat.id if request.kind == "order" else None)
        (self.battle.undo if request.kind == "undo" else self.battle.do)(request, _own_dice(self.players))
        self._follow_pieces()
        self._roll_for_the_diceless()

    def _roll_for_the_diceless(self) -> None:
        """A roll does not wait for a bot, or for a seat without real dice. One with no seat waits."""
        players = self.players
        while (roll := self.battle.pending) and not players.rolls_own(roll):
            if roll.side != REFEREE and not (players.rollers(roll) or players.bot_for(roll.side, roll.piece)):
                return
            self.battle.do(Request(kind="roll", by=REFEREE), _own_dice(players))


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
