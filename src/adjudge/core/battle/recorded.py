"""A battle with its record. Each request becomes one entry, or fails and changes nothing."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import fields, replace
from typing import Any, Self

from adjudge.core import limits
from adjudge.core.battle.asides import events_of
from adjudge.core.battle.engine.cast import set_up
from adjudge.core.battle.engine.engine import Engine
from adjudge.core.battle.guess import guess
from adjudge.core.battle.model.copying import copied
from adjudge.core.battle.model.orders import split
from adjudge.core.battle.model.scenario import REFEREE, SPECTATOR
from adjudge.core.battle.record import patches
from adjudge.core.battle.record.battle_dice import BattleDice, Throws
from adjudge.core.battle.record.entries import (
    ASIDES,
    CORE_VERSION,
    FORMAT,
    Entry,
    Header,
    Record,
    Request,
    picture_lines,
    to_line,
)
from adjudge.core.battle.record.giving_orders import give_orders, turn_of
from adjudge.core.battle.record.history import History
from adjudge.core.battle.record.journal import Store
from adjudge.core.battle.record.order_dice import Awaited, Cup, OwnDice, Roll
from adjudge.core.battle.record.recorded_play import Hand, RecordedPlay
from adjudge.core.battle.record.timeline import Timeline
from adjudge.core.battle.record.witnesses import is_hidden, knew_of, saw_it_done, saw_it_vanish
from adjudge.core.battle.referee.intervening import intervene
from adjudge.core.battle.setup.identities import comings
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.battle.views.view import view_of
from adjudge.core.dice.sources import GivenDice, SeededDice
from adjudge.core.errors import BadInput, Refused

_ASKED = [each.name for each in fields(Request)]


class RecordedBattle:
    """While a roll is awaited, `engine` holds the battle as it last stood between two steps."""

    header: Header

    def __init__(self, setup: Setup, seed: int, engine: Engine, start: patches.Saved) -> None:
        self.setup, self.seed, self.engine, self.saved = setup, seed, engine, start
        self.history = History(start)
        self._store: Store | None = None
        self._size = 0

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
        """`bots` and `real_dice` are only noted, for whoever opens the record."""
        game, state = setup.game, set_up(setup.game)
        battle = cls(setup, seed, Engine(game, state), start := patches.save(game, state))
        opening = battle.do(Request(kind="start", by=REFEREE, typed=typed), own_dice)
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
        """No rule is run."""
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
    def pending(self) -> Roll | None:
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
        """`version` is as the seat counts them, unless another `timeline` is given."""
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
        twin, engine = copy(self), self.engine
        twin.engine = Engine(engine.game, copied(engine.state), engine.outcome)
        twin.history, twin._store = self.history.copy(), None
        return twin

    def guess(self, seat: str, seed: int) -> Self:
        """A fork made from what a seat knows. An order that waits for a roll is left as far as it got."""
        twin, game = copy(self), self.setup.game
        typed = {each.id: each.typed for each in comings(self.setup, self.history)}
        twin.engine = guess(self.setup, self.engine, seat, typed, SeededDice(f"{seed}:guess"))
        twin.seed, twin.saved, twin._store = seed, patches.save(game, twin.engine.state), None
        afresh = {"drawn": 0, "pending": None, "outcome": twin.engine.outcome}
        twin.history = self.history.guessed(seat, twin.saved, state_version=game.state_version, **afresh)
        return twin

    def undo(self, request: Request, own_dice: OwnDice | None = None) -> None:
        """A side's undo passes by what it did not see, so the referee's secret changes are made again."""
        undone = self.history.undoable(request.count, request.by)
        secret = [
            Request(**{name: getattr(entry, name) for name in _ASKED})
            for entry in undone
            if request.by != REFEREE and entry.kind not in ("order", "roll")
        ]
        for battle in (self.fork(), self) if secret else (self,):
            battle.do(request)
            try:
                for change in secret:
                    battle.do(change, own_dice)
            except (BadInput, Refused):
                raise Refused("referee", "Only the referee can undo that now.") from None

    def do(self, request: Request, own_dice: OwnDice | None = None) -> Entry:
        """`own_dice` says which of the rolls that it leads to the battle is to wait for."""
        try:
            entry, saved = self._answer(request, own_dice)
            with self.history.trying(entry):
                self._keep(entry)
        except BaseException:
            if self.history.entries:
                self.engine = _load(self.setup, self.saved, self.last)
            raise
        self.saved = saved
        self.history.add(entry)
        return entry

    def _keep(self, item: Header | Entry | str) -> None:
        if self._store:
            line = item if isinstance(item, str) else to_line(item)
            if self._size + len(line) + 2 > limits.RECORD_BYTES:
                most = f"{limits.RECORD_BYTES:,} bytes"
                raise Refused("record", f"The record is full: past {most} it could not be opened again.")
            self._store(line)
            self._size += len(line) + 1

    def _answer(self, request: Request, own_dice: OwnDice | None) -> tuple[Entry, patches.Saved]:
        asked = {name: getattr(request, name) for name in _ASKED}
        if request.kind in ("undo", "redo", *ASIDES):
            results = self._step_aside(request)
        elif request.kind == "roll":
            results = self._roll(request, own_dice)
        else:
            results = self._begin(request, own_dice)
        game = self.setup.game
        saved = patches.save(game, self.engine.state)
        entry = Entry(
            **asked | results,
            number=len(self.history.entries),
            patch=list(patches.changes(self.saved, saved)),
            outcome=self.engine.outcome,
            state_version=game.state_version,
            rules_version=game.rules_version,
            core_version=CORE_VERSION,
        )
        return entry, saved

    def _begin(self, request: Request, own_dice: OwnDice | None) -> dict[str, Any]:
        if request.kind == "order" and request.by not in (REFEREE, side := self.awaiting_orders(request.by)):
            raise Refused("turn", f"It is the turn of {side}.")
        self._check_no_roll()
        typed = None if request.typed is None else GivenDice(request.typed)
        cup = Cup(self._dice({}), own_dice, typed=typed, typist=request.by)
        hidden_from = list(self.engine.state.acting.hidden_from) if request.kind == "order" else []
        play, results = self._run(request, cup, self.last.done if self.history.entries else [])
        # A referee's call is no move of the acting piece.
        is_move = any(order.split()[0] not in self.engine.call_verbs for order in play.applied)

        def saw(viewer: str) -> bool:
            if request.kind == "start" or (is_move and not is_hidden(hidden_from, viewer)):
                return True
            return saw_it_done(play, viewer, results.get("pending")) or saw_it_vanish(play, viewer)

        return results | {"unseen_by": self._all_but(saw)}

    def _roll(self, request: Request, own_dice: OwnDice | None) -> dict[str, Any]:
        """Run the order that waits again, from its start, with one more roll."""
        awaited = self.pending
        if awaited is None or not awaited.open_to(request.by):
            raise Refused("roll", "No roll is awaited.")
        if request.by not in (REFEREE, awaited.side):
            raise Refused(
                "turn", f"That roll is for {'the referee' if awaited.side == REFEREE else awaited.side}."
            )
        so_far = self.history.waiting()
        first, earlier = so_far[0], [face for entry in so_far for face in entry.dice]
        if first.number:
            self.engine, done = (
                self._engine_after(first.number - 1),
                self.history.entries[first.number - 1].done,
            )
        else:
            self.engine, done = self.setup.load(self.history.start, first.state_version), []
        dice, real = self._dice(so_far[-1].throws), list(so_far[-1].real)
        play, results = self._run(
            first, Cup(dice, own_dice, earlier, awaited, request.typed, real=real), done
        )
        told, harmed = sum(len(each.events) for each in so_far), sum(len(each.harms) for each in so_far)
        return results | {
            "dice": play.cup.faces[len(earlier) :],
            "events": play.events[told:],
            "harms": play.harms[harmed:],
            "orders": [],
            "side": awaited.side,
            "piece": awaited.piece,
            "unseen_by": self._all_but(
                lambda viewer: (
                    awaited.open_to(viewer) or saw_it_done(play, viewer, results.get("pending"), told)
                )
            ),
        }

    def _dice(self, throws: Throws) -> BattleDice:
        history = self.history
        return BattleDice(self.seed, history.drawn, history.throws, history.standing_throws, throws)

    def _all_but(self, saw: Callable[[str], bool]) -> list[str]:
        """The sides, and the spectator, that did not see an entry. Everybody sees the battle end."""
        if self.engine.outcome and not (self.history.entries and self.last.outcome):
            return []
        return [viewer for viewer in (*self.setup.sides, SPECTATOR) if not saw(viewer)]

    def _run(self, request: Request, cup: Cup, done: list[str]) -> tuple[RecordedPlay, dict[str, Any]]:
        engine, done = self.engine, list(done)
        play, turn = RecordedPlay(engine.game, engine.state, cup), turn_of(engine)
        results = self._concerned(request)
        try:
            results |= self._carry_out(request, play, done)
        except Awaited as awaited:
            shown = play.shown()
            self.engine = Engine(self.setup.game_for(shown), shown)
            results["pending"] = awaited.roll
        cup.finish()
        if self.engine.outcome:
            play.tell("{}", self.engine.outcome.reason)
        has_news = cup.faces or play.discovery or "pending" in results
        return play, results | {
            "dice": cup.faces,
            "real": cup.real,
            "drawn": cup.seeded.drawn,
            "throws": cup.seeded.throws,
            "discovery": play.discovery,
            "clue": play.gave_clue,
            "nothing_new_to": [side for side in self.setup.sides if has_news and not play.has_shown(side)],
            "events": play.events,
            "harms": play.harms,
            "done": done if turn_of(self.engine) == turn else [],
        }

    def _concerned(self, request: Request) -> dict[str, Any]:
        """What an entry says of its request, even if it stops at a roll."""
        state = self.engine.state
        if request.kind == "order":
            orders = [" ".join(words) for words in split(";".join(request.orders))]
            return {"side": state.acting.side, "piece": state.acting.id, "orders": orders}
        return {}

    def _carry_out(self, request: Request, play: RecordedPlay, done: list[str]) -> dict[str, Any]:
        if request.kind == "order":
            play.answered = self._answered()
            return {"orders": give_orders(self.engine, request, play, done)}
        state = self.engine.state
        play.cup.seeded.begin(f"{state.round} {state.phase} {request.kind} {request.path} {request.value}")
        if request.kind != "start":
            intervene(self.setup, self.engine, self.history, request, play)
        self.engine.advance(play)
        return {}

    def _answered(self) -> Hand | None:
        turn = self.engine.game.whose_turn(self.engine.state)
        if turn == self.engine.state.acting.id:
            return None
        given = (
            each for each in reversed(self.history.standing) if (each.kind, each.piece) == ("order", turn)
        )
        return next((Hand(turn, None, each.player) for each in given), None)

    def _step_aside(self, request: Request) -> dict[str, Any]:
        """Undo, redo and asides run no rule of battle: it is left as it was after some entry."""
        history, number = self.history, self.version
        concerned: list[Entry] = []
        if request.kind == "undo":
            number = history.before(concerned := history.undoable(request.count, request.by))
        elif request.kind == "redo":
            number = (concerned := history.redoable(request.by))[-1].number
        elif request.kind == "retract":
            concerned = [history.retractable(request.count, request.by, request.player)]
        seed = SeededDice(f"{self.seed}:aside", self.version).die(2**53)
        before = self.engine
        if number != self.version:
            self.engine = self._engine_after(number)
        # The line follows those of the orders that it is about, so it takes the later round.
        events = events_of(self.setup, self.engine if request.kind == "redo" else before, request, seed)
        then = history.entries[number]
        unseen_by = self._all_but(
            lambda viewer: (
                knew_of(history, concerned, viewer) if concerned else any(e.open_to(viewer) for e in events)
            )
        )
        kept = {"drawn": history.drawn, "pending": then.pending, "done": then.done}
        return kept | {"events": events, "unseen_by": unseen_by}

    def _engine_after(self, number: int) -> Engine:
        return _load(self.setup, self.history.saved_after(number), self.history.entries[number])


def _load(setup: Setup, saved: patches.Saved, entry: Entry) -> Engine:
    engine = setup.load(saved, entry.state_version, entry.outcome)
    if any(piece.side not in setup.sides for piece in engine.state.pieces.values()):
        raise BadInput("the record is damaged: its pieces are not its scenario's")
    if not (entry.outcome or entry.pending or engine.state.queue):
        raise BadInput("the record is damaged: it is nobody's turn")
    return engine
