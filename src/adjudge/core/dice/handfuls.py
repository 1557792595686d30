"""The exact odds of dice of one kind, such as `4d6kh3`, once the numbers in their notation are known."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from adjudge.core.dice.language.distributions import Distribution, WorkBudget, reduced
from adjudge.core.dice.language.nodes import KEEPS, DiceTerm
from adjudge.core.dice.language.throws import Throw, keeps_first, throw_of
from adjudge.core.dice.readers import Both, kept_by, walk


class _Die(NamedTuple):
    """The odds of what one of some dice comes to. If all are kept, `scored` is what each adds to
    the total.
    """

    one: Distribution
    scored: Distribution | None


class HandfulOdds:
    """Works out dice terms. It knows each by its id, so the caller must keep them for as long as it lives."""

    def __init__(self, depth: int, budget: WorkBudget) -> None:
        self._depth, self._reckon = depth, budget
        self._dice: dict[tuple[int, ...], _Die] = {}

    def one(self, node: DiceTerm, numbers: Sequence[int]) -> Distribution:
        """What one of the dice comes to, given the values of the term's parts."""
        return self._thrown(node, numbers).one

    def _thrown(self, node: DiceTerm, numbers: Sequence[int]) -> _Die:
        if (known := self._dice.get(alone := (id(node), *numbers[1:]))) is None:
            throw = throw_of(node, numbers, self._depth)
            self._reckon.pay(60 + len(throw.faces))
            one = scored = reduced(self._die(throw))
            if not (throw.choice.is_plain_sum or throw.apart):
                scored = reduced(self._reckon.mapped(one, throw.choice.score))
            keeps = any(each.kind in KEEPS for each in node.modifiers)
            known = self._dice[alone] = _Die(one, None if keeps else scored)
        return known

    def total(self, node: DiceTerm, counts: Distribution, numbers: Sequence[int]) -> Distribution:
        """The total of some dice, given the odds of their count and the values of their other parts."""
        one, scored = self._thrown(node, [0, *numbers])
        if scored:
            return self._reckon.summed_at_random(scored, counts)
        return self._reckon.mixed(
            [(ways, self._kept(node, one, [count, *numbers])) for count, ways in counts.items()]
        )

    def _kept(self, node: DiceTerm, one: Distribution, numbers: Sequence[int]) -> Distribution:
        throw = throw_of(node, numbers, self._depth)
        self._reckon.pay(60 + len(throw.faces))
        choice = throw.choice
        if not choice.keep:
            return {0: 1}
        if keeps_first(node):
            test = node.modifiers[-1].test
            return self._kept_then_exploded(throw, (test, numbers[-1]) if test else ("==", max(throw.faces)))
        score = None if choice.is_plain_sum else choice.score
        if choice.keep < throw.number:
            return self._reckon.kept(one, throw.number, choice.keep, choice.highest, score)
        return self._reckon.summed(self._reckon.mapped(one, choice.score), throw.number)

    def _kept_then_exploded(self, throw: Throw, explodes_on: tuple[str, int]) -> Distribution:
        """Walk the dice for the total of those kept and for how many of them explode, then add the extras."""
        reckon, size, choice = self._reckon, throw.number, throw.choice
        reader = Both(kept_by(choice, size), kept_by(choice._replace(success=explodes_on), size))
        kept = walk(((tuple(_sides_showing(throw.faces).items()), size),), reader, reckon)
        extra = self._die(throw._replace(depth=throw.depth - 1)) if throw.depth else {0: 1}
        totals: dict[int, Distribution] = {}
        for (total, exploding), ways in kept.items():
            totals.setdefault(exploding, {})[total] = ways
        return reckon.mixed(
            [
                (sum(own.values()), reckon.plus(own, reckon.summed(extra, count)))
                for count, own in totals.items()
            ]
        )

    def _die(self, throw: Throw) -> Distribution:
        """One die with its rerolls and explosions, built up from the last explosion that is allowed."""
        reckon, shown = self._reckon, _sides_showing(throw.faces)
        reckon.pay(5 * len(shown))
        if not (throw.rerolled or throw.explodes):
            return reckon.mapped(shown, throw.worth)
        again = sum(shown[face] for face in throw.rerolled)
        if throw.for_ever or not again:
            faces = {face: ways for face, ways in shown.items() if face not in throw.rerolled}
        else:
            stays = {face: 0 if face in throw.rerolled else len(throw.faces) for face in shown}
            faces = {face: ways * (stays[face] + again) for face, ways in shown.items()}
        stopping = {face: ways for face, ways in faces.items() if face not in throw.explodes}
        exploding = {face: ways for face, ways in faces.items() if face in throw.explodes}
        die = reckon.mapped(faces, partial(throw.worth, extra=throw.depth > 0))
        for left in reversed(range(throw.depth if exploding else 0)):
            worth, every = partial(throw.worth, extra=left > 0), sum(die.values())
            die = reckon.plus(reckon.mapped(exploding, worth), die)
            for value, ways in reckon.mapped(stopping, worth).items():
                die[value] = die.get(value, 0) + ways * every
        return die


def _sides_showing(faces: Sequence[int]) -> dict[int, int]:
    return dict.fromkeys(faces, 1) if isinstance(faces, range) else Counter(faces)
