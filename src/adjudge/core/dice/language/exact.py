"""The exact odds of an expression. Its dice are independent, so they follow from the odds of its parts."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from operator import add

from adjudge.core.dice.handfuls import HandfulOdds
from adjudge.core.dice.language.arithmetic import OPERATORS, Compiled, compiled, is_arithmetic
from adjudge.core.dice.language.checking import names_in
from adjudge.core.dice.language.distributions import Distribution, WorkBudget, negated, reduced
from adjudge.core.dice.language.mistakes import Mistake, borrowed
from adjudge.core.dice.language.nodes import (
    READERS,
    Chosen,
    DiceTerm,
    Group,
    Labelled,
    Name,
    Node,
    Number,
    Operation,
    Sum,
)
from adjudge.core.dice.language.scope import Scope, Value, bounded
from adjudge.core.dice.language.throws import (
    TESTS,
    Choice,
    choice_of,
    counted,
    is_handful,
    marks_of,
    not_a_pool,
)
from adjudge.core.dice.readers import (
    Faces,
    Handfuls,
    PairsWon,
    Reader,
    all_of,
    reader_of,
    sided,
    size_of,
    walk,
)

_BRANCHING = ("if", "and", "or", "times")  # these work out some of their parts only at times


class Exact:
    """Works out the exact distribution of an expression."""

    def __init__(self, scope: Scope, budget: WorkBudget | None = None) -> None:
        self.scope, self.reckon = scope, budget or WorkBudget()
        # Each node is kept beside its id, so that no other can come to have it.
        self._fixed: dict[int, tuple[Node, Compiled | None, int]] = {}
        self._dice = HandfulOdds(scope.depth, self.reckon)
        self._walked: dict[tuple[object, ...], Distribution] = {}

    def spread(self, node: Node) -> Distribution:
        try:
            _, fixed, parts = self._fixed.get(id(node)) or self._compile(node)
            self.reckon.pay(4 + parts)
            if fixed:
                return {fixed(): 1}
            match node:
                case DiceTerm():
                    counts = self.spread(node.count)
                    counted(max(counts), node.at)
                    counts = counts if min(counts) >= 0 else self.reckon.mapped(counts, partial(max, 0))
                    return _bounded(self._given(node.parts[1:], partial(self._dice.total, node, counts)))
                case Operation():
                    return self._operate(node)
                case Name():
                    value = self.scope.value(node)
                    if isinstance(value, Node):
                        return borrowed(self.spread, value)
                    return {sum(value): 1} if isinstance(value, tuple) else value
                case Sum():
                    signed = (
                        self.spread(part) if sign > 0 else negated(self.spread(part))
                        for sign, part in node.signed
                    )
                    return _bounded(reduce(self.reckon.plus, signed))
                case Group():
                    return _bounded(self._given(node.parts[len(node.members) :], partial(self._group, node)))
                case Chosen():
                    return _bounded(self._reading(node))
            assert isinstance(node, Labelled)
            return self.spread(node.part)
        except Mistake as mistake:
            mistake.at = node.at if mistake.at is None else mistake.at
            raise

    def fixed(self, node: Node) -> tuple[Compiled | None, int]:
        """The function for an expression that needs no dice, or else None, and the work of each call."""
        return (self._fixed.get(id(node)) or self._compile(node))[1:]

    def inputs(self, node: Node) -> list[tuple[Compiled, int]]:
        """A function for each value that an expression's odds depend on, with the work of each call.

        They are the largest parts that need no dice, so `(min(3, men))d6` has three cases however many men.
        """
        if isinstance(node, Number):
            return []
        fixed, work = self.fixed(node)
        if fixed:
            return [(fixed, work)]
        if isinstance(node, Name) or (isinstance(node, Operation) and node.symbol in _BRANCHING):
            return [(partial(self.scope.values.get, key), 1) for key in names_in(node)]
        return [each for part in node.parts for each in self.inputs(part)]

    def readings(self, pool: Node, readings: Sequence[Node]) -> Distribution:
        """The odds of what several readers find in one throw of a pool, as a tuple."""

        def reader(numbers: Sequence[int], size: int) -> Reader:
            each = iter(numbers)
            return all_of([reader_of(node, each, size) for node in readings])

        return self._read(pool, [part for node in readings for part in node.parts[1:]], reader)

    def faces(self, pool: Node) -> Distribution:
        """The odds of each throw of a pool, as a tuple of one value: its faces from the highest down."""
        return self._read(pool, (), lambda *_: Faces())

    def _compile(self, node: Node) -> tuple[Node, Compiled | None, int]:
        """Find the function for a part that needs no dice, and about how much work it is."""
        fixed, work, known_parts = None, 6, self._fixed
        if is_arithmetic(node, self.scope):
            parts = [known_parts.get(id(part)) or self._compile(part) for part in node.parts]
            if len(ready := [function for _, function, _ in parts if function]) == len(parts):
                fixed, work = compiled(node, self.scope, ready), 1 + sum([each for _, _, each in parts])
        self._fixed[id(node)] = known = node, fixed, work
        return known

    def _given(self, parts: Iterable[Node], then: Callable[[Sequence[Value]], Distribution]) -> Distribution:
        """Average some odds over all the values that these parts can take."""
        spreads = [{part.value: 1} if type(part) is Number else self.spread(part) for part in parts]
        if len(values := [value for each in spreads for value in each]) == len(spreads):
            return then(values)
        together = self.reckon.together(spreads)
        return self.reckon.mixed([(ways, then(values)) for values, ways in together.items()])

    def _pools(self, node: Node) -> Distribution:
        """The odds of which dice a pool holds, as `Handfuls`. Nearly always there is one answer."""
        self.reckon.pay(10)
        match node:
            case DiceTerm() if is_handful(node):
                return self._given(node.parts, partial(self._as_pool, node))
            case Operation(symbol="pool"):
                pools = reduce(partial(self.reckon.paired, join=add), map(self._pools, node.operands))
                counted(max(map(size_of, pools)), node.at)
                return pools
            case Operation(symbol="times", operands=(count, roll)):
                return self._given([count], lambda numbers: self._times(roll, counted(numbers[0], node.at)))
            case Labelled():
                return self._pools(node.part)
            case Name() if isinstance(value := self.scope.value(node), tuple | Node):
                if isinstance(value, Node):
                    return borrowed(self._pools, value)
                self.reckon.pay(len(value))
                return {tuple([(((face, 1),), count) for face, count in Counter(value).items()]): 1}
        raise not_a_pool(node)

    def _as_pool(self, node: DiceTerm, numbers: Sequence[int]) -> Distribution:
        count = counted(numbers[0], node.at)
        return self._alike(self._dice.one(node, numbers), count)

    def _times(self, roll: Node, count: int) -> Distribution:
        return self._alike(self.spread(roll) if count else {}, count)

    def _alike(self, die: Distribution, count: int) -> Distribution:
        self.reckon.pay(len(die))
        return {((tuple(die.items()), count),) if count else (): 1}

    def _reading(self, node: Node) -> Distribution:
        return _alone(self.readings(node.parts[0], [node]))

    def _read(
        self, pool: Node, parts: Iterable[Node], reader: Callable[[Sequence[int], int], Reader]
    ) -> Distribution:
        pools = self._pools(pool).items()
        return self._given(
            parts,
            lambda numbers: self.reckon.mixed(
                [(ways, self._walk(each, reader(numbers, size_of(each)))) for each, ways in pools]
            ),
        )

    def _walk(self, pool: Handfuls, reader: Reader) -> Distribution:
        self.reckon.pay(20 + sum([len(die) for die, _ in pool]))
        if (found := self._walked.get((pool, reader))) is None:
            found = self._walked[pool, reader] = walk(pool, reader, self.reckon)
        return found

    def _pairs_won(self, first: Handfuls, second: Handfuls) -> Distribution:
        if (found := self._walked.get((first, second))) is None:
            both = [
                (tuple([(sided(face, side), ways) for face, ways in die]), count)
                for side, pool in enumerate((first, second))
                for die, count in pool
            ]
            found = self._walked[first, second] = _alone(self._walk(tuple(both), PairsWon(size_of(second))))
        return found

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
            case "pool":
                return _bounded(reduce(reckon.plus, map(self.spread, node.operands)))
            case "times":
                return _bounded(self._given([first], partial(self._total_of_times, node)))
            case "pairs_won":
                pairs = reckon.paired(self._pools(first), self._pools(rest[0]), lambda *both: both)
                return reckon.mixed([(ways, self._pairs_won(*both)) for both, ways in pairs.items()])
            case _ if symbol in READERS:
                return self._reading(node)
        left, right = self.spread(first), self.spread(rest[0])
        if symbol not in TESTS:
            return reckon.paired(left, right, OPERATORS[symbol], 4)
        if min(len(left), len(right)) > 5 and not isinstance(next(iter(left)), str):
            left, right = reckon.plus(left, negated(right)), {0: 1}
        return reduced(
            {int(holds): ways for holds, ways in reckon.paired(left, right, TESTS[symbol]).items()}
        )

    def _total_of_times(self, node: Operation, numbers: Sequence[int]) -> Distribution:
        count = counted(numbers[0], node.at)
        return self.reckon.summed(self.spread(node.operands[1]), count) if count else {0: 1}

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


def _alone(spread: Distribution) -> Distribution:
    return {value: ways for (value,), ways in spread.items()}


def _best(choice: Choice, values: tuple[int, ...], value: int) -> tuple[int, ...]:
    return tuple(sorted((*values, value), reverse=choice.highest)[: choice.keep])


def _bounded(spread: Distribution) -> Distribution:
    bounded(max(max(spread), -min(spread)))
    return spread
