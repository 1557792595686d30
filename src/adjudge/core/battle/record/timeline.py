"""A battle's entries as a seat counts them, so that no number tells of what it did not see."""

from collections.abc import Collection, Sequence

from adjudge.core.battle.record.entries import Entry
from adjudge.core.errors import BadInput


class Timeline:
    """How some viewers number a battle's entries.

    Each entry that one of the `viewers` saw begins a version. The referee's are the record's own.

    An entry that they did not see may still end a phase, and so bring lines that they read. Those go to the
    last version that changed the battle, just as if the hidden piece had never had a turn.
    A game `master` sees every free roll, whoever they play.
    """

    def __init__(self, viewers: Collection[str], *, master: bool = False) -> None:
        self._viewers, self.master = set(viewers), master
        self._seen: list[Entry] = []
        self._versions: list[int] = []  # of each entry
        self._moments: list[int] = []  # of each version
        self._ends: dict[int, int] = {}  # the last entry of each moment

    def catch_up(self, entries: Sequence[Entry]) -> None:
        for entry in entries[len(self._versions) :]:
            if self.sees(entry):
                self._moments.append(self.moment if entry.is_aside else len(self._seen))
                self._seen.append(entry)
            self._versions.append(self.version if self.sees(entry) else self.moment)
            self._ends[self.moment] = entry.number

    def sees(self, entry: Entry) -> bool:
        if self.master and entry.kind in ("free-roll", "retract"):
            return True
        return not (entry.number and self._viewers.issubset(entry.unseen_by))

    @property
    def version(self) -> int:
        return len(self._seen) - 1

    @property
    def moment(self) -> int:
        """The last version that changed the battle, as talk does not."""
        return self._moments[-1]

    def version_of(self, number: int) -> int:
        """The version that an entry of the record belongs to."""
        return self._versions[number]

    def since(self, version: int) -> Sequence[Entry]:
        """The entries that began this version and the later ones."""
        return self._seen[version:]

    def first_entry_of(self, version: int) -> int:
        """The number of the entry that began a version, or 0 if there is no such version."""
        return self._seen[version].number if 0 <= version <= self.version else 0

    def last_entry_of(self, version: int, first: int = 0) -> int:
        """The entry after which the battle stood as that version shows it. None before `first` is kept."""
        if not (lowest := self._versions[first]) <= version <= self.version:
            raise BadInput(f"must be from {lowest} to {self.version}", "version")
        return self._ends[self._moments[version]]
