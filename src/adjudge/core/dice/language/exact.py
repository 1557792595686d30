"""The exact odds of an expression. Its dice are independent, so they follow from the odds of its parts."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce

from adjudge.core.dice.language.distributions import Distribution, WorkBudget, negated, reduced
from adjudge.core.dice.language.mistakes import Mistake, borrowed
from adjudge.core.dice.language.nodes import DiceTerm, Group, Labelled, Name, Node, Number, Operation, Sum
from adjudge.core.dice.language.scope import ARITHMETIC, Scope, Value, bounded
from adjudge.core.dice.language.throws import TESTS, Choice, Throw, choice_of, marks_of, throw_of


class Exact:
    """Works out the exact distribution of an expression."""

    def __init__(self, scope: Scope, budget: WorkBudget | None = None) -> None:
        self.scope, self.reckon = scope, budget or WorkBudget()
        self._dice: dict[tuple[object, ...], Distribution] = {}

    def spread(self, node: Node) -> Distribution:
        try:
            self.reckon.pay(10)
            match node:
                case Number():
                    return {node.value: 1}
                case Name():
                    value = self.scope.value(node)
                    return borrowed(self.spread, value) if isinstance(value, Node) else {value: 1}
                case Sum():
                    parts = (
                        self.spread(part) if sign > 0 else negated(self.spread(part))
                        for sign, part in node.signed
                    )
                    return _bounded(reduce(self.reckon.plus, parts))
                case Operation():
                    return self._operate(node)
                case DiceTerm():
                    return _bounded(self._given(node.parts, partial(self._handful, node)))
                case Group():
                    return _bounded(self._given(node.parts[len(node.members) :], partial(self._group, node)))
            assert isinstance(node, Labelled)
            return self.spread(node.part)
        except Mistake as mistake:
            mistake.at = node.at if mistake.at is None else mistake.at
            raise

    def _given(self, parts: Iterable[Node], then: Callable[[Sequence[Value]], Distribution]) -> Distribution:
        """Average some odds over all the values that these parts can take."""
        spreads = [{part.value: 1} if isinstance(part, Number) else self.spread(part) for part in parts]
        if all(len(each) == 1 for each in spreads):
            return then([value for each in spreads for value in each])
        together: Distribution = {(): 1}
        for each in spreads:
            together = self.reckon.paired(together, each, lambda values, value: (*values, value))
        return self.reckon.mixed([(ways, then(values)) for values, ways in together.items()])

    def _truth(self, node: Node) -> Distribution:
        return reduced(self.reckon.mapped(self.spread(node), lambda value: int(bool(value))))

    def _either(
        self, question: Node, yes: Callable[[], Distribution], no: Callable[[], Distribution]
    ) -> Distribution:
        """Mix the two branches of an `if`.

        A branch that cannot be taken is not looked at, so `if` can guard a division.
        """
        return self.reckon.mixed(
            [(ways, yes() if holds else no()) for holds, ways in self._truth(question).items()]
        )

    def _operate(self, node: Operation) -> Distribution:
        reckon, symbol, (first, *rest) = self.reckon, node.symbol, node.operands
        match symbol:
            case "if":
                return self._either(first, partial(self.spread, rest[0]), partial(self.spread, rest[1]))
            case "and":
                return self._either(first, partial(self._truth, rest[0]), lambda: {0: 1})
            case "or":
                return self._either(first, lambda: {1: 1}, partial(self._truth, rest[0]))
            case "not":
                return reckon.mapped(self.spread(first), lambda value: int(not value))
            case "abs":
                return reckon.mapped(self.spread(first), abs)
            case "table":
                return self._given(rest, lambda keys: borrowed(self.spread, self.scope.cell(node, keys)))
            case "min" | "max":
                return reduce(
                    partial(reckon.extreme, highest=symbol == "max"), map(self.spread, node.operands)
                )
        left, right = self.spread(first), self.spread(rest[0])
        if symbol not in TESTS:
            return reckon.paired(left, right, ARITHMETIC[symbol], 4)
        if min(len(left), len(right)) > 5:
            left, right = reckon.plus(left, negated(right)), {0: 1}
        return reduced(
            {int(holds): ways for holds, ways in reckon.paired(left, right, TESTS[symbol]).items()}
        )

    def _handful(self, node: DiceTerm, numbers: Sequence[int]) -> Distribution:
        throw = throw_of(node, numbers, self.scope.depth)
        self.reckon.pay(60 + len(throw.faces))
        choice = throw.choice
        if not choice.keep:
            return {0: 1}
        alone = id(node), *numbers[1:]  # whatever their count
        if alone not in self._dice:
            self._dice[alone] = reduced(self._die(throw))
        one = self._dice[alone]
        score = choice.score if choice.success and not throw.apart else None
        if choice.keep < throw.number:
            return self.reckon.kept(one, throw.number, choice.keep, choice.highest, score)
        return self.reckon.summed(self.reckon.mapped(one, score) if score else one, throw.number)

    def _die(self, throw: Throw) -> Distribution:
        """One die with its rerolls and explosions, built up from the last explosion that is allowed."""
        reckon, shown = self.reckon, _sides_showing(throw.faces)
        reckon.pay(5 * len(shown))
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

    def _group(self, node: Group, numbers: Sequence[int]) -> Distribution:
        reckon, members = self.reckon, [self.spread(member) for member in node.members]
        choice = choice_of(marks_of(node.modifiers, iter(numbers)), len(members))
        if choice.keep == len(members):
            return reduce(reckon.plus, [reckon.mapped(member, choice.score) for member in members])
        if choice.keep == 1:
            return reckon.mapped(
                reduce(partial(reckon.extreme, highest=choice.highest), members), choice.score
            )
        best: Distribution = {(): 1}
        for member in members:
            best = reckon.paired(best, member, partial(_best, choice), 8 + choice.keep // 4)
        return reckon.mapped(best, choice.total)


def _sides_showing(faces: Sequence[int]) -> dict[int, int]:
    return dict.fromkeys(faces, 1) if isinstance(faces, range) else Counter(faces)


def _best(choice: Choice, values: tuple[int, ...], value: int) -> tuple[int, ...]:
    return tuple(sorted((*values, value), reverse=choice.highest)[: choice.keep])


def _bounded(spread: Distribution) -> Distribution:
    bounded(max(max(spread), -min(spread)))
    return spread
