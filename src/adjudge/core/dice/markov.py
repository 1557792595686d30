"""Where a process that goes round by round comes to rest: an absorbing Markov chain, solved exactly."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from math import lcm

from adjudge.core import limits
from adjudge.core.dice.language.distributions import Distribution, WorkBudget, reduced
from adjudge.core.dice.language.mistakes import Overrun

Round = Callable[[Hashable], Distribution | None]
"""The odds of the state after one more round, or None in a state where it has ended."""


class NeverEnds(Exception):
    """From `state`, no end can be reached."""

    def __init__(self, state: Hashable) -> None:
        self.state = state


def last_states(start: Hashable, one_round: Round, budget: WorkBudget) -> Distribution:
    """The odds of each state in which it can end.

    States are taken out one at a time, and what would have reached each goes where that state leads. They
    are taken in the order in which they are met, so only a way back to an earlier state needs more work.
    """
    rounds, order = _explored(start, one_round)
    sources: dict[Hashable, set[Hashable]] = defaultdict(set)
    for state, after in rounds.items():
        for each in after:
            sources[each].add(state)
    chances = {start: (1, 1)}  # not reduced, since that would be most of the work
    for state in order:
        after = rounds.pop(state)
        if state in after:  # a round that changes nothing is played again
            after = {each: ways for each, ways in after.items() if each != state}
        if not after:
            raise NeverEnds(state)
        for source in sources.pop(state, ()):
            if source in rounds:
                rounds[source] = _bypassing(rounds[source], state, after, budget)
                for each in after:
                    sources[each].add(source)
        top, bottom = chances.pop(state)
        bottom *= sum(after.values())
        size = bottom.bit_length()
        budget.pay(10 + len(after) * (4 + size / 100), size=size)
        for each, ways in after.items():
            own, under = chances.get(each) or (0, bottom)
            both = bottom if under == bottom else lcm(under, bottom)
            chances[each] = own * (both // under) + top * ways * (both // bottom), both
    every = lcm(*{bottom for _, bottom in chances.values()})
    budget.pay(len(chances) * (4 + every.bit_length() / 100), size=every.bit_length())
    return reduced({state: top * (every // bottom) for state, (top, bottom) in chances.items()})


def _explored(start: Hashable, one_round: Round) -> tuple[dict[Hashable, Distribution], list[Hashable]]:
    """The round from each state that goes on, and those states so ordered that few lead back."""
    rounds: dict[Hashable, Distribution] = {}
    seen, done, path = set[Hashable](), [], [(start, iter([start]))]
    while path:
        for state in path[-1][1]:
            if state not in seen:
                seen.add(state)
                if (after := one_round(state)) is not None:
                    rounds[state] = after
                    path.append((state, iter(after)))
                    break
        else:
            done.append(path.pop()[0])
        if len(seen) > limits.STATES:
            raise Overrun
    return rounds, done[-2::-1]


def _bypassing(
    before: Distribution, state: Hashable, after: Distribution, budget: WorkBudget
) -> Distribution:
    """A round's odds, with what led to `state` sent on to where that leads."""
    every, reached = sum(after.values()), before[state]
    size = every.bit_length() + reached.bit_length()
    budget.pay(10 + (len(before) + len(after)) * (4 + size**2 / 30_000), size=size)
    found = {each: ways * every for each, ways in before.items() if each != state}
    for each, ways in after.items():
        found[each] = found.get(each, 0) + reached * ways
    return reduced(found)
