"""A battle's entries, and what follows from them without running any rule."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from itertools import dropwhile, islice, pairwise, takewhile
from operator import itemgetter
from typing import Any, NamedTuple, Self

from adjudge.core.battle.model.scenario import REFEREE
from adjudge.core.battle.record.battle_dice import Throws
from adjudge.core.battle.record.commands import Command, HandOver, Redo, Retract, Undo, speaker
from adjudge.core.battle.record.entries import Entry
from adjudge.core.battle.record.patches import Saved, patched
from adjudge.core.battle.record.recorded_play import Event, OrderGiver
from adjudge.core.battle.record.timeline import Timeline
from adjudge.core.errors import BadInput, Refused

Log = list[dict[str, Any]]

_STRIDE, _LANDMARKS = 32, 4  # the entries between two states that are kept whole, and how many are kept


class _Undone(NamedTuple):
    """An undo, the entries that it took back, and how many it left standing."""

    undo: Entry
    entries: list[Entry]
    left: int


class History:
    """A battle's entries, and what follows from them without running any rule.

    `entries` holds everything; `standing` holds the start, and what was done and not undone.

    An order, in the sense of `undo`, is an entry with the rolls that it waited for.
    `drawn` and `throws` tell of every seeded die so far, those of undone orders too.
    """

    def __init__(self, start: Saved) -> None:
        self.start = self.first_state = start
        self.entries: list[Entry] = []
        self.standing: list[Entry] = []
        self.orders = self.last_hand_over = self.drawn = 0
        self.throws: Throws = {}
        self.standing_throws: set[str] = set()
        self._taken_back: dict[int, list[Entry]] = {}  # by the number of each undo
        self._concerned: dict[int, list[Entry]] = {}  # by the number of each undo, redo and retraction
        self._landmarks: dict[int, Saved] = {}  # so that an undo need not go through every patch
        self._timelines: dict[tuple[frozenset[str], bool], Timeline] = {}
        self._undone: list[_Undone] = []
        self._retracted: frozenset[int] = frozenset()
        # A guess begins at this entry, and knows the earlier ones only as this seat does.
        self._guessed: tuple[int, str] | None = None

    def copy(self) -> Self:
        twin: Self = copy(self)
        twin.entries, twin.standing, twin._undone = self.entries[:], self.standing[:], self._undone[:]
        twin.throws, twin.standing_throws = dict(self.throws), set(self.standing_throws)
        twin._taken_back, twin._timelines = dict(self._taken_back), {}
        twin._concerned, twin._landmarks = dict(self._concerned), dict(self._landmarks)
        return twin

    def guessed(self, seat: str, start: Saved, **changes: Any) -> Self:
        """A history that goes on from another state, whose last entry has these `changes`."""
        twin: Self = self.copy()
        last = replace(self.entries[-1], patch=[], **changes)
        twin.start, twin._undone, twin._guessed = start, [], (last.number, seat)
        twin.entries[-1] = last
        twin.drawn, twin.throws, twin._landmarks = last.drawn, {}, {}
        return twin

    @property
    def first(self) -> int:
        """The earliest version that can be shown."""
        return self._guessed[0] if self._guessed else 0

    def add(self, entry: Entry, saved: Saved | None = None) -> None:
        """`saved` is the state after the entry, if that is at hand."""
        if saved is not None and entry.number % _STRIDE == 0:
            self._keep_landmark(entry.number, saved)
        if entry.kind == "undo":
            undone = self.undoable(entry.read(Undo).count, REFEREE)
            self._take_back(undone)
            self._undone.append(_Undone(entry, undone, len(self.standing)))
            self._taken_back[entry.number] = self._concerned[entry.number] = undone
        elif entry.kind == "redo":
            last = self._last_undo(entry.by)
            self._concerned[entry.number] = last.entries + self.standing[last.left :]
            self._take_back(self.standing[last.left :])
            self._stand(last.entries)
            self._undone = list(takewhile(lambda each: each is not last, self._undone))
        elif entry.kind == "roll" and not (self.standing and self.standing[-1].pending):
            raise BadInput(f"the record is damaged: entry {entry.number} is a roll that nothing waits for")
        elif entry.kind == "hand-over":
            self.last_hand_over = entry.number
        elif entry.kind == "retract":
            number = entry.read(Retract).number
            self._retracted |= {number}
            self._concerned[entry.number] = self.entries[number : number + 1]
        elif not entry.is_aside:
            self._undone = self._outlasting(entry) if entry.command_type.is_intervention else []
            self._stand([entry])
        self.drawn = max(self.drawn, entry.drawn)
        for key, numbers in entry.throws.items():
            self.throws[key] = max(self.throws.get(key, []), numbers, key=len)
        self.entries.append(entry)

    def _outlasting(self, change: Entry) -> list[_Undone]:
        """The undos that a side can still redo after the referee's change, since it must not learn
        of that.
        """
        undos = list(dropwhile(lambda each: each.undo.by == REFEREE, reversed(self._undone)))
        if not undos or (side := undos[0].undo.by) not in change.unseen_by:
            return []
        if len(undos) < len(self._undone) and not self._is_as_left_by(undos[0]):
            return []
        return list(takewhile(lambda each: each.undo.by == side, undos))[::-1]

    def _is_as_left_by(self, undone: _Undone) -> bool:
        """Whether all that a side's undo left, and made again, still stands."""
        return len(self.standing) >= undone.left + len(_changes(undone.entries))

    def _stand(self, entries: list[Entry]) -> None:
        self.standing += entries
        self.orders += sum(len(each.orders) for each in entries)
        self.standing_throws.update(*(each.throws for each in entries))

    def _take_back(self, entries: list[Entry]) -> None:
        del self.standing[len(self.standing) - len(entries) :]
        self.orders -= sum(len(each.orders) for each in entries)
        self.standing_throws.difference_update(*(each.throws for each in entries))

    def timeline(self, *viewers: str, master: bool = False) -> Timeline:
        """How these sides together, a spectator or the referee count the entries."""
        timeline = self._timelines.setdefault((frozenset(viewers), master), Timeline(viewers, master=master))
        timeline.catch_up(self.entries)
        return timeline

    def orders_seen_by(self, side: str) -> int:
        return sum(len(entry.orders) for entry in self.standing if side not in entry.unseen_by)

    @contextmanager
    def trying(self, entry: Entry) -> Iterator[None]:
        """Have an entry stand as the last while it is stored, for a store that looks at the battle."""
        self.entries.append(entry)
        try:
            yield
        finally:
            del self.entries[-1]

    def orders_back(self) -> Iterator[list[Entry]]:
        """Each standing order with its rolls, the latest first. The opening's rolls count as one."""
        order: list[Entry] = []
        for entry in takewhile(lambda entry: entry.number > self.first, reversed(self.standing)):
            order.insert(0, entry)
            if entry.kind != "roll":
                yield order
                order = []
        if order:
            yield order

    def waiting(self) -> list[Entry]:
        """The entry that the battle stopped in, and the rolls that it has had so far."""
        first = len(self.standing) - 1
        while self.standing[first].kind == "roll":
            first -= 1
        return self.standing[first:]

    def last_giver_of(self, piece: str) -> OrderGiver | None:
        """Who gave a piece its latest order."""
        given = (each for each in reversed(self.standing) if (each.kind, each.piece) == ("order", piece))
        return next((OrderGiver(piece, None, each.player) for each in given), None)

    def reach(self, count: int, seat: str) -> int:
        """How many orders must go to take back the last `count` that a seat saw."""
        if count < 1:
            raise BadInput("undo goes back one order or more")
        seen = 0
        for reach, order in enumerate(self.orders_back(), 1):
            if (seen := seen + is_seen(order, seat)) == count:
                return reach
        raise Refused("undo", f"There are not that many orders to undo: {seen} stand.")

    def undoable(self, count: int, seat: str) -> list[Entry]:
        """The entries of the last `count` orders, if this seat may take them back.

        What it did not see is no bar, or the right to undo would tell of it.
        """
        if count < 1:
            raise BadInput("undo goes back one order or more")
        orders = list(islice(self.orders_back(), count))
        entries = [entry for order in reversed(orders) for entry in order]
        if seat != REFEREE:
            if any((order[0].side, order[0].by) != (seat, seat) for order in orders if is_seen(order, seat)):
                raise Refused("referee", "Only the referee can undo an order that was not yours.")
            news = (entry for entry in entries if seat not in entry.nothing_new_to)
            if any(entry.dice or entry.pending or entry.discovery for entry in news):
                raise Refused("referee", "Only the referee can undo past a roll or a chance of discovery.")
        if len(orders) < count:
            raise Refused("undo", f"There are not that many orders to undo: {len(orders)} stand.")
        return entries

    def redoable(self, seat: str) -> list[Entry]:
        """What the last undo took back, if this seat may restore it, and has seen nothing done since."""
        return self._last_undo(seat).entries

    def _last_undo(self, seat: str) -> _Undone:
        last = next((each for each in reversed(self._undone) if seat not in each.undo.unseen_by), None)
        if last and seat == REFEREE and len(self.standing) == last.left:
            return last
        if last and seat == last.undo.by and self._is_as_left_by(last):
            return last
        raise Refused("redo", "There is nothing of yours to redo.")

    def secret_changes(self, command: Command, seat: str) -> list[Entry]:
        """The referee's changes that a side's undo or redo passes by unseen, and that must be made again."""
        if seat != REFEREE and isinstance(command, Undo):
            return _changes(self.undoable(command.count, seat))
        if seat != REFEREE and isinstance(command, Redo):
            # Those that its undo passed by were made again then, and come back with what it restores.
            last = self._last_undo(seat)
            return _changes(self.standing[last.left :])[len(_changes(last.entries)) :]
        return []

    def before(self, entries: list[Entry]) -> int:
        """The version that these, the last standing entries, went on from."""
        return max(self.standing[-len(entries) - 1].number, self.first)

    def bots(self, at_first: Mapping[str, str]) -> dict[str, str]:
        """Each bot's side, after all the hand-overs."""
        handed = [entry.read(HandOver) for entry in self.entries if entry.kind == HandOver.kind]
        bots = {**at_first, **{each.side: each.bot for each in handed}}
        return {side: bot for side, bot in bots.items() if bot}

    def saved_after(self, number: int) -> Saved:
        landmark = max((each for each in self._landmarks if each <= number), default=None)
        start, saved = (
            (self.first, self.start) if landmark is None else (landmark + 1, self._landmarks[landmark])
        )
        if number - start > 2 * _STRIDE:
            saved = patched(saved, (entry.patch for entry in self.entries[start : number - _STRIDE + 1]))
            self._keep_landmark(number - _STRIDE, saved)
            start = number - _STRIDE + 1
        return patched(saved, (entry.patch for entry in self.entries[start : number + 1]))

    def _keep_landmark(self, number: int, saved: Saved) -> None:
        self._landmarks = dict([*self._landmarks.items(), (number, saved)][-_LANDMARKS:])

    def retractable(self, number: int, seat: str, player: str | None) -> Entry:
        """The referee may strike out any remark, and anybody their own talk."""
        entry = self.entries[number] if self.first < number < len(self.entries) else None
        if entry and entry.command_type.can_be_retracted and number not in self._retracted:
            is_own_talk = (entry.kind, entry.by, entry.player) == ("talk", seat, player)
            if seat == REFEREE or is_own_talk:
                return entry
        raise Refused("retract", "That is no line of talk, roll or pointer that you can strike out.")

    def log(self, seat: str, since: int = 0, timeline: Timeline | None = None) -> Log:
        """The lines that a seat may read from version `since` on, by its own timeline or another."""
        timeline = timeline or self.timeline(seat)
        if since > timeline.version:
            return []
        lines = self.log_from_entry(seat, timeline.first_entry_of(since), timeline)
        return [line for line in lines if line["number"] >= since]

    def changed_since(self, seat: str, since: int, timeline: Timeline) -> int:
        """The first version whose lines a seat needs, if it has those before `since` as they then stood.

        An undo, a redo or a retraction changes earlier lines. Only those that the seat can read count, so
        that the answer tells nothing of hidden orders.
        """
        concerned = (
            each for entry in timeline.since(since) for each in self._concerned.get(entry.number, ())
        )
        changed = [timeline.version_of(each.number) for each in concerned if self._read(each, seat, timeline)]
        return min([since, *changed])

    def _read(self, entry: Entry, seat: str, timeline: Timeline) -> list[Event]:
        return self.told(entry, REFEREE if timeline.master and entry.kind == "free-roll" else seat)

    def log_from_entry(self, seat: str, number: int, timeline: Timeline | None = None) -> Log:
        timeline, entries = timeline or self.timeline(seat), self.entries[number:]
        standing = {entry.number for entry in self.standing[-len(entries) :]}
        lines = [
            {
                "number": timeline.version_of(entry.number),
                "round": event.round,
                "kind": event.kind,
                "text": event.text,
                "piece": event.piece,
                "target": event.target,
                "area": event.area,
                "ruling": event.ruling,
                "player": event.player,
                "real_dice": event.real_dice,
                "undone": entry.number in self._retracted
                if entry.is_aside or entry.kind in ("undo", "redo")
                else entry.number not in standing,
            }
            for entry in entries
            for event in self._read(entry, seat, timeline)
        ]
        return sorted(lines, key=itemgetter("number"))

    def told(self, entry: Entry, seat: str) -> list[Event]:
        events = entry.events
        for reader in (self._guessed[1], seat) if self._guessed and entry.number <= self.first else (seat,):
            if entry.kind in ("undo", "redo") and reader != REFEREE:
                events = self._undo_as_seen(entry, events, reader)
            events = [told for event in events if (told := event.as_told(reader))]
        return events

    def _undo_as_seen(self, entry: Entry, events: list[Event], seat: str) -> list[Event]:
        """It counts only the orders that the seat saw."""
        if seat in entry.unseen_by:
            return []
        if undone := self._taken_back.get(entry.number):
            text = Undo(count_seen(undone, seat)).text(speaker(entry.by, entry.player))
            return [replace(event, text=text) for event in events]
        return events


def _changes(entries: Sequence[Entry]) -> list[Entry]:
    return [each for each in entries if each.command_type.is_intervention]


def is_seen(order: Sequence[Entry], seat: str) -> bool:
    """Whether a seat knows that an order was given. An open roll after it, such as initiative, is no sign."""
    answers = (entry for asked, entry in pairwise(order) if asked.pending and not asked.pending.open_to(seat))
    return any(seat not in entry.unseen_by for entry in (order[0], *answers))


def count_seen(entries: Sequence[Entry], seat: str) -> int:
    """How many of the orders that these entries make up a seat knows of."""
    starts = [at for at, entry in enumerate(entries) if not at or entry.kind != "roll"]
    return sum(is_seen(entries[start:end], seat) for start, end in pairwise([*starts, len(entries)]))
