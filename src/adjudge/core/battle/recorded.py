"""A battle with its record. Each request becomes one entry, or fails and changes nothing."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import astuple, replace
from typing import Any, NamedTuple, Self

from adjudge.core import limits
from adjudge.core.battle.engine.cast import set_up
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.engine.typed_orders import split
from adjudge.core.battle.guess import guess
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.record import patches
from adjudge.core.battle.record.battle_dice import BattleDice, Throws
from adjudge.core.battle.record.commands import (
    AnswerRoll,
    Bookkeeping,
    GiveOrders,
    Redo,
    Request,
    Retract,
    Start,
    Undo,
    speaker,
)
from adjudge.core.battle.record.entries import (
    FORMAT,
    Entry,
    Header,
    Record,
    picture_lines,
    to_line,
)
from adjudge.core.battle.record.giving_orders import give_orders, turn_of
from adjudge.core.battle.record.history import History
from adjudge.core.battle.record.journal import Store
from adjudge.core.battle.record.order_dice import Awaited, OrderDice, OwnDice, RequestedRoll
from adjudge.core.battle.record.recorded_play import FIRST_RUN, Event, RecordedPlay, Rerun
from adjudge.core.battle.record.timeline import Timeline
from adjudge.core.battle.record.witnesses import is_hidden, knew_of, saw_it_done, saw_it_vanish
from adjudge.core.battle.referee.commands import Intervention, RefereedBattle
from adjudge.core.battle.remarks import Remark
from adjudge.core.battle.setup.identities import as_they_entered
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.views.view import view_of
from adjudge.core.dice.sources import GivenDice, SeededDice
from adjudge.core.errors import BadInput, Refused


class _Stopped(NamedTuple):
    """A request that has stopped for real dice in some `entry`, with the battle as it was before."""

    entry: Entry
    before: Engine
    steps: int


class RecordedBattle:
    """A battle with its record. Every request, from Python, HTTP or the keyboard, comes to `do`.

    While a roll is awaited, `engine` holds the battle as it last stood between two steps.
    """

    header: Header

    def __init__(self, setup: Setup, seed: int, engine: Engine, start: patches.Saved) -> None:
        self.setup, self.seed, self.engine, self.saved = setup, seed, engine, start
        self.history = History(start)
        self._store: Store | None = None
        self._size = 0
        self._stopped: _Stopped | None = None

    @classmethod
    def start(
        cls,
        setup: Setup,
        seed: int,
        *,
        typed: list[int] | None = None,
        own_dice: OwnDice | None = None,
        store: Store | None = None,
        bots: Mapping[str, str] | None = None,
        real_dice: Iterable[str] = (),
    ) -> Self:
        """Begin a battle, and make its opening rolls.

        `bots` and `real_dice` are only noted, for whoever opens the record.
        """
        game, state = setup.game, set_up(setup.game)
        battle = cls(setup, seed, Engine(game, state), start := patches.save(game, state))
        opening = battle.do(Request(Start(), typed=typed), own_dice)
        battle.header = Header(
            format=FORMAT,
            state_version=game.state_version,
            rules_version=game.rules_version,
            seed=seed,
            state=start,
            opening=opening,
            bots=dict(bots or {}),
            real_dice=list(real_dice),
            **setup.save(),
        )
        battle._store = store
        battle._keep(battle.header)
        for line in picture_lines(setup.pictures) if store else ():
            battle._keep(line)
        return battle

    @classmethod
    def resume(cls, record: Record, store: Store | None = None, name: str = "") -> Self:
        """Open a battle from its record, without running any rule."""
        header = record.header
        try:
            setup = replace(Setup.restore(header.setup()), pictures=record.pictures)
            if max(entry.state_version for entry in record.entries) > setup.game.state_version:
                raise BadInput(f"was saved by a newer version of {setup.system.title}: update it")
            history = History(header.state)
            for entry in record.entries:
                history.add(entry)
            saved = history.saved_after(record.entries[-1].number)
            battle = cls(setup, header.seed, _load(setup, saved, record.entries[-1]), saved)
        except (BadInput, Refused) as error:
            raise BadInput(str(error), file=name) from None
        battle.header, battle.history, battle._store, battle._size = header, history, store, record.size
        return battle

    @property
    def last(self) -> Entry:
        return self.history.entries[-1]

    @property
    def version(self) -> int:
        return len(self.history.entries) - 1

    @property
    def pending(self) -> RequestedRoll | None:
        return self.last.pending if self.history.entries else None

    @property
    def acting(self) -> str | None:
        """The side that the battle waits for."""
        if self.pending:
            return self.pending.side
        return None if self.engine.outcome else self.engine.state.acting.side

    def keeps_waiting(self, seat: str) -> bool:
        """Whether the battle waits for a piece or a roll that this seat does not know of."""
        if self.pending:
            return not self.pending.open_to(seat)
        return not self.engine.outcome and is_hidden(self.engine.state.acting.hidden_from, seat)

    def awaiting_orders(self, seat: str = REFEREE) -> str:
        """The side that is to give an order. When none is, the refusal says as much as the seat may know."""
        if self.keeps_waiting(seat):
            raise Refused("turn", "It is not your turn yet.")
        self._check_no_roll()
        if outcome := self.engine.outcome:
            raise Refused("over", f"The battle is over. {outcome.reason}")
        return str(self.engine.state.acting.side)

    def _check_no_roll(self) -> None:
        if self.pending:
            raise Refused("roll", "The battle is waiting for a roll.")

    def view(
        self,
        seat: str,
        version: int | None = None,
        *,
        offers: bool = True,
        lean: bool = False,
        timeline: Timeline | None = None,
    ) -> dict[str, Any]:
        """Show the battle to a seat.

        `version` is as the seat counts them, unless another `timeline` is given.
        """
        timeline = timeline or self.history.timeline(seat)
        shown = timeline.version if version is None else version
        number = timeline.last_entry_of(shown, self.history.first)
        pending = self.history.entries[number].pending
        view = view_of(self.engine_at(number), seat, pending, offers=offers and version is None, lean=lean)
        return {"system": self.setup.system.name, "version": shown, **view}

    def engine_at(self, number: int) -> Engine:
        """The battle as it stood after an entry of the record."""
        return self.engine if number == self.version else self._engine_after(number)

    def fork(self) -> Self:
        """A copy that keeps no record."""
        twin: Self = copy(self)
        engine = self.engine
        twin.engine = Engine(engine.game, copied(engine.state), engine.outcome)
        twin.history, twin._store = self.history.copy(), None
        return twin

    def guess(self, seat: str, seed: int) -> Self:
        """A fork made from what a seat knows. An order that waits for a roll is left as far as it got."""
        twin: Self = copy(self)
        game = self.setup.game
        typed = as_they_entered(self.setup, self.history)
        twin.engine = guess(self.setup, self.engine, seat, typed, SeededDice(f"{seed}:guess"))
        twin.seed, twin.saved, twin._store = seed, patches.save(game, twin.engine.state), None
        afresh = {"drawn": 0, "pending": None, "outcome": twin.engine.outcome}
        twin.history = self.history.guessed(seat, twin.saved, state_version=game.state_version, **afresh)
        return twin

    def do(self, request: Request, own_dice: OwnDice | None = None) -> Entry:
        """Carry a request out and record it. `own_dice` says which rolls the battle is to wait for.

        A side's undo or redo passes by what it did not see, so the referee's secret changes are made again.
        """
        secret_changes = [each.request() for each in self.history.secret_changes(request.command, request.by)]
        for battle in (self.fork(), self) if secret_changes else (self,):
            entry = battle.add_entry(request, own_dice)
            try:
                for change in secret_changes:
                    battle.add_entry(change, own_dice)
            except (BadInput, Refused):
                raise Refused("referee", f"Only the referee can {request.command.kind} that now.") from None
        return entry

    def add_entry(self, request: Request, own_dice: OwnDice | None) -> Entry:
        """Turn a request into exactly one entry, or fail and change nothing."""
        entry = Entry.of(request, len(self.history.entries), self.history.drawn, self.setup.game)
        try:
            match request.command:
                case Bookkeeping() | Remark():
                    self._note(request, entry)
                case AnswerRoll():
                    self._answer_roll(request, entry, own_dice)
                case _:
                    self._begin(request, entry, own_dice)
            saved = patches.save(self.setup.game, self.engine.state)
            entry.patch, entry.outcome = list(patches.changes(self.saved, saved)), self.engine.outcome
            with self.history.trying(entry):
                self._keep(entry)
        except BaseException:
            if self.history.entries:
                self.engine = _load(self.setup, self.saved, self.last)
            raise
        self.saved = saved
        self.history.add(entry, saved)
        return entry

    def _keep(self, item: Header | Entry | str) -> None:
        if self._store:
            line = item if isinstance(item, str) else to_line(item)
            if self._size + len(line) + 2 > limits.RECORD_BYTES:
                most = f"{limits.RECORD_BYTES:,} bytes"
                raise Refused("record", f"The record is full: past {most} it could not be opened again.")
            self._store(line)
            self._size += len(line) + 1

    def _begin(self, request: Request, entry: Entry, own_dice: OwnDice | None) -> None:
        """Run an order, a referee's command or the opening rolls, to the end or to a roll of real dice."""
        hidden_from: list[str] = []
        if isinstance(request.command, GiveOrders):
            if request.by not in (REFEREE, side := self.awaiting_orders(request.by)):
                raise Refused("turn", f"It is the turn of {side}.")
            piece = self.engine.state.acting
            entry.side, entry.piece, hidden_from = piece.side, piece.id, list(piece.hidden_from)
            entry.orders = [" ".join(words) for words in split(request.command.text)]
        self._check_no_roll()
        typed = None if request.typed is None else GivenDice(request.typed)
        order_dice = OrderDice(self._dice({}), own_dice, typed=typed, typed_by=request.by)
        play = self._run(request, entry, order_dice, self.last.done if self.history.entries else [])
        if not entry.pending:
            entry.orders = play.applied
        # A referee's own order is no move of the acting piece.
        is_move = any(order.split()[0] not in self.engine.referee_actions for order in play.applied)

        def saw(viewer: str) -> bool:
            if not entry.number or (is_move and not is_hidden(hidden_from, viewer)):
                return True
            return saw_it_done(play, viewer, entry.pending) or saw_it_vanish(play, viewer)

        entry.unseen_by = self._all_but(saw)

    def _answer_roll(self, request: Request, entry: Entry, own_dice: OwnDice | None) -> None:
        """Run the request that waits again, from its start, with one more roll."""
        awaited = self.pending
        if awaited is None or not awaited.open_to(request.by):
            raise Refused("roll", "No roll is awaited.")
        if request.by not in (REFEREE, awaited.side):
            owner = "the referee" if awaited.side == REFEREE else awaited.side
            raise Refused("turn", f"That roll is for {owner}.")
        so_far = self.history.waiting()
        first, earlier = so_far[0], [face for each in so_far for face in each.dice]
        stopped = self._stopped if self._stopped and self._stopped.entry is so_far[-1] else None
        before = stopped.before if stopped else self._engine_before(first)
        self.engine = Engine(before.game, copied(before.state), before.outcome)
        done = self.history.entries[first.number - 1].done if first.number else []
        dice, real = self._dice(so_far[-1].throws), list(so_far[-1].real)
        order_dice = OrderDice(dice, own_dice, earlier, awaited, request.typed, real=real)
        # The earlier entries hold all that came before this roll.
        told, harmed = sum(len(each.events) for each in so_far), sum(len(each.harms) for each in so_far)
        play = self._run(
            first.request(), entry, order_dice, done, Rerun(told, stopped.steps if stopped else 0)
        )
        self._stopped = _Stopped(entry, before, play.steps) if entry.pending else None
        entry.dice, entry.events, entry.harms = (
            order_dice.faces[len(earlier) :],
            play.events[told:],
            play.harms[harmed:],
        )
        entry.side, entry.piece = awaited.side, awaited.piece
        entry.unseen_by = self._all_but(
            lambda viewer: awaited.open_to(viewer) or saw_it_done(play, viewer, entry.pending, told)
        )

    def _dice(self, throws: Throws) -> BattleDice:
        history = self.history
        return BattleDice(self.seed, history.drawn, history.throws, history.standing_throws, throws)

    def _all_but(self, saw: Callable[[str], bool]) -> list[str]:
        """The sides, and the spectator, that did not see an entry. Everybody sees the battle end."""
        if self.engine.outcome and not (self.history.entries and self.last.outcome):
            return []
        return [viewer for viewer in (*self.setup.sides, SPECTATOR) if not saw(viewer)]

    def _run(
        self, request: Request, entry: Entry, order_dice: OrderDice, done: list[str], rerun: Rerun = FIRST_RUN
    ) -> RecordedPlay:
        """Run the rules for a request, and write what came of it in the entry."""
        engine, done = self.engine, list(done)
        play, turn = RecordedPlay(engine.game, engine.state, order_dice, rerun), turn_of(engine)
        try:
            self._carry_out(request, play, done)
        except Awaited as awaited:
            shown = play.shown()
            self.engine, entry.pending = Engine(self.setup.game_for(shown), shown), awaited.roll
        order_dice.finish()
        if self.engine.outcome:
            play.tell("{}", self.engine.outcome.reason)
        entry.dice, entry.real = order_dice.faces, order_dice.real
        entry.drawn, entry.throws = order_dice.seeded.drawn, order_dice.seeded.throws
        entry.discovery, entry.clue = play.discovery, play.gave_clue
        entry.events, entry.harms = play.events, play.harms
        if order_dice.faces or play.discovery or entry.pending:
            entry.nothing_new_to = [side for side in self.setup.sides if not play.has_shown(side)]
        entry.done = done if turn_of(self.engine) == turn else []
        return play

    def _carry_out(self, request: Request, play: RecordedPlay, done: list[str]) -> None:
        command, state = request.command, self.engine.state
        if isinstance(command, GiveOrders):
            if (turn := self.engine.game.whose_turn(state)) != state.acting.id:
                play.answered = self.history.last_giver_of(turn)
            give_orders(self.engine, command, request, play, done)
            return
        play.order_dice.seeded.begin(f"{state.round} {state.phase} {command.kind} {astuple(command)}")
        if isinstance(command, Intervention):
            command.carry_out(RefereedBattle(self.setup, self.engine, self.history, play))
        self.engine.advance(play)

    def _note(self, request: Request, entry: Entry) -> None:
        """Answer a request that runs no rule of battle. The battle is left as it was after some entry."""
        command, history, number = request.command, self.history, self.version
        concerned: list[Entry] = []
        match command:
            case Undo():
                number = history.before(concerned := history.undoable(command.count, request.by))
            case Redo():
                number = (concerned := history.redoable(request.by))[-1].number
            case Retract():
                concerned = [history.retractable(command.number, request.by, request.player)]
        round_before = self.engine.rounds
        if number != self.version:
            self.engine = self._engine_after(number)
        if isinstance(command, Remark):
            seed = SeededDice(f"{self.seed}:aside", self.version).die(2**53)
            entry.events = command.lines(self.setup, self.engine, request, seed)
        elif isinstance(command, Bookkeeping) and (text := command.text(speaker(request.by, request.player))):
            # The line follows those of the orders that it is about, so it takes the later round.
            entry.events = [Event(text, max(round_before, self.engine.rounds))]
        entry.pending, entry.done = history.entries[number].pending, history.entries[number].done
        entry.unseen_by = self._all_but(
            lambda viewer: (
                knew_of(history, concerned, viewer)
                if concerned
                else any(event.open_to(viewer) for event in entry.events)
            )
        )

    def _engine_before(self, entry: Entry) -> Engine:
        if entry.number:
            return self._engine_after(entry.number - 1)
        return self.setup.load(self.history.start, entry.state_version)

    def _engine_after(self, number: int) -> Engine:
        return _load(self.setup, self.history.saved_after(number), self.history.entries[number])


def _load(setup: Setup, saved: patches.Saved, entry: Entry) -> Engine:
    engine = setup.load(saved, entry.state_version, entry.outcome)
    if any(piece.side not in setup.sides for piece in engine.state.pieces.values()):
        raise BadInput("the record is damaged: its pieces are not its scenario's")
    if not (entry.outcome or entry.pending or engine.state.queue):
        raise BadInput("the record is damaged: it is nobody's turn")
    return engine
