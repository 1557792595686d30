"""A hosted battle on the server: one request at a time, kept in the database, with a thread for its bots."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from threading import Condition, Lock, RLock, Thread
from time import monotonic

from adjudge.bots.hints import Hint
from adjudge.core.battle.record.entries import read_lines
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.hosting.hosted import HostedBattle, brief
from adjudge.hosting.players import Controls
from adjudge.hosting.positions import Position
from adjudge.hosting.seats import Visitor
from adjudge.hosting.snapshots import Snapshot
from adjudge.web.errors import Missing
from adjudge.web.jobs.bot_worker import Question, T, think
from adjudge.web.storage.database import Database

_HIDDEN_SECONDS = 3  # for which hidden bots may keep a request waiting
_RETRY_SECONDS = 1
_DISK_FAILED = "The server cannot use its data folder. The bots will go on once it can."


class _NotStored(Exception):
    """A bot's order is sound, but the disk would not take it."""


class LiveBattle:
    """A hosted battle on the server, with its lock, its storage and its bots.

    Any thread may call it. `watchers` maps a function to call after each change to its seat's id.
    """

    trouble = "A bot could not give its order. The server's terminal says why."

    def __init__(self, key: str, database: Database) -> None:
        self.id, self._database, self._restored = key, database, database.restored
        self.watchers: dict[Callable[[], object], str] = {}
        self.closed = self.replaced = False
        self._hosted = self._load()
        self.setup = self._hosted.battle.setup
        self._lock = Condition(RLock())
        self._bots_running = self._disk_failed = False
        self._advising = Lock()
        self._last_hint: tuple[Position, Hint] | None = None
        with self._lock:
            self._changed()

    def _load(self) -> HostedBattle:
        database = self._database
        if (controls := database.controls(self.id)) is None:
            raise Missing("There is no such battle.")
        battle = RecordedBattle.resume(read_lines(database.lines(self.id)), self._store)
        return HostedBattle(battle, Controls(**controls), database.seats(self.id), self._keep)

    def reload_seats(self) -> None:
        """Take up the seats as the database now has them."""
        with self._lock:
            self._hosted.take_seats(self._database.seats(self.id))
            self._changed()

    def close(self) -> None:
        with self._lock:
            self.closed = True
            self._changed()

    @contextmanager
    def reading(self) -> Iterator[HostedBattle]:
        with self._lock:
            yield self._hosted

    @contextmanager
    def changing(self) -> Iterator[HostedBattle]:
        """The block is one transaction. Afterwards the watchers are told, and the bots go on."""
        with self._lock:
            if self.closed:
                raise Missing("This battle is gone.")
            hosted = self._hosted
            before = hosted.battle.version, hosted.players

            def has_changed() -> bool:
                return hosted.battle.version != before[0] or hosted.players is not before[1]

            try:
                with self._database.atomic():
                    yield hosted
            except BaseException:
                if has_changed():
                    self._hosted = self._load()
                raise
            if has_changed():
                self._changed()

    def snapshot(self, visitor: Visitor, since: int = 0, *, lean: bool = False) -> Snapshot:
        with self.reading() as hosted:
            trouble = self.trouble if hosted.bots_stalled else _DISK_FAILED if self._disk_failed else None
            restored = {"restored": self._restored} if self._restored else {}
            return {
                "id": self.id,
                "trouble": trouble,
                **restored,
                **hosted.snapshot(visitor, since, lean=lean),
            }

    def think(self, question: Question[T], position: Position) -> T:
        """It may take a while, so call it outside `reading`."""
        return think(question, position)

    def hint(self, visitor: Visitor, version: int) -> Hint:
        """The last one is kept, so that asking again and again takes no time from the bots."""
        with self.reading() as hosted:
            position = hosted.position_to_advise(visitor, version)
        with self._advising:
            if self._last_hint is None or self._last_hint[0] != position:
                self._last_hint = position, self.think(Position.hint, position)
            return self._last_hint[1]

    def _store(self, line: str) -> None:
        battle = self._hosted.battle
        self._database.add_line(self.id, battle.version, line, brief(battle))

    def _keep(self, controls: Controls) -> None:
        self._database.set_controls(self.id, asdict(controls))

    def _changed(self) -> None:
        self._hosted.bots_stalled = self._disk_failed = False
        self._move_hidden_bots()
        self._rouse_bots()
        self._announce()

    def _move_hidden_bots(self) -> None:
        """They move before anybody is told anything, since a wait would give them away."""
        deadline = monotonic() + _HIDDEN_SECONDS
        while self._bot() and self._hosted.is_hidden_turn() and monotonic() < deadline:
            if not self._tried(self._move_at_once):
                return

    def _move_at_once(self) -> None:
        if bot := self._bot():
            self._give(bot, self._choice(bot, self._hosted.position()))

    def _give(self, bot: str, command: str) -> None:
        try:
            self._hosted.bot_order(bot, command)
        except OSError as error:
            raise _NotStored from error

    def _tried(self, move: Callable[[], object]) -> bool:
        """Whether a bot's move went well. Only one that could not be stored is tried again."""
        try:
            move()
        except _NotStored as error:
            if not self._disk_failed:
                logging.getLogger(__name__).error("%s", error.__cause__)
            self._disk_failed = True
        except Exception:
            # The error may name a hidden piece, so it goes to the game master's terminal alone.
            logging.getLogger(__name__).exception("A bot failed in battle %s", self.id)
            self._hosted.bots_stalled = True
        else:
            return True
        self._announce()
        return False

    def _pause(self) -> float:
        """The seconds before the next bot's order."""
        if self._disk_failed:
            return _RETRY_SECONDS
        return 0 if self._hosted.is_hidden_turn() else self._hosted.players.controls.pace

    def _rouse_bots(self) -> None:
        """A bot that was waiting starts its wait again."""
        self._lock.notify_all()
        if self._bot() and not self._bots_running:
            self._bots_running = True
            Thread(target=self._run_bots, name=f"bots of {self.id}", daemon=True).start()

    def _announce(self) -> None:
        for wake in list(self.watchers):
            wake()

    def _bot(self) -> str | None:
        return None if self.closed else self._hosted.bot_due()

    def _choice(self, bot: str, position: Position) -> str:
        return self.think(partial(Position.choice, bot=bot), position)

    def _run_bots(self) -> None:
        while True:
            with self._lock:
                if not self._bot():
                    self._bots_running = False
                    return
            self._tried(self._bot_turn)

    def _bot_turn(self) -> None:
        """Wait, think and give one order, unless something changes first."""
        with self._lock:
            bot = self._bot()
            if not bot or self._lock.wait(self._pause()) or bot != self._bot():
                return
            version, position = self._hosted.battle.version, self._hosted.position()
        command = self._choice(bot, position)
        with self._lock:
            if (version, bot) == (self._hosted.battle.version, self._bot()):
                self._give(bot, command)
                self._changed()
