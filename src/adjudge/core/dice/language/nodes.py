"""The parts of an expression. Each prints as notation that reads back, and `at` is where it was typed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

FATE = (-1, 0, 1)
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
EXPLOSIONS = ("!", "!!", "!p", "xo")
KEEPS = ("kh", "kl", "dh", "dl")
POOLS = ("pool", "times")
READERS = ("highest", "lowest", "largest_set", "longest_run", "pairs_won")
OWN_RULE = "own."
"""How the name of a rule of one's own begins, as a function too."""

# How tightly each kind of part holds together.
COMPARED, ADDED, MULTIPLIED, WHOLE = 3, 4, 5, 6
_BINDING = (
    {"or": 0, "and": 1, "not": 2} | dict.fromkeys(COMPARISONS, COMPARED) | dict.fromkeys("*/%", MULTIPLIED)
)


@dataclass(frozen=True, slots=True)
class Node:
    """One part of an expression."""

    at: int = field(default=0, compare=False, kw_only=True)

    @property
    def parts(self) -> tuple["Node", ...]:
        return ()

    @property
    def binding(self) -> int:
        return WHOLE

    def within(self, binding: int) -> str:
        """Write it out, in brackets if it binds less tightly than the operator round it."""
        return str(self) if self.binding >= binding else f"({self})"

    def walk(self) -> Iterator["Node"]:
        """It and all its parts, from left to right."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.parts)


@dataclass(frozen=True, slots=True)
class Number(Node):
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Name(Node):
    """A fact or a step; or a word, as a table's key or beside `==`. `key` is how it is looked up."""

    text: str = field(compare=False)
    key: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Word(Node):
    """A word that is known to be no name, whatever the facts and steps are called. `value` is its key."""

    text: str = field(compare=False)
    value: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Sum(Node):
    """Parts with their signs."""

    signed: tuple[tuple[int, Node], ...]

    @property
    def parts(self) -> tuple[Node, ...]:
        return tuple([part for _, part in self.signed])

    @property
    def binding(self) -> int:
        return ADDED

    def __str__(self) -> str:
        (sign, first), *rest = self.signed
        text = first.within(MULTIPLIED) if sign > 0 else f"-{first.within(WHOLE)}"
        return text + "".join(("+" if sign > 0 else "-") + part.within(MULTIPLIED) for sign, part in rest)


@dataclass(frozen=True, slots=True)
class Operation(Node):
    """An operator such as `*`, `>=` or `and`, or a function such as `min`, `if`, `table` or `pool`."""

    symbol: str
    operands: tuple[Node, ...]

    @property
    def parts(self) -> tuple[Node, ...]:
        return self.operands

    @property
    def binding(self) -> int:
        return _BINDING.get(self.symbol, WHOLE)

    def __str__(self) -> str:
        binding, symbol = self.binding, self.symbol
        if binding == WHOLE:
            return f"{symbol}({', '.join(map(str, self.operands))})"
        if symbol == "not":
            return f"not {self.operands[0].within(binding)}"
        left, right = self.operands
        between = symbol if binding == MULTIPLIED else f" {symbol} "
        return left.within(binding + (binding == COMPARED)) + between + right.within(binding + 1)


@dataclass(frozen=True, slots=True)
class Labelled(Node):
    part: Node
    label: str

    @property
    def parts(self) -> tuple[Node, ...]:
        return (self.part,)

    def __str__(self) -> str:
        return f"{self.part.within(WHOLE)}[{self.label}]"


class DiceModifier(NamedTuple):
    """What is done to dice, in our spelling: `ro<=2` is the kind `ro`, the test `<=` and the mark 2."""

    kind: str
    test: str = ""
    mark: Node | None = None

    def __str__(self) -> str:
        if self.mark is None:
            return self.kind
        if isinstance(self.mark, Name) and self.test:
            return f"{self.kind}{self.test}({self.mark})"
        bare = self.test == "==" and self.kind != "cs"
        return f"{self.kind}{'' if bare else self.test}{_bracketed(self.mark, 0)}"


@dataclass(frozen=True, slots=True)
class DiceTerm(Node):
    """Dice of one kind, such as `4d6kh3`. `sides` is their number of sides, or the faces themselves."""

    count: Node
    sides: Node | tuple[int, ...]
    modifiers: tuple[DiceModifier, ...] = ()

    @property
    def parts(self) -> tuple[Node, ...]:
        sides = (self.sides,) if isinstance(self.sides, Node) else ()
        return (self.count, *sides, *_marks(self.modifiers))

    def __str__(self) -> str:
        if isinstance(self.sides, Node):
            sides = _bracketed(self.sides, 1)
        else:
            sides = "F" if self.sides == FATE else f"{{{','.join(map(str, self.sides))}}}"
        return f"{_bracketed(self.count, 1)}d{sides}{''.join(map(str, self.modifiers))}"


@dataclass(frozen=True, slots=True)
class Group(Node):
    """Totals to keep some of, or to count: `{d8!,d6!}kh1`."""

    members: tuple[Node, ...]
    modifiers: tuple[DiceModifier, ...] = ()

    @property
    def parts(self) -> tuple[Node, ...]:
        return (*self.members, *_marks(self.modifiers))

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.members))}}}{''.join(map(str, self.modifiers))}"


@dataclass(frozen=True, slots=True)
class Chosen(Node):
    """The dice of a pool, kept or counted: `roll kh2`, `pool(2d6, d8) cs>=5`."""

    pool: Node
    modifiers: tuple[DiceModifier, ...]

    @property
    def parts(self) -> tuple[Node, ...]:
        return (self.pool, *_marks(self.modifiers))

    def __str__(self) -> str:
        return f"{self.pool} {' '.join(map(str, self.modifiers))}"


def pools_in(node: Node) -> tuple[Node, ...]:
    """The parts that must be pools. They are the first of its parts."""
    if isinstance(node, Operation) and node.symbol in ("pool", "pairs_won"):
        return node.operands
    is_reader = isinstance(node, Chosen) or (isinstance(node, Operation) and node.symbol in READERS)
    return node.parts[:1] if is_reader else ()


def unlabelled(node: Node) -> Node:
    return unlabelled(node.part) if isinstance(node, Labelled) else node


def replaced(node: Node, change: Callable[[Node], Node | None]) -> Node:
    """Rebuild an expression. Where `change` gives None for a part, the parts of that part are tried."""
    if (changed := change(node)) is not None:
        return changed

    def inner(part: Node) -> Node:
        return replaced(part, change)

    def marked(modifiers: tuple[DiceModifier, ...]) -> tuple[DiceModifier, ...]:
        return tuple([each._replace(mark=each.mark and inner(each.mark)) for each in modifiers])

    match node:
        case Sum():
            return Sum(tuple([(sign, inner(part)) for sign, part in node.signed]), at=node.at)
        case Operation():
            return Operation(node.symbol, tuple(map(inner, node.operands)), at=node.at)
        case Labelled():
            return replace(node, part=inner(node.part))
        case DiceTerm():
            sides = inner(node.sides) if isinstance(node.sides, Node) else node.sides
            return DiceTerm(inner(node.count), sides, marked(node.modifiers), at=node.at)
        case Group():
            return Group(tuple(map(inner, node.members)), marked(node.modifiers), at=node.at)
        case Chosen():
            return Chosen(inner(node.pool), marked(node.modifiers), at=node.at)
    return node


def is_question(node: Node) -> bool:
    """Whether it is 1 for yes and 0 for no."""
    return isinstance(node, Operation) and node.binding <= COMPARED


def _marks(modifiers: tuple[DiceModifier, ...]) -> list[Node]:
    return [each.mark for each in modifiers if each.mark is not None]


def _bracketed(node: Node, least: int) -> str:
    return str(node) if isinstance(node, Number) and node.value >= least else f"({node})"
