"""The exact odds of a rule of one's own, a stage at a time.

A state is the values that something later still uses. Only those are carried forward.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple, cast

from adjudge.core import limits
from adjudge.core.dice.language.arithmetic import Compiled
from adjudge.core.dice.language.checking import names_in
from adjudge.core.dice.language.distributions import Distribution, add_to, bits, reduced
from adjudge.core.dice.language.exact import Exact
from adjudge.core.dice.language.mistakes import Mistake, Overrun, TooLarge
from adjudge.core.dice.language.nodes import DiceTerm, Name, Node, Number
from adjudge.core.dice.language.scope import Scope
from adjudge.core.dice.language.written import Written
from adjudge.core.dice.markov import NeverEnds, last_states
from adjudge.core.errors import BadInput
from adjudge.core.reading.words import match_key, spoken
from adjudge.core.rules.own.readings import Readings
from adjudge.core.rules.own.stages import (
    Repeat,
    Stage,
    Step,
    expressions_in,
    flattened,
    keys_used,
    names_set,
    rewritten,
    step_names,
)

Blame = Callable[[Mistake, Written], BadInput]
"""Names the file, the line and the step of a mistake."""
State = tuple[Any, ...]
Merged = dict[State, Distribution]
"""The ways to each value of a task, for each state as far as it is kept."""
_ENDED = "ended"


class _Task(NamedTuple):
    """One thing to work out. `odds` gives the value of one name or, if `several`, a tuple of values.

    `shown` names the values that get a distribution of their own. `odds` depends on nothing but `nodes`.
    """

    written: Written
    odds: Callable[[], Distribution]
    uses: set[str]
    sets: Sequence[str] = ()
    several: bool = False
    shown: Sequence[str] = ()
    nodes: Sequence[Node] = ()
    is_plain: bool = False  # its odds are those of `written`, which may need no dice


@dataclass(slots=True)
class _Link:
    """A task among the others: the places in a state of what it uses, of what stays and of what it adds."""

    task: _Task
    used: list[tuple[int, str]]
    kept: tuple[int, ...]
    added: list[int]
    stays: Callable[[State], State] = field(init=False)
    at_once: bool = field(init=False)
    merge: Callable[[Distribution], Merged] | None = None  # made on first use
    is_fresh: bool = True

    def __post_init__(self) -> None:
        self.stays, self.at_once = picker(self.kept), _takes_all_at_once(self)


class Chain:
    """Works out the odds of each step that is `shown`, and of the outcome."""

    def __init__(self, scope: Scope, shown: Iterable[str], blame: Blame) -> None:
        self._values, self._shown, self._blame = dict(scope.values), set(shown), blame
        self._exact = Exact(scope._replace(values=self._values))
        self._reckon = self._exact.reckon
        self._dice_facts = {key for key, value in self._values.items() if isinstance(value, Node)}
        self._found: dict[str, Distribution] = {}

    def spreads(
        self, stages: Iterable[Stage], outcomes: Mapping[str, Written], otherwise: str
    ) -> dict[str, Distribution]:
        asked = {}
        for name, check in outcomes.items():
            if isinstance(check.node, Number) and check.node.value:  # no later one is ever reached
                otherwise = name
                break
            asked[name] = check
        tasks, checks = self._tasks(stages, [*asked.values()])
        links = _linked([*tasks, *map(self._plain, checks)], set())
        states: Distribution = {(): 1}
        for link in links[: len(tasks)]:
            states = self._after(link, states)
        checking = dict(zip(asked, links[len(tasks) :], strict=True))
        return self._found | {"outcome": self._outcomes(checking, states, otherwise)}

    def _plain(self, written: Written, *names: str) -> _Task:
        odds = partial(self._exact.spread, written.node)
        shown = [each for each in names if each in self._shown]
        keys = [*map(match_key, names)]
        return _Task(written, odds, names_in(written.node), keys, False, shown, [written.node], True)

    def _tasks(self, stages: Iterable[Stage], last: list[Written]) -> tuple[list[_Task], list[Written]]:
        """The tasks for some stages, and the expressions that follow them as they must then be read."""
        tasks: list[_Task] = []
        waiting: list[Stage] = [*flattened(stages)]
        while waiting:
            stage = waiting.pop(0)
            if not isinstance(stage, Step):
                assert isinstance(stage, Repeat)
                tasks.append(self._repeat(stage))
                continue
            if not stage.is_pool or stage.name in self._shown:
                tasks.append(self._plain(stage.written, stage.name))
            if stage.is_pool:
                unsettled = {
                    stage.key,
                    *map(match_key, [*names_set(waiting), *step_names(waiting)]),
                    *self._dice_facts,
                }
                readings = Readings(stage.key, [*expressions_in(waiting), *last], unsettled)
                tasks += self._pool(stage, readings.found)
                if readings.found:
                    waiting = [rewritten(each, readings.rewrite) for each in waiting]
                    last = list(map(readings.rewrite, last))
        return tasks, last

    def _pool(self, step: Step, readings: Mapping[Node, str] | None) -> list[_Task]:
        written = step.written
        if readings is None:
            faces = partial(self._exact.faces, written.node)
            return [_Task(written, faces, names_in(written.node), [step.key], True, nodes=[written.node])]
        uses = keys_used([written, *[written._replace(node=each) for each in readings]]) - {step.key}
        odds = partial(self._exact.readings, written.node, [*readings])
        nodes = [written.node, *[part for each in readings for part in each.parts[1:]]]
        return [_Task(written, odds, uses, [*readings.values()], True, nodes=nodes)] if readings else []

    def _repeat(self, repeat: Repeat) -> _Task:
        keys, values = list(map(match_key, repeat.next)), self._values
        tasks, last = self._tasks(repeat.stages, [*repeat.next.values()])
        # Every new value is worked out from the old ones, so each has a name of its own until the round ends.
        new = [f"{key} #" for key in keys]
        tasks += [self._plain(to)._replace(sets=[key]) for to, key in zip(last, new, strict=True)]
        links = _linked(tasks, set(new))

        def one_round(state: Any) -> Distribution | None:
            if state[0] is _ENDED:
                return None
            values.update(zip(keys, state, strict=True))
            if not (going_on := (ends := self._exact.spread(repeat.until.node)).get(0)):
                return None
            after: Distribution = {(): 1}
            for link in links:
                after = self._after(link, after)
            if len(ends) == 1:
                return after
            return self._reckon.mixed(
                [(going_on, after), (sum(ends.values()) - going_on, {(_ENDED, state): 1})]
            )

        def odds() -> Distribution:
            start = tuple([values[key] for key in keys])
            try:
                found = last_states(start, one_round, self._reckon)
            except NeverEnds as error:
                raise Mistake(_never_ends(repeat, error.state)) from None
            except (Overrun, TooLarge):
                last = _in_words(repeat, [values[key] for key in keys])
                raise Overrun(f"It was still going on when {last}. {_COUNTING}") from None
            values.update(zip(keys, start, strict=True))
            return self._reckon.mapped(found, lambda state: state[1] if state[0] is _ENDED else state)

        shown = [*repeat.next] if self._shown.issuperset(repeat.next) else []
        uses = {*keys_used(expressions_in([repeat])), *keys} - set(map(match_key, step_names(repeat.stages)))
        return _Task(repeat.until, odds, uses, keys, True, shown, [Name(key, key) for key in uses])

    def _merged(self, link: _Link, states: Distribution) -> Merged:
        """Work a task out in each state. States that differ only in what is no longer needed fall
        together.
        """
        try:
            if link.is_fresh and not link.used:  # most are asked only once, and need no memory of cases
                link.is_fresh, odds = False, link.task.odds()
                return self._spread_over(link, states, [(ways, odds) for ways in states.values()])
            if link.merge is None:
                first, task = next(iter(states)), link.task
                # What a name holds decides how it is read.
                self._values.update({key: first[at] for at, key in link.used})
                fixed, work = self._exact.fixed(task.written.node) if task.is_plain else (None, 0)
                link.merge = (
                    partial(self._without_dice, link, fixed, work) if fixed else self._with_dice(link)
                )
            return link.merge(states)
        except Mistake as mistake:
            raise self._blame(mistake, link.task.written) from None

    def _without_dice(self, link: _Link, fixed: Compiled, work: int, states: Distribution) -> Merged:
        values, used, stays = self._values, link.used, link.stays
        self._reckon.pay(10 + len(states) * (3 + len(used) + work))
        merged: Merged = defaultdict(dict)
        for state, ways in states.items():
            for at, key in used:
                values[key] = state[at]
            found, value = merged[stays(state)], fixed()
            found[value] = found.get(value, 0) + ways
        return merged

    def _with_dice(self, link: _Link) -> Callable[[Distribution], Merged]:
        """The function that merges a task's states. It works odds out once for each case that they
        depend on.
        """
        values, used = self._values, link.used
        inputs = [each for node in link.task.nodes for each in self._exact.inputs(node)]
        work = 3 + len(used) + sum([each for _, each in inputs])
        known: dict[State, Distribution] = {}

        def merge(states: Distribution) -> Merged:
            self._reckon.pay(10 + len(states) * work)
            cases = []
            for state, ways in states.items():
                for at, key in used:
                    values[key] = state[at]
                if (odds := known.get(case := tuple([value() for value, _ in inputs]))) is None:
                    odds = known[case] = link.task.odds()
                cases.append((ways, odds))
            return self._spread_over(link, states, cases)

        return merge

    def _spread_over(
        self, link: _Link, states: Distribution, cases: list[tuple[int, Distribution]]
    ) -> Merged:
        """`cases` has each state's ways, with the task's odds in that state."""
        merged: Merged = defaultdict(dict)
        for state, scale, (_, odds) in zip(states, self._reckon.scales(cases), cases, strict=True):
            add_to(merged[link.stays(state)], odds, scale)
        return merged

    def _at_once(self, link: _Link, states: Distribution) -> Distribution:
        """A task's odds, given the odds of the one value that it uses and not each of its values in turn."""
        ((at, key),) = link.used
        try:
            odds = self._reckon.mapped(states, itemgetter(at))
            is_pool = isinstance(next(iter(odds)), tuple)
            count = Name(key, f"{key} odds")  # the same name may be read elsewhere as one number
            self._values[count.key] = self._reckon.mapped(odds, sum) if is_pool else odds
            dice = cast("DiceTerm", link.task.written.node)
            return self._exact.spread(DiceTerm(count, dice.sides, dice.modifiers, at=dice.at))
        except Mistake as mistake:
            raise self._blame(mistake, link.task.written) from None

    def _after(self, link: _Link, states: Distribution) -> Distribution:
        task, kept, added = link.task, link.kept, link.added
        merged = {(): self._at_once(link, states)} if link.at_once else self._merged(link, states)
        try:
            size = sum(map(len, merged.values()))
            self._reckon.pay(10 + size * (3 + len(kept) / 4))
            if task.shown:
                self._show(task, merged.values())
            if added and size > limits.STATES:
                raise Overrun
        except Mistake as mistake:
            raise self._blame(mistake, task.written) from None
        if not added:
            return reduced({state: sum(spread.values()) for state, spread in merged.items()})
        if task.several and not kept and len(added) == len(task.sets):
            return merged[()]
        if not task.several:
            return {
                (*state, value): ways for state, spread in merged.items() for value, ways in spread.items()
            }
        found: Distribution = {}
        for state, spread in merged.items():
            for value, ways in spread.items():
                after = (*state, *[value[at] for at in added])
                found[after] = found.get(after, 0) + ways
        return found

    def _show(self, task: _Task, spreads: Iterable[Distribution]) -> None:
        found: Distribution = {}
        for spread in spreads:
            add_to(found, spread, 1)
        self._reckon.pay(len(found) * (10 + bits(found) ** 2 / 20_000), len(found))
        for at, name in enumerate(task.shown):
            self._found[name] = self._reckon.mapped(found, itemgetter(at)) if task.several else found

    def _outcomes(self, links: Mapping[str, _Link], states: Distribution, otherwise: str) -> Distribution:
        """Each outcome takes its share of the states in which none has held yet."""
        found: Distribution = {}
        left = sum(states.values())
        for name, link in links.items():
            if not left:
                break
            merged = self._merged(link, states)
            every = sum(map(sum, map(dict.values, merged.values())))
            if every != left:  # its dice have split each way into more
                found = {each: ways * (every // left) for each, ways in found.items()}
            states = {state: spread[0] for state, spread in merged.items() if 0 in spread}
            left = sum(states.values())
            found[name] = every - left
        found[otherwise] = found.get(otherwise, 0) + left
        return {name: ways for name, ways in found.items() if ways}


_COUNTING = (
    "If a fact can grow for ever, give it an end in `until`, with <= or >= so that it cannot be missed"
)


def _takes_all_at_once(link: _Link) -> bool:
    """Whether all that is carried to a task is how many dice it rolls, and nothing later needs that."""
    node = link.task.written.node
    if link.kept or len(link.used) != 1 or not (link.task.is_plain and isinstance(node, DiceTerm)):
        return False
    key, (count, *others) = link.used[0][1], node.parts
    return isinstance(count, Name) and count.key == key and not any(key in names_in(each) for each in others)


def _never_ends(repeat: Repeat, state: Any) -> str:
    return f"this can never come to hold once {_in_words(repeat, state)}, so the repeat would not end"


def _in_words(repeat: Repeat, state: Any) -> str:
    return " and ".join(f"{spoken(name)} is {value}" for name, value in zip(repeat.next, state, strict=True))


def _linked(tasks: Sequence[_Task], last: set[str]) -> list[_Link]:
    """Lay out the states between tasks, so that each holds only what a later task uses, or `last` has."""
    needed = [last]
    for task in reversed(tasks[1:]):
        needed.append(needed[-1].difference(task.sets) | task.uses)
    links, carried = [], list[str]()
    for task, later in zip(tasks, reversed(needed), strict=False):
        used = [(at, key) for at, key in enumerate(carried) if key in task.uses]
        kept = [at for at, key in enumerate(carried) if key in later and key not in task.sets]
        added = [at for at, key in enumerate(task.sets) if key in later]
        links.append(_Link(task, used, tuple(kept), added))
        carried = [*[carried[at] for at in kept], *[task.sets[at] for at in added]]
    return links


def picker(places: tuple[int, ...]) -> Callable[[tuple[Any, ...]], tuple[Any, ...]]:
    """A function that takes these places of a state or a row, always as a tuple."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
