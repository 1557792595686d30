"""The arithmetic of an expression, made into a function once, since odds and samples need it many times."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce

from adjudge.core import limits
from adjudge.core.dice.language.mistakes import Mistake
from adjudge.core.dice.language.nodes import Name, Node, Number, Operation, Sum, Word
from adjudge.core.dice.language.scope import Scope, Value, bounded
from adjudge.core.dice.language.throws import TESTS

Compiled = Callable[[], Value]


def _divisor(number: int) -> int:
    if not number:
        raise Mistake("this can divide by zero. Guard it with if() or max()")
    return number


OPERATORS: dict[str, Callable[[Value, Value], int]] = {
    "*": lambda left, right: bounded(left * right),
    "/": lambda left, right: operator.floordiv(left, _divisor(right)),
    "%": lambda left, right: operator.mod(left, _divisor(right)),
    "min": min,
    "max": max,
    **TESTS,
}
_LOGIC = ("if", "and", "or", "not", "abs")


def is_arithmetic(node: Node, scope: Scope) -> bool:
    """Whether this part, leaving aside its own parts, needs no dice, pool or table."""
    if isinstance(node, Operation):
        return node.symbol in OPERATORS or node.symbol in _LOGIC
    if isinstance(node, Name):
        return not isinstance(scope.values.get(node.key), (Node, tuple, dict))
    return isinstance(node, (Number, Sum, Word))


def compiled(node: Node, scope: Scope, parts: Sequence[Compiled]) -> Compiled:
    """A function for a part that `is_arithmetic`. It reads the scope's values as they are when it is called.

    `parts` has the function for each of its parts.
    """
    if isinstance(node, (Number, Word)):
        value = node.value
        return lambda: value
    if isinstance(node, Name):
        get, key = scope.values.get, node.key
        return lambda: get(key, key)
    if isinstance(node, Sum):
        return _sum([(sign, part) for (sign, _), part in zip(node.signed, parts, strict=True)], node.at)
    assert isinstance(node, Operation)
    first, last = parts[0], parts[-1]
    match node.symbol:
        case "if":
            yes = parts[1]
            return lambda: yes() if first() else last()
        case "and":
            return lambda: 1 if first() and last() else 0
        case "or":
            return lambda: 1 if first() or last() else 0
        case "not":
            return lambda: 0 if first() else 1
        case "abs":
            return lambda: abs(first())
    return _operation(OPERATORS[node.symbol], parts, node.at)


def _sum(signed: list[tuple[int, Compiled]], at: int) -> Compiled:
    def total() -> Value:
        found = 0
        for sign, part in signed:
            found += sign * part()
        return found if -limits.RESULT <= found <= limits.RESULT else bounded(found, at)

    return total


def _operation(operate: Callable[[Value, Value], int], parts: Sequence[Compiled], at: int) -> Compiled:
    first, second, *rest = parts
    if rest:
        return lambda: int(reduce(operate, [part() for part in parts]))

    def result() -> int:
        left, right = first(), second()
        try:
            return int(operate(left, right))
        except Mistake as mistake:
            raise Mistake(mistake.cause, at) from None

    return result
