"""Varying one or two values of a scenario until a win, or a risk to heroes, is as likely as was asked."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from adjudge.bots.registry import DEFAULT, bots_for
from adjudge.core.battle.setup.setup import Setup
from adjudge.core.dice.sources import SeededDice, fresh_seed
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.lab import limits, search, verdicts
from adjudge.lab.experiments import check_battles
from adjudge.lab.intervals import interval
from adjudge.lab.risks import find_risk, parties_of
from adjudge.lab.search import GridIndex, Score
from adjudge.lab.sweeps.axes import Vary, read_axes
from adjudge.lab.sweeps.variants import Variants
from adjudge.lab.tally import Series, median
from adjudge.lab.tunables import tunable_in_words

_FIRST_LOOK = 16  # battles at a value that is new
_SEARCH = 4  # times the battles of a confirmation
_CONFIRMATIONS = 3  # at most. Before each further one, the search gets as many battles as one takes
_NEAR_ENOUGH = 0.025


class Tuning:
    """The experiment that varies a scenario until a side wins a `target` share, from 0 to 1, of its battles.

    With a `risk`, the share is of the battles in which `any` hero goes down, `all` do, or a named one does.

    `setup` is the `document` as it stands. The answer's figures come from `battles` on a seed that the search
    never saw, since the value that looked best in the search was partly the luckiest.
    """

    def __init__(
        self,
        document: Document,
        setup: Setup,
        vary: Vary,
        *,
        side: str | None = None,
        risk: str | None = None,
        target: float = 0.5,
        battles: int = 400,
        seed: int | None = None,
        bots: Mapping[str, str] | None = None,
    ) -> None:
        if not 0 <= target <= 1:
            raise BadInput("must be a percentage from 0 to 100", "to")
        if not 1 <= len(vary) <= limits.TUNED_PATHS:
            raise BadInput("needs one or two paths with their values, such as rounds=8..16", "vary")
        check_battles(battles, _SEARCH + 2 * _CONFIRMATIONS)
        self.setup, self.target, self.battles = setup, target, battles
        self.risk = None if risk is None else find_risk(setup, risk, side)
        self.side = self.risk.side if self.risk else setup.sides[0] if side is None else setup.side(side)
        self.seed = fresh_seed() if seed is None else seed
        self.bots = dict.fromkeys(setup.sides, DEFAULT) | bots_for(setup, bots or {})
        axes = read_axes(vary, limits.TUNED_POINTS)
        self._axes = {
            path: sorted(values) if _are_numbers(values) else values for path, values in axes.items()
        }
        self._variants = Variants(setup.system, document, axes, setup.game.tables)
        self._setups: dict[GridIndex, Setup] = {}
        self._refused: list[BadInput] = []
        self._read_points()
        self._searched: dict[GridIndex, Series] = {}
        self._confirmed: list[tuple[GridIndex, Series]] = []
        self._allowed, self._confirming = _SEARCH * battles, False

    def _values(self, point: GridIndex) -> dict[str, Any]:
        return {path: values[at] for (path, values), at in zip(self._axes.items(), point, strict=True)}

    def _read_points(self) -> None:
        for point in product(*(range(len(values)) for values in self._axes.values())):
            try:
                self._setups[point] = self._variants.setup(self._values(point))
            except BadInput as error:
                self._refused.append(error)
        if not self._setups:
            raise self._refused[0]
        if any(each.sides != self.setup.sides for each in self._setups.values()):
            raise BadInput("cannot change the sides' names", "vary")

    @property
    def series(self) -> list[Series]:
        return [*self._searched.values(), *(series for _, series in self._confirmed)]

    @property
    def total(self) -> int:
        asked = sum(each.asked for each in self.series)
        return asked if self._confirming else max(asked, self._allowed) + self.battles

    def _score(self, series: Series) -> Score:
        """How many of some battles went the way that is aimed at."""
        tally = series.tally
        return Score(tally.risks[self.risk] if self.risk else tally.winners[self.side], series.battles)

    def _scores(self) -> dict[GridIndex, Score]:
        """All that is known of each point, from the search and from confirmations."""
        scores: dict[GridIndex, Score] = {}
        for point, series in [*self._searched.items(), *self._confirmed]:
            wins, trials = scores.get(point, (0, 0))
            scores[point] = Score(wins + self._score(series).wins, trials + series.battles)
        return {point: score for point, score in sorted(scores.items()) if score.trials}

    def stages(self) -> Iterator[Sequence[Series]]:
        ordered = [_are_numbers(values) for values in self._axes.values()]
        first = min(_FIRST_LOOK, self.battles)
        yield self._ask(dict.fromkeys(search.survey(self._setups, ordered), first))
        for number in range(1, _CONFIRMATIONS + 1):
            yield from self._search(first)
            if not (scores := self._scores()):
                return
            point = search.nearest(scores, self.target)
            if self._confirmed and point == self._confirmed[-1][0] and self._is_hopeless(scores):
                return
            fresh = SeededDice(f"{self.seed}:confirm", number).die(2**31)
            self._confirmed.append((point, Series(self._setups[point], fresh, self.bots, self.battles)))
            self._confirming = True
            yield [self._confirmed[-1][1]]
            if self._reached() or self._is_hopeless(self._scores()):
                return
            self._allowed, self._confirming = self.total + self.battles, False

    def _search(self, first: int) -> Iterator[Sequence[Series]]:
        while sum(each.asked for each in self.series) < self._allowed and (scores := self._scores()):
            wanted = search.next_trials(self._points(scores), scores, self.target, first, self.battles)
            if not wanted:
                return
            yield self._ask(wanted)

    def _ask(self, more: Mapping[GridIndex, int]) -> list[Series]:
        for point, battles in more.items():
            self._searched.setdefault(
                point, Series(self._setups[point], self.seed, self.bots)
            ).asked += battles
        return [self._searched[point] for point in more]

    def _points(self, scores: search.Scores) -> set[GridIndex]:
        """A point whose battles all raise has no score, and must not be taken for one that is untried."""
        return {point for point in self._setups if point in scores or point not in self._searched}

    def _is_hopeless(self, scores: search.Scores) -> bool:
        return search.is_hopeless(self._points(scores), scores, self.target)

    def _reached(self) -> bool:
        _, series = self._confirmed[-1]
        low, high = interval(*self._score(series))
        near = abs(self._score(series).wins / max(series.battles, 1) - self.target) <= _NEAR_ENOUGH
        return bool(series.battles) and (low <= self.target <= high or near)

    def to_dict(self) -> dict[str, Any] | None:
        """Plain data, as `--json` prints it. Until a value is confirmed, it gives the best so far."""
        if not (scores := self._scores()):
            return None
        latest = self._confirmed[-1] if self._confirmed else None
        confirmed = bool(latest and latest[1].fought == self.battles and latest[1].battles)
        if latest and confirmed:
            point, series = latest
        else:
            point = search.nearest(scores, self.target)
            series = self._searched[point]
        found = {
            "title": self.setup.game.scenario.title,
            "system": self.setup.system.name,
            "seed": self.seed,
            "bots": self.bots,
            "side": self.side,
            "risk": self.risk and (self.risk.hero or self.risk.who),
            "aim": self.risk.in_words(parties_of(self.setup)) if self.risk else f"{self.side} wins",
            "target": self.target,
            "values": self._values(point),
            "share": self._score(series).wins / max(series.battles, 1),
            "interval": list(interval(*self._score(series))),
            "reached": confirmed and self._reached(),
            "confirmation": _plain(series) if confirmed else None,
            "battles": sum(each.battles for each in self.series),
            "failed": sum(each.tally.failed for each in self.series),
            "axes": self._axes,
            "names": {path: tunable_in_words(path, self.setup) for path in self._axes},
            "tried": [self._tried(each, score) for each, score in scores.items()],
            "left_out": {"points": len(self._refused), "first": self._why_refused()},
            "scenario": self._variants.scenario(self._values(point)),
        }
        verdict = verdicts.of_tuning(found, self._is_hopeless(scores), self._jump(scores))
        return found | {"verdict": verdict._asdict()}

    def _tried(self, point: GridIndex, score: Score) -> dict[str, Any]:
        figures = {"battles": score.trials, "share": score.share, "interval": list(interval(*score))}
        return {"values": self._values(point), **figures}

    def _why_refused(self) -> str | None:
        return str(self._refused[0].problems[0]._replace(file="", line=None)) if self._refused else None

    def _jump(self, scores: search.Scores) -> list[dict[str, Any]]:
        """The two neighbours, if any, between which the share steps over the target most narrowly."""
        steps = [gap.ends for gap in search.gaps(self._setups, scores, self.target) if gap.crosses]
        ends = min(steps, key=lambda pair: abs(scores[pair[0]].share - scores[pair[1]].share), default=())
        return [self._tried(end, scores[end]) for end in ends]


def _are_numbers(values: list[Any]) -> bool:
    return all(type(value) in (int, float) for value in values)


def _plain(series: Series) -> dict[str, Any]:
    winners = series.tally.winners
    return {
        "seed": series.seed,
        "battles": series.battles,
        "wins": {side: winners[side] for side in series.setup.sides},
        "draws": winners[None],
        "median_rounds": median(series.tally.lengths),
    }
