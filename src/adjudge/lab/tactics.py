"""Every style against every style, and then admirals: how fair a fight is when both sides think."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import fsum, prod
from typing import Any

from adjudge.bots.registry import ADMIRAL, DEFAULT, styles_of
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import fresh_seed
from adjudge.core.errors import BadInput
from adjudge.lab import limits, verdicts
from adjudge.lab.experiments import check_battles
from adjudge.lab.intervals import interval
from adjudge.lab.pairings import Pairings
from adjudge.lab.tally import Series, median

_FIRST_LOOK = 2  # battles for each pairing, which then double
_CLOSER_LOOKS = 8
_FURTHER_LOOKS = 16  # at most, each twice as large, while the fight is too close to call


class Tactics:
    """The experiment that plays every style against every style, and then admirals against each other.

    Each pairing gets `battles`; then as many again in all go to those that decide the answer, and more if it
    is still too close to call. Every pairing has the same seed, so each is what `simulate` gives with those
    bots. With more than two sides, a side's enemies all keep the same style.

    The `admirals` fight last, since one of their battles takes as long as hundreds of the others.
    """

    def __init__(self, setup: Setup, battles: int, seed: int | None = None, admirals: int = 0) -> None:
        self.setup, self.battles, self.seed = setup, battles, fresh_seed() if seed is None else seed
        self._about = {name: style.about for name, style in styles_of(setup.system).items()}
        self._pairings: dict[tuple[str, ...], Series] = {}
        self._tables(list(self._about))
        check_battles(battles, 2 * len(self._pairings))
        if not 0 <= admirals <= limits.BATTLES:
            raise BadInput(f"must be from 0 to {limits.BATTLES:,}", "admirals")
        self._admirals = Series(setup, self.seed, dict.fromkeys(setup.sides, ADMIRAL), admirals)
        self._closer_look = battles * len(self._pairings) // _CLOSER_LOOKS
        self.total = battles * len(self._pairings) + self._closer_look * _CLOSER_LOOKS + admirals

    @property
    def series(self) -> list[Series]:
        return [*self._styled, self._admirals]

    @property
    def _styled(self) -> list[Series]:
        return list(self._pairings.values())

    def _pairing(self, side: str, ours: str, theirs: str) -> Series:
        bots = {each: ours if each == side else theirs for each in self.setup.sides}
        return self._pairings.setdefault(tuple(bots.values()), Series(self.setup, self.seed, bots))

    def _tables(self, styles: list[str]) -> list[Pairings]:
        enemies = styles if self.setup.sides[1:] else styles[:1]
        return [
            Pairings(side, styles, [[self._pairing(side, ours, each) for each in enemies] for ours in styles])
            for side in self.setup.sides
        ]

    def tables(self) -> list[Pairings]:
        """One for each side, or none while some pairing is still to be tried."""
        styles = self._sound_styles() if all(each.fought for each in self._styled) else []
        return self._tables(styles) if styles else []

    def _sound_styles(self) -> list[str]:
        """Without those whose battles all raise, which would otherwise pass for unbeatable."""
        styles, empty = list(self._about), [key for key, each in self._pairings.items() if not each.battles]
        while empty:
            ((worst, _),) = Counter(style for key in empty for style in key).most_common(1)
            styles.remove(worst)
            empty = [key for key in empty if worst not in key]
        return styles

    def stages(self) -> Iterator[Sequence[Series]]:
        asked = 0
        while asked < self.battles:  # the whole table grows evenly, so a run that is cut short still has one
            asked = min(max(2 * asked, _FIRST_LOOK), self.battles)
            for each in self._styled:
                each.asked = asked
            yield self._styled
        for _ in range(_CLOSER_LOOKS):
            _share_out(self._closer_look, self.tables())
            yield self._styled
        for _ in range(_FURTHER_LOOKS):
            tables = self.tables()
            if not tables or verdicts.of_styles(tables).heading != verdicts.TOO_CLOSE:
                break
            _share_out(2 * self._closer_look, tables)
            self.total += 2 * self._closer_look
            yield self._styled
        yield [self._admirals]

    def to_dict(self) -> dict[str, Any] | None:
        """Plain data, as `--json` prints it, from the battles so far. None until there is a table."""
        tables = self.tables()
        if not tables:
            return None
        first, styles = tables[0], tables[0].styles
        return {
            "title": self.setup.game.scenario.title,
            "system": self.setup.system.name,
            "seed": self.seed,
            "battles": sum(each.battles for each in self._styled),
            "failed": sum(each.tally.failed for each in self.series),
            "verdict": verdicts.of_tactics(tables, self._admirals)._asdict(),
            "admirals": _plain_admirals(self._admirals),
            "styles": {table.side: styles for table in tables},
            "about": {style: self._about[style] for style in styles},
            "wins": first.wins,
            "tables": {table.side: _plain(table) for table in tables},
            "mix": {table.side: table.mix for table in tables},
            "value": {table.side: table.value for table in tables},
            "intervals": {table.side: list(table.bounds) for table in tables},
            "dominant": {table.side: table.dominant for table in tables},
            "against_captain": {table.side: _against_captain(table) for table in tables},
            "rounds": {
                "median": self._median_at_best(tables),
                "captains": median(self._pairing(first.side, DEFAULT, DEFAULT).tally.lengths),
            },
        }

    def _median_at_best(self, tables: list[Pairings]) -> int:
        """Each pairing counts as often as the best mixes would meet in it, or alike if they never would."""
        mixes = {table.side: table.mix for table in tables}
        chances = [prod(mixes[side].get(bot, 0) for side, bot in each.bots.items()) for each in self._styled]
        lengths = defaultdict[int, float](float)
        for each, chance in zip(self._styled, chances, strict=True):
            for length, count in each.tally.lengths.items():
                lengths[length] += (chance if any(chances) else 1) * count / each.battles
        return median(lengths)


def _share_out(battles: int, tables: list[Pairings]) -> None:
    """Ask for exactly so many more battles, in proportion to the doubt that each pairing leaves."""
    weights = [doubt for table in tables for doubt in table.doubts()]
    whole, running, given = fsum(weight for _, weight in weights), 0.0, 0
    for series, weight in weights:
        running += weight
        due = round(battles * running / whole)
        series.asked, given = series.asked + due - given, due


def _plain(table: Pairings) -> dict[str, Any]:
    battles = [[cell.battles for cell in row] for row in table.cells]
    return {"wins": table.wins, "draws": table.draws, "battles": battles}


def _plain_admirals(series: Series) -> dict[str, Any]:
    wins = {side: series.tally.winners[side] for side in series.setup.sides}
    return {
        "asked": series.asked,
        "battles": series.battles,
        "wins": wins,
        "draws": series.tally.winners[None],
        "intervals": {side: list(interval(count, series.battles)) for side, count in wins.items()},
    }


def _against_captain(table: Pairings) -> dict[str, Any]:
    """The captain is the first style, unless its battles all raise."""
    met = {style: row[0] for style, row in zip(table.styles, table.cells, strict=True)}
    best = max(met, key=lambda style: met[style].share(table.side))
    return {"style": best, "share": met[best].share(table.side), "battles": met[best].battles}
