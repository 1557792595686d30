"""Plain numbers make a fraction, so that `1/2*4d6` is half of 4d6, though any other division rounds down."""

from fractions import Fraction

from adjudge.core.dice.language.nodes import Node, Number, Operation, Sum


def exact_value(node: Node) -> Fraction | None:
    """Evaluate arithmetic on plain numbers without rounding, or return None if it holds anything else."""
    if isinstance(node, Number):
        return Fraction(node.value)
    if not (isinstance(node, Sum) or (isinstance(node, Operation) and node.symbol in ("*", "/"))):
        return None
    values: list[Fraction] = []
    for part in reversed(node.parts):  # the last is the simplest, in a long product
        if (value := exact_value(part)) is None:
            return None
        values.insert(0, value)
    if isinstance(node, Sum):
        return sum((sign * value for (sign, _), value in zip(node.signed, values, strict=True)), Fraction())
    left, right = values
    return left * right if node.symbol == "*" else left / right if right else None


def joined(symbol: str, left: Node, right: Node, at: int) -> Node:
    """Build one operation.

    Whatever is multiplied or divided by a fraction is divided last, and so rounded once.
    """
    if symbol in ("*", "/") and (fraction := _fraction(right)):
        return _scaled(left, fraction if symbol == "*" else 1 / fraction, at)
    if symbol == "*" and (fraction := _fraction(left)):
        return _scaled(right, fraction, at)
    return Operation(symbol, (left, right), at=at)


def added(total: Sum) -> Node:
    """Simplify a sum. Fractions add up exactly, if nothing else is among them."""
    if not any(map(_fraction, total.parts)) or (value := exact_value(total)) is None:
        return total
    return _scaled(Number(value.numerator, at=total.at), Fraction(1, value.denominator), total.at)


def _fraction(node: Node) -> Fraction | None:
    value = exact_value(node)
    return value if value and value.denominator > 1 else None


def _scaled(node: Node, by: Fraction, at: int) -> Node:
    if (own := _fraction(node)) is not None:
        node, by = Number(own.numerator, at=at), by / own.denominator
    for symbol, number in (("*", by.numerator), ("/", by.denominator)):
        if number != 1:
            node = Operation(symbol, (node, Number(number, at=at)), at=at)
    return node
