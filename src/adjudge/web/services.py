"""All that one server has: its database, its library, and its battles, each opened when first wanted."""

import logging
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from adjudge.core.battle.record.entries import read_lines, without_pictures
from adjudge.core.battle.recorded import RecordedBattle
from adjudge.core.reading.documents import Document
from adjudge.core.rules.own.definition import is_own
from adjudge.hosting.hosted import brief, with_exact_names
from adjudge.hosting.next_battle import moved_back
from adjudge.hosting.players import Controls
from adjudge.hosting.seats import Seat, fresh_id
from adjudge.web.errors import Missing
from adjudge.web.jobs.simulations import Simulations
from adjudge.web.live import LiveBattle
from adjudge.web.settings import Settings
from adjudge.web.storage import backups
from adjudge.web.storage.database import Database
from adjudge.web.storage.gallery import Gallery
from adjudge.web.storage.library import Library


class Services:
    """All that one server has: its database, its library, its jobs and its open battles.

    A battle stays in memory while it is watched, a bot is to move or it is among the last opened.
    """

    battle_class = LiveBattle

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.folder)
        backups.sweep(settings.folder)
        self.library = Library(self.database)
        self.gallery = Gallery(self.database)
        self.rules = self.library.rules
        self.simulations = Simulations()
        self._open: WeakValueDictionary[str, LiveBattle] = WeakValueDictionary()
        self._recent: deque[LiveBattle] = deque(maxlen=32)
        self._opening = Lock()
        self.closed = False

    @property
    def lan_address(self) -> str | None:
        """The one that the game master chose, while the machine still has it, or else the likeliest."""
        offered = self.settings.addresses_on_offer
        chosen = self.database.documents("server").get("lan", {}).get("address")
        return chosen if chosen in offered else next(iter(offered), None)

    def choose_address(self, address: str) -> None:
        self.database.put_document("server", "lan", {"address": address})

    @property
    def shared_url(self) -> str:
        """The address to hand to players."""
        address, settings = self.lan_address, self.settings
        return f"http://{address}:{settings.port}" if address else settings.public_url or settings.url

    @property
    def master_link(self) -> str:
        return f"{self.settings.public_url or self.settings.url}/#/?token={self.database.master_token}"

    def replace_tokens(self, *, seats: bool) -> str:
        """The game master's new token. Streams that were opened with an old one end."""
        with self._opening:
            self.database.replace_tokens(seats)
            for live in list(self._open.values()):
                live.reload_seats()
        return self.database.master_token

    def housed(self, situation: Document, *, public: bool) -> Document:
        return (self.rules if is_own(situation.get("rule")) else self.library).housed(
            situation, public=public
        )

    def battle(self, key: str) -> LiveBattle:
        if live := self._open.get(key):
            return live
        with self._opening:
            if live := self._open.get(key):
                return live
            if self.closed:
                raise Missing("There is no such battle.")
            live = self._open[key] = self.battle_class(key, self.database)
            self._recent.append(live)
            return live

    def keep(
        self, battle: RecordedBattle, lines: list[str], controls: Controls, seats: Sequence[Seat] = ()
    ) -> str:
        """Store a battle, whose record these lines are, and move the `seats` to it. Gives its id."""
        key = fresh_id()
        with self.database.atomic():
            self.database.add_battle(key, without_pictures(lines), brief(battle), asdict(controls))
            for seat in seats:
                self.database.change_seat(replace(seat, battle=key))
        return key

    def opened(self, key: str) -> dict[str, Any]:
        """A new battle as it is listed, with its bots under way."""
        (listed,) = self.database.battles(key)
        self.battle(key)
        return listed

    def upload(self, lines: list[str]) -> dict[str, Any]:
        """Keep a record as a new battle, with the bots and the real dice that it had."""
        record = read_lines(lines, "the record")
        battle = RecordedBattle.resume(record, name="the record")
        bots, own_dice = battle.history.bots(battle.header.bots), battle.header.real_dice
        controls = Controls(bots=bots, own_dice=own_dice, pace=self.settings.pace, uploaded=True)
        controls = with_exact_names(battle.setup, controls)
        with self.database.atomic():
            self.gallery.take_in(record.pictures)
            key = self.keep(battle, lines, controls)
        return self.opened(key)

    def delete(self, key: str) -> None:
        """A seat that came on from an earlier battle goes back there, so that its link is not lost."""
        with self._opening, ExitStack() as locks:
            others = [listed["id"] for listed in self.database.battles() if listed["id"] != key]
            seats = [back for seat in self.database.seats(key) if (back := moved_back(seat, others))]
            touched = [
                live for each in {key, *(seat.battle for seat in seats)} if (live := self._open.get(each))
            ]
            for live in touched:
                locks.enter_context(live.reading())
            with self.database.atomic():
                for seat in seats:
                    self.database.change_seat(seat)
                if not self.database.delete_battle(key):
                    raise Missing("There is no such battle.")
            for live in touched:
                if live.id == key:
                    self._open.pop(key).close()
                else:
                    live.reload_seats()

    @contextmanager
    def replacing(self) -> Iterator[None]:
        """Every battle stands still during the block. Unless that fails, each is then read afresh."""
        with self._opening, ExitStack() as still:
            battles = list(self._open.values())
            for live in battles:
                still.enter_context(live.reading())
            yield
            for live in battles:
                live.replaced = True
                live.close()
            self._open.clear()
            self._recent.clear()
        self.wake_bots()

    def wake_bots(self) -> None:
        """Open each battle in which a bot was to move when the server stopped."""
        for listed in self.database.battles():
            if listed["acting"] in listed["bots"] and not listed["paused"] and not self.closed:
                try:
                    self.battle(listed["id"])
                except Exception as error:
                    logging.getLogger(__name__).warning("Cannot open %r: %s", listed["title"], error)

    def close(self) -> None:
        """Stop the bots and end every stream of events. The database stays open for requests in hand."""
        with self._opening:
            self.closed = True
            for live in list(self._open.values()):
                live.close()
        self.simulations.close()
