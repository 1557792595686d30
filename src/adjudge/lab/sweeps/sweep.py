"""Sweeps: a situation's exact odds, or a scenario's simulated ones, as some of its values vary."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from adjudge.core.battle.setup.own_games import system_in
from adjudge.core.errors import BadInput
from adjudge.core.reading.documents import Document
from adjudge.core.reading.forms import fill
from adjudge.core.reading.words import match, spoken
from adjudge.core.rules.house import House, tables_for
from adjudge.core.rules.ruling import Rule, Ruling
from adjudge.core.rules.situations import ask, rule_in_force
from adjudge.core.rules.tables import Tables
from adjudge.lab import caveats, limits
from adjudge.lab.experiments import Progress
from adjudge.lab.simulation import simulate_each
from adjudge.lab.sweeps.axes import Axes, Vary, blamed_on, each_point, point_reader, read_axes
from adjudge.lab.sweeps.names import path_in_words
from adjudge.lab.sweeps.points import Barred, Fought, Point, Ruled
from adjudge.lab.sweeps.variants import Variants


@dataclass(frozen=True)
class Sweep:
    """A point for each combination of the `axes`' values, the last axis changing fastest."""

    title: str
    axes: Axes
    outcomes: list[str]
    points: Sequence[Point]
    method: str
    totals: Mapping[str, list[str]] = field(default_factory=dict)
    """Each of the `outcomes` that is a sum of others, with those."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Each of the `axes` in words."""

    @property
    def heading(self) -> str:
        *others, last = self.names.values()
        is_rule = not isinstance(self.points[0], Fought)
        title = spoken(self.title.replace(".", " ")).capitalize() if is_rule else self.title
        return f"{title}: the odds by {', '.join(others)}{' and ' * bool(others)}{last}"

    @property
    def means(self) -> list[str]:
        return list({name: 0 for point in self.points for name in point.means})

    @property
    def notes(self) -> list[str]:
        """How the figures were got, and what they rest on."""
        rests_on = [each for point in self.points for each in point.rests_on]
        exact = not isinstance(self.points[0], Fought)
        return [self.method, *caveats.in_words(rests_on, "Rests" if exact else "May rest")]

    def to_dict(self) -> dict[str, Any]:
        """Plain data. `--json` prints the `points`."""
        return {
            "title": self.title,
            "axes": self.axes,
            "outcomes": self.outcomes,
            "totals": self.totals,
            "notes": self.notes,
            "points": [point.to_dict() for point in self.points],
        }


def sweep(
    document: Document,
    vary: Vary,
    houses: Iterable[House] = (),
    *,
    most: int = limits.POINTS,
    allowed_only: bool = False,
    battles: int = 1000,
    seed: int | None = None,
    jobs: int | None = None,
    bots: Mapping[str, str] | None = None,
    progress: Progress | None = None,
    cluster: str | None = None,
) -> Sweep:
    """Check every point, of at `most` so many, and then work each out.

    With `allowed_only`, values that make no situation are left out, unless that would leave none.
    `progress` counts a situation's points or a scenario's battles. The other keywords are `simulate`'s.
    """
    if document.get("rule") is not None:
        rule, tables = rule_in_force(document, houses)
        axes = read_axes(vary, most)
        if path := next((each for each in axes if match(each.partition(".")[0], ["define"])), None):
            raise BadInput("cannot be varied: give a fact, or a table's value as house.TABLE.KEY", path)
        return _of_situation(rule, document, axes, tables, progress or (lambda *_: None), allowed_only)
    if document.get("system") is None:
        raise BadInput("needs `rule:` for a situation, or `system:` for a scenario", file=document.name)
    system, document = system_in(document, houses := list(houses))
    axes = read_axes(vary, min(most, limits.SCENARIO_POINTS))
    variants = Variants(system, document, axes, tables_for(system, document, houses))
    setups = [variants.setup(values) for values in each_point(axes)]
    simulations = simulate_each(setups, battles, seed, jobs, bots, progress, cluster)
    points = list(map(Fought, each_point(axes), simulations))
    outcomes = list({outcome: 0 for point in points for outcome in point.counts})
    method = f"{battles:,} battles at each point, seed {simulations[0].seed}, with 95% intervals."
    return Sweep(setups[0].game.scenario.title, axes, outcomes, points, method, names=_names(axes, document))


def _of_situation(
    rule: Rule[Any, Any, Any],
    document: Document,
    axes: Axes,
    base: Tables[Any],
    progress: Progress,
    allowed_only: bool,
) -> Sweep:
    combinations, method = each_point(axes), "Exact odds."
    if allowed_only and (restated := _restated(rule, document, axes, base)):
        document, method = restated[0], f"{method} {restated[1]}"

    def judge(situation: Document, tables: Tables[Any]) -> Ruling[Any]:
        return ask(rule, situation, tables)

    judge_at, judged = point_reader(judge, document, axes, base), list[Ruling[Any] | BadInput]()
    for values in combinations:
        progress(0, len(combinations))  # checking large dice takes time too, and the caller may want to stop
        try:
            judged.append(judge_at(values))
        except BadInput as error:
            if not allowed_only:
                raise blamed_on(values, error) from None
            judged.append(error)
    if isinstance(judged[0], BadInput) and all(isinstance(each, BadInput) for each in judged):
        raise blamed_on(combinations[0], judged[0])
    points = list[Ruled | Barred]()
    for values, each in zip(combinations, judged, strict=True):
        points.append(
            Barred(values, _why(each, document))
            if isinstance(each, BadInput)
            else Ruled.of(values, each, rule)
        )
        progress(len(points), len(combinations))
    outcomes = [outcome for outcome in rule.outcomes if any(outcome in point.chances for point in points)]
    totals = _totals([point for point in points if isinstance(point, Ruled)], outcomes)
    for name, together in totals.items():
        points = [each.with_total(name, together) if isinstance(each, Ruled) else each for each in points]
    stakes = [name for name in rule.stakes if any(point.chances.get(name) for point in points)]
    # An outcome that is certain throughout says nothing, beside what is at stake.
    shown = stakes if stakes and len(outcomes) == 1 else [*totals, *outcomes, *stakes]
    return _trimmed(Sweep(rule.name, axes, shown, points, method, totals, _names(axes, document)))


def _names(axes: Axes, document: Document) -> dict[str, str]:
    return {path: path_in_words(path, document.data) for path in axes}


def _restated(
    rule: Rule[Any, Any, Any], document: Document, axes: Axes, tables: Tables[Any]
) -> tuple[Document, str] | None:
    """The same situation in the terms of the varied fields, and a sentence on that, if the rule has one."""
    if not rule.restate:
        return None
    try:
        situation = fill(rule.form, document.without("rule", "house"), tables.data)
    except BadInput:  # the varied values may yet make it whole
        return None
    if not (found := rule.restate(situation, tables.values, list(axes))):
        return None
    changes, words = found
    for path, value in changes.items():
        document = document.set(path, value)
    return document, words


def _totals(points: list[Ruled], outcomes: list[str]) -> dict[str, list[str]]:
    """The chance that the verdicts quote, such as that of any wound, is often the very question."""
    quoted = {point.ruling.working.summary[1] for point in points if point.chances} - {()}
    if len(quoted) == 1 and len(together := [each for each in outcomes if each in min(quoted)]) > 1:
        return {f"{together[0]} {'to' if together[2:] else 'or'} {together[-1]}": together}
    return {}


def _trimmed(swept: Sweep) -> Sweep:
    """Without the values that are barred whatever the other paths hold. The method says why they went."""
    allowed = [point.values for point in swept.points if not isinstance(point, Barred)]
    axes = {
        path: [value for value in values if any(each[path] == value for each in allowed)]
        for path, values in swept.axes.items()
    }
    kept, reasons = list[Point](), dict[str, None]()
    for point in swept.points:
        if all(value in axes[path] for path, value in point.values.items()):
            kept.append(point)
        else:
            reasons.setdefault(point.remark)
    left_out = f" Values that are not allowed are left out ({next(iter(reasons))})." if reasons else ""
    return replace(swept, axes=axes, points=kept, method=swept.method + left_out)


def _why(error: BadInput, document: Document) -> str:
    message, path, *_ = error.problems[0]
    return ": ".join(filter(None, [path_in_words(".".join(map(str, path)), document.data), message]))
